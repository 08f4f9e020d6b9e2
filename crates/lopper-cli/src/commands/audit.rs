//! `lopper audit`.

use super::journals;
use super::published::Published;
use crate::output::{Exit, Output, percent};
use crate::progress::Meter;
use crate::{arguments, interrupt};
use anyhow::Context;
use lopper_count::{Audit, Error, Journals, Mismatch, Record};
use lopper_model::text::{counted, grouped, joined};
use serde::{Deserialize, Serialize};
use std::io::{self, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::time::{Duration, Instant};

const INTRODUCTION: &str = "\
A journal is the file that lopper count --checkpoint writes, and each of its records is the subtotal \
of some work. This picks records at random and counts them again by plain backtracking, which is far \
slower than the count. It exits with 1 if a record is wrong.

Example:
  lopper count 16 --checkpoint 16.journal
  lopper audit 16.journal --sample 20
  lopper audit 16.journal --tiles 10-19";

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
    /// Check this record instead of a sample. Records count from 1, as in lopper merge --by record
    #[arg(long, value_name = "R", conflicts_with_all = ["sample", "seed", "tiles"])]
    #[arg(value_parser = |text: &str| text.parse::<usize>().or(Err("expected the number of one record")))]
    record: Option<usize>,
    /// Check every record that has any of these tiles, such as 120-135, instead of a sample
    #[arg(long, value_name = "A-B", value_parser = arguments::tiles, conflicts_with_all = ["sample", "seed"])]
    tiles: Option<Range<u64>>,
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
    /// Chosen records have none.
    seed: Option<u32>,
    checked: usize,
    records: usize,
    share: f64,
    mismatches: Vec<MismatchJson>,
    congruence: Option<Congruence>,
    method: &'static str,
    plan: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    published: Option<Published>,
    recomputed: Vec<Recomputed>,
}

/// A record that was counted again.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Recomputed {
    pub first_tile: u64,
    pub last_tile: u64,
    pub boards: String,
}

impl From<&Record> for Recomputed {
    fn from(Record { tiles, boards, .. }: &Record) -> Self {
        Self { first_tile: tiles.start, last_tile: tiles.end - 1, boards: boards.to_string() }
    }
}

#[derive(Serialize)]
struct MismatchJson {
    files: Vec<String>,
    first_tile: u64,
    last_tile: u64,
    recorded: String,
    recomputed: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Congruence {
    pub half_turn: String,
    holds: bool,
}

impl From<(u128, bool)> for Congruence {
    fn from((half_turn, holds): (u128, bool)) -> Self {
        Self { half_turn: half_turn.to_string(), holds }
    }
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
        journals.records() > 0,
        "there is no record of finished work, so there is nothing to audit"
    );
    let chosen = arguments.chosen(&journals)?;
    output.tell_read(&journals::how(&journals))?;
    let (began, mut meter) = (Instant::now(), Meter::default());
    let watch = |share| {
        meter.show(share, began.elapsed());
        interrupt::in_time()
    };
    let (audit, seed) = match chosen {
        Some(tiles) => (journals.audit_tiles(tiles, arguments.threads, watch)?, None),
        None => {
            let seed = arguments.seed.unwrap_or_else(|| fastrand::u32(..));
            (journals.audit(arguments.sample, seed.into(), arguments.threads, watch)?, Some(seed))
        }
    };
    drop(meter);

    // The verdict on chosen records is about those alone.
    let published = seed.and(journals.total()).map(|total| Published::compare(journals.n(), total));
    let fails = !audit.mismatches.is_empty()
        || audit.congruence.is_some_and(|(_, holds)| !holds)
        || published.is_some_and(Published::differs);
    let (exit, status, verdict) = match (fails, audit.stopped) {
        (true, _) => (Exit::No, "mismatch", "Failed"),
        (_, true) => (Exit::Stopped, "stopped", "Stopped, with no fault so far"),
        _ => (Exit::Answered, "passed", "Passed"),
    };
    if output.json {
        let json = Json {
            n: journals.n(),
            status,
            seed,
            checked: audit.checked,
            records: audit.records,
            share: audit.share,
            mismatches: audit.mismatches.iter().map(mismatch_json).collect(),
            congruence: audit.congruence.map(Congruence::from),
            method: "plain-search",
            plan: journals.plan(),
            published,
            recomputed: audit.recomputed.iter().map(Recomputed::from).collect(),
        };
        output.print_json(&json);
    } else {
        write!(output, "{verdict}. ")?;
        print(&audit, seed, output)?;
        published.iter().try_for_each(|it| writeln!(output, "{}", it.sentence()))?;
    }
    Ok(exit)
}

impl Arguments {
    /// The tiles that were named in place of a sample, if any were.
    fn chosen(&self, journals: &Journals) -> anyhow::Result<Option<Range<u64>>> {
        if let Some(number) = self.record {
            let record = number.checked_sub(1).and_then(|index| journals.each_record().nth(index));
            let most = grouped(journals.records());
            let record = record.with_context(|| {
                format!("there is no record {number}: they are from 1 to {most}")
            })?;
            return Ok(Some(record.tiles));
        }
        let Some(Range { start, end }) = self.tiles.clone() else { return Ok(None) };
        let is_held = journals.each_record().any(|it| it.tiles.start < end && start < it.tiles.end);
        anyhow::ensure!(is_held, "the journals hold none of the tiles {start} to {}", end - 1);
        Ok(Some(start..end))
    }
}

/// The tiles from the first of some records to the last, in words.
pub(super) fn tiles_of(records: impl Iterator<Item = Recomputed>) -> Option<String> {
    let ends = records.map(|it| (it.first_tile, it.last_tile));
    let (first, last) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    Some(format!("tiles {first}-{last}"))
}

pub(super) fn congruence_sentence(half_turn: u128, holds: bool) -> String {
    let verdict = match holds {
        true => "is a multiple of 8, as it must be",
        false => "is not a multiple of 8, so it is wrong",
    };
    let boards = counted(half_turn, "board");
    format!("The total, less the {boards} that a half turn leaves as they are, {verdict}.")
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

fn print(audit: &Audit, seed: Option<u32>, output: &mut Output) -> io::Result<()> {
    let (checked, records) = (grouped(audit.checked), counted(audit.records, "record"));
    let share = percent(audit.share);
    let tiles = tiles_of(audit.recomputed.iter().map(Recomputed::from));
    let picked = seed.map(|seed| format!("seed {seed}")).or(tiles);
    let picked = picked.map_or(String::new(), |picked| format!(" ({picked})"));
    writeln!(
        output,
        "A plain search counted {checked} of {records} again, with {share} of the boards{picked}."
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
        Some((half, holds)) => writeln!(output, "{}", congruence_sentence(half, holds)),
        None if seed.is_none() => Ok(()),
        None if audit.stopped => writeln!(output, "The total was not tested modulo 8."),
        None => writeln!(output, "The journals lack some work, so there is no total to test."),
    }
}
