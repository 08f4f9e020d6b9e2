//! The bytes of a journal: a header, then records, each of 32 bytes and ending in a checksum.
//!
//! Because all have the same size, a file that was cut short can be told from one that was damaged.

use crate::ledger::{Entry, Ledger};
use crate::{MAX_N, Shard};
use std::io::Read;

/// The version must change with the layout of the bytes, and also with anything that gives a subtotal
/// its meaning: the numbering of tiles and blocks, the ranks, and the weights of symmetry.
const VERSION: u16 = 1;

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
    pub n: u32,
    pub shard: Shard,
}

/// The result of reading a journal's records.
pub(super) struct Scan {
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

impl Header {
    pub(super) fn bytes(self) -> Vec<u8> {
        let [number, of] = [self.shard.number(), self.shard.of()].map(u32::to_le_bytes);
        let body = [&MAGIC[..], &self.version_and_n(), &number, &of].concat();
        [&body[..], &checksum(&[], &body)].concat()
    }

    /// The version and N. They go into each record's checksum, so no record passes for another count's.
    fn version_and_n(self) -> Vec<u8> {
        [VERSION, self.n as u16].map(u16::to_le_bytes).concat()
    }

    /// Reads the header at the start of a file. Returns `Ok(None)` if it is damaged.
    pub(super) fn read(bytes: &[u8]) -> Result<Option<Self>, String> {
        let bytes = bytes.get(..SIZE).ok_or("it ends within its header, so it holds no work")?;
        if bytes[BODY..] != checksum(&[], &bytes[..BODY]) {
            return Ok(None);
        }
        let [version, n, own, of] =
            [16..18, 18..20, 20..24, 24..28].map(|at| number(&bytes[at]) as u32);
        if version != u32::from(VERSION) {
            return Err(format!(
                "it is a journal of version {version}, and this lopper reads version {VERSION}"
            ));
        }
        Ok(Shard::new(own, of).ok().filter(|_| n <= MAX_N).map(|shard| Self { n, shard }))
    }

    pub(super) fn record(self, entry: &Entry) -> Vec<u8> {
        let (first, length) =
            (entry.tiles.start.to_le_bytes(), (entry.length() as u32).to_le_bytes());
        let body = [&first[..], &length, &entry.boards.to_le_bytes()].concat();
        [&body[..], &checksum(&self.version_and_n(), &body)].concat()
    }

    fn entry(self, record: &[u8; SIZE], ledger: &Ledger) -> Option<Entry> {
        let [first, length, boards] = [0..8, 8..12, 12..BODY].map(|at| number(&record[at]));
        let block = ledger.blocks.with_tile(first as u64).filter(|&block| self.shard.has(block))?;
        let tiles = first as u64..(first + length) as u64;
        let fits = !tiles.is_empty() && tiles.end <= ledger.blocks.tiles(block).end;
        let is_sound = record[BODY..] == checksum(&self.version_and_n(), &record[..BODY]);
        (is_sound && fits && boards < MOST_BOARDS).then_some(Entry { tiles, boards })
    }

    /// The whole file for a ledger.
    pub(super) fn file(self, ledger: &Ledger) -> Vec<u8> {
        let mut bytes = self.bytes();
        bytes.extend(ledger.entries().flat_map(|entry| self.record(entry)));
        bytes
    }

    /// Whether a file is empty, or was cut short within this header.
    pub(super) fn is_begun_by(self, bytes: &[u8]) -> bool {
        bytes.len() < SIZE && self.bytes().starts_with(bytes)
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
        if let Some(found) = found.filter(|&found| found != self) {
            let [found, asked] = [found, self].map(|Self { n, shard }| match shard.of() {
                1 => format!("N = {n}"),
                _ => format!("shard {shard} of N = {n}"),
            });
            return Err(format!("it is the journal of {found}, not of {asked}"));
        }
        let mut scan = self.scan(bytes, ledger);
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
        // After a power cut, some file systems leave zeros where the last writes would have been.
        let written =
            records.iter().rposition(|record| *record != [0; SIZE]).map_or(0, |last| last + 1);
        let mut is_damaged = |place: &usize| {
            self.entry(&records[*place], ledger).is_none_or(|entry| ledger.add(entry).is_err())
        };
        let damaged = (1..written).filter(&mut is_damaged).map(|place| place * SIZE).collect();
        Scan { length: written * SIZE, damaged }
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
