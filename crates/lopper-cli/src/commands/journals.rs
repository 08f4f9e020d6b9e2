//! Reads the journals that `merge` and `audit` are given.

use crate::files;
use anyhow::Context;
use lopper_count::Journals;
use lopper_model::text::counted;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;

pub fn read(paths: &[PathBuf]) -> anyhow::Result<Journals> {
    files::refuse_unused_encoding()?;
    let mut journals = None;
    for path in paths {
        let (name, mut source) = (files::name(path), BufReader::new(files::open(path)?));
        let head = source.fill_buf().map_err(anyhow::Error::from);
        head.and_then(files::refuse_compressed).with_context(|| format!("cannot read {name}"))?;
        journals = Some(match journals {
            None => Journals::parse(name, source)?,
            Some(earlier) => Journals::and(earlier, name, source)?,
        });
    }
    journals.context("there is no journal to read")
}

/// Describes what the journals hold, in words that follow "Read".
pub fn how(journals: &Journals, paths: &[PathBuf]) -> String {
    let (records, files) = (counted(journals.records(), "record"), counted(paths.len(), "journal"));
    format!("{records} of finished work on {}-Queens, from {files}", journals.n())
}
