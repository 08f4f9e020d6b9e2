//! Whole counts against the published ones.

use lopper_count::{Backend, Counter, Error, Outcome};
use std::ops::{ControlFlow, RangeInclusive};
use std::time::Duration;

/// OEIS A000170.
const TOTALS: [u128; 24] = [
    1,
    1,
    0,
    0,
    2,
    10,
    4,
    40,
    92,
    352,
    724,
    2_680,
    14_200,
    73_712,
    365_596,
    2_279_184,
    14_772_512,
    95_815_104,
    666_090_624,
    4_968_057_848,
    39_029_188_884,
    314_666_222_712,
    2_691_008_701_644,
    24_233_937_684_440,
];

/// OEIS A002562, with 1 for the empty board.
const UNIQUE: [u128; 21] = [
    1,
    1,
    0,
    0,
    1,
    2,
    1,
    6,
    12,
    46,
    92,
    341,
    1_787,
    9_233,
    45_752,
    285_053,
    1_846_955,
    11_977_939,
    83_263_591,
    621_012_754,
    4_878_666_808,
];

fn solve(counter: Counter) -> u128 {
    match counter.run().unwrap().outcome {
        Outcome::Solved { count, .. } => count,
        other => panic!("{other:?}"),
    }
}

fn check_totals(sizes: RangeInclusive<u32>) {
    let present = |backend: &&Backend| **backend != Backend::Auto && backend.is_available();
    for &backend in Backend::ALL.iter().filter(present) {
        check_backend(backend, sizes.clone());
    }
}

fn check_backend(backend: Backend, sizes: RangeInclusive<u32>) {
    for (n, plan) in sizes.flat_map(|n| [(n, 1), (n, 2)]) {
        let total = solve(Counter::new(n).backend(backend).plan(plan));
        assert_eq!(total, TOTALS[n as usize], "N = {n}, plan {plan}, {backend}");
    }
}

/// `scripts/check-neon.sh` runs this under qemu.
#[cfg(target_arch = "aarch64")]
#[test]
fn neon_has_the_totals_of_small_boards_and_the_subtotals_of_large_ones() {
    assert_eq!(Counter::new(8).run().unwrap().backend, Backend::Neon);
    check_backend(Backend::Neon, 0..=17);
    for (n, tile) in [(20, 1500), (23, 30_001), (27, 30_000_001), (29, 300_000_001)] {
        let [neon, portable] = [Backend::Neon, Backend::Portable]
            .map(|it| Counter::new(n).backend(it).tiles(tile..tile + 1).run().unwrap().outcome);
        assert!(matches!(neon, Outcome::ShardDone { partial: 1.., .. }) && neon == portable, "{n}");
    }
}

fn check_unique(sizes: RangeInclusive<u32>) {
    for n in sizes {
        assert_eq!(solve(Counter::new(n).unique(true)), UNIQUE[n as usize], "n = {n}");
    }
}

#[test]
fn totals_up_to_18_on_every_backend() {
    check_totals(0..=18);
}

#[test]
#[ignore = "takes minutes"]
fn totals_of_19_and_20_on_every_backend() {
    check_totals(19..=20);
}

#[test]
#[ignore = "needs a GPU"]
fn on_device_totals_up_to_23_three_times_over() {
    for n in (1..=23).flat_map(|n| [n; 3]) {
        assert_eq!(solve(Counter::new(n).backend(Backend::Cuda)), TOTALS[n as usize], "n = {n}");
    }
}

#[test]
fn unique_boards_up_to_18() {
    check_unique(0..=18);
}

#[test]
#[ignore = "takes a minute"]
fn unique_boards_of_19_and_20() {
    check_unique(19..=20);
}

#[test]
fn the_number_of_threads_does_not_matter() {
    for threads in [1, 2, 3, 7, 64] {
        for n in [2, 5, 15, 16] {
            let counter = Counter::new(n).threads(threads);
            assert_eq!(solve(counter.clone()), TOTALS[n as usize]);
            assert_eq!(solve(counter.unique(true)), UNIQUE[n as usize]);
        }
    }
}

#[test]
fn a_time_limit_stops_the_count() {
    for (n, limit) in [(12, Duration::ZERO), (32, Duration::from_millis(200))] {
        let outcome = Counter::new(n).time_limit(limit).run().unwrap().outcome;
        assert!(matches!(outcome, Outcome::Stopped { fraction: 0.0..0.01, .. }), "{outcome:?}");
    }
}

#[test]
fn progress_rises_and_the_watcher_can_stop_the_count() {
    let mut last = 0.0;
    let report = Counter::new(23).threads(2).run_with(|progress| {
        assert!(progress.fraction >= last);
        last = progress.fraction;
        assert_eq!(progress.remaining().is_some(), last > 0.0);
        if last > 2e-5 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    match report.unwrap().outcome {
        Outcome::Stopped { partial, fraction, .. } => {
            assert!(partial < TOTALS[23] && fraction < 1.0);
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_forecast_has_samples_and_grows_with_the_board() {
    let forecast = |n| Counter::new(n).backend(Backend::Portable).forecast(Duration::ZERO).unwrap();
    let (small, large) = (forecast(12), forecast(26));
    assert!(small.samples >= 4 && small.standard_error > 0.0 && small.seconds < large.seconds);
    assert_eq!(forecast(1).samples, 0);
}

#[test]
fn options_out_of_range_are_errors() {
    assert!(matches!(lopper_count::count(33), Err(Error::BoardSize(33))));
    assert!(matches!(Counter::new(8).threads(0).run(), Err(Error::ThreadCount(0))));
    assert!(matches!(Counter::new(8).plan(3).run(), Err(Error::Plan(3))));
    assert!(matches!(Counter::new(8).tiles(0..999).run(), Err(Error::Tiles(_))));
    assert!(matches!("sse".parse::<Backend>(), Err(Error::UnknownBackend(_))));
    for &backend in Backend::ALL.iter().filter(|backend| !backend.is_available()) {
        assert!(matches!(Counter::new(0).backend(backend).run(), Err(Error::Unavailable { .. })));
    }
}
