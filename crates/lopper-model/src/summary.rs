//! How a request ended.

use crate::Obstacle;
use lopper::{Cost, Stats, Status};
use serde_json::Value;

/// How a request ended.
#[derive(Clone, Debug)]
pub struct Summary {
    /// What produced the result, such as `backtracking` or the name of a kernel beside the engine.
    pub method: &'static str,
    /// Whether the request was met, impossible or stopped.
    pub status: Status,
    /// The number of solutions found.
    pub count: u128,
    /// For a problem with costs: the best value found, as an exact decimal, and whether it is proved
    /// the best.
    pub value: Option<(Option<String>, bool)>,
    /// The cost of that value.
    pub cost: Option<Cost>,
    /// Where that is not proved the best: a value that no solution beats.
    pub bound: Option<String>,
    /// The work.
    pub stats: Stats,
    /// Why there is no solution, or where a search that was stopped was stuck, if that can be said.
    pub obstacle: Option<Obstacle>,
    /// More sentences about the result, for people.
    pub remarks: Vec<String>,
    /// More members for its JSON.
    pub details: Vec<(&'static str, Value)>,
}

impl Summary {
    /// One with no value and nothing more to say.
    pub fn new(method: &'static str, status: Status, count: u128, stats: Stats) -> Self {
        let (value, cost, bound, obstacle, remarks, details) = Default::default();
        Self { method, status, count, value, cost, bound, stats, obstacle, remarks, details }
    }

    /// How far the bound lies from the best value, as a share of that value. A value of 0 has none.
    pub fn gap(&self) -> Option<f64> {
        let number = |text: &Option<String>| text.as_ref()?.parse::<f64>().ok();
        let (value, bound) = (number(&self.value.as_ref()?.0)?, number(&self.bound)?);
        (value != 0.0).then(|| ((value - bound) / value).abs())
    }
}
