//! The nodes of a recording.

use super::texts::{Text, Texts};
use lopper::Cost;
use lopper_model::log::MOST_MATRICES;
use lopper_model::{Board, Cell};
use num_bigint::BigUint;
use std::collections::HashMap;
use std::fmt;

/// What became of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It was an E-node, or it is a leaf.
    Expanded,
    /// The bounding function refused it.
    Killed,
    /// It is a solution.
    Answer,
    /// It was generated, but never expanded.
    Live,
}

impl Fate {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Expanded => "expanded",
            Self::Killed => "killed",
            Self::Answer => "answer",
            Self::Live => "live",
        }
    }
}

/// A node's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Id<'a> {
    /// In the order generated.
    Generated(usize),
    /// In the full tree.
    Full(&'a BigUint),
}

impl fmt::Display for Id<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Generated(number) => number.fmt(formatter),
            Self::Full(number) => number.fmt(formatter),
        }
    }
}

impl From<Id<'_>> for BigUint {
    fn from(id: Id) -> Self {
        match id {
            Id::Generated(number) => number.into(),
            Id::Full(number) => number.clone(),
        }
    }
}

/// A node of the tree.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    /// Its number.
    pub id: Id<'a>,
    /// Its parent's place among the nodes.
    pub parent: Option<usize>,
    /// The choices above it.
    pub depth: usize,
    /// What became of it.
    pub fate: Fate,
    /// Whether the path to it is a whole tuple, right or wrong.
    pub is_solution_state: bool,
    /// Whether all its children were generated.
    pub exhausted: bool,
    /// The label of the edge to it, such as `x1 = 2`.
    pub label: &'a str,
    /// The value in that label. The root has one only if x1 is fixed.
    pub value: &'a str,
    /// The choice that made it, in words.
    pub attempt: &'a str,
    /// That choice as a learner's trace names it, with spaces between the parts.
    pub coordinates: &'a str,
    /// The working of its test.
    pub working: &'a str,
    /// Whether it was chosen when it was tried, and not pruned at once.
    pub accepted: bool,
    /// Why it was killed.
    pub reason: Option<&'a str>,
    /// Its bounds, and anything else to write under it, a line each.
    pub notes: &'a str,
}

impl<'a> Node<'a> {
    /// Its ĉ and its u, as they are written. Either may be empty.
    pub fn bounds(&self) -> [&'a str; 2] {
        let bounds = self.notes.lines().next_back().and_then(|it| it.strip_prefix(LOWER));
        let bounds = bounds.unwrap_or_default();
        bounds.split_once(UPPER).unwrap_or((bounds, "")).into()
    }
}

/// What stands before each bound, in the last line of a node's notes.
pub(super) const LOWER: &str = "ĉ = ";
pub(super) const UPPER: &str = ", u = ";

/// A node as it is stored. Its texts are indices, so that millions of nodes fit in memory.
#[derive(Clone, Copy)]
pub(crate) struct Packed {
    /// The root is its own.
    pub parent: u32,
    pub depth: u32,
    /// Its place among its siblings, and the number of its own children so far.
    rank: u32,
    children: u32,
    /// Its place among the edges.
    pub edge: u32,
    pub working: Text,
    pub reason: Text,
    pub notes: Text,
    pub fate: Fate,
    pub is_solution_state: bool,
    pub exhausted: bool,
    /// Whether it passed its test, even if a bound then killed it.
    pub passed: bool,
    pub accepted: bool,
}

/// The nodes of a search, in the order generated. The root is first.
#[derive(Default)]
pub struct Nodes {
    pub(crate) packed: Vec<Packed>,
    pub(crate) texts: Texts,
    /// Their numbers, unless they are numbered as they are generated.
    pub(crate) ids: Vec<BigUint>,
    /// The label, value, attempt and coordinates of each choice that differs from the others.
    edges: Vec<[Text; 4]>,
    known_edges: HashMap<[Text; 4], u32>,
    /// Solutions as they are shown, by their nodes.
    answers: Vec<(usize, Text)>,
    /// The matrices of the nodes that have one.
    pub(super) matrices: HashMap<usize, Vec<Vec<String>>>,
    /// Each node at which the ceiling fell, with the new one.
    pub(super) ceilings: Vec<(usize, Option<Cost>)>,
}

impl Nodes {
    /// The ceiling that a node's choice was made within.
    pub(crate) fn ceiling(&self, node: usize) -> Option<Cost> {
        self.ceilings[..self.ceilings.partition_point(|it| it.0 <= node)].last()?.1
    }

    /// Adds a live node, and returns its place. `edge` is its label, value, attempt and coordinates.
    pub(crate) fn push(&mut self, parent: Option<usize>, edge: [String; 4]) -> usize {
        let edge = edge.map(|text| self.texts.add(text));
        let edge = *self.known_edges.entry(edge).or_insert_with(|| {
            self.edges.push(edge);
            self.edges.len() as u32 - 1
        });
        let rank = parent.map_or(0, |parent| {
            self.packed[parent].children += 1;
            self.packed[parent].children - 1
        });
        self.packed.push(Packed {
            rank,
            children: 0,
            parent: parent.unwrap_or(0) as u32,
            depth: parent.map_or(0, |parent| self.packed[parent].depth + 1),
            edge,
            working: Text::default(),
            reason: Text::default(),
            notes: Text::default(),
            fate: Fate::Live,
            is_solution_state: false,
            exhausted: false,
            passed: true,
            accepted: true,
        });
        self.packed.len() - 1
    }

    /// Notes how the newest node is shown as a solution.
    pub(crate) fn push_answer(&mut self, answer: String) {
        self.answers.push((self.packed.len() - 1, self.texts.add(answer)));
    }

    /// Hears that the answer at `best` is cheaper than each earlier one. Any of those that is no leaf
    /// was only a step on the way, so it is shown by what then became of it, as the textbook does.
    pub(crate) fn supersede(&mut self, best: usize) {
        for node in self.packed[..best].iter_mut().filter(|node| node.fate == Fate::Answer) {
            node.fate = match node {
                Packed { children: 1.., .. } => Fate::Expanded,
                Packed { reason, .. } if *reason != Text::default() => Fate::Killed,
                _ => continue,
            };
            node.is_solution_state = false;
        }
    }

    /// How many there are.
    #[expect(clippy::len_without_is_empty, reason = "there is always a root")]
    pub fn len(&self) -> usize {
        self.packed.len()
    }

    /// The one at a place.
    ///
    /// # Panics
    /// If there are not so many.
    pub fn at(&self, index: usize) -> Node<'_> {
        let Packed {
            depth,
            edge,
            working,
            reason,
            notes,
            fate,
            is_solution_state,
            exhausted,
            accepted,
            ..
        } = self.packed[index];
        let text = |text| self.texts.get(text);
        let [label, value, attempt, coordinates] = self.edges[edge as usize].map(text);
        Node {
            id: self.id(index),
            parent: self.parent(index),
            depth: depth as usize,
            fate,
            is_solution_state,
            exhausted,
            label,
            value,
            attempt,
            coordinates,
            working: text(working),
            accepted,
            reason: Some(text(reason)).filter(|reason| fate == Fate::Killed || !reason.is_empty()),
            notes: text(notes),
        }
    }

    /// Each in turn.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Node<'_>> + ExactSizeIterator {
        (0..self.len()).map(|index| self.at(index))
    }

    /// The number of the one at a place.
    pub fn id(&self, index: usize) -> Id<'_> {
        self.ids.get(index).map_or(Id::Generated(index + 1), Id::Full)
    }

    /// The place of its parent.
    pub fn parent(&self, index: usize) -> Option<usize> {
        (index > 0).then(|| self.packed[index].parent as usize)
    }

    /// The solution at a node, as `check` reads it. Of very many long ones, only the first are kept.
    pub fn answer(&self, index: usize) -> Option<&str> {
        let place = self.answers.binary_search_by_key(&index, |&(node, _)| node).ok()?;
        Some(self.texts.get(self.answers[place].1))
    }

    /// The rows of a node's matrix. In a large tree no node has any.
    pub fn matrix(&self, index: usize) -> &[Vec<String>] {
        self.matrices.get(&index).filter(|_| self.len() <= MOST_MATRICES).map_or(&[], |rows| rows)
    }

    /// A node's place among its siblings, from 0.
    pub(crate) fn rank(&self, index: usize) -> usize {
        self.packed[index].rank as usize
    }

    /// The picture of a node whose problem has none: the end of its tuple, and then the values of some
    /// children that were refused.
    pub(crate) fn board(&self, node: usize, refused: &[usize]) -> Board {
        const SHOWN: usize = 40;
        let chosen = self.last_values(node, SHOWN).into_iter().map(|it| Cell::Chosen(it.into()));
        let cross = |&child: &usize| Cell::Given(format!("×{}", self.at(child).value));
        let mut cells: Vec<Cell> = chosen.chain(refused.iter().take(SHOWN).map(cross)).collect();
        cells.extend(cells.is_empty().then_some(Cell::Empty));
        Board { columns: cells.len(), cells, boxes: None }
    }

    /// The children of each node, from the left.
    pub(crate) fn children(&self) -> Vec<Vec<usize>> {
        let mut children = vec![Vec::new(); self.len()];
        (1..self.len()).for_each(|child| children[self.packed[child].parent as usize].push(child));
        children
    }

    /// A node and its ancestors, up to the root.
    pub(crate) fn upwards(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| self.parent(index))
    }

    pub(crate) fn tuple(&self, index: usize) -> String {
        format!("({})", self.last_values(index, 100).join(", "))
    }

    /// Up to `most` values from the end of the path to a node, after a mark if there are more.
    fn last_values(&self, index: usize, most: usize) -> Vec<&str> {
        let value = |index: usize| self.texts.get(self.edges[self.packed[index].edge as usize][1]);
        let mut upwards = self.upwards(index).map(value).filter(|value| !value.is_empty());
        let mut values: Vec<&str> = upwards.by_ref().take(most).collect();
        values.extend(upwards.next().map(|_| "…"));
        values.reverse();
        values
    }
}
