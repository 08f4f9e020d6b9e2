//! `lopper audit`.

use super::journals;
use crate::output::{Exit, Output, percent};
use crate::progress::Meter;
use crate::{arguments, interrupt};
use lopper_count::{Audit, Error, Mismatch};
use lopper_model::text::{counted, grouped, joined};
use serde::Serialize;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

const INTRODUCTION: &str = "\
A journal is the file that lopper count --checkpoint writes, and each of its records is the subtotal \
of some work. This picks records at random and counts them again by plain backtracking, which is far \
slower than the count. It exits with 1 if a record is wrong.

Example:
  lopper count 16 --checkpoint 16.journal
  lopper audit 16.journal --sample 20";

#[derive(clap::Args)]
#[command(before_help = INTRODUCTION)]
pub struct Arguments {
    /// The journals of one count, which need not be finished
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Check this many records, or all of them
    #[arg(long, value_name = "K|all", default_value = "10", value_parser = sample, allow_negative_numbers = true)]
    sample: usize,
    /// Pick the same records as an earlier audit with this seed [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u32>,
    /// Use this many threads [default: all cores]
    #[arg(long, value_name = "T", value_parser = arguments::threads, allow_negative_numbers = true)]
    threads: Option<usize>,
    /// Stop after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = arguments::seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
}

fn sample(text: &str) -> Result<usize, &'static str> {
    let number =
        if text.eq_ignore_ascii_case("all") { Some(usize::MAX) } else { text.parse().ok() };
    number.filter(|&number| number > 0).ok_or("expected a number of records, 1 or more, or all")
}

#[derive(Serialize)]
struct Json {
    n: u32,
    status: &'static str,
    seed: u32,
    checked: usize,
    records: usize,
    share: f64,
    mismatches: Vec<MismatchJson>,
    congruence: Option<Congruence>,
    method: &'static str,
}

#[derive(Serialize)]
struct MismatchJson {
    files: Vec<String>,
    first_tile: u64,
    last_tile: u64,
    recorded: String,
    recomputed: String,
}

#[derive(Serialize)]
struct Congruence {
    half_turn: String,
    holds: bool,
}

/// The result when two journals contradict each other, so that nothing is counted again.
#[derive(Serialize)]
struct Disagreement {
    status: &'static str,
    reason: String,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    let journals = match journals::read(&arguments.files) {
        Err(error) if matches!(error.downcast_ref(), Some(Error::Disagreement(_))) => {
            output.tell_read("the journals as far as the first two that disagree")?;
            if output.json {
                output.print_json(&Disagreement { status: "mismatch", reason: error.to_string() });
            } else {
                writeln!(output, "Failed: {error}.")?;
            }
            return Ok(Exit::No);
        }
        read => read?,
    };
    anyhow::ensure!(
        journals.records() > 0 || journals.gap().is_none(),
        "there is no record of finished work yet, so there is nothing to audit"
    );
    output.tell_read(&journals::how(&journals, &arguments.files))?;
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u32(..));
    let (began, mut meter) = (Instant::now(), Meter::default());
    let audit = journals.audit(arguments.sample, seed.into(), arguments.threads, |share| {
        meter.show(share, began.elapsed());
        interrupt::in_time()
    })?;
    drop(meter);

    let fails = !audit.mismatches.is_empty() || audit.congruence.is_some_and(|(_, holds)| !holds);
    let (exit, status, verdict) = match (fails, audit.stopped) {
        (true, _) => (Exit::No, "mismatch", "Failed"),
        (_, true) => (Exit::Stopped, "stopped", "Stopped, with no fault so far"),
        _ => (Exit::Answered, "passed", "Passed"),
    };
    if output.json {
        let congruence =
            |(half, holds): (u128, bool)| Congruence { half_turn: half.to_string(), holds };
        let json = Json {
            n: journals.n(),
            status,
            seed,
            checked: audit.checked,
            records: audit.records,
            share: audit.share,
            mismatches: audit.mismatches.iter().map(mismatch_json).collect(),
            congruence: audit.congruence.map(congruence),
            method: "plain-search",
        };
        output.print_json(&json);
    } else {
        write!(output, "{verdict}. ")?;
        print(&audit, seed, output)?;
    }
    Ok(exit)
}

fn mismatch_json(Mismatch { files, tiles, recorded, recomputed, .. }: &Mismatch) -> MismatchJson {
    MismatchJson {
        files: files.iter().map(|file| file.display().to_string()).collect(),
        first_tile: tiles.start,
        last_tile: tiles.end - 1,
        recorded: recorded.to_string(),
        recomputed: recomputed.to_string(),
    }
}

fn print(audit: &Audit, seed: u32, output: &mut Output) -> io::Result<()> {
    let (checked, records) = (grouped(audit.checked), counted(audit.records, "record"));
    let share = percent(audit.share);
    writeln!(
        output,
        "A plain search counted {checked} of {records} again, with {share} of the boards (seed {seed})."
    )?;
    for Mismatch { files, tiles, recorded, recomputed, .. } in &audit.mismatches {
        let files = joined(files.iter().map(|file| file.display()), " or ");
        let (first, last) = (tiles.start, tiles.end - 1);
        writeln!(
            output,
            "{files}: tiles {first} to {last} have {recomputed} boards, but {recorded} are recorded."
        )?;
    }
    match audit.congruence {
        Some((half, holds)) => writeln!(
            output,
            "The total, less the {} that a half turn leaves as they are, {} a multiple of 8, as it must be.",
            counted(half, "board"),
            if holds { "is" } else { "is not" }
        ),
        None if audit.stopped => writeln!(output, "The total was not tested."),
        None => writeln!(output, "The journals lack some work, so there is no total to test."),
    }
}
