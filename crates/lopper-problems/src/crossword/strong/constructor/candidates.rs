//! Ranks the words for one slot. A word is offered only once a whole fill has been found with it.

use super::super::domains::Block;
use super::{Constructor, Effort, Outcome, Words};
use crate::crossword::Puzzle;
use crate::crossword::fill::number;
use crate::crossword::grid::Label;
use lopper::{Status, Stop};
use lopper_model::Summary;
use lopper_model::text::{counted, listed};
use serde_json::json;

/// The tries for a word in the first round. Each round gives the undecided words four times as many.
const FIRST_TRIES: u64 = 1000;

pub struct Ranking {
    slot: usize,
    /// The best words, each with its fill, or with none if it is still undecided.
    words: Vec<(usize, Option<Words>)>,
    stop: Option<Stop>,
    /// Whether every word that fits has been tried.
    is_complete: bool,
}

impl Constructor {
    /// The words that propagation leaves, by score and then by how well they suit their crossings.
    fn in_order(&self, slot: usize) -> Vec<usize> {
        let (index, words) = (&self.0.index, self.puzzle().words(slot));
        let ease = |word| self.0.beliefs().map_or(0.0, |it| it.ease(index, slot, word));
        let left = self.0.root().0.blocks(slot).iter().flat_map(Block::each);
        let mut left = Vec::from_iter(left.map(|word| (word, ease(word))));
        left.sort_by(|a, b| {
            words.scores[b.0].total_cmp(&words.scores[a.0]).then(b.1.total_cmp(&a.1))
        });
        left.into_iter().map(|it| it.0).collect()
    }

    /// `known` is a fill, so its word needs no search.
    pub(super) fn rank(
        &self,
        label: &Label,
        top: usize,
        known: &Words,
        effort: &mut Effort,
    ) -> Ranking {
        let puzzle = self.puzzle();
        let slot =
            puzzle.slots.iter().position(|it| it.label == *label).expect("the slot was cleared");
        let proved = |word: usize| (word, (known[slot] == word).then(|| known.clone()));
        let mut words = Vec::from_iter(self.in_order(slot).into_iter().map(proved));
        let (mut tries, mut stop, mut reached) = (FIRST_TRIES, None, 0);
        while stop.is_none() {
            let (mut place, mut filled) = (0, 0);
            while place < words.len() && filled < top && stop.is_none() {
                let mut given = puzzle.given.clone();
                let laid =
                    puzzle.slots[slot].squares.iter().zip(puzzle.words(slot).get(words[place].0));
                laid.for_each(|(&square, &code)| given[square] = Some(code));
                if words[place].1.is_none() {
                    match effort.check().and_then(|()| effort.search(&mut self.given(given), tries))
                    {
                        Ok(Outcome::Found(fill)) => words[place].1 = Some(fill),
                        Ok(Outcome::None) => {
                            words.remove(place);
                            reached -= usize::from(place < reached);
                            continue;
                        }
                        Ok(Outcome::Undecided) => {}
                        Err(why) => stop = Some(why),
                    }
                }
                (filled, place) = (filled + usize::from(words[place].1.is_some()), place + 1);
                reached = if filled == top { place } else { reached.max(place) };
            }
            if words[..place].iter().all(|it| it.1.is_some()) {
                break;
            }
            tries = tries.saturating_mul(4);
        }
        let is_complete = reached == words.len() && stop.is_none();
        let beyond = words.split_off(reached);
        words.extend(beyond.into_iter().filter(|it| it.1.is_some()));
        let last = (0..words.len()).filter(|&it| words[it].1.is_some()).nth(top - 1);
        words.truncate(last.map_or(usize::MAX, |it| it + 1));
        Ranking { slot, words, stop, is_complete }
    }
}

impl Ranking {
    pub fn best(&self) -> Option<&Words> {
        self.words.iter().find_map(|it| it.1.as_ref())
    }

    pub fn report(&self, puzzle: &Puzzle, summary: &mut Summary) {
        let (list, label) = (puzzle.words(self.slot), &puzzle.slots[self.slot].label);
        let text = |word: usize| puzzle.list.alphabet.text(list.get(word));
        let offered =
            Vec::from_iter(self.words.iter().filter_map(|it| Some((it.0, it.1.as_ref()?))));
        let undecided =
            Vec::from_iter(self.words.iter().filter(|it| it.1.is_none()).map(|it| text(it.0)));
        summary.status = self.stop.map_or(Status::Solved, Status::Stopped);
        let count = counted(offered.len(), "word");
        summary.remarks.push(match (self.is_complete, self.stop) {
            (true, _) => format!("The grid can be filled with only {count} at {label}:"),
            (_, None) => {
                format!("The grid can be filled with any of these at {label}, the best first:")
            }
            _ => format!("So far, the grid has been filled with {count} at {label}:"),
        });
        summary
            .remarks
            .extend(offered.iter().map(|it| format!("  {} ({})", text(it.0), list.scores[it.0])));
        if !undecided.is_empty() {
            summary.remarks.push(format!(
                "It is not known whether these can be used: {}.",
                listed(&undecided, 10)
            ));
        }
        let one = |&(word, fill): &(usize, &Words)| json!({ "word": text(word), "score": number(list.scores[word]), "fill": puzzle.fill_with(fill).grid.rows() });
        summary.details = vec![
            ("candidates", offered.iter().map(one).collect()),
            ("undecided", undecided.into()),
        ];
    }
}
