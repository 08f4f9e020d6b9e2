//! Whether a sheet that shares no student with the earlier ones only knows them in another way.

use super::grid::Grid;
use super::students;
use crate::timetable::read::enrolments::Enrolments;
use crate::timetable::read::normalise::student_key;
use crate::timetable::read::vocabulary::{Facet, Noun};
use lopper_model::Error;
use lopper_model::text::joined;
use rustc_hash::FxHashSet;

/// The kind of identifier that a column has for the students, if its heading says.
fn known_by(grid: &Grid, column: usize) -> Option<&'static str> {
    let meaning = grid.meanings.get(column)?;
    match meaning.noun {
        Noun::Email => Some("e-mail address"),
        Noun::Name | Noun::Forename | Noun::Surname => Some("name"),
        _ => (meaning.facet < Facet::Plain).then_some("number"),
    }
}

/// Checks that a sheet identifies its students as the earlier sheets do. `column` has its students,
/// and `is_apart` is whether none of them was in an earlier sheet.
pub fn check(
    enrolments: &mut Enrolments,
    grid: &Grid,
    column: usize,
    is_apart: bool,
) -> Result<(), Error> {
    let own = known_by(grid, column);
    let ways = std::mem::replace(&mut enrolments.known_by, own).zip(own).filter(|it| it.0 != it.1);
    let differs = ways.is_some();
    let (earlier, mut common) = (enrolments.aliases.len(), None);
    for key in students::candidates(grid) {
        let label = joined(key.iter().map(|&at| grid.label(at)), "+");
        let name = |row| student_key(&joined(key.iter().map(|&at| grid.cell(row, at)), " "));
        let names: FxHashSet<String> = grid.column(key[0]).map(|(row, _)| name(row)).collect();
        for (other, theirs) in &enrolments.aliases[..earlier] {
            // Two classes may have a few names in common, and any numbers.
            let is_same = (grid.noun(key[0]) >= Noun::Email || *other == label)
                && 2 * names.intersection(theirs).count() >= names.len().min(theirs.len()).max(1);
            if is_same || differs && *other == label {
                common.get_or_insert_with(|| either(other, &label));
            }
        }
        enrolments.aliases.push((label, names));
    }
    if !is_apart || !differs && common.is_none() {
        return Ok(());
    }
    let advice = match common {
        Some(column) => format!("match them with --student-column {column}"),
        None => "give the sheets a column in common".into(),
    };
    let label = grid.label(column);
    let (theirs, own) = ways.unwrap_or(("another", "one scheme"));
    Err(grid.fault(format!(
        "this sheet knows the students by {own} and an earlier one by {theirs}, so clashes \
         between them would be missed; {advice}, or if they are other students, give \
         --student-column {}",
        either(enrolments.aliases.first().map_or(&label, |it| &it.0), &label)
    )))
}

/// A value of `--student-column` that fits two sheets, as a shell takes it.
fn either(first: &str, second: &str) -> String {
    let both = if first == second { first.into() } else { format!("{first}|{second}") };
    format!("'{}'", both.replace('\'', "'\\''"))
}
