//! The audits of a report: those that were saved, or else a short one of its own.

use crate::commands::audit::{Congruence, Recomputed, congruence_sentence, tiles_of};
use crate::output::percent;
use crate::{files, interrupt};
use anyhow::{Context, ensure};
use lopper_count::Journals;
use lopper_model::text::{counted, grouped, listed};
use lopper_view::Table;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const SAMPLE: usize = 10;

/// A record of a large board takes hours to audit, and a merge should not.
const LONGEST: Duration = Duration::from_secs(10);

/// What a report needs of the JSON of `lopper audit`.
#[derive(Deserialize)]
struct Saved {
    n: u32,
    plan: u8,
    seed: Option<u32>,
    congruence: Option<Congruence>,
    recomputed: Vec<Recomputed>,
}

fn read(path: &Path, journals: &Journals) -> anyhow::Result<(String, Saved)> {
    let name = files::name(path);
    let saved: Saved = serde_json::from_str(&files::read(path)?)
        .with_context(|| format!("{name} is not the JSON of an audit that counted some records"))?;
    let (n, plan) = (saved.n, saved.plan);
    let is_of_these = (n, plan) == (journals.n(), journals.plan());
    ensure!(is_of_these, "{name} is an audit of N = {n} in plan {plan}, and not of these journals");
    Ok((name, saved))
}

fn run(journals: &Journals, sample: usize) -> anyhow::Result<(String, Saved)> {
    let (seed, began) = (fastrand::u32(..), Instant::now());
    let audit = journals.audit(sample, seed.into(), None, |_| {
        if began.elapsed() < LONGEST { interrupt::in_time() } else { ControlFlow::Break(()) }
    })?;
    let congruence = audit.congruence.map(Congruence::from);
    let recomputed = audit.recomputed.iter().map(Recomputed::from).collect();
    let (n, plan) = (journals.n(), journals.plan());
    let name = if audit.stopped { "for this report, cut short" } else { "for this report" };
    Ok((name.into(), Saved { n, plan, seed: Some(seed), congruence, recomputed }))
}

/// The section on the audits, and whether any of them fails. A saved audit's own verdict is not taken on
/// trust: what it counted is compared with these journals.
pub(super) fn section(
    journals: &Journals,
    total: u128,
    paths: &[PathBuf],
) -> anyhow::Result<(Table, bool)> {
    let audits: Vec<_> = match paths {
        [] => vec![run(journals, SAMPLE)?],
        _ => paths.iter().map(|path| read(path, journals)).collect::<anyhow::Result<_>>()?,
    };
    let (mut rows, mut confirmed, mut has_failed) = (Vec::new(), BTreeMap::new(), false);
    for (name, audit) in &audits {
        let (mut checked, mut wrong) = (0usize, Vec::new());
        for Recomputed { first_tile, last_tile, boards } in &audit.recomputed {
            let held = journals.boards_in(*first_tile..last_tile.saturating_add(1));
            checked += usize::from(held.is_some());
            match held {
                Some(held) if held.to_string() == *boards => _ = confirmed.insert(first_tile, held),
                Some(_) => wrong.push(format!("{first_tile}-{last_tile}")),
                // A part of a block that was audited while the count ran has no record of its own now.
                None => {}
            }
        }
        has_failed |= !wrong.is_empty();
        let result = match (checked, &wrong[..]) {
            (0, _) => "no record was finished".into(),
            (_, []) => "all agree".into(),
            _ => format!("these tiles differ: {}", listed(wrong.iter(), 10)),
        };
        let chosen = || tiles_of(audit.recomputed.iter().cloned()).unwrap_or_default();
        let seed = audit.seed.map_or_else(chosen, |seed| format!("at random, with seed {seed}"));
        rows.push(vec![name.clone(), seed, grouped(checked), result]);
    }
    let share = confirmed.values().sum::<u128>() as f64 / total.max(1) as f64;
    let (records, all) = (counted(confirmed.len(), "record"), grouped(journals.records()));
    let half_turn_of = |audit: &Saved| audit.congruence.as_ref()?.half_turn.parse::<u128>().ok();
    let half_turn = match audits.iter().find_map(|(_, audit)| half_turn_of(audit)) {
        None if !paths.is_empty() => half_turn_of(&run(journals, 0)?.1),
        known => known,
    };
    let congruence = half_turn.map_or("The total was not tested modulo 8.".into(), |half| {
        has_failed |= total % 8 != half % 8;
        congruence_sentence(half, total % 8 == half % 8)
    });
    let table = Table {
        title: "Audits".into(),
        before: vec![
            "An audit counts records again by plain backtracking. It shares the numbering of the work and the weights of symmetry with the counter, and no other code.".into(),
        ],
        headings: ["Audit", "Records picked", "Records checked", "Result"].map(String::from).into(),
        rows,
        after: vec![
            format!("The audits confirm {records} of {all}, with {} of the boards.", percent(share)),
            congruence,
        ],
    };
    Ok((table, has_failed))
}
