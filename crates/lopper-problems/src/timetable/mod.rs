//! Exam timetabling: each exam gets a slot, and no student has two exams at once.
//!
//! A timetable is a graph colouring, so the searches are those of the module `colouring`. The crate
//! `lopper-exams` adds dates, rooms and rules between exams.

mod anonymous;
mod bound;
mod describe;
mod model;
mod page;
mod plan;
mod planner;
mod read;
mod report;
mod session;

pub use anonymous::csv;
pub use bound::large_clique;
pub use model::Slotting;
pub use page::page;
pub use plan::Plan;
pub use read::{Detail, Enrolments, Remark, enrolments, key, rules, seats};
pub use report::Report;
pub use session::{PROXIMITY, Timetable};

use crate::common::fields::SEED;
use lopper_model::input::{Fault, Input, TEXT, expected};
use lopper_model::{
    AnyModel, Error, Field, Heuristics, Instance, IsDue, Kind, Loaded, Solver, Spec, Style, Usage,
    Want,
};
use planner::Planner;

/// The field that holds a Toronto `.crs` file.
pub const COURSES: &str = "courses";
/// The field that holds Toronto `.stu` files.
pub const STUDENTS: &str = "students";
/// The field that holds a CSV of fixed and barred slots.
pub const RULES: &str = "rules";

/// The most slots that a timetable may have.
pub const MOST_SLOTS: usize = 1000;

lopper_model::heuristics! {
    Fewest "fewest": "DSATUR: place the exam that has the fewest slots left.",
    Clique "clique": "Take a lower bound from a set of exams that all clash, and from the seats.",
    Symmetry "symmetry": "Symmetry breaking: try only one of the empty slots that are alike.",
    Guide "guide": "Try first the timetable that a local search has found.",
    Backjump "backjump": "Backjumping: go straight back to a choice that caused the dead end.",
}

/// The arguments of `timetable`.
pub const FIELDS: [Field; 17] = [
        Field::flag("slots", Kind::Number, "K")
            .help("Use this many slots [default: the fewest that are found in 30 seconds]")
            .label("Slots (empty: fewest)"),
        Field::positional(TEXT, Kind::File, "FILE")
            .unless(&["starter"])
            .repeated(lopper_model::input::NEXT_FILE)
            .by_extension(&[("crs", COURSES), ("stu", STUDENTS)])
            .help(
                "The enrolments, as CSV or .xlsx files with a column for the student and one for the exam. \
                 Toronto's .crs and .stu files and ITC 2007's .exam files work too",
            )
            .label("Enrolments, as CSV"),
        Field::flag("seats", Kind::Line, "N")
            .help("Give the seats of every slot, or of each in turn, such as 400,400,250")
            .rare("Seats in every slot, or in each"),
        Field::flag("fix", Kind::Line, "EXAM=SLOTS")
            .repeated(";")
            .help("Put an exam in one slot, as in ALG101=3, or in one of several, as in ALG101=1-4,9")
            .rare("Fixed slots: Art=1; Drama=2-3"),
        Field::flag("bar", Kind::Line, "EXAM=SLOTS")
            .repeated(";")
            .help("Keep an exam out of these slots")
            .rare("Barred slots"),
        Field::flag(RULES, Kind::File, "FILE")
            .help("Read rules from a sheet with the headings exam, fixed, barred, before, after, same time, not same time and own room")
            .rare("Fixed and barred slots, as CSV"),
        Field::flag("spread", Kind::Number, "EFFORT")
            .help(
                "Set the effort to spread each student's exams out. 0 is none, and 2 takes twice as \
                 long as usual [default: 1]",
            )
            .for_solving(),
        Field::flag("student-column", Kind::Line, "COLUMN")
            .help(
                "Name the students' column, by its heading or its number. Write A+B for a name in two \
                 columns, or none if each row is a student",
            )
            .reading("The students' column"),
        Field::flag("exam-column", Kind::Line, "COLUMN")
            .help(
                "Name the exams' column. Write A,B or 3-8 for an exam in each of several columns, or \
                 headings if each column lists the students of the exam above it",
            )
            .reading("The exams' column: Course, Subject+Paper, 3-8"),
        Field::flag("headings", Kind::Line, "LINE")
            .help("Give the number of the line that has the headings, or say none")
            .reading("The line of the headings, or none"),
        Field::flag("where", Kind::Line, "COLUMN=VALUES")
            .repeated(";")
            .help("Read only some rows, as in Term=Spring, Status=E,R or 'Status!=W'. 'Status=*' reads all")
            .reading("Only rows where: Status=E,R; Term=Spring"),
        Field::flag("split", Kind::Line, "SEPARATORS")
            .help(
                "Say what separates the names in one cell: characters such as ',;', or one of the \
                 words space, newline, and, none",
            )
            .reading("Split a cell at: , or space or none"),
        Field::flag("marks", Kind::Line, "MARKS")
            .help(
                "Where each exam has a column, list the marks that mean a student sits it, such as \
                 1,R. '*' takes any mark",
            )
            .reading("Marks that mean yes"),
        Field::flag("blank", Kind::Choice(&["above", "skip"]), "ACTION")
            .help("Where a student's or an exam's cell is empty, repeat the one above or skip the row")
            .reading("An empty cell is"),
        Field::in_form(COURSES, Kind::File, "").rare("A Toronto .crs file"),
        Field::in_form(STUDENTS, Kind::File, "").rare("A Toronto .stu file"),
        SEED,
    ];

/// The declaration of `timetable`.
pub static SPEC: Spec = Spec {
    title: "Exam timetable",
    summary: "Give each exam a slot, so that no student has two at once",
    fields: &FIELDS,
    examples: &[
        &[
            ("slots", "3"),
            (
                TEXT,
                "student,exams\nAda,Art,Biology,Chemistry\nBen,Art,French\nCem,Biology,Drama,English\n\
                 Dee,Chemistry,English\nEli,Drama,French",
            ),
        ],
        &[(TEXT, "student,exam\nAda,Art\nAda,Biology\nBen,Biology\nBen,French")],
    ],
    heuristics: Heuristic::ALL,
    formats: &["csv", "html"],
    vet,
    ..Spec::new("timetable", load)
};

/// Reads the field `spread`.
///
/// # Errors
/// If it is no number within its limits.
pub fn effort(text: &str) -> Result<f64, Error> {
    let effort = text.trim().parse().ok().filter(|effort| (0.0..=1e6).contains(effort));
    effort.ok_or_else(|| expected("a number from 0 to 1000000", text))
}

fn vet(input: &Input, usage: &Usage) -> Result<Vec<String>, Error> {
    let is_planned = usage.style.is_none() && Planner::takes(&usage.request);
    let is_guided = usage.style.is_none_or(|style| style.heuristics.has(Heuristic::Guide));
    let why = if usage.is_solving && usage.request.memoize {
        "--memoize has nothing to skip: no state of a timetable recurs"
    } else if !is_planned && effort(input.get("spread")).is_ok_and(|effort| effort > 0.0) {
        "--spread is only for one timetable that is found in the usual way, and so not with --all, \
         --count, --unique, --order, --heuristics or --no-prune"
    } else if !is_guided && input.0.contains_key("seed") {
        "--seed is for the local search, which this search does not use; --heuristics guide does"
    } else {
        return Ok(Vec::new());
    };
    Err(Error::Input(why.into()))
}

fn load(input: &Input) -> Result<Loaded, Fault> {
    let effort = input.optional("spread", effort)?.unwrap_or(1.0);
    Ok(Timetable::read(input)?.map(|timetable| Planner { timetable, effort }).boxed())
}

impl Instance for Planner {
    fn model(&self, style: Style, is_due: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        Ok(Box::new(Slotting::until(self.timetable.clone(), style.heuristics, is_due)))
    }

    fn solver(&self, want: Want, all: Heuristics, is_due: IsDue) -> Result<Box<dyn Solver>, Error> {
        match want == Want::First {
            true => Ok(Box::new(self.clone())),
            false => self.strongest(want, all, is_due),
        }
    }

    fn essentials(&self, input: &Input) -> Input {
        self.timetable.essentials(input)
    }
}
