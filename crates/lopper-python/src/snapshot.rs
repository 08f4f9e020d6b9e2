//! Copies of values that later changes cannot reach, and that can be compared and hashed.
//!
//! A number or a text is its own copy. Anything else is a tuple that begins with its kind: `list`, `tuple`, `set`,
//! `dict`, or the class of an object. `Ellipsis` stands for what was too large. No method of the user's is called.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{
    PyBool, PyByteArray, PyBytes, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PyRange, PySet,
    PyString, PyTuple,
};
use rustc_hash::FxHashSet;

/// The most items in one value, and the most containers within each other.
const MOST_ITEMS: usize = 1000;
const DEEPEST: usize = 6;

/// Takes snapshots until it has copied so many items in all. After that it copies only numbers and texts.
#[pyclass]
pub struct Camera {
    #[pyo3(get)]
    film: usize,
    /// The addresses of the values that were too large, which are not tried again.
    large: FxHashSet<usize>,
}

type Any<'py> = Bound<'py, PyAny>;

fn is_plain(value: &Any) -> bool {
    value.is_exact_instance_of::<PyInt>()
        || value.is_exact_instance_of::<PyString>()
        || value.is_none()
        || value.is_instance_of::<PyBool>()
        || value.is_instance_of::<PyFloat>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyRange>()
}

struct Shot {
    left: usize,
}

impl Shot {
    fn all<'py>(
        &mut self,
        kind: Any<'py>,
        items: impl Iterator<Item = Any<'py>>,
        depth: usize,
    ) -> Option<Any<'py>> {
        let (py, mut copies) = (kind.py(), vec![kind]);
        for item in items {
            copies.push(self.copy(item, depth + 1)?);
        }
        PyTuple::new(py, copies).ok().map(Bound::into_any)
    }

    fn members<'py>(&mut self, members: &Bound<'py, PyDict>, depth: usize) -> Option<Any<'py>> {
        let kind = members.py().get_type::<PyDict>().into_any();
        self.all(kind, members.iter().flat_map(<[_; 2]>::from), depth)
    }

    fn set<'py>(
        &mut self,
        py: Python<'py>,
        items: impl Iterator<Item = Any<'py>>,
        depth: usize,
    ) -> Option<Any<'py>> {
        let copies: Vec<_> = items.map(|it| self.copy(it, depth + 1)).collect::<Option<_>>()?;
        (py.get_type::<PySet>(), PyFrozenSet::new(py, copies).ok()?)
            .into_pyobject(py)
            .ok()
            .map(Bound::into_any)
    }

    /// `None` if it is too large.
    fn copy<'py>(&mut self, value: Any<'py>, depth: usize) -> Option<Any<'py>> {
        self.left = self.left.checked_sub(1)?;
        let py = value.py();
        let list = || py.get_type::<PyList>().into_any();
        if is_plain(&value) {
            Some(value)
        } else if depth > DEEPEST {
            None
        } else if let Ok(items) = value.cast::<PyList>() {
            self.all(list(), items.iter(), depth)
        } else if let Ok(items) = value.cast::<PyTuple>() {
            self.all(py.get_type::<PyTuple>().into_any(), items.iter(), depth)
        } else if let Ok(items) = value.cast::<PySet>() {
            self.set(py, items.iter(), depth)
        } else if let Ok(items) = value.cast::<PyFrozenSet>() {
            self.set(py, items.iter(), depth)
        } else if let Ok(members) = value.cast::<PyDict>() {
            self.members(members, depth)
        } else {
            self.other(value, depth)
        }
    }

    fn other<'py>(&mut self, value: Any<'py>, depth: usize) -> Option<Any<'py>> {
        let (py, class) = (value.py(), value.get_type());
        let module = class.getattr(intern!(py, "__module__")).ok()?;
        let module = module.extract::<&str>().unwrap_or_default();
        let is_listed =
            value.is_instance_of::<PyByteArray>() || ["collections", "array"].contains(&module);
        if let Some(items) = is_listed.then(|| value.try_iter().ok()).flatten() {
            return self.all(
                py.get_type::<PyList>().into_any(),
                items.map_while(Result::ok),
                depth,
            );
        } else if module == "numpy"
            && let Ok(size) =
                value.getattr(intern!(py, "size")).and_then(|it| it.extract::<usize>())
        {
            return (size < self.left)
                .then(|| self.copy(value.call_method0(intern!(py, "tolist")).ok()?, depth))?;
        } else if ["fractions", "decimal"].contains(&module) && value.hash().is_ok() {
            return Some(value);
        }
        // The objects within an object are only named, or a node would bring its whole tree.
        let own = value
            .getattr(intern!(py, "__dict__"))
            .ok()
            .filter(|_| depth == 0)
            .and_then(|it| it.cast_into::<PyDict>().ok());
        let members = own.map_or(Some(py.None().into_bound(py)), |it| self.members(&it, depth))?;
        (class, value.as_ptr() as usize, members).into_pyobject(py).ok().map(Bound::into_any)
    }
}

#[pymethods]
impl Camera {
    #[new]
    fn new(film: usize) -> Self {
        Self { film, large: FxHashSet::default() }
    }

    /// Treats a value as too large from now on.
    fn ignore(&mut self, value: &Any) {
        self.large.extend((self.large.len() < MOST_ITEMS).then_some(value.as_ptr() as usize));
    }

    /// A snapshot of each of some values.
    fn shoot<'py>(&mut self, values: &Bound<'py, PyList>) -> PyResult<Bound<'py, PyTuple>> {
        let py = values.py();
        let copy = |value: Any<'py>| {
            let address = value.as_ptr() as usize;
            if is_plain(&value) {
                return value;
            } else if self.film == 0 || self.large.contains(&address) {
                return py.Ellipsis().into_bound(py);
            }
            let mut shot = Shot { left: MOST_ITEMS };
            let copy = shot.copy(value.clone(), 0);
            self.film = self.film.saturating_sub(MOST_ITEMS - shot.left + 10);
            copy.unwrap_or_else(|| {
                self.ignore(&value);
                py.Ellipsis().into_bound(py)
            })
        };
        PyTuple::new(py, values.iter().map(copy))
    }
}
