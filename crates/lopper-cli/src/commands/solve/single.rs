//! Solves one instance.

use super::exports;
use super::flags::Task;
use super::outcome::{conclusion, exit_code};
use super::printer::Printer;
use crate::interrupt;
use crate::output::{Exit, Output, time};
use crate::progress::Meter;
use anyhow::ensure;
use lopper::{Order, Progress, Status, Stop};
use lopper_model::text::grouped;
use lopper_model::{Answer, Instance, Request, Solver, Summary, Want};
use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::Instant;

/// Making the solver is part of the time that is told, as it may run a local search.
pub fn run(instance: &dyn Instance, task: &Task, output: &mut Output) -> anyhow::Result<Exit> {
    exports::suit(task.outputs, instance)?;
    exports::prepare(task)?;
    let (began, solver, want) = (Instant::now(), task.solver(instance)?, task.want);
    let request = request(task, &*solver)?;
    let printer = RefCell::new(Printer::begin(output, want, None));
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
    let mut written = None;
    let mut found = |answer: &dyn Answer| {
        if want == Want::First {
            meter.take();
        }
        let mut printer = printer.borrow_mut();
        let mut flow = match answer.long_list() {
            Some(list) => printer.long_list(list),
            None => printer.solution(answer, || answer.lines()),
        };
        // A picture can take longer than is left, so the answer goes out first.
        if written.is_none() && !task.outputs.is_empty() {
            flow = printer.attempt(|printer| printer.output.flush());
            written = Some(exports::write(answer, task.outputs));
        }
        flow
    };
    let name = task.spec.better_value.unwrap_or_default();
    let better =
        |_: &dyn Answer, value: &str| meter.borrow_mut().tell_better(name, value, began.elapsed());
    let better = task.spec.better_value.map(|_| &better as _);
    let summary = solver.solve(&Request { watch: Some(&watch), better, ..request }, &mut found)?;
    drop(meter);

    let printer = printer.into_inner();
    let is_cut = printer.is_cut;
    let printed = printer.end(&summary)?;
    if output.json {
        output.end_json();
    }
    if is_cut {
        return Ok(Exit::Stopped);
    }
    conclude(&summary, want, printed, began, output)?;
    output.flush()?;
    written.transpose()?;
    let is_unread = output.is_closed() && summary.status == Status::Stopped(Stop::Caller);
    if is_unread && summary.count > 0 && !interrupt::happened() {
        return Ok(Exit::Answered);
    }
    Ok(exit_code(&summary, want))
}

/// The task's request, with the defaults that depend on the solver.
fn request(task: &Task, solver: &dyn Solver) -> anyhow::Result<Request<'static>> {
    let mut request = task.request();
    let is_depth_first = request.order == Order::DepthFirst;
    ensure!(request.threads == 1 || is_depth_first, "only the order dfs can use several threads");
    if task.settings.node_limit.is_none() {
        // Threads change nothing in a count but its time. They would reorder a list, and split a memo.
        if task.want == Want::Count
            && is_depth_first
            && !request.memoize
            && solver.gains_by_threads()
        {
            request.threads = task.all_threads();
        }
        request.time_limit = request.time_limit.or(solver.default_time_limit(&request));
    }
    Ok(request)
}

/// Tells people how a search ended.
fn conclude(
    summary: &Summary,
    want: Want,
    printed: u64,
    began: Instant,
    output: &mut Output,
) -> io::Result<()> {
    if output.json {
        return Ok(());
    }
    let work = format!("{} tried in {}", grouped(summary.stats.tried), time(began.elapsed()));
    let gap = if printed > 0 { "\n" } else { "" };
    writeln!(output, "{gap}{} ({work}).", conclusion(summary, want))?;
    let reason = summary.obstacle.as_ref().map(|it| &it.reason);
    reason.into_iter().chain(&summary.remarks).try_for_each(|it| writeln!(output, "{it}"))
}
