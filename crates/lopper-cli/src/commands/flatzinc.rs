//! `lopper flatzinc`, which MiniZinc runs. Its flags and its output are those of MiniZinc's handbook.

use crate::output::{Exit, Output, note};
use crate::{arguments, files, interrupt};
use anyhow::{Context, ensure};
use lopper_catalog::flatzinc::{Options, Session};
use lopper_model::{Request, Want};
use std::path::PathBuf;
use std::time::Duration;

/// A flattened model is far larger than any that people write.
const LARGEST_MIB: u64 = 2048;

const INTRODUCTION: &str = "\
MiniZinc runs this once lopper minizinc has been run. Its exit code is 0 however the search ends, as MiniZinc \
expects. To solve or draw a .fzn file yourself, give it to the problem called constraints.

Example:
  lopper flatzinc -a model.fzn";

#[derive(clap::Args)]
#[command(before_help = INTRODUCTION)]
pub struct Arguments {
    /// The flattened model
    file: PathBuf,
    /// Print every solution or, with an objective, each better one
    #[arg(short)]
    all: bool,
    /// Stop after this many solutions, if there is no objective
    #[arg(short = 'n', value_name = "N")]
    most: Option<u64>,
    /// With an objective, print each better solution
    #[arg(short)]
    intermediate: bool,
    /// Ignore the model's search annotation
    #[arg(short)]
    free: bool,
    /// Print statistics
    #[arg(short)]
    statistics: bool,
    /// Say on standard error when the search begins
    #[arg(short)]
    verbose: bool,
    /// Search on this many threads, unless the search restarts
    #[arg(short = 'p', value_name = "N", default_value = "1")]
    #[arg(value_parser = |text: &str| arguments::whole_number(text, 1..=1024))]
    parallel: usize,
    /// Seed the choices that are made at random
    #[arg(short, value_name = "SEED", default_value = "0", allow_negative_numbers = true)]
    random: i128,
    /// Stop after this many milliseconds
    #[arg(short, value_name = "MS", value_parser = |text: &str| text.parse().map(Duration::from_millis))]
    time_limit: Option<Duration>,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    ensure!(
        !output.json,
        "this command prints only what MiniZinc reads; lopper constraints FILE.fzn takes --json"
    );
    let &Arguments {
        ref file,
        all,
        most,
        intermediate,
        free,
        statistics,
        verbose,
        parallel,
        random,
        ..
    } = arguments;
    let text = files::decode(&files::read_up_to(file, LARGEST_MIB)?);
    let options = Options { all, most, intermediate, free, statistics, seed: random as u64 };
    let session = Session::new(&text, options).with_context(|| files::name(file))?;
    drop(text);
    session.warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
    if verbose {
        note(format_args!(
            "% lopper has read and propagated {}, and begins its search.",
            files::name(file)
        ));
    }
    let watch = |_| interrupt::flow();
    let limits = Request {
        threads: parallel,
        time_limit: interrupt::time_left(),
        watch: Some(&watch),
        ..Request::new(Want::First)
    };
    output.while_read(|output| session.solve(&limits, output))?;
    // Freeing a large model would take longer than ending the process does.
    std::mem::forget(session);
    Ok(Exit::Answered)
}
