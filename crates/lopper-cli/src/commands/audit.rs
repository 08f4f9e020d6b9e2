//! `lopper audit`.

use super::journals;
use crate::output::{Exit, Output, percent};
use crate::progress::Meter;
use crate::{arguments, interrupt};
use lopper_count::{Audit, Error, Mismatch};
use lopper_model::text::{counted, grouped, joined};
use serde_json::{Value, json};
use std::io::{self, Write};

use std::path::PathBuf;
use std::time::{Duration, Instant};

#[derive(clap::Args)]
pub struct Arguments {
    /// The journals of a count, finished or not
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How many records to count again, or all
    #[arg(long, value_name = "K|all", default_value = "10", value_parser = sample, allow_negative_numbers = true)]
    sample: usize,
    /// The same seed picks the same records [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u32>,
    /// Threads to use [default: all cores]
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

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    let journals = match journals::read(&arguments.files) {
        Err(error) if matches!(error.downcast_ref(), Some(Error::Disagreement(_))) => {
            output.tell_read("the journals as far as the first two that disagree")?;
            let object = json!({ "status": "mismatch", "reason": error.to_string() });
            writeln!(
                output,
                "{}",
                if output.json { object.to_string() } else { format!("Failed: {error}.") }
            )?;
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
        let Audit { checked, records, share, congruence, .. } = audit;
        let congruence = congruence
            .map(|(half, holds)| json!({ "half_turn": half.to_string(), "holds": holds }));
        let mismatches: Value = audit.mismatches.iter().map(mismatch_json).collect();
        let object = json!({
            "n": journals.n(), "status": status, "seed": seed, "checked": checked, "records": records,
            "share": share, "mismatches": mismatches, "congruence": congruence,
        });
        writeln!(output, "{object}")?;
    } else {
        write!(output, "{verdict}. ")?;
        print(&audit, seed, output)?;
    }
    Ok(exit)
}

fn mismatch_json(Mismatch { files, tiles, recorded, recomputed, .. }: &Mismatch) -> Value {
    json!({
        "files": files.iter().map(|file| file.to_string_lossy()).collect::<Value>(),
        "first_tile": tiles.start,
        "last_tile": tiles.end - 1,
        "recorded": recorded.to_string(),
        "recomputed": recomputed.to_string(),
    })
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
