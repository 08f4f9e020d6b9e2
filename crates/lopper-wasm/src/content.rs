//! The lesson's forms, slides, questions and exercises as JSON.

use crate::player::drawing;
use lopper_catalog::PROBLEMS;
use lopper_lesson::practice::Exercise;
use lopper_lesson::questions::{Alternative, Question, Reply};
use lopper_lesson::slides::{Beside, Cue, Slide};
use lopper_lesson::{Setup, Task, Work};
use lopper_model::Error;
use lopper_model::input::{Fault, Input};
use lopper_model::{FullSize, Kind, Spec};
use serde_json::{Value, json};

pub fn fields(input: Input) -> Value {
    input.0.into_iter().collect()
}

pub fn forms() -> Value {
    let form = |spec: &&Spec| {
        let example = spec.inputs().next().unwrap_or_default();
        let field = |field: &lopper_model::Field| {
            let (kind, choices) = match field.kind {
                Kind::Number => ("number", &[][..]),
                Kind::Choice(choices) => ("choice", choices),
                Kind::Switch => ("switch", &[][..]),
                Kind::Board => ("board", &[][..]),
                Kind::File => ("text", &[][..]),
                _ if field.key == lopper_model::input::TEXT => ("text", &[][..]),
                _ => ("line", &[][..]),
            };
            json!({
                "name": field.key, "label": field.label, "kind": kind, "choices": choices,
                "example": example.get(field.key), "isRare": field.is_rare,
            })
        };
        let fields: Value =
            spec.fields.iter().filter(|it| !it.label.is_empty()).map(field).collect();
        let spaces: Value = spec.spaces.iter().map(|space| space.name).collect();
        let heuristics: Value =
            spec.heuristics.switches().iter().map(|it| json!([it.name, it.about])).collect();
        json!({ "problem": spec.name, "title": spec.title, "fields": fields, "spaces": spaces, "heuristics": heuristics })
    };
    PROBLEMS.iter().map(form).collect()
}

pub fn slides() -> Result<Value, Fault> {
    let cue = |Cue { say, from, to }| json!({ "say": say, "from": from, "to": to });
    let slide = |Slide { title, search, beside, cues }| {
        let beside = match beside {
            Beside::Tree => json!("tree"),
            Beside::Code => json!("code"),
            Beside::Points(points) => json!(points),
        };
        let cues: Value = cues.into_iter().map(cue).collect();
        json!({ "title": title, "search": fields(search), "beside": beside, "cues": cues })
    };
    Ok(lopper_lesson::slides::slides()?.into_iter().map(slide).collect())
}

pub fn exercises() -> Value {
    let exercise = |Exercise { title, statement, search, data, form, hints }| json!({ "title": title, "statement": statement, "search": fields(search), "data": data, "form": form, "hints": hints });
    lopper_lesson::practice::exercises().into_iter().map(exercise).collect()
}

pub fn question(Question { prompt, picture, reply }: Question) -> Value {
    let picture = picture.map(|(picture, description)| drawing(picture, description));
    let alternative = |Alternative { text, right, reason }| json!({ "text": text, "right": right, "reason": reason });
    let reply = match reply {
        Reply::Picked(alternatives) => alternatives.into_iter().map(alternative).collect(),
        Reply::Written { search, task, key } => {
            let task = Task::NAMED.iter().find(|(_, own)| *own == task).map(|(name, _)| name);
            json!({ "search": fields(search), "task": task, "key": key })
        }
    };
    json!({ "prompt": prompt, "picture": picture, "reply": reply })
}

pub fn work(setup: &Setup) -> Result<Value, Error> {
    let Work { stats, solutions } = setup.work()?;
    let full = FullSize::of(&*setup.model()?);
    Ok(json!({
        "tried": stats.tried,
        "placed": stats.placed,
        "removed": stats.removed,
        "solutions": solutions as f64,
        "nodes": stats.tried + 1,
        "full": full.and_then(|size| u64::try_from(size.nodes).ok()),
    }))
}

pub fn mark(setup: &Setup, task: Task, text: &str) -> Result<Value, Error> {
    let verdict = setup.mark(task, text)?;
    Ok(json!({ "right": verdict.right, "reason": verdict.reason }))
}
