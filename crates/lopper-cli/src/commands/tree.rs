//! `lopper tree`.

use super::recorded;
use crate::flags::{ViewFlags, unlisted};
use crate::output::{Exact, Exit, Output, note};
use crate::problem::{NoFlags, ProblemArgs};
use crate::{arguments, files, page};
use lopper::{Status, Stop};
use lopper_model::escape::terminal;
use lopper_model::text::{grouped, readable};
use lopper_view::tree::Figure;
use lopper_view::{Id, Recording, tree};

use anyhow::{bail, ensure};
use serde::Serialize;
use std::io::{self, Write};
use std::path::PathBuf;

const EXTENSIONS: [&str; 8] = ["svg", "png", "pdf", "html", "dot", "tex", "mmd", "txt"];

const INTRODUCTION: &str = "\
This draws the state space tree, with a node for each candidate that the search tries. It shows the \
textbook's search unless you ask for heuristics.

Examples:
  lopper tree {problem}
  lopper tree {problem} -o tree.svg";

#[derive(clap::Args)]
#[command(before_help = INTRODUCTION, mut_arg("threads", unlisted))]
pub struct Arguments {
    #[command(subcommand)]
    problem: ProblemArgs<NoFlags>,
    /// Write the tree to this .svg, .png, .pdf, .txt, .dot (Graphviz), .tex (forest) or .mmd (Mermaid)
    /// file. An .html file plays the search
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Fold failed subtrees first, to draw at most N nodes [default: 400]
    #[arg(long, global = true, value_name = "N")]
    #[arg(value_parser = |text: &str| arguments::whole_number(text, 1..=10_000_000))]
    draw: Option<usize>,
    #[command(flatten)]
    view: ViewFlags,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    let extension =
        arguments.output.as_ref().map(|path| files::prepare(path, &EXTENSIONS)).transpose()?;
    let is_folded = extension.as_ref().map_or(!output.json, |extension| extension != "html");
    ensure!(
        is_folded || arguments.draw.is_none(),
        "--draw folds a picture, but JSON and the player hold every node"
    );
    arguments.view.refuse_threads()?;
    let (loaded, settings) = arguments.view.load(&arguments.problem)?;
    loaded.tell(output)?;
    let instance = &loaded.problem.instance;
    let model = instance.model(settings.shown_style(), &crate::interrupt::is_due)?;

    let options = ViewFlags::options(&settings);
    if arguments.view.full
        && options.node_limit.is_none()
        && let Some(size) = lopper_model::FullSize::of(&*model)
            .filter(|size| size.nodes > (options.recorded_nodes() + 1).into())
    {
        let (nodes, limit) = (readable(size.nodes), grouped(options.recorded_nodes()));
        bail!(
            "the full tree has {nodes} nodes, and the limit is {limit}; --node-limit N draws the first N"
        );
    }
    let recording = lopper_view::record(&*model, &options)?;

    let figure = || Figure::new(&recording, arguments.draw.unwrap_or(tree::DRAWN));
    if let Some((path, extension)) = arguments.output.as_ref().zip(extension) {
        let text = match extension.as_str() {
            "html" => page::playing(settings.added_to(instance.essentials(&loaded.input))),
            "dot" => tree::dot(&figure()),
            "tex" => tree::forest(&figure())?,
            "mmd" => tree::mermaid(&figure()),
            "txt" => anstream::adapter::strip_str(&tree::outline(&figure())).to_string(),
            _ => tree::svg(&figure()),
        };
        files::write(path, &extension, text)?;
    }
    match (output.json, &arguments.output) {
        (true, _) => print_json(&recording, output)?,
        (false, Some(path)) => {
            writeln!(output, "{} Wrote {}.", terminal(&recording.summary()), path.display())?
        }
        (false, None) => output.coloured(&tree::outline(&figure()))?,
    }
    output.flush()?;
    if recording.status == Status::Stopped(Stop::Nodes) {
        note(ViewFlags::advice_on_cut(&options));
    }
    // A full tree is what was asked for, whether or not it holds a solution.
    Ok(if arguments.view.full && recording.status == Status::Impossible {
        Exit::Answered
    } else {
        recording.status.into()
    })
}

#[derive(Serialize)]
struct NodeJson<'a> {
    id: Exact<Id<'a>>,
    parent: Option<Exact<Id<'a>>>,
    fate: &'static str,
    /// The root has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
}

fn print_json(recording: &Recording, output: &mut Output) -> io::Result<()> {
    let nodes = recording.nodes.iter().map(|node| NodeJson {
        id: Exact(node.id),
        parent: node.parent.map(|parent| Exact(recording.nodes.id(parent))),
        fate: node.fate.name(),
        label: node.parent.map(|_| node.label),
        reason: node.reason,
    });
    recorded::begin_json(recording, output);
    output.list("answers", recording.answers())?;
    output.list("nodes", nodes)?;
    output.end_json();
    Ok(())
}
