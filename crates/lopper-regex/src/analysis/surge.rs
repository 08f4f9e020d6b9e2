//! Looks for a blow-up that comes to an end. `(a|a){40}b` is linear in theory, but only after 2⁴⁰ steps.

use super::attack::Attack;
use super::budget::Budget;
use super::graph::Edge;
use super::meter::{Curve, MOST, Meter};
use super::rate::{LINEAR, Rate, power};
use super::tries::Tries;
use std::collections::BTreeMap;
use std::ops::Range;

/// Paths are left to multiply over this many characters, or until they are this many.
const LENGTH: usize = 100;
const MOST_PATHS: f32 = 1e12;

/// A search has blown up once it takes this many steps for each character.
const HEAVY: u64 = 10_000;

pub struct Surge {
    /// With this many copies of the pump, it is in full swing.
    pub copies: usize,
    /// The parts of the pattern at which the paths divide.
    pub takes: Vec<Range<usize>>,
    /// Whether the shorter texts are quick, because the pattern asks for a length.
    pub is_sudden: bool,
}

/// A text on which a graph has very many paths. In a rough graph, the matcher may not take them all.
pub struct Suspect {
    pub paths: f32,
    text: Vec<char>,
    /// The stretch of the text over which they multiply.
    growth: Range<usize>,
    takes: Vec<Range<usize>>,
}

/// For each length and then each node, a bound on the paths from it. Each path may choose its own letters.
fn bounds(edges: &[Vec<Edge>]) -> Vec<Vec<f32>> {
    let mut bounds = vec![vec![1.0f32; edges.len()]];
    for shorter in 0..LENGTH {
        let paths = |same: &[Edge]| same.iter().map(|it| bounds[shorter][it.to as usize]).sum();
        let most = |own: &Vec<Edge>| {
            own.chunk_by(|a, b| a.label == b.label).map(paths).fold(1.0, f32::max).min(MOST_PATHS)
        };
        bounds.push(edges.iter().map(most).collect());
    }
    bounds
}

impl Suspect {
    /// Goes to the node from which paths multiply the most, and then adds the best letter at a time.
    pub fn new(tries: &Tries, known: Rate, budget: &Budget) -> Option<Self> {
        let (edges, least) = (&tries.graph.0, if known == LINEAR { 1e3 } else { 1e9 });
        budget.spend(LENGTH * edges.iter().map(Vec::len).sum::<usize>() / 2)?;
        let bounds = bounds(edges);
        let most = bounds[LENGTH].iter().copied().reduce(f32::max).filter(|&it| it >= least)?;
        let (length, start) = (0..=LENGTH)
            .find_map(|length| Some((length, bounds[length].iter().position(|&it| it >= most)?)))?;
        let mut text = tries.text(&tries.graph.path(tries.roots(), start as u32)?);
        let (first, mut forks) = (text.len(), BTreeMap::<(usize, usize), usize>::new());
        let mut paths = BTreeMap::from([(start as u32, 1.0f32)]);
        let mut peak = (0.0, first, start as u32);
        for bound in bounds[..length].iter().rev() {
            let mut promise = BTreeMap::<(u32, u32), f32>::new();
            for (&node, count) in &paths {
                for edge in &edges[node as usize] {
                    *promise.entry(edge.label).or_default() += count * bound[edge.to as usize];
                }
            }
            let best = promise.into_iter().rev().max_by(|a, b| a.1.total_cmp(&b.1));
            let Some((label, _)) = best else { break };
            for (node, count) in std::mem::take(&mut paths) {
                let taken =
                    Vec::from_iter(edges[node as usize].iter().filter(|it| it.label == label));
                for edge in &taken {
                    *paths.entry(edge.to).or_default() += count;
                    let span = &tries.automaton.spans[edge.take as usize];
                    *forks.entry((span.start, span.end)).or_default() +=
                        usize::from(taken.len() > 1);
                }
            }
            text.push(tries.automaton.letters[label.0 as usize]);
            let total: f32 = paths.values().sum();
            if total > peak.0 {
                peak = (total, text.len(), *paths.keys().next()?);
            }
        }
        text.truncate(peak.1);
        text.extend(tries.ending(peak.2));
        let spans = forks.iter().filter(|it| *it.1 > 2).map(|(span, _)| span.0..span.1);
        let takes = spans.filter(|it| !it.is_empty()).collect();
        (peak.0 >= least).then_some(Self { paths: peak.0, text, growth: first..peak.1, takes })
    }

    /// The text as a pump with its copies.
    fn attack(&self) -> Option<(Attack, usize)> {
        let (run, period) = longest_run(&self.text[self.growth.clone()])?;
        let start = self.growth.start + run.start;
        let (pump, mut before) = (&self.text[start..][..period], &self.text[..start]);
        while let Some(rest) = before.strip_suffix(pump) {
            before = rest;
        }
        let attack = Attack::new(vec![(before.into(), pump.into())], self.text[start..].into());
        let copies = (self.text.len() - attack.text(0).len()) / period;
        Some((attack, copies))
    }

    /// Counts steps, to see whether the matcher blows up in a way that is worse than `known`.
    pub fn confirm(&self, letters: &[char], known: Rate, meter: &Meter) -> Option<(Curve, Surge)> {
        let (attack, mut copies) = self.attack()?;
        let is_stuck = |attack: &Attack, copies| {
            meter.steps(attack.text(copies), MOST).is_none() && meter.budget.spend(1).is_some()
        };
        let mut is_sudden = is_stuck(&attack, copies);
        let attack = if is_sudden { attack } else { meter.sharpened(&attack, letters, copies) };
        is_sudden = is_sudden || is_stuck(&attack, copies);
        let may_go_on = !is_sudden;
        let doubles = self.paths.log2() >= self.growth.len() as f32 / 4.0;
        let is_heavy =
            |curve: &Curve| curve.points.iter().any(|it| it.steps >= HEAVY * it.length as u64);
        let mut curve = meter.exponential(&attack, 100 * HEAVY);
        let mut degree = (self.paths.ln() / (self.growth.len() as f32).ln()).ceil() as u32 + 1;
        if is_heavy(&curve) && doubles {
            is_sudden = false;
        } else if known == LINEAR {
            let longer = meter.polynomial(&attack, u32::MAX, 4 * LENGTH);
            if is_heavy(&longer) {
                let powers = (1..=longer.points.len())
                    .map(|end| (power(&longer.points[..end]).round() as u32, end));
                let (steepest, end) = powers.max()?;
                (curve, degree, is_sudden) = (longer, degree.min(steepest), false);
                curve.points.truncate(end);
            } else if !is_sudden {
                return None;
            }
        } else if !is_sudden {
            return None;
        }
        curve.rate = if doubles { Rate::Exponential } else { Rate::Power(degree) };
        // A search that starts again at each character repeats a small surge.
        copies *= if may_go_on && is_stuck(&curve.attack, copies * LENGTH) { LENGTH } else { 1 };
        let surge = Surge { copies, takes: self.takes.clone(), is_sudden };
        (curve.rate > known && (doubles || known == LINEAR)).then_some((curve, surge))
    }
}

/// The longest stretch of a text that repeats itself, and its period.
fn longest_run(text: &[char]) -> Option<(Range<usize>, usize)> {
    let run = |start: usize, period: usize| {
        let repeated =
            text[start..].iter().zip(text.iter().skip(start + period)).take_while(|(a, b)| a == b);
        (repeated.count(), start, period)
    };
    let runs = (1..=12)
        .rev()
        .flat_map(|period| (0..text.len()).rev().map(move |start| run(start, period)));
    let (repeated, start, period) = runs.max_by_key(|it| it.0).filter(|it| it.0 >= it.2)?;
    Some((start..start + period + repeated, period))
}
