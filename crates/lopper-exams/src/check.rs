//! Marks a timetable that was made by hand, and lists all that is wrong with it.

use crate::faults::Fault;
use crate::read::DateOrder;
use crate::read::published::Published;
use crate::report::Report;
use crate::session::Session;
use lopper_model::Error;
use lopper_model::answer::Verdict;
use lopper_model::text::{counted, joined, quoted};

pub fn mark(session: &Session, source: &str, order: Option<DateOrder>) -> Result<Verdict, Error> {
    let mut given = Published::read(session, source, order)?;
    if let Some(line) = given.misnumbered {
        return Err(Error::Line(
            line,
            "the slot is not that of the date and time; correct one, or remove the column of slots"
                .into(),
        ));
    }
    let stranger = |(line, name): &(usize, String)| {
        (Some(*line), format!("nobody is enrolled in {}", quoted(name)))
    };
    let mut faults = Vec::from_iter(given.strangers.iter().map(stranger));
    for (period, exams) in given.timetable.by_period(session.periods.len()).iter().enumerate() {
        if session.has_rooms() && !given.names_rooms {
            match session.pack(period, exams) {
                Ok(seatings) => exams
                    .iter()
                    .zip(seatings)
                    .for_each(|(&exam, it)| given.timetable.seatings[exam] = it),
                Err(_) => faults.push((
                    given.lines[exams[0]],
                    format!(
                        "the rooms cannot seat {} in {}",
                        session.names(exams),
                        session.when(period)
                    ),
                )),
            }
        }
    }
    for (exam, line) in given.lines.iter().enumerate() {
        let (name, size) = (session.name(exam), session.exams[exam].size());
        let early = given
            .wrong_end(session, exam)
            .filter(|it| it[0] < it[1])
            .map(|it| it.map(|it| it.format("%H:%M")));
        faults.extend(early.map(|[end, right]| {
            (*line, format!("{name} ends at {end}, but it needs until {right}"))
        }));
        let few = given.seats[exam].filter(|&it| it < size).map(|it| counted(it, "seat"));
        faults.extend(few.map(|it| (*line, format!("{name} is given {it} for {size} students"))));
        faults.extend(
            given.lost_periods[exam]
                .iter()
                .map(|it| (*line, format!("{name} is at {it}, which is no {}", session.noun()))),
        );
        faults.extend(
            given.lost_rooms[exam]
                .iter()
                .map(|it| (*line, format!("{name} is in {it}, which is no room"))),
        );
    }
    let is_told = |fault: &Fault| match *fault {
        Fault::Unplaced(exam) => given.lost_periods[exam].is_some(),
        Fault::Unseated(exam) => given.lost_rooms[exam].is_some() || !given.names_rooms,
        _ => false,
    };
    for fault in session.faults(&given.timetable).iter().filter(|it| !is_told(it)) {
        let line = fault.exams().iter().filter_map(|&it| given.lines[it]).max();
        faults.push((line, session.fault_in_words(fault, &given.timetable, true)));
    }
    if faults.is_empty() {
        let summary = Report::new(session, given.timetable, None).summary().join("\n");
        return Ok(Verdict::right(format!(
            "No student has a clash, and every rule is kept.\n{summary}"
        )));
    }
    faults.sort_by_key(|it| it.0.unwrap_or(usize::MAX));
    let rows = given.lines.iter().flatten().chain(given.strangers.iter().map(|it| &it.0));
    let first = faults[0].0.map(|line| rows.filter(|&&it| it <= line).count());
    let sentence = |(line, words): &(Option<usize>, String)| match line {
        Some(line) => format!("Line {line}: {words}."),
        None => format!("{words}."),
    };
    Ok(Verdict::wrong(
        first,
        format!(
            "It has {}.\n{}",
            counted(faults.len(), "fault"),
            joined(faults.iter().map(sentence), "\n")
        ),
    ))
}
