//! Turns frames of SVG into a video file, with ffmpeg.

use crate::interrupt;
use crate::progress::Meter;
use anyhow::{Context, bail, ensure};
use lopper_view::picture::pixels;
use lopper_view::replay::POSTER;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::RwLockReadGuard;
use std::thread;
use std::time::Instant;
use tempfile::TempDir;

const INSTALL: &str =
    "Install it: apt install ffmpeg, brew install ffmpeg, or winget install ffmpeg";

/// The frames that are drawn at once, each on a thread.
const BATCH: usize = 8;

/// A video under way. All is made in a scratch folder, so that a failure leaves its file as it was.
pub struct Studio<'a> {
    output: &'a Path,
    folder: TempDir,
    /// The watchdog would leave the scratch folder behind.
    _hold: RwLockReadGuard<'static, ()>,
}

/// Starts another program, with its complaints kept in a file. `advice` says how to install it.
pub(super) fn start(command: &mut Command, log: &Path, advice: &str) -> anyhow::Result<Child> {
    let name = command.get_program().display().to_string();
    match command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(File::create(log)?).spawn() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            bail!("this needs {name}, which is not on the PATH. {advice}")
        }
        child => child.with_context(|| format!("cannot start {name}")),
    }
}

/// Waits for a program that [`start`] began.
pub(super) fn wait(mut child: Child, name: &str, log: &Path) -> anyhow::Result<()> {
    if !child.wait()?.success() {
        let complaint = String::from_utf8_lossy(&fs::read(log)?).into_owned();
        bail!("{name} failed: {}", complaint.trim());
    }
    Ok(())
}

impl<'a> Studio<'a> {
    /// Fails at once if ffmpeg is missing, or the file could not be written.
    pub fn new(output: &'a Path) -> anyhow::Result<Self> {
        let beside = std::path::absolute(output)?.with_file_name("");
        let folder = tempfile::Builder::new().prefix(".lopper-").tempdir_in(beside);
        let folder = folder.with_context(|| format!("cannot write {}", output.display()))?;
        let studio = Self { output, folder, _hold: interrupt::hold() };
        studio.run("-version")?;
        Ok(studio)
    }

    pub(super) fn scratch(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(super) fn check_interrupt(&self) -> anyhow::Result<()> {
        ensure!(!interrupt::happened(), lopper_view::Error::Stopped(lopper::Stop::Caller));
        Ok(())
    }

    /// The arguments name only files in the scratch folder, so ffmpeg never reads a user's name as
    /// an option or a protocol.
    fn ffmpeg(&self, arguments: &str) -> anyhow::Result<Child> {
        let mut command = Command::new("ffmpeg");
        command
            .current_dir(self.folder.path())
            .args(["-v", "error", "-y"])
            .args(arguments.split_whitespace());
        start(&mut command, &self.scratch("log"), INSTALL)
    }

    fn wait(&self, ffmpeg: Child) -> anyhow::Result<()> {
        let ended = wait(ffmpeg, "ffmpeg", &self.scratch("log"));
        self.check_interrupt().and(ended)
    }

    fn run(&self, arguments: &str) -> anyhow::Result<()> {
        self.wait(self.ffmpeg(arguments)?)
    }

    /// Encodes `count` frames at this many a second. A GIF is made from exact pixels.
    pub(super) fn shoot(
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
        let (width, height) = POSTER;
        let mut ffmpeg = self.ffmpeg(&format!(
            "-f rawvideo -pix_fmt rgba -s {width}x{height} -framerate {rate} -i - {codec} frames.mov"
        ))?;
        let mut pipe = ffmpeg.stdin.take().context("ffmpeg has no input")?;
        let (began, mut meter) = (Instant::now(), Meter::default());
        let sent = (0..count).step_by(BATCH).try_for_each(|first| {
            self.check_interrupt()?;
            let frames: Vec<String> = (first..count.min(first + BATCH)).map(&frame).collect();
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
        self.wait(ffmpeg).and(sent)
    }

    pub(super) fn finish_gif(&self) -> anyhow::Result<()> {
        self.run("-i frames.mov -vf palettegen palette.png")?;
        self.run("-i frames.mov -i palette.png -lavfi paletteuse=dither=none video.gif")?;
        self.deliver("video.gif")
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
        self.run(&format!("{inputs} -c:v copy -movflags +faststart video.mp4"))?;
        self.deliver("video.mp4")
    }

    fn deliver(&self, name: &str) -> anyhow::Result<()> {
        crate::files::write_bytes(self.output, &fs::read(self.scratch(name))?)
    }
}
