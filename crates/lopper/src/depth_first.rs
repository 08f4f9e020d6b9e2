//! Backtracking. The path is an explicit stack, so a search can pause, split, and go to any depth.

use crate::path::Made;
use crate::problem::Untried;
use crate::progress::{DEPTH_READ, Position};
use crate::subproblem::Subproblem;
use crate::walker::{Turn, Verdict, Walker};
use crate::{Cost, Event, Observer, Problem, Stats};
use std::collections::VecDeque;

/// A choice on the path, and the siblings after it.
struct Frame<P: Problem> {
    choice: P::Choice,
    undo: P::Undo,
    later: Untried<P>,
}

pub(crate) struct DepthFirst<'p, P: Problem, O> {
    pub walker: Walker<'p, P, O>,
    path: Vec<Frame<P>>,
    /// The E-node's candidates. `None` before the first node, and after the last.
    untried: Option<Untried<P>>,
    /// A candidate that was drawn when the budget ran out, or that a task begins with.
    pending: Option<P::Choice>,
    begun: bool,
    /// The search never backtracks to a shorter path than this. On threads, the untried candidates
    /// nearer the root belong to other tasks.
    floor: usize,
    /// The later siblings of the node at the floor that this task owns.
    siblings: VecDeque<P::Choice>,
    /// Without pruning: the length of the path from its first choice that failed the test.
    unsound: usize,
    /// With a memo: the number of solutions found before each node on the path.
    found_before: Vec<u128>,
    /// The ceiling of each choice on the path. Entries past its end are stale, and missing ones are `None`.
    ceilings: Vec<Option<Cost>>,
    tried: u64,
    /// The number of choices on the path that another task made, and has counted.
    inherited: usize,
}

impl<'p, P: Problem, O: Observer<P>> DepthFirst<'p, P, O> {
    pub fn new(walker: Walker<'p, P, O>) -> Self {
        Self {
            walker,
            path: Vec::new(),
            untried: None,
            pending: None,
            begun: false,
            floor: 0,
            siblings: VecDeque::new(),
            unsound: 0,
            found_before: Vec::new(),
            ceilings: Vec::new(),
            tried: 0,
            inherited: 0,
        }
    }

    /// A search of the subtrees of some candidates of the node at the end of `path`.
    pub fn below(
        walker: Walker<'p, P, O>,
        path: &[Made<P::Choice>],
        candidates: Vec<P::Choice>,
    ) -> Self {
        let problem = walker.problem;
        let mut search = Self::new(walker);
        for made @ &Made { choice, ceiling } in path {
            let state = &mut search.walker.state;
            let failed = search.unsound > 0 || problem.test(state, choice).is_err();
            search.unsound += usize::from(failed);
            let later = problem.candidates(state).into_iter();
            search.path.push(Frame { choice, undo: made.make(problem, state), later });
            search.ceilings.push(ceiling);
        }
        let mut siblings = VecDeque::from(candidates);
        let pending = siblings.pop_front();
        Self { pending, siblings, floor: path.len() + 1, inherited: path.len(), ..search }
    }

    /// Searches until the next solution, or until it has tried `budget` candidates.
    pub fn advance(&mut self, budget: &mut u64) -> Turn {
        let before = *budget;
        let turn = loop {
            let turn = match self.begin(budget) {
                Some(turn) => turn,
                None if self.walker.rules.is_plain() => self.search::<true>(budget),
                None => self.search::<false>(budget),
            };
            if turn != Turn::Finished || !self.turn_to_a_sibling() {
                break turn;
            }
        };
        self.tried += before - *budget;
        turn
    }

    /// Leaves the node at the floor, and returns whether it has a sibling to search next.
    fn turn_to_a_sibling(&mut self) -> bool {
        let Some(sibling) = self.siblings.pop_front() else { return false };
        // A node that was refused or cut never went on the path.
        let was_entered = self.path.len() == self.floor;
        if let Some(Frame { choice, undo, .. }) = self.path.pop_if(|_| was_entered) {
            let jumps = match self.walker.rules.is_plain() {
                true => self.leave::<true>(choice, undo),
                false => self.leave::<false>(choice, undo),
            };
            if jumps {
                self.siblings.clear();
                return false;
            }
        }
        (self.begun, self.pending) = (false, Some(sibling));
        true
    }

    /// Enters the root, or the node at the floor, unless that has been done. Returns the reason to
    /// hand control back, if there is one.
    fn begin(&mut self, budget: &mut u64) -> Option<Turn> {
        if self.begun {
            return None;
        }
        let verdict = match self.pending {
            Some(_) if *budget == 0 => return Some(Turn::OutOfBudget),
            Some(choice) => {
                *budget -= 1;
                self.enter::<false>(choice).map(|(undo, verdict)| {
                    // `later` is never read at the floor, and the parent's may be slow to list.
                    self.path.push(Frame { choice, undo, later: self.candidates() });
                    verdict
                })
            }
            None => {
                Some(self.walker.enter::<false>(true)).filter(|&verdict| verdict != Verdict::Cut)
            }
        };
        (self.begun, self.pending) = (true, None);
        self.untried = verdict.map(|_| self.candidates());
        (verdict == Some(Verdict::Solution)).then_some(Turn::Solution)
    }

    /// The loop of the textbook's `Backtrack`. With `PLAIN`, the code for bounds, memos and brute
    /// force is compiled out.
    #[inline(never)]
    fn search<const PLAIN: bool>(&mut self, budget: &mut u64) -> Turn {
        let Some(mut untried) = self.untried.take() else { return Turn::Finished };
        let mut left = *budget;
        let Some(mut choice) =
            self.pending.take().or_else(|| self.next::<PLAIN>(&mut untried, false))
        else {
            return Turn::Finished;
        };
        let turn = loop {
            if left == 0 {
                self.pending = Some(choice);
                break Turn::OutOfBudget;
            }
            left -= 1;
            let mut jumps = false;
            if let Some((undo, verdict)) = self.enter::<PLAIN>(choice) {
                let mut below = self.candidates();
                if verdict == Verdict::Solution {
                    self.path.push(Frame {
                        choice,
                        undo,
                        later: std::mem::replace(&mut untried, below),
                    });
                    break Turn::Solution;
                } else if let Some(first) = below.next() {
                    self.path.push(Frame {
                        choice,
                        undo,
                        later: std::mem::replace(&mut untried, below),
                    });
                    choice = first;
                    continue;
                }
                // Many nodes are leaves, and a leaf need never go on the path.
                self.walker.tell(Event::Exhausted);
                jumps = self.leave::<PLAIN>(choice, undo);
            }
            match self.next::<PLAIN>(&mut untried, jumps) {
                Some(next) => choice = next,
                None => break Turn::Finished,
            }
        };
        *budget = left;
        self.untried = (turn != Turn::Finished).then_some(untried);
        turn
    }

    #[inline(always)]
    fn candidates(&self) -> Untried<P> {
        self.walker.problem.candidates(&self.walker.state).into_iter()
    }

    /// Tries a candidate, and chooses it unless it is refused or cut.
    #[inline(always)]
    fn enter<const PLAIN: bool>(&mut self, choice: P::Choice) -> Option<(P::Undo, Verdict)> {
        let walker = &mut self.walker;
        let sound = walker.test::<PLAIN>(choice, PLAIN || self.unsound == 0)?;
        let found_before = walker.solutions;
        let ceiling = if PLAIN { None } else { walker.rules.pruning_ceiling() };
        let undo = Made { choice, ceiling }.make(walker.problem, &mut walker.state);
        let verdict = walker.enter::<PLAIN>(sound);
        if verdict == Verdict::Cut {
            walker.problem.undo(&mut walker.state, choice, undo);
            walker.tell(Event::Undone { choice });
            return None;
        }
        if !PLAIN {
            if ceiling.is_some() {
                self.ceilings.resize(self.path.len(), None);
                self.ceilings.push(ceiling);
            }
            self.unsound += usize::from(!sound);
            self.found_before.extend(walker.memo.as_ref().map(|_| found_before));
        }
        Some((undo, verdict))
    }

    /// Takes back the choice of a node that is finished, and tells whether its siblings are
    /// skipped.
    #[inline(always)]
    fn leave<const PLAIN: bool>(&mut self, choice: P::Choice, undo: P::Undo) -> bool {
        let walker = &mut self.walker;
        let jumps = PLAIN && walker.problem.backjumps(&mut walker.state);
        if !PLAIN {
            if let Some(before) = self.found_before.pop().filter(|_| self.unsound == 0) {
                walker.remember(walker.solutions - before);
            }
            self.unsound = self.unsound.saturating_sub(1);
        }
        walker.problem.undo(&mut walker.state, choice, undo);
        walker.tell(Event::Undone { choice });
        jumps
    }

    /// The next candidate, after as much backtracking as that takes. `None` ends this search.
    #[inline(always)]
    fn next<const PLAIN: bool>(
        &mut self,
        untried: &mut Untried<P>,
        mut jumps: bool,
    ) -> Option<P::Choice> {
        loop {
            match untried.next() {
                Some(choice) if !jumps => return Some(choice),
                Some(_) => self.walker.tell(Event::Skipped),
                None => self.walker.tell(Event::Exhausted),
            }
            if self.path.len() <= self.floor {
                return None;
            }
            let Frame { choice, undo, later } = self.path.pop()?;
            jumps = self.leave::<PLAIN>(choice, undo);
            *untried = later;
        }
    }

    /// Gives away the later half of the shallowest untried candidates. In depth-first order, all of
    /// those come after the work that it keeps.
    pub fn split(&mut self) -> Option<Subproblem<P::Choice>> {
        // The floor moves deeper only when no siblings are left at it, so no work is lost.
        while self.siblings.is_empty() {
            let frame = self.path.get_mut(self.floor).filter(|_| self.untried.is_some())?;
            self.siblings.extend(frame.later.by_ref());
            self.floor += 1;
        }
        let candidates = self.siblings.split_off(self.siblings.len() / 2).into();
        let path = (0..self.floor - 1).map(|depth| self.made(depth)).collect();
        Some(Subproblem::Siblings { path, candidates })
    }

    fn made(&self, depth: usize) -> Made<P::Choice> {
        Made {
            choice: self.path[depth].choice,
            ceiling: self.ceilings.get(depth).copied().flatten(),
        }
    }

    pub fn choices(&self) -> Vec<P::Choice> {
        self.path.iter().map(|frame| frame.choice).collect()
    }

    pub fn position(&self) -> Position<P::Choice> {
        let mut path = Vec::new();
        for (depth, frame) in self.path.iter().enumerate().take(DEPTH_READ) {
            let (fewest, most) = frame.later.size_hint();
            path.push((self.made(depth), (most == Some(fewest)).then_some(fewest)));
        }
        if let Some(choice) = self.pending
            && !self.begun
            && path.len() < DEPTH_READ
        {
            path.push((Made::plainly(choice), Some(0)));
        }
        Position { path, floor: self.floor, siblings: self.siblings.len() }
    }

    pub fn stats(&self) -> Stats {
        let placed = self.tried - self.walker.refused;
        // A task that has finished leaves its path as it is, but none of that is chosen any more.
        let is_finished = self.begun && self.untried.is_none();
        let standing = if is_finished { 0 } else { self.path.len() - self.inherited };
        Stats { tried: self.tried, placed, removed: placed - standing as u64 }
    }

    pub fn bytes(&self) -> usize {
        self.path.len() * size_of::<Frame<P>>()
    }
}
