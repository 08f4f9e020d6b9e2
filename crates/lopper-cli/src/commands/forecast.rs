//! `lopper count --estimate`.

use crate::interrupt;
use crate::output::{Exit, Output, time};
use lopper_count::{Counter, Error, Forecast};
use lopper_model::text::counted;
use serde_json::json;
use std::io::Write;
use std::time::Duration;

const SAMPLING: Duration = Duration::from_secs(6);

/// After the time limit, the samples in hand get this long. To drop them would favour quick ones.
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

/// `work` names what is forecast, to begin a sentence.
pub fn print(
    n: u32,
    work: &str,
    forecast: Option<Forecast>,
    output: &mut Output,
) -> anyhow::Result<Exit> {
    let Some(Forecast { seconds, standard_error, samples, backend, .. }) = forecast else {
        let sentence = "Stopped before enough of the work was timed for a forecast.".into();
        let object = json!({ "n": n, "status": "stopped" });
        writeln!(output, "{}", if output.json { object.to_string() } else { sentence })?;
        return Ok(Exit::Stopped);
    };
    let is_cut = interrupt::happened();
    if output.json {
        let object = json!({
            "n": n,
            "status": if is_cut { "stopped" } else { "solved" },
            "seconds": seconds,
            "standard_error": standard_error,
            "samples": samples,
            "backend": backend.name(),
        });
        writeln!(output, "{object}")?;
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
