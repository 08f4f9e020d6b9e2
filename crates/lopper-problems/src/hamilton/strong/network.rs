//! A graph whose edges are numbered, and what can be told from its form alone.

use crate::common::graph::Graph;

#[derive(Debug)]
pub(super) struct Network {
    /// The ends of each edge, the lower first.
    pub ends: Vec<[usize; 2]>,
    /// For each vertex: its neighbours in ascending order, each with the edge that leads to it.
    pub links: Vec<Vec<(usize, usize)>>,
}

/// Why no cycle can pass through all the vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::hamilton) enum Split {
    /// This vertex cannot be reached from the first.
    Unreached(usize),
    /// Without this vertex the graph falls apart, so a cycle would pass through it twice.
    CutVertex(usize),
}

impl Network {
    pub fn new(graph: &Graph) -> Self {
        let (mut ends, mut links) = (Vec::new(), vec![Vec::new(); graph.size()]);
        for from in 0..graph.size() {
            for &to in graph.neighbours(from).iter().filter(|&&to| from < to) {
                links[from].push((to, ends.len()));
                links[to].push((from, ends.len()));
                ends.push([from, to]);
            }
        }
        Self { ends, links }
    }

    pub fn edge(&self, from: usize, to: usize) -> Option<usize> {
        let links = &self.links[from];
        links.binary_search_by_key(&to, |link| link.0).ok().map(|place| links[place].1)
    }

    /// Hopcroft and Tarjan's search for a cut vertex, along the edges that are usable.
    pub fn split(&self, is_usable: impl Fn(usize) -> bool) -> Option<Split> {
        // Vertices are numbered from 1 as they are found. An entry of the stack is a vertex, its next
        // link, and the lowest number that its subtree has an edge to.
        let (mut numbers, mut found) = (vec![0; self.links.len()], 1);
        *numbers.first_mut()? = 1;
        let mut stack = vec![(0, 0, 1)];
        while let Some((vertex, link, lowest)) = stack.last_mut() {
            let Some(&(other, edge)) = self.links[*vertex].get(*link) else {
                let (_, _, below) = stack.pop()?;
                match stack.last_mut() {
                    Some((0, ..)) | None => {}
                    Some((parent, ..)) if below >= numbers[*parent] => {
                        return Some(Split::CutVertex(*parent));
                    }
                    Some((.., lowest)) => *lowest = below.min(*lowest),
                }
                continue;
            };
            *link += 1;
            match numbers[other] {
                _ if !is_usable(edge) => {}
                0 if *vertex == 0 && found > 1 => return Some(Split::CutVertex(0)),
                0 => {
                    found += 1;
                    numbers[other] = found;
                    stack.push((other, 0, found));
                }
                number => *lowest = number.min(*lowest),
            }
        }
        numbers.iter().position(|&number| number == 0).map(Split::Unreached)
    }

    /// If the graph is connected and every edge joins its two sides: the vertices of each, the smaller
    /// side first.
    pub fn sides(&self) -> Option<[Vec<usize>; 2]> {
        let mut side_of = vec![None; self.links.len()];
        *side_of.first_mut()? = Some(0);
        let (mut sides, mut stack) = ([Vec::new(), Vec::new()], vec![(0, 0)]);
        while let Some((vertex, side)) = stack.pop() {
            sides[side].push(vertex);
            for &(other, _) in &self.links[vertex] {
                match side_of[other].replace(1 - side) {
                    None => stack.push((other, 1 - side)),
                    Some(own) if own == side => return None,
                    Some(_) => {}
                }
            }
        }
        sides.sort_by_key(Vec::len);
        side_of.iter().all(Option::is_some).then_some(sides)
    }
}
