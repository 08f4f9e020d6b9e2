//! The problem `constraints`: a user's own variables and constraints, written as text or as FlatZinc.
//!
//! | Module | What it holds |
//! |---|---|
//! | `language`, `flatzinc` | The two readers. Each yields a `csp`. |
//! | `expression`, `constraint`, `compile` | The constraints of a text, and how they become propagators. |
//! | `store` | The domains, and the trail that restores them. |
//! | `propagators`, `network` | A propagator for each kind of constraint, and the queue that runs them. |
//! | `textbook` | Forward checking and AC-3. |
//! | `plan`, `search` | The model that the engine searches, with its words and pictures. |
//! | `table`, `min_conflicts` | The table of domains and its marking, and the local search. |
//!
//! This crate's interface is not stable: it may change in any release.

mod compile;
mod constraint;
mod csp;
mod expression;
pub mod flatzinc;
mod graph;
mod instance;
mod language;
mod lists;
mod min_conflicts;
mod network;
mod plan;
mod propagators;
mod search;
mod store;
mod table;
mod textbook;

use instance::{ASSIGN, FLATZINC, MIN_CONFLICTS, MINIZINC, SEED};
use language::SET;
use lopper_model::input::TEXT;
use lopper_model::{Field, Kind, Spec};
use search::Heuristic;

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
                 constraint such as \"x + y = 10\", or an objective such as \"maximize x*y\". A .fzn file is FlatZinc",
            )
            .by_extension(&[("fzn", FLATZINC), ("mzn", MINIZINC)])
            .code("The model, with one statement on a line"),
        Field::flag(SET, Kind::Line, "NAME=VALUE")
            .repeated(";")
            .help("Replace the number that the model's \"let\" gives to a name, as in n=12")
            .rare("Numbers to replace: n=12; m=3"),
        Field::flag(ASSIGN, Kind::Line, "NAME=VALUE,…")
            .repeated(",")
            .help("Begin with these assignments, in this order, as in WA=red,Q=green")
            .rare("Assignments to begin with: WA=red, Q=green"),
        Field::switch(MIN_CONFLICTS)
            .help("Use local search, and show each of its moves")
            .conflicts(&[ASSIGN])
            .for_solving(),
        Field::flag(SEED, Kind::Number, "N")
            .help("Seed the local search's random choices [default: 1]")
            .requires(&[MIN_CONFLICTS])
            .for_solving(),
    ],
    examples: &[&[(TEXT, AUSTRALIA)], &[(TEXT, WORKSHOP)], &[(TEXT, QUEENS), (SET, "n=5")]],
    heuristics: Heuristic::ALL,
    better_value: Some("value"),
    vet: instance::vet,
    ..Spec::new("constraints", instance::load)
};
