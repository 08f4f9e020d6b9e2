//! Which two words are too alike to stand in one grid.

use super::words::Alphabet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The endings of English that make a word no new entry.
pub const USUAL_ENDINGS: &str = "S,ES,ED,ER,ING,LY";

/// A shorter word is mostly the start of another by chance, as BE is of BED.
const SHORTEST_STEM: usize = 3;

/// Its words and letters are in codes.
#[derive(Clone, Debug)]
pub struct Variety {
    /// Each ending, and whether it begins with a vowel.
    endings: Vec<(Vec<u8>, bool)>,
    most_shared: Option<usize>,
    width: usize,
    /// Whether it has kept two different words apart, which may be why there is no fill.
    has_refused: Arc<AtomicBool>,
    /// The letters that English changes before an ending.
    e: Vec<u8>,
    i: Vec<u8>,
    y: Vec<u8>,
}

impl Variety {
    pub fn new(endings: &[String], most_shared: Option<usize>, alphabet: &Alphabet) -> Self {
        let word = |text: &str| alphabet.word(text.chars());
        let endings =
            endings.iter().map(|it| (word(it), it.starts_with(['A', 'E', 'I', 'O', 'U'])));
        let [e, i, y] = ["E", "I", "Y"].map(word);
        Self {
            endings: endings.collect(),
            most_shared,
            width: alphabet.width(),
            has_refused: Arc::default(),
            e,
            i,
            y,
        }
    }

    #[inline]
    pub fn are_alike(&self, one: &[u8], other: &[u8]) -> bool {
        let (short, long) = if one.len() < other.len() { (one, other) } else { (other, one) };
        if short[0] == long[0] && short == long {
            return true;
        }
        let are_alike = short[0] == long[0] && self.is_inflected(short, long)
            || self.most_shared.is_some_and(|most| self.share(short, long, most.saturating_add(1)));
        if are_alike {
            self.has_refused.store(true, Relaxed);
        }
        are_alike
    }

    /// A sentence to follow the reason why there is no fill.
    pub fn remark(&self) -> &'static str {
        match self.has_refused.load(Relaxed) {
            true => " Some words were too like other entries; see --endings and --max-shared.",
            false => "",
        }
    }

    /// As in BAKE and BAKES, BAKE and BAKING, RUN and RUNNING, or TRY and TRIED.
    fn is_inflected(&self, stem: &[u8], long: &[u8]) -> bool {
        let (start, last) = stem.split_at(stem.len() - self.width);
        let Some(rest) = long.strip_prefix(start) else { return false };
        let fits = |(ending, is_vowel): &(Vec<u8>, bool)| match rest.strip_suffix(&ending[..]) {
            Some(joint) if joint == last => true,
            Some([]) => *is_vowel && last == self.e,
            Some(joint) if joint == self.i => last == self.y,
            Some(joint) => *is_vowel && joint.strip_prefix(last) == Some(last),
            None => false,
        };
        stem.len() >= SHORTEST_STEM * self.width && self.endings.iter().any(fits)
    }

    fn share(&self, short: &[u8], long: &[u8], letters: usize) -> bool {
        let length = letters.saturating_mul(self.width);
        let mut runs = short.windows(length).step_by(self.width);
        runs.any(|run| {
            long.windows(length).step_by(self.width).any(|it| it[0] == run[0] && it == run)
        })
    }
}
