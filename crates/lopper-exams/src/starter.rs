//! The sheets that an exams officer fills in.

use lopper_model::escape::spreadsheet;
use lopper_model::input::{Fault, Input, TEXT};
use lopper_problems::timetable::{self as plain, COURSES, STUDENTS, csv};

const ENROLMENTS: &str = include_str!("../starter/enrolments.csv");
const EXAMS: &str = include_str!("../starter/exams.csv");
const EXTRA_TIME: &str = include_str!("../starter/extra-time.csv");
const RULES: &str = include_str!("../starter/rules.csv");

/// With no enrolments they hold a small example. Otherwise they list those exams, and have no rules yet.
pub fn files(input: &Input) -> Result<Vec<(String, String)>, Fault> {
    let mut files = vec![
        ("periods.csv", include_str!("../starter/periods.csv").to_string()),
        ("rooms.csv", include_str!("../starter/rooms.csv").into()),
        ("preferences.csv", include_str!("../starter/preferences.csv").into()),
    ];
    if [TEXT, COURSES, STUDENTS].iter().any(|it| input.0.contains_key(*it)) {
        let headings =
            |sheet: &str| sheet.split_inclusive('\n').next().unwrap_or_default().to_string();
        let exams = plain::enrolments(input)?.value.exams.into_iter();
        let exams = csv(exams.map(|it| vec![spreadsheet(&it), String::new(), String::new()]));
        let mark = if exams.is_ascii() { "" } else { "\u{feff}" };
        files.extend([
            ("exams.csv", format!("{mark}{}{exams}", headings(EXAMS))),
            ("extra-time.csv", headings(EXTRA_TIME)),
            ("rules.csv", headings(RULES)),
        ]);
    } else {
        let own = [
            ("enrolments.csv", ENROLMENTS),
            ("exams.csv", EXAMS),
            ("extra-time.csv", EXTRA_TIME),
            ("rules.csv", RULES),
        ];
        files.extend(own.map(|(name, text)| (name, text.into())));
    }
    Ok(files.into_iter().map(|(name, text)| (name.into(), text)).collect())
}
