//! The work of one run: which tiles are left, and where the finished ones are recorded.

use crate::blocks::Blocks;
use crate::effort::Efforts;
use crate::journal::{self, Header, Journal};
use crate::ledger::{Entry, Ledger};
use crate::plan::Plan;
use crate::{Error, Repairs, Run, Shard};
use std::ops::Range;
use std::path::Path;
use std::time::Instant;

pub(crate) struct Work<'a> {
    plan: &'a Plan,
    shard: Shard,
    /// Only these of the shard's tiles are wanted.
    tiles: Range<u64>,
    ledger: Ledger,
    /// This run's place among the ledger's, and when its time was last added there.
    run: Option<(usize, Instant)>,
    journal: Option<Journal>,
    /// The journal's repairs, once it has been closed.
    repairs: Repairs,
}

impl<'a> Work<'a> {
    pub fn new(plan: &'a Plan, shard: Shard, tiles: Range<u64>) -> Self {
        Self {
            plan,
            shard,
            tiles,
            run: None,
            ledger: Ledger::new(Blocks::new(plan)),
            journal: None,
            repairs: Repairs::default(),
        }
    }

    /// Loads the work that a journal holds, and saves all further work there.
    pub fn open_journal(&mut self, path: &Path, repair: bool) -> Result<(), Error> {
        self.journal = Some(Journal::open(path, self.header(), &mut self.ledger, repair)?);
        Ok(())
    }

    /// Loads the work that a journal holds, if it exists, without changing the file.
    pub fn read_journal(&mut self, path: &Path, repair: bool) -> Result<(), Error> {
        journal::peek(path, self.header(), &mut self.ledger, repair)
    }

    fn header(&self) -> Header {
        Header::new(self.plan.n, self.plan.number, self.shard)
    }

    /// From now on, any journal credits the time and the tiles to this kind of machine.
    pub fn begin_run(&mut self, run: impl FnOnce() -> Run) -> Result<(), Error> {
        let has_work = self.left().next().is_some();
        let Some(journal) = self.journal.as_mut().filter(|_| has_work) else { return Ok(()) };
        journal.upgrade(&self.ledger)?;
        let (run, runs) = (run(), &mut self.ledger.runs);
        let place = runs.iter().position(|it| it.description() == run.description());
        self.run = Some((place.unwrap_or(runs.len()), Instant::now()));
        runs.extend(place.is_none().then_some(run));
        Ok(())
    }

    pub fn repairs(&self) -> Repairs {
        self.journal.as_ref().map_or(self.repairs, |journal| journal.repairs)
    }

    /// The tiles that are not finished, in order.
    pub fn left(&self) -> impl Iterator<Item = Range<u64>> {
        let gaps = self.ledger.blocks.of(self.shard).flat_map(|block| self.ledger.gaps(block));
        let wanted = gaps.map(|gap| gap.start.max(self.tiles.start)..gap.end.min(self.tiles.end));
        wanted.filter(|run| !run.is_empty())
    }

    /// The share of its work that is finished.
    pub fn fraction(&self, efforts: &Efforts) -> f64 {
        let done = efforts.of(self.plan, self.ledger.entries().map(|entry| entry.tiles.clone()));
        if done == 0.0 { 0.0 } else { done / (done + efforts.of(self.plan, self.left())) }
    }

    /// The boards of the finished tiles.
    pub fn boards(&self) -> u128 {
        self.ledger.boards() + if self.shard.number() == 1 { self.plan.unsplit_boards() } else { 0 }
    }

    /// Records newly finished tiles, each given by its number and its boards.
    pub fn finish(&mut self, tiles: Vec<(u64, u128)>) -> Result<(), Error> {
        if let Some(((place, since), journal)) = self.run.as_mut().zip(self.journal.as_mut()) {
            let (run, before) =
                (&mut self.ledger.runs[*place], std::mem::replace(since, Instant::now()));
            run.elapsed += *since - before;
            run.tiles = run.tiles.saturating_add(tiles.len() as u64);
            journal.note_run(*place);
        }
        for (tile, boards) in tiles {
            let added = self.ledger.add(Entry { tiles: tile..tile + 1, boards });
            let block = added.expect("a tile that was left meets no other subtotal");
            self.journal.iter_mut().for_each(|journal| journal.note(block));
        }
        self.journal.iter_mut().try_for_each(|journal| journal.save(&self.ledger))
    }

    pub fn close(&mut self) -> Result<(), Error> {
        if let Some(journal) = self.journal.take() {
            self.repairs = journal.close(&self.ledger)?;
        }
        Ok(())
    }
}
