//! How many slots there must be, as far as that can be seen without a search.

use super::Session;
use lopper_model::text::{counted, grouped};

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

    fn by_rules(&self, exam: usize) -> Bound {
        let (name, size) = (self.name(exam), self.sizes[exam]);
        let first = (0..self.horizon).find(|&slot| self.allows(exam, slot));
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
