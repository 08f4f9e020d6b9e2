//! Estimates the work in each strip, by Knuth's random probes.
//!
//! The estimates drive the progress bar, the size of a GPU's jobs and the sampling of a forecast.
//! No count depends on them.

use crate::cpu::{Kernel, KernelChooser};
use crate::lines::{Crossing, Diagonals, Lines, Parity, bits};
use crate::plan::{Plan, Strip};
use crate::shape::{Colour, Half, Shape, Unit};
use fastrand::Rng;
use std::ops::Range;

const PROBES_PER_STRIP: u64 = 200;

/// The probes cannot be stopped, so the many strips of the largest boards share this many.
const MOST_PROBES: u64 = 40_000;

/// Bounds a worker's memory where tiles have next to no work.
const MAX_TILES_AT_ONCE: u64 = 4096;

/// The time that the join takes to test one pair, in steps of the wavefront.
const PAIR: f64 = 1.0 / 200.0;

/// The time to set a unit up, in steps of the wavefront.
const SET_UP: f64 = 50.0;

/// The work in each strip of a plan, in steps of the wavefront.
pub(crate) struct Efforts {
    pub per_unit: Vec<f64>,
    pub per_strip: Vec<f64>,
    pub total: f64,
}

impl Efforts {
    pub fn new(plan: &Plan, choose: KernelChooser) -> Self {
        let per_unit = per_unit(plan, choose);
        let whole = |(strip, unit): (&Strip, &f64)| unit * plan.unit_count(strip) as f64;
        let per_strip: Vec<f64> = plan.strips.iter().zip(&per_unit).map(whole).collect();
        Self { total: per_strip.iter().sum(), per_unit, per_strip }
    }

    /// The work in these runs of tiles, each within a strip. A strip's tiles are taken as equal.
    pub fn of(&self, plan: &Plan, runs: impl Iterator<Item = Range<u64>>) -> f64 {
        let work = |run: Range<u64>| {
            let strip = plan.strip_of(run.start);
            let all = &plan.strips[strip].tiles;
            self.per_strip[strip] * (run.end - run.start) as f64 / (all.end - all.start) as f64
        };
        // An empty sum of floats would be -0.
        runs.map(work).fold(0.0, |sum, work| sum + work)
    }

    /// How many tiles of a strip hold about this much work. It is one at least.
    pub fn tiles_for(&self, plan: &Plan, strip: usize, effort: f64) -> u64 {
        let tiles = &plan.strips[strip].tiles;
        let share = (effort / self.per_strip[strip]).min(1.0);
        ((share * (tiles.end - tiles.start) as f64) as u64).clamp(1, MAX_TILES_AT_ONCE)
    }
}

fn per_unit(plan: &Plan, choose: KernelChooser) -> Vec<f64> {
    let mut random = Rng::with_seed(0);
    let most = PROBES_PER_STRIP.min(MOST_PROBES / plan.strips.len().max(1) as u64);
    let mean = |strip: &Strip| {
        let shape = &plan.shapes[strip.shape];
        let probes = most.min(plan.unit_count(strip));
        let mut sum = 0.0;
        for _ in 0..probes {
            let unit = plan.random_unit(strip, &mut random);
            if shape.is_feasible(unit) {
                for colour in Colour::BOTH {
                    sum += probe(shape, unit, colour, choose(shape, colour), &mut random);
                }
            }
        }
        SET_UP + sum / probes as f64
    };
    plan.strips.iter().map(mean).collect()
}

fn probe(shape: &Shape, unit: Unit, colour: Colour, kernel: Kernel, random: &mut Rng) -> f64 {
    let Half { start_rows, start_columns, extension_rows } = shape.half(unit, colour);
    let start = Probe::default().over(start_rows, start_columns, random);
    match kernel {
        Kernel::Join => {
            let ranks = shape.odd_limit(unit.re);
            let columns = colour.lines(shape.odds[random.usize(..ranks)]);
            let extension = Probe::default().over(extension_rows, columns, random);
            // Short lists cost more than their length: both are padded, and each has its sum.
            PAIR * ranks as f64 * (start.leaves + 8.0) * (extension.leaves + 8.0)
        }
        Kernel::Wavefront => {
            start.over(extension_rows, Lines::all(shape.n, Parity::Odd), random).steps
        }
    }
}

/// One random path down the search tree, and what it suggests of the whole tree.
struct Probe {
    taken: Diagonals,
    leaves: f64,
    steps: f64,
}

impl Default for Probe {
    fn default() -> Self {
        Self { taken: Diagonals::default(), leaves: 1.0, steps: 0.0 }
    }
}

impl Probe {
    fn over(mut self, rows: Lines, columns: Lines, random: &mut Rng) -> Self {
        let crossing = |row| Crossing::new(rows.n, row, columns.parity);
        let crossings: Vec<Crossing> = rows.central_first().into_iter().map(crossing).collect();
        let mut free = u32::from(columns.set);
        for (filled, crossing) in crossings.iter().enumerate() {
            let open = |crossing: &Crossing| free & !crossing.attacked(self.taken);
            if crossings[filled..].iter().any(|later| open(later) == 0) {
                return Self { leaves: 0.0, ..self };
            }
            let choices = open(crossing).count_ones();
            let chosen = bits(open(crossing)).nth(random.u32(..choices) as usize);
            let column = 1 << chosen.expect("one of the open columns");
            self.leaves *= f64::from(choices);
            self.steps += self.leaves;
            self.taken = crossing.place(self.taken, column);
            free ^= column;
        }
        self
    }
}
