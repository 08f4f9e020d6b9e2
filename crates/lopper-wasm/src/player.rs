//! A search, and its steps, as JSON for the player.

use lopper::{Order, Progress, Status};
use lopper_lesson::Setup;
use lopper_model::Error;
use lopper_view::picture::Palette;
use lopper_view::replay::{Branches, Folds, Move, Replay, Turn, Twig, Waiting};
use lopper_view::scene::{Action, Drawing};
use lopper_view::{Counts, StepKind, trace};
use serde_json::{Value, json};

/// Between two reports of a search that is not recorded.
const REPORT_MS: f64 = 100.0;

pub fn drawing(Drawing { width, height, body, backdrop }: Drawing, description: String) -> Value {
    let layers = body.split_at(backdrop);
    json!({ "width": width, "height": height, "layers": layers, "description": description })
}

pub fn open(setup: &Setup, replay: &Replay, essentials: Value) -> Value {
    let recording = &replay.recording;
    let steps = |kinds: &[StepKind]| replay.steps_of(kinds).collect::<Value>();
    let depth_first = recording.header.order == Order::DepthFirst;
    json!({
        "title": recording.header.title,
        "conventions": recording.conventions,
        "read": setup.read,
        "warnings": setup.warnings,
        "essentials": essentials,
        "summary": recording.summary(),
        "cut": matches!(recording.status, Status::Stopped(_)),
        "last": replay.last(),
        "code": replay.code(),
        "depthFirst": depth_first,
        "hasKeys": replay.has_keys(),
        "solutions": steps(&[StepKind::Solution]),
        "backtracks": steps(&[if depth_first { StepKind::Undo } else { StepKind::Expand }]),
    })
}

/// `folds` is a list of nodes, each with whether it is folded.
pub fn frame(replay: &Replay, number: usize, folds: &Value, turn: bool) -> Value {
    let (recording, step) = (&replay.recording, replay.recording.steps.at(number));
    let fold = |pair: &Value| Some((pair[0].as_u64()? as usize, pair[1].as_bool()?));
    let folds: Folds = folds.as_array().into_iter().flatten().filter_map(fold).collect();
    let turn = turn.then(|| replay.turn(number)).flatten();
    let picture = replay.picture(number, turn.as_ref(), &Palette::THEMED);
    let description = format!(
        "{}, with the choices {}",
        recording.header.title,
        recording.tuple(replay.shown(number))
    );
    let (waiting, waiting_count) = replay.waiting(number);
    let entry =
        |Waiting { step, name, detail }| json!({ "step": step, "name": name, "detail": detail });
    let Counts { tried, placed, removed, solutions } = replay.counts(number);
    json!({
        "step": number,
        "kind": step.kind.name(),
        "sentence": trace::sentence(recording, step),
        "line": replay.line(number),
        "counts": { "tried": tried, "placed": placed, "removed": removed, "solutions": solutions },
        "picture": drawing(picture, description),
        "waiting": waiting.into_iter().map(entry).collect::<Value>(),
        "waitingCount": waiting_count,
        "neighbours": replay.neighbours(number),
        "tree": tree(replay.branches(number, &folds)),
        "turn": turn.map(moves),
    })
}

fn moves(Turn { prompt, moves, landing }: Turn) -> Value {
    let one = |Move { label, right, reason, .. }| json!({ "text": label, "right": right, "reason": reason });
    json!({ "prompt": prompt, "moves": moves.into_iter().map(one).collect::<Value>(), "landing": landing })
}

fn tree(Branches { twigs, focus, width, levels }: Branches) -> Value {
    let twig = |twig: Twig| {
        json!({
            "node": twig.node,
            "step": twig.step,
            "parent": twig.parent,
            "x": twig.x as i32,
            "width": twig.width as i32,
            "level": twig.level,
            "look": twig.look.name(),
            "id": twig.id,
            "value": twig.value,
            "notes": twig.notes,
            "folded": twig.folded.map(|(nodes, answer)| json!({ "nodes": nodes, "hasAnswer": answer })),
            "onPath": twig.on_path,
        })
    };
    let twigs: Value = twigs.into_iter().map(twig).collect();
    json!({ "twigs": twigs, "focus": focus, "width": width, "levels": levels })
}

/// Runs a search to its end, and tells the page of its progress on the way.
pub fn finish(setup: &Setup) -> Result<Value, Error> {
    let model = setup.model()?;
    let mut told = crate::now();
    let mut latest = Value::Null;
    let status = lopper_view::run_unrecorded(
        &*model,
        &setup.settings.options(),
        &mut |progress, scene, has_ended| {
            if !has_ended && crate::now() < told + REPORT_MS {
                return;
            }
            let Progress { fraction, solutions, stats, .. } = progress;
            let solved = Action { solved: true, ..Action::default() };
            let picture = scene().map(|scene| {
                lopper_view::scene::draw(&scene, &solved, setup.settings.base, &Palette::THEMED)
            });
            latest = json!({
                "counts": { "tried": stats.tried, "placed": stats.placed, "removed": stats.removed, "solutions": solutions as f64 },
                "fraction": fraction,
                "picture": picture.map(|picture| drawing(picture, "The latest solution".into())),
            });
            crate::tell(&json!({ "progress": latest }).to_string());
            told = crate::now();
        },
    )?;
    latest["stop"] = match status {
        Status::Stopped(stop) => stop.to_string().into(),
        _ => Value::Null,
    };
    Ok(latest)
}
