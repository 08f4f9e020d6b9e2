//! The result of a count, as `count` and `merge` both report it.

use super::published::Published;
use crate::output::{Exit, percent};
use anyhow::bail;
use lopper_count::Outcome;
use lopper_model::text::counted;
use serde::Serialize;

/// The JSON keys that both commands have. Counts are strings, since they can pass 2⁵³.
#[derive(Serialize)]
pub struct Total {
    n: u32,
    status: &'static str,
    #[serde(flatten)]
    boards: Boards,
    unique: bool,
    method: &'static str,
    plan: u8,
    /// Only a finished total has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub published: Option<Published>,
}

/// Only a finished count has the key `count`, so that no partial sum is taken for the answer.
#[derive(Serialize)]
#[serde(untagged)]
enum Boards {
    All { count: String },
    OneShard { partial: String },
    SoFar { partial: String, progress: f64 },
}

/// An outcome's exit code, its JSON, and a sentence without its full stop.
pub fn describe(
    n: u32,
    plan: u8,
    outcome: Outcome,
    unique: bool,
) -> anyhow::Result<(Exit, Total, String)> {
    let mut published = None;
    let (exit, boards, sentence) = match outcome {
        Outcome::Solved { count, boards, .. } => {
            let differs = published.insert(Published::compare(n, boards)).differs();
            let exit = if differs { Exit::No } else { Exit::Answered };
            let kind = if unique { " up to rotation and reflection" } else { "" };
            let sentence = format!("{n}-Queens has {}{kind}", counted(count, "solution"));
            (exit, Boards::All { count: count.to_string() }, sentence)
        }
        Outcome::ShardDone { partial, .. } => {
            let found = counted(partial, "board");
            let sentence = format!("This shard of {n}-Queens is finished, and has {found}");
            (Exit::Answered, Boards::OneShard { partial: partial.to_string() }, sentence)
        }
        Outcome::Stopped { partial, fraction: progress, .. } => {
            let (share, found) = (percent(progress), counted(partial, "board"));
            let sentence = format!(
                "Stopped with {share} of the work done: {n}-Queens is not counted.\n\
                 The finished part has {found}"
            );
            (Exit::Stopped, Boards::SoFar { partial: partial.to_string(), progress }, sentence)
        }
        other => bail!("unexpected outcome: {other:?}"),
    };
    let status = if exit == Exit::Stopped { "stopped" } else { "solved" };
    Ok((
        exit,
        Total { n, status, boards, unique, method: "colour-split", plan, published },
        sentence,
    ))
}
