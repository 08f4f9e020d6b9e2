//! A log that was written by hand is drawn with no model at all.

use lopper::{Order, Status, Stop};
use lopper_model::Error;
use lopper_model::log::{Header, LogEvent};
use lopper_view::picture::Palette;
use lopper_view::replay::Replay;
use lopper_view::tree::{Figure, dot};
use lopper_view::{Fate, MAX_NODES, Recording, trace};

const HEADER: &str = r#"{
    "title": "Two coins", "remarks": [], "routines": ["Toss", "Fits"], "why_skipped": "", "fixed": "",
    "script": {
        "name": "toss", "level": "k", "done": "both lie", "each": "side", "refused": "it repeats",
        "choose": "lay it down", "undo": "pick it up"
    },
    "first_level": 1, "base": 1, "order": "depth-first",
    "all": false, "prune": true, "memoize": false, "has_costs": false
}"#;

const ENTER: &str = r#"{"enter": {"is_leaf": false, "is_solution_state": false}}"#;
const LEAF: &str = r#"{"enter": {"is_leaf": true, "is_solution_state": true}}"#;
const HEADS: &str = r#"{"try": {"label": "x1 = H", "value": "H", "attempt": "heads"}}"#;
const REPEAT: &str =
    r#"{"try": {"label": "x2 = H", "value": "H", "attempt": "heads", "refusal": "it repeats"}}"#;
const TAILS: &str = r#"{"try": {"label": "x2 = T", "value": "T", "attempt": "tails"}}"#;
const SOLUTION: &str = r#"{"solution": {"answer": "HT"}}"#;
const CUT: &str = r#"{"cut": "it costs too much"}"#;
const EXHAUSTED: &str = r#""exhausted""#;
const SKIP: &str = r#""skip""#;
const UNDO: &str = r#""undo""#;
const QUEUE: &str = r#""queue""#;
const EXPAND: &str = r#"{"expand": 1}"#;
const SOLVED: &str = r#"{"end": "solved"}"#;
const IMPOSSIBLE: &str = r#"{"end": "impossible"}"#;

fn header() -> Header {
    serde_json::from_str(HEADER).unwrap()
}

fn record(order: Order, lines: &[&str]) -> Result<Recording, Error> {
    let events = lines.iter().map(|line| serde_json::from_str(line).unwrap());
    Recording::from_log(Header { order, ..header() }, events)
}

#[test]
fn it_has_a_trace_a_tree_and_a_replay() {
    let log = [ENTER, HEADS, ENTER, REPEAT, TAILS, LEAF, SOLUTION, SOLVED];
    let recording = record(Order::DepthFirst, &log).unwrap();
    assert_eq!(
        Vec::from_iter(recording.steps.iter().map(|step| trace::sentence(&recording, step))),
        [
            "Start at the root, node 1.",
            "Try heads: it fits. Choose it, and go down to node 2.",
            "Try heads: it repeats. Prune node 3.",
            "Try tails: it fits. Choose it, and go down to node 4.",
            "Node 4 is a solution: HT.",
        ]
    );
    assert_eq!(recording.summary(), "Found HT. 4 nodes: 3 tried, 2 placed, 0 removed.");
    assert_eq!(
        Vec::from_iter(recording.nodes.iter().map(|node| (node.parent, node.fate))),
        [
            (None, Fate::Expanded),
            (Some(0), Fate::Expanded),
            (Some(1), Fate::Killed),
            (Some(1), Fate::Answer)
        ]
    );
    let tree = dot(&Figure::new(&recording, usize::MAX));
    assert!(
        ["Two coins", "x1 = H", "x2 = H", "x2 = T"].iter().all(|it| tree.contains(it)),
        "{tree}"
    );

    let replay = Replay::of(recording);
    let shows_tails = |step| replay.picture(step, None, &Palette::PRINT).body.contains(">T<");
    assert_eq!([2, 3].map(shows_tails), [false, true]);
    let moves = replay.turn(1).unwrap().moves;
    assert_eq!(
        Vec::from_iter(moves.iter().map(|it| (&*it.label, it.right))),
        [("Heads", false), ("Tails", true), ("Backtrack", false)]
    );
    assert_eq!(replay.code()[4].0.trim(), "lay it down");
}

#[test]
fn one_that_breaks_off_claims_nothing() {
    for log in [&[][..], &[ENTER, HEADS], &[ENTER, REPEAT, EXHAUSTED]] {
        let recording = record(Order::DepthFirst, log).unwrap();
        assert_eq!(recording.status, Status::Stopped(Stop::Caller));
        assert!(recording.outcome.starts_with("Cut short"), "{}", recording.outcome);
    }
}

#[test]
fn an_event_that_cannot_happen_is_refused_with_its_number() {
    let depth_first: [&[&str]; _] = [
        &[HEADS],
        &[ENTER, UNDO],
        &[ENTER, ENTER],
        &[ENTER, QUEUE],
        &[ENTER, REPEAT, SOLUTION],
        &[ENTER, SOLUTION, SOLUTION],
        &[LEAF, HEADS],
        &[ENTER, HEADS, ENTER, CUT, TAILS],
        &[ENTER, EXHAUSTED, HEADS],
        &[ENTER, EXHAUSTED, EXHAUSTED],
        &[ENTER, SKIP, HEADS],
        &[ENTER, EXHAUSTED, SOLVED],
        &[LEAF, SOLUTION, EXHAUSTED, IMPOSSIBLE],
        &[ENTER, HEADS, ENTER, IMPOSSIBLE],
        &[LEAF, SOLUTION, SOLVED, EXHAUSTED],
    ];
    let breadth_first: [&[&str]; _] = [
        &[ENTER, EXPAND],
        &[ENTER, QUEUE, QUEUE],
        &[ENTER, QUEUE, CUT],
        &[ENTER, CUT, QUEUE],
        &[ENTER, QUEUE, HEADS],
        &[ENTER, QUEUE, IMPOSSIBLE],
        &[ENTER, QUEUE, EXPAND, QUEUE],
        &[ENTER, QUEUE, EXPAND, SKIP],
        &[ENTER, QUEUE, EXPAND, REPEAT, QUEUE],
        &[ENTER, QUEUE, EXPAND, HEADS, ENTER, UNDO],
    ];
    for (order, logs) in [(Order::DepthFirst, &depth_first[..]), (Order::Fifo, &breadth_first)] {
        for log in logs {
            let error = record(order, log).err().map(|error| error.to_string());
            assert_eq!(
                error,
                Some(format!("event {} of the log cannot happen there", log.len())),
                "{log:?}"
            );
        }
    }
}

#[test]
fn one_that_is_past_a_limit_is_refused() {
    let far = Header { first_level: usize::MAX, ..header() };
    assert!(Recording::from_log(far, []).is_err_and(|error| error.to_string().contains("limit")));

    let [root, refused]: [LogEvent; 2] =
        [ENTER, r#"{"try": {"refusal": ""}}"#].map(|line| serde_json::from_str(line).unwrap());
    let tries = std::iter::repeat_n(refused, MAX_NODES as usize + 1);
    let recording = Recording::from_log(header(), [root].into_iter().chain(tries));
    assert!(recording.is_err_and(|error| error.to_string().contains("the limit is 2,000,000")));
}
