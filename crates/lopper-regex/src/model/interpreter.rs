//! Runs the program's instructions from one node of the search to the next.

use super::{Exit, Phase, State, UNSET};
use crate::Dialect::{JavaScript, Python};
use crate::Matching;
use crate::anchor::Anchor;
use crate::case::Case;
use crate::memo::Place;
use crate::program::Op;
use crate::syntax::AtomicKind;
use std::ops::Range;

/// A stride stops at a fork once in every this many characters, so that the memo gets entries to
/// reuse.
const STRETCH: u32 = 32;

impl Matching {
    #[inline]
    fn holds(&self, anchor: Anchor, at: usize, state: &State) -> bool {
        let (last_end, was_empty) = state.memory.last_match;
        match anchor {
            Anchor::Resumption => at as u32 == last_end + u32::from(was_empty),
            Anchor::Boundary { .. } if self.text.is_empty() && self.program.dialect == Python => {
                false
            }
            _ => anchor.holds(&self.text, at, &self.program.classes),
        }
    }

    /// What a reference to a group stands for. In JavaScript, one that has not matched is empty.
    fn referred(&self, group: usize, state: &State) -> Option<Range<usize>> {
        state.group(group).or((self.program.dialect == JavaScript).then_some(0..0))
    }

    fn repeats(&self, group: Range<usize>, case: Case, at: usize) -> Option<usize> {
        let end = at + group.len();
        let mut pairs = self.text[group].iter().zip(self.text.get(at..end)?);
        pairs.all(|(&first, &again)| case.compared(first) == case.compared(again)).then_some(end)
    }

    /// The place after an op that tests the text, if it passes.
    #[inline(always)]
    pub(super) fn past(&self, op: Op, place: Place, state: &State) -> Option<Place> {
        let at = place.position as usize;
        let position = match op {
            Op::Take(class) => {
                self.program.classes[class].has(*self.text.get(at)?).then_some(at + 1)
            }
            Op::Anchor(anchor) => self.holds(anchor, at, state).then_some(at),
            Op::Backreference(group, case) => self.repeats(self.referred(group, state)?, case, at),
            Op::TakeBack(class) => {
                at.checked_sub(1).filter(|&it| self.program.classes[class].has(self.text[it]))
            }
            Op::BackreferenceBack(group, case) => {
                let group = self.referred(group, state)?;
                at.checked_sub(group.len()).filter(|&it| self.repeats(group, case, it).is_some())
            }
            Op::Back(width) => at.checked_sub(width),
            _ => None,
        }?;
        let empty_rounds = if position != at { 0 } else { place.empty_rounds };
        Some(Place { op: place.op + 1, position: position as u32, empty_rounds })
    }

    /// Consumes the characters that leave a repeat no choice, as far as `end`.
    #[inline(always)]
    fn skip_loop(&self, fork: usize, place: &mut Place, end: u32) {
        let wanted = &self.program.loops[fork];
        while place.position < end && wanted.admits(self.text.get(place.position as usize)) {
            (place.position, place.empty_rounds) = (place.position + 1, 0);
        }
    }

    /// Runs from a place as far as the next node.
    #[inline(always)]
    pub(super) fn run(&self, state: &mut State, mut place: Place) {
        let (program, stretch) = (&*self.program, place.position / STRETCH);
        state.phase = loop {
            let (op, mut next) = (program.ops[place.op as usize], place.op as usize + 1);
            match op {
                Op::Take(_)
                | Op::Anchor(_)
                | Op::Backreference(..)
                | Op::Back(_)
                | Op::TakeBack(_)
                | Op::BackreferenceBack(..) => {
                    if !self.strides {
                        break Phase::Ready;
                    }
                    let Some(past) = self.past(op, place, state) else { break Phase::Failed };
                    place = past;
                    continue;
                }
                Op::Fork(fork) => {
                    if self.strides {
                        self.skip_loop(fork, &mut place, (stretch + 1) * STRETCH);
                    }
                    let character = self.text.get(place.position as usize);
                    let mut open = program.forks[fork]
                        .iter()
                        .filter(|branch| branch.first_set.admits(character));
                    let may_pass = self.strides && place.position / STRETCH == stretch;
                    match may_pass.then(|| (open.next(), open.next())) {
                        Some((None, _)) => break Phase::Failed,
                        Some((Some(only), None)) => next = only.target,
                        _ => match self.recall(state, place) {
                            Ok(leave) => next = leave,
                            Err(phase) => break phase,
                        },
                    }
                }
                Op::Jump(target) => next = target,
                Op::Save(register) => state.write(register, place.position),
                Op::Unset(group) => {
                    (2 * group..2 * group + 2).for_each(|it| state.write(it, UNSET))
                }
                Op::EndRound { .. } if place.empty_rounds > 0 && program.dialect == JavaScript => {
                    break Phase::Failed;
                }
                Op::If { group, otherwise } if state.group(group).is_none() => next = otherwise,
                Op::EndRound { exit } if place.empty_rounds > 0 => {
                    (next, place.empty_rounds) = (exit, place.empty_rounds - 1)
                }
                Op::If { .. } | Op::EndRound { .. } => {}
                Op::BeginRound => place.empty_rounds += 1,
                Op::Enter(atomic) => {
                    let entry =
                        [state.depth, place.position, place.empty_rounds, state.trail.len() as u32];
                    for (register, value) in (self.atomic_registers(atomic)..).zip(entry) {
                        state.write(register, value);
                    }
                }
                Op::Leave(atomic) => {
                    self.note_exit(state, place.op, atomic);
                    if self.takes_shortcuts && program.atomics[atomic] == AtomicKind::Lookaround {
                        self.learn_shortcuts(state, place.op, atomic);
                    }
                    let entry = &state.registers[self.atomic_registers(atomic)..];
                    match program.atomics[atomic] {
                        AtomicKind::Group => {}
                        AtomicKind::Lookaround => {
                            (place.position, place.empty_rounds) = (entry[1], entry[2])
                        }
                        AtomicKind::NegativeLookaround => break Phase::Failed,
                    }
                }
                // After an empty match, the next must differ.
                Op::Match if state.memory.last_match == (place.position, true) => {
                    break Phase::Failed;
                }
                Op::Match => {
                    state.write(1, place.position);
                    break Phase::Matched;
                }
            }
            place.op = next as u32;
        };
        state.place = place;
    }

    pub(super) fn note_exit(&self, state: &mut State, op: u32, atomic: usize) {
        let entered = state.registers[self.atomic_registers(atomic)];
        state.exits.push(Exit { op, depths: entered..state.depth });
    }
}
