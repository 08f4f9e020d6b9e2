//! Cuts FlatZinc into tokens, one at a time, as a file may have millions.

use crate::store::LARGEST;
use lopper_model::Error;
use lopper_model::text::{grouped, quoted};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Name,
    Integer(i64),
    Float,
    Text,
    Sign,
    End,
}

pub(super) struct Lexer<'a> {
    rest: &'a str,
    pub line: usize,
    /// The token in hand.
    pub kind: Kind,
    pub text: &'a str,
}

fn is_in_a_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn integer(text: &str) -> Option<i64> {
    let digits = text.trim_start_matches(['-', '+']);
    let size = match digits.as_bytes() {
        [b'0', b'x', ..] => i64::from_str_radix(&digits[2..], 16),
        [b'0', b'o', ..] => i64::from_str_radix(&digits[2..], 8),
        _ => digits.parse(),
    };
    size.ok().filter(|&it| it <= LARGEST).map(|it| if text.starts_with('-') { -it } else { it })
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Result<Self, Error> {
        let mut lexer =
            Self { rest: text.trim_start_matches('\u{feff}'), line: 1, kind: Kind::End, text: "" };
        lexer.advance().map(|()| lexer)
    }

    pub fn fault(&self, why: impl Into<String>) -> Error {
        Error::Line(self.line, why.into())
    }

    pub fn expected(&self, what: &str) -> Error {
        match self.kind {
            Kind::End => self.fault(format!("the file ends where {what} should be")),
            _ => self.fault(format!("{} stands where {what} should be", quoted(self.text))),
        }
    }

    fn skip_space(&mut self) {
        let (bytes, mut place, mut is_comment) = (self.rest.as_bytes(), 0, false);
        while let Some(&byte) = bytes.get(place) {
            match byte {
                b'\r' if bytes.get(place + 1) == Some(&b'\n') => {}
                b'\n' | b'\r' => (self.line, is_comment) = (self.line + 1, false),
                b'%' => is_comment = true,
                b' ' | b'\t' => {}
                _ if is_comment => {}
                _ => break,
            }
            place += 1;
        }
        self.rest = &self.rest[place..];
    }

    fn number(&self) -> Result<(Kind, usize), Error> {
        let bytes = self.rest.as_bytes();
        let end =
            |from: usize| from + bytes[from..].iter().take_while(|&&it| is_in_a_name(it)).count();
        let whole = end(1);
        if let Some(value) = integer(&self.rest[..whole])
            .filter(|_| !matches!(bytes[whole..], [b'.', b'0'..=b'9', ..]))
        {
            return Ok((Kind::Integer(value), whole));
        } else if bytes[1..whole].iter().all(u8::is_ascii_digit)
            && !matches!(bytes[whole..], [b'.', b'0'..=b'9', ..])
        {
            return Err(self.fault(format!(
                "{} is past the limit of {}",
                quoted(&self.rest[..whole]),
                grouped(LARGEST)
            )));
        }
        let length =
            if let [b'.', b'0'..=b'9', ..] = bytes[whole..] { end(whole + 1) } else { whole };
        Ok((
            Kind::Float,
            if let [b'e' | b'E', b'-' | b'+', ..] = bytes[length - 1..] {
                end(length + 1)
            } else {
                length
            },
        ))
    }

    pub fn advance(&mut self) -> Result<(), Error> {
        self.skip_space();
        let bytes = self.rest.as_bytes();
        let (kind, length) = match bytes {
            [] => (Kind::End, 0),
            [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..] => self.number()?,
            [first, ..] if is_in_a_name(*first) => {
                (Kind::Name, bytes.iter().take_while(|&&it| is_in_a_name(it)).count())
            }
            [b':', b':', ..] | [b'.', b'.', ..] => (Kind::Sign, 2),
            [b'"', inside @ ..] => {
                let mut is_escaped = false;
                let closes = |&byte: &u8| {
                    !std::mem::replace(&mut is_escaped, false) && {
                        is_escaped = byte == b'\\';
                        byte == b'"'
                    }
                };
                (
                    Kind::Text,
                    inside
                        .iter()
                        .position(closes)
                        .ok_or_else(|| self.fault("this quotation is never closed"))?
                        + 2,
                )
            }
            _ => (Kind::Sign, self.rest.chars().next().map_or(1, char::len_utf8)),
        };
        (self.kind, (self.text, self.rest)) = (kind, self.rest.split_at(length));
        Ok(())
    }

    /// Passes a sign or a keyword, if that is in hand.
    #[inline(always)]
    pub fn takes(&mut self, text: &str) -> Result<bool, Error> {
        if self.text == text { self.advance().map(|()| true) } else { Ok(false) }
    }

    #[inline(always)]
    pub fn require(&mut self, text: &str) -> Result<(), Error> {
        if self.takes(text)? { Ok(()) } else { Err(self.expected(&quoted(text))) }
    }

    pub fn name(&mut self) -> Result<&'a str, Error> {
        let name = self.text;
        if self.kind == Kind::Name {
            self.advance().map(|()| name)
        } else {
            Err(self.expected("a name"))
        }
    }

    pub fn integer(&mut self) -> Result<i64, Error> {
        let Kind::Integer(value) = self.kind else { return Err(self.expected("a whole number")) };
        self.advance().map(|()| value)
    }
}
