//! `lopper compare`.

use crate::files::{PICTURES, TABLES};
use crate::flags::{Limits, Model};
use crate::output::{Digits, Exit, Output};
use crate::problem::{NoFlags, ProblemArgs};
use crate::{files, flags, interrupt};
use lopper_catalog::compare::{Comparison, Row, compare};
use lopper_model::text::{grouped, readable};
use lopper_model::{Request, Want};
use lopper_view::picture::{Plot, Series};
use lopper_view::{Table, TableFormat};
use serde::Serialize;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

/// Brute force is counted from the form of its tree, but pruning has to be run.
const DEFAULT_TIME: Duration = Duration::from_secs(10);

const INTRODUCTION: &str = "\
This prints how many candidates each method tries, for each size up to the one that you give. The \
work of brute force is calculated, and the pruned searches are run.

Example:
  lopper compare {problem}";

const TIME_LIMIT: &str =
    "Stop after this long, with exit code 3 [default: 10, unless --node-limit is given]";

#[derive(clap::Args)]
#[command(before_help = INTRODUCTION, mut_arg("time_limit", |it| it.help(TIME_LIMIT)))]
pub struct Arguments {
    #[command(subcommand)]
    problem: ProblemArgs<NoFlags>,
    /// Write the table in this markup [default: text]
    #[arg(long, global = true, value_name = "MARKUP", value_parser = flags::table_format())]
    to: Option<TableFormat>,
    /// Write a plot to this .svg, .png or .pdf file, or the table to this .txt, .md, .csv or .tex file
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
    let loaded = arguments.problem.load()?;
    match arguments.to.filter(|&to| to != TableFormat::Text && extension.is_none()) {
        Some(_) => loaded.tell_aside(output),
        None => loaded.tell(output)?,
    }
    let problem = loaded.problem;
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
        (true, _) => output.print_json(&to_json(&comparison)),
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
    let (work, search) = match comparison {
        Comparison { is_of_a_memo: true, .. } => (
            "The steps to search the text, with its middle cut out to leave n characters.".into(),
            "A",
        ),
        Comparison { has_costs, .. } => {
            let aim = if *has_costs { "a best solution and to prove it" } else { "every solution" };
            let sizes = if has_sizes(comparison) { ", for each size n" } else { "" };
            let counted = if *has_costs { " Only the best solutions are counted." } else { "" };
            (format!("The work to find {aim}{sizes}.{counted}"), "The pruned")
        }
    };
    let stopped = comparison.stop.map(|stop| {
        let lack = if has_sizes(comparison) { "the larger sizes have" } else { "there is" };
        format!("{search} search was stopped by {stop}, so {lack} no figure for it.")
    });
    [work].into_iter().chain(stopped).collect()
}

fn has_sizes(comparison: &Comparison) -> bool {
    comparison.rows.iter().any(|row| row.n.is_some())
}

fn table(comparison: &Comparison, every_digit: bool) -> Table {
    let number = |digits: Option<String>| {
        digits.map(if every_digit { grouped } else { readable }).unwrap_or_default()
    };
    let row = |row: &Row| {
        let work = row.work.iter().map(|work| work.as_ref().map(ToString::to_string));
        (row.n.map(|n| Some(n.to_string())))
            .into_iter()
            .chain(work)
            .chain([row.solutions.map(|count| count.to_string())])
            .map(number)
            .collect()
    };
    let names = comparison.methods.iter().map(|&(_, name)| name);
    let size = has_sizes(comparison).then_some("n");
    Table {
        title: heading(comparison),
        before: remarks(comparison),
        headings: size.into_iter().chain(names).chain(["solutions"]).map(String::from).collect(),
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
        size: "n",
        series: comparison.methods.iter().enumerate().map(series).collect(),
    }
}

#[derive(Serialize)]
struct Json {
    status: &'static str,
    sizes: Vec<SizeJson>,
}

#[derive(Serialize)]
struct SizeJson {
    n: Option<usize>,
    solutions: Option<Digits>,
    /// The work of each method, under the method's own key.
    #[serde(flatten)]
    work: BTreeMap<&'static str, Option<String>>,
}

fn to_json(comparison: &Comparison) -> Json {
    let size = |row: &Row| {
        let work = row.work.iter().map(|work| work.as_ref().map(ToString::to_string));
        let work = comparison.methods.iter().map(|&(key, _)| key).zip(work).collect();
        SizeJson { n: row.n, solutions: row.solutions.map(Digits), work }
    };
    let status = if comparison.stop.is_some() { "stopped" } else { "solved" };
    Json { status, sizes: comparison.rows.iter().map(size).collect() }
}
