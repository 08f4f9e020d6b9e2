//! Which columns tell the students apart.

use super::grid::{Grid, Groups, Key};
use crate::common::read::table::words;
use crate::timetable::read::normalise::is_digits;
use crate::timetable::read::vocabulary::{Facet, Noun};
use lopper_model::Error;
use std::cell::LazyCell;

/// The keys that could identify a student, by their headings, with the most reliable first.
pub fn candidates(grid: &Grid) -> Vec<Key> {
    let mut columns = grid.headed(|it| it.noun.is_person());
    columns.retain(|&at| grid.column(at).next().is_some() || grid.rows.is_empty());
    let rank = |at: usize| {
        let meaning = &grid.meanings[at];
        // `Banner ID` is surer than a name, but `Mentor's name` is not.
        (
            meaning.is_loose && meaning.facet > Facet::Number,
            meaning.noun,
            meaning.is_loose,
            meaning.facet == Facet::Plain,
        )
    };
    columns.sort_by_key(|&at| rank(at));
    let is_name = |&at: &usize| grid.noun(at) >= Noun::Name;
    let is_part = |&at: &usize| grid.noun(at) > Noun::Name;
    let (mut names, others): (Key, Key) = columns.into_iter().partition(is_name);
    let mut keys = Vec::from_iter(others.into_iter().map(|at| vec![at]));
    if names.iter().any(is_part) {
        names.retain(|at| is_part(at) || !grid.meanings[*at].is_loose);
        names.sort_unstable();
        keys.push(names);
    } else {
        keys.extend(names.into_iter().map(|at| vec![at]));
    }
    keys.sort_by_key(|key| rank(key[0]).0);
    keys
}

/// With fewer rows than this, a name on two of them may be two students'.
const FEW_ROWS: usize = 8;

/// Whether a column that has no repeats only numbers the rows, where `others` are the students.
fn counts_rows(grid: &Grid, column: usize, others: &Groups) -> bool {
    let last = grid.rows.last().map_or(0, |row| row.line);
    grid.column(column).all(|(_, cell)| cell.parse().is_ok_and(|it: usize| it <= last))
        && others.filled() >= FEW_ROWS.max(2 * others.count())
}

/// Columns such as `Student 1` and `Student 2`, if it has them.
fn numbered(grid: &Grid, best: usize) -> Option<Vec<Key>> {
    let own = &grid.meanings[best];
    let alike =
        grid.headed(|it| (it.noun, it.facet) == (own.noun, own.facet) && it.ordinal.is_some());
    let is_list = alike.len() > 1 && alike.contains(&best) && own.noun != Noun::Email;
    // A sheet that joins two tables has the student's column of each.
    let are_twins =
        || grid.rows.iter().all(|row| grid.cell(row, alike[0]) == grid.cell(row, alike[1]));
    (is_list && !are_twins()).then(|| alike.iter().map(|&at| vec![at]).collect())
}

/// A key for each student of a row, or none if no heading tells. `is_long` is whether a student with
/// several exams needs several rows.
pub fn find(grid: &Grid, is_long: bool) -> Result<Vec<Key>, Error> {
    let mut keys = candidates(grid);
    let Some(best) = keys.first().map(|key| key[0]) else { return Ok(Vec::new()) };
    if let Some(list) = numbered(grid, best) {
        return Ok(list);
    }
    let (mut key, meaning) = (keys.remove(0), &grid.meanings[best]);
    let centres = grid.headed(|it| it.noun == Noun::Centre).into_iter().take(1);
    if meaning.noun == Noun::Candidate {
        key.splice(..0, centres.filter(|&at| grid.values(at).len() > 1));
    }
    let is_count =
        |(_, cell): (_, &str)| is_digits(cell) && cell.len() < 4 && !cell.starts_with('0');
    let has_counts =
        meaning.is_plural && meaning.facet == Facet::Plain && grid.column(best).all(is_count);
    let exams = grid.headed(|it| it.noun.is_exam());
    if has_counts && !grid.rows.is_empty() && !grid.groups(&exams).has_repeats() {
        let cause = format!("{} seems to count the students, not to name them", grid.label(best));
        return Err(grid.doubt(&cause, "student", &[&key]));
    } else if keys.is_empty() || meaning.is_plural {
        return Ok(vec![key]);
    }

    let own = LazyCell::new(|| grid.groups(&key));
    for other in keys {
        let (theirs, rival) = (LazyCell::new(|| grid.groups(&other)), &grid.meanings[other[0]]);
        let is_peer = (rival.noun, rival.is_loose, rival.facet == Facet::Plain)
            == (meaning.noun, meaning.is_loose, meaning.facet == Facet::Plain);
        let is_sure =
            meaning.noun == Noun::Student || rival.is_loose && rival.facet > Facet::Number;
        let (label, other_label) = (grid.label(best), grid.label(other[0]));
        // With a row for each student, two who share a name are likelier than one who answered twice.
        let may_repeat = is_long || rival.noun < Noun::Name;
        if !is_sure && may_repeat && !own.has_repeats() && theirs.has_repeats() {
            if is_long && meaning.noun == Noun::Account && counts_rows(grid, best, &theirs) {
                return Ok(vec![other.clone()]);
            }
            let cause = format!("{label} differs on every row, but {other_label} does not");
            return Err(grid.doubt(&cause, "student", &[&other, &key]));
        } else if is_peer && !(own.determines(&theirs) && theirs.determines(&own)) {
            let cause = format!("{label} and {other_label} disagree on who is who");
            return Err(grid.doubt(&cause, "student", &[&key, &other]));
        }
        let name =
            |row: usize| Vec::from_iter(other.iter().map(|&at| grid.cell(&grid.rows[row], at)));
        let are_strangers = |first, second| {
            let [first, second] = [first, second].map(|row| words(&name(row).join(" ")));
            !first.iter().all(|it| second.contains(it))
                && !second.iter().all(|it| first.contains(it))
        };
        if !is_sure
            && rival.noun >= Noun::Name
            && meaning.noun < Noun::Email
            && let Some((first, second)) = own.parted_by(&theirs, are_strangers)
        {
            let (first, second) = (grid.rows[first].line, grid.rows[second].line);
            let cause = format!("lines {first} and {second} have one {label} and two names");
            return Err(grid.doubt(&cause, "student", &[&[&key[..], &other].concat(), &key]));
        }
    }
    Ok(vec![key.clone()])
}
