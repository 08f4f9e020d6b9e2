//! `lopper queens`, `lopper sudoku` and the other solvers.

mod any;
mod printer;
mod puzzles;
mod several;

use crate::flags::{Limits, Model, Search};
use crate::interrupt::Interrupt;
use crate::output::{Exit, Output, time};
use crate::problem::Problem;
use crate::progress::Meter;
use crate::{arguments, files};
use anyhow::{Context, ensure};
use lopper::{Order, Progress};
use lopper_problems::{Answer, Instance, Request, Solver, Want};
use lopper_view::text::grouped;
use printer::{Printer, conclusion, exit_code};
use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Instant;

#[derive(clap::Args)]
pub struct Flags {
    /// Only count the solutions
    #[arg(long, conflicts_with = "all", help_heading = "Search")]
    count: bool,
    /// Find up to two solutions, and so whether there is just one
    #[arg(long, conflicts_with_all = ["all", "count"], help_heading = "Search")]
    unique: bool,
    /// Also draw the solution to a file: .svg, .png or .pdf
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["all", "count"])]
    output: Option<PathBuf>,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    model: Model,
    #[command(flatten)]
    limits: Limits,
    /// Stop when live nodes take this many MiB, and let a memo grow no larger
    #[arg(long, value_name = "MIB", default_value = "1024", help_heading = "Limits")]
    #[arg(value_parser = |text: &str| arguments::whole_number(text, 1..=usize::MAX >> 20))]
    memory_limit: usize,
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

impl Flags {
    fn want(&self) -> Want {
        match (self.count, self.search.all, self.unique) {
            (true, ..) => Want::Count,
            (_, true, _) => Want::All,
            (.., true) => Want::Unique,
            _ => Want::First,
        }
    }

    /// On one thread, unless more were asked for.
    fn request(&self) -> anyhow::Result<Request<'static>> {
        let (order, memoize) = (self.search.order()?, self.search.memoize);
        let (prune, memory_limit) = (!self.search.no_prune, Some(self.memory_limit << 20));
        Ok(Request { order, prune, memoize, memory_limit, ..self.limits.request(self.want()) })
    }

    /// Whether the choice of model is left to lopper. Brute force needs the textbook's: a quick one
    /// offers only candidates that pass.
    fn takes_the_quickest(&self) -> bool {
        !self.model.is_chosen() && !self.search.no_prune
    }

    fn solver(&self, instance: &Instance) -> anyhow::Result<Box<dyn Solver>> {
        Ok(if self.takes_the_quickest() {
            instance.solver(self.want())
        } else {
            instance.model(self.model.style())?
        })
    }

    /// The kind of picture that is wanted, if any is.
    fn picture_format(&self) -> anyhow::Result<Option<String>> {
        self.output.as_ref().map(|path| files::extension(path, &files::PICTURES)).transpose()
    }

    fn paint(
        &self,
        picture: impl FnOnce() -> Result<String, lopper_view::Error>,
    ) -> anyhow::Result<()> {
        let Some((path, format)) = self.output.as_ref().zip(self.picture_format()?) else {
            return Ok(());
        };
        files::write(
            path,
            &format,
            picture().with_context(|| format!("cannot write {}", path.display()))?,
        )
    }
}

pub fn run(problem: &Problem<Flags>, output: &mut Output) -> anyhow::Result<Exit> {
    match problem {
        Problem::Queens { any: true, seed, .. } => any::run(problem, seed.unwrap_or(0), output),
        Problem::Sudoku { file, flags } => puzzles::run(file, flags, output),
        Problem::WordSearch { word, words, .. } if word.len() > 1 || words.is_some() => {
            several::words(problem, word, words.as_deref(), output)
        }
        _ => {
            let given = problem.load()?;
            one(|| given.flags.solver(&given.instance), given.flags, output)
        }
    }
}

/// Making the solver is part of the time that is told, as it may find a guide.
fn one(
    solver: impl FnOnce() -> anyhow::Result<Box<dyn Solver>>,
    flags: &Flags,
    output: &mut Output,
) -> anyhow::Result<Exit> {
    flags.picture_format()?;
    let mut request = flags.request()?;
    let (began, solver) = (Instant::now(), solver()?);
    let (want, is_depth_first) = (request.want, request.order == Order::DepthFirst);
    ensure!(request.threads == 1 || is_depth_first, "only the order dfs can use several threads");
    // Threads change nothing in a count but its time. They would reorder a list, and split a memo.
    let has_memo = request.memoize || solver.has_memo();
    if want == Want::Count && is_depth_first && !has_memo && flags.limits.node_limit.is_none() {
        request.threads = flags.limits.threads.unwrap_or_else(cores);
    }

    let (interrupt, json) = (Interrupt::catch()?, output.json);
    let printer = RefCell::new(Printer::new(&mut *output, json, want));
    let meter = RefCell::new(Meter::default());
    let shares_the_screen = want == Want::All && io::stdout().is_terminal();
    let watch = |progress: Progress| {
        let elapsed = began.elapsed();
        match progress.fraction.filter(|_| matches!(want, Want::All | Want::Count)) {
            _ if shares_the_screen => {}
            Some(done) => meter.borrow_mut().show(done, elapsed),
            None => meter.borrow_mut().show_tries(progress.stats.tried, elapsed),
        }
        printer.borrow_mut().attempt(|printer| printer.output.flush())?;
        interrupt.flow()
    };
    let mut painted = None;
    let mut found = |answer: &dyn Answer| {
        painted.get_or_insert_with(|| flags.paint(|| answer.picture()));
        printer.borrow_mut().solution(|| answer.json(), || answer.lines())
    };
    let summary = solver.solve(&Request { watch: Some(&watch), ..request }, &mut found)?;
    drop(meter);

    let printed = printer.into_inner().close(&summary)?;
    if json {
        writeln!(output)?;
    } else {
        let work = format!("{} tried in {}", grouped(summary.stats.tried), time(began.elapsed()));
        let gap = if printed > 0 { "\n" } else { "" };
        writeln!(output, "{gap}{} ({work}).", conclusion(&summary, want))?;
        summary.obstacle.iter().try_for_each(|obstacle| writeln!(output, "{obstacle}"))?;
    }
    output.flush()?;
    painted.transpose()?;
    Ok(exit_code(&summary, want))
}
