//! The tables of `trace --format domains` and `--format arcs`.

use crate::files;
use crate::output::{Exit, Output, status_name};
use anyhow::Context;
use lopper_model::{Sheet, Sheets};
use lopper_view::{Table, TableFormat};
use serde_json::{Value, json};
use std::io::Write;
use std::path::Path;

pub const ONLY_FOR_CONSTRAINTS: &str = "only the problem called constraints has a table of domains";

fn table(Sheet { title, before, headings, rows, after }: Sheet) -> Table {
    Table { title, before, headings, rows, after }
}

fn as_json(sheet: &Sheet) -> Value {
    json!({"headings": sheet.headings, "rows": sheet.rows})
}

/// Text and Markdown have room for both tables. A CSV or LaTeX file holds one.
pub fn write(
    Sheets { domains, arcs, status }: Sheets,
    only_arcs: bool,
    markup: TableFormat,
    file: Option<(&Path, &str)>,
    output: &mut Output,
) -> anyhow::Result<Exit> {
    let json = json!({"status": status_name(status), "domains": as_json(&domains), "arcs": arcs.as_ref().map(as_json)});
    let sheets = match only_arcs {
        true => vec![arcs.context("this search revises no arcs; give --heuristics arcs")?],
        false => [domains]
            .into_iter()
            .chain(arcs.filter(|_| matches!(markup, TableFormat::Text | TableFormat::Markdown)))
            .collect(),
    };
    let text = Vec::from_iter(sheets.into_iter().map(|it| table(it).write(markup))).join("\n");
    match file {
        Some((path, extension)) => files::write(path, extension, text)?,
        None if output.json => {}
        None => output.while_read(|output| output.write_all(text.as_bytes()))?,
    }
    if output.json {
        output.print_json(&json);
    } else if let Some((path, _)) = file {
        writeln!(output, "Wrote {}.", path.display())?;
    }
    Ok(status.into())
}
