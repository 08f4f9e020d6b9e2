//! The path of a search. Each solution has a copy, so its size depends on the word and not on the
//! grid.

/// With this many buckets for each letter, two squares rarely share one.
const BUCKETS_A_LETTER: usize = 64;

/// The squares visited so far. Without pruning, a square can appear more than once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    pub(super) squares: Vec<usize>,
    /// A counting filter: how many of the squares fall in each bucket. It rules out most squares
    /// without a scan of the list.
    counts: Vec<u16>,
}

impl Path {
    pub(super) fn new(squares: usize, letters: usize) -> Self {
        let counts = squares.min(BUCKETS_A_LETTER * letters + 1);
        Self { squares: Vec::new(), counts: vec![0; counts] }
    }

    #[inline]
    fn place(&self, square: usize) -> usize {
        if square < self.counts.len() { square } else { square % self.counts.len() }
    }

    pub(super) fn push(&mut self, square: usize) {
        let place = self.place(square);
        self.counts[place] += 1;
        self.squares.push(square);
    }

    pub(super) fn pop(&mut self) {
        if let Some(place) = self.squares.pop().map(|square| self.place(square)) {
            self.counts[place] -= 1;
        }
    }

    #[inline]
    pub(super) fn has(&self, square: usize) -> bool {
        self.counts[self.place(square)] > 0 && self.squares.iter().rev().any(|&it| it == square)
    }

    pub(super) fn head(&self) -> Option<usize> {
        self.squares.last().copied()
    }

    pub(super) fn len(&self) -> usize {
        self.squares.len()
    }

    /// Two paths have the same shape if the unpruned trees below them are the same.
    pub(super) fn shape(&self) -> u64 {
        (self.len() as u64) << 32 | self.head().unwrap_or(0) as u64
    }
}
