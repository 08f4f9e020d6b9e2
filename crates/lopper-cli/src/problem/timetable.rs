//! The arguments of `timetable`.

use super::Sources;
use crate::files;
use anyhow::ensure;
use lopper_problems::input::{Input, TEXT, size};
use lopper_problems::timetable::{COURSES, NEXT_FILE, RULES, STUDENTS};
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
    /// The heading or the number of the students' column [default: found by its heading]
    #[arg(long, value_name = "COLUMN")]
    student_column: Option<String>,
    /// The same for the exams
    #[arg(long, value_name = "COLUMN")]
    exam_column: Option<String>,
    /// The effort to spread each student's exams out: 0 is none, and 2 takes twice as long
    #[arg(long, value_name = "EFFORT", default_value = "1", value_parser = effort, allow_negative_numbers = true)]
    pub spread: f64,
    /// Another seed gives another timetable [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

fn effort(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|effort| (0.0..=1e6).contains(effort))
        .ok_or("expected a number from 0 to 1000000")
}

impl Arguments {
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
                !text.contains([NEXT_FILE, '\0']),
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
            .maybe("student-column", self.student_column.as_ref())
            .maybe("exam-column", self.exam_column.as_ref())
            .maybe("seed", self.seed))
    }
}
