//! The declaration of `grid-paths`.

use super::GridPaths;
use lopper_model::input::{Fault, Input, size};
use lopper_model::{AnyModel, Error, Field, Instance, IsDue, Kind, Loaded, Spec, Style};

lopper_model::heuristics! {
    DeadEnds "dead-ends": "Prune a move that leaves a square with only one way in.",
    Splits "splits": "Prune every move that cuts the grid in two.",
    Memo "memo": "Memoization: search each set of remaining squares only once.",
}

/// The declaration of `grid-paths`.
pub static SPEC: Spec = Spec {
    title: "Grid paths",
    summary: "Walk from the top left to the bottom left of a grid through every square",
    fields: &[
        Field::flag("size", Kind::Number, "N")
            .or("7")
            .help("Set the number of rows and columns")
            .label("Rows"),
        Field::positional("pattern", Kind::Line, "PATTERN")
            .help("A letter for each step: U, D, L, R, or ? for any move")
            .label("U, D, L, R or ? for each step"),
    ],
    examples: &[&[("size", "4"), ("pattern", "???????????????")]],
    heuristics: Heuristic::ALL,
    has_keys: true,
    ..Spec::new("grid-paths", load)
};

fn load(input: &Input) -> Result<Loaded, Fault> {
    let side = input.read("size", size)?;
    Ok(Loaded::typed(input.read("pattern", |pattern| GridPaths::new(pattern, side))?))
}

impl Instance for GridPaths {
    fn model(&self, style: Style, _: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        Ok(Box::new(self.clone().with(style.heuristics)))
    }
}
