//! Flags that several commands share. They are global, so they may stand before or after a problem.

use crate::problem::{Given, Problem};
use crate::{arguments, interrupt};
use anyhow::{bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use lopper::{Order, Ties};
use lopper_problems::input::Input;
use lopper_problems::queens::SafetyTest;
use lopper_problems::{Heuristics, Instance, Request, Space, Style, Want};
use lopper_view::text::grouped;
use lopper_view::{MAX_NODES, Numbering, Options, TableFormat};
use std::time::{Duration, Instant};

/// Reads one of some names as the value beside it.
fn one_of<T: Copy + Send + Sync + 'static>(
    choices: Vec<(&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let names = PossibleValuesParser::new(choices.iter().map(|&(name, _)| name));
    names.map(move |given| {
        choices.iter().find(|(name, _)| *name == given).expect("a possible value").1
    })
}

fn name_of<T: PartialEq>(named: [(&'static str, T); 2], value: T) -> &'static str {
    named[usize::from(named[1].1 == value)].0
}

pub fn table_format() -> impl TypedValueParser<Value = TableFormat> {
    use TableFormat::*;
    one_of(vec![("text", Text), ("markdown", Markdown), ("csv", Csv), ("latex", Latex)])
}

#[derive(Args)]
#[command(next_help_heading = "Model")]
pub struct Model {
    /// The state space: rows (the default) or permutations for queens; fixed (the default) or
    /// variable for subsets
    #[arg(long, global = true, value_parser = one_of(Space::ALL.map(|space| (space.name(), space)).into()))]
    space: Option<Space>,
    /// How queens tests a square: scan (the default) is O(n), and arrays O(1)
    #[arg(long, global = true, value_parser = one_of(SafetyTest::NAMED.into()))]
    test: Option<SafetyTest>,
    /// The heuristics to use: all, none, or a list. A name that the problem lacks shows those that it
    /// has [default: all to solve, none to show]
    #[arg(long, global = true, value_name = "LIST")]
    heuristics: Option<Heuristics>,
    /// Use every heuristic but these
    #[arg(long, global = true, value_name = "LIST")]
    without: Option<Heuristics>,
}

impl Model {
    pub fn style(&self) -> Style {
        let heuristics =
            self.heuristics.or(self.without.map(|_| Heuristics::ALL)).unwrap_or_default();
        Style {
            space: self.space,
            test: self.test,
            heuristics: heuristics.without(self.without.unwrap_or_default()),
        }
    }

    /// Whether any of these flags was given.
    pub fn is_chosen(&self) -> bool {
        self.space.is_some() || self.test.is_some() || self.heuristics.or(self.without).is_some()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Stop after this long, with exit code 3
    #[arg(long, global = true, value_name = "SECONDS", value_parser = arguments::seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// Stop after trying this many candidates, with exit code 3
    #[arg(
        long,
        global = true,
        alias = "step-limit",
        value_name = "N",
        allow_negative_numbers = true
    )]
    pub node_limit: Option<u64>,
    /// Threads to use. A trace or a tree can have only one [default: all cores for --count, else one]
    #[arg(long, global = true, value_name = "T", value_parser = arguments::threads, allow_negative_numbers = true)]
    pub threads: Option<usize>,
}

impl Limits {
    pub fn request(&self, want: Want) -> Request<'static> {
        Request {
            threads: self.threads.unwrap_or(1),
            time_limit: interrupt::time_left(),
            node_limit: self.node_limit.unwrap_or(u64::MAX),
            ..Request::new(want)
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum OrderName {
    /// Backtracking
    Dfs,
    /// FIFO branch and bound
    #[value(alias = "fifo")]
    Bfs,
    /// LIFO branch and bound
    #[value(alias = "lifo")]
    DSearch,
    /// The live node with the least bound first
    LeastCost,
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct Search {
    /// Every solution, or every optimal one, not only the first
    #[arg(long, global = true)]
    pub all: bool,
    /// Which node is expanded next
    #[arg(long, global = true, default_value = "dfs")]
    order: OrderName,
    /// Which of equally cheap live nodes least-cost takes first [default: newest]
    #[arg(long, global = true)]
    #[arg(value_parser = one_of(vec![("newest", Ties::Newest), ("oldest", Ties::Oldest)]))]
    ties: Option<Ties>,
    /// Brute force: test only whole tuples
    #[arg(long, global = true)]
    pub no_prune: bool,
    /// Skip states met before (subsets, subset-sum, knapsack, grid-paths)
    #[arg(long, global = true, conflicts_with = "no_prune")]
    pub memoize: bool,
}

impl Search {
    pub fn order(&self) -> anyhow::Result<Order> {
        let order = match self.order {
            OrderName::Dfs => Order::DepthFirst,
            OrderName::Bfs => Order::Fifo,
            OrderName::DSearch => Order::DSearch,
            OrderName::LeastCost => Order::LeastCost(self.ties.unwrap_or_default()),
        };
        let is_by_cost = matches!(order, Order::LeastCost(_));
        ensure!(self.ties.is_none() || is_by_cost, "--ties needs --order least-cost");
        ensure!(!self.memoize || order == Order::DepthFirst, "--memoize needs the order dfs");
        Ok(order)
    }
}

/// The flags of `trace`, `tree` and `check`.
#[derive(Args)]
#[command(next_help_heading = "Conventions")]
pub struct Shown {
    /// The whole state space, with no bounding
    #[arg(long, global = true, conflicts_with = "memoize")]
    pub full: bool,
    /// Number nodes as in the full tree, or as they are generated [default: full with --space
    /// permutations or --full, else generated]
    #[arg(long, global = true)]
    #[arg(value_parser = one_of(Numbering::NAMED.into()))]
    numbering: Option<Numbering>,
    /// What rows, columns, items and vertices count from
    #[arg(long, global = true, default_value = "1", value_parser = one_of(vec![("0", 0usize), ("1", 1)]))]
    base: usize,
    #[command(flatten)]
    pub model: Model,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    pub limits: Limits,
}

impl Shown {
    /// The flags that were given to choose a search or its conventions.
    pub fn given(&self) -> impl Iterator<Item = &'static str> {
        let Self { model, search, .. } = self;
        let flags = [
            ("--all", search.all),
            ("--full", self.full),
            ("--numbering", self.numbering.is_some()),
            ("--base", self.base != 1),
            ("--space", model.space.is_some()),
            ("--test", model.test.is_some()),
            ("--heuristics", model.heuristics.is_some()),
            ("--without", model.without.is_some()),
            ("--order", !matches!(search.order, OrderName::Dfs)),
            ("--ties", search.ties.is_some()),
            ("--no-prune", search.no_prune),
            ("--memoize", search.memoize),
            ("--node-limit", self.limits.node_limit.is_some()),
        ];
        flags.into_iter().filter_map(|(flag, is_given)| is_given.then_some(flag))
    }

    /// Reads a problem, and refuses any flag that its search would not use.
    pub fn load<'a, F: Args>(&self, problem: &'a Problem<F>) -> anyhow::Result<Given<'a, F>> {
        let has_own_memo = matches!(problem, Problem::Regex { .. });
        ensure!(
            !(self.search.memoize && has_own_memo),
            "a pattern keeps its own memo; leave --memoize out"
        );
        problem.load_for(self.model.style().heuristics)
    }

    /// For a command that records a search, whose steps must come in one order.
    pub fn refuse_threads(&self) -> anyhow::Result<()> {
        match self.limits.threads {
            Some(2..) => bail!("a search that is shown runs on one thread; leave --threads out"),
            _ => Ok(()),
        }
    }

    pub fn options(&self) -> anyhow::Result<Options<'static>> {
        let textbook = self.full || self.model.space == Some(Space::Permutations);
        Ok(Options {
            order: self.search.order()?,
            all: self.search.all || self.full,
            prune: !(self.search.no_prune || self.full),
            memoize: self.search.memoize,
            numbering: self.numbering.unwrap_or(if textbook {
                Numbering::Full
            } else {
                Numbering::Generated
            }),
            base: self.base,
            boards: false,
            node_limit: self.limits.node_limit,
            deadline: interrupt::time_left().and_then(|left| Instant::now().checked_add(left)),
            interrupted: Some(&interrupt::happened),
            oracle: None,
        })
    }

    /// A problem's fields, with these conventions as a share link names them.
    pub fn added_to(&self, input: Input, instance: &Instance) -> anyhow::Result<Input> {
        let options = self.options()?;
        let order = self.search.order.to_possible_value();
        let heuristics = self.model.style().heuristics.among(instance.heuristics())?;
        Ok(input
            .essentials(instance)
            .maybe("heuristics", (!heuristics.is_empty()).then_some(heuristics))
            .maybe("space", self.model.space.map(Space::name))
            .maybe("test", self.model.test.map(|test| name_of(SafetyTest::NAMED, test)))
            .maybe("order", order.as_ref().map(|order| order.get_name()))
            .maybe("ties", (self.search.ties == Some(Ties::Oldest)).then_some("oldest"))
            .maybe("all", options.all.then_some("yes"))
            .maybe("prune", (!options.prune).then_some("no"))
            .maybe("memoize", options.memoize.then_some("yes"))
            .maybe("limit", options.node_limit.map(|_| options.recorded_nodes()))
            .with("numbering", name_of(Numbering::NAMED, options.numbering))
            .with("base", options.base))
    }

    /// What to tell of a recording that reached its node limit.
    pub fn advice_on_cut(options: &Options) -> String {
        let (limit, most) = (grouped(options.recorded_nodes()), grouped(MAX_NODES));
        format!("The search was cut after {limit} tries. --node-limit sets that, up to {most}.")
    }
}
