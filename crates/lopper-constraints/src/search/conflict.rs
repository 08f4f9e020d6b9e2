//! Names a few of the user's lines that cannot hold together.

use super::restart::RESTART_INTERVAL;
use super::{Labelling, for_solving};
use crate::compile::compile;
use lopper_model::text::{joined, listed};
use lopper_model::{Diagnose, Obstacle, Request, Want, unsat_core};
use std::collections::BTreeSet;

/// The reason quotes at most this many lines.
const MOST_QUOTED: usize = 12;

/// The search for a conflict builds the model again for each attempt, so it is given only so long.
const MOST_TIME: std::time::Duration = std::time::Duration::from_secs(5);

impl Diagnose for Labelling {
    fn unsat_core(&self, limits: &Request) -> Option<Obstacle> {
        let csp = Some(&self.csp).filter(|it| !it.is_flat)?;
        if !self.given.is_empty() {
            return Some("That is with the values that --assign gives.".to_string().into());
        }
        let on = |lines: &[usize]| {
            Vec::from_iter(
                (0..csp.sources.len())
                    .filter(|&it| lines.binary_search(&csp.sources[it].line).is_ok()),
            )
        };
        let mut lines = Vec::from_iter(csp.sources.iter().map(|it| it.line));
        lines.dedup();
        let time_limit = Some(limits.time_limit.map_or(MOST_TIME, |it| it.min(MOST_TIME)));
        let limits = Request {
            time_limit,
            node_limit: limits.node_limit,
            watch: limits.watch,
            ..Request::new(Want::First)
        };
        let part =
            |lines: &[usize]| Self::propagating(csp, compile(csp, on(lines), false), for_solving());
        let lines = unsat_core::shrink(lines, part, 2 * RESTART_INTERVAL, &limits);
        let constraints = on(&lines);
        let texts = BTreeSet::from_iter(
            constraints.iter().map(|&it| (csp.sources[it].line, &csp.sources[it].text)),
        );
        let quotes = texts.iter().take(MOST_QUOTED).map(|(_, text)| text);
        let (quotes, more) =
            (joined(quotes, "; "), if texts.len() > MOST_QUOTED { "; …" } else { "" });
        let reason = match lines[..] {
            [line] => format!("Line {line} cannot hold with the declared values: {quotes}{more}."),
            _ => format!("Lines {} cannot hold together: {quotes}{more}.", listed(&lines, 50)),
        };
        let mut places =
            Vec::from_iter(constraints.iter().flat_map(|&it| csp.relations[it].scope()));
        places.sort_unstable();
        places.dedup();
        Some(Obstacle { lines, ..Obstacle::at(places, reason) })
    }
}
