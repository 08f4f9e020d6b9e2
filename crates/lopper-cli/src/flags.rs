//! Flags that several commands share. They are global, so they may stand before or after a problem.

use crate::problem::{LoadedProblem, ProblemArgs};
use crate::{arguments, interrupt};
use anyhow::{bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, ValueEnum};
use lopper::{Order, Ties};
use lopper_catalog::{REPLAY, Settings, TIES};
use lopper_model::input::Input;
use lopper_model::text::grouped;
use lopper_model::{Request, Spec, Style, Usage, Want};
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

pub fn table_format() -> impl TypedValueParser<Value = TableFormat> {
    use TableFormat::*;
    one_of(vec![("text", Text), ("markdown", Markdown), ("csv", Csv), ("latex", Latex)])
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct Model {
    /// Choose the state space, which decides what a node's children are
    #[arg(long, global = true)]
    space: Option<String>,
    /// Choose how each candidate is tested
    #[arg(long, global = true)]
    test: Option<String>,
    /// Use these heuristics, with commas between them, or say all or none. The help of each problem
    /// lists its own [default: none]
    #[arg(long, global = true, value_name = "LIST")]
    heuristics: Option<String>,
    /// Use every heuristic except these
    #[arg(long, global = true, value_name = "LIST")]
    without: Option<String>,
}

impl Model {
    /// The model that these flags choose, if any of them was given.
    pub fn style(&self, spec: &Spec) -> anyhow::Result<Option<Style>> {
        let input = Input::default()
            .maybe("space", self.space.as_ref())
            .maybe("test", self.test.as_ref())
            .maybe("heuristics", self.heuristics.as_ref())
            .maybe("without", self.without.as_ref());
        spec.style(&input).map_err(|fault| anyhow::anyhow!("--{}: {fault}", fault.field))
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
    /// Search on this many threads [default: 1]
    #[arg(long, global = true, value_name = "T", value_parser = arguments::threads, allow_negative_numbers = true)]
    pub threads: Option<usize>,
}

/// For a command that runs on one thread. It accepts `--threads 1`, and does not list the flag.
pub fn unlisted(flag: Arg) -> Arg {
    flag.hide(true)
}

impl Limits {
    /// For a command that cannot share its work. `what` says what it runs.
    pub fn refuse_threads(&self, what: &str) -> anyhow::Result<()> {
        let is_shared = self.threads.is_some_and(|threads| threads > 1);
        ensure!(!is_shared, "{what} runs on one thread; leave --threads out");
        Ok(())
    }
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
    /// Backtracking goes down into each child as soon as it is generated
    Dfs,
    /// FIFO branch and bound takes the oldest live node
    #[value(alias = "fifo")]
    Bfs,
    /// LIFO branch and bound takes the newest live node
    #[value(alias = "lifo")]
    DSearch,
    /// LC branch and bound takes the one with the best bound
    LeastCost,
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct Search {
    /// Find every solution, or every optimal one, and not only the first
    #[arg(long, global = true)]
    pub all: bool,
    /// Choose which node is expanded next
    #[arg(long, global = true, default_value = "dfs")]
    order: OrderName,
    /// Let least-cost take the newest (default) or oldest of equal nodes
    #[arg(long, global = true, value_name = "RULE", hide_possible_values = true)]
    #[arg(value_parser = one_of(TIES.into()))]
    ties: Option<Ties>,
    /// Use brute force, which tests only complete candidate solutions
    #[arg(long, global = true)]
    pub no_prune: bool,
    /// Remember the states that have been searched, and skip them when they recur
    #[arg(long, global = true, conflicts_with = "no_prune")]
    pub memoize: bool,
}

impl Search {
    pub fn settings(&self, style: Option<Style>, limits: &Limits) -> anyhow::Result<Settings> {
        let order = match self.order {
            OrderName::Dfs => Order::DepthFirst,
            OrderName::Bfs => Order::Fifo,
            OrderName::DSearch => Order::DSearch,
            OrderName::LeastCost => Order::LeastCost(self.ties.unwrap_or_default()),
        };
        let is_by_cost = matches!(order, Order::LeastCost(_));
        ensure!(self.ties.is_none() || is_by_cost, "--ties needs --order least-cost");
        let (all, prune, memoize, node_limit) =
            (self.all, !self.no_prune, self.memoize, limits.node_limit);
        Ok(Settings { style, order, all, prune, memoize, node_limit, ..Settings::default() }
            .checked()?)
    }
}

// The flags of the commands that show a search or mark one. Clap would take a doc comment here for
// the summary of each of those commands.
#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct ViewFlags {
    #[command(flatten)]
    search: Search,
    /// Generate the whole state space, with no pruning and no bounds
    #[arg(long, global = true, conflicts_with = "memoize", help_heading = "Search")]
    pub full: bool,
    #[command(flatten)]
    pub model: Model,
    /// Choose how nodes are numbered. "generated" counts them as the search makes them, and "full"
    /// gives each its number in the unpruned tree. By default the numbers are the textbook's
    #[arg(long, global = true, value_name = "RULE", help_heading = "Conventions")]
    #[arg(value_parser = one_of(Numbering::NAMED.into()), hide_possible_values = true)]
    numbering: Option<Numbering>,
    /// Count rows, columns, items and vertices from this number
    #[arg(long, global = true, value_name = "0|1", default_value = "1")]
    #[arg(value_parser = one_of(vec![("0", 0usize), ("1", 1)]), hide_possible_values = true)]
    #[arg(help_heading = "Conventions")]
    base: usize,
    #[command(flatten)]
    pub limits: Limits,
}

impl ViewFlags {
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
    pub fn load<F>(&self, named: &ProblemArgs<F>) -> anyhow::Result<(LoadedProblem, Settings)> {
        if let Some(flag) = self.given().next().filter(|_| named.spec.name == REPLAY.name) {
            bail!("a replay shows what the program did, so it takes no {flag}");
        }
        let mut settings = self.search.settings(self.model.style(named.spec)?, &self.limits)?;
        (settings.numbering, settings.base) = (self.numbering, self.base);
        if self.full {
            (settings.all, settings.prune) = (true, false);
            settings.numbering.get_or_insert(Numbering::Full);
        }
        let (style, request) = (Some(settings.shown_style()), settings.request(Want::First));
        named.vet(&Usage { is_solving: false, style, request, draws: false })?;
        Ok((named.load()?, settings))
    }

    /// For a command that records a search, whose steps must come in one order.
    pub fn refuse_threads(&self) -> anyhow::Result<()> {
        self.limits.refuse_threads("a search that is shown")
    }

    /// The search that these settings show, within the time that the command has left.
    pub fn options(settings: &Settings) -> Options<'static> {
        Options {
            deadline: interrupt::time_left().and_then(|left| Instant::now().checked_add(left)),
            watch: Some(&|_| interrupt::flow()),
            ..settings.options()
        }
    }

    /// The same search, for a problem that runs it itself.
    pub fn request(settings: &Settings) -> Request<'static> {
        let request = settings.request(if settings.all { Want::All } else { Want::First });
        Request {
            time_limit: interrupt::time_left(),
            watch: Some(&|_| interrupt::flow()),
            ..request
        }
    }

    /// What to tell of a recording that reached its node limit.
    pub fn advice_on_cut(options: &Options) -> String {
        let (limit, most) = (grouped(options.recorded_nodes()), grouped(MAX_NODES));
        format!("The search was cut after {limit} tries. --node-limit sets that, up to {most}.")
    }
}
