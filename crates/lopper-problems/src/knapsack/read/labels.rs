//! What the headings and labels of a knapsack file mean.

use crate::common::read::number::is_number;
use crate::common::read::table::{Row, says, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Value,
    Weight,
    /// A cost, which is the weight if a value is given too, and the value if a weight is.
    Cost,
    Capacity,
    /// The number of items or, over a column, their names.
    Items,
    Name,
    Quantity,
}

const VALUES: &[&str] = &[
    "value", "values", "val", "vals", "profit", "profits", "benefit", "benefits", "worth",
    "utility", "gain", "reward", "revenue", "score", "points", "npv",
];
const WEIGHTS: &[&str] =
    &["weight", "weights", "wt", "wts", "size", "sizes", "mass", "volume", "kg", "grams", "lbs"];
const LIMITS: &[&str] = &["capacity", "capacities", "cap", "budget", "limit"];
const FILLERS: &[&str] = &[
    "then", "and", "of", "each", "per", "line", "format", "columns", "a", "the", "for", "no",
    "index",
];

pub(super) fn role(label: &str) -> Option<Role> {
    let has = |known: &[&str]| says(label, known);
    let own = words(label);
    Some(match own.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["v" | "p" | "vi" | "pi"] | ["v" | "p", "i"] => Role::Value,
        ["w" | "wi"] | ["w", "i"] => Role::Weight,
        ["c" | "m"] => Role::Capacity,
        ["n" | "count"] => Role::Items,
        // A ratio, such as "value per kg".
        _ if has(VALUES) && has(WEIGHTS)
            || has(&["per", "ratio", "density"])
            || label.contains('/') && has(WEIGHTS) =>
        {
            return None;
        }
        _ if has(LIMITS) || has(WEIGHTS) && has(&["max", "maximum", "knapsack"]) => Role::Capacity,
        _ if has(VALUES) => Role::Value,
        _ if has(WEIGHTS) => Role::Weight,
        _ if has(&["cost", "costs", "price", "prices"]) => Role::Cost,
        _ if has(&["quantity", "qty", "quantities", "counts", "copies", "stock", "pieces"]) => {
            Role::Quantity
        }
        _ if has(&["name", "names", "description", "label", "title"]) => Role::Name,
        _ if has(&["item", "items", "id", "object", "objects", "product", "project"]) => {
            Role::Items
        }
        _ => return None,
    })
}

/// For a line that mentions both weight and value: whether the weight comes first, and whether the
/// line has only words that are usual in headings.
pub(super) fn order(prose: &str) -> Option<(bool, bool)> {
    let own = words(prose);
    let place = |wanted| own.iter().position(|word| role(word) == Some(wanted));
    let is_heading =
        own.iter().all(|word| role(word).is_some() || FILLERS.contains(&word.as_str()))
            && !own.windows(2).any(|pair| pair[0] == "per" && role(&pair[1]) == Some(Role::Weight));
    Some((place(Role::Weight)? < place(Role::Value)?, is_heading))
}

/// The unit of weight that some words name.
pub(super) fn unit(text: &str) -> Option<&'static str> {
    const UNITS: [&[&str]; 5] = [
        &["kg", "kilograms"],
        &["g", "grams"],
        &["lb", "lbs", "pounds"],
        &["oz", "ounces"],
        &["t", "tonnes", "tons"],
    ];
    UNITS.iter().find(|names| says(text, names)).map(|names| names[0])
}

/// Splits a row into labels, each with the numbers after it. `n = 4, capacity: 15` has two.
pub(super) fn runs(row: &Row) -> Vec<(String, Vec<&str>)> {
    let pieces = row.filled().flat_map(|cell| {
        let is_whole = is_number(cell);
        cell.split(move |it: char| !is_whole && (it.is_whitespace() || "=:".contains(it)))
    });
    let mut runs = vec![(String::new(), Vec::new())];
    for piece in pieces.filter(|piece| !piece.is_empty()) {
        match runs.last_mut() {
            Some((_, numbers)) if is_number(piece) => numbers.push(piece),
            Some((label, numbers)) if numbers.is_empty() => label.extend([" ", piece]),
            _ => runs.push((piece.into(), Vec::new())),
        }
    }
    // What follows the last number is its unit.
    let has_number = !runs[0].1.is_empty();
    runs.pop_if(|(_, numbers)| has_number && numbers.is_empty());
    runs
}
