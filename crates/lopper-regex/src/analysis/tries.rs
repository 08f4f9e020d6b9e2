//! The graph of what the matcher tries. A node is a state with a future, and each path from a root is
//! one thing that the matcher tries on some text. The steps for a text are about as many as its paths.

use super::automaton::Automaton;
use super::budget::Budget;
use super::futures::Futures;
use super::graph::{Edge, Graph};
use super::numbering::{LOOKUP, Numbering};
use super::rules::{MATCHES, Rule};

pub struct Tries<'a> {
    pub automaton: &'a Automaton,
    pub futures: Futures,
    pub graph: Graph,
    /// The state and the future of each node. The roots come first, and there is one for each future.
    pub nodes: Vec<(usize, usize)>,
}

impl<'a> Tries<'a> {
    pub fn new(automaton: &'a Automaton, futures: Futures, budget: &Budget) -> Option<Self> {
        let mut labels = vec![Vec::new(); futures.earlier.len()];
        for letter in 0..automaton.letters.len() {
            for (later, steps) in futures.earlier.iter().enumerate() {
                labels[steps[letter].0].push((letter, later, steps[letter].1));
            }
        }
        let mut nodes = Numbering::of((0..labels.len()).map(|future| (0, future)));
        let (mut graph, mut waiting) = (Graph::default(), Vec::new());
        while let Some(&(state, future)) = nodes.items.get(graph.0.len()) {
            let mut edges = Vec::new();
            for &(letter, later, first) in &labels[future] {
                let rules = &automaton.rules[letter];
                waiting.push(automaton.states[state][letter]);
                while let Some(rule) = waiting.pop() {
                    budget.spend(1)?;
                    rules.open(rule, &futures.of_rules[first..], &mut waiting);
                    if let Rule::Go { state, take } = rules.0[rule] {
                        budget.spend(2 * LOOKUP)?;
                        let (label, to) =
                            ((letter as u32, later as u32), nodes.number((state, later)));
                        edges.push(Edge { label, to: to as u32, take: take as u32, rival: None });
                    }
                }
            }
            graph.0.push(edges);
        }
        Some(Self { automaton, futures, graph, nodes: nodes.items })
    }

    pub fn roots(&self) -> std::ops::Range<u32> {
        0..self.futures.earlier.len() as u32
    }

    /// Whether the search is sure to end in a match once it gets to this node.
    pub fn wins(&self, node: u32) -> bool {
        let (state, future) = self.nodes[node as usize];
        self.futures.outcomes[future][state] == MATCHES && !self.automaton.is_looking[state]
    }

    pub fn text(&self, path: &[Edge]) -> Vec<char> {
        path.iter().map(|edge| self.automaton.letters[edge.label.0 as usize]).collect()
    }

    /// A text that may end the whole at this node.
    pub fn ending(&self, node: u32) -> Vec<char> {
        self.futures.texts[self.nodes[node as usize].1].clone()
    }
}
