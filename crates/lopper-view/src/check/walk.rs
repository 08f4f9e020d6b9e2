//! Makes a solution's choices one by one, with the problem's own test.

use super::Verdict;
use crate::text::{listed, quoted};
use crate::{At, Entry, Explain};
use lopper::Cost;

/// A path that ends in a solution.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Reached {
    /// Its values, the same way round for a cycle and its reverse.
    values: String,
    pub cost: Option<Cost>,
}

/// The candidate that a value names, or why there is none.
fn choice<P: Explain>(problem: &P, at: At<P::State>, value: &str) -> Result<P::Choice, String> {
    let candidates = || problem.candidates(at.state).into_iter();
    let named = || candidates().find(|&choice| problem.value(at, choice) == value);
    problem.choice(at, value).or_else(named).ok_or_else(|| {
        match listed(candidates().map(|choice| problem.value(at, choice)), 12) {
            none if none.is_empty() => {
                format!("nothing is left to choose, so {} is too much", quoted(value))
            }
            choices => {
                format!("{} cannot be {value}; the choices are {choices}", problem.variable(at))
            }
        }
    })
}

pub(super) fn walk<P: Explain>(
    problem: &P,
    entries: &[Entry],
    base: usize,
) -> Result<Reached, Verdict> {
    let mut state = problem.start();
    let (mut values, mut backwards) = (Vec::new(), false);
    for (depth, Entry { position, value }) in entries.iter().enumerate() {
        let wrong =
            |reason: &str| Verdict::wrong(*position, format!("Entry {position}: {reason}."));
        let (at, value) =
            (At { state: &state, depth, base }, value.as_ref().map_err(|it| wrong(it))?);
        let choice = choice(problem, at, value).map_err(|it| wrong(&it))?;
        match problem.test(&state, choice) {
            Err(refusal) if problem.is_reversal(&refusal) => backwards = true,
            Err(refusal) => {
                let (attempt, why) =
                    (problem.attempt(at, choice), problem.refusal(at, choice, &refusal));
                return Err(wrong(&format!("{attempt} fails: {why}")));
            }
            Ok(()) => {}
        }
        problem.choose(&mut state, choice);
        values.push(value.as_str());
    }
    if !problem.is_solution(&state) {
        let next = entries.iter().map(|entry| entry.position).max().unwrap_or(0) + 1;
        let reason = format!("Entry {next} is missing: what is given is not yet a solution.");
        return Err(Verdict::wrong(next, reason));
    }
    if backwards {
        values.reverse();
    }
    let cost = problem.costing().map(|costing| (costing.cost)(problem, &state));
    Ok(Reached { values: values.join("\n"), cost })
}
