//! The replay of each problem's search, step by step.

use lopper::Status;
use lopper_catalog::{PROBLEMS, example, spec};
use lopper_lesson::Setup;
use lopper_model::input::{Input, TEXT};
use lopper_view::picture::Palette;
use lopper_view::replay::{Folds, NodeStatus, Replay};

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

#[test]
fn every_step_draws_and_the_tree_agrees_with_the_counters() {
    for search in searches() {
        let replay = replay(&search);
        let open: Folds = (0..replay.recording.nodes.len()).map(|node| (node, false)).collect();
        for (number, step) in replay.recording.steps.iter().enumerate() {
            assert!(!replay.picture(number, None, &Palette::PRINT).body.contains("NaN"));
            let tree = replay.visible_tree(number, &open);
            assert_eq!(tree.nodes.len(), replay.counts(number).tried as usize + 1, "{search:?}");
            assert_eq!(tree.nodes[tree.focus].node, step.node);
            let answers =
                tree.nodes.iter().filter(|node| node.status == NodeStatus::Answer).count();
            assert_eq!(answers, replay.counts(number).solutions as usize, "{search:?}");
        }
        let (counts, stats) = (replay.counts(replay.last()), replay.recording.stats);
        let counted = [counts.tried, counts.placed, counts.removed].map(u64::from);
        assert_eq!(counted, [stats.tried, stats.placed, stats.removed], "{search:?}");
    }
}

#[test]
fn a_search_that_is_not_recorded_does_the_same_work() {
    let mut compared = 0;
    for search in searches() {
        let (setup, recording) = (Setup::read(&search).unwrap(), replay(&search).recording);
        if !matches!(recording.status, Status::Stopped(_)) {
            let (model, mut stats) = (setup.model().unwrap(), None);
            let status = lopper_view::run_unrecorded(
                &*model,
                &setup.settings.options(),
                &mut |now, _, _| stats = Some(now.stats),
            );
            assert_eq!((status.unwrap(), stats), (recording.status, Some(recording.stats)));
            compared += 1;
        }
    }
    assert!(compared > 4 * PROBLEMS.len(), "{compared}");
}

#[test]
fn a_fold_counts_what_it_hides() {
    let replay = replay(&Input::of("queens").with("n", 8).with("all", "yes"));
    for step in [0, 500, 9000, replay.last()] {
        let nodes = replay.visible_tree(step, &Folds::new()).nodes;
        let hidden = nodes.iter().filter_map(|node| node.folded.as_ref());
        let hidden: usize =
            hidden.map(|folded| folded.nodes.replace(',', "").parse::<usize>().unwrap() - 1).sum();
        assert!(nodes.len() <= 1 + 8 * 8);
        assert_eq!(nodes.len() + hidden, replay.counts(step).tried as usize + 1);
    }
}

#[test]
fn markup_in_a_grid_is_drawn_as_text() {
    let search = Input::of("word-search").with(TEXT, "<B>\n&&&").with("word", "<B>");
    let replay = replay(&search);
    let body = replay.picture(replay.last(), None, &Palette::PRINT).body;
    assert!(body.contains("&lt; B &gt;") && !body.contains("<B") && !body.contains(">&<"));
}
