//! `lopper tree`.

use crate::flags::Shown;
use crate::output::{Exit, Output, exact, note, stats_json, status_name};
use crate::problem::{Named, NoFlags};
use crate::{arguments, files, page};
use lopper::{Status, Stop};
use lopper_model::escape::terminal;
use lopper_model::text::{grouped, readable};
use lopper_view::tree::Figure;
use lopper_view::{Node, Recording, tree};

use anyhow::{bail, ensure};
use serde_json::json;
use std::io::{self, Write};
use std::path::PathBuf;

const EXTENSIONS: [&str; 8] = ["svg", "png", "pdf", "html", "dot", "tex", "mmd", "txt"];

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    problem: Named<NoFlags>,
    /// Write to a file: .svg, .png, .pdf, .html (a player), .dot (Graphviz), .tex (forest),
    /// .mmd (Mermaid) or .txt
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Fold subtrees, failed ones first, to draw no more than this many nodes [default: 400]
    #[arg(long, global = true, value_name = "N")]
    #[arg(value_parser = |text: &str| arguments::whole_number(text, 1..=10_000_000))]
    draw: Option<usize>,
    #[command(flatten)]
    shown: Shown,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    let extension =
        arguments.output.as_ref().map(|path| files::prepare(path, &EXTENSIONS)).transpose()?;
    let is_folded = extension.as_ref().map_or(!output.json, |extension| extension != "html");
    ensure!(
        is_folded || arguments.draw.is_none(),
        "--draw folds a picture, but JSON and the player hold every node"
    );
    arguments.shown.refuse_threads()?;
    let (given, settings) = arguments.shown.load(&arguments.problem)?;
    given.tell(output)?;
    let instance = &given.problem.instance;
    let model = instance.model(settings.shown_style(), &crate::interrupt::is_due)?;

    let options = Shown::options(&settings);
    if arguments.shown.full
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
            "html" => page::playing(settings.added_to(instance.essentials(&given.input))),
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
        note(Shown::advice_on_cut(&options));
    }
    // A full tree is what was asked for, whether or not it holds a solution.
    Ok(if arguments.shown.full && recording.status == Status::Impossible {
        Exit::Answered
    } else {
        recording.status.into()
    })
}

fn print_json(recording: &Recording, output: &mut Output) -> io::Result<()> {
    let node = |node: Node| {
        let parent = node.parent.map(|parent| exact(recording.nodes.id(parent)));
        let mut object =
            json!({ "id": exact(node.id), "parent": parent, "fate": node.fate.name() });
        if node.parent.is_some() {
            object["label"] = node.label.into();
        }
        if let Some(reason) = node.reason {
            object["reason"] = reason.into();
        }

        object
    };
    let object =
        json!({ "status": status_name(recording.status), "stats": stats_json(recording.stats) });
    let answers: Box<dyn Iterator<Item = _>> = Box::new(recording.answers().map(Into::into));
    let nodes = Box::new(recording.nodes.iter().map(node));
    output.object_with_lists(&object, [("answers", answers), ("nodes", nodes)])
}
