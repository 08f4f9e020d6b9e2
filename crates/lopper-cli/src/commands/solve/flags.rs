//! The flags that every solver has.

use crate::flags::{Limits, Model, Search};
use crate::problem::ExtraFlags;
use crate::{arguments, interrupt};
use lopper_catalog::Settings;
use lopper_model::{Instance, Request, Solver, Spec, Want};
use std::path::PathBuf;

const THREADS: &str =
    "Search on this many threads [default: all cores for --count, and otherwise 1]";

#[derive(clap::Args)]
#[command(mut_arg("threads", |it| it.help(THREADS)))]
pub struct Flags {
    /// Count the solutions, and do not print them
    #[arg(long, conflicts_with = "all", help_heading = "Search")]
    count: bool,
    /// Find up to two solutions, which shows whether there is just one
    #[arg(long, conflicts_with_all = ["all", "count"], help_heading = "Search")]
    unique: bool,
    /// Also write the solution to this file
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["all", "count"])]
    output: Vec<PathBuf>,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    model: Model,
    #[command(flatten)]
    limits: Limits,
    /// Stop when the nodes that wait to be expanded take this many MiB. A memo grows no larger than
    /// this either
    #[arg(long, value_name = "MIB", default_value = "1024", help_heading = "Limits")]
    #[arg(value_parser = |text: &str| arguments::whole_number(text, 1..=usize::MAX >> 20))]
    memory_limit: usize,
}

impl ExtraFlags for Flags {
    const SOLVES: bool = true;
}

/// What those flags ask of one problem.
pub struct Task<'a> {
    pub spec: &'static Spec,
    pub settings: Settings,
    pub want: Want,
    /// The threads, if the user named a number.
    pub threads: Option<usize>,
    /// In bytes.
    pub memory_limit: usize,
    pub outputs: &'a [PathBuf],
}

impl Flags {
    pub fn task(&self, spec: &'static Spec) -> anyhow::Result<Task<'_>> {
        Ok(Task {
            spec,
            settings: self.search.settings(self.model.style(spec)?, &self.limits)?,
            want: match (self.count, self.search.all, self.unique) {
                (true, ..) => Want::Count,
                (_, true, _) => Want::All,
                (.., true) => Want::Unique,
                _ => Want::First,
            },
            threads: self.limits.threads,
            memory_limit: self.memory_limit << 20,
            outputs: &self.output,
        })
    }
}

impl Task<'_> {
    /// Its search, with the time that is left. It has one thread unless more were asked for.
    pub fn request(&self) -> Request<'static> {
        Request {
            threads: self.threads.unwrap_or(1),
            time_limit: interrupt::time_left(),
            memory_limit: Some(self.memory_limit),
            ..self.settings.request(self.want)
        }
    }

    /// The threads for work that gains by every core.
    pub fn all_threads(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    pub fn solver(&self, instance: &dyn Instance) -> anyhow::Result<Box<dyn Solver>> {
        Ok(match self.settings.solving_style() {
            Some(style) => instance.model(style, &interrupt::is_due)?,
            None => instance.solver(self.want, self.spec.heuristics, &interrupt::is_due)?,
        })
    }
}
