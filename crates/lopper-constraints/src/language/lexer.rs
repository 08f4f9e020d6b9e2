//! Cuts a model into numbers, names and signs.

use lopper_model::Error;
use lopper_model::text::{grouped, quoted, raw_lines};

use crate::store::LARGEST;

/// These are keywords only in lower case, so that OR and IN can be states on a map.
pub(super) const KEYWORDS: [&str; 13] = [
    "in", "let", "for", "if", "and", "or", "not", "implies", "div", "mod", "minimize", "maximize",
    "where",
];

/// Each sign, and then its other spellings. A sign comes before any that it begins with.
const SIGNS: [&[&str]; 26] = [
    &["implies", "->", "=>", "→", "⇒"],
    &["!=", "≠", "<>", "/="],
    &["<=", "≤", "=<", "⩽"],
    &[">=", "≥", "⩾"],
    &["=", "=="],
    &["..", "...", "…"],
    &["and", "&&", "∧", "/\\"],
    &["or", "||", "∨", "\\/"],
    &["not", "¬", "!"],
    &["in", "∈"],
    &["mod", "%"],
    &["minimize", "minimise"],
    &["maximize", "maximise"],
    &["-", "−", "–"],
    &["*", "×", "·"],
    &["+"],
    &["<"],
    &[">"],
    &["("],
    &[")"],
    &["["],
    &["]"],
    &["{"],
    &["}"],
    &[","],
    &[":"],
];

/// Both count from 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub fn fault(self, cause: impl std::fmt::Display) -> Error {
        Error::Line(self.line, format!("column {}: {cause}", self.column))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number(i64),
    Name,
    /// A sign or a keyword, in its first spelling.
    Sign(&'static str),
    /// The end of a statement.
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub place: Place,
}

pub(crate) fn is_in_a_name(character: char) -> bool {
    character.is_alphanumeric() || "_'′".contains(character)
}

fn word(rest: &str, place: Place) -> Result<(Kind, &str), Error> {
    let text = &rest[..rest.find(|it| !is_in_a_name(it)).unwrap_or(rest.len())];
    let letters = text.trim_start_matches(|it: char| it.is_ascii_digit());
    let digits = &text[..text.len() - letters.len()];
    if digits.is_empty() {
        let spelt = SIGNS.iter().find(|it| it.contains(&text)).map(|it| it[0]);
        let sign = spelt.or(KEYWORDS.into_iter().find(|&it| it == text));
        return Ok((sign.map_or(Kind::Name, Kind::Sign), text));
    }
    let fraction = rest[digits.len()..].strip_prefix('.');
    let why = match digits.parse().ok().filter(|&number| number <= LARGEST) {
        _ if !letters.is_empty() => {
            format!(
                "is no name, as that begins with a letter; for a product, write {digits}*{letters}"
            )
        }
        _ if fraction.is_some_and(|it| it.starts_with(|it: char| it.is_ascii_digit())) => {
            "has a fraction after it; a model has only whole numbers, so use a smaller unit".into()
        }
        Some(number) => return Ok((Kind::Number(number), text)),
        None => format!("is too large; the limit is {}", grouped(LARGEST)),
    };
    Err(place.fault(format!("{} {why}", quoted(text))))
}

fn sign(rest: &str, place: Place) -> Result<(Kind, &str), Error> {
    let spellings = SIGNS.iter().flat_map(|all| all.iter().map(|&it| (Kind::Sign(all[0]), it)));
    let longest = spellings.filter(|it| rest.starts_with(it.1)).max_by_key(|it| it.1.len());
    longest.map(|(kind, text)| (kind, &rest[..text.len()])).ok_or_else(|| {
        let text = &rest[..rest.ceil_char_boundary(1)];
        let advice = match text {
            "/" if rest.starts_with("//") => "; a comment starts with #, and a division is div",
            "/" | "÷" => "; to divide and round towards zero, write div",
            "^" => "; write a power as a product, as in x*x",
            "|" => "; write abs(x) for an absolute value, and or for a choice",
            "&" => "; write and",
            "\"" | "“" => "; write a name without quotes",
            "." => "; write a range as 1..9",
            _ => "",
        };
        place.fault(format!("{} has no meaning here{advice}", quoted(text)))
    })
}

/// A statement ends at a semicolon or with its line, unless that is within brackets or follows a colon.
pub(super) fn tokens(text: &str) -> Result<Vec<Token<'_>>, Error> {
    let (mut tokens, mut open) = (Vec::<Token>::new(), Vec::new());
    for (mut rest, line) in raw_lines(text).zip(1..).filter(|it| !it.0.starts_with("```")) {
        let mut place = Place { line, column: 1 };
        while let Some(first) = rest.chars().next().filter(|&it| it != '#') {
            let (kind, text) = match first {
                ';' => (Some(Kind::End), &rest[..1]),
                _ if first.is_whitespace() || first == '\u{feff}' => {
                    (None, &rest[..first.len_utf8()])
                }
                _ if first.is_alphanumeric() || first == '_' => {
                    word(rest, place).map(|it| (Some(it.0), it.1))?
                }
                _ => sign(rest, place).map(|it| (Some(it.0), it.1))?,
            };
            match kind {
                Some(Kind::Sign("(" | "[" | "{")) => open.push((text, place)),
                Some(Kind::Sign(")" | "]" | "}")) => drop(open.pop()),
                _ => {}
            }
            tokens.extend(kind.map(|kind| Token { kind, text, place }));
            (rest, place.column) = (&rest[text.len()..], place.column + text.chars().count());
        }
        if open.is_empty() && tokens.last().is_some_and(|it| it.kind != Kind::Sign(":")) {
            tokens.push(Token { kind: Kind::End, text: &rest[..0], place });
        }
    }
    if let Some((text, place)) = open.first() {
        return Err(place.fault(format!("this {} is never closed", quoted(text))));
    }
    let last = tokens.last().copied();
    tokens.extend(last.map(|it| Token { kind: Kind::End, text: &it.text[it.text.len()..], ..it }));
    Ok(tokens)
}
