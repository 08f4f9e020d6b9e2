//! Tells an answer's values from the words round them: titles, labels, totals and remarks.
//!
//! A word that stands among the values and is not understood is an error, as it could change them.

use super::lexer::{Gap, Kind, Token};
use super::vocabulary::{Role, Sense, sense_of, spelt_number};
use crate::Error;
use crate::text::quoted;

fn sense(token: &Token) -> Option<Sense> {
    (token.kind == Kind::Word).then(|| sense_of(token.text))?
}

fn is_numeric(token: &Token) -> bool {
    let digits = token.text.trim_start_matches(['-', '−']);
    !matches!(token.kind, Kind::Name(_)) && digits.starts_with(|first: char| first.is_ascii_digit())
}

/// In an answer with no digits, words such as "two" and "fourth" are its numbers.
fn spell_out(tokens: &mut [Token]) {
    if tokens.iter().any(|token| token.kind != Kind::Word) {
        return;
    }
    for index in 0..tokens.len() {
        let text = tokens[index].text;
        // As in "one solution" and "four queens".
        let next = tokens.get(index + 1).and_then(sense);
        let number = spelt_number(text);
        if let Some(number) = number.filter(|_| next != Some(Sense::Labels)) {
            tokens[index].kind = Kind::Number(number as i128);
        }
    }
}

/// How many of the tokens after a word such as "cost" make up its total.
fn total(after: &[Token], is_value: impl Fn(&Token) -> bool) -> usize {
    let is_idle = |token: &Token| {
        let is_small = matches!(sense(token), Some(Sense::Binds | Sense::Spans | Sense::Totals));
        !is_value(token) && (is_small || token.is_one_of(&["of", "the", "up"]))
    };
    let idle = after.iter().take(8).take_while(|token| is_idle(token)).count();
    let opens =
        after.iter().take(idle + 1).any(|token| token.gap.opens.is_some() || token.gap.closes);
    if opens || !after.get(idle).is_some_and(is_numeric) {
        return 0;
    }
    let mut end = idle + 1;
    loop {
        end += match &after[end..] {
            [of, next, ..] if of.is_one_of(&["of"]) && is_numeric(next) => 2,
            [next, ..] if !is_numeric(next) || next.gap.is_edge() => return end,
            // As in "1,234", "14/15" and "10 + 28 = 38".
            [next, ..]
                if next.gap.adds
                    || !next.gap.spaces && (next.text.len() == 3 || !next.gap.parts) =>
            {
                1
            }
            [next, ..] if next.gap.binds && after[end - 1].gap.adds => 1,
            // As in "Least cost: 1, 4, 2".
            [next, ..] if !next.gap.binds && after[idle].gap.binds => return 0,
            _ => return end,
        }
    }
}

/// Takes the words that are understood out of a line, and leaves what they say on the values.
/// `carried` is the gap of any that were taken out since the last token that stayed.
fn understood<'a>(
    line: &[Token<'a>],
    is_value: impl Fn(&Token) -> bool,
    carried: &mut Gap,
) -> Vec<Token<'a>> {
    let (mut kept, mut role, mut rest) = (Vec::new(), None, line);
    while let [token, after @ ..] = rest {
        *carried = carried.and(token.gap);
        let is_group = |next: &&Token| next.text.len() == 3 && is_numeric(next) && !next.gap.spaces;
        let groups = after.iter().take(3).take_while(is_group).count();
        let is_counted = is_numeric(token)
            && after.get(groups).is_some_and(|next| {
                sense(next) == Some(Sense::Counts) && !next.gap.parts && !next.gap.is_edge()
            });
        // Between two commas, a word such as "for" is a value that was misspelt.
        let is_listed = token.gap.parts
            && after.first().is_some_and(|next| next.gap.parts)
            && !token.is_one_of(&["and", "then", "finally"]);
        let skipped = match sense(token).filter(|_| !is_value(token) && !is_listed) {
            None if is_counted => groups + 1,
            None | Some(Sense::Negates) => {
                kept.push(Token { gap: std::mem::take(carried), role: role.take(), ..*token });
                0
            }
            Some(Sense::Labels) => match after {
                [number, next @ ..] if number.number().is_some() && !number.gap.binds => {
                    let begins =
                        |it: &Token| it.gap.binds || it.gap.opens.is_some() || !is_value(it);
                    usize::from(!number.gap.is_edge() && next.first().is_none_or(begins))
                }
                _ => 0,
            },
            Some(Sense::Totals) => total(after, &is_value),
            Some(Sense::Tags(tag)) => {
                // As in "colour[3] = 1", where 3 is a vertex.
                let is_indexed = after.first().is_some_and(|next| next.gap.opens.is_some());
                role = Some(tag).filter(|&tag| tag != Role::Class || !is_indexed);
                0
            }
            Some(other) => {
                carried.binds |= other == Sense::Binds;
                carried.spans |= other == Sense::Spans;
                0
            }
        };
        for token in &after[..skipped] {
            *carried = carried.and(token.gap);
        }
        // In "Item 2: weight 20", the colon is spent, and binds nothing on the next line.
        carried.binds &=
            skipped == 0 || skipped < after.len() || sense(token) != Some(Sense::Totals);
        rest = &after[skipped..];
    }
    // A label on a line of its own binds nothing, unless it is a value itself.
    if kept.is_empty() {
        *carried = Gap { binds: false, spans: false, ..*carried };
    }
    kept
}

/// The values of an answer: its numbers and names, and the words that `is_word` picks out.
pub(super) fn values<'a>(
    mut tokens: Vec<Token<'a>>,
    has_names: bool,
    is_word: &dyn Fn(&str) -> bool,
) -> Result<Vec<Token<'a>>, Error> {
    spell_out(&mut tokens);
    let is_value = |token: &Token| token.kind != Kind::Word || is_word(token.text);
    let mut carried = Gap::default();
    let lines = tokens.chunk_by(|a, b| a.line == b.line);
    let lines: Vec<_> = lines.map(|line| understood(line, is_value, &mut carried)).collect();
    let last = lines.iter().rposition(|line| line.iter().any(is_value));
    let stray = |token: &Token| {
        let expected = if has_names { "one of the file's names, or a number" } else { "a number" };
        token.fault(match token.text.contains(char::REPLACEMENT_CHARACTER) {
            true => "it cannot be decoded; name its encoding with --encoding NAME".into(),
            false => format!("{} is not {expected}", quoted(token.text)),
        })
    };

    let (mut values, mut title) = (Vec::new(), None);
    for (index, line) in lines.iter().enumerate() {
        let Some(unknown) = line.iter().find(|token| !is_value(token)) else {
            values.extend(line);
            continue;
        };
        let is_last = last.is_none_or(|last| index >= last);
        match within_words(line, is_value, has_names) {
            // Several lines with labels are no one list.
            Ok(own @ [first, ..])
                if (own.len() > 1 || is_last)
                    && (values.is_empty() || std::ptr::eq(first, &line[0])) =>
            {
                values.extend(own)
            }
            _ if values.is_empty() && (!is_last || last.is_none()) && is_title(line, is_value) => {
                title = title.or(Some(unknown));
            }
            // A figure under a list, such as "Backtracks: 4".
            Ok([figure])
                if figure.gap.binds
                    && !has_names
                    && values
                        .last()
                        .is_some_and(|last: &Token| !last.gap.breaks && !last.gap.binds) => {}
            Ok([]) if is_last && (line.len() > 1 || unknown.is_one_of(&CLOSINGS)) => {}
            Ok(_) => return Err(stray(unknown)),
            Err(among) => return Err(stray(among)),
        }
    }
    title.filter(|_| values.is_empty()).map_or(Ok(values), |word| Err(stray(word)))
}

/// Words that may end an answer, each on a line of its own.
const CLOSINGS: [&str; 7] = ["done", "solved", "found", "true", "yes", "end", "thanks"];

/// Whether a line has few enough values to be about the answer, and not part of it.
fn is_title(line: &[Token], is_value: impl Fn(&Token) -> bool) -> bool {
    let words = line.iter().filter(|token| !is_value(token) && !is_numeric(token)).count();
    2 * words >= line.len() || words > 2
}

/// The values of a line, without a label before them or a remark after them; or else the word that
/// stands among them.
fn within_words<'l, 'a>(
    line: &'l [Token<'a>],
    is_value: impl Fn(&Token) -> bool,
    has_names: bool,
) -> Result<&'l [Token<'a>], &'l Token<'a>> {
    if let Some(negation) = line.iter().find(|token| sense(token) == Some(Sense::Negates))
        && line.iter().any(&is_value)
    {
        return Err(negation);
    }
    let Some(first) = line.iter().position(&is_value) else {
        return line.iter().find(|token| is_numeric(token)).map_or(Ok(&[]), Err);
    };
    let (label, rest) = line.split_at(first);
    let (own, remark) = rest.split_at(rest.iter().take_while(|token| is_value(token)).count());
    // A word that a comma joins to the values is one of them, misspelt.
    let is_joined = |gap: Gap| gap.parts && !gap.is_edge() && !gap.binds;
    if let Some(word) = label.last().filter(|word| is_joined(own[0].gap) || is_numeric(word)) {
        return Err(word);
    }
    let is_remark = |word: &Token| {
        let is_apart = word.gap.is_edge() || word.gap.dashes && word.gap.spaces || word.gap.binds;
        let is_sentence = remark.len() > 1 && !has_names && !remark[1].gap.parts;
        !is_numeric(word)
            && !remark.iter().any(&is_value)
            && (is_apart && own.len() > 1 || is_sentence)
    };
    remark.first().filter(|word| !is_remark(word)).map_or(Ok(own), Err)
}
