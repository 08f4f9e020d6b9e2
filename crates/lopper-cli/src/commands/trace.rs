//! `lopper trace`.

use super::{domains, recorded};
use crate::files::{PICTURES, TABLES};
use crate::flags::{ViewFlags, unlisted};
use crate::output::{Exact, Exit, Output, note};
use crate::problem::{ProblemArgs, Shown};
use crate::{files, flags};
use anyhow::{Context, ensure};
use lopper::{Status, Stop};
use lopper_model::Style;
use lopper_model::escape::terminal;
use lopper_view::{Id, Numbering, Options, Recording, Rows, Table, TableFormat, trace};
use serde::Serialize;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const INTRODUCTION: &str = "\
This runs a search and describes it one step at a time. It shows the textbook's search unless you \
ask for heuristics.

Examples:
  lopper trace {problem}
  lopper trace {problem} --format table -o calls.md";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// Describe each step, with the node being expanded and the live nodes
    Steps,
    /// Draw a strip of small boards
    Boards,
    /// Make a table of the recursive calls, with each test and its result
    Table,
    /// For constraints: make a table of the values that are left after each assignment
    Domains,
    /// For constraints: list only the revisions of AC-3, with its queue
    Arcs,
}

#[derive(clap::Args)]
#[command(before_help = INTRODUCTION, mut_arg("threads", unlisted))]
pub struct Arguments {
    #[command(subcommand)]
    problem: ProblemArgs<Shown>,
    /// Choose how the search is shown
    #[arg(long, global = true, default_value = "steps")]
    format: Format,
    /// Write the steps or the table in this markup [default: text]
    #[arg(long, global = true, value_name = "MARKUP", value_parser = flags::table_format())]
    to: Option<TableFormat>,
    /// Write to this .txt, .md, .csv or .tex file. Boards go to a .txt, .svg, .png or .pdf file
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    view: ViewFlags,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    refuse_idle_flags(arguments, output.json)?;
    let boards = arguments.format == Format::Boards;
    let known = if boards { [&TABLES[..1], &PICTURES].concat() } else { TABLES.into() };
    let extension =
        arguments.output.as_ref().map(|path| files::prepare(path, &known)).transpose()?;

    let (loaded, mut settings) = arguments.view.load(&arguments.problem)?;
    match arguments.to.filter(|&to| to != TableFormat::Text && extension.is_none()) {
        Some(_) => loaded.tell_aside(output),
        None => loaded.tell(output)?,
    }
    let file = arguments.output.as_deref().zip(extension.as_deref());
    let markup =
        arguments.to.unwrap_or(TableFormat::of_extension(extension.as_deref().unwrap_or_default()));
    if let Format::Domains | Format::Arcs = arguments.format {
        let sheets =
            loaded.problem.instance.domains(settings.style, &ViewFlags::request(&settings));
        let sheets = sheets.context(domains::ONLY_FOR_CONSTRAINTS)??;
        return domains::write(sheets, arguments.format == Format::Arcs, markup, file, output);
    }
    let Style { space, heuristics, .. } = settings.shown_style();
    // With heuristics it is not the textbook's table, and the problem may refuse the space.
    let table_note = space.filter(|_| heuristics.is_empty()).and_then(|space| space.table_note);
    if let Some(sentence) = table_note.filter(|_| arguments.format != Format::Steps && !output.json)
    {
        note(sentence);
        settings.style = Some(Style { space: None, ..settings.shown_style() });
        settings.numbering = Some(Numbering::Generated);
    }
    let options = Options { boards, ..ViewFlags::options(&settings) };
    let (recording, _) =
        loaded.problem.record(settings.shown_style(), &crate::interrupt::is_due, &options)?;

    match (arguments.format, file) {
        (_, None) if output.json => {}
        (Format::Steps | Format::Domains | Format::Arcs, _) => {
            write(&trace::steps(&recording), markup, file, output)?
        }
        (Format::Table, _) => write(&trace::calls(&recording), markup, file, output)?,
        (Format::Boards, None) => output.write_all(trace::strip_text(&recording).as_bytes())?,
        (Format::Boards, Some((path, "txt"))) => {
            files::write(path, "txt", trace::strip_text(&recording))?
        }
        (Format::Boards, Some((path, kind))) => {
            files::write(path, kind, trace::strip_svg(&recording))?
        }
    }
    if output.json {
        print_json(&recording, arguments.format, output)?;
    } else if let Some((path, _)) = file {
        writeln!(output, "{} Wrote {}.", terminal(&recording.summary()), path.display())?;
    }
    if recording.status == Status::Stopped(Stop::Nodes) {
        output.flush()?;
        note(ViewFlags::advice_on_cut(&options));
    }
    Ok(recording.status.into())
}

fn refuse_idle_flags(arguments: &Arguments, json: bool) -> anyhow::Result<()> {
    let Arguments { format, to, output, view, .. } = arguments;
    let is_picture =
        output.as_ref().is_some_and(|path| PICTURES.contains(&files::kind(path).as_str()));
    ensure!(
        *format != Format::Boards || to.is_none_or(|to| to == TableFormat::Text && !is_picture),
        "boards are no table, so they take no --to: write them with -o to .txt, .svg, .png or .pdf"
    );
    ensure!(
        !json || to.is_none() || output.is_some(),
        "--json prints no table; --to needs -o FILE"
    );
    ensure!(
        json || *format == Format::Steps || view.given().all(|flag| flag != "--numbering"),
        "only --format steps shows the nodes' numbers; leave --numbering out"
    );
    view.refuse_threads()
}

/// Writes a table to its file, or else prints it.
fn write(
    table: &Table<impl Rows>,
    markup: TableFormat,
    file: Option<(&Path, &str)>,
    output: &mut Output,
) -> anyhow::Result<()> {
    match file {
        Some((path, _)) => files::write_table(path, table, markup),
        None => Ok(output.while_read(|output| table.write_to(markup, output))?),
    }
}

#[derive(Serialize)]
struct StepJson<'a> {
    kind: &'static str,
    node: Exact<Id<'a>>,
    e_node: Option<Exact<Id<'a>>>,
    /// Where there are many live nodes, this has only the first few.
    live: Vec<Exact<Id<'a>>>,
    live_count: usize,
    text: String,
}

#[derive(Serialize)]
struct BoardJson<'a> {
    rows: Vec<String>,
    caption: &'a str,
}

fn print_json(recording: &Recording, format: Format, output: &mut Output) -> io::Result<()> {
    let id = |node: usize| Exact(recording.nodes.id(node));
    let step = |index: usize| {
        let (step, (live, live_count)) = (recording.steps.at(index), recording.live(index));
        StepJson {
            kind: step.kind.name(),
            node: id(step.node),
            e_node: step.e_node.map(id),
            live: live.into_iter().map(id).collect(),
            live_count,
            text: trace::sentence(recording, step),
        }
    };
    let boards = recording.boards.iter();
    let boards = boards.map(|(board, caption)| BoardJson { rows: board.lines(), caption });
    recorded::begin_json(recording, output);
    match format {
        Format::Steps | Format::Domains | Format::Arcs => {}
        Format::Table => output.list("table", trace::calls(recording).rows.each())?,
        Format::Boards => output.list("boards", boards)?,
    }
    output.list("answers", recording.answers())?;
    output.list("steps", (0..recording.steps.len()).map(step))?;
    output.end_json();
    Ok(())
}
