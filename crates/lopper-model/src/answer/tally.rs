//! Finds the number of solutions in a sentence.

use super::lexer::{Token, tokens};

const COUNTED: [&str; 12] = [
    "solution",
    "solutions",
    "ways",
    "distinct",
    "different",
    "subsets",
    "paths",
    "tours",
    "cycles",
    "matches",
    "colourings",
    "colorings",
];

/// The text with each grouped number, such as `14,200` or `14 200`, in one piece.
pub fn ungrouped(text: &str) -> String {
    let digits =
        |run: &mut dyn Iterator<Item = char>| run.take(4).take_while(char::is_ascii_digit).count();
    let is_grouper = |&(place, mark): &(usize, char)| {
        ",.'’_ \u{a0}\u{202f}".contains(mark)
            && (1..=3).contains(&digits(&mut text[..place].chars().rev()))
            && digits(&mut text[place..].chars().skip(1)) == 3
    };
    text.char_indices().filter(|mark| !is_grouper(mark)).map(|(_, mark)| mark).collect()
}

/// The number in a phrase such as "92 solutions", or else after a label such as "Total:".
pub fn of_solutions(text: &str) -> Option<String> {
    let text = ungrouped(text);
    let words = tokens(&text, &[]);
    let only = |pick: &dyn Fn(&[Token]) -> Option<i128>| {
        let mut picked = words.windows(2).filter_map(pick);
        picked.next().filter(|&first| picked.all(|other| other == first))
    };
    let is_close = |word: &Token| !word.gap.breaks && !word.gap.parts;
    only(&|pair| pair[0].number().filter(|_| pair[1].is_one_of(&COUNTED) && is_close(&pair[1])))
        .or_else(|| {
            let is_label =
                |word: &Token| word.is_one_of(&COUNTED) || word.is_one_of(&["count", "total"]);
            only(&|pair| pair[1].number().filter(|_| is_label(&pair[0]) && is_close(&pair[1])))
        })
        .map(|count| count.to_string())
}
