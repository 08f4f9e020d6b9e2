//! A search told step by step: in words, as the table of calls, and as a strip of boards.

mod calls;
mod program;
mod steps;
mod strip;

pub use calls::calls;
pub use steps::{sentence, steps};
pub use strip::{strip_svg, strip_text};

use crate::{Recording, Rows, Table};

/// A row for some of the steps, made when it is written.
struct ByStep<F>(usize, F);

impl<F: Fn(usize) -> Option<Vec<String>>> Rows for ByStep<F> {
    fn places(&self) -> usize {
        self.0
    }

    fn row(&self, place: usize) -> Option<Vec<String>> {
        self.1(place)
    }
}

fn table<F>(recording: &Recording, headings: &[&str], row: F) -> Table<ByStep<F>> {
    Table {
        title: recording.header.title.clone(),
        before: recording.conventions.clone(),
        headings: headings.iter().map(|&heading| heading.into()).collect(),
        rows: ByStep(recording.steps.len(), row),
        after: vec![recording.summary()],
    }
}
