//! The size of an unpruned tree, worked out from its form without building it.

use crate::{Cursor, Watch};
use num_bigint::BigUint;
use std::collections::HashMap;
use std::rc::Rc;

/// Sizing recurses, and a deeper tree has numbers too long to be of use.
const DEEPEST: usize = 500;

/// The additions that sizing may take: about a second.
const EFFORT: usize = 20_000_000;

/// How many nodes a full subtree has at each depth. The first is its own root.
pub type Levels = Rc<[BigUint]>;

/// The size of an unpruned tree.
#[derive(Clone, Debug)]
pub struct FullSize {
    /// All its nodes.
    pub nodes: BigUint,
    /// Those at its greatest depth.
    pub tuples: BigUint,
}

impl FullSize {
    /// The size of a model's tree, unless that is too hard to work out.
    pub fn of(model: &dyn Watch) -> Option<Self> {
        let levels = Sizer::default().levels(&mut *model.root(1))?;
        Some(Self {
            nodes: levels.iter().sum(),
            tuples: levels.last().cloned().unwrap_or_default(),
        })
    }
}

/// Sizes the subtrees of one model, and remembers each shape that it has sized.
#[derive(Default)]
pub struct Sizer {
    by_shape: HashMap<u64, Levels>,
    additions: usize,
    depth: usize,
}

impl Sizer {
    /// The full subtree below a cursor. If that is too hard to size, the cursor is left anywhere.
    pub fn levels(&mut self, cursor: &mut dyn Cursor) -> Option<Levels> {
        let shape = cursor.shape();
        if let Some(known) = shape.and_then(|shape| self.by_shape.get(&shape)) {
            return Some(Rc::clone(known));
        }
        if self.depth == DEEPEST {
            return None;
        }
        self.depth += 1;
        let mut levels = vec![BigUint::from(1u8)];
        for rank in 0..cursor.candidates() {
            cursor.choose(rank);
            let below = self.levels(cursor)?;
            cursor.undo();
            self.additions = Some(self.additions + below.len() + 4).filter(|&it| it <= EFFORT)?;
            add(&mut levels, 1, &below);
        }
        self.depth -= 1;
        let levels: Levels = levels.into();
        self.by_shape.extend(shape.map(|shape| (shape, Rc::clone(&levels))));
        Some(levels)
    }
}

/// Adds `more` to the entries of `sums` from `first` on.
pub fn add(sums: &mut Vec<BigUint>, first: usize, more: &[BigUint]) {
    sums.resize(sums.len().max(first + more.len()), BigUint::ZERO);
    sums[first..].iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}
