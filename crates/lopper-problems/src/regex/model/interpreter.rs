//! Runs the program's instructions from one node of the search to the next.

use super::{Exit, Phase, State};
use crate::regex::Matching;
use crate::regex::class::{Case, is_word};
use crate::regex::memo::Place;
use crate::regex::program::Op;
use crate::regex::syntax::{Anchor, AtomicKind};
use std::ops::Range;

/// A stride stops at a fork once in every this many characters, so that the memo gets entries to
/// reuse.
const STRETCH: u32 = 32;

impl Matching {
    #[inline]
    fn holds(&self, anchor: Anchor, at: usize) -> bool {
        let text = &*self.text;
        let (before, next) = (text.get(at.wrapping_sub(1)), text.get(at));
        match anchor {
            Anchor::Start => at == 0,
            Anchor::LineStart => matches!(before, None | Some('\n')),
            Anchor::End => next.is_none(),
            Anchor::LastLineEnd => matches!(text[at..], [] | ['\n']),
            Anchor::LineEnd => matches!(next, None | Some('\n')),
            Anchor::Boundary { is_wanted, is_ascii } => {
                let in_word = |side: Option<&char>| {
                    side.is_some_and(|&it| is_word(it) && (it.is_ascii() || !is_ascii))
                };
                !text.is_empty() && (in_word(before) != in_word(next)) == is_wanted
            }
        }
    }

    fn repeats(&self, group: Range<usize>, case: Case, at: usize) -> Option<usize> {
        let end = at + group.len();
        let mut pairs = self.text[group].iter().zip(self.text.get(at..end)?);
        pairs.all(|(&first, &again)| case.lower(first) == case.lower(again)).then_some(end)
    }

    /// The place after an op that tests the text, if it passes.
    #[inline(always)]
    pub(super) fn past(&self, op: Op, place: Place, state: &State) -> Option<Place> {
        let at = place.position as usize;
        let position = match op {
            Op::Take(class) => {
                self.program.classes[class].has(*self.text.get(at)?).then_some(at + 1)
            }
            Op::Anchor(anchor) => self.holds(anchor, at).then_some(at),
            Op::Backreference(group, case) => self.repeats(state.group(group)?, case, at),
            Op::Back(width) => at.checked_sub(width),
            _ => None,
        }?;
        let empty_rounds = if position > at { 0 } else { place.empty_rounds };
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
                Op::Take(_) | Op::Anchor(_) | Op::Backreference(..) | Op::Back(_) => {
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
