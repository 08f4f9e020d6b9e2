//! Cuts an answer into numbers, names and words, and notes the punctuation between them.

use super::vocabulary::{Role, is_known};
use crate::Error;
use crate::text::raw_lines;
use std::collections::HashMap;

const TICKS: &str = "✓✔✅✗✘❌×";

/// A number, a name or a word of an answer.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    /// As it was written. Of a variable such as `x3`, only the number.
    pub text: &'a str,
    /// Which of those it is.
    pub kind: Kind,
    /// Counting from 1.
    pub line: usize,
    /// What stands between it and the token before.
    pub gap: Gap,
    /// What the word before it says that it is.
    pub role: Option<Role>,
}

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A whole number.
    Number(i128),
    /// One of the problem's names, by its place among them.
    Name(usize),
    /// Anything else.
    Word,
}

/// The punctuation between two tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gap {
    /// Any space at all.
    pub spaces: bool,
    /// A comma or an arrow.
    pub parts: bool,
    /// A colon, an equals sign, or a word such as "is".
    pub binds: bool,
    /// The end of a line, or a semicolon.
    pub breaks: bool,
    /// The last bracket that opens.
    pub opens: Option<char>,
    /// A bracket that closes.
    pub closes: bool,
    /// A plus sign.
    pub adds: bool,
    /// Two dots, or a word such as "to".
    pub spans: bool,
    /// The sign `#`.
    pub numbers: bool,
    /// A dash.
    pub dashes: bool,
}

impl Token<'_> {
    /// Its value, if it is a number.
    pub fn number(&self) -> Option<i128> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }

    /// Where it stands in the text that it was cut from.
    pub fn span_in(&self, text: &str) -> std::ops::Range<usize> {
        let start = self.text.as_ptr().addr() - text.as_ptr().addr();
        start..start + self.text.len()
    }

    /// An error that names its line.
    pub fn fault(&self, cause: impl ToString) -> Error {
        Error::Line(self.line, cause.to_string())
    }

    /// Whether it is one of these words, which are in lower case.
    pub fn is_one_of(&self, words: &[&str]) -> bool {
        self.kind == Kind::Word && words.iter().any(|word| word.eq_ignore_ascii_case(self.text))
    }
}

impl Gap {
    /// Whether a bracket or the end of a line parts two groups of values here.
    pub fn is_edge(self) -> bool {
        self.breaks || self.closes || self.opens.is_some()
    }

    /// This gap and the next, when the token between them is left out.
    pub(super) fn and(self, next: Self) -> Self {
        Self {
            spaces: self.spaces || next.spaces,
            parts: self.parts || next.parts,
            binds: self.binds || next.binds,
            breaks: self.breaks || next.breaks,
            opens: next.opens.or(self.opens.filter(|_| !next.closes)),
            closes: self.closes || next.closes && self.opens.is_none(),
            adds: self.adds || next.adds,
            spans: self.spans || next.spans,
            numbers: next.numbers,
            dashes: self.dashes || next.dashes,
        }
    }

    /// Notes the mark that `rest` begins with, and returns its length.
    fn take(&mut self, rest: &str) -> usize {
        if let Some(arrow) = ["->", "=>", "<->"].iter().find(|arrow| rest.starts_with(**arrow)) {
            self.parts = true;
            return arrow.len();
        }
        let Some(mark) = rest.chars().next() else { return 0 };
        match mark {
            ',' | '→' | '⇒' | '↦' | '⟶' | '➔' | '&' | '|' | '，' | '、' => {
                self.parts = true
            }
            ':' | '=' | '：' => self.binds = true,
            ';' => self.breaks = true,
            '(' | '[' | '{' | '<' | '⟨' | '（' => self.opens = Some(mark),
            ')' | ']' | '}' | '>' | '⟩' | '）' => self.closes = true,
            '+' => self.adds = true,
            '#' => self.numbers = true,
            '-' | '–' | '—' => self.dashes = true,
            _ if rest.starts_with("..") || mark == '…' => self.spans = true,
            _ => self.spaces |= mark.is_whitespace(),
        }
        mark.len_utf8()
    }
}

/// Finds a problem's names in a text, whatever spaces and marks are in them.
struct Lexicon<'a> {
    names: &'a [String],
    /// By the first word in lower case: the names' lengths in bytes.
    lengths: HashMap<String, Vec<usize>>,
    exact: HashMap<&'a str, usize>,
    /// Without the names that differ from another only in case.
    caseless: HashMap<String, Option<usize>>,
}

/// The run of letters and digits that a text begins with, or else its first character.
fn first_word(text: &str) -> &str {
    let run = text.len() - text.trim_start_matches(char::is_alphanumeric).len();
    &text[..run.max(text.chars().next().map_or(0, char::len_utf8))]
}

impl<'a> Lexicon<'a> {
    /// Names that are numbers, or only punctuation, are left for the problem to look up.
    fn new(names: &'a [String]) -> Self {
        let (lengths, exact, caseless) = Default::default();
        let mut lexicon = Self { names, lengths, exact, caseless };
        for (index, name) in names.iter().enumerate().rev() {
            if name.bytes().all(|byte| byte.is_ascii_digit()) || name.trim().is_empty() {
                continue;
            }
            let lengths = lexicon.lengths.entry(first_word(name).to_lowercase()).or_default();
            if let Err(place) = lengths.binary_search(&name.len()) {
                lengths.insert(place, name.len());
            }
            lexicon.exact.insert(name, index);
            lexicon
                .caseless
                .entry(name.to_lowercase())
                .and_modify(|it| *it = None)
                .or_insert(Some(index));
        }
        lexicon
    }

    /// The longest name that `rest` begins with, and its length.
    fn find(&self, rest: &str) -> Option<(usize, Kind)> {
        self.names.first()?;
        self.lengths.get(&first_word(rest).to_lowercase())?.iter().rev().find_map(|&length| {
            let (own, after) = rest.split_at_checked(length)?;
            let is_cut =
                own.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
            // In "WA is in red", "in" is not Indiana.
            let caseless = || match is_known(own) && own.len() > 1 {
                true => None,
                false => *self.caseless.get(&own.to_lowercase())?,
            };
            let index = self.exact.get(own).copied().or_else(caseless).filter(|_| !is_cut)?;
            Some((length, Kind::Name(index)))
        })
    }
}

/// Whether a comment begins here. `Solution #2` and `#1, #2` have none.
fn is_comment(before: &str, rest: &str) -> bool {
    let is_first = before.trim().is_empty();
    match rest.strip_prefix('#') {
        Some(after) => {
            !after.starts_with(|next: char| next.is_ascii_digit())
                || is_first && !after.contains('#')
        }
        None => {
            rest.starts_with("//") || is_first && (rest.starts_with("```") || rest.starts_with('%'))
        }
    }
}

/// The number or word that `rest` begins with, and its length.
fn word(before: &str, rest: &str) -> Option<(usize, Kind)> {
    let first = rest.chars().next()?;
    let after = &rest[first.len_utf8()..];
    let is_digit = |next: char| next.is_ascii_digit();
    let is_joined = before.ends_with(|it: char| it.is_alphanumeric() || "-)]".contains(it));
    let is_signed = "-−".contains(first) && !is_joined && after.starts_with(is_digit);
    if TICKS.contains(first) || first == char::REPLACEMENT_CHARACTER {
        return Some((first.len_utf8(), Kind::Word));
    } else if !is_signed && !first.is_alphanumeric() {
        return None;
    }
    if let Some(scientific) = scientific(rest) {
        return Some(scientific);
    }
    let mut end = rest.len() - after.trim_start_matches(char::is_alphanumeric).len();
    let unsigned = &rest[if is_signed { first.len_utf8() } else { 0 }..end];
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|it| unsigned.strip_suffix(it));
    let Ok(size) = digits.unwrap_or(unsigned).parse::<i128>() else {
        return Some((end, Kind::Word));
    };
    // One point makes a decimal, and several only part values.
    let fraction = rest[end..].strip_prefix('.').filter(|_| !before.ends_with('.'));
    if let Some(fraction) = fraction.filter(|fraction| fraction.starts_with(is_digit)) {
        let beyond = fraction.trim_start_matches(is_digit);
        if !beyond.strip_prefix('.').is_some_and(|next| next.starts_with(is_digit)) {
            end = rest.len() - beyond.len();
            if !rest[..end].trim_end_matches('0').ends_with('.') {
                return Some((end, Kind::Word));
            }
        }
    }
    Some((end, Kind::Number(if is_signed { -size } else { size })))
}

/// A number such as `2.000e+00`, which is how NumPy and spreadsheets may save a 2.
fn scientific(rest: &str) -> Option<(usize, Kind)> {
    let is_part = |it: &u8| it.is_ascii_digit() || b".eE+-".contains(it);
    let own = rest[..rest.bytes().take(40).take_while(is_part).count()].trim_end_matches('.');
    let value: f64 = own.parse().ok().filter(|_| own.contains("e+") || own.contains("E+"))?;
    let is_whole = value.fract() == 0.0 && value.abs() < 1e15;
    Some((own.len(), if is_whole { Kind::Number(value as i128) } else { Kind::Word }))
}

/// The number of a variable such as `x3`, where it is given a value.
fn variable<'a>(word: &'a str, after: &str) -> Option<(&'a str, Kind)> {
    let digits = word.strip_prefix(['x', 'X', 'v', 'V', 'q', 'Q', 'r'])?;
    let is_bound = after.trim_start_matches([' ', '"', '\'']).starts_with([':', '=']);
    Some((digits, Kind::Number(digits.parse().ok().filter(|_| is_bound)?)))
}

/// All the tokens of a text, but for those in comments.
pub fn tokens<'a>(text: &'a str, names: &[String]) -> Vec<Token<'a>> {
    let (lexicon, mut tokens, mut gap) = (Lexicon::new(names), Vec::<Token>::new(), Gap::default());
    for (whole, line) in raw_lines(text).zip(1..) {
        let (mut at, first) = (0, tokens.len());
        while at < whole.len() {
            let (before, rest) = whole.split_at(at);
            let Some((length, kind)) = lexicon.find(rest).or_else(|| word(before, rest)) else {
                if is_comment(before, rest) {
                    break;
                }
                // A list's own numbering, as in "3. Boston" or "3) Boston", labels what follows.
                let labels = tokens.len() == first + 1
                    && (rest.starts_with(". ") || rest.starts_with(") "))
                    && before.trim_start().parse::<u32>().is_ok();
                gap.binds |= labels;
                at += if labels { 1 } else { gap.take(rest) };
                continue;
            };
            let (own, after) = rest.split_at(length);
            let (text, kind) =
                variable(own, after).filter(|_| kind == Kind::Word).unwrap_or((own, kind));
            tokens.push(Token { text, kind, line, gap: std::mem::take(&mut gap), role: None });
            at += length;
        }
        (gap.breaks, gap.spaces) = (true, true);
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_keep_their_spaces_and_marks() {
        let names = ["New York", "New", "C#", "St. John's", "7"].map(String::from);
        let read = tokens("new york → New, C# -> St. John's; 7 Newt # no more", &names);
        let kinds = [0, 1, 2, 3].map(Kind::Name).into_iter().chain([Kind::Number(7), Kind::Word]);
        assert!(read.iter().map(|token| token.kind).eq(kinds), "{read:?}");
    }

    #[test]
    fn a_dash_between_values_is_no_sign_and_a_fraction_is_no_whole_number() {
        let read = tokens("2-4 -3 5.0 2nd 1.5 6.7.8 1.200e+01", &[]);
        let numbers = Vec::from_iter(read.iter().map(|token| token.number().unwrap_or(0)));
        assert_eq!(numbers, [2, 4, -3, 5, 2, 0, 6, 7, 8, 12]);
    }
}
