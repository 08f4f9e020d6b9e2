//! Rewrites the layouts of a colouring or a timetable that are not read word by word.

use super::{Classes, is_colour};
use crate::common::answer::column;
use crate::common::answer::things::Things;
use crate::common::read::table;
use crate::common::read::table::Row;
use lopper_model::Error;
use lopper_model::text::joined;
use serde_json::{Map, Value};

/// The headings of a sheet's two columns.
const THING_HEADINGS: [&str; 10] = [
    "vertex", "node", "region", "state", "country", "exam", "course", "paper", "module", "subject",
];
const CLASS_HEADINGS: [&str; 5] = ["colour", "color", "slot", "timeslot", "period"];

const DAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/// The prefix of a slot's number. It ends in two spaces so that it cannot be an exam's name, as
/// "Slot 1" can.
const SLOT: &str = "timeslot  ";

/// Each thing with its class, on the line that it had, if the text has one of these layouts.
///
/// # Errors
/// If it gives days, where it matters which slot each one is.
pub(super) fn as_pairs(
    text: &str,
    things: Things,
    classes: Classes,
) -> Result<Option<String>, Error> {
    if classes.are_colours {
        return Ok(of_records(text).or_else(|| of_colour_lines(text, things)));
    }
    let by_days = of_days_and_slots(text)
        .or_else(|| of_day_lines(text, things))
        .or_else(|| of_slot_columns(text, true));
    match by_days {
        Some(pairs) if !classes.are_alike => {
            let line = pairs.lines().take_while(|line| line.is_empty()).count() + 1;
            Err(Error::Line(
                line,
                "the rules or seats go by slot, so give only the slots' numbers, and no days"
                    .into(),
            ))
        }
        _ => Ok(by_days.or_else(|| of_records(text)).or_else(|| of_slot_columns(text, false))),
    }
}

/// The text without what would be misread in it: the `#` of `#ff0000`, which begins a comment, and
/// the `Slot 1` that begins a line of lopper's own.
pub(super) fn plain(text: &str, are_colours: bool) -> String {
    if !are_colours {
        let is_own = |rest: &&str| rest.contains("): ") || rest.ends_with(" is free");
        let line = |line: &str| match line.strip_prefix("Slot ").filter(is_own) {
            Some(rest) => format!("{SLOT}{rest}"),
            None => line.into(),
        };
        return joined(text.lines().map(line), "\n");
    }
    let mut parts = text.split('#');
    let mut plain = parts.next().unwrap_or_default().to_string();
    for part in parts {
        let code = part.split(|it: char| !it.is_alphanumeric()).next().unwrap_or_default();
        let is_short = code.len() == 3 && (code.starts_with('0') || code.parse::<u16>().is_err());
        let is_code =
            (code.len() == 6 || is_short) && code.bytes().all(|it| it.is_ascii_hexdigit());
        plain.extend([if is_code { "c" } else { "#" }, part]);
    }
    plain
}

fn pair(thing: &str, class: &dyn std::fmt::Display) -> String {
    // A colour such as "light blue" becomes one word.
    let mut class = class.to_string();
    if class.trim_start_matches('"').starts_with(|it: char| it.is_alphabetic() || it == '#')
        && !table::says(&class, &CLASS_HEADINGS)
    {
        class = format!("c{}", String::from_iter(class.chars().filter(|it| it.is_alphanumeric())));
    }
    format!("{thing}: {class}").replace(['\n', '\r'], " ")
}

/// Joins some texts so that each stands on its given line. The line numbers must ascend.
fn in_place(rows: impl Iterator<Item = (usize, String)>) -> String {
    let (mut text, mut last) = (String::new(), 1);
    for (line, row) in rows {
        text.extend(std::iter::repeat_n('\n', line - std::mem::replace(&mut last, line)));
        text += &row;
    }
    text
}

/// Each line that is not empty, cut at its one colon, with its number.
fn labelled(text: &str) -> Option<Vec<(usize, &str, &str)>> {
    let mut lines = Vec::new();
    for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
        let (label, rest) = line.split_once(": ").filter(|(_, rest)| !rest.contains(':'))?;
        lines.push((number, label.trim(), rest.trim()));
    }
    Some(lines)
}

/// A line such as `A: light blue` for each vertex.
fn of_colour_lines(text: &str, things: Things) -> Option<String> {
    let lines = labelled(text).filter(|lines| lines.len() == things.count)?;
    let is_shade = |rest: &str| rest.rsplit_once(' ').is_some_and(|(_, last)| is_colour(last));
    let is_plain = |rest: &str| rest.chars().all(|it| it.is_alphanumeric() || it == ' ');
    let fits = lines.iter().any(|it| is_shade(it.2)) && lines.iter().all(|it| is_plain(it.2));
    fits.then(|| in_place(lines.iter().map(|(line, thing, rest)| (*line, pair(thing, rest)))))
}

fn weekday(text: &str) -> Option<usize> {
    DAYS.iter().position(|day| table::says(text, &[day, &day[..3]]))
}

/// A line such as `Monday: Art, English` for each slot, in order.
fn of_day_lines(text: &str, things: Things) -> Option<String> {
    let is_day =
        |label: &str| weekday(label).is_some() && !things.names.iter().any(|it| it == label);
    let lines = labelled(text).filter(|lines| lines.iter().all(|it| is_day(it.1)))?;
    let slot = |label| lines.iter().take_while(|it| it.1 != label).count() + 1;
    Some(in_place(lines.iter().map(|it| (it.0, format!("{SLOT}{}: {}", slot(it.1), it.2)))))
}

/// A sheet in which a day, with any slot of that day, names the period.
fn of_days_and_slots(text: &str) -> Option<String> {
    let (_, (exam, day, slot), rows) = table::headed(text, |row| {
        let slot = column(row, &CLASS_HEADINGS).or(column(row, &["time", "session"]));
        let (exam, day) = (column(row, &THING_HEADINGS)?, column(row, &["day", "date"])?);
        (exam != day).then_some((exam, day, slot.unwrap_or(day)))
    })?;
    let rows = Vec::from_iter(rows);
    // Numbers sort by their length first.
    let rank = |cell: &str| (weekday(cell), cell.len(), cell.to_lowercase());
    let period = |row: &Row| [day, slot].map(|column| rank(row.get(column)));
    let periods = std::collections::BTreeSet::from_iter(rows.iter().map(period));
    Some(in_place(rows.iter().map(|row| {
        let number = periods.range(..=period(row)).count();
        let is_given = !row.get(day).is_empty() && !row.get(slot).is_empty();
        (
            row.line,
            if is_given {
                format!("{}: {SLOT}{number}", row.get(exam))
            } else {
                row.get(exam).into()
            },
        )
    })))
}

/// A sheet with a column for each slot, or for each day.
fn of_slot_columns(text: &str, are_days: bool) -> Option<String> {
    let slot = |(cell, place): (&String, usize)| match &table::words(cell)[..] {
        _ if are_days => weekday(cell).map(|_| place),
        [word, number] if CLASS_HEADINGS.contains(&word.as_str()) => number.parse().ok(),
        _ => None,
    };
    let (_, slots, rows) = table::headed(text, |row| {
        let slots: Vec<usize> = row.cells.iter().zip(1..).map(slot).collect::<Option<_>>()?;
        (slots.len() > 1 && slots.is_sorted_by(|a, b| a < b)).then_some(slots)
    })?;
    let rows = Vec::from_iter(rows);
    let line = |row: &Row| {
        let cells = row.cells.iter().zip(&slots).filter(|(exam, _)| !exam.is_empty());
        (row.line, joined(cells.map(|(exam, slot)| format!("{exam}: {SLOT}{slot}")), "; "))
    };
    rows.iter().all(|row| row.cells.len() <= slots.len()).then(|| in_place(rows.iter().map(line)))
}

/// `THING: CLASS` on a line for each member of a JSON object, each of a list of records, or each row of a sheet with headings.
fn of_records(text: &str) -> Option<String> {
    let bare = text.trim_matches(|it: char| it.is_whitespace() || "[],".contains(it));
    if let Ok(objects) = serde_json::from_str::<Vec<Map<String, Value>>>(&format!("[{bare}]")) {
        let record = |object: &Map<String, Value>| {
            let member =
                |known| object.iter().find(|(key, _)| table::says(key, known)).map(|it| it.1);
            let (thing, class) = (member(&THING_HEADINGS)?, member(&CLASS_HEADINGS)?);
            Some(pair(&thing.as_str().map_or_else(|| thing.to_string(), String::from), class))
        };
        return match &objects[..] {
            [] => None,
            [only] => Some(joined(only.iter().map(|(key, value)| pair(key, value)), "\n")),
            records => Some(records.iter().map(record).collect::<Option<Vec<_>>>()?.join("\n")),
        };
    }
    let columns = |row: &Row| {
        let is_heading =
            |cell: &String, known| table::says(cell, known) && !cell.contains(char::is_numeric);
        let class = row.cells.iter().position(|cell| is_heading(cell, &CLASS_HEADINGS))?;
        let thing = row.cells.iter().position(|cell| is_heading(cell, &THING_HEADINGS))?;
        (thing != class && !row.cells.iter().any(|cell| cell.contains(char::is_numeric)))
            .then_some((thing, class))
    };
    let (_, (thing, class), rows) = table::headed(text, columns)?;
    Some(in_place(rows.map(|row| (row.line, pair(row.get(thing), &row.get(class))))))
}
