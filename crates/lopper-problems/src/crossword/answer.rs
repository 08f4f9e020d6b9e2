//! Reads a learner's fill: a grid in any form that lopper writes, or its rows as a program lists them.

use super::Puzzle;
use super::grid::Grid;
use super::read::text::Signs;
use super::strong::ByLetter;
use super::textbook::{ByWord, State};
use crate::common::answer::listed_rows;
use lopper_model::answer::{Entry, Written};
use lopper_model::{At, Describe, Error, ReadAnswer};

impl ReadAnswer for ByWord {
    fn coordinates(&self, at: At<State>, word: usize) -> Vec<String> {
        vec![self.level(at).to_string(), (word + at.base).to_string()]
    }

    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        self.puzzle.read_fill(answer)
    }
}

impl Puzzle {
    /// An entry is a slot's word.
    fn read_fill(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        let (own, answer) = (&self.grid, grid_of(answer.text, &self.grid.own_letters)?);
        if (answer.columns, answer.squares.len()) != (own.columns, own.squares.len()) {
            return Err(Error::Input("the answer is not of the grid's size".into()));
        }
        let is_changed = |&square: &usize| {
            let [given, written] =
                [own, &answer].map(|grid| grid.squares[square].folded(&own.own_letters).sign());
            // A typed grid has no way to write * as a letter, and many have dots for blocks.
            given != '.' && given != written && !matches!((given, written), ('*', '#') | ('#', '.'))
        };
        if let Some(square) = (0..own.squares.len()).find(is_changed) {
            let (name, sign) = (own.name(square), own.squares[square].sign());
            return Ok(vec![Entry::fault(1, format!("{name} must be {sign}"))]);
        }
        Ok(Entry::each(self.runs.iter().map(|run| answer.word(run))))
    }
}

fn grid_of(text: &str, own_letters: &[char]) -> Result<Grid, Error> {
    let signs = Signs { block: Some('#'), is_exact: true, own_letters, keeps_accents: true };
    let typed = || Ok(Grid::of_text(listed_rows(text).as_deref().unwrap_or(text), signs)?.value);
    Ok(Grid { own_letters: own_letters.into(), ..Grid::of_puzzle(text).unwrap_or_else(typed)? })
}

impl ReadAnswer for ByLetter {}
