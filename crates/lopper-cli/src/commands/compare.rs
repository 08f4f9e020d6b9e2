//! `lopper compare`.

use crate::files::{PICTURES, TABLES};
use crate::flags::{Limits, Model};
use crate::output::{Exit, Output};
use crate::problem::{Named, NoFlags};
use crate::{files, flags, interrupt};
use lopper_catalog::compare::{Comparison, Row, compare};
use lopper_model::text::{grouped, readable};
use lopper_model::{Request, Want};
use lopper_view::picture::{Plot, Series};
use lopper_view::{Table, TableFormat};
use serde_json::{Value, json};
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

/// Brute force is counted from the form of its tree, but pruning has to be run.
const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(after_help = "The pruned searches get 10 seconds in all, unless a limit is given.")]
pub struct Arguments {
    #[command(subcommand)]
    problem: Named<NoFlags>,
    /// How to write the table [default: text]
    #[arg(long, global = true, value_name = "MARKUP", value_parser = flags::table_format())]
    to: Option<TableFormat>,
    /// Write a plot (.svg, .png, .pdf) or the table (.txt, .md, .csv, .tex) to a file
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    model: Model,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    let known = [&PICTURES[..], &TABLES].concat();
    let extension =
        arguments.output.as_ref().map(|path| files::prepare(path, &known)).transpose()?;
    let style = arguments.model.style(arguments.problem.spec)?.unwrap_or_default();
    let given = arguments.problem.load()?;
    match arguments.to.filter(|&to| to != TableFormat::Text && extension.is_none()) {
        Some(_) => given.tell_aside(output),
        None => given.tell(output)?,
    }
    let problem = given.problem;
    let plotted = extension.as_deref().is_some_and(|extension| PICTURES.contains(&extension));
    anyhow::ensure!(
        arguments.to.is_none() || !plotted && (extension.is_some() || !output.json),
        "--to says how the table is written, and a plot or JSON is no table"
    );
    anyhow::ensure!(
        !plotted || problem.instance.size().is_some(),
        "this problem has no smaller sizes to plot; its table has one row"
    );

    if problem.spec.only_backtracks {
        arguments.limits.refuse_threads("this problem's search")?;
    }
    let watch = |_| interrupt::flow();
    let limits = &arguments.limits;
    let time_limit = interrupt::time_left().or(limits.node_limit.is_none().then_some(DEFAULT_TIME));
    let request = Request { time_limit, watch: Some(&watch), ..limits.request(Want::Count) };
    let comparison = compare(&problem, style, &request)?;

    let table = |format| table(&comparison, format == TableFormat::Csv).write(format);
    if let Some((path, extension)) = arguments.output.as_ref().zip(extension) {
        let text = if plotted {
            plot(&comparison).svg()
        } else {
            table(arguments.to.unwrap_or(TableFormat::of_extension(&extension)))
        };
        files::write(path, &extension, text)?;
    }
    match (output.json, &arguments.output) {
        (true, _) => writeln!(output, "{}", to_json(&comparison))?,
        (false, Some(path)) => {
            writeln!(output, "{}Wrote {}.", table(TableFormat::Text), path.display())?
        }
        (false, None) => {
            output.write_all(table(arguments.to.unwrap_or(TableFormat::Text)).as_bytes())?
        }
    }
    Ok(if comparison.stop.is_some() { Exit::Stopped } else { Exit::Answered })
}

fn heading(comparison: &Comparison) -> String {
    let what =
        if comparison.is_of_a_memo { "Steps against length" } else { "Brute force and pruning" };
    format!("{what}: {}", comparison.title)
}

fn remarks(comparison: &Comparison) -> Vec<String> {
    let (work, search) = match comparison.is_of_a_memo {
        true => {
            ("The steps to search the text, with its middle cut out to leave n characters.", "A")
        }
        false => ("The work to find every solution, for each size n.", "The pruned"),
    };
    let stopped = comparison.stop.map(|stop| {
        format!("{search} search was stopped by {stop}, so the larger sizes have no figure for it.")
    });
    [work.to_string()].into_iter().chain(stopped).collect()
}

fn table(comparison: &Comparison, every_digit: bool) -> Table {
    let number = |digits: Option<String>| {
        digits.map(if every_digit { grouped } else { readable }).unwrap_or_default()
    };
    let row = |row: &Row| {
        let work = row.work.iter().map(|work| work.as_ref().map(ToString::to_string));
        [row.n.map(|n| n.to_string())]
            .into_iter()
            .chain(work)
            .chain([row.solutions.map(|count| count.to_string())])
            .map(number)
            .collect()
    };
    let names = comparison.methods.iter().map(|&(_, name)| name);
    Table {
        title: heading(comparison),
        before: remarks(comparison),
        headings: ["n"].into_iter().chain(names).chain(["solutions"]).map(String::from).collect(),
        rows: comparison.rows.iter().map(row).collect(),
        after: Vec::new(),
    }
}

fn plot(comparison: &Comparison) -> Plot {
    let series = |(method, &(_, name)): (usize, &(_, &str))| {
        let point = |row: &Row| {
            let digits = row.work[method].as_ref()?.to_string();
            let logarithm =
                format!("0.{digits}").parse::<f64>().ok()?.log10() + digits.len() as f64;
            logarithm.is_finite().then_some((row.n?, logarithm))
        };
        Series { name: name.into(), points: comparison.rows.iter().filter_map(point).collect() }
    };
    Plot {
        title: heading(comparison),
        remarks: [remarks(comparison), vec!["The scale is logarithmic.".into()]].concat(),
        series: comparison.methods.iter().enumerate().map(series).collect(),
    }
}

fn to_json(comparison: &Comparison) -> Value {
    let row = |row: &Row| {
        let mut object =
            json!({ "n": row.n, "solutions": row.solutions.map(|count| count.to_string()) });
        for (&(key, _), work) in comparison.methods.iter().zip(&row.work) {
            object[key] = work.as_ref().map(ToString::to_string).into();
        }
        object
    };
    let status = if comparison.stop.is_some() { "stopped" } else { "solved" };
    json!({ "status": status, "sizes": comparison.rows.iter().map(row).collect::<Vec<_>>() })
}
