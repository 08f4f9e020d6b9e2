//! Failure weights, which let a restart begin with the parts of a problem that fail most often.
//!
//! The idea is the dom/wdeg ordering of Boussemart, Hemery, Lecoutre and Sais (2004).

use crate::Kept;
use std::ops::Index;

/// How often each part of a problem, such as a variable, has failed in one search.
///
/// It belongs in the problem's state. Like any [`Kept`] value it survives an undo, and a copy of it
/// begins empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Failures(Kept<Vec<u32>>);

impl Failures {
    /// Counts one more failure of a part. Parts are numbered from 0.
    #[inline]
    pub fn record(&mut self, part: usize) {
        if part >= self.0.len() {
            self.0.resize(part + 1, 0);
        }
        self.0[part] = self.0[part].saturating_add(1);
    }
}

/// A weight for each part of a problem, which starts at 1 and grows with the part's failures.
///
/// It belongs in the problem, and changes only in [`Restart::revised`](crate::Restart::revised).
/// The order of one attempt then depends on the state alone.
///
/// ```
/// use lopper::{FailureWeights, Failures};
///
/// let mut failures = Failures::default();
/// failures.record(1);
/// failures.record(1);
/// let weights = FailureWeights::new(3).revised(&failures, 0.5, |count| count);
/// assert_eq!([weights[0], weights[1], weights[2]], [1.0, 3.0, 1.0]);
///
/// // After an attempt with no failures, half of what was learnt is left.
/// let weights = weights.revised(&Failures::default(), 0.5, |count| count);
/// assert_eq!(weights[1], 2.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct FailureWeights(Vec<f32>);

impl FailureWeights {
    /// A weight of 1 for each of this many parts.
    pub fn new(parts: usize) -> Self {
        Self(vec![1.0; parts])
    }

    /// The weights for the next attempt.
    ///
    /// What each weight has gained so far is multiplied by `decay`, so 1 forgets nothing. The weight
    /// then grows by `gain` of the number of times that its part failed.
    #[must_use]
    pub fn revised(&self, failures: &Failures, decay: f32, gain: fn(f32) -> f32) -> Self {
        let counts = failures.0.iter().copied().chain(std::iter::repeat(0));
        let revise =
            |(weight, count): (&f32, u32)| 1.0 + decay * (weight - 1.0) + gain(count as f32);
        Self(self.0.iter().zip(counts).map(revise).collect())
    }
}

impl Index<usize> for FailureWeights {
    type Output = f32;

    #[inline]
    fn index(&self, part: usize) -> &f32 {
        &self.0[part]
    }
}
