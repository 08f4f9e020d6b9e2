//! How the search by letters is worded and drawn.

use super::domains::Failure;
use super::{ByLetter, State};
use crate::crossword::fill::Fill;
use lopper::Solution;
use lopper_model::scene::{Scene, Spot};
use lopper_model::text::counted;
use lopper_model::{
    Answer, At, Board, Cell, Describe, Diagnose, Draw, Error, Export, Obstacle, Overview, Present,
    Request, Script,
};
use serde_json::Value;

impl ByLetter {
    fn letter(&self, state: &State, square: usize) -> Option<char> {
        self.index.puzzle.letter(square, |part| Self::code(state, part))
    }

    fn code(state: &State, part: usize) -> Option<u8> {
        (!state.domains.is_open(part)).then(|| state.domains.letters[part].trailing_zeros() as u8)
    }

    fn fill(&self, state: &State) -> Fill<'_> {
        self.index.puzzle.fill(|square| self.letter(state, square))
    }
}

impl Describe for ByLetter {
    fn overview(&self) -> Overview {
        let model =
            "A choice is a letter. After each, words and letters that no longer fit are struck.";
        let attempt = (self.restarts > 0).then(|| {
            format!(
                "It follows {}, whose dead ends decide its order.",
                counted(self.restarts, "abandoned attempt")
            )
        });
        let remarks =
            [Some(model.into()), self.heuristics.remark(), attempt].into_iter().flatten().collect();
        Overview {
            title: self.index.puzzle.title(),
            remarks,
            script: Script {
                name: "fill",
                level: "k",
                done: "every square has a letter",
                each: "letter c left for a square",
                refused: "no word has c there",
                choose: "write c; strike words that clash",
                undo: "rub c out; bring them back",
            },
            routines: ["Fill", "Fits"],
            ..Overview::default()
        }
    }

    fn variable(&self, at: At<State>) -> String {
        let puzzle = &self.index.puzzle;
        let (square, columns) = (puzzle.square(at.state.next.unwrap_or(0)), puzzle.grid.columns);
        format!("({}, {})", square / columns + at.base, square % columns + at.base)
    }

    /// In a large alphabet, a choice may leave a group of letters for its square.
    fn value(&self, at: At<State>, code: u8) -> String {
        let (puzzle, chosen) = (&self.index.puzzle, at.state.next.unwrap_or(0));
        let letter = puzzle.letter(puzzle.square(chosen), |part| match part == chosen {
            true => Some(code),
            false => Self::code(at.state, part),
        });
        letter.map_or_else(|| format!("group {}", code + 1), String::from)
    }

    fn attempt(&self, at: At<State>, letter: u8) -> String {
        format!("{} in square {}", self.value(at, letter), self.variable(at))
    }
}

impl Draw for ByLetter {
    fn note(&self, state: &State) -> Option<String> {
        let label = |slot: usize| &self.index.puzzle.slots[slot].label;
        Some(match state.failure? {
            Failure::NoWord(slot) => format!("no word for {}", label(slot)),
            Failure::TooPoor => "the scores are too low".into(),
            Failure::SameWord([slot, duplicate]) => {
                let word =
                    |it| state.domains.best(it).map(|word| self.index.puzzle.words(it).get(word));
                let verb = if word(slot) == word(duplicate) { "repeats" } else { "is too like" };
                format!("{} {verb} {}", label(slot), label(duplicate))
            }
        })
    }

    fn picture(&self, at: At<State>, _: &[u8]) -> Option<Board> {
        Some(self.index.puzzle.grid.board(|square| self.letter(at.state, square)))
    }

    fn scene(&self, at: At<State>, _: &[u8]) -> Option<Scene> {
        let mut scene = self.index.puzzle.grid.scene(self.picture(at, &[])?);
        if let Some(Failure::NoWord(slot) | Failure::SameWord([slot, _])) = at.state.failure {
            scene.ringed.extend(&self.index.puzzle.runs[slot].squares);
        }
        Some(scene)
    }

    fn spot(&self, at: At<State>, letter: u8) -> Option<Spot> {
        Some(Spot {
            place: self.index.puzzle.square(at.state.next?),
            mark: Cell::Chosen(self.value(at, letter)),
        })
    }
}

impl Present for ByLetter {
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

impl Diagnose for ByLetter {
    fn obstacle(&self) -> Option<Obstacle> {
        self.index.puzzle.obstacle()
    }

    fn unsat_core(&self, request: &Request) -> Option<Obstacle> {
        let reason = |named: &str| {
            format!(
                "These slots cannot all be filled from the list: {named}.{}",
                self.index.puzzle.variety.remark()
            )
        };
        Some(self.index.puzzle.blame(&self.core_slots(request), reason))
    }

    fn after_stop(&self) -> Option<Obstacle> {
        let hardest = Vec::from_iter(self.slots_by_weight().into_iter().rev().take(6));
        let reason = |named: &str| format!("Most dead ends were at {named}.");
        (self.restarts > 0).then(|| self.index.puzzle.blame(&hardest, reason))
    }
}
