//! Finds a pattern in what a programmer pastes: a literal such as `/a+/i`, a string such as
//! `"\\d+"`, or a call such as `Pattern.compile("a+", Pattern.DOTALL)`.

use crate::Dialect::{self, Java, JavaScript, Python};
use lopper_model::Error;
use lopper_model::text::quoted;
use std::ops::Range;

const JAVA_FLAGS: [(&str, char); 7] = [
    ("CASE_INSENSITIVE", 'i'),
    ("MULTILINE", 'm'),
    ("DOTALL", 's'),
    ("COMMENTS", 'x'),
    ("UNICODE_CASE", 'u'),
    ("UNIX_LINES", 'd'),
    ("UNICODE_CHARACTER_CLASS", 'U'),
];

/// A pattern, and the source code around it.
#[derive(Clone)]
pub struct Pasted {
    pub pattern: Vec<char>,
    /// The letters of the flags that stand with it.
    pub flags: String,
    source: Vec<char>,
    /// The characters of the source that spell the pattern.
    spelt: Range<usize>,
    /// Where each character of the pattern is in the source.
    places: Vec<usize>,
    /// What encloses it: a slash or a quote.
    delimiter: Option<char>,
}

impl Pasted {
    pub fn read(text: &str, dialect: Dialect) -> Result<Self, Error> {
        let source: Vec<char> = text.chars().collect();
        let start = source.iter().take_while(|it| it.is_whitespace()).count();
        let calls: &[&str] = match dialect {
            Python => &[],
            JavaScript => &["new RegExp(", "RegExp("],
            Java => &["Pattern.compile("],
        };
        if let Some(call) = calls.iter().find(|&&call| text.trim_start().starts_with(call)) {
            return Self::call(&source, start + call.len(), dialect);
        }
        let enclosed = match dialect {
            Python => None,
            JavaScript => Self::between_slashes(&source, start),
            Java => Self::string(&source, start, Java).filter(|it| it.rest().is_empty()),
        };
        Ok(enclosed.unwrap_or_else(|| Self::of(&source, 0..source.len(), None)))
    }

    fn of(source: &[char], spelt: Range<usize>, delimiter: Option<char>) -> Self {
        let (pattern, places) = (source[spelt.clone()].into(), spelt.clone().collect());
        Self { pattern, flags: String::new(), source: source.into(), spelt, places, delimiter }
    }

    /// What follows the closing delimiter.
    fn rest(&self) -> String {
        String::from_iter(&self.source[self.spelt.end + 1..]).trim().into()
    }

    fn between_slashes(source: &[char], start: usize) -> Option<Self> {
        source.get(start).filter(|&&it| it == '/')?;
        let (mut end, mut is_in_class) = (start + 1, false);
        loop {
            match source.get(end)? {
                '/' if !is_in_class => break,
                '\\' => end += 1,
                bracket @ ('[' | ']') => is_in_class = *bracket == '[',
                _ => {}
            }
            end += 1;
        }
        let literal = Self::of(source, start + 1..end, Some('/'));
        let rest = literal.rest();
        let flags = rest.strip_suffix([';', ',']).unwrap_or(&rest);
        let is_flag = |it| "dgimsuvy".contains(it) && flags.matches(it).count() == 1;
        (end > start + 1 && flags.chars().all(is_flag))
            .then(|| Self { flags: flags.into(), ..literal })
    }

    /// A string literal, or several that are joined by `+`.
    fn string(source: &[char], start: usize, dialect: Dialect) -> Option<Self> {
        let quote = *source.get(start).filter(|&&it| it == '"' || it == '\'' && dialect != Java)?;
        let (mut pattern, mut places, mut at) = (Vec::new(), Vec::new(), start + 1);
        loop {
            let (character, length) = match source[at..] {
                [] => return None,
                ['\\', ..] => string_escape(&source[at + 1..], dialect)?,
                [own, ..] if own == quote => match continuation(&source[at + 1..], quote) {
                    Some(length) => {
                        at += 1 + length;
                        continue;
                    }
                    None => break,
                },
                [own, ..] => (own, 1),
            };
            pattern.push(character);
            places.push(at);
            at += length;
        }
        Some(Self { pattern, places, ..Self::of(source, start + 1..at, Some(quote)) })
    }

    fn call(source: &[char], after: usize, dialect: Dialect) -> Result<Self, Error> {
        let start = after + source[after..].iter().take_while(|it| it.is_whitespace()).count();
        let mut pasted = Self::string(source, start, dialect).ok_or_else(|| {
            Error::Column(start + 1, format!("expected a string literal of {}", dialect.name()))
        })?;
        let (rest, column) = (pasted.rest(), pasted.spelt.end + 2);
        let unread =
            |what: &str| Error::Column(column, format!("expected flags, not {}", quoted(what)));
        let arguments =
            rest.trim_end_matches(';').strip_suffix(')').ok_or_else(|| unread(&rest))?;
        for flag in arguments.split([',', '|']).map(str::trim).filter(|it| !it.is_empty()) {
            let constant = JAVA_FLAGS.iter().find(|it| it.0 == flag.trim_start_matches("Pattern."));
            match (dialect, constant) {
                (Java, Some(&(_, letter))) => pasted.flags.push(letter),
                (JavaScript, _) if flag.starts_with(['"', '\'']) => {
                    pasted.flags += flag.trim_matches(['"', '\''])
                }
                _ => return Err(unread(flag)),
            }
        }
        Ok(pasted)
    }

    /// The same source code, around another pattern.
    pub fn with(&self, pattern: &[char]) -> String {
        let spell = |&character: &char| match self.delimiter {
            None | Some('/') => character.into(),
            Some(quote) if character == quote || character == '\\' => format!("\\{character}"),
            Some(_) if "\n\r\t".contains(character) => character.escape_default().to_string(),
            Some(_) => String::from(character),
        };
        let (before, after) = (&self.source[..self.spelt.start], &self.source[self.spelt.end..]);
        String::from_iter(before)
            + &String::from_iter(pattern.iter().map(spell))
            + &String::from_iter(after)
    }

    /// The same error, at its column in the source.
    pub fn located(&self, error: Error) -> Error {
        let Error::Column(column, cause) = error else { return error };
        Error::Column(self.places.get(column - 1).unwrap_or(&self.spelt.end) + 1, cause)
    }

    /// How it was written, to follow "a pattern".
    pub fn form(&self) -> &'static str {
        match self.delimiter {
            None => "",
            Some('/') => " between slashes",
            Some(_) => " in a string literal",
        }
    }

    /// Whether a text can hardly be anything but a JavaScript literal. A path such as `/usr/` could.
    pub fn is_plainly_javascript(text: &str) -> bool {
        Self::read(text, JavaScript).is_ok_and(|it| {
            let is_anchored = it.pattern.first() == Some(&'^') || it.pattern.last() == Some(&'$');
            it.delimiter.is_some() && (it.spelt.start > 1 || is_anchored || !it.flags.is_empty())
        })
    }

    /// Whether source code has been taken for part of the pattern. It would then be called safe, because
    /// such a pattern matches nothing.
    pub fn has_code_around(&self) -> bool {
        const CALLS: [&str; 9] = [
            "re.compile(",
            "re.match(",
            "re.search(",
            "re.fullmatch(",
            "re.sub(",
            "Pattern.compile(",
            "@Pattern(",
            "RegExp(",
            ".matches(\"",
        ];
        let whole = String::from_iter(&self.source);
        let text = whole.trim().trim_end_matches([';', ',']);
        let is_name = |it: char| it.is_alphanumeric() || " _.".contains(it);
        let value = text.split_once(" = ").filter(|it| it.0.chars().all(is_name)).map(|it| it.1);
        let is_string = ['"', '\''].into_iter().any(|quote| {
            let Some((prefix, rest)) = value.unwrap_or(text).split_once(quote) else {
                return false;
            };
            let Some(inside) = rest.strip_suffix(quote) else { return false };
            let is_anchored = inside.starts_with('^') || inside.ends_with('$');
            ["r", "R", "rb", "br"].contains(&prefix) || prefix.is_empty() && is_anchored
        });
        let is_declared = ["const ", "let ", "var ", "String ", "static ", "private ", "final "]
            .iter()
            .any(|it| text.starts_with(it));
        let is_literal = value.is_some_and(|it| is_declared && it.starts_with(['/', '"']));
        self.delimiter.is_none()
            && !text.starts_with("(?:")
            && (is_string || is_literal || CALLS.iter().any(|it| text.contains(it)))
    }

    /// What may have been meant otherwise. `is_chosen` says whether the user named the dialect.
    pub fn doubt(&self, dialect: Dialect, is_chosen: bool) -> Option<&'static str> {
        let has = |text: &str| String::from_iter(&self.source).contains(text);
        let is_doubled = ["\\\\d", "\\\\w", "\\\\s", "\\\\."].into_iter().any(has);
        let only_doubled = !String::from_iter(&self.source).replace("\\\\", "").contains('\\');
        let is_raw_string =
            matches!(self.source[..], ['r', first @ ('"' | '\''), .., last] if first == last);
        Some(match (dialect, self.delimiter) {
            (Python, _) if !is_chosen && Self::between_slashes(&self.source, 0).is_some() => {
                "in Python's syntax, slashes are text to match; for JavaScript's /…/, give --syntax javascript"
            }
            (Python, _) if is_raw_string => {
                "the r and the quotes are text to match; give the pattern without them"
            }
            (Java, None) if is_doubled && only_doubled => {
                "\\\\ matches a backslash; if this is from a Java string, keep its double quotes"
            }
            (Java, Some(_)) if self.spelt.start == 1 && !has("\\") => {
                "the quotes are taken to be Java's own; to match a quote, write \\\""
            }
            (JavaScript, None) if self.source.first() == Some(&'/') => {
                "this is no /…/ literal with known flags, so its slashes are text to match"
            }
            _ => return None,
        })
    }
}

/// The length of ` + "`, if that is next. The spaces tell it from the pattern `"+"`.
fn continuation(rest: &[char], quote: char) -> Option<usize> {
    let length = rest.iter().position(|&it| it == quote)?;
    (length > 1 && String::from_iter(&rest[..length]).trim() == "+").then_some(length + 1)
}

/// The character that an escape of a string stands for, and the escape's length with its backslash.
fn string_escape(rest: &[char], dialect: Dialect) -> Option<(char, usize)> {
    let code = |digits: usize| {
        let code = u32::from_str_radix(&String::from_iter(rest.get(1..=digits)?), 16).ok()?;
        Some((char::from_u32(code)?, digits + 2))
    };
    let character = match (*rest.first()?, dialect) {
        ('u', _) => return code(4),
        ('x', JavaScript) => return code(2),
        ('n', _) => '\n',
        ('r', _) => '\r',
        ('t', _) => '\t',
        ('f', _) => '\x0c',
        ('b', _) => '\x08',
        ('v', JavaScript) => '\x0b',
        ('0'..='9', _) => return None,
        (own @ ('\\' | '"' | '\''), _) | (own, JavaScript) => own,
        _ => return None,
    };
    Some((character, 2))
}
