//! Videos: which frame shows when, and what is said over it.

mod encoder;
mod runner;
mod voice;

pub use encoder::Encoder;
pub use voice::Voice;

use anyhow::Context;
use lopper_lesson::Setup;
use lopper_lesson::slides::{Beside, slides};
use lopper_view::replay::{Panel, Replay, VideoFrame};
use lopper_view::trace;
use std::fmt::Write;
use voice::Track;

/// More steps in a second than this could not be followed.
const FASTEST: usize = 10;

/// How long the last step of a search stays, in seconds.
const HOLD: f64 = 2.0;

/// The longest solution that fits a caption, in bytes.
const CAPTIONED: usize = 160;

/// Frames a second in the lesson.
const RATE: usize = 5;

/// The silence after a cue, in seconds.
const PAUSE: f64 = 0.6;

/// The pace of captions that nobody reads aloud.
const LETTERS_A_SECOND: f64 = 15.0;

/// The step for frame `index` of `frames`, so that they go evenly from `from` to `to`.
fn step_at(index: usize, frames: usize, from: usize, to: usize) -> usize {
    if index + 1 >= frames { to } else { from + (to - from) * index / (frames - 1) }
}

/// Films a search. Returns the length in seconds, and the number of steps shown.
pub fn search(
    encoder: &Encoder,
    replay: &Replay,
    seconds: Option<usize>,
    is_gif: bool,
) -> anyhow::Result<(f64, usize)> {
    let (recording, steps) = (&replay.recording, replay.last() + 1);
    let seconds = seconds.unwrap_or(steps.div_ceil(2).min(60));
    let shown = steps.min(FASTEST * seconds);
    let rate = shown as f64 / seconds as f64;
    let frames = shown + (HOLD * rate).ceil() as usize;
    let frame = |index: usize| {
        let step = step_at(index, shown, 0, replay.last());
        let caption = match index < shown {
            true => trace::sentence(recording, recording.steps.at(step)),
            false => recording.summary_within(CAPTIONED),
        };
        replay.video_frame(&VideoFrame {
            title: &recording.header.title,
            step,
            panel: Panel::TreeAndCode,
            caption: &caption,
        })
    };
    encoder.encode(rate, frames, frame, is_gif)?;
    if is_gif {
        encoder.finish_gif()?
    } else {
        encoder.finish_mp4(false, None)?
    }
    Ok((frames as f64 / rate, shown))
}

/// Films the slides with these numbers, or all of them. Returns the length in seconds.
pub fn lesson(encoder: &Encoder, numbers: &[usize], voice: Option<&Voice>) -> anyhow::Result<f64> {
    let all = slides()?;
    let numbered = |&number: &usize| {
        let slide = all.get(number.wrapping_sub(1));
        slide.with_context(|| {
            format!("there is no slide {number}: they run from 1 to {}", all.len())
        })
    };
    let chosen = match numbers {
        [] => all.iter().collect(),
        _ => numbers.iter().map(numbered).collect::<anyhow::Result<Vec<_>>>()?,
    };
    let (mut track, mut subtitles) = (Track::default(), String::new());
    let (mut replays, mut frames) = (Vec::new(), Vec::new());
    let cues = chosen
        .iter()
        .enumerate()
        .flat_map(|(place, slide)| slide.cues.iter().map(move |cue| (place, cue)));
    for ((place, cue), number) in cues.zip(1..) {
        let start = frames.len() as f64 / RATE as f64;
        let spoken = match voice {
            Some(voice) => {
                let file = encoder.scratch("cue.wav");
                voice.say(encoder, &cue.say, &file)?;
                track.add(start, &file)?
            }
            None => cue.say.chars().count() as f64 / LETTERS_A_SECOND,
        };
        let length = ((spoken + PAUSE) * RATE as f64).ceil() as usize;
        // A few steps are over soon, so that what is described is there to be seen.
        let moving = (length * 3 / 4).min(2 * (cue.to - cue.from) + 1);
        frames.extend(
            (0..length).map(|index| (place, cue, step_at(index, moving, cue.from, cue.to))),
        );
        let [from, to] = [start, frames.len() as f64 / RATE as f64].map(timestamp);
        writeln!(subtitles, "{number}\n{from} --> {to}\n{}\n", cue.say)?;
    }
    for slide in &chosen {
        replays.push(Setup::read(&slide.search)?.replay()?);
    }
    let frame = |index: usize| {
        let (place, cue, step) = frames[index];
        let panel = match &chosen[place].beside {
            Beside::Tree => Panel::Tree,
            Beside::Code => Panel::Code,
            Beside::Points(points) => Panel::Points(points),
        };
        replays[place].video_frame(&VideoFrame {
            title: chosen[place].title,
            step,
            panel,
            caption: &cue.say,
        })
    };
    encoder.encode(RATE as f64, frames.len(), frame, false)?;
    encoder.finish_mp4(track.write(&encoder.scratch("speech.wav"))?, Some(&subtitles))?;
    Ok(frames.len() as f64 / RATE as f64)
}

/// As SubRip writes it.
fn timestamp(seconds: f64) -> String {
    let ms = (1000.0 * seconds).round() as u64;
    format!("{:02}:{:02}:{:02},{:03}", ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60, ms % 1000)
}
