//! `lopper merge --report`: a page that could accompany a published count.

mod audits;
mod page;

use super::published::Published;
use crate::output::time;
use anyhow::Context;
use lopper_count::{Journals, Run, Subtotal};
use lopper_model::text::{counted, grouped};
use lopper_view::Table;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

pub struct Report {
    sections: Vec<Table>,
    pub has_failed_audit: bool,
}

impl Report {
    /// `audits` are files that `lopper audit --json` wrote. `unique` is the count up to symmetry.
    pub fn new(
        journals: &Journals,
        audits: &[PathBuf],
        unique: Option<u128>,
    ) -> anyhow::Result<Self> {
        let total = journals.total().context("only a finished count has a report")?;
        let (audits, has_failed_audit) = audits::section(journals, total, audits)?;
        let mut head = head(journals, total, has_failed_audit);
        if let Some(unique) = unique {
            head.before[0] += &format!(" Up to rotation and reflection, the total is {unique}.");
        }
        Ok(Self {
            sections: vec![head, machines(journals), audits, subtotals(journals)],
            has_failed_audit,
        })
    }

    pub fn write(&self, extension: &str) -> String {
        if extension == "md" { page::markdown(&self.sections) } else { page::html(&self.sections) }
    }
}

fn head(journals: &Journals, total: u128, has_failed_audit: bool) -> Table {
    let (n, plan) = (journals.n(), journals.plan());
    let published = Published::compare(n, total);
    let title = match has_failed_audit || published.differs() {
        true => format!("A count of {n}-Queens that fails its checks: {}", grouped(total)),
        false => format!("{n}-Queens has {}", counted(total, "solution")),
    };
    let (records, files) =
        (counted(journals.records(), "record"), counted(journals.sources().len(), "journal"));
    let before = vec![
        format!(
            "The total is {total}. Rotations and reflections count separately. {}",
            published.sentence()
        ),
        format!(
            "It was counted by the colour split, in plan {plan} of lopper. It is the sum of {records} from {files}, which hold every tile of that plan. Work that is in several journals is counted once."
        ),
        "The colour split counts the queens on the black and the white squares apart. k is the number of odd rows with a queen on black, and Re is the set of such rows that are even. The page docs/counting.md of lopper's manual defines the method, the plans and the numbering of tiles.".into(),
        format!("lopper {} wrote this report.", env!("CARGO_PKG_VERSION")),
    ];
    Table { title, before, ..Table::default() }
}

fn machines(journals: &Journals) -> Table {
    // A journal that is given twice was still counted only once.
    let mut sources = BTreeMap::new();
    for source in journals.sources() {
        let figures = Vec::from_iter(source.runs.iter().map(|run| (run.elapsed, run.tiles)));
        sources.insert((source.shard.to_string(), source.tiles, figures), source);
    }
    let (mut kinds, mut unknown) = (BTreeMap::<_, (Duration, u64)>::new(), 0);
    for source in sources.into_values() {
        let known = source.runs.iter().fold(0u64, |sum, run| sum.saturating_add(run.tiles));
        unknown += source.tiles.saturating_sub(known);
        for Run { version, backend, processor, threads, elapsed, tiles, .. } in &source.runs {
            let sum = kinds.entry((version, backend, processor, threads)).or_default();
            *sum = (sum.0.saturating_add(*elapsed), sum.1.saturating_add(*tiles));
        }
    }
    let busy = |((.., threads), (elapsed, _)): (&(_, _, _, &usize), &(Duration, u64))| {
        elapsed.as_secs_f64() * **threads as f64
    };
    let busy = Duration::try_from_secs_f64(kinds.iter().map(busy).sum()).unwrap_or_default();
    let spent = format!("Summed over every thread or GPU, the time spent is {}.", time(busy));
    let unknown = (unknown > 0).then(|| {
        format!(
            "The journals do not say what counted {}. Journals of version 1 never say, and a crash can lose the last seconds of these figures.",
            counted(unknown, "tile")
        )
    });
    let after = (!kinds.is_empty()).then_some(spent).into_iter().chain(unknown).collect();
    let rows =
        kinds.into_iter().map(|((version, backend, processor, threads), (elapsed, tiles))| {
            vec![
                version.clone(),
                backend.clone(),
                processor.clone(),
                grouped(threads),
                time(elapsed),
                grouped(tiles),
            ]
        });
    let headings =
        ["Version of lopper", "Back end", "Processor", "Threads or GPUs", "Time", "Tiles"];
    Table {
        title: "What counted it".into(),
        before: Vec::new(),
        headings: headings.map(String::from).into(),
        rows: rows.collect(),
        after,
    }
}

fn subtotals(journals: &Journals) -> Table {
    let count = format!("lopper count {} --plan {}", journals.n(), journals.plan());
    let row = |(Subtotal { shape, ranks, tiles, boards, .. }, strip): (Subtotal, usize)| {
        let ranks = format!("{} to {}", ranks.start(), ranks.end());
        let command = format!("{count} --tiles {}-{}", tiles.start, tiles.end - 1);
        vec![strip.to_string(), shape.to_string(), ranks, grouped(boards), command]
    };
    let headings = ["Strip", "k", "Ranks of Re", "Boards", "The command that repeats it"];
    let rows = Vec::from_iter(journals.subtotals().into_iter().zip(0..).map(row));
    let before = match rows.len() {
        0 => "This board is too small to be cut into strips.",
        _ => {
            "The work is cut into numbered tiles, which are grouped into strips. These subtotals add up to the total, and they are the same however the count was sharded."
        }
    };
    let finer = journals.each_record().next().map(|record| {
        let (first, last) = (record.tiles.start, record.tiles.end - 1);
        format!(
            "A record is a far smaller part. “lopper merge JOURNALS --csv records.csv --by record” lists them all. The first has {}. “{count} --tiles {first}-{last}” repeats it, and “lopper audit JOURNALS --record 1” checks it by plain backtracking.",
            counted(record.boards, "board")
        )
    });
    Table {
        title: "Subtotals".into(),
        before: [before.into()].into_iter().chain(finer).collect(),
        headings: headings.map(String::from).into(),
        rows,
        after: Vec::new(),
    }
}
