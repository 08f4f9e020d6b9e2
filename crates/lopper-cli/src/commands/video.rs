//! `lopper video`.

use crate::film::{Encoder, Voice};
use crate::flags::ViewFlags;
use crate::output::{Exit, Output, note, time};
use crate::problem::ProblemArgs;
use crate::{arguments, files, film};
use anyhow::{Context, bail, ensure};
use lopper::{Status, Stop};
use lopper_model::text::grouped;
use serde::Serialize;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

const INTRODUCTION: &str = "\
Each frame shows the problem, the tree and the code at one step of the search. Making a video needs \
the program ffmpeg.

Example:
  lopper video {problem} -o search.mp4";

const LESSON: &str = "\
The video has the lesson's slides, with subtitles and a narrator. It needs the program ffmpeg, and \
the narrator needs espeak-ng or piper.

Example:
  lopper video lesson --slides 1 -o lesson.mp4";

#[derive(Serialize)]
struct Json {
    file: String,
    seconds: f64,
}

#[derive(clap::Subcommand)]
enum Subject {
    /// Make a narrated video of the lesson
    #[command(before_help = LESSON)]
    Lesson {
        /// Speak with piper, in the voice of this .onnx file [default: speak with espeak-ng]
        #[arg(long, value_name = "FILE")]
        voice: Option<PathBuf>,
        /// Show the captions, but do not speak them
        #[arg(long, conflicts_with = "voice")]
        no_voice: bool,
        /// Show only these slides, which count from 1 [default: all]
        #[arg(long, value_name = "I,J", value_delimiter = ',')]
        slides: Vec<usize>,
    },
    #[command(flatten)]
    Search(ProblemArgs<Flags>),
}

#[derive(clap::Args)]
struct Flags {
    /// Play the search in this many seconds, and then hold its end for two more [default: half a second for each step, up to 60]
    #[arg(long, value_name = "S", value_parser = |text: &str| arguments::whole_number(text, 1..=3600))]
    seconds: Option<usize>,
}

impl crate::problem::ExtraFlags for Flags {
    const REPLAYS: bool = true;
}

#[derive(clap::Args)]
#[command(before_help = INTRODUCTION)]
#[command(mut_arg("threads", |it| it.help("Draw and encode the frames on this many threads")))]
pub struct Arguments {
    #[command(subcommand)]
    subject: Subject,
    /// Write the video to this .mp4 file, or a search to this .gif file. This flag is required
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    view: ViewFlags,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    let path =
        arguments.output.as_ref().context("name the video with -o FILE.mp4 or -o FILE.gif")?;
    let is_gif = files::prepare(path, &["mp4", "gif"])? == "gif";
    let threads = arguments.view.limits.threads;
    let (length, exit) = match &arguments.subject {
        Subject::Lesson { voice, no_voice, slides } => {
            ensure!(!is_gif, "a GIF has no sound or subtitles: write the lesson to an .mp4");
            if let Some(flag) = arguments.view.given().next() {
                bail!("the lesson has its own searches, so it takes no {flag}");
            }
            files::refuse_unused_encoding()?;
            let voice = voice.clone().map_or(Voice::Espeak, Voice::Piper);
            let voice = (!no_voice).then_some(&voice);
            (
                Encoder::run(path, threads, |encoder| film::lesson(encoder, slides, voice))?,
                Exit::Answered,
            )
        }
        Subject::Search(problem) => {
            let (loaded, settings) = arguments.view.load(problem)?;
            loaded.tell(output)?;
            let options = ViewFlags::options(&settings);
            let replay = loaded.problem.replay(
                settings.shown_style(),
                &crate::interrupt::is_due,
                &options,
            )?;
            let film =
                |encoder: &Encoder| film::search(encoder, &replay, problem.flags.seconds, is_gif);
            let (length, shown) = Encoder::run(path, threads, film)?;
            if shown <= replay.last() {
                let (shown, steps) = (grouped(shown), grouped(replay.last() + 1));
                note(format_args!(
                    "It shows {shown} of the {steps} steps. More --seconds show more."
                ));
            }
            if replay.recording.status == Status::Stopped(Stop::Nodes) {
                note(ViewFlags::advice_on_cut(&options));
            }
            (length, replay.recording.status.into())
        }
    };
    if output.json {
        output.print_json(&Json { file: path.display().to_string(), seconds: length });
    } else {
        let length = time(Duration::from_secs_f64(length));
        writeln!(output, "Wrote {}, which plays for {length}.", path.display())?;
    }
    Ok(exit)
}
