//! The game in which a learner makes the search's next move.

use crate::replay::{replay, searches};
use lopper_catalog::{PROBLEMS, example};
use lopper_lesson::Setup;
use lopper_model::Cursor;
use lopper_model::input::Input;
use lopper_view::StepKind;
use lopper_view::replay::Replay;
use std::collections::VecDeque;

/// The moves of textbook backtracking, which is written out here so that it owes nothing to the engine.
fn backtrack(cursor: &mut dyn Cursor, moves: &mut Vec<String>) {
    for rank in 0..cursor.candidates() {
        if cursor.passes(rank) {
            moves.push(cursor.candidate(rank, true).attempt.to_lowercase());
            cursor.choose(rank);
            backtrack(cursor, moves);
            let jumps = cursor.backjumps();
            cursor.undo();
            moves.push("backtrack".into());
            if jumps {
                break;
            }
        }
    }
}

/// The same for a search with a queue, in which every candidate that is tried gets a number.
fn breadth_first<'m>(root: Box<dyn Cursor<'m> + 'm>) -> Vec<String> {
    let (mut queue, mut moves, mut nodes) = (VecDeque::from([(1, root)]), Vec::new(), 1);
    while let Some((number, cursor)) = queue.pop_front() {
        moves.push(format!("expand node {number}"));
        for rank in 0..cursor.candidates() {
            nodes += 1;
            if cursor.passes(rank) {
                moves.push(cursor.candidate(rank, true).attempt.to_lowercase());
                let mut child = cursor.fork();
                child.choose(rank);
                queue.extend((child.candidates() > 0).then_some((nodes, child)));
            }
        }
    }
    moves
}

/// The label of the one right move after a step, if the search has another move.
fn right_move(replay: &Replay, step: usize) -> Option<String> {
    let moves = replay.turn(step)?.moves;
    let right = Vec::from_iter(moves.into_iter().filter(|it| it.right).map(|it| it.label));
    assert_eq!(right.len(), 1, "{}, after step {step}: {right:?}", replay.recording.header.title);
    Some(right[0].to_lowercase())
}

#[test]
fn the_right_move_is_the_textbooks_wherever_the_game_is_taken_up() {
    let mut turns = 0;
    for (spec, order) in PROBLEMS.iter().flat_map(|spec| [(spec, "dfs"), (spec, "bfs")]) {
        let search = example(spec.name).with("all", "yes").with("order", order);
        let model = Setup::read(&search).unwrap().model().unwrap();
        let widened = model.widened();
        let model = widened.as_deref().unwrap_or(&*model);
        // Bounds and memos prune more than the two searches above do.
        let abilities = model.abilities();
        if abilities.has_costs || abilities.is_memoized || spec.only_backtracks && order != "dfs" {
            continue;
        }
        let mut expected = Vec::new();
        match order {
            "dfs" => backtrack(&mut *model.root(1), &mut expected),
            _ => expected = breadth_first(model.root(1)),
        }
        let (replay, mut made) = (replay(&search), 0);
        for (number, step) in replay.recording.steps.iter().enumerate().take(400) {
            made += usize::from(matches!(
                step.kind,
                StepKind::Place | StepKind::Undo | StepKind::Expand
            ));
            assert_eq!(
                right_move(&replay, number).as_ref(),
                expected.get(made),
                "{search:?}, step {number}"
            );
            turns += 1;
        }
    }
    assert!(turns > 2000, "{turns}");
}

#[test]
fn a_game_played_from_the_start_passes_through_every_node_that_is_chosen() {
    for search in searches() {
        let (replay, mut step, mut chosen) = (replay(&search), 0, Vec::new());
        while let Some(label) = right_move(&replay, step) {
            let landing = replay.turn(step).unwrap().landing;
            assert!(landing > step, "{search:?}, step {step}");
            step = landing;
            if label != "backtrack" && !label.starts_with("expand node") {
                chosen.push((replay.shown(step), label));
            }
        }
        let nodes = replay.recording.nodes.iter().enumerate().skip(1).filter(|it| it.1.accepted);
        let expected = nodes.map(|(place, node)| (place, node.attempt.to_lowercase()));
        assert_eq!(chosen, Vec::from_iter(expected), "{search:?}");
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
