//! The journals of one count, taken together.

use super::format::{self, Header};
use super::{cannot_open, journal_error};
use crate::blocks::Blocks;
use crate::cpu::Kernel;
use crate::effort::Efforts;
use crate::ledger::{Entry, Ledger};
use crate::plan::{Plan, Strip};
use crate::{Error, Outcome, Shard, rotations};
use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::ops::{ControlFlow, Range, RangeInclusive};
use std::path::{Path, PathBuf};

/// The finished work in one or more journals of the same count.
///
/// Work that is in several of them is counted once, even if they were sharded differently.
#[derive(Debug)]
pub struct Journals {
    pub(super) plan: Plan,
    pub(super) ledger: Ledger,
    files: Vec<(PathBuf, Shard)>,
}

/// The shards that are still to be run or finished.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gap {
    /// Their numbers, ascending.
    pub shards: Vec<u32>,
    /// The number of shards in all.
    pub of: u32,
}

/// The boards of one strip of a count. Strips do not depend on how it was sharded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Subtotal {
    /// The number of queens that stand on black squares of odd rows.
    pub shape: usize,
    /// The ranks of the strip's choices for `Re`, the set of even rows with a queen on a black square.
    pub ranks: RangeInclusive<usize>,
    /// Its tiles.
    pub tiles: Range<u64>,
    /// Its solutions. Rotations and reflections count separately.
    pub boards: u128,
}

fn load(path: &Path, source: impl Read) -> Result<(Header, Vec<u8>), Error> {
    let bytes = format::contents(source).map_err(|cause| journal_error(path, cause))?;
    let header = Header::read(&bytes).and_then(|header| header.ok_or_else(|| format::damage(&[0])));
    Ok((header.map_err(|cause| journal_error(path, cause))?, bytes))
}

impl Journals {
    /// Reads journals, even ones that are still being written.
    ///
    /// # Errors
    /// If there is none, one is damaged or of another count, or two disagree.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self, Error> {
        let open = |path: &Path| File::open(path).map_err(|error| cannot_open(path, error));
        let mut paths = paths.iter().map(AsRef::as_ref);
        let first = paths.next().ok_or(Error::NoJournal)?;
        let journals = Self::parse(first, open(first)?)?;
        paths.try_fold(journals, |journals, path| journals.and(path, open(path)?))
    }

    /// Reads one journal from bytes or a stream. `name` stands for it in messages.
    ///
    /// ```
    /// let error = lopper_count::Journals::parse("notes", &b"Dear diary"[..]).unwrap_err();
    /// assert_eq!(error.to_string(), "notes: it is not a journal of lopper's");
    /// ```
    ///
    /// # Errors
    /// If it is no journal, or is damaged.
    pub fn parse(name: impl AsRef<Path>, source: impl Read) -> Result<Self, Error> {
        let (header, bytes) = load(name.as_ref(), source)?;
        let plan = Plan::new(header.n);
        let none = Self { ledger: Ledger::new(Blocks::new(&plan)), plan, files: Vec::new() };
        none.add(name.as_ref(), header, &bytes)
    }

    /// Adds one more journal, from bytes or a stream. `name` stands for it in messages.
    ///
    /// # Errors
    /// If it is no journal, is damaged or of another count, or disagrees with these.
    pub fn and(self, name: impl AsRef<Path>, source: impl Read) -> Result<Self, Error> {
        let (header, bytes) = load(name.as_ref(), source)?;
        if header.n != self.n() {
            let (own, other, first) = (header.n, self.n(), self.files[0].0.display());
            let cause = format!("it is of N = {own}, but {first} is of N = {other}");
            return Err(journal_error(name.as_ref(), cause));
        }
        self.add(name.as_ref(), header, &bytes)
    }

    fn add(mut self, path: &Path, header: Header, bytes: &[u8]) -> Result<Self, Error> {
        let mut own = Ledger::new(self.ledger.blocks.clone());
        let damaged = header.scan(bytes, &mut own).damaged;
        if !damaged.is_empty() {
            if let Some(place) = format::second_header(bytes) {
                let advice = "give each as a file of its own";
                return Err(journal_error(
                    path,
                    format!("another journal begins at byte {place}; {advice}"),
                ));
            }
            return Err(journal_error(path, format::damage(&damaged)));
        }
        for entry in own.entries() {
            self.ledger.add(entry.clone()).map_err(|held| {
                let says = |Entry { tiles, boards }: &Entry| {
                    format!("{boards} boards in tiles {} to {}", tiles.start, tiles.end - 1)
                };
                let others: Vec<_> =
                    self.files_with(&held).map(|path| path.to_string_lossy()).collect();
                let (path, others) = (path.display(), others.join(" or "));
                Error::Disagreement(format!(
                    "{path} has {}, but {others} has {}",
                    says(entry),
                    says(&held)
                ))
            })?;
        }
        self.files.push((path.into(), header.shard));
        Ok(self)
    }

    /// The files whose shards have an entry's block.
    pub(super) fn files_with(&self, entry: &Entry) -> impl Iterator<Item = &PathBuf> {
        let block = self.ledger.blocks.with_tile(entry.tiles.start).unwrap_or(0);
        self.files.iter().filter(move |(_, shard)| shard.has(block)).map(|(path, _)| path)
    }

    /// The size of the board.
    pub fn n(&self) -> u32 {
        self.plan.n
    }

    /// The records of finished work that they hold, with repeats counted once.
    pub fn records(&self) -> usize {
        self.ledger.entries().len()
    }

    /// The count, if they hold all the work.
    pub(super) fn total(&self) -> Option<u128> {
        let is_whole = (0..self.ledger.blocks.count).all(|block| self.ledger.is_whole(block));
        is_whole.then(|| self.plan.unsplit_boards() + self.ledger.boards())
    }

    /// The shards that are missing or unfinished, if there are any. If the journals were sharded in
    /// several ways, it uses the sharding that leaves the least to run.
    pub fn gap(&self) -> Option<Gap> {
        let blocks = 0..self.ledger.blocks.count;
        let missing: Vec<u64> = blocks.filter(|&block| !self.ledger.is_whole(block)).collect();
        let gap = |of: u32| {
            let shards = missing.iter().map(|&block| Shard::with_block(block, of).number());
            Gap { shards: shards.collect::<BTreeSet<_>>().into_iter().collect(), of }
        };
        let ways: BTreeSet<u32> = self.files.iter().map(|(_, shard)| shard.of()).collect();
        let share = |gap: &Gap| gap.shards.len() as f64 / f64::from(gap.of);
        let least = ways.into_iter().map(gap).min_by(|a, b| share(a).total_cmp(&share(b)));
        least.filter(|gap| !gap.shards.is_empty())
    }

    /// [`Outcome::Solved`] if they hold all the work, and otherwise [`Outcome::Stopped`].
    pub fn outcome(&self) -> Outcome {
        if let Some(count) = self.total() {
            return Outcome::Solved { count };
        }
        let efforts = Efforts::new(&self.plan, Kernel::fastest);
        let held = efforts.of(&self.plan, self.ledger.entries().map(|entry| entry.tiles.clone()));
        Outcome::Stopped { partial: self.ledger.boards(), fraction: held / efforts.total }
    }

    /// Like [`outcome`](Self::outcome), but counts boards that differ only by rotation or reflection
    /// as one. That takes a further search of half the board, on all cores, which `watch` can stop.
    ///
    /// # Errors
    /// If no thread can be started.
    pub fn unique(&self, watch: impl FnMut() -> ControlFlow<()>) -> Result<Outcome, Error> {
        let Some(count) = self.total() else { return Ok(self.outcome()) };
        Ok(match rotations::count(self.n(), crate::threads::cores(), watch)? {
            Some(fixed) => Outcome::Solved { count: fixed.unique(count) },
            None => Outcome::Stopped { partial: count, fraction: 1.0 },
        })
    }

    /// For each strip, the boards of its finished work.
    pub fn subtotals(&self) -> Vec<Subtotal> {
        let subtotal = |Strip { shape, re, tiles }: &Strip| Subtotal {
            shape: self.plan.shapes[*shape].odds[0].len(),
            ranks: re[re.len() - 1]..=re[0],
            tiles: tiles.clone(),
            boards: self.ledger.within(tiles.clone()).map(|entry| entry.boards).sum(),
        };
        self.plan.strips.iter().map(subtotal).collect()
    }
}
