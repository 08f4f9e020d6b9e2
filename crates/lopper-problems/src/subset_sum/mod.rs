//! The sum of subsets: pick weights that add up to a target. Its model, its descriptions and the
//! reader of its answers are those of `subsets`.

mod read;

use crate::common::fields::{DECIMAL, FIXED, VARIABLE};
use crate::subsets::{Heuristic, SUM_OF_SUB};
use lopper_model::{Field, Kind, Loaded, Spec};

/// The declaration of `subset-sum`.
pub static SPEC: Spec = Spec {
    title: "Sum of subsets",
    summary: "Pick weights that add up to a target",
    fields: &[
        Field::positional("weights", Kind::Numbers, "WEIGHT")
            .optional()
            .repeated(" ")
            .help(
                "The weights. They may have decimals, and may be zero, negative or equal. A pasted \
                 list such as \"{5, 10, 12}\" works too",
            )
            .label("Weights"),
        Field::flag("target", Kind::Number, "T")
            .required()
            .help("The sum to reach")
            .label("Target"),
        DECIMAL,
    ],
    examples: &[&[("weights", "11 13 24 7"), ("target", "31")]],
    spaces: &[FIXED, VARIABLE, SUM_OF_SUB],
    heuristics: Heuristic::ALL,
    has_keys: true,
    ..Spec::new("subset-sum", |input| read::read(input).map(Loaded::typed))
};
