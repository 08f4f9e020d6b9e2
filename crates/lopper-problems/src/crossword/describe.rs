//! How the textbook's search for a fill is worded and drawn, and what both models say of a puzzle.

use super::Puzzle;
use super::fill::Fill;
use super::textbook::{ByWord, Refusal, State};
use lopper::{Problem, Solution};
use lopper_model::scene::{Scene, Spot};
use lopper_model::text::{counted, listed};
use lopper_model::{
    Answer, At, Board, Cell, Describe, Diagnose, Draw, Error, Export, Obstacle, Overview, Present,
    Script,
};
use serde_json::Value;

impl Describe for ByWord {
    fn overview(&self) -> Overview {
        let ties =
            if self.puzzle.seed == 0 { "by the alphabet" } else { "as the seed shuffles them" };
        let remarks = vec![format!(
            "Slots are filled in the order of their numbers. Words are tried by score, then {ties}."
        )];
        Overview {
            title: self.puzzle.title(),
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
        self.puzzle.slots.get(at.depth).map(|slot| slot.label.to_string()).unwrap_or_default()
    }

    fn value(&self, at: At<State>, word: usize) -> String {
        self.puzzle.list.alphabet.text(self.puzzle.words(at.depth).get(word))
    }

    fn attempt(&self, at: At<State>, word: usize) -> String {
        format!("{} in {}", self.value(at, word), self.variable(at))
    }

    fn refusal(&self, at: At<State>, _: usize, refusal: &Refusal) -> String {
        match *refusal {
            Refusal::Clashes(place) => {
                let place = self.puzzle.square(place);
                let letter = self.letter(at.state, self.puzzle.runs[at.depth].squares[place]);
                format!("letter {} must be {}", place + at.base, letter.unwrap_or_default())
            }
            Refusal::IsUsed(slot) => format!("{} has that word", self.puzzle.slots[slot].label),
            Refusal::IsLike(Some(slot)) => {
                format!("it is too like {}", self.puzzle.slots[slot].label)
            }
            Refusal::IsLike(None) => "it is too like a given entry".into(),
        }
    }
}

/// A longer list would not fit under the grid.
const MOST_WORDS_SHOWN: usize = 16;

impl Draw for ByWord {
    fn instance_scene(&self, root: At<State>) -> Option<Scene> {
        let list = &self.puzzle.list;
        let words = list
            .words
            .iter()
            .flat_map(|it| (0..it.len()).map(|word| list.alphabet.text(it.get(word))));
        let caption = format!("Words: {}", listed(words, MOST_WORDS_SHOWN));
        Some(Scene { caption, ..self.puzzle.grid.scene(self.picture(root, &[])?) })
    }

    fn picture(&self, at: At<State>, _: &[usize]) -> Option<Board> {
        Some(self.puzzle.grid.board(|square| self.letter(at.state, square)))
    }

    fn scene(&self, at: At<State>, _: &[usize]) -> Option<Scene> {
        let mut scene = self.puzzle.grid.scene(self.picture(at, &[])?);
        scene
            .ringed
            .extend(self.puzzle.runs.get(at.depth).into_iter().flat_map(|slot| &slot.squares));
        Some(scene)
    }

    /// The first letter that clashes, if one does.
    fn spot(&self, at: At<State>, word: usize) -> Option<Spot> {
        let place =
            if let Err(Refusal::Clashes(place)) = self.test(at.state, word) { place } else { 0 };
        let place = self.puzzle.square(place);
        let letter = self.value(at, word).chars().nth(place)?;
        Some(Spot {
            place: self.puzzle.runs[at.depth].squares[place],
            mark: Cell::Chosen(letter.into()),
        })
    }

    fn conflict(&self, _: At<State>, _: usize, refusal: &Refusal) -> Option<usize> {
        if let Refusal::IsUsed(slot) | Refusal::IsLike(Some(slot)) = *refusal {
            Some(self.puzzle.runs[slot].squares[0])
        } else {
            None
        }
    }
}

impl Present for ByWord {
    fn answer(&self, at: At<State>, _: &[&str]) -> Option<String> {
        Some(self.fill(at.state).json().to_string().replace(',', ", "))
    }

    fn export(&self, solution: &Solution<Self>, extension: &str) -> Option<Result<Export, Error>> {
        Some(self.fill(&solution.state).written(extension))
    }

    fn json(&self, solution: &Solution<Self>) -> Value {
        self.fill(&solution.state).json()
    }

    fn drawing(&self, solution: &Solution<Self>) -> Option<Board> {
        self.fill(&solution.state).drawing()
    }

    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        Some(self.fill(&solution.state).caption())
    }
}

impl Diagnose for ByWord {
    fn obstacle(&self) -> Option<Obstacle> {
        self.puzzle.obstacle()
    }
}

impl ByWord {
    fn letter(&self, state: &State, square: usize) -> Option<char> {
        self.puzzle.letter(square, |part| state.letters[part])
    }

    fn fill(&self, state: &State) -> Fill<'_> {
        self.puzzle.fill(|square| self.letter(state, square))
    }
}

impl Puzzle {
    pub(super) fn title(&self) -> String {
        let (rows, columns) = (self.grid.height(), self.grid.columns);
        format!(
            "A crossword of {rows} × {columns}, with {} to fill",
            counted(self.slots.len(), "slot")
        )
    }

    /// Some slots by name, each with its letters if it has any.
    fn named(&self, slots: impl IntoIterator<Item = usize>) -> String {
        let name = |slot: usize| match (&self.runs[slot].label, self.grid.entry(&self.runs[slot])) {
            (label, entry) if entry.chars().all(|sign| sign == '.') => label.to_string(),
            (label, entry) => format!("{label} ({entry})"),
        };
        listed(slots.into_iter().map(name), 80)
    }

    /// An obstacle that lies in these slots. `reason` gets their names.
    pub(super) fn blame(&self, slots: &[usize], reason: impl Fn(&str) -> String) -> Obstacle {
        let squares = slots.iter().flat_map(|&slot| &self.runs[slot].squares);
        Obstacle::at(squares.copied(), reason(&self.named(slots.iter().copied())))
    }

    /// A reason why there is no fill, if one can be seen without a search.
    pub(super) fn obstacle(&self) -> Option<Obstacle> {
        if let Some([first, second]) = &self.repeated {
            let squares = first.squares.iter().chain(&second.squares).copied();
            let (entry, [first, second]) = (self.grid.entry(first), [&first.label, &second.label]);
            let why =
                format!("{first} and {second} are both {entry}, and no word may be used twice.");
            return Some(Obstacle::at(squares, why));
        }
        let has_no_word = |&slot: &usize| {
            let (squares, words) = (&self.slots[slot].squares, self.words(slot));
            let agrees = |(&square, &letter): (&usize, &u8)| {
                self.given[square].is_none_or(|it| it == letter)
            };
            !(0..words.len()).any(|word| squares.iter().zip(words.get(word)).all(agrees))
        };
        let hopeless = Vec::from_iter((0..self.slots.len()).filter(has_no_word));
        if !hopeless.is_empty() {
            return Some(
                self.blame(&hopeless, |named| format!("No word of the list fits {named}.")),
            );
        }
        self.list.words.iter().find_map(|words| {
            let fits = |&slot: &usize| self.slots[slot].squares.len() == words.length;
            let slots = Vec::from_iter((0..self.slots.len()).filter(fits));
            let (own, letters) =
                (counted(words.len(), "word"), words.length / self.list.alphabet.width());
            let reason =
                |named: &str| format!("The list has only {own} of {letters} letters for {named}.");
            (slots.len() > words.len()).then(|| self.blame(&slots, reason))
        })
    }
}
