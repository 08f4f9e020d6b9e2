//! Looks for a pattern that matches the same texts in linear time, by making small edits.
//!
//! An edit is only a guess. It is kept if the two automata accept the same texts, and if fewer parts
//! compete after it. So no edit has to be right in general.

mod agreement;
mod edits;

use super::ambiguity::{Chain, chains};
use super::automaton::Automaton;
use super::budget::Budget;
use super::futures::Futures;
use super::meter::Meter;
use super::rate::{LINEAR, Rate};
use super::tries::Tries;
use super::verdict::{LARGEST_COUNTS, Verdict};
use crate::anchor::Breaks;
use crate::class::{Class, Member};
use crate::pattern::Pattern;
use crate::syntax::{AtomicKind, Greed, Kind, Node, Syntax};
use crate::{Dialect, Regex};
use agreement::{Agreement, Samples};
use lopper_model::IsDue;
use std::ops::Range;
use std::sync::Arc;

const WORK: usize = 4_000_000;
const MOST_EDITS: usize = 8;

pub struct Repair {
    /// As the user's own pattern was written.
    pub source: String,
    /// What it has in common with that.
    pub note: String,
    pub regex: Regex,
}

/// A pattern on the way to a repair.
struct Draft {
    pattern: Vec<char>,
    syntax: Syntax,
    rate: Rate,
    /// The pairs of parts that compete.
    rivals: Vec<[Range<usize>; 2]>,
    agreement: Agreement,
}

struct Mender<'a> {
    pattern: &'a Pattern,
    original: &'a Tries<'a>,
    samples: Samples<'a>,
    budget: &'a Budget<'a>,
}

pub fn find(pattern: &Pattern, mut syntax: Syntax, regex: &Regex, is_due: IsDue) -> Option<Repair> {
    let budget = &Budget::new(WORK, is_due);
    // An edit may tell the characters that end a line from the others.
    let breaks = Breaks::Java
        .characters()
        .chars()
        .filter(|&it| it == '\n' || pattern.dialect != Dialect::Python);
    syntax.classes.extend(breaks.map(|it| Class::of(Member::only(it))));
    let automaton =
        Automaton::new(&syntax, LARGEST_COUNTS[0], None, budget).filter(|it| it.is_exact)?;
    let original = &Tries::new(&automaton, Futures::all(&automaton, budget)?, budget)?;
    let mender = Mender { pattern, original, samples: Samples::new(original, regex), budget };
    let (rate, rivals) = rivals(&chains(original, budget)?);
    let mut draft = Draft {
        pattern: pattern.characters().into(),
        syntax,
        rate,
        rivals,
        agreement: Agreement::FULL,
    };
    for _ in 0..MOST_EDITS {
        draft = mender.improved(&draft)?;
        if draft.rate == LINEAR {
            return mender.checked(&draft, is_due);
        }
    }
    None
}

fn rivals(chains: &[Chain]) -> (Rate, Vec<[Range<usize>; 2]>) {
    let mut rivals = Vec::new();
    for pair in chains.iter().filter_map(|it| it.rivalries.last()).flat_map(|it| &it.takes) {
        rivals.extend((!rivals.contains(pair)).then(|| pair.clone()));
    }
    (chains.first().map_or(LINEAR, |it| it.rate), rivals)
}

impl Draft {
    fn badness(&self) -> (Rate, usize) {
        (self.rate, self.rivals.len())
    }
}

impl Mender<'_> {
    /// The best of the edits that help. One that keeps more of the matches is better.
    fn improved(&self, draft: &Draft) -> Option<Draft> {
        let mut best: Option<Draft> = None;
        for pattern in edits::of(&draft.pattern, &draft.syntax, &draft.rivals) {
            let limit = best.as_ref().filter(|it| it.agreement == draft.agreement).unwrap_or(draft);
            if limit.rate == LINEAR || self.budget.spend(20 * pattern.len()).is_none() {
                break;
            }
            let rank = |it: &Draft| (std::cmp::Reverse(it.agreement), it.badness());
            let other = self.draft(pattern, limit.badness());
            best = best.into_iter().chain(other).min_by_key(rank);
        }
        best
    }

    /// A pattern, if it matches the same texts and is less bad than `limit`.
    fn draft(&self, pattern: Vec<char>, limit: (Rate, usize)) -> Option<Draft> {
        let (syntax, program) = self.pattern.compile(&pattern).ok()?;
        let (budget, letters) = (&self.budget.share(WORK / 3), &self.original.automaton.letters);
        let automaton = Automaton::new(&syntax, LARGEST_COUNTS[0], Some(letters), budget)?;
        let futures = Futures::all(&automaton, budget).filter(|_| automaton.is_exact)?;
        self.original.futures.accept_alike(&futures, budget)?.then_some(())?;
        let (rate, rivals) = rivals(&chains(&Tries::new(&automaton, futures, budget)?, budget)?);
        ((rate, rivals.len()) < limit).then_some(())?;
        let agreement = self.samples.agreement(&Regex(Arc::new(program)), agreement::FEW);
        Some(Draft { pattern, syntax, rate, rivals, agreement })
    }

    /// Checks the last draft afresh, with letters that tell apart the classes of both patterns.
    fn checked(&self, draft: &Draft, is_due: IsDue) -> Option<Repair> {
        let budget = &Budget::new(4 * WORK, is_due);
        let (before, _) = self.pattern.compile(self.pattern.characters()).ok()?;
        let mut both = before.clone();
        both.classes
            .extend(draft.syntax.classes.iter().filter(|it| !before.classes.contains(it)).cloned());
        let original = Automaton::new(&both, LARGEST_COUNTS[0], None, budget)?;
        let repaired =
            Automaton::new(&draft.syntax, LARGEST_COUNTS[0], Some(&original.letters), budget)?;
        Futures::all(&original, budget)?
            .accept_alike(&Futures::all(&repaired, budget)?, budget)?
            .then_some(())?;
        let regex = &Regex(Arc::new(self.pattern.compile(&draft.pattern).ok()?.1));
        let verdict = Verdict::of(&draft.syntax, &Meter { regex, budget });
        (verdict.is_settled() && verdict.shown() == LINEAR).then_some(())?;

        let mut note = self.samples.agreement(regex, agreement::MANY).in_words();
        let is_atomic = |it: &Node| {
            matches!(
                it.kind,
                Kind::Repeat { greed: Greed::Possessive, .. }
                    | Kind::Atomic { atomic: AtomicKind::Group, .. }
            )
        };
        if self.pattern.dialect == Dialect::Python
            && draft.syntax.root.all().into_iter().any(is_atomic)
        {
            note += " It needs Python 3.11 or later.";
        }
        Some(Repair {
            source: self.pattern.pasted.with(&draft.pattern),
            note,
            regex: regex.clone(),
        })
    }
}
