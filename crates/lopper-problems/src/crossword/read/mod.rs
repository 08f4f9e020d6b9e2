//! Reads a grid and its word list. A grid is plain `text`, an `ipuz` file or a `puz` file. `list`
//! reads the words, and `wanted` keeps those that the grid can use.

pub(super) mod ipuz;
mod list;
pub(super) mod puz;
pub(super) mod text;
mod wanted;

use super::grid::{Grid, Slot, Square};
use super::words::{Alphabet, WordList};
use super::{Crossword, Puzzle, WORDS};
use list::{Choice, Needs};
use lopper_model::input::{Fault, Input, TEXT, decimal, seed};
use lopper_model::text::{counted, quoted};
use lopper_model::{Error, Reading};
use std::fmt::Write;
use std::sync::Arc;
use text::Signs;
use wanted::Wanted;

/// What a spreadsheet may put between cells.
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// Returns the grid as its file has it, and a copy with only the letters to keep.
fn grids(input: &Input) -> Result<Reading<(Grid, Grid)>, Fault> {
    let (keeps, is_ipuz) = (input.switch("keep")? == Some(true), Grid::is_ipuz(input.get(TEXT)));
    let block = input.optional("block", |text| match text.trim().parse::<char>() {
        Ok(_) if is_ipuz => Err(Error::Input("--block is for a grid that is typed".into())),
        sign => {
            sign.map_err(|_| Error::Input(format!("a block is one sign, not {}", quoted(text))))
        }
    })?;
    let Reading { value: original, mut warnings, .. } = input.read(TEXT, |text| match is_ipuz {
        true => Grid::of_ipuz(text).map(|grid| Reading::new(grid, "")),
        false => Grid::of_text(text, Signs { block, is_exact: keeps }),
    })?;
    let (slots, mut grid) = (original.slots(), original.clone());
    let in_slots = || slots.iter().flat_map(|slot| &slot.squares).copied();
    if is_ipuz && !keeps && !original.squares.contains(&Square::Empty) {
        grid = original.cleared(in_slots());
        warnings.push(
            "this puzzle is finished, so only its blocks are used; --keep keeps its letters".into(),
        );
    }
    let mut lone = grid.squares.clone();
    in_slots().for_each(|square| lone[square] = Square::Block);
    let lone = lone.iter().position(|&square| square == Square::Empty);
    warnings.extend(lone.map(|it| {
        format!("{}: no word runs through this square, so it stays empty", grid.name(it))
    }));

    let count = |test: fn(&Square) -> bool| grid.squares.iter().filter(|it| test(it)).count();
    let clues = ipuz::clues::clues(&grid.file, &slots).iter().filter(|it| it.is_written()).count();
    let how = format!(
        "a grid of {} × {} with {}{} and {}",
        grid.height(),
        grid.columns,
        counted(count(|it| *it == Square::Block), "block"),
        if clues > 0 { format!(", {}", counted(clues, "clue")) } else { String::new() },
        counted(count(|it| it.letter().is_some()), "given letter"),
    );
    Ok(Reading { value: (original, grid), how, warnings })
}

fn wanted(input: &Input, runs: &[Slot]) -> Result<Wanted, Fault> {
    let mut lengths = vec![0; runs.iter().map(|run| run.squares.len() + 1).max().unwrap_or(0)];
    runs.iter().for_each(|run| lengths[run.squares.len()] += 1);
    let name = |field| input.optional(field, |text| Ok(text.trim().to_lowercase()));
    let columns = Choice { word: name("word-column")?, score: name("score-column")? };
    let least_score = input.optional("min-score", decimal)?.unwrap_or(f32::MIN);
    Ok(Wanted { needs: Needs(lengths), least_score, columns })
}

impl Crossword {
    /// Reads the fields `text`, `block`, `keep`, `words`, `word-column`, `score-column`, `min-score`
    /// and `seed`.
    pub(super) fn read(input: &Input) -> Result<Reading<Self, Fault>, Fault> {
        let Reading { value: (original, grid), how, mut warnings } = grids(input)?.about(TEXT);
        let (runs, mut whole): (Vec<Slot>, Vec<Slot>) =
            grid.slots().into_iter().partition(|slot| grid.entry(slot).contains('.'));
        whole.sort_by_cached_key(|slot| grid.word(slot));
        let taken: Vec<String> = whole.iter().map(|slot| grid.word(slot)).collect();
        let repeated = taken.windows(2).position(|pair| pair[0] == pair[1]);
        let repeated = repeated.map(|at| [whole[at].clone(), whole[at + 1].clone()]);

        let (mut alphabet, wanted) = (Alphabet::default(), wanted(input, &runs)?);
        let mut letters = grid.squares.iter().filter_map(|square| square.folded().letter());
        letters.try_for_each(|letter| alphabet.admit(letter).map(drop))?;
        let list =
            input.read(WORDS, |text| WordList::read(text, &wanted, alphabet, &taken))?.about(WORDS);
        warnings.extend(list.warnings);
        let (how, list) = (format!("{how}, and {}", list.how), list.value);

        let width = list.alphabet.width();
        let parts = |run: &Slot| Slot {
            label: run.label.clone(),
            squares: run.squares.iter().flat_map(|it| it * width..(it + 1) * width).collect(),
        };
        let [given, before] = [&grid, &original].map(|grid| {
            grid.squares.iter().flat_map(|it| list.alphabet.encode(it.folded().letter())).collect()
        });
        let (slots, seed) =
            (runs.iter().map(parts).collect(), input.optional("seed", seed)?.unwrap_or(0));
        let is_drawn_blank = input.switch("blank")? == Some(true);
        let puzzle = Puzzle {
            grid,
            original,
            runs,
            slots,
            given,
            before,
            repeated,
            list,
            seed,
            is_drawn_blank,
        };
        Ok(Reading { value: Self(Arc::new(puzzle)), how, warnings })
    }

    /// Writes this crossword as fields that hold only its squares and the words that could fill
    /// them.
    pub(super) fn write_fields(&self, input: &Input) -> Input {
        let Puzzle { grid, original, runs, seed, .. } = &*self.0;
        let mut words = String::from(Wanted::HEADINGS);
        // The same text was read before, so this cannot fail.
        let _ = wanted(input, runs).map(|wanted| {
            wanted.read(input.get(WORDS), |letters, score| {
                words.extend(letters);
                _ = writeln!(words, ";{score}");
                Ok(())
            })
        });
        let typed = grid.rows().join("\n");
        let is_same = |read: Reading<Grid>| {
            (read.value.squares, read.value.numbers)
                == (original.squares.clone(), grid.numbers.clone())
        };
        let is_plain = Grid::of_text(&typed, Signs::default()).is_ok_and(is_same);
        Input::of("crossword")
            .with(TEXT, if is_plain { typed } else { original.bare_ipuz().to_string() })
            .with(WORDS, words)
            .maybe("keep", (!is_plain && grid.squares == original.squares).then_some("yes"))
            .maybe("seed", (*seed != 0).then_some(seed))
    }
}
