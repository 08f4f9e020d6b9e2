//! A problem that is written as a Python class, on the engine.

use crate::solve::duration;
use lopper::{Cost, Event, Optimise, Problem, Search, Status, Step};
use lopper_cli::status_name;
use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyString;
use std::cell::RefCell;

type Any<'py> = Bound<'py, PyAny>;

/// The search looks for a signal and for an exception after this many tries.
const SLICE: u64 = 256;

struct Own<'py> {
    problem: Any<'py>,
    start: Any<'py>,
    /// The first exception. After it no method is called, and no node has a candidate.
    raised: RefCell<Option<PyErr>>,
}

/// The user's one state, which the choices change in place, and the candidates of each node on the path.
#[derive(Clone)]
struct State<'py>(Any<'py>, RefCell<Vec<Vec<Any<'py>>>>);

impl<'py> State<'py> {
    fn candidate(&self, rank: usize) -> Any<'py> {
        let path = self.1.borrow();
        path[path.len() - 1][rank].clone()
    }
}

impl<'py> Own<'py> {
    fn call<T>(
        &self,
        method: &Bound<'py, PyString>,
        arguments: impl PyCallArgs<'py>,
        read: impl FnOnce(Any<'py>) -> PyResult<T>,
    ) -> Option<T> {
        self.attempt(|| self.problem.call_method1(method, arguments).and_then(read))
    }

    fn attempt<T>(&self, work: impl FnOnce() -> PyResult<T>) -> Option<T> {
        let is_well = self.raised.borrow().is_none();
        is_well.then(work)?.map_err(|error| self.raised.replace(Some(error))).ok()
    }
}

impl<'py> Problem for Own<'py> {
    type State = State<'py>;
    type Choice = usize;
    type Candidates = std::ops::Range<usize>;
    type Refusal = String;
    type Undo = ();

    fn start(&self) -> State<'py> {
        State(self.start.clone(), RefCell::new(vec![Vec::new()]))
    }

    fn candidates(&self, State(state, path): &State<'py>) -> Self::Candidates {
        let all = self.call(intern!(state.py(), "candidates"), (state,), |it| {
            it.try_iter()?.collect::<PyResult<Vec<_>>>()
        });
        let (all, mut path) = (all.unwrap_or_default(), path.borrow_mut());
        let ranks = 0..all.len();
        path.pop();
        path.push(all);
        ranks
    }

    fn test(&self, state: &State<'py>, rank: usize) -> Result<(), String> {
        let read = |verdict: Any<'py>| match verdict.cast::<PyString>() {
            Ok(why) => Ok(Err(why.to_string())),
            Err(_) if verdict.is_none() => Ok(Ok(())),
            Err(_) => {
                Ok(if verdict.is_truthy()? { Ok(()) } else { Err("it fails the test".into()) })
            }
        };
        self.call(intern!(state.0.py(), "test"), (&state.0, state.candidate(rank)), read)
            .unwrap_or(Err(String::new()))
    }

    fn choose(&self, state: &mut State<'py>, rank: usize) {
        self.call(intern!(state.0.py(), "choose"), (&state.0, state.candidate(rank)), |it| {
            it.is_none().then_some(()).ok_or_else(|| {
                PyTypeError::new_err("choose must change the state in place, and return None")
            })
        });
        state.1.get_mut().push(Vec::new());
    }

    fn undo(&self, state: &mut State<'py>, rank: usize, (): ()) {
        state.1.get_mut().pop();
        self.call(intern!(state.0.py(), "undo"), (&state.0, state.candidate(rank)), Ok);
    }

    fn is_solution(&self, State(state, _): &State<'py>) -> bool {
        self.call(intern!(state.py(), "is_solution"), (state,), |it| it.is_truthy()) == Some(true)
    }
}

impl Optimise for Own<'_> {
    fn cost(&self, State(state, _): &Self::State) -> Cost {
        self.call(intern!(state.py(), "cost"), (state,), |it| {
            it.extract::<i64>().map_err(|_| PyTypeError::new_err("cost must return a whole number"))
        })
        .unwrap_or(0)
        .into()
    }

    fn lower_bound(&self, State(state, _): &Self::State) -> Cost {
        let bound = self
            .call(intern!(state.py(), "lower_bound"), (state,), |it| it.extract::<Option<i64>>());
        bound.flatten().unwrap_or(i64::MIN).into()
    }
}

/// Calls `found` with the state and the cost of each solution until that returns false, and any `observer` with each
/// event, its choice and its reason. It returns the status, and the number of tries.
#[pyfunction]
pub fn search<'py>(
    problem: Any<'py>,
    minimises: bool,
    found: Any<'py>,
    observer: Option<Any<'py>>,
    node_limit: Option<u64>,
    time_limit: Option<f64>,
) -> PyResult<(&'static str, u64)> {
    let own = Own { start: problem.call_method0("start")?, problem, raised: RefCell::default() };
    let search = Search::new(&own).node_limit(node_limit.unwrap_or(u64::MAX));
    let search = duration(time_limit)?
        .into_iter()
        .fold(if minimises { search.minimise() } else { search }, Search::time_limit);
    let mut run = search
        .observe(|state, event| {
            let Some(observer) = &observer else { return };
            let (name, choice, why) = match event {
                Event::Tried { choice, refusal, .. } => {
                    ("tried", Some(state.candidate(choice)), refusal.map(String::as_str))
                }
                Event::Entered { .. } => ("entered", None, None),
                Event::Cut(_) => ("cut", None, None),
                Event::Solution { .. } => ("solution", None, None),
                Event::Undone { .. } => ("undone", None, None),
                _ => return,
            };
            own.attempt(|| observer.call1((name, &state.0, choice, why)));
        })
        .solutions();
    loop {
        let step = run.advance(SLICE);
        own.raised.take().map_or_else(|| found.py().check_signals(), Err)?;
        let status = match step {
            Step::Solution(it) if !found.call1((it.state.0.clone(), it.cost))?.is_truthy()? => {
                Status::Solved
            }
            Step::Ended(status) => status,
            _ => continue,
        };
        return Ok((status_name(status), run.stats().tried));
    }
}
