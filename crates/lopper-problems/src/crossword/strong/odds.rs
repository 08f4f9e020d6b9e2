//! How likely each letter of a square is to lead to a good fill, by belief propagation, which
//! Shazeer, Littman and Keim brought to crosswords.

use super::domains::{Block, Domains};
use super::index::Index;
use crate::crossword::words::MOST_CODES;

/// The rounds of messages before the search.
const ROUNDS: usize = 3;

/// The words that speak for a slot, and for one that only crosses it.
const SAMPLE: usize = 2000;
const CROSSING_SAMPLE: usize = 300;

/// A crossing slot with this many words left believes much as it did at first, so it is not asked.
const UNCHANGED: u32 = 3000;

pub type Odds = [f32; MOST_CODES];

/// What the slots believe of their squares before any choice.
#[derive(Debug)]
pub struct Beliefs {
    /// For each square: what the slot across believes, and the slot down.
    squares: Vec<[Odds; 2]>,
    /// By length: how much each word is wanted.
    appeal: Vec<Vec<f32>>,
}

impl Beliefs {
    /// A word with the best score counts `e^taste` times as much as one with the worst.
    pub fn new(index: &Index, domains: &Domains, taste: f32) -> Self {
        let lists = &index.puzzle.list.words;
        let range = index.puzzle.list.range_of_scores();
        let merit =
            |score: f32| range.map_or(0.0, |(worst, best)| (score - worst) / (best - worst) - 0.5);
        let appeal = |&score: &f32| (taste * merit(score)).exp();
        let appeal = lists.iter().map(|words| words.scores.iter().map(appeal).collect()).collect();
        let mut beliefs =
            Self { squares: vec![[[1.0; MOST_CODES]; 2]; index.crossings.len()], appeal };
        for _ in 0..ROUNDS {
            for &slot in &index.slots {
                let run = &index.puzzle.slots[slot];
                let own = usize::from(run.label.is_down);
                let heard: Vec<Odds> =
                    run.squares.iter().map(|&square| beliefs.squares[square][1 - own]).collect();
                let mut told = vec![[0.0; MOST_CODES]; heard.len()];
                beliefs.weigh(index, domains, slot, &heard, SAMPLE, |word, weight| {
                    for ((told, heard), &letter) in told.iter_mut().zip(&heard).zip(word) {
                        told[usize::from(letter)] += weight / heard[usize::from(letter)];
                    }
                });
                for (&square, told) in run.squares.iter().zip(told) {
                    beliefs.squares[square][own] = scaled(told);
                }
            }
        }
        beliefs
    }

    /// Hands over about `most` of a slot's words, each with its weight.
    #[inline]
    fn weigh(
        &self,
        index: &Index,
        domains: &Domains,
        slot: usize,
        heard: &[Odds],
        most: usize,
        mut each: impl FnMut(&[u8], f32),
    ) {
        let words = index.puzzle.words(slot);
        let step = (domains.slots[slot].size as usize).div_ceil(most).max(1);
        for word in domains.blocks(slot).iter().flat_map(Block::each).step_by(step) {
            let letters = words.get(word);
            let odds = letters.iter().zip(heard).map(|(&letter, odds)| odds[usize::from(letter)]);
            each(letters, self.appeal[words.length][word] * odds.product::<f32>());
        }
    }

    /// What a slot believes of one of its squares now, perhaps having asked those that cross it.
    fn opinion(
        &self,
        index: &Index,
        domains: &Domains,
        (slot, place): (usize, usize),
        asks: bool,
    ) -> Odds {
        let run = &index.puzzle.slots[slot];
        let other = usize::from(!run.label.is_down);
        let hear = |(at, &square): (usize, &usize)| match index.crossings[square][other] {
            Some(crossing) if at != place && domains.is_open(square) => {
                match asks && domains.slots[crossing.0].size < UNCHANGED {
                    true => self.opinion(index, domains, crossing, false),
                    false => self.squares[square][other],
                }
            }
            _ => [1.0; MOST_CODES],
        };
        let heard: Vec<Odds> = run.squares.iter().enumerate().map(hear).collect();
        let (mut odds, most) = ([0.0; MOST_CODES], if asks { SAMPLE } else { CROSSING_SAMPLE });
        self.weigh(index, domains, slot, &heard, most, |word, weight| {
            odds[usize::from(word[place])] += weight
        });
        scaled(odds)
    }

    pub fn of(&self, index: &Index, domains: &Domains, square: usize) -> Odds {
        let opinions = index.crossings[square]
            .iter()
            .flatten()
            .map(|&crossing| self.opinion(index, domains, crossing, true));
        opinions.fold([1.0; MOST_CODES], |all, one| {
            std::array::from_fn(|letter| all[letter] * one[letter])
        })
    }
}

/// With the likeliest at 2, so that a long word's product stays in range, and none at 0.
fn scaled(odds: Odds) -> Odds {
    let most = odds.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    odds.map(|own| (2.0 * (own / most)).max(1e-4))
}
