//! Dates, times, durations and extra time, as people write them.

use crate::session::ExtraTime;
use chrono::{Datelike, NaiveDate, NaiveTime, Weekday};
use lopper_model::Error;
use lopper_model::input::expected;
use lopper_model::text::{grouped, quoted};
use lopper_problems::read::table::says;

const LONGEST: u32 = 24 * 60;
const MINUTES: [&str; 5] = ["m", "min", "mins", "minute", "minutes"];
const HOURS: [&str; 5] = ["h", "hr", "hrs", "hour", "hours"];

/// The order of the numbers in a date such as 05/06/2027.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl DateOrder {
    pub const NAMED: [(&str, Self); 2] = [("dmy", Self::DayFirst), ("mdy", Self::MonthFirst)];

    /// The order that some dates show, because one of them makes sense in no other.
    pub fn shown_by<'a>(mut cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        cells.find_map(|cell| {
            match Self::NAMED.map(|it| date(split_time(cell).0, Some(it.1)).is_ok()) {
                [true, false] => Some(Self::DayFirst),
                [false, true] => Some(Self::MonthFirst),
                _ => None,
            }
        })
    }
}

/// Parts `2027-05-10 09:00` into its date and its time.
pub fn split_time(cell: &str) -> (&str, Option<&str>) {
    let start = cell.find(':').and_then(|colon| cell[..colon].rfind([' ', 'T']));
    start
        .map_or((cell, None), |at| (cell[..at].trim_end_matches([',', ' ']), Some(&cell[at + 1..])))
}

pub fn date(cell: &str, order: Option<DateOrder>) -> Result<NaiveDate, Error> {
    let words =
        cell.split([' ', ',', '/', '-', '.', ':']).filter(|it| !it.is_empty() && *it != "of");
    let (weekdays, words): (Vec<&str>, Vec<&str>) =
        words.partition(|it| it.parse::<Weekday>().is_ok());
    let bare = |word: &&str| match word.starts_with(char::is_numeric) {
        true => word.trim_end_matches(char::is_alphabetic).to_string(),
        false => word.chars().take(3).collect(),
    };
    let plain = Vec::from_iter(words.iter().map(bare)).join(" ");
    let year =
        if words.iter().any(|it| it.len() == 4 && it.parse::<u16>().is_ok()) { "%Y" } else { "%y" };
    let fits = |date: &NaiveDate| {
        date.year() >= 1970 && weekdays.iter().all(|it| it.parse() == Ok(date.weekday()))
    };
    let read = |format: &str| NaiveDate::parse_from_str(&plain, &format.replace('Y', year)).ok();
    let is_iso = words.first().is_some_and(|it| it.len() == 4);
    // Only day-first dates are written with dots.
    let order = if cell.contains('.') { Some(DateOrder::DayFirst) } else { order };
    let formats = [
        ("Y %m %d", is_iso),
        ("%d %b Y", true),
        ("%b %d Y", true),
        ("%d %m Y", order != Some(DateOrder::MonthFirst)),
        ("%m %d Y", order != Some(DateOrder::DayFirst)),
    ];
    let all = Vec::from_iter(
        formats.iter().filter(|it| it.1 && words.len() == 3).filter_map(|it| read(it.0)),
    );
    match (&Vec::from_iter(all.iter().copied().filter(fits))[..], all.first()) {
        (&[one, other], _) if one != other => Err(Error::Input(format!(
            "{} could be {} or {}; say which with --dates dmy or --dates mdy",
            quoted(cell),
            one.format("%-d %B"),
            other.format("%-d %B")
        ))),
        (&[date, ..], _) => Ok(date),
        (_, Some(date)) if !weekdays.is_empty() => Err(Error::Input(format!(
            "{} is a {}, not a {}",
            date.format("%-d %B %Y"),
            date.format("%A"),
            weekdays[0]
        ))),
        _ => Err(expected("a date with its year, such as 2027-05-10", cell)),
    }
}

pub fn time(cell: &str) -> Result<NaiveTime, Error> {
    let plain = cell
        .to_lowercase()
        .replace("a.m.", "am")
        .replace("p.m.", "pm")
        .replace("12 noon", "noon")
        .replace("noon", "12pm")
        .replace(char::is_whitespace, "");
    let half = ["am", "pm"].into_iter().find(|it| plain.ends_with(it));
    let digits = plain.trim_end_matches(half.unwrap_or("h"));
    let parts = match digits.len() {
        3 | 4 if digits.bytes().all(|it| it.is_ascii_digit()) => {
            vec![&digits[..digits.len() - 2], &digits[digits.len() - 2..]]
        }
        _ => digits.split([':', '.', 'h']).collect(),
    };
    let numbers: Option<Vec<u32>> = parts.iter().map(|it| it.parse().ok()).collect();
    let time = match (numbers.as_deref(), half) {
        // A spreadsheet turns 9.30 into 9.3, which could as well be 9.3 hours.
        _ if parts.get(1).is_some_and(|it| it.len() != 2) => None,
        (Some(&[hour @ 1..=12, ref rest @ ..]), Some(half)) if rest.len() <= 2 => {
            NaiveTime::from_hms_opt(
                hour % 12 + if half == "pm" { 12 } else { 0 },
                *rest.first().unwrap_or(&0),
                0,
            )
        }
        (Some(&[hour, minute] | &[hour, minute, 0..60]), None) => {
            NaiveTime::from_hms_opt(hour, minute, 0)
        }
        _ => None,
    };
    time.ok_or_else(|| expected("a time such as 09:00 or 1:30 pm", cell))
}

/// The numbers of a cell, each with the unit that follows it.
fn quantities(cell: &str) -> Option<Vec<(f64, String)>> {
    let (plain, mut all) = (cell.to_lowercase().replace(',', "."), Vec::new());
    let (mut rest, is_digit) =
        (plain.trim_start_matches(['+', ' ']), |it: char| it.is_ascii_digit() || it == '.');
    while !rest.is_empty() {
        let (number, after) = rest.split_at(rest.find(|it| !is_digit(it)).unwrap_or(rest.len()));
        let (unit, after) =
            after.split_at(after.find(|it: char| it.is_ascii_digit()).unwrap_or(after.len()));
        all.push((
            number.parse().ok()?,
            unit.trim_matches([' ', '.']).trim_end_matches(" and").into(),
        ));
        rest = after;
    }
    Some(all)
}

/// A duration in minutes. `heading` may give the unit of a bare number.
pub fn minutes(cell: &str, heading: &str) -> Result<u32, Error> {
    let all = quantities(cell).unwrap_or_default();
    let is_minutes = |unit: &str| unit.is_empty() || MINUTES.contains(&unit);
    let is_like_a_clock = cell
        .split_once(['.', ','])
        .is_some_and(|it| ["3", "30", "15", "45", "20", "40"].contains(&it.1));
    let minutes = match &Vec::from_iter(all.iter().map(|it| (it.0, &*it.1)))[..] {
        &[(hours, "")] if says(heading, &HOURS) && is_like_a_clock => {
            return Err(Error::Input(format!(
                "{cell} could be {hours} hours, or hours and minutes; write {hours} h or {}",
                cell.replace(['.', ','], ":")
            )));
        }
        &[(hours, "")] if says(heading, &HOURS) => 60.0 * hours,
        &[(number @ ..=12.0, "")] if number > 0.0 && (number < 5.0 || !says(heading, &MINUTES)) => {
            return Err(Error::Input(format!(
                "{number} could be hours or minutes; write {number} h or {number} min"
            )));
        }
        &[(hours, unit)] if HOURS.contains(&unit) => 60.0 * hours,
        &[(minutes, unit)] if is_minutes(unit) => minutes,
        &[(hours, ":"), (minutes, "")] | &[(hours, ":"), (minutes, ":"), (0.0, "")] => {
            60.0 * hours + minutes
        }
        &[(hours, unit), (minutes, last)] if HOURS.contains(&unit) && is_minutes(last) => {
            60.0 * hours + minutes
        }
        _ => 0.0,
    };
    let is_sound = (1.0..=f64::from(LONGEST)).contains(&minutes);
    is_sound
        .then(|| minutes.round() as u32)
        .ok_or_else(|| expected("a duration of up to a day, such as 90, 1:30 or 1.5 h", cell))
}

pub fn extra_time(cell: &str, heading: &str) -> Result<ExtraTime, Error> {
    let percent = |percent: f64| Ok(ExtraTime { percent: percent.round() as u32, minutes: 0 });
    let is_percent = heading.contains('%') || says(heading, &["percent", "percentage"]);
    let all = quantities(cell).unwrap_or_default();
    match &Vec::from_iter(all.iter().map(|it| (it.0, &*it.1)))[..] {
        _ if ["no", "n", "false"].contains(&&*cell.to_lowercase()) => percent(0.0),
        &[(number @ ..=500.0, "%" | "percent")] | &[(number @ 0.0, _)] => percent(number),
        &[(factor @ 1.0..=6.0, "x" | "×")] => percent(100.0 * (factor - 1.0)),
        // A spreadsheet keeps 25% as 0.25.
        &[(share @ ..=1.0, "")] if !says(heading, &HOURS) && (share < 1.0 || is_percent) => {
            percent(100.0 * share)
        }
        &[(number @ 2.0..=500.0, "")] if is_percent => percent(number),
        &[(number, "")] if !says(heading, &MINUTES) && !says(heading, &HOURS) => {
            Err(Error::Input(format!(
                "{number} could be a percentage, a factor or minutes; write it as 25%, 1.25x or 15 min"
            )))
        }
        _ => match minutes(cell, heading) {
            Ok(minutes) => Ok(ExtraTime { percent: 0, minutes }),
            Err(_) => Err(expected("extra time such as 25% or 15 min", cell)),
        },
    }
}

/// A whole number, which a spreadsheet may have given a `.0` or a separator of thousands.
pub fn count(cell: &str, most: u32) -> Result<u32, Error> {
    let number = lopper_problems::read::number::whole(cell).filter(|&it| it <= most as usize);
    number
        .map(|it| it as u32)
        .ok_or_else(|| expected(&format!("a whole number from 0 to {}", grouped(most)), cell))
}

pub fn yes(cell: &str) -> Result<bool, Error> {
    match &*cell.to_lowercase() {
        "yes" | "y" | "x" | "1" | "true" | "✓" => Ok(true),
        "no" | "n" | "0" | "false" => Ok(false),
        _ => Err(expected("yes or no", cell)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_the_same_however_it_is_written_or_else_refused() {
        let wanted = NaiveDate::from_ymd_opt(2027, 5, 10).unwrap();
        for cell in [
            "2027-05-10",
            "2027/5/10",
            "10.05.2027",
            "10 May 2027",
            "May 10th, 2027",
            "10-May-27",
            "Mon 10/05/2027",
            "Monday, 5/10/27",
        ] {
            assert_eq!(date(cell, None).unwrap(), wanted, "{cell}");
        }
        assert_eq!(date("5/10/2027", Some(DateOrder::MonthFirst)).unwrap(), wanted);
        for (cell, cause) in [
            ("10/05/2027", "--dates"),
            ("Tue 10 May 2027", "is a Monday"),
            ("10 May", "its year"),
            ("2027-02-30", "a date"),
        ] {
            assert!(date(cell, None).unwrap_err().to_string().contains(cause), "{cell}");
        }
    }

    #[test]
    fn times_and_durations_are_read_in_their_usual_forms() {
        for cell in
            ["13:30", "13:30:00", "1:30 PM", "1.30pm", "13.30", "1330", "13h30", "1:30 p.m."]
        {
            assert_eq!(time(cell).unwrap().to_string(), "13:30:00", "{cell}");
        }
        for cell in
            ["90", "90.0", "90 min", "1:30", "01:30:00", "1h30", "1,5 h", "1 hour 30 minutes"]
        {
            assert_eq!(minutes(cell, "Duration").unwrap(), 90, "{cell}");
        }
        assert_eq!(minutes("2", "Length (hours)").unwrap(), 120);
        assert!(minutes("1.5", "Minutes").is_err() && minutes("1.30", "Hours").is_err());
        assert!(["9.3", "10.05.2027", "25:00", "9", "é"].iter().all(|it| time(it).is_err()));
        assert!(["2", "0", "-90", "two", "1e9"].iter().all(|it| minutes(it, "Duration").is_err()));
    }

    #[test]
    fn extra_time_is_a_share_or_some_minutes() {
        for (cell, heading) in [
            ("25%", ""),
            ("+25 %", ""),
            ("0.25", ""),
            ("1.25x", ""),
            ("25", "Extra (%)"),
            ("15 min", ""),
            ("15", "Extra minutes"),
        ] {
            assert_eq!(extra_time(cell, heading).unwrap().added_to(60), 75, "{cell}");
        }
        assert!(["25", "yes", "1.25"].iter().all(|it| extra_time(it, "Extra time").is_err()));
    }
}
