//! Many searches in one run, on all cores, with their results in order.

use super::flags::Task;
use super::outcome::{conclusion, exit_code};
use super::printer::Printer;
use crate::interrupt;
use crate::output::{Exit, Interruption, Output, note, time};
use anyhow::ensure;
use lopper::{Order, Status};
use lopper_model::batch::Batch;
use lopper_model::text::{counted, grouped};
use lopper_model::{Answer, Instance, Request, Summary, Want};
use rayon::prelude::*;

use std::io::Write;
use std::time::Instant;

/// One of many, with its name if its place in the list is not enough.
pub type Case<'a> = (Option<&'a str>, &'a dyn Instance);

/// Solves one case. Every thread of a run shares it.
struct CaseSolver<'a> {
    task: &'a Task<'a>,
    /// What one case is called, and the key of their list.
    names: [&'static str; 2],
    /// Whether nothing was asked for that a tuned kernel could not do.
    is_usual: bool,
    json: bool,
    began: Instant,
}

pub struct BatchSolver<'a> {
    each: CaseSolver<'a>,
    output: &'a mut Output,
    pool: rayon::ThreadPool,
    done: usize,
    solved: usize,
    exit: Exit,
    is_cut: bool,
    /// The JSON of a first case that came alone.
    first: Vec<u8>,
}

impl CaseSolver<'_> {
    /// Writes a case's JSON object, or its lines.
    fn solve(&self, &(name, case): &Case, output: &mut Output) -> anyhow::Result<Summary> {
        let want = self.task.want;
        let mut printer = Printer::begin(output, want, name.map(|name| (self.names[0], name)));
        // Only a list of all the solutions can be too long to wait for the end of its case.
        printer.is_streamed = want == Want::All;
        let label = name.map_or(String::new(), |name| format!("{}: ", name.escape_debug()));
        let summary = match self.is_usual.then(|| case.shortcut(want)).flatten() {
            Some((summary, solution)) => {
                solution.iter().try_for_each(|line| printer.line(line))?;
                summary
            }
            None => {
                let (request, watch) = (self.task.request(), |_| interrupt::flow());
                // Cases whose solutions are all listed go one at a time, so each gets the threads.
                let threads = if request.want == Want::All { request.threads } else { 1 };
                let request = Request { threads, watch: Some(&watch), ..request };
                self.task.solver(case)?.solve(&request, &mut |answer: &dyn Answer| {
                    let line = || vec![format!("{label}{}", answer.json()).replace('"', "")];
                    printer.solution(answer, line)
                })?
            }
        };
        printer.end(&summary)?;
        if self.json {
            output.document().close();
        } else if want != Want::First || summary.status != Status::Solved {
            let why =
                summary.obstacle.as_ref().map_or(String::new(), |why| format!(" {}", why.reason));
            writeln!(output, "{label}{}.{why}", conclusion(&summary, want))?;
        }
        Ok(summary)
    }
}

impl<'a> BatchSolver<'a> {
    pub fn begin(
        names: [&'static str; 2],
        task: &'a Task,
        output: &'a mut Output,
    ) -> anyhow::Result<Self> {
        let (settings, request) = (task.settings, task.request());
        ensure!(
            task.outputs.is_empty(),
            "-o draws one solution, but there are several {}",
            names[1]
        );
        ensure!(
            task.want != Want::All || request.threads == 1 || request.order == Order::DepthFirst,
            "only the order dfs can use several threads"
        );
        let pool = rayon::ThreadPoolBuilder::new().num_threads(task.all_threads()).build()?;
        let is_usual = settings.solving_style().is_none()
            && request.backtracks()
            && !request.memoize
            && settings.node_limit.is_none();
        let each = CaseSolver { task, names, is_usual, json: output.json, began: Instant::now() };
        if output.json {
            output.document().open_object().key(names[1]).open_list();
        }
        Ok(Self {
            each,
            output,
            pool,
            done: 0,
            solved: 0,
            exit: Exit::Answered,
            is_cut: false,
            first: Vec::new(),
        })
    }

    /// Returns whether there is time for more.
    pub fn solve(&mut self, cases: &[Case]) -> anyhow::Result<bool> {
        let each = &self.each;
        let in_memory = |case: &Case| {
            let mut text = Output::in_memory(each.json);
            let summary =
                (!interrupt::is_due()).then(|| each.solve(case, &mut text)).transpose()?;
            anyhow::Ok(summary.map(|summary| (summary, text.into_bytes())))
        };
        // A pipe's first case may be answered before it is known to be the only one. The JSON then has
        // the members of a single search as well.
        let is_streamed = matches!(each.task.spec.batch, Some(Batch::Streamed(..)));
        let is_alone = is_streamed && self.done == 0 && cases.len() == 1;
        let has_threads = self.pool.current_num_threads() > 1;
        // Every solution of one case may be more than memory holds, so those go straight out.
        let mut results = match (has_threads || is_alone) && each.task.want != Want::All {
            true => self
                .pool
                .install(|| cases.par_iter().map(in_memory).collect::<anyhow::Result<Vec<_>>>())?,
            false => Vec::new(),
        }
        .into_iter();
        for case in cases {
            let result = results.next().flatten();
            if let Some((_, text)) = result.as_ref().filter(|_| is_alone) {
                self.first.clone_from(text);
            }
            if self.output.is_closed() {
                return Ok(false);
            } else if result.is_none() && interrupt::is_due() {
                (self.is_cut, self.exit) = (true, Exit::Stopped);
                return Ok(false);
            }
            let summary = match result {
                Some((summary, text)) if each.json => {
                    self.output.document().written_value(&text);
                    summary
                }
                Some((summary, text)) => self.output.write_all(&text).map(|()| summary)?,
                None => each.solve(case, self.output)?,
            };
            (self.done, self.solved) =
                (self.done + 1, self.solved + usize::from(summary.status == Status::Solved));
            self.exit = self.exit.max(exit_code(&summary, each.task.want));
            self.output.boundary(Interruption::STOPPED)?;
        }
        self.output.flush()?;
        Ok(true)
    }

    /// Notes that the command was stopped while there may have been more to come.
    pub fn cut(&mut self) {
        (self.is_cut, self.exit) = (true, Exit::Stopped);
    }

    /// Says how the cases were read, beside their answers.
    pub fn tell_read(&mut self, how: &str) {
        self.output.tell_read_aside(how);
    }

    /// The exit code is the highest of theirs.
    pub fn end(self) -> anyhow::Result<Exit> {
        if self.each.json {
            let json = self.output.document().close();
            if self.is_cut {
                json.extend(&Interruption::STOPPED);
            } else if self.done == 1 && !self.first.is_empty() {
                json.extend_written(&self.first);
            }
            self.output.end_json();
        }
        self.output.flush()?;
        if !self.each.json {
            let (solved, done) = (grouped(self.solved), counted(self.done, self.each.names[0]));
            let rest = if self.is_cut { " Stopped before the rest." } else { "" };
            note(format_args!(
                "Solved {solved} of {done} in {}.{rest}",
                time(self.each.began.elapsed())
            ));
        }
        Ok(self.exit)
    }
}
