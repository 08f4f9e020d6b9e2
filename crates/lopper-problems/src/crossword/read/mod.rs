//! Reads a grid and its word lists. A grid is plain or barred `text`, or a puzzle in the format of
//! `ipuz`, `puz` or `across_lite`. `list` reads the words, and `wanted` keeps those that the grid can use.

pub(super) mod across_lite;
mod grids;
pub(super) mod ipuz;
mod list;
pub(super) mod puz;
pub(super) mod task;
pub(super) mod text;
mod wanted;

use super::grid::{Grid, Slot};
use super::letters::spell;
use super::variety::{USUAL_ENDINGS, Variety};
use super::words::{Alphabet, WordList};
use super::{Crossword, Puzzle, WORDS};
use grids::Grids;
use list::{Choice, Needs};
use lopper_model::input::{Fault, Input, TEXT, decimal, expected, seed, size};
use lopper_model::{Error, Reading, within};
use std::fmt::Write;
use std::sync::Arc;
use task::Task;
use text::Signs;
use wanted::{Spelt, Wanted};

/// What a spreadsheet may put between cells.
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

const MOST_ENDINGS: usize = 200;

fn wanted(
    input: &Input,
    original: &Grid,
    kept: &Grid,
    task: &Task,
) -> Result<Reading<Wanted, Fault>, Fault> {
    let name = |field| input.optional(field, |text| Ok(text.trim().to_lowercase()));
    let mut wanted = Wanted {
        columns: Choice { word: name("word-column")?, score: name("score-column")? },
        least_score: input.optional("min-score", decimal)?,
        own_letters: kept.own_letters.clone(),
        ..Wanted::default()
    };
    let spelt = |slot: &Slot| Spelt::from_iter(original.word(slot).chars());
    for slot in kept.slots() {
        let (Needs(lengths), length) = (&mut wanted.needs, slot.squares.len());
        if !kept.is_whole(&slot) {
            lengths.resize(lengths.len().max(length + 1), 0);
            lengths[length] += 1;
        }
        if kept.is_whole(&slot) || original.is_whole(&slot) && Task::is_partial(input) {
            wanted.entries.insert(spelt(&slot), None);
            let is_asked = task.candidates.as_ref().is_some_and(|it| it.0.label == slot.label);
            wanted.spared.extend((!kept.is_whole(&slot) && !is_asked).then(|| spelt(&slot)));
        }
    }
    let banned = input.optional("banned", |texts| wanted.ban(texts))?;
    let mut banned = banned.unwrap_or(Reading::new((), ""));
    let stays = kept
        .slots()
        .into_iter()
        .filter(|it| kept.is_whole(it) && wanted.banned.contains(&spelt(it)));
    let warning = |it: Slot| {
        format!("{} at {} is banned, but it is given, so it stays", kept.entry(&it), it.label)
    };
    banned.warnings.extend(stays.map(warning));
    wanted.banned.extend(task.refill.iter().map(spelt));
    Ok(banned.map(|()| wanted).about("banned"))
}

fn endings(text: &str, own_letters: &[char]) -> Result<Vec<String>, Error> {
    let spelt = |ending: &str| {
        let mut letters = Vec::new();
        spell(ending, own_letters, &mut letters);
        (!letters.is_empty()).then(|| String::from_iter(letters))
    };
    let list = match text.trim() {
        "" => USUAL_ENDINGS,
        none if none.eq_ignore_ascii_case("none") => "",
        list => list,
    };
    let endings = Vec::from_iter(list.split([',', ';', ' ']).filter_map(spelt));
    within(endings.len(), MOST_ENDINGS, "endings").map(|_| endings)
}

impl Crossword {
    pub(super) fn read(input: &Input) -> Result<Reading<Self, Fault>, Fault> {
        let Reading { value: Grids { original, kept: grid, task }, how, mut warnings } =
            grids::read(input)?.about(TEXT);
        let (mut whole, runs): (Vec<Slot>, Vec<Slot>) =
            grid.slots().into_iter().partition(|slot| grid.is_whole(slot));
        let has_words = input.0.contains_key(WORDS);
        if !has_words && !runs.is_empty() {
            let why =
                "the grid has squares to fill, so it needs a list of words; give --words FILE";
            return Err(Fault { field: WORDS, error: Error::Input(why.into()) });
        }
        whole.sort_by_cached_key(|slot| grid.word(slot));
        let taken: Vec<String> = whole.iter().map(|slot| grid.word(slot)).collect();
        // A puzzle that is only converted may repeat what it likes.
        let repeated = taken.windows(2).position(|pair| has_words && pair[0] == pair[1]);
        let repeated = repeated.map(|at| [whole[at].clone(), whole[at + 1].clone()]);

        let endings = input.read("endings", |text| endings(text, &grid.own_letters))?;
        let most_shared = input.optional("max-shared", |text| match size(text)? {
            0 => Err(expected("at least 1, as entries that cross share a letter", text)),
            most => Ok(most),
        })?;
        let mut alphabet = Alphabet::default();
        let letters = (0..grid.squares.len()).filter_map(|square| grid.letter(square));
        let mut letters = letters.chain(endings.iter().flat_map(|it| it.chars()));
        letters.try_for_each(|letter| alphabet.admit(letter).map(drop))?;
        let Reading { value: mut wanted, how: banned, warnings: own } =
            wanted(input, &original, &grid, &task)?;
        let list = input.read(WORDS, |text| WordList::read(text, &mut wanted, alphabet, &taken))?;
        let Reading { value: list, how: listed, warnings: others } = list.about(WORDS);
        warnings.extend(own.into_iter().chain(others));
        let how = match (has_words, banned.is_empty()) {
            (false, _) => how,
            (true, true) => format!("{how}, and {listed}"),
            (true, false) => format!("{how}, and {listed}; and {banned}"),
        };

        let width = list.alphabet.width();
        let parts = |run: &Slot| Slot {
            label: run.label.clone(),
            squares: run.squares.iter().flat_map(|it| it * width..(it + 1) * width).collect(),
        };
        let [given, before] = [&grid, &original].map(|grid| {
            (0..grid.squares.len()).flat_map(|it| list.alphabet.encode(grid.letter(it))).collect()
        });
        let scored = |(word, score): (Spelt, Option<f32>)| (String::from_iter(word), score);
        let puzzle = Puzzle {
            slots: runs.iter().map(parts).collect(),
            taken: taken.iter().map(|entry| list.alphabet.word(entry.chars())).collect(),
            has_scores: wanted.has_scores,
            scores_of_entries: wanted.entries.into_iter().map(scored).collect(),
            variety: Variety::new(&endings, most_shared, &list.alphabet),
            seed: input.optional("seed", seed)?.unwrap_or(0),
            is_drawn_blank: input.switch("blank")? == Some(true),
            is_across_lite: input.switch("across-lite")? == Some(true)
                || across_lite::is_across_lite(input.get(TEXT)),
            grid,
            original,
            runs,
            given,
            before,
            repeated,
            list,
            task,
        };
        Ok(Reading { value: Self(Arc::new(puzzle)), how, warnings })
    }

    /// Writes this crossword as fields that hold only its squares and the words that could fill
    /// them.
    pub(super) fn write_fields(&self, input: &Input) -> Input {
        let Puzzle { grid, original, task, seed, .. } = &*self.0;
        let mut words = String::from(Wanted::HEADINGS);
        // The same text was read before, so this cannot fail.
        let _ = wanted(input, original, grid, task).map(|mut wanted| {
            wanted.value.read(input.get(WORDS), &mut |letters, score| {
                words.extend(letters);
                _ = writeln!(words, ";{score}");
                Ok(())
            })
        });
        let typed = grid.typed().join("\n");
        let is_same = |Reading { value: read, .. }: Reading<Grid>| {
            (&read.squares, &read.numbers, &read.bars)
                == (&original.squares, &grid.numbers, &grid.bars)
        };
        let signs = Signs { own_letters: &grid.own_letters, ..Signs::default() };
        let is_plain = Grid::of_text(&typed, signs).is_ok_and(is_same);
        let fields = Input::of("crossword")
            .with(TEXT, if is_plain { typed } else { original.bare_ipuz().to_string() })
            .with(WORDS, words)
            .maybe("keep", (!is_plain && grid.squares == original.squares).then_some("yes"))
            .maybe("seed", (*seed != 0).then_some(seed));
        let rules = ["letters", "endings", "max-shared"];
        rules.into_iter().fold(fields, |fields, key| fields.maybe(key, input.0.get(key)))
    }
}
