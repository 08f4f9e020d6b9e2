//! Small random tiles, for tests of boards too large to finish.

use crate::plan::{Plan, Tile};
use fastrand::Rng;

/// For each shape, a tile of one `Re` and up to `units` units, none refused for its spread. A shape
/// with hardly any such units is left out. In a shape that slides, the units begin a walk.
pub(crate) fn one_of_each_shape<'a>(
    plan: &'a Plan,
    units: usize,
    random: &mut Rng,
) -> Vec<Tile<'a>> {
    let sample = |index: usize| {
        let shape = &plan.shapes[index];
        let strips: Vec<_> = plan.strips.iter().filter(|strip| strip.shape == index).collect();
        (0..1000).find_map(|_| {
            let strip = random.choice(&strips).unwrap();
            let unit = plan.random_unit(strip, random);
            let re = std::slice::from_ref(strip.re.iter().find(|&&re| re == unit.re).unwrap());
            let first = shape.run(unit.ce).start;
            let ce = first..shape.even_limit(unit.re).min(first + units);
            // A panel of its own, so that no lists are shared with another sample.
            let tile = Tile { shape, panel: random.u64(..), re, ce, ro: unit.ro };
            tile.ce.clone().all(|ce| shape.is_feasible(tile.unit(unit.re, ce))).then_some(tile)
        })
    };
    (0..plan.shapes.len()).filter_map(sample).collect()
}
