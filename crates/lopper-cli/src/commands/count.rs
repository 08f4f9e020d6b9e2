//! `lopper count`.

use crate::arguments;
use crate::interrupt::Interrupt;
use crate::output::{Exit, Output, percent, time};
use crate::progress::Meter;
use anyhow::bail;
use lopper_count::{Backend, Counter, Forecast, Outcome, Report};
use lopper_view::text::counted;
use serde_json::json;
use std::io::{self, Write};
use std::time::Duration;

#[derive(clap::Args)]
pub struct Arguments {
    /// The size of the board, from 0 to 32
    #[arg(value_parser = arguments::board_size, allow_negative_numbers = true)]
    n: u32,
    /// Count boards that differ only by rotation or reflection as one
    #[arg(long)]
    unique: bool,
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "T", value_parser = arguments::threads, allow_negative_numbers = true)]
    threads: Option<usize>,
    /// What to run on
    #[arg(long, default_value = "auto", value_parser = arguments::backend(), ignore_case = true)]
    backend: Backend,
    /// Stop after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = arguments::seconds)]
    #[arg(allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    /// Forecast the time on this machine instead of counting. It samples the work for 3 seconds, or
    /// for the time limit
    #[arg(long)]
    estimate: bool,
}

const SAMPLING: Duration = Duration::from_secs(3);

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    let mut counter = Counter::new(arguments.n).unique(arguments.unique).backend(arguments.backend);
    if let Some(threads) = arguments.threads {
        counter = counter.threads(threads);
    }
    if arguments.estimate {
        let forecast = counter.forecast(arguments.time_limit.unwrap_or(SAMPLING))?;
        print_forecast(arguments.n, &forecast, output)?;
        return Ok(Exit::Answered);
    }
    if let Some(limit) = arguments.time_limit {
        counter = counter.time_limit(limit);
    }
    let interrupt = Interrupt::catch()?;
    let mut meter = Meter::default();
    let report = counter.run_with(|progress| {
        meter.show_with(progress.fraction, progress.elapsed, progress.remaining());
        interrupt.flow()
    })?;
    drop(meter);
    print(arguments, &report, output)
}

fn print(arguments: &Arguments, report: &Report, output: &mut Output) -> anyhow::Result<Exit> {
    let (n, backend, elapsed) = (arguments.n, report.backend.name(), report.elapsed);
    let mut object = json!({ "n": n });
    let (exit, sentence) = match report.outcome {
        Outcome::Solved { count, .. } => {
            object["status"] = "solved".into();
            object["count"] = count.to_string().into();
            let kind = if arguments.unique { " up to rotation and reflection" } else { "" };
            (Exit::Answered, format!("{n}-Queens has {}{kind}", counted(count, "solution")))
        }
        Outcome::Stopped { partial, fraction, .. } => {
            object["status"] = "stopped".into();
            object["partial"] = partial.to_string().into();
            object["progress"] = fraction.into();
            let (share, found) = (percent(fraction), counted(partial, "board"));
            let sentence = format!(
                "Stopped with {share} of the work done: {n}-Queens is not counted.\n\
                 The finished part has {found}"
            );
            (Exit::Stopped, sentence)
        }
        other => bail!("unexpected outcome: {other:?}"),
    };
    if output.json {
        object["unique"] = arguments.unique.into();
        object["backend"] = backend.into();
        object["elapsed"] = elapsed.as_secs_f64().into();
        writeln!(output, "{object}")?;
    } else {
        writeln!(output, "{sentence} ({} on {backend}).", time(elapsed))?;
    }
    Ok(exit)
}

fn print_forecast(n: u32, forecast: &Forecast, output: &mut Output) -> io::Result<()> {
    let &Forecast { seconds, standard_error, samples, backend, .. } = forecast;
    if output.json {
        let object = json!({
            "n": n,
            "seconds": seconds,
            "standard_error": standard_error,
            "samples": samples,
            "backend": backend.name(),
        });
        return writeln!(output, "{object}");
    }
    let [expected, margin] = [seconds, 2.0 * standard_error].map(Duration::from_secs_f64).map(time);
    let samples = counted(samples, "sample");
    writeln!(
        output,
        "{n}-Queens would take about {expected} on {backend}, give or take {margin} \
         (two standard errors, from {samples})."
    )
}
