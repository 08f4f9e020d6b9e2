//! A filled grid with the scores of its entries, and how it is printed.

use super::Puzzle;
use super::grid::{Grid, Label, Square};
use super::words::MOST_CODES;
use lopper_model::text::{joined, listed};
use lopper_model::{Answer, Board, Cell, Error, Export};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

/// The most entries that are named as the weakest.
const WEAKEST: usize = 5;

/// A filled grid.
pub(super) struct Fill<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) grid: Grid,
}

pub(super) struct Entry {
    pub label: Label,
    pub word: String,
    /// A given entry has none if it is in no list.
    pub score: Option<f32>,
}

impl Puzzle {
    pub(super) fn fill(&self, letter: impl Fn(usize) -> Option<char>) -> Fill<'_> {
        let mut grid = self.grid.clone();
        for (place, square) in
            grid.squares.iter_mut().enumerate().filter(|it| *it.1 == Square::Empty)
        {
            *square = letter(place).map_or(Square::Empty, Square::Letter);
        }
        Fill { puzzle: self, grid }
    }
}

/// A score with no more digits than its list gave it.
pub(super) fn number(score: f32) -> Value {
    score.to_string().parse().unwrap_or_default()
}

pub(super) fn mean(entries: &[Entry]) -> Option<f64> {
    let scores = Vec::from_iter(entries.iter().filter_map(|it| it.score.map(f64::from)));
    (!scores.is_empty()).then(|| scores.iter().sum::<f64>() / scores.len() as f64)
}

/// The entries that score below the mean, the lowest first.
fn weakest(entries: &[Entry]) -> Vec<(&Entry, f32)> {
    let (mean, mut scored) = (mean(entries), Vec::new());
    for (entry, score) in entries.iter().filter_map(|it| Some((it, it.score?))) {
        let place = scored.partition_point(|it: &(_, f32)| it.1 <= score);
        if Some(f64::from(score)) < mean && place < WEAKEST {
            scored.insert(place, (entry, score));
        }
    }
    scored.truncate(WEAKEST);
    scored
}

impl Fill<'_> {
    pub(super) fn board(&self) -> Board {
        self.puzzle.grid.board(|square| Some(self.grid.squares[square].sign()))
    }

    /// The board with `#` for each block, so that it can be read back. A board cannot show bars.
    pub(super) fn drawing(&self) -> Option<Board> {
        let mut board = self.board();
        board
            .cells
            .iter_mut()
            .filter(|cell| **cell == Cell::Blocked)
            .for_each(|cell| *cell = Cell::Given("#".into()));
        self.grid.bars.is_empty().then_some(board)
    }

    /// Every entry, in reading order.
    pub(super) fn entries(&self) -> Vec<Entry> {
        let Puzzle { runs, list, scores_of_entries, .. } = self.puzzle;
        let codes = |slot| list.alphabet.word(self.grid.word(slot).chars());
        let mut scores = FxHashMap::from_iter(runs.iter().map(|it| (codes(it), None)));
        // The first two codes rule out most of the list, and are quicker to look up.
        let (head, mut is_used) = (
            |it: &[u8]| usize::from(it[0]) * MOST_CODES + usize::from(it[1]),
            vec![0; MOST_CODES.pow(2)],
        );
        scores.keys().for_each(|word| is_used[head(word)] |= 1u64 << (word.len() % 64));
        for words in &list.words {
            if words.scores.first() == words.scores.last() {
                let own = scores.iter_mut().filter(|it| it.0.len() == words.length);
                own.for_each(|it| *it.1 = words.scores.first().copied());
                continue;
            }
            for (word, &score) in words
                .scores
                .iter()
                .enumerate()
                .filter(|it| is_used[head(words.get(it.0))] >> (words.length % 64) & 1 == 1)
            {
                scores.get_mut(words.get(word)).into_iter().for_each(|it| *it = Some(score));
            }
        }
        let slots = self.grid.slots();
        let entry = |slot| Entry {
            score: scores_of_entries
                .get(&self.grid.word(slot))
                .or(scores.get(&codes(slot)))
                .copied()
                .flatten(),
            word: self.grid.entry(slot),
            label: slot.label.clone(),
        };
        slots.iter().map(entry).collect()
    }

    /// The entries by number, with their scores if the lists give any.
    pub(super) fn caption(&self) -> String {
        const WIDTH: usize = 80;
        let entries = self.entries();
        let weakest = weakest(&entries);
        let is_scored = self.puzzle.has_scores || !weakest.is_empty();
        let mut lines = if self.grid.bars.is_empty() { Vec::new() } else { self.grid.typed() };
        for (heading, is_down) in [("\nAcross:", false), ("Down:  ", true)] {
            lines.push(String::from(heading));
            for Entry { label, word, score } in
                entries.iter().filter(|it| it.label.is_down == is_down)
            {
                let score =
                    score.filter(|_| is_scored).map(|it| format!(" ({it})")).unwrap_or_default();
                let entry =
                    format!("  {} {word}{score}", lopper_model::escape::terminal(&label.number));
                match lines.last_mut().filter(|line| line.len() + entry.len() <= WIDTH) {
                    Some(line) => *line += &entry,
                    None => lines.push(format!("       {entry}")),
                }
            }
        }
        let mean = mean(&entries).filter(|_| is_scored);
        lines.extend(mean.map(|it| format!("The mean score is {it:.2}.")));
        let named =
            weakest.iter().map(|(it, score)| format!("{} ({score}) at {}", it.word, it.label));
        lines.extend(
            (!weakest.is_empty()).then(|| format!("The weakest: {}.", listed(named, WEAKEST))),
        );
        joined(lines, "\n")
    }

    /// The members that the JSON gains.
    pub(super) fn details(&self) -> Vec<(&'static str, Value)> {
        let entries = self.entries();
        let one = |it: &Entry| json!({ "slot": it.label.to_string(), "word": it.word, "score": it.score.map(number) });
        vec![
            ("entries", entries.iter().map(one).collect()),
            ("mean_score", mean(&entries).into()),
            ("weakest", weakest(&entries).into_iter().map(|it| one(it.0)).collect()),
        ]
    }
}

impl Answer for Fill<'_> {
    fn json(&self) -> Value {
        self.grid.rows().into()
    }

    fn lines(&self) -> Vec<String> {
        let drawing = self.drawing().map_or(Vec::new(), |board| board.lines());
        drawing.into_iter().chain(self.caption().lines().map(String::from)).collect()
    }

    fn export(&self, extension: &str) -> Result<Export, Error> {
        self.written(extension)
    }
}
