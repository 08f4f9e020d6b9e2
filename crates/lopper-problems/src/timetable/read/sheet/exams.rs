//! Which columns name the exams.

use super::grid::{Grid, Groups, Key};
use super::marks::is_mark;
use super::naming::{Naming, has_fragments};
use crate::common::read::table::words;
use crate::timetable::read::heading::Heading;
use crate::timetable::read::vocabulary::{Facet, Noun};
use lopper_model::Error;
use lopper_model::text::joined;

/// The columns whose headings may name the exams, with the most reliable first.
pub fn candidates(grid: &Grid) -> Vec<usize> {
    let mut columns = grid.headed(|it| it.noun.is_exam());
    columns.sort_by_key(|&at| {
        let meaning = &grid.meanings[at];
        (meaning.noun >= Noun::Section, meaning.is_loose, meaning.noun, meaning.facet)
    });
    columns
}

/// Whether a row has several exams, in columns such as `Exam 1` and `Exam 2`.
pub fn are_numbered(grid: &Grid) -> bool {
    let columns = grid.headed(|it| it.noun.is_exam());
    let numbered = columns.iter().map(|&at| &grid.meanings[at]).filter(|it| it.ordinal.is_some());
    numbered.take(2).any(|own| {
        let others = columns.iter().map(|&at| &grid.meanings[at]);
        others
            .filter(|it| it.ordinal != own.ordinal)
            .any(|it| it.ordinal.is_some() || it.noun == own.noun)
    })
}

/// A key for each exam of a row.
fn numbered(grid: &Grid) -> Result<Vec<Key>, Error> {
    let meaning = |at: usize| &grid.meanings[at];
    let mut columns = grid.headed(|it| it.noun.is_exam());
    let mut nouns = Vec::from_iter(
        columns.iter().filter(|&&at| meaning(at).ordinal.is_some()).map(|&at| grid.noun(at)),
    );
    nouns.sort_unstable();
    nouns.dedup();
    columns.retain(|&at| grid.noun(at) < Noun::Section || nouns[0] >= Noun::Section);
    let doubt = |at: usize| {
        grid.fault(format!(
            "{} may or may not hold an exam, as the numbered columns do; list the exams' columns \
             with --exam-column, as in 2,4-6",
            grid.label(at)
        ))
    };
    let mut keys = Vec::<Key>::new();
    for &at in &columns {
        let own = meaning(at);
        let is_twin = |other: usize| meaning(other).ordinal == own.ordinal;
        let is_surer =
            |&other: &usize| grid.noun(other) == own.noun && meaning(other).facet < own.facet;
        if own.ordinal.is_none() && !nouns.contains(&own.noun) && own.noun != Noun::Elective {
            return Err(doubt(at));
        } else if columns.iter().any(|other| is_surer(other) && is_twin(*other)) {
            continue;
        }
        match keys.iter_mut().find(|key| is_twin(key[0])).filter(|_| has_fragments(grid, at)) {
            Some(key) => key.push(at),
            None => keys.push(vec![at]),
        }
    }
    Ok(keys)
}

/// Words that head a further exam as often as something else.
const FURTHER: [&str; 6] = ["resit", "resits", "retake", "retakes", "extra", "language"];

/// Refuses to leave out a column that may hold more exams than those of the `keys`.
pub fn refuse_others(
    grid: &Grid,
    keys: &[Key],
    owner: &[usize],
    students: &Groups,
) -> Result<(), Error> {
    let (used, is_wide) = ([&keys.concat(), owner].concat(), keys.len() > 1);
    let may_hold_exams = |&at: &usize| {
        let (further, rest): (Vec<_>, Vec<_>) =
            words(&grid.headings[at]).into_iter().partition(|it| FURTHER.contains(&it.as_str()));
        let noun = Heading::of(&rest.join(" ")).noun;
        let is_further = !further.is_empty() && (noun == Noun::Unknown || noun.is_exam());
        if used.contains(&at) || !(is_further || is_wide && grid.noun(at) == Noun::Unknown) {
            return false;
        }
        let mut values = grid.values(at);
        values.retain(|it| it.contains(char::is_alphabetic) && !is_mark(it));
        // `Course coordinator` is about an exam, and so is none.
        let is_beside = at > used[0] && !rest.iter().any(|it| Heading::of(it).noun.is_exam());
        let is_placed = is_further || is_beside || grid.meanings[at].ordinal.is_some();
        is_placed && !values.is_empty() && (is_wide || !students.has_repeats())
            || keys.iter().any(|key| !grid.values(key[0]).is_disjoint(&values))
    };
    let others = Vec::from_iter((0..grid.headings.len()).filter(may_hold_exams).map(|at| vec![at]));
    let Some(first) = others.first() else { return Ok(()) };
    let list =
        |keys: &[Key]| joined(keys.iter().map(|key| joined(key.iter().map(|at| at + 1), "+")), ",");
    Err(grid.fault(format!(
        "{} may or may not hold an exam; take it with --exam-column {}, or leave it out with \
         --exam-column {}",
        grid.label(first[0]),
        list(&[keys, &others].concat()),
        list(keys)
    )))
}

/// The candidates that hold names: not nothing, a number of credits, or the student's number.
fn with_names(grid: &Grid, students: &Groups) -> Vec<usize> {
    let mut columns = candidates(grid);
    let is_other = |&at: &usize| {
        let (meaning, values) = (&grid.meanings[at], grid.values(at));

        let is_count = meaning.is_plural
            && meaning.noun != Noun::Paper
            && values.iter().all(|it| it.len() < 5 && it.parse::<f32>().is_ok_and(|it| it < 100.0));
        let is_candidate = meaning.noun == Noun::Exam && meaning.facet <= Facet::Number && {
            let own = grid.groups(&[at]);
            let is_long = values.iter().all(|value| value.len() > 2);
            is_long && students.has_property(&own) && own.determines(students)
        };
        values.is_empty() || is_count || is_candidate
    };
    if columns.len() > 1 {
        let named = Vec::from_iter(columns.iter().copied().filter(|at| !is_other(at)));
        columns = if named.is_empty() { columns } else { named };
    }
    let sure = columns.iter().filter(|&&at| grid.noun(at) < Noun::Section).count();
    columns.truncate(if sure > 0 { sure } else { columns.len() });
    // `Class` is surer than `Section` only where there is nothing else, and a list than one name.
    columns.sort_by_key(|&at| {
        (grid.noun(at) == Noun::Section, !grid.is_plural(at) || students.has_repeats())
    });
    columns
}

/// A key for each exam of a row, or none if no heading tells.
pub fn find(grid: &Grid, students: &Groups) -> Result<Vec<Key>, Error> {
    if are_numbered(grid) {
        return numbered(grid);
    }
    let mut columns = with_names(grid, students);
    let has_number = |&at: &usize| grid.noun(at + 1) == Noun::Serial;
    let split = grid.headed(|it| it.noun == Noun::Department).into_iter().find(has_number);
    if let Some(at) = split.filter(|_| columns.iter().all(|&at| grid.noun(at) >= Noun::Section)) {
        return Ok(vec![vec![at, at + 1]]);
    } else if columns.is_empty() {
        return Ok(Vec::new());
    }
    let mut naming = Naming::of(grid, students, columns.remove(0));
    columns.retain(|&at| grid.noun(at) != Noun::Section);
    let (titles, others): (Key, Key) = columns.into_iter().partition(|&at| {
        grid.meanings[at].facet == Facet::Name && grid.noun(at) == grid.noun(naming.key[0])
    });
    others.into_iter().try_for_each(|at| naming.weigh(at))?;
    let mut qualifiers =
        Vec::from_iter((0..grid.meanings.len()).filter(|at| !naming.key.contains(at)));
    qualifiers.sort_by_key(|&at| grid.noun(at));
    qualifiers.into_iter().try_for_each(|at| naming.qualify(at))?;
    if naming.is_fragment {
        titles.into_iter().try_for_each(|at| naming.weigh(at))?;
    }
    Ok(vec![naming.key])
}
