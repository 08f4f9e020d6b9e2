//! An empty board that is too large to search. A local search can still solve it, and a solution can
//! still be marked.

use super::local_search;
use super::puzzle::{LARGEST, Puzzle};
use super::textbook::{Queens, SafetyTest};
use lopper::Cost;
use lopper_model::answer::{Least, Oracle};
use lopper_model::input::Fault;
use lopper_model::text::{grouped, joined};
use lopper_model::{
    Answer, AnyModel, Error, Export, Found, Heuristics, Instance, IsDue, Request, Solver, Style,
    Summary, Want, within,
};
use serde_json::Value;

/// The largest board that can be marked. Marking takes about 300 bytes for each row.
const MOST_ROWS: usize = 5_000_000;

#[derive(Clone, Copy)]
pub(super) struct Large {
    pub n: usize,
    /// The seed of the local search, if the user has asked for any one solution.
    pub any: Option<u64>,
}

impl Large {
    fn refusal(&self) -> Error {
        let (n, limit) = (grouped(self.n), grouped(LARGEST));
        Error::Input(format!(
            "{n} rows is too many: the limit is {limit}. lopper queens N --any goes far beyond that"
        ))
    }
}

impl Instance for Large {
    fn model(&self, _: Style, _: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        Err(self.refusal())
    }

    fn can_be_shown(&self) -> Result<(), Fault> {
        Err(Fault { field: "n", error: self.refusal() })
    }

    fn solver(&self, want: Want, all: Heuristics, is_due: IsDue) -> Result<Box<dyn Solver>, Error> {
        if self.any.is_some() { Ok(Box::new(*self)) } else { self.strongest(want, all, is_due) }
    }

    fn model_to_mark(&self, _: Style) -> Result<Box<dyn AnyModel>, Error> {
        let puzzle = Puzzle::unlimited(within(self.n, MOST_ROWS, "rows to mark")?);
        Ok(Box::new(Queens::new(puzzle, false, SafetyTest::Arrays)))
    }

    fn oracle(&self) -> Option<&dyn Oracle> {
        Some(self)
    }
}

/// Every board from 4 × 4 up has solutions, and a large one has more than any file lists.
impl Oracle for Large {
    fn least(&self, _: Option<Cost>) -> Result<Option<Least>, Error> {
        Ok(Some(Least { cost: 0, is_proved: true }))
    }

    fn has_more_than(&self, _: usize) -> Result<bool, Error> {
        Ok(true)
    }
}

impl Solver for Large {
    fn solve(&self, request: &Request, found: Found) -> Result<Summary, Error> {
        let (summary, columns) = local_search::any(self.n, self.any.unwrap_or(0), request)?;
        let _ = columns.map(|columns| found(&Columns(columns)));
        Ok(summary)
    }
}

/// The column of each row, from 0.
struct Columns(Vec<u32>);

impl Answer for Columns {
    fn json(&self) -> Value {
        self.0.iter().map(|column| column + 1).collect()
    }

    fn lines(&self) -> Vec<String> {
        vec![format!("[{}]", joined(self.0.iter().map(|column| column + 1), ", "))]
    }

    fn export(&self, _: &str) -> Result<Export, Error> {
        let puzzle = Puzzle::empty(self.0.len())?;
        let scene = puzzle.scene(self.0.iter().map(|&column| column as usize).enumerate());
        Ok(Export::picture(scene, puzzle.title()))
    }

    fn long_list(&self) -> Option<&[u32]> {
        Some(&self.0)
    }
}
