//! A list of words with their scores.

use super::entries::{entry, headings, says_score};
use crate::within;
use lopper_view::Error;
use lopper_view::text::{counted, lines};
use unicode_normalization::UnicodeNormalization;

/// A square's letters are the bits of one word.
pub const MOST_LETTERS: usize = 64;

const MOST_WORDS: usize = 5_000_000;

/// Adds a text's letters and digits, in upper case and without accents.
pub fn spell(text: &str, letters: &mut Vec<char>) {
    if text.is_ascii() {
        let kept = text.bytes().filter(u8::is_ascii_alphanumeric);
        return letters.extend(kept.map(|byte| char::from(byte.to_ascii_uppercase())));
    }
    for letter in text.nfkd().flat_map(char::to_uppercase) {
        match letter {
            // Unicode does not take these apart.
            'Æ' => letters.extend(['A', 'E']),
            'Œ' => letters.extend(['O', 'E']),
            'ẞ' => letters.extend(['S', 'S']),
            'Ø' => letters.push('O'),
            'Ł' => letters.push('L'),
            'Đ' => letters.push('D'),
            'ʼ' => {}
            _ => letters.extend(letter.is_alphanumeric().then_some(letter)),
        }
    }
}

/// The words of one length, each once, the best first. A letter is its place in the alphabet.
#[derive(Debug, Default)]
pub struct Words {
    pub length: usize,
    letters: Vec<u8>,
    pub scores: Vec<f32>,
}

impl Words {
    #[inline]
    pub fn get(&self, word: usize) -> &[u8] {
        &self.letters[word * self.length..][..self.length]
    }

    pub fn len(&self) -> usize {
        self.scores.len()
    }

    fn push(&mut self, letters: &[u8], score: f32) {
        self.letters.extend(letters);
        self.scores.push(score);
    }

    /// Of a word's scores, the highest counts.
    fn tidied(self, is_wanted: impl Fn(&[u8]) -> bool) -> Self {
        // The first letters decide most comparisons, so they are packed into the key.
        let head =
            |word| self.get(word).iter().take(10).fold(0u64, |key, &it| key << 6 | u64::from(it));
        let mut order: Vec<(u64, usize)> = (0..self.len()).map(|word| (head(word), word)).collect();
        let by_score = |a: usize, b: usize| self.scores[b].total_cmp(&self.scores[a]);
        order.sort_by(|&(first, a), &(second, b)| {
            first.cmp(&second).then_with(|| self.get(a).cmp(self.get(b)).then(by_score(a, b)))
        });
        order.dedup_by(|a, b| a.0 == b.0 && self.get(a.1) == self.get(b.1));
        order.sort_by(|a, b| by_score(a.1, b.1));
        let mut tidy = Self { length: self.length, ..Self::default() };
        let wanted = order.into_iter().filter(|&(_, word)| is_wanted(self.get(word)));
        wanted.for_each(|(_, word)| tidy.push(self.get(word), self.scores[word]));
        tidy
    }
}

/// The part of a list that a grid can use.
#[derive(Debug)]
pub struct WordList {
    pub alphabet: Vec<char>,
    /// By length.
    pub words: Vec<Words>,
}

impl WordList {
    /// One that will hold words of these lengths.
    pub fn new(lengths: &[usize]) -> Self {
        let longest = lengths.iter().copied().max().unwrap_or(0);
        let words = |length| Words {
            length: length * usize::from(lengths.contains(&length)),
            ..Words::default()
        };
        Self { alphabet: ('A'..='Z').collect(), words: (0..=longest).map(words).collect() }
    }

    /// A letter's place in the alphabet, which takes it in if it has room.
    pub fn admit(&mut self, letter: char) -> Option<u8> {
        if letter.is_ascii_uppercase() {
            return Some(letter as u8 - b'A');
        } else if !self.alphabet.contains(&letter) && self.alphabet.len() < MOST_LETTERS {
            self.alphabet.push(letter);
        }
        self.alphabet.iter().position(|&own| own == letter).map(|place| place as u8)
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

    pub fn text(&self, letters: &[u8]) -> String {
        letters.iter().map(|&letter| self.alphabet[usize::from(letter)]).collect()
    }

    /// Reads a word to a line, perhaps with a score after it. Returns any warnings.
    ///
    /// # Errors
    /// If a score is no number, or there is no word.
    pub fn read(
        &mut self,
        text: &str,
        least_score: f32,
        taken: &[Vec<u8>],
    ) -> Result<Vec<String>, Error> {
        let (mut spelt, mut coded, mut listed) = (Vec::new(), Vec::new(), 0);
        let (mut foreign, mut garbled) = (Vec::new(), Vec::new());
        let rows = || lines(text).filter(|line| !line.text.starts_with('#'));
        let headings = headings(rows());
        for line in rows().filter(|line| headings.is_none_or(|row| line.number > row.number)) {
            let (word, score) = entry(line, headings.is_some())?;
            listed = within(listed + 1, MOST_WORDS, "words")?;
            spelt.clear();
            spell(word, &mut spelt);
            let is_of_use = self.words.get(spelt.len()).is_some_and(|words| words.length > 0);
            if word.contains(char::REPLACEMENT_CHARACTER) {
                garbled.push(line.number);
            } else if is_of_use && score >= least_score {
                coded.clear();
                coded.extend(spelt.iter().map_while(|&letter| self.admit(letter)));
                match coded.len() == spelt.len() {
                    true => self.words[coded.len()].push(&coded, score),
                    false => foreign.push(line.number),
                }
            }
        }
        if listed == 0 && self.words.len() > 1 {
            return Err(Error::Input(
                "there is no word in it; expected one to a line, as WORD or WORD;SCORE".into(),
            ));
        }
        for words in &mut self.words {
            *words = std::mem::take(words).tidied(|word| taken.iter().all(|given| given != word));
        }
        let left_out = |lines: Vec<usize>, why: &str| {
            let first = lines.first()?;
            Some(format!("line {first}: {} left out, as {why}", counted(lines.len(), "word")))
        };
        let too_many = format!("an alphabet has at most {MOST_LETTERS} letters");
        let guessed = headings.filter(|row| !says_score(row.text));
        let warnings = [
            guessed.map(|row| format!("line {}: this is taken for headings", row.number)),
            left_out(foreign, &too_many),
            left_out(garbled, "the file is not in UTF-8"),
        ];
        Ok(warnings.into_iter().flatten().collect())
    }
}
