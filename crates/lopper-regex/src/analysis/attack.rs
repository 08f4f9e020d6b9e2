//! A family of slow texts: fixed pieces, with *pumps* between them that are each repeated n times.

use crate::{Dialect, code_units};

#[derive(Clone, PartialEq, Eq)]
pub struct Attack {
    /// Each pump, after the piece that comes before it.
    pub pumps: Vec<(Vec<char>, Vec<char>)>,
    pub ending: Vec<char>,
}

impl Attack {
    /// Copies of a pump beside it are dropped, and so is a pump that follows itself.
    pub fn new(pumps: Vec<(Vec<char>, Vec<char>)>, ending: Vec<char>) -> Self {
        let mut kept: Vec<(Vec<char>, Vec<char>)> = Vec::new();
        for (piece, pump) in pumps {
            let (mut piece, last) = (&piece[..], kept.last().map(|it| &it.1[..]));
            while let Some(rest) =
                piece.strip_suffix(&pump[..]).or_else(|| piece.strip_prefix(last?))
            {
                piece = rest;
            }
            if !piece.is_empty() || last != Some(&pump) {
                kept.push((piece.into(), pump));
            }
        }
        let mut ending = &ending[..];
        while let Some(rest) = kept.last().and_then(|it| ending.strip_prefix(&it.1[..])) {
            ending = rest;
        }
        Self { ending: ending.into(), pumps: kept }
    }

    pub fn text(&self, copies: usize) -> Vec<char> {
        let parts =
            self.pumps.iter().flat_map(|(piece, pump)| [piece.clone(), pump.repeat(copies)]);
        parts.flatten().chain(self.ending.iter().copied()).collect()
    }

    /// An expression for the text, in a language.
    pub fn recipe(&self, copies: usize, dialect: Dialect, has_code_units: bool) -> String {
        let literal = |text: &[char]| dialect.string_literal(&spelt(text, has_code_units));
        let mut terms = Vec::new();
        for (piece, pump) in &self.pumps {
            terms.extend((!piece.is_empty()).then(|| literal(piece)));
            terms.push(match dialect {
                Dialect::Python => format!("{} * {copies}", literal(pump)),
                _ => format!("{}.repeat({copies})", literal(pump)),
            });
        }
        terms.extend((!self.ending.is_empty()).then(|| literal(&self.ending)));
        terms.join(" + ")
    }
}

/// The text of some letters of an alphabet.
pub fn spelt(letters: &[char], has_code_units: bool) -> String {
    if has_code_units { code_units::join(letters) } else { letters.iter().collect() }
}
