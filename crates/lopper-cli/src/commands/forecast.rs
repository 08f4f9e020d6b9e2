//! `lopper count --estimate`.

use crate::interrupt;
use crate::output::{Exit, Output, time};
use lopper_count::{Counter, Error, Forecast};
use lopper_model::text::counted;
use serde::Serialize;
use std::io::Write;
use std::time::Duration;

const SAMPLING: Duration = Duration::from_secs(6);

/// Samples that are still running at the time limit get this long. Dropping them would bias the
/// forecast towards quick samples.
const LAST_SAMPLES: Duration = Duration::from_millis(500);

/// Times the work until the time limit, and returns `None` if that was too short.
pub fn sample(counter: Counter) -> Result<Option<Forecast>, Error> {
    let forecast = match interrupt::time_left() {
        Some(left) => counter
            .time_limit(left.saturating_add(LAST_SAMPLES))
            .forecast_with(left, interrupt::flow),
        None => counter.forecast_with(SAMPLING, interrupt::flow),
    };
    match forecast {
        Err(Error::TooFewSamples) => Ok(None),
        forecast => forecast.map(Some),
    }
}

#[derive(Serialize)]
struct Json {
    n: u32,
    status: &'static str,
    /// These keys are absent if it was stopped too soon for a forecast.
    #[serde(flatten)]
    figures: Option<Figures>,
}

#[derive(Serialize)]
struct Figures {
    seconds: f64,
    standard_error: f64,
    samples: usize,
    backend: &'static str,
    threads: usize,
    method: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reused: Option<f64>,
}

/// `work` names what is forecast, in words that can begin a sentence.
pub fn print(
    n: u32,
    work: &str,
    forecast: Option<Forecast>,
    has_checkpoint: bool,
    output: &mut Output,
) -> anyhow::Result<Exit> {
    let Some(Forecast { seconds, standard_error, samples, backend, threads, reused, .. }) =
        forecast
    else {
        if output.json {
            output.print_json(&Json { n, status: "stopped", figures: None });
        } else {
            writeln!(output, "Stopped before enough of the work was timed for a forecast.")?;
        }
        return Ok(Exit::Stopped);
    };
    let is_cut = interrupt::happened();
    if output.json {
        let figures = Some(Figures {
            seconds,
            standard_error,
            samples,
            backend: backend.name(),
            threads,
            method: "timed-samples",
            reused: has_checkpoint.then_some(reused),
        });
        output.print_json(&Json { n, status: if is_cut { "stopped" } else { "solved" }, figures });
    } else {
        let duration = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        let [expected, margin] = [seconds, 2.0 * standard_error].map(duration).map(time);
        let samples = counted(samples, "sample");
        writeln!(
            output,
            "{work} would take about {expected} on {backend}, give or take {margin} \
             (two standard errors, from {samples})."
        )?;
    }
    Ok(if is_cut { Exit::Stopped } else { Exit::Answered })
}
