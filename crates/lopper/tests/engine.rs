//! The engine's limits, and the laws on trees made for the purpose.

use lopper::{
    Cost, Estimator, Event, Memoize, Optimise, Order, Problem, Search, Status, Stop, Ties,
    estimate, laws,
};
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

/// A tree drawn from a hash of the path, with solutions at any depth. Few hashes, so states recur.
#[derive(Clone, Copy)]
struct Random {
    seed: u64,
    depth: u64,
    /// Makes `undo`, the bound and the key wrong.
    broken: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Spot {
    depth: u64,
    hash: u64,
    cost: Cost,
}

impl Random {
    fn draw(&self, spot: &Spot, salt: u64, limit: u64) -> u64 {
        fastrand::Rng::with_seed(self.seed ^ spot.hash << 8 ^ spot.depth << 16 ^ salt << 32)
            .u64(..limit)
    }
}

impl Problem for Random {
    type State = Spot;
    type Choice = u64;
    type Candidates = Range<u64>;
    type Refusal = ();
    type Undo = Spot;

    fn start(&self) -> Spot {
        Spot { depth: 0, hash: 0, cost: 0 }
    }

    fn candidates(&self, spot: &Spot) -> Range<u64> {
        0..if spot.depth < self.depth { 1 + self.draw(spot, 9, 5) } else { 0 }
    }

    fn test(&self, spot: &Spot, choice: u64) -> Result<(), ()> {
        if self.draw(spot, 10 + choice, 4) == 0 { Err(()) } else { Ok(()) }
    }

    fn choose(&self, spot: &mut Spot, choice: u64) -> Spot {
        let cost = spot.cost + Cost::from(self.draw(spot, 20 + choice, 3));
        std::mem::replace(
            spot,
            Spot { depth: spot.depth + 1, hash: self.draw(spot, choice, 16), cost },
        )
    }

    fn undo(&self, spot: &mut Spot, _: u64, before: Spot) {
        *spot = Spot { cost: if self.broken { spot.cost } else { before.cost }, ..before };
    }

    fn is_solution(&self, spot: &Spot) -> bool {
        self.draw(spot, 30, 12) == 0
    }
}

impl Optimise for Random {
    fn cost(&self, spot: &Spot) -> Cost {
        spot.cost + Cost::from(self.depth - spot.depth)
    }

    fn lower_bound(&self, spot: &Spot) -> Cost {
        spot.cost + if self.broken { 100 } else { 0 }
    }
}

impl Memoize for Random {
    type Key = (u64, u64, Cost);

    fn key(&self, spot: &Spot) -> Self::Key {
        (spot.depth, if self.broken { 0 } else { spot.hash }, spot.cost)
    }
}

/// Every string of `length` digits below `base`.
struct Strings {
    base: u8,
    length: usize,
}

impl Problem for Strings {
    type State = usize;
    type Choice = u8;
    type Candidates = Range<u8>;
    type Refusal = ();
    type Undo = ();

    fn start(&self) -> usize {
        0
    }

    fn candidates(&self, &length: &usize) -> Range<u8> {
        0..if length < self.length { self.base } else { 0 }
    }

    fn test(&self, _: &usize, digit: u8) -> Result<(), ()> {
        assert!(digit < 200, "a planted panic");
        Ok(())
    }

    fn choose(&self, length: &mut usize, _: u8) {
        *length += 1;
    }

    fn undo(&self, length: &mut usize, _: u8, (): ()) {
        *length -= 1;
    }

    fn is_solution(&self, &length: &usize) -> bool {
        length == self.length
    }
}

impl Memoize for Strings {
    type Key = usize;

    fn key(&self, &length: &usize) -> usize {
        length
    }
}

/// A root with a great many children, which counts how often it is set up and listed.
struct Wide(AtomicUsize);

impl Problem for Wide {
    type State = usize;
    type Choice = u32;
    type Candidates = Range<u32>;
    type Refusal = ();
    type Undo = ();

    fn start(&self) -> usize {
        self.0.fetch_add(1, Ordering::Relaxed);
        0
    }

    fn candidates(&self, &depth: &usize) -> Range<u32> {
        self.0.fetch_add(usize::from(depth == 0), Ordering::Relaxed);
        0..[100_000, 2, 0][depth]
    }

    fn test(&self, _: &usize, _: u32) -> Result<(), ()> {
        Ok(())
    }

    fn choose(&self, depth: &mut usize, _: u32) {
        *depth += 1;
    }

    fn undo(&self, depth: &mut usize, _: u32, (): ()) {
        *depth -= 1;
    }

    fn is_solution(&self, &depth: &usize) -> bool {
        depth == 2
    }
}

const LEAST_COST: Order = Order::LeastCost(Ties::Newest);
const ORDERS: [Order; 4] = [Order::DepthFirst, Order::Fifo, Order::DSearch, LEAST_COST];
const ENDLESS: Strings = Strings { base: 2, length: 100 };
const BROKEN: Random = Random { seed: 3, depth: 7, broken: true };

#[test]
fn random_trees_keep_the_laws() {
    for seed in 0..150 {
        let problem = Random { seed, depth: seed % 9, broken: false };
        laws::check(&problem);
        laws::check_bounds(&problem);
        laws::check_keys(&problem);
        let best = |search: Search<Random>| search.best().value.map(|best| best.cost);
        for order in ORDERS {
            let search = || Search::new(&problem).order(order);
            assert_eq!(best(search().memoize()), best(search()));
            assert_eq!(search().memoize().prune(false).count().value, search().count().value);
        }
    }
}

#[test]
#[should_panic(expected = "does not restore the state")]
fn the_laws_catch_a_bad_undo() {
    laws::check(&BROKEN);
}

#[test]
#[should_panic(expected = "does not restore the state")]
fn the_depth_first_laws_catch_a_bad_undo() {
    laws::check_depth_first(&BROKEN);
}

#[test]
#[should_panic(expected = "the lower bound")]
fn the_laws_catch_a_bad_bound() {
    laws::check_bounds(&BROKEN);
}

#[test]
#[should_panic(expected = "has other solutions")]
fn the_laws_catch_a_bad_key() {
    laws::check_keys(&BROKEN);
}

#[test]
fn threads_agree_on_trees_large_enough_to_be_split_often() {
    let mut with_solutions = 0;
    for seed in 0..6 {
        let problem = Random { seed, depth: 16, broken: false };
        let search = || Search::new(&problem);
        let (alone, shared) = (search().count(), search().threads(5).count());
        assert_eq!((shared.value, shared.stats), (alone.value, alone.stats));
        let unpruned = |search: Search<'_, Random>| search.prune(false).threads(3).count().value;
        let small = Random { depth: 11, ..problem };
        assert_eq!(unpruned(Search::new(&small)), Search::new(&small).count().value);
        // Optimal solutions are rare, so the first of them lies far into the tree.
        let Some(best) = search().minimise().best().value else { continue };
        let first = search().cost_at_most(best.cost.unwrap()).threads(5).first();
        assert_eq!(first.value.unwrap().choices, best.choices);
        with_solutions += 1;
    }
    assert!(with_solutions >= 3, "{with_solutions}");
}

#[test]
fn a_million_levels_do_not_overflow_the_stack() {
    let chain = Strings { base: 1, length: 1_000_000 };
    for order in [Order::DepthFirst, Order::Fifo] {
        assert_eq!(
            Search::new(&chain).order(order).first().value.unwrap().choices.len(),
            1_000_000
        );
    }
    assert_eq!(Search::new(&chain).threads(2).count().value, 1);
}

#[test]
fn a_node_limit_is_exact() {
    let problem = Strings { base: 2, length: 10 };
    for order in [Order::DepthFirst, Order::DSearch] {
        let count = |limit| Search::new(&problem).order(order).node_limit(limit).count();
        assert_eq!((count(2046).status, count(2046).value), (Status::Solved, 1024));
        assert_eq!(
            (count(2045).status, count(2045).stats.tried),
            (Status::Stopped(Stop::Nodes), 2045)
        );
        assert_eq!(count(0).status, Status::Stopped(Stop::Nodes));
    }
    let shared = Search::new(&ENDLESS).node_limit(50_000).threads(4).count();
    assert!(shared.status == Status::Stopped(Stop::Nodes) && shared.stats.tried <= 50_000);
}

#[test]
fn other_limits_stop_a_search_too() {
    let search = || Search::new(&ENDLESS);
    let timed = || search().time_limit(Duration::from_millis(30));
    assert_eq!(timed().count().status, Status::Stopped(Stop::Time));
    assert_eq!(timed().threads(2).count().status, Status::Stopped(Stop::Time));
    let crowded = search().order(Order::Fifo).memory_limit(1 << 20).first();
    assert!(crowded.status == Status::Stopped(Stop::Memory) && crowded.value.is_none());
    let (alone, shared) = (
        search().for_each(|_| ControlFlow::Break(())),
        search().threads(2).for_each(|_| ControlFlow::Break(())),
    );
    for report in [alone, shared] {
        assert_eq!((report.status, report.value), (Status::Stopped(Stop::Caller), 1));
    }
}

#[test]
fn progress_is_the_share_of_the_tree_behind() {
    let problem = Strings { base: 4, length: 6 };
    let mut run = Search::new(&problem).solutions();
    run.nth(1024).unwrap();
    assert_eq!((run.progress().fraction, run.progress().solutions), (Some(0.25), 1025));

    let problem = Strings { base: 2, length: 30 };
    for threads in [1, 3] {
        let mut last = None;
        let search = Search::new(&problem).watch(|progress| {
            last = Some(progress);
            if progress.solutions < 1 << 20 {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        let report = if threads == 1 { search.count() } else { search.threads(threads).count() };
        let last = last.unwrap();
        assert_eq!(report.status, Status::Stopped(Stop::Caller));
        assert!((last.fraction.unwrap() - last.solutions as f64 / f64::from(1 << 30)).abs() < 1e-4);
    }
}

#[test]
fn a_memo_counts_what_could_never_be_listed() {
    assert_eq!(Search::new(&ENDLESS).memoize().count().value, 1 << 100);
    let too_many = Strings { base: 2, length: 130 };
    assert_eq!(Search::new(&too_many).memoize().count().status, Status::Stopped(Stop::Overflow));
    assert_eq!(
        Search::new(&too_many).memoize().threads(2).count().status,
        Status::Stopped(Stop::Overflow)
    );
    let forgetful =
        Search::new(&Strings { base: 2, length: 12 }).memoize().memory_limit(600).count();
    assert_eq!(forgetful.value, 4096);
}

#[test]
fn a_panic_on_one_thread_ends_the_search() {
    let count = |base| {
        std::panic::catch_unwind(|| {
            Search::new(&Strings { base, length: 2 }).threads(3).count().value
        })
        .ok()
    };
    assert_eq!([count(200), count(201)], [Some(40_000), None]);
    // The other threads would never finish this tree.
    let endless = || Search::new(&Strings { base: 201, length: 100 }).threads(3).count().value;
    assert!(std::panic::catch_unwind(endless).is_err());
}

#[test]
fn the_estimate_of_a_regular_tree_is_exact() {
    let found = estimate(&Strings { base: 3, length: 4 }, 5, 1);
    assert_eq!((found.nodes, found.tried, found.solutions), (121.0, 120.0, 81.0));
    assert_eq!(found.standard_error, Some(0.0));
}

#[test]
fn best_minimises_by_itself() {
    let mut last_was_dearer = 0;
    for seed in 0..40 {
        let problem = Random { seed, depth: 7, broken: false };
        let search = || Search::new(&problem);
        let all = search().all().value;
        let least = all.iter().map(|it| problem.cost(&it.state)).min();
        assert_eq!(search().best().value.and_then(|it| it.cost), least);
        assert_eq!(search().threads(2).best().value.and_then(|it| it.cost), least);
        last_was_dearer += usize::from(all.last().map(|it| problem.cost(&it.state)) > least);
    }
    assert!(last_was_dearer > 10, "{last_was_dearer}");
}

#[test]
fn threads_keep_to_the_order() {
    let problem = Random { seed: 1, depth: 14, broken: false };
    for order in ORDERS {
        let search = || Search::new(&problem).order(order);
        let (alone, shared) = (search().count(), search().threads(4).count());
        assert_eq!((shared.value, shared.stats), (alone.value, alone.stats), "{order:?}");
        assert_eq!(search().memoize().threads(4).count().value, alone.value, "{order:?}");
        let ends = [search().first(), search().last()].map(|it| it.value.unwrap().choices);
        let shared = [search().threads(4).first(), search().threads(4).last()];
        assert_eq!(shared.map(|it| it.value.unwrap().choices), ends, "{order:?}");
    }
    // Depth first would never run out of memory here.
    let crowded = Search::new(&ENDLESS).order(Order::Fifo).memory_limit(1 << 20).threads(2).count();
    assert_eq!((crowded.status, crowded.value), (Status::Stopped(Stop::Memory), 0));
}

#[test]
fn threads_do_not_begin_afresh_for_each_of_many_siblings() {
    let wide = Wide(AtomicUsize::new(0));
    assert_eq!(Search::new(&wide).threads(3).count().value, 200_000);
    assert!(wide.0.into_inner() < 1000);
}

#[test]
fn a_memo_works_in_other_orders_and_without_pruning() {
    let limited = || Search::new(&ENDLESS).memoize().node_limit(10_000);
    assert_eq!(limited().prune(false).count().value, 1 << 100);
    let problem = Strings { base: 2, length: 30 };
    let report = Search::new(&problem).order(Order::DSearch).memoize().node_limit(10_000).count();
    assert_eq!(report.value, 1 << 30);
}

#[test]
fn least_cost_goes_by_the_bounds_without_pruning_too() {
    let problem = Random { seed: 1, depth: 5, broken: false };
    let expanded = |order| {
        let mut bounds = Vec::new();
        let search = Search::new(&problem).order(order).prune(false).minimise();
        let _ = search
            .observe(|spot, event| {
                bounds.extend(matches!(event, Event::Expanding { .. }).then_some(spot.cost));
            })
            .count();
        bounds
    };
    assert_ne!(expanded(LEAST_COST), expanded(Order::DSearch));
}

#[test]
fn an_estimate_keeps_to_its_limits() {
    let problem = Strings { base: 3, length: 4 };
    let cut = Estimator::new(&problem).node_limit(30).run(100, 1);
    assert_eq!((cut.status, cut.stats.tried), (Status::Stopped(Stop::Nodes), 30));
    assert_eq!((cut.value.samples, cut.value.nodes), (2, 121.0));
    let timed = Estimator::new(&problem).time_limit(Duration::ZERO).run(u64::MAX, 1);
    assert_eq!((timed.status, timed.value.samples), (Status::Stopped(Stop::Time), 0));
    let watched = Estimator::new(&problem).watch(|_| ControlFlow::Break(())).run(u64::MAX, 1);
    assert_eq!(watched.status, Status::Stopped(Stop::Caller));
    let vast = estimate(&Strings { base: 2, length: usize::MAX }, u64::MAX, 1);
    assert_eq!((vast.nodes, vast.samples), (f64::INFINITY, 1));
}
