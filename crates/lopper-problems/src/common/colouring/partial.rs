//! A partial colouring, with the counts that make a test and the choice of a vertex quick.

use super::constraints::{Constraints, UNCOLOURED};

/// The classes of this many colours are found by an index. A search can be offered far more colours
/// than it has vertices, so the classes of the rest are found by a scan.
const INDEXED: usize = 2048;

/// More free colours than this count as this many. No vertex has as many neighbours.
const MOST_FREE: usize = 1 << 20;

/// The fields of a priority. From the highest bits down it holds whether the vertex needs no colour,
/// the number of colours still free for it, and the complement of its degree.
const DONE: u64 = 1 << 63;
const ONE_FREE: u64 = 1 << 32;

/// The vertices that have one colour.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Class {
    colour: usize,
    members: u32,
    /// The sum of their sizes.
    load: u64,
}

/// Colours must be taken off in the reverse of the order in which they were given.
#[derive(Clone, Debug, Eq)]
pub(super) struct Partial {
    pub colour_of: Vec<usize>,
    /// The colours in use, in the order of their first use.
    classes: Vec<Class>,
    /// For each indexed colour, its place in `classes`, or `u32::MAX`.
    class_of: Vec<u32>,
    /// A row for each class. For each vertex it counts the neighbours in the class, and one more if
    /// the vertex is not allowed that colour. Rows of classes that have emptied are kept for reuse.
    blockers: Vec<u32>,
    /// DSATUR takes the vertex for which this is least.
    priorities: Vec<u64>,
    /// 1 if a degree counts only uncoloured neighbours, and 0 if it counts them all.
    degree_step: u64,
}

impl PartialEq for Partial {
    fn eq(&self, other: &Self) -> bool {
        let used = self.classes.len() * self.colour_of.len();
        (&self.colour_of, &self.classes, &self.class_of, &self.priorities)
            == (&other.colour_of, &other.classes, &other.class_of, &other.priorities)
            && self.blockers[..used] == other.blockers[..used]
    }
}

impl Partial {
    /// Nothing is coloured yet, and only `vertices` need to be.
    pub fn new(
        constraints: &Constraints,
        vertices: &[usize],
        colours: usize,
        has_dynamic_degrees: bool,
    ) -> Self {
        let count = constraints.vertices().len();
        let mut is_wanted = vec![false; count];
        vertices.iter().for_each(|&vertex| is_wanted[vertex] = true);
        let priority = |vertex: usize| {
            let degree = match has_dynamic_degrees {
                true => constraints.neighbours(vertex).filter(|&other| is_wanted[other]).count(),
                false => constraints.degree(vertex),
            };
            let free = constraints.allowed(vertex, colours).min(MOST_FREE) as u64;
            u64::from(!is_wanted[vertex]) * DONE + free * ONE_FREE + u64::from(!(degree as u32))
        };
        Self {
            colour_of: vec![UNCOLOURED; count],
            classes: Vec::new(),
            class_of: vec![u32::MAX; colours.min(INDEXED)],
            blockers: Vec::new(),
            priorities: constraints.vertices().map(priority).collect(),
            degree_step: has_dynamic_degrees.into(),
        }
    }

    #[inline]
    fn class(&self, colour: usize) -> Option<usize> {
        match self.class_of.get(colour) {
            Some(&class) => (class != u32::MAX).then_some(class as usize),
            None => self.classes.iter().position(|class| class.colour == colour),
        }
    }

    #[inline]
    pub fn is_used(&self, colour: usize) -> bool {
        self.class(colour).is_some()
    }

    pub fn used_colours(&self) -> impl Iterator<Item = usize> {
        self.classes.iter().map(|class| class.colour)
    }

    /// The sum of the sizes of the vertices that have this colour.
    #[inline]
    pub fn load(&self, colour: usize) -> u64 {
        self.class(colour).map_or(0, |class| self.classes[class].load)
    }

    /// Whether the vertex is allowed this colour, and no neighbour has it.
    #[inline]
    pub fn is_free(&self, constraints: &Constraints, vertex: usize, colour: usize) -> bool {
        match self.class(colour) {
            Some(class) => self.blockers[class * self.colour_of.len() + vertex] == 0,
            None => constraints.allows(vertex, colour),
        }
    }

    /// The number of colours that are free for a vertex.
    #[inline]
    pub fn free_colours(&self, vertex: usize) -> u32 {
        ((self.priorities[vertex] & !DONE) / ONE_FREE) as u32
    }

    /// Least for the uncoloured vertex with the fewest free colours, and then the highest degree.
    #[inline]
    pub fn priority(&self, vertex: usize) -> u64 {
        self.priorities[vertex]
    }

    /// The same, but the free colours past the first are divided by a weight. A vertex with one
    /// colour left is no choice, so it goes first whatever its weight.
    #[inline]
    pub fn weighted_priority(&self, vertex: usize, weight: f32) -> u64 {
        let free = self.free_colours(vertex) as f32;
        let share = if free > 1.0 { 1.0 + (free - 1.0) / weight } else { free };
        // The bits of a positive float are in the order of its value.
        (self.priorities[vertex] & (DONE | (ONE_FREE - 1))) + u64::from(share.to_bits()) * ONE_FREE
    }

    /// Brings the counts up to date after a vertex gets a colour.
    #[inline]
    pub fn add(&mut self, constraints: &Constraints, vertex: usize, colour: usize) {
        let class = self.class(colour).unwrap_or_else(|| self.open_class(constraints, colour));
        let count = self.colour_of.len();
        let blockers = &mut self.blockers[class * count..][..count];
        let priorities = &mut self.priorities[..count];
        for other in constraints.neighbours(vertex) {
            let lost = u64::from(blockers[other] == 0) * ONE_FREE;
            priorities[other] = priorities[other] - lost + self.degree_step;
            blockers[other] += 1;
        }
        priorities[vertex] |= DONE;

        self.classes[class].members += 1;
        self.classes[class].load += constraints.size(vertex);
    }

    /// Brings the counts up to date after a vertex loses its colour.
    #[inline]
    pub fn remove(&mut self, constraints: &Constraints, vertex: usize, colour: usize) {
        let class = self.class(colour).expect("the colour of a vertex is in use");
        let count = self.colour_of.len();
        let blockers = &mut self.blockers[class * count..][..count];
        let priorities = &mut self.priorities[..count];
        for other in constraints.neighbours(vertex) {
            blockers[other] -= 1;
            let freed = u64::from(blockers[other] == 0) * ONE_FREE;
            priorities[other] = priorities[other] + freed - self.degree_step;
        }
        priorities[vertex] &= !DONE;

        self.classes[class].members -= 1;
        self.classes[class].load -= constraints.size(vertex);
        // The class that empties is always the last that was opened.
        if self.classes[class].members == 0 {
            self.classes.pop();

            self.class_of.get_mut(colour).into_iter().for_each(|it| *it = u32::MAX);
        }
    }

    fn open_class(&mut self, constraints: &Constraints, colour: usize) -> usize {
        let class = self.classes.len();
        self.classes.push(Class { colour, members: 0, load: 0 });
        self.class_of.get_mut(colour).into_iter().for_each(|it| *it = class as u32);
        let count = self.colour_of.len();
        self.blockers.resize(self.blockers.len().max((class + 1) * count), 0);
        // With no rules, a row that has emptied is all zeros again.
        if !constraints.is_plain() {
            for (vertex, blockers) in self.blockers[class * count..][..count].iter_mut().enumerate()
            {
                *blockers = u32::from(!constraints.allows(vertex, colour));
            }
        }
        class
    }
}
