//! The files that the player saves. They are those of `lopper tree` and `lopper trace`.

use lopper_lesson::Setup;
use lopper_model::Error;
use lopper_view::picture::Palette;
use lopper_view::replay::Replay;
use lopper_view::tree::{Figure, Look};
use lopper_view::{Options, TableFormat, trace, tree};
use serde::Deserialize;

/// What a file holds.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Export {
    Picture,
    Tree,
    Boards,
    Steps,
    Calls,
}

/// How a tree is drawn in a file.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TreeLook {
    has_caption: bool,
    has_instance: bool,
    is_blank: bool,
    hides_killed: bool,
    fits_a_page: bool,
    /// The nodes that the user has folded.
    folded: Vec<usize>,
}

/// The text of a file that shows the search up to a step. For a PNG this is SVG, which the page converts.
pub fn export(
    (setup, replay): (&Setup, &Replay),
    step: usize,
    what: Export,
    extension: &str,
    look: &TreeLook,
) -> Result<String, Error> {
    let last_step = (step < replay.last()).then_some(step);
    let options = Options { boards: what == Export::Boards, last_step, ..setup.settings.options() };
    let record = || setup.problem.record(setup.settings.shown_style(), &|| false, &options);
    let recording = || record().map(|it| it.0);
    let TreeLook { has_caption, has_instance, is_blank, hides_killed, fits_a_page, ref folded } =
        *look;
    let figure = || {
        let (recording, model) = record()?;
        let instance = model.filter(|_| has_instance).and_then(|it| it.instance(options.base));
        let width = fits_a_page.then_some(tree::PAGE_WIDTH);
        let look = Look {
            most: tree::DRAWN,
            width,
            has_caption,
            is_blank,
            hides_killed,
            instance,
            folded: folded.clone(),
        };
        Ok::<_, Error>(Figure::with(&recording, look))
    };
    Ok(match (what, extension) {
        (Export::Picture, _) => {
            let drawing = replay.picture(step.min(replay.last()), None, &Palette::PRINT);
            drawing.file(&replay.recording.header.title)
        }
        (Export::Tree, _) => tree::write(&figure()?, extension)?,
        (Export::Boards, _) => trace::strip_svg(&recording()?),
        (Export::Steps, _) => {
            trace::steps(&recording()?).write(TableFormat::of_extension(extension))
        }
        (Export::Calls, _) => {
            trace::calls(&recording()?).write(TableFormat::of_extension(extension))
        }
    })
}
