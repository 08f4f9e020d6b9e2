//! Leaves out the rows that a column marks as dropped, or as a teacher's.

use super::asked::Asked;
use super::cell;
use super::grid::{Grid, Record};
use super::marks::{self, Mark};
use crate::common::read::table::{says, words};
use crate::common::read::{dropped, legible};
use crate::timetable::read::normalise::has_digit;
use crate::timetable::read::vocabulary::{Facet, Noun};
use lopper_model::Error;
use lopper_model::text::{listed, quoted};
use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

/// How the words of a status begin when the student is enrolled, when it only says what kind of
/// student that is, and when the student is not.
const ENROLLED: &str = "enrol regist activ confirm enter current approv accept add sitting taking";
const KINDS: &str = "student learner regular resit retak repeat full part home overseas domestic \
                     international undergrad postgrad freshman sophomore junior senior continuing \
                     private external internal";
const LEFT: &str = "drop withdr cancel delet remov inactiv unenrol deregist unregist reject \
                    exempt waitlist teacher editingteacher instructor observer designer grader";

/// Words that suggest, in any column, that a row is not an enrolment.
const ALARMS: [&str; 5] = ["dropped", "withdrawn", "withdrew", "cancelled", "canceled"];

/// A column of statuses has no more different values than this.
const MOST_STATUSES: usize = 12;

/// Whether a student with this status sits the exam, if that can be told.
fn sits(status: &str) -> Option<bool> {
    let words = words(&status.nfkc().collect::<String>());
    let begins =
        |stems: &str| words.iter().any(|word| stems.split(' ').any(|stem| word.starts_with(stem)));
    match marks::mark(status) {
        Mark::Yes => Some(true),
        Mark::No => Some(false),
        _ if says(status, &["not", "non"]) => begins(ENROLLED).then_some(false),
        _ if begins(LEFT) || says(status, &["ta", "wait"]) => Some(false),
        _ => (begins(ENROLLED) || begins(KINDS) || words == ["ok"]).then_some(true),
    }
}

/// What a column's values show it to be, where its heading left that open.
fn shown_by(grid: &Grid, column: usize, values: &FxHashSet<&str>) -> Option<Noun> {
    if values.is_empty() || values.len() > MOST_STATUSES {
        return None;
    }
    let meaning = &grid.meanings[column];
    let is_plain = meaning.facet == Facet::Plain && meaning.ordinal.is_none();
    // `No` and `0` mean something only under a heading that is understood.
    let told = |value: &str| sits(value).filter(|_| !is_answer(value) && !has_digit(value));
    let has = |verdict| values.iter().any(|value| told(value) == verdict);
    let is_status = match meaning.noun {
        Noun::Attribute | Noun::Unknown if says(&grid.headings[column], &["status"]) => {
            has(Some(false))
        }
        Noun::Unknown | Noun::Account | Noun::Variant => {
            is_plain && has(Some(false)) && has(Some(true)) && !has(None)
        }
        Noun::Exam if is_plain && !meaning.is_loose => {
            return values.iter().all(|it| it.len() > 1 && is_answer(it)).then_some(Noun::Staying);
        }
        _ => false,
    };
    is_status.then_some(Noun::Status)
}

/// Whether a value is a bare yes or no, and not a word such as `Dropped`.
fn is_answer(value: &str) -> bool {
    marks::is_mark(value) && value.len() <= "false".len()
}

/// Whether a value is what a database has for no date.
fn is_null_date(value: &str) -> bool {
    const YEARS: [&str; 8] = ["0000", "0001", "1753", "1899", "1900", "1970", "2999", "9999"];
    let mut numbers = value.split(|it: char| !it.is_ascii_digit());
    value.chars().all(|it| "0-/.: ".contains(it))
        || numbers.any(|it| matches!(it.len(), 4 | 8) && YEARS.contains(&&it[..4]))
}

/// Whether a row with this value in a column is an enrolment, if that can be told.
fn verdict(
    grid: &Grid,
    column: usize,
    noun: Noun,
    values: &FxHashSet<&str>,
) -> impl Fn(&str) -> Option<bool> {
    let has_gaps = grid.rows.iter().any(|row| cell::name(grid.cell(row, column)).is_none());
    let has_gaps = has_gaps || noun == Noun::Leaving && values.iter().any(|it| is_null_date(it));
    let is_uniform = values.len() == 1 && !has_gaps;
    let has_ticks = noun == Noun::Staying && values.iter().all(|value| marks::is_mark(value));
    let is_grade = says(&grid.headings[column], &["grade"]);
    // `Status 2` is about one of the row's exams.
    let is_numbered = grid.meanings[column].ordinal.is_some();
    move |value| match noun {
        Noun::Status => sits(value).or(is_uniform.then_some(true)).filter(|&it| it || !is_numbered),
        Noun::Staying if has_ticks => Some(marks::mark(value) != Mark::No),
        Noun::Leaving => match marks::mark(value) {
            Mark::No if is_answer(value) => Some(true),
            Mark::No | Mark::Yes | Mark::Cross => Some(false),
            Mark::Other if is_null_date(value) => Some(true),
            // A date that every row has is a deadline.
            Mark::Other if has_digit(value) => has_gaps.then_some(false),
            Mark::Other => sits(value),
        },
        _ if is_grade && value == "W" => None,
        _ => (!ALARMS.iter().any(|alarm| value.eq_ignore_ascii_case(alarm))).then_some(true),
    }
}

fn doubt(grid: &Grid, column: usize, row: &Record, value: &str) -> Error {
    let (label, name) = (grid.label(column), grid.argument(&[column]));
    legible(value, row.line).err().unwrap_or_else(|| {
        row.fault(format!(
            "a row whose {label} is {} may or may not be an enrolment; keep some rows with \
             --where {name}=A,B, leave some out with --where {name}'!='A,B, or keep all with \
             --where {name}='*'",
            quoted(value)
        ))
    })
}

/// The values of a column that say that the student does not sit the exam.
fn departures(
    grid: &Grid,
    column: usize,
    noun: Noun,
    values: &FxHashSet<&str>,
) -> Result<FxHashSet<String>, Error> {
    let verdict = verdict(grid, column, noun, values);
    let with = |wanted| values.iter().copied().filter(|it| verdict(it) == wanted).collect();
    let (unknown, out): (FxHashSet<&str>, FxHashSet<&str>) = (with(None), with(Some(false)));
    if !unknown.is_empty()
        && let Some((row, value)) = grid.column(column).find(|it| unknown.contains(it.1))
    {
        return Err(doubt(grid, column, row, value));
    }
    // Where only those who sit are ticked, an empty cell says no.
    let has_only_ticks =
        out.is_empty() && !values.is_empty() && values.iter().all(|it| marks::is_mark(it));
    let empty = (noun == Noun::Staying && has_only_ticks).then_some("");
    Ok(out.into_iter().chain(empty).map(String::from).collect())
}

/// Leaves out the rows that are not enrolments. `settled` are the columns that `--where` already
/// covers.
pub fn apply(
    grid: &mut Grid,
    asked: &Asked,
    settled: &[usize],
    warnings: &mut Vec<String>,
) -> Result<(), Error> {
    // In a grid of marks, a word is about one exam and not about the row.
    let exams = grid.headed(|it| it.noun.is_exam()).len();
    let has_exams = asked.marks.is_none() && exams > 0;
    for column in (0..grid.headings.len()).filter(|column| !settled.contains(column)) {
        let meaning = &grid.meanings[column];
        let may_say = match meaning.noun {
            Noun::Account => has_exams && meaning.facet == Facet::Plain,
            Noun::Exam => exams > 1 && asked.exams.is_empty(),
            Noun::Unknown => has_exams,
            noun => noun > Noun::Class,
        };
        if !may_say {
            continue;
        }
        let values = grid.values(column);
        let noun = shown_by(grid, column, &values).unwrap_or(meaning.noun);
        let out = departures(grid, column, noun, &values)?;
        grid.meanings[column].noun = noun;
        if !out.is_empty() {
            let lines = grid.remove(|grid, row| {
                out.contains(cell::name(grid.cell(row, column)).unwrap_or_default())
            });
            let mut values = Vec::from_iter(out.iter().map(|value| quoted(value)));
            values.sort();
            let why = format!("the column {} has {}", grid.label(column), listed(values, 4));
            warnings.extend(dropped(&lines, &why));
        }
    }
    Ok(())
}
