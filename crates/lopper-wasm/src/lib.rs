//! The shell through which the lesson's page calls the engine: JSON in, JSON out.
//!
//! `web/src/protocol.ts` gives the type of each request and its answer. The browser tests cover it.

mod content;
mod export;
mod player;

use lopper_lesson::{Setup, Task, questions};
use lopper_model::Error;
use lopper_model::input::{Fault, Input};
use lopper_view::replay::Replay;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// In milliseconds.
    #[wasm_bindgen(js_namespace = Date)]
    fn now() -> f64;

    /// Tells the page something while a request is still under way.
    #[wasm_bindgen(js_name = postMessage)]
    fn tell(json: &str);
}

/// The searches that one worker holds, the most recently used last.
#[wasm_bindgen]
#[derive(Default)]
pub struct Desk(Vec<(Input, Replay)>);

/// Room for the figures and slides of the lesson. A large search has a worker to itself.
const KEPT: usize = 40;

#[wasm_bindgen]
impl Desk {
    /// One that holds no search yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives `{"value": …}`, or `{"fault": {"field": …, "message": …}}`.
    pub fn ask(&mut self, request: &str) -> String {
        match self.answer(&serde_json::from_str(request).unwrap_or_default()) {
            Ok(value) => json!({ "value": value }),
            Err(fault) => {
                json!({ "fault": { "field": fault.field, "message": fault.to_string() } })
            }
        }
        .to_string()
    }
}

impl Desk {
    fn answer(&mut self, request: &Value) -> Result<Value, Fault> {
        let text = |key: &str| request[key].as_str().unwrap_or_default();
        let number = |key: &str| request[key].as_u64().unwrap_or(0);
        let fields = request["search"].as_object().into_iter().flatten();
        let search = Input(
            fields
                .map(|(name, value)| (name.clone(), value.as_str().unwrap_or_default().into()))
                .collect(),
        );
        let step = |replay: &Replay| number("step").min(replay.last() as u64) as usize;
        Ok(match text("ask") {
            "forms" => content::forms(),
            "ladder" => lopper_lesson::slides::ladder(8)?.into(),
            "slides" => content::slides()?,
            "exercises" => content::exercises(),
            "fixed" => questions::fixed()?.into_iter().map(content::question).collect(),
            "seeded" => content::question(questions::seeded(number("seed") as u32)?),
            "restore" if number("version") == 1 => {
                content::fields(lopper_lesson::link::from_version_1(&search)?)
            }
            "restore" => Setup::read(&search).map(|_| content::fields(search))?,
            "work" => content::work(&Setup::read(&search)?)?,
            "mark" => content::mark(&Setup::read(&search)?, task(text("task"))?, text("text"))?,
            "key" => Setup::read(&search)?.key(task(text("task"))?)?.into(),
            "finish" => player::finish(&Setup::read(&search)?)?,
            "open" => {
                let setup = Setup::read(&search)?;
                let essentials = content::fields(setup.essentials(&search));
                player::open(&setup, self.replay(search)?, essentials)
            }
            "frame" => {
                let replay = self.replay(search)?;
                player::frame(replay, step(replay), &request["folds"], request["turn"] == true)
            }
            "export" => {
                let (setup, replay) = (Setup::read(&search)?, self.replay(search)?);
                export::export(&setup, replay, step(replay), text("what"), text("format"))?.into()
            }
            other => return Err(unknown(other).into()),
        })
    }

    fn replay(&mut self, search: Input) -> Result<&Replay, Fault> {
        let entry = match self.0.iter().position(|(own, _)| *own == search) {
            Some(place) => self.0.remove(place),
            None => (search.clone(), Setup::read(&search)?.replay()?),
        };
        self.0.drain(..self.0.len().saturating_sub(KEPT));
        self.0.push(entry);
        Ok(&self.0[self.0.len() - 1].1)
    }
}

fn unknown(name: &str) -> Error {
    Error::Input(format!("the page asked for {name:?}, which the engine does not know"))
}

fn task(name: &str) -> Result<Task, Error> {
    let named = Task::NAMED.iter().find(|(own, _)| *own == name);
    named.map(|&(_, task)| task).ok_or_else(|| unknown(name))
}
