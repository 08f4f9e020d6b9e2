//! The files that the player saves. They are those of `lopper tree` and `lopper trace`.

use lopper_lesson::Setup;
use lopper_model::Error;
use lopper_view::picture::Palette;
use lopper_view::replay::Replay;
use lopper_view::tree::Figure;
use lopper_view::{Options, TableFormat, trace, tree};

pub fn export(
    setup: &Setup,
    replay: &Replay,
    step: usize,
    what: &str,
    format: &str,
) -> Result<String, Error> {
    let recording = &replay.recording;
    let figure = || Figure::new(recording, tree::DRAWN);
    Ok(match (what, format) {
        ("picture", _) => replay.picture(step, None, &Palette::PRINT).file(&recording.header.title),
        ("tree", "dot") => tree::dot(&figure()),
        ("tree", "tex") => tree::forest(&figure())?,
        ("tree", "mmd") => tree::mermaid(&figure()),
        ("tree", _) => tree::svg(&figure()),
        ("boards", _) => {
            let options = Options { boards: true, ..setup.settings.options() };
            trace::strip_svg(&lopper_view::record(&*setup.model()?, &options)?)
        }
        ("steps", _) => trace::steps(recording).write(TableFormat::of_extension(format)),
        ("calls", _) => trace::calls(recording).write(TableFormat::of_extension(format)),
        _ => return Err(crate::unknown(what)),
    })
}
