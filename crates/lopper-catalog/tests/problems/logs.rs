//! A search is drawn from its log alone, and a damaged log is refused or can still be drawn.

use crate::*;
use lopper_model::log::{Header, LogEvent};
use lopper_model::{Watched, log_search};
use lopper_view::replay::{Folds, Panel, Replay, VideoFrame};
use lopper_view::tree::{self, Figure};
use lopper_view::{Recording, TableFormat, trace};

/// The recording of each example in each order, with the log of the same search as JSON lines.
fn searches(node_limit: u64) -> Vec<(Recording, String)> {
    let mut searches = Vec::new();
    for case in examples() {
        for settings in ["", "heuristics=all"] {
            let given = case.model(settings);
            let restarted = given.restarted();
            let model = restarted.as_deref().unwrap_or(&*given);
            for &order in case.orders() {
                let options = Options { order, node_limit: Some(node_limit), ..Options::default() };
                let live = given.record(&options).unwrap();
                let (problem, header) = (Watched::new(model, 1), &live.header);
                let search = Request { order, node_limit, ..Request::new(Want::First) }
                    .set_up(&problem)
                    .unwrap();
                let search = if header.has_costs { search.minimise() } else { search };
                let mut lines = vec![serde_json::to_string(header).unwrap()];
                log_search(&problem, search, header, &mut |event| {
                    lines.push(serde_json::to_string(&event).unwrap())
                });
                searches.push((live, lines.join("\n")));
            }
        }
    }
    searches
}

fn read(lines: &str) -> (Header, Vec<LogEvent>) {
    let (header, events) = lines.split_once('\n').unwrap();
    (
        serde_json::from_str(header).unwrap(),
        events.lines().map(|it| serde_json::from_str(it).unwrap()).collect(),
    )
}

/// Its traces, and its tree both whole and folded.
fn written(recording: &Recording) -> Vec<String> {
    let mut texts = vec![
        trace::steps(recording).write(TableFormat::Text),
        trace::calls(recording).write(TableFormat::Text),
    ];
    for figure in [usize::MAX, 8].map(|most| Figure::new(recording, most)) {
        texts.extend(
            [tree::outline, tree::svg, tree::dot, tree::mermaid].map(|write| write(&figure)),
        );
        texts.extend(tree::forest(&figure));
    }
    texts
}

#[test]
fn a_log_read_back_from_json_gives_the_same_recording() {
    for (live, lines) in searches(150) {
        let (header, events) = read(&lines);
        let replay = Replay::of(Recording::from_log(header, events).unwrap());
        let (recording, counts) = (&replay.recording, replay.counts(replay.last()));
        assert_eq!((recording.status, recording.stats), (live.status, live.stats), "{lines}");
        assert_eq!(written(recording), written(&live), "{lines}");
        let counted = [counts.tried, counts.placed, counts.removed].map(u64::from);
        assert_eq!(counted, [live.stats.tried, live.stats.placed, live.stats.removed], "{lines}");
    }
}

/// Shows each step as the player and the video do.
fn play(replay: &Replay) {
    for step in 0..=replay.last() {
        let tree = replay.visible_tree(step, &Folds::new(), None);
        assert_eq!(tree.nodes.len(), replay.counts(step).tried as usize + 1, "step {step}");
        let shown = replay.optimum_after(step).unwrap_or(step);
        assert_eq!(tree.nodes[tree.focus].node, replay.recording.steps.at(shown).node);
        let frame = replay.video_frame(&VideoFrame {
            title: "Log",
            step,
            panel: Panel::TreeAndCode,
            caption: "",
        });
        assert!(!frame.contains("NaN"), "step {step}");
        let (waiting, count) = replay.waiting(step);
        assert!(waiting.len() <= count && waiting.iter().all(|it| it.step <= step), "step {step}");
        assert!(replay.neighbours(step).into_iter().flatten().all(|it| it <= replay.last()));
        if let Some(turn) = replay.turn(step) {
            assert_eq!(turn.moves.iter().filter(|it| it.right).count(), 1, "step {step}");
        }
    }
}

#[test]
fn a_damaged_log_is_refused_or_can_be_shown_at_every_step() {
    let logs = Vec::from_iter(searches(12).iter().map(|(_, lines)| read(lines)));
    let (random, rounds, mut shown) = (&mut Rng::with_seed(1), 3000, 0);
    for _ in 0..rounds {
        let (header, mut events) = random.choice(&logs).unwrap().clone();
        for _ in 0..random.usize(1..3) {
            let at = random.usize(..events.len());
            let (other, end) =
                (random.usize(..events.len()), events.len().min(at + random.usize(1..4)));
            match random.u8(..5) {
                0 if end - at < events.len() => drop(events.drain(at..end)),
                1 => events.swap(at, end - 1),
                2 => events.swap(at, other),
                3 => drop(events.splice(at..at, events[at..end].to_vec())),
                _ => {
                    let (_, foreign) = random.choice(&logs).unwrap();
                    events.insert(at, random.choice(foreign).unwrap().clone());
                }
            }
        }
        let Ok(recording) = Recording::from_log(header.clone(), events.clone()) else { continue };
        let show = std::panic::AssertUnwindSafe(|| {
            let is_solved = events.iter().any(|it| matches!(it, LogEvent::Solution { .. }));
            let says_none = !is_solved && events.last() == Some(&LogEvent::End(Status::Impossible));
            assert_eq!(written(&recording)[0].contains("There is no solution."), says_none);
            play(&Replay::of(recording));
        });
        assert!(std::panic::catch_unwind(show).is_ok(), "{:?}: {events:#?}", header.order);
        shown += 1;
    }
    assert!((rounds / 20..rounds / 2).contains(&shown), "{shown}");
}
