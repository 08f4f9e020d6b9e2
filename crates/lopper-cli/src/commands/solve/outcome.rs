//! How a search ended, as an exit code, a sentence and members of its JSON.

use crate::output::{Decimal, Digits, Exit, Work, percent, status_name};
use lopper::Status;
use lopper_model::text::counted;
use lopper_model::{Summary, Want};
use serde::{Serialize, Serializer};
use serde_json::Value;

/// A count of zero is an answer.
pub fn exit_code(summary: &Summary, want: Want) -> Exit {
    if want == Want::Count && summary.status == Status::Impossible {
        Exit::Answered
    } else {
        summary.status.into()
    }
}

pub fn conclusion(summary: &Summary, want: Want) -> String {
    let solutions = counted(summary.count, "solution");
    let gap = summary.gap().map_or(String::new(), |gap| format!(", a gap of {}", percent(gap)));
    let bound = summary
        .bound
        .as_ref()
        .map_or(String::new(), |bound| format!("; none can beat {bound}{gap}"));
    match (summary.status, &summary.value) {
        (Status::Impossible, _) if want == Want::Count => solutions,
        (Status::Impossible, _) => "No solution".into(),
        (Status::Solved, _) if want == Want::Unique && summary.count == 1 => "Unique".into(),
        (Status::Solved, _) if want == Want::Unique => "Not unique: here are two solutions".into(),
        (Status::Solved, Some((Some(value), false))) if want == Want::First => {
            format!("Value {value}, not proved optimal")
        }
        (Status::Solved, Some((Some(value), _))) if want == Want::First => {
            format!("Value {value}, proved optimal")
        }
        (Status::Solved, Some((Some(value), _))) => {
            format!("{solutions} of the optimal value, {value}")
        }
        (Status::Solved, _) if want == Want::First => "Solved".into(),
        (Status::Solved, _) => solutions,
        (Status::Stopped(stop), Some((Some(value), false))) => {
            format!("Stopped by {stop}: value {value}, not proved optimal{bound}")
        }
        (Status::Stopped(stop), Some((Some(value), true))) => {
            format!("Stopped by {stop}, with {solutions} of the optimal value, {value}, so far")
        }
        (Status::Stopped(stop), _) if summary.count == 0 => {
            format!("Stopped by {stop}, before it was known whether there is a solution")
        }
        (Status::Stopped(stop), _) => format!("Stopped by {stop}, with {solutions} so far"),
    }
}

/// The members that follow the solutions.
#[derive(Serialize)]
pub struct Outcome<'a> {
    status: &'static str,
    count: Digits,
    #[serde(skip_serializing_if = "Option::is_none")]
    unique: Option<bool>,
    #[serde(flatten)]
    best: Option<Best<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<Decimal<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gap: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    /// The lines of a model that cannot hold together.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    conflict: &'a [usize],
    /// The keys that only this problem has.
    #[serde(flatten, serialize_with = "as_members")]
    details: &'a [(&'static str, Value)],
    method: &'static str,
    stats: Work,
}

/// What an optimiser adds.
#[derive(Serialize)]
struct Best<'a> {
    value: Option<Decimal<'a>>,
    optimal: bool,
}

fn as_members<S: Serializer>(pairs: &[(&str, Value)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

impl<'a> Outcome<'a> {
    pub fn new(summary: &'a Summary, want: Want) -> Self {
        let is_finished = !matches!(summary.status, Status::Stopped(_));
        let best = summary.value.as_ref();
        Self {
            status: status_name(summary.status),
            count: Digits(summary.count),
            unique: (want == Want::Unique && is_finished).then_some(summary.count == 1),
            best: best.map(|(value, optimal)| Best {
                value: value.as_deref().map(Decimal),
                optimal: *optimal,
            }),
            bound: summary.bound.as_deref().map(Decimal),
            gap: summary.gap(),
            reason: summary.obstacle.as_ref().map(|it| &*it.reason),
            conflict: summary.obstacle.as_ref().map_or(&[], |it| &it.lines),
            details: &summary.details,
            method: summary.method,
            stats: summary.stats.into(),
        }
    }
}
