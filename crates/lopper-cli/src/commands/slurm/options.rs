//! Sorts a user's options for `sbatch` into those for the tasks and those for the merge.

use anyhow::{Context, bail, ensure};

/// The options that are not simply passed on, by their long and their short names.
const ARRAY: [&str; 2] = ["--array", "-a"];
const FOR_TASKS: [[&str; 2]; 3] = [["--output", "-o"], ["--error", "-e"], ["--job-name", "-J"]];

const DEPENDENCY: [&str; 2] = ["--dependency", "-d"];

/// The scripts depend on their own folder, commands, signal and requeueing.
const REFUSED: [[&str; 2]; 4] =
    [["--chdir", "-D"], ["--wrap"; 2], ["--signal"; 2], ["--no-requeue"; 2]];

/// It would hide the job's id, which the merge has to wait for.
const QUIET: [&str; 2] = ["--quiet", "-Q"];

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Options {
    pub tasks: Vec<String>,
    pub merge: Vec<String>,
    /// The shards that `--array` names, and the most of them that may run at once.
    pub wanted: Option<String>,
    pub throttle: Option<u32>,
    /// What the first array waits for. Later jobs wait for that array.
    pub dependency: String,
}

/// If a word is this option: its value, or `None` if that is the next word. `sbatch` also takes the
/// start of a long name.
fn value<'a>(word: &'a str, [long, short]: [&str; 2]) -> Option<Option<&'a str>> {
    let (name, joined) = word.split_once('=').map_or((word, None), |(a, b)| (a, Some(b)));
    match name.len() > "--no".len() && long.starts_with(name) {
        true => Some(joined),
        false => word.strip_prefix(short).map(|rest| Some(rest).filter(|it| !it.is_empty())),
    }
}

impl Options {
    pub fn new(words: &[String], shards: usize) -> anyhow::Result<Self> {
        let (mut options, mut words) = (Self::default(), words.iter());
        while let Some(word) = words.next() {
            if let Some(array) = value(word, ARRAY) {
                let array = array.or_else(|| words.next().map(String::as_str));
                options.set_array(array.unwrap_or_default(), shards)?;
            } else if let Some(jobs) = value(word, DEPENDENCY) {
                options.dependency =
                    jobs.or_else(|| words.next().map(String::as_str)).unwrap_or_default().into();
            } else if REFUSED.iter().any(|&names| value(word, names).is_some()) {
                bail!("the scripts do not work with sbatch's {word}; leave it out");
            } else if let Some(value) = FOR_TASKS.iter().find_map(|&names| value(word, names)) {
                options.tasks.push(word.clone());
                options.tasks.extend(value.is_none().then(|| words.next().cloned()).flatten());
            } else if value(word, QUIET).is_none() {
                options.tasks.push(word.clone());
                options.merge.push(word.clone());
            }
        }
        Ok(options)
    }

    fn set_array(&mut self, array: &str, shards: usize) -> anyhow::Result<()> {
        let (list, throttle) = array.split_once('%').map_or((array, None), |(a, b)| (a, Some(b)));
        let shard = |text: &str| text.parse().ok().filter(|it| (1..=shards).contains(it));
        let run = |run: &str| {
            let (first, last) = run.split_once('-').unwrap_or((run, run));
            let (first, last) =
                shard(first).zip(shard(last)).filter(|(first, last)| first <= last)?;
            Some(format!("{first}-{last}"))
        };
        let runs: Option<Vec<String>> = list.split(',').map(run).collect();
        ensure!(
            runs.is_some() || list.is_empty() && throttle.is_some(),
            "--array must list shards from 1 to {shards}, with no step, as in --array=1-{shards}%20"
        );
        self.wanted = runs.map(|runs| runs.join(","));
        let most = |text: &str| text.parse().context("the % of --array needs a number of tasks");
        self.throttle = throttle.map(most).transpose()?;
        Ok(())
    }
}
