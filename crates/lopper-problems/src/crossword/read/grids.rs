//! Reads the grid in any of its formats, and works out which of its letters stay.

use super::task::Task;
use super::text::Signs;
use super::{across_lite, ipuz};
use crate::crossword::WORDS;
use crate::crossword::grid::{Grid, Square};
use crate::crossword::letters::own_letters;
use lopper_model::input::{Fault, Input, TEXT};
use lopper_model::text::{counted, quoted};
use lopper_model::{Error, IS_THE_PAGE, Reading};

pub struct Grids {
    /// The grid as its file has it.
    pub original: Grid,
    /// A copy with only the letters to keep.
    pub kept: Grid,
    pub task: Task,
}

impl Grid {
    /// Reads a puzzle with its clues, or returns `None` if the text is only a typed grid.
    pub fn of_puzzle(text: &str) -> Option<Result<Self, Error>> {
        match text {
            _ if Self::is_ipuz(text) => Some(Self::of_ipuz(text)),
            _ => across_lite::is_across_lite(text).then(|| across_lite::read(text)),
        }
    }
}

pub fn read(input: &Input) -> Result<Reading<Grids>, Fault> {
    let is_exact = input.switch("keep")? == Some(true);
    let keeps = is_exact || !input.0.contains_key(WORDS) || Task::is_partial(input);
    let puzzle = input.read(TEXT, |text| Grid::of_puzzle(text).transpose())?;
    let is_typed = puzzle.is_none();
    let block = input.optional("block", |text| match text.trim().parse::<char>() {
        Ok(_) if !is_typed => Err(Error::Input("--block is for a grid that is typed".into())),
        sign => {
            sign.map_err(|_| Error::Input(format!("a block is one sign, not {}", quoted(text))))
        }
    })?;
    let own_letters = input.read("letters", own_letters)?;
    let signs = Signs {
        block,
        is_exact,
        own_letters: &own_letters,
        keeps_accents: !input.0.contains_key(WORDS),
    };
    let Reading { value: original, mut warnings, .. } = match puzzle {
        Some(grid) => Reading::new(grid, ""),
        None => input.read(TEXT, |text| Grid::of_text(text, signs))?,
    };
    let original = Grid { own_letters, ..original };
    let task = if IS_THE_PAGE { Task::default() } else { Task::read(input, &original)? };
    let (slots, mut kept) = (original.slots(), original.cleared(task.squares(&original)));
    let in_slots = || slots.iter().flat_map(|slot| &slot.squares).copied();
    if !is_typed && !keeps && !original.squares.contains(&Square::Empty) {
        kept = original.cleared(in_slots());
        warnings.push(
            "this puzzle is finished, so only its blocks are used; --keep keeps its letters".into(),
        );
    }
    let mut lone = kept.squares.clone();
    in_slots().for_each(|square| lone[square] = Square::Block);
    let lone = lone.iter().position(|&square| square == Square::Empty);
    warnings.extend(lone.map(|it| {
        format!("{}: no word runs through this square, so it stays empty", kept.name(it))
    }));

    let count = |test: fn(&Square) -> bool| kept.squares.iter().filter(|it| test(it)).count();
    let clues = ipuz::clues::clues(&kept.file, &slots).iter().filter(|it| it.is_written()).count();
    let any = |count: usize, noun| {
        if count > 0 { format!(", {}", counted(count, noun)) } else { String::new() }
    };
    let how = format!(
        "a grid of {} × {} with {}{}{} and {}",
        kept.height(),
        kept.columns,
        counted(count(|it| *it == Square::Block), "block"),
        any(kept.bars.len(), "bar"),
        any(clues, "clue"),
        counted(count(|it| it.letter().is_some()), "given letter"),
    );
    Ok(Reading { value: Grids { original, kept, task }, how, warnings })
}
