//! Records the outcome of each finished fork in the memo, and looks it up again.

use super::{Exit, Memory, Phase, State};
use crate::Matching;
use crate::memo::{Outcome, Place, Write};
use crate::program::Op;
use crate::syntax::AtomicKind;
use std::sync::atomic::Ordering::Relaxed;

/// The count of the work that the memo saves stops here.
const MOST_WORK: f64 = 1e15;

impl Matching {
    /// Counts the step to a node, and one for each character that it has passed since `position`.
    #[inline]
    pub(super) fn count_work(&self, state: &mut State, position: u32) {
        let Memory { work, work_before, .. } = &mut *state.memory;
        *work += f64::from(1 + state.place.position.saturating_sub(position));
        if self.memoizes && state.phase == Phase::Ready {
            work_before.resize(state.depth as usize, 0.0);
            work_before.push(*work);
        }
    }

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
                (Outcome::Reaches(leave), 0.0),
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
        let (outcome, work, captured) = known.flatten().ok_or(Phase::Ready)?;
        let captured = Vec::from(captured);
        state.memory.work = (state.memory.work + f64::from(work)).min(MOST_WORK);
        self.unmemoized_work.store(state.memory.work as u64, Relaxed);
        match outcome {
            Outcome::Reaches(leave) => {
                for (register, value) in captured {
                    state.write(register as usize, value);
                }
                return Ok(leave as usize);
            }
            Outcome::FailsAfter(leave) => {
                self.atomic_left_by(leave)
                    .inspect(|&(atomic, _)| self.note_exit(state, leave, atomic));
            }
            Outcome::Fails => {}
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
        let Memory { work, work_before, .. } = &*state.memory;
        let work = work - work_before.get(state.depth as usize).unwrap_or(work);
        state.memory.memo.learn(
            state.place,
            context,
            (outcome, work as f32),
            &[],
            start,
            self.memo_bytes,
        );
    }
}
