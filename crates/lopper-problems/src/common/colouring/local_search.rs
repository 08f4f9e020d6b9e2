//! A local search among partial colourings that break no constraint.
//!
//! Uncoloured vertices wait in a queue. The first takes the colour where its conflicts weigh least,
//! and the vertices in conflict lose their colours and join the queue. A vertex gains weight each
//! time that happens to it. This is the conflict optimiser of Crombez, da Fonseca, Gerard and
//! Gonzalez-Lorenzo (2022).

use super::budget::Budget;
use super::constraints::{Constraints, UNCOLOURED};
use lopper::Stop;
use std::cmp::Reverse;
use std::collections::VecDeque;

/// The moves between two looks at the limits.
const SLICE: u64 = 64;

/// A colour's cost is raised by up to this many times itself, at random. With 0.5 or 4, the hardest
/// Toronto instance takes over ten times the moves.
const NOISE: f32 = 1.8;

/// A vertex's weight grows as this power of the times that it has been queued.
const GROWTH: f32 = 1.1;

pub struct ConflictOptimiser<'a> {
    constraints: &'a Constraints,
    colour_of: Vec<usize>,
    /// For each colour: its vertices, and the sum of their sizes. Only capacities need these.
    classes: Vec<Vec<usize>>,
    loads: Vec<u64>,
    queue: VecDeque<usize>,
    times_queued: Vec<u32>,
    weights: Vec<f32>,
    /// For each colour, the weight and the size of the current vertex's neighbours that have it.
    conflicts: Vec<(f32, u64)>,
    rng: fastrand::Rng,
}

impl<'a> ConflictOptimiser<'a> {
    /// Colours only these vertices. Each begins with its colour in `start`, if that is among the
    /// first `colours`.
    pub fn new(
        constraints: &'a Constraints,
        colours: usize,
        vertices: &[usize],
        start: Option<&[usize]>,
        seed: u64,
    ) -> Self {
        let count = constraints.vertices().len();
        let mut search = Self {
            constraints,
            colour_of: vec![UNCOLOURED; count],
            classes: vec![Vec::new(); colours],
            loads: vec![0; colours],
            queue: VecDeque::new(),
            times_queued: vec![0; count],
            weights: vec![1.0; count],
            conflicts: vec![(0.0, 0); colours],
            rng: fastrand::Rng::with_seed(seed),
        };
        let mut vertices = vertices.to_vec();
        vertices.sort_by_key(|&vertex| Reverse(constraints.degree(vertex)));
        for vertex in vertices {
            match start.map(|start| start[vertex]).filter(|&colour| colour < colours) {
                Some(colour) => search.assign(vertex, colour),
                None => search.queue.push_back(vertex),
            }
        }
        search
    }

    /// Makes up to this many moves, and tells whether every vertex then has a colour.
    pub fn run(&mut self, mut moves: u64, budget: &mut Budget) -> Result<bool, Stop> {
        while moves > 0 && !self.queue.is_empty() {
            for _ in 0..budget.grant(moves.min(SLICE))? {
                let Some(vertex) = self.queue.pop_front() else { break };
                self.insert(vertex);
                (moves, budget.stats.tried) = (moves - 1, budget.stats.tried + 1);
            }
        }
        Ok(self.queue.is_empty())
    }

    /// The colouring, extended to `rest`. Each of those must have a free colour when its turn comes.
    pub fn extended(mut self, rest: &[usize]) -> Vec<usize> {
        rest.iter().for_each(|&vertex| self.insert(vertex));
        self.colour_of
    }

    fn assign(&mut self, vertex: usize, colour: usize) {
        self.colour_of[vertex] = colour;
        if self.constraints.has_capacities() {
            self.classes[colour].push(vertex);
            self.loads[colour] += self.constraints.size(vertex);
        }
    }

    /// Takes the colour off a vertex, and puts the vertex at the end of the queue.
    fn requeue(&mut self, vertex: usize) {
        let colour = std::mem::replace(&mut self.colour_of[vertex], UNCOLOURED);
        if self.constraints.has_capacities() {
            self.classes[colour].retain(|&member| member != vertex);
            self.loads[colour] -= self.constraints.size(vertex);
        }
        self.times_queued[vertex] = self.times_queued[vertex].saturating_add(1);
        self.weights[vertex] = 1.0 + (self.times_queued[vertex] as f32).powf(GROWTH);
        self.queue.push_back(vertex);
    }

    /// One move: the vertex takes its cheapest colour.
    fn insert(&mut self, vertex: usize) {
        let constraints = self.constraints;
        self.conflicts.fill((0.0, 0));
        for other in constraints.neighbours(vertex) {
            if let Some((weight, size)) = self.conflicts.get_mut(self.colour_of[other]) {
                (*weight, *size) = (*weight + self.weights[other], *size + constraints.size(other));
            }
        }
        let (mut least, mut best) = (f32::INFINITY, None);
        for (colour, &(weight, size)) in self.conflicts.iter().enumerate() {
            let noise = 1.0 + NOISE * self.rng.f32();
            if weight * noise < least && constraints.allows(vertex, colour) {
                let overflow = self.overflow(vertex, colour, size);
                let cost = weight + overflow.iter().map(|&other| self.weights[other]).sum::<f32>();
                if cost * noise < least {
                    (least, best) = (cost * noise, Some((colour, overflow)));
                }
            }
        }
        let Some((colour, overflow)) = best else { return self.queue.push_back(vertex) };
        overflow.into_iter().for_each(|other| self.requeue(other));
        for other in constraints.neighbours(vertex) {
            if self.colour_of[other] == colour {
                self.requeue(other);
            }
        }
        self.assign(vertex, colour);
    }

    /// The vertices that must give up a colour for this one to fit in its capacity. The vertex's
    /// neighbours give it up anyway, and their sizes add up to `freed`.
    fn overflow(&self, vertex: usize, colour: usize, freed: u64) -> Vec<usize> {
        let (constraints, mut leaving) = (self.constraints, Vec::new());
        if !constraints.has_capacities() {
            return leaving;
        }
        let load = self.loads[colour] - freed + constraints.size(vertex);
        let mut excess = load.saturating_sub(constraints.capacity(colour));
        while excess > 0 {
            let price = |&other: &usize| {
                (self.weights[other] / constraints.size(other).min(excess) as f32).to_bits()
            };
            let stays = |other: &usize| {
                !leaving.contains(other) && !constraints.are_adjacent(vertex, *other)
            };
            let staying = self.classes[colour].iter().copied().filter(stays);
            let Some(cheapest) = staying.min_by_key(price) else { break };
            excess = excess.saturating_sub(constraints.size(cheapest));
            leaving.push(cheapest);
        }
        leaving
    }
}
