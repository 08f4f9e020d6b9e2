//! Counts the work of some records again by a plain search, which shares no code with the kernels.

use super::{Journals, Record};
use crate::ledger::Entry;
use crate::threads::{cores, locked, supervise};
use crate::{Error, MAX_THREADS, plain, rotations};
use fastrand::Rng;
use std::ops::{ControlFlow, Range};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

/// What an audit found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    /// The records that were counted again.
    pub checked: usize,
    /// Those records, each with the boards that the plain search finds.
    pub recomputed: Vec<Record>,
    /// The records that the journals hold.
    pub records: usize,
    /// The share of all the recorded boards, from 0 to 1, that lies in the records checked.
    pub share: f64,
    /// The checked records that turned out to be wrong.
    pub mismatches: Vec<Mismatch>,
    /// A test of a finished count's total. The first field is the number of boards that a half turn
    /// leaves unchanged. All other boards come in sets of 8, and the second field says whether the
    /// total agrees with that.
    pub congruence: Option<(u128, bool)>,
    /// Whether it was stopped before it had checked all that it was asked to.
    pub stopped: bool,
}

/// A record that is wrong.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mismatch {
    /// The journals of the shards that have it.
    pub files: Vec<PathBuf>,
    /// Its tiles.
    pub tiles: Range<u64>,
    /// The boards in the record.
    pub recorded: u128,
    /// The boards that the plain search finds.
    pub recomputed: u128,
}

impl Journals {
    /// Picks `sample` records at random, and counts their tiles again by plain backtracking.
    ///
    /// The same `seed` picks the same records. With `None` for `threads` it uses all cores. `watch`
    /// is called many times a second with the share that is done, and can stop the audit.
    ///
    /// # Errors
    /// If no thread can be started.
    pub fn audit(
        &self,
        sample: usize,
        seed: u64,
        threads: Option<usize>,
        mut watch: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Audit, Error> {
        let mut chosen: Vec<&Entry> = self.ledger.entries().collect();
        Rng::with_seed(seed).shuffle(&mut chosen);
        chosen.truncate(sample);
        let threads = threads.unwrap_or_else(cores).clamp(1, MAX_THREADS);
        let mut audit = self.check(&chosen, threads, &mut watch)?;
        if let Some(count) = (!audit.stopped).then(|| self.total()).flatten() {
            let fixed = rotations::count(self.n(), threads, || watch(1.0))?;
            audit.congruence = fixed.map(|fixed| (fixed.half, count % 8 == fixed.half % 8));
            audit.stopped = fixed.is_none();
        }
        Ok(audit)
    }

    /// Like [`audit`](Self::audit), for every record that has any of these tiles. It does not test the
    /// total.
    ///
    /// # Errors
    /// If no thread can be started.
    pub fn audit_tiles(
        &self,
        tiles: Range<u64>,
        threads: Option<usize>,
        mut watch: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Audit, Error> {
        let meets = |entry: &&Entry| entry.tiles.start < tiles.end && tiles.start < entry.tiles.end;
        let chosen = Vec::from_iter(self.ledger.entries().filter(meets));
        self.check(&chosen, threads.unwrap_or_else(cores).clamp(1, MAX_THREADS), &mut watch)
    }

    fn check(
        &self,
        chosen: &[&Entry],
        threads: usize,
        watch: &mut impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Audit, Error> {
        let (checked, records) = (self.recompute(chosen, threads, watch)?, self.records());
        let mismatch = |&(entry, recomputed): &(&Entry, u128)| {
            let files = self.files_with(entry).cloned().collect();
            Mismatch { files, tiles: entry.tiles.clone(), recorded: entry.boards, recomputed }
        };
        let wrong = checked.iter().filter(|(entry, boards)| entry.boards != *boards);
        let record =
            |&(entry, boards): &(&Entry, u128)| Record { tiles: entry.tiles.clone(), boards };
        Ok(Audit {
            checked: checked.len(),
            recomputed: checked.iter().map(record).collect(),
            records,
            share: match self.ledger.boards() {
                _ if records > 0 && checked.len() == records => 1.0,
                all => {
                    checked.iter().map(|(entry, _)| entry.boards).sum::<u128>() as f64
                        / all.max(1) as f64
                }
            },
            mismatches: wrong.map(mismatch).collect(),
            congruence: None,
            stopped: checked.len() < chosen.len(),
        })
    }

    /// Counts entries again, and returns those that it finished, each with its boards. One entry may
    /// take hours, so the threads share it: a job is one `Re` of one tile.
    fn recompute<'a>(
        &self,
        entries: &[&'a Entry],
        threads: usize,
        watch: &mut impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Vec<(&'a Entry, u128)>, Error> {
        let rows =
            |entry: &Entry| entry.length() * self.plan.tile(entry.tiles.start).re.len() as u64;
        let tiles = entries
            .iter()
            .enumerate()
            .flat_map(|(place, entry)| entry.tiles.clone().map(move |tile| (place, tile)));
        let jobs = Mutex::new(tiles.flat_map(|(place, tile)| {
            self.plan.tile(tile).re.iter().map(move |&re| (place, tile, re))
        }));
        let next = || locked(&jobs).next();
        let sums = Mutex::new(vec![(0, 0); entries.len()]);
        let (stop, done) = (AtomicBool::new(false), AtomicU64::new(0));
        let task = || {
            while let Some((place, tile, re)) = next() {
                let tile = self.plan.tile(tile);
                let unit = |ce| plain::boards(tile.shape, tile.unit(re, ce), &stop);
                let Some(boards) = tile.ce_for(re).map(unit).sum::<Option<u128>>() else { break };
                let sum: &mut (u64, u128) = &mut locked(&sums)[place];
                *sum = (sum.0 + 1, sum.1 + boards);
                done.fetch_add(1, Ordering::Relaxed);
            }
            Ok(())
        };
        let all = entries.iter().map(|entry| rows(entry)).sum::<u64>().max(1);
        supervise(std::iter::repeat_n(&task, threads), &stop, || {
            let share = done.load(Ordering::Relaxed) as f64 / all as f64;
            stop.fetch_or(watch(share).is_break(), Ordering::Relaxed);
        })?;
        let sums = entries.iter().zip(std::mem::take(&mut *locked(&sums)));
        Ok(sums
            .filter(|(entry, sum)| sum.0 == rows(entry))
            .map(|(&entry, sum)| (entry, sum.1))
            .collect())
    }
}
