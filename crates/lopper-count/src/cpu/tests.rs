//! Sampled units of every board against the plain search, so that large boards are tested without
//! being finished.

use super::*;
use crate::lines::Lines;
use crate::plan::{Plan, Tile};
use crate::shape::{Colour, Shape};
use crate::vector::{Portable, Simd};
use crate::worker::Worker;
use crate::{MAX_N, plain, samples};
use fastrand::Rng;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// Calls a function with each instruction set that this machine has.
macro_rules! on_each_simd {
    ($check:ident($($argument:expr),*)) => {
        $check(Portable, $($argument),*);
        #[cfg(target_arch = "x86_64")]
        {
            crate::vector::Avx2::detect().inspect(|&simd| $check(simd, $($argument),*));
            crate::vector::Avx512::<false>::detect().inspect(|&simd| $check(simd, $($argument),*));
            crate::vector::Avx512::<true>::detect().inspect(|&simd| $check(simd, $($argument),*));
        }
        #[cfg(target_arch = "aarch64")]
        crate::vector::Neon::detect().inspect(|&simd| $check(simd, $($argument),*));
    };
}

fn joined(shape: &Shape, colour: Colour) -> Kernel {
    if shape.depth(colour) <= join::MAX_DEPTH { Kernel::Join } else { Kernel::Wavefront }
}

fn searched(shape: &Shape, colour: Colour) -> Kernel {
    let possible =
        (1 + usize::from(shape.slides())..shape.n as usize / 2).contains(&shape.depth(colour));
    if possible { Kernel::Wavefront } else { Kernel::Join }
}

/// Counts a tile of one `Re` by both kernels, and checks each colour's row for each unit.
fn check<S: Simd>(simd: S, tile: &Tile, expected: &[[Vec<u32>; 2]]) {
    let stop = AtomicBool::new(false);
    let kernels = |choose: KernelChooser| Colour::BOTH.map(|colour| choose(tile.shape, colour));
    let distinct = if kernels(joined) == kernels(searched) { 1 } else { 2 };
    for choose in [joined, searched].into_iter().take(distinct) {
        let mut processor = Processor::new(simd, choose, Arc::default(), &stop);
        processor.count(std::slice::from_ref(tile), &mut |_| ()).unwrap();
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
    for tile in
        samples::one_of_each_shape(&Plan::new(n, 1), units, random).into_iter().step_by(stride)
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
        on_each_simd!(check(&tile, &expected));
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
    for plan in (8..=21).map(|n| Plan::new(n, 1)) {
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

fn check_sliding<S: Simd>(simd: S, tile: &Tile, expected: u128) {
    let stop = AtomicBool::new(false);
    for choose in [joined, searched].into_iter().take(if tile.shape.n > 26 { 1 } else { 2 }) {
        let mut slider = Slider::new(simd, choose, Arc::default(), &stop);
        slider.smallest_to_turn_columns = 0;
        let boards = slider.count(std::slice::from_ref(tile), &mut |_| ()).unwrap();
        let context = (tile.shape.n, tile.re, &tile.ce, tile.ro, S::BYTES);
        assert_eq!(boards, Some(vec![expected]), "{context:?}");
    }
}

/// The boards of a tile, by a search of each of its units.
fn unshared(tile: &Tile) -> u128 {
    let stop = AtomicBool::new(false);
    let machine = crate::Backend::Auto.open().unwrap();
    let worker = &mut machine.workers(&Plan::new(0, 1), 1, &stop).unwrap()[0];
    let row = |re: &usize| {
        let row = Tile { re: std::slice::from_ref(re), ..tile.clone() };
        worker.count(&[row], &mut |_| ()).unwrap().unwrap()[0]
    };
    tile.re.iter().map(row).sum()
}

#[test]
fn sliding_gives_the_boards_of_a_plain_search_in_every_tile_of_small_boards() {
    for plan in (2..=14).step_by(2).map(|n| Plan::new(n, 2)) {
        for tile in (0..plan.tile_count()).map(|number| plan.tile(number)) {
            let units = tile.re.iter().flat_map(|&re| tile.ce_for(re).map(move |ce| (re, ce)));
            let boards = |(re, ce)| plain::boards(tile.shape, tile.unit(re, ce), &false.into());
            let expected = units.map(boards).sum::<Option<u128>>().unwrap();
            on_each_simd!(check_sliding(&tile, expected));
        }
    }
}

#[test]
fn sliding_gives_the_boards_of_separate_searches_on_large_boards() {
    let mut random = Rng::with_seed(4);
    for plan in (16..=MAX_N).step_by(2).map(|n| Plan::new(n, 2)) {
        let (steps, stride) = if plan.n > 26 { (3, 3) } else { (7, 1) };
        let mut found = 0;
        for tile in
            samples::one_of_each_shape(&plan, steps, &mut random).into_iter().step_by(stride)
        {
            let walk = Vec::from_iter(
                tile.shape.run(tile.re[0]).filter(|&re| re >= tile.re[0]).take(steps),
            );
            let tile = Tile { re: &walk, ..tile };
            let expected = unshared(&tile);
            on_each_simd!(check_sliding(&tile, expected));
            found += expected;
        }
        assert!(found > 0, "n = {}", plan.n);
    }
}
