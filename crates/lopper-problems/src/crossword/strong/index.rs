//! What propagation looks up: which slots cross, and which words have a letter at a place.

use crate::crossword::Puzzle;
use crate::crossword::words::Words;
use std::sync::Arc;

/// The words of one length.
#[derive(Debug)]
pub struct Table {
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
        Self { rows, letters, blocks }
    }

    #[inline]
    pub fn row(&self, place: usize, letter: usize) -> &[u64] {
        &self.rows[(place * self.letters + letter) * self.blocks..][..self.blocks]
    }
}

/// What a fill must keep to. A search of one part of the grid has terms of its own.
#[derive(Clone, Debug)]
pub struct Terms {
    /// For each square, the code that it must have.
    pub given: Vec<Option<u8>>,
    /// The words that stand elsewhere in the grid.
    pub taken: Vec<Vec<u8>>,
    /// A slot, and a word that it may not have.
    pub barred: Option<(usize, usize)>,
    /// The lowest total score.
    pub least: Option<f64>,
}

impl Terms {
    pub fn of(puzzle: &Puzzle) -> Self {
        Self { given: puzzle.given.clone(), taken: puzzle.taken.clone(), barred: None, least: None }
    }
}

#[derive(Debug)]
pub struct Index {
    pub puzzle: Arc<Puzzle>,
    pub terms: Arc<Terms>,
    /// The slots to fill. The search for an unsatisfiable core leaves some out.
    pub slots: Vec<usize>,
    /// For each square, across and down: its slot, and its place in that.
    pub crossings: Vec<[Option<(usize, usize)>; 2]>,
    /// By length.
    pub tables: Arc<[Table]>,
}

impl Index {
    pub fn new(puzzle: Arc<Puzzle>) -> Self {
        let tables = puzzle.list.words.iter().map(|words| Table::new(&puzzle, words)).collect();
        let slots = (0..puzzle.slots.len()).collect();
        let terms = Arc::new(Terms::of(&puzzle));
        Self { puzzle, terms, slots: Vec::new(), crossings: Vec::new(), tables }.only(slots)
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
            terms: Arc::clone(&self.terms),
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
