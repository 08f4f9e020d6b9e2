//! Names a few of the user's lines that cannot hold together.

use super::{Heuristic, Labelling, RESTART_INTERVAL, for_solving};
use lopper_model::text::{joined, listed};
use lopper_model::{Diagnose, Obstacle, Request, Want, unsat_core};
use std::collections::BTreeSet;

/// The reason quotes at most this many lines.
const MOST_QUOTED: usize = 12;

/// The search for a conflict builds the model again for each attempt, so it is given only so long.
const MOST_TIME: std::time::Duration = std::time::Duration::from_secs(5);

impl Diagnose for Labelling {
    fn unsat_core(&self, limits: &Request) -> Option<Obstacle> {
        let csp = &self.csp;
        let on = |lines: &[usize]| {
            let kept =
                csp.constraints.iter().filter(|it| lines.binary_search(&it.source.line).is_ok());
            Vec::from_iter(kept.cloned())
        };
        let mut lines = Vec::from_iter(csp.constraints.iter().map(|it| it.source.line));
        lines.dedup();
        let time_limit = Some(limits.time_limit.map_or(MOST_TIME, |it| it.min(MOST_TIME)));
        let limits = Request {
            time_limit,
            node_limit: limits.node_limit,
            watch: limits.watch,
            ..Request::new(Want::First)
        };
        let part = |lines: &[usize]| Self::satisfying(csp, on(lines), for_solving(Heuristic::ALL));
        let lines = unsat_core::shrink(lines, part, RESTART_INTERVAL, &limits);
        let constraints = on(&lines);
        let texts =
            BTreeSet::from_iter(constraints.iter().map(|it| (it.source.line, &it.source.text)));
        let quotes = texts.iter().take(MOST_QUOTED).map(|(_, text)| text);
        let (quotes, more) =
            (joined(quotes, "; "), if texts.len() > MOST_QUOTED { "; …" } else { "" });
        let reason = match lines[..] {
            [line] => format!("Line {line} cannot hold with the declared values: {quotes}{more}."),
            _ => format!("Lines {} cannot hold together: {quotes}{more}.", listed(&lines, 50)),
        };
        let mut places = Vec::from_iter(constraints.iter().flat_map(|it| it.scope.iter().copied()));
        places.sort_unstable();
        places.dedup();
        Some(Obstacle { lines, ..Obstacle::at(places, reason) })
    }
}
