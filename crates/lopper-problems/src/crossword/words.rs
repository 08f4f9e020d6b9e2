//! The words that a grid can use, by length, in the codes that the search works on.

use super::letters::spell;
use super::list::{self, Entry};
use lopper_model::text::{counted, grouped};
use lopper_model::{Error, Reading, within};
use rustc_hash::{FxHashMap, FxHashSet};

/// A square's codes are the bits of one word. A letter of a larger alphabet is written as two or
/// three codes, and the search gives each of those a square of its own.
pub const MOST_CODES: usize = 64;

const MOST_LETTERS: usize = 1 << 16;
const MOST_WORDS: usize = 5_000_000;

/// The words of one length, each once, the best first.
#[derive(Clone, Debug, Default)]
pub struct Words {
    /// In codes.
    pub length: usize,
    codes: Vec<u8>,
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

    /// These words, the best first, and otherwise in this order.
    fn ranked(&self, mut order: Vec<usize>) -> Self {
        order.sort_by(|&a, &b| self.scores[b].total_cmp(&self.scores[a]));
        let codes = order.iter().flat_map(|&word| self.get(word)).copied().collect();
        Self {
            length: self.length,
            codes,
            scores: order.iter().map(|&word| self.scores[word]).collect(),
        }
    }

    /// Of a word's scores, the highest counts.
    fn tidied(&self, taken: &FxHashSet<Vec<u8>>) -> Self {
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

    /// With words of equal score in another order.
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

    /// A letter's place, which is a new one if it has none.
    pub fn admit(&mut self, letter: char) -> Result<u16, Error> {
        if let Some(place) = self.place(letter) {
            return Ok(place);
        }
        let place = (within(self.len() + 1, MOST_LETTERS, "different letters")? - 1) as u16;
        self.others.push(letter);
        self.places.insert(letter, place);
        Ok(place)
    }

    /// The codes that one letter takes.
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

fn code(place: u16, part: usize) -> u8 {
    (usize::from(place) / MOST_CODES.pow(part as u32) % MOST_CODES) as u8
}

/// Which words of a list are of use.
pub struct Wanted {
    pub needs: list::Needs,
    pub least_score: f32,
    pub columns: list::Choice,
}

impl Wanted {
    /// The first line of a list that lopper writes.
    pub const HEADINGS: &str = "word;score\n";
    /// Hands over the letters and the score of each, in the order of the file.
    pub fn read(
        &self,
        text: &str,
        mut take: impl FnMut(&[char], f32) -> Result<(), Error>,
    ) -> Result<Reading<()>, Error> {
        let (mut letters, mut listed, mut fitting, mut poor) = (Vec::new(), 0, 0, 0);
        let fits = |length: usize| self.needs.has(length);
        let mut has_scores = false;
        let mut reading = list::read(
            text,
            &self.columns,
            &self.needs,
            &mut |Entry { word, score, is_scored }| {
                has_scores |= is_scored;
                letters.clear();
                spell(word, &mut letters);
                listed = within(listed + usize::from(!letters.is_empty()), MOST_WORDS, "words")?;
                if fits(letters.len()) && score < self.least_score {
                    poor += 1;
                } else if fits(letters.len()) {
                    fitting += 1;
                    take(&letters, score)?;
                }
                Ok(!letters.is_empty())
            },
        )?;
        // A page's list has only its headings if no word was of use.
        if listed == 0 && !self.needs.is_empty() && text != Self::HEADINGS {
            let expected = "expected one to a line, as WORD or WORD;SCORE";
            return Err(Error::Input(format!("there is no word in it; {expected}")));
        }
        let (listed, how) = (counted(listed, "word"), &reading.how);
        reading.how = match self.needs.is_empty() {
            true => format!("{listed}, {how}, of which none is needed"),
            false => {
                format!("{listed}, {how}, of which {} can fit a slot", grouped(fitting + poor))
            }
        };
        if self.least_score > f32::MIN {
            reading.how += &format!(", less {} below the lowest score", grouped(poor));
            let warning =
                "no word has a score, so --min-score takes each for 50, or a possessive for 25";
            reading.warnings.extend((!has_scores).then(|| warning.into()));
        }
        Ok(reading)
    }
}

/// The part of a list that a grid can use.
#[derive(Clone, Debug)]
pub struct WordList {
    pub alphabet: Alphabet,
    /// By length in codes.
    pub words: Vec<Words>,
}

impl WordList {
    /// `alphabet` has the grid's letters, and `taken` its whole entries, which may not be used again.
    pub fn read(
        text: &str,
        wanted: &Wanted,
        mut alphabet: Alphabet,
        taken: &[String],
    ) -> Result<Reading<Self>, Error> {
        let mut gathered = vec![(Vec::<u16>::new(), Vec::new()); wanted.needs.0.len()];
        let reading = wanted.read(text, |letters, score| {
            let (places, scores) = &mut gathered[letters.len()];
            scores.push(score);
            letters.iter().try_for_each(|&letter| alphabet.admit(letter).map(|it| places.push(it)))
        })?;
        let taken = taken.iter().map(|entry| alphabet.word(entry.chars())).collect();
        let width = alphabet.width();
        let mut words = vec![Words::default(); gathered.len() * width];
        for (letters, (places, scores)) in
            gathered.into_iter().enumerate().filter(|it| wanted.needs.has(it.0))
        {
            let codes = match width {
                1 => places.into_iter().map(|place| place as u8).collect(),
                _ => places
                    .into_iter()
                    .flat_map(|it| (0..width).rev().map(move |part| code(it, part)))
                    .collect(),
            };
            words[letters * width] =
                Words { length: letters * width, codes, scores }.tidied(&taken);
        }
        Ok(reading.map(|()| Self { alphabet, words }))
    }

    /// The worst and the best, unless all are equal.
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
