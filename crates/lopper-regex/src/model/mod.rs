//! Matching as a search. The root's candidates are the positions at which a match may start, and a
//! fork's candidates are its branches.
//!
//! The search never backtracks into an atomic group or a lookaround. Leaving one is recorded as an
//! [`Exit`]. When the search backs up past that exit, it backjumps over every node inside the
//! group.

mod interpreter;
mod memoization;

use super::Matching;
use super::memo::{Memo, Place, Write};
use super::program::Op;
use crate::Dialect;
use crate::anchor::Anchor;
use lopper::{Kept, Problem};
use lopper_model::{Model, Techniques};
use std::ops::Range;

/// A register that holds nothing.
const UNSET: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Root,
    /// At an op that is still to be tried.
    Ready,
    /// At a fork that has failed before.
    Known,
    Failed,
    Matched,
}

/// A record that the search has left an atomic group.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Exit {
    /// The op that left it. A match counts as the exit from the whole pattern.
    op: u32,
    /// The depths of the first node inside the group, and of the first after it.
    depths: Range<u32>,
}

#[derive(Default)]
struct Memory {
    memo: Memo,
    /// While the search backs up: the exits from the groups that it is inside, the innermost last.
    exits: Vec<Exit>,
    /// For shortcuts through lookarounds: each fork on the path that is not yet in the memo, with
    /// the length of the trail there.
    path: Vec<Option<(Place, u32)>>,
    /// Where the last match ended, and whether it was empty.
    last_match: (u32, bool),
    /// The steps that the search would have taken with no memo, at the least, and what that figure
    /// was at each node of the path.
    work: f64,
    work_before: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub(crate) place: Place,
    pub(crate) phase: Phase,
    depth: u32,
    /// First come the start and end of each capture group. Then each atomic group has four
    /// registers: the depth, position, empty rounds and trail length at its entry.
    registers: Vec<u32>,
    /// Each register that was written, with what it held before.
    trail: Vec<Write>,
    exits: Vec<Exit>,
    memory: Kept<Memory>,
}

/// Why a candidate fails.
#[derive(Clone, Copy, Debug)]
pub enum Refusal {
    Mismatch,
    FailedBefore,
    CannotStart,
    InLastMatch,
}

impl State {
    /// The characters that a group holds.
    pub(crate) fn group(&self, group: usize) -> Option<Range<usize>> {
        let (start, end) = (self.registers[2 * group], self.registers[2 * group + 1]);
        (start <= end && end != UNSET).then_some(start as usize..end as usize)
    }

    /// The characters that have been matched so far.
    pub(crate) fn so_far(&self) -> Range<usize> {
        self.registers[0].min(self.place.position) as usize..self.place.position as usize
    }

    #[inline]
    fn write(&mut self, register: usize, value: u32) {
        self.trail.push((register as u32, std::mem::replace(&mut self.registers[register], value)));
    }
}

impl Matching {
    fn atomic_registers(&self, atomic: usize) -> usize {
        2 * self.program.names.len() + 4 * atomic
    }

    /// The position that a candidate of the root stands for.
    #[inline]
    fn start_of(&self, choice: u32) -> u32 {
        self.starts.as_ref().map_or(choice, |starts| starts[choice as usize])
    }

    pub(crate) fn op(&self, state: &State) -> Op {
        self.program.ops[state.place.op as usize]
    }
}

impl Problem for Matching {
    type State = State;
    type Choice = u32;
    type Candidates = Range<u32>;
    type Refusal = Refusal;
    /// The place before, and the length of the trail.
    type Undo = (Place, u32);

    fn start(&self) -> State {
        State {
            place: Place::default(),
            phase: Phase::Root,
            depth: 0,
            registers: vec![UNSET; self.atomic_registers(self.program.atomics.len())],
            trail: Vec::new(),
            exits: Vec::new(),
            memory: Kept::default(),
        }
    }

    #[inline]
    fn candidates(&self, state: &State) -> Range<u32> {
        0..match (state.phase, self.op(state)) {
            (Phase::Root, Op::Anchor(Anchor::Start)) if self.strides => 1,
            (Phase::Root, _) => self.starts.as_ref().map_or(self.text.len() + 1, Vec::len) as u32,
            (Phase::Failed | Phase::Matched, _) => 0,
            (_, Op::Fork(fork)) => self.program.forks[fork].len() as u32,
            _ => 1,
        }
    }

    #[inline(always)]
    fn test(&self, state: &State, choice: u32) -> Result<(), Refusal> {
        let (first_set, position) = match (state.phase, self.op(state)) {
            (Phase::Root, _) if self.start_of(choice) < state.memory.last_match.0 => {
                return Err(Refusal::InLastMatch);
            }
            (Phase::Root, _) => (&self.program.first_set, self.start_of(choice)),
            (Phase::Known, _) => return Err(Refusal::FailedBefore),
            (_, Op::Fork(fork)) => {
                (&self.program.forks[fork][choice as usize].first_set, state.place.position)
            }
            (_, op) => return self.past(op, state.place, state).map(drop).ok_or(Refusal::Mismatch),
        };
        let cannot_start = self.strides && !first_set.admits(self.text.get(position as usize));
        if cannot_start { Err(Refusal::CannotStart) } else { Ok(()) }
    }

    #[inline]
    fn choose(&self, state: &mut State, choice: u32) -> (Place, u32) {
        let before = (state.place, state.trail.len() as u32);
        if self.takes_shortcuts {
            let depth = state.depth as usize;
            state.memory.path.resize(depth, None);
            state.memory.path.push(Some(before));
        }
        state.depth += 1;
        let place = match self.op(state) {
            _ if state.phase == Phase::Root => {
                let position = self.start_of(choice);
                state.write(0, position);
                Some(Place { position, ..Place::default() })
            }
            Op::Fork(fork) => Some(Place {
                op: self.program.forks[fork][choice as usize].target as u32,
                ..state.place
            }),
            op => self.past(op, state.place, state),
        };
        match place {
            Some(place) => {
                self.run(state, place);
                self.count_work(state, place.position);
            }
            None => state.phase = Phase::Failed,
        }
        before
    }

    #[inline]
    fn undo(&self, state: &mut State, _: u32, (place, written): (Place, u32)) {
        for (register, value) in state.trail.drain(written as usize..).rev() {
            state.registers[register as usize] = value;
        }
        while state.exits.pop_if(|exit| exit.depths.end == state.depth).is_some() {}
        (state.place, state.depth) = (place, state.depth - 1);
        state.phase = if state.depth == 0 { Phase::Root } else { Phase::Ready };
    }

    #[inline]
    fn is_solution(&self, state: &State) -> bool {
        state.phase == Phase::Matched
    }

    #[inline]
    fn backjumps(&self, state: &mut State) -> bool {
        if self.memoizes && state.phase == Phase::Ready && matches!(self.op(state), Op::Fork(_)) {
            self.learn(state);
        }
        let (depth, is_empty, memory) =
            (state.depth, state.so_far().is_empty(), &mut *state.memory);
        while memory.exits.pop_if(|exit| exit.depths.start >= depth).is_some() {}
        if state.phase == Phase::Matched {
            memory.last_match = (state.place.position, is_empty);
            let whole = Exit { op: state.place.op, depths: 1..depth };
            // Only Python looks for a longer match where it has found an empty one.
            let goes_on = is_empty && self.program.dialect == Dialect::Python;
            memory.exits.extend((!goes_on && depth > 1).then_some(whole));
        }
        let own = state.exits.iter().rev().take_while(|exit| exit.depths.end == depth);
        memory.exits.extend(own.filter(|exit| !exit.depths.is_empty()).cloned());
        !memory.exits.is_empty()
    }
}

impl Model for Matching {
    fn techniques(&self) -> Techniques<Self> {
        Techniques { only_backtracks: true, ..Techniques::default() }
    }

    fn is_solution_state(&self, state: &State) -> bool {
        state.phase == Phase::Matched
    }
}
