//! Tests whether two patterns that match the same texts also find the same matches and groups in them.

use crate::Regex;
use crate::analysis::tries::Tries;
use fastrand::Rng;
use lopper::Search;
use lopper_model::text::grouped;
use std::cell::RefCell;
use std::ops::{ControlFlow, Range};

/// How many texts an edit is tested on, and how many the finished repair.
pub const FEW: usize = 60;
pub const MANY: usize = 1000;

/// What two patterns have in common, with what matters most first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Agreement {
    every_match: bool,
    /// The place of the first match, and its groups.
    span: bool,
    groups: bool,
}

/// The groups of each match.
type Matches = Vec<Vec<Option<Range<usize>>>>;

/// Random texts that mostly match, each with what the original pattern finds in it.
pub struct Samples<'a> {
    tries: &'a Tries<'a>,
    regex: &'a Regex,
    made: RefCell<Vec<(Vec<char>, Matches)>>,
}

fn matches(regex: &Regex, text: &[char]) -> Matches {
    let (matching, mut all) = (regex.in_characters(text.into(), true).quickest(), Vec::new());
    let _ = Search::new(&matching).for_each(|solution| {
        all.push(matching.groups(&solution.state).collect());
        ControlFlow::Continue(())
    });
    all
}

impl<'a> Samples<'a> {
    pub fn new(tries: &'a Tries, regex: &'a Regex) -> Self {
        Self { tries, regex, made: RefCell::default() }
    }

    /// One or two random walks along the way to a match, perhaps with a letter changed.
    fn text(&self, seed: usize) -> Vec<char> {
        let (tries, mut random, mut text) = (self.tries, Rng::with_seed(seed as u64), Vec::new());
        for _ in 0..[1, 1, 2][seed % 3] {
            let roots = Vec::from_iter(tries.roots().filter(|&it| tries.wins(it)));
            let Some(mut node) = random.choice(roots) else { break };
            for _ in 0..random.usize(..4 + seed % 13) {
                let onwards = Vec::from_iter(
                    tries.graph.0[node as usize].iter().filter(|it| tries.wins(it.to)),
                );
                let Some(edge) = random.choice(onwards) else { break };
                text.extend(tries.text(&[*edge]));
                node = edge.to;
            }
            text.extend(tries.ending(node));
        }
        if seed % 4 == 3 {
            let letter = random.choice(&tries.automaton.letters);
            letter.inspect(|&&letter| text.insert(random.usize(..=text.len()), letter));
        }
        text
    }

    pub fn agreement(&self, other: &Regex, count: usize) -> Agreement {
        let (mut made, mut least) = (self.made.borrow_mut(), Agreement::FULL);
        let has_groups = self.regex.0.names.len() > 1;
        for seed in 0..count {
            if made.len() == seed {
                let text = self.text(seed);
                made.push((text.clone(), matches(self.regex, &text)));
            }
            let (own, others) = (&made[seed].1, &matches(other, &made[seed].0));
            let span = |all: &Matches| all.first().map(|groups| groups[0].clone());
            let groups = |all: &Matches| all.first().map(|groups| groups[1..].to_vec());
            least.every_match &= own == others;
            least.span &= span(own) == span(others);
            least.groups &= groups(own) == groups(others);
            if !least.span && (!least.groups || !has_groups) {
                return Agreement { groups: false, ..least };
            }
        }
        least
    }
}

impl Agreement {
    pub const FULL: Self = Self { every_match: true, span: true, groups: true };

    pub fn in_words(self) -> String {
        let tested = format!("On {} test texts it also found the same", grouped(MANY));
        let rest = match (self.every_match, self.span, self.groups) {
            (true, ..) => format!("{tested} matches and groups."),
            (_, true, true) => {
                format!("{tested} first match and groups, but later matches can differ.")
            }
            (_, true, _) => format!("{tested} first match, but its groups can differ."),
            (.., true) => format!("{tested} groups, but the whole match can differ."),
            _ => "But the match can start or end elsewhere, so use it only to test a text.".into(),
        };
        format!("It is proved to find a match in just the same texts. {rest}")
    }
}
