//! A search told step by step: in words, as the table of calls, and as a strip of boards.

mod calls;
mod steps;
mod strip;

pub use calls::calls;
pub use steps::{sentence, steps};
pub use strip::{strip_svg, strip_text};

use crate::{Recording, Table};

fn table(recording: &Recording, headings: &[&str], rows: Vec<Vec<String>>) -> Table {
    Table {
        title: recording.title.clone(),
        before: recording.conventions.clone(),
        headings: headings.iter().map(|&heading| heading.into()).collect(),
        rows,
        after: vec![recording.summary()],
    }
}
