//! The strong models, on instances too large for brute force.

use crate::*;
use std::collections::HashSet;

fn numbers(list: &Value) -> Vec<i64> {
    list.as_array().unwrap().iter().map(|number| number.as_i64().unwrap()).collect()
}

fn are_queens(columns: &[i64]) -> bool {
    let lines = |slope: i64| {
        columns.iter().zip(0..).map(|(column, row)| column + slope * row).collect::<HashSet<_>>()
    };
    [0, 1, -1].map(|slope| lines(slope).len()) == [columns.len(); 3]
}

#[test]
fn any_placement_is_one_and_differs_by_seed() {
    let any = |n, seed| Vec::from_iter(scattered(n, seed).into_iter().map(i64::from));
    for n in (4..40).chain([101, 300_000]) {
        assert!(are_queens(&any(n, n as u64)), "{n}");
    }
    assert!(any(200, 1) != any(200, 2) && any(200, 1) == any(200, 1));
}

#[test]
fn large_boards_with_blocks_and_givens_are_completed() {
    let mut random = Rng::with_seed(1);
    for (n, given, blocked) in [(64, 0.0, 0.5), (65, 0.9, 0.0), (130, 0.3, 0.6), (400, 0.5, 0.1)] {
        let mut rows = Vec::new();
        for column in scattered(n, 7) {
            let mut row: Vec<u8> =
                (0..n).map(|_| if random.f64() < blocked { b'*' } else { b'.' }).collect();
            row[column as usize] = if random.f64() < given { b'Q' } else { b'.' };
            rows.push(String::from_utf8(row).unwrap());
        }
        let instance = load(&Input::of("queens").with(TEXT, rows.join("\n")));
        let columns = numbers(&within(&instance, Want::First, 2 * n as u64).1);
        let keeps = |(row, &column): (&String, &i64)| {
            row.find('Q').map_or(row.as_bytes()[column as usize - 1] == b'.', |given| {
                given as i64 + 1 == column
            })
        };
        assert!(columns.len() == n && are_queens(&columns) && rows.iter().zip(&columns).all(keeps));
    }
}

#[test]
fn each_heuristic_of_queens_saves_tries() {
    let tried = |names: &str| {
        let summary = queens(9)
            .model(&format!("heuristics={names}"))
            .solve(&Request::new(Want::Count), &mut |_| ControlFlow::Continue(()));
        summary.map(|summary| (summary.count, summary.stats.tried)).unwrap()
    };
    let work = ["none", "guide", "fewest", "fewest,columns"].map(tried);
    assert!(
        work.windows(2).all(|pair| pair[0].0 == 352 && pair[1].0 == 352 && pair[1].1 < pair[0].1),
        "{work:?}"
    );
    assert!(queens(9).problem.spec.heuristics.named("clique").is_err());
}

#[test]
fn knights_tour_every_board_that_has_a_tour() {
    let small = (1..=9).flat_map(|rows| {
        (rows..=10)
            .flat_map(move |columns| (0..rows * columns).map(move |start| (rows, columns, start)))
    });
    let large = [(3, 100, 151), (100, 3, 0), (4, 100, 50), (5, 99, 248), (100, 100, 5050)];
    for ((rows, columns, start), closed) in
        small.chain(large).flat_map(|board| [(board, "no"), (board, "yes")])
    {
        let (row, column) = (start / columns + 1, start % columns + 1);
        let input = Input::of("knight")
            .with("board", format!("{rows}x{columns}"))
            .with("start", format!("{row},{column}"));
        let (summary, tour) = within(&load(&input.with("closed", closed)), Want::First, 20_000);
        let case = format!("{rows}x{columns} from {row},{column}, closed: {closed}");
        if summary.status == Status::Impossible {
            assert!(
                summary.obstacle.is_some() && (summary.stats.tried == 0 || rows * columns <= 24),
                "{case}"
            );
            continue;
        }
        let mut tour: Vec<Vec<i64>> = tour.as_array().expect(&case).iter().map(numbers).collect();
        assert_eq!(
            (tour.iter().collect::<HashSet<_>>().len() as i64, &tour[0][..]),
            (rows * columns, &[row, column][..])
        );
        tour.extend((closed == "yes").then(|| tour[0].clone()));
        assert!(
            tour.windows(2)
                .all(|leap| ((leap[0][0] - leap[1][0]) * (leap[0][1] - leap[1][1])).abs() == 2),
            "{case}"
        );
    }
}

#[test]
fn a_knights_refutation_agrees_with_a_search() {
    for (rows, columns) in [(1, 4), (2, 7), (3, 3), (3, 6), (3, 7), (8, 3), (4, 5), (5, 5)] {
        for (start, closed) in (0..rows * columns).flat_map(|start| [(start, false), (start, true)])
        {
            let knight = knight(rows, columns, Some(start), closed);
            // The engine alone knows nothing of the problem's own refutations.
            let model = knight.model("heuristics=fewest,dead-ends");
            let searched =
                lopper::Search::new(&lopper_model::Watched::new(&*model, 1)).first().status;
            assert_eq!(within(&knight, Want::First, u64::MAX).0.status, searched);
        }
    }
}

#[test]
fn the_published_counts_of_tours_and_paths() {
    let knight =
        |board: &str, closed: &str| Input::of("knight").with("board", board).with("closed", closed);
    let paths = Input::of("grid-paths").with("size", 7).with("pattern", "?".repeat(48));
    for (input, count) in [
        (knight("5x5", "no"), 1728),
        (knight("6x6", "yes"), 9862),
        (knight("6x6", "no"), 6_637_920),
        (paths, 88_418),
    ] {
        assert_eq!(within(&load(&input), Want::Count, 20_000_000).0.count, count);
    }
}

#[test]
fn words_that_fail_only_at_their_end_fail_at_once() {
    let grid = format!("BAAAAA\n{}AAAAAC", "AAAAAA\n".repeat(4));
    for word in [
        format!("{}D", "A".repeat(20)),
        format!("B{}C", "A".repeat(34)),
        format!("{}BC", "A".repeat(30)),
    ] {
        let instance = load(&Input::of("word-search").with(TEXT, &grid).with("word", word));
        assert_eq!(within(&instance, Want::First, 100).0.status, Status::Impossible);
    }
}

#[test]
fn halves_count_as_a_table_of_sums_does() {
    let mut random = Rng::with_seed(2);
    for (items, heaviest) in [(40, 5000), (120, 9)] {
        let weights: Vec<usize> = (0..items).map(|_| random.usize(..heaviest)).collect();
        let mut ways = vec![0u128; weights.iter().sum::<usize>() / 2];
        ways[0] = 1;
        for &weight in &weights {
            (weight..ways.len()).rev().for_each(|sum| ways[sum] += ways[sum - weight]);
        }
        let input = Input::of("subset-sum")
            .with("weights", joined(&weights, " "))
            .with("target", ways.len() - 1);
        assert_eq!(within(&load(&input), Want::Count, u64::MAX).0.count, ways[ways.len() - 1]);
    }
}

#[test]
fn knapsacks_of_every_kind_reach_the_optimum_of_a_table() {
    let mut random = Rng::with_seed(3);
    for round in 0..40 {
        let (items, heaviest) = if round < 4 { (300, 1000) } else { (60, 60) };
        let item = |_| {
            let weight = random.usize(1..heaviest);
            (
                weight,
                [
                    weight + heaviest / 10,
                    weight,
                    weight.saturating_sub(heaviest / 10),
                    random.usize(..heaviest),
                ][round % 4],
            )
        };
        let goods: Vec<(usize, usize)> = (0..items).map(item).collect();
        let mut best = vec![0; items * heaviest / 5];
        for &(weight, value) in &goods {
            (weight..best.len())
                .rev()
                .for_each(|room| best[room] = best[room].max(best[room - weight] + value));
        }
        let lines = joined(goods.iter().map(|(weight, value)| format!("\n{value} {weight}")), "");
        let instance =
            load(&Input::of("knapsack").with(TEXT, format!("{items} {}{lines}", best.len() - 1)));
        let (summary, taken) = within(&instance, Want::First, 4 * items as u64);
        let load = numbers(&taken)
            .iter()
            .map(|&item| goods[item as usize - 1])
            .fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        assert!(
            summary.status == Status::Solved
                && load.0 < best.len()
                && load.1 == best[best.len() - 1],
            "{round}"
        );
    }
}

#[test]
fn tours_reach_the_optimum_of_a_table_of_subsets() {
    let mut random = Rng::with_seed(4);
    for round in 0..12 {
        let n = 12;
        let mut costs: Vec<u64> =
            (0..n * n).map(|_| random.u64(..[9, 1000, 1 << 45][round % 3])).collect();
        if round % 2 == 0 {
            (0..n * n).for_each(|road| costs[road] = costs[road % n * n + road / n]);
        }
        let mut least = vec![vec![u64::MAX / 2; n]; 1 << n];
        least[1][0] = 0;
        for (set, from, to) in
            (1..1 << n).flat_map(|set| (0..n * n).map(move |road| (set, road / n, road % n)))
        {
            if set >> to & 1 == 0 {
                least[set | 1 << to][to] =
                    least[set | 1 << to][to].min(least[set][from] + costs[from * n + to]);
            }
        }
        let best = (1..n).map(|last| least[(1 << n) - 1][last] + costs[last * n]).min().unwrap();
        let instance = load(
            &Input::of("tsp")
                .with("zero", "cost")
                .with(TEXT, joined(costs.chunks(n).map(|row| joined(row, " ")), "\n")),
        );
        for style in instance.styles().into_iter().filter(|it| !it.heuristics.is_empty()) {
            assert_eq!(solve(&*instance.styled(style), Want::First).1, Some(best.to_string()));
        }
    }
}

#[test]
fn a_large_tour_is_found_in_one_descent_and_has_a_bound() {
    let mut random = Rng::with_seed(5);
    let cities =
        joined((1..=320).map(|city| format!("\n{city} {} {}", random.u16(..), random.u16(..))), "");
    let text = format!("DIMENSION: 320\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION{cities}");
    let (summary, _) = within(&load(&Input::of("tsp").with(TEXT, text)), Want::First, 319);
    let (cost, bound) = (summary.cost.unwrap(), summary.bound.unwrap().parse::<i128>().unwrap());
    assert!(bound < cost && cost < bound + bound / 20, "{cost} {bound}");
}

#[test]
fn mycielskis_graph_is_proved_and_a_stop_gives_the_best_so_far_with_its_bound() {
    let (mut vertices, mut edges) = (2, vec![(1, 2)]);
    for _ in 0..3 {
        let shadows =
            edges.clone().into_iter().flat_map(|(a, b)| [(a, b + vertices), (b, a + vertices)]);
        edges.extend(shadows.chain((1..=vertices).map(|own| (own + vertices, 2 * vertices + 1))));
        vertices = 2 * vertices + 1;
    }
    let instance = load(
        &Input::of("color").with(TEXT, joined(edges.iter().map(|(a, b)| format!("{a} {b}\n")), "")),
    );
    assert_eq!(within(&instance, Want::First, 10_000).0.value, Some((Some("5".into()), true)));
    let (stopped, colours) = within(&instance, Want::First, 100);
    assert_eq!((stopped.value, stopped.bound), (Some((Some("5".into()), false)), Some("2".into())));
    assert!(edges.iter().all(|&(a, b)| colours[a - 1] != colours[b - 1]));
}

fn scattered(n: usize, seed: u64) -> Vec<u32> {
    let unlimited = lopper_model::Request::new(Want::First);
    lopper_problems::queens::any(n, seed, &unlimited).unwrap().1.unwrap()
}

#[test]
fn stops_at_one_place_change_no_optimum() {
    let mut random = Rng::with_seed(6);
    for _ in 0..150 {
        // Any costs, so that a place may be a shortcut worth coming back to.
        let costs: Vec<String> =
            (0..16)
                .map(|_| {
                    if random.usize(..6) == 0 {
                        "-".into()
                    } else {
                        random.usize(1..30).to_string()
                    }
                })
                .collect();
        let stops: Vec<usize> = (0..random.usize(2..8)).map(|_| random.usize(..4)).collect();
        let row = |&a: &usize| {
            joined(stops.iter().map(|&b| if a == b { "0" } else { &costs[4 * a + b] }), " ")
        };
        let instance = cities(&joined(stops.iter().map(row), "\n"));
        let expected = solve(&*plain(&instance), Want::All);
        for style in instance.styles() {
            assert_eq!(
                solve(&*instance.styled(style), Want::All),
                expected,
                "{instance:?} {style:?}"
            );
        }
    }
}

#[test]
fn many_stops_at_a_few_places_take_few_tries() {
    let mut random = Rng::with_seed(7);
    for _ in 0..10 {
        let places: Vec<String> =
            (0..8).map(|_| format!("{} {}", random.u32(..300), random.u32(..300))).collect();
        let stops = (1..=40).map(|stop| format!("{stop} {}", places[random.usize(..8)]));
        let text = format!(
            "DIMENSION: 40\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n{}",
            joined(stops, "\n")
        );
        let request = Request { node_limit: 20_000, ..Request::new(Want::First) };
        let solver = input("tsp", &text).load().unwrap().solver(Want::First);
        assert_eq!(
            solver.solve(&request, &mut |_| ControlFlow::Continue(())).unwrap().status,
            lopper::Status::Solved
        );
    }
}

#[test]
fn a_large_ring_takes_a_few_tries_for_each_vertex() {
    let size = 3001;
    let ring = joined((1..=size).map(|it| format!("{it} {}", it % size + 1)), "\n");
    for instance in [case("hamilton", &ring), case("color", &ring)] {
        let request = Request { node_limit: 10 * size, ..Request::new(Want::First) };
        let summary = instance
            .solver(Want::First)
            .solve(&request, &mut |_| ControlFlow::Continue(()))
            .unwrap();
        assert_eq!(summary.status, lopper::Status::Solved);
        assert!(summary.cost.is_none_or(|colours| colours == 3));
    }
}

#[test]
fn a_search_that_is_out_of_time_still_gives_its_guide() {
    let request =
        Request { time_limit: Some(std::time::Duration::ZERO), ..Request::new(Want::First) };
    for instance in [sack(KNAPSACK), cities(CITIES)] {
        let solver = instance.problem.solver(Want::First, &|| true).unwrap();
        assert_eq!(solver.solve(&request, &mut |_| ControlFlow::Continue(())).unwrap().count, 1);
    }
}

#[test]
fn a_long_path_on_a_large_grid_uses_no_square_twice() {
    let grid = vec!["A".repeat(40); 40].join("\n");
    let instance = case("word-search word=AAA", &grid);
    let request = lopper_model::Request::new(Want::Count);
    let count =
        instance.solver(Want::Count).solve(&request, &mut |_| unreachable!()).unwrap().count;
    // A square with d neighbours is the middle of d(d − 1) paths.
    assert_eq!(count, 4 * 2 + 4 * 38 * 6 + 38 * 38 * 12);
}

#[test]
fn the_search_for_a_guide_can_be_stopped() {
    let knight = Input::of("knight").with("board", "6x6").with("closed", "yes");
    let queens = Input::of("queens")
        .with(TEXT, format!("*{}", vec![".".repeat(30); 30].join("\n").split_off(1)));
    for input in [knight, queens] {
        let (instance, asked) = (input.load().unwrap(), std::cell::Cell::new(0));
        let hurried = instance
            .problem
            .solver(Want::First, &|| {
                asked.update(|times| times + 1);
                true
            })
            .unwrap();
        assert_eq!(asked.get(), 1);
        assert_eq!(solve(&*hurried, Want::First).0.len(), 1);
    }
}
