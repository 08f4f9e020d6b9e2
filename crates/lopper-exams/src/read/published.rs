//! A timetable that was published earlier, or made by hand.

use super::calendar::{DATE, DAY, END, ROOM, START, When};
use super::details::{EXAM, TITLE};
use super::itc;
use super::sheet::{Column, Others, Sheet, text};
use super::values::{DateOrder, count, time};
use crate::session::{Seating, Session, Timetable};
use chrono::NaiveTime;
use lopper_model::Error;
use lopper_model::text::quoted;
use lopper_problems::read::table::Row;
use lopper_problems::timetable::{MOST_SLOTS, key};

const SLOT: Column = "slot,period,timeslot,time slot,slot number,period number,session";

pub struct Published {
    pub timetable: Timetable,
    /// For each exam, its first line, if it has one.
    pub lines: Vec<Option<usize>>,
    /// For each exam, a period and a room of it that the session does not have, in words.
    pub lost_periods: Vec<Option<String>>,
    pub lost_rooms: Vec<Option<String>>,
    pub names_rooms: bool,
    /// For each exam, the end that it gives and the seats that it gives in all its rooms.
    pub ends: Vec<Option<NaiveTime>>,
    pub seats: Vec<Option<u32>>,
    /// The lines and names of exams that nobody sits.
    pub strangers: Vec<(usize, String)>,
    /// The first line whose slot is not that of its date and time.
    pub misnumbered: Option<usize>,
}

fn sheet(source: &str) -> Result<Sheet, Error> {
    Sheet::read(
        source,
        &[EXAM, SLOT, DATE, DAY, START, END, ROOM, TITLE],
        &[&[EXAM, TITLE], &[SLOT, DATE, DAY]],
        Others::Ignored,
    )
}

/// The last slot of a timetable, for a session that has no periods of its own.
pub fn last_slot(source: &str) -> Result<usize, Error> {
    let sheet = sheet(source)?;
    if sheet.has(DAY) && !sheet.has(DATE) {
        return Err(sheet
            .headings
            .fault("number the slots through all the days, and remove the column of days"));
    } else if !sheet.has(SLOT) {
        return Err(sheet
            .headings
            .fault("this timetable has dates and no slots, so it needs --periods"));
    }
    let slots =
        sheet.rows.iter().map(|row| sheet.value(row, SLOT, |it| count(it, MOST_SLOTS as u32)));
    slots.into_iter().try_fold(1, |last, slot| Ok(last.max(slot?.unwrap_or(0) as usize)))
}

impl Published {
    pub fn read(session: &Session, source: &str, order: Option<DateOrder>) -> Result<Self, Error> {
        let exams = session.exams.len();
        let (timetable, lines, lost) =
            (Timetable::empty(exams), vec![None; exams], vec![None; exams]);
        let (strangers, misnumbered) = Default::default();
        let mut own = Self {
            timetable,
            lines,
            lost_periods: lost.clone(),
            lost_rooms: lost,
            names_rooms: true,
            ends: vec![None; exams],
            seats: vec![None; exams],
            strangers,
            misnumbered,
        };
        if let Some(solution) = itc::solution(session, source).filter(|_| !session.splits) {
            let (timetable, lines) = solution?;
            return Ok(Self {
                timetable,
                lines: (0..exams).map(|it| lines.get(it).copied()).collect(),
                ..own
            });
        }
        let sheet = sheet(source)?;
        let when = When::of(&sheet, order);
        own.names_rooms = sheet.has(ROOM) && session.has_rooms();
        for row in &sheet.rows {
            let names = [EXAM, TITLE].map(|it| sheet.cell(row, it));
            let Some(exam) =
                names.iter().flatten().find_map(|it| session.enrolments.exam_called(it).ok())
            else {
                own.strangers.push((
                    row.line,
                    sheet.needed(row, if sheet.has(EXAM) { EXAM } else { TITLE }, text)?,
                ));
                continue;
            };
            let (period, lost) = match own.period(session, &sheet, &when, row)? {
                Some(Ok(period)) => (Some(period), None),
                other => (None, other.and_then(Result::err)),
            };
            match own.lines[exam] {
                Some(line)
                    if (own.timetable.periods[exam], &own.lost_periods[exam])
                        != (period, &lost) =>
                {
                    return Err(row.fault(format!(
                        "line {line} gives {} another {}",
                        session.name(exam),
                        session.noun()
                    )));
                }
                line => own.lines[exam] = line.or(Some(row.line)),
            }
            (own.timetable.periods[exam], own.lost_periods[exam]) = (period, lost);
            let span =
                sheet.cell(row, START).and_then(|it| time(it.split_once(['-', '–'])?.1).ok());
            own.ends[exam] = sheet.value(row, END, time)?.or(span).or(own.ends[exam]);
            if let Some(cell) = sheet.cell(row, ROOM).filter(|_| own.names_rooms) {
                own.lost_rooms[exam] = add_rooms(session, cell, &mut own.timetable.seatings[exam])
                    .or(own.lost_rooms[exam].take());
            }
        }
        let stated = |all: &Seating| {
            all.iter()
                .map(|it| Some(it.1).filter(|&it| it > 0))
                .reduce(|a, b| Some(a?.saturating_add(b?)))
        };
        own.seats = own.timetable.seatings.iter().map(|it| stated(it).flatten()).collect();
        for (period, exams) in own.timetable.by_period(session.periods.len()).iter().enumerate() {
            exams
                .iter()
                .filter(|_| !session.has_rooms())
                .for_each(|&it| own.timetable.seatings[it] = vec![(0, session.exams[it].size())]);
            session.share_out(period, exams, &mut own.timetable.seatings);
        }
        Ok(own)
    }

    /// The end that it gives an exam and the end that the exam's duration gives it, if they differ.
    pub fn wrong_end(&self, session: &Session, exam: usize) -> Option<[NaiveTime; 2]> {
        let time = session.periods[self.timetable.periods[exam]?].time?;
        Some([self.ends[exam]?, time.after(session.exams[exam].minutes?)])
            .filter(|it| it[0] != it[1])
    }

    /// The period of a row, or else the words for one that the session lacks.
    fn period(
        &mut self,
        session: &Session,
        sheet: &Sheet,
        when: &When,
        row: &Row,
    ) -> Result<Option<Result<usize, String>>, Error> {
        let slot = sheet.cell(row, SLOT).map(|cell| {
            let by_name = || session.periods.iter().position(|it| key(&it.name) == key(cell));
            let number = count(cell, session.periods.len() as u32)
                .ok()
                .and_then(|it| (it as usize).checked_sub(1));
            number.or_else(by_name).ok_or_else(|| format!("{} {cell}", session.noun()))
        });
        let date = sheet.cell(row, if sheet.has(DATE) { DATE } else { DAY });
        let has_time = sheet.cell(row, START).is_some() || date.is_some_and(|it| it.contains(':'));
        if !session.has_dates() || date.is_none() || !has_time && slot.is_some() && !sheet.has(DATE)
        {
            return Ok(slot);
        } else if let Some(name) = sheet.cell(row, SLOT).filter(|_| !has_time) {
            // A name such as AM may come again on each day.
            let day = sheet.needed(row, DATE, |it| super::values::date(it, when.order))?;
            let on_the_day =
                |it: &usize| session.periods[*it].time.is_some_and(|it| it.date == day);
            let named =
                super::calendar::named_periods(session, name, when.order).unwrap_or_default();
            let found = Vec::from_iter(named.into_iter().filter(on_the_day));
            return Ok(Some(if let [only] = found[..] {
                Ok(only)
            } else {
                Err(format!("{} {name}", day.format("%a %-d %b")))
            }));
        }
        let (date, start, _) = when.read(row)?;
        let found = session
            .periods
            .iter()
            .position(|it| it.time.is_some_and(|it| (it.date, it.start) == (date, start)));
        if found.is_some()
            && slot.is_some_and(|it| it.ok() != found)
            && sheet.value(row, SLOT, |it| count(it, u32::MAX)).is_ok()
        {
            self.misnumbered.get_or_insert(row.line);
        }
        Ok(Some(
            found.ok_or_else(|| format!("{} {}", date.format("%a %-d %b"), start.format("%H:%M"))),
        ))
    }
}

/// Reads `Hall` or `Hall (120); Gym (30)`. Returns a name that is no room's.
fn add_rooms(session: &Session, cell: &str, seating: &mut Seating) -> Option<String> {
    let find = |name: &str| {
        let own = key(name.trim());
        session
            .rooms
            .iter()
            .position(|it| key(&it.name) == own || Some(&*key(&it.name)) == own.strip_prefix('\''))
    };
    let one = |piece: &str| {
        let counted = || {
            let (name, seats) = piece.trim().strip_suffix(')')?.rsplit_once('(')?;
            Some((find(name)?, seats.trim().parse().ok()?))
        };
        find(piece).map(|room| (room, 0)).or_else(counted)
    };
    let pieces = cell
        .split([';', '\n'])
        .flat_map(|it| it.split(move |own| ",+&/".contains(own) && one(it).is_none()));
    let mut lost = None;
    for piece in pieces.filter(|it| !it.trim().is_empty()) {
        match one(piece) {
            Some(part) => seating.extend(seating.iter().all(|it| it.0 != part.0).then_some(part)),
            None => lost = Some(quoted(piece.split(" (").next().unwrap_or(piece).trim())),
        }
    }
    lost
}
