//! Escapes, and classes in brackets.

use super::{Parser, fault};
use crate::regex::class::{self, Member, Property};
use crate::regex::syntax::{Anchor, Kind, Node};
use lopper_model::Error;
use lopper_model::text::quoted;

pub(super) fn only(character: impl Into<u32>) -> Member {
    let code = character.into();
    Member::Range(code, code)
}

impl Parser<'_> {
    /// Parses an escape outside brackets, after its backslash.
    pub(super) fn escape(&mut self, start: usize) -> Result<Node, Error> {
        let is_ascii = self.flags.is_ascii;
        let is_octal = |run: &[char]| run.iter().all(|digit| digit.is_digit(8));
        let kind = match self.peek() {
            _ if self.eats("A") => Kind::Anchor(Anchor::Start),
            _ if self.eats("Z") || self.eats("z") => Kind::Anchor(Anchor::End),
            _ if self.eats("b") => Kind::Anchor(Anchor::Boundary { is_wanted: true, is_ascii }),
            _ if self.eats("B") => Kind::Anchor(Anchor::Boundary { is_wanted: false, is_ascii }),
            _ if self.eats("k<") => {
                let group = self.named_group('>')?;
                return self.backreference(group, start);
            }
            Some('1'..='9') if !self.pattern.get(self.at..self.at + 3).is_some_and(is_octal) => {
                let group = self.take_while(2, |it| it.is_ascii_digit()).parse().unwrap_or(0);
                return self.backreference(group, start);
            }
            _ => {
                let member = self.escaped(start)?;
                self.class(vec![member], false)
            }
        };
        Ok(Node::new(kind, start..self.at))
    }

    /// Parses an escape that stands for a character or a set of characters, after its backslash.
    fn escaped(&mut self, start: usize) -> Result<Member, Error> {
        let Some(letter) = self.take() else { return fault(start, "the pattern ends with a \\") };
        let is_ascii = self.flags.is_ascii;
        let named = |property, is_ascii| Member::Named {
            property,
            is_negated: letter.is_uppercase(),
            is_ascii,
        };
        Ok(match letter {
            'd' | 'D' => named(class::DIGIT, is_ascii),
            'w' | 'W' => named(class::WORD, is_ascii),
            's' | 'S' => named(if is_ascii { class::ASCII_SPACE } else { class::SPACE }, is_ascii),
            'p' | 'P' => named(self.property(start)?, false),
            'a' => only('\x07'),
            'b' => only('\x08'),
            'e' => only('\x1b'),
            'f' => only('\x0c'),
            'n' => only('\n'),
            'r' => only('\r'),
            't' => only('\t'),
            'v' => only('\x0b'),
            'x' | 'u' | 'U' => only(self.hexadecimal(letter, start)?),
            '0'..='7' => {
                self.at -= 1;
                let code = u8::from_str_radix(&self.take_while(3, |it| it.is_digit(8)), 8);
                only(code.or_else(|_| fault(start, "an octal escape goes up to \\377"))?)
            }
            'N' => only(self.named_character(start)?),
            _ if letter.is_ascii_alphanumeric() => {
                return fault(start, format!("there is no escape \\{letter}"));
            }
            _ => only(letter),
        })
    }

    fn hexadecimal(&mut self, letter: char, start: usize) -> Result<u32, Error> {
        let is_braced = letter == 'x' && self.eats("{");
        let wanted = match letter {
            'x' if !is_braced => 2,
            'u' => 4,
            _ => 8,
        };
        let digits = self.take_while(wanted, |it| it.is_ascii_hexdigit());
        let is_whole = if is_braced { self.eats("}") } else { digits.len() == wanted };
        match u32::from_str_radix(&digits, 16) {
            Ok(0x11_0000..) => fault(start, "no character has this code"),
            Ok(code) if is_whole => Ok(code),
            _ if is_braced => fault(start, "expected hexadecimal digits and a } after \\x{"),
            _ => fault(start, format!("expected {wanted} hexadecimal digits after \\{letter}")),
        }
    }

    fn named_character(&mut self, start: usize) -> Result<char, Error> {
        if !self.eats("{") {
            return fault(start, "expected a name in braces, as in \\N{DEGREE SIGN}");
        }
        let name = self.take_until('}', "name")?;
        crate::regex::character_names::character(&name).or_else(|cause| fault(start, cause))
    }

    fn property(&mut self, start: usize) -> Result<Property, Error> {
        let name = if self.eats("{") {
            self.take_until('}', "property")?
        } else {
            self.take_while(1, |_| true)
        };
        Property::of_unicode(&name).map_or_else(
            || {
                fault(
                    start,
                    format!(
                        "{} is no category, such as Lu, or script, such as Greek",
                        quoted(&name)
                    ),
                )
            },
            Ok,
        )
    }

    /// Parses a class after its `[`.
    pub(super) fn brackets(&mut self, opening: usize) -> Result<Kind, Error> {
        let (is_negated, mut members) = (self.eats("^"), Vec::new());
        // A ] that comes first stands for itself, as does a - that comes first or last.
        while members.is_empty() || !self.eats("]") {
            let (start, low) = (self.at, self.member(opening)?);
            if self.pattern.get(self.at + 1) == Some(&']') || !self.eats("-") {
                members.push(low);
                continue;
            }
            members.push(match (low, self.member(opening)?) {
                (Member::Range(low, _), Member::Range(high, _)) if low <= high => {
                    Member::Range(low, high)
                }
                (Member::Range(..), Member::Range(..)) => {
                    return fault(start, "this range runs backwards");
                }
                _ => return fault(start, "a range needs one character at each end"),
            });
        }
        Ok(self.class(members, is_negated))
    }

    fn member(&mut self, opening: usize) -> Result<Member, Error> {
        let start = self.at;
        if self.eats("[:") {
            let (is_negated, name) =
                (self.eats("^"), self.take_while(20, |it| it.is_ascii_lowercase()));
            if !name.is_empty() && self.eats(":]") {
                let Some(property) = Property::of_posix(&name, self.flags.case()) else {
                    return fault(start, format!("there is no class [:{name}:]"));
                };
                return Ok(Member::Named { property, is_negated, is_ascii: self.flags.is_ascii });
            }
            self.at = start;
        }
        match self.take() {
            Some('\\') => self.escaped(start),
            Some(character) => Ok(only(character)),
            None => fault(opening, "this [ is never closed"),
        }
    }
}
