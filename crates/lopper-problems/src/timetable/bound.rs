//! Lower bounds on the number of slots, each with its reason in words.

use super::session::Session;
use crate::common::colouring;
use crate::common::colouring::{Dsatur, clique};
use lopper_model::text::{counted, grouped};
use lopper_model::unsat_core;
use lopper_model::{IsDue, Request};

/// The restart interval of each search for a smaller set of exams that cannot fit, in tries.
const RESTART_INTERVAL: u64 = 20_000;

/// No timetable has fewer slots than this.
#[derive(Clone, Debug)]
pub struct Bound {
    /// Past the horizon if there is no timetable at all.
    pub slots: usize,
    /// The exams that show it.
    pub exams: Vec<usize>,
    /// In a sentence.
    pub reason: String,
}

impl Session {
    /// Many exams that all clash, ascending. Once `is_due` says so, it is the best so far.
    pub(super) fn clique(&self, is_due: IsDue) -> Vec<usize> {
        let graph = &self.constraints;
        let mut clique = clique::improved(graph, clique::greedy(graph), is_due);
        clique.sort_unstable();
        clique
    }

    /// The strongest bound that a clique, the rules or the seats give without a search.
    pub(super) fn bound(&self, clique: &[usize]) -> Bound {
        let reason = match clique {
            [only] => format!("{} needs a slot.", self.name(*only)),
            _ => format!(
                "Every two of these {} exams share a student, so each needs its own slot: {}.",
                clique.len(),
                self.named(clique)
            ),
        };
        let by_clique = Bound { slots: clique.len(), exams: clique.into(), reason };
        let others = self.exams().map(|exam| self.by_rules(exam)).chain([self.by_seats()]);
        // An exam that has no slot at all is the first thing to put right.
        let strength = |bound: &Bound| {
            if bound.exams.len() == 1 && bound.slots > self.horizon {
                usize::MAX
            } else {
                bound.slots
            }
        };
        others.fold(
            by_clique,
            |best, other| if strength(&other) > strength(&best) { other } else { best },
        )
    }

    /// The bound from a search that refuted one slot fewer than the best timetable has.
    pub(super) fn bound_by_search(&self, refuted: &Dsatur) -> Bound {
        let (exams, slots) = (refuted.vertices().to_vec(), counted(refuted.colours(), "slot"));
        let limits = self.limits_on(&exams);
        let reason =
            format!("A complete search shows that the exams cannot fit in {slots}{limits}.");
        Bound { slots: refuted.colours() + 1, exams, reason }
    }

    /// The bound from a search that left no timetable at all. It names as few exams as it can.
    pub(super) fn bound_by_unsat_core(&self, refuted: &Dsatur, limits: &Request) -> Bound {
        // The exams that are least likely to be at fault are dropped first.
        let mut exams = refuted.vertices().to_vec();
        exams.sort_by_key(|&exam| {
            let is_fixed = self.rule(exam).only.is_some();
            (is_fixed, refuted.weight(exam).to_bits(), self.clashes[exam].len())
        });
        let part = |exams: &[usize]| refuted.of_vertices(exams.into());
        let exams = unsat_core::shrink(exams, part, RESTART_INTERVAL, limits);
        let slots = self.slots.map_or("the slots".into(), |slots| counted(slots, "slot"));
        let (limits, names) = (self.limits_on(&exams), self.named(&exams));
        let reason = format!("These exams cannot fit in {slots} together{limits}: {names}.");
        Bound { slots: refuted.colours() + 1, exams, reason }
    }

    /// A clause that says what besides their clashes keeps these exams from fitting.
    fn limits_on(&self, exams: &[usize]) -> &'static str {
        let has_rules = exams.iter().any(|&exam| self.rule(exam).named().next().is_some());
        match (has_rules, self.constraints.has_capacities()) {
            (true, false) => ", with their fixed and barred slots",
            (true, true) => ", with their fixed and barred slots and these seats",
            (false, false) => "",
            (false, true) => ", with these seats",
        }
    }

    fn by_rules(&self, exam: usize) -> Bound {
        let (name, size) = (self.name(exam), self.sizes[exam]);
        let first = (0..self.horizon).find(|&slot| self.constraints.allows(exam, slot));
        let is_too_large = (0..self.horizon.max(1)).all(|slot| self.seats(slot) < size.into());
        let reason = match first {
            Some(first) => format!("The first slot that {name} may have is {}.", first + 1),
            None if is_too_large => {
                format!("{name} has {}, and no slot has as many seats.", counted(size, "student"))
            }
            None => format!("No slot is left that {name} may have."),
        };
        Bound { slots: first.unwrap_or(self.horizon) + 1, exams: vec![exam], reason }
    }

    fn by_seats(&self) -> Bound {
        let needed: u64 = self.sizes.iter().map(|&size| u64::from(size)).sum();
        let (mut slots, mut seats) = (0, 0u64);
        while slots < self.horizon && seats.saturating_add(self.seats(slots)) < needed {
            (slots, seats) = (slots + 1, seats + self.seats(slots));
        }
        let mut exams: Vec<usize> = self.exams().collect();
        exams.sort_by_key(|&exam| std::cmp::Reverse(self.sizes[exam]));
        let (needed, seats, have) =
            (counted(needed, "seat"), grouped(seats), counted(slots, "slot"));
        let reason = format!(
            "The exams need {needed} in all, and there are only {seats} in {have}. The largest are {}.",
            self.named(&exams[..exams.len().min(10)])
        );
        exams.sort_unstable();
        Bound { slots: slots + 1, exams, reason }
    }
}

/// A large clique of a graph, whose lists of neighbours are ascending. The search ends early if it finds
/// `enough` vertices.
pub fn large_clique(neighbours: Vec<Vec<u32>>, enough: usize) -> Vec<usize> {
    let graph = colouring::Constraints::new(neighbours);
    let greedy = colouring::clique::greedy(&graph);
    // A tabu search takes a while, and seldom adds more than a few vertices.
    let is_near = (greedy.len() + 1..greedy.len() + 4).contains(&enough);
    if is_near { colouring::clique::improved(&graph, greedy, &|| false) } else { greedy }
}
