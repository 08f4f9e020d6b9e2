//! The columns of a sheet of enrolments that describe its exams or its students.

use super::cell;
use super::grid::{Grid, Record};
use super::sources::Source;
use crate::common::read::table::says;
use crate::timetable::read::enrolments::{Detail, Enrolments, Remark};
use crate::timetable::read::vocabulary::{Facet, Noun};
use lopper_model::IS_THE_PAGE;
use lopper_model::text::joined;
use rustc_hash::FxHashSet;

pub struct Remarks {
    /// A name may take several columns.
    columns: Vec<(Detail, Vec<usize>)>,
    seen: FxHashSet<(usize, usize, String)>,
}

impl Remarks {
    /// The page has no dates and hands nothing out, so it has no use for them.
    pub fn new(grid: &Grid, sources: [&Source; 2]) -> Self {
        let is_used = |at: &usize| {
            sources.iter().any(|it| match it {
                Source::Marks(marks) => marks.columns.contains(at),
                cells => cells.keys().iter().flatten().any(|it| it == at),
            })
        };
        let spare = (0..grid.headings.len()).filter(|at| !IS_THE_PAGE && !is_used(at));
        let first =
            |wanted: &dyn Fn(usize) -> bool| Vec::from_iter(spare.clone().find(|&at| wanted(at)));
        let (heading, noun) =
            (|at: usize| &grid.headings[at], |noun| first(&|at| grid.noun(at) == noun));
        let parts = [noun(Noun::Forename), noun(Noun::Surname)].concat();
        let is_extra =
            |at: usize| says(heading(at), &["extra"]) && says(heading(at), &["time", "minutes"]);
        let columns = vec![
            (
                Detail::Title,
                first(&|at| grid.noun(at).is_exam() && grid.meanings[at].facet == Facet::Name),
            ),
            (
                Detail::Duration,
                first(&|at| says(heading(at), &["duration", "length", "minutes"]) && !is_extra(at)),
            ),
            (
                Detail::Name,
                if parts.is_empty() {
                    first(&|at| {
                        grid.noun(at) == Noun::Name && !says(heading(at), &["title", "description"])
                    })
                } else {
                    parts
                },
            ),
            (Detail::ExtraTime, first(&is_extra)),
        ];
        Self {
            columns: columns.into_iter().filter(|it| !it.1.is_empty()).collect(),
            seen: FxHashSet::default(),
        }
    }

    /// Keeps what a row says of its exam and of its student, where it has just one of them.
    pub fn take(
        &mut self,
        grid: &Grid,
        row: &Record,
        [exam, student]: [Option<usize>; 2],
        enrolments: &mut Enrolments,
    ) {
        for &(detail, ref columns) in self.columns.iter().filter(|_| !IS_THE_PAGE) {
            let about = if detail.is_of_an_exam() { exam } else { student };
            let cell = joined(columns.iter().filter_map(|&at| cell::name(grid.cell(row, at))), " ");
            if let Some(about) = about
                .filter(|&it| !cell.is_empty() && self.seen.insert((columns[0], it, cell.clone())))
            {
                enrolments.remarks.push(Remark {
                    detail,
                    about,
                    line: row.line,
                    heading: grid.headings[columns[0]].clone(),
                    cell,
                });
            }
        }
    }
}
