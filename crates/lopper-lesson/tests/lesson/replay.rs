//! The replay of each problem's search, step by step.

use lopper_catalog::{PROBLEMS, example, spec};
use lopper_lesson::Setup;
use lopper_model::input::{Input, TEXT};
use lopper_view::picture::Palette;
use lopper_view::replay::{Folds, NodeStatus, Replay, Room};

pub fn replay(input: &Input) -> Replay {
    Setup::read(input).unwrap().replay().unwrap()
}

/// Every problem in every order and space, and without pruning.
pub fn searches() -> Vec<Input> {
    let mut all = Vec::new();
    for spec in PROBLEMS {
        let example = example(spec.name).with("limit", 150);
        all.extend(
            ["dfs", "bfs", "d-search", "least-cost"]
                .map(|order| example.clone().with("order", order)),
        );
        all.extend(spec.spaces.iter().map(|space| example.clone().with("space", space.name)));
        all.push(example.clone().with("all", "yes").with("base", 0));
        all.push(example.clone().with("heuristics", "all"));
        all.push(example.clone().with("heuristics", "all").with("all", "yes").with("order", "bfs"));
        all.push(example.with("prune", "no"));
    }
    let is_backtracking =
        |it: &Input| ["", "dfs"].contains(&it.get("order")) && it.get("prune").is_empty();
    all.retain(|it| !spec(it.get("problem")).unwrap().only_backtracks || is_backtracking(it));
    let sealed = example("regex").with("pattern", "(?>a|ab)(?=a*)(?!b)a++ ").with("all", "yes");
    all.extend([sealed.clone().with("no-memo", "yes"), sealed]);
    all.push(example("timetable").with("slots", "").with("limit", 150));
    all.push(example("color").with("colors", "").with("all", "yes").with("limit", 150));
    all.push(example("grid-paths").with("memoize", "yes").with("all", "yes"));
    all.extend([0, 1, 2].map(|n| Input::of("queens").with("n", n)));
    all.push(Input::of("hamilton").with(TEXT, "p edge 0 0"));
    all
}

/// The node of a step, except that an optimiser ends on its optimum.
fn current(replay: &Replay, step: usize) -> usize {
    replay.recording.steps.at(replay.optimum_after(step).unwrap_or(step)).node
}

#[test]
fn every_step_draws_and_the_tree_agrees_with_the_counters() {
    for search in searches() {
        let replay = replay(&search);
        let open: Folds = (0..replay.recording.nodes.len()).map(|node| (node, false)).collect();
        for number in 0..=replay.last() {
            assert!(!replay.picture(number, None, &Palette::PRINT).body.contains("NaN"));
            let tree = replay.visible_tree(number, &open, None);
            assert_eq!(tree.nodes.len(), replay.counts(number).tried as usize + 1, "{search:?}");
            assert_eq!(tree.nodes[tree.focus].node, current(&replay, number));
            let solved = [NodeStatus::Answer, NodeStatus::Bettered];
            let answers = tree.nodes.iter().filter(|node| solved.contains(&node.status)).count();
            assert_eq!(answers, replay.counts(number).solutions as usize, "{search:?}");
        }
        let (counts, stats) = (replay.counts(replay.last()), replay.recording.stats);
        let counted = [counts.tried, counts.placed, counts.removed].map(u64::from);
        assert_eq!(counted, [stats.tried, stats.placed, stats.removed], "{search:?}");
    }
}

#[test]
fn a_tree_fits_any_pane_with_its_root_and_its_current_node() {
    let large = [Input::of("queens").with("n", 30), example("sudoku"), example("knight")];
    for search in searches().into_iter().chain(large.map(|it| it.with("limit", 3000))) {
        let replay = replay(&search);
        for room in [(300.0, 260.0), (700.0, 380.0)].map(|(width, height)| Room { width, height }) {
            for step in (0..=replay.last()).step_by(1 + replay.last() / 25) {
                let tree = replay.visible_tree(step, &Folds::new(), Some(room));
                let (width, height) =
                    (tree.width + tree.gutter, tree.level_height * tree.levels.len() as f64);
                assert!(tree.scale >= 1.0 && tree.scale * height < room.height + 1.0, "{search:?}");
                assert!(tree.scale * width < room.width + 1.0, "{search:?} at {step}: {width}");
                assert_eq!(tree.nodes[0].node, 0);
                assert_eq!(tree.nodes[tree.focus].node, current(&replay, step), "{search:?}");
                for (place, node) in tree.nodes.iter().enumerate() {
                    let mut later =
                        tree.nodes[place + 1..].iter().filter(|it| it.level == node.level);
                    assert!(
                        later.all(|it| it.x - node.x >= (it.width + node.width) / 2.0),
                        "{search:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_search_for_an_optimum_ends_on_a_picture_of_it() {
    let replay = replay(&Input::of("knapsack").with(TEXT, "3 10\n25 9\n15 5\n14 5"));
    assert!(replay.picture(replay.last(), None, &Palette::PRINT).body.contains("value 29"));
    let tree = replay.visible_tree(replay.last(), &Folds::new(), None);
    assert_eq!(tree.nodes.iter().filter(|node| node.status == NodeStatus::Answer).count(), 1);
}

#[test]
fn a_long_text_is_drawn_as_a_window_round_the_current_place() {
    let text = format!("{}needle{}", "-".repeat(500), "-".repeat(500));
    let replay = replay(&Input::of("regex").with("pattern", "needle").with(TEXT, text));
    let picture = |step| replay.picture(step, None, &Palette::PRINT).body;
    assert!(picture(0).contains("characters 1 to 48 of 1,006"));
    assert!(picture(replay.last()).contains("characters 481 to 528 of 1,006"));
    assert!(replay.recording.summary().contains("\"needle\" at [500, 506]"));
}

#[test]
fn a_fold_counts_what_it_hides() {
    let replay = replay(&Input::of("queens").with("n", 8).with("all", "yes"));
    for step in [0, 500, 9000, replay.last()] {
        let nodes = replay.visible_tree(step, &Folds::new(), None).nodes;
        let hidden = nodes.iter().filter_map(|node| node.folded.as_ref());
        let hidden: usize = hidden.map(|folded| folded.nodes as usize - 1).sum();
        assert!(nodes.len() <= 1 + 8 * 8);
        assert_eq!(nodes.len() + hidden, replay.counts(step).tried as usize + 1);
    }
}

#[test]
fn branch_and_bound_shows_all_its_live_nodes_while_they_fit() {
    let replay = replay(&Input::of("queens").with("n", 4).with("order", "bfs"));
    let tree = replay.visible_tree(14, &Folds::new(), Some(Room { width: 560.0, height: 180.0 }));
    assert_eq!(tree.nodes.len(), 10);
    assert!(tree.nodes.iter().all(|node| node.folded.is_none()));
}

#[test]
fn a_large_tree_ends_with_its_optimum_in_view() {
    let board = "5 1 7 3\n9 2 11 4\n13 6 15 8\n_ 10 14 12";
    let replay = replay(&example("tiles").with(TEXT, board));
    let room = Some(Room { width: 700.0, height: 400.0 });
    let tree = replay.visible_tree(replay.last(), &Folds::new(), room);
    assert!(replay.recording.nodes.len() > 400);
    assert!(tree.nodes[tree.focus].status == NodeStatus::Answer);
}

#[test]
fn markup_in_a_grid_is_drawn_as_text() {
    let search = Input::of("word-search").with(TEXT, "<B>\n&&&").with("word", "<B>");
    let replay = replay(&search);
    let body = replay.picture(replay.last(), None, &Palette::PRINT).body;
    assert!(body.contains("&lt; B &gt;") && !body.contains("<B") && !body.contains(">&<"));
}
