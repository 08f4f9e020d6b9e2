//! The model: each letter of the word in turn takes a square beside the last one.

use super::path::Path;
use super::{Heuristic, WordSearch};
use lopper::Problem;
use lopper_model::Model;

/// The flood fill of the heuristic `room` stops once it has reached this many squares.
const MOST_ROOM: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    OtherLetter,
    Used,
    NotViable,
    NoRoom,
}

impl WordSearch {
    /// Whether a flood fill from a square reaches all the letters that the word still needs.
    fn has_room(&self, path: &Path, square: usize) -> bool {
        let rest = &self.word[path.len()..];
        let (mut reached, mut turn) = (vec![square], 0);
        // The fill stops at `MOST_ROOM` squares, so there is no use in looking for more letters.
        let mut missing = rest[..rest.len().min(MOST_ROOM)].to_vec();
        while let Some(&from) = reached.get(turn) {
            if let Some(place) = missing.iter().position(|&letter| letter == self.letters[from]) {
                missing.swap_remove(place);
            }
            if missing.is_empty() || reached.len() >= MOST_ROOM {
                return true;
            }
            for next in self.beside(from) {
                if !path.has(next) && rest.contains(&self.letters[next]) && !reached.contains(&next)
                {
                    reached.push(next);
                }
            }
            turn += 1;
        }
        false
    }
}

impl Problem for WordSearch {
    type State = Path;
    type Choice = usize;
    type Candidates = Vec<usize>;
    type Refusal = Refusal;
    type Undo = ();

    fn start(&self) -> Path {
        Path::new(self.grid.squares(), self.word.len())
    }

    fn candidates(&self, path: &Path) -> Vec<usize> {
        match (path.head(), self.viable.first()) {
            _ if self.is_solution(path) => Vec::new(),
            (Some(head), _) => self.beside(head).collect(),
            (None, Some(viable)) => viable.iter().map(|&square| square as usize).collect(),
            (None, None) => (0..self.grid.squares()).collect(),
        }
    }

    fn test(&self, path: &Path, square: usize) -> Result<(), Refusal> {
        let is_not_viable = |viable: &Vec<u32>| viable.binary_search(&(square as u32)).is_err();
        match () {
            () if self.letters[square] != self.word[path.len()] => Err(Refusal::OtherLetter),
            () if path.has(square) => Err(Refusal::Used),
            () if self.viable.get(path.len()).is_some_and(is_not_viable) => Err(Refusal::NotViable),
            () if self.heuristics.has(Heuristic::Room) && !self.has_room(path, square) => {
                Err(Refusal::NoRoom)
            }
            () => Ok(()),
        }
    }

    fn choose(&self, path: &mut Path, square: usize) {
        path.push(square);
    }

    fn undo(&self, path: &mut Path, _: usize, (): ()) {
        path.pop();
    }

    fn is_solution(&self, path: &Path) -> bool {
        path.len() == self.word.len()
    }
}

impl Model for WordSearch {
    fn shape(&self, path: &Path) -> Option<u64> {
        Some(path.shape())
    }
}
