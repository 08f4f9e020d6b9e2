//! Everything that begins with a backslash.

use super::{Parser, fault};
use crate::Dialect::{Java, JavaScript, Python};
use crate::anchor::Anchor;
use crate::class::{Class, Member};
use crate::syntax::{Kind, Node};
use lopper_model::Error;

/// What an escape stands for.
pub(super) enum Escaped {
    Code(u32),
    Set(Class),
}

impl Parser<'_> {
    /// Parses an escape outside brackets, after its backslash.
    pub(super) fn escape(&mut self, start: usize, nodes: &mut Vec<Node>) -> Result<(), Error> {
        let is_java = self.dialect == Java;
        let kind = match self.anchor() {
            Some(anchor) => Kind::Anchor(anchor),
            None if is_java && self.eats("R") => self.line_break(start),
            None if is_java && self.eats("Q") => {
                for (place, character) in self.quotation() {
                    self.literal(character.into(), place..place + 1, nodes);
                }
                return Ok(());
            }
            None if is_java && matches!(self.peek(), Some('G' | 'X')) => {
                return fault(start, "lopper does not read Java's \\G and \\X");
            }
            None => match self.reference(start)? {
                Some(reference) => {
                    nodes.push(reference);
                    return Ok(());
                }
                None => match self.escaped(start, false)? {
                    Escaped::Code(code) => {
                        self.literal(code, start..self.at, nodes);
                        return Ok(());
                    }
                    Escaped::Set(class) => Kind::Class(self.intern(class)),
                },
            },
        };
        nodes.push(Node::new(kind, start..self.at));
        Ok(())
    }

    fn anchor(&mut self) -> Option<Anchor> {
        let anchor = match (self.peek()?, self.dialect) {
            (letter @ ('b' | 'B'), _) => {
                let word = self.shorthand('w')?;
                Anchor::Boundary { is_wanted: letter == 'b', word: self.intern(word) }
            }
            ('A', Python | Java) => Anchor::Start,
            ('Z', Java) => Anchor::LastLineEnd(self.flags.breaks()),
            ('Z' | 'z', Python | Java) => Anchor::End,
            _ => return None,
        };
        self.at += 1;
        Some(anchor)
    }

    /// Java's `\R`.
    fn line_break(&mut self, start: usize) -> Kind {
        let (span, any) = (start..self.at, self.shorthand('v').expect("Java has \\v"));
        let mut one = |class| Node::new(Kind::Class(self.intern(class)), span.clone());
        let pair = ['\r', '\n'].map(|it| one(Class::of(Member::only(it))));
        let any = one(any);
        Kind::Either(vec![Node::new(Kind::Sequence(pair.into()), span), any])
    }

    /// The characters from Java's `\Q` to its `\E`, with their places.
    pub(super) fn quotation(&mut self) -> Vec<(usize, char)> {
        std::iter::from_fn(|| if self.eats("\\E") { None } else { Some((self.at, self.take()?)) })
            .collect()
    }

    /// Parses an escape that stands for a character or a set of characters, after its backslash.
    pub(super) fn escaped(&mut self, start: usize, is_in_class: bool) -> Result<Escaped, Error> {
        let Some(letter) = self.take() else { return fault(start, "the pattern ends with a \\") };
        if let Some(class) = self.shorthand(letter) {
            return Ok(Escaped::Set(class));
        }
        let (is_legacy, after) = (self.flags.is_legacy(), self.at);
        Ok(Escaped::Code(match (letter, self.dialect) {
            ('p' | 'P', _) if !is_legacy => {
                return Ok(Escaped::Set(self.property(start)?.negated_if(letter == 'P')));
            }
            ('a', Python | Java) => 0x07,
            ('b', Python | JavaScript) => 0x08,
            ('e', Python | Java) => 0x1b,
            ('f', _) => 0x0c,
            ('n', _) => 0x0a,
            ('r', _) => 0x0d,
            ('t', _) => 0x09,
            ('v', _) => 0x0b,
            ('c', Java | JavaScript) => self.control(start, is_in_class)?,
            ('x' | 'u', _) | ('U', Python) => match self.hexadecimal(letter, start) {
                Err(_) if is_legacy => {
                    self.at = after;
                    letter.into()
                }
                code => code?,
            },
            ('0'..='7', Python) => {
                self.at -= 1;
                let code = u8::from_str_radix(&self.take_while(3, |it| it.is_digit(8)), 8);
                code.or_else(|_| fault(start, "an octal escape goes up to \\377"))?.into()
            }
            ('0'..='7', JavaScript) if is_legacy => {
                self.at -= 1;
                self.octal(start)?
            }
            ('0', Java) => self.octal(start)?,
            ('0', _) if !self.peek().is_some_and(|it| it.is_ascii_digit()) => 0,
            ('N', Python | Java) => self.named_character(start)?.into(),
            ('k', JavaScript) if self.has_named_groups() => {
                return fault(start, "expected a name, as in \\k<name>");
            }
            _ if self.may_be_escaped(letter, is_in_class) => letter.into(),
            _ => return fault(start, format!("there is no escape \\{letter}")),
        }))
    }

    fn may_be_escaped(&self, character: char, is_in_class: bool) -> bool {
        let in_class = if self.flags.has('v') { "-&!#%,:;<=>@`~" } else { "-" };
        match self.dialect {
            Python | Java => !character.is_ascii_alphanumeric(),
            JavaScript => {
                self.flags.is_legacy()
                    || r"^$\.*+?()[]{}|/".contains(character)
                    || is_in_class && in_class.contains(character)
            }
        }
    }

    fn control(&mut self, start: usize, is_in_class: bool) -> Result<u32, Error> {
        let is_lax = is_in_class && self.flags.is_legacy();
        let code = match self.peek() {
            Some(any) if self.dialect == Java => u32::from(any) ^ 64,
            Some(letter @ ('a'..='z' | 'A'..='Z')) => u32::from(letter) % 32,
            Some(other @ ('0'..='9' | '_')) if is_lax => u32::from(other) % 32,
            _ if self.flags.is_legacy() => {
                self.at -= 1;
                return Ok('\\'.into());
            }
            _ => return fault(start, "expected a letter after \\c"),
        };
        self.at += 1;
        Ok(code)
    }

    /// As many octal digits as make a byte.
    fn octal(&mut self, start: usize) -> Result<u32, Error> {
        let most = if matches!(self.peek(), Some('0'..='3')) { 3 } else { 2 };
        u32::from_str_radix(&self.take_while(most, |it| it.is_digit(8)), 8)
            .or_else(|_| fault(start, "expected octal digits after \\0"))
    }

    fn hexadecimal(&mut self, letter: char, start: usize) -> Result<u32, Error> {
        let takes_braces = if self.dialect == JavaScript { 'u' } else { 'x' };
        let is_braced = letter == takes_braces && !self.flags.is_legacy() && self.eats("{");
        let wanted = match letter {
            'x' if !is_braced => 2,
            'u' if !is_braced => 4,
            _ => 8,
        };
        let digits = self.take_while(wanted, |it| it.is_ascii_hexdigit());
        let is_whole = if is_braced { self.eats("}") } else { digits.len() == wanted };
        match u32::from_str_radix(&digits, 16) {
            Ok(0x11_0000..) => fault(start, "no character has this code"),
            Ok(high @ 0xd800..0xdc00) if is_whole && wanted == 4 => Ok(self.with_low_half(high)),
            Ok(code) if is_whole => Ok(code),
            _ if is_braced => {
                fault(start, format!("expected hexadecimal digits and a }} after \\{letter}{{"))
            }
            _ => fault(start, format!("expected {wanted} hexadecimal digits after \\{letter}")),
        }
    }

    /// Where whole characters are matched, Java and JavaScript take two escaped surrogates as one.
    fn with_low_half(&mut self, high: u32) -> u32 {
        let start = self.at;
        let pairs = self.dialect != Python && !self.flags.is_legacy() && self.eats("\\u");
        match u32::from_str_radix(&self.take_while(4, |it| pairs && it.is_ascii_hexdigit()), 16) {
            Ok(low @ 0xdc00..0xe000) => 0x1_0000 + ((high - 0xd800) << 10) + low - 0xdc00,
            _ => {
                self.at = start;
                high
            }
        }
    }

    fn named_character(&mut self, start: usize) -> Result<char, Error> {
        if !self.eats("{") {
            return fault(start, "expected a name in braces, as in \\N{DEGREE SIGN}");
        }
        let name = self.take_until('}', "name")?;
        crate::character_names::character(&name).or_else(|cause| fault(start, cause))
    }
}
