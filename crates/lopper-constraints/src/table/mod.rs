//! The textbook's table of the values that remain after each assignment, and AC-3's revisions.

mod mark;
mod read;

pub(crate) use mark::mark;

use crate::search::{Step, Steps};
use lopper_model::{Sheet, Sheets};

fn strings<const N: usize>(texts: [&str; N]) -> Vec<String> {
    texts.map(String::from).into()
}

pub(crate) fn sheets(Steps { csp, title, remarks, steps, ending, status }: Steps) -> Sheets {
    let row = |step: &Step| {
        let cells = csp.shown.iter().zip(&step.domains).map(|(&var, runs)| csp.domain(var, runs));
        [step.label.clone()].into_iter().chain(cells).chain([step.note.trim().into()]).collect()
    };
    let names = csp.shown.iter().map(|&var| csp.names[var].clone());
    let domains = Sheet {
        title,
        before: remarks,
        headings: ["After".into()].into_iter().chain(names).chain(["Note".into()]).collect(),
        rows: steps.iter().map(row).collect(),
        after: Vec::from_iter(Some(ending.trim().to_string()).filter(|it| !it.is_empty())),
    };
    let revisions = |step: &Step| {
        let labels = [step.label.clone()].into_iter().chain(std::iter::repeat(String::new()));
        Vec::from_iter(labels.zip(&step.revisions).map(|(label, own)| [&[label][..], own].concat()))
    };
    let arcs = Sheet {
        title: "AC-3, one arc at a time".into(),
        before: strings([
            "To revise (X, Y) is to remove each value of X that no value of Y supports.",
        ]),
        headings: strings(["After", "Revise", "Line", "Removed", "Left", "Queue, front first"]),
        rows: steps.iter().flat_map(revisions).collect(),
        after: Vec::new(),
    };
    Sheets { domains, arcs: Some(arcs).filter(|it| !it.rows.is_empty()), status }
}
