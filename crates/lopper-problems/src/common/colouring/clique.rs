//! Finds a large clique. Its vertices all need different colours, so its size is a lower bound.
//!
//! The search has two phases: [`greedy`] builds a clique, and [`improved`] enlarges it by tabu search.

use super::constraints::Constraints;
use std::cmp::Reverse;

/// The work of the greedy phase, in tests of an edge.
const GREEDY_WORK: usize = 5_000_000;

/// A graph of up to this many vertices gets an adjacency matrix, which takes at most 2 MB.
const MOST_IN_MATRIX: usize = 4096;

/// The work of the tabu search, in looks at a vertex. It takes about a tenth of a second.
const TABU_WORK: usize = 40_000_000;

/// And it makes no more steps than this for each vertex that could be in a larger clique.
const STEPS_PER_VERTEX: usize = 100;

/// The steps for which a vertex that has left the clique may not return.
const TABU_TENURE: usize = 7;

/// After this many steps with no gain, the search restarts from a random vertex.
const RESTART_INTERVAL: usize = 60;

/// Grows a clique from each vertex in turn, highest degree first, for as long as its work lasts.
///
/// Returns the largest, in the order in which its vertices were added.
pub fn greedy(graph: &Constraints) -> Vec<usize> {
    let matrix = Matrix::new(graph);
    let are_adjacent = |vertex, other| match &matrix {
        Some(matrix) => matrix.has(vertex, other),
        None => graph.are_adjacent(vertex, other),
    };
    let mut seeds: Vec<usize> = graph.vertices().collect();
    seeds.sort_by_key(|&vertex| Reverse(graph.degree(vertex)));
    let (mut best, mut work) = (Vec::new(), 0);
    for seed in seeds {
        if graph.degree(seed) < best.len() || work > GREEDY_WORK {
            break;
        }
        let (mut clique, mut candidates) = (vec![seed], Vec::from_iter(graph.neighbours(seed)));
        while !candidates.is_empty() {
            // The best vertex keeps the most candidates. Where that is dear to count, its degree does.
            let is_cheap = work + candidates.len().saturating_pow(2) <= GREEDY_WORK;
            work += candidates.len() * if is_cheap { candidates.len() } else { 1 };
            let score = |&vertex: &usize| match is_cheap {
                true => candidates.iter().filter(|&&other| are_adjacent(vertex, other)).count(),
                false => graph.degree(vertex),
            };
            let next = candidates.iter().copied().max_by_key(score).unwrap_or(seed);
            candidates.retain(|&other| are_adjacent(next, other));
            clique.push(next);
        }
        best = std::cmp::max_by_key(clique, best, Vec::len);
    }
    best
}

/// A larger clique than `best` if a tabu search finds one before `stop` says so, and otherwise `best`.
///
/// Each step adds the vertex with the most neighbours in the clique, and drops the members that are
/// not adjacent to it.
pub fn improved(graph: &Constraints, mut best: Vec<usize>, stop: &dyn Fn() -> bool) -> Vec<usize> {
    // Every vertex of a clique larger than k is in the k-core. An empty core proves `best` maximum.
    let core = |size: usize| graph.core(&|_| size).0;
    let (mut candidates, mut clique) = (core(best.len()), Vec::<usize>::new());
    let count = graph.vertices().len();
    // For each vertex: its neighbours in the clique, and the first step at which it may be added.
    let (mut adjacent, mut tabu_until) = (vec![0; count], vec![0; count]);
    let (mut rng, mut last_gain) = (fastrand::Rng::with_seed(0), 0);
    let steps = (TABU_WORK / candidates.len().max(1)).min(STEPS_PER_VERTEX * candidates.len());
    for step in 0..steps {
        if candidates.is_empty() || step % RESTART_INTERVAL == RESTART_INTERVAL - 1 && stop() {
            break;
        }
        let is_restart = step > last_gain + RESTART_INTERVAL;
        let (mut next, mut most, mut ties) = (None, 0, 0);
        for &vertex in &candidates {
            let score = if is_restart { 0 } else { adjacent[vertex] };
            if score >= most && tabu_until[vertex] <= step {
                ties = if score > most { 1 } else { ties + 1 };
                (most, next) = (score, if rng.u32(..ties) == 0 { Some(vertex) } else { next });
            }
        }
        let Some(next) = next else { continue };
        for member in clique.extract_if(.., |&mut member| !graph.are_adjacent(next, member)) {
            graph.neighbours(member).for_each(|other| adjacent[other] -= 1);
            tabu_until[member] = step + TABU_TENURE;
        }
        graph.neighbours(next).for_each(|other| adjacent[other] += 1);
        clique.push(next);
        tabu_until[next] = usize::MAX;
        if is_restart || clique.len() > best.len() {
            last_gain = step;
        }
        if clique.len() > best.len() {
            best.clone_from(&clique);
            candidates = core(best.len());
        }
    }
    best
}

/// An adjacency matrix, with a bit for each pair of vertices.
struct Matrix {
    words_per_row: usize,
    bits: Vec<u64>,
}

impl Matrix {
    fn new(graph: &Constraints) -> Option<Self> {
        let count = Some(graph.vertices().len()).filter(|&count| count <= MOST_IN_MATRIX)?;
        let words_per_row = count.div_ceil(64);
        let mut bits = vec![0; count * words_per_row];
        for vertex in graph.vertices() {
            for other in graph.neighbours(vertex) {
                bits[vertex * words_per_row + other / 64] |= 1 << (other % 64);
            }
        }
        Some(Self { words_per_row, bits })
    }

    #[inline]
    fn has(&self, vertex: usize, other: usize) -> bool {
        self.bits[vertex * self.words_per_row + other / 64] >> (other % 64) & 1 == 1
    }
}
