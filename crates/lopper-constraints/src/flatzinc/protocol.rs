//! Solves a flattened model, and prints what MiniZinc expects of a solver.

use super::flat::Flat;
use super::open_ended::{CAVEAT, is_vast};
use crate::search::{Labelling, for_solving};
use lopper::Status;
use lopper_model::{Answer, Error, Request, Solver, Summary, Want};
use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// MiniZinc's standard flags, other than its limits.
#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Every solution or, of an optimisation, each better one.
    pub all: bool,
    /// The most solutions, of a problem that has no objective.
    pub most: Option<u64>,
    /// Each better solution of an optimisation.
    pub intermediate: bool,
    /// Whether to ignore the model's search annotation.
    pub free: bool,
    /// Whether to print statistics.
    pub statistics: bool,
    /// For choices at random.
    pub seed: u64,
}

/// A model that has been read for MiniZinc.
pub struct Session {
    search: Labelling,
    options: Options,
    optimises: bool,
    is_open_ended: bool,
    preparing: Duration,
    dead_ends: Arc<AtomicU64>,
    /// What the model asks for, and does not get.
    pub warnings: Vec<String>,
}

impl Session {
    /// Reads a model, and propagates it.
    ///
    /// # Errors
    /// If the text is not FlatZinc, or needs what lopper lacks.
    pub fn new(text: &str, options: Options) -> Result<Self, Error> {
        let began = Instant::now();
        let flat = Flat::read(text)?;
        let (optimises, warnings, dead_ends) =
            (flat.csp.objective.is_some(), flat.warnings.clone(), Arc::<AtomicU64>::default());
        let is_open_ended = flat.is_open_ended;
        let mut search = flat.search(options.free.then(for_solving));
        (search.seed, search.dead_ends) =
            (options.seed, options.statistics.then(|| dead_ends.clone()));
        Ok(Self {
            search,
            options,
            optimises,
            is_open_ended,
            preparing: began.elapsed(),
            dead_ends,
            warnings,
        })
    }

    /// Searches within the limits of a request, and prints each solution as it is found.
    ///
    /// # Errors
    /// Those of `output`.
    pub fn solve(&self, limits: &Request, output: &mut dyn Write) -> io::Result<()> {
        let (began, Options { all, most, intermediate, .. }) = (Instant::now(), self.options);
        let lists = !self.optimises && (all || most.is_some_and(|it| it != 1));
        let (output, printed) = (RefCell::new((output, Ok(()))), Cell::new(0));
        let print = |answer: &dyn Answer| {
            let (output, written) = &mut *output.borrow_mut();
            let mut lines =
                answer.lines().into_iter().filter(|it| !it.is_empty()).chain(["-".repeat(10)]);
            if written.is_ok() {
                *written = lines
                    .try_for_each(|line| writeln!(output, "{line}"))
                    .and_then(|()| output.flush());
            }
            printed.set(printed.get() + 1);
            let is_enough = most == Some(printed.get()) && lists;
            if written.is_err() || is_enough {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let better = |answer: &dyn Answer, _: &str| _ = print(answer);
        let better = (all || intermediate || most.is_some()).then_some(&better as _);
        let request =
            Request { want: if lists { Want::All } else { Want::First }, better, ..*limits };
        let mut found = |answer: &dyn Answer| {
            if self.optimises && printed.get() > 0 {
                ControlFlow::Continue(())
            } else {
                print(answer)
            }
        };
        let summary = self.search.solve(&request, &mut found).map_err(io::Error::other)?;
        let (output, written) = output.into_inner();
        written?;
        match summary.status {
            Status::Solved if self.is_open_ended && is_vast(&summary) => {
                writeln!(output, "% {CAVEAT}")?
            }
            Status::Impossible => writeln!(output, "=====UNSATISFIABLE=====")?,
            Status::Solved if lists || self.optimises => writeln!(output, "==========")?,
            _ if printed.get() == 0 => writeln!(output, "=====UNKNOWN=====")?,
            _ => {}
        }
        if self.options.statistics {
            self.print_statistics(&summary, printed.get(), began.elapsed(), output)?;
        }
        output.flush()
    }

    fn print_statistics(
        &self,
        summary: &Summary,
        solutions: u64,
        solving: Duration,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        let mut print =
            |name: &str, value: &dyn Display| writeln!(output, "%%%mzn-stat: {name}={value}");
        let [variables, propagators] = self.search.size();
        print("initTime", &format!("{:.6}", self.preparing.as_secs_f64()))?;
        print("solveTime", &format!("{:.6}", solving.as_secs_f64()))?;
        print("solutions", &solutions)?;
        print("variables", &variables)?;
        print("propagators", &propagators)?;
        print("nodes", &(summary.stats.tried + 1))?;
        print("failures", &self.dead_ends.load(Ordering::Relaxed))?;
        let value = summary.value.as_ref().and_then(|it| it.0.as_ref());
        value.iter().try_for_each(|value| print("objective", value))?;
        summary
            .bound
            .as_ref()
            .or(value)
            .iter()
            .try_for_each(|bound| print("objectiveBound", bound))?;
        writeln!(output, "%%%mzn-stat-end")
    }
}
