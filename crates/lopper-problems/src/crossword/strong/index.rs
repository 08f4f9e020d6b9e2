//! What propagation looks up: which slots cross, and which words have a letter at a place.

use crate::crossword::Puzzle;
use crate::crossword::words::Words;
use std::sync::Arc;

/// The words of one length.
#[derive(Debug)]
pub struct Table {
    /// The slots of that length.
    pub slots: Vec<usize>,
    /// For each place and letter, a bit for each word.
    rows: Vec<u64>,
    letters: usize,
    blocks: usize,
}

impl Table {
    fn new(puzzle: &Puzzle, words: &Words) -> Self {
        let (letters, blocks) = (puzzle.list.alphabet.codes(), words.len().div_ceil(64));
        let mut rows = vec![0; words.length * letters * blocks];
        for word in 0..words.len() {
            for (place, &letter) in words.get(word).iter().enumerate() {
                rows[(place * letters + usize::from(letter)) * blocks + word / 64] |=
                    1 << (word % 64);
            }
        }
        let fits = |&slot: &usize| puzzle.slots[slot].squares.len() == words.length;
        Self { slots: (0..puzzle.slots.len()).filter(fits).collect(), rows, letters, blocks }
    }

    #[inline]
    pub fn row(&self, place: usize, letter: usize) -> &[u64] {
        &self.rows[(place * self.letters + letter) * self.blocks..][..self.blocks]
    }
}

#[derive(Debug)]
pub struct Index {
    pub puzzle: Arc<Puzzle>,
    /// The slots to fill. The search for an unsatisfiable core leaves some out.
    pub slots: Vec<usize>,
    /// For each square, across and down: its slot, and its place in that.
    pub crossings: Vec<[Option<(usize, usize)>; 2]>,
    /// By length.
    tables: Arc<[Table]>,
}

impl Index {
    pub fn new(puzzle: Arc<Puzzle>) -> Self {
        let tables = puzzle.list.words.iter().map(|words| Table::new(&puzzle, words)).collect();
        let slots = (0..puzzle.slots.len()).collect();
        Self { puzzle, slots: Vec::new(), crossings: Vec::new(), tables }.only(slots)
    }

    pub fn only(&self, slots: Vec<usize>) -> Self {
        let mut crossings = vec![[None; 2]; self.puzzle.given.len()];
        for &slot in &slots {
            let run = &self.puzzle.slots[slot];
            for (place, &square) in run.squares.iter().enumerate() {
                crossings[square][usize::from(run.label.is_down)] = Some((slot, place));
            }
        }
        Self {
            puzzle: Arc::clone(&self.puzzle),
            slots,
            crossings,
            tables: Arc::clone(&self.tables),
        }
    }

    #[inline]
    pub fn table(&self, slot: usize) -> &Table {
        &self.tables[self.puzzle.slots[slot].squares.len()]
    }
}
