//! Reads a learner's choice of jobs: their names or numbers in any order, or a 1 or a 0 for each.

use super::describe::SCHEDULE;
use super::list::Job;
use super::model::Sequencing;
use crate::common::answer::Things;
use crate::common::items::{self, Chosen};
use crate::common::read::table::words;
use lopper_model::answer::{Entry, Written};
use lopper_model::text::{joined, raw_lines};
use lopper_model::{Error, ReadAnswer};

/// The first words of the labels of lines that say more about the jobs, but do not list those chosen.
const ASIDES: [&str; 8] =
    ["left", "rejected", "skipped", "dropped", "late", "not", "penalty", "penalties"];

impl Sequencing {
    /// Whether a line is a row of a schedule. A list of solutions may be tried a line at a time, and
    /// the row's times must not then pass for jobs.
    fn is_scheduled(&self, line: &str) -> bool {
        let cells = Vec::from_iter(line.split("  ").map(str::trim).filter(|cell| !cell.is_empty()));
        let [_, _, deadline, name] = cells[..] else { return false };
        let is_its_job = |job: &Job| {
            self.time(job.deadline) == deadline && self.list.names.of(job.number, 1) == name
        };
        line.starts_with("  ") && self.jobs.iter().any(is_its_job)
    }

    /// An answer without any schedule under it, or any line of the jobs left out.
    fn listing(&self, text: &str) -> String {
        let mut is_schedule = false;
        let is_aside = |line: &str| {
            let label = line.split_once([':', '=', '{']).map(|(label, _)| label.trim());
            let label = label.filter(|label| self.list.names.find(label).is_none());
            label.is_some_and(|label| {
                words(label).first().is_some_and(|it| ASIDES.contains(&it.as_str()))
            })
        };
        let kept = raw_lines(text).map(|line| {
            is_schedule =
                line.split_whitespace().eq(SCHEDULE) || is_schedule && line.starts_with("  ");
            if is_schedule || is_aside(line) || self.is_scheduled(line) { "" } else { line }
        });
        let text = joined(kept, "\n");
        if self.list.names.are_given() {
            return text;
        }
        // The reader of items knows "item 2" and "x2", where these would be "job 2" and "J2".
        let translated = |piece: &str| {
            let word = piece.trim_end_matches(|it: char| !it.is_alphabetic());
            let known = match word.to_lowercase().as_str() {
                "j" => "",
                "job" | "jobs" | "task" | "tasks" => "item ",
                "penalty" => "cost",
                _ => word,
            };
            format!("{known}{}", &piece[word.len()..])
        };
        text.split_inclusive(|it: char| !it.is_alphabetic()).map(translated).collect()
    }

    fn read_jobs(&self, answer: &Written) -> Result<Chosen, Error> {
        let text = self.listing(answer.text);
        // There is always a solution, so this can only mean the empty one.
        let phrase = text.trim().trim_end_matches('.');
        if ["none", "no item", "no jobs"].iter().any(|it| phrase.trim().eq_ignore_ascii_case(it)) {
            return Ok(Ok(Vec::new()));
        }
        let things = Things { noun: "job", count: self.jobs.len(), names: self.list.names.all() };
        items::read(&answer.with(&text), things, !self.method.variable)
    }

    fn entries(&self, chosen: Chosen, base: usize) -> Vec<Entry> {
        let entry = |(job, position): (usize, usize)| Entry {
            position,
            value: Ok(format!("{}", job + base)),
        };
        match chosen {
            Ok(chosen) if self.method.variable => chosen.into_iter().map(entry).collect(),
            chosen => items::fixed_tuple(chosen, self.jobs.len()),
        }
    }
}

impl ReadAnswer for Sequencing {
    fn names(&self) -> &[String] {
        self.list.names.all()
    }

    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        Ok(self.entries(self.read_jobs(answer)?, answer.base))
    }

    fn other_readings(&self, answer: &Written) -> Vec<(&'static str, Vec<Entry>)> {
        let Ok(Ok(listed)) = self.read_jobs(answer) else { return Vec::new() };
        let is_unlisted = |job: &usize| listed.binary_search_by_key(job, |it| it.0).is_err();
        let others = (0..self.jobs.len()).filter(is_unlisted).zip(1..).collect();
        let name = "a list of the jobs that are left out, and not of those that are chosen";
        vec![(name, self.entries(Ok(others), answer.base))]
    }
}
