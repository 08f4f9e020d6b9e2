//! Marks a learner's table of domains, row by row and from the left.

use super::read::{self, Row};
use crate::csp::Csp;
use crate::search::{Labelling, Step, Steps};
use crate::store::{Atom, Var};
use lopper::Status;
use lopper_model::answer::Verdict;
use lopper_model::text::{counted, listed};
use lopper_model::{Error, Request};

/// The least value that is in one set and not in another.
fn first_outside(own: &[(i64, i64)], other: &[(i64, i64)]) -> Option<i64> {
    let has =
        |runs: &[(i64, i64)], value: i64| runs.iter().any(|it| (it.0..=it.1).contains(&value));
    let edges = own.iter().map(|it| it.0).chain(other.iter().map(|it| it.1 + 1));
    edges.filter(|&value| has(own, value) && !has(other, value)).min()
}

/// A label without its spaces or its case.
fn plain(label: &str) -> String {
    label.to_lowercase().replace(' ', "")
}

fn names_a_choice(label: &str) -> bool {
    label.contains(['=', '≠', '≤', '≥'])
}

fn names_inference(label: &str) -> bool {
    ["ac-3", "ac3", "arc", "propagat"].iter().any(|it| plain(label).contains(it))
}

struct Marker<'a> {
    csp: &'a Csp,
}

impl Marker<'_> {
    fn values(&self, (var, cell): &(Var, String), start: &Step) -> Result<Vec<(i64, i64)>, String> {
        let declared = if self.csp.is_flat {
            self.expected(*var, start).to_vec()
        } else {
            self.csp.domains.runs(*var)
        };
        read::values(cell, *var, self.csp, &declared)
    }

    fn expected<'s>(&self, var: Var, step: &'s Step) -> &'s [(i64, i64)] {
        self.csp.shown.iter().position(|&it| it == var).map_or(&[], |place| &step.domains[place])
    }

    /// What is wrong with the first cell that is.
    fn fault(&self, row: &Row, step: &Step, start: &Step) -> Option<String> {
        // Which variable runs out first depends on the order of the queue, and so does how far the others get.
        let before = |var: Var| step.at_stake.iter().find(|it| it.0 == var).map(|it| &it.1);
        let could_be = |cell @ &(var, _): &(Var, String)| {
            let given = self.values(cell, start).ok()?;
            let fits = before(var).map_or(given == self.expected(var, step), |it| {
                first_outside(&given, it).is_none()
            });
            fits.then_some(given.is_empty())
        };
        if row
            .cells
            .iter()
            .map(could_be)
            .collect::<Option<Vec<_>>>()
            .is_some_and(|it| it.contains(&true))
        {
            return None;
        }
        row.cells.iter().find_map(|cell @ &(var, _)| {
            let (name, expected) = (&self.csp.names[var], self.expected(var, step));
            let given = match self.values(cell, start) {
                Ok(given) => given,
                Err(why) => return Some(format!("{name}: {why}.")),
            };
            let mut causes =
                Vec::from_iter(step.narrowed.iter().filter(|it| it.0 == var).map(|it| &it.1));
            causes.dedup();
            let why = match (first_outside(&given, expected), first_outside(expected, &given)) {
                (Some(value), _) if causes.is_empty() => {
                    format!("{} is not left", self.csp.written(var, value))
                }
                (Some(value), _) => format!(
                    "{} is not left; see {}",
                    self.csp.written(var, value),
                    listed(causes, 3)
                ),
                (_, missing) => {
                    format!("{} has not been ruled out", self.csp.written(var, missing?))
                }
            };
            Some(format!("{name}: {why}. The entry should be {}.", self.csp.domain(var, expected)))
        })
    }

    /// Whether a first row has the domains as they are declared, or as they are before the first choice.
    fn is_the_start(&self, row: &Row, start: &Step) -> bool {
        let is_declared = |cell: &(Var, String)| {
            !self.csp.is_flat && self.values(cell, start) == Ok(self.csp.domains.runs(cell.0))
        };
        row.cells.iter().all(is_declared) || self.fault(row, start, start).is_none()
    }

    fn mark(&self, rows: &[Row], Steps { steps, status, .. }: &Steps) -> Result<Verdict, Error> {
        let (start, first) = (&steps[0], &rows[0]);
        let is_a_start = |row: &&Row| !names_a_choice(&row.label) && !row.label.is_empty();
        // One may have the domains as they are declared, and the next what AC-3 leaves of them.
        let starts = match rows.iter().take(2).take_while(is_a_start).count() {
            2 if self.fault(&rows[1], start, start).is_none()
                || names_inference(&rows[1].label) =>
            {
                2
            }
            0 => usize::from(
                !names_a_choice(&first.label)
                    && (steps.len() == 1 || self.is_the_start(first, start)),
            ),
            _ => 1,
        };
        let only_infers = rows.len() == starts && names_inference(&rows[starts - 1].label);
        let later = if only_infers { &[] } else { &steps[1..] };
        let mut expected = std::iter::repeat_n(start, starts).chain(later);
        for (row, number) in rows.iter().zip(1..) {
            let wrong = |why: String| Ok(Verdict::wrong(number, why));
            let step = match (expected.next(), status) {
                (Some(step), _) => step,
                (None, Status::Stopped(stop)) => return Err(Error::Stopped(*stop)),
                (None, _) => {
                    return wrong(format!(
                        "Row {number} is one too many: the table ends before it."
                    ));
                }
            };
            let may_be_declared = number < starts
                || number == starts && !later.is_empty() && !names_inference(&row.label);
            let is_passed = may_be_declared && self.is_the_start(row, start);
            let atom = |label: &str| self.csp.assignment(label).ok();
            let is_alike = plain(&row.label) == plain(&step.label)
                || atom(&row.label).is_some_and(|it| Some(it) == atom(&step.label));
            if names_a_choice(&row.label) && !is_alike {
                return wrong(format!(
                    "Row {number}: the next choice is {}, and not {}.",
                    step.label, row.label
                ));
            } else if let Some(fault) = self.fault(row, step, start).filter(|_| !is_passed) {
                return wrong(format!("Row {number} ({}), under {fault}", step.label));
            }
        }
        Ok(match expected.next() {
            Some(step) => Verdict::wrong(
                rows.len() + 1,
                format!(
                    "Row {} is missing: the table goes on with {}.",
                    rows.len() + 1,
                    step.label
                ),
            ),
            None => Verdict::right(format!(
                "The table has {}, and each entry is right.",
                counted(rows.len(), "row")
            )),
        })
    }
}

/// If nothing else settles the order of the assignments, the learner's own labels may.
pub(crate) fn mark(
    text: &str,
    model: Labelling,
    csp: &Csp,
    is_given: bool,
    request: &Request,
) -> Result<Verdict, Error> {
    let rows = read::rows(text, csp)?;
    if rows.is_empty() {
        return Err(Error::Input("the table has no rows".into()));
    }
    let marker = Marker { csp };
    let labels = rows.iter().map(|it| &it.label).filter(|it| names_a_choice(it));
    let own: Vec<Atom> =
        labels.map(|it| csp.assignment(it)).collect::<Result<_, _>>().unwrap_or_default();
    let undoes =
        (0..own.len()).any(|later| own[..later].iter().any(|it| it.var() == own[later].var()));
    let follows = !(own.is_empty() || undoes || is_given || model.reorders());
    marker.mark(&rows, &if follows { model.given(&own) } else { model }.steps(request)?)
}
