//! `lopper video`.

use crate::film::{Studio, Voice};
use crate::flags::Shown;
use crate::output::{Exit, Output, note, time};
use crate::problem::Named;
use crate::{arguments, files, film};
use anyhow::{Context, bail, ensure};
use lopper::{Status, Stop};
use lopper_model::text::grouped;
use lopper_view::replay::Replay;
use serde_json::json;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is one, made once")]
enum Subject {
    /// The narrated lesson, as MP4 with subtitles
    Lesson {
        /// Speak with piper and this voice, an .onnx file [default: espeak-ng]
        #[arg(long, value_name = "FILE")]
        voice: Option<PathBuf>,
        /// Captions alone
        #[arg(long, conflicts_with = "voice")]
        no_voice: bool,
        /// Only these slides, counted from 1 [default: all]
        #[arg(long, value_name = "I,J", value_delimiter = ',')]
        slides: Vec<usize>,
    },
    #[command(flatten)]
    Search(Named<Flags>),
}

#[derive(clap::Args)]
struct Flags {
    /// How long the search plays [default: half a second a step, up to 60]
    #[arg(long, value_name = "S", value_parser = |text: &str| arguments::whole_number(text, 1..=3600))]
    seconds: Option<usize>,
}

impl crate::problem::Beside for Flags {}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    subject: Subject,
    /// The file to write: .mp4 or .gif [required]
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    shown: Shown,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    let path =
        arguments.output.as_ref().context("name the video with -o FILE.mp4 or -o FILE.gif")?;
    let is_gif = files::prepare(path, &["mp4", "gif"])? == "gif";
    let threads = arguments.shown.limits.threads;
    let (length, exit) = match &arguments.subject {
        Subject::Lesson { voice, no_voice, slides } => {
            ensure!(!is_gif, "a GIF has no sound or subtitles: write the lesson to an .mp4");
            if let Some(flag) = arguments.shown.given().next() {
                bail!("the lesson has its own searches, so it takes no {flag}");
            }
            files::refuse_unused_encoding()?;
            let voice = voice.clone().map_or(Voice::Espeak, Voice::Piper);
            let voice = (!no_voice).then_some(&voice);
            (
                Studio::run(path, threads, |studio| film::lesson(studio, slides, voice))?,
                Exit::Answered,
            )
        }
        Subject::Search(problem) => {
            let (given, settings) = arguments.shown.load(problem)?;
            given.tell(output)?;
            let model =
                given.problem.instance.model(settings.shown_style(), &crate::interrupt::is_due)?;
            let options = Shown::options(&settings);
            let replay = Replay::new(model, &options)?;
            let film =
                |studio: &Studio| film::search(studio, &replay, problem.flags.seconds, is_gif);
            let (length, shown) = Studio::run(path, threads, film)?;
            if shown <= replay.last() {
                let (shown, steps) = (grouped(shown), grouped(replay.last() + 1));
                note(format_args!(
                    "It shows {shown} of the {steps} steps. More --seconds show more."
                ));
            }
            if replay.recording.status == Status::Stopped(Stop::Nodes) {
                note(Shown::advice_on_cut(&options));
            }
            (length, replay.recording.status.into())
        }
    };
    if output.json {
        writeln!(output, "{}", json!({ "file": path.to_string_lossy(), "seconds": length }))?;
    } else {
        let length = time(Duration::from_secs_f64(length));
        writeln!(output, "Wrote {}, which plays for {length}.", path.display())?;
    }
    Ok(exit)
}
