//! An answer that is the number of solutions.

use super::lexer::{Token, tokens};
use super::{Submission, Verdict, numbers};
use crate::Error;
use crate::text::{counted, grouped};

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
fn ungrouped(text: &str) -> String {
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
pub(super) fn of_solutions(text: &str) -> Option<String> {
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

/// The number of solutions that an answer gives, alone or in a sentence.
///
/// # Errors
/// If there is no one number that it could be.
pub fn read_count(text: &str) -> Result<u128, Error> {
    let submission = Submission::open(text)?;
    submission.require_finished()?;
    let text = ungrouped(&submission.text);
    let reported = submission.count.as_deref().map(ungrouped).or_else(|| of_solutions(&text));
    let digits: Vec<Token> =
        tokens(&text, &[]).into_iter().filter(|it| it.number().is_some()).collect();
    let count = match (reported, &digits[..]) {
        (Some(count), _) => count.parse().ok(),
        _ if submission.claims_none => Some(0),
        // As in "Q(8) = 92".
        (_, [_, last]) if last.gap.binds => last.text.parse().ok(),
        _ => match numbers(&text).as_deref() {
            Ok(&[count]) => u128::try_from(count).ok(),
            _ => None,
        },
    };
    count.ok_or_else(|| Error::Input("expected one whole number, such as 92".into()))
}

/// The mark for a count, which does not give the right one away.
pub fn count(given: u128, actual: u128) -> Verdict {
    match actual.cmp(&given) {
        std::cmp::Ordering::Equal => {
            Verdict::right(format!("The search finds {}.", counted(given, "solution")))
        }
        std::cmp::Ordering::Less => {
            Verdict::wrong(None, format!("There are fewer than {}.", grouped(given)))
        }
        std::cmp::Ordering::Greater => {
            Verdict::wrong(None, format!("There are more than {}.", grouped(given)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_the_same_however_it_is_written() {
        for text in [
            "14200\r\n",
            "14,200",
            "14 200",
            "There are 14,200 solutions to the 12 queens puzzle.",
            "Q(12) = 14200",
            "n = 12\nTotal: 14200\nTime: 0.52 s",
            "The answer is 14200.",
            "14,200 solutions (856,188 tried in 9.1 ms).",
            r#"{"n":12,"status":"solved","count":"14200","backend":"avx2"}"#,
            r#"{"count": 14200}"#,
        ] {
            assert_eq!(read_count(text).map_err(|it| it.to_string()), Ok(14_200), "{text}");
        }
        assert_eq!(read_count("none").unwrap(), 0);
        for text in ["", "92 or 12", "-3", "9.5", "2 4 1 3", r#"{"status":"stopped","count":"7"}"#]
        {
            assert!(read_count(text).is_err(), "{text}");
        }
    }
}
