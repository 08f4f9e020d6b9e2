//! The flags of each language, and what they make of `^`, `$` and case.

use crate::Dialect::{self, Java, JavaScript, Python};
use crate::anchor::{Anchor, Breaks};
use crate::case::Case;
use lopper_model::Error;

/// The flags that are on, with a bit for each letter.
#[derive(Clone, Copy)]
pub struct Flags {
    dialect: Dialect,
    bits: u128,
}

impl Flags {
    /// Reads the flags that are given beside a pattern.
    pub fn new(dialect: Dialect, letters: &str) -> Result<Self, Error> {
        let known = match dialect {
            Python => "imsxau",
            JavaScript => "imsuvygd",
            Java => "imsxudU",
        };
        let mut flags = Self { dialect, bits: 0 };
        for letter in letters.chars().filter(|letter| !" ,".contains(*letter)) {
            let forms = [letter, letter.to_ascii_lowercase()];
            let Some(letter) = forms.into_iter().find(|&it| known.contains(it)) else {
                let language = dialect.name();
                let why =
                    format!("there is no flag {letter:?} in {language}: expected some of {known}");
                return Err(Error::Input(why));
            };
            flags.put(letter, true);
        }
        let [one, other] = if dialect == Python { ['a', 'u'] } else { ['u', 'v'] };
        if flags.has(one) && flags.has(other) {
            return Err(Error::Input(format!("the flags {one} and {other} cannot go together")));
        }
        Ok(flags)
    }

    pub fn has(self, letter: char) -> bool {
        self.bits >> letter as u32 & 1 == 1
    }

    fn put(&mut self, letter: char, is_on: bool) {
        self.bits = self.bits & !(1 << letter as u32) | u128::from(is_on) << letter as u32;
    }

    /// Sets or clears a flag inside a pattern, and returns whether that can be done.
    pub fn set(&mut self, letter: char, is_on: bool) -> bool {
        match (self.dialect, letter) {
            (_, 'i' | 'm' | 's') | (Python | Java, 'x') | (Java, 'd' | 'u' | 'U') => {}
            (Python, 'a') if is_on => self.put('u', false),
            (Python, 'u') if is_on => self.put('a', false),
            _ => return false,
        }
        self.put(letter, is_on);
        true
    }

    /// Whether JavaScript reads the pattern by its older, looser rules, and matches code units.
    pub fn is_legacy(self) -> bool {
        self.dialect == JavaScript && !self.has('u') && !self.has('v')
    }

    /// Whether classes such as `\d` have only ASCII characters.
    pub fn is_ascii(self) -> bool {
        match self.dialect {
            Python => self.has('a'),
            JavaScript => true,
            Java => !self.has('U'),
        }
    }

    pub fn case(self) -> Case {
        match self.dialect {
            _ if !self.has('i') => Case::Exact,
            JavaScript if self.is_legacy() => Case::Capitals,
            JavaScript => Case::Folded,
            _ if self.is_ascii() && !self.has('u') => Case::AnyAscii,
            _ => Case::Any,
        }
    }

    pub fn breaks(self) -> Breaks {
        match self.dialect {
            JavaScript => Breaks::JavaScript,
            Java if !self.has('d') => Breaks::Java,
            _ => Breaks::Newline,
        }
    }

    pub fn caret(self) -> Anchor {
        match self.has('m') {
            true => Anchor::LineStart { breaks: self.breaks(), may_be_last: self.dialect != Java },
            false => Anchor::Start,
        }
    }

    pub fn dollar(self) -> Anchor {
        match self.dialect {
            _ if self.has('m') => Anchor::LineEnd(self.breaks()),
            JavaScript => Anchor::End,
            _ => Anchor::LastLineEnd(self.breaks()),
        }
    }
}
