//! Matching as a search. The root's candidates are the places to start, and a fork's are its ways.
//!
//! An atomic group or a lookaround is never gone back into. Leaving one is noted as an [`Exit`],
//! and when the search backs up through that, it jumps over every node inside the group.

use super::Matching;
use super::class::{Case, is_word};
use super::memo::{Memo, Outcome, Place, Write};
use super::program::Op;
use super::syntax::{Anchor, Seal};
use lopper::{Kept, Problem};
use std::ops::Range;

/// A register that holds nothing.
const UNSET: u32 = u32::MAX;

/// A stride ends at a fork in each stretch of this many characters, for the memo to take hold.
const STRETCH: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Root,
    /// At an op that is still to be tried.
    Ready,
    /// At a fork that has failed before.
    Known,
    Failed,
    Matched,
}

/// The leaving of a sealed group.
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
    /// For shortcuts: each fork of the path that the memo has not heard of, and the trail's length
    /// there.
    path: Vec<Option<(Place, u32)>>,
    /// Where the last match ended, and whether it was empty.
    last_match: (u32, bool),
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct State {
    pub(super) place: Place,
    pub(super) standing: Standing,
    depth: u32,
    /// The start and end of each group; then the depth, position and empty rounds at each seal's
    /// entry, and the length of the trail there.
    registers: Vec<u32>,
    /// Each register that was written, with what it held before.
    trail: Vec<Write>,
    exits: Vec<Exit>,
    memory: Kept<Memory>,
}

/// Why a candidate fails.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum Refusal {
    Mismatch,
    FailedBefore,
    CannotOpen,
    InLastMatch,
}

impl State {
    /// The characters that a group holds.
    pub(super) fn group(&self, group: usize) -> Option<Range<usize>> {
        let (start, end) = (self.registers[2 * group], self.registers[2 * group + 1]);
        (start <= end && end != UNSET).then_some(start as usize..end as usize)
    }

    /// The characters that have been matched so far.
    pub(super) fn so_far(&self) -> Range<usize> {
        self.registers[0].min(self.place.position) as usize..self.place.position as usize
    }

    #[inline]
    fn write(&mut self, register: usize, value: u32) {
        self.trail.push((register as u32, std::mem::replace(&mut self.registers[register], value)));
    }
}

impl Matching {
    fn seal_registers(&self, seal: usize) -> usize {
        2 * self.program.names.len() + 4 * seal
    }

    fn seal_left_by(&self, op: u32) -> Option<(usize, Seal)> {
        let Op::Leave(seal) = self.program.ops[op as usize] else { return None };
        Some((seal, self.program.seals[seal]))
    }

    fn context(&self, state: &State) -> Vec<u32> {
        let consulted = self.program.consulted.iter();
        consulted.flat_map(|group| &state.registers[2 * group..][..2]).copied().collect()
    }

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
    fn past(&self, op: Op, place: Place, state: &State) -> Option<Place> {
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

    /// Takes the characters that leave a repeat no choice, as far as `end`.
    #[inline(always)]
    fn go_round(&self, fork: usize, place: &mut Place, end: u32) {
        let wanted = &self.program.loops[fork];
        while place.position < end && wanted.admits(self.text.get(place.position as usize)) {
            (place.position, place.empty_rounds) = (place.position + 1, 0);
        }
    }

    /// Runs from a place as far as the next node.
    #[inline(always)]
    fn run(&self, state: &mut State, mut place: Place) {
        let (program, stretch) = (&*self.program, place.position / STRETCH);
        state.standing = loop {
            let (op, mut next) = (program.ops[place.op as usize], place.op as usize + 1);
            match op {
                Op::Take(_) | Op::Anchor(_) | Op::Backreference(..) | Op::Back(_) => {
                    if !self.strides {
                        break Standing::Ready;
                    }
                    let Some(past) = self.past(op, place, state) else { break Standing::Failed };
                    place = past;
                    continue;
                }
                Op::Fork(fork) => {
                    if self.strides {
                        self.go_round(fork, &mut place, (stretch + 1) * STRETCH);
                    }
                    let character = self.text.get(place.position as usize);
                    let mut open =
                        program.forks[fork].iter().filter(|way| way.opening.admits(character));
                    let may_pass = self.strides && place.position / STRETCH == stretch;
                    match may_pass.then(|| (open.next(), open.next())) {
                        Some((None, _)) => break Standing::Failed,
                        Some((Some(only), None)) => next = only.target,
                        _ => match self.recall(state, place) {
                            Ok(leave) => next = leave,
                            Err(standing) => break standing,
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
                Op::Enter(seal) => {
                    let entry =
                        [state.depth, place.position, place.empty_rounds, state.trail.len() as u32];
                    for (register, value) in (self.seal_registers(seal)..).zip(entry) {
                        state.write(register, value);
                    }
                }
                Op::Leave(seal) => {
                    self.note_exit(state, place.op, seal);
                    if self.takes_shortcuts && program.seals[seal] == Seal::Look {
                        self.learn_shortcuts(state, place.op, seal);
                    }
                    let entry = &state.registers[self.seal_registers(seal)..];
                    match program.seals[seal] {
                        Seal::Atomic => {}
                        Seal::Look => (place.position, place.empty_rounds) = (entry[1], entry[2]),
                        Seal::LookNot => break Standing::Failed,
                    }
                }
                // After an empty match, the next must differ.
                Op::Match if state.memory.last_match == (place.position, true) => {
                    break Standing::Failed;
                }
                Op::Match => {
                    state.write(1, place.position);
                    break Standing::Matched;
                }
            }
            place.op = next as u32;
        };
        state.place = place;
    }

    fn note_exit(&self, state: &mut State, op: u32, seal: usize) {
        let entered = state.registers[self.seal_registers(seal)];
        state.exits.push(Exit { op, depths: entered..state.depth });
    }

    /// Remembers that the forks on the way through a lookaround reach its end, and what they
    /// capture. This cannot wait until they are finished: the same lookaround may be met again
    /// below them.
    fn learn_shortcuts(&self, state: &mut State, leave: u32, seal: usize) {
        let entry = &state.registers[self.seal_registers(seal)..];
        let (mut unread, mut captured) = (state.trail.len(), Vec::<Write>::new());
        let Memory { memo, path, .. } = &mut *state.memory;
        for (fork, written) in path[entry[0] as usize..].iter_mut().rev().filter_map(Option::take) {
            for &(register, _) in &state.trail[written as usize..unread] {
                let is_group = (register as usize) < self.seal_registers(0);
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

    /// At a fork: the op to go straight to, or else how the node there stands.
    fn recall(&self, state: &mut State, place: Place) -> Result<usize, Standing> {
        let known = self.memoizes.then(|| state.memory.memo.recall(place, &self.context(state)));
        match known.flatten().ok_or(Standing::Ready)? {
            (Outcome::Reaches(leave), captured) => {
                for (register, value) in Vec::from(captured) {
                    state.write(register as usize, value);
                }
                return Ok(leave as usize);
            }
            (Outcome::FailsAfter(leave), _) => {
                self.seal_left_by(leave).inspect(|&(seal, _)| self.note_exit(state, leave, seal));
            }
            (Outcome::Fails, _) => {}
        }
        Err(Standing::Known)
    }

    /// Remembers what came of the fork that has just been finished.
    fn learn(&self, state: &mut State) {
        let exits = &state.memory.exits;
        let seal = |exit: &Exit| self.seal_left_by(exit.op).map(|(_, seal)| seal);
        let decisive =
            exits.iter().rfind(|exit| seal(exit) != Some(Seal::Atomic)).or(exits.first());
        let outcome = match decisive.map(|exit| (exit, seal(exit))) {
            None => Outcome::Fails,
            Some((exit, Some(Seal::Atomic | Seal::LookNot))) => Outcome::FailsAfter(exit.op),
            Some(_) => return,
        };
        let (context, start) = (self.context(state), state.registers[0]);
        state.memory.memo.learn(state.place, context, outcome, &[], start, self.memo_bytes);
    }

    pub(super) fn op(&self, state: &State) -> Op {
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
            standing: Standing::Root,
            depth: 0,
            registers: vec![UNSET; self.seal_registers(self.program.seals.len())],
            trail: Vec::new(),
            exits: Vec::new(),
            memory: Kept::default(),
        }
    }

    #[inline]
    fn candidates(&self, state: &State) -> Range<u32> {
        0..match (state.standing, self.op(state)) {
            (Standing::Root, Op::Anchor(Anchor::Start)) if self.strides => 1,
            (Standing::Root, _) => self.text.len() as u32 + 1,
            (Standing::Failed | Standing::Matched, _) => 0,
            (_, Op::Fork(fork)) => self.program.forks[fork].len() as u32,
            _ => 1,
        }
    }

    #[inline(always)]
    fn test(&self, state: &State, choice: u32) -> Result<(), Refusal> {
        let (opening, position) = match (state.standing, self.op(state)) {
            (Standing::Root, _) if choice < state.memory.last_match.0 => {
                return Err(Refusal::InLastMatch);
            }
            (Standing::Root, _) => (&self.program.opening, choice),
            (Standing::Known, _) => return Err(Refusal::FailedBefore),
            (_, Op::Fork(fork)) => {
                (&self.program.forks[fork][choice as usize].opening, state.place.position)
            }
            (_, op) => return self.past(op, state.place, state).map(drop).ok_or(Refusal::Mismatch),
        };
        let is_shut = self.strides && !opening.admits(self.text.get(position as usize));
        if is_shut { Err(Refusal::CannotOpen) } else { Ok(()) }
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
            _ if state.standing == Standing::Root => {
                state.write(0, choice);
                Some(Place { position: choice, ..Place::default() })
            }
            Op::Fork(fork) => Some(Place {
                op: self.program.forks[fork][choice as usize].target as u32,
                ..state.place
            }),
            op => self.past(op, state.place, state),
        };
        match place {
            Some(place) => self.run(state, place),
            None => state.standing = Standing::Failed,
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
        state.standing = if state.depth == 0 { Standing::Root } else { Standing::Ready };
    }

    #[inline]
    fn is_solution(&self, state: &State) -> bool {
        state.standing == Standing::Matched
    }

    #[inline]
    fn backjumps(&self, state: &mut State) -> bool {
        if self.memoizes
            && state.standing == Standing::Ready
            && matches!(self.op(state), Op::Fork(_))
        {
            self.learn(state);
        }
        let (depth, is_empty, memory) =
            (state.depth, state.so_far().is_empty(), &mut *state.memory);
        while memory.exits.pop_if(|exit| exit.depths.start >= depth).is_some() {}
        if state.standing == Standing::Matched {
            memory.last_match = (state.place.position, is_empty);
            let whole = Exit { op: state.place.op, depths: 1..depth };
            memory.exits.extend((!is_empty && depth > 1).then_some(whole));
        }
        let own = state.exits.iter().rev().take_while(|exit| exit.depths.end == depth);
        memory.exits.extend(own.filter(|exit| !exit.depths.is_empty()).cloned());
        !memory.exits.is_empty()
    }
}
