//! The answer checker, on what learners write.

use crate::*;
use lopper::Order;
use lopper_model::answer::Verdict;

use lopper_view::check::OtherSpace;
use lopper_view::{Numbering, Options, TableFormat, check, trace};

fn solution(instance: &Case, text: &str) -> Verdict {
    plain(instance).check_solution(text, &Options::default()).unwrap()
}

#[track_caller]
fn assert_right(verdict: Verdict) {
    assert!(verdict.right, "{verdict:?}");
}

#[track_caller]
fn assert_wrong(verdict: Verdict, first_wrong: impl Into<Option<usize>>, cause: &str) {
    assert!(
        !verdict.right
            && verdict.first_wrong == first_wrong.into()
            && verdict.reason.contains(cause),
        "{verdict:?}"
    );
}

#[test]
fn queens_may_be_listed_or_drawn() {
    let forms = [
        "<2,4,1,3>",
        "3 1 4 2",
        "2413",
        "(3,1) (1,2) (2,4) (4,3)",
        ".Q..\n...Q\nQ...\n..Q.\n",
        "My board\n  1 2 3 4\n1 - q - -\n2 - - - q\n3 q - - -\n4 - - q -\n",
        "+---+---+---+---+\n|   | ♛ |   |   |\n|   |   |   | ♛ |\n| ♛ |   |   |   |\n|   |   | ♛ |   |\n",
        "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n",
        "[\".Q..\",\n\"...Q\",\n\"Q...\",\n\"..Q.\"]",
        "[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]",
    ];
    forms.into_iter().for_each(|text| assert_right(solution(&queens(4), text)));
}

#[test]
fn a_wrong_placement_gets_its_first_fault() {
    let mark = |text| solution(&queens(4), text);
    assert_wrong(mark("2, 4, 3, 1"), 3, "same diagonal as the queen in row 2");
    assert_wrong(mark("2 4 2 3"), 3, "same column as the queen in row 1");
    assert_wrong(mark("2 5 1 3"), 2, "it cannot be 5");
    assert_wrong(mark("2 4 1"), 4, "missing");
    assert_wrong(mark("2 4 1 3 2"), 5, "too much");
    assert_wrong(mark(".Q..\nQ..Q\nQ...\n..Q.\n"), 2, "row 2 has 2 queens");
    assert_wrong(mark("1 3 0 2"), 3, "right with counting from 0");
    assert_wrong(mark("No solution."), 1, "There is a solution");
    assert_right(solution(&queens(3), "none"));
}

#[test]
fn a_list_of_all_solutions_must_be_whole_and_have_no_repeat() {
    let mark = |text| {
        plain(&queens(4))
            .check_solution(text, &Options { all: true, ..Options::default() })
            .unwrap()
    };
    for text in [
        "Both of them\n2 4 1 3\n3 1 4 2\n",
        "<3,1,4,2>, <2,4,1,3>",
        ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n",
    ] {
        assert_right(mark(text));
    }
    assert_wrong(mark("2 4 1 3"), 2, "There are more");
    assert_wrong(mark("2 4 1 3\n2 4 1 3"), 2, "repeats solution 1");
    assert_wrong(mark("2 4 1 3\n3 1 2 4"), 2, "same diagonal");
}

#[test]
fn items_may_be_listed_or_flagged_or_weighed() {
    for text in ["11, 13, 7", "{1, 2, 4}", "4 3", "(1, 1, 0, 1)"] {
        assert_right(solution(&sum_of_subsets(), text));
    }

    assert_wrong(solution(&sum_of_subsets(), "1 3"), 2, "the sum, 35, is past 31");
    assert_wrong(solution(&sum_of_subsets(), "3 4 3"), 3, "taken twice");
    let sack = sack(KNAPSACK);
    assert_right(solution(&sack, "1 2 4"));
    assert_wrong(solution(&sack, "1 2 3"), None, "its value is 32, and the best is 38");
    assert_wrong(solution(&sack, "1 3 4"), 3, "past the capacity");
}

#[test]
fn a_cycle_may_start_anywhere_and_run_either_way() {
    let cycles = case("hamilton", GRAPH);
    for text in ["1 2 3 4", "1 -> 4 -> 3 -> 2 -> 1", "3-4-1-2"] {
        assert_right(solution(&cycles, text));
    }
    assert_wrong(solution(&cycles, "1 2 4 3"), 3, "no edge joins them");
    let both_ways = plain(&cycles)
        .check_solution("1 2 3 4\n1 4 3 2", &Options { all: true, ..Options::default() });
    assert_wrong(both_ways.unwrap(), 2, "repeats");
}

#[test]
fn colours_grids_and_tours_are_read_as_they_are_drawn() {
    let fewest = case("color", GRAPH);
    assert_right(solution(&fewest, "3 1 2 1"));
    assert_right(solution(&fewest, "red, green, blue, Green"));
    assert_wrong(solution(&fewest, "1 2 3 4"), None, "the best is 3");
    assert_right(solution(&fewest, "0 1 2 1"));

    let puzzle = case("sudoku", "1.....2......3..");
    assert_wrong(solution(&puzzle, "2134\n3421\n1243\n4312"), 1, "was given as 1");
    assert_wrong(solution(&puzzle, "1224\n3421\n2143\n4312"), 3, "its row has one");

    let knight = typed("knight board=3x4 start=1,1");
    assert_right(solution(&knight, "1 4 7 10\n8 11 2 5\n3 6 9 12"));
    assert_wrong(solution(&knight, "(1,1) (2,2)"), 2, "it cannot be (2,2)");
}

const FOUR_QUEENS: &str = "1, 2, 3, 8, 9, 11, 13, 14, 15, 16, 18, 19, 24, 29, 30, 31";

#[test]
fn an_order_of_nodes() {
    let (model, rows) = (queens(4).model("space=permutations"), plain(&queens(4)));
    let options = Options { numbering: Numbering::Full, ..Options::default() };
    let mark = |text: &str| {
        check::order(&*model, &[OtherSpace { space: "rows", model: &*rows }], text, &options)
            .unwrap()
    };
    assert_right(mark(FOUR_QUEENS));
    assert_wrong(mark("1 -> 2 -> 3 -> 8 -> 9 -> 10 -> 11"), 6, "lies below node 9");
    assert_wrong(mark("1 2 8"), 3, "The next is node 3");
    assert_wrong(mark("1 2 3"), 4, "missing");
    assert_wrong(mark(&format!("{FOUR_QUEENS}, 32")), 17, "has ended");
    assert_wrong(mark(&joined(1..=16, " ")), 4, "--numbering generated");
    assert_wrong(mark(&joined(1..=27, " ")), 4, "--space rows");
    assert_wrong(mark(&joined(1..=65, " ")), 4, "--full");
    assert_wrong(mark("0 1 2 7 8 10 12 13 14 15 17 18 23 28 29 30"), 1, "numbered from 0");
    let fifo = model.record(&Options { order: Order::Fifo, ..options }).unwrap();
    assert_wrong(mark(&joined(fifo.nodes.iter().map(|node| node.id), " ")), 4, "--order bfs");
}

#[test]
fn a_trace() {
    let model = plain(&queens(4));
    let mark = |text: &str| check::trace(&*model, &[], text, &Options::default()).unwrap();
    let lines =
        |base, form: &dyn Fn(&str, &str, bool) -> String| {
            let recording = model.record(&Options { base, ..Options::default() }).unwrap();
            joined(
                recording.nodes.iter().skip(1).map(|node| {
                    form(&node.coordinates[..1], &node.coordinates[2..], node.accepted)
                }),
                "\n",
            )
        };
    let verdict = |accepted: bool, words: [&'static str; 2]| words[usize::from(accepted)];
    assert_right(mark(&lines(1, &|k, i, ok| format!("{k} {i} {ok}"))));
    assert_right(mark(&lines(1, &|k, i, ok| {
        format!("Place({k}, {i}) = {}", verdict(ok, ["NO", "Yes"]))
    })));
    assert_right(mark(&format!(
        "k;i;result\n{}",
        lines(1, &|k, i, ok| format!("{k};{i};{}", verdict(ok, ["x", "ok"])))
    )));
    assert_right(mark(&lines(1, &|k, i, ok| {
        format!("row {k}, column {i}: {}", verdict(ok, ["✗ (diagonal)\nback to 1", "✓"]))
    })));
    assert_wrong(mark(&lines(0, &|k, i, ok| format!("{k} {i} {ok}"))), 1, "counting from 0");
    let own = trace::calls(&model.record(&Options::default()).unwrap()).write(TableFormat::Csv);
    assert_right(mark(&own));

    let start = "(k, i) = (1,1) true; (2,1) column, j = 1; (2,2) diagonal, j = 1; (2,3) true; (3,1) column, j = 1";
    assert_wrong(mark(start), 6, "tries row 3, column 2 next");
    assert_wrong(mark("1 1 true\n2 1 false\n2 2 true\n"), 3, "same diagonal as the queen in row 1");
    assert_wrong(mark("1 1 true\n2 1 false\n2 2 false\n2 3 false\n"), 4, "which passes");
    assert_wrong(mark("1 1 true\n2 2 false\n"), 2, "tries row 2, column 1 next");
    let unreadable = check::trace(&*model, &[], "1 1 true\n2 1 maybe\n", &Options::default());
    assert!(unreadable.unwrap_err().to_string().starts_with("line 2"));
}

#[test]
fn the_search_for_all_optima_is_marked_however_long_the_optimum_took() {
    let model = plain(&cities(CITIES));
    let options = Options { all: true, ..Options::default() };
    let nodes = model.record(&options).unwrap().nodes.len();
    assert!(nodes < model.record(&Options::default()).unwrap().nodes.len());
    assert_right(check::order(&*model, &[], &joined(1..=nodes, " "), &options).unwrap());
}
