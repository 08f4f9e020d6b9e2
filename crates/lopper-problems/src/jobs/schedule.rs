//! Reads a learner's schedule, which says when each job runs: a table, or parts such as `0-1: J3`.

use crate::common::answer::column;
use crate::common::read::table::{Row, headed};
use lopper_model::text::raw_lines;

/// One job of a schedule. With no times, it starts when the one before it ends.
#[derive(Clone, Debug)]
pub(super) struct Run {
    /// The job, as it was written.
    pub job: String,
    pub start: Option<f64>,
    pub end: Option<f64>,
    /// What it is sorted by: its slot, or else one of its times.
    place: f64,
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// The ends of a span of time such as `1-3`.
fn span(text: &str) -> Option<(f64, f64)> {
    let (start, end) = text.split_once(['-', '–'])?;
    number(start).zip(number(end))
}

fn by_table(text: &str) -> Option<Vec<Run>> {
    let columns = |row: &Row| {
        let when = [&["start"][..], &["end", "finish"], &["slot", "position"], &["time"]];
        let when = when.map(|known| column(row, known));
        let job =
            column(row, &["job", "task", "name"]).filter(|&job| !when.contains(&Some(job)))?;
        (when.iter().any(Option::is_some) && !row.text().contains(':')).then_some((when, job))
    };
    let (headings, ([start, end, slot, time], job), rows) = headed(text, columns)?;
    let run = |row: Row| {
        let cell = |column: Option<usize>| Some(row.get(column?));
        let spanned = [slot, time].into_iter().find_map(|column| span(cell(column)?));
        let [start, end, slot] = [start, end, slot].map(|column| number(cell(column)?));
        let (start, end) = (start.or(spanned.map(|it| it.0)), end.or(spanned.map(|it| it.1)));
        // A plain number under "time" may say how long the job takes, so those rows keep their order.
        let place = start.or(end).or(slot).or(cell(time).and_then(number).map(|_| 0.0))?;
        let last = if job + 1 == headings.cells.len() { row.cells.len() } else { job + 1 };
        Some(Run { job: row.cells.get(job..last)?.join(" "), start, end, place })
    };
    Some(rows.filter_map(run).collect())
}

/// A part such as `Slot 1: J3`, `0-1: J3` or `J3 (0-1)`.
fn part(text: &str) -> Option<Run> {
    let mut words = Vec::from_iter(text.split([' ', '\t', ':', '(', ')', '[', ']', '=']));
    words
        .retain(|word| !["", "time", "from", "at", "runs"].contains(&word.to_lowercase().as_str()));
    let is_slot = words.first()?.eq_ignore_ascii_case("slot");
    words.drain(..usize::from(is_slot));
    let (start, end, place) = match words.iter().position(|word| span(word).is_some()) {
        Some(at) => span(words.remove(at)).map(|(start, end)| (Some(start), Some(end), start))?,
        None if is_slot && !words.is_empty() => (None, None, number(words.remove(0))?),
        None => return None,
    };
    (!words.is_empty()).then(|| Run { job: words.join(" "), start, end, place })
}

fn by_parts(text: &str) -> Option<Vec<Run>> {
    let parts = raw_lines(text).flat_map(|line| line.split([',', ';']));
    let parts = parts.filter(|text| text.contains(|it: char| it.is_ascii_digit()));
    // "Jobs 2-5" is a range of jobs, and no time.
    let runs: Vec<Run> = parts.map(part).collect::<Option<_>>()?;
    Some(runs).filter(|runs| runs.len() > 1)
}

/// The jobs in the order that they run, if the text is a schedule. A job that fills several slots in a
/// row is one run.
pub(super) fn read(text: &str) -> Option<Vec<Run>> {
    let mut runs = by_table(text).or_else(|| by_parts(text))?;
    runs.sort_by(|a, b| a.place.total_cmp(&b.place));
    runs.dedup_by(|next, run| {
        let goes_on = next.job == run.job && (next.start.is_none() || next.start == run.end);
        goes_on.then(|| run.end = next.end).is_some()
    });
    Some(runs).filter(|runs| !runs.is_empty())
}
