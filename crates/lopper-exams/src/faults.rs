//! Everything that is wrong with a timetable. `check` prints this, and every result is tested by it.

use crate::session::{Relation, Session, Timetable};
use lopper_model::escape::terminal;
use lopper_model::text::{counted, joined};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Unplaced(usize),
    Clash([usize; 2]),
    Barred(usize),
    TooLong(usize),
    Broken(Relation),
    /// An exam has no room, or several where it may not be split.
    Unseated(usize),
    /// These exams need more seats than a room has. The room comes first.
    Overfull(usize, Vec<usize>),
    /// The first of these exams should have a room to itself.
    NotAlone(usize, Vec<usize>),
}

impl Fault {
    pub fn exams(&self) -> &[usize] {
        match self {
            Self::Unplaced(exam)
            | Self::Barred(exam)
            | Self::TooLong(exam)
            | Self::Unseated(exam) => std::slice::from_ref(exam),
            Self::Clash(exams) | Self::Broken(Relation { exams, .. }) => exams,
            Self::Overfull(_, exams) | Self::NotAlone(_, exams) => exams,
        }
    }
}

impl Session {
    pub fn faults(&self, timetable: &Timetable) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (exam, own) in self.exams.iter().enumerate() {
            let Some(period) = timetable.periods[exam] else {
                faults.push(Fault::Unplaced(exam));
                continue;
            };
            let clashes = own
                .shared
                .iter()
                .filter(|it| it.0 > exam && timetable.periods[it.0] == Some(period));
            faults.extend(clashes.map(|it| Fault::Clash([exam, it.0])));
            faults.extend(own.is_barred[period].then_some(Fault::Barred(exam)));
            faults.extend((!self.is_long_enough(exam, period)).then_some(Fault::TooLong(exam)));
            let seating = &timetable.seatings[exam];
            let is_whole = seating.iter().map(|it| it.1).sum::<u32>() == own.size();
            if seating.is_empty() || seating.len() > 1 && !self.splits || !is_whole {
                faults.push(Fault::Unseated(exam));
            }
        }
        let is_broken = |it: &&Relation| match it.exams.map(|exam| timetable.periods[exam]) {
            [Some(first), Some(second)] => !it.order.holds([first, second]),
            _ => false,
        };
        faults.extend(self.relations.iter().filter(is_broken).copied().map(Fault::Broken));
        for (period, exams) in timetable.by_period(self.periods.len()).into_iter().enumerate() {
            let mut rooms = vec![(0, Vec::new()); self.rooms.len()];
            for (exam, &(room, seats)) in
                exams.iter().flat_map(|&it| timetable.seatings[it].iter().map(move |own| (it, own)))
            {
                rooms[room].0 += seats;
                rooms[room].1.push(exam);
            }
            for (room, (taken, mut exams)) in rooms.into_iter().enumerate() {
                faults.extend(
                    (taken > self.rooms[room].seats[period])
                        .then(|| Fault::Overfull(room, exams.clone())),
                );
                exams.sort_by_key(|&exam| !self.exams[exam].has_own_room);
                if exams.len() > 1 && self.exams[exams[0]].has_own_room {
                    faults.push(Fault::NotAlone(room, exams));
                }
            }
        }
        faults
    }

    /// A fault as a clause. A clash `names_students`, or only counts them.
    pub fn fault_in_words(
        &self,
        fault: &Fault,
        timetable: &Timetable,
        names_students: bool,
    ) -> String {
        let (first, room_name) = (fault.exams()[0], |room: usize| terminal(&self.rooms[room].name));
        let (name, period) = (self.name(first), timetable.periods[first].unwrap_or(0));
        let when = self.when(period);
        match fault {
            Fault::Unplaced(_) => format!("{name} has no {}", self.noun()),
            &Fault::Clash([_, other]) => {
                let students = self.shared_students(first, other);
                let who = joined(students.iter().map(|&it| self.students[it].label()), ", ");
                let who = if names_students { format!(": {who}") } else { String::new() };
                let count = counted(students.len(), "student");
                format!("{name} and {} clash in {when} for {count}{who}", self.name(other))
            }
            Fault::Barred(_) => format!("a rule keeps {name} out of {when}"),
            Fault::TooLong(_) => {
                let has = self.periods[period].time.map_or(0, |it| it.minutes);
                format!("{name} needs {}, but {when} has {has}", self.length(first))
            }
            &Fault::Broken(relation) => {
                let other = self.when(timetable.periods[relation.exams[1]].unwrap_or(0));
                let places = if other == when {
                    format!("both are in {when}")
                } else {
                    format!("they are in {when} and {other}")
                };
                format!("{}, but {places}", self.rule(relation))
            }
            Fault::Unseated(_) if timetable.seatings[first].is_empty() => {
                format!("{name} has no room")
            }
            Fault::Unseated(_) => format!("{name} must be in one room"),
            Fault::Overfull(room, exams) => {
                let here =
                    exams.iter().flat_map(|&it| &timetable.seatings[it]).filter(|it| it.0 == *room);
                let (needed, seats) =
                    (here.map(|it| it.1).sum::<u32>(), self.rooms[*room].seats[period]);
                let has = match (self.has_rooms(), seats) {
                    (true, 0) => format!("{} is not available in {when}", room_name(*room)),
                    (true, _) => {
                        format!("{} has {} in {when}", room_name(*room), counted(seats, "seat"))
                    }
                    (false, _) => format!("{when} has {}", counted(seats, "seat")),
                };
                format!(
                    "{has}, but must seat {} for {}",
                    counted(needed, "student"),
                    self.names(exams)
                )
            }
            Fault::NotAlone(room, exams) => format!(
                "{name} needs a room of its own, but shares {} with {} in {when}",
                room_name(*room),
                self.names(&exams[1..])
            ),
        }
    }

    /// `90 minutes`, or `113 minutes with extra time`.
    pub fn length(&self, exam: usize) -> String {
        let own = &self.exams[exam];
        let extra = if Some(own.longest) == own.minutes { "" } else { " with extra time" };
        format!("{}{extra}", counted(own.longest, "minute"))
    }
}
