//! The problem `constraints`: a user's own variables and constraints, written as text.
//!
//! | Module | What it holds |
//! |---|---|
//! | `language` | Reads the text, and yields a `csp`. |
//! | `store` | The domains, and the trail that restores them. |
//! | `expression`, `narrow` | Arithmetic and logic: their values, their bounds, and bounds pushed back down. |
//! | `constraint`, `network` | The propagators, and the queue that runs them. |
//! | `search` | The model that the engine searches, with its words and pictures. |
//!
//! This crate's interface is not stable: it may change in any release.

mod constraint;
mod csp;
mod expression;
mod language;
mod narrow;
mod network;
mod search;
mod store;

use csp::Csp;
use language::SET;
use lopper_model::input::{Fault, Input, TEXT};
use lopper_model::text::{joined, raw_lines};
use lopper_model::{
    AnyModel, Error, Field, Heuristics, Instance, IsDue, Kind, Loaded, Reading, Solver, Spec,
    Style, Want,
};
use search::{Descent, Heuristic, Labelling, for_solving};
use std::sync::Arc;

const AUSTRALIA: &str = "WA, NT, Q, NSW, V, SA, T in {red, green, blue}
for r in [WA, NT, Q, NSW, V]: SA != r
WA != NT
NT != Q
Q != NSW
NSW != V";

const WORKSHOP: &str = "x, y in 0..6\n2*x + 3*y <= 17\nx - y <= 2\nmaximize 5*x + 4*y";

const QUEENS: &str = "let n = 4
q[1..n] in 1..n
all_different(q)
for i in 1..n, j in i+1..n: abs(q[i] - q[j]) != j - i";

/// The declaration of `constraints`.
pub static SPEC: Spec = Spec {
    title: "Your own constraints",
    summary: "Solve a model of your own variables and constraints",
    fields: &[
        Field::positional(TEXT, Kind::File, "FILE")
            .help(
                "The model, with one statement on a line: a declaration such as \"x, y in 1..9\", a \
                 constraint such as \"x + y = 10\", or an objective such as \"maximize x*y\"",
            )
            .label("The model, with one statement on a line"),
        Field::flag(SET, Kind::Line, "NAME=VALUE")
            .repeated(";")
            .help("Replace the number that the model's \"let\" gives to a name, as in n=12")
            .rare("Numbers to replace: n=12; m=3"),
    ],
    examples: &[&[(TEXT, AUSTRALIA)], &[(TEXT, WORKSHOP)], &[(TEXT, QUEENS), (SET, "n=5")]],
    heuristics: Heuristic::ALL,
    ..Spec::new("constraints", load)
};

struct Constraints(Arc<Csp>);

fn load(input: &Input) -> Result<Loaded, Fault> {
    let csp = language::read(input)?;
    let how = format!("a model of {}", csp.description());
    Ok(Reading::new(Constraints(Arc::new(csp)), how).boxed())
}

impl Instance for Constraints {
    fn model(&self, style: Style, _: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        Ok(Box::new(Labelling::new(&self.0, style.heuristics)))
    }

    fn strongest(&self, _: Want, all: Heuristics, _: IsDue) -> Result<Box<dyn Solver>, Error> {
        let model = Labelling::new(&self.0, for_solving(all));
        Ok(if self.0.objective.is_some() { Box::new(Descent(model)) } else { Box::new(model) })
    }

    /// A line that held only a comment stays, as reasons give the numbers of lines.
    fn essentials(&self, input: &Input) -> Input {
        let lines = raw_lines(input.get(TEXT))
            .map(|it| it.split('#').next().unwrap_or_default().trim_end());
        input.clone().with(TEXT, joined(lines, "\n").trim_end())
    }
}
