//! `lopper merge`.

use super::total::{Total, describe};
use super::{journals, report};
use crate::output::{Exit, Output, note, percent};
use crate::{arguments, files, interrupt};
use anyhow::{bail, ensure};
use lopper_count::{Gap, Journals, Outcome, Record, Subtotal};
use lopper_model::text::joined;
use lopper_view::{Table, TableFormat};
use serde::Serialize;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

const INTRODUCTION: &str = "\
A shard is one part of a count, and its journal is the file that --checkpoint writes. Work that is in \
several journals is counted once. If any work is missing, this says which shards to run and exits \
with 2. If the total differs from the published one, it exits with 1.

Example:
  lopper count 16 --shard 1/2 --checkpoint 1.journal
  lopper count 16 --shard 2/2 --checkpoint 2.journal
  lopper merge 1.journal 2.journal";

#[derive(clap::Args)]
#[command(before_help = INTRODUCTION)]
pub struct Arguments {
    /// The journals to add up. One may be -, for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Count boards that differ only by rotation or reflection as one
    #[arg(long)]
    unique: bool,
    /// If work is missing, report how far the count has come and exit with 3
    #[arg(long)]
    progress: bool,
    /// Also write the subtotals to this .csv file. Its rows are the same however the count was sharded
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Give the .csv file a row for each strip, or for each record, which is the finest subtotal
    /// [default: strip]
    #[arg(long, value_name = "PART", requires = "csv")]
    by: Option<Part>,
    /// Also write a report to this .html or .md file. It says what counted the total and how it was
    /// checked, and it gives the subtotals with the command that repeats each
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Put the audit in this file, which lopper audit --json wrote, into the report. You may repeat
    /// the flag. Without it, the report has a short audit of its own
    #[arg(long, value_name = "FILE", requires = "report")]
    audit: Vec<PathBuf>,
    /// Stop after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = arguments::seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Part {
    Strip,
    Record,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    total: Total,
    /// The shards that are not finished, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    missing: Option<&'a [u32]>,
    /// The number of shards in all, if any are missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    shards: Option<u32>,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    let inputs = arguments.files.iter().chain(&arguments.audit);
    inputs.into_iter().try_for_each(|path| files::will_read(path))?;
    let prepare = |path: &Option<PathBuf>, known| {
        path.as_ref()
            .map(|path| anyhow::Ok((path.clone(), files::prepare(path, known)?)))
            .transpose()
    };
    let (csv, page) =
        (prepare(&arguments.csv, &["csv"])?, prepare(&arguments.report, &["html", "md"])?);
    let journals = journals::read(&arguments.files)?;
    let (n, gap) = (journals.n(), journals.gap());
    if let Some(gap) = gap.as_ref().filter(|_| !arguments.progress)
        && let Outcome::Stopped { fraction, .. } = journals.outcome()
    {
        bail!(
            "the journals hold only {} of the work. {}",
            percent(fraction),
            advice(&journals, gap)
        );
    }
    let is_unwritable = gap.is_some() && (csv.is_some() || page.is_some());
    ensure!(!is_unwritable, "the count is not finished, so it has no --csv or --report yet");
    let outcome =
        if arguments.unique { journals.unique(interrupt::in_time)? } else { journals.outcome() };
    if let Some((path, extension)) = csv {
        let text = match arguments.by {
            Some(Part::Record) => records(&journals),
            _ => subtotals(&journals).write(TableFormat::Csv),
        };
        files::write(&path, &extension, text)?;
    }
    let (mut has_failed, mut is_cut) = (false, false);
    if let Some((path, extension)) = page {
        let unique = match outcome {
            Outcome::Solved { count, .. } if arguments.unique => Some(count),
            _ => None,
        };
        let report = report::Report::new(&journals, &arguments.audit, unique)?;
        is_cut = interrupt::is_due();
        files::write(&path, &extension, report.write(&extension))?;
        has_failed = report.has_failed_audit;
    }
    output.tell_read(&journals::how(&journals))?;
    let (exit, total, sentence) = describe(n, journals.plan(), outcome, arguments.unique)?;
    if output.json {
        let (missing, shards) = gap.as_ref().map(|gap| (&gap.shards[..], gap.of)).unzip();
        output.print_json(&Json { total, missing, shards });
    } else {
        // A count that is still running has not stopped.
        let sentence = sentence.replacen("Stopped with", "The journals have", 1);
        writeln!(output, "{sentence}.")?;
        total.published.iter().try_for_each(|it| writeln!(output, "{}", it.sentence()))?;
        gap.iter().try_for_each(|gap| writeln!(output, "{}", advice(&journals, gap)))?;
    }
    if has_failed {
        note("warning: an audit in the report found a fault in these journals");
    }
    Ok(match exit {
        _ if has_failed => Exit::No,
        Exit::Answered if is_cut => Exit::Stopped,
        exit => exit,
    })
}

/// Says which shards to run. They are listed as Slurm's `submit.sh` reads them.
fn advice(journals: &Journals, Gap { shards, of, .. }: &Gap) -> String {
    let count = format!("lopper count {} --plan {}", journals.n(), journals.plan());
    let run = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    match (of, &shards[..]) {
        (1, _) => format!("Unless it is running, resume it: {count} --checkpoint FILE"),
        (_, [one]) => format!(
            "Run or resume shard {one} of {of}: {count} --shard {one}/{of} --checkpoint FILE"
        ),
        _ => format!(
            "Run or resume shards {} of {of}: {count} --shard I/{of} --checkpoint FILE",
            joined(shards.chunk_by(|a, b| a + 1 == *b).map(run), ",")
        ),
    }
}

/// There may be millions of rows, and all their cells are numbers, so they are written directly.
fn records(journals: &Journals) -> String {
    let (n, plan) = (journals.n(), journals.plan());
    let row = |(Record { tiles, boards, .. }, number): (Record, usize)| {
        format!("{n},{plan},{number},{},{},{boards}\n", tiles.start, tiles.end - 1)
    };
    let headings = "n,plan,record,first_tile,last_tile,boards\n".to_string();
    [headings].into_iter().chain(journals.each_record().zip(1..).map(row)).collect()
}

fn subtotals(journals: &Journals) -> Table {
    let row = |(Subtotal { shape, ranks, tiles, boards, .. }, strip): (Subtotal, usize)| {
        let (lowest, highest) = ranks.into_inner();
        let small = [journals.n() as usize, strip, shape, lowest, highest].map(|it| it.to_string());
        [&small[..], &[tiles.start.to_string(), (tiles.end - 1).to_string(), boards.to_string()]]
            .concat()
    };
    let headings =
        ["n", "strip", "k", "lowest_rank", "highest_rank", "first_tile", "last_tile", "boards"];
    Table {
        headings: headings.map(String::from).into(),
        rows: journals.subtotals().into_iter().zip(0..).map(row).collect(),
        ..Table::default()
    }
}
