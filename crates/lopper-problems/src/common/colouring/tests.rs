//! The shared solver against brute force, and on graphs whose answer is planted in them.

use super::dsatur::Symmetry;
use super::proof::Proof;
use super::tournament::Tournament;
use super::*;
use fastrand::Rng;
use lopper::{Problem, Search, Status, Stop, laws};
use lopper_model::{Request, Want};
use std::sync::Arc;

/// A graph with the edges for which `joins` says so. It is asked once of each pair.
fn graph(size: usize, mut joins: impl FnMut(usize, usize) -> bool) -> Constraints {
    let mut neighbours = vec![Vec::new(); size];
    for high in 0..size {
        for low in (0..high).filter(|&low| joins(low, high)) {
            neighbours[low].push(high as u32);
            neighbours[high].push(low as u32);
        }
    }
    Constraints::new(neighbours)
}

/// A small instance in plain terms, so that brute force shares no code with the solver.
struct Small {
    edges: Vec<(usize, usize)>,
    barred: Vec<(usize, usize)>,
    sizes: Vec<u32>,
    capacity: Option<u64>,
}

impl Small {
    const SIZE: usize = 6;

    fn random(rng: &mut Rng) -> Self {
        let pairs = (0..Self::SIZE).flat_map(|high| (0..high).map(move |low| (low, high)));
        let density = rng.f32();
        let edges = pairs.filter(|_| rng.f32() < density).collect();
        let rules = if rng.bool() { 0 } else { rng.usize(..6) };
        let barred = (0..rules).map(|_| (rng.usize(..Self::SIZE), rng.usize(..3))).collect();
        let sizes = (0..Self::SIZE).map(|_| rng.u32(1..4)).collect();
        Self { edges, barred, sizes, capacity: (rng.u8(..3) == 0).then(|| rng.u64(3..7)) }
    }

    fn constraints(&self) -> Arc<Constraints> {
        let rule = |vertex| {
            let barred = (0..3).filter(|&colour| self.barred.contains(&(vertex, colour)));
            Rule { only: None, barred: barred.collect() }
        };
        let plain = graph(Self::SIZE, |low, high| self.edges.contains(&(low, high)));
        let ruled = plain.with_rules((0..Self::SIZE).map(rule).collect());
        Arc::new(ruled.with_capacities(self.sizes.clone(), Vec::from_iter(self.capacity)))
    }

    fn allows(&self, colouring: &[usize]) -> bool {
        let load = |colour: &usize| -> u64 {
            let members = colouring.iter().zip(&self.sizes).filter(|it| it.0 == colour);
            members.map(|it| u64::from(*it.1)).sum()
        };
        self.edges.iter().all(|&(low, high)| colouring[low] != colouring[high])
            && self.barred.iter().all(|&(vertex, colour)| colouring[vertex] != colour)
            && self.capacity.is_none_or(|most| colouring.iter().all(|it| load(it) <= most))
    }

    /// Every colouring, in dictionary order.
    fn colourings(&self, colours: usize) -> impl Iterator<Item = Vec<usize>> {
        let digit = move |number: usize, place| number / colours.pow(place) % colours;
        let tuple =
            move |number| (0..Self::SIZE as u32).rev().map(|it| digit(number, it)).collect();
        (0..colours.pow(Self::SIZE as u32)).map(tuple).filter(|it: &Vec<usize>| self.allows(it))
    }
}

fn is_proper(graph: &Constraints, colouring: &[usize]) -> bool {
    let differs = |vertex| graph.neighbours(vertex).all(|it| colouring[it] != colouring[vertex]);
    !colouring.contains(&UNCOLOURED) && graph.vertices().all(differs)
}

fn is_clique(graph: &Constraints, clique: &[usize]) -> bool {
    let joins_earlier =
        |at: usize| clique[..at].iter().all(|&it| graph.are_adjacent(it, clique[at]));
    (0..clique.len()).all(joins_earlier)
}

/// The fewest colours, up to `colours`, with no lower bound to help.
fn fewest(constraints: &Arc<Constraints>, colours: usize, request: &Request) -> Descent {
    let goal = Goal { constraints, colours, minimises: true, lower_bound: 1, start: None };
    descend(goal, &clique::greedy(constraints), &mut Budget::new(request, 0), &|_| {})
}

/// Mycielski's graph that needs this many colours, though it has no triangle.
fn mycielski(colours: usize) -> Arc<Constraints> {
    let mut smaller = graph(2, |_, _| true);
    for _ in 2..colours {
        let size = smaller.vertices().len();
        smaller = graph(2 * size + 1, |low, high| match high == 2 * size {
            true => low >= size,
            false => low < size && smaller.are_adjacent(low, high % size),
        });
    }
    Arc::new(smaller)
}

#[test]
fn every_order_finds_the_colourings_that_brute_force_does() {
    use VertexOrder::*;
    let mut with_solutions = 0;
    for seed in 0..60 {
        let small = Small::random(&mut Rng::with_seed(seed));
        let (constraints, expected) = (small.constraints(), Vec::from_iter(small.colourings(3)));
        with_solutions += usize::from(!expected.is_empty());
        for order in [Listed, FewestThenDegree, FewestThenUncolouredDegree] {
            let mut model = Dsatur::new(&constraints, 3);
            (model.order, model.backjumps) = (order, seed % 2 == 0);
            if seed % 3 == 0 {
                model = model.with_clique_first(&clique::greedy(&constraints));
            }
            let guide = expected.last().filter(|_| seed % 5 < 2).cloned().unwrap_or_default();
            let solutions = Search::new(&model.clone().with_guide(guide.clone())).all().value;
            let mut found = Vec::from_iter(solutions.iter().map(|it| it.state.colouring()));
            assert!(guide.is_empty() || found[0] == guide, "{seed}: the guide comes first");
            found.sort_unstable();
            assert_eq!(found, expected, "{seed}, {order:?}");

            let broken = model.breaking_symmetry().with_guide(guide);
            let is_solved = Search::new(&broken).first().value.is_some();
            assert_eq!(is_solved, !expected.is_empty(), "{seed}, {order:?}");
            if seed < 10 {
                laws::check(&broken);
                laws::check_bounds(&broken);
            }
        }
    }
    assert!((15..45).contains(&with_solutions), "{with_solutions}");
}

#[test]
fn a_descent_finds_the_fewest_colours_that_brute_force_does() {
    for seed in 0..100 {
        let small = Small::random(&mut Rng::with_seed(seed));
        let expected = (1..=5).find(|&colours| small.colourings(colours).next().is_some());
        let request = Request { threads: 1 + seed as usize % 2, ..Request::new(Want::First) };
        let Descent { best, end } = fewest(&small.constraints(), 5, &request);
        assert!(!matches!(end, End::Stopped(_)), "{seed}");
        assert!(best.iter().all(|best| small.allows(best)), "{seed}");
        assert_eq!(best.as_deref().map(colours_used), expected, "{seed}");
    }
}

#[test]
fn a_tree_too_large_for_restarts_is_refuted_by_one_long_search() {
    let graph = mycielski(5);
    for threads in [1, 3] {
        let request = Request::new(Want::First);
        let attempt = |colours| {
            let mut proof = Proof::new(&Dsatur::new(&graph, colours).breaking_symmetry(), &[0, 1]);
            proof.attempt(1 << 16, threads, &mut Budget::new(&request, 0))
        };
        assert_eq!(attempt(4).map(|report| report.status), Some(Status::Impossible));
        assert!(attempt(12).is_none(), "so large a tree is not attempted");
    }
    // Restarts alone take more than 60 million tries.
    let request = Request { node_limit: 5_000_000, ..Request::new(Want::First) };
    let Descent { best, end } = fewest(&mycielski(6), 6, &request);
    assert!(best.is_some_and(|best| is_proper(&mycielski(6), &best)));
    assert!(matches!(end, End::Refuted(model) if model.colours() == 5));
}

#[test]
fn a_descent_that_is_stopped_keeps_its_best_and_its_limit() {
    let (graph, request) =
        (mycielski(7), Request { node_limit: 30_000, ..Request::new(Want::First) });
    let goal =
        Goal { constraints: &graph, colours: 9, minimises: true, lower_bound: 2, start: None };
    let mut budget = Budget::new(&request, 0);
    let Descent { best, end } = descend(goal, &[0, 1], &mut budget, &|_| {});
    assert!(matches!(end, End::Stopped(Stop::Nodes)));
    assert!(best.is_some_and(|best| is_proper(&graph, &best) && colours_used(&best) == 7));
    assert_eq!(budget.stats.tried, 30_000);
}

#[test]
fn the_tabu_search_finds_the_largest_clique_where_the_greedy_phase_does_not() {
    /// The size of the largest clique among `candidates`, by trying every one.
    fn largest(graph: &Constraints, candidates: &[usize]) -> usize {
        let with = |(at, &vertex): (usize, &usize)| {
            let earlier = candidates[..at].iter().filter(|&&it| graph.are_adjacent(it, vertex));
            1 + largest(graph, &Vec::from_iter(earlier.copied()))
        };
        candidates.iter().enumerate().map(with).max().unwrap_or(0)
    }
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let graph = graph(30, |_, _| rng.bool());
        let expected = largest(&graph, &Vec::from_iter(graph.vertices()));
        let greedy = clique::greedy(&graph);
        assert!(is_clique(&graph, &greedy) && greedy.len() + 1 >= expected, "{seed}");
        let improved = clique::improved(&graph, greedy[..2].into(), &|| false);
        assert!(is_clique(&graph, &improved) && improved.len() == expected, "{seed}");
    }
}

#[test]
fn a_sparse_graph_is_coloured_in_dsatur_order() {
    // It is sparse enough for a tournament tree.
    let mut rng = Rng::with_seed(0);
    let graph = Arc::new(graph(400, |_, _| rng.u32(..100) == 0));
    let mut model = Dsatur::new(&graph, 9);
    (model.order, model.symmetry) = (VertexOrder::FewestThenUncolouredDegree, Symmetry::Precedence);
    let mut state = model.start();
    while let Some(next) = state.next() {
        let urgency = |&vertex: &usize| {
            let mut colours = Vec::from_iter(graph.neighbours(vertex).map(|it| state.colour(it)));
            let uncoloured = colours.extract_if(.., |colour| colour.is_none()).count();
            colours.sort_unstable();
            colours.dedup();
            (colours.len(), uncoloured)
        };
        let uncoloured = graph.vertices().rev().filter(|&it| state.colour(it).is_none());
        assert_eq!(Some(next), uncoloured.max_by_key(urgency));
        let colour = model.candidates(&state).find(|&it| model.test(&state, it).is_ok());
        model.choose(&mut state, colour.expect("nine colours are plenty"));
    }
    assert!(is_proper(&graph, state.colouring()));
}

#[test]
fn a_tournament_has_the_first_least_key() {
    let mut rng = Rng::with_seed(0);
    for size in 1..20 {
        let mut keys = Vec::from_iter((0..size).map(|_| rng.u64(..5)));
        let mut tournament = Tournament::new(keys.iter().copied());
        for _ in 0..50 {
            let vertex = rng.usize(..size);
            keys[vertex] = rng.u64(..5);
            tournament.set(vertex, keys[vertex]);
            assert_eq!(Some(tournament.winner()), (0..size).min_by_key(|&it| keys[it]));
        }
    }
}

#[test]
fn colours_far_past_the_number_of_vertices_still_clash() {
    let triangle = Arc::new(graph(3, |_, _| true));
    let model = Dsatur::new(&triangle, 1_000_000);
    let mut state = model.start();
    let undo = model.choose(&mut state, 999_999);
    assert_eq!([999_999, 5000].map(|it| model.test(&state, it)), [Err(Refusal::Clash), Ok(())]);
    model.undo(&mut state, 999_999, undo);
    assert_eq!(state, model.start());
}
