//! Which file each field of a problem was read from, so that a fault can name it.

use crate::files;
use anyhow::ensure;
use lopper_problems::input::Fault;
use lopper_view::Error;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Sources(Vec<(&'static str, PathBuf)>);

impl Sources {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn read_bytes(&mut self, field: &'static str, path: &Path) -> anyhow::Result<Vec<u8>> {
        let is_input = |path: &Path| path == Path::new("-");
        ensure!(
            !(is_input(path) && self.0.iter().any(|it| is_input(&it.1))),
            "only one file can be -"
        );
        self.0.push((field, path.into()));
        files::read_bytes(path)
    }

    pub fn read(&mut self, field: &'static str, path: &Path) -> anyhow::Result<String> {
        self.read_bytes(field, path).map(|bytes| files::decode(&bytes))
    }

    pub fn blame(&self, Fault { field, error }: Fault) -> anyhow::Error {
        let (number, error) = match error {
            Error::File(number, error) => (number, *error),
            error => (1, error),
        };
        match self.0.iter().filter(|(own, _)| *own == field).nth(number - 1) {
            Some((_, path)) => anyhow::Error::from(error).context(files::name(path)),
            None => error.into(),
        }
    }
}
