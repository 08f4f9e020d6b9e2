//! `lopper merge`.

use super::journals;
use super::total::{Total, describe};
use crate::output::{Exit, Output, percent};
use crate::{arguments, files, interrupt};
use anyhow::{bail, ensure};
use lopper_count::{Gap, Journals, Outcome, Subtotal};
use lopper_model::text::joined;
use lopper_view::{Table, TableFormat};
use serde::Serialize;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

const INTRODUCTION: &str = "\
A shard is one part of a count, and its journal is the file that --checkpoint writes. Work that is in \
several journals is counted once. If any work is missing, this says which shards to run and exits \
with 2.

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
    /// Stop after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = arguments::seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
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
    let extension =
        arguments.csv.as_ref().map(|path| files::prepare(path, &["csv"])).transpose()?;
    let journals = journals::read(&arguments.files)?;
    let (n, gap) = (journals.n(), journals.gap());
    if let Some(gap) = gap.as_ref().filter(|_| !arguments.progress)
        && let Outcome::Stopped { fraction, .. } = journals.outcome()
    {
        bail!("the journals hold only {} of the work. {}", percent(fraction), advice(n, gap));
    }
    if let Some((path, extension)) = arguments.csv.as_ref().zip(extension) {
        ensure!(gap.is_none(), "only a finished count has subtotals to write");
        files::write(path, &extension, subtotals(&journals).write(TableFormat::Csv))?;
    }
    output.tell_read(&journals::how(&journals, &arguments.files))?;
    let outcome =
        if arguments.unique { journals.unique(interrupt::in_time)? } else { journals.outcome() };
    let (exit, total, sentence) = describe(n, outcome, arguments.unique)?;
    if output.json {
        let (missing, shards) = gap.as_ref().map(|gap| (&gap.shards[..], gap.of)).unzip();
        output.print_json(&Json { total, missing, shards });
    } else {
        writeln!(output, "{sentence}.")?;
        gap.iter().try_for_each(|gap| writeln!(output, "{}", advice(n, gap)))?;
    }
    Ok(exit)
}

/// Says which shards to run. They are listed as `sbatch --array` reads them.
fn advice(n: u32, Gap { shards, of, .. }: &Gap) -> String {
    let run = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    match (of, &shards[..]) {
        (1, _) => format!("Resume it: lopper count {n} --checkpoint FILE"),
        (_, [one]) => format!(
            "Run or resume shard {one} of {of}: lopper count {n} --shard {one}/{of} --checkpoint FILE"
        ),
        _ => format!(
            "Run or resume shards {} of {of}: lopper count {n} --shard I/{of} --checkpoint FILE",
            joined(shards.chunk_by(|a, b| a + 1 == *b).map(run), ",")
        ),
    }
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
