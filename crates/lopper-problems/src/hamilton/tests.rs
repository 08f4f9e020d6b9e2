use super::{Heuristic, SPEC};
use fastrand::Rng;
use lopper::Status;
use lopper_model::input::{Input, TEXT};
use lopper_model::{Heuristics, Request, Summary, Want};
use std::ops::ControlFlow;

type Edges = Vec<(usize, usize)>;

fn solve(
    size: usize,
    edges: &Edges,
    heuristics: Heuristics,
    want: Want,
) -> (Summary, Vec<Vec<usize>>) {
    let lines =
        String::from_iter(edges.iter().map(|(from, to)| format!("\ne {} {}", from + 1, to + 1)));
    let input = Input::of("hamilton").with(TEXT, format!("p edge {size} {}{lines}", edges.len()));
    let model = (SPEC.load)(&input).unwrap().value.model(heuristics.into(), &|| false).unwrap();
    let (request, mut cycles) = (Request { node_limit: 300_000, ..Request::new(want) }, Vec::new());
    let summary = model.solve(&request, &mut |answer| {
        cycles.push(serde_json::from_value(answer.json()).unwrap());
        ControlFlow::Continue(())
    });
    cycles.sort();
    (summary.unwrap(), cycles)
}

/// A hidden cycle, and a chord between each two vertices of a shuffled list of `ends` of them.
fn planted(size: usize, ends: usize, random: &mut Rng) -> Edges {
    let (mut ring, mut ends) =
        (Vec::from_iter(0..size), Vec::from_iter((0..ends).map(|it| it % size)));
    random.shuffle(&mut ring);
    random.shuffle(&mut ends);
    let chords = ends.chunks(2).map(|pair| (pair[0], pair[1])).filter(|(from, to)| from != to);
    (0..size).map(|it| (ring[it], ring[(it + 1) % size])).chain(chords).collect()
}

#[test]
fn deciding_edges_finds_the_same_cycles_as_the_textbook() {
    let (mut random, mut reasons) = (Rng::with_seed(1), 0);
    for _ in 0..400 {
        let (size, density) = (random.usize(1..=8), random.f32());
        let pairs = (0..size).flat_map(|to| (0..to).map(move |from| (from, to)));
        let edges: Edges = pairs.filter(|_| random.f32() < 0.2 + density).collect();
        let (_, expected) = solve(size, &edges, Heuristics::default(), Want::All);
        for heuristics in [Heuristic::ALL, Heuristic::ALL.but(Heuristic::Cuts)] {
            let (summary, cycles) = solve(size, &edges, heuristics, Want::All);
            assert_eq!(cycles, expected, "{edges:?}");
            reasons += usize::from(summary.obstacle.is_some());
        }
    }
    assert!(reasons > 100);
}

#[test]
fn a_planted_cycle_of_a_thousand_vertices_is_found() {
    let mut random = Rng::with_seed(2);
    for ends in [500, 1000, 2000, 6000] {
        let edges = planted(1000, ends, &mut random);
        let (_, cycles) = solve(1000, &edges, Heuristic::ALL, Want::First);
        let cycle = Vec::from_iter(cycles[0].iter().map(|vertex| vertex - 1));
        let is_edge =
            |(&a, &b): (&usize, &usize)| edges.contains(&(a, b)) || edges.contains(&(b, a));
        assert!(cycle.iter().zip(cycle.iter().cycle().skip(1)).all(is_edge));
        assert_eq!(std::collections::HashSet::<_>::from_iter(&cycle).len(), 1000);
    }
}

#[test]
fn a_graph_with_no_cycle_gets_a_reason_or_a_proof() {
    let grid = (0..81).flat_map(|it| [(it, it + 1), (it, it + 9)]);
    let grid = grid.filter(|&(from, to)| to < 81 && (to - from == 9 || to % 9 > 0)).collect();
    let triangles = vec![(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3)];
    let bow_tie = vec![(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 2)];
    for (size, edges, reason) in [
        (81, grid, "a set of 40 vertices to one of the other 41"),
        (6, triangles, "Vertex 4 cannot be reached"),
        (5, bow_tie, "Vertex 3 is the only link"),
    ] {
        let obstacle = solve(size, &edges, Heuristic::ALL, Want::First).0.obstacle.unwrap();
        assert!(obstacle.reason.contains(reason), "{obstacle:?}");
    }
    // Alspach showed that the generalised Petersen graph GP(n, 2) has no cycle just when n is 5 modulo 6.
    for n in 5..=24 {
        let edges =
            (0..n).flat_map(|it| [(it, (it + 1) % n), (it, n + it), (n + it, n + (it + 2) % n)]);
        let status = solve(2 * n, &edges.collect(), Heuristic::ALL, Want::First).0.status;
        assert_eq!(status, if n % 6 == 5 { Status::Impossible } else { Status::Solved }, "{n}");
    }
}
