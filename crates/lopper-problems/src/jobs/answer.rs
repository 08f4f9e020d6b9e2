//! Reads a learner's choice of jobs: their names or numbers, a schedule, or a 1 or a 0 for each.

use super::describe::SCHEDULE;
use super::list::Job;
use super::model::Sequencing;
use super::schedule::{self, Run};
use crate::common::answer::{Things, bit};
use crate::common::items::{self, Chosen};
use lopper_model::answer::{Entry, Kind, Token, Written, tokens};
use lopper_model::text::{joined, raw_lines};
use lopper_model::{Error, ReadAnswer};

/// Words that label the jobs that are not chosen. So does any word such as "unscheduled".
const REJECTIONS: [&str; 16] = [
    "left",
    "rejected",
    "reject",
    "skipped",
    "skip",
    "dropped",
    "late",
    "tardy",
    "missed",
    "excluded",
    "omitted",
    "ignored",
    "discarded",
    "removed",
    "remaining",
    "not",
];

/// Words which say that a list gives the order in which the jobs run.
const ORDERS: [&str; 5] = ["then", "order", "sequence", "schedule", "followed"];

/// Times are compared to within this share, as they have been through floating point.
const TOLERANCE: f64 = 1e-9;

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

    /// What follows the label of a line that lists the jobs that are left out.
    fn rejection<'a>(&self, line: &'a str) -> Option<&'a str> {
        let found = tokens(line, self.list.names.all());
        let is_label =
            |word: &&Token| word.kind == Kind::Word && word.text.chars().all(char::is_alphabetic);
        let label = Vec::from_iter(found.iter().take_while(is_label));
        let negates = |word: &&&Token| {
            let lower = word.text.to_lowercase();
            word.is_one_of(&REJECTIONS) || lower.starts_with("un") && lower.ends_with("ed")
        };
        // "Not late" labels the jobs that are chosen.
        let end = label.last()?.span_in(line).end;
        (label.iter().filter(negates).count() % 2 == 1).then(|| &line[end..])
    }

    /// An answer without any schedule under it, any total penalty, or any line of the jobs left out.
    fn listing(&self, text: &str) -> String {
        let mut is_schedule = false;
        let kept = raw_lines(text).map(|line| {
            is_schedule =
                line.split_whitespace().eq(SCHEDULE) || is_schedule && line.starts_with("  ");
            let is_total = tokens(line, self.list.names.all())
                .first()
                .is_some_and(|word| word.is_one_of(&["penalty", "penalties"]));
            let is_aside = is_total || self.rejection(line).is_some();
            if is_schedule || is_aside || self.is_scheduled(line) { "" } else { line }
        });
        joined(kept, "\n")
    }

    /// A text in the words that the reader of items knows.
    fn translated(&self, text: &str) -> String {
        let digit = |it: char| char::from_digit(u32::from(it).wrapping_sub('₀'.into()), 10);
        if self.list.names.are_given() {
            return text.into();
        }
        let text = String::from_iter(text.chars().map(|it| digit(it).unwrap_or(it)));
        let translated = |piece: &str| {
            let word = piece.trim_end_matches(|it: char| !it.is_alphabetic());
            let known = match word.to_lowercase().as_str() {
                "j" => "",
                "job" | "jobs" | "task" | "tasks" => "item ",
                "penalty" => "cost",
                "schedule" | "sequence" => "solution",
                _ => word,
            };
            format!("{known}{}", &piece[word.len()..])
        };
        text.split_inclusive(|it: char| !it.is_alphabetic()).map(translated).collect()
    }

    fn read_list(&self, answer: &Written, text: &str) -> Result<Chosen, Error> {
        let text = self.translated(text);
        // There is always a solution, so this can only mean the empty one.
        let phrase = text.trim().trim_end_matches('.');
        if ["none", "no item", "no jobs"].iter().any(|it| phrase.trim().eq_ignore_ascii_case(it)) {
            return Ok(Ok(Vec::new()));
        }
        let things = Things { noun: "job", count: self.jobs.len(), names: self.list.names.all() };
        items::read(&answer.with(&text), things, !self.method.variable)
    }

    /// The chosen jobs. If the answer says in what order they run, it also gives any times that it has.
    fn read_jobs(&self, answer: &Written) -> Result<(Chosen, Option<Vec<Run>>), Error> {
        if let Some(runs) = schedule::read(answer.text).filter(|_| !answer.text.contains('{')) {
            let list = joined(runs.iter().map(|run| &run.job), " → ");
            return Ok((self.read_list(answer, &list)?, Some(runs)));
        }
        let (text, names) = (self.listing(answer.text), self.list.names.all());
        // lopper's own line of the jobs left out goes on after its braces.
        let rejected = raw_lines(answer.text).find_map(|line| self.rejection(line));
        let rejected = rejected.filter(|rest| !rest.contains("}:"));
        let rejected =
            rejected.map(|rest| self.read_list(answer, rest.trim_start_matches([':', '=', ' '])));
        let found = tokens(&text, names);
        let rejected = match rejected {
            Some(rejected) if found.is_empty() && !text.contains('{') => {
                return Ok((rejected?.map(|listed| self.others(&listed)), None));
            }
            Some(Ok(Ok(rejected))) => rejected,
            _ => Vec::new(),
        };
        let chosen = self.read_list(answer, &text)?.and_then(|chosen| {
            let is_rejected = |job: &usize| rejected.binary_search_by_key(job, |it| it.0).is_ok();
            let Some(&(job, position)) = chosen.iter().find(|(job, _)| is_rejected(job)) else {
                return Ok(chosen);
            };
            let name = self.name(&self.list.jobs[job], answer.base);
            Err(Entry::fault(position, format!("{name} is both chosen and left out")))
        });
        let has_arrows = ["→", "->", "=>"].iter().any(|arrow| text.contains(arrow));
        let is_a_tuple = tokens(&self.translated(&text), names)
            .iter()
            .all(|it| it.kind == Kind::Word || bit(it).is_some());
        let is_in_order = has_arrows
            || found.iter().any(|it| it.is_one_of(&ORDERS)) && !is_a_tuple && !text.contains('{');
        Ok((chosen, is_in_order.then(Vec::new)))
    }

    /// The jobs that are not listed.
    fn others(&self, listed: &[(usize, usize)]) -> Vec<(usize, usize)> {
        let is_unlisted = |job: &usize| listed.binary_search_by_key(job, |it| it.0).is_err();
        (0..self.jobs.len()).filter(is_unlisted).zip(1..).collect()
    }

    /// The first job that cannot run in the order that was written, or at the times in `runs`.
    fn first_fault(&self, chosen: &[(usize, usize)], runs: &[Run], base: usize) -> Option<Entry> {
        let mut order = chosen.to_vec();
        order.sort_unstable_by_key(|&(_, position)| position);
        let scale = 10f64.powi(self.list.time_scale.places() as i32);
        let exceeds = |a: f64, b: f64| a > b + TOLERANCE * b.abs();
        let mut free_from = 0.0;
        order.into_iter().find_map(|(job, position)| {
            let job = &self.list.jobs[job];
            let (name, time) = (self.name(job, base), job.time as f64 / scale);
            let given = runs.get(position - 1).map_or((None, None), |run| (run.start, run.end));
            let start = given.0.or(given.1.map(|end| end - time)).unwrap_or(free_from);
            let (end, earliest) = (start + time, std::mem::replace(&mut free_from, start + time));
            let units = |time: f64| (time * scale).round() as i64;
            let reason = match given.1.filter(|&it| exceeds(it, end) || exceeds(end, it)) {
                Some(given) => {
                    format!(
                        "{name} takes {}, so it cannot run from {start} to {given}",
                        self.time(job.time)
                    )
                }
                None if exceeds(earliest, start + TOLERANCE) => {
                    format!("{name} cannot start before {}", self.time(units(earliest)))
                }
                None if exceeds(end, job.deadline as f64 / scale) => {
                    format!("in this order, {}", self.lateness(job, units(end), base))
                }
                None => return None,
            };
            Some(Entry::fault(position, reason))
        })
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
        let (chosen, runs) = self.read_jobs(answer)?;
        let ordered = chosen.as_ref().ok().zip(runs);
        Ok(match ordered.and_then(|(chosen, runs)| self.first_fault(chosen, &runs, answer.base)) {
            Some(fault) => vec![fault],
            None => self.entries(chosen, answer.base),
        })
    }

    fn other_readings(&self, answer: &Written) -> Vec<(&'static str, Vec<Entry>)> {
        let Ok((Ok(listed), _)) = self.read_jobs(answer) else { return Vec::new() };
        let others = "a list of the jobs that are left out, and not of those that are chosen";
        let reordered = "the same jobs run without a gap, in the order of their deadlines";
        [(others, self.others(&listed)), (reordered, listed)]
            .map(|(name, chosen)| (name, self.entries(Ok(chosen), answer.base)))
            .into()
    }
}
