//! Chooses the texts that are shown as evidence.

use super::attack::{Attack, spelt};
use super::meter::Meter;
use super::rate::{Point, Rate};
use super::verdict::{Cause, Evidence, Verdict};
use crate::syntax::Syntax;
use lopper_model::analysis::Analysis;

/// A witness takes about this many steps, which is seconds in most matchers. It stays short enough for a
/// command line.
const STEPS: f64 = 1e9;
const LONGEST: usize = 100_000;

/// A sample takes no more steps than a person would scrub through.
const SAMPLE_STEPS: u64 = 2_000;

pub fn add(evidence: &Evidence, syntax: &Syntax, analysis: &mut Analysis) {
    let (attack, points) = (&evidence.curve.attack, &evidence.curve.points);
    let text = |copies| spelt(&attack.text(copies), syntax.has_code_units);
    let each = attack.text(1).len() - attack.text(0).len();
    let copies = copies(evidence).min(LONGEST / each).max(1);
    analysis.witness = Some(text(copies));
    analysis.recipe = Some(attack.recipe(copies, syntax.dialect, syntax.has_code_units));
    analysis.sample =
        Some(text(points.iter().rfind(|it| it.steps <= SAMPLE_STEPS).map_or(1, |it| it.copies)));
    analysis.steps = steps(points);
}

pub fn steps(points: &[Point]) -> Vec<[u32; 2]> {
    points.iter().map(|it| [it.length as u32, it.steps as u32]).collect()
}

/// Carries the curve on.
fn copies(evidence: &Evidence) -> usize {
    let points = &evidence.curve.points;
    let Some(&Point { copies, steps, .. }) = points.last() else { return 30 };
    let wanted = STEPS / steps as f64;
    match (evidence.rate, &points[..], &evidence.cause) {
        (.., Cause::Surge(surge)) => surge.copies,
        (Rate::Power(degree), ..) => {
            let exact = copies as f64 * wanted.powf(1.0 / f64::from(degree));
            let unit = 10f64.powi(exact.log10() as i32 - 1).max(1.0);
            ((exact / unit).ceil() * unit) as usize
        }
        (Rate::Exponential, [.., earlier, _, _], _) if earlier.steps < steps => {
            copies
                + (2.0 * wanted.ln() / (steps as f64 / earlier.steps as f64).ln()).ceil() as usize
        }
        (Rate::Exponential, ..) => copies + 30,
    }
}

/// Where no text is slow, there is still something to plot: the steps for a run of the one letter that
/// takes the most.
pub fn plain_steps(verdict: &Verdict, meter: &Meter) -> Vec<[u32; 2]> {
    let run = |&letter: &char| Attack::new(vec![(Vec::new(), vec![letter])], Vec::new());
    let runs = verdict.letters.iter().take(16).map(run);
    let Some(busiest) = runs.max_by_key(|it| meter.point(it, 16).map(|it| it.steps)) else {
        return Vec::new();
    };
    steps(&Vec::from_iter((0..8).map_while(|power| meter.point(&busiest, 1 << power))))
}
