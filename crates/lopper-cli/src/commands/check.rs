//! `lopper check`.

use crate::files;
use crate::flags::Shown;
use crate::interrupt::Interrupt;
use crate::output::{Exit, Output};
use crate::problem::{NoFlags, Problem};
use anyhow::Context;
use lopper_problems::Style;
use lopper_view::check::{self, Rival};
use serde_json::json;
use std::io::Write;
use std::path::PathBuf;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// A tuple, a list or a drawn board; with --all, every solution
    Solution,
    /// The nodes' numbers, as they are generated
    Order,
    /// A line for each candidate tried, with its verdict
    Trace,
}

#[derive(clap::Args)]
#[command(
    subcommand_value_name = "PROBLEM",
    subcommand_help_heading = "Problems",
    disable_help_subcommand = true
)]
pub struct Arguments {
    #[command(subcommand)]
    problem: Problem<NoFlags>,
    /// The file with the answer, or - to type it [required]
    #[arg(long, global = true, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// What the answer is
    #[arg(long = "as", global = true, default_value = "solution")]
    kind: Kind,
    #[command(flatten)]
    shown: Shown,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    // A global flag cannot be marked as required.
    let path = arguments
        .answer
        .as_ref()
        .context("give the answer with --answer FILE, or --answer - to type it")?;
    let (instance, _) = arguments.problem.load()?;
    let style = arguments.shown.model.style();
    let model = instance.model(style)?;
    let own_space = style.space.or(instance.spaces().first().copied());
    let other_spaces = instance.spaces().iter().filter(|&&space| Some(space) != own_space);
    let others = other_spaces
        .map(|&space| Ok((space, instance.model(Style { space: Some(space), ..style })?)));
    let others = others.collect::<anyhow::Result<Vec<_>>>()?;
    let rivals: Vec<Rival> = others
        .iter()
        .map(|(space, model)| Rival { space: space.name(), model: &**model })
        .collect();

    let text = files::read(path, |text| Ok(text.to_string()))?;
    let interrupt = Interrupt::catch()?;
    let interrupted = || interrupt.happened();
    let options = arguments.shown.options(&interrupted)?;
    let verdict = match arguments.kind {
        Kind::Solution => model.check_solution(&text, &options),
        Kind::Order => check::order(&*model, &rivals, &text, &options),
        Kind::Trace => check::trace(&*model, &rivals, &text, &options),
    }
    .with_context(|| files::name(path))?;

    if output.json {
        writeln!(
            output,
            "{}",
            json!({ "right": verdict.right, "first_wrong": verdict.first_wrong, "reason": verdict.reason })
        )?;
    } else {
        writeln!(output, "{} {}", if verdict.right { "Right." } else { "Wrong." }, verdict.reason)?;
    }
    Ok(if verdict.right { Exit::Answered } else { Exit::No })
}
