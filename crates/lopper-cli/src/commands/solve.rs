//! `lopper queens`, `lopper sudoku` and the other solvers.

use crate::arguments;
use crate::flags::{Limits, Model, Search};
use crate::interrupt::Interrupt;
use crate::output::{Exit, Output, stats_json, status_name, time};
use crate::problem::{Given, Problem};
use crate::progress::Meter;
use anyhow::ensure;
use lopper::{Order, Progress, Status};
use lopper_problems::{Answer, Request, Style, Summary, Want};
use lopper_view::text::{counted, grouped};
use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::Instant;

#[derive(clap::Args)]
pub struct Flags {
    /// Only count the solutions
    #[arg(long, conflicts_with = "all", help_heading = "Search")]
    count: bool,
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

impl Flags {
    fn request(&self) -> anyhow::Result<Request<'static>> {
        let want = match (self.count, self.search.all) {
            (true, _) => Want::Count,
            (_, true) => Want::All,
            _ => Want::First,
        };
        let (order, memoize) = (self.search.order()?, self.search.memoize);
        // Threads change nothing in a count but its time. They would reorder a list, and split a memo.
        let shareable = want == Want::Count
            && order == Order::DepthFirst
            && !memoize
            && self.limits.node_limit.is_none();
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.limits.threads.unwrap_or_else(|| if shareable { cores() } else { 1 });
        ensure!(
            threads == 1 || order == Order::DepthFirst,
            "only the order dfs can use several threads"
        );
        let (prune, memory_limit) = (!self.search.no_prune, Some(self.memory_limit << 20));
        Ok(Request { order, prune, memoize, threads, memory_limit, ..self.limits.request(want) })
    }
}

pub fn run(problem: &Problem<Flags>, output: &mut Output) -> anyhow::Result<Exit> {
    let Given { instance, flags, .. } = problem.load()?;
    let request = flags.request()?;
    // Brute force needs the textbook's model: a quick one offers only candidates that pass.
    let textbook = flags.model.style() != Style::default() || !request.prune;
    let solver =
        if textbook { instance.model(flags.model.style())? } else { instance.solver(request.want) };

    let (began, interrupt) = (Instant::now(), Interrupt::catch()?);
    let printer = RefCell::new(Printer { output, printed: 0, failure: None });
    let meter = RefCell::new(Meter::default());
    let shares_the_screen = request.want == Want::All && io::stdout().is_terminal();
    let watch = |progress: Progress| {
        let elapsed = began.elapsed();
        match progress.fraction.filter(|_| request.want != Want::First) {
            _ if shares_the_screen => {}
            Some(done) => meter.borrow_mut().show(done, elapsed),
            None => meter.borrow_mut().show_tries(progress.stats.tried, elapsed),
        }
        printer.borrow_mut().attempt(|printer| printer.output.flush())?;
        interrupt.flow()
    };
    let mut found = |answer: &dyn Answer| match request.want {
        Want::Count => ControlFlow::Continue(()),
        _ => printer.borrow_mut().attempt(|printer| printer.solution(answer)),
    };
    let summary = solver.solve(&Request { watch: Some(&watch), ..request }, &mut found)?;
    drop(meter);

    let mut printer = printer.into_inner();
    printer.failure.take().map_or(Ok(()), Err)?;
    if printer.output.json {
        printer.close_json(&summary)?;
    } else {
        let work = format!("{} tried in {}", grouped(summary.stats.tried), time(began.elapsed()));
        let gap = if printer.printed > 0 { "\n" } else { "" };
        writeln!(printer.output, "{gap}{} ({work}).", conclusion(&summary, request.want))?;
        summary.obstacle.iter().try_for_each(|obstacle| writeln!(printer.output, "{obstacle}"))?;
    }
    Ok(if request.want == Want::Count && summary.status == Status::Impossible {
        Exit::Answered
    } else {
        summary.status.into()
    })
}

fn conclusion(summary: &Summary, want: Want) -> String {
    let solutions = counted(summary.count, "solution");
    match (summary.status, &summary.value) {
        (Status::Impossible, _) if want == Want::Count => solutions,
        (Status::Impossible, _) => "No solution".into(),
        (Status::Solved, Some((Some(value), _))) if want == Want::First => {
            format!("Value {value}, proved optimal")
        }
        (Status::Solved, Some((Some(value), _))) => {
            format!("{solutions} of the optimal value, {value}")
        }
        (Status::Solved, _) if want == Want::First => "Solved".into(),
        (Status::Solved, _) => solutions,
        (Status::Stopped(stop), Some((Some(value), false))) => {
            format!("Stopped by {stop}: value {value}, not proved optimal")
        }
        (Status::Stopped(stop), Some((Some(value), true))) => {
            format!("Stopped by {stop}, with {solutions} of the optimal value, {value}, so far")
        }
        (Status::Stopped(stop), _) if summary.count == 0 => {
            format!("Stopped by {stop}, before it was known whether there is a solution")
        }
        (Status::Stopped(stop), _) => format!("Stopped by {stop}, with {solutions} so far"),
    }
}

/// Writes solutions as they come. In JSON they go first, as the status is known only at the end.
struct Printer<'a> {
    output: &'a mut Output,
    printed: u64,
    failure: Option<io::Error>,
}

impl Printer<'_> {
    /// A failure to write stops the search, and is reported after it.
    fn attempt(&mut self, write: impl FnOnce(&mut Self) -> io::Result<()>) -> ControlFlow<()> {
        self.failure = self.failure.take().or_else(|| write(self).err());
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn solution(&mut self, answer: &dyn Answer) -> io::Result<()> {
        let first = self.printed == 0;
        self.printed += 1;
        if self.output.json {
            return write!(
                self.output,
                "{}{}",
                if first { r#"{"solutions":["# } else { "," },
                answer.json()
            );
        }
        let lines = answer.lines();
        writeln!(
            self.output,
            "{}{}",
            if lines.len() > 1 && !first { "\n" } else { "" },
            lines.join("\n")
        )
    }

    fn close_json(&mut self, summary: &Summary) -> io::Result<()> {
        let opening = if self.printed == 0 { r#"{"solutions":["# } else { "" };
        write!(
            self.output,
            r#"{opening}],"status":"{}","count":"{}""#,
            status_name(summary.status),
            summary.count
        )?;
        if let Some((value, optimal)) = &summary.value {
            // Written digit for digit: by way of a float, a decimal could change.
            write!(
                self.output,
                r#","value":{},"optimal":{optimal}"#,
                value.as_deref().unwrap_or("null")
            )?;
        }
        if let Some(obstacle) = &summary.obstacle {
            write!(self.output, r#","reason":{}"#, serde_json::Value::from(obstacle.as_str()))?;
        }
        writeln!(self.output, r#","stats":{}}}"#, stats_json(summary.stats))
    }
}
