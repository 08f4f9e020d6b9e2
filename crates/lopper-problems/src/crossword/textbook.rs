//! The textbook's model: it places one word at a time, in the order of the slots' numbers.

use super::{Crossword, Puzzle};
use lopper::Problem;
use lopper_model::Model;
use std::ops::Range;
use std::sync::Arc;

/// Offers every word of the right length, the best first.
#[derive(Clone, Debug)]
pub struct ByWord {
    pub(super) puzzle: Arc<Puzzle>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub(super) letters: Vec<Option<u8>>,
    /// The word in each slot that has been filled.
    words: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
pub enum Refusal {
    /// The word clashes with the grid at this index.
    Clashes(usize),
    /// The word is already used in this slot.
    IsUsed(usize),
    /// The word is too like that of this slot, or else like a given entry.
    IsLike(Option<usize>),
}

impl ByWord {
    /// The textbook's model. A seed shuffles the words of equal score.
    pub fn new(Crossword(mut puzzle): Crossword) -> Self {
        if puzzle.seed != 0 {
            let mut random = fastrand::Rng::with_seed(puzzle.seed);
            let lists = &mut Arc::make_mut(&mut puzzle).list.words;
            lists.iter_mut().for_each(|words| *words = words.shuffled(&mut random));
        }
        Self { puzzle }
    }

    /// The squares of the next slot, each with this word's letter.
    fn laid(&self, state: &State, word: usize) -> impl Iterator<Item = (usize, u8)> + use<'_> {
        let slot = state.words.len();
        self.puzzle.slots[slot]
            .squares
            .iter()
            .copied()
            .zip(self.puzzle.words(slot).get(word).iter().copied())
    }
}

impl Problem for ByWord {
    type State = State;
    type Choice = usize;
    type Candidates = Range<usize>;
    type Refusal = Refusal;
    /// What the slot's squares held.
    type Undo = Vec<Option<u8>>;

    fn start(&self) -> State {
        State { letters: self.puzzle.given.clone(), words: Vec::new() }
    }

    fn candidates(&self, state: &State) -> Range<usize> {
        let slot = state.words.len();
        0..if slot < self.puzzle.slots.len() { self.puzzle.words(slot).len() } else { 0 }
    }

    fn test(&self, state: &State, word: usize) -> Result<(), Refusal> {
        let clashes =
            |(square, letter): (usize, u8)| state.letters[square].is_some_and(|it| it != letter);
        let length = |slot: usize| self.puzzle.slots[slot].squares.len();
        let has_it =
            |&slot: &usize| state.words[slot] == word && length(slot) == length(state.words.len());
        let refusal = self.laid(state, word).position(clashes).map(Refusal::Clashes);
        let puzzle = &self.puzzle;
        let is_like = |other: &[u8]| {
            puzzle.variety.are_alike(puzzle.words(state.words.len()).get(word), other)
        };
        let has_its_like = |&slot: &usize| is_like(puzzle.words(slot).get(state.words[slot]));
        refusal
            .or_else(|| (0..state.words.len()).find(has_it).map(Refusal::IsUsed))
            .or_else(|| {
                (0..state.words.len()).find(has_its_like).map(|it| Refusal::IsLike(Some(it)))
            })
            .or_else(|| puzzle.taken.iter().any(|it| is_like(it)).then_some(Refusal::IsLike(None)))
            .map_or(Ok(()), Err)
    }

    fn choose(&self, state: &mut State, word: usize) -> Self::Undo {
        let before = self
            .laid(state, word)
            .map(|(square, letter)| state.letters[square].replace(letter))
            .collect();
        state.words.push(word);
        before
    }

    fn undo(&self, state: &mut State, word: usize, before: Self::Undo) {
        state.words.pop();
        self.laid(state, word)
            .zip(before)
            .for_each(|((square, _), letter)| state.letters[square] = letter);
    }

    fn is_solution(&self, state: &State) -> bool {
        state.words.len() == self.puzzle.slots.len() && self.puzzle.repeated.is_none()
    }
}

impl Model for ByWord {
    fn shape(&self, state: &State) -> Option<u64> {
        Some(state.words.len() as u64)
    }
}
