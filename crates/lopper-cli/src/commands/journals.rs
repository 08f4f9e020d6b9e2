//! Reads the journals that `merge` and `audit` are given.

use crate::files;
use crate::output::note;
use anyhow::Context;
use lopper_count::{Error, Journals};
use lopper_model::text::counted;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;

pub fn read(paths: &[PathBuf]) -> anyhow::Result<Journals> {
    files::refuse_unused_encoding()?;
    let mut journals = None::<Journals>;
    for path in paths {
        let (name, mut source) = (files::name(path), BufReader::new(files::open(path)?));
        let head = source.fill_buf().map_err(anyhow::Error::from);
        head.and_then(files::refuse_compressed).with_context(|| format!("cannot read {name}"))?;
        let before = journals.as_ref().map_or(0, count);
        journals = match journals {
            Some(earlier) => Some(earlier.and(&name, source)?),
            None => match Journals::parse(&name, source) {
                Err(Error::EmptyJournal(_)) => None,
                read => Some(read?),
            },
        };
        if journals.as_ref().map_or(0, count) == before {
            note(format_args!(
                "warning: {name} is left out, as it is empty or ends within its header"
            ));
        }
    }
    journals.context("none of the files holds any work yet")
}

fn count(journals: &Journals) -> usize {
    journals.sources().len()
}

/// Describes what the journals hold, in words that follow "Read".
pub fn how(journals: &Journals) -> String {
    let (records, files) =
        (counted(journals.records(), "record"), counted(count(journals), "journal"));
    format!("{records} of finished work on {}-Queens, from {files}", journals.n())
}
