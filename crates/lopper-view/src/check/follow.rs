//! Makes a solution's choices one by one, with the problem's own test.

use lopper::Cost;
use lopper_model::answer::{Entry, Verdict};
use lopper_model::text::{listed, quoted};
use lopper_model::{Cursor, Watch};

/// A path that ends in a solution.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Reached {
    /// Its values. A cycle and its reverse have the same ones.
    values: String,
    pub cost: Option<Cost>,
}

/// Why a value names no candidate.
fn why_unknown(cursor: &dyn Cursor, value: &str) -> String {
    if cursor.candidates() == 0 {
        return format!("nothing is left to choose, so {} is too much", quoted(value));
    }
    let choices = listed((0..cursor.candidates()).map(|rank| cursor.value(rank)), 12);
    // A label such as x3 means nothing to a learner who has not seen the tree.
    let variable = cursor.variable();
    let is_label = variable.strip_prefix('x').is_some_and(|it| it.parse::<usize>().is_ok());
    format!(
        "{} cannot be {value}; the choices are {choices}",
        if is_label { "it" } else { &variable }
    )
}

pub(super) fn follow(
    model: &dyn Watch,
    entries: &[Entry],
    base: usize,
) -> Result<Reached, Verdict> {
    let mut cursor = model.root(base);
    let (mut values, mut backwards) = (Vec::new(), false);
    for Entry { position, value } in entries {
        let wrong =
            |reason: &str| Verdict::wrong(*position, format!("Entry {position}: {reason}."));
        let value = value.as_ref().map_err(|it| wrong(it))?;
        let tested =
            cursor.choose_named(value).ok_or_else(|| wrong(&why_unknown(&*cursor, value)))?;
        if let Err(candidate) = tested {
            if let Some(refusal) = candidate.refusal.filter(|refusal| !refusal.is_reversal) {
                return Err(wrong(&format!("{} fails: {}", candidate.attempt, refusal.reason)));
            }
            backwards = true;
        }
        values.push(value.as_str());
    }
    if !cursor.is_solution() {
        let next = entries.iter().map(|entry| entry.position).max().unwrap_or(0) + 1;
        let reason = format!("Entry {next} is missing: what is given is not yet a solution.");
        return Err(Verdict::wrong(next, reason));
    }
    if backwards {
        values.reverse();
    }
    Ok(Reached { values: values.join("\n"), cost: cursor.cost() })
}
