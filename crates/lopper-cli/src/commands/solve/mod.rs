//! `lopper queens`, `lopper sudoku` and the other solvers.

mod any;
mod crossword;
mod lines;
mod printer;
mod puzzles;
mod regex;
mod several;
mod timetable;

use crate::flags::{Limits, Model, Search};
use crate::interrupt;
use crate::output::{Exit, Output, time};
use crate::problem::Problem;
use crate::progress::Meter;
use crate::{arguments, files};
use anyhow::{Context, ensure};
use lopper::{Order, Progress, Status, Stop};
use lopper_problems::{Answer, Instance, Request, Solver, Summary, Want};
use lopper_view::text::grouped;
use printer::{Printer, conclusion, exit_code};
use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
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
    /// Also write the solution to a file, or to several: .svg, .png or .pdf; for a crossword also
    /// .txt, .ipuz or .puz; for a timetable also .csv or .html
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["all", "count"])]
    output: Vec<PathBuf>,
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
        let stop = &interrupt::is_due;
        Ok(if self.takes_the_quickest() {
            instance.solver_until(self.want(), stop)
        } else {
            instance.model_until(self.model.style(), stop)?
        })
    }

    /// Refuses a file of an unknown kind, before the work is done.
    fn check_outputs(&self, others: &[&str]) -> anyhow::Result<()> {
        let known = [others, &files::PICTURES].concat();
        self.output.iter().try_for_each(|path| files::prepare(path, &known).map(drop))
    }

    /// `contents` gives a file's bytes from its extension. One that fails does not stop the others.
    fn write(&self, contents: impl Fn(&str) -> anyhow::Result<Vec<u8>>) -> anyhow::Result<()> {
        let write = |path: &PathBuf| {
            let bytes = contents(&files::kind(path))
                .with_context(|| format!("cannot write {}", path.display()))?;
            files::write_bytes(path, &bytes)
        };
        self.output.iter().map(write).collect::<Vec<_>>().into_iter().collect()
    }
}

/// The files that a solution can be written to.
trait Formats {
    /// Their extensions, but for those of pictures.
    const OTHERS: &[&str] = &[];

    fn contents(&self, answer: &dyn Answer, extension: &str) -> anyhow::Result<Vec<u8>> {
        files::encode(extension, answer.picture()?)
    }
}

struct Pictures;

impl Formats for Pictures {}

pub fn run(problem: &Problem<Flags>, output: &mut Output) -> anyhow::Result<Exit> {
    match problem {
        Problem::Queens { any: true, seed, .. } => any::run(problem, seed.unwrap_or(0), output),
        Problem::Sudoku { puzzles, flags } => puzzles::run(puzzles, flags, output),
        Problem::WordSearch { word, words, .. } if word.len() > 1 || words.is_some() => {
            several::words(problem, word, words.as_deref(), output)
        }
        Problem::Crossword { puzzle, .. } => crossword::run(problem, puzzle.blank, output),
        Problem::Timetable { exams, .. } => timetable::run(problem, exams, output),
        Problem::Regex { search, flags } => regex::run(problem, search, flags, output),
        _ => {
            let given = problem.load()?;
            given.tell(output)?;
            one(|| given.flags.solver(&given.instance), given.flags, &Pictures, output)
        }
    }
}

/// Making the solver is part of the time that is told, as it may find a guide.
fn one<F: Formats>(
    solver: impl FnOnce() -> anyhow::Result<Box<dyn Solver>>,
    flags: &Flags,
    formats: &F,
    output: &mut Output,
) -> anyhow::Result<Exit> {
    flags.check_outputs(F::OTHERS)?;
    let mut request = flags.request()?;
    let (began, solver) = (Instant::now(), solver()?);
    let (want, is_depth_first) = (request.want, request.order == Order::DepthFirst);
    ensure!(request.threads == 1 || is_depth_first, "only the order dfs can use several threads");
    // Threads change nothing in a count but its time. They would reorder a list, and split a memo.
    let has_memo = request.memoize || solver.has_memo();
    if want == Want::Count && is_depth_first && !has_memo && flags.limits.node_limit.is_none() {
        request.threads = flags.limits.threads.unwrap_or_else(cores);
    }

    request.time_limit = interrupt::time_left();
    let json = output.json;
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
        // Any other search goes on for its exit code and its files.
        if printer.borrow().output.is_closed() && want == Want::All {
            return ControlFlow::Break(());
        }
        interrupt::flow()
    };
    let mut painted = None;
    let mut found = |answer: &dyn Answer| {
        let mut printer = printer.borrow_mut();
        let mut flow = printer.solution(|| answer.json(), || answer.lines());
        if want != Want::Count {
            printer.output.boundary("],\"status\":\"stopped\"}\n");
        }
        // A picture can take longer than is left, so the answer goes out first.
        if painted.is_none() && !flags.output.is_empty() {
            flow = printer.attempt(|printer| printer.output.flush());
            painted = Some(flags.write(|extension| formats.contents(answer, extension)));
        }
        flow
    };
    let summary = solver.solve(&Request { watch: Some(&watch), ..request }, &mut found)?;
    drop(meter);

    let printed = printer.into_inner().close(&summary)?;
    conclude(&summary, want, printed, began, output)?;
    output.flush()?;
    painted.transpose()?;
    let is_unread = output.is_closed() && summary.status == Status::Stopped(Stop::Caller);
    if is_unread && summary.count > 0 && !interrupt::happened() {
        return Ok(Exit::Answered);
    }
    Ok(exit_code(&summary, want))
}

/// Ends the JSON's line, or says how a search ended.
fn conclude(
    summary: &Summary,
    want: Want,
    printed: u64,
    began: Instant,
    output: &mut Output,
) -> io::Result<()> {
    if output.json {
        return writeln!(output);
    }
    let work = format!("{} tried in {}", grouped(summary.stats.tried), time(began.elapsed()));
    let gap = if printed > 0 { "\n" } else { "" };
    writeln!(output, "{gap}{} ({work}).", conclusion(summary, want))?;
    summary.obstacle.iter().try_for_each(|obstacle| writeln!(output, "{obstacle}"))
}
