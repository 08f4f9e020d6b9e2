//! A timetable for people, for spreadsheets and for programs.

mod hand_outs;
mod ics;
mod summary;

use crate::moves::{self, Move};
use crate::read::published::Published;
use crate::session::{Session, Timetable};
use lopper_model::agenda::{Agenda, Day, Entry};
use lopper_model::escape::{spreadsheet, terminal};
use lopper_model::text::{counted, joined};
use lopper_model::{Answer, Contents, Error, Export, FOLDER};
use lopper_problems::timetable::{csv, page};
use serde_json::Value;

/// A timetable with no fault.
pub struct Report<'a> {
    session: &'a Session,
    timetable: Timetable,
    /// For a repair: the timetable before it, and what has moved.
    repair: Option<(&'a Published, Vec<Move>)>,
}

impl Session {
    pub fn can_export(&self, extension: &str) -> Result<(), Error> {
        match extension {
            "sln" if self.splits => {
                Err(Error::Input("a .sln file is for an instance of ITC 2007".into()))
            }
            "ics" | FOLDER if !self.has_dates() => {
                Err(Error::Input("calendars and hand-outs need dates; give --periods".into()))
            }
            _ => Ok(()),
        }
    }
}

impl<'a> Report<'a> {
    pub fn new(session: &'a Session, timetable: Timetable, old: Option<&'a Published>) -> Self {
        let repair = old.map(|old| (old, moves::between(session, old, &timetable)));
        Self { session, timetable, repair }
    }

    fn period(&self, exam: usize) -> usize {
        self.timetable.periods[exam].unwrap_or(0)
    }

    /// The exams in the order of time.
    fn in_order(&self) -> Vec<usize> {
        self.timetable.by_period(self.session.periods.len()).concat()
    }

    fn minutes(&self, exam: usize) -> u32 {
        let whole = self.session.periods[self.period(exam)].time.map_or(0, |it| it.minutes);
        self.session.exams[exam].minutes.unwrap_or(whole)
    }

    fn rooms(&self, exam: usize) -> Vec<&str> {
        let names = self.timetable.seatings[exam].iter().map(|it| &*self.session.rooms[it.0].name);
        names.filter(|it| !it.is_empty()).collect()
    }

    /// What may be published. It shows no student, and nobody's extra time.
    fn agenda(&self) -> Agenda {
        let (session, mut days) = (self.session, Vec::<Day>::new());
        for exam in self.in_order() {
            let (own, time) = (&session.exams[exam], session.periods[self.period(exam)].time);
            let heading = time.map_or(format!("Slot {}", self.period(exam) + 1), |it| it.day());
            if days.last().is_none_or(|it| it.heading != heading) {
                days.push(Day { heading, entries: Vec::new() });
            }
            let (time, place) = (
                time.map_or(String::new(), |it| it.span(self.minutes(exam))),
                self.rooms(exam).join(", "),
            );
            let entry = Entry { time, name: own.name.clone(), title: own.title.clone(), place };
            days.last_mut().into_iter().for_each(|day| day.entries.push(entry.clone()));
        }
        Agenda { days }
    }

    /// A row for each exam. `--from` and `check` read it back.
    fn csv(&self) -> String {
        let session = self.session;
        let has_titles = session.exams.iter().any(|it| !it.title.is_empty());
        let wanted = [
            true,
            true,
            true,
            has_titles,
            session.has_dates(),
            session.has_dates(),
            session.has_dates(),
            session.has_rooms(),
        ];
        let row = |exam: usize| {
            let (own, time) = (&session.exams[exam], session.periods[self.period(exam)].time);
            let [date, start, end] = time.map_or_else(Default::default, |it| {
                [
                    it.date.to_string(),
                    it.start.format("%H:%M").to_string(),
                    it.after(self.minutes(exam)).format("%H:%M").to_string(),
                ]
            });
            let (slot, rooms) = (
                (self.period(exam) + 1).to_string(),
                session.place(&self.timetable.seatings[exam]),
            );
            [
                spreadsheet(&own.name),
                slot,
                own.size().to_string(),
                spreadsheet(&own.title),
                date,
                start,
                end,
                spreadsheet(&rooms),
            ]
        };
        let headings = ["exam", "slot", "students", "title", "date", "start", "end", "rooms"]
            .map(String::from);
        let rows = [headings].into_iter().chain(self.in_order().into_iter().map(row));
        marked(csv(
            rows.map(|row| row.into_iter().zip(wanted).filter(|it| it.1).map(|it| it.0).collect())
        ))
    }

    fn sln(&self) -> String {
        let line = |exam: usize| {
            format!("{}, {}\n", self.period(exam), self.timetable.seatings[exam][0].0)
        };
        (0..self.session.exams.len()).map(line).collect()
    }
}

/// Without the mark, a spreadsheet reads the file in a legacy code page.
fn marked(csv: String) -> String {
    if csv.is_ascii() { csv } else { format!("\u{feff}{csv}") }
}

impl Answer for Report<'_> {
    fn json(&self) -> Value {
        self.session
            .exams
            .iter()
            .enumerate()
            .map(|(exam, own)| (&own.name, self.period(exam) + 1))
            .collect()
    }

    fn lines(&self) -> Vec<String> {
        let session = self.session;
        let slot = |(slot, exams): (usize, Vec<usize>)| {
            let students =
                counted(exams.iter().map(|&it| session.exams[it].size()).sum::<u32>(), "student");
            let name = |&exam: &usize| match session.has_rooms() {
                true => terminal(&format!(
                    "{} in {}",
                    session.name(exam),
                    self.rooms(exam).join(" and ")
                )),
                false => session.name(exam),
            };
            match exams.is_empty() {
                true => format!("Slot {} is free", slot + 1),
                false => format!(
                    "Slot {} ({students}): {}",
                    slot + 1,
                    joined(exams.iter().map(name), ", ")
                ),
            }
        };
        if !session.has_dates() {
            return self
                .timetable
                .by_period(session.periods.len())
                .into_iter()
                .enumerate()
                .map(slot)
                .collect();
        }
        let (mut lines, mut last_day) = (Vec::new(), None);
        for exam in self.in_order() {
            let Some(time) = session.periods[self.period(exam)].time else { continue };
            lines.extend((last_day.replace(time.date) != Some(time.date)).then(|| time.day()));
            let rooms = if session.has_rooms() {
                format!(" in {}", session.place(&self.timetable.seatings[exam]))
            } else {
                String::new()
            };
            let students = counted(session.exams[exam].size(), "student");
            lines.push(terminal(&format!(
                "  {}  {}: {students}{rooms}",
                time.span(self.minutes(exam)),
                session.name(exam)
            )));
        }
        lines
    }

    fn export(&self, extension: &str) -> Result<Export, Error> {
        self.session.can_export(extension)?;
        Ok(match extension {
            "csv" => Export::bytes(self.csv()),
            "html" => Export::bytes(page(&self.agenda())),
            "ics" => Export::bytes(
                self.calendar(self.in_order().into_iter().map(|it| self.public_sitting(it))),
            ),
            "sln" => Export::bytes(self.sln()),
            FOLDER => Export::of(Contents::Folder(self.hand_outs())),
            _ => Export::of(Contents::Agenda(self.agenda())),
        })
    }
}
