//! Reads jobs: a line of `penalty deadline time` for each, a sheet with headings, or labelled lists.

use super::headings::{Role, USUAL, are_enough, is_profit, roles};
use super::list::{Job, JobList};
use super::sheet::MOST_JOBS;
use super::{layouts, phrases};
use crate::common::read::number::Mark;
use crate::common::read::table::Table;
use crate::common::read::{dialects, enquoted};
use lopper_model::input::{Fault, Input, TEXT};
use lopper_model::text::{is_separator, joined, quoted};
use lopper_model::{Error, Reading, within};

/// A file may have this many rows that are not jobs, such as titles and totals.
const MOST_OTHER_ROWS: usize = 100;

/// Reads the text of an input, by any `columns` and `decimal` that it has.
pub(super) fn read(input: &Input) -> Result<Reading<JobList, Fault>, Fault> {
    let (asked, mark) =
        (input.optional("columns", columns)?, input.one_of("decimal", &Mark::NAMED)?);
    let reading = input.read(TEXT, |text| {
        if let Some(sheet) = asked.is_none().then(|| phrases::sheet(text)).transpose()?.flatten() {
            let cells = sheet.jobs.iter().flatten().map(|(line, cell)| (*line, cell.as_str()));
            let mark = mark.map_or_else(|| Mark::of(cells, b' '), Ok)?;
            return sheet.into_jobs(mark);
        }
        let mut table = Table::read(&dialects::plain(text, true)?)?;
        within(table.rows.len().saturating_sub(MOST_OTHER_ROWS), MOST_JOBS, "jobs")?;
        let total = table.drop_totals();
        table.drop_row_numbers();
        let mut sheet = layouts::sheet(&table, asked)?;
        sheet.has_profits |= is_profit(input.get("columns"));
        sheet.warnings.extend(total);
        sheet.into_jobs(table.mark(mark)?)
    })?;
    Ok(reading.about(TEXT))
}

/// A text that [`read`] takes, with nothing in it but these jobs.
pub(super) fn written(list: &JobList) -> String {
    let numbers = |job: &Job| {
        let [deadline, time] = [job.deadline, job.time].map(|it| list.time_scale.write(it.into()));
        [list.penalty_scale.write(job.penalty.into()), deadline, time]
    };
    let noun = list.noun();
    if list.jobs.is_empty() {
        return "0".into();
    } else if !list.names.are_given() {
        let rows = list.jobs.iter().map(|job| format!("\n{}", numbers(job).join(" ")));
        return format!("{noun} deadline time{}", joined(rows, ""));
    }
    let row = |job: &Job| {
        format!(",\n[{}, {}]", enquoted(&list.names.all()[job.number]), numbers(job).join(", "))
    };
    format!("[[name, {noun}, deadline, time]{}]", joined(list.jobs.iter().map(row), ""))
}

/// The value of `--columns`.
fn columns(text: &str) -> Result<Vec<Role>, Error> {
    let names = text.split(is_separator).filter(|name| !name.is_empty());
    let own = roles(names.clone());
    let is_unknown = |&(name, role): &(&str, &Role)| {
        matches!(role, Role::Other | Role::Unsupported) && !["skip", "-", "_"].contains(&name)
    };
    let is_twice = |role: &Role| own.iter().filter(|other| *other == role).count() > 1;
    Err(Error::Input(match names.zip(&own).find(is_unknown) {
        Some((name, _)) => {
            format!(
                "expected penalty, profit, deadline, time, name or skip, but found {}",
                quoted(name)
            )
        }
        None if are_enough(&own) && !USUAL.iter().any(is_twice) => return Ok(own),
        None => "expected one penalty, one deadline and at most one time".into(),
    }))
}
