//! `lopper estimate`.

use crate::arguments;
use crate::flags::Model;
use crate::output::{Exit, Output};
use crate::problem::{NoFlags, Problem};
use anyhow::ensure;
use lopper_view::text::{counted, readable};
use serde_json::json;
use std::io::Write;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    problem: Problem<NoFlags>,
    /// The number of random paths
    #[arg(long, global = true, value_name = "K", default_value = "10000")]
    #[arg(value_parser = |text: &str| arguments::whole_number(text, 1..=1_000_000_000))]
    samples: usize,
    /// The same seed gives the same estimate
    #[arg(long, global = true, value_name = "S", default_value = "0")]
    seed: u64,
    /// An estimate is always of the search for all solutions
    #[arg(long, global = true, hide = true)]
    all: bool,
    #[command(flatten)]
    model: Model,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    let given = arguments.problem.load()?;
    let model = given.instance.model(arguments.model.style())?;
    given.tell(output)?;
    let (samples, seed) = (arguments.samples, arguments.seed);
    let found = model.estimate(samples as u64, seed);
    ensure!(
        found.tried.is_finite(),
        "the tree has more than 10^308 nodes, which is past what can be estimated"
    );
    let error = found.standard_error.filter(|error| error.is_finite());
    if output.json {
        let object = json!({
            "nodes": found.nodes,
            "standard_error": error,
            "tried": found.tried,
            "solutions": found.solutions,
            "samples": samples,
            "seed": seed,
        });
        writeln!(output, "{object}")?;
        return Ok(Exit::Answered);
    }
    let about = |number: f64| {
        if number < 10.0 { format!("{number:.1}") } else { readable(format!("{number:.0}")) }
    };
    let margin = error.map_or(String::new(), |error| {
        format!(", give or take {} (two standard errors)", about(2.0 * error))
    });
    writeln!(
        output,
        "{}: Knuth's estimate from {}.",
        model.name(),
        counted(samples, "random path")
    )?;
    writeln!(output, "Nodes that pass the test: about {}{margin}", about(found.nodes))?;
    writeln!(output, "Candidates tried:         about {}", about(found.tried))?;
    if found.solutions > 0.0 {
        writeln!(output, "Solutions:                about {}", about(found.solutions))?;
    } else {
        writeln!(output, "Solutions:                no path met one, which proves nothing")?;
    }
    writeln!(
        output,
        "That is the search for every solution, with no bound on cost, memo or jump."
    )?;
    Ok(Exit::Answered)
}
