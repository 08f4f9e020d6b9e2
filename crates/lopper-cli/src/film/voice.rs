//! Narration, from a speech program.

use super::Encoder;
use anyhow::{Context, ensure};
use hound::{WavReader, WavSpec, WavWriter};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

pub enum Voice {
    Espeak,
    /// With its model.
    Piper(PathBuf),
}

impl Voice {
    /// Speaks into a WAV file.
    pub(super) fn say(&self, encoder: &Encoder, text: &str, file: &Path) -> anyhow::Result<()> {
        let (name, advice) = match self {
            Self::Espeak => ("espeak-ng", "apt install espeak-ng, or brew install espeak-ng"),
            Self::Piper(_) => ("piper", "pip install piper-tts"),
        };
        let mut command = Command::new(name);
        match self {
            Self::Espeak => command.args(["-v", "en", "-s", "160", "--stdin", "-w"]),
            Self::Piper(model) => {
                ensure!(model.is_file(), "there is no voice at {}", model.display());
                command.arg("--model").arg(std::path::absolute(model)?).arg("--output_file")
            }
        };
        let advice = format!("Install it ({advice}), or add --no-voice for captions alone");
        let sent = encoder.runner.start(command.arg(file), &advice)?.write_all(text.as_bytes());
        encoder.runner.wait(name).and(sent.context("the speech program stopped listening"))
    }
}

/// The whole narration, in one channel.
#[derive(Default)]
pub(super) struct Track {
    spec: Option<WavSpec>,
    samples: Vec<i16>,
}

impl Track {
    /// Adds a WAV file, to begin this many seconds in. Returns its length in seconds.
    pub fn add(&mut self, start: f64, file: &Path) -> anyhow::Result<f64> {
        let reader = WavReader::open(file).context("the speech program wrote no WAV file")?;
        let rate = f64::from(self.spec.insert(reader.spec()).sample_rate);
        let length = f64::from(reader.duration()) / rate;
        self.samples.resize((start * rate) as usize, 0);
        self.samples.extend(reader.into_samples::<i16>().collect::<Result<Vec<_>, _>>()?);
        Ok(length)
    }

    /// Returns whether there was anything to write.
    pub fn write(&self, file: &Path) -> anyhow::Result<bool> {
        let Some(spec) = self.spec else { return Ok(false) };
        let mut writer = WavWriter::create(file, spec)?;
        self.samples.iter().try_for_each(|&sample| writer.write_sample(sample))?;
        writer.finalize()?;
        Ok(true)
    }
}
