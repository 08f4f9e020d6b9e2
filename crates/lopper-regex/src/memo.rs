//! The memo. It holds the outcome of each fork that the search has finished, so that none is
//! searched twice.
//!
//! Davis, Servant and Lee showed that remembering failures makes backtracking linear. Fujinami and
//! Hasuo carried that to atomic groups and lookaround, where more than a failure must be kept.

use rustc_hash::FxHashMap;

/// The memo is cleared when it passes one of these limits. Each is about half a gibibyte.
const MOST_FORKS: usize = 29_000_000;
const MOST_NUMBERS: usize = 10_000_000;
const GIBIBYTE: usize = 1 << 30;

/// A position in both the program and the text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    pub op: u32,
    pub position: u32,
    /// How many of the open iterations of repeats have matched nothing yet.
    pub empty_rounds: u32,
}

/// The outcome of the search from a fork. A number is the index of an op that leaves an atomic
/// group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Fails,
    /// The search left this group and then failed, so the group's other branches are not tried.
    FailsAfter(u32),
    /// The search reached the end of this lookaround. What follows depends on where the lookaround
    /// began.
    Reaches(u32),
}

/// A register, and its value.
pub type Write = (u32, u32);

/// A place, and the index in `contexts` of what the referenced groups have captured.
type Key = (Place, u32);

#[derive(Default)]
pub struct Memo {
    /// Each outcome has the steps that a search with no memo takes to reach it.
    outcomes: FxHashMap<Key, (Outcome, f32)>,
    /// What was captured on the way to the end of a lookaround.
    captures: FxHashMap<Key, Vec<Write>>,
    contexts: FxHashMap<Vec<u32>, u32>,
    /// Roughly how many numbers `captures` and `contexts` hold.
    numbers: usize,
}

impl Memo {
    /// Looks up a fork. `context` is what has been captured by the groups that the pattern refers
    /// back to.
    #[inline]
    pub fn recall(&self, place: Place, context: &[u32]) -> Option<(Outcome, f32, &[Write])> {
        let key = (place, if context.is_empty() { 0 } else { *self.contexts.get(context)? });
        let (outcome, work) = *self.outcomes.get(&key)?;
        Some((outcome, work, self.captures.get(&key).map_or(&[], Vec::as_slice)))
    }

    /// Records the outcome of a fork. Entries before `start` may be dropped, as no later match
    /// begins there. The limits shrink in proportion if `bytes` is less than a gibibyte.
    pub fn learn(
        &mut self,
        place: Place,
        context: Vec<u32>,
        outcome: (Outcome, f32),
        captured: &[Write],
        start: u32,
        bytes: usize,
    ) {
        let share = bytes.min(GIBIBYTE) as f64 / GIBIBYTE as f64;
        let [most_forks, most_numbers] =
            [MOST_FORKS, MOST_NUMBERS].map(|most| (share * most as f64) as usize);
        if self.outcomes.len() == self.outcomes.capacity() {
            self.outcomes.retain(|(place, _), _| place.position >= start);
            self.captures.retain(|(place, _), _| place.position >= start);
            self.outcomes.reserve(
                self.outcomes.len().max(14).min(most_forks.saturating_sub(self.outcomes.len())),
            );
        }
        if self.outcomes.len() >= most_forks || self.numbers >= most_numbers {
            *self = Self::default();
        }
        let mut key = (place, 0);
        if !context.is_empty() {
            let (next, size) = (self.contexts.len() as u32, context.len());
            key.1 = *self.contexts.entry(context).or_insert(next);
            self.numbers += if key.1 == next { size } else { 0 };
        }
        self.outcomes.insert(key, outcome);
        if !captured.is_empty() {
            self.numbers += captured.len();
            self.captures.insert(key, captured.into());
        }
    }
}
