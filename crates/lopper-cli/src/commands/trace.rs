//! `lopper trace`.

use crate::files::{PICTURES, TABLES};
use crate::flags::Shown;
use crate::output::{Exit, Output, exact, note, stats_json, status_name};
use crate::problem::{Named, NoFlags};
use crate::{files, flags};
use lopper::{Status, Stop};
use lopper_model::escape::terminal;
use lopper_model::{Board, Style};
use lopper_view::Numbering;
use lopper_view::{Options, Recording, Rows, Table, TableFormat, trace};

use anyhow::ensure;
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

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
    problem: Named<NoFlags>,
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
    refuse_idle_flags(arguments, output.json)?;
    let boards = arguments.format == Format::Boards;
    let known = if boards { [&TABLES[..1], &PICTURES].concat() } else { TABLES.into() };
    let extension =
        arguments.output.as_ref().map(|path| files::prepare(path, &known)).transpose()?;

    let (given, mut settings) = arguments.shown.load(&arguments.problem)?;
    match arguments.to.filter(|&to| to != TableFormat::Text && extension.is_none()) {
        Some(_) => given.tell_aside(output),
        None => given.tell(output)?,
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
    let model = given.problem.instance.model(settings.shown_style(), &crate::interrupt::is_due)?;
    let options = Options { boards, ..Shown::options(&settings) };
    let recording = lopper_view::record(&*model, &options)?;

    let file = arguments.output.as_deref().zip(extension.as_deref());
    let markup =
        arguments.to.unwrap_or(TableFormat::of_extension(extension.as_deref().unwrap_or_default()));
    match (arguments.format, file) {
        (_, None) if output.json => {}
        (Format::Steps, _) => write(&trace::steps(&recording), markup, file, output)?,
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
        note(Shown::advice_on_cut(&options));
    }
    Ok(recording.status.into())
}

fn refuse_idle_flags(arguments: &Arguments, json: bool) -> anyhow::Result<()> {
    let Arguments { format, to, output, shown, .. } = arguments;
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
        json || *format == Format::Steps || shown.given().all(|flag| flag != "--numbering"),
        "only --format steps shows the nodes' numbers; leave --numbering out"
    );
    shown.refuse_threads()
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

fn print_json(recording: &Recording, format: Format, output: &mut Output) -> io::Result<()> {
    let object =
        json!({ "status": status_name(recording.status), "stats": stats_json(recording.stats) });
    let id = |node: usize| exact(recording.nodes.id(node));
    let step = |index: usize| {
        let (step, (live, live_count)) = (recording.steps.at(index), recording.live(index));
        json!({
            "kind": step.kind.name(),
            "node": id(step.node),
            "e_node": step.e_node.map(id),
            "live": live.into_iter().map(id).collect::<Value>(),
            "live_count": live_count,
            "text": trace::sentence(recording, step),
        })
    };
    let calls = trace::calls(recording);
    let board =
        |(board, caption): &(Board, String)| json!({ "rows": board.lines(), "caption": caption });
    let mut lists: Vec<(_, Box<dyn Iterator<Item = Value>>)> = match format {
        Format::Steps => Vec::new(),
        Format::Table => vec![("table", Box::new(calls.rows.each().map(Value::from)))],
        Format::Boards => vec![("boards", Box::new(recording.boards.iter().map(board)))],
    };
    lists.push(("answers", Box::new(recording.answers().map(Value::from))));
    lists.push(("steps", Box::new((0..recording.steps.len()).map(step))));
    output.object_with_lists(&object, lists)
}
