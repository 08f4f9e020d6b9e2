//! A graph with labelled edges, its strongly connected components and its shortest paths.

use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::collections::hash_map::Entry;

#[derive(Clone, Copy)]
pub struct Edge {
    /// A letter, and the future after it.
    pub label: (u32, u32),
    pub to: u32,
    /// The op that takes the letter.
    pub take: u32,
    /// In a graph of pairs: the other path's op, unless both paths take the same edge.
    pub rival: Option<u32>,
}

/// The edges from each node, in the order of their labels.
#[derive(Default)]
pub struct Graph(pub Vec<Vec<Edge>>);

/// Each edge of `first` with each edge of `second` that has its label.
pub fn in_step<'a>(
    first: &'a [Edge],
    second: &'a [Edge],
) -> impl Iterator<Item = (&'a Edge, &'a Edge)> {
    let mut rest = second;
    first.iter().flat_map(move |one| {
        rest = &rest[rest.iter().take_while(|it| it.label < one.label).count()..];
        rest.iter().take_while(|it| it.label == one.label).map(move |other| (one, other))
    })
}

impl Graph {
    /// The component of each node, by Tarjan's method. An edge never leads to a higher number.
    pub fn components(&self) -> Vec<u32> {
        const NONE: u32 = u32::MAX;
        let size = self.0.len();
        let (mut components, mut order, mut low) =
            (vec![NONE; size], vec![NONE; size], vec![0; size]);
        let (mut open, mut count, mut seen) = (Vec::new(), 0, 0);
        for root in 0..size {
            let mut path = Vec::from_iter((order[root] == NONE).then_some((root, 0)));
            while let Some((node, edge)) = path.pop() {
                if edge == 0 {
                    (order[node], low[node], seen) = (seen, seen, seen + 1);
                    open.push(node);
                }
                if let Some(next) = self.0[node].get(edge).map(|it| it.to as usize) {
                    path.push((node, edge + 1));
                    if order[next] == NONE {
                        path.push((next, 0));
                    } else if components[next] == NONE {
                        low[node] = low[node].min(order[next]);
                    }
                } else if low[node] == order[node] {
                    while let Some(member) = open.pop_if(|it| order[*it] >= order[node]) {
                        components[member] = count;
                    }
                    count += 1;
                } else if let Some(&(parent, _)) = path.last() {
                    low[parent] = low[parent].min(low[node]);
                }
            }
        }
        components
    }

    /// Whether an edge from this node stays in its component.
    pub fn is_on_a_loop(&self, node: usize, components: &[u32]) -> bool {
        self.0[node].iter().any(|it| components[it.to as usize] == components[node])
    }

    /// A shortest path from one of the sources to the goal.
    pub fn path(&self, sources: impl Iterator<Item = u32>, goal: u32) -> Option<Vec<Edge>> {
        let next = &mut |(node, _), found: &mut Vec<_>| {
            found.extend(self.0[node as usize].iter().map(|edge| ((edge.to, 0), *edge)));
            Some(())
        };
        shortest_path(sources.map(|it| (it, 0)).collect(), (goal, 0), next).flatten()
    }
}

/// A node of a graph, or one of each of two graphs.
pub type Place = (u32, u32);

/// Adds the places that follow one, or gives up.
pub type Successors<'a> = &'a mut dyn FnMut(Place, &mut Vec<(Place, Edge)>) -> Option<()>;

/// A breadth-first search. The outer `None` means that `next` gave up.
pub fn shortest_path(
    sources: Vec<Place>,
    goal: Place,
    next: Successors,
) -> Option<Option<Vec<Edge>>> {
    let mut reached: FxHashMap<Place, Option<(Place, Edge)>> =
        sources.iter().map(|&it| (it, None)).collect();
    let (mut waiting, mut found) = (VecDeque::from(sources), Vec::new());
    while !reached.contains_key(&goal) {
        let Some(place) = waiting.pop_front() else { return Some(None) };
        next(place, &mut found)?;
        for (later, edge) in found.drain(..) {
            if let Entry::Vacant(entry) = reached.entry(later) {
                entry.insert(Some((place, edge)));
                waiting.push_back(later);
            }
        }
    }
    let back = std::iter::successors(reached[&goal], |(before, _)| reached[before]);
    let mut path = Vec::from_iter(back.map(|(_, edge)| edge));
    path.reverse();
    Some(Some(path))
}
