//! Picks out of layered word lists the words that a grid can use.

use super::list::{self, Choice, Entry, Needs};
use crate::crossword::letters::spell;
use crate::crossword::words::{Alphabet, WordList, Words, code};
use lopper_model::input::NEXT_FILE;
use lopper_model::text::{counted, grouped};
use lopper_model::{Error, Reading, within};
use rustc_hash::{FxHashMap, FxHashSet};

const MOST_WORDS: usize = 5_000_000;

/// The score of a word that no list gives one.
const UNSCORED: f32 = 50.0;

pub type Spelt = Vec<char>;
type Take<'a> = &'a mut dyn FnMut(&[char], f32) -> Result<(), Error>;

/// Says which words of the lists are of use.
#[derive(Default)]
pub struct Wanted {
    pub needs: Needs,
    pub least_score: Option<f32>,
    pub columns: Choice,
    pub own_letters: Vec<char>,
    pub banned: FxHashSet<Spelt>,
    /// The entries that the grid has, each with its score once a list has given that.
    pub entries: FxHashMap<Spelt, Option<f32>>,
    /// Those of them that have been rubbed out, and may come back whatever their scores.
    pub spared: Vec<Spelt>,
    /// Whether a list has given any score.
    pub has_scores: bool,
}

/// Has `read` read each of the files of a field.
fn each_file(
    texts: &str,
    mut read: impl FnMut(&str, bool) -> Result<Reading<()>, Error>,
) -> Result<Reading<()>, Error> {
    // A character is found much more quickly than a string.
    let between = char::from(NEXT_FILE.as_bytes()[0]);
    let (files, mut all) = (Vec::from_iter(texts.split(between)), Reading::new((), ""));
    for (text, number) in files.iter().zip(1..) {
        let is_alone = files.len() == 1;
        let in_file = |error| if is_alone { error } else { Error::File(number, Box::new(error)) };
        let own = read(text, number == files.len()).map_err(in_file)?;
        all.how += &format!("{}{}", if number > 1 { "; then " } else { "" }, own.how);
        let named = |it: String| if is_alone { it } else { format!("in list {number}, {it}") };
        all.warnings.extend(own.warnings.into_iter().map(named));
    }
    Ok(all)
}

impl Wanted {
    /// The first line of a list that lopper writes.
    pub const HEADINGS: &str = "word;score\n";

    pub fn ban(&mut self, texts: &str) -> Result<Reading<()>, Error> {
        let before = self.banned.len();
        let mut reading = each_file(texts, |text, _| {
            list::read(
                text,
                self.columns.for_one_of_several(text, &self.needs),
                &Needs::default(),
                &mut |Entry { word, .. }| {
                    let mut letters = Vec::new();
                    spell(word, &self.own_letters, &mut letters);
                    let is_a_word = !letters.is_empty();
                    self.banned.extend(is_a_word.then_some(letters));
                    within(self.banned.len(), MOST_WORDS, "words").map(|_| is_a_word)
                },
            )
        })?;
        reading.how = counted(self.banned.len() - before, "banned word");
        Ok(reading)
    }

    /// Calls `take` with the letters and the score of each wanted word, in the order of the files.
    pub fn read(&mut self, texts: &str, take: Take) -> Result<Reading<()>, Error> {
        let (mut earlier, has_several) = (self.banned.clone(), texts.contains(NEXT_FILE));
        let mut reading = each_file(texts, |text, is_last| {
            let mut own = Vec::new();
            let reading = self.read_one(text, &earlier, has_several, take, &mut |it| {
                own.extend((!is_last).then(|| it.to_vec()))
            });
            earlier.extend(own);
            reading
        })?;
        for word in self.spared.iter().filter(|it| !self.banned.contains(*it)) {
            take(word, self.entries[word].unwrap_or(UNSCORED))?;
        }
        let warning =
            "no word has a score, so --min-score takes each for 50, or a possessive for 25";
        reading
            .warnings
            .extend((self.least_score.is_some() && !self.has_scores).then(|| warning.into()));
        Ok(reading)
    }

    /// The words in `earlier` are settled already. `seen` hears of the others, even if their scores are low.
    fn read_one(
        &mut self,
        text: &str,
        earlier: &FxHashSet<Spelt>,
        has_several: bool,
        take: Take,
        seen: &mut dyn FnMut(&[char]),
    ) -> Result<Reading<()>, Error> {
        let Self { needs, least_score, columns, own_letters, entries, has_scores, .. } = self;
        let columns = if has_several { columns.for_one_of_several(text, needs) } else { columns };
        let (mut letters, mut listed, mut fitting, mut poor) = (Vec::new(), 0, 0, 0);
        let mut reading =
            list::read(text, columns, needs, &mut |Entry { word, score, is_scored }| {
                *has_scores |= is_scored;
                letters.clear();
                spell(word, own_letters, &mut letters);
                listed = within(listed + usize::from(!letters.is_empty()), MOST_WORDS, "words")?;
                let fits = needs.has(letters.len());
                fitting += usize::from(fits);
                if earlier.contains(&letters) {
                    return Ok(!letters.is_empty());
                }
                seen(&letters);
                if let Some(best) = entries.get_mut(&letters) {
                    *best = Some(best.map_or(score, |it| it.max(score)));
                }
                if fits && least_score.is_some_and(|least| score < least) {
                    poor += 1;
                } else if fits {
                    take(&letters, score)?;
                }
                Ok(!letters.is_empty())
            })?;
        // A page's list has only its headings if no word was of use.
        if listed == 0 && !needs.is_empty() && text != Self::HEADINGS {
            let expected = "expected one to a line, as WORD or WORD;SCORE";
            return Err(Error::Input(format!("there is no word in it; {expected}")));
        }
        let (listed, how) = (counted(listed, "word"), &reading.how);
        reading.how = match needs.is_empty() {
            true => format!("{listed}, {how}, of which none is needed"),
            false => format!("{listed}, {how}, of which {} can fit a slot", grouped(fitting)),
        };
        if least_score.is_some() && !needs.is_empty() {
            reading.how += &format!(", less {} below the lowest score", grouped(poor));
        }
        Ok(reading)
    }
}

impl WordList {
    /// Reads a list. `alphabet` has the grid's letters. `taken` has its complete entries, which may
    /// not be used again.
    pub fn read(
        text: &str,
        wanted: &mut Wanted,
        mut alphabet: Alphabet,
        taken: &[String],
    ) -> Result<Reading<Self>, Error> {
        let mut gathered = vec![(Vec::<u16>::new(), Vec::new()); wanted.needs.0.len()];
        let reading = wanted.read(text, &mut |letters, score| {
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
