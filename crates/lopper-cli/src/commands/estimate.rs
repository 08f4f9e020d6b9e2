//! `lopper estimate`.

use crate::flags::{Limits, Model, unlisted};
use crate::output::{Exit, Output, note, status_name};
use crate::problem::{NoFlags, ProblemArgs};
use crate::progress::Meter;
use crate::{arguments, interrupt};
use anyhow::{Context, ensure};
use lopper::{Estimate, Progress, Report, Status};
use lopper_model::text::{counted, grouped, readable};
use lopper_model::{Request, Want};
use serde::Serialize;
use std::cell::RefCell;
use std::io::{self, Write};
use std::time::Instant;

const INTRODUCTION: &str = "\
This uses Knuth's method, which follows random paths down from the root. The estimate is for the \
search that finds every solution. If a limit stops it, the estimate comes from the paths so far.

Example:
  lopper estimate {problem} --samples 1000";

/// The fewest and the most tries of the count that checks an estimate.
const CHECKED: (u64, u64) = (100_000, 2_000_000);

/// The figures are null if it was stopped before the end of its first path.
#[derive(Serialize)]
struct Json<'a> {
    status: &'static str,
    nodes: Option<f64>,
    standard_error: Option<f64>,
    tried: Option<f64>,
    solutions: Option<f64>,
    reliable: bool,
    /// Why it is not.
    #[serde(skip_serializing_if = "Option::is_none")]
    doubt: Option<&'a str>,
    samples: u64,
    seed: u64,
}

#[derive(clap::Args)]
#[command(before_help = INTRODUCTION, mut_arg("threads", unlisted))]
pub struct Arguments {
    #[command(subcommand)]
    problem: ProblemArgs<NoFlags>,
    /// Follow this many random paths
    #[arg(long, global = true, value_name = "K", default_value = "10000")]
    #[arg(value_parser = |text: &str| arguments::whole_number(text, 1..=1_000_000_000))]
    samples: usize,
    /// Set the random seed. The same seed gives the same estimate
    #[arg(long, global = true, value_name = "S", default_value = "0")]
    // A problem may have a seed too, and the two flags must then have one type.
    seed: String,
    /// An estimate is always of the search for all solutions
    #[arg(long, global = true, hide = true)]
    all: bool,
    #[command(flatten)]
    model: Model,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    arguments.limits.refuse_threads("an estimate")?;
    let style = arguments.model.style(arguments.problem.spec)?.unwrap_or_default();
    let loaded = arguments.problem.load()?;
    let model = loaded.problem.instance.model(style, &interrupt::is_due)?;
    loaded.tell(output)?;
    let (began, meter) = (Instant::now(), RefCell::new(Meter::default()));
    let watch = |progress: Progress| {
        meter.borrow_mut().show(progress.fraction.unwrap_or_default(), began.elapsed());
        interrupt::flow()
    };
    let limits = Request { watch: Some(&watch), ..arguments.limits.request(Want::All) };
    let seed = lopper_model::input::seed(&arguments.seed).context("--seed")?;
    let Report { status, value: found, stats, .. } =
        model.estimate(arguments.samples as u64, seed, &limits);
    meter.take();
    ensure!(
        found.tried.is_finite(),
        "the tree has more than 10^308 nodes, which is past what can be estimated"
    );
    let error = found.standard_error.filter(|error| error.is_finite());
    // The check takes about as long as the estimate did, and stays within its limits.
    let node_limit = stats.tried.clamp(CHECKED.0, CHECKED.1).min(limits.node_limit - stats.tried);
    let (watch, time_limit) = (|_| interrupt::flow(), interrupt::time_left());
    let nodes =
        model.count_nodes(&Request { node_limit, time_limit, watch: Some(&watch), ..limits });
    let doubt = doubt(&found, &nodes).filter(|_| found.samples > 0);
    if output.json {
        doubt.iter().for_each(|doubt| note(format_args!("warning: {doubt}")));
        let known = |figure: f64| (found.samples > 0).then_some(figure);
        output.print_json(&Json {
            status: status_name(status),
            nodes: known(found.nodes),
            standard_error: error,
            tried: known(found.tried),
            solutions: known(found.solutions),
            reliable: doubt.is_none() && found.samples > 0,
            doubt: doubt.as_deref(),
            samples: found.samples,
            seed,
        });
        return Ok(status.into());
    }
    if found.samples > 0 {
        print(&model.introduction().title, &found, error.filter(|_| doubt.is_none()), output)?;
        doubt.iter().try_for_each(|doubt| writeln!(output, "{doubt}"))?;
    }
    if let Status::Stopped(stop) = status {
        let paths = counted(arguments.samples, "random path");
        writeln!(output, "Stopped by {stop}, after {} of {paths}.", grouped(found.samples))?;
    }
    Ok(status.into())
}

/// Why an estimate cannot be trusted, given the `nodes` that a real search has counted.
fn doubt(found: &Estimate, nodes: &Report<u64>) -> Option<String> {
    let (counted, is_whole) = (nodes.value as f64, nodes.status == Status::Solved);
    let margin =
        (4.0 * found.standard_error.unwrap_or(0.0)).max(0.1 * found.nodes).min(0.5 * found.nodes);
    let is_refuted = counted > found.nodes + margin || is_whole && counted < found.nodes - margin;
    let why = match () {
        _ if is_refuted && is_whole => format!("A count finds {} nodes.", grouped(nodes.value)),
        _ if is_refuted => format!(
            "A count has already passed {} nodes, so the random paths miss most of the tree.",
            grouped(nodes.value)
        ),
        _ if is_whole || found.is_steady() => return None,
        _ if found.tail_index.is_none() => "It comes from too few paths.".into(),
        _ => "A few rare paths decide it, so the tree may be far larger.".into(),
    };
    Some(format!("This estimate cannot be trusted. {why}"))
}

fn print(name: &str, found: &Estimate, error: Option<f64>, output: &mut Output) -> io::Result<()> {
    let about = |number: f64| {
        if number < 10.0 { format!("{number:.1}") } else { readable(format!("{number:.0}")) }
    };
    let margin = error.map_or(String::new(), |error| {
        format!(", give or take {} (two standard errors)", about(2.0 * error))
    });
    writeln!(output, "{name}: Knuth's estimate from {}.", counted(found.samples, "random path"))?;
    writeln!(output, "Nodes that pass the test: about {}{margin}", about(found.nodes))?;
    writeln!(output, "Candidates tried:         about {}", about(found.tried))?;
    if found.solutions > 0.0 {
        writeln!(output, "Solutions:                about {}", about(found.solutions))?;
    } else {
        writeln!(output, "Solutions:                no path met one, which proves nothing")?;
    }
    writeln!(output, "That is the search for every solution, with no bound on cost, memo or jump.")
}
