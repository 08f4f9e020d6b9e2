//! Matching that ignores case.

use std::sync::LazyLock;

/// Which differences of case are ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Case {
    Exact,
    AnyAscii,
    /// All of them, as in Python and Java.
    Any,
    /// Unicode's simple case folding, as in JavaScript with the flag `u`.
    Folded,
    /// Those between letters of one capital, as in JavaScript without it.
    Capitals,
}

/// Every character that folds to another. Only the first two planes have any.
pub static FOLDING: LazyLock<Vec<char>> = LazyLock::new(|| {
    let cased = ('\0'..'\u{2d30}').chain('\u{a640}'..'\u{ac00}').chain('\u{fb00}'..'\u{1f000}');
    cased.filter(|&it| Case::Any.fold(it) != it).collect()
});

/// The characters beyond ASCII that can fold to a letter of it.
pub const FOLDING_TO_ASCII: [char; 4] = ['İ', 'ı', 'ſ', '\u{212a}'];

fn lower(character: char) -> char {
    character.to_lowercase().next().unwrap_or(character)
}

/// The character itself, if its capital is several.
fn upper(character: char) -> char {
    let mut capital = character.to_uppercase();
    capital.next().filter(|_| capital.len() == 0).unwrap_or(character)
}

impl Case {
    /// The form in which a backreference compares characters. Python only lowers them.
    pub fn compared(self, character: char) -> char {
        if self == Self::Any { lower(character) } else { self.fold(character) }
    }

    /// The form in which a class compares characters. `ς` and `σ` fold together, as they share a
    /// capital.
    pub fn fold(self, character: char) -> char {
        match (self, character) {
            (Self::Exact, _) | (Self::Folded, 'İ' | 'ı') => character,
            (Self::AnyAscii, _) | (_, '\0'..='\x7f') => character.to_ascii_lowercase(),
            (Self::Capitals, _) => Some(lower(upper(character)))
                .filter(|&it| !it.is_ascii() && upper(it) == upper(character))
                .unwrap_or(character),
            // These pairs share a capital of several characters.
            (_, '\u{1fd3}') => '\u{390}',
            (_, '\u{1fe3}') => '\u{3b0}',
            (_, '\u{fb05}') => '\u{fb06}',
            _ => lower(upper(character)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lists_of_folding_characters_leave_none_out() {
        let all = Vec::from_iter(('\0'..'\u{20000}').filter(|&it| Case::Any.fold(it) != it));
        assert_eq!(all, *FOLDING);
        let to_ascii = all.iter().filter(|&&it| !it.is_ascii() && Case::Any.fold(it).is_ascii());
        assert!(to_ascii.eq(&FOLDING_TO_ASCII));
    }
}
