//! Raises the total score of a fill by large neighbourhood search (Shaw, 1998).
//!
//! A step rubs out the squares around a weak entry, and searches for other words that score about as much.
//! As in simulated annealing, a loss is accepted less and less. Between steps, a search of the whole grid
//! tries to prove that the best fill cannot be beaten.

use super::super::ByLetter;
use super::super::index::Terms;
use super::{Effort, Outcome, Words};
use fastrand::Rng;
use lopper::Stop;
use std::time::{Duration, Instant};

/// A better fill is told of no more often than this.
const TELL_EVERY: Duration = Duration::from_secs(1);

/// The scores guide these searches more strongly than that for a first fill.
const SCORE_WEIGHT: f32 = 8.0;

/// The tries of one step. A region grows if it has no other fill, and shrinks if they run out.
const TRIES: u64 = 100;

/// A region spreads this many squares each way at a time, as an entry seldom changes by one letter.
const REACH: usize = 2;

/// The steps get this many tries for each that the proof gets.
const PROOF: u64 = 50;

struct Improver<'a> {
    /// The whole grid, in which the scores guide the search strongly.
    model: &'a ByLetter,
    words: Words,
    random: Rng,
    /// For each slot, how many squares are rubbed out around it.
    sizes: Vec<f64>,
    steps: u64,
}

/// Leaves the best fill in `best`. It returns `Ok` only if that is proved the best.
pub fn improve(
    model: &ByLetter,
    best: &mut Words,
    effort: &mut Effort,
    tell: &dyn Fn(&Words),
) -> Result<(), Stop> {
    let puzzle = &model.index.puzzle;
    let Some((low, high)) = puzzle.list.range_of_scores() else { return Ok(()) };
    let model = &model.with_score_weight(SCORE_WEIGHT);
    let (random, sizes) = (Rng::with_seed(puzzle.seed), vec![20.0; best.len()]);
    let mut improver = Improver { model, words: best.clone(), random, sizes, steps: 0 };
    let (all, range) = (&model.index.slots, f64::from(high) - f64::from(low));
    let mut record = improver.total(all);
    // A frequency list has a few huge scores, so the scale is that of the fill's own.
    let spread =
        all.iter().map(|&it| (improver.score(it) - record / all.len() as f64).abs()).sum::<f64>()
            / all.len() as f64;
    let (began, whole) = (effort.stats.tried, effort.rest());
    let (mut proof_tries, mut told) = (100, (Instant::now(), record));
    tell(best);
    loop {
        effort.check()?;
        if effort.stats.tried - began >= PROOF * (proof_tries - 100) {
            let terms =
                Terms { least: Some(record + range * 1e-9), ..(*model.index.terms).clone() };
            match effort.search(&mut model.part(all.clone(), terms), proof_tries)? {
                Outcome::Found(words) => improver.words = words,
                Outcome::None => return Ok(()),
                Outcome::Undecided => proof_tries *= 2,
            }
        } else {
            let (rest, share) = (effort.rest(), |left: f64, whole: f64| 1.0 - left / whole);
            let time = rest
                .time_limit
                .zip(whole.time_limit)
                .map(|it| share(it.0.as_secs_f64(), it.1.as_secs_f64()));
            let done =
                share(rest.node_limit as f64, whole.node_limit as f64).max(time.unwrap_or(0.0));
            improver.step(spread / 2.0 * (1.0 - done), effort)?;
        }
        if improver.total(all) > record {
            record = improver.total(all);
            best.clone_from(&improver.words);
        }
        if record > told.1 && told.0.elapsed() >= TELL_EVERY {
            told = (Instant::now(), record);
            tell(best);
        }
    }
}

impl Improver<'_> {
    fn score(&self, slot: usize) -> f64 {
        self.model.index.puzzle.words(slot).scores[self.words[slot]].into()
    }

    fn total(&self, slots: &[usize]) -> f64 {
        slots.iter().map(|&it| self.score(it)).sum()
    }

    /// A slot's squares, and the nearest others that can be reached from them.
    fn region(&mut self, slot: usize) -> Vec<usize> {
        let index = &self.model.index;
        let is_free = |square: &usize| index.terms.given[*square].is_none();
        let mut region =
            Vec::from_iter(index.puzzle.slots[slot].squares.iter().copied().filter(is_free));
        let size = self.sizes[slot] as usize;
        for _ in 0..8 * size {
            let Some(&from) = self.random.choice(&region).filter(|_| region.len() < size) else {
                break;
            };
            let Some((other, place)) = index.crossings[from][self.random.usize(..2)] else {
                continue;
            };
            let squares = &index.puzzle.slots[other].squares;
            let near = &squares[place.saturating_sub(REACH)..squares.len().min(place + REACH + 1)];
            for square in near.iter().copied().filter(is_free) {
                region.extend((!region.contains(&square)).then_some(square));
            }
        }
        region
    }

    fn step(&mut self, temperature: f64, effort: &mut Effort) -> Result<(), Stop> {
        let (index, count) = (&self.model.index, self.words.len());
        let pair = [self.random.usize(..count), self.random.usize(..count)];
        let target = pair[usize::from(self.score(pair[1]) < self.score(pair[0]))];
        let (puzzle, mut is_active) = (&index.puzzle, vec![false; count]);
        let mut terms = Terms { given: puzzle.codes(&self.words), ..(*index.terms).clone() };
        for square in self.region(target) {
            terms.given[square] = None;
            index.crossings[square].iter().flatten().for_each(|it| is_active[it.0] = true);
        }
        let (slots, others): (Vec<usize>, Vec<usize>) = (0..count).partition(|&it| is_active[it]);
        terms.taken.extend(others.iter().map(|&it| puzzle.words(it).get(self.words[it]).to_vec()));
        terms.barred = Some((target, self.words[target]));
        terms.least = Some(self.total(&slots) + temperature * self.random.f64().max(1e-9).ln());
        self.steps += 1;
        let mut part = ByLetter { restarts: self.steps, ..self.model.part(slots.clone(), terms) };
        let change = match effort.search(&mut part, TRIES)? {
            Outcome::Found(found) => {
                slots.iter().for_each(|&slot| self.words[slot] = found[slot]);
                1.0
            }
            Outcome::None => 1.1,
            Outcome::Undecided => 0.85,
        };
        self.sizes[target] = (self.sizes[target] * change).clamp(4.0, 400.0);
        Ok(())
    }
}
