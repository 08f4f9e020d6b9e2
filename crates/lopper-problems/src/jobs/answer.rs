//! Reads a learner's choice of jobs: their names or numbers, a schedule, or a 1 or a 0 for each.

use super::describe::SCHEDULE;
use super::list::{Job, with_ends};
use super::model::Sequencing;
use crate::common::answer::{Things, bit, column};
use crate::common::items::{self, Chosen};
use crate::common::read::table::{Row, headed, says, words};
use lopper_model::answer::{Entry, Kind, Written, tokens};
use lopper_model::text::{joined, raw_lines};
use lopper_model::{Error, ReadAnswer};

/// The first words of lines that list the jobs that are not chosen.
const REJECTIONS: [&str; 6] = ["left", "rejected", "skipped", "dropped", "late", "not"];

/// The first words of lines that give a total.
const TOTALS: [&str; 2] = ["penalty", "penalties"];

/// Words which say that a list gives the order in which the jobs run.
const ORDERS: [&str; 5] = ["then", "order", "sequence", "schedule", "followed"];

/// The jobs of a table that says when each runs, with arrows between them.
fn timetable(text: &str) -> Option<String> {
    let columns = |row: &Row| {
        let when = column(row, &["start", "slot", "end", "finish", "time", "position"])?;
        let job = column(row, &["job", "task", "name"]).filter(|&job| job != when)?;
        Some((when, job)).filter(|_| !row.text().contains(['{', ':']))
    };
    let (headings, (when, job), rows) = headed(text, columns)?;
    let is_last = job + 1 == headings.cells.len();
    let mut rows = Vec::from_iter(rows.filter(|row| row.cells.len() >= headings.cells.len()));
    let starts = |row: &Row| row.get(when).split(['-', '–']).next()?.parse::<f64>().ok();
    rows.retain(|row| starts(row).is_some());
    // A column headed "time" may say how long each job takes.
    if !says(headings.get(when), &["time"]) {
        rows.sort_by(|a, b| starts(a).unwrap_or(0.0).total_cmp(&starts(b).unwrap_or(0.0)));
    }
    let name = |row: &Row| if is_last { row.cells[job..].join(" ") } else { row.get(job).into() };
    (!rows.is_empty()).then(|| "\n".repeat(headings.line) + &joined(rows.iter().map(name), " → "))
}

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

    /// Whether a line begins with one of these words, and not with the name of a job.
    fn is_labelled(&self, line: &str, labels: &[&str]) -> bool {
        words(line).first().is_some_and(|word| labels.contains(&word.as_str()))
            && tokens(line, self.list.names.all()).first().is_some_and(|it| it.kind == Kind::Word)
    }

    /// An answer without any schedule under it, or any line of the jobs left out.
    fn listing(&self, text: &str) -> String {
        let mut is_schedule = false;
        let kept = raw_lines(text).map(|line| {
            is_schedule =
                line.split_whitespace().eq(SCHEDULE) || is_schedule && line.starts_with("  ");
            let is_aside = self.is_labelled(line, &REJECTIONS) || self.is_labelled(line, &TOTALS);
            if is_schedule || is_aside || self.is_scheduled(line) { "" } else { line }
        });
        joined(kept, "\n")
    }

    /// A text in the words that the reader of items knows.
    fn translated(&self, text: String) -> String {
        if self.list.names.are_given() {
            return text;
        }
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

    fn read_list(&self, answer: &Written, text: String) -> Result<Chosen, Error> {
        let text = self.translated(text);
        // There is always a solution, so this can only mean the empty one.
        let phrase = text.trim().trim_end_matches('.');
        if ["none", "no item", "no jobs"].iter().any(|it| phrase.trim().eq_ignore_ascii_case(it)) {
            return Ok(Ok(Vec::new()));
        }
        let things = Things { noun: "job", count: self.jobs.len(), names: self.list.names.all() };
        items::read(&answer.with(&text), things, !self.method.variable)
    }

    /// The chosen jobs, and whether the answer says that they run in the order that it has.
    fn read_jobs(&self, answer: &Written) -> Result<(Chosen, bool), Error> {
        let table = (!answer.text.contains('{')).then(|| timetable(answer.text)).flatten();
        let text = table.unwrap_or_else(|| self.listing(answer.text));
        let found = tokens(&text, self.list.names.all());
        let rejection = raw_lines(answer.text).find(|line| self.is_labelled(line, &REJECTIONS));
        if let Some(line) = rejection.filter(|line| found.is_empty() && !line.contains('{')) {
            let is_label = |word: &&str| word.chars().all(char::is_alphabetic);
            let is_label = |word: &&str| is_label(word) && self.list.names.find(word).is_none();
            let rest = line.split_once(':').map_or_else(
                || joined(line.split_whitespace().skip_while(is_label), " "),
                |(_, rest)| rest.into(),
            );
            return Ok((self.read_list(answer, rest)?.map(|listed| self.others(&listed)), false));
        }
        let has_arrows = ["→", "->", "=>"].iter().any(|arrow| text.contains(arrow));
        let is_a_tuple = found.iter().all(|it| it.kind == Kind::Word || bit(it).is_some());
        let is_in_order = has_arrows
            || found.iter().any(|it| it.is_one_of(&ORDERS)) && !is_a_tuple && !text.contains('{');
        Ok((self.read_list(answer, text)?, is_in_order))
    }

    /// The jobs that are not listed.
    fn others(&self, listed: &[(usize, usize)]) -> Vec<(usize, usize)> {
        let is_unlisted = |job: &usize| listed.binary_search_by_key(job, |it| it.0).is_err();
        (0..self.jobs.len()).filter(is_unlisted).zip(1..).collect()
    }

    /// The first job that is late, if they run in the order that they were written.
    fn first_late(&self, chosen: &[(usize, usize)], base: usize) -> Option<Entry> {
        let mut order = chosen.to_vec();
        order.sort_unstable_by_key(|&(_, position)| position);
        let ends = with_ends(order.iter().map(|&(job, _)| self.list.jobs[job]));
        let ((job, end), &(_, position)) =
            ends.zip(&order).find(|((job, end), _)| *end > job.deadline)?;
        Some(Entry::fault(position, format!("in this order, {}", self.lateness(&job, end, base))))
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
        let (chosen, is_in_order) = self.read_jobs(answer)?;
        let ordered = chosen.as_ref().ok().filter(|_| is_in_order);
        Ok(match ordered.and_then(|chosen| self.first_late(chosen, answer.base)) {
            Some(fault) => vec![fault],
            None => self.entries(chosen, answer.base),
        })
    }

    fn other_readings(&self, answer: &Written) -> Vec<(&'static str, Vec<Entry>)> {
        let Ok((Ok(listed), _)) = self.read_jobs(answer) else { return Vec::new() };
        let others = "a list of the jobs that are left out, and not of those that are chosen";
        let reordered = "the same jobs in the order of their deadlines";
        [(others, self.others(&listed)), (reordered, listed)]
            .map(|(name, chosen)| (name, self.entries(Ok(chosen), answer.base)))
            .into()
    }
}
