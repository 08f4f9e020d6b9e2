//! Fits the kernel to a shape and a device: how many warps share a unit, and where its table is.

use crate::Error;
use crate::shape::{Colour, Shape};

pub(super) const LANES: u32 = 32;

/// The states in a queue. `kernel/wavefront.h` says why that is enough.
const QUEUE_ROOM: u32 = 2 * LANES;

/// A multiprocessor with fewer warps than this often has none ready to run.
const ENOUGH_WARPS: u32 = 20;

const MOST_WARPS: u32 = 16;

/// The registers that a thread needs, by the rows that its deeper search extends over.
/// `scripts/build-ptx.sh` reads this line, and fails if the assembler needs more.
const REGISTERS: [u32; 13] = [64, 64, 64, 64, 64, 80, 96, 104, 128, 144, 160, 176, 208];

/// The warps whose registers fit a multiprocessor. Every supported one has four banks of 16,384.
fn warps_with_registers(depth: u32) -> u32 {
    4 * (16_384 / (LANES * REGISTERS[depth as usize]))
}

/// A device's shared memory, in bytes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub per_block: u32,
    pub per_multiprocessor: u32,
    /// What the driver adds to each block.
    pub reserved: u32,
}

/// The values of `kernel/settings.h`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Settings {
    pub board_size: u32,
    pub first_depth: u32,
    pub first_parity: u32,
    pub warps: u32,
    pub table_is_shared: u32,
    pub queue_bytes: u32,
}

/// The colour that fills the table, then the one that looks its leaves up. A lookup is cheaper
/// than an addition, and the shallower colour has more leaves.
pub(super) fn colour_order(shape: &Shape) -> [Colour; 2] {
    if shape.depth(Colour::Black) >= shape.depth(Colour::White) {
        [Colour::Black, Colour::White]
    } else {
        [Colour::White, Colour::Black]
    }
}

impl Settings {
    /// Takes the fewest warps to a unit that keep a multiprocessor busy: every warp drains its own
    /// queues, at a fixed cost. A table too large for that goes to global memory.
    pub fn new(shape: &Shape, limits: Limits) -> Result<Self, Error> {
        let first = colour_order(shape)[0];
        let depth = shape.depth(first) as u32;
        let state_bytes = |level: u32| match level {
            1 => 4,
            2..4 => 8,
            4..8 => 16,
            _ => 32,
        };
        let with = |warps, table_is_shared| Self {
            board_size: shape.n,
            first_depth: depth,
            first_parity: u32::from(first == Colour::Black),
            warps,
            table_is_shared,
            queue_bytes: QUEUE_ROOM * (1..=depth).map(state_bytes).sum::<u32>(),
        };
        let resident = |settings: &Self| {
            let blocks = limits.per_multiprocessor / (settings.shared_bytes() + limits.reserved);
            let blocks = blocks.min(warps_with_registers(depth) / settings.warps);
            (blocks * settings.warps).min(ENOUGH_WARPS)
        };
        let most_first = || (0..=MOST_WARPS.ilog2()).rev().map(|power| 1 << power);
        let fits = |settings: &Self| {
            settings.shared_bytes() <= limits.per_block
                && settings.warps <= warps_with_registers(depth)
        };
        let shared = most_first().map(|warps| with(warps, 1)).filter(fits).max_by_key(resident);
        // Global tables stay in the second-level cache only if they are few, so blocks are large.
        let global = || most_first().map(|warps| with(warps, 0)).find(fits);
        let chosen = shared.filter(|settings| resident(settings) >= 4).or_else(global);
        chosen.ok_or_else(|| Error::Gpu("it has too little shared memory".into()))
    }

    /// The threads of a block.
    pub fn threads(&self) -> u32 {
        LANES * self.warps
    }

    pub fn table_bytes(&self) -> u32 {
        4 << (self.board_size / 2 - 1)
    }

    pub fn shared_bytes(&self) -> u32 {
        const NOTICE: u32 = 16;
        let table = self.table_is_shared * self.table_bytes().next_multiple_of(16);
        table + self.warps * self.queue_bytes + NOTICE
    }

    /// Writes the values in place of their names in the kernels' PTX, and lists them in a comment.
    pub fn specialise(&self, ptx: &str) -> String {
        let values = [
            ("board_size", self.board_size),
            ("first_depth", self.first_depth),
            ("first_parity", self.first_parity),
            ("warps", self.warps),
            ("threads", self.threads()),
            ("table_is_shared", self.table_is_shared),
            ("queue_bytes", self.queue_bytes),
        ];
        let comment = format!("// {:?}\n{ptx}", bytemuck::cast::<Self, [u32; 6]>(*self));
        values.iter().fold(comment, |ptx, (name, value)| {
            ptx.replace(&format!("SETTING_{name}"), &value.to_string())
        })
    }
}
