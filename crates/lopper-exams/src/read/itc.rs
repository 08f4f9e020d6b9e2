//! The formats of the examination track of the International Timetabling Competition of 2007.
//! Its exams, periods and rooms count from 0.

use super::calendar::{HEAVIEST, MOST_ROOMS, MOST_SEATS};
use super::values::{DateOrder, count, date, minutes, time};
use crate::session::{Order, Period, Relation, Room, Session, Time, Timetable};
use lopper_model::input::expected;
use lopper_model::text::{Line, counted, lines, quoted};
use lopper_model::{Error, within};
use lopper_problems::timetable::{Enrolments, MOST_SLOTS};
use std::sync::Arc;

const SECTIONS: [&str; 6] = [
    "exams",
    "periods",
    "rooms",
    "periodhardconstraints",
    "roomhardconstraints",
    "institutionalweightings",
];

pub fn is_itc(text: &str) -> bool {
    lines(text).take(5).any(|line| line.text.to_lowercase().replace(' ', "").starts_with("[exams:"))
}

/// The lines of each section.
fn sections(text: &str) -> Result<[Vec<Line<'_>>; SECTIONS.len()], Error> {
    let (mut sections, mut current, mut announced) =
        (<[Vec<Line>; 6]>::default(), None, Vec::new());
    for line in lines(text).filter(|it| !it.text.starts_with('#')) {
        let Some(heading) = line.text.strip_prefix('[').and_then(|it| it.strip_suffix(']')) else {
            current.inspect(|&it: &usize| sections[it].push(line));
            continue;
        };
        let (name, size) = heading.split_once(':').map_or((heading, None), |it| (it.0, Some(it.1)));
        let place = SECTIONS.iter().position(|it| name.trim().eq_ignore_ascii_case(it));
        current =
            Some(place.ok_or_else(|| line.fault(format!("there is no section {}", quoted(name))))?);
        announced.extend(size.zip(place).map(|(size, place)| (line, size.trim(), place)));
    }
    for (line, size, place) in announced {
        if size.parse() != Ok(sections[place].len()) {
            return Err(line.fault(format!(
                "this section has {}, not {}",
                counted(sections[place].len(), "line"),
                quoted(size)
            )));
        }
    }
    match (0..3).chain([5]).find(|&it| sections[it].is_empty()) {
        Some(place) => Err(Error::Input(format!(
            "the section of {} is missing or empty, so the file may be cut short",
            SECTIONS[place]
        ))),
        None => Ok(sections),
    }
}

/// Has `read` make sense of the fields of each line.
fn each(lines: &[Line], mut read: impl FnMut(&[&str]) -> Result<(), Error>) -> Result<(), Error> {
    lines
        .iter()
        .try_for_each(|line| read(&Vec::from_iter(line.fields())).map_err(|why| line.fault(why)))
}

fn unlike(what: &str, fields: &[&str]) -> Result<(), Error> {
    Err(expected(what, &fields.join(", ")))
}

pub fn session(text: &str) -> Result<Session, Error> {
    let [exams, periods, rooms, relations, own_rooms, weights] = sections(text)?;
    let (mut enrolments, mut durations) = (Enrolments::default(), Vec::new());
    each(&exams, |fields| {
        let exam = enrolments.exam(&durations.len().to_string())?;
        // One public instance has an exam of no minutes.
        durations.push(count(fields.first().unwrap_or(&""), 24 * 60)?);
        fields.iter().skip(1).try_for_each(|name| {
            let student = count(name, u32::MAX).and_then(|_| enrolments.student(name))?;
            enrolments.enrol(student, exam)
        })
    })?;
    let mut session = Session { splits: false, ..Session::of(Arc::new(enrolments)) };
    within(periods.len(), MOST_SLOTS, "periods").and(within(rooms.len(), MOST_ROOMS, "rooms"))?;
    for (exam, minutes) in session.exams.iter_mut().zip(durations) {
        (exam.minutes, exam.longest, exam.is_barred) =
            (Some(minutes), minutes, vec![false; periods.len()]);
    }
    each(&periods, |fields| {
        let &[day, start, length, penalty] = fields else {
            return unlike("a date, a time, minutes and a penalty", fields);
        };
        let time = Time {
            date: date(day, Some(DateOrder::DayFirst))?,
            start: time(start)?,
            minutes: minutes(length, "minutes")?,
        };
        session.periods.push(Period {
            time: Some(time),
            name: String::new(),
            penalty: count(penalty, HEAVIEST)?,
        });
        Ok(())
    })?;
    each(&rooms, |fields| {
        let &[seats, penalty] = fields else { return unlike("seats and a penalty", fields) };
        let (name, seats) =
            (session.rooms.len().to_string(), vec![count(seats, MOST_SEATS)?; periods.len()]);
        session.rooms.push(Room { name, seats, penalty: count(penalty, HEAVIEST)? });
        Ok(())
    })?;
    let exam = |field: &str| count(field, exams.len() as u32 - 1).map(|it| it as usize);
    each(&relations, |fields| {
        let &[first, rule, second] = fields else {
            return unlike("two exams with a rule between them", fields);
        };
        let (first, second) = (exam(first)?, exam(second)?);
        let (exams, order) = match &*rule.to_uppercase() {
            "AFTER" => ([second, first], Order::Before),
            "EXCLUSION" => ([first, second], Order::Apart),
            // The competition ignores this rule for exams that clash.
            "EXAM_COINCIDENCE" if first == second || session.shared(first, second) > 0 => {
                return Ok(());
            }
            "EXAM_COINCIDENCE" => ([first, second], Order::Together),
            _ => return unlike("AFTER, EXCLUSION or EXAM_COINCIDENCE", &[rule]),
        };
        session.relate(Relation { exams, order })
    })?;
    each(&own_rooms, |fields| match fields {
        &[own, rule] if rule.eq_ignore_ascii_case("ROOM_EXCLUSIVE") => {
            session.exams[exam(own)?].has_own_room = true;
            Ok(())
        }
        _ => unlike("an exam and ROOM_EXCLUSIVE", fields),
    })?;
    let wanted = &mut session.preferences;
    each(&weights, |fields| {
        let numbers =
            fields.iter().skip(1).map(|it| count(it, HEAVIEST)).collect::<Result<Vec<_>, _>>()?;
        match (&*fields.first().unwrap_or(&"").to_uppercase(), &numbers[..]) {
            ("TWOINAROW", &[weight]) => wanted.back_to_back = weight,
            ("TWOINADAY", &[weight]) => wanted.same_day = weight,
            ("PERIODSPREAD", &[periods]) => (wanted.spread, wanted.spread_periods) = (1, periods),
            ("NONMIXEDDURATIONS", &[weight]) => wanted.mixed_durations = weight,
            ("FRONTLOAD", &[exams, periods, weight]) => {
                (wanted.large_exams, wanted.late_periods, wanted.large_late) =
                    (exams, periods, weight)
            }
            _ => return unlike("one of the five weightings", fields),
        }
        Ok(())
    })?;
    Ok(session)
}

/// A `.sln` file, with the line of each exam. It is `None` if the text is of another kind.
pub fn solution(session: &Session, text: &str) -> Option<Result<(Timetable, Vec<usize>), Error>> {
    let all = Vec::from_iter(lines(text));
    all.first()?.fields().all(|it| it.parse::<usize>().is_ok()).then_some(())?;
    let mut timetable = Timetable::default();
    let read = each(&all, |fields| {
        let &[period, room] = fields else { return unlike("a period and a room", fields) };
        let exam = session
            .exams
            .get(timetable.periods.len())
            .ok_or_else(|| Error::Input("there are more lines than exams".into()))?;
        timetable.periods.push(Some(count(period, session.periods.len() as u32 - 1)? as usize));
        timetable
            .seatings
            .push(vec![(count(room, session.rooms.len() as u32 - 1)? as usize, exam.size())]);
        Ok(())
    });
    timetable.periods.resize(session.exams.len(), None);
    timetable.seatings.resize(session.exams.len(), Vec::new());
    Some(read.map(|()| (timetable, all.iter().map(|it| it.number).collect())))
}
