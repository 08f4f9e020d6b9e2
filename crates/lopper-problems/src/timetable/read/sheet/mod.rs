//! A registrar's sheet of enrolments.
//!
//! `header` finds the headings, and `grid` holds the cells under them. `filter` leaves out the rows
//! that are no enrolments. `layout` says where the students and the exams are, with the help of
//! `students`, `exams` and `marks`. `sources` takes their names from a row, and `enrol` adds them.
//! `join` checks that several sheets know their students in one way.

mod asked;
pub mod cell;
mod dialect;
mod enrol;
mod exams;
mod filter;
mod grid;
mod header;
mod join;
mod layout;
pub mod lists;
mod marks;
mod naming;
mod remarks;
mod sources;
mod status;
mod students;

pub use asked::Asked;

use super::enrolments::Enrolments;
use super::toronto;
use layout::Layout;
use lopper_model::text::uncommented;
use lopper_model::{Error, Reading};

/// Whether a text is a Toronto `.stu` file that came under another name, or through a pipe.
fn is_toronto(text: &str) -> bool {
    uncommented(text).all(|line| toronto::is_numeric(line) && !line.text.contains([',', ';']))
        && uncommented(text).any(|line| line.fields().count() != 2)
}

/// Adds a sheet's enrolments to those read so far. `how` follows the word "from".
pub fn read(enrolments: &mut Enrolments, text: &str, asked: &Asked) -> Result<Reading<()>, Error> {
    if uncommented(text).next().is_none() {
        return Err(Error::Input("there is no enrolment in it".into()));
    } else if asked.first_flag().is_none() && !asked.names_students() && is_toronto(text) {
        return toronto::read_students(enrolments, text, asked.has_no_students());
    }
    let (mut grid, mut warnings) = (header::read(text, asked)?, Vec::new());
    filter::apply(&mut grid, asked, &mut warnings)?;
    let how = if asked.has_exams_above() {
        enrol::rosters(enrolments, &grid, &mut warnings)?;
        "a column of students for each exam".into()
    } else {
        let layout = Layout::of(&grid, asked)?;
        enrol::rows(enrolments, &grid, &layout, asked, &mut warnings)?;
        layout.describe(&grid)
    };
    Ok(Reading { value: (), how, warnings })
}
