//! Exam timetables with dates, rooms and rules. This crate extends the problem `timetable` of
//! `lopper-problems`, which reads the enrolments and solves a timetable of plain slots.
//!
//! `read` builds the `session`. `faults` and `penalty` say what is wrong with a timetable and what it costs,
//! and `seating` fits one period's exams into its rooms. `model` is the backtracking search, which is shown
//! and proves that there is no timetable. `solve` is the local search and the repair, and `report` writes all
//! that is handed out.
//!
//! This crate's interface is not stable: it may change in any release.

mod check;
mod faults;
mod instance;
mod model;
mod moves;
mod penalty;
mod read;
mod report;
mod seating;
mod session;
mod solve;
mod starter;

use lopper_model::input::names;
use lopper_model::{FOLDER, Field, Kind, Spec};
use lopper_problems::timetable as plain;

const OWN: [Field; 8] = [
    Field::flag("periods", Kind::File, "FILE")
        .help("Read the periods from a sheet with the headings date, start, and end or minutes"),
    Field::flag("rooms", Kind::File, "FILE")
        .help("Read the rooms from a sheet with the headings room, seats and unavailable"),
    Field::flag("exams", Kind::File, "FILE")
        .help("Read the exams' durations from a sheet with the headings exam, title and minutes"),
    Field::flag("extra-time", Kind::File, "FILE")
        .help("Read a sheet with the headings student, name and extra time"),
    Field::flag("preferences", Kind::File, "FILE").help(
        "Read the weights of the preferences from a sheet with the headings preference and value",
    ),
    Field::flag("from", Kind::File, "FILE")
        .help("Repair this timetable, and move as few exams as can be")
        .for_solving(),
    Field::flag("starter", Kind::Line, "FOLDER")
        .help("Make no timetable, but write sheets to fill in")
        .for_solving(),
    Field::flag("dates", Kind::Choice(&names(&read::DateOrder::NAMED)), "ORDER")
        .help(
            "Say whether 05/06/2027 has the day first or the month, where the dates do not show it",
        )
        .reading(""),
];

const FIELDS: [Field; plain::FIELDS.len() + OWN.len()] = {
    let mut all = [OWN[0]; plain::FIELDS.len() + OWN.len()];
    let (first, rest) = all.split_at_mut(plain::FIELDS.len());
    first.copy_from_slice(&plain::FIELDS);
    rest.copy_from_slice(&OWN);
    all
};

/// The declaration of `timetable`, wherever there are files.
pub static SPEC: Spec = Spec {
    summary: "Make or repair an exam timetable, with its dates, rooms and hand-outs",
    fields: &FIELDS,
    formats: &["csv", "html", "ics", "sln", FOLDER],
    better_value: Some("penalty"),
    reads_workbooks: true,
    starter: Some(starter::files),
    load: instance::load,
    ..plain::SPEC
};
