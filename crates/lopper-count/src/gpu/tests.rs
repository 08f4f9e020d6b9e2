//! The kernels against the processor's: emulated everywhere, and on a GPU where there is one.

use super::emulator::Emulator;
use super::settings::Limits;
use super::*;
use crate::cpu::{Kernel, Processor, Slider};
use crate::plan::{Plan, Strip};
use crate::vector::Portable;
use crate::{MAX_N, samples};
use fastrand::Rng;

const fn kibibytes(per_block: u32, per_multiprocessor: u32, reserved: u32) -> Limits {
    Limits {
        per_block: per_block << 10,
        per_multiprocessor: per_multiprocessor << 10,
        reserved: reserved << 10,
    }
}

const H100: Limits = kibibytes(227, 228, 1);
const CONSUMER: Limits = kibibytes(99, 100, 1);
const TURING: Limits = kibibytes(64, 64, 0);
/// No real device: these give small boards many warps to a unit, and a table in global memory.
const CROWDED: Limits = kibibytes(64, 64, 16);
const TINY: Limits = kibibytes(10, 10, 0);

static GO: AtomicBool = AtomicBool::new(false);

fn emulated(limits: Limits) -> Gpu<'static, Emulator> {
    Gpu::new(Emulator { limits, memory: usize::MAX }, &GO)
}

fn boards(worker: &mut dyn Worker, tiles: &[Tile]) -> Vec<u128> {
    let mut units = 0;
    let boards = worker.count(tiles, &mut |more| units += more).unwrap().unwrap();
    assert_eq!(units, tiles.iter().map(Tile::unit_count).sum());
    boards
}

/// Returns the boards in the tiles.
#[track_caller]
fn check(worker: &mut dyn Worker, tiles: &[Tile]) -> u128 {
    let expected = match tiles[0].shape.slides() {
        true => boards(&mut Slider::new(Portable, Kernel::fastest, Arc::default(), &GO), tiles),
        false => boards(&mut Processor::new(Portable, Kernel::fastest, Arc::default(), &GO), tiles),
    };
    let Tile { shape, re, ce, ro, .. } = &tiles[0];
    assert_eq!(boards(worker, tiles), expected, "n = {}, {re:?} {ce:?} {ro}", shape.n);
    expected.iter().sum()
}

/// Counts a board by each plan, and returns the total that they agree on.
fn check_whole(worker: &mut dyn Worker, n: u32) -> u128 {
    let [first, second] = [1, 2].map(|plan| Plan::new(n, plan)).map(|plan| {
        let tiles = |strip: &Strip| strip.tiles.clone().map(|number| plan.tile(number)).collect();
        plan.strips.iter().map(tiles).map(|tiles: Vec<Tile>| check(worker, &tiles)).sum::<u128>()
    });
    assert_eq!(first, second);
    first
}

fn check_samples(worker: &mut dyn Worker, n: u32, units: usize, random: &mut Rng) {
    let plan = Plan::new(n, random.u8(1..=2));
    let tiles = samples::one_of_each_shape(&plan, units, random);
    let found: u128 = tiles.into_iter().map(|tile| check(worker, &[tile])).sum();
    assert!(found > 0, "n = {n}");
}

#[test]
fn emulated_small_boards_are_counted_whole() {
    let totals: Vec<u128> = (2..=13).map(|n| check_whole(&mut emulated(H100), n)).collect();
    assert_eq!(totals, [0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14_200, 73_712]);
    for n in [5, 8, 11] {
        assert_eq!(check_whole(&mut emulated(CROWDED), n), totals[n as usize - 2]);
    }
}

#[test]
fn emulated_samples_agree_on_every_kind_of_device() {
    let mut random = Rng::with_seed(4);
    for limits in [H100, CONSUMER, CROWDED, TINY] {
        for n in 16..=24 {
            check_samples(&mut emulated(limits), n, 3, &mut random);
        }
    }
}

#[test]
fn emulated_samples_of_the_largest_boards_agree() {
    let mut random = Rng::with_seed(5);
    check_samples(&mut emulated(H100), 25, 1, &mut random);
    // Only here does a field use all its 16 bits. A crowded colour on central lines is quick to search.
    let plan = Plan::new(MAX_N, 1);
    let shape = plan.shapes.iter().find(|shape| shape.fullest_quadrant() == 10).unwrap();
    let ranks = shape.evens.len();
    let tile = Tile {
        shape,
        panel: 0,
        re: &[ranks - 1],
        ce: ranks * 7 / 8..ranks * 7 / 8 + 1,
        ro: ranks / 4,
    };
    assert!(check(&mut emulated(TURING), &[tile]) > 0);
}

#[test]
fn a_job_may_take_many_launches_and_be_cut_for_its_starts() {
    let mut gpu = Gpu { launch_cycles: 20_000, most_starts: 3000, ..emulated(H100) };
    assert_eq!(check_whole(&mut gpu, 12), 14_200);
    assert!(gpu.starts.bytes <= 2 * 3000 * START_BYTES);
}

#[test]
fn a_stop_between_launches_gives_no_sum() {
    let (plan, stop) = (Plan::new(14, 1), AtomicBool::new(false));
    let device = Emulator { limits: H100, memory: usize::MAX };
    let mut gpu = Gpu { launch_cycles: 1, ..Gpu::new(device, &stop) };
    let stopped = gpu.count(&[plan.tile(0)], &mut |_| stop.store(true, Ordering::Relaxed));
    assert_eq!(stopped.unwrap(), None);
}

#[test]
fn a_lack_of_memory_is_an_error() {
    let plan = Plan::new(18, 1);
    let mut gpu = Gpu::new(Emulator { limits: H100, memory: 50_000 }, &GO);
    assert!(matches!(gpu.count(&[plan.tile(0)], &mut |_| ()), Err(Error::Gpu(_))));
}

#[test]
fn every_shape_fits_every_supported_device() {
    for shape in (2..=MAX_N).flat_map(|n| Shape::all(n, 1)) {
        for (limits, largest_in_shared) in [(H100, 32), (CONSUMER, 29), (TURING, 27)] {
            let settings = Settings::new(&shape, limits).unwrap();
            assert!(settings.shared_bytes() <= limits.per_block);
            // With 16 warps, a thread has only 128 registers.
            assert!(settings.warps <= if settings.first_depth > 8 { 8 } else { 16 });
            assert!(settings.table_is_shared == 1 || shape.n > largest_in_shared, "{settings:?}");
        }
    }
    let settings = Settings::new(&Shape::all(8, 1)[0], H100).unwrap();
    assert!(cuda::PTX.contains("SETTING_") && !settings.specialise(cuda::PTX).contains("SETTING_"));
}

/// A real GPU that admits to no more shared memory than `limits`.
fn real(limits: Option<Limits>) -> Gpu<'static, cuda::Stream> {
    let mut card = Arc::into_inner(Cards::open().unwrap().usable.swap_remove(0)).unwrap();
    card.limits =
        limits.filter(|limits| limits.per_block <= card.limits.per_block).unwrap_or(card.limits);
    Gpu::new(cuda::Stream::new(&Arc::new(card)).unwrap(), &GO)
}

fn check_on_device(limits: Option<Limits>, sizes: impl IntoIterator<Item = u32>, units: usize) {
    std::thread::scope(|scope| {
        for n in sizes {
            scope.spawn(move || {
                check_samples(&mut real(limits), n, units, &mut Rng::with_seed(n.into()))
            });
        }
    });
}

#[test]
#[ignore = "needs a GPU"]
fn on_device_samples_of_large_boards_agree() {
    check_on_device(None, 24..=MAX_N, 4);
}

#[test]
#[ignore = "needs a GPU"]
fn on_device_samples_agree_within_the_limits_of_smaller_cards() {
    check_on_device(Some(CONSUMER), [22, 26, 29, 30], 2);
    check_on_device(Some(TURING), [23, 28, 32], 2);
}

#[test]
#[ignore = "needs a GPU; small enough for compute-sanitizer"]
fn on_device_every_layout_agrees() {
    assert_eq!(check_whole(&mut real(None), 9), 352);
    for (limits, n) in [(None, 20), (None, 24), (Some(CROWDED), 21), (Some(TINY), 22)] {
        check_on_device(limits, [n], 3);
    }
}
