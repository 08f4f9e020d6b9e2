//! Finds how fast the paths for one text can multiply, by the criteria of Weber and Seidl.
//!
//! They multiply exponentially if a node has two different loops on one text. A *link* is a text that
//! loops at one node, leads from it to a later one, and loops there too. A chain of k links makes the
//! steps grow as the power k + 1.

use super::attack::Attack;
use super::budget::Budget;
use super::graph::{Edge, Graph, in_step, shortest_path};
use super::numbering::{LOOKUP, Numbering};
use super::rate::Rate;
use super::tries::Tries;
use std::ops::Range;

/// More rivalries than this would only take time.
const MOST_FORKS: usize = 24;

/// Two paths that compete for one text, each of which loops.
#[derive(Clone)]
pub struct Rivalry {
    /// The nodes of the two loops. They are the same if the growth is exponential.
    nodes: (u32, u32),
    pub text: Vec<char>,
    /// For each character of the text, the part of the pattern that each loop takes it with.
    pub takes: Vec<[Range<usize>; 2]>,
}

/// Rivalries that one text can have, one after another.
pub struct Chain {
    pub rate: Rate,
    pub rivalries: Vec<Rivalry>,
}

/// The pairs of nodes that two paths can be at on one text, if they began at the same node of a loop
/// and the first has stayed on it.
struct Pairs<'a> {
    tries: &'a Tries<'a>,
    budget: &'a Budget<'a>,
    components: Vec<u32>,
    /// For each component, whether it has a loop or leads to one.
    leads_to_a_loop: Vec<bool>,
    nodes: Vec<(u32, u32)>,
    graph: Graph,
    own_components: Vec<u32>,
}

/// Chains that are as bad as any, and then lesser ones. There are none if the growth is linear.
pub fn chains(tries: &Tries, budget: &Budget) -> Option<Vec<Chain>> {
    let pairs = Pairs::new(tries, budget)?;
    let mut chains = pairs.forks()?;
    if chains.is_empty() {
        chains = pairs.links()?;
    }
    let length = |chain: &Chain| {
        chain
            .rivalries
            .iter()
            .map(|it| it.text.len() + tries.ending(it.nodes.1).len())
            .sum::<usize>()
    };
    chains.sort_by_key(|chain| (std::cmp::Reverse(chain.rate), length(chain)));
    Some(chains)
}

impl<'a> Pairs<'a> {
    fn new(tries: &'a Tries, budget: &'a Budget) -> Option<Self> {
        let (edges, components) = (&tries.graph.0, tries.graph.components());
        let is_on_a_loop = |node: usize| tries.graph.is_on_a_loop(node, &components);
        let mut leads_to_a_loop = vec![false; edges.len()];
        for node in in_order(&components) {
            let leads_on =
                edges[node].iter().any(|it| leads_to_a_loop[components[it.to as usize] as usize]);
            leads_to_a_loop[components[node] as usize] |= leads_on || is_on_a_loop(node);
        }
        let starts =
            (0..edges.len()).filter(|&it| is_on_a_loop(it)).map(|it| (it as u32, it as u32));
        let mut nodes = Numbering::of(starts);
        let (graph, own_components) = Default::default();
        let mut pairs = Self {
            tries,
            budget,
            components,
            leads_to_a_loop,
            nodes: Vec::new(),
            graph,
            own_components,
        };
        while let Some(&(first, second)) = nodes.items.get(pairs.graph.0.len()) {
            let (mut own, others) = (Vec::new(), &edges[second as usize]);
            budget.spend(edges[first as usize].len() + others.len())?;
            for (one, other) in in_step(&edges[first as usize], others) {
                budget.spend(1)?;
                if pairs.component(one.to) == pairs.component(first)
                    && pairs.may_follow(second, other)
                {
                    budget.spend(2 * LOOKUP)?;
                    let rival = (!std::ptr::eq(one, other)).then_some(other.take);
                    own.push(Edge { to: nodes.number((one.to, other.to)) as u32, rival, ..*one });
                }
            }
            pairs.graph.0.push(own);
        }
        Some(Self { nodes: nodes.items, own_components: pairs.graph.components(), ..pairs })
    }

    fn component(&self, node: u32) -> usize {
        self.components[node as usize] as usize
    }

    /// Whether paths can multiply through an edge. One that enters a sure match is taken only once.
    fn may_follow(&self, from: u32, edge: &Edge) -> bool {
        let component = self.component(edge.to);
        self.leads_to_a_loop[component]
            && (component == self.component(from) || !self.tries.wins(edge.to))
    }

    fn stays(&self, pair: usize, edge: &Edge) -> bool {
        self.own_components[edge.to as usize] == self.own_components[pair]
    }

    fn rivalry(&self, pair: usize, path: &[Edge]) -> Rivalry {
        let span = |op: u32| self.tries.automaton.spans[op as usize].clone();
        let takes =
            path.iter().map(|it| [span(it.take), span(it.rival.unwrap_or(it.take))]).collect();
        Rivalry { nodes: self.nodes[pair], text: self.tries.text(path), takes }
    }

    /// The places where two paths part and meet again on one loop.
    fn forks(&self) -> Option<Vec<Chain>> {
        let (mut chains, mut seen) = (Vec::new(), Vec::new());
        for (pair, edges) in self.graph.0.iter().enumerate() {
            let is_one_node = self.nodes[pair].0 == self.nodes[pair].1;
            for edge in edges.iter().filter(|it| is_one_node && self.stays(pair, it)) {
                let Some(rival) = edge.rival.filter(|&it| it >= edge.take) else { continue };
                if seen.len() < MOST_FORKS && !seen.contains(&(edge.take, rival)) {
                    seen.push((edge.take, rival));
                    let back = self.graph.path([edge.to].into_iter(), pair as u32)?;
                    let rivalries = vec![self.rivalry(pair, &[&[*edge], &back[..]].concat())];
                    chains.push(Chain { rate: Rate::Exponential, rivalries });
                }
            }
        }
        Some(chains)
    }

    /// For each link, the longest chain that ends in it.
    fn links(&self) -> Option<Vec<Chain>> {
        // If one pair of a component has a link, all of them have.
        let mut is_seen = vec![false; self.nodes.len()];
        let mut later_loops = vec![Vec::new(); self.components.len()];
        for (pair, &(first, second)) in self.nodes.iter().enumerate() {
            let is_apart = self.component(first) != self.component(second);
            if is_apart
                && self.graph.is_on_a_loop(pair, &self.own_components)
                && !std::mem::replace(&mut is_seen[self.own_components[pair] as usize], true)
            {
                later_loops[self.component(first)].push(pair);
            }
        }
        // For each component, the longest chain that leads to it.
        let (mut chains, mut longest) =
            (Vec::<Chain>::new(), vec![None::<usize>; self.components.len()]);
        let offer = |longest: &mut Option<usize>, chain: Option<usize>, chains: &[Chain]| {
            let rate = |chain: Option<usize>| chain.map(|it| chains[it].rate);
            *longest = if rate(chain) > rate(*longest) { chain } else { *longest };
        };
        for node in in_order(&self.components).into_iter().rev() {
            let (own, mut linked) = (self.component(node as u32), Vec::new());
            let before = longest[own];
            for pair in std::mem::take(&mut later_loops[own]) {
                let later = self.component(self.nodes[pair].1);
                let link = if linked.contains(&later) { None } else { self.link(pair)? };
                let Some(link) = link else { continue };
                let mut rivalries = before.map_or(Vec::new(), |it| chains[it].rivalries.clone());
                self.budget.spend(20 * rivalries.len())?;
                rivalries.push(link);
                chains.push(Chain { rate: Rate::Power(rivalries.len() as u32 + 1), rivalries });
                offer(&mut longest[later], Some(chains.len() - 1), &chains);
                linked.push(later);
            }
            for edge in &self.tries.graph.0[node] {
                offer(&mut longest[self.component(edge.to)], before, &chains);
            }
        }
        Some(chains)
    }

    /// Looks for a third path, which goes from the first node of a pair to the second while they loop.
    fn link(&self, pair: usize) -> Option<Option<Rivalry>> {
        let (first, second) = self.nodes[pair];
        let next = &mut |(own, third): (u32, u32), found: &mut Vec<_>| {
            let (edges, others) =
                (&self.graph.0[own as usize], &self.tries.graph.0[third as usize]);
            let is_useful = |(one, other): &(&Edge, &Edge)| {
                let is_in_time = self.component(other.to) >= self.component(second);
                self.stays(pair, one) && is_in_time && self.may_follow(third, other)
            };
            found.extend(
                in_step(edges, others)
                    .filter(is_useful)
                    .map(|(one, other)| ((one.to, other.to), *one)),
            );
            self.budget.spend(edges.len() + others.len() + LOOKUP * found.len())
        };
        let path = shortest_path(vec![(pair as u32, first)], (pair as u32, second), next)?;
        Some(path.map(|path| self.rivalry(pair, &path)))
    }
}

/// The nodes, with those of lower components first.
fn in_order(components: &[u32]) -> Vec<usize> {
    let mut nodes = Vec::from_iter(0..components.len());
    nodes.sort_unstable_by_key(|&node| components[node]);
    nodes
}

impl Chain {
    /// The texts that lead through each rivalry in turn, and repeat it.
    pub fn attack(&self, tries: &Tries) -> Option<Attack> {
        let (mut sources, mut pumps) = (tries.roots(), Vec::new());
        for Rivalry { nodes: (first, second), text, .. } in &self.rivalries {
            pumps.push((tries.text(&tries.graph.path(sources, *first)?), text.clone()));
            sources = *second..second + 1;
        }
        Some(Attack::new(pumps, tries.ending(sources.start)))
    }
}
