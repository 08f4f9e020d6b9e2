//! What the rest of a text can mean to the matcher. A *future* gives each state's outcome on that rest.
//!
//! The futures are the states of a deterministic automaton that reads a text from its end. Knowing the
//! future says which choices the matcher never gets to, because an earlier one succeeds.

use super::automaton::Automaton;
use super::budget::Budget;
use super::numbering::Numbering;
use super::rules::{FAILS, MATCHES, Outcomes, Rule};

pub struct Futures {
    /// For each future, the outcomes of each state. Future 0 is that of the end of the text.
    pub outcomes: Vec<Vec<Outcomes>>,
    /// For each future and then each letter: the future with that letter before it, and where the
    /// outcomes of the letter's rules begin in `of_rules`.
    pub earlier: Vec<Vec<(usize, usize)>>,
    pub of_rules: Vec<Outcomes>,
    /// For each future, a shortest text that has it.
    pub texts: Vec<Vec<char>>,
}

impl Automaton {
    /// The outcomes of each state before a letter, which are appended to `of_rules` on the way.
    fn before(
        &self,
        letter: usize,
        later: &[Outcomes],
        of_rules: &mut Vec<Outcomes>,
    ) -> Vec<Outcomes> {
        let first = of_rules.len();
        self.rules[letter].evaluate(later, of_rules);
        self.states.iter().map(|rules| of_rules[first + rules[letter]]).collect()
    }

    fn cost_of_a_future(&self) -> usize {
        self.rules.iter().map(|rules| rules.0.len() + self.states.len() / 2 + 20).sum()
    }
}

impl Futures {
    pub fn all(automaton: &Automaton, budget: &Budget) -> Option<Self> {
        let end = automaton.before(automaton.letters.len(), &[], &mut Vec::new());
        let (mut futures, mut texts) = (Numbering::of([end]), vec![Vec::new()]);
        let (mut earlier, mut of_rules) = (Vec::<Vec<_>>::new(), Vec::new());
        while let Some(later) = futures.items.get(earlier.len()).cloned() {
            budget.spend(automaton.cost_of_a_future())?;
            let step = |(letter, &character): (usize, &char)| {
                let first = of_rules.len();
                let future = futures.number(automaton.before(letter, &later, &mut of_rules));
                if future == texts.len() {
                    texts.push([&[character], &texts[earlier.len()][..]].concat());
                }
                (future, first)
            };
            let steps = automaton.letters.iter().enumerate().map(step).collect();
            earlier.push(steps);
        }
        Some(Self { outcomes: futures.items, earlier, of_rules, texts })
    }

    /// One future that stands for all. A state may have any outcome in it, unless it soon proves not to.
    pub fn any(automaton: &Automaton, budget: &Budget) -> Option<Self> {
        const ROUNDS: usize = 4;
        let cuts =
            automaton.rules.iter().flat_map(|it| &it.0).any(|it| matches!(it, Rule::Leave(_)));
        let mut outcomes =
            vec![if cuts { Outcomes::MAX } else { FAILS | MATCHES }; automaton.states.len()];
        let (mut earlier, mut of_rules) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            budget.spend(automaton.cost_of_a_future())?;
            let mut union = automaton.before(automaton.letters.len(), &[], &mut Vec::new());
            (earlier, of_rules) = Default::default();
            for letter in 0..automaton.letters.len() {
                earlier.push((0, of_rules.len()));
                let own = automaton.before(letter, &outcomes, &mut of_rules);
                union.iter_mut().zip(own).for_each(|(all, own)| *all |= own);
            }
            outcomes = union;
        }
        Some(Self {
            outcomes: vec![outcomes],
            earlier: vec![earlier],
            of_rules,
            texts: vec![Vec::new()],
        })
    }

    /// Whether two automata over the same letters find a match in the same texts.
    pub fn accept_alike(&self, other: &Self, budget: &Budget) -> Option<bool> {
        let (mut pairs, mut done) = (Numbering::of([(0, 0)]), 0);
        while let Some(&(one, two)) = pairs.items.get(done) {
            if self.outcomes[one][0] != other.outcomes[two][0] {
                return Some(false);
            }
            budget.spend(4 * self.earlier[one].len())?;
            for (first, second) in self.earlier[one].iter().zip(&other.earlier[two]) {
                pairs.number((first.0, second.0));
            }
            done += 1;
        }
        Some(true)
    }
}
