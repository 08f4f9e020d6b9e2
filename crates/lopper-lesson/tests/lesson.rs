//! The lesson's content, and the replay that plays it.

use lopper::Status;
use lopper_catalog::{Marked, PROBLEMS, example};
use lopper_lesson::questions::{Question, Reply};
use lopper_lesson::{Setup, Task, practice, questions, slides};
use lopper_model::input::{Input, TEXT};
use lopper_view::StepKind;
use lopper_view::picture::Palette;
use lopper_view::replay::{Folds, NodeStatus, Replay};

fn replay(input: &Input) -> Replay {
    Setup::read(input).unwrap().replay().unwrap()
}

/// Every problem in every order and space, and without pruning.
fn searches() -> Vec<Input> {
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
    all.retain(|it| it.get("problem") != "regex" || is_backtracking(it));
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
fn every_example_has_a_solution_and_no_warning() {
    for spec in PROBLEMS {
        let setup = Setup::read(&example(spec.name)).unwrap();
        assert_eq!(setup.replay().unwrap().recording.status, Status::Solved, "{}", spec.name);
        assert_eq!(setup.warnings, [""; 0]);
    }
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
        }
    }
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
fn each_turn_has_one_right_move_wherever_it_is_taken_up() {
    for search in searches() {
        let replay = replay(&search);
        for step in 0..replay.last() {
            let Some(turn) = replay.turn(step) else { continue };
            assert_eq!(turn.moves.iter().filter(|it| it.right).count(), 1, "{search:?} {step}");
            assert!(turn.landing > step);
        }
    }
}

#[test]
fn wrong_moves_get_the_textbook_reasons() {
    let replay = replay(&Input::of("queens").with("n", 4));
    let reasons =
        |step| replay.turn(step).unwrap().moves.into_iter().map(|it| it.reason).collect::<Vec<_>>();
    assert_eq!(
        reasons(1),
        [
            "Row 2, column 1 is pruned: same column as the queen in row 1.",
            "Row 2, column 2 is pruned: same diagonal as the queen in row 1.",
            "Row 2, column 3 is the next candidate that fits.",
            "Row 2, column 4 passes the test, but an earlier candidate does too.",
            "Not yet: row 2, column 3 still fits.",
        ]
    );
    let undo = replay.steps_of(&[StepKind::Undo]).next().unwrap();
    assert!(reasons(undo)[2].contains("has been tried already"));
    assert_eq!([replay.line(2), replay.line(undo), replay.line(undo - 1)], [4, 7, 8]);
    let stack: Vec<String> =
        replay.waiting(2).0.into_iter().map(|call| call.name + &call.detail).collect();
    assert_eq!(stack, ["place(2)x2 = 1", "place(1)x1 = 1"]);
}

#[test]
fn markup_in_a_grid_is_drawn_as_text() {
    let search = Input::of("word-search").with(TEXT, "<B>\n&&&").with("word", "<B>");
    let replay = replay(&search);
    let body = replay.picture(replay.last(), None, &Palette::PRINT).body;
    assert!(body.contains("&lt; B &gt;") && !body.contains("<B") && !body.contains(">&<"));
}

fn assert_sound(Question { prompt, reply, .. }: Question) {
    match reply {
        Reply::Picked(alternatives) => {
            assert_eq!(alternatives.iter().filter(|it| it.right).count(), 1, "{prompt}");
            assert!(alternatives.len() >= 3, "{prompt}");
        }
        Reply::Written { search, task, key } => {
            let setup = Setup::read(&search).unwrap();
            assert!(setup.mark(task, &key).unwrap().right, "{prompt} {key}");
            assert!(!setup.mark(task, "9 9 yes").is_ok_and(|verdict| verdict.right));
        }
    }
}

#[test]
fn each_question_has_one_right_answer_and_its_key_is_marked_right() {
    questions::fixed().unwrap().into_iter().for_each(assert_sound);
    (0..400).chain([u32::MAX]).for_each(|seed| assert_sound(questions::seeded(seed).unwrap()));
}

#[test]
fn each_exercise_can_be_solved_and_counted() {
    let mut counts = Vec::new();
    for exercise in practice::exercises() {
        let (setup, task) = (Setup::read(&exercise.search).unwrap(), Marked::Solution);
        let key = setup.key(task).unwrap();
        assert!(key != "none" && setup.mark(task, &key).unwrap().right, "{}", exercise.title);
        counts.push(setup.key(Task::Count).unwrap());
    }
    // Six queens, a proper Sudoku, and the tours from a corner of 5 × 5.
    assert_eq!([&counts[0], &counts[3], &counts[5]], ["4", "1", "304"]);
    let six = Setup::read(&Input::of("queens").with("n", 6)).unwrap();
    assert_eq!(["4", "5"].map(|count| six.mark(Task::Count, count).unwrap().right), [true, false]);
}

#[test]
fn the_slides_quote_the_textbook_figures() {
    let cues = slides::slides().unwrap().into_iter().flat_map(|slide| slide.cues);
    let narration: String = cues.map(|cue| cue.say).collect();
    for figure in
        ["15,720 squares", "all 92", "took 26", "Just 16 nodes", "31 nodes", "876 tries and 105"]
    {
        assert!(narration.contains(figure), "{figure}");
    }
    let eight = &slides::queens_work().unwrap()[7];
    assert_eq!(eight.work, ["4,426,165,368", "16,777,216", "40,320", "15,720"]);
    assert_eq!((eight.n, &*eight.solutions), (8, "92"));
}

#[test]
fn a_fault_names_its_field() {
    let queens = || Input::of("queens").with("n", 4);
    for (input, field, cause) in [
        (queens().with("n", "four"), "n", "whole number"),
        (queens().with("order", "up"), "order", "dfs or bfs"),
        (queens().with("colour", "red"), "", "no setting \"colour\""),
        (queens().with(TEXT, "..\n.?"), TEXT, "line 2"),
        (example("word-search").with("word", " "), "word", "empty"),
        (Input::of("chess"), "problem", "no problem"),
    ] {
        let Err(fault) = Setup::read(&input) else { panic!("{input:?}") };
        assert!(fault.field == field && fault.to_string().contains(cause), "{fault:?}");
    }
}
