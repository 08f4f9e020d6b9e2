//! `lopper tree`.

use super::recorded;
use crate::flags::{ViewFlags, unlisted};
use crate::output::{Exact, Exit, Output, note};
use crate::problem::{ProblemArgs, Shown};
use crate::{arguments, files};
use lopper::{Status, Stop};
use lopper_model::AnyModel;
use lopper_model::escape::terminal;
use lopper_model::text::{grouped, readable};
use lopper_show::page;
use lopper_view::tree::{Figure, Look};
use lopper_view::{Fate, Id, Recording, tree};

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
    problem: ProblemArgs<Shown>,
    /// Write the tree to this .svg, .png, .pdf, .txt, .dot (Graphviz), .tex (forest) or .mmd (Mermaid)
    /// file. An .html file plays the search
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw up to N nodes, however wide the picture becomes. Failed subtrees are folded first
    /// [default: 400, and no more than fit across a page]
    #[arg(long, global = true, value_name = "N")]
    #[arg(value_parser = |text: &str| arguments::whole_number(text, 1..=10_000_000))]
    draw: Option<usize>,
    #[command(flatten)]
    figure: FigureFlags,
    #[command(flatten)]
    view: ViewFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Figure")]
struct FigureFlags {
    /// Show the items, the graph or the matrix above the tree
    #[arg(long, global = true)]
    instance: bool,
    /// Leave out the title, the sentences and the legend
    #[arg(long, global = true)]
    no_caption: bool,
    /// Leave the nodes' labels for a student to fill in
    #[arg(long = "blank", alias = "blank-labels", global = true)]
    is_blank: bool,
    /// Leave out the nodes that are killed
    #[arg(long, global = true)]
    hide_killed: bool,
}

impl Arguments {
    /// The first flag that was given to change a drawing, if any was.
    fn flag_for_drawings(&self) -> Option<&'static str> {
        let FigureFlags { instance, no_caption, is_blank, hide_killed } = self.figure;
        let flags = [
            ("--instance", instance),
            ("--no-caption", no_caption),
            ("--blank", is_blank),
            ("--hide-killed", hide_killed),
        ];
        flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
    }

    /// Text has a line for each node, so only a picture has a page to fit.
    fn look(&self, model: Option<&dyn AnyModel>, base: usize, is_picture: bool) -> Look {
        let FigureFlags { instance, no_caption, is_blank, hide_killed } = self.figure;
        Look {
            most: self.draw.unwrap_or(tree::DRAWN),
            width: (is_picture && self.draw.is_none()).then_some(tree::PAGE_WIDTH),
            has_caption: !no_caption,
            is_blank,
            hides_killed: hide_killed,
            instance: model.filter(|_| instance).and_then(|it| it.instance(base)),
            folded: Vec::new(),
        }
    }
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    let extension =
        arguments.output.as_ref().map(|path| files::prepare(path, &EXTENSIONS)).transpose()?;
    let is_folded = extension.as_ref().map_or(!output.json, |extension| extension != "html");
    ensure!(
        is_folded || arguments.draw.is_none(),
        "--draw folds a picture, but JSON and the player hold every node"
    );
    if let Some(flag) = arguments.flag_for_drawings().filter(|_| !is_folded) {
        bail!("{flag} changes a drawing, but JSON and the player hold the whole search");
    }
    arguments.view.refuse_threads()?;
    let (loaded, settings) = arguments.view.load(&arguments.problem)?;
    loaded.tell(output)?;
    let instance = &loaded.problem.instance;
    ensure!(
        extension.as_deref() != Some("html") || instance.is_for_the_page(),
        "the player cannot read this kind of file; draw its tree to .svg or .pdf, or make a video"
    );
    let (style, is_due) = (settings.shown_style(), &crate::interrupt::is_due);

    let options = ViewFlags::options(&settings);
    if arguments.view.full
        && options.node_limit.is_none()
        && let Some(size) = lopper_model::FullSize::of(&*instance.model(style, is_due)?)
            .filter(|size| size.nodes > (options.recorded_nodes() + 1).into())
    {
        let (nodes, limit) = (readable(size.nodes), grouped(options.recorded_nodes()));
        bail!(
            "the full tree has {nodes} nodes, and the limit is {limit}; --node-limit N draws the first N"
        );
    }
    let (recording, model) = loaded.problem.record(style, is_due, &options)?;

    let is_picture = extension.as_ref().is_some_and(|it| !["txt", "html"].contains(&it.as_str()));
    let figure = || {
        let figure =
            Figure::with(&recording, arguments.look(model.as_deref(), settings.base, is_picture));
        let nodes = recording.nodes.len();
        if figure.is_folded() && arguments.draw.is_none() && nodes <= tree::DRAWN {
            note(format_args!("The tree is folded to fit a page. --draw {nodes} draws all of it."));
        }
        figure
    };
    if let Some((path, extension)) = arguments.output.as_ref().zip(extension) {
        let text = match extension.as_str() {
            "html" => page::playing(settings.added_to(instance.essentials(&loaded.input))),
            "txt" => anstream::adapter::strip_str(&tree::outline(&figure())).to_string(),
            _ => tree::write(&figure(), &extension)?,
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
    /// The root of a search has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    /// In a search with costs, a killed node is `infeasible` or `bounded`.
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    matrix: &'a [Vec<String>],
}

fn print_json(recording: &Recording, output: &mut Output) -> io::Result<()> {
    let nodes = recording.nodes.iter().enumerate().map(|(index, node)| NodeJson {
        id: Exact(node.id),
        parent: node.parent.map(|parent| Exact(recording.nodes.id(parent))),
        fate: node.fate.name(),
        label: Some(node.label).filter(|it| node.parent.is_some() || !it.is_empty()),
        reason: node.reason,
        cause: (node.fate == Fate::Killed && recording.header.has_costs)
            .then(|| if recording.is_bounded(index) { "bounded" } else { "infeasible" }),
        notes: node.notes.lines().collect(),
        matrix: recording.nodes.matrix(index),
    });
    recorded::begin_json(recording, output);
    output.list("answers", recording.answers())?;
    output.list("nodes", nodes)?;
    output.end_json();
    Ok(())
}
