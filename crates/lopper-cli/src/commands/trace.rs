//! `lopper trace`.

use crate::files::{self, PICTURES, TABLES};
use crate::flags::{self, Shown};
use crate::interrupt;
use crate::output::{Exit, Output, exact, note, stats_json, status_name};
use crate::problem::{NoFlags, Problem};
use anyhow::ensure;
use lopper::{Status, Stop};
use lopper_problems::{Space, Style};
use lopper_view::{Options, Recording, Step, TableFormat, trace};
use serde_json::json;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// Each step in words, with the E-node and the live nodes
    Steps,
    /// The strip of small boards
    Boards,
    /// The table of calls: Call, i, test, Result
    Table,
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    problem: Problem<NoFlags>,
    /// What to show
    #[arg(long, global = true, default_value = "steps")]
    format: Format,
    /// How to write the steps or the table [default: text]
    #[arg(long, global = true, value_name = "MARKUP", value_parser = flags::table_format())]
    to: Option<TableFormat>,
    /// Write to a file: .txt, .md, .csv or .tex; for boards .txt, .svg, .png or .pdf
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    shown: Shown,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    let boards = arguments.format == Format::Boards;
    ensure!(
        !boards || arguments.to.is_none_or(|to| to == TableFormat::Text),
        "boards are no table: write them with -o to .svg, .png or .pdf"
    );
    let known = if boards { [&TABLES[..1], &PICTURES].concat() } else { TABLES.into() };
    let extension =
        arguments.output.as_ref().map(|path| files::prepare(path, &known)).transpose()?;

    let given = arguments.problem.load()?;
    match arguments.to.filter(|&to| to != TableFormat::Text && extension.is_none()) {
        Some(_) => given.tell_aside(output),
        None => given.tell(output)?,
    }
    let instance = given.instance;
    let mut style = arguments.shown.model.style();
    let mut model = instance.model(style)?;
    let interrupted = interrupt::happened;
    let mut options = Options { boards, ..arguments.shown.options(&interrupted)? };
    if style.space == Some(Space::Permutations) && arguments.format != Format::Steps && !output.json
    {
        note(
            "As in the textbook, this shows Place(k, i) on every column, and so also the columns in use.",
        );
        style = Style { space: None, ..style };
        model = instance.model(style)?;
        options.numbering = lopper_view::Numbering::Generated;
    }
    let recording = model.record(&options)?;

    let text = |extension: &str| {
        let format = arguments.to.unwrap_or(TableFormat::of_extension(extension));
        match arguments.format {
            Format::Steps => trace::steps(&recording).write(format),
            Format::Table => trace::calls(&recording).write(format),
            Format::Boards if PICTURES.contains(&extension) => trace::strip_svg(&recording),
            Format::Boards => trace::strip_text(&recording),
        }
    };
    if let Some((path, extension)) = arguments.output.as_ref().zip(extension) {
        files::write(path, &extension, text(&extension))?;
    }
    match (output.json, &arguments.output) {
        (true, _) => print_json(&recording, arguments.format, output)?,
        (false, Some(path)) => {
            writeln!(output, "{} Wrote {}.", recording.summary(), path.display())?
        }
        (false, None) => output.write_all(text("txt").as_bytes())?,
    }
    if recording.status == Status::Stopped(Stop::Nodes) {
        output.flush()?;
        note(Shown::advice_on_cut(&options));
    }
    Ok(recording.status.into())
}

fn print_json(recording: &Recording, format: Format, output: &mut Output) -> io::Result<()> {
    let mut object =
        json!({ "status": status_name(recording.status), "stats": stats_json(recording.stats) });
    match format {
        Format::Steps => {}
        Format::Table => object["table"] = trace::calls(recording).rows.into(),
        Format::Boards => {
            object["boards"] = recording
                .boards
                .iter()
                .map(|(board, caption)| json!({ "rows": board.lines(), "caption": caption }))
                .collect();
        }
    }
    let id = |node: usize| exact(&recording.nodes[node].id);
    let step = |step: &Step| {
        json!({
            "kind": step.kind.name(),
            "node": id(step.node),
            "e_node": step.e_node.map(id),
            "live": step.live.iter().map(|&node| id(node as usize)).collect::<Vec<_>>(),
            "live_count": step.live_count,
            "text": trace::sentence(recording, step),
        })
    };
    output.object_with_list(&object, "steps", recording.steps.iter().map(step))
}
