//! The words that a grid can use, grouped by length.
//!
//! The search works on *codes* from 0 to 63, so that the domain of a square is one 64-bit set.
//! Usually a letter is one code. A letter of a larger alphabet is two or three codes, and the
//! search gives each of those a square of its own.

use lopper_model::{Error, within};
use rustc_hash::{FxHashMap, FxHashSet};

/// The number of different codes.
pub const MOST_CODES: usize = 64;

const MOST_LETTERS: usize = 1 << 16;

/// The words of one length, each once, the best first.
#[derive(Clone, Debug, Default)]
pub struct Words {
    /// The length of each word, in codes.
    pub length: usize,
    pub codes: Vec<u8>,
    pub scores: Vec<f32>,
}

impl Words {
    #[inline]
    pub fn get(&self, word: usize) -> &[u8] {
        &self.codes[word * self.length..][..self.length]
    }

    pub fn len(&self) -> usize {
        self.scores.len()
    }

    /// These words sorted by falling score. Equal scores keep the given order.
    fn ranked(&self, mut order: Vec<usize>) -> Self {
        order.sort_by(|&a, &b| self.scores[b].total_cmp(&self.scores[a]));
        let codes = order.iter().flat_map(|&word| self.get(word)).copied().collect();
        Self {
            length: self.length,
            codes,
            scores: order.iter().map(|&word| self.scores[word]).collect(),
        }
    }

    /// The words without repeats and without those in `taken`. A repeated word keeps its highest
    /// score.
    pub(super) fn tidied(&self, taken: &FxHashSet<Vec<u8>>) -> Self {
        // The first codes decide most comparisons, so they are packed into the key.
        let head =
            |word| self.get(word).iter().take(10).fold(0u64, |key, &it| key << 6 | u64::from(it));
        let mut order: Vec<(u64, usize)> = (0..self.len()).map(|word| (head(word), word)).collect();
        let by_score = |a: usize, b: usize| self.scores[b].total_cmp(&self.scores[a]);
        order.sort_by(|&(first, a), &(second, b)| {
            first.cmp(&second).then_with(|| self.get(a).cmp(self.get(b)).then(by_score(a, b)))
        });
        order.dedup_by(|a, b| a.0 == b.0 && self.get(a.1) == self.get(b.1));
        self.ranked(
            order.into_iter().map(|it| it.1).filter(|&it| !taken.contains(self.get(it))).collect(),
        )
    }

    /// A copy in which words of equal score are shuffled.
    pub fn shuffled(&self, random: &mut fastrand::Rng) -> Self {
        let mut order: Vec<usize> = (0..self.len()).collect();
        random.shuffle(&mut order);
        self.ranked(order)
    }
}

/// A to Z, and then the other letters as they were met.
#[derive(Clone, Debug, Default)]
pub struct Alphabet {
    others: Vec<char>,
    places: FxHashMap<char, u16>,
}

impl Alphabet {
    fn len(&self) -> usize {
        26 + self.others.len()
    }

    fn place(&self, letter: char) -> Option<u16> {
        if letter.is_ascii_uppercase() {
            Some(letter as u16 - 65)
        } else {
            self.places.get(&letter).copied()
        }
    }

    /// Returns a letter's index, and adds the letter if it is new.
    pub fn admit(&mut self, letter: char) -> Result<u16, Error> {
        if let Some(place) = self.place(letter) {
            return Ok(place);
        }
        let place = (within(self.len() + 1, MOST_LETTERS, "different letters")? - 1) as u16;
        self.others.push(letter);
        self.places.insert(letter, place);
        Ok(place)
    }

    /// The number of codes in one letter.
    pub fn width(&self) -> usize {
        (self.len() - 1).ilog(MOST_CODES) as usize + 1
    }

    /// How many different codes there are.
    pub fn codes(&self) -> usize {
        self.len().min(MOST_CODES)
    }

    /// The codes of a letter, or none for each if it is not in the alphabet.
    pub fn encode(&self, letter: Option<char>) -> impl Iterator<Item = Option<u8>> + use<> {
        let place = letter.and_then(|letter| self.place(letter));
        (0..self.width()).rev().map(move |part| place.map(|place| code(place, part)))
    }

    pub fn decode(&self, codes: impl IntoIterator<Item = Option<u8>>) -> Option<char> {
        let add = |place: usize, code: Option<u8>| Some(place * MOST_CODES + usize::from(code?));
        match codes.into_iter().try_fold(0, add)? {
            place @ 0..26 => Some(char::from(b'A' + place as u8)),
            place => self.others.get(place - 26).copied(),
        }
    }

    pub fn text(&self, codes: &[u8]) -> String {
        codes
            .chunks(self.width())
            .filter_map(|it| self.decode(it.iter().copied().map(Some)))
            .collect()
    }

    /// The codes of a word whose letters are all in the alphabet.
    pub fn word(&self, letters: impl Iterator<Item = char>) -> Vec<u8> {
        letters.flat_map(|letter| self.encode(Some(letter))).flatten().collect()
    }
}

pub(super) fn code(place: u16, part: usize) -> u8 {
    (usize::from(place) / MOST_CODES.pow(part as u32) % MOST_CODES) as u8
}

/// The part of a list that a grid can use.
#[derive(Clone, Debug)]
pub struct WordList {
    pub alphabet: Alphabet,
    /// The words, indexed by their length in codes.
    pub words: Vec<Words>,
}

impl WordList {
    /// The lowest and the highest score, unless all scores are equal.
    pub fn range_of_scores(&self) -> Option<(f32, f32)> {
        let ends = || {
            self.words
                .iter()
                .flat_map(|words| words.scores.first().into_iter().chain(words.scores.last()))
        };
        let (worst, best) = (ends().copied().reduce(f32::min)?, ends().copied().reduce(f32::max)?);
        (worst < best).then_some((worst, best))
    }
}
