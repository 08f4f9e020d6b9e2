//! Keeps any number of calls in bounded memory. The first are kept whole. Of the later ones it keeps those that
//! have many calls below them, those on the way to an early solution, and those that are still open.

use std::ops::AddAssign;

/// The calls above this many solutions are kept.
const SOLUTIONS_KEPT: u64 = 30;

/// Some calls, and the solutions that they found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// A choice that was pruned is no call.
    pub calls: u64,
    /// Several may come from one call.
    pub solutions: u64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.calls = self.calls.saturating_add(other.calls);
        self.solutions = self.solutions.saturating_add(other.solutions);
    }
}

/// A call that is kept.
#[derive(Clone)]
pub struct Kept<T> {
    /// The number of calls above it.
    pub depth: usize,
    /// What is known of it.
    pub details: T,
    /// It and all below it.
    pub total: Tally,
    /// Its children that were left out, and all below them.
    pub hidden: Tally,
    /// Whether it has yet to return.
    pub is_open: bool,
    is_pinned: bool,
}

/// A tree of calls that is growing. Its root stands for the program.
pub struct Calls<T> {
    kept: Vec<Kept<T>>,
    /// The places of the open calls, from the root down.
    open: Vec<usize>,
    /// The open calls that lie too deep to be kept.
    too_deep: usize,
    whole: usize,
    /// A later call is kept only if it stands for at least this many.
    least: u64,
    next_fold: usize,
    solutions: u64,
}

impl<T> Calls<T> {
    /// It keeps the first `whole` calls and as many levels, and about as many calls again from the rest.
    pub fn new(root: T, whole: usize) -> Self {
        let (kept, open, next_fold) = (Vec::new(), Vec::new(), 2 * whole);
        let mut calls = Self { kept, open, too_deep: 0, whole, least: 1, next_fold, solutions: 0 };
        calls.push(root, 0);
        calls
    }

    fn top(&mut self) -> &mut Kept<T> {
        &mut self.kept[self.open[self.open.len() - 1]]
    }

    fn push(&mut self, details: T, calls: u64) {
        let (depth, total) = (self.open.len(), Tally { calls, solutions: 0 });
        if depth > self.whole {
            self.too_deep += 1;
            return self.skip(total);
        }
        self.open.push(self.kept.len());
        let is_pinned = self.kept.len() <= self.whole;
        self.kept.push(Kept {
            depth,
            details,
            total,
            hidden: Tally::default(),
            is_open: true,
            is_pinned,
        });
    }

    /// Begins a call within the one that is open.
    pub fn open(&mut self, details: T) {
        self.push(details, 1);
    }

    /// Adds a child that is no call, with a solution if `is_solution`.
    pub fn leaf(&mut self, details: T, is_solution: bool) {
        self.push(details, 0);
        if is_solution {
            self.solve();
        }
        self.close();
    }

    /// Counts a solution of the open call.
    pub fn solve(&mut self) {
        self.solutions += 1;
        let (is_early, one) = (self.solutions <= SOLUTIONS_KEPT, Tally { calls: 0, solutions: 1 });
        if self.too_deep > 0 {
            return self.skip(one);
        }
        self.top().total += one;
        self.top().is_pinned |= is_early;
    }

    /// Counts calls within the open one that are not told of.
    pub fn skip(&mut self, tally: Tally) {
        self.top().hidden += tally;
        self.top().total += tally;
    }

    /// The open call, if it is kept, and whether it has no child yet.
    pub fn current(&mut self) -> Option<(&mut T, bool)> {
        let is_last = self.open.last() == Some(&(self.kept.len() - 1));
        (self.too_deep == 0)
            .then(|| self.top())
            .map(|it| (&mut it.details, is_last && it.hidden.calls == 0))
    }

    /// Ends the open call, and returns whether there was one.
    pub fn close(&mut self) -> bool {
        if self.too_deep > 0 {
            self.too_deep -= 1;
            return true;
        }
        let Some(place) = self.open.pop_if(|it| *it > 0) else { return false };
        self.kept[place].is_open = false;
        let Kept { total, is_pinned, .. } = self.kept[place];
        self.top().is_pinned |= is_pinned;
        if is_pinned || total.calls >= self.least {
            self.top().total += total;
        } else {
            self.kept.truncate(place);
            self.skip(total);
        }
        if self.kept.len() > self.next_fold {
            self.fold();
        }
        true
    }

    fn fold(&mut self) {
        self.least *= 2;
        let (old, mut above, mut dropped) =
            (std::mem::take(&mut self.kept), Vec::<usize>::new(), usize::MAX);
        for call in old {
            if call.depth > dropped {
                continue;
            }
            above.truncate(call.depth);
            dropped = usize::MAX;
            if call.is_open || call.is_pinned || call.total.calls >= self.least {
                above.push(self.kept.len());
                self.kept.push(call);
            } else {
                self.kept[above[call.depth - 1]].hidden += call.total;
                dropped = call.depth;
            }
        }
        self.open = Vec::from_iter((0..self.kept.len()).filter(|&it| self.kept[it].is_open));
        self.next_fold = (2 * self.whole).max(self.kept.len() + self.whole / 2);
    }

    /// The calls that are kept, in the order made.
    pub fn finish(mut self) -> Vec<Kept<T>> {
        for pair in self.open.windows(2).rev() {
            let total = self.kept[pair[1]].total;
            self.kept[pair[0]].total += total;
        }
        self.kept
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_calls_are_kept_and_all_are_counted() {
        for seed in 0..20 {
            let (mut random, mut calls, mut made) =
                (fastrand::Rng::with_seed(seed), Calls::new(0, 100), Tally::default());
            for _ in 0..100_000 {
                match random.u64(..100) {
                    0 => (calls.solve(), made.solutions += 1),
                    1..10 => (calls.leaf(0, false), ()),
                    roll if roll < 50 + seed / 3 => (calls.open(1), made.calls += 1),
                    _ => (_ = calls.close(), ()),
                };
            }
            let kept = calls.finish();
            assert!(kept.len() < 2000, "{}", kept.len());
            assert_eq!(kept[0].total, made);
            assert_eq!(kept.iter().map(|it| it.details + it.hidden.calls).sum::<u64>(), made.calls);
            assert!(kept.windows(2).all(|it| it[1].depth <= it[0].depth + 1));
        }
    }
}
