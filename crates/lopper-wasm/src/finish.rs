//! Runs a search that is too long to record, and reports its progress.

use crate::work::Totals;
use lopper::Status;
use lopper_lesson::{Illustration, Setup};
use lopper_model::Error;
use lopper_model::scene::Scene;
use lopper_view::picture::Palette;
use lopper_view::{run_unrecorded, scene};
use serde::Serialize;

/// The least time between two reports.
const REPORT_MS: f64 = 100.0;

/// How far a search has come.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Progress {
    counts: Totals,
    /// The share of the tree that has been searched, if that can be estimated.
    fraction: Option<f64>,
    /// The latest solution.
    picture: Option<Illustration>,
}

/// Whoever waits for a search.
pub struct Listener<'a> {
    /// Gives the time in milliseconds.
    pub now: &'a dyn Fn() -> f64,
    /// Takes each report. The last one is made when the search has ended.
    pub report: &'a dyn Fn(Progress),
}

/// Runs a search to its end, and returns the name of the limit that stopped it, if one did.
pub fn finish(setup: &Setup, Listener { now, report }: Listener) -> Result<Option<String>, Error> {
    let illustrate = |solution: Scene| {
        let drawing = scene::solution(&solution, setup.settings.base, &Palette::THEMED);
        Illustration::new(drawing, "The latest solution")
    };
    let (model, options, mut reported) = (setup.model()?, setup.settings.options(), now());
    let status = run_unrecorded(&*model, &options, &mut |progress, scene, has_ended| {
        if has_ended || now() >= reported + REPORT_MS {
            report(Progress {
                counts: Totals::new(progress.stats, progress.solutions),
                fraction: progress.fraction,
                picture: scene().map(illustrate),
            });
            reported = now();
        }
    })?;
    Ok(if let Status::Stopped(stop) = status { Some(stop.to_string()) } else { None })
}
