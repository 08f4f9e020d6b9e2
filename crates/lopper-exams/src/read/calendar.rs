//! The sheets of periods and of rooms, and the ways in which other sheets name periods.

use super::sheet::{Column, Others, Sheet, text};
use super::values::{DateOrder, count, date, minutes, split_time, time};
use crate::session::{Period, Room, Session, Time};
use chrono::{Datelike, NaiveTime, Timelike, Weekday};
use lopper_model::text::{counted, quoted};
use lopper_model::{Error, within};
use lopper_problems::read::table::Row;
use lopper_problems::timetable::{MOST_SLOTS, key, rules};

pub const MOST_ROOMS: usize = 1000;
pub const MOST_SEATS: u32 = 1_000_000;
pub const HEAVIEST: u32 = 10_000;

pub const PERIOD: Column = "period,slot,session,period number,period name,slot number,timeslot,time slot,name,id,no,number";
pub const DATE: Column = "date,exam date";
pub const DAY: Column = "day,weekday";
pub const START: Column = "start,time,start time,starts,begin,begins,from";
pub const END: Column = "end,end time,ends,finish,finish time,to,until";
pub const LENGTH: Column = "minutes,duration,length,hours,mins,duration minutes,length minutes,duration mins,duration hours";
const PENALTY: Column = "penalty,cost,weight";
pub const ROOM: Column = "room,rooms,room name,venue,venues,hall,location";
const SEATS: Column = "seats,capacity,size,desks,places,exam capacity,number of seats";
const UNAVAILABLE: Column = "unavailable,not available,barred,closed";
const AVAILABLE: Column = "available,only";

/// The columns of a sheet that say when something begins.
pub struct When<'a> {
    sheet: &'a Sheet,
    dates: Column,
    pub order: Option<DateOrder>,
}

impl<'a> When<'a> {
    pub fn of(sheet: &'a Sheet, order: Option<DateOrder>) -> Self {
        let dates = if sheet.has(DATE) { DATE } else { DAY };
        let order = order.or_else(|| {
            DateOrder::shown_by(sheet.rows.iter().filter_map(|it| sheet.cell(it, dates)))
        });
        Self { sheet, dates, order }
    }

    /// The date and the start of a row, and its end if the start is a span such as `09:00-11:00`.
    pub fn read(
        &self,
        row: &Row,
    ) -> Result<(chrono::NaiveDate, NaiveTime, Option<NaiveTime>), Error> {
        let sheet = self.sheet;
        let weekday = sheet
            .cell(row, DAY)
            .filter(|it| it.parse::<Weekday>().is_ok() && self.dates == DATE)
            .unwrap_or("");
        let day = sheet.needed(row, self.dates, |it| {
            date(format!("{weekday} {}", split_time(it).0).trim(), self.order)
        })?;
        let beside = sheet.cell(row, self.dates).and_then(|it| split_time(it).1);
        let cell =
            sheet.cell(row, START).or(beside).ok_or_else(|| row.fault("no start is given"))?;
        let (start, end) =
            cell.split_once(['-', '–']).map_or((cell, None), |it| (it.0, Some(it.1)));
        Ok((
            day,
            time(start).map_err(|it| row.fault(it))?,
            end.map(time).transpose().map_err(|it| row.fault(it))?,
        ))
    }
}

/// The periods in the order of time, and the order of dates that they show.
pub fn periods(
    source: &str,
    order: Option<DateOrder>,
) -> Result<(Vec<Period>, Option<DateOrder>), Error> {
    let sheet = Sheet::read(
        source,
        &[PERIOD, DATE, DAY, START, END, LENGTH, PENALTY],
        &[&[DATE, DAY]],
        Others::Refused,
    )?;
    within(sheet.rows.len(), MOST_SLOTS, "periods")?;
    let (when, mut periods) = (When::of(&sheet, order), Vec::new());
    for row in &sheet.rows {
        let (date, start, end) = when.read(row)?;
        let until = sheet.value(row, END, time)?.or(end).map(|end| (end - start).num_minutes());
        let minutes =
            match (sheet.value(row, LENGTH, |it| minutes(it, sheet.heading(LENGTH)))?, until) {
                (_, Some(..=0)) => {
                    return Err(row.fault(
                        "this period ends before it starts; use the 24-hour clock, or write pm",
                    ));
                }
                (Some(given), Some(until)) if i64::from(given) != until => {
                    return Err(row.fault(format!(
                        "from its start to its end is {until} minutes, not {given}"
                    )));
                }
                (given, until) => given
                    .or(until.map(|it| it as u32))
                    .ok_or_else(|| row.fault("neither an end nor its minutes are given"))?,
            };
        if start.hour() < 6
            && sheet
                .cell(row, START)
                .is_some_and(|it| !it.starts_with('0') && !it.contains(char::is_alphabetic))
        {
            return Err(
                row.fault("this period starts at night; use the 24-hour clock, or write am or pm")
            );
        }
        let (name, penalty) =
            (sheet.value(row, PERIOD, text)?, sheet.value(row, PENALTY, |it| count(it, HEAVIEST))?);
        let period = Period {
            time: Some(Time { date, start, minutes }),
            name: name.unwrap_or_default(),
            penalty: penalty.unwrap_or(0),
        };
        periods.push((Time { date, start, minutes }, period, row));
    }
    periods.sort_by_key(|it| it.0);
    for pair in periods.windows(2) {
        let [(first, _, earlier), (second, _, row)] = pair else { continue };
        let gap = second.date.and_time(second.start) - first.date.and_time(first.start);
        if gap.num_minutes() < first.minutes.into() {
            return Err(row.fault(format!(
                "this period overlaps that of line {}, so a student could get two exams at once",
                earlier.line
            )));
        }
    }
    let is_misnumbered = |(place, it): &(usize, &(Time, Period, &Row))| {
        count(&it.1.name, u32::MAX).is_ok_and(|own| own as usize != place + 1)
    };
    if let Some((place, (.., row))) = periods.iter().enumerate().find(is_misnumbered) {
        return Err(row.fault(format!("periods are numbered from 1 through all the days, in the order of time, so this is period {}", place + 1)));
    } else if periods.is_empty() {
        return Err(Error::Input("there is no period in it".into()));
    }
    Ok((periods.into_iter().map(|it| it.1).collect(), when.order))
}

pub fn rooms(
    source: &str,
    session: &Session,
    order: Option<DateOrder>,
) -> Result<Vec<Room>, Error> {
    const NAME: Column = "name";
    let known = [ROOM, SEATS, UNAVAILABLE, AVAILABLE, PENALTY, NAME];
    let sheet = Sheet::read(source, &known, &[&[ROOM, NAME], &[SEATS]], Others::Refused)?;
    within(sheet.rows.len(), MOST_ROOMS, "rooms")?;
    let mut rooms = Vec::<Room>::new();
    for row in &sheet.rows {
        let name = sheet.needed(row, if sheet.has(ROOM) { ROOM } else { NAME }, text)?;
        let why = match key(&name) {
            own if rooms.iter().any(|it| key(&it.name) == own) => {
                Some("an earlier row has this room; give each room one row")
            }
            own if ["total", "totals", "sum"].contains(&&*own) => {
                Some("this is a total, and not a room; remove the row")
            }
            own if own.contains(';') => {
                Some("a room's name cannot have a semicolon, which parts the rooms of an exam")
            }
            _ => None,
        };
        why.map_or(Ok(()), |why| Err(row.fault(why)))?;
        let seats = sheet.needed(row, SEATS, |it| count(it, MOST_SEATS))?;
        let named = |column| sheet.value(row, column, |it| named_periods(session, it, order));
        let (only, never) = (named(AVAILABLE)?, named(UNAVAILABLE)?.unwrap_or_default());
        let is_open = |period| {
            only.as_ref().is_none_or(|it| it.contains(&period)) && !never.contains(&period)
        };
        let seats =
            (0..session.periods.len()).map(|it| if is_open(it) { seats } else { 0 }).collect();
        rooms.push(Room {
            name,
            seats,
            penalty: sheet.value(row, PENALTY, |it| count(it, HEAVIEST))?.unwrap_or(0),
        });
    }
    if rooms.is_empty() { Err(Error::Input("there is no room in it".into())) } else { Ok(rooms) }
}

/// The periods that a cell names: by numbers, or by a list of names, dates, weekdays and times of day.
pub fn named_periods(
    session: &Session,
    cell: &str,
    order: Option<DateOrder>,
) -> Result<Vec<usize>, Error> {
    let count = session.periods.len();
    let is_a_date =
        |piece: &str| date(split_time(piece).0, order.or(Some(DateOrder::DayFirst))).is_ok();
    let pieces = cell.split([';', '|', '\n']).flat_map(|it| {
        it.split(move |own| own == ',' && !(is_a_date(it) && it.contains(char::is_alphabetic)))
    });
    let mut periods = Vec::new();
    for piece in pieces.map(str::trim).filter(|it| !it.is_empty()) {
        let called =
            Vec::from_iter((0..count).filter(|&it| key(&session.periods[it].name) == key(piece)));
        periods.extend(match rules::slots(piece) {
            _ if !called.is_empty() => called,
            Ok(slots) if session.has_dates() && slots.last() >= Some(&count) => {
                return Err(Error::Input(format!(
                    "{} goes past the last of the {}",
                    quoted(piece),
                    counted(count, "period")
                )));
            }
            Ok(slots) => slots,
            Err(why) if !session.has_dates() => return Err(why),
            Err(_) => by_the_calendar(session, piece, order)?,
        });
    }
    Ok(periods)
}

/// A date, a span of dates or a weekday, and then perhaps a start, `am` or `pm`. Either may stand alone.
fn by_the_calendar(
    session: &Session,
    piece: &str,
    order: Option<DateOrder>,
) -> Result<Vec<usize>, Error> {
    let plain = piece.to_lowercase();
    let (rest, last) = plain.rsplit_once(' ').unwrap_or(("", &plain));
    let is_late = [["am", "morning", "mornings"], ["pm", "afternoon", "afternoons"]]
        .iter()
        .position(|it| it.contains(&last));
    let (day, start) = match split_time(&plain) {
        _ if time(&plain).is_ok() => ("", Some(&*plain)),
        (_, None) if is_late.is_some() => (rest, None),
        parts => parts,
    };
    let start = start.map(time).transpose()?;
    let weekday = day.trim_end_matches('s').parse::<Weekday>().ok();
    let (first, until) = day.split_once(" to ").or(day.split_once(" - ")).unwrap_or((day, day));
    let unknown = |why: Error| match why.to_string().starts_with("expected") {
        true => lopper_model::input::expected(
            "periods, such as 3, 1-4, 2027-05-10, 2027-05-10 09:00 or Friday pm",
            piece,
        ),
        false => why,
    };
    let dates = match day.is_empty() || weekday.is_some() {
        true => None,
        false => Some(date(first, order).map_err(unknown)?..=date(until, order).map_err(unknown)?),
    };
    let fits = |own: Time| {
        dates.as_ref().is_none_or(|it| it.contains(&own.date))
            && weekday.is_none_or(|it| it == own.date.weekday())
            && start.map_or(is_late.is_none_or(|it| it as u32 == own.start.hour() / 12), |it| {
                it == own.start
            })
    };
    let found = Vec::from_iter(
        (0..session.periods.len()).filter(|&it| session.periods[it].time.is_some_and(fits)),
    );
    if found.is_empty() {
        Err(Error::Input(format!("no period is at {}", quoted(piece))))
    } else {
        Ok(found)
    }
}
