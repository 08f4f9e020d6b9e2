//! A word at a time, in the order of the slots' numbers.

use super::{Crossword, Fill, Puzzle};
use lopper::{Problem, Solution};
use lopper_model::answer::{Entry, Written};
use lopper_model::scene::{Scene, Spot};
use lopper_model::{
    At, Board, Cell, Describe, Diagnose, Draw, Error, Export, Model, Overview, Present, ReadAnswer,
    Script,
};
use serde_json::Value;
use std::ops::Range;
use std::sync::Arc;

/// Offers every word of the right length, the best first.
#[derive(Clone, Debug)]
pub struct ByWord(Arc<Puzzle>);

#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct State {
    letters: Vec<Option<u8>>,
    /// For each slot so far.
    words: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum Refusal {
    /// At this place in the word.
    Clashes(usize),
    /// In this slot.
    IsUsed(usize),
}

impl ByWord {
    /// The textbook's model. A seed shuffles the words of equal score.
    pub fn new(Crossword(mut puzzle): Crossword) -> Self {
        if puzzle.seed != 0 {
            let mut random = fastrand::Rng::with_seed(puzzle.seed);
            let lists = &mut Arc::make_mut(&mut puzzle).list.words;
            lists.iter_mut().for_each(|words| *words = words.shuffled(&mut random));
        }
        Self(puzzle)
    }

    /// The squares of the next slot, each with this word's letter.
    fn laid(&self, state: &State, word: usize) -> impl Iterator<Item = (usize, u8)> + use<'_> {
        let slot = state.words.len();
        self.0.slots[slot].squares.iter().copied().zip(self.0.words(slot).get(word).iter().copied())
    }

    fn letter(&self, state: &State, square: usize) -> Option<char> {
        self.0.letter(square, |part| state.letters[part])
    }

    fn fill(&self, state: &State) -> Fill<'_> {
        self.0.fill(|square| self.letter(state, square))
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
        State { letters: self.0.given.clone(), words: Vec::new() }
    }

    fn candidates(&self, state: &State) -> Range<usize> {
        let slot = state.words.len();
        0..if slot < self.0.slots.len() { self.0.words(slot).len() } else { 0 }
    }

    fn test(&self, state: &State, word: usize) -> Result<(), Refusal> {
        let clashes =
            |(square, letter): (usize, u8)| state.letters[square].is_some_and(|it| it != letter);
        let length = |slot: usize| self.0.slots[slot].squares.len();
        let has_it =
            |&slot: &usize| state.words[slot] == word && length(slot) == length(state.words.len());
        let refusal = self.laid(state, word).position(clashes).map(Refusal::Clashes);
        refusal
            .or_else(|| (0..state.words.len()).find(has_it).map(Refusal::IsUsed))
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
        state.words.len() == self.0.slots.len() && self.0.repeated.is_none()
    }
}

impl Model for ByWord {
    fn shape(&self, state: &State) -> Option<u64> {
        Some(state.words.len() as u64)
    }
}

impl Describe for ByWord {
    fn overview(&self) -> Overview {
        let ties = if self.0.seed == 0 { "by the alphabet" } else { "as the seed shuffles them" };
        let remarks = vec![format!(
            "Slots are filled in the order of their numbers. Words are tried by score, then {ties}."
        )];
        Overview {
            title: self.0.title(),
            remarks,
            script: Script {
                name: "fill",
                level: "k",
                done: "every slot has a word",
                each: "word w of slot k's length",
                refused: "w clashes, or is used",
                choose: "write w in slot k",
                undo: "rub w out",
            },
            routines: ["Fill", "Fits"],
            ..Overview::default()
        }
    }

    fn variable(&self, at: At<State>) -> String {
        self.0.slots.get(at.depth).map(|slot| slot.label.to_string()).unwrap_or_default()
    }

    fn value(&self, at: At<State>, word: usize) -> String {
        self.0.list.alphabet.text(self.0.words(at.depth).get(word))
    }

    fn attempt(&self, at: At<State>, word: usize) -> String {
        format!("{} in {}", self.value(at, word), self.variable(at))
    }

    fn refusal(&self, at: At<State>, _: usize, refusal: &Refusal) -> String {
        match *refusal {
            Refusal::Clashes(place) => {
                let place = self.0.square(place);
                let letter = self.letter(at.state, self.0.runs[at.depth].squares[place]);
                format!("letter {} must be {}", place + at.base, letter.unwrap_or_default())
            }
            Refusal::IsUsed(slot) => format!("{} has that word", self.0.slots[slot].label),
        }
    }
}

impl Draw for ByWord {
    fn picture(&self, at: At<State>, _: &[usize]) -> Option<Board> {
        Some(self.0.grid.board(|square| self.letter(at.state, square)))
    }

    fn scene(&self, at: At<State>, _: &[usize]) -> Option<Scene> {
        let mut scene = self.0.grid.scene(self.picture(at, &[])?);
        scene.ringed.extend(self.0.runs.get(at.depth).into_iter().flat_map(|slot| &slot.squares));
        Some(scene)
    }

    /// The first letter that clashes, if one does.
    fn spot(&self, at: At<State>, word: usize) -> Option<Spot> {
        let place =
            if let Err(Refusal::Clashes(place)) = self.test(at.state, word) { place } else { 0 };
        let place = self.0.square(place);
        let letter = self.value(at, word).chars().nth(place)?;
        Some(Spot {
            place: self.0.runs[at.depth].squares[place],
            mark: Cell::Chosen(letter.into()),
        })
    }

    fn conflict(&self, _: At<State>, _: usize, refusal: &Refusal) -> Option<usize> {
        if let &Refusal::IsUsed(slot) = refusal { Some(self.0.runs[slot].squares[0]) } else { None }
    }
}

impl Present for ByWord {
    fn answer(&self, at: At<State>, _: &[&str]) -> Option<String> {
        Some(self.fill(at.state).json().to_string().replace(',', ", "))
    }

    fn export(&self, solution: &Solution<Self>, extension: &str) -> Option<Result<Export, Error>> {
        Some(self.fill(&solution.state).export(extension))
    }

    fn json(&self, solution: &Solution<Self>) -> Value {
        self.fill(&solution.state).json()
    }

    fn drawing(&self, solution: &Solution<Self>) -> Option<Board> {
        Some(self.fill(&solution.state).drawing())
    }

    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        Some(self.fill(&solution.state).caption())
    }
}

impl Diagnose for ByWord {
    fn obstacle(&self) -> Option<String> {
        self.0.obstacle()
    }
}

impl ReadAnswer for ByWord {
    fn coordinates(&self, at: At<State>, word: usize) -> Vec<String> {
        vec![self.level(at).to_string(), (word + at.base).to_string()]
    }

    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        self.0.read_fill(answer)
    }
}
