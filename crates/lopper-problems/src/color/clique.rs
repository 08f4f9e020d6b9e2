//! A large clique, found greedily. Its vertices all need different colours.

use crate::graph::Graph;
use std::cmp::Reverse;

/// About a tenth of a second, in looks at an edge.
const EFFORT: usize = 5_000_000;

/// Grows one from each vertex in turn, those with the most edges first, while the effort lasts.
pub(super) fn large(graph: &Graph) -> Vec<usize> {
    let degree = |vertex: usize| graph.neighbours(vertex).len();
    let mut seeds: Vec<usize> = (0..graph.size()).collect();
    seeds.sort_by_key(|&vertex| Reverse(degree(vertex)));
    let (mut best, mut effort) = (Vec::new(), 0);
    for seed in seeds {
        if degree(seed) < best.len() || effort > EFFORT {
            break;
        }
        let (mut clique, mut common) = (vec![seed], graph.neighbours(seed).to_vec());
        while !common.is_empty() {
            let is_cheap = effort + common.len().saturating_pow(2) <= EFFORT;
            effort += common.len() * if is_cheap { common.len() } else { 1 };
            let keeps =
                |vertex: usize| common.iter().filter(|&&other| graph.joins(vertex, other)).count();
            let promise = |&vertex: &usize| if is_cheap { keeps(vertex) } else { degree(vertex) };
            let next = common.iter().copied().max_by_key(promise).unwrap_or(seed);
            common.retain(|&other| graph.joins(next, other));
            clique.push(next);
        }
        best = std::cmp::max_by_key(clique, best, Vec::len);
    }
    best
}
