//! Reads a learner's tour: its squares, or its numbered board.

use super::Knight;
use super::model::Refusal;
use crate::common::answer::groups;
use crate::common::cycle;
use lopper_model::answer::{Entry, Token, Written};
use lopper_model::{Describe, Error, ReadAnswer};

impl ReadAnswer for Knight {
    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        let squares = match self.numbered_board(answer) {
            Some(Ok(squares)) => squares,
            Some(Err(fault)) => return Ok(vec![fault]),
            None => self.grid.read_path(answer)?,
        };
        Ok(match self.fixed(answer.base) {
            Some(start) if self.closed => cycle::after(&start, squares, &format!("square {start}")),
            Some(start) if squares.first() == Some(&start) => Entry::each(squares).split_off(1),
            Some(start) => vec![Entry::fault(1, format!("the tour must start on {start}"))],
            None => Entry::each(squares),
        })
    }

    fn is_reversal(&self, refusal: &Refusal) -> bool {
        *refusal == Refusal::Reversal
    }
}

impl Knight {
    /// The squares of a board that has a step on each, or the first step that it lacks.
    fn numbered_board(&self, answer: &Written) -> Option<Result<Vec<String>, Entry>> {
        let values = answer.values(&[], |_| false).ok()?;
        let steps: Vec<i128> = values.iter().filter_map(Token::number).collect();
        if let Some(squares) = self.grid.numbered(&steps) {
            return Some(Ok(squares
                .iter()
                .map(|&square| self.grid.name(square, answer.base))
                .collect()));
        }
        let is_drawn = self.grid.columns > 2
            && steps.len() == self.grid.squares()
            && groups(&values).all(|row| row.len() == self.grid.columns);
        let first = i128::from(!steps.contains(&0));
        let written: rustc_hash::FxHashSet<i128> = steps.into_iter().collect();
        let (step, position) = (first..).zip(1..).find(|(step, _)| !written.contains(step))?;
        is_drawn.then(|| Err(Entry::fault(position, format!("no square has step {step}"))))
    }
}
