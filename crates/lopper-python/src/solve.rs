//! lopper's own solvers and its counter. They run without the GIL, and take it only to look for Ctrl-C.

use lopper_catalog::{PROBLEMS, Problem, Settings};
use lopper_cli::status_name;
use lopper_count::{Counter, Outcome};
use lopper_model::input::{Fault, Input};
use lopper_model::{Deadline, Kind, Place, Request, Summary, Usage, Want};
use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use serde_json::{Value, json};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// Taking the GIL can mean waiting for another thread, so that is not done more often than this.
const LOOK_EVERY: Duration = Duration::from_millis(50);

/// Holds what a signal's handler has raised.
struct Signals {
    raised: RefCell<PyResult<()>>,
    last_look: Cell<Instant>,
}

impl Signals {
    fn flow(&self) -> ControlFlow<()> {
        if self.raised.borrow().is_ok() && self.last_look.get().elapsed() > LOOK_EVERY {
            *self.raised.borrow_mut() = Python::attach(|py| py.check_signals());
            self.last_look.set(Instant::now());
        }
        if self.raised.borrow().is_ok() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}

fn interruptibly<T: Send>(
    py: Python,
    work: impl FnOnce(&Signals) -> PyResult<T> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let signals =
            Signals { raised: RefCell::new(Ok(())), last_look: Cell::new(Instant::now()) };
        let result = work(&signals);
        signals.raised.into_inner().and(result)
    })
}

pub fn refused(why: impl ToString) -> PyErr {
    PyValueError::new_err(why.to_string())
}

pub fn duration(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    let seconds = seconds.filter(|&it| it != f64::INFINITY);
    seconds
        .map(|it| {
            Duration::try_from_secs_f64(it).map_err(|_| refused("time_limit must be 0 or more"))
        })
        .transpose()
}

/// As JSON: for each problem, what Python needs to know of its fields.
#[pyfunction]
pub fn fields() -> String {
    let field = |it: &lopper_model::Field| {
        json!({
            "name": it.name, "key": it.key, "form": it.value_name, "separator": it.separator, "default": it.default,
            "is_positional": it.place == Place::Positional, "is_file": matches!(it.kind, Kind::File | Kind::Board),
            "other_keys": Value::from_iter(it.other_keys.iter().copied()),
        })
    };
    let is_taken = |it: &&lopper_model::Field| !matches!(it.kind, Kind::Lines | Kind::SearchedFile);
    Value::from_iter(
        PROBLEMS.iter().map(|spec| {
            (spec.name, Value::from_iter(spec.fields.iter().filter(is_taken).map(field)))
        }),
    )
    .to_string()
}

fn outcome(summary: Summary, solutions: Vec<Value>) -> Value {
    let (value, optimal) = summary.value.unwrap_or_default();
    let (reason, conflict) = summary.obstacle.map(|it| (it.reason, it.lines)).unzip();
    json!({
        "status": status_name(summary.status), "solutions": solutions, "count": summary.count.to_string(), "value": value,
        "optimal": optimal, "bound": summary.bound, "reason": reason, "conflict": conflict.unwrap_or_default(),
        "tried": summary.stats.tried, "details": Value::from_iter(summary.details),
    })
}

/// As JSON: the result, and any warnings. `values` are the fields and the settings, as a share link has them.
#[pyfunction]
pub fn solve(
    py: Python,
    values: BTreeMap<String, String>,
    want: &str,
    time_limit: Option<f64>,
    threads: usize,
) -> PyResult<String> {
    let wants = [
        ("first", Want::First),
        ("all", Want::All),
        ("count", Want::Count),
        ("unique", Want::Unique),
    ];
    let want = wants
        .into_iter()
        .find(|it| it.0 == want)
        .ok_or_else(|| refused("find must be first, all, count or unique"))?
        .1;
    let (input, time_limit) = (Input(values), duration(time_limit)?);
    let at_fault = |Fault { field, error }| {
        refused(if field.is_empty() { error.to_string() } else { format!("{field}: {error}") })
    };
    interruptibly(py, |signals| {
        let (deadline, reading) =
            (Deadline::after(time_limit), Problem::load(&input).map_err(at_fault)?);
        let Problem { spec, instance } = &reading.value;
        let settings = Settings::read(spec, &input).map_err(at_fault)?;
        let (style, watch) = (settings.solving_style(), |_| signals.flow());
        let request = Request {
            threads: threads.clamp(1, 1024),
            watch: Some(&watch),
            ..settings.request(want)
        };
        let mut warnings =
            (spec.vet)(&input, &Usage { is_solving: true, style, request, draws: false })
                .map_err(refused)?;
        warnings.extend(reading.warnings.iter().map(Fault::to_string));
        if instance.cases().is_some() {
            return Err(refused("this has several cases; solve one at a time"));
        }
        let is_due = || signals.flow().is_break() || deadline.left().is_some_and(|it| it.is_zero());
        let solver = match style {
            Some(style) => instance.model(style, &is_due).map(|it| it as _),
            None => instance.solver(want, spec.heuristics, &is_due),
        };
        let (solver, mut solutions) = (solver.map_err(refused)?, Vec::new());
        let usual = solver.default_time_limit(&request).filter(|_| settings.node_limit.is_none());
        let summary = solver.solve(
            &Request { time_limit: deadline.left().or(usual), ..request },
            &mut |answer| {
                solutions.push(answer.json());
                signals.flow()
            },
        );
        let mut outcome = outcome(summary.map_err(refused)?, solutions);
        outcome["names"] = json!(instance.own_names());
        Ok(json!([outcome, warnings]).to_string())
    })
}

#[pyfunction]
pub fn count(
    py: Python,
    n: u32,
    unique: bool,
    threads: Option<usize>,
    time_limit: Option<f64>,
) -> PyResult<u128> {
    let counter = threads.into_iter().fold(Counter::new(n).unique(unique), Counter::threads);
    let counter = duration(time_limit)?.into_iter().fold(counter, Counter::time_limit);
    interruptibly(py, move |signals| {
        match counter.run_with(|_| signals.flow()).map_err(refused)?.outcome {
            Outcome::Solved { count, .. } => Ok(count),
            _ => Err(PyTimeoutError::new_err("the count was stopped by the time limit")),
        }
    })
}
