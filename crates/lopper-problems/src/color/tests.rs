//! The command's solver, on graphs whose chromatic number is planted in them.

use super::{Heuristic, SPEC};
use lopper::{Status, Stop};
use lopper_model::input::{Input, TEXT};
use lopper_model::{Request, Solver, Summary, Want};
use std::ops::ControlFlow;

const SIZE: usize = 300;
const COLOURS: usize = 5;

/// A graph like Leighton's. No edge joins two vertices that are equal modulo `COLOURS`, and the first
/// `COLOURS` vertices are a clique, so it needs just that many colours.
fn planted() -> Vec<(usize, usize)> {
    let mut rng = fastrand::Rng::with_seed(1);
    let pairs = (0..SIZE).flat_map(|high| (0..high).map(move |low| (low, high)));
    let apart = pairs.filter(|(low, high)| low % COLOURS != high % COLOURS);
    apart.filter(|&(_, high)| high < COLOURS || rng.f32() < 0.09).collect()
}

/// Solves the planted graph with these heuristics or, given none, as the command does. It checks each
/// colouring that is found.
fn solve(colours: Option<usize>, heuristics: Option<&str>, request: Request) -> Summary {
    let edges = planted();
    let lines: String = edges.iter().map(|(a, b)| format!("e {} {}\n", a + 1, b + 1)).collect();
    let text = format!("p edge {SIZE} {}\n{lines}", edges.len());
    let input = Input::of("color").with(TEXT, text).maybe("colors", colours);
    let instance = (SPEC.load)(&input).unwrap().value;
    let solver: Box<dyn Solver> = match heuristics.map(|it| Heuristic::ALL.named(it).unwrap()) {
        Some(heuristics) => instance.model(heuristics.into(), &|| false).unwrap(),
        None => instance.solver(request.want, Heuristic::ALL, &|| false).unwrap(),
    };
    let mut highest = None;
    let summary = solver.solve(&request, &mut |answer| {
        let found: Vec<usize> = serde_json::from_value(answer.json()).unwrap();
        assert!(found.len() == SIZE && edges.iter().all(|&(a, b)| found[a] != found[b]));
        highest = found.into_iter().max();
        ControlFlow::Continue(())
    });
    let summary = summary.unwrap();
    assert_eq!(highest.is_some(), summary.count > 0);
    match colours {
        Some(_) => assert!(highest <= colours),
        None => assert_eq!(highest.map(|it| it as i128), summary.cost),
    }
    summary
}

fn within(node_limit: u64) -> Request<'static> {
    Request { node_limit, ..Request::new(Want::First) }
}

#[test]
fn the_chromatic_number_is_proved_where_dsatur_alone_stalls() {
    let alone = solve(None, Some("fewest,clique,symmetry"), within(300_000));
    assert!(alone.status == Status::Stopped(Stop::Nodes) && alone.cost > Some(5));
    for threads in [1, 2] {
        let both = solve(None, None, Request { threads, ..within(300_000) });
        assert_eq!((both.status, both.value), (Status::Solved, Some((Some("5".into()), true))));
        assert_eq!(both.method, "local-search-and-backtracking");
    }
}

#[test]
fn a_guide_leads_the_shown_search_straight_to_the_best_colouring() {
    let guided = solve(None, Some("all"), within(300_000));
    assert_eq!((guided.status, guided.cost), (Status::Solved, Some(5)));
    let given = solve(Some(5), Some("guide"), within(300_000));
    assert_eq!((given.status, given.stats.tried), (Status::Solved, SIZE as u64));
}

#[test]
fn a_given_number_of_colours_is_met_or_refuted() {
    let [few, enough, plenty] = [4, 5, 20].map(|it| solve(Some(it), None, within(300_000)));
    assert_eq!((few.status, few.method), (Status::Impossible, "inspection"));
    assert!(few.obstacle.is_some_and(|why| why.reason.ends_with("so they need 5 colours.")));
    assert_eq!(enough.status, Status::Solved);
    assert_eq!((plenty.status, plenty.method), (Status::Solved, "backtracking"));
}

#[test]
fn a_stopped_search_keeps_its_best_and_claims_no_proof() {
    // The first limit ends the short search, and the second ends the search after it.
    for limit in [10_000, 57_000] {
        let stopped = solve(None, None, within(limit));
        assert_eq!((stopped.status, stopped.stats.tried), (Status::Stopped(Stop::Nodes), limit));
        assert!(matches!(stopped.value, Some((Some(_), false))));
        assert_eq!(stopped.bound.as_deref(), Some("5"));
    }
}
