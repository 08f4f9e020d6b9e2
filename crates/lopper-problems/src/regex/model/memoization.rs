//! Records the outcome of each finished fork in the memo, and looks it up again.

use super::{Exit, Memory, Phase, State};
use crate::regex::Matching;
use crate::regex::memo::{Outcome, Place, Write};
use crate::regex::program::Op;
use crate::regex::syntax::AtomicKind;

impl Matching {
    fn atomic_left_by(&self, op: u32) -> Option<(usize, AtomicKind)> {
        let Op::Leave(atomic) = self.program.ops[op as usize] else { return None };
        Some((atomic, self.program.atomics[atomic]))
    }

    fn context(&self, state: &State) -> Vec<u32> {
        let consulted = self.program.consulted.iter();
        consulted.flat_map(|group| &state.registers[2 * group..][..2]).copied().collect()
    }

    /// Remembers that the forks on the way through a lookaround reach its end, and what they
    /// capture. This cannot wait until they are finished: the same lookaround may be met again
    /// below them.
    pub(super) fn learn_shortcuts(&self, state: &mut State, leave: u32, atomic: usize) {
        let entry = &state.registers[self.atomic_registers(atomic)..];
        let (mut unread, mut captured) = (state.trail.len(), Vec::<Write>::new());
        let Memory { memo, path, .. } = &mut *state.memory;
        for (fork, written) in path[entry[0] as usize..].iter_mut().rev().filter_map(Option::take) {
            for &(register, _) in &state.trail[written as usize..unread] {
                let is_group = (register as usize) < self.atomic_registers(0);
                if is_group && captured.iter().all(|later| later.0 != register) {
                    captured.push((register, state.registers[register as usize]));
                }
            }
            unread = written as usize;
            memo.learn(
                fork,
                Vec::new(),
                Outcome::Reaches(leave),
                &captured,
                state.registers[0],
                self.memo_bytes,
            );
        }
    }

    /// Looks a fork up in the memo. Returns the op to skip to, or else the phase of the node at
    /// that fork.
    pub(super) fn recall(&self, state: &mut State, place: Place) -> Result<usize, Phase> {
        let known = self.memoizes.then(|| state.memory.memo.recall(place, &self.context(state)));
        match known.flatten().ok_or(Phase::Ready)? {
            (Outcome::Reaches(leave), captured) => {
                for (register, value) in Vec::from(captured) {
                    state.write(register as usize, value);
                }
                return Ok(leave as usize);
            }
            (Outcome::FailsAfter(leave), _) => {
                self.atomic_left_by(leave)
                    .inspect(|&(atomic, _)| self.note_exit(state, leave, atomic));
            }
            (Outcome::Fails, _) => {}
        }
        Err(Phase::Known)
    }

    /// Records the outcome of the fork that has just been finished.
    pub(super) fn learn(&self, state: &mut State) {
        let exits = &state.memory.exits;
        let atomic = |exit: &Exit| self.atomic_left_by(exit.op).map(|(_, atomic)| atomic);
        let decisive =
            exits.iter().rfind(|exit| atomic(exit) != Some(AtomicKind::Group)).or(exits.first());
        let outcome = match decisive.map(|exit| (exit, atomic(exit))) {
            None => Outcome::Fails,
            Some((exit, Some(AtomicKind::Group | AtomicKind::NegativeLookaround))) => {
                Outcome::FailsAfter(exit.op)
            }
            Some(_) => return,
        };
        let (context, start) = (self.context(state), state.registers[0]);
        state.memory.memo.learn(state.place, context, outcome, &[], start, self.memo_bytes);
    }
}
