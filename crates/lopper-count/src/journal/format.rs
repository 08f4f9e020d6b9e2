//! The bytes of a journal: a header, then records, each of 32 bytes and ending in a checksum.
//!
//! Because all have the same size, a file that was cut short can be told from one that was damaged.

use super::notes::{self, Note};
use crate::ledger::{Entry, Ledger};
use crate::{MAX_N, NEWEST_PLAN, Shard};
use std::io::Read;

/// The version must change with the layout of the bytes. Version 1 has no notes, and only plan 1.
pub(super) const VERSION: u16 = 2;

const MAGIC: &[u8; 16] = b"lopper journal\n\0";
pub(super) const SIZE: usize = 32;
const BODY: usize = SIZE - 4;

/// Far above any journal. A larger file is not read into memory.
const MOST_BYTES: u64 = 256 << 20;

/// Far above any subtotal, and so far below 2¹²⁸ that no sum of them overflows.
const MOST_BOARDS: u128 = 1 << 90;

/// The count and the shard that a journal belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub version: u16,
    pub n: u32,
    pub plan: u8,
    pub shard: Shard,
}

/// The result of reading a journal's records.
pub(super) struct Scan {
    pub version: u16,
    /// The bytes up to the end of the last whole record.
    pub length: usize,
    /// Where the records begin that cannot be trusted.
    pub damaged: Vec<usize>,
}

fn checksum(prefix: &[u8], body: &[u8]) -> [u8; 4] {
    crc32fast::hash(&[prefix, body].concat()).to_le_bytes()
}

fn number(bytes: &[u8]) -> u128 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u128::from(byte))
}

/// The whole file, unless its start shows that it is no journal.
pub(super) fn contents(mut file: impl Read) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let header = file.by_ref().take(SIZE as u64).read_to_end(&mut bytes);
    header.map_err(|error| format!("cannot read it: {error}"))?;
    let wrong_bytes = bytes.iter().zip(MAGIC).filter(|(own, due)| own != due).count();
    if wrong_bytes > usize::from(bytes.len() == SIZE) {
        return Err("it is not a journal of lopper's".into());
    }
    file.take(MOST_BYTES)
        .read_to_end(&mut bytes)
        .map_err(|error| format!("cannot read it: {error}"))?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(format!("it is larger than any journal: over {} MiB", MOST_BYTES >> 20));
    }
    Ok(bytes)
}

/// Where a second journal begins, if one was joined to the first.
pub(super) fn second_header(bytes: &[u8]) -> Option<usize> {
    bytes.windows(MAGIC.len()).skip(1).position(|it| it == MAGIC).map(|place| place + 1)
}

/// Whether a file is empty, or was cut short within its header.
pub(super) fn is_only_begun(bytes: &[u8]) -> bool {
    bytes.len() < SIZE && bytes.iter().zip(MAGIC).all(|(own, due)| own == due)
}

impl Header {
    pub fn new(n: u32, plan: u8, shard: Shard) -> Self {
        Self { version: VERSION, n, plan, shard }
    }

    pub(super) fn bytes(self) -> Vec<u8> {
        let [number, of] = [self.shard.number(), self.shard.of()].map(u32::to_le_bytes);
        let body = [&MAGIC[..], &self.count(), &number, &of].concat();
        [&body[..], &checksum(&[], &body)].concat()
    }

    /// The version, N and the plan. They go into each record's checksum, so no record passes for
    /// another count's.
    fn count(self) -> [u8; 4] {
        let [low, high] = self.version.to_le_bytes();
        [low, high, self.n as u8, if self.version == 1 { 0 } else { self.plan }]
    }

    /// Reads the header at the start of a file. Returns `Ok(None)` if it is damaged.
    pub(super) fn read(bytes: &[u8]) -> Result<Option<Self>, String> {
        let bytes = bytes.get(..SIZE).ok_or("it ends within its header, so it holds no work")?;
        if bytes[BODY..] != checksum(&[], &bytes[..BODY]) {
            return Ok(None);
        }
        let [version, n, plan, own, of] =
            [16..18, 18..19, 19..20, 20..24, 24..28].map(|at| number(&bytes[at]) as u32);
        let (version, plan) = (version as u16, if version == 1 { 1 } else { plan as u8 });
        if !(1..=VERSION).contains(&version) {
            return Err(format!(
                "it is a journal of version {version}, and this lopper reads versions up to {VERSION}"
            ));
        } else if !(1..=NEWEST_PLAN).contains(&plan) {
            return Err(format!(
                "it is of plan {plan}, and this lopper has plans up to {NEWEST_PLAN}"
            ));
        }
        Ok(Shard::new(own, of).ok().filter(|_| n <= MAX_N).map(|shard| Self {
            version,
            n,
            plan,
            shard,
        }))
    }

    /// This header with the version and the plan of a file. If the file's own header is damaged, the
    /// checksums of its records still tell them.
    pub(super) fn as_stored(self, bytes: &[u8]) -> Option<Self> {
        if let Some(Self { version, plan, .. }) = Self::read(bytes).ok()? {
            return Some(Self { version, plan, ..self });
        }
        let kinds = [(1, 1)].into_iter().chain((1..=NEWEST_PLAN).map(|plan| (VERSION, plan)));
        let fits = |header: &Self| bytes.as_chunks().0.iter().any(|record| header.is_sound(record));
        kinds.map(|(version, plan)| Self { version, plan, ..self }).find(fits)
    }

    fn sealed(self, first: u64, length: u32, payload: [u8; 16]) -> Vec<u8> {
        let body = [&first.to_le_bytes()[..], &length.to_le_bytes(), &payload].concat();
        [&body[..], &checksum(&self.count(), &body)].concat()
    }

    fn is_sound(self, record: &[u8; SIZE]) -> bool {
        record[BODY..] == checksum(&self.count(), &record[..BODY])
    }

    pub(super) fn record(self, entry: &Entry) -> Vec<u8> {
        self.sealed(entry.tiles.start, entry.length() as u32, entry.boards.to_le_bytes())
    }

    /// A note is a record of no tiles.
    pub(super) fn note(self, Note { run, place, payload }: Note) -> Vec<u8> {
        self.sealed(u64::from(place) << 32 | u64::from(run), 0, payload)
    }

    /// Adds a record to the ledger or to the notes. Returns `None` if it is damaged.
    fn take(self, record: &[u8; SIZE], ledger: &mut Ledger, notes: &mut Vec<Note>) -> Option<()> {
        let [first, length, boards] = [0..8, 8..12, 12..BODY].map(|at| number(&record[at]));
        if !self.is_sound(record) {
            return None;
        } else if length == 0 && self.version > 1 {
            let payload = boards.to_le_bytes();
            notes.push(Note { run: first as u32, place: (first >> 32) as u32, payload });
            return Some(());
        }
        let block = ledger.blocks.with_tile(first as u64).filter(|&block| self.shard.has(block))?;
        let tiles = first as u64..(first + length) as u64;
        let fits = !tiles.is_empty() && tiles.end <= ledger.blocks.tiles(block).end;
        (fits && boards < MOST_BOARDS).then(|| ledger.add(Entry { tiles, boards }).ok())?.map(drop)
    }

    /// The records of all a ledger's runs.
    pub(super) fn notes(self, ledger: &Ledger) -> Vec<u8> {
        let notes =
            ledger.runs.iter().enumerate().flat_map(|(number, run)| notes::of_run(number, run));
        notes.flat_map(|note| self.note(note)).collect()
    }

    /// The whole file for a ledger.
    pub(super) fn file(self, ledger: &Ledger) -> Vec<u8> {
        let mut bytes = [self.bytes(), self.notes(ledger)].concat();
        bytes.extend(ledger.entries().flat_map(|entry| self.record(entry)));
        bytes
    }

    /// Like [`scan`](Self::scan), but refuses the journal of another count. Unless `repair` is set,
    /// it also refuses a damaged one.
    pub(super) fn resume(
        self,
        bytes: &[u8],
        ledger: &mut Ledger,
        repair: bool,
    ) -> Result<Scan, String> {
        let found = Self::read(bytes)?;
        if let Some(found) = found.filter(|found| (found.n, found.shard) != (self.n, self.shard)) {
            let [found, asked] = [found, self].map(|Self { n, shard, .. }| match shard.of() {
                1 => format!("N = {n}"),
                _ => format!("shard {shard} of N = {n}"),
            });
            return Err(format!("it is the journal of {found}, not of {asked}"));
        }
        let stored = self.as_stored(bytes).unwrap_or(self);
        if stored.plan != self.plan {
            let (found, asked) = (stored.plan, self.plan);
            return Err(format!("it is a journal of plan {found}, not of plan {asked}"));
        }
        let mut scan = stored.scan(bytes, ledger);
        scan.damaged.splice(..0, found.is_none().then_some(0));
        if !scan.damaged.is_empty() && !repair {
            return Err(damage(&scan.damaged));
        } else if found.is_none() && scan.damaged.len() > 1 {
            return Err("its header is damaged, and its records are not all of this count".into());
        }
        Ok(scan)
    }

    /// Adds the records of a whole file to an empty ledger.
    pub(super) fn scan(self, bytes: &[u8], ledger: &mut Ledger) -> Scan {
        let records = bytes.as_chunks::<SIZE>().0;
        // After a power cut, some file systems leave zeros where the last writes would have been. Those
        // may begin within a record, but a sound record may also end in a zero.
        let end = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        let is_whole = |record| end <= SIZE || self.is_sound(record);
        let has_tail = !end.is_multiple_of(SIZE) && records.get(end / SIZE).is_some_and(is_whole);
        let (written, mut notes) = (end / SIZE + usize::from(has_tail), Vec::new());
        let is_damaged = |&place: &usize| self.take(&records[place], ledger, &mut notes).is_none();
        let damaged = (1..written).filter(is_damaged).map(|place| place * SIZE).collect();
        ledger.runs = notes::runs(&notes);
        Scan { version: self.version, length: written * SIZE, damaged }
    }
}

/// The message for a journal that is damaged at these byte offsets.
pub(super) fn damage(places: &[usize]) -> String {
    let first = match places[0] {
        0 => "its header".into(),
        place => format!("the record at byte {place}"),
    };
    let more =
        if places.len() > 1 { format!(", and {} more", places.len() - 1) } else { String::new() };
    format!(
        "it is damaged in {first}{more}. Its count command with --repair keeps the rest, and does that work again"
    )
}
