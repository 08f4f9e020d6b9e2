//! Runs a search to its end at full speed, and reports what it finds on the way.

use crate::blame::{Span, blame};
use crate::solution::Solution;
use crate::work::Totals;
use lopper::{Stats, Status};
use lopper_lesson::{Illustration, Setup, without_flags};
use lopper_model::input::{Fault, Input};
use lopper_model::text::{counted, grouped};
use lopper_model::{Answer, Error, Obstacle, Request, Solver, Style, Summary, Want};
use serde::Serialize;
use std::cell::RefCell;
use std::ops::ControlFlow;
use std::time::Duration;

/// The least time between two reports.
const REPORT_MS: f64 = 100.0;

/// The bytes for the live nodes or the memo of a search. A browser's tab has to hold them.
const MOST_BYTES: usize = 64 << 20;

/// Of a list of all solutions, this many come with a picture and with files.
const MOST_DRAWN: usize = 48;

/// Solutions past either of these limits are only counted.
const MOST_LISTED: usize = 100_000;
const MOST_LISTED_BYTES: usize = 32 << 20;

/// The time that the solver may take to explain why the search that is shown has failed.
const TIME_TO_EXPLAIN: Duration = Duration::from_secs(5);

/// What a search has found since its last report.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Progress {
    /// Its result so far in a few words, if it has any.
    headline: Option<String>,
    counts: Totals,
    /// The share of the tree that has been searched, if that can be estimated.
    fraction: Option<f64>,
    /// The solution, or a better one than the last.
    best: Option<Solution>,
    /// More entries for the list of all solutions.
    listed: Vec<Listed>,
}

/// One of a list of all solutions.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Listed {
    words: String,
    json: String,
    /// Only the first few have this.
    solution: Option<Solution>,
}

/// How a search ended.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ending {
    verdict: Outcome,
    headline: String,
    /// Why there is no solution, or how good the solution is.
    sentences: Vec<String>,
    /// The input, with the parts that are at fault marked.
    picture: Option<Illustration>,
    /// The same parts in the text that was typed.
    spans: Vec<Span>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Outcome {
    Solved,
    Impossible,
    Stopped,
}

/// Whoever waits for a search.
#[derive(Clone, Copy)]
pub struct Listener<'a> {
    /// Gives the time in milliseconds.
    pub now: &'a dyn Fn() -> f64,
    /// Takes each report. The last one is made when the search has ended.
    pub report: &'a dyn Fn(Progress),
}

/// Gathers what a search finds into reports.
struct Reporter<'a> {
    setup: &'a Setup,
    listener: Listener<'a>,
    next: Progress,
    reported_at: f64,
    stats: Stats,
    found: u128,
    listed: usize,
    listed_bytes: usize,
    best_value: Option<String>,
    value_name: &'a str,
}

impl Reporter<'_> {
    fn take(&mut self, answer: &dyn Answer) {
        self.found += 1;
        if !self.setup.settings.all {
            self.next.best = Some(Solution::new(answer, self.setup));
        } else if self.listed < MOST_LISTED && self.listed_bytes < MOST_LISTED_BYTES {
            let (words, json) = (answer.words().join("\n"), answer.json().to_string());
            let solution = (self.listed < MOST_DRAWN).then(|| Solution::new(answer, self.setup));
            self.listed += 1;
            self.listed_bytes += words.len() + json.len();
            self.next.listed.push(Listed { words, json, solution });
        }
    }

    fn report(&mut self) {
        let value_name = self.value_name;
        if let Some(value) = &self.best_value {
            let listed = self.next.listed.iter_mut().flat_map(|it| &mut it.solution);
            listed.chain(&mut self.next.best).for_each(|it| it.add_value(value_name, value));
        }
        let headline = match &self.best_value {
            _ if self.setup.settings.all && self.found > 0 => {
                Some(format!("{} so far", counted(self.found, "solution")))
            }
            value => value.as_ref().map(|value| format!("Best {value_name} so far: {value}")),
        };
        let counts = Totals::new(self.stats, self.found.max(self.best_value.is_some().into()));
        (self.listener.report)(Progress { headline, counts, ..std::mem::take(&mut self.next) });
        self.reported_at = (self.listener.now)();
    }
}

/// With `is_quickest` it uses the solver of the problem's command. Otherwise it runs the search that the
/// player shows.
pub fn solve(search: &Input, is_quickest: bool, listener: Listener) -> Result<Ending, Fault> {
    let setup = Setup::read(search)?;
    let want = if setup.settings.all { Want::All } else { Want::First };
    let mut request = Request { memory_limit: Some(MOST_BYTES), ..setup.settings.request(want) };
    let solver: Box<dyn Solver> =
        if is_quickest { setup.problem.solver(want, &|| false)? } else { setup.model()? };
    request.time_limit = solver.default_time_limit(&request);
    let textbook = setup.problem.instance.model_to_mark(Style::default()).ok();
    let value_name = textbook.as_ref().map_or("value", |model| model.introduction().value_name);

    let (next, stats, found, listed, listed_bytes, best_value) = Default::default();
    let reported_at = (listener.now)();
    let reporter = Reporter {
        setup: &setup,
        listener,
        next,
        reported_at,
        stats,
        found,
        listed,
        listed_bytes,
        best_value,
        value_name,
    };
    let reporter = RefCell::new(reporter);
    let watch = |progress: lopper::Progress| {
        let mut reporter = reporter.borrow_mut();
        // A solver may run several searches, each of which counts from 0.
        if progress.stats.tried >= reporter.stats.tried {
            reporter.stats = progress.stats;
        }
        if (listener.now)() >= reporter.reported_at + REPORT_MS {
            reporter.next.fraction = progress.fraction.filter(|_| want == Want::All);
            reporter.report();
        }
        ControlFlow::Continue(())
    };
    let better = |answer: &dyn Answer, value: &str| {
        let mut reporter = reporter.borrow_mut();
        reporter.best_value = Some(value.into());
        reporter.next.best = Some(Solution::new(answer, &setup));
    };
    let request = Request { watch: Some(&watch), better: Some(&better), ..request };
    let mut summary = solver.solve(&request, &mut |answer| {
        reporter.borrow_mut().take(answer);
        ControlFlow::Continue(())
    })?;
    let mut reporter = reporter.into_inner();
    (reporter.stats, reporter.found) = (summary.stats, summary.count);
    reporter.best_value = summary.value.clone().and_then(|(value, _)| value);
    reporter.report();

    if summary.status == Status::Impossible
        && summary.obstacle.is_none()
        && (!is_quickest || want == Want::All)
    {
        summary.obstacle = explanation(&setup).ok().flatten();
    }
    let blamed = summary.obstacle.as_ref().filter(|_| summary.status == Status::Impossible);
    let blamed = blamed.zip(textbook.and_then(|model| model.root(1).scene()));
    let (picture, spans) =
        blamed.map(|(obstacle, scene)| blame(obstacle, scene, search)).unwrap_or_default();
    let (verdict, headline) = headline(&summary, want, value_name);
    let sentences = sentences(&summary, reporter.listed, want).into_iter();
    let sentences = sentences.map(|it| without_flags(&it, Some(setup.problem.spec))).collect();
    Ok(Ending { verdict, headline, sentences, picture, spans })
}

/// The reason that the problem's command gives for there being no solution.
fn explanation(setup: &Setup) -> Result<Option<Obstacle>, Error> {
    let request = Request { time_limit: Some(TIME_TO_EXPLAIN), ..Request::new(Want::First) };
    let solver = setup.problem.solver(Want::First, &|| false)?;
    let summary = solver.solve(&request, &mut |_| ControlFlow::Continue(()))?;
    Ok(summary.obstacle.filter(|_| summary.status == Status::Impossible))
}

fn headline(summary: &Summary, want: Want, value_name: &str) -> (Outcome, String) {
    let value = summary.value.as_ref().and_then(|(value, _)| value.as_ref());
    let solutions = counted(summary.count, "solution");
    match (summary.status, value, want) {
        (Status::Impossible, ..) => (Outcome::Impossible, "No solution".into()),
        (Status::Solved, None, Want::First) => (Outcome::Solved, "Solved".into()),
        (Status::Solved, None, _) => (Outcome::Solved, solutions),
        (Status::Solved, Some(value), Want::First) => {
            (Outcome::Solved, format!("Best {value_name}: {value}"))
        }
        (Status::Solved, Some(value), _) => {
            (Outcome::Solved, format!("{solutions} with the best {value_name}, {value}"))
        }
        (_, Some(value), _) => (Outcome::Stopped, format!("Best {value_name} so far: {value}")),
        _ if summary.count > 0 => (Outcome::Stopped, format!("{solutions} so far")),
        _ => (Outcome::Stopped, "Stopped".into()),
    }
}

fn sentences(summary: &Summary, listed: usize, want: Want) -> Vec<String> {
    let reason = summary.obstacle.as_ref().map(|it| it.reason.clone());
    let verdict = match summary.status {
        Status::Impossible if reason.is_none() => {
            Some("A complete search has ruled out every candidate.".into())
        }
        Status::Stopped(stop) => {
            Some(format!("The search was stopped by {stop}, so it is unfinished."))
        }
        Status::Solved if summary.value.is_some() && summary.remarks.is_empty() => {
            Some("No solution is better.".into())
        }
        _ => None,
    };
    let bound = summary.bound.as_ref().map(|bound| format!("No solution can beat {bound}."));
    let is_cut = want == Want::All && summary.count > listed as u128;
    let cut = is_cut.then(|| format!("The list has only the first {}.", grouped(listed)));
    [verdict, bound, cut, reason].into_iter().flatten().chain(summary.remarks.clone()).collect()
}
