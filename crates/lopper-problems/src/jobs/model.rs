//! The search for the jobs to do, with the bounds of Horowitz and Sahni or with stronger ones.

use super::list::{Job, JobList};
use super::relaxation::Relaxation;
use super::table::Table;
use lopper::{Cost, Memoize, Optimise, Problem};
use lopper_model::{Costs, Heuristics, IsDue, Keys, Model, Techniques};
use std::sync::Arc;

lopper_model::heuristics! {
    Earliest "earliest": "Decide the jobs in the order of their deadlines, so that only their total time has to be tested.",
    Fractional "fractional": "Add to the bound what the other jobs must cost even if they could be done in part. This implies earliest.",
    Table "table": "Bound and order the choices by Lawler and Moore's dynamic programming. This implies earliest.",
    Memo "memo": "Search the jobs that remain only once for each total time and penalty.",
}

/// Which model to search. The default is the textbook's, with fixed tuples.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Method {
    /// Whether a child adds a later job. Otherwise it takes the next job, or leaves it.
    pub variable: bool,
    pub heuristics: Heuristics,
    /// Whether the table must be exact for every optimal set, and not only for one.
    pub keeps_ties: bool,
}

impl Method {
    /// Whether jobs are decided by deadline, and not in the order of the file.
    pub fn is_by_deadline(self) -> bool {
        !self.heuristics.but(Heuristic::Memo).is_empty()
    }
}

/// Job sequencing with deadlines, as a tree.
#[derive(Clone, Debug)]
pub(super) struct Sequencing {
    pub list: Arc<JobList>,
    pub method: Method,
    /// In the order that they are decided.
    pub jobs: Vec<Job>,
    /// Entry k is the sum of the penalties of the first k of those.
    penalties: Vec<i64>,
    relaxation: Option<Relaxation>,
    table: Option<Table>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct State {
    /// The jobs before this place are decided.
    pub next: usize,
    /// The chosen jobs, in the order that they would run.
    pub schedule: Vec<Job>,
    /// The time that they take.
    pub time: i64,
    /// The penalties that they avoid.
    pub saved: i64,
}

/// The job at a place in the order of the search is taken or left. Any undecided job before it is
/// left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Decision {
    pub place: usize,
    pub taken: bool,
}

/// A job that would end after its deadline.
#[derive(Clone, Copy, Debug)]
pub(super) struct Late {
    pub job: Job,
    pub end: i64,
}

/// The decisions that are still to be tried at a node.
pub(super) struct Decisions {
    next: Decision,
    left: usize,
    variable: bool,
}

impl Iterator for Decisions {
    type Item = Decision;

    fn next(&mut self) -> Option<Decision> {
        self.left = self.left.checked_sub(1)?;
        let own = self.next;
        self.next = match self.variable {
            true => Decision { place: own.place + 1, ..own },
            false => Decision { taken: !own.taken, ..own },
        };
        Some(own)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl State {
    /// Where a job stands in the schedule, or would stand.
    pub fn turn_of(&self, job: &Job) -> usize {
        self.schedule.partition_point(|other| other.urgency() < job.urgency())
    }
}

impl Sequencing {
    /// Once `is_due` says so, it makes do with the table that it has.
    pub fn new(list: Arc<JobList>, method: Method, is_due: IsDue) -> Self {
        let mut jobs = list.jobs.clone();
        if method.is_by_deadline() {
            jobs.sort_unstable_by_key(Job::urgency);
        }
        let mut penalties = vec![0];
        for (place, job) in jobs.iter().enumerate() {
            penalties.push(penalties[place] + job.penalty);
        }
        let [relaxes, tabulates] =
            [Heuristic::Fractional, Heuristic::Table].map(|it| method.heuristics.has(it));
        let relaxation = (relaxes || tabulates).then(|| Relaxation::new(&jobs));
        let table = (relaxation.as_ref().filter(|_| tabulates))
            .map(|relaxation| Table::new(&jobs, relaxation, method.keeps_ties, is_due));
        let relaxation = relaxation.filter(|_| relaxes);
        Self { list, method, jobs, penalties, relaxation, table }
    }

    /// The penalty of the jobs that have been passed over.
    pub fn incurred(&self, state: &State) -> i64 {
        self.penalties[state.next] - state.saved
    }

    /// The penalty of all the jobs that are not chosen.
    pub fn unchosen(&self, state: &State) -> i64 {
        self.penalties[self.jobs.len()] - state.saved
    }

    /// Whether the table, if there is one, does better without the next job than with it.
    fn is_better_left(&self, state: &State) -> bool {
        let (Some(table), Some(job)) = (&self.table, self.jobs.get(state.next)) else {
            return false;
        };
        let taken = table.after(state.next + 1, state.time + job.time);
        let left = table.after(state.next + 1, state.time).map(|rest| rest + job.penalty);
        left.is_some_and(|left| taken.is_none_or(|taken| left < taken))
    }

    /// The cost of the best schedule that the table has below a node.
    fn tabled(&self, state: &State) -> Option<i64> {
        Some(self.incurred(state) + self.table.as_ref()?.after(state.next, state.time)?)
    }
}

impl Problem for Sequencing {
    type State = State;
    type Choice = Decision;
    type Candidates = Decisions;
    type Refusal = Late;
    /// The first place that was undecided.
    type Undo = usize;

    fn start(&self) -> State {
        State { next: 0, schedule: Vec::new(), time: 0, saved: 0 }
    }

    fn candidates(&self, state: &State) -> Decisions {
        let (variable, undecided) = (self.method.variable, self.jobs.len() - state.next);
        Decisions {
            next: Decision { place: state.next, taken: variable || !self.is_better_left(state) },
            left: if variable { undecided } else { 2 * undecided.min(1) },
            variable,
        }
    }

    /// A new job delays only those that run after it, so the test works back from the last.
    fn test(&self, state: &State, decision: Decision) -> Result<(), Late> {
        let new = &self.jobs[decision.place];
        if !decision.taken {
            return Ok(());
        }
        let mut end = state.time + new.time;
        for &job in state.schedule[state.turn_of(new)..].iter().rev().chain([new]) {
            if end > job.deadline {
                return Err(Late { job, end });
            }
            end -= job.time;
        }
        Ok(())
    }

    fn choose(&self, state: &mut State, Decision { place, taken }: Decision) -> usize {
        if taken {
            let job = self.jobs[place];
            state.schedule.insert(state.turn_of(&job), job);
            (state.time, state.saved) = (state.time + job.time, state.saved + job.penalty);
        }
        std::mem::replace(&mut state.next, place + 1)
    }

    fn undo(&self, state: &mut State, Decision { place, taken }: Decision, next: usize) {
        if taken {
            let job = state.schedule.remove(state.turn_of(&self.jobs[place]));
            (state.time, state.saved) = (state.time - job.time, state.saved - job.penalty);
        }
        state.next = next;
    }

    fn is_solution(&self, state: &State) -> bool {
        self.method.variable || state.next == self.jobs.len()
    }
}

impl Optimise for Sequencing {
    fn cost(&self, state: &State) -> Cost {
        self.unchosen(state).into()
    }

    fn lower_bound(&self, state: &State) -> Cost {
        let rest = self.relaxation.as_ref().map_or(0, |it| it.after(state.next, state.time));
        let by_table =
            |table: &Table| self.tabled(state).unwrap_or(i64::MAX).min(table.exact_below);
        (self.incurred(state) + rest).max(self.table.as_ref().map_or(0, by_table)).into()
    }

    fn upper_bound(&self, state: &State) -> Option<Cost> {
        Some(self.tabled(state).unwrap_or(self.unchosen(state)).into())
    }
}

impl Memoize for Sequencing {
    type Key = (usize, i64, i64, Vec<(i64, i64)>);

    /// Where jobs are decided by deadline, a later one cannot delay those that are chosen, and so
    /// only their total time matters.
    fn key(&self, state: &State) -> Self::Key {
        let delayable = if self.method.is_by_deadline() { &[][..] } else { &state.schedule };
        let delayable = delayable.iter().map(|job| (job.deadline, job.time)).collect();
        (state.next, state.time, state.saved, delayable)
    }

    fn key_heap_bytes(&self) -> usize {
        if self.method.is_by_deadline() { 0 } else { self.jobs.len() * size_of::<(i64, i64)>() }
    }
}

impl Model for Sequencing {
    fn techniques(&self) -> Techniques<Self> {
        Techniques {
            costs: Some(Costs::default()),
            keys: Some(Keys::default()),
            is_memoized: self.method.heuristics.has(Heuristic::Memo),
            has_guide: self.table.is_some() && !self.method.variable,
            ..Techniques::default()
        }
    }

    fn shape(&self, state: &State) -> Option<u64> {
        Some(state.next as u64)
    }

    /// With variable tuples every node is one, so a mark for them would say nothing.
    fn is_solution_state(&self, state: &State) -> bool {
        !self.method.variable && self.is_solution(state)
    }
}
