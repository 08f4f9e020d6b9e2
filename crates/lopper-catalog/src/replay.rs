//! `replay`, which stands where a problem would, and shows the calls that a user's own program has printed.

use lopper_model::input::{Fault, Input, TEXT};
use lopper_model::{AnyModel, Error, Field, Instance, IsDue, Kind, Loaded, Spec, Style};
use lopper_view::program::Program;
use std::sync::Arc;

const EXAMPLE: &str = r#"{"call": "place(0)"}
{"prune": "column 1", "why": "attacked"}
{"call": "place(1)"}
{"solution": [2, 1]}
{"return": true}
{"return": true}"#;

/// Its declaration. It can only be shown, so it is not among the problems.
pub static REPLAY: Spec = Spec {
    title: "Your own program",
    summary: "Show the calls of your own program, which it prints as lines of JSON",
    fields: &[Field::positional(TEXT, Kind::File, "FILE")
        .help(r#"One event on each line: {"call": "place(0)"}, {"prune": "column 1", "why": "attacked"}, {"solution": [2, 4, 1, 3]} or {"return": true}"#)
        .label("The events")],
    examples: &[&[(TEXT, EXAMPLE)]],
    only_backtracks: true,
    ..Spec::new("replay", load)
};

pub(crate) struct Replayed(pub Arc<Program>);

fn load(input: &Input) -> Result<Loaded, Fault> {
    Ok(input.read(TEXT, Program::read)?.map(|it| Replayed(Arc::new(it))).boxed().about(TEXT))
}

impl Instance for Replayed {
    fn model(&self, _: Style, _: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        Err(Error::Input("a run that is replayed cannot be searched again".into()))
    }

    fn essentials(&self, input: &Input) -> Input {
        input.clone().with(TEXT, self.0.write())
    }
}
