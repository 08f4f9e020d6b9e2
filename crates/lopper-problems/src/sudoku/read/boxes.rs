//! Settles the shape of a puzzle's boxes. Oblong boxes can lie either way, so the size of the grid
//! is not enough.

use super::marks::{self, Row, SIDES};
use super::options::Options;
use crate::sudoku::Heuristic;
use crate::sudoku::grid::Grid;
use crate::sudoku::propagation::Propagation;
use lopper::Status;
use lopper_model::{Error, Request, Solver, Want};
use std::ops::ControlFlow;

/// The most nodes that a search may try in order to choose between two readings.
const TRIAL: u64 = 500;

/// How well a reading suits a puzzle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    NoSolution,
    /// Several solutions, or too hard to tell.
    Possible,
    OneSolution,
}

impl Grid {
    pub(super) fn fit(&self) -> Fit {
        let count = match self.solve_quickly(Want::Unique) {
            Some((summary, _)) => summary.count,
            None => {
                let model = Propagation::new(self.clone(), Heuristic::ALL);
                let request = Request { node_limit: TRIAL, ..Request::new(Want::Unique) };
                let summary = model.solve(&request, &mut |_| ControlFlow::Continue(()));
                summary
                    .ok()
                    .filter(|it| !matches!(it.status, Status::Stopped(_)))
                    .map_or(2, |it| it.count)
            }
        };
        [Fit::NoSolution, Fit::OneSolution, Fit::Possible][count.min(2) as usize]
    }
}

/// The rows and columns of the boxes that bars, rules or gaps mark out.
fn drawn(rows: &[Row]) -> Option<(usize, usize)> {
    let side = rows.len();
    let width = rows[0]
        .group
        .filter(|&width| rows.iter().all(|row| row.group.is_none_or(|it| it == width)));
    let is_height = |&height: &usize| {
        (1..side)
            .all(|at| rows[at].follows_gap == at.is_multiple_of(height) && !rows[at].is_empty())
    };
    let shape = match (width, (2..side).find(is_height)) {
        (Some(width), Some(height)) => (height, width),
        (Some(width), None) => (side / width, width),
        (None, height) => (height?, side / height?),
    };
    (shape.0 * shape.1 == side).then_some(shape)
}

/// Refuses rows that are likelier to be of several puzzles than of one.
fn refuse_joined(rows: &[Row], grid: &Grid) -> Result<(), Error> {
    let (side, highest) = (rows.len(), grid.digits.iter().max().map_or(0, |&it| usize::from(it)));
    let is_even = |height: usize| {
        side.is_multiple_of(height)
            && (1..side).all(|at| rows[at].follows_gap == at.is_multiple_of(height))
    };
    let is_typed = !rows.iter().any(|row| row.is_cells || row.is_empty());
    let gap = rows[1..].iter().rfind(|row| row.follows_gap);
    let (line, cause) = match (rows[0].group, gap) {
        (Some(width), _)
            if side > 1 && SIDES.contains(&width) && (1..=width).contains(&highest) =>
        {
            (rows[0].line, "these could be smaller puzzles side by side; put one under another")
        }
        (_, Some(row)) if is_typed && !(1..side).any(is_even) && grid.fit() == Fit::NoSolution => {
            (row.line, "this row could begin a puzzle after one that lacks a row; mend that one")
        }
        _ => return Ok(()),
    };
    let (height, width) = grid.boxes;
    Err(Error::Line(line, format!("{cause}, or read them as one with --boxes {height}x{width}")))
}

/// The puzzle that some rows make.
pub fn grid(rows: &[Row], options: &Options) -> Result<Grid, Error> {
    let ((digits, symbols), line) = (marks::digits(rows, options.zero)?, rows[0].line);
    let side = digits.len().isqrt();
    let height = (2..=side.isqrt()).rfind(|height| side.is_multiple_of(*height)).unwrap_or(1);
    let usual = Grid { boxes: (height, side / height), digits, symbols, line };
    if options.boxes.is_none() {
        refuse_joined(rows, &usual)?;
    }
    match options.boxes.or_else(|| (height * height != side).then(|| drawn(rows)).flatten()) {
        Some((rows, columns)) if rows * columns != side => {
            let cause =
                format!("boxes of {rows} × {columns} do not suit a puzzle of {side} × {side}");
            Err(Error::Line(line, cause))
        }
        Some(boxes) => Ok(Grid { boxes, ..usual }),
        None if height * height == side => Ok(usual),
        None => {
            let (width, fit) = (side / height, usual.fit());
            if fit == Fit::OneSolution
                || (Grid { boxes: (width, height), ..usual.clone() }).fit() <= fit
            {
                return Ok(usual);
            }
            let cause = format!(
                "this puzzle suits boxes of {width} rows better than the usual ones of {height}"
            );
            let advice =
                format!("say which with --boxes {width}x{height} or --boxes {height}x{width}");
            Err(Error::Line(line, format!("{cause}; {advice}")))
        }
    }
}
