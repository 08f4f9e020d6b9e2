//! Opens the search of a stored share link.

use crate::Setup;
use lopper_problems::input::{Fault, Input, TEXT};
use lopper_view::text::{is_separator, raw_lines};

/// For each problem, the fields that give the readings which version 1 of a link could rely on
/// without naming them.
const PINS: [(&str, &[(&str, &str)]); 9] = [
    ("knapsack", &[("layout", "weights-values")]),
    ("knapsack", &[("layout", "value-weight")]),
    ("tsp", &[("zero", "cost")]),
    ("tsp", &[("zero", "cost"), ("layout", "matrix")]),
    ("color", &[("vertices", "all"), ("layout", "edges")]),
    ("hamilton", &[("vertices", "all"), ("layout", "edges")]),
    ("color", &[("vertices", "all"), ("layout", "edges"), ("first-line", "data")]),
    ("hamilton", &[("vertices", "all"), ("layout", "edges"), ("first-line", "data")]),
    ("subset-sum", &[]),
];

/// A link's search as it is or, if its text could be read in two ways, with the fields that give the
/// reading that it was stored with.
///
/// # Errors
/// If it cannot be read either way.
pub fn restore(stored: &Input) -> Result<Input, Fault> {
    let Err(fault) = Setup::read(stored) else { return Ok(stored.clone()) };
    let own = PINS.iter().filter(|(problem, _)| *problem == stored.get("problem"));
    let pinned = own.map(|(_, pins)| {
        let unset = pins.iter().filter(|(field, _)| stored.get(field).is_empty());
        unset.fold(with_plain_separators(stored), |input, (field, value)| input.with(field, value))
    });
    pinned.chain(with_edges_recounted(stored)).find(|input| Setup::read(input).is_ok()).ok_or(fault)
}

/// In a link with no field `decimal`, a comma among numbers could only part them.
fn with_plain_separators(stored: &Input) -> Input {
    let field = if stored.get("problem") == "subset-sum" { "weights" } else { TEXT };
    let has_decimal_commas = !stored.get("decimal").is_empty();
    let plain = |line: &str| match has_decimal_commas || line.contains(char::is_alphabetic) {
        true => line.to_string(),
        false => Vec::from_iter(line.split(is_separator).filter(|it| !it.is_empty())).join(" "),
    };
    stored.clone().with(field, Vec::from_iter(raw_lines(stored.get(field)).map(plain)).join("\n"))
}

/// A DIMACS graph whose `p` line gives more edges than follow was shown with those that do.
fn with_edges_recounted(stored: &Input) -> Option<Input> {
    let fields = |line: &str| {
        Vec::from_iter(line.split(is_separator).filter(|it| !it.is_empty()).map(str::to_lowercase))
    };
    let is_kind = |line: &str, kind: &str| fields(line).first().is_some_and(|first| first == kind);
    let lines: Vec<&str> = raw_lines(stored.get(TEXT)).collect();
    let (header, edges) = (
        lines.iter().position(|it| is_kind(it, "p"))?,
        lines.iter().filter(|it| is_kind(it, "e")).count(),
    );
    let recounted = format!("p edge {} {edges}", fields(lines[header]).get(2)?);
    Some(stored.clone().with(
        TEXT,
        [&lines[..header], &[recounted.as_str()], &lines[header + 1..]].concat().join("\n"),
    ))
}
