//! The law that whatever lopper shows as an answer is marked right, for every problem and model.

use crate::*;
use lopper::{Order, Ties};
use lopper_catalog::{Marked, Marker};
use lopper_view::tree::{Figure, outline};
use lopper_view::{Options, TableFormat, trace};

/// A graph whose names look like an answer's own words and marks.
const AWKWARD: &str = "source,target\nIN,to\nto,red\nred,Slot 2\nSlot 2,a:b\na:b,IN\nIN,red\n";

/// Every problem's examples, and instances with awkward names or whose heuristics reorder the variables.
pub fn instances() -> Vec<Case> {
    let file = |problem, text| Input::of(problem).with(TEXT, text);
    let sum =
        |target, weights| Input::of("subset-sum").with("target", target).with("weights", weights);
    let kite = "p edge 5 6\ne 1 2\ne 2 5\ne 3 4\ne 3 5\ne 4 5\ne 2 4\n";
    let sheet = "student,exam\na,Art\na,\"Maths, Pure\"\nb,\"Maths, Pure\"\nb,C#\nb,Law 2\nc,Law 2\nc,101\n";
    let inputs = [
        Input::of("queens").with("n", 1),
        Input::of("queens").with("n", 5),
        file("queens", "..*..\n.....\n....Q\n.....\n*....\n"),
        Input::of("subsets").with("n", 1),
        Input::of("subsets").with("n", 2),
        Input::of("permutations").with("n", 3),
        sum(31, "11 13 24 7"),
        sum(0, "3 -3 0"),
        sum(1, "1 1"),
        file("knapsack", "4 15\n18 9\n12 6\n10 4\n10 2\n"),
        file("knapsack", "2 3\n1 3\n5 3\n"),
        file("knapsack", "2 1\n1 3\n5 3\n"),
        file("color", kite),
        file("color", kite).with("colors", 3),
        file("color", AWKWARD),
        file("color", "0 1\n1 2\n2 0\n2 3\n"),
        file("knapsack", "item,value,weight\nrope,4,3\nrope,9,2\ntent,5,1\ncapacity,3\n"),
        file("hamilton", GRAPH),
        file("hamilton", AWKWARD),
        file("hamilton", "0 1\n1 2\n2 3\n3 0\n"),
        file("tsp", "city,x,y\nNone,0,0\nSt. John's,5,1\n\"Portland, OR\",4,6\n10,1,4\n"),
        file(
            "knapsack",
            "item,value,weight\n1st aid kit,9,2\ncost,4,3\nTent (2 man),8,4\n7,5,1\ncapacity,7\n",
        ),
        file("tsp", CITIES),
        file("tsp", "0 2 9 4\n2 0 3 7\n9 3 0 5\n4 7 5 0\n"),
        file("sudoku", "1.....2......3.."),
        file("word-search", "AAB\nAAA\n").with("word", "AAB"),
        file("word-search", "121\n212\n").with("word", "12"),
        Input::of("grid-paths").with("size", 3).with("pattern", "????????"),
        Input::of("knight").with("board", "3x4").with("start", "1,1"),
        Input::of("knight").with("board", "4x3"),
        file("crossword", "..#\n..#\n").with("words", "NO\nON\nSO\nIN\nIS\nAT\nAN\nTO\n"),
        file("crossword", "#..\n#..\n").with("words", "NO\nON\nSO\nIN\nIS\nAT\nAN\nTO\n"),
        file("timetable", sheet),
        file("timetable", sheet).with("slots", 3),
        file("regex", "no match, 12 and 3").with("pattern", r"no match|(\d)(x)?\d*"),
    ];
    inputs.iter().map(load).chain(examples()).collect()
}

#[track_caller]
fn assert_passes(marker: &Marker, kind: Marked, text: &str, options: &Options) {
    let verdict = marker.mark(kind, text, options);
    assert!(
        verdict.as_ref().is_ok_and(|it| it.right),
        "{}: {verdict:?}, base {}, for\n{text}",
        marker.problem.spec.name,
        options.base
    );
}

#[test]
fn each_answer_in_a_trace_passes_whatever_the_heuristics() {
    let bases = |style: Style| [(style, 0), (style, 1)];
    for instance in instances() {
        for (style, base) in instance.styles().into_iter().flat_map(bases) {
            let (model, marker) = (instance.styled(style), Marker::new(&instance.problem, style));
            let one = Options { base, ..Options::default() };
            let first = model.record(&one).unwrap();
            assert_passes(&marker, Marked::Solution, &first.summary(), &one);

            let all = Options { all: true, ..one };
            let answers = joined(model.record(&all).unwrap().answers(), "\n");
            assert_passes(&marker, Marked::Solution, &answers, &all);
        }
    }
}

#[test]
fn a_printed_search_passes_as_its_trace_its_order_and_its_solutions() {
    for instance in instances() {
        let strongest = instance.style("heuristics=all");
        let orders = [Order::DepthFirst, Order::Fifo, Order::LeastCost(Ties::Oldest)];
        let orders = &orders[..if instance.problem.spec.only_backtracks { 1 } else { 3 }];
        let searches = orders.iter().map(|&order| (Style::default(), order, false));
        for (style, order, all) in searches.chain([(strongest, Order::DepthFirst, true)]) {
            let options = Options { order, all, ..Options::default() };
            let recording = instance.styled(style).record(&options).unwrap();
            let marker = Marker::new(&instance.problem, style);
            let passes = |kind, text: &str| {
                // Propagation can solve an instance at the root, and then there is no try to write down.
                if kind != Marked::Trace || recording.stats.tried > 0 {
                    assert_passes(&marker, kind, text, &options);
                }
            };
            let verdict =
                |node: lopper_view::Node| format!("{} {}", node.coordinates, node.accepted);
            passes(Marked::Trace, &joined(recording.nodes.iter().skip(1).map(verdict), "\n"));
            for format in [TableFormat::Text, TableFormat::Csv, TableFormat::Markdown] {
                let steps = trace::steps(&recording).write(format);
                passes(Marked::Order, &steps);
                passes(Marked::Trace, &steps);
                passes(Marked::Trace, &trace::calls(&recording).write(format));
            }
            passes(Marked::Solution, &trace::steps(&recording).write(TableFormat::Text));
            passes(Marked::Solution, &trace::calls(&recording).write(TableFormat::Text));
            if order == Order::DepthFirst {
                passes(Marked::Order, &outline(&Figure::new(&recording, usize::MAX)));
            }
        }
    }
}

#[test]
fn what_a_solver_prints_passes() {
    for instance in instances() {
        let marker = Marker::new(&instance.problem, Style::default());
        for want in [Want::First, Want::All] {
            let (mut drawn, mut listed) = (Vec::new(), Vec::new());
            let solved = instance.solver(want).solve(&Request::new(want), &mut |answer| {
                drawn.push(answer.lines().join("\n"));
                listed.push(answer.json());
                ControlFlow::Continue(())
            });
            let options = Options { all: want == Want::All, ..Options::default() };
            let json = serde_json::json!({ "solutions": listed, "status": "solved" });
            let texts = [
                drawn.join("\n\n"),
                joined(&listed, "\n"),
                format!("{json:#}"),
                json["solutions"].to_string(),
            ];
            for text in texts {
                assert_passes(&marker, Marked::Solution, &text, &options);
            }
            if want == Want::All {
                assert_passes(&marker, Marked::Count, &solved.unwrap().count.to_string(), &options);
            }
        }
    }
}

#[test]
fn a_long_answer_is_shown_whole() {
    let instance = Input::of("permutations").with("n", 120).load().unwrap();
    let summary = plain(&instance).record(&Options::default()).unwrap().summary();
    assert!(summary.contains(&format!("({})", joined(1..=120, ", "))), "{summary}");
}

#[test]
fn an_answer_with_a_part_changed_or_missing_is_marked_wrong() {
    for case in examples() {
        let marker = Marker::new(&case.problem, Style::default());
        let mark =
            |kind, text: &str, all| marker.mark(kind, text, &Options { all, ..Options::default() });
        let assert_wrong = |kind, text: &str, all| {
            let verdict = mark(kind, text, all).unwrap();
            assert!(!verdict.right, "{text}");
            verdict.first_wrong
        };
        let recording = plain(&case).record(&Options::default()).unwrap();
        let nodes = recording.nodes.len();
        let flipped = nodes / 2;
        let tries = recording.nodes.iter().enumerate().skip(1);
        let trace = tries
            .map(|(place, it)| format!("{} {}", it.coordinates, it.accepted != (place == flipped)));
        assert_eq!(assert_wrong(Marked::Trace, &joined(trace, "\n"), false), Some(flipped));
        assert_eq!(assert_wrong(Marked::Order, &joined(1..nodes, " "), false), Some(nodes));

        let (solutions, _) = solve(&*plain(&case), Want::All);
        assert_wrong(Marked::Count, &(solutions.len() + 1).to_string(), false);
        assert_wrong(Marked::Solution, &format!("{0}\n{0}", solutions.join("\n")), true);
        if solutions.len() > 1 {
            assert_wrong(Marked::Solution, &solutions[1..].join("\n"), true);
        }
        // A change can give another solution, or a text that cannot be read, but not every change can.
        let longest = solutions.iter().max_by_key(|it| it.len()).unwrap();
        let signs = || longest.rmatch_indices(char::is_alphanumeric);
        let mut changed = signs().flat_map(|(at, old)| {
            signs().map(move |(_, new)| [&longest[..at], new, &longest[at + old.len()..]].concat())
        });
        assert!(
            changed.any(|text| mark(Marked::Solution, &text, false).is_ok_and(|it| !it.right)),
            "{longest}"
        );
    }
}
