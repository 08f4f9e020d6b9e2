//! A path whose size follows the word and not the grid, as each solution has a copy of it.

/// So many tallies for each letter make it rare that two squares share one.
const TALLIES_A_LETTER: usize = 64;

/// Without pruning, a square can be on it more than once.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Path {
    pub(super) squares: Vec<usize>,
    /// How many of them leave each remainder.
    tallies: Vec<u16>,
}

impl Path {
    pub(super) fn new(squares: usize, letters: usize) -> Self {
        let tallies = squares.min(TALLIES_A_LETTER * letters + 1);
        Self { squares: Vec::new(), tallies: vec![0; tallies] }
    }

    #[inline]
    fn place(&self, square: usize) -> usize {
        if square < self.tallies.len() { square } else { square % self.tallies.len() }
    }

    pub(super) fn push(&mut self, square: usize) {
        let place = self.place(square);
        self.tallies[place] += 1;
        self.squares.push(square);
    }

    pub(super) fn pop(&mut self) {
        if let Some(place) = self.squares.pop().map(|square| self.place(square)) {
            self.tallies[place] -= 1;
        }
    }

    #[inline]
    pub(super) fn has(&self, square: usize) -> bool {
        self.tallies[self.place(square)] > 0 && self.squares.iter().rev().any(|&it| it == square)
    }

    pub(super) fn head(&self) -> Option<usize> {
        self.squares.last().copied()
    }

    pub(super) fn len(&self) -> usize {
        self.squares.len()
    }

    /// Equal where the rest of an unpruned walk is the same.
    pub(super) fn shape(&self) -> u64 {
        (self.len() as u64) << 32 | self.head().unwrap_or(0) as u64
    }
}
