//! After a search has proved that there is no timetable: a few exams, rules and rooms that show why.

use super::{Placing, RESTART_INTERVAL};
use crate::session::{Session, UNLIMITED};
use lopper_model::escape::terminal;
use lopper_model::text::{counted, joined, listed};
use lopper_model::unsat_core::shrink;
use lopper_model::{Diagnose, Obstacle, Request};
use lopper_problems::timetable::Heuristic;
use std::sync::Arc;

/// What can be left out of a session.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Exam(usize),
    Relation(usize),
    Barred(usize),
    OwnRoom(usize),
    Seats,
}

impl Placing {
    fn parts(&self) -> Vec<Part> {
        let mut exams = self.tables.exams.clone();
        // Those that seldom failed are dropped first.
        exams.sort_by_key(|&exam| self.weights[exam]);
        let (own, all) = (|exam: &usize| &self.session.exams[*exam], || exams.iter().copied());
        (all().map(Part::Exam))
            .chain((0..self.session.relations.len()).map(Part::Relation))
            .chain(all().filter(|it| own(it).is_barred.contains(&true)).map(Part::Barred))
            .chain(all().filter(|it| own(it).has_own_room).map(Part::OwnRoom))
            .chain([Part::Seats])
            .collect()
    }

    /// The session with only these parts, and the exams that are to be placed.
    fn reduced(&self, parts: &[Part]) -> (Session, Vec<usize>) {
        let (whole, mut session, mut exams) = (&self.session, (*self.session).clone(), Vec::new());
        session.relations.clear();
        session
            .exams
            .iter_mut()
            .for_each(|it| (it.has_own_room, _) = (false, it.is_barred.fill(false)));
        let has_seats = parts.contains(&Part::Seats);
        for &part in parts {
            match part {
                Part::Exam(exam) => exams.push(exam),
                Part::Relation(place) => session.relations.push(whole.relations[place]),
                Part::Barred(exam) => {
                    session.exams[exam].is_barred.clone_from(&whole.exams[exam].is_barred)
                }
                Part::OwnRoom(exam) => session.exams[exam].has_own_room = has_seats,
                Part::Seats => {}
            }
        }
        if !has_seats {
            session.rooms.truncate(1);
            session.rooms[0].seats.fill(UNLIMITED);
        }
        exams.sort_unstable();
        session
            .relations
            .retain(|it| it.exams.iter().all(|exam| exams.binary_search(exam).is_ok()));
        (session, exams)
    }
}

impl Diagnose for Placing {
    fn obstacle(&self) -> Option<Obstacle> {
        self.heuristics.has(Heuristic::Clique).then(|| self.session.obstacle())?
    }

    fn unsat_core(&self, limits: &Request) -> Option<Obstacle> {
        let all = self.parts();
        let chosen = |places: &[usize]| Vec::from_iter(places.iter().map(|&it| all[it]));
        let problem = |places: &[usize]| {
            let (session, exams) = self.reduced(&chosen(places));
            let heuristics = Heuristic::ALL.but(Heuristic::Guide);
            let (weights, is_unsure) = (self.weights.clone(), self.is_unsure.clone());
            Self { weights, is_unsure, ..Self::of_some(Arc::new(session), exams, heuristics) }
        };
        let parts = chosen(&shrink((0..all.len()).collect(), problem, RESTART_INTERVAL, limits));
        let (session, exams) = self.reduced(if self.is_sure() { &parts } else { &all });

        let own = |&exam: &usize| {
            session.exams[exam]
                .has_own_room
                .then(|| format!("{} needs a room of its own", session.name(exam)))
        };
        let mut causes = Vec::from_iter(session.relations.iter().map(|&it| session.rule(it)));
        causes.extend(
            exams
                .iter()
                .filter_map(|&it| session.restriction(it))
                .chain(exams.iter().filter_map(own)),
        );
        if session.rooms[0].seats[0] != UNLIMITED {
            let room = |it: &crate::session::Room| {
                let seats = it.seats.iter().max().unwrap_or(&0);
                // The one room of --seats has no name.
                match it.name.is_empty() {
                    true => seats.to_string(),
                    false => format!("{seats} in {}", terminal(&it.name)),
                }
            };
            let sizes = listed(
                exams
                    .iter()
                    .map(|&it| format!("{} for {}", session.exams[it].size(), session.name(it))),
                20,
            );
            causes.push(format!(
                "the seats are {}, and the students are {sizes}",
                listed(session.rooms.iter().map(room), 20)
            ));
        }
        let pairs =
            exams.iter().flat_map(|&a| exams.iter().filter(move |&&b| a < b).map(move |&b| (a, b)));
        let clashes = pairs
            .filter(|&(a, b)| session.shared(a, b) > 0)
            .map(|(a, b)| format!("{} and {}", session.name(a), session.name(b)));
        causes.extend(
            Some(listed(clashes, 20))
                .filter(|it| !it.is_empty())
                .map(|it| format!("students are shared by {it}")),
        );
        let (count, periods) =
            (counted(exams.len(), "exam"), counted(session.periods.len(), session.noun()));
        let causes = joined(causes.iter().take(60).map(|it| format!("\n- {it}")), ";");
        let reason = format!(
            "These {count} do not fit in the {periods}: {}. Together, these things prevent it:{causes}.",
            session.names(&exams)
        );
        Some(Obstacle::in_rows(exams, reason))
    }
}
