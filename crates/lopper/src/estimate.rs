//! Knuth's estimate of the size of a backtrack tree (1975).

use crate::Problem;
use fastrand::Rng;

/// The means of some random probes. Each is an unbiased estimate, but a tree with a few huge
/// subtrees is usually underestimated.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The nodes that pass the test, with the root.
    pub nodes: f64,
    /// The standard error of `nodes`. One probe has none.
    pub standard_error: Option<f64>,
    /// The candidates that a search for all solutions would test.
    pub tried: f64,
    /// The solutions.
    pub solutions: f64,
}

/// Estimates the tree from `samples` random paths, one at least, without searching it.
///
/// If the nodes on a path have d₁, d₂, … children that pass, the tree is taken to have
/// 1 + d₁ + d₁d₂ + … nodes. Costs and memos are ignored. The same seed gives the same estimate.
pub fn estimate<P: Problem>(problem: &P, samples: u64, seed: u64) -> Estimate {
    let mut random = Rng::with_seed(seed);
    let (mut mean, mut squares) = (Estimate::default(), 0.0);
    let samples = samples.max(1);
    for count in 1..=samples {
        // Welford's running mean and variance.
        let probe = probe(problem, &mut random);
        let surprise = probe.nodes - mean.nodes;
        mean.nodes += surprise / count as f64;
        mean.tried += (probe.tried - mean.tried) / count as f64;
        mean.solutions += (probe.solutions - mean.solutions) / count as f64;
        squares += surprise * (probe.nodes - mean.nodes);
    }
    let standard_error =
        (samples > 1).then(|| (squares / (samples - 1) as f64 / samples as f64).sqrt());
    Estimate { standard_error, ..mean }
}

fn probe<P: Problem>(problem: &P, random: &mut Rng) -> Estimate {
    let mut state = problem.start();
    let (mut sum, mut width) = (Estimate::default(), 1.0);
    let mut passed = Vec::new();
    loop {
        sum.nodes += width;
        if problem.is_solution(&state) {
            sum.solutions += width;
        }
        let candidates = problem.candidates(&state).into_iter().inspect(|_| sum.tried += width);
        passed.extend(candidates.filter(|&choice| problem.test(&state, choice).is_ok()));
        if passed.is_empty() {
            return sum;
        }
        width *= passed.len() as f64;
        problem.choose(&mut state, passed[random.u64(..passed.len() as u64) as usize]);
        passed.clear();
    }
}
