//! The syntax tree of a pattern.

use crate::Dialect;
use crate::anchor::Anchor;
use crate::case::Case;
use crate::class::Class;
use std::ops::Range;

/// A count or a width with no end.
pub const ENDLESS: usize = usize::MAX;

/// A part of a pattern.
#[derive(Clone)]
pub struct Node {
    pub kind: Kind,
    /// Its characters in the pattern.
    pub span: Range<usize>,
    /// The fewest characters that it can match, and the most.
    pub width: (usize, usize),
}

#[derive(Clone)]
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
        direction: Direction,
    },
    Backreference(usize, Case),
    /// A conditional: the first branch if the group has matched, and the second if not.
    If(usize, Box<[Node; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Ahead,
    /// A lookbehind that steps back by its width, and then matches forwards.
    Behind,
    /// A lookbehind that matches from right to left, and so may have any width.
    Backwards,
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
#[derive(Clone)]
pub struct Syntax {
    pub root: Node,
    pub classes: Vec<Class>,
    /// For each group, from group 0, its name if it has one.
    pub names: Vec<Option<String>>,
    pub dialect: Dialect,
    /// Whether it matches UTF-16 code units, and not characters.
    pub has_code_units: bool,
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

    pub fn children(&self) -> &[Self] {
        match &self.kind {
            Kind::Sequence(nodes) | Kind::Either(nodes) => nodes,
            Kind::If(_, nodes) => &**nodes,
            Kind::Capture(_, body) | Kind::Repeat { body, .. } | Kind::Atomic { body, .. } => {
                std::slice::from_ref(body)
            }
            Kind::Class(_) | Kind::Anchor(_) | Kind::Backreference(..) => &[],
        }
    }

    /// This node and all below it, each before its children.
    pub fn all(&self) -> Vec<&Self> {
        let (mut all, mut waiting) = (Vec::new(), vec![self]);
        while let Some(node) = waiting.pop() {
            all.push(node);
            waiting.extend(node.children().iter().rev());
        }
        all
    }

    /// The nodes that hold these characters of the pattern, from this one inwards.
    pub fn path_to(&self, span: &Range<usize>) -> Vec<&Self> {
        let holds = |node: &&Self| node.span.start <= span.start && span.end <= node.span.end;
        std::iter::successors(Some(self), |node| node.children().iter().find(holds)).collect()
    }
}
