//! The jobs of an instance, and the schedule of any set of them.

use crate::common::read::Names;
use crate::common::read::number::Scale;

/// A job, in whole units of its list's scales.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Job {
    /// Its place in the file, from 0.
    pub number: usize,
    pub penalty: i64,
    pub deadline: i64,
    pub time: i64,
}

/// Jobs for one machine, which starts at time 0.
#[derive(Clone, Debug)]
pub(super) struct JobList {
    /// In the order of the file.
    pub jobs: Vec<Job>,
    pub names: Names,
    /// Whether the file speaks of what a job earns, and not of what it costs to leave it out.
    pub has_profits: bool,
    pub penalty_scale: Scale,
    /// The unit of both the deadlines and the times.
    pub time_scale: Scale,
}

impl JobList {
    /// What the file calls a penalty.
    pub fn noun(&self) -> &'static str {
        if self.has_profits { "profit" } else { "penalty" }
    }
}

impl Job {
    /// What a schedule is sorted by. If any order of some jobs meets all their deadlines, then
    /// earliest deadline first does (Jackson's rule).
    pub fn urgency(&self) -> (i64, usize) {
        (self.deadline, self.number)
    }
}

/// Each job with the time at which it ends, when they run one after another in the order given.
pub(super) fn with_ends(jobs: impl IntoIterator<Item = Job>) -> impl Iterator<Item = (Job, i64)> {
    jobs.into_iter().scan(0, |end, job| {
        *end += job.time;
        Some((job, *end))
    })
}
