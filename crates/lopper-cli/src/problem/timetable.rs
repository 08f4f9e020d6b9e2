//! The arguments of `timetable`.

use super::Sources;
use crate::files;
use anyhow::ensure;
use lopper_problems::input::{Input, TEXT, size};
use lopper_problems::timetable::{COURSES, NEXT_FILE, RULES, STUDENTS};
use lopper_problems::{Heuristic, Heuristics};
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// CSV files with a column for the student and one for the exam; or Toronto .crs and .stu files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Use this many slots [default: as few as can be found in 30 seconds, or the limit given]
    #[arg(long, value_name = "K", value_parser = size, allow_negative_numbers = true)]
    slots: Option<usize>,
    /// The seats in every slot, or in each: 400,400,250
    #[arg(long, value_name = "N")]
    seats: Option<String>,
    /// Put an exam in this slot, or in one of these: ALG101=3, ALG101=1-4,9
    #[arg(long, value_name = "EXAM=SLOTS")]
    fix: Vec<String>,
    /// Keep an exam out of these slots
    #[arg(long, value_name = "EXAM=SLOTS")]
    bar: Vec<String>,
    /// A CSV of the same, with the headings exam, and fixed or barred or both
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    sheet: Sheet,
    /// The effort to spread each student's exams out: 0 is none, and 2 takes twice as long
    /// [default: 1]
    #[arg(long, value_name = "EFFORT", value_parser = effort, allow_negative_numbers = true)]
    pub spread: Option<f64>,
    /// Another seed gives another timetable [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

/// How to read a sheet whose headings leave a doubt.
#[derive(clap::Args)]
#[group(skip)]
struct Sheet {
    /// The heading or the number of the students' column; A+B for one name in two columns; none if
    /// each row is a student [default: found by its heading]
    #[arg(long, value_name = "COLUMN", help_heading = "Reading")]
    student_column: Option<String>,
    /// The same for the exams; A,B or 3-8 for an exam in each of several columns; headings if each
    /// column lists the students of the exam above it
    #[arg(long, value_name = "COLUMN", help_heading = "Reading")]
    exam_column: Option<String>,
    /// The line that has the headings, or none
    #[arg(long, value_name = "LINE", help_heading = "Reading")]
    headings: Option<String>,
    /// Read only some rows: Term=Spring, Status=E,R, 'Status!=W', or 'Status=*' for all
    #[arg(long = "where", value_name = "COLUMN=VALUES", help_heading = "Reading")]
    conditions: Vec<String>,
    /// What parts the names in one cell: characters such as ',;', or space, newline, and, none
    #[arg(long, value_name = "SEPARATORS", help_heading = "Reading")]
    split: Option<String>,
    /// With a column for each exam, the marks which say that a student sits it: 1,R, or '*' for any
    #[arg(long, value_name = "MARKS", help_heading = "Reading")]
    marks: Option<String>,
    /// Where a student's or an exam's cell is empty, repeat the one above, or skip the row
    #[arg(long, value_parser = ["above", "skip"], help_heading = "Reading")]
    blank: Option<String>,
}

fn effort(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|effort| (0.0..=1e6).contains(effort))
        .ok_or("expected a number from 0 to 1000000")
}

impl Arguments {
    /// Where the engine searches alone, with these heuristics, it has no use for some flags.
    pub fn refuse_unused(&self, heuristics: Heuristics) -> anyhow::Result<()> {
        ensure!(
            self.spread.is_none_or(|effort| effort == 0.0),
            "--spread is only for one timetable that is found in the usual way: not for a search \
             that is shown, nor with --all, --count, --unique, --order, --heuristics or --no-prune"
        );
        ensure!(
            self.seed.is_none() || heuristics.has(Heuristic::Guide),
            "--seed is for the local search, which this search does not use; --heuristics guide does"
        );
        Ok(())
    }
    pub fn input(&self, sources: &mut Sources) -> anyhow::Result<Input> {
        let mut input = Input::of("timetable");
        for path in &self.files {
            let field = match files::kind(path).as_str() {
                "crs" => COURSES,
                "stu" => STUDENTS,
                _ => TEXT,
            };
            let text = sources.read(field, path)?;
            ensure!(
                !text.contains(NEXT_FILE) && !text.contains('\0'),
                "{}: this is not text; save a spreadsheet as CSV",
                files::name(path)
            );
            let earlier = input.0.remove(field).map(|earlier| format!("{earlier}{NEXT_FILE}"));
            input = input.with(field, earlier.unwrap_or_default() + &text);
        }
        let lines = |rules: &[String]| (!rules.is_empty()).then(|| rules.join(";"));
        Ok(input
            .maybe("slots", self.slots)
            .maybe("seats", self.seats.as_ref())
            .maybe("fix", lines(&self.fix))
            .maybe("bar", lines(&self.bar))
            .maybe(RULES, self.rules.as_ref().map(|path| sources.read(RULES, path)).transpose()?)
            .maybe("student-column", self.sheet.student_column.as_ref())
            .maybe("exam-column", self.sheet.exam_column.as_ref())
            .maybe("headings", self.sheet.headings.as_ref())
            .maybe("where", lines(&self.sheet.conditions))
            .maybe("split", self.sheet.split.as_ref())
            .maybe("marks", self.sheet.marks.as_ref())
            .maybe("blank", self.sheet.blank.as_ref())
            .maybe("seed", self.seed))
    }
}
