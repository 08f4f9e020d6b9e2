//! Tasks of which only one runs at a time. The rules are edge finding, in Nuijten's form, and Vilím's
//! detectable precedences and "not last".

use crate::network::{Builder, Outcome, Priority, Propagated, Propagator, Wake};
use crate::store::{LARGEST, Narrowed, Side, Store, Var, Wipeout};

const NEVER: i64 = -4 * LARGEST;

/// A task, with time running forwards or backwards.
#[derive(Clone, Copy)]
struct Window {
    /// It begins at this, less `shift`.
    start: Side,
    shift: i64,
    length: i64,
    release: i64,
    deadline: i64,
    /// The release that has been proved since.
    later: i64,
    /// The earliest end of the tasks from it on that are due by the deadline in hand.
    completion: i64,
}

/// A task that cannot end before a set of others do must begin after them all. The tasks are in order of release.
fn find_edges(tasks: &mut [Window]) -> Narrowed {
    for due in 0..tasks.len() {
        let (deadline, mut work, mut completion) = (tasks[due].deadline, 0, NEVER);
        for task in tasks.iter_mut().rev() {
            if task.deadline <= deadline {
                work += task.length;
                completion = completion.max(task.release + work);
            }
            task.completion = completion;
        }
        if completion > deadline {
            return Err(Wipeout::UNNAMED);
        }
        let mut earlier = NEVER;
        for task in tasks.iter_mut() {
            if task.deadline <= deadline {
                earlier = earlier.max(task.release + work);
                work -= task.length;
            } else if earlier + task.length > deadline {
                task.later = task.later.max(completion);
            } else if task.release + work + task.length > deadline {
                task.later = task.later.max(task.completion);
            }
        }
    }
    Ok(())
}

/// A task begins after all those that cannot follow it. If it cannot follow all those that may begin before it
/// ends, it ends before the last of them begins.
fn compare_with_the_others(tasks: &[Window], place: usize, store: &mut Store) -> Narrowed {
    let (task, mut before, mut rivals, mut last_start) = (tasks[place], NEVER, NEVER, NEVER);
    for other in tasks[..place].iter().chain(&tasks[place + 1..]) {
        let latest = other.deadline - other.length;
        if latest < task.deadline {
            (rivals, last_start) =
                (rivals.max(other.release) + other.length, last_start.max(latest));
            if latest < task.release + task.length {
                before = before.max(other.release) + other.length;
            }
        }
    }
    if rivals > task.deadline - task.length {
        store.set_upper(task.start, last_start - task.length + task.shift)?;
    }
    store.set_lower(task.start, before.max(task.later) + task.shift)
}

/// Each task's start and duration. One that takes no time is free to overlap.
struct Disjunctive(Box<[(Var, Var)]>);

impl Propagator for Disjunctive {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let mut tasks = Vec::with_capacity(self.0.len());
        for is_backwards in [false, true] {
            tasks.clear();
            for &(start, duration) in self.0.iter().filter(|it| store.min(it.1) > 0) {
                let (start, length) =
                    (Side::of(start).negated_if(is_backwards), store.min(duration));
                let shift = if is_backwards { length } else { 0 };
                let (release, deadline) =
                    (store.lower(start) - shift, store.upper(start) - shift + length);
                tasks.push(Window {
                    start,
                    shift,
                    length,
                    release,
                    deadline,
                    later: release,
                    completion: NEVER,
                });
            }
            tasks.sort_unstable_by_key(|it| it.release);
            // Tasks whose windows do not overlap have nothing to say to each other.
            let mut rest = &mut tasks[..];
            while let Some(mut end) = rest.first().map(|it| it.deadline) {
                let overlaps =
                    |it: &&Window| (it.release < end).then(|| end = end.max(it.deadline)).is_some();
                let (group, later) = rest.split_at_mut(rest.iter().take_while(overlaps).count());
                if group.len() > 1 {
                    find_edges(group)?;
                    (0..group.len())
                        .try_for_each(|place| compare_with_the_others(group, place, store))?;
                }
                rest = later;
            }
        }
        Ok(Outcome::Unsettled)
    }
}

impl Builder {
    /// Each task is its start and its duration, which is at least 0.
    pub fn disjunctive(&mut self, tasks: &[(Var, Var)]) {
        tasks.iter().for_each(|it| self.narrow(|store| store.set_lower(Side::of(it.1), 0)));
        let lengths = tasks.iter().map(|it| i128::from(self.store.max(it.1)));
        self.overflows |= lengths.sum::<i128>() > (4 * LARGEST).into();
        let wakes = tasks.iter().flat_map(|it| [Wake::Bounds(it.0), Wake::Lower(Side::of(it.1))]);
        self.add(Disjunctive(tasks.into()), Priority::Quadratic, wakes);
    }
}
