//! The work of a whole search, which the lesson's text quotes.

use lopper::Stats;
use lopper_lesson::Setup;
use lopper_model::{Error, FullSize};
use serde::Serialize;

/// The counters of a search that may be too long to record.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Totals {
    tried: u64,
    placed: u64,
    removed: u64,
    solutions: f64,
}

impl Totals {
    pub fn new(Stats { tried, placed, removed, .. }: Stats, solutions: u128) -> Self {
        Self { tried, placed, removed, solutions: solutions as f64 }
    }
}

/// The work of a whole depth-first search.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Work {
    #[serde(flatten)]
    totals: Totals,
    /// The nodes that it generates.
    nodes: u64,
}

impl Work {
    pub fn of(setup: &Setup) -> Result<Self, Error> {
        let lopper_lesson::Work { stats, solutions } = setup.work()?;
        Ok(Self { totals: Totals::new(stats, solutions), nodes: stats.tried + 1 })
    }
}

/// The nodes of the full tree, unless they are too many to count.
pub fn full_size(setup: &Setup) -> Result<Option<u64>, Error> {
    Ok(FullSize::of(&*setup.model()?).and_then(|size| size.nodes.try_into().ok()))
}
