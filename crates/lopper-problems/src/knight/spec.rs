//! The declaration of `knight`.

use super::Knight;
use lopper_model::input::{Fault, Input, dimensions, square};
use lopper_model::{
    AnyModel, Error, Field, Heuristics, Instance, IsDue, Kind, Loaded, Solver, Spec, Style, Want,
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
