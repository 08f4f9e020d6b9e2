//! A timetable's problem written out again, for a page or a link that others will see.

use super::read::sheet::{cell, lists};
use super::session::Timetable;
use super::{COURSES, RULES, STUDENTS};
use crate::common::colouring::Rule;
use lopper_model::input::{Input, TEXT};
use lopper_model::text::joined;

/// The fields that hold the files, or say how to read them.
const READ_FIELDS: [&str; 13] = [
    TEXT,
    COURSES,
    STUDENTS,
    RULES,
    "fix",
    "bar",
    "student-column",
    "exam-column",
    "headings",
    "where",
    "split",
    "marks",
    "blank",
];

/// Rows of any length, as CSV.
pub fn csv(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    rows.into_iter().for_each(|row| writer.write_record(row).expect("a write into memory"));
    String::from_utf8_lossy(&writer.into_inner().expect("a flush into memory")).into()
}

fn some(text: String) -> Option<String> {
    (!text.is_empty()).then_some(text)
}

impl Timetable {
    /// `input`, which this was read from, with only what the search needs. Students are numbered in
    /// the order of their exams, so that not even the order of the rows says who is who.
    pub(crate) fn essentials(&self, input: &Input) -> Input {
        let session = &*self.0;
        let name = |exam: usize| session.enrolments.exams[exam].as_str();
        let mut students = session.enrolments.students.clone();
        students.iter_mut().for_each(|exams| exams.sort_unstable());
        students.sort_unstable();
        let student = |(exams, number): (&Vec<usize>, usize)| {
            let exams = exams.iter().map(|&exam| cell::holding(name(exam)).into_owned());
            [number.to_string()].into_iter().chain(exams).collect()
        };
        let headings = |names: &[&str]| [Vec::from_iter(names.iter().map(|&it| it.into()))];
        let rows = headings(&["student", "exams"])
            .into_iter()
            .chain(students.iter().zip(1..).map(student));

        // Only a Toronto file can have an exam that nobody sits.
        let unattended = session.exams().filter(|&exam| session.sizes[exam] == 0);
        let slots = |slots: &[usize]| joined(slots.iter().map(|slot| slot + 1), " ");
        let rules = || session.exams().map(|exam| (exam, session.rule(exam)));
        let rule = |(exam, Rule { only, barred }): (usize, &Rule)| {
            vec![slots(only.as_deref().unwrap_or_default()), slots(barred), name(exam).into()]
        };
        let ruled = Vec::from_iter(rules().filter(|it| it.1.named().next().is_some()).map(rule));
        let contradictions = rules().filter(|it| it.1.is_contradictory());

        let mut kept = input.clone();
        kept.0.retain(|field, _| !READ_FIELDS.contains(&field.as_str()));
        let kept = kept
            .with(TEXT, csv(rows))
            .maybe(COURSES, some(joined(unattended.map(|exam| format!("{} 0", name(exam))), "\n")))
            .maybe(
                RULES,
                (!ruled.is_empty())
                    .then(|| csv(headings(&["fixed", "barred", "exam"]).into_iter().chain(ruled))),
            )
            .maybe(
                "fix",
                some(joined(
                    contradictions.map(|(exam, _)| format!("{0}=1; {0}=2", name(exam))),
                    "; ",
                )),
            );
        let is_plain =
            |name: &String| name.chars().all(char::is_alphanumeric) && !lists::is_everyone(name);
        let has_address = session.enrolments.exams.iter().any(|name| name.contains('@'));
        let kept = kept.maybe("exam-column", has_address.then_some("exams"));
        kept.maybe("split", (!session.enrolments.exams.iter().all(is_plain)).then_some("none"))
    }
}
