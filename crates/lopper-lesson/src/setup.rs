//! A search as a share link names it: a problem's fields, and the conventions to show it by.

use crate::forms;
use lopper::{Order, Stats, Status, Ties};
use lopper_problems::input::{self, Fault, Input};
use lopper_problems::queens::SafetyTest;
use lopper_problems::read::Reading;
use lopper_problems::{Instance, Marked, Marker, Request, Space, Style, Want};
use lopper_view::check::Verdict;
use lopper_view::replay::Replay;
use lopper_view::text::quoted;
use lopper_view::{Error, Numbering, Options};
use std::ops::ControlFlow;

/// The fields that any problem may have.
const CONVENTIONS: [&str; 12] = [
    "heuristics",
    "problem",
    "space",
    "test",
    "order",
    "ties",
    "all",
    "prune",
    "memoize",
    "base",
    "numbering",
    "limit",
];

/// A search that is ready to be shown.
pub struct Setup {
    /// The problem.
    pub instance: Instance,
    /// Its model.
    pub style: Style,
    /// The conventions.
    pub options: Options<'static>,
    /// How its text was understood, if it has one.
    pub read: String,
    /// What was odd in its text.
    pub warnings: Vec<String>,
}

/// What a whole depth-first search took.
pub struct Work {
    /// Its tries, choices and undos.
    pub stats: Stats,
    /// What it found.
    pub solutions: u128,
}

impl Setup {
    /// The defaults are those of the command line.
    ///
    /// # Errors
    /// If a field is unknown, cannot be read, or does not suit the problem.
    pub fn read(input: &Input) -> Result<Self, Fault> {
        let Reading { value: instance, how: read, warnings } = input.reading()?;
        let warnings = warnings.iter().map(Fault::to_string).collect();
        let own = forms::of(input.get("problem")).map_or(&[][..], |form| form.fields);
        let is_known = |name: &str| {
            CONVENTIONS.contains(&name)
                || own.iter().any(|field| field.name == name)
                || name == "no-memo" && matches!(instance, Instance::Regex(_))
        };
        if let Some(name) = input.0.keys().find(|name| !is_known(name)) {
            return Err(
                Error::Input(format!("this problem has no setting {}", quoted(name))).into()
            );
        }
        let style = Style {
            space: input.one_of("space", &Space::ALL.map(|space| (space.name(), space)))?,
            test: input.one_of("test", &SafetyTest::NAMED)?,
            heuristics: input.read("heuristics", str::parse)?,
        };
        let ties = input.one_of("ties", &[("newest", Ties::Newest), ("oldest", Ties::Oldest)])?;
        let orders = [
            ("dfs", Order::DepthFirst),
            ("bfs", Order::Fifo),
            ("d-search", Order::DSearch),
            ("least-cost", Order::LeastCost(ties.unwrap_or_default())),
        ];
        let numbering = input.one_of("numbering", &Numbering::NAMED)?;
        let options = Options {
            order: input.one_of("order", &orders)?.unwrap_or_default(),
            all: input.switch("all")? == Some(true),
            prune: input.switch("prune")? != Some(false),
            memoize: input.switch("memoize")? == Some(true),
            numbering: numbering.unwrap_or(match style.space {
                Some(Space::Permutations) => Numbering::Full,
                _ => Numbering::Generated,
            }),
            base: input.one_of("base", &[("0", 0), ("1", 1)])?.unwrap_or(1),
            // A browser's tab has no room for more than the default.
            node_limit: (input.optional("limit", input::size)?)
                .map(|limit| Options::default().recorded_nodes().min(limit as u64)),
            ..Options::default()
        };
        if options.memoize && !(options.prune && options.order == Order::DepthFirst) {
            let error = Error::Input("memoizing needs the order depth first, and pruning".into());
            return Err(Fault { field: "memoize", error });
        }
        Ok(Self { instance, style, options, read, warnings })
    }

    /// The fields that it was read from, with only what the search needs: for a link.
    pub fn essentials(&self, input: &Input) -> Input {
        let conventions = CONVENTIONS.iter().filter_map(|&name| Some((name, input.0.get(name)?)));
        conventions
            .fold(input.essentials(&self.instance), |bare, (name, value)| bare.with(name, value))
    }

    /// Records it.
    ///
    /// # Errors
    /// If the conventions do not suit the problem.
    pub fn replay(&self) -> Result<Replay, Error> {
        Replay::new(self.instance.model(self.style)?, self.options)
    }

    /// Runs it depth first, without a recording.
    ///
    /// # Errors
    /// If the conventions do not suit the problem.
    pub fn work(&self) -> Result<Work, Error> {
        let want = if self.options.all { Want::Count } else { Want::First };
        let request = Request { prune: self.options.prune, ..Request::new(want) };
        let summary =
            self.instance.model(self.style)?.solve(&request, &mut |_| ControlFlow::Continue(()))?;
        Ok(Work { stats: summary.stats, solutions: summary.count })
    }

    /// A right answer to a task.
    ///
    /// # Errors
    /// If the conventions do not suit the problem.
    pub fn key(&self, task: Marked) -> Result<String, Error> {
        let lines: Vec<String> = match task {
            Marked::Count => vec![self.count()?.to_string()],
            Marked::Solution => {
                let mut key = "none".to_string();
                self.instance.solver(Want::First).solve(
                    &Request::new(Want::First),
                    &mut |answer| {
                        key = answer.json().to_string().replace(',', ", ").replace('"', "");
                        ControlFlow::Continue(())
                    },
                )?;
                vec![key]
            }
            Marked::Order => {
                let nodes = self.replay()?.recording.nodes;
                vec![lopper_view::text::joined(nodes.iter().map(|node| node.id), ", ")]
            }
            Marked::Trace => {
                let line = |node: lopper_view::Node| {
                    format!("{} {}", node.coordinates, if node.accepted { "yes" } else { "no" })
                };
                self.replay()?.recording.nodes.iter().skip(1).map(line).collect()
            }
        };
        Ok(lines.join("\n"))
    }

    /// The verdict on a learner's answer to a task.
    ///
    /// # Errors
    /// If the answer cannot be read.
    pub fn mark(&self, task: Marked, text: &str) -> Result<Verdict, Error> {
        Marker::new(&self.instance, self.style)?.mark(task, text, &self.options)
    }

    fn count(&self) -> Result<u128, Error> {
        let solver = self.instance.solver(Want::Count);
        let summary =
            solver.solve(&Request::new(Want::Count), &mut |_| ControlFlow::Continue(()))?;
        match summary.status {
            Status::Stopped(stop) => Err(Error::Stopped(stop)),
            _ => Ok(summary.count),
        }
    }
}
