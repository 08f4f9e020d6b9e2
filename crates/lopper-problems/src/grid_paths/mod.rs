//! Grid paths: walk from the top left square to the bottom left one, through every square, with
//! moves that match a pattern.

mod answer;
mod bitboard;
mod describe;
mod model;

use crate::common::grid::{Grid, SIDES};
use lopper_model::input::{Fault, Input, size};
use lopper_model::text::{counted, quoted};
use lopper_model::{
    AnyModel, Error, Field, Heuristics, Instance, IsDue, Kind, Loaded, Spec, Style, within,
};

lopper_model::heuristics! {
    DeadEnds "dead-ends": "Prune a move that leaves a square with only one way in.",
    Splits "splits": "Prune every move that cuts the grid in two.",
    Memo "memo": "Memoization: search each set of remaining squares only once.",
}

/// The declaration of `grid-paths`.
pub static SPEC: Spec = Spec {
    title: "Grid paths",
    summary: "Walk from the top left to the bottom left of a grid through every square",
    fields: &[
        Field::flag("size", Kind::Number, "N")
            .or("7")
            .help("Set the number of rows and columns")
            .label("Rows"),
        Field::positional("pattern", Kind::Line, "PATTERN")
            .help("A letter for each step: U, D, L, R, or ? for any move")
            .label("U, D, L, R or ? for each step"),
    ],
    examples: &[&[("size", "4"), ("pattern", "???????????????")]],
    heuristics: Heuristic::ALL,
    has_keys: true,
    ..Spec::new("grid-paths", load)
};

const LETTERS: [char; 4] = ['U', 'D', 'L', 'R'];

/// The four diagonal directions. The eight directions from a square are `SIDES` and then these.
const CORNERS: [(isize, isize); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

/// A bit for each of a square's eight neighbours, which is set if that neighbour is free.
type Ring = u8;

/// Whether moving to a square with these free neighbours cuts the free squares in two. The path
/// starts at the edge. So if it touches the edge or itself with free squares on both sides, one
/// side is walled off. The textbook's test sees that only when the path meets the wall head on.
fn splits(ring: Ring, only_head_on: bool) -> bool {
    let has = |ways: Ring| ring & ways == ways;
    let joined = [0b0001_0101, 0b0010_1001, 0b0100_0110, 0b1000_1010]
        .into_iter()
        .filter(|&corner| has(corner));
    match ring & 15 {
        sides if only_head_on => sides == 0b0011 || sides == 0b1100,
        sides => sides.count_ones() as usize > joined.count() + 1,
    }
}

/// The paths on a square grid that match a pattern of moves.
#[derive(Clone, Debug)]
struct GridPaths {
    grid: Grid,
    /// For each square, its eight neighbours. A neighbour off the grid has the number that follows
    /// the last square.
    neighbours: Vec<[u16; 8]>,
    /// For each step, a bit for each move that the pattern allows.
    pattern: Vec<u8>,
    heuristics: Heuristics,
    /// A table indexed by [`Ring`]: whether a move to such a square splits the grid, and how many
    /// of its four sides are free.
    rings: Box<[(bool, u8); 256]>,
}

impl GridPaths {
    /// The paths that match a pattern, which has `U`, `D`, `L`, `R` or `?` for each step.
    ///
    /// # Errors
    /// If the pattern has another character or the wrong length, or the grid has more than 100
    /// rows.
    fn new(pattern: &str, size: usize) -> Result<Self, Error> {
        let step = |(letter, place): (char, usize)| match LETTERS
            .iter()
            .position(|own| own.eq_ignore_ascii_case(&letter))
        {
            None if letter != '?' => Err(Error::Input(format!(
                "step {place} of the pattern is {}: expected U, D, L, R or ?",
                quoted(&letter.to_string())
            ))),
            fixed => Ok(fixed.map_or(15, |side| 1 << side)),
        };
        let pattern = pattern
            .chars()
            .filter(|letter| !letter.is_whitespace())
            .zip(1..)
            .map(step)
            .collect::<Result<Vec<_>, _>>()?;
        let grid = Grid { rows: within(size, 100, "rows")?, columns: size };
        if pattern.len() + 1 != grid.squares() {
            let (steps, needed) =
                (counted(pattern.len(), "step"), grid.squares().saturating_sub(1));
            return Err(Error::Input(format!(
                "the pattern has {steps}, but a path on {size} × {size} has {needed}; --size sets the grid"
            )));
        }
        let around = |square| {
            let ways = [SIDES, CORNERS];
            std::array::from_fn(|way| {
                grid.step(square, ways[way / 4][way % 4]).unwrap_or(grid.squares()) as u16
            })
        };
        let (neighbours, heuristics) =
            ((0..grid.squares()).map(around).collect(), Heuristics::default());
        Ok(Self { grid, neighbours, pattern, heuristics, rings: Box::new([(false, 0); 256]) }
            .with(heuristics))
    }

    /// Switches on the given heuristics.
    fn with(self, heuristics: Heuristics) -> Self {
        let facts = |ring: Ring| {
            (splits(ring, !heuristics.has(Heuristic::Splits)), (ring & 15).count_ones() as u8)
        };
        Self {
            heuristics,
            rings: Box::new(std::array::from_fn(|ring| facts(ring as Ring))),
            ..self
        }
    }
}

fn load(input: &Input) -> Result<Loaded, Fault> {
    let side = input.read("size", size)?;
    Ok(Loaded::typed(input.read("pattern", |pattern| GridPaths::new(pattern, side))?))
}

impl Instance for GridPaths {
    fn model(&self, style: Style, _: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        Ok(Box::new(self.clone().with(style.heuristics)))
    }
}
