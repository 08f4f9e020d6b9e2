//! Anchors, which test a position in the text and take no character.

use crate::class::Class;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    /// Where the last match ended, as JavaScript's flag `y` asks. It can only come first.
    Resumption,
    End,
    /// The start of a line. In Java, the end of the text is never one.
    LineStart {
        breaks: Breaks,
        may_be_last: bool,
    },
    LineEnd(Breaks),
    /// The end, or before a line break that ends the text.
    LastLineEnd(Breaks),
    /// `word` is the number of the class that words are made of.
    Boundary {
        is_wanted: bool,
        word: usize,
    },
}

/// What ends a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breaks {
    Newline,
    JavaScript,
    /// Here alone, a carriage return and a line feed make one break.
    Java,
}

impl Breaks {
    pub fn characters(self) -> &'static str {
        match self {
            Self::Newline => "\n",
            Self::JavaScript => "\n\r\u{2028}\u{2029}",
            Self::Java => "\n\r\u{85}\u{2028}\u{2029}",
        }
    }

    fn has(self, character: char) -> bool {
        self.characters().contains(character)
    }
}

impl Anchor {
    /// Whether it holds before the character `at`, in the search for a first match.
    #[inline]
    pub fn holds(self, text: &[char], at: usize, classes: &[Class]) -> bool {
        let (before, next) = (text.get(at.wrapping_sub(1)).copied(), text.get(at).copied());
        let splits = |breaks| breaks == Breaks::Java && (before, next) == (Some('\r'), Some('\n'));
        match self {
            Self::Start | Self::Resumption => at == 0,
            Self::End => next.is_none(),
            Self::LineStart { breaks, may_be_last } => {
                let follows_one = before.is_none_or(|it| breaks.has(it));
                follows_one && !splits(breaks) && (may_be_last || next.is_some())
            }
            Self::LineEnd(breaks) => next.is_none_or(|it| breaks.has(it)) && !splits(breaks),
            Self::LastLineEnd(breaks) => match text[at..] {
                [] => true,
                [last] => breaks.has(last) && !splits(breaks),
                ['\r', '\n'] => breaks == Breaks::Java,
                _ => false,
            },
            Self::Boundary { is_wanted, word } => {
                let in_word = |side: Option<char>| side.is_some_and(|it| classes[word].has(it));
                (in_word(before) != in_word(next)) == is_wanted
            }
        }
    }
}
