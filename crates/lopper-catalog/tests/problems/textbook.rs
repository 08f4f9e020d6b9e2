//! The figures of the textbook, which is Horowitz and Sahni's unless a test says otherwise.

use crate::*;
use lopper::{Order, Status, Ties};
use lopper_catalog::compare::compare;
use lopper_model::FullSize;
use lopper_view::{Fate, Numbering, Options, Recording, Rows, StepKind, trace};

fn numbered() -> Options<'static> {
    Options { numbering: Numbering::Full, ..Options::default() }
}

fn full(order: Order) -> Options<'static> {
    Options { order, all: true, prune: false, ..numbered() }
}

fn ids(recording: &Recording, fate: Option<Fate>) -> Vec<u32> {
    let nodes = recording.nodes.iter().filter(|node| fate.is_none_or(|fate| node.fate == fate));
    nodes.map(|node| node.id.to_string().parse().unwrap()).collect()
}

#[test]
fn the_work_of_queens_by_either_test_and_in_either_tree() {
    let runs = [
        (4, false, [26, 8, 4], 16),
        (5, false, [15, 5, 0], 9),
        (6, false, [171, 31, 25], 78),
        (8, false, [876, 113, 105], 337),
        (8, true, [15_720, 2056, 2056], 5509),
    ];
    for (n, all, work, nodes) in runs {
        let options = Options { all, ..Options::default() };
        for test in ["test=scan", "test=arrays"] {
            let stats = queens(n).model(test).record(&options).unwrap().stats;
            assert_eq!([stats.tried, stats.placed, stats.removed], work);
        }
        assert_eq!(
            queens(n).model("space=permutations").record(&options).unwrap().nodes.len(),
            nodes
        );
    }
}

#[test]
fn the_ladder_of_cost_for_eight_queens() {
    let comparison =
        compare(&queens(8).problem, Style::default(), &Request::new(Want::Count)).unwrap();
    let last = comparison.rows.last().unwrap();
    assert_eq!(
        last.work,
        [4_426_165_368u64, 16_777_216, 40_320, 15_720].map(|work| Some(work.into()))
    );
    assert_eq!(last.solutions, Some(92));
}

#[test]
fn brute_force_really_runs_every_permutation() {
    let request = Request { prune: false, ..Request::new(Want::Count) };
    let summary = queens(8)
        .model("space=permutations")
        .solve(&request, &mut |_| ControlFlow::Continue(()))
        .unwrap();
    assert_eq!((summary.count, summary.stats.tried), (92, 109_600));
}

#[test]
fn the_full_permutation_trees() {
    let four = queens(4).model("space=permutations").record(&full(Order::DepthFirst)).unwrap();
    assert_eq!(ids(&four, None), Vec::from_iter(1..=65));
    assert_eq!(four.nodes.iter().filter(|node| node.is_solution_state).count(), 24);
    assert_eq!(ids(&four, Some(Fate::Answer)), [31, 39]);
    let eight = FullSize::of(&*queens(8).model("space=permutations")).unwrap();
    assert_eq!([&eight.nodes - &eight.tuples, eight.nodes], [69_281u32, 109_601].map(Into::into));
}

#[test]
fn the_part_of_four_queens_that_is_generated() {
    let tree = queens(4).model("space=permutations").record(&numbered()).unwrap();
    assert_eq!(ids(&tree, None), [1, 2, 3, 8, 9, 11, 13, 14, 15, 16, 18, 19, 24, 29, 30, 31]);
    assert_eq!(ids(&tree, Some(Fate::Killed)), [3, 9, 11, 15, 16, 19, 24]);
    assert_eq!((ids(&tree, Some(Fate::Answer)), tree.tuple(15)), (vec![31], "(2, 4, 1, 3)".into()));
    assert_eq!(tree.nodes.at(1).label, "x1 = 1");
}

#[test]
fn the_strip_of_boards() {
    let strip =
        plain(&queens(4)).record(&Options { boards: true, ..Options::default() }).unwrap().boards;
    let drawn: Vec<String> =
        strip.iter().map(|(board, _)| board.lines().join("/").replace(' ', "")).collect();
    let expected = [
        "Q.../..../..../....",
        "Q.../××Q./..../....",
        "Q.../..Q./××××/....",
        "Q.../...Q/×Q../....",
        "Q.../...Q/.Q../××××",
        ".Q../..../..../....",
        ".Q../×××Q/..../....",
        ".Q../...Q/Q.../××Q.",
    ];
    assert_eq!(drawn, expected);
}

#[test]
fn the_table_of_calls() {
    let recording = plain(&queens(4)).record(&Options::default()).unwrap();
    let table = trace::calls(&recording);
    assert_eq!(table.headings, ["Call", "i", "Place(k, i) test", "Result"]);
    let expected = [
        ("NQueens(1)", "1", "", "", "true"),
        ("NQueens(2)", "1", "j = 1", "same column", "false"),
        ("NQueens(2)", "2", "j = 1", "same diagonal", "false"),
        ("NQueens(2)", "3", "", "", "true"),
        ("NQueens(3)", "1", "j = 1", "same column", "false"),
        ("NQueens(3)", "2", "j = 2: |x2 − i| = |3 − 2| = 1 = |2 − 3|", "same diagonal", "false"),
        ("NQueens(3)", "3", "j = 1", "same diagonal", "false"),
        ("NQueens(3)", "4", "j = 2", "same diagonal", "false"),
        ("NQueens(3)", "", "", "", "back"),
        ("NQueens(2)", "4", "", "", "true"),
    ];
    for (row, (call, i, queen, line, result)) in table.rows.each().zip(expected) {
        assert_eq!([&row[0], &row[1]], [call, i]);
        assert!(
            row[2].starts_with(queen) && row[2].ends_with(line) && row[3].starts_with(result),
            "{row:?}"
        );
    }
}

#[test]
fn fifo_branch_and_bound_on_four_queens() {
    let model = queens(4).model("space=permutations");
    let fifo = model.record(&Options { order: Order::Fifo, ..Options::default() }).unwrap();
    assert_eq!(fifo.nodes.len(), 31);
    let whole = model.record(&full(Order::DepthFirst)).unwrap();
    let depth_first_number =
        |node| (0..65).position(|other| whole.tuple(other) == fifo.tuple(node)).unwrap() + 1;
    let expansions: Vec<_> =
        fifo.steps.iter().enumerate().filter(|(_, step)| step.kind == StepKind::Expand).collect();
    let e_nodes: Vec<usize> =
        expansions.iter().map(|(_, step)| depth_first_number(step.node)).collect();
    assert_eq!(e_nodes, [1, 2, 18, 34, 50, 8, 13, 29, 35, 51, 56, 14, 30]);
    assert_eq!(
        Vec::from_iter(fifo.live(expansions[2].0).0.into_iter().map(depth_first_number)),
        [34, 50, 8, 13]
    );
}

#[test]
fn the_two_trees_of_sum_of_subsets() {
    for (space, order, size, answers) in [
        ("space=variable", Order::Fifo, 16, [11, 13]),
        ("space=fixed", Order::DSearch, 31, [10, 28]),
    ] {
        let model = sum_of_subsets().model(space);
        let whole = model.record(&full(order)).unwrap();
        assert_eq!((whole.nodes.len(), ids(&whole, Some(Fate::Answer))), (size, answers.into()));
        let bounded = model.record(&Options { order, all: true, ..numbered() }).unwrap();
        assert_eq!(ids(&bounded, Some(Fate::Answer)), answers);
        assert!(bounded.nodes.len() < size);
    }
}

#[test]
fn negative_weights_are_said_to_weaken_the_bound() {
    let says_so = |instance: &Case| {
        plain(instance).record(&Options::default()).unwrap().conventions.concat().contains("weaken")
    };
    assert!(says_so(&sum("5 -2", 3)) && !says_so(&sum_of_subsets()));
}

#[test]
fn knapsack_by_least_cost_and_by_fifo() {
    let model = plain(&sack(KNAPSACK));
    for (order, nodes) in [
        (Order::LeastCost(Ties::Newest), 9),
        (Order::LeastCost(Ties::Oldest), 11),
        (Order::Fifo, 13),
    ] {
        let tree = model.record(&Options { order, ..Options::default() }).unwrap();
        assert_eq!(
            (tree.nodes.len(), tree.outcome.as_str()),
            (nodes, "Found (1, 1, 0, 1), of value 38.")
        );
        assert_eq!(
            [tree.nodes.at(0).notes, tree.nodes.at(2).notes],
            ["ĉ = −38, u = −32", "ĉ = −32, u = −22"]
        );
    }
}

#[test]
fn the_tour_of_five_cities_by_least_cost() {
    let options = Options { order: Order::LeastCost(Ties::Newest), ..Options::default() };
    let tree = plain(&cities(CITIES)).record(&options).unwrap();
    let bounds: Vec<&str> =
        tree.nodes.iter().map(|node| node.notes.trim_start_matches("ĉ = ")).collect();
    assert_eq!(bounds, ["25", "35", "53", "25", "31", "28", "50", "36", "52", "28", "28"]);
    assert_eq!(tree.outcome, "Found (1, 4, 2, 5, 3), of value 28.");
}

#[test]
fn knuths_estimate_of_eight_queens_has_the_mean_2057() {
    let estimate =
        plain(&queens(8)).estimate(100_000, 1, &lopper_model::Request::new(Want::All)).value;
    let error = estimate.standard_error.unwrap();
    assert!(error < 5.0 && (estimate.nodes - 2057.0).abs() < 3.0 * error, "{estimate:?}");
}

#[test]
fn numbers_worked_out_from_sizes_are_those_of_the_full_tree() {
    let models = [
        plain(&queens(5)),
        queens(6).model("space=permutations"),
        sum_of_subsets().model("space=variable"),
    ];
    let models = models.into_iter().chain([plain(&case("color", GRAPH))]);
    for model in models {
        for order in
            [Order::DepthFirst, Order::Fifo, Order::DSearch, Order::LeastCost(Ties::Oldest)]
        {
            let (whole, part) = (
                model.record(&full(order)).unwrap(),
                model.record(&Options { order, ..numbered() }).unwrap(),
            );
            for (index, id) in ids(&part, None).into_iter().enumerate() {
                assert_eq!(
                    whole.tuple(id as usize - 1),
                    part.tuple(index),
                    "{} {order:?}",
                    part.header.title
                );
            }
        }
    }
}

#[test]
fn a_recording_is_cut_at_its_limit() {
    let cut = queens(30)
        .model("space=permutations")
        .record(&Options { node_limit: Some(500), ..numbered() })
        .unwrap();
    assert!(matches!(cut.status, Status::Stopped(_)) && cut.nodes.len() == 501);
    assert!(
        cut.nodes.id(500) > lopper_view::Id::Full(&u64::MAX.into())
            && cut.outcome.starts_with("Cut short")
    );
}

#[test]
fn sum_of_sub_makes_twenty_calls() {
    let all = Options { all: true, ..Options::default() };
    let record = |weights| sum(weights, 30).model("space=sum-of-sub").record(&all).unwrap();
    let recording = record("5 10 12 13 15 18");
    let calls = recording.nodes.iter().filter(|node| node.fate == Fate::Expanded);
    let calls = Vec::from_iter(calls.map(|node| node.notes));
    assert_eq!(
        (calls.len(), &calls[..3], calls[19]),
        (20, &["0, 1, 73", "5, 2, 68", "15, 3, 58"][..], "0, 5, 33")
    );
    let answers = ["(1, 1, 0, 0, 1)", "(1, 0, 1, 1)", "(0, 0, 1, 0, 0, 1)"];
    assert_eq!(Vec::from_iter(recording.answers()), answers);
    // Weights in another order are sorted, and a tuple follows the tree. A set names the items as given.
    let unsorted = sum("18 15 13 12 10 5", 30);
    assert_eq!(record("18 15 13 12 10 5").answers().next(), Some(answers[0]));
    let marker = lopper_catalog::Marker::new(&unsorted.problem, unsorted.style("space=sum-of-sub"));
    let mark =
        |text| marker.mark(lopper_catalog::Marked::Solution, text, &Options::default()).unwrap();
    assert!(
        ["1 1 0 0 1 0", "(1, 1, 0, 0, 1)", "{2, 5, 6}", "5 + 10 + 15"]
            .iter()
            .all(|it| mark(it).right)
    );
    assert!(mark("0 1 0 0 1 1").reason.contains("SumOfSub sorts them"));
}

#[test]
fn each_node_of_the_tour_has_its_reduced_matrix() {
    let options = Options { order: Order::LeastCost(Ties::Newest), ..Options::default() };
    let recording = plain(&cities(CITIES)).record(&options).unwrap();
    let matrix = |node| joined(recording.nodes.matrix(node).iter().map(|row| row.join(" ")), ", ");
    assert_eq!(matrix(0), "∞ 10 17 0 1, 12 ∞ 11 2 0, 0 3 ∞ 0 2, 15 3 12 ∞ 0, 11 0 0 12 ∞");
    assert_eq!(matrix(3), "∞ ∞ ∞ ∞ ∞, 12 ∞ 11 ∞ 0, 0 3 ∞ ∞ 2, ∞ 3 12 ∞ 0, 11 0 0 ∞ ∞");
}

#[test]
fn a_knapsack_bound_keeps_its_fraction_and_prunes_by_it() {
    let record = |text| plain(&sack(text)).record(&Options::default()).unwrap();
    // 14 + 15 + 25/9 at the root, and 25 + 14/4 with the first item taken.
    let recording = record("3 10\n25 9\n15 5\n14 4");
    assert_eq!(
        [0, 1].map(|node| recording.nodes.at(node).bounds()),
        [["−31.78", "−29"], ["−28.5", "−25"]]
    );
    let table = trace::calls(&recording);
    assert_eq!(table.headings[4..], ["ĉ", "u"]);
    assert_eq!(table.rows.each().next().unwrap()[4..], ["−31.78", "−29"]);
    // Without the first item the bound is 10.5. That beats 10, so the textbook goes on.
    let recording = record("3 4\n10 4\n7 2\n7 4");
    let without = recording.nodes.iter().find(|node| node.label == "x1 = 0").unwrap();
    assert_eq!((without.bounds()[0], without.fate), ("−10.5", Fate::Expanded));
    assert_eq!(record("2 1001\n5 1000\n1 1000").nodes.at(0).bounds()[0], "−5.001");
}
