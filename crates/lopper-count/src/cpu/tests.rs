//! Sampled units of every board against the plain search, so that large boards are tested without
//! being finished.

use super::*;
use crate::plan::Plan;
use crate::shape::Shape;
use crate::vector::Portable;
use crate::{MAX_N, plain, samples};
use fastrand::Rng;

fn joined(shape: &Shape, colour: Colour) -> Kernel {
    if shape.depth(colour) <= join::MAX_DEPTH { Kernel::Join } else { Kernel::Wavefront }
}

fn searched(shape: &Shape, colour: Colour) -> Kernel {
    let possible = (1..shape.n as usize / 2).contains(&shape.depth(colour));
    if possible { Kernel::Wavefront } else { Kernel::Join }
}

/// Counts a tile of one `Re` by both kernels, and checks each colour's row for each unit.
fn check<S: Simd>(simd: S, tile: &Tile, expected: &[[Vec<u32>; 2]]) {
    let stop = AtomicBool::new(false);
    let kernels = |choose: KernelChooser| Colour::BOTH.map(|colour| choose(tile.shape, colour));
    let distinct = if kernels(joined) == kernels(searched) { 1 } else { 2 };
    for choose in [joined, searched].into_iter().take(distinct) {
        let mut processor = Processor::new(simd, choose, Arc::default(), &stop);
        processor.count_tile(tile, &mut |_| ()).unwrap();
        for (unit, rows) in expected.iter().enumerate() {
            for (tally, row) in processor.tallies.iter().zip(rows) {
                let context = (tile.shape.n, tile.re, &tile.ce, tile.ro, S::BYTES);
                assert!(&tally.row(unit)[..row.len()] == row, "{context:?}");
            }
        }
    }
}

/// Returns the placements that it compared.
fn check_samples(n: u32, units: usize, random: &mut Rng) -> u64 {
    let mut placements = 0;
    // The plain search of a unit takes seconds on the largest boards, so they try a third of their shapes.
    let stride = if n > 28 { 3 } else { 1 };
    for tile in samples::one_of_each_shape(&Plan::new(n), units, random).into_iter().step_by(stride)
    {
        let (shape, re) = (tile.shape, tile.re[0]);
        let rows = |ce| {
            Colour::BOTH.map(|colour| {
                let histogram =
                    plain::histogram(shape.half(tile.unit(re, ce), colour), &false.into());
                let entry = |&co: &Lines| histogram[usize::from(colour.lines(co).set)] as u32;
                shape.odds[..shape.odd_limit(re)].iter().map(entry).collect::<Vec<_>>()
            })
        };
        let expected: Vec<_> = tile.ce.clone().map(rows).collect();
        placements +=
            expected.iter().flatten().flatten().map(|&entry| u64::from(entry)).sum::<u64>();
        check(Portable, &tile, &expected);
        #[cfg(target_arch = "x86_64")]
        {
            crate::vector::Avx2::detect().inspect(|&simd| check(simd, &tile, &expected));
            crate::vector::Avx512::detect().inspect(|&simd| check(simd, &tile, &expected));
        }
    }
    placements
}

#[test]
fn sampled_batches_of_middling_boards_equal_a_plain_search() {
    let mut random = Rng::with_seed(1);
    for n in 8..=24 {
        assert!(check_samples(n, 40, &mut random) > 0, "n = {n}");
    }
}

#[test]
fn sampled_units_of_large_boards_equal_a_plain_search() {
    let mut random = Rng::with_seed(2);
    for n in 25..=MAX_N {
        assert!(check_samples(n, 1, &mut random) > 0, "n = {n}");
    }
}

#[test]
fn units_refused_for_their_spread_have_no_boards() {
    let mut random = Rng::with_seed(3);
    let mut refused = 0;
    for plan in (8..=21).map(Plan::new) {
        for strip in plan.strips.iter().flat_map(|strip| [strip; 20]) {
            let (shape, unit) = (&plan.shapes[strip.shape], plan.random_unit(strip, &mut random));
            if !shape.is_feasible(unit) {
                let empty = |colour| {
                    plain::histogram(shape.half(unit, colour), &false.into())
                        .iter()
                        .all(|&e| e == 0)
                };
                assert!(Colour::BOTH.into_iter().any(empty), "n = {}, {unit:?}", shape.n);
                refused += 1;
            }
        }
    }
    assert!(refused > 100);
}
