//! The titles and durations of exams, the names and extra time of students, and the preferences.

use super::calendar::{HEAVIEST, LENGTH};
use super::sheet::{Column, Others, Sheet, text};
use super::values::{count, extra_time, minutes};
use crate::session::{ExtraTime, Preferences, Session};
use lopper_model::Error;
use lopper_model::text::{counted, joined, listed, quoted};
use lopper_problems::read::table::words;
use lopper_problems::timetable::{Detail, MOST_SLOTS, Remark};

pub const EXAM: Column = "exam,exams,exam code,exam id,code,course,course code,module,module code,paper,paper code,subject,subject code,unit,unit code";
pub const TITLE: Column =
    "title,name,exam name,exam title,course name,course title,module name,module title,description";
const SIZE: Column = "students,candidates,entries,size";
const STUDENT: Column = "student,student id,student number,student no,id,candidate,candidate number,candidate no,pupil,email,roll no";
const NAME: Column = "name,student name,full name,candidate name";
const EXTRA: Column =
    "extra time,extra,extra minutes,extra percent,extra time percent,extra time minutes";

/// Each preference's name, and other names for it.
const PREFERENCES: [&str; 9] = [
    "back to back,not back to back,two in a row",
    "two in a day,not two in a day,same day",
    "spread,spread out",
    "spread periods",
    "large exams early,large early",
    "large exams",
    "late periods,last periods",
    "mixed durations",
    "split exam,split exams,split",
];

impl Preferences {
    pub fn usual(session: &Session) -> Self {
        let day = |it: &crate::session::Period| it.time.map(|it| it.date);
        let in_a_day =
            session.periods.chunk_by(|a, b| day(a) == day(b)).map(<[_]>::len).max().unwrap_or(0);
        let dated = u32::from(session.has_dates());
        Self {
            back_to_back: 15,
            same_day: 5,
            spread: 1,
            spread_periods: 2 * in_a_day as u32,
            large_late: 10 * dated,
            large_exams: session.exams.len() as u32 / 10,
            late_periods: session.periods.len() as u32 / 4,
            mixed_durations: 5 * u32::from(session.has_rooms()),
            split: 10,
        }
    }

    /// Each value with its name.
    pub fn named(&mut self) -> impl Iterator<Item = (&'static str, &mut u32)> {
        let Self {
            back_to_back,
            same_day,
            spread,
            spread_periods,
            large_late,
            large_exams,
            late_periods,
            mixed_durations,
            split,
        } = self;
        PREFERENCES.into_iter().zip([
            back_to_back,
            same_day,
            spread,
            spread_periods,
            large_late,
            large_exams,
            late_periods,
            mixed_durations,
            split,
        ])
    }

    pub fn read(&mut self, source: &str) -> Result<(), Error> {
        const PREFERENCE: Column = "preference,preferences,name,setting";
        const VALUE: Column = "value,weight,penalty";
        let sheet =
            Sheet::read(source, &[PREFERENCE, VALUE], &[&[PREFERENCE], &[VALUE]], Others::Refused)?;
        let mut seen = Vec::new();
        for row in &sheet.rows {
            let name = words(&sheet.needed(row, PREFERENCE, text)?).join(" ");
            let Some((names, value)) = self.named().find(|it| it.0.split(',').any(|it| it == name))
            else {
                let known = joined(PREFERENCES.iter().filter_map(|it| it.split(',').next()), ", ");
                return Err(row
                    .fault(format!("there is no preference {}; they are {known}", quoted(&name))));
            };
            if seen.contains(&names) {
                return Err(row.fault("an earlier row has this preference"));
            }
            seen.push(names);
            *value = sheet
                .value(row, VALUE, |it| count(it, HEAVIEST.max(MOST_SLOTS as u32)))?
                .unwrap_or(*value);
        }
        Ok(())
    }
}

impl Session {
    /// Takes what the sheets of enrolments say in their other columns.
    pub fn take_remarks(&mut self) -> Result<(), Error> {
        for Remark { detail, about, line, heading, cell } in &self.enrolments.clone().remarks {
            let at_line = |why: Error| Error::Line(*line, why.to_string());
            match detail {
                Detail::Title => self.exams[*about].title.clone_from(cell),
                Detail::Name => self.students[*about].name.clone_from(cell),
                Detail::Duration => self
                    .set_minutes(*about, minutes(cell, heading).map_err(at_line)?)
                    .map_err(at_line)?,
                Detail::ExtraTime => self
                    .set_extra(*about, extra_time(cell, heading).map_err(at_line)?)
                    .map_err(at_line)?,
            }
        }
        Ok(())
    }

    fn set_minutes(&mut self, exam: usize, minutes: u32) -> Result<(), Error> {
        match self.exams[exam].minutes.replace(minutes).filter(|&it| it != minutes) {
            Some(other) => Err(Error::Input(format!(
                "{} takes {minutes} minutes here, but {other} elsewhere",
                self.name(exam)
            ))),
            None => Ok(()),
        }
    }

    fn set_extra(&mut self, student: usize, extra: ExtraTime) -> Result<(), Error> {
        let own = &mut self.students[student];
        let is_unset = |it| it == ExtraTime::default();
        if !is_unset(own.extra) && !is_unset(extra) && own.extra != extra {
            return Err(Error::Input(format!(
                "{} has other extra time elsewhere; a student has the same in every exam",
                own.label()
            )));
        }
        own.extra = if is_unset(extra) { own.extra } else { extra };
        Ok(())
    }

    /// Returns a warning of any exams that nobody sits.
    pub fn read_exams(&mut self, source: &str) -> Result<Option<String>, Error> {
        let sheet = Sheet::read(
            source,
            &[EXAM, LENGTH, TITLE, SIZE],
            &[&[EXAM, TITLE], &[LENGTH, TITLE]],
            Others::Refused,
        )?;
        let mut unknown = Vec::new();
        for row in &sheet.rows {
            let name = sheet.needed(row, if sheet.has(EXAM) { EXAM } else { TITLE }, text)?;
            let Ok(exam) = self.enrolments.exam_called(&name) else {
                unknown.push(quoted(&name));
                continue;
            };
            sheet.value(row, LENGTH, |it| {
                self.set_minutes(exam, minutes(it, sheet.heading(LENGTH))?)
            })?;
            if let Some(title) = sheet.value(row, TITLE, text)?.filter(|it| *it != name) {
                self.exams[exam].title = title;
            }
        }
        Ok((!unknown.is_empty()).then(|| {
            format!("nobody is enrolled in {}, so no period is given", listed(&unknown, 8))
        }))
    }

    pub fn read_students(&mut self, source: &str) -> Result<(), Error> {
        let sheet = Sheet::read(
            source,
            &[STUDENT, NAME, EXTRA],
            &[&[STUDENT, NAME], &[EXTRA, NAME]],
            Others::Refused,
        )?;
        for row in &sheet.rows {
            let cells = [STUDENT, NAME].map(|it| sheet.cell(row, it));
            let Some(student) =
                cells.iter().flatten().find_map(|it| self.enrolments.find_student(it))
            else {
                let name =
                    sheet.needed(row, if sheet.has(STUDENT) { STUDENT } else { NAME }, text)?;
                return Err(row.fault(format!("no enrolment is for the student {}", quoted(&name))));
            };
            sheet.value(row, EXTRA, |it| {
                self.set_extra(student, extra_time(it, sheet.heading(EXTRA))?)
            })?;
            if let Some(name) = sheet
                .value(row, NAME, text)?
                .filter(|it| self.enrolments.find_student(it) != Some(student))
            {
                self.students[student].name = name;
            }
        }
        Ok(())
    }

    /// Works out how long each exam takes for its slowest student.
    pub fn settle_durations(&mut self) -> Result<(), Error> {
        let untimed =
            Vec::from_iter((0..self.exams.len()).filter(|&it| self.exams[it].minutes.is_none()));
        let has_extra = self.students.iter().any(|it| it.extra != ExtraTime::default());
        if self.has_dates()
            && !untimed.is_empty()
            && (has_extra || untimed.len() < self.exams.len())
        {
            let why = if untimed.len() < self.exams.len() {
                ""
            } else {
                ", so extra time cannot be allowed for"
            };
            let (count, names) = (
                counted(untimed.len(), "exam"),
                listed(untimed.iter().map(|&it| self.name(it)), 8),
            );
            return Err(Error::Input(format!(
                "no duration is given for {count} ({names}){why}; give each in the sheet of --exams"
            )));
        }
        for exam in &mut self.exams {
            let Some(minutes) = exam.minutes else { continue };
            exam.longest = exam
                .students
                .iter()
                .map(|&it| self.students[it].extra.added_to(minutes))
                .fold(minutes, u32::max);
        }
        Ok(())
    }
}
