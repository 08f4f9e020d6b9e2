//! What the headings and labels of a file of jobs mean.

use crate::common::read::table::{says, words};

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Penalty,
    Deadline,
    Time,
    Name,
    /// When a job arrives, or a penalty that grows with its lateness. Either makes another problem.
    Unsupported,
    /// Anything else.
    Other,
}

/// The columns of a file that has no headings.
pub(super) const USUAL: [Role; 3] = [Role::Penalty, Role::Deadline, Role::Time];

/// What to do where the headings leave a doubt.
pub(super) const ADVICE: &str =
    "name each column with --columns, as in --columns name,deadline,penalty,time";

const PENALTIES: &[&str] =
    &["penalty", "penalties", "weight", "weights", "cost", "costs", "fine", "fines", "fee"];
const PROFITS: &[&str] = &[
    "profit", "profits", "value", "values", "worth", "reward", "rewards", "revenue", "gain",
    "points", "marks",
];
const DEADLINES: &[&str] = &["deadline", "deadlines", "due", "dead", "dl"];
const TIMES: &[&str] = &[
    "time",
    "times",
    "duration",
    "durations",
    "processing",
    "length",
    "lengths",
    "hours",
    "days",
    "minutes",
    "effort",
    "burst",
    "takes",
];
const NAMES: &[&str] =
    &["job", "jobs", "task", "tasks", "name", "names", "id", "ids", "order", "description", "no"];
const ARRIVALS: &[&str] = &["release", "arrival", "start", "ready", "earliest"];

fn role(heading: &str) -> Role {
    let has = |known| says(heading, known);
    let is_amount = has(PENALTIES) || has(PROFITS);
    match Vec::from_iter(words(heading).iter().map(String::as_str))[..] {
        ["p" | "pi" | "pj" | "w" | "wi" | "wj"] | ["p" | "w", "i" | "j"] => Role::Penalty,
        ["d" | "di" | "dj"] | ["d", "i" | "j"] => Role::Deadline,
        ["t" | "ti" | "tj"] | ["t", "i" | "j"] => Role::Time,
        ["r" | "ri" | "rj"] | ["r", "i" | "j"] => Role::Unsupported,
        ["i" | "j" | "ai" | "aj"] | ["a", "i" | "j"] => Role::Name,
        _ if has(ARRIVALS) || is_amount && has(&["per", "daily", "hourly"]) => Role::Unsupported,
        _ if is_amount => Role::Penalty,
        _ if has(DEADLINES) => Role::Deadline,
        _ if has(TIMES) => Role::Time,
        _ if has(NAMES) => Role::Name,
        _ => Role::Other,
    }
}

/// The role of each heading. Beside another penalty and no other time, `p` is the processing time,
/// as it is in the scheduling literature.
pub(super) fn roles<'a>(headings: impl Iterator<Item = &'a str> + Clone) -> Vec<Role> {
    let mut roles = Vec::from_iter(headings.clone().map(role));
    let is_p = |heading: &str| {
        matches!(words(heading).first().map(String::as_str), Some("p" | "pi" | "pj"))
    };
    let penalties = roles.iter().filter(|&&role| role == Role::Penalty).count();
    if let Some(column) = headings.into_iter().position(is_p)
        && penalties > 1
        && !roles.contains(&Role::Time)
    {
        roles[column] = Role::Time;
    }
    roles
}

/// Whether a heading speaks of what a job earns.
pub(super) fn is_profit(heading: &str) -> bool {
    says(heading, PROFITS) && !says(heading, PENALTIES)
}

/// Whether some roles are enough to make a job.
pub(super) fn are_enough(roles: &[Role]) -> bool {
    roles.contains(&Role::Penalty) && roles.contains(&Role::Deadline)
}

/// The unit of time that a heading names.
pub(super) fn unit(heading: &str) -> Option<&'static str> {
    const UNITS: [&[&str]; 5] = [
        &["seconds", "sec", "secs", "s"],
        &["minutes", "min", "mins"],
        &["hours", "hour", "h", "hr", "hrs"],
        &["days", "day"],
        &["weeks", "week"],
    ];
    UNITS.iter().find(|names| says(heading, names)).map(|names| names[0])
}
