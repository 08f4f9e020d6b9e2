//! The laws of a search, for every model of every example of every problem. They follow from a
//! problem's declaration, so a new problem is held to them with no new line here.

use crate::*;
use lopper::{Order, Stats};
use lopper_model::{AnyModel, Cursor};
use lopper_view::{TableFormat, trace};
use std::collections::HashSet;

fn for_each_model(mut check: impl FnMut(&Case, &dyn AnyModel)) {
    for case in examples() {
        for style in case.styles() {
            let space = style.space.map(|space| space.name);
            println!("  space {space:?}, test {:?}, heuristics [{}]", style.test, style.heuristics);
            check(&case, &*case.styled(style));
        }
    }
}

fn run(solver: &dyn Solver, request: &Request) -> Summary {
    solver.solve(request, &mut |_| ControlFlow::Continue(())).unwrap()
}

#[test]
fn every_model_keeps_the_engines_laws() {
    for_each_model(|_, model| {
        assert_lawful(model);
        model.widened().inspect(|widened| assert_lawful(&**widened));
    });
}

/// A cursor names a candidate by its rank, so the engine's laws cannot see one that is offered twice.
#[test]
fn siblings_have_different_values() {
    fn walk(cursor: &mut dyn Cursor) {
        let values = Vec::from_iter((0..cursor.candidates()).map(|rank| cursor.value(rank)));
        assert_eq!(HashSet::<_>::from_iter(&values).len(), values.len(), "{values:?}");
        for rank in 0..values.len() {
            if cursor.passes(rank) {
                cursor.choose(rank);
                walk(cursor);
                cursor.undo();
            }
        }
    }
    for_each_model(|_, model| walk(&mut *model.root(1)));
}

/// A solver shows only its counters, so both searches are stopped after each of many numbers of tries.
/// If the choices made and undone agree at each, the two have walked the same tree.
#[test]
fn the_search_that_is_watched_tries_the_nodes_that_the_solver_tries() {
    for_each_model(|case, model| {
        let mut ways = Vec::from_iter(case.orders().iter().map(|&order| (order, true, false)));
        if !case.problem.spec.only_backtracks {
            ways.push((Order::DepthFirst, false, false));
            ways.extend(model.abilities().key_bytes.map(|_| (Order::DepthFirst, true, true)));
        }
        for (order, prune, memoize) in ways {
            println!("    {order:?}, prune {prune}, memoize {memoize}");
            let watched = |all, limit| {
                let options = Options {
                    order,
                    prune,
                    memoize,
                    all,
                    node_limit: Some(limit),
                    ..Options::default()
                };
                lopper_view::record(model, &options).unwrap()
            };
            let solved = |want, node_limit| {
                run(model, &Request { order, prune, memoize, node_limit, ..Request::new(want) })
            };
            // Brute force may never end.
            let most = if prune { u64::MAX } else { 300 };
            let first = watched(false, most);
            let limits =
                (0..first.stats.tried).filter(|&limit| limit < 20 || limit.is_power_of_two());
            for limit in limits.chain([most]) {
                let (watched, solved) = (watched(false, limit), solved(Want::First, limit));
                assert_eq!(
                    (watched.status, watched.stats),
                    (solved.status, solved.stats),
                    "limit {limit}"
                );
            }
            if prune {
                // To list the optima, the solver first finds one.
                let before =
                    if model.abilities().has_costs { first.stats } else { Stats::default() };
                let (watched, solved) = (watched(true, most), solved(Want::All, most));
                assert_eq!(before + watched.stats, solved.stats);
                assert_eq!(watched.answers().count() as u128, solved.count);
            }
        }
    });
}

#[test]
fn every_model_and_every_solver_has_the_textbooks_solutions() {
    for case in examples() {
        let (expected, value) = solve(&*plain(&case), Want::All);
        assert!(!expected.is_empty(), "an example should have a solution");
        let (instance, all) = (&case.problem.instance, case.problem.spec.heuristics);
        for (want, count) in [
            (Want::First, 1),
            (Want::Unique, expected.len().min(2)),
            (Want::All, expected.len()),
            (Want::Count, expected.len()),
        ] {
            let models =
                case.styles().into_iter().map(|style| case.styled(style) as Box<dyn Solver>);
            for solver in
                models.chain([case.solver(want), instance.strongest(want, all, &|| false).unwrap()])
            {
                let (found, own) = solve(&*solver, want);
                assert_eq!(
                    (HashSet::<_>::from_iter(&found).len(), &own),
                    (found.len(), &value),
                    "{want:?}"
                );
                assert!(found.iter().all(|it| expected.contains(it)), "{want:?}: {found:?}");
                assert_eq!(found.len(), if want == Want::Count { 0 } else { count }, "{want:?}");
                let shared = run(&*solver, &Request { threads: 3, ..Request::new(want) });
                assert_eq!(
                    (shared.status, shared.count),
                    (Status::Solved, count as u128),
                    "{want:?}"
                );
            }
            if let Some((summary, _)) = instance.shortcut(want) {
                assert_eq!(summary.count, count as u128, "{want:?}");
            }
        }
    }
}

#[test]
fn the_essentials_of_an_instance_give_the_same_search() {
    for case in examples() {
        let bare = load(&case.essentials());
        assert_eq!(bare.essentials(), bare.input);
        for style in case.styles() {
            let told = |case: &Case| {
                let recording = case.styled(style).record(&Options::default()).unwrap();
                trace::steps(&recording).write(TableFormat::Csv)
            };
            assert_eq!(told(&bare), told(&case), "{style:?}");
        }
    }
}
