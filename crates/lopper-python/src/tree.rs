//! The tree of calls that the tracer fills.

use lopper_view::program::{Calls, Kept};
use pyo3::prelude::*;

/// For each call that is kept: its depth, its node, the calls and solutions left out below it, and whether it is open.
type Row = (usize, Py<PyAny>, u64, u64, bool);

/// Keeps any number of calls in bounded memory.
#[pyclass]
pub struct Tree(Calls<Py<PyAny>>, usize);

#[pymethods]
impl Tree {
    #[new]
    fn new(py: Python, whole: usize) -> Self {
        Self(Calls::new(py.None(), whole), whole)
    }

    fn open(&mut self, node: Py<PyAny>) {
        self.0.open(node);
    }

    fn leaf(&mut self, node: Py<PyAny>) {
        self.0.leaf(node, false);
    }

    fn solve(&mut self) {
        self.0.solve();
    }

    fn close(&mut self) {
        self.0.close();
    }

    fn finish(&mut self, py: Python) -> Vec<Row> {
        let calls = std::mem::replace(&mut self.0, Calls::new(py.None(), self.1));
        let row = |Kept { depth, details, hidden, is_open, .. }| {
            (depth, details, hidden.calls, hidden.solutions, is_open)
        };
        calls.finish().into_iter().map(row).collect()
    }
}
