//! The lesson's forms, slides, questions and exercises as JSON.

use crate::player::drawing;
use lopper_lesson::forms::{FORMS, Field, Form, example};
use lopper_lesson::practice::Exercise;
use lopper_lesson::questions::{Alternative, Question, Reply};
use lopper_lesson::slides::{Beside, Cue, Slide};
use lopper_lesson::{Setup, Task, Work};
use lopper_problems::input::{Fault, Input};
use lopper_view::Error;
use serde_json::{Value, json};

pub fn fields(input: Input) -> Value {
    input.0.into_iter().collect()
}

pub fn forms() -> Value {
    let field = |Field { name, label, kind, choices, example, is_rare }: &Field| {
        json!({
            "name": name, "label": label, "kind": kind, "choices": choices, "example": example, "isRare": is_rare,
        })
    };
    let form = |Form { problem, title, fields, spaces }: &Form| {
        let fields: Value = fields.iter().map(field).collect();
        let spaces: Value = spaces.iter().map(|space| space.name()).collect();
        let own = example(problem).load().map_or(&[][..], |(instance, _)| instance.heuristics());
        let heuristics: Value = own.iter().map(|(it, about)| json!([it.name(), about])).collect();
        json!({ "problem": problem, "title": title, "fields": fields, "spaces": spaces, "heuristics": heuristics })
    };
    FORMS.iter().map(form).collect()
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
    let full = setup.instance.model(setup.style)?.full_size();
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
