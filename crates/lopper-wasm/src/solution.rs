//! A solution as the page shows and saves it.

use lopper_lesson::{Illustration, Setup};
use lopper_model::{Answer, Contents, Export};
use lopper_view::picture::Palette;
use lopper_view::scene;
use serde::Serialize;
use serde_json::{Number, Value, json};

/// A solution. Its files are made at once, as stopping a search ends the worker that could make them.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Solution {
    /// The solution in words, a line each.
    words: Vec<String>,
    /// It has none if it is too large to draw.
    picture: Option<Illustration>,
    files: Vec<File>,
    #[serde(skip)]
    json: Value,
}

/// A file that is ready to be saved.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SolutionFile"))]
struct File {
    extension: &'static str,
    contents: Data,
    /// What the format could not hold.
    warnings: Vec<String>,
}

/// What a file holds.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum Data {
    Text(String),
    Bytes(Vec<u8>),
}

impl Solution {
    /// The files are those that the problem's command writes, with its printed text and its JSON.
    pub fn new(answer: &dyn Answer, setup: &Setup) -> Self {
        let mut json = json!({ "solutions": [answer.json()] });
        if let Some(names) = setup.problem.instance.own_names() {
            json["names"] = names.into();
        }
        let (own, mut picture) = (setup.problem.spec.formats, None);
        let mut file = |&extension: &&'static str| {
            let Export { contents, warnings } = match extension {
                "json" => Export::bytes(format!("{json}\n")),
                "txt" if !own.contains(&"txt") => Export::bytes(answer.lines().join("\n") + "\n"),
                "svg" => answer.export(lopper_model::SCENE).ok()?,
                _ => answer.export(extension).ok()?,
            };
            let contents = match contents {
                Contents::Bytes(bytes) => String::from_utf8(bytes)
                    .map_or_else(|it| Data::Bytes(it.into_bytes()), Data::Text),
                Contents::Picture(scene, title) => {
                    let draw = || scene::solution(&scene, 1, &Palette::THEMED);
                    let description = format!("A solution: {title}");
                    picture =
                        scene::is_drawable(&scene).then(|| Illustration::new(draw(), description));
                    Data::Text(scene::file(&scene, &title).ok()?)
                }
                Contents::Agenda(_) | Contents::Folder(_) => return None,
            };
            Some(File { extension, contents, warnings })
        };
        let others = ["txt", "json", "svg"].iter().filter(|it| !own.contains(it));
        let files = own.iter().chain(others).filter_map(&mut file).collect();
        Self { words: answer.words(), picture, files, json }
    }

    /// Adds an optimiser's value to its text and its JSON. A solver may know that only after it has
    /// handed the solution over.
    pub fn add_value(&mut self, name: &str, value: &str) {
        self.json["value"] = value.parse::<Number>().ok().into();
        for File { extension, contents, .. } in &mut self.files {
            match (*extension, contents) {
                ("json", Data::Text(text)) => *text = format!("{}\n", self.json),
                ("txt", Data::Text(text)) => *text += &format!("\nIts {name} is {value}.\n"),
                _ => {}
            }
        }
    }
}
