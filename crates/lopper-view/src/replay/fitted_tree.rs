//! Folds a tree until it fits a pane with its root in view and its labels legible.
//!
//! A tree that fits is drawn whole. Otherwise only the path to the current node is unfolded, and the
//! middle of a long path is left out. Nodes that are not generated yet take their room in the layout, so
//! nothing jumps when they come, unless that would fold away live nodes of branch and bound.

use super::Replay;
use super::history::NodeStatus;
use super::visible_tree::{FONT, Folded, LEVEL, LINE, VisibleNode, VisibleTree};
use crate::StepKind;
use crate::picture::text_width;
use crate::tree::DRAWN;
use crate::tree::layout::centres;
use lopper::Order;
use serde::Deserialize;
use std::collections::HashMap;

/// At most this many levels are drawn, however much room there is.
const LEVELS: usize = 100;

/// At most this many siblings are drawn: those nearest to the current node.
const SIBLINGS: usize = 150;

/// Once this many nodes are drawn, only the path to the current node is unfolded.
const MOST_NODES: usize = 4000;

/// A small tree is enlarged by at most this much, and then stretched by at most these.
const LARGEST: f64 = 1.5;
const WIDEST: f64 = 2.0;
const TALLEST: f64 = 1.7;

/// The nodes that the user folded (`true`) or unfolded.
pub type Folds = HashMap<usize, bool>;

/// The size of a pane, in pixels.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Room {
    /// Its width.
    pub width: f64,
    /// Its height.
    pub height: f64,
}

/// One way to draw the tree.
#[derive(Clone, Copy)]
struct Attempt {
    /// Off the path, only nodes above this depth are unfolded.
    open_above: usize,
    has_matrices: bool,
    /// Nodes that are generated after this step take no room.
    until: usize,
    /// The most levels to draw.
    levels: usize,
    /// With a width, the children of each node on the path are a row of their own that fits it.
    rows_within: Option<f64>,
}

/// What is the same for all the attempts at one step.
struct Fitting<'a, 'f> {
    replay: &'a Replay,
    step: usize,
    folds: &'f Folds,
    path: Vec<usize>,
    /// For each node generated so far: how many nodes are below it, and whether one is a solution.
    below: Vec<(u32, bool)>,
}

impl Replay {
    /// The height of a room in which no level of the tree is left out.
    pub fn tree_height(&self) -> f64 {
        let folds = Folds::new();
        (LEVEL + Fitting::new(self, 0, &folds).notes_height(false)) * (self.depth + 1) as f64
    }

    /// The tree at a step, fitted to a room. Without one, a tree of up to 400 nodes is drawn whole.
    pub fn visible_tree(&self, step: usize, folds: &Folds, room: Option<Room>) -> VisibleTree<'_> {
        let (fitting, nodes) = (Fitting::new(self, step, folds), &self.recording.nodes);
        let is_small = nodes.len() <= DRAWN;
        let open_above = if is_small { usize::MAX } else { 0 };
        let (until, levels) = (usize::MAX, LEVELS);
        let whole = Attempt { open_above, has_matrices: true, until, levels, rows_within: None };
        let name = |node: usize| text_width(variable(&self.recording, node), FONT);
        let gutter = (0..nodes.len().min(DRAWN)).map(name).fold(0.0, f64::max).min(84.0) + 10.0;
        let Some(Room { width, height }) = room else {
            return VisibleTree { gutter, ..fitting.lay_out(whole) };
        };
        let gutter = gutter.min(width / 5.0);
        let fitted = |tree| enlarged(VisibleTree { gutter, ..tree }, width, height);

        let brief = Attempt { has_matrices: false, ..whole };
        let levels = ((height / (LEVEL + fitting.notes_height(false))) as usize).clamp(3, LEVELS);
        // As much as fits stays unfolded at a solution and at the end, and in branch and bound, whose
        // live nodes are all over the tree. Elsewhere that would make the layout jump from step to step.
        let is_at_rest =
            step == self.last() || self.recording.steps.at(step).kind == StepKind::Solution;
        let is_broad = is_at_rest || self.recording.header.order != Order::DepthFirst;
        let partial = (2..levels.min(self.depth)).rev().filter(|_| is_broad);
        let attempts = [whole, brief].into_iter().filter(|_| self.depth < levels);
        let attempts = attempts.filter(|_| is_small);
        let generated = &nodes.packed[..fitting.below.len()];
        let reached = generated.iter().map(|node| node.depth as usize + 1).fold(2, usize::max);
        let so_far = Attempt { open_above: usize::MAX, until: step, levels: reached, ..brief };
        let so_far = (is_broad && generated.len() <= DRAWN && reached <= levels).then_some(so_far);
        let partial = partial.map(|open_above| Attempt { open_above, levels, ..brief });
        let mut trees = attempts.chain(so_far).chain(partial.filter(|_| is_small));
        let fits = |tree: &VisibleTree| {
            tree.skipped == 0
                && tree.width + gutter <= width
                && tree.level_height * tree.levels.len() as f64 <= height
        };
        fitted(trees.find_map(|it| Some(fitting.lay_out(it)).filter(fits)).unwrap_or_else(|| {
            let rows_within = folds.values().all(|&folded| folded).then_some(width - gutter);
            fitting.lay_out(Attempt { open_above: 0, levels, rows_within, ..brief })
        }))
    }
}

/// What names the level of a node: its variable or, in a user's own program, its function.
fn variable(recording: &crate::Recording, node: usize) -> &str {
    let label = recording.nodes.at(node).label;
    let function = || label.split_once('(').map_or("", |it| it.0);
    label
        .split_once(" = ")
        .map_or_else(|| if recording.program.is_some() { function() } else { label }, |it| it.0)
}

/// Makes a tree fill more of its room.
fn enlarged(mut tree: VisibleTree, width: f64, height: f64) -> VisibleTree {
    let tall = tree.level_height * tree.levels.len() as f64;
    tree.scale = (width / (tree.width + tree.gutter)).min(height / tall).clamp(1.0, LARGEST);
    let wider = ((width / tree.scale - tree.gutter) / tree.width).clamp(1.0, WIDEST);
    tree.nodes.iter_mut().for_each(|node| node.x *= wider);
    tree.width *= wider;
    tree.level_height *= (height / tree.scale / tall).clamp(1.0, TALLEST);
    tree
}

impl<'a, 'f> Fitting<'a, 'f> {
    fn new(replay: &'a Replay, step: usize, folds: &'f Folds) -> Self {
        let shown = replay.optimum_after(step).unwrap_or(step);
        let path = replay.path(replay.recording.steps.at(shown).node);
        let below = vec![(0, false); replay.counts(step).tried as usize + 1];
        let mut fitting = Self { replay, step, folds, path, below };
        for node in (1..fitting.below.len()).rev() {
            let (nodes, answer) = fitting.contents(node);
            let parent = &mut fitting.below[replay.recording.nodes.parent(node).unwrap_or(0)];
            *parent = (parent.0 + nodes, parent.1 || answer);
        }
        fitting
    }

    /// A tree of calls has no node for a candidate that was refused.
    fn is_drawn(&self, node: usize) -> bool {
        let recording = &self.replay.recording;
        !recording.header.draws_calls || recording.nodes.packed[node].passed
    }

    /// A node together with what is below it: how many nodes that is so far, and whether one is a solution.
    fn contents(&self, node: usize) -> (u32, bool) {
        let Some(&(nodes, answer)) = self.below.get(node) else { return (0, false) };
        let is_answer = self.replay.histories[node].status(self.step) == NodeStatus::Answer;
        (nodes + u32::from(self.is_drawn(node)), answer || is_answer)
    }

    fn notes_height(&self, has_matrices: bool) -> f64 {
        let lines = |node: usize| {
            let (matrix, notes) = self.under(node, has_matrices);
            matrix.len() + notes.len()
        };
        let first = 0..self.replay.recording.nodes.len().min(DRAWN);
        LINE * first.map(lines).max().unwrap_or(0) as f64
    }

    /// What stands under a node. Notes of many lines are a board and then its bounds. A board or a
    /// matrix only repeats the picture beside the tree, so it is the first thing to be left out.
    fn under(&self, index: usize, has_matrices: bool) -> (Vec<Vec<&'a str>>, Vec<String>) {
        let recording = &self.replay.recording;
        let node = recording.nodes.at(index);
        if recording.header.draws_calls {
            return (Vec::new(), Vec::new());
        }
        let lines = Vec::from_iter(node.notes.lines());
        let (board, notes) = lines.split_at(if lines.len() > 2 { lines.len() - 1 } else { 0 });
        let board = board.iter().map(|row| row.split(' ').collect());
        let matrix =
            recording.nodes.matrix(index).iter().map(|row| row.iter().map(|it| &**it).collect());
        let notes = notes.iter().flat_map(|note| note.split(", ")).map(String::from);
        (board.chain(matrix).filter(|_| has_matrices).collect(), notes.collect())
    }

    fn node(&self, index: usize, is_open: bool, has_matrices: bool) -> VisibleNode<'a> {
        let (recording, history) = (&self.replay.recording, &self.replay.histories[index]);
        let (node, (matrix, notes)) = (recording.nodes.at(index), self.under(index, has_matrices));
        let id = if recording.header.draws_calls { node.notes.into() } else { node.id.to_string() };
        let (nodes, has_answer) = self.contents(index);
        // A fold that the user has made shows even before there is anything to hide.
        let is_folded = !is_open && (nodes > 1 || self.folds.get(&index) == Some(&true));
        let cells = matrix.iter().flatten().map(|cell| text_width(cell, FONT));
        VisibleNode {
            node: index,
            step: history.generated,
            parent: None,
            x: 0.0,
            width: (text_width(&id, FONT) + 9.0).max(24.0).round(),
            level: 0,
            status: history.status(self.step),
            id,
            value: node.value,
            column: cells.fold(0.0, f64::max).ceil() + 4.0,
            matrix,
            notes,
            folded: is_folded.then(|| Folded::new(nodes, has_answer)),
            on_path: self.path.get(node.depth) == Some(&index),
        }
    }

    /// One triangle for some siblings, if there are any.
    fn run(&self, siblings: &[usize]) -> Option<VisibleNode<'a>> {
        let contents = siblings.iter().map(|&node| self.contents(node));
        let (nodes, has_answer) = contents.fold((0, false), |a, b| (a.0 + b.0, a.1 || b.1));
        let folded = Some(Folded::new(nodes, has_answer));
        let first = self.node(*siblings.first()?, false, false);
        Some(VisibleNode { value: "…", notes: Vec::new(), folded, ..first })
    }

    /// The children of a node that are drawn, each with its width and whether it is unfolded. Those that
    /// are far from the path are merged into a triangle on either side.
    fn children(
        &self,
        parent: usize,
        drawn: usize,
        attempt: Attempt,
    ) -> Vec<(VisibleNode<'a>, f64, bool)> {
        let (histories, nodes) = (&self.replay.histories, &self.replay.recording.nodes);
        let all = histories[parent].children.iter().copied().filter(|&it| self.is_drawn(it));
        let all = all.take_while(|&it| histories[it].generated <= attempt.until);
        let (all, depth) = (Vec::from_iter(all), nodes.packed[parent].depth as usize + 1);
        let child = |&index: &usize| {
            let on_path = self.path.get(depth) == Some(&index);
            let usual = on_path || depth < attempt.open_above;
            let is_open = self.folds.get(&index).map_or(usual, |folded| !folded)
                && (on_path || drawn < MOST_NODES);
            let node = self.node(index, is_open, attempt.has_matrices);
            // In a row, a node keeps its room when the path goes through it.
            let may_fold = !is_open || attempt.rows_within.is_some();
            let width = node.room(may_fold && !histories[index].children.is_empty());
            (node, width, is_open)
        };
        let newest =
            all.partition_point(|&it| histories[it].generated <= self.step).saturating_sub(1);
        let focus =
            self.path.get(depth).and_then(|it| all.binary_search(it).ok()).unwrap_or(newest);
        let row = |most: usize| {
            let first = (focus / most * most).min(all.len().saturating_sub(most));
            let last = all.len().min(first + most);
            let merged = |run| {
                self.run(run)
                    .map(|node| (node.room(true), node))
                    .map(|(width, node)| (node, width, false))
            };
            let own = all[first..last].iter().map(child);
            Vec::from_iter(merged(&all[..first]).into_iter().chain(own).chain(merged(&all[last..])))
        };
        let mut most = all.len().clamp(1, SIBLINGS);
        loop {
            let row = row(most);
            let width: f64 = row.iter().map(|it| it.1).sum();
            match attempt.rows_within.filter(|&room| width > room && most > 1) {
                Some(room) => most = ((most as f64 * room / width) as usize).clamp(1, most - 1),
                None => return row,
            }
        }
    }

    fn lay_out(&self, attempt: Attempt) -> VisibleTree<'a> {
        let replay = self.replay;
        let current = self.path[self.path.len() - 1];
        let first_child = replay.histories[current].children.first();
        let is_parent =
            first_child.is_some_and(|&it| replay.histories[it].generated <= attempt.until);
        let needed = self.path.len() + usize::from(is_parent);
        let skipped = needed.saturating_sub(attempt.levels);
        let is_open = !self.folds.get(&0).is_some_and(|&folded| folded);
        let root = self.node(0, is_open, attempt.has_matrices);
        let (mut drawn, mut widths, mut children) =
            (Vec::new(), Vec::new(), Vec::<Vec<usize>>::new());
        let mut levels = vec![""; (replay.depth + 1).min(attempt.levels)];
        let mut stack = vec![(root.room(true), root, is_open)];
        while let Some((width, node, is_open)) = stack.pop() {
            let (place, level) = (drawn.len(), node.level + 1);
            let below = match is_open && level < levels.len() {
                true if place == 0 && skipped > 0 => {
                    let next = self.path[skipped + 1];
                    let is_open = !self.folds.get(&next).is_some_and(|&folded| folded);
                    let next = self.node(next, is_open, attempt.has_matrices);
                    let width = next.room(true);
                    vec![(next, width, is_open)]
                }
                true => self.children(node.node, place, attempt),
                false => Vec::new(),
            };
            let below = below.into_iter().rev();
            stack.extend(below.map(|(node, width, is_open)| {
                (width, VisibleNode { parent: Some(place), level, ..node }, is_open)
            }));
            if node.on_path || levels[node.level].is_empty() {
                levels[node.level] = variable(&replay.recording, node.node);
            }
            node.parent.inspect(|&parent| children[parent].push(place));
            children.push(Vec::new());
            widths.push(width);
            drawn.push(node);
        }
        let (x, width) = match attempt.rows_within {
            Some(room) => {
                let usual = (1.5 * replay.breadth as f64 * widths[0]).max(5.0 * widths[0]);
                in_rows(&children, &widths, room, usual)
            }
            None => {
                let x = centres(&Vec::from_iter(children.iter().map(Vec::as_slice)), &widths);
                let width = x.iter().zip(&widths).map(|(x, it)| x + it / 2.0).fold(0.0, f64::max);
                (x, width)
            }
        };

        let (mut nodes, mut places) = (Vec::new(), Vec::new());
        for (node, x) in drawn.into_iter().zip(x) {
            places.push(nodes.len());
            if node.step <= self.step {
                let parent = node.parent.map(|parent| places[parent]);
                nodes.push(VisibleNode { x, parent, ..node });
            }
        }
        let focus = nodes.iter().rposition(|node| node.on_path).unwrap_or(0);
        let notes_height = self.notes_height(attempt.has_matrices);
        let (level_height, gutter, scale) = (LEVEL + notes_height, 0.0, 1.0);
        VisibleTree {
            nodes,
            focus,
            width,
            levels,
            level_height,
            notes_height,
            skipped,
            gutter,
            scale,
        }
    }
}

/// Sets each node's children in a row, halfway between it and the middle. Only one node of a level may
/// have any. It returns their centres and the width, which is the `usual` one unless a row needs more.
fn in_rows(children: &[Vec<usize>], widths: &[f64], room: f64, usual: f64) -> (Vec<f64>, f64) {
    let length = |row: &Vec<usize>| row.iter().map(|&child| widths[child]).sum::<f64>();
    let width = children.iter().map(length).fold(usual.min(room), f64::max);
    let mut x = vec![width / 2.0; children.len()];
    for (parent, row) in children.iter().enumerate() {
        let middle = (x[parent] + width / 2.0) / 2.0;
        let mut left = (middle - length(row) / 2.0).min(width - length(row)).max(0.0);
        for &child in row {
            x[child] = left + widths[child] / 2.0;
            left += widths[child];
        }
    }
    (x, width)
}
