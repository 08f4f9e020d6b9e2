//! The arguments of the problems whose files can have several layouts, with the flags that pick one.

use super::Sources;
use clap::builder::PossibleValuesParser;
use lopper_problems::input::{Input, TEXT};
use lopper_problems::read::number::Mark;
use lopper_problems::{graph, knapsack, tsp};
use std::path::PathBuf;

const HEADING: &str = "Reading";

fn names<T>(named: &[(&'static str, T)]) -> PossibleValuesParser {
    PossibleValuesParser::new(named.iter().map(|&(name, _)| name))
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Decimals {
    /// The decimal mark, where a number such as 1,200 could have either
    #[arg(long, value_name = "MARK", value_parser = names(&Mark::NAMED), help_heading = HEADING)]
    pub decimal: Option<String>,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Graph {
    /// A list of edges such as "WA NT", a list of each vertex's neighbours, an adjacency matrix, or a
    /// DIMACS, HCP or Matrix Market file
    file: PathBuf,
    /// What the rows are, where the file could be read in two ways
    #[arg(long, value_parser = names(&graph::LAYOUTS), help_heading = HEADING)]
    layout: Option<String>,
    /// What the first line is, where that is unclear: a title, the counts of vertices and edges, or
    /// a row like the others
    #[arg(long, value_name = "KIND", value_parser = names(&graph::FIRST_LINES), help_heading = HEADING)]
    first_line: Option<String>,
    /// Whether the vertices are only those that are listed, or all the numbers up to the highest
    #[arg(long, value_name = "WHICH", value_parser = names(&graph::VERTICES), help_heading = HEADING)]
    vertices: Option<String>,
}

impl Graph {
    pub fn input(&self, problem: &str, sources: &mut Sources) -> anyhow::Result<Input> {
        Ok(Input::of(problem)
            .with(TEXT, sources.read(TEXT, &self.file)?)
            .maybe("layout", self.layout.as_ref())
            .maybe("first-line", self.first_line.as_ref())
            .maybe("vertices", self.vertices.as_ref()))
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Knapsack {
    /// A line "n capacity" and then "value weight" for each item, or a sheet with headings such as
    /// item, weight and value
    file: PathBuf,
    /// The capacity, for a file that has none or in place of the file's
    #[arg(long, value_name = "WEIGHT", allow_negative_numbers = true)]
    capacity: Option<String>,
    /// For a file with no headings: the order of the two numbers of an item, or of the two rows.
    /// CSES has weights-values
    #[arg(long, value_parser = names(&knapsack::LAYOUTS), help_heading = HEADING)]
    layout: Option<String>,
    /// The heading of the values [default: one such as value or profit]
    #[arg(long, value_name = "HEADING", help_heading = HEADING)]
    value_column: Option<String>,
    /// The heading of the weights [default: one such as weight or size]
    #[arg(long, value_name = "HEADING", help_heading = HEADING)]
    weight_column: Option<String>,
    #[command(flatten)]
    decimals: Decimals,
}

impl Knapsack {
    pub fn input(&self, sources: &mut Sources) -> anyhow::Result<Input> {
        Ok(Input::of("knapsack")
            .with(TEXT, sources.read(TEXT, &self.file)?)
            .maybe("capacity", self.capacity.as_ref())
            .maybe("layout", self.layout.as_ref())
            .maybe("value-column", self.value_column.as_ref())
            .maybe("weight-column", self.weight_column.as_ref())
            .maybe("decimal", self.decimals.decimal.as_ref()))
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Tsp {
    /// A square matrix of costs, a list of coordinates, a list of roads, or a TSPLIB file
    file: PathBuf,
    /// What the rows are, where the file could be read in two ways
    #[arg(long, value_parser = names(&tsp::LAYOUTS), help_heading = HEADING)]
    layout: Option<String>,
    /// Whether a 0 between two places in a matrix is a cost, or means that there is no road
    #[arg(long, value_name = "MEANING", value_parser = names(&tsp::ZEROS), help_heading = HEADING)]
    zero: Option<String>,
    /// The same for a negative number, such as -1
    #[arg(long, value_name = "MEANING", value_parser = names(&tsp::ZEROS), help_heading = HEADING)]
    negative: Option<String>,
    #[command(flatten)]
    decimals: Decimals,
}

impl Tsp {
    pub fn input(&self, sources: &mut Sources) -> anyhow::Result<Input> {
        Ok(Input::of("tsp")
            .with(TEXT, sources.read(TEXT, &self.file)?)
            .maybe("layout", self.layout.as_ref())
            .maybe("zero", self.zero.as_ref())
            .maybe("negative", self.negative.as_ref())
            .maybe("decimal", self.decimals.decimal.as_ref()))
    }
}
