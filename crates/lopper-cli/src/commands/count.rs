//! `lopper count`.

use super::forecast;
use super::total::{Total, describe};
use crate::output::{Exit, Output, note, percent, time};
use crate::progress::Meter;
use crate::{arguments, files, interrupt};
use lopper_count::{Backend, Counter, Outcome, Repairs, Report, Shard};
use lopper_model::text::counted;
use serde::Serialize;
use std::io::{self, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

const INTRODUCTION: &str = "\
This counts the ways to put N queens on an N × N board so that none attacks another. The count is \
exact, and each step up in N takes about six times as long.

Examples:
  lopper count 16                            # 14,772,512 solutions
  lopper count 24 --estimate                 # how long it would take here
  lopper count 24 --checkpoint 24.journal    # after a stop, run it again to resume";

#[derive(clap::Args)]
#[command(before_help = INTRODUCTION)]
pub struct Arguments {
    /// The size of the board, from 0 to 32
    #[arg(value_parser = arguments::board_size, allow_negative_numbers = true)]
    n: u32,
    /// Count boards that differ only by rotation or reflection as one
    #[arg(long)]
    unique: bool,
    /// Use this many CPU threads [default: all cores]
    #[arg(long, value_name = "T", value_parser = arguments::threads, allow_negative_numbers = true)]
    threads: Option<usize>,
    /// Choose the hardware that counts. auto takes the fastest instructions that the CPU has, and
    /// cuda uses NVIDIA GPUs
    #[arg(long, default_value = "auto", value_parser = arguments::backend(), ignore_case = true)]
    backend: Backend,
    /// Stop after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = arguments::seconds)]
    #[arg(allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    /// Save the finished work in this file, which is called a journal. Running the same command again
    /// resumes the count
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// If the journal has damaged records, drop them and do their work again
    #[arg(long, requires = "checkpoint")]
    repair: bool,
    /// Split the count into K nearly equal parts and do only part I, for example --shard 3/16. Parts
    /// count from 1. Give each a --checkpoint, and add them up with lopper merge
    #[arg(long, value_name = "I/K", allow_hyphen_values = true)]
    shard: Option<Shard>,
    /// Choose how the work is cut up. Plan 2 is faster, and plan 1 reaches the same total by other
    /// searches. All the shards of a count need the same plan [default: the journal's, or else 2]
    #[arg(long, value_name = "1|2", value_parser = arguments::plan)]
    plan: Option<u8>,
    /// Count only these tiles, such as 120-135, to repeat a subtotal that lopper merge gave
    #[arg(long, value_name = "A-B", value_parser = arguments::tiles)]
    #[arg(conflicts_with_all = ["checkpoint", "shard", "unique"])]
    tiles: Option<Range<u64>>,
    /// Forecast how long the count would take on this machine, instead of counting. This times
    /// samples for 6 seconds, or until --time-limit. Work already in the journal is left out
    #[arg(long)]
    estimate: bool,
}

/// Reading a journal of this many bytes takes long enough that Ctrl-C must be able to end it.
const LARGE_JOURNAL: u64 = 4 << 20;

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    files::refuse_unused_encoding()?;
    if arguments.backend == Backend::Cuda && arguments.threads.is_some() && !arguments.unique {
        note("warning: --threads has no effect on cuda, which uses every GPU");
    }
    for device in arguments.backend.unused_devices() {
        note(format_args!("warning: counting without {device}"));
    }
    let mut counter = Counter::new(arguments.n).unique(arguments.unique).backend(arguments.backend);
    if let Some(threads) = arguments.threads {
        counter = counter.threads(threads);
    }
    if let Some(plan) = arguments.plan {
        counter = counter.plan(plan);
    }
    if let Some(tiles) = arguments.tiles.clone() {
        counter = counter.tiles(tiles);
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
        _ if arguments.tiles.is_some() => format!("Those tiles of {n}-Queens"),
        (false, None) => format!("{n}-Queens"),
        (false, Some(shard)) => format!("Shard {shard} of {n}-Queens"),
        (true, None) => format!("The rest of {n}-Queens"),
        (true, Some(shard)) => format!("The rest of shard {shard} of {n}-Queens"),
    };
    forecast::print(n, &work, found, arguments.checkpoint.is_some(), output)
}

impl Arguments {
    fn tell_read(&self, reused: f64, output: &mut Output) -> io::Result<()> {
        let Some(path) = &self.checkpoint else { return Ok(()) };
        let share = if reused > 0.0 { percent(reused) } else { "none".into() };
        output.tell_read(&format!("{share} of the work from the journal {}", path.display()))
    }

    /// Warns of the repairs that are new since the last call.
    fn tell_repairs(&self, repairs: Repairs, told: &mut Repairs) {
        let Some(path) = self.checkpoint.as_ref().map(|path| path.display()) else { return };
        if repairs.dropped > told.dropped {
            let records = counted(repairs.dropped, "damaged record");
            note(format_args!(
                "warning: {path}: dropped {records}; any work in them is done again"
            ));
        }
        if repairs.restored > told.restored {
            note(format_args!("warning: {path} was gone, and is written again with all its work"));
        }
        *told = repairs;
    }
}

#[derive(Serialize)]
struct Json {
    #[serde(flatten)]
    total: Total,
    backend: &'static str,
    elapsed: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reused: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<[u64; 2]>,
}

fn print(arguments: &Arguments, report: &Report, output: &mut Output) -> anyhow::Result<Exit> {
    let (&Report { outcome, backend, plan, elapsed, reused, .. }, n) = (report, arguments.n);
    let (exit, total, mut sentence) = describe(n, plan, outcome, arguments.unique)?;
    if let (Some(tiles), Outcome::ShardDone { partial, .. }) = (&arguments.tiles, outcome) {
        let (first, last, boards) = (tiles.start, tiles.end - 1, counted(partial, "board"));
        sentence = format!("Tiles {first} to {last} of {n}-Queens in plan {plan} have {boards}");
    }
    if output.json {
        let json = Json {
            total,
            backend: backend.name(),
            elapsed: elapsed.as_secs_f64(),
            shard: arguments.shard.map(|shard| shard.to_string()),
            reused: arguments.checkpoint.is_some().then_some(reused),
            tiles: arguments.tiles.as_ref().map(|tiles| [tiles.start, tiles.end - 1]),
        };
        output.print_json(&json);
        return Ok(exit);
    }
    writeln!(output, "{sentence} ({} on {backend}).", time(elapsed))?;
    total.published.iter().try_for_each(|it| writeln!(output, "{}", it.sentence()))?;
    match &arguments.checkpoint {
        Some(path) => {
            let again = if exit == Exit::Stopped { " The same command resumes it." } else { "" };
            writeln!(output, "The journal is {}.{again}", path.display())?;
        }
        None if exit == Exit::Stopped && arguments.tiles.is_none() => {
            writeln!(output, "With --checkpoint FILE, a count can be resumed.")?
        }
        None => {}
    }
    Ok(exit)
}
