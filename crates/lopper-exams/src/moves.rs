//! What a repair has changed, and why.

use crate::faults::Fault;
use crate::read::published::Published;
use crate::session::{Session, Timetable, have_same_rooms};
use lopper_model::escape::terminal;
use lopper_model::text::counted;

pub struct Move {
    pub exam: usize,
    /// Otherwise only its rooms have changed.
    pub changes_period: bool,
    pub from: String,
    pub to: String,
    /// A clause that names no student.
    pub reason: String,
}

struct Comparison<'a> {
    session: &'a Session,
    old: &'a Published,
    new: &'a Timetable,
    faults: Vec<Fault>,
}

pub fn between(session: &Session, old: &Published, new: &Timetable) -> Vec<Move> {
    let comparison = Comparison { session, old, new, faults: session.faults(&old.timetable) };
    (0..session.exams.len()).filter_map(|exam| comparison.change(exam)).collect()
}

impl Comparison<'_> {
    fn changes_period(&self, exam: usize) -> bool {
        self.old.timetable.periods[exam] != self.new.periods[exam]
    }

    fn changes_rooms(&self, exam: usize) -> bool {
        let (before, after) = (&self.old.timetable.seatings[exam], &self.new.seatings[exam]);
        self.old.lost_rooms[exam].is_some() || !before.is_empty() && !have_same_rooms(before, after)
    }

    fn change(&self, exam: usize) -> Option<Move> {
        let (session, old, changes_period) = (self.session, self.old, self.changes_period(exam));
        let was = old.timetable.periods[exam]
            .map(|it| session.when(it))
            .or(old.lost_periods[exam].clone())?;
        (changes_period || self.changes_rooms(exam)).then_some(())?;
        let place = |when: String, rooms: String| match (changes_period, rooms.is_empty()) {
            (false, _) => terminal(&rooms),
            (true, true) => when,
            (true, false) => terminal(&format!("{when} in {rooms}")),
        };
        let rooms = old.lost_rooms[exam]
            .clone()
            .unwrap_or_else(|| session.place(&old.timetable.seatings[exam]));
        let to =
            place(session.when(self.new.periods[exam]?), session.place(&self.new.seatings[exam]));
        Some(Move { exam, changes_period, from: place(was, rooms), to, reason: self.reason(exam) })
    }

    fn reason(&self, exam: usize) -> String {
        let (session, old) = (self.session, self.old);
        let Some(period) = old.timetable.periods[exam] else {
            return format!("its {} no longer exists", session.noun());
        };
        let is_about_seats = |it: &Fault| matches!(it, Fault::Overfull(..) | Fault::NotAlone(..));
        let mut own = self
            .faults
            .iter()
            .filter(|it| it.exams().contains(&exam) && !matches!(it, Fault::Unseated(_)));
        if let Some(fault) = own.find(|it| self.changes_period(exam) || is_about_seats(it)) {
            return session.fault_in_words(fault, &old.timetable, false);
        } else if let Some(room) = &old.lost_rooms[exam] {
            return format!("the room {room} no longer exists");
        }
        let there = Vec::from_iter(
            (0..session.exams.len())
                .filter(|&it| it != exam && self.new.periods[it] == Some(period)),
        );
        if self.changes_period(exam) {
            if let Some(&other) = there.iter().find(|&&it| session.shared(exam, it) > 0) {
                let shared = counted(session.shared(exam, other), "student");
                return format!(
                    "it makes way for {}, with which it shares {shared}",
                    session.name(other)
                );
            }
            let at_home =
                |it: usize| if it == exam { period } else { self.new.periods[it].unwrap_or(0) };
            let mut relations = session.relations.iter().filter(|it| it.exams.contains(&exam));
            if let Some(&relation) = relations.find(|it| !it.order.holds(it.exams.map(at_home))) {
                return format!("{}, and both move", session.rule(relation));
            }
        }
        let takers = Vec::from_iter(
            there.iter().copied().filter(|&it| self.changes_period(it) || self.changes_rooms(it)),
        );
        match takers.is_empty() {
            true => format!("the rooms cannot seat it beside {}", session.names(&there)),
            false => format!("it gives up its seats to {}", session.names(&takers)),
        }
    }
}
