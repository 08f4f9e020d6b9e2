//! Counts tiles on NVIDIA GPUs. The kernels are in `kernel/`; `docs/gpu.md` has the design.

mod cuda;
mod device;
mod driver;
#[cfg(all(test, unix))]
mod emulator;
mod job;
mod settings;
#[cfg(all(test, unix))]
mod tests;

use cuda::Card;
pub(crate) use cuda::Cards;

use crate::Error;
use crate::plan::Tile;
use crate::shape::Shape;
use crate::worker::Worker;
use bytemuck::{bytes_of, bytes_of_mut, cast_slice, cast_slice_mut};
use device::{Device, Kernel, Store};
use job::{Boards, Job, LIST_BYTES, Records, START_BYTES, Totals};
use settings::Settings;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// While one stream lists starts or runs out of units, the other keeps the GPU busy.
const STREAMS_PER_CARD: usize = 2;

/// The steps in a job: some hundredths of a second on the fastest GPUs.
const STEPS_PER_JOB: f64 = 4e10;

/// A launch takes no new unit after this many cycles, about a tenth of a second. That is far
/// inside a desktop's watchdog, and it lets progress and a stop get through.
const LAUNCH_CYCLES: u64 = 150_000_000;

/// A job with more starts than this is cut in two.
const MOST_STARTS: u64 = 32 << 20;

pub(crate) fn workers<'a>(
    cards: &[Arc<Card>],
    stop: &'a AtomicBool,
) -> Result<Vec<Box<dyn Worker + 'a>>, Error> {
    let cards = cards.iter().cycle().take(STREAMS_PER_CARD * cards.len());
    cards.map(|card| Ok(Box::new(Gpu::new(cuda::Stream::new(card)?, stop)) as _)).collect()
}

struct Gpu<'a, D: Device> {
    device: D,
    stop: &'a AtomicBool,
    /// The totals, each tile's boards, then the records.
    inputs: Store<D>,
    lists: Store<D>,
    starts: Store<D>,
    tables: Store<D>,
    launch_cycles: u64,
    most_starts: u64,
}

impl<'a, D: Device> Gpu<'a, D> {
    fn new(device: D, stop: &'a AtomicBool) -> Self {
        let [inputs, lists, starts, tables] = [Store::EMPTY; 4];
        Self {
            device,
            stop,
            inputs,
            lists,
            starts,
            tables,
            launch_cycles: LAUNCH_CYCLES,
            most_starts: MOST_STARTS,
        }
    }

    /// Puts the records on the device with totals of zero, and makes room for what they need.
    fn upload(&mut self, records: &Records, table_bytes: usize) -> Result<Job, Error> {
        let mut bytes = bytes_of(&Totals::default()).to_vec();
        bytes.resize(bytes.len() + records.tiles * size_of::<Boards>(), 0);
        let mut append = |part: &[u8]| {
            let offset = bytes.len().next_multiple_of(16);
            bytes.resize(offset, 0);
            bytes.extend_from_slice(part);
            offset as u64
        };
        let (requests, rows) =
            (append(cast_slice(&records.requests)), append(cast_slice(&records.rows)));
        let (even_keys, odd_sets) =
            (append(cast_slice(&records.even_keys)), append(cast_slice(&records.odd_sets)));
        let device = &self.device;
        let inputs = self.inputs.reserve(device, bytes.len())?;
        device.upload(&bytes, inputs)?;
        let base = device.address(inputs);
        let lists = records.requests.len() << records.batch_bits;
        Ok(Job {
            requests: base + requests,
            rows: base + rows,
            even_keys: base + even_keys,
            odd_sets: base + odd_sets,
            lists: self.lists.address(device, lists * LIST_BYTES)?,
            starts: self.starts.address(device, 0)?,
            tables: self.tables.address(device, table_bytes)?,
            totals: base,
            boards: base + size_of::<Totals>() as u64,
            start_room: (self.starts.bytes / START_BYTES).min(u32::MAX as usize) as u64,
            cycles: self.launch_cycles,
            request_count: records.requests.len() as u32,
            row_count: records.rows.len() as u32,
            odd_set_count: records.odd_sets.len() as u32,
            batch_bits: records.batch_bits,
        })
    }

    fn totals(&mut self) -> Result<Totals, Error> {
        let mut totals = Totals::default();
        self.device.download(self.inputs.reserve(&self.device, 0)?, bytes_of_mut(&mut totals))?;
        Ok(totals)
    }

    fn boards(&mut self, tiles: usize) -> Result<Vec<u128>, Error> {
        let mut words = vec![0u64; (size_of::<Totals>() + tiles * size_of::<Boards>()) / 8];
        self.device.download(self.inputs.reserve(&self.device, 0)?, cast_slice_mut(&mut words))?;
        let boards: &[Boards] = cast_slice(&words[size_of::<Totals>() / 8..]);
        Ok(boards.iter().map(|&[low, high]| u128::from(low) + (u128::from(high) << 32)).collect())
    }

    /// Counts tiles again after their starts did not fit. It allocates more room, or splits the job.
    fn count_with_room(
        &mut self,
        starts: u64,
        tiles: &[Tile],
        counted: &mut dyn FnMut(usize),
    ) -> Result<Option<Vec<u128>>, Error> {
        if starts > self.most_starts && tiles.len() > 1 {
            let (front, back) = tiles.split_at(tiles.len() / 2);
            let Some(front) = self.count(front, counted)? else { return Ok(None) };
            return Ok(self.count(back, counted)?.map(|back| [front, back].concat()));
        }
        let starts =
            u32::try_from(starts).map_err(|_| Error::Gpu(format!("a tile has {starts} starts")))?;
        self.starts.reserve(&self.device, starts as usize * START_BYTES)?;
        self.count(tiles, counted)
    }
}

impl<D: Device> Worker for Gpu<'_, D> {
    fn effort_per_call(&self) -> f64 {
        STEPS_PER_JOB
    }

    fn prepare(&mut self, shapes: &[Shape]) -> Result<(), Error> {
        let settings = shapes.iter().map(|shape| Settings::new(shape, self.device.limits()));
        self.device.compile(&settings.collect::<Result<Vec<_>, _>>()?)
    }

    fn count(
        &mut self,
        tiles: &[Tile],
        counted: &mut dyn FnMut(usize),
    ) -> Result<Option<Vec<u128>>, Error> {
        let units: usize = tiles.iter().map(Tile::unit_count).sum();
        let records = Records::new(tiles);
        if records.rows.is_empty() {
            counted(units);
            return Ok(Some(vec![0; tiles.len()]));
        }
        let settings = Settings::new(tiles[0].shape, self.device.limits())?;
        let blocks = self.device.resident_blocks(&settings)?;
        let global_tables = if settings.table_is_shared == 0 { blocks as usize } else { 0 };
        let job = self.upload(&records, global_tables * settings.table_bytes() as usize)?;
        self.device.launch(
            Kernel::ListStarts,
            &settings,
            job.request_count << job.batch_bits,
            &job,
        )?;

        let slots = u64::from(job.row_count) << job.batch_bits;
        let mut reported = 0;
        while !self.stop.load(Ordering::Relaxed) {
            self.device.launch(Kernel::CountUnits, &settings, blocks, &job)?;
            let totals = self.totals()?;
            if totals.starts > job.start_room {
                return self.count_with_room(totals.starts, tiles, counted);
            }
            if totals.lost != 0 {
                return Err(Error::Gpu(
                    "its tables do not add up to the leaves counted into them".into(),
                ));
            }
            let done = (units as u64 * totals.next_slot.min(slots) / slots) as usize;
            counted(done - std::mem::replace(&mut reported, done));
            if totals.next_slot >= slots {
                return self.boards(tiles.len()).map(Some);
            }
        }
        Ok(None)
    }
}
