//! `lopper count`.

use crate::arguments;
use crate::interrupt;
use crate::output::{Exit, Output, note, percent, time};
use crate::progress::Meter;
use anyhow::bail;
use lopper_count::{Backend, Counter, Forecast, Outcome, Report, Shard};
use lopper_view::text::counted;
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::PathBuf;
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
    /// Keep the finished work in this journal. The same command resumes from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Drop the journal's damaged records, and do their work again
    #[arg(long, requires = "checkpoint")]
    repair: bool,
    /// Do only part I, from 1, of K parts of nearly equal work. lopper merge adds their journals up
    #[arg(long, value_name = "I/K", allow_hyphen_values = true)]
    shard: Option<Shard>,
    /// Forecast the time on this machine instead of counting. It samples the work for 6 seconds, or
    /// for the time limit
    #[arg(long)]
    estimate: bool,
}

const SAMPLING: Duration = Duration::from_secs(6);

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    let mut counter = Counter::new(arguments.n).unique(arguments.unique).backend(arguments.backend);
    if let Some(threads) = arguments.threads {
        counter = counter.threads(threads);
    }
    if let Some(shard) = arguments.shard {
        counter = counter.shard(shard);
    }
    if let Some(path) = &arguments.checkpoint {
        counter = counter.checkpoint(path).repair(arguments.repair);
    }
    if arguments.estimate {
        let forecast = counter.forecast(arguments.time_limit.unwrap_or(SAMPLING))?;
        print_forecast(arguments, &forecast, output)?;
        return Ok(Exit::Answered);
    }
    if let Some(limit) = arguments.time_limit {
        counter = counter.time_limit(limit);
    }
    // The journal gets the last finished work before the process ends.
    let (_hold, mut meter) = (interrupt::hold(), Meter::default());
    let mut reused_is_told = output.json;
    let report = counter.run_with(|progress| {
        if progress.reused > 0.0
            && progress.reused < 1.0
            && !std::mem::replace(&mut reused_is_told, true)
        {
            note(format_args!("Resuming, with {} of the work done.", percent(progress.reused)));
        }
        meter.show_with(progress.fraction, progress.elapsed, progress.remaining());
        interrupt::flow()
    })?;
    drop(meter);
    print(arguments, &report, output)
}

/// An outcome's exit code, its JSON, and a sentence without its full stop.
pub fn describe(n: u32, outcome: Outcome, unique: bool) -> anyhow::Result<(Exit, Value, String)> {
    let (exit, mut object, sentence) = match outcome {
        Outcome::Solved { count, .. } => {
            let kind = if unique { " up to rotation and reflection" } else { "" };
            let object = json!({ "n": n, "status": "solved", "count": count.to_string() });
            (Exit::Answered, object, format!("{n}-Queens has {}{kind}", counted(count, "solution")))
        }
        Outcome::ShardDone { partial, .. } => {
            let object = json!({ "n": n, "status": "solved", "partial": partial.to_string() });
            let found = counted(partial, "board");
            (
                Exit::Answered,
                object,
                format!("This shard of {n}-Queens is finished, and has {found}"),
            )
        }
        Outcome::Stopped { partial, fraction, .. } => {
            let (share, found) = (percent(fraction), counted(partial, "board"));
            let partial = partial.to_string();
            let object =
                json!({ "n": n, "status": "stopped", "partial": partial, "progress": fraction });
            let sentence = format!(
                "Stopped with {share} of the work done: {n}-Queens is not counted.\n\
                 The finished part has {found}"
            );
            (Exit::Stopped, object, sentence)
        }
        other => bail!("unexpected outcome: {other:?}"),
    };
    object["unique"] = unique.into();
    Ok((exit, object, sentence))
}

fn print(arguments: &Arguments, report: &Report, output: &mut Output) -> anyhow::Result<Exit> {
    let &Report { outcome, backend, elapsed, reused, .. } = report;
    let (exit, mut object, sentence) = describe(arguments.n, outcome, arguments.unique)?;
    if output.json {
        object["backend"] = backend.name().into();
        object["elapsed"] = elapsed.as_secs_f64().into();
        if let Some(shard) = arguments.shard {
            object["shard"] = shard.to_string().into();
        }
        if arguments.checkpoint.is_some() {
            object["reused"] = reused.into();
        }
        writeln!(output, "{object}")?;
        return Ok(exit);
    }
    writeln!(output, "{sentence} ({} on {backend}).", time(elapsed))?;
    match &arguments.checkpoint {
        Some(path) => {
            let again = if exit == Exit::Stopped { " The same command resumes it." } else { "" };
            let held = match reused {
                0.0 => "The journal is".into(),
                _ => format!("{} of the work was reused from", percent(reused)),
            };
            writeln!(output, "{held} {}.{again}", path.display())?;
        }
        None if exit == Exit::Stopped => {
            writeln!(output, "With --checkpoint FILE, a count can be resumed.")?
        }
        None => {}
    }
    Ok(exit)
}

fn print_forecast(
    arguments: &Arguments,
    forecast: &Forecast,
    output: &mut Output,
) -> io::Result<()> {
    let n = arguments.n;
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
    let part = arguments.shard.map_or(String::new(), |shard| format!("Shard {shard} of "));
    writeln!(
        output,
        "{part}{n}-Queens would take about {expected} on {backend}, give or take {margin} \
         (two standard errors, from {samples})."
    )
}
