//! Decides which subtrees of a figure are folded into triangles.

use crate::{Fate, Node, Nodes};

/// What lies at and below some nodes.
#[derive(Clone, Copy, Default)]
pub(super) struct Contents {
    pub nodes: u32,
    pub answers: u32,
    pub unfinished: bool,
}

impl Contents {
    pub fn and(self, other: Self) -> Self {
        Self {
            nodes: self.nodes + other.nodes,
            answers: self.answers + other.answers,
            unfinished: self.unfinished || other.unfinished,
        }
    }
}

/// Which neighbours share one triangle.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Merge {
    None,
    Failed,
    All,
}

#[derive(Clone, Copy)]
pub(super) struct Folding {
    /// Subtrees with no answer fold from this depth down.
    failed_from: usize,
    merge: Merge,
    /// All subtrees fold from this depth down.
    all_from: usize,
    /// Whether the path to one answer stays unfolded even so.
    keeps_a_path: bool,
}

pub(super) struct Tree<'a> {
    nodes: &'a Nodes,
    children: Vec<Vec<usize>>,
    contents: Vec<Contents>,
    /// The nodes on the path to the answer that is kept in view, by their depth.
    path: Vec<usize>,
    /// The nodes that the user has folded.
    folded: &'a [usize],
}

impl<'a> Tree<'a> {
    /// `answer` is the one to keep in view.
    pub fn new(
        nodes: &'a Nodes,
        answer: Option<usize>,
        hides_killed: bool,
        folded: &'a [usize],
    ) -> Self {
        let is_shown = |node: &Node| !hides_killed || node.fate != Fate::Killed;
        let own = |node: Node| Contents {
            nodes: u32::from(is_shown(&node)),
            answers: u32::from(node.fate == Fate::Answer),
            unfinished: !node.exhausted && node.reason.is_none(),
        };
        let mut contents: Vec<Contents> = nodes.iter().map(own).collect();
        for (child, parent) in (0..nodes.len()).rev().filter_map(|it| Some((it, nodes.parent(it)?)))
        {
            contents[parent] = contents[parent].and(contents[child]);
        }
        let mut children = nodes.children();
        children.iter_mut().for_each(|own| own.retain(|&child| contents[child].nodes > 0));
        let mut path = Vec::from_iter(answer.into_iter().flat_map(|answer| nodes.upwards(answer)));
        path.reverse();
        Self { nodes, children, contents, path, folded }
    }

    /// The same tree, to be folded as if it had no answers.
    pub fn without_answers(mut self) -> Self {
        self.contents.iter_mut().for_each(|contents| contents.answers = 0);
        self
    }

    /// Folds as little as it can for the tree to fit: first the deepest subtrees that have no answer,
    /// then runs of such siblings, and only then subtrees with answers.
    pub fn least_folding(&self, fits: &dyn Fn(Folding) -> bool) -> Folding {
        let deepest = self.nodes.packed.iter().map(|node| node.depth as usize).fold(1, usize::max);
        let depths = Vec::from_iter(1..=deepest);
        let deepest_that_fits = |folding: &dyn Fn(usize) -> Folding| {
            // A triangle can be wider than the few nodes that it stands for.
            if fits(folding(deepest)) {
                return Some(folding(deepest));
            }
            let fitting = depths.partition_point(|&depth| fits(folding(depth)));
            depths[..fitting].last().map(|&depth| folding(depth))
        };
        let failed = |failed_from| Folding {
            failed_from,
            merge: Merge::None,
            all_from: usize::MAX,
            keeps_a_path: false,
        };
        let merged = |merge, keeps_a_path| {
            move |all_from| Folding { failed_from: 1, merge, all_from, keeps_a_path }
        };
        deepest_that_fits(&failed)
            .or_else(|| deepest_that_fits(&merged(Merge::Failed, true)))
            .or_else(|| deepest_that_fits(&merged(Merge::All, true)))
            .or_else(|| deepest_that_fits(&merged(Merge::Failed, false)))
            .unwrap_or(merged(Merge::All, false)(1))
    }

    /// Visits the items in order. Each comes with its parent's place among them, the sibling nodes
    /// that it stands for, and whether it is a triangle.
    pub fn walk(&self, folding: Folding, mut visit: impl FnMut(Option<usize>, &[usize], bool)) {
        let depth = |node: usize| self.nodes.packed[node].depth as usize;
        let has_failed = |node: usize| self.contents[node].answers == 0;
        let is_kept =
            |node: usize| folding.keeps_a_path && self.path.get(depth(node)) == Some(&node);
        let is_deep = |node: usize| depth(node) >= folding.all_from && !is_kept(node);
        let merges = |&node: &usize| match folding.merge {
            Merge::None => false,
            Merge::Failed => has_failed(node),
            Merge::All => has_failed(node) || is_deep(node),
        };
        let mut stack: Vec<(Option<usize>, &[usize])> = vec![(None, &[0])];
        let mut visited = 0;
        while let Some((parent, run)) = stack.pop() {
            let (node, children) = (run[0], &self.children[run[0]]);
            let folds = is_deep(node)
                || depth(node) >= folding.failed_from && has_failed(node)
                || self.folded.contains(&node);
            let folded = run.len() > 1 || (folds && !children.is_empty());
            visit(parent, run, folded);
            if !folded {
                let runs = children.chunk_by(|a, b| merges(a) && merges(b));
                stack.extend(runs.rev().map(|run| (Some(visited), run)));
            }
            visited += 1;
        }
    }

    pub fn contents_of(&self, run: &[usize]) -> Contents {
        run.iter().map(|&node| self.contents[node]).fold(Contents::default(), Contents::and)
    }
}
