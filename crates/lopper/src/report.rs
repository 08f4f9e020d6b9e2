//! The result of a search.

use crate::{Cost, Problem};
use std::fmt;

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Status {
    /// It found all that it was asked for.
    Solved,
    /// It proved that there is no solution.
    Impossible,
    /// It was cut short, and proves nothing about the part that it did not reach.
    Stopped(Stop),
}

impl Status {
    pub(crate) fn finished(solutions: u128) -> Self {
        if solutions > 0 { Self::Solved } else { Self::Impossible }
    }
}

/// What cut a search short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Stop {
    /// The time limit.
    Time,
    /// The node limit.
    Nodes,
    /// The memory limit.
    Memory,
    /// A callback asked for it.
    Caller,
    /// A memoized count passed 128 bits.
    Overflow,
}

impl fmt::Display for Stop {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Time => "the time limit",
            Self::Nodes => "the node limit",
            Self::Memory => "the memory limit",
            Self::Caller => "an interrupt",
            Self::Overflow => "a count past 128 bits",
        })
    }
}

/// The work of a search, in units that do not depend on the machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Candidates tested. This is the number of nodes generated, not counting the root.
    pub tried: u64,
    /// Candidates that passed, and were chosen.
    pub placed: u64,
    /// Choices taken back by backtracking. A frontier search takes none back.
    pub removed: u64,
}

impl std::ops::Add for Stats {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self {
            tried: self.tried + more.tried,
            placed: self.placed + more.placed,
            removed: self.removed + more.removed,
        }
    }
}

/// The result of a search.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Report<T> {
    /// How it ended.
    pub status: Status,
    /// What it found. After a stop, that is what it had found so far.
    pub value: T,
    /// Its work.
    pub stats: Stats,
}

impl<T> Report<T> {
    /// Changes the value, and keeps the status and the statistics.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Report<U> {
        Report { status: self.status, value: change(self.value), stats: self.stats }
    }
}

/// A solution, with the choices that lead to it.
#[non_exhaustive]
pub struct Solution<P: Problem> {
    /// The choices from the root.
    pub choices: Vec<P::Choice>,
    /// The state that they lead to.
    pub state: P::State,
    /// Its cost, in a search with costs.
    pub cost: Option<Cost>,
}

// A derive would ask the same of `P` itself.
impl<P: Problem> Clone for Solution<P> {
    fn clone(&self) -> Self {
        Self { choices: self.choices.clone(), state: self.state.clone(), cost: self.cost }
    }
}

impl<P: Problem<Choice: fmt::Debug>> fmt::Debug for Solution<P> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Solution");
        fields.field("choices", &self.choices).field("cost", &self.cost).finish_non_exhaustive()
    }
}
