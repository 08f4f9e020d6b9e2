//! `lopper merge`.

use super::count::describe;
use super::journals;
use crate::output::{Exit, Output, percent};
use crate::{arguments, files, interrupt};
use anyhow::{bail, ensure};
use lopper_count::{Gap, Journals, Outcome, Subtotal};
use lopper_model::text::joined;
use lopper_view::{Table, TableFormat};
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Arguments {
    /// The journals of a count's shards
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Count boards that differ only by rotation or reflection as one
    #[arg(long)]
    unique: bool,
    /// If work is missing, say how far the count has come, with exit code 3
    #[arg(long)]
    progress: bool,
    /// Write the subtotals to this .csv file, in groups that do not depend on the shards
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Stop after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = arguments::seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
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
    let (exit, mut object, sentence) = describe(n, outcome, arguments.unique)?;
    if let Some(Gap { shards, of, .. }) = &gap {
        object["missing"] = shards.as_slice().into();
        object["shards"] = (*of).into();
    }
    if output.json {
        writeln!(output, "{object}")?;
    } else {
        writeln!(output, "{sentence}.")?;
        gap.iter().try_for_each(|gap| writeln!(output, "{}", advice(n, gap)))?;
    }
    Ok(exit)
}

/// The shards are listed as `sbatch --array` reads them.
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
