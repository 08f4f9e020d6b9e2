//! Tasks that share a resource, by time-tabling: the part of a task that runs wherever it starts is reserved.

use crate::network::{Builder, Outcome, Priority, Propagated, Propagator, Wake};
use crate::store::{Narrowed, Side, Store, Var};

#[derive(Clone, Copy)]
pub(crate) struct Task {
    pub start: Var,
    pub duration: Var,
    pub demand: Var,
}

/// A stretch of time, and how much of the resource is reserved in it.
#[derive(Clone, Copy)]
struct Stretch {
    from: i64,
    to: i64,
    height: i64,
}

/// What was known of a task when the profile was made.
struct Seen {
    task: Task,
    length: i64,
    /// Its reserved part, which is empty unless `from < to`.
    own: Stretch,
}

struct Cumulative {
    tasks: Box<[Task]>,
    capacity: Var,
}

/// The stretches in which something is reserved, in order.
fn profile(tasks: &[Seen]) -> Vec<Stretch> {
    let mut steps = Vec::with_capacity(2 * tasks.len());
    for own in tasks.iter().map(|it| it.own).filter(|it| it.from < it.to && it.height > 0) {
        steps.extend([(own.from, own.height), (own.to, -own.height)]);
    }
    steps.sort_unstable_by_key(|it| it.0);
    let (mut profile, mut height) = (Vec::with_capacity(steps.len()), 0);
    for pair in steps.windows(2) {
        height += pair[0].1;
        if height > 0 && pair[0].0 < pair[1].0 {
            profile.push(Stretch { from: pair[0].0, to: pair[1].0, height });
        }
    }
    profile
}

impl Seen {
    /// What the other tasks leave of the resource.
    fn room(&self, stretch: &Stretch, capacity: i64) -> i64 {
        let is_own = self.own.from <= stretch.from && stretch.to <= self.own.to;
        capacity - stretch.height + if is_own { self.own.height } else { 0 }
    }

    fn narrow(&self, profile: &[Stretch], capacity: i64, store: &mut Store) -> Narrowed {
        let (Task { start, duration, demand }, length) = (self.task, self.length);
        let (mut earliest, mut latest) = store.bounds(start);
        let near = &profile[profile.partition_point(|it| it.to <= earliest)..];
        let near = &near[..near.partition_point(|it| it.from < latest + store.max(duration))];
        let full = || near.iter().filter(|it| self.room(it, capacity) < self.own.height);
        for stretch in full() {
            if stretch.from >= earliest + length {
                break;
            }
            earliest = stretch.to;
        }
        for stretch in full().rev() {
            if stretch.from < latest + length && stretch.to > latest {
                latest = stretch.from - length;
            }
        }
        store.restrict(start, earliest, latest)?;
        if let Some(next) =
            full().find(|it| it.from >= latest + length).filter(|_| !store.is_fixed(duration))
        {
            store.set_upper(Side::of(duration), next.from - earliest)?;
        }
        if !store.is_fixed(demand) {
            let during = near.iter().filter(|it| {
                latest < it.to && it.from < earliest + length && latest < earliest + length
            });
            store.set_upper(
                Side::of(demand),
                during.map(|it| self.room(it, capacity)).fold(capacity, i64::min),
            )?;
        }
        Ok(())
    }
}

impl Propagator for Cumulative {
    fn propagate(&self, store: &mut Store) -> Propagated {
        let (mut tasks, capacity) =
            (Vec::with_capacity(self.tasks.len()), store.max(self.capacity));
        for &task in &self.tasks {
            let (length, height) = (store.min(task.duration), store.min(task.demand));
            if height > capacity {
                store.set_upper(Side::of(task.duration), 0)?;
            } else if length > 0 && store.max(task.demand) > 0 {
                let own = Stretch {
                    from: store.max(task.start),
                    to: store.min(task.start) + length,
                    height,
                };
                tasks.push(Seen { task, length, own });
            }
        }
        let profile = profile(&tasks);
        let peak = profile.iter().map(|it| it.height).max().unwrap_or(0);
        store.set_lower(Side::of(self.capacity), peak)?;
        for seen in &tasks {
            let Task { start, duration, demand } = seen.task;
            let is_fixed =
                store.is_fixed(start) && store.is_fixed(duration) && store.is_fixed(demand);
            if !is_fixed && peak + store.max(demand) > capacity {
                seen.narrow(&profile, capacity, store)?;
            }
        }
        Ok(Outcome::Unsettled)
    }
}

impl Builder {
    /// At no time do the tasks that run need more than `capacity`. No duration or demand is below 0.
    pub fn cumulative(&mut self, tasks: &[Task], capacity: Var) {
        for var in tasks.iter().flat_map(|it| [it.duration, it.demand, capacity]) {
            self.narrow(|store| store.set_lower(Side::of(var), 0));
        }
        let demands = tasks.iter().map(|it| i128::from(self.store.max(it.demand)));
        self.overflows |= demands.sum::<i128>() > (4 * crate::store::LARGEST).into();
        let takes_part =
            |it: &&Task| self.store.max(it.duration) > 0 && self.store.max(it.demand) > 0;
        let mut tasks = Vec::from_iter(tasks.iter().filter(takes_part).copied());
        if tasks.is_empty() {
            return;
        }
        // Of the tasks that need most, no two may run together.
        tasks.sort_by_key(|it| -self.store.min(it.demand));
        let clash = |pair: &&[Task]| {
            self.store.min(pair[0].demand) + self.store.min(pair[1].demand)
                > self.store.max(capacity)
                && self.store.min(pair[1].demand) > 0
        };
        let alone = tasks.windows(2).take_while(clash).count() + 1;
        if alone > 2 {
            self.disjunctive(&Vec::from_iter(
                tasks[..alone].iter().map(|it| (it.start, it.duration)),
            ));
        }
        let wake = |it: &Task| {
            [
                Wake::Bounds(it.start),
                Wake::Lower(Side::of(it.duration)),
                Wake::Lower(Side::of(it.demand)),
            ]
        };
        let wakes = tasks.iter().flat_map(wake).chain([Wake::Lower(-Side::of(capacity))]);
        self.add(Cumulative { tasks: tasks[..].into(), capacity }, Priority::Quadratic, wakes);
    }
}
