//! Estimates of the work in a unit, by Knuth's random probes. They weigh progress; no count
//! depends on them.

use crate::cpu::{Chooser, Method};
use crate::lines::{Crossing, Diagonals, Lines, Parity, bits};
use crate::plan::{Plan, Strip};
use crate::shape::{Colour, Half, Shape, Unit};
use fastrand::Rng;

const PROBES_PER_STRIP: u64 = 200;

/// The time to join a pair, and to set a unit up, in steps of the wavefront.
const PAIR: f64 = 1.0 / 200.0;
const SET_UP: f64 = 50.0;

/// The mean work of a unit in each strip, in steps of the wavefront.
pub(crate) fn per_unit(plan: &Plan, choose: Chooser) -> Vec<f64> {
    let mut random = Rng::with_seed(0);
    let mean = |strip: &Strip| {
        let shape = &plan.shapes[strip.shape];
        let probes = PROBES_PER_STRIP.min(plan.unit_count(strip));
        let mut sum = 0.0;
        for _ in 0..probes {
            let unit = plan.random_unit(strip, &mut random);
            let spread = shape.evens[unit.ce].spread() as i32;
            if shape.feasible_spreads(unit.re, unit.ro).contains(&spread) {
                for colour in Colour::BOTH {
                    sum += probe(shape, unit, colour, choose(shape, colour), &mut random);
                }
            }
        }
        SET_UP + sum / probes as f64
    };
    plan.strips.iter().map(mean).collect()
}

fn probe(shape: &Shape, unit: Unit, colour: Colour, method: Method, random: &mut Rng) -> f64 {
    let Half { start_rows, start_columns, extension_rows } = shape.half(unit, colour);
    let start = Walk::default().over(start_rows, start_columns, random);
    match method {
        Method::Join => {
            let ranks = shape.odd_limit(unit.re);
            let columns = colour.lines(shape.odds[random.usize(..ranks)]);
            let extension = Walk::default().over(extension_rows, columns, random);
            // Short lists cost more than their length: both are padded, and each has its sum.
            PAIR * ranks as f64 * (start.leaves + 8.0) * (extension.leaves + 8.0)
        }
        Method::Wavefront => {
            start.over(extension_rows, Lines::all(shape.n, Parity::Odd), random).steps
        }
    }
}

/// One random path down the search tree, and what it suggests of the whole tree.
struct Walk {
    taken: Diagonals,
    leaves: f64,
    steps: f64,
}

impl Default for Walk {
    fn default() -> Self {
        Self { taken: Diagonals::default(), leaves: 1.0, steps: 0.0 }
    }
}

impl Walk {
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
