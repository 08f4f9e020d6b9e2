//! `lopper count`.

use super::forecast;
use crate::output::{Exit, Output, note, percent, time};
use crate::progress::Meter;
use crate::{arguments, files, interrupt};
use anyhow::bail;
use lopper_count::{Backend, Counter, Outcome, Repairs, Report, Shard};
use lopper_model::text::counted;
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
    /// Threads of the processor to use [default: all cores]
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
    /// for the time limit, and leaves out what is in the checkpoint
    #[arg(long)]
    estimate: bool,
}

/// In bytes.
const LARGE_JOURNAL: u64 = 4 << 20;

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    files::refuse_unused_encoding()?;
    if arguments.backend == Backend::Cuda && arguments.threads.is_some() && !arguments.unique {
        note("warning: --threads has no effect on cuda, which uses every GPU");
    }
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
        return estimate(arguments, counter, output);
    }
    if let Some(limit) = interrupt::time_left() {
        counter = counter.time_limit(limit);
    }
    // A count stops by itself, and saves its work. Only reading a large journal cannot be stopped.
    let size = arguments.checkpoint.iter().flat_map(|path| path.metadata()).map(|it| it.len());
    let mut hold = (size.sum::<u64>() < LARGE_JOURNAL).then(interrupt::hold);
    let (mut meter, mut told) = (Meter::default(), Repairs::default());
    let mut reused_is_told = output.json;
    let report = counter.run_with(|progress| {
        hold.get_or_insert_with(interrupt::hold);
        arguments.tell_repairs(progress.repairs, &mut told);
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
    arguments.tell_repairs(report.repairs, &mut told);
    arguments.tell_read(report.reused, output)?;
    print(arguments, &report, output)
}

fn estimate(arguments: &Arguments, counter: Counter, output: &mut Output) -> anyhow::Result<Exit> {
    if arguments.unique {
        note("warning: the forecast leaves out the search of half the board that --unique adds");
    }
    let found = forecast::sample(counter)?;
    let reused = found.map(|found| found.reused);
    reused.into_iter().try_for_each(|reused| arguments.tell_read(reused, output))?;
    let n = arguments.n;
    let work = match (reused > Some(0.0), arguments.shard) {
        (false, None) => format!("{n}-Queens"),
        (false, Some(shard)) => format!("Shard {shard} of {n}-Queens"),
        (true, None) => format!("The rest of {n}-Queens"),
        (true, Some(shard)) => format!("The rest of shard {shard} of {n}-Queens"),
    };
    forecast::print(n, &work, found, output)
}

impl Arguments {
    fn tell_read(&self, reused: f64, output: &mut Output) -> io::Result<()> {
        let Some(path) = &self.checkpoint else { return Ok(()) };
        output.add("reused", reused);
        let share = if reused > 0.0 { percent(reused) } else { "none".into() };
        output.tell_read(&format!("{share} of the work from the journal {}", path.display()))
    }

    /// Warns of those that have not been told yet.
    fn tell_repairs(&self, repairs: Repairs, told: &mut Repairs) {
        let Some(path) = self.checkpoint.as_ref().map(|path| path.display()) else { return };
        if repairs.dropped > told.dropped {
            let records = counted(repairs.dropped, "damaged record");
            note(format_args!("warning: {path}: dropped {records}, whose work is done again"));
        }
        if repairs.restored > told.restored {
            note(format_args!("warning: {path} was gone, and is written again with all its work"));
        }
        *told = repairs;
    }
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
    let &Report { outcome, backend, elapsed, .. } = report;
    let (exit, mut object, sentence) = describe(arguments.n, outcome, arguments.unique)?;
    if output.json {
        object["backend"] = backend.name().into();
        object["elapsed"] = elapsed.as_secs_f64().into();
        if let Some(shard) = arguments.shard {
            object["shard"] = shard.to_string().into();
        }

        writeln!(output, "{object}")?;
        return Ok(exit);
    }
    writeln!(output, "{sentence} ({} on {backend}).", time(elapsed))?;
    match &arguments.checkpoint {
        Some(path) => {
            let again = if exit == Exit::Stopped { " The same command resumes it." } else { "" };
            writeln!(output, "The journal is {}.{again}", path.display())?;
        }
        None if exit == Exit::Stopped => {
            writeln!(output, "With --checkpoint FILE, a count can be resumed.")?
        }
        None => {}
    }
    Ok(exit)
}
