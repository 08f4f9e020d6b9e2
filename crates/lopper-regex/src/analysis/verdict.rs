//! Reaches a verdict: an upper bound from the automaton, and a lower bound from counted steps.

use super::ambiguity::{Chain, Rivalry, chains};
use super::attack::Attack;
use super::automaton::Automaton;
use super::budget::Budget;
use super::futures::Futures;
use super::meter::{Curve, Meter};
use super::rate::{LINEAR, Rate};
use super::surge::{Surge, Suspect};
use super::tries::Tries;
use crate::syntax::{ENDLESS, Kind, Node, Syntax};

/// Counts up to the first of these are written out. If the automaton is then too large, the second is used.
pub const LARGEST_COUNTS: [usize; 2] = [1000, 4];

/// The work for one automaton or graph: at first, and once nothing quicker has decided.
const QUICK: usize = 1_500_000;
const THOROUGH: usize = 40_000_000;

/// The most attacks that are tried from one graph.
const MOST_ATTACKS: usize = 12;

/// A pattern whose rough graph has this many paths at once is not called linear unless the exact one clears it.
const ALARMING: f32 = 1e6;

/// What makes a search slow.
pub enum Cause {
    Rivalries(Vec<Rivalry>),
    /// The blow-up ends, but only after very many steps.
    Surge(Surge),
    /// The text was found by trial, with no help from the automaton.
    Unknown,
}

pub struct Evidence {
    pub rate: Rate,
    pub curve: Curve,
    pub cause: Cause,
}

#[derive(Default)]
pub struct Verdict {
    /// No text makes the steps grow faster than this.
    pub bound: Option<Rate>,
    /// The worst growth that has been shown, unless that is linear.
    pub evidence: Option<Evidence>,
    /// Whether the pattern has a part that the automaton cannot follow exactly.
    pub is_beyond: bool,
    /// A character of each kind that the pattern tells apart.
    pub letters: Vec<char>,
}

struct Judge<'a> {
    meter: &'a Meter<'a>,
    /// With this many copies of a pump, no count of the pattern can pass for a loop.
    reach: usize,
    verdict: Verdict,
    tried: Vec<Attack>,
}

impl Verdict {
    pub fn of(syntax: &Syntax, meter: &Meter) -> Self {
        let width = |it: &Node| match it.kind {
            Kind::Repeat { min, max: ENDLESS, .. } => min,
            Kind::Repeat { max, .. } => {
                if it.width.1 == ENDLESS {
                    max
                } else {
                    it.width.1
                }
            }
            _ => 1,
        };
        let reach =
            8 * syntax.root.all().into_iter().map(width).fold(1, usize::max).min(LARGEST_COUNTS[0]);
        let mut judge = Judge { meter, reach, verdict: Self::default(), tried: Vec::new() };
        for largest_count in LARGEST_COUNTS {
            let automaton =
                Automaton::new(syntax, largest_count, None, &meter.budget.share(THOROUGH / 4));
            automaton.inspect(|automaton| judge.examine(automaton));
            if judge.verdict.is_settled() {
                break;
            }
        }
        if !judge.verdict.is_settled() && judge.verdict.evidence.is_none() {
            judge.try_runs();
        }
        judge.verdict
    }

    pub fn shown(&self) -> Rate {
        self.evidence.as_ref().map_or(LINEAR, |it| it.rate)
    }

    pub fn is_settled(&self) -> bool {
        self.shown() >= self.bound.unwrap_or(Rate::Exponential)
    }
}

impl Judge<'_> {
    fn examine(&mut self, automaton: &Automaton) {
        let budget = self.meter.budget;
        self.verdict.is_beyond |= !automaton.is_exact && self.tried.is_empty();
        self.verdict.letters.clone_from(&automaton.letters);
        let graph = |futures: fn(&Automaton, &Budget) -> Option<Futures>, work| {
            let budget = budget.share(work);
            let tries = Tries::new(automaton, futures(automaton, &budget)?, &budget)?;
            Some((chains(&tries, &budget), tries))
        };
        // The rough graph knows no future. It is small, and is enough to prove most patterns linear.
        let rough = graph(Futures::any, THOROUGH / 4);
        rough.iter().for_each(|it| self.take_bound(it));
        let mut is_done = false;
        for work in [QUICK, THOROUGH] {
            if !self.verdict.is_settled() && !is_done {
                let exact = graph(Futures::all, work).filter(|it| it.0.is_some());
                is_done = exact.inspect(|it| self.weigh(it, automaton.is_exact)).is_some();
            }
            rough.iter().for_each(|it| self.weigh(it, false));
        }
        if let Some((_, rough)) = rough.filter(|_| self.verdict.shown() != Rate::Exponential) {
            self.look_for_a_surge(&rough);
        }
    }

    /// The rough graph clears most patterns. Only the exact one knows how a slow text must end.
    fn look_for_a_surge(&mut self, rough: &Tries) {
        let (automaton, meter, known) = (rough.automaton, self.meter, self.verdict.shown());
        let confirm = |suspect: &Suspect| suspect.confirm(&automaton.letters, known, meter);
        let Some(suspect) = Suspect::new(rough, known, meter.budget) else { return };
        let mut found = confirm(&suspect);
        if found.is_none() && suspect.paths >= ALARMING {
            let budget = meter.budget.share(THOROUGH);
            match Futures::all(automaton, &budget).and_then(|it| Tries::new(automaton, it, &budget))
            {
                Some(exact) => {
                    found = Suspect::new(&exact, known, meter.budget).as_ref().and_then(confirm)
                }
                None if known == LINEAR => self.verdict.bound = None,
                None => {}
            }
        }
        if let Some((curve, surge)) = found {
            self.verdict.evidence =
                Some(Evidence { rate: curve.rate, curve, cause: Cause::Surge(surge) });
        }
    }

    /// Tries a run of each letter, which is all that is left if the automaton suggests no slow text.
    fn try_runs(&mut self) {
        let letters = &self.verdict.letters;
        for &letter in letters.iter().take(MOST_ATTACKS) {
            let run = Attack::new(vec![(Vec::new(), vec![letter])], Vec::new());
            let attack = self.meter.sharpened(&run, letters, 12);
            let curve = self.meter.curve(&attack, Rate::Exponential, self.reach);
            if curve.rate > self.verdict.shown() {
                self.verdict.evidence =
                    Some(Evidence { rate: curve.rate, curve, cause: Cause::Unknown });
            }
        }
    }

    fn take_bound(&mut self, (chains, tries): &(Option<Vec<Chain>>, Tries)) {
        if let Some(chains) = chains.as_ref().filter(|_| tries.automaton.is_upper_bound) {
            let worst = chains.first().map_or(LINEAR, |it| it.rate);
            self.verdict.bound = Some(self.verdict.bound.map_or(worst, |it| it.min(worst)));
        }
    }

    /// Tries the attacks of a graph. If it is exact, its worst attack is a proof by itself.
    fn weigh(&mut self, graph: &(Option<Vec<Chain>>, Tries), is_exact: bool) {
        self.take_bound(graph);
        let (Some(chains), tries) = graph else { return };
        for chain in chains.iter().take(MOST_ATTACKS) {
            if self.verdict.is_settled() {
                return;
            }
            let Some(attack) = chain.attack(tries) else { continue };
            let curve = if is_exact {
                self.meter.curve(&attack, chain.rate, 1)
            } else if self.tried.contains(&attack) {
                continue;
            } else {
                self.tried.push(attack.clone());
                let attack = self.meter.sharpened(&attack, &tries.automaton.letters, 12);
                self.meter.curve(
                    &attack,
                    self.verdict.bound.unwrap_or(Rate::Exponential),
                    self.reach,
                )
            };
            let rate = if is_exact { chain.rate } else { curve.rate };
            if rate > self.verdict.shown() {
                let cause = Cause::Rivalries(chain.rivalries.clone());
                self.verdict.evidence = Some(Evidence { rate, curve, cause });
            }
        }
    }
}
