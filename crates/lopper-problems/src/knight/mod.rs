//! The knight's tour: visit every square of a board exactly once, by knight's moves.

mod answer;
mod describe;
mod existence;
mod memo;
mod model;
mod splice;

use crate::common::grid::Grid;
use lopper_model::input::{Fault, Input, dimensions, square};
use lopper_model::{
    AnyModel, Error, Field, Heuristics, Instance, IsDue, Kind, Loaded, Solver, Spec, Style, Want,
    within,
};

lopper_model::heuristics! {
    Fewest "fewest": "Warnsdorff's rule: try first the square that has the fewest ways onward.",
    DeadEnds "dead-ends": "Prune a leap that leaves a square with no way through.",
    Memo "memo": "Memoization: search each set of remaining squares only once, on boards of up to 64.",
    Guide "guide": "Try first a tour that has been spliced together from cycles.",
}

/// The declaration of `knight`.
pub static SPEC: Spec = Spec {
    title: "Knight's tour",
    summary: "Find a knight's tour",
    fields: &[
        Field::positional("board", Kind::Line, "RxC")
            .help("The rows and columns of the board, such as 5x5")
            .label("Board"),
        Field::flag("start", Kind::Line, "R,C")
            .help("Start on the square in this row and column [default: any]")
            .label("Start (row,column)"),
        Field::switch("closed")
            .help("Find a closed tour, which ends a knight's move from its start")
            .label("Closed tour"),
    ],
    examples: &[&[("board", "3x4"), ("start", "1,1")]],
    heuristics: Heuristic::ALL,
    ..Spec::new("knight", load)
};

/// The knight's moves in the order of most textbooks: anticlockwise, from two down and one right.
const LEAPS: [(isize, isize); 8] =
    [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];

/// The tours of a board.
#[derive(Clone, Debug)]
struct Knight {
    grid: Grid,
    leaps: Vec<Vec<usize>>,
    /// The first square, if it is fixed. It is always fixed for a closed tour, which passes through
    /// every square anyway.
    start: Option<usize>,
    closed: bool,
    heuristics: Heuristics,
    /// A tour, if one has been found beforehand. Its squares are tried first.
    guide: Vec<usize>,
    /// For each square, its image under each symmetry of the board. Only the heuristic `memo` needs
    /// this.
    images: Vec<[u8; 8]>,
}

impl Knight {
    /// The tours of a board. `start` is a row and a column, counted from 1. A closed tour and its
    /// reverse count as one solution.
    ///
    /// # Errors
    /// If the board is empty or has more than 10,000 squares, or the start is off it.
    fn new(
        rows: usize,
        columns: usize,
        start: Option<(usize, usize)>,
        closed: bool,
    ) -> Result<Self, Error> {
        if within(rows.saturating_mul(columns), 10_000, "squares")? == 0 {
            return Err(Error::Input("the board has no squares".into()));
        }
        if let Some((row, column)) = start
            .filter(|(row, column)| !(1..=rows).contains(row) || !(1..=columns).contains(column))
        {
            return Err(Error::Input(format!(
                "the start {row},{column} is off the {rows} × {columns} board, which counts from 1"
            )));
        }
        let grid = Grid { rows, columns };
        let leaps = |square| LEAPS.iter().filter_map(|&leap| grid.step(square, leap)).collect();
        let start =
            start.map(|(row, column)| (row - 1) * columns + column - 1).or(closed.then_some(0));
        Ok(Self {
            grid,
            leaps: (0..grid.squares()).map(leaps).collect(),
            start,
            closed,
            heuristics: Heuristics::default(),
            guide: Vec::new(),
            images: Vec::new(),
        })
    }

    /// Switches on the given heuristics. If `stop` returns true, it gives up looking for a guide.
    fn with(self, heuristics: Heuristics, stop: &dyn Fn() -> bool) -> Self {
        let guide = heuristics.has(Heuristic::Guide).then(|| splice::tour(&self, stop)).flatten();
        let images = if heuristics.has(Heuristic::Memo) { self.symmetries() } else { Vec::new() };
        Self { heuristics, guide: guide.unwrap_or_default(), images, ..self }
    }

    fn colour(&self, square: usize) -> usize {
        (square / self.grid.columns + square % self.grid.columns) % 2
    }

    /// Each leap changes colour, so the last square's colour is known from the first.
    fn can_end(&self, start: usize, square: usize) -> bool {
        match self.closed {
            true => self.leaps[start].contains(&square),
            false => (self.colour(start) + self.colour(square) + self.grid.squares()) % 2 == 1,
        }
    }
}

fn load(input: &Input) -> Result<Loaded, Fault> {
    let (rows, columns) = input.read("board", dimensions)?;
    let (start, closed) = (input.optional("start", square)?, input.switch("closed")?);
    Ok(Loaded::typed(Knight::new(rows, columns, start, closed == Some(true))?))
}

impl Instance for Knight {
    fn model(&self, style: Style, is_due: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        Ok(Box::new(self.clone().with(style.heuristics, is_due)))
    }

    fn strongest(
        &self,
        want: Want,
        all: Heuristics,
        is_due: IsDue,
    ) -> Result<Box<dyn Solver>, Error> {
        let heuristics = match want {
            // The order of the moves gains nothing when the whole tree is searched.
            Want::All | Want::Count => all.but(Heuristic::Guide).but(Heuristic::Fewest),
            Want::First | Want::Unique => all,
        };
        Ok(self.model(heuristics.into(), is_due)?)
    }
}
