//! Turns frames of SVG into a video file, with ffmpeg.

use super::runner::{LOOK_EVERY, Runner};
use crate::interrupt;
use crate::progress::Meter;
use anyhow::Context;
use lopper_view::picture::pixels;
use lopper_view::replay::VIDEO_SIZE;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, Command};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Instant;

const INSTALL: &str =
    "Install it: apt install ffmpeg, brew install ffmpeg, or winget install ffmpeg";

/// The frames that are drawn at once, each on a thread, unless fewer threads are asked for.
const BATCH: usize = 8;

/// A video under way. All is made in a scratch folder, so that a failure leaves its file as it was.
pub struct Encoder<'a> {
    output: &'a Path,
    threads: Option<usize>,
    pub(super) runner: Runner,
}

impl<'a> Encoder<'a> {
    /// Has `film` make a video. It fails at once if ffmpeg is missing. A time limit or an interrupt
    /// ends any program and removes the scratch folder, however long a frame takes to draw.
    pub fn run<T>(
        output: &'a Path,
        threads: Option<usize>,
        film: impl FnOnce(&Self) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let (encoder, (running, ended)) =
            (Self { output, threads, runner: Runner::new()? }, mpsc::channel::<()>());
        let filmed = thread::scope(|scope| {
            let runner = &encoder.runner;
            scope.spawn(move || {
                let _hold = interrupt::hold();
                while interrupt::reason().is_none()
                    && ended.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout)
                {
                }
                runner.cancel();
            });
            let _running = running;
            encoder.ffmpeg_alone("-version").and_then(|()| film(&encoder))
        });
        // Whatever failed after that, the stop was its cause.
        filmed.or_else(|error| match interrupt::reason() {
            Some(stop) => Err(lopper_model::Error::Stopped(stop))
                .with_context(|| format!("{} was not written", output.display())),
            None => Err(error),
        })
    }

    pub(super) fn scratch(&self, name: &str) -> PathBuf {
        self.runner.folder.join(name)
    }

    /// The arguments name only files in the scratch folder, so ffmpeg never reads a user's name as
    /// an option or a protocol. The last is the file that it writes.
    fn ffmpeg(&self, arguments: &str) -> anyhow::Result<ChildStdin> {
        let mut arguments: Vec<String> = arguments.split_whitespace().map(String::from).collect();
        let limit = self.threads.into_iter().flat_map(|it| ["-threads".into(), it.to_string()]);
        arguments.splice(arguments.len() - 1..arguments.len() - 1, limit);
        let mut command = Command::new("ffmpeg");
        self.runner.start(
            command.current_dir(&self.runner.folder).args(["-v", "error", "-y"]).args(arguments),
            INSTALL,
        )
    }

    /// Runs ffmpeg with nothing to send it.
    fn ffmpeg_alone(&self, arguments: &str) -> anyhow::Result<()> {
        drop(self.ffmpeg(arguments)?);
        self.runner.wait("ffmpeg")
    }

    /// Encodes `count` frames at this many a second. A GIF is made from exact pixels.
    pub(super) fn encode(
        &self,
        rate: f64,
        count: usize,
        frame: impl Fn(usize) -> String,
        exact: bool,
    ) -> anyhow::Result<()> {
        let codec = match exact {
            true => "-c:v qtrle",
            false => "-c:v libx264 -preset veryfast -crf 22 -pix_fmt yuv420p -r 10",
        };
        let (width, height) = VIDEO_SIZE;
        let mut pipe = self.ffmpeg(&format!(
            "-f rawvideo -pix_fmt rgba -s {width}x{height} -framerate {rate} -i - {codec} frames.mov"
        ))?;
        let batch = self.threads.map_or(BATCH, |threads| threads.min(BATCH));
        let (began, mut meter) = (Instant::now(), Meter::default());
        let sent = (0..count).step_by(batch).try_for_each(|first| {
            let frames: Vec<String> = (first..count.min(first + batch)).map(&frame).collect();
            thread::scope(|scope| {
                let draw = |same: &'_ [String]| {
                    let svg = same[0].clone();
                    (same.len(), scope.spawn(move || pixels(&svg)))
                };
                let runs: Vec<_> = frames.chunk_by(|a, b| a == b).map(draw).collect();
                runs.into_iter().try_for_each(|(repeats, drawing)| {
                    let pixels = drawing.join().expect("drawing does not panic")?;
                    anyhow::Ok((0..repeats).try_for_each(|_| pipe.write_all(&pixels))?)
                })
            })?;
            meter.show((first + frames.len()) as f64 / count as f64, began.elapsed());
            anyhow::Ok(())
        });
        drop(pipe);
        // If ffmpeg has failed, its complaint says more than the broken pipe.
        self.runner.wait("ffmpeg").and(sent)
    }

    pub(super) fn finish_gif(&self) -> anyhow::Result<()> {
        self.ffmpeg_alone("-i frames.mov -vf palettegen palette.png")?;
        self.ffmpeg_alone("-i frames.mov -i palette.png -lavfi paletteuse=dither=none video.gif")?;
        self.write_output("video.gif")
    }

    /// `speech` says whether `speech.wav` has been written.
    pub(super) fn finish_mp4(&self, speech: bool, subtitles: Option<&str>) -> anyhow::Result<()> {
        let mut inputs = String::from("-i frames.mov");
        if speech {
            inputs += " -i speech.wav";
        }
        if let Some(subtitles) = subtitles {
            fs::write(self.scratch("captions.srt"), subtitles)?;
            inputs += " -i captions.srt -c:s mov_text -metadata:s:s language=eng";
        }
        self.ffmpeg_alone(&format!("{inputs} -c:v copy -movflags +faststart video.mp4"))?;
        self.write_output("video.mp4")
    }

    fn write_output(&self, name: &str) -> anyhow::Result<()> {
        crate::files::write_bytes(self.output, &fs::read(self.scratch(name))?)
    }
}
