//! The syntax tree of a pattern.

use super::class::{Case, Class};
use std::ops::Range;

/// A count or a width with no end.
pub const ENDLESS: usize = usize::MAX;

/// A part of a pattern.
pub struct Node {
    pub kind: Kind,
    /// Its characters in the pattern.
    pub span: Range<usize>,
    /// The fewest characters that it can match, and the most.
    pub width: (usize, usize),
}

pub enum Kind {
    /// One character, of the class with this number.
    Class(usize),
    Anchor(Anchor),
    Sequence(Vec<Node>),
    Either(Vec<Node>),
    Capture(usize, Box<Node>),
    Repeat {
        body: Box<Node>,
        min: usize,
        max: usize,
        greed: Greed,
    },
    Atomic {
        body: Box<Node>,
        atomic: AtomicKind,
        looks_behind: bool,
    },
    Backreference(usize, Case),
    /// A conditional: the first branch if the group has matched, and the second if not.
    If(usize, Box<[Node; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    LineStart,
    End,
    /// The end, or before a newline that ends the text.
    LastLineEnd,
    LineEnd,
    Boundary {
        is_wanted: bool,
        is_ascii: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Greed {
    Greedy,
    Lazy,
    Possessive,
}

/// The kinds of atomic group. Once such a group has matched, the search never backtracks into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomicKind {
    Group,
    Lookaround,
    NegativeLookaround,
}

/// A whole pattern.
pub struct Syntax {
    pub root: Node,
    pub classes: Vec<Class>,
    /// For each group, from group 0, its name if it has one.
    pub names: Vec<Option<String>>,
}

impl Node {
    /// Builds a node and works out its width. The parser sets the width of a backreference itself.
    pub fn new(kind: Kind, span: Range<usize>) -> Self {
        let widest = |nodes: &[Self]| {
            nodes.iter().fold((ENDLESS, 0), |(least, most), node| {
                (node.width.0.min(least), node.width.1.max(most))
            })
        };
        let width = match &kind {
            Kind::Class(_) => (1, 1),
            Kind::Sequence(nodes) => nodes.iter().fold((0, 0), |(least, most), node| {
                (node.width.0.saturating_add(least), node.width.1.saturating_add(most))
            }),
            Kind::Either(nodes) => widest(nodes),
            Kind::If(_, nodes) => widest(&**nodes),
            Kind::Capture(_, body) | Kind::Atomic { body, atomic: AtomicKind::Group, .. } => {
                body.width
            }
            Kind::Repeat { body, min, max, .. } => {
                (body.width.0.saturating_mul(*min), body.width.1.saturating_mul(*max))
            }
            Kind::Anchor(_) | Kind::Atomic { .. } | Kind::Backreference(..) => (0, 0),
        };
        Self { kind, span, width }
    }
}
