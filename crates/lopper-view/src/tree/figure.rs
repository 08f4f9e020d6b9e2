//! Decides what of a tree is drawn and what is folded away, and writes its legend.

use crate::picture::LONGEST_ANSWER;
use crate::{Fate, Node, Nodes, Recording};
use lopper_model::text::{counted, grouped};

/// A tree with more nodes than this is folded, unless more are asked for.
pub const DRAWN: usize = 400;

/// How an item is drawn. Each differs in shape or mark, not only in colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Expanded,
    SolutionState,
    Killed,
    Answer,
    Live,
    Folded,
}

/// A node, or a triangle that stands for many.
pub(super) struct Item {
    pub parent: Option<usize>,
    pub depth: usize,
    pub children: Vec<usize>,
    pub symbol: Symbol,
    /// Its number. A triangle has none.
    pub id: String,
    pub label: String,
    /// Lines to stand under it, the B of a killed node first.
    pub notes: Vec<String>,
    pub reason: Option<String>,
}

/// A tree, ready to be written in any format.
pub struct Figure {
    pub(super) title: String,
    pub(super) sentences: Vec<String>,
    /// The same with the solution written out, however long it is.
    pub(super) whole_sentences: Vec<String>,
    /// It doubles as the count of each kind.
    pub(super) legend: Vec<(Symbol, String)>,
    /// Each parent before its children, from the left.
    pub(super) items: Vec<Item>,
}

/// What lies at and below some nodes.
#[derive(Clone, Copy, Default)]
struct Contents {
    nodes: u32,
    answers: u32,
    unfinished: bool,
}

impl Contents {
    fn and(self, other: Self) -> Self {
        Self {
            nodes: self.nodes + other.nodes,
            answers: self.answers + other.answers,
            unfinished: self.unfinished || other.unfinished,
        }
    }
}

#[derive(Clone, Copy)]
struct Folding {
    /// Subtrees with no answer fold from this depth down.
    failed_from: usize,
    /// Whether neighbours with no answer share one triangle.
    merge: bool,
    /// All subtrees fold from this depth down.
    all_from: usize,
}

struct Tree<'a> {
    nodes: &'a Nodes,
    children: Vec<Vec<usize>>,
    contents: Vec<Contents>,
}

impl Figure {
    /// Folds as little as it can to draw no more than `most` items: first the deepest subtrees that
    /// have no answer, then runs of such siblings, and only then subtrees with answers.
    pub fn new(recording: &Recording, most: usize) -> Self {
        let tree = Tree::new(&recording.nodes);
        let folding = tree.least_folding(most);
        let (mut items, mut hidden) = (Vec::<Item>::new(), Contents::default());
        tree.walk(folding, |parent, run, folded| {
            let item = if folded {
                hidden = hidden.and(tree.contents_of(run));
                tree.triangle(run)
            } else {
                node_item(tree.nodes.at(run[0]))
            };
            let index = items.len();
            parent.inspect(|&parent| items[parent].children.push(index));
            items.push(Item { parent, ..item });
        });
        let folded = (hidden.nodes > 0).then(|| {
            let (nodes, answers) =
                (counted(hidden.nodes, "node"), counted(hidden.answers, "answer"));
            format!("Triangles stand for {nodes} left out, with {answers} among them.")
        });
        let sentences = |summary: String| {
            recording.conventions.iter().cloned().chain([summary]).chain(folded.clone()).collect()
        };
        Self {
            title: recording.header.title.clone(),
            sentences: sentences(recording.summary_within(LONGEST_ANSWER)),
            whole_sentences: sentences(recording.summary()),
            legend: legend(&recording.nodes, &items),
            items,
        }
    }
}

fn symbol(fate: Fate, is_solution_state: bool) -> Symbol {
    match fate {
        Fate::Expanded if is_solution_state => Symbol::SolutionState,
        Fate::Expanded => Symbol::Expanded,
        Fate::Killed => Symbol::Killed,
        Fate::Answer => Symbol::Answer,
        Fate::Live => Symbol::Live,
    }
}

fn node_item(node: Node) -> Item {
    let mark = (node.fate == Fate::Killed).then(|| "B".to_string());
    Item {
        parent: None,
        depth: node.depth,
        children: Vec::new(),
        symbol: symbol(node.fate, node.is_solution_state),
        id: node.id.to_string(),
        label: node.label.into(),
        notes: mark.into_iter().chain(node.notes.lines().map(String::from)).collect(),
        reason: node.reason.map(String::from),
    }
}

fn legend(nodes: &Nodes, items: &[Item]) -> Vec<(Symbol, String)> {
    let entry = |(kind, name): (Symbol, &str)| {
        let count = match kind {
            Symbol::Folded => items.iter().filter(|item| item.symbol == kind).count(),
            _ => nodes
                .packed
                .iter()
                .filter(|node| symbol(node.fate, node.is_solution_state) == kind)
                .count(),
        };
        (count > 0).then(|| (kind, format!("{name}: {}", grouped(count))))
    };
    let kinds = [
        (Symbol::Expanded, "expanded"),
        (Symbol::Killed, "killed by the bounding function (B)"),
        (Symbol::SolutionState, "solution state, no answer"),
        (Symbol::Answer, "answer"),
        (Symbol::Live, "live, never expanded"),
        (Symbol::Folded, "folded"),
    ];
    kinds.into_iter().filter_map(entry).collect()
}

impl<'a> Tree<'a> {
    fn new(nodes: &'a Nodes) -> Self {
        let own = |node: Node| Contents {
            nodes: 1,
            answers: u32::from(node.fate == Fate::Answer),
            unfinished: !node.exhausted && node.reason.is_none(),
        };
        let mut contents: Vec<Contents> = nodes.iter().map(own).collect();
        for (child, parent) in (0..nodes.len()).rev().filter_map(|it| Some((it, nodes.parent(it)?)))
        {
            contents[parent] = contents[parent].and(contents[child]);
        }
        Self { nodes, children: nodes.children(), contents }
    }

    fn least_folding(&self, most: usize) -> Folding {
        const NEVER: usize = usize::MAX;
        let fits = |folding: Folding| {
            let mut items = 0;
            self.walk(folding, |_, _, _| items += 1);
            items <= most
        };
        let depths: Vec<usize> =
            (1..=self.nodes.packed.iter().map(|node| node.depth as usize).fold(1, usize::max))
                .collect();
        let deepest_that_fits = |folding: &dyn Fn(usize) -> Folding| {
            depths[..depths.partition_point(|&depth| fits(folding(depth)))]
                .last()
                .map(|&depth| folding(depth))
        };
        let merged = |all_from| Folding { failed_from: 1, merge: true, all_from };
        deepest_that_fits(&|failed_from| Folding { failed_from, merge: false, all_from: NEVER })
            .or_else(|| deepest_that_fits(&merged))
            .unwrap_or(merged(1))
    }

    /// Visits the items in order. Each comes with its parent's place among them, the sibling nodes
    /// that it stands for, and whether it is a triangle.
    fn walk(&self, folding: Folding, mut visit: impl FnMut(Option<usize>, &[usize], bool)) {
        let has_failed = |&node: &usize| self.contents[node].answers == 0;
        let mut stack: Vec<(Option<usize>, &[usize])> = vec![(None, &[0])];
        let mut visited = 0;
        while let Some((parent, run)) = stack.pop() {
            let (depth, children) =
                (self.nodes.packed[run[0]].depth as usize, &self.children[run[0]]);
            let folds =
                depth >= folding.all_from || (depth >= folding.failed_from && has_failed(&run[0]));
            let folded = run.len() > 1 || (folds && !children.is_empty());
            visit(parent, run, folded);
            if !folded {
                let runs =
                    children.chunk_by(|a, b| folding.merge && has_failed(a) && has_failed(b));
                stack.extend(runs.rev().map(|run| (Some(visited), run)));
            }
            visited += 1;
        }
    }

    fn contents_of(&self, run: &[usize]) -> Contents {
        run.iter().map(|&node| self.contents[node]).fold(Contents::default(), Contents::and)
    }

    fn triangle(&self, run: &[usize]) -> Item {
        let (first, last) = (self.nodes.at(run[0]), self.nodes.at(run[run.len() - 1]));
        let contents = self.contents_of(run);
        let mut notes = vec![counted(contents.nodes, "node")];
        notes.extend((contents.answers > 0).then(|| counted(contents.answers, "answer")));
        notes.extend(contents.unfinished.then(|| "unfinished".into()));
        let label = if run.len() > 1 {
            format!("{}…{}", first.label, last.value)
        } else {
            first.label.into()
        };
        Item {
            symbol: Symbol::Folded,
            id: String::new(),
            label,
            notes,
            reason: None,
            ..node_item(first)
        }
    }
}
