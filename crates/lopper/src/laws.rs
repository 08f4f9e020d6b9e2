//! Tests that a problem keeps its side of the contract, and that every way to search it agrees.
//!
//! Call these from your own tests, on instances of up to a few thousand nodes. Each function panics
//! with the law that was broken.
//!
//! | Function | Use it for |
//! |---|---|
//! | [`check`] | any problem that can be searched in every order, as most can |
//! | [`check_depth_first`] | a problem that is right only when searched depth first |
//! | [`check_bounds`] | a problem that also implements [`Optimise`] |
//! | [`check_keys`] | a problem that also implements [`Memoize`] |
//!
//! The laws cannot tell whether [`Problem::test`] is too strict or too lax. For that, compare the
//! solutions with an answer found another way.

use crate::{
    Cost, Event, Memoize, Optimise, Order, Problem, Search, Solution, Stats, Status, Step, Ties,
};
use std::collections::HashMap;
use std::fmt::Debug;
use std::ops::ControlFlow;

const ORDERS: [Order; 5] = [
    Order::DepthFirst,
    Order::Fifo,
    Order::DSearch,
    Order::LeastCost(Ties::Newest),
    Order::LeastCost(Ties::Oldest),
];

/// Brute force is checked only where it tries no more candidates than this.
const BRUTE_FORCE: u64 = 200_000;

type Paths<P> = Vec<Vec<<P as Problem>::Choice>>;

/// Checks the laws that hold for a depth-first search with pruning, on one thread.
///
/// Use it in place of [`check`] when the order of the search is part of the problem's meaning. A
/// regular expression is an example: its first match decides which later matches count.
///
/// It checks that the candidates of each node are distinct, that `undo` restores the state, and
/// that the engine finds the same solutions with the same work as a plain recursion, even when it
/// is paused at every node. The recursion obeys [`Problem::backjumps`], so this cannot tell whether
/// a backjump loses a solution.
///
/// # Panics
/// If a law is broken.
pub fn check_depth_first<P>(problem: &P)
where
    P: Problem<State: PartialEq + Debug, Choice: Debug>,
{
    let (mut expected, mut work) = (Vec::new(), Stats::default());
    backtrack(problem, &mut problem.start(), &mut Vec::new(), &mut expected, &mut work);
    let status = Status::finished(expected.len() as u128);
    let search = || Search::new(problem);

    let all = search().all();
    assert_eq!((all.status, all.stats), (status, work), "depth first does the recursion's work");
    assert_eq!(paths(all.value), expected, "depth first finds the recursion's solutions");
    assert_eq!(paths(paused(search())), expected, "depth first, paused at every node");
    assert_eq!(search().count().value, expected.len() as u128, "depth first counts its solutions");
    let first = search().first().value.map(|solution| solution.choices);
    assert_eq!(first.as_ref(), expected.first(), "depth first finds the first solution first");
}

/// Checks the laws of [`check_depth_first`], and that the way of searching makes no difference.
///
/// Every order, brute force, backjumping, a paused search and a search on threads must each find
/// every solution exactly once. `undo` must also restore the state after a refused candidate.
///
/// # Panics
/// If a law is broken.
pub fn check<P>(problem: &P)
where
    P: Problem<State: PartialEq + Debug + Send, Choice: Debug + Send> + Sync,
{
    check_depth_first(problem);
    let mut expected: Paths<P> = Vec::new();
    let mut nodes = 0;
    walk(problem, &mut problem.start(), &mut Vec::new(), &mut |state, path| {
        check_undo(problem, state);
        nodes += 1;
        if problem.is_solution(state) {
            expected.push(path.to_vec());
        }
    });
    let status = Status::finished(expected.len() as u128);
    // Backjumping leaves nodes out, and other ones on threads; the solutions stay the same.
    let mut is_whole = true;
    let plain =
        Search::new(problem).observe(|_, event| is_whole &= !matches!(event, Event::Skipped)).all();
    let is_as_large = |stats: Stats| !is_whole || stats.tried == plain.stats.tried;
    assert_eq!(plain.status, status, "depth first");
    assert!(!is_whole || plain.stats.placed + 1 == nodes, "depth first generates every node");
    assert_eq!(paths(plain.value), expected, "depth first finds the solutions in order");

    for order in ORDERS {
        let search = || Search::new(problem).order(order);
        let count = search().count();
        assert_eq!((count.status, count.value), (status, expected.len() as u128), "{order:?}");
        assert!(is_as_large(count.stats), "{order:?} generates the same tree");
        let found = paths(search().all().value);
        assert_same::<P>(&found, &expected, &format!("{order:?}"));
        assert_eq!(paths(paused(search())), found, "{order:?}, paused at every node");
        let mut shared = Vec::new();
        let split = search().threads(3).for_each(|solution| {
            shared.push(solution.choices);
            ControlFlow::Continue(())
        });
        assert_eq!(
            (split.status, is_as_large(split.stats)),
            (status, true),
            "{order:?} on threads"
        );
        assert_same::<P>(&shared, &expected, &format!("{order:?} on threads"));
    }
    for order in ORDERS {
        let brute_force =
            Search::new(problem).order(order).prune(false).node_limit(BRUTE_FORCE).all();
        if brute_force.status != status {
            assert_eq!(brute_force.stats.tried, BRUTE_FORCE, "{order:?} without pruning");
            // The full tree is just as large in the other orders.
            break;
        }
        assert_same::<P>(
            &paths(brute_force.value),
            &expected,
            &format!("{order:?} without pruning"),
        );
    }

    let first = Search::new(problem).threads(3).first().value.map(|solution| solution.choices);
    assert_eq!(first.as_ref(), expected.first(), "threads find the same first solution");
}

/// Checks that the bounds of every node hold, and that every order finds the least cost.
///
/// # Panics
/// If not.
pub fn check_bounds<P>(problem: &P)
where
    P: Optimise<State: Debug + Send, Choice: Send> + Sync,
{
    let mut costs = Vec::new();
    let least = cheapest(problem, &mut problem.start(), &mut costs);
    let cost = |best: Option<Solution<P>>| best.and_then(|solution| solution.cost);
    for order in ORDERS {
        let search = || Search::new(problem).order(order);
        assert_eq!(cost(search().best().value), least, "{order:?} finds the least cost");
        assert_eq!(cost(search().threads(3).best().value), least, "{order:?} on threads");
        if let Some(least) = least {
            let optimal = costs.iter().filter(|&&cost| cost == least).count() as u128;
            assert_eq!(
                search().cost_at_most(least).count().value,
                optimal,
                "{order:?} finds every optimum"
            );
        }
    }
}

/// Checks that states with one key have equally many solutions, and that a memo changes no result.
///
/// # Panics
/// If not.
pub fn check_keys<P>(problem: &P)
where
    P: Memoize<Key: 'static, State: Debug + Send, Choice: Debug + Send> + Sync,
{
    let total = solutions_by_key(problem, &mut problem.start(), &mut HashMap::new());
    let all = |search: Search<P>| paths(search.all().value);
    for order in ORDERS {
        let search = || Search::new(problem).order(order);
        assert_eq!(search().memoize().count().value, total, "{order:?}, a memoized count");
        assert_eq!(search().memoize().threads(3).count().value, total, "{order:?} on threads");
        assert_eq!(all(search().memoize()), all(search()), "{order:?}, a memoized list");
    }
}

/// Calls `visit` with each child that passes the test. It goes by copies, so it does not trust `undo`.
fn children<P: Problem>(
    problem: &P,
    state: &P::State,
    mut visit: impl FnMut(&mut P::State, P::Choice),
) {
    for choice in problem.candidates(state) {
        if problem.test(state, choice).is_ok() {
            let mut child = state.clone();
            problem.choose(&mut child, choice);
            visit(&mut child, choice);
        }
    }
}

/// Textbook backtracking on one state, so that what the problem holds in a `Kept` takes effect.
fn backtrack<P: Problem<State: PartialEq + Debug, Choice: Debug>>(
    problem: &P,
    state: &mut P::State,
    path: &mut Vec<P::Choice>,
    solutions: &mut Paths<P>,
    work: &mut Stats,
) {
    if problem.is_solution(state) {
        solutions.push(path.clone());
    }
    let (before, candidates) = (state.clone(), Vec::from_iter(problem.candidates(state)));
    for (index, choice) in candidates.iter().enumerate() {
        assert!(!candidates[..index].contains(choice), "{choice:?} is offered twice in {state:?}");
    }
    for choice in candidates {
        work.tried += 1;
        if problem.test(state, choice).is_err() {
            continue;
        }
        let undo = problem.choose(state, choice);
        work.placed += 1;
        path.push(choice);
        backtrack(problem, state, path, solutions, work);
        path.pop();
        let skips_siblings = problem.backjumps(state);
        problem.undo(state, choice, undo);
        work.removed += 1;
        assert_eq!(*state, before, "undoing {choice:?} does not restore the state");
        if skips_siblings {
            break;
        }
    }
}

/// Visits every node that passes the test, with no backjumps. It is the oracle for every order.
fn walk<P: Problem>(
    problem: &P,
    state: &mut P::State,
    path: &mut Vec<P::Choice>,
    visit: &mut impl FnMut(&P::State, &[P::Choice]),
) {
    visit(state, path);
    children(problem, state, |child, choice| {
        path.push(choice);
        walk(problem, child, path, visit);
        path.pop();
    });
}

fn check_undo<P: Problem<State: PartialEq + Debug, Choice: Debug>>(problem: &P, state: &P::State) {
    for choice in problem.candidates(state) {
        let mut changed = state.clone();
        let undo = problem.choose(&mut changed, choice);
        problem.undo(&mut changed, choice, undo);
        assert_eq!(&changed, state, "undoing {choice:?} does not restore the state");
    }
}

fn cheapest<P: Optimise<State: Debug>>(
    problem: &P,
    state: &mut P::State,
    costs: &mut Vec<Cost>,
) -> Option<Cost> {
    let mut least = problem.is_solution(state).then(|| problem.cost(state));
    costs.extend(least);
    children(problem, state, |child, _| {
        least = least.into_iter().chain(cheapest(problem, child, costs)).min()
    });
    let lower = problem.lower_bound(state);
    assert!(
        least.is_none_or(|least| lower <= least),
        "the lower bound {lower} cuts {least:?} in {state:?}"
    );
    if let Some(upper) = problem.upper_bound(state) {
        assert!(
            least.is_some_and(|least| least <= upper),
            "no solution meets the upper bound {upper} in {state:?}"
        );
    }
    least
}

fn solutions_by_key<P: Memoize<State: Debug>>(
    problem: &P,
    state: &mut P::State,
    seen: &mut HashMap<P::Key, u128>,
) -> u128 {
    let mut solutions = u128::from(problem.is_solution(state));
    children(problem, state, |child, _| solutions += solutions_by_key(problem, child, seen));
    let before = *seen.entry(problem.key(state)).or_insert(solutions);
    assert_eq!(before, solutions, "another state with the key of {state:?} has other solutions");
    solutions
}

fn paused<P: Problem>(search: Search<P>) -> Vec<Solution<P>> {
    let (mut run, mut found) = (search.solutions(), Vec::new());
    for budget in [0, 1].into_iter().cycle() {
        match run.advance(budget) {
            Step::Solution(solution) => found.push(solution),
            Step::Paused => {}
            Step::Ended(_) => break,
        }
    }
    found
}

fn paths<P: Problem>(solutions: Vec<Solution<P>>) -> Paths<P> {
    solutions.into_iter().map(|solution| solution.choices).collect()
}

fn assert_same<P: Problem<Choice: Debug>>(found: &Paths<P>, expected: &Paths<P>, how: &str) {
    assert_eq!(found.len(), expected.len(), "{how} finds another number of solutions");
    if let Some(missed) = expected.iter().find(|path| !found.contains(path)) {
        panic!("{how} misses {missed:?}");
    }
}
