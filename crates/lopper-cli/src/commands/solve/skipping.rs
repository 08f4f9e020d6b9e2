//! Finds the next line of a file that is worth searching, by the literals that a match must hold.

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use encoding_rs::Encoding;
use lopper_model::batch::Required;
use memchr::memmem::Finder;

pub enum Skipper {
    One(Box<Finder<'static>>),
    Several(AhoCorasick),
}

impl Skipper {
    pub fn new(required: &Required) -> anyhow::Result<Self> {
        let mut several = AhoCorasick::builder();
        // Only a leftmost search can use the library's vector instructions.
        several.match_kind(MatchKind::LeftmostFirst).kind(Some(AhoCorasickKind::DFA));
        Ok(match required.texts {
            [only] => Self::One(Box::new(Finder::new(only).into_owned())),
            texts => Self::Several(several.build(texts)?),
        })
    }

    /// Where the first literal of a line begins in some lines of UTF-8. Otherwise it gives how far they
    /// are of no interest: up to their end or, if it `minds_damage`, to a byte that cannot be decoded.
    pub fn find(&self, bytes: &[u8], minds_damage: bool) -> Result<usize, usize> {
        let found = match self {
            Self::One(finder) => finder.find(bytes).map(|at| at..at + finder.needle().len()),
            Self::Several(automaton) => automaton.find(bytes).map(|it| it.range()),
        };
        let end = found.as_ref().map_or(bytes.len(), |it| it.start);
        let sound = if minds_damage { Encoding::utf8_valid_up_to(&bytes[..end]) } else { end };
        // A literal that spans a line's end is in no line.
        let is_in_a_line =
            |it: &std::ops::Range<usize>| !bytes[it.clone()].iter().any(|it| b"\r\n".contains(it));
        found.filter(|it| sound == end && is_in_a_line(it)).map(|it| it.start).ok_or(sound)
    }
}
