//! Who sits which exam, from any of the files that say so.

mod enrolments;
mod heading;
mod normalise;
pub mod rules;
pub mod seats;
pub(super) mod sheet;
mod toronto;
mod vocabulary;

pub use enrolments::{Detail, Enrolments, Remark};
pub use normalise::key;

use super::{COURSES, STUDENTS};
use lopper_model::input::{Fault, Input, NEXT_FILE, TEXT};
use lopper_model::text::{counted, joined};
use lopper_model::{Error, Reading};
use sheet::Asked;

/// The enrolments in all the files of an input.
///
/// # Errors
/// If a file cannot be read, or could be read in two ways.
pub fn enrolments(input: &Input) -> Result<Reading<Enrolments, Fault>, Fault> {
    let asked = Asked::read(input)?;
    let (mut enrolments, mut sources, mut warnings) =
        (Enrolments::default(), Vec::new(), Vec::new());
    let has = |field: &str| input.0.contains_key(field);
    // Some `.stu` files are not Toronto's, but have a student and an exam to a line.
    let stu_is_sheet = asked.names_students() && !has(TEXT);
    if let Some(flag) = asked.first_flag().filter(|_| !has(TEXT) && !stu_is_sheet) {
        let error = Error::Input(format!("--{flag} is for a sheet, not for Toronto files"));
        return Err(Fault { field: flag, error });
    }
    for field in [COURSES, STUDENTS, TEXT].into_iter().filter(|field| has(field)) {
        let files: Vec<&str> = input.get(field).split(NEXT_FILE).collect();
        for (index, text) in files.iter().enumerate() {
            let fault = |error| Fault {
                field,
                error: match files.len() {
                    1 => error,
                    _ => Error::File(index + 1, Box::new(error)),
                },
            };
            let reading = match field {
                COURSES => toronto::read_courses(&mut enrolments, text),
                STUDENTS if !stu_is_sheet => {
                    toronto::read_students(&mut enrolments, text, asked.has_no_students())
                }
                _ => sheet::read(&mut enrolments, text, &asked),
            };
            let Reading { how, warnings: own, .. } = reading.map_err(fault)?;
            warnings.extend(own.into_iter().map(|warning| fault(Error::Input(warning))));
            if !sources.contains(&how) {
                sources.push(how);
            }
        }
    }
    if enrolments.students.is_empty() {
        let (field, why) = match (has(TEXT), has(STUDENTS), has(COURSES)) {
            (false, false, true) => (COURSES, "this lists only the exams; give the .stu file too"),
            (false, ..) => (STUDENTS, "there is no enrolment in it"),
            _ => (TEXT, "there is no enrolment in it"),
        };
        return Err(Fault { field, error: Error::Input(why.into()) });
    }
    warnings.extend(Fault::each(COURSES, toronto::mismatch(&enrolments)));
    warnings.extend(Fault::each("", enrolments.respelling()));
    enrolments.sort();
    let (students, exams) =
        (counted(enrolments.students.len(), "student"), counted(enrolments.exams.len(), "exam"));
    let how = format!("{students} and {exams}, from {}", joined(sources, ", and from "));
    Ok(Reading { value: enrolments, how, warnings })
}
