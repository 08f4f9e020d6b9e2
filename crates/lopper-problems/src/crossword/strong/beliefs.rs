//! How likely each letter of a square is to lead to a good fill, by belief propagation, which
//! Shazeer, Littman and Keim brought to crosswords.

use super::domains::{Block, Domains};
use super::index::Index;
use crate::crossword::words::{MOST_CODES, WordList, Words};
use std::sync::Arc;

/// The rounds of messages before the search.
const ROUNDS: usize = 3;

/// The number of words that are sampled from a slot, and from a slot that only crosses it.
const SAMPLE: usize = 2000;
const CROSSING_SAMPLE: usize = 300;

/// A crossing slot with this many words left keeps its first message, which has changed little.
const LARGE_DOMAIN: u32 = 3000;

/// A weight for each letter of one square, in proportion to its probability.
pub type Marginal = [f32; MOST_CODES];

/// The messages that the slots send to their squares before any choice is made.
#[derive(Debug)]
pub struct Beliefs {
    /// For each square, the messages from its across slot and its down slot.
    squares: Vec<[Marginal; 2]>,
    priors: Priors,
}

/// For each length, the prior weight of each word.
pub type Priors = Arc<[Vec<f32>]>;

/// A word with the best score has `e^score_weight` times the prior weight of one with the worst.
pub fn priors(list: &WordList, score_weight: f32) -> Priors {
    let range = list.range_of_scores();
    let merit =
        |score: f32| range.map_or(0.0, |(worst, best)| (score - worst) / (best - worst) - 0.5);
    let prior = |&score: &f32| (score_weight * merit(score)).exp();
    let of_one_length = |words: &Words| {
        let mut priors = Vec::with_capacity(words.len());
        for same in words.scores.chunk_by(|a, b| a == b) {
            priors.resize(priors.len() + same.len(), prior(&same[0]));
        }
        priors
    };
    list.words.iter().map(of_one_length).collect()
}

impl Beliefs {
    /// Runs belief propagation.
    pub fn new(index: &Index, domains: &Domains, priors: Priors) -> Self {
        let mut beliefs =
            Self { squares: vec![[[1.0; MOST_CODES]; 2]; index.crossings.len()], priors };
        for _ in 0..ROUNDS {
            for &slot in &index.slots {
                let run = &index.puzzle.slots[slot];
                let own = usize::from(run.label.is_down);
                let incoming: Vec<Marginal> =
                    run.squares.iter().map(|&square| beliefs.squares[square][1 - own]).collect();
                let mut outgoing = vec![[0.0; MOST_CODES]; incoming.len()];
                beliefs.weigh(index, domains, slot, &incoming, SAMPLE, |word, weight| {
                    for ((outgoing, incoming), &letter) in
                        outgoing.iter_mut().zip(&incoming).zip(word)
                    {
                        outgoing[usize::from(letter)] += weight / incoming[usize::from(letter)];
                    }
                });
                for (&square, outgoing) in run.squares.iter().zip(outgoing) {
                    beliefs.squares[square][own] = scaled(outgoing);
                }
            }
        }
        beliefs
    }

    /// Calls `each` with a sample of about `most` of a slot's words, and the weight of each.
    #[inline]
    fn weigh(
        &self,
        index: &Index,
        domains: &Domains,
        slot: usize,
        incoming: &[Marginal],
        most: usize,
        mut each: impl FnMut(&[u8], f32),
    ) {
        let words = index.puzzle.words(slot);
        let step = (domains.slots[slot].size as usize).div_ceil(most).max(1);
        for word in domains.blocks(slot).iter().flat_map(Block::each).step_by(step) {
            let letters = words.get(word);
            let marginal = letters
                .iter()
                .zip(incoming)
                .map(|(&letter, marginal)| marginal[usize::from(letter)]);
            each(letters, self.priors[words.length][word] * marginal.product::<f32>());
        }
    }

    /// The current message from a slot to one of its squares. With `recurses`, the messages of the
    /// crossing slots are recomputed first.
    fn message(
        &self,
        index: &Index,
        domains: &Domains,
        (slot, place): (usize, usize),
        recurses: bool,
    ) -> Marginal {
        let run = &index.puzzle.slots[slot];
        let other = usize::from(!run.label.is_down);
        let receive = |(at, &square): (usize, &usize)| match index.crossings[square][other] {
            Some(crossing) if at != place && domains.is_open(square) => {
                match recurses && domains.slots[crossing.0].size < LARGE_DOMAIN {
                    true => self.message(index, domains, crossing, false),
                    false => self.squares[square][other],
                }
            }
            _ => [1.0; MOST_CODES],
        };
        let incoming: Vec<Marginal> = run.squares.iter().enumerate().map(receive).collect();
        let (mut marginal, most) =
            ([0.0; MOST_CODES], if recurses { SAMPLE } else { CROSSING_SAMPLE });
        self.weigh(index, domains, slot, &incoming, most, |word, weight| {
            marginal[usize::from(word[place])] += weight
        });
        scaled(marginal)
    }

    /// How well a word suits the slots that cross its own.
    pub fn ease(&self, index: &Index, slot: usize, word: usize) -> f32 {
        let (run, letters) = (&index.puzzle.slots[slot], index.puzzle.words(slot).get(word));
        let other = usize::from(!run.label.is_down);
        let each = run.squares.iter().zip(letters);
        each.map(|(&square, &letter)| self.squares[square][other][usize::from(letter)].ln()).sum()
    }

    pub fn of(&self, index: &Index, domains: &Domains, square: usize) -> Marginal {
        let opinions = index.crossings[square]
            .iter()
            .flatten()
            .map(|&crossing| self.message(index, domains, crossing, true));
        opinions.fold([1.0; MOST_CODES], |all, one| {
            std::array::from_fn(|letter| all[letter] * one[letter])
        })
    }
}

/// Scales weights so that the greatest is 2 and none is 0. This keeps the product over a long word
/// in range.
fn scaled(marginal: Marginal) -> Marginal {
    let most = marginal.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    marginal.map(|own| (2.0 * (own / most)).max(1e-4))
}
