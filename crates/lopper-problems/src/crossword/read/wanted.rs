//! Picks out of a word list the words that a grid can use.

use super::list::{self, Entry};
use crate::crossword::letters::spell;
use crate::crossword::words::{Alphabet, WordList, Words, code};
use lopper_model::text::{counted, grouped};
use lopper_model::{Error, Reading, within};

const MOST_WORDS: usize = 5_000_000;

/// Says which words of a list are of use.
pub struct Wanted {
    pub needs: list::Needs,
    pub least_score: f32,
    pub columns: list::Choice,
}

impl Wanted {
    /// The first line of a list that lopper writes.
    pub const HEADINGS: &str = "word;score\n";
    /// Calls `take` with the letters and the score of each wanted word, in the order of the file.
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

impl WordList {
    /// Reads a list. `alphabet` has the grid's letters. `taken` has its complete entries, which may
    /// not be used again.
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
}
