//! The files that the player saves. They are those of `lopper tree` and `lopper trace`.

use lopper_lesson::Setup;
use lopper_model::Error;
use lopper_view::picture::Palette;
use lopper_view::replay::Replay;
use lopper_view::tree::Figure;
use lopper_view::{Options, TableFormat, trace, tree};
use serde::Deserialize;

/// What a file holds.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Export {
    Picture,
    Tree,
    Boards,
    Steps,
    Calls,
}

/// The text of a file. For a PNG this is SVG, which the page converts.
pub fn export(
    setup: &Setup,
    replay: &Replay,
    step: usize,
    what: Export,
    extension: &str,
) -> Result<String, Error> {
    let recording = &replay.recording;
    let figure = || Figure::new(recording, tree::DRAWN);
    Ok(match (what, extension) {
        (Export::Picture, _) => {
            let drawing = replay.picture(step.min(replay.last()), None, &Palette::PRINT);
            drawing.file(&recording.header.title)
        }
        (Export::Tree, "dot") => tree::dot(&figure()),
        (Export::Tree, "tex") => tree::forest(&figure())?,
        (Export::Tree, "mmd") => tree::mermaid(&figure()),
        (Export::Tree, _) => tree::svg(&figure()),
        (Export::Boards, _) => {
            let options = Options { boards: true, ..setup.settings.options() };
            trace::strip_svg(&lopper_view::record(&*setup.model()?, &options)?)
        }
        (Export::Steps, _) => trace::steps(recording).write(TableFormat::of_extension(extension)),
        (Export::Calls, _) => trace::calls(recording).write(TableFormat::of_extension(extension)),
    })
}
