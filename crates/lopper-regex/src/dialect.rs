//! The languages whose patterns are read, and the ways in which a program applies a pattern.

/// Whose syntax a pattern has, and whose rules it is matched by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// Python's `re`.
    #[default]
    Python,
    /// JavaScript's `RegExp`.
    JavaScript,
    /// `java.util.regex`.
    Java,
}

/// Where a match must lie. The names are those of Python's functions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Anywhere in the text.
    #[default]
    Search,
    /// At its start.
    Match,
    /// Over all of it.
    FullMatch,
}

impl Dialect {
    pub(crate) const NAMED: [(&str, Self); 3] =
        [("python", Self::Python), ("javascript", Self::JavaScript), ("java", Self::Java)];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Python => "Python",
            Self::JavaScript => "JavaScript",
            Self::Java => "Java",
        }
    }

    /// Why a pattern with more source code around it is refused.
    pub(crate) fn what_to_paste(self) -> String {
        let forms = match self {
            Self::Python => "the pattern alone, without its r and quotes",
            Self::JavaScript => "the pattern alone, as /…/, or as new RegExp(\"…\")",
            Self::Java => "the pattern alone, as \"…\", or as Pattern.compile(\"…\")",
        };
        format!(
            "this looks like source code; give {forms}, or put it in (?:…) if it is all pattern"
        )
    }

    /// A text as a string literal of this language. It is printable ASCII.
    pub(crate) fn string_literal(self, text: &str) -> String {
        let escaped = |character: char| match character {
            '"' | '\\' | '\n' | '\r' | '\t' => character.escape_default().to_string(),
            ' '..='~' => character.into(),
            '\u{10000}'.. if self == Self::Python => format!("\\U{:08x}", u32::from(character)),
            _ => character
                .encode_utf16(&mut [0; 2])
                .iter()
                .map(|it| format!("\\u{it:04x}"))
                .collect(),
        };
        format!("\"{}\"", String::from_iter(text.chars().map(escaped)))
    }
}

impl Mode {
    pub(crate) const NAMED: [(&str, Self); 3] =
        [("search", Self::Search), ("match", Self::Match), ("fullmatch", Self::FullMatch)];
}
