//! The journals of one count, taken together.

use super::format::{self, Header};
use super::{cannot_open, journal_error};
use crate::blocks::Blocks;
use crate::cpu::Kernel;
use crate::effort::Efforts;
use crate::ledger::{Entry, Ledger};
use crate::plan::{Plan, Strip};
use crate::{Error, Outcome, Run, Shard, rotations};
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
    sources: Vec<Source>,
}

/// One of the journals that were read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Source {
    /// Its name.
    pub path: PathBuf,
    /// Its part of the count.
    pub shard: Shard,
    /// The tiles that it holds.
    pub tiles: u64,
    /// What counted them. A journal of version 1 does not say.
    pub runs: Vec<Run>,
}

/// The finest subtotal that journals keep.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Its tiles.
    pub tiles: Range<u64>,
    /// Its solutions. Rotations and reflections count separately.
    pub boards: u128,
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

/// A journal's header and its bytes, or `None` if it was cut short before it held any work.
fn load(path: &Path, source: impl Read) -> Result<Option<(Header, Vec<u8>)>, Error> {
    let bytes = format::contents(source).map_err(|cause| journal_error(path, cause))?;
    if format::is_only_begun(&bytes) {
        return Ok(None);
    }
    let header = Header::read(&bytes).and_then(|header| header.ok_or_else(|| format::damage(&[0])));
    Ok(Some((header.map_err(|cause| journal_error(path, cause))?, bytes)))
}

impl Journals {
    /// Reads journals, even ones that are still being written. An empty file is skipped.
    ///
    /// # Errors
    /// If there is none, one is damaged or of another count, or two disagree.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self, Error> {
        let open = |path: &Path| File::open(path).map_err(|error| cannot_open(path, error));
        let (mut journals, mut why_none) = (None, Error::NoJournal);
        for path in paths.iter().map(AsRef::as_ref) {
            match journals.take().map_or_else(
                || Self::parse(path, open(path)?),
                |it: Self| it.and(path, open(path)?),
            ) {
                Err(empty @ Error::EmptyJournal(_)) => why_none = empty,
                read => journals = Some(read?),
            }
        }
        journals.ok_or(why_none)
    }

    /// Reads one journal from bytes or a stream. `name` stands for it in messages.
    ///
    /// ```
    /// let error = lopper_count::Journals::parse("notes", &b"Dear diary"[..]).unwrap_err();
    /// assert_eq!(error.to_string(), "notes: it is not a journal of lopper's");
    /// ```
    ///
    /// # Errors
    /// If it is no journal, or is damaged, and [`Error::EmptyJournal`] if it is empty.
    pub fn parse(name: impl AsRef<Path>, source: impl Read) -> Result<Self, Error> {
        let empty = || Error::EmptyJournal(name.as_ref().into());
        let (header, bytes) = load(name.as_ref(), source)?.ok_or_else(empty)?;
        let plan = Plan::new(header.n, header.plan);
        let none = Self { ledger: Ledger::new(Blocks::new(&plan)), plan, sources: Vec::new() };
        none.add(name.as_ref(), header, &bytes)
    }

    /// Adds one more journal, from bytes or a stream. `name` stands for it in messages. An empty
    /// file is skipped.
    ///
    /// # Errors
    /// If it is no journal, is damaged or of another count, or disagrees with these.
    pub fn and(self, name: impl AsRef<Path>, source: impl Read) -> Result<Self, Error> {
        let Some((header, bytes)) = load(name.as_ref(), source)? else { return Ok(self) };
        let first = self.sources[0].path.display();
        let cause = if header.n != self.n() {
            format!("it is of N = {}, but {first} is of N = {}", header.n, self.n())
        } else if header.plan != self.plan() {
            let (own, other) = (header.plan, self.plan());
            format!(
                "it is of plan {own}, but {first} is of plan {other}. The plans cut up the work differently, so count every shard with the same --plan"
            )
        } else {
            return self.add(name.as_ref(), header, &bytes);
        };
        Err(journal_error(name.as_ref(), cause))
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
        let tiles = own.entries().map(Entry::length).sum();
        self.sources.push(Source { path: path.into(), shard: header.shard, tiles, runs: own.runs });
        Ok(self)
    }

    /// The files whose shards have an entry's block.
    pub(super) fn files_with(&self, entry: &Entry) -> impl Iterator<Item = &PathBuf> {
        let block = self.ledger.blocks.with_tile(entry.tiles.start).unwrap_or(0);
        self.sources.iter().filter(move |it| it.shard.has(block)).map(|it| &it.path)
    }

    /// The size of the board.
    pub fn n(&self) -> u32 {
        self.plan.n
    }

    /// The records of finished work that they hold, with repeats counted once.
    pub fn records(&self) -> usize {
        self.ledger.entries().len()
    }

    /// Each of those records, in the order of their tiles.
    pub fn each_record(&self) -> impl Iterator<Item = Record> {
        self.ledger.entries().map(|it| Record { tiles: it.tiles.clone(), boards: it.boards })
    }

    /// The boards of some tiles, if whole records hold exactly those.
    pub fn boards_in(&self, tiles: Range<u64>) -> Option<u128> {
        let (mut next, mut boards) = (tiles.start, 0);
        for entry in self.ledger.within(Some(tiles.clone()).filter(|it| !it.is_empty())?) {
            next = Some(entry.tiles.end).filter(|_| entry.tiles.start == next)?;
            boards += entry.boards;
        }
        (next == tiles.end).then_some(boards)
    }

    /// The plan that their tiles are numbered by.
    pub fn plan(&self) -> u8 {
        self.plan.number
    }

    /// The journals that were read, other than any empty ones.
    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// The count, if they hold all the work.
    pub fn total(&self) -> Option<u128> {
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
        let ways: BTreeSet<u32> = self.sources.iter().map(|it| it.shard.of()).collect();
        let share = |gap: &Gap| gap.shards.len() as f64 / f64::from(gap.of);
        let least = ways.into_iter().map(gap).min_by(|a, b| share(a).total_cmp(&share(b)));
        least.filter(|gap| !gap.shards.is_empty())
    }

    /// [`Outcome::Solved`] if they hold all the work, and otherwise [`Outcome::Stopped`].
    pub fn outcome(&self) -> Outcome {
        if let Some(count) = self.total() {
            return Outcome::Solved { count, boards: count };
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
            Some(fixed) => Outcome::Solved { count: fixed.unique(count), boards: count },
            None => Outcome::Stopped { partial: count, fraction: 1.0 },
        })
    }

    /// For each strip, the boards of its finished work.
    pub fn subtotals(&self) -> Vec<Subtotal> {
        let subtotal = |Strip { shape, re, tiles }: &Strip| Subtotal {
            shape: self.plan.shapes[*shape].odds[0].len(),
            ranks: re.iter().copied().fold(usize::MAX, usize::min)
                ..=re.iter().copied().fold(0, usize::max),
            tiles: tiles.clone(),
            boards: self.ledger.within(tiles.clone()).map(|entry| entry.boards).sum(),
        };
        self.plan.strips.iter().map(subtotal).collect()
    }
}
