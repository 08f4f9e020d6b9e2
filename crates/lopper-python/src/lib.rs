//! `pylopper._native`. `python/pylopper/_native.pyi` has its types, and the package wraps all of it.

mod own_problem;
mod snapshot;
mod solve;
mod tree;

#[pyo3::pymodule(name = "_native")]
mod native {
    use crate::solve::refused;
    use pyo3::prelude::*;
    use std::ffi::OsString;
    use std::path::PathBuf;

    #[pymodule_export]
    use super::own_problem::search;
    #[pymodule_export]
    use super::snapshot::Camera;
    #[pymodule_export]
    use super::solve::{count, fields, solve};
    #[pymodule_export]
    use super::tree::Tree;

    #[pyfunction]
    fn command(arguments: Vec<OsString>, program: Option<PathBuf>, python: Option<PathBuf>) -> u8 {
        lopper_cli::run(lopper_cli::Invocation { arguments, program, python })
    }

    /// With no extension, a tree that is small enough to print.
    #[pyfunction]
    fn export(py: Python, events: &str, extension: &str) -> PyResult<Vec<u8>> {
        let export = || match lopper_show::Recording::read(events)? {
            recording if extension.is_empty() => Ok(recording.to_string().into()),
            recording => recording.export(extension),
        };
        py.detach(export).map_err(refused)
    }
}
