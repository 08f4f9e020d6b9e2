//! Which file each field of a problem was read from, so that a fault can name it.

use crate::files;
use anyhow::ensure;
use lopper_problems::input::Fault;
use lopper_view::Error;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Sources {
    files: Vec<(&'static str, PathBuf)>,
    /// For a text to search: the byte of its file at which each character begins, and then the end.
    pub offsets: Option<Vec<u32>>,
}

impl Sources {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn read_bytes(&mut self, field: &'static str, path: &Path) -> anyhow::Result<Vec<u8>> {
        let is_input = |path: &Path| path == Path::new("-");
        ensure!(
            !(is_input(path) && self.files.iter().any(|it| is_input(&it.1))),
            "only one file can be -"
        );
        self.files.push((field, path.into()));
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
        match self.files.iter().filter(|(own, _)| *own == field).nth(number - 1) {
            Some((_, path)) => anyhow::Error::from(error).context(files::name(path)),
            None => error.into(),
        }
    }
}
