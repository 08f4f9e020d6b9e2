//! Decides what of a tree is drawn, and writes its caption and its legend.

use super::folding::{Contents, Folding, Tree};
use super::item::{Item, Symbol};
use super::layout::centres;
use crate::picture::{LONGEST_ANSWER, MARGIN};
use crate::{Fate, Recording};
use lopper::Status;
use lopper_model::scene::Scene;
use lopper_model::text::{counted, grouped};

/// A tree with more nodes than this is folded, unless more are asked for.
pub const DRAWN: usize = 400;

/// The width in pixels of a picture whose labels are still legible across a landscape page.
pub const PAGE_WIDTH: f64 = 1700.0;

/// The sentence of a caption that says so.
pub(crate) const KILLED_LEFT_OUT: &str = "Killed nodes are left out.";

/// What a figure shows.
#[derive(Clone)]
pub struct Look {
    /// It is folded to at most this many nodes.
    pub most: usize,
    /// It is folded until its picture is at most this many pixels wide.
    pub width: Option<f64>,
    /// Whether it has a title, sentences and a legend.
    pub has_caption: bool,
    /// Whether its numbers, values and fates are left for a learner to fill in.
    pub is_blank: bool,
    /// Whether killed nodes are left out.
    pub hides_killed: bool,
    /// A picture of the instance, to stand above the tree.
    pub instance: Option<Scene>,
    /// Nodes to fold in any case, by their places in the recording.
    pub folded: Vec<usize>,
}

impl Default for Look {
    fn default() -> Self {
        let (is_blank, hides_killed, instance, folded) = Default::default();
        let width = Some(PAGE_WIDTH);
        Self { most: DRAWN, width, has_caption: true, is_blank, hides_killed, instance, folded }
    }
}

/// A tree, ready to be written in any format.
pub struct Figure {
    pub(super) title: String,
    pub(super) has_caption: bool,
    pub(super) sentences: Vec<String>,
    /// The same with the solution written out, however long it is.
    pub(super) whole_sentences: Vec<String>,
    /// It doubles as the count of each kind.
    pub(super) legend: Vec<(Symbol, String)>,
    pub(super) instance: Option<Scene>,
    /// What its instance counts from.
    pub(super) base: usize,
    /// Each parent before its children, from the left.
    pub(super) items: Vec<Item>,
}

impl Figure {
    /// One of at most this many nodes, however wide that makes it.
    pub fn new(recording: &Recording, most: usize) -> Self {
        Self::with(recording, Look { most, width: None, ..Look::default() })
    }

    /// One that looks as asked.
    pub fn with(recording: &Recording, look: Look) -> Self {
        let nodes = &recording.nodes;
        let hides_killed = look.hides_killed || recording.header.draws_calls;
        let is_answer = |&node: &usize| nodes.packed[node].fate == Fate::Answer;
        let answer =
            (0..nodes.len()).filter(is_answer).find(|&it| symbol(recording, it) == Symbol::Answer);
        let tree = Tree::new(nodes, answer.filter(|_| !look.is_blank), hides_killed, &look.folded);
        // The shape of a blank tree must not say where its answers are, and a triangle cannot be filled in.
        let (tree, width) =
            if look.is_blank { (tree.without_answers(), None) } else { (tree, look.width) };
        let fits = |folding| {
            let mut count = 0;
            tree.walk(folding, |_, _, _| count += 1);
            let fits = |page| {
                place(&items(recording, &tree, folding, look.is_blank).0).1 + 2.0 * MARGIN <= page
            };
            count <= look.most && width.is_none_or(fits)
        };
        let (items, hidden) = items(recording, &tree, tree.least_folding(&fits), look.is_blank);
        let folded = (hidden.nodes > 0).then(|| {
            let answers = format!(", with {} among them", counted(hidden.answers, "answer"));
            let answers = if look.is_blank { "" } else { &answers };
            format!("Triangles stand for {} left out{answers}.", counted(hidden.nodes, "node"))
        });
        let mut conventions = recording.conventions.clone();
        conventions.retain(|it| !look.is_blank || !recording.header.findings.contains(it));
        if recording.header.draws_calls {
            // Calls show no numbers, so only the order is left of the first convention.
            let end = conventions[0].find(" Nodes are numbered").unwrap_or(usize::MAX);
            conventions[0].truncate(end);
        }
        let sentences = |summary: String| {
            let summary = (!look.is_blank).then_some(summary);
            let killed = (hides_killed && recording.header.prune).then(|| KILLED_LEFT_OUT.into());
            let all =
                conventions.iter().cloned().chain(summary).chain(killed).chain(folded.clone());
            all.filter(|_| look.has_caption).collect()
        };
        let mut legend = legend(recording, &items);
        let is_killed = |it| matches!(it, Symbol::Killed | Symbol::Infeasible | Symbol::Bounded);
        legend.retain(|&(it, _)| {
            look.has_caption && !look.is_blank && !(hides_killed && is_killed(it))
        });
        Self {
            title: recording.header.title.clone(),
            has_caption: look.has_caption,
            sentences: sentences(recording.summary_within(LONGEST_ANSWER)),
            whole_sentences: sentences(recording.summary()),
            legend,
            instance: look.instance,
            base: recording.header.base,
            items,
        }
    }

    /// Whether any of it is folded into a triangle.
    pub fn is_folded(&self) -> bool {
        self.items.iter().any(|item| item.symbol == Symbol::Folded)
    }

    /// Its instance as lines of text.
    pub(super) fn instance_lines(&self) -> Vec<String> {
        self.instance.iter().flat_map(|scene| crate::scene::lines(scene, self.base)).collect()
    }
}

/// The centre of each item in a picture, and the width of them all.
pub(super) fn place(items: &[Item]) -> (Vec<f64>, f64) {
    let widths = Vec::from_iter(items.iter().map(Item::width));
    let x = centres(&Vec::from_iter(items.iter().map(|item| item.children.as_slice())), &widths);
    let extent = x.iter().zip(&widths).map(|(x, width)| x + width / 2.0).fold(0.0, f64::max);
    (x, extent)
}

/// The items of a folding, and what its triangles hide.
fn items(
    recording: &Recording,
    tree: &Tree,
    folding: Folding,
    is_blank: bool,
) -> (Vec<Item>, Contents) {
    let (mut items, mut hidden) = (Vec::<Item>::new(), Contents::default());
    tree.walk(folding, |parent, run, folded| {
        let mut item = if folded {
            hidden = hidden.and(tree.contents_of(run));
            triangle(recording, run, tree.contents_of(run))
        } else {
            node_item(recording, run[0])
        };
        if is_blank {
            item.blank(&node_item(recording, 0));
        }
        let index = items.len();
        parent.inspect(|&parent| items[parent].children.push(index));
        items.push(Item { parent, ..item });
    });
    (items, hidden)
}

fn symbol(recording: &Recording, index: usize) -> Symbol {
    let (node, header) = (&recording.nodes.packed[index], &recording.header);
    match node.fate {
        Fate::Expanded if node.is_solution_state && !header.draws_calls => Symbol::SolutionState,
        Fate::Expanded => Symbol::Expanded,
        Fate::Killed if recording.is_bounded(index) => Symbol::Bounded,
        Fate::Killed if header.has_costs => Symbol::Infeasible,
        Fate::Killed => Symbol::Killed,
        Fate::Answer if recording.improves() && index < recording.answers_from => Symbol::Bettered,
        Fate::Answer => Symbol::Answer,
        Fate::Live => Symbol::Live,
    }
}

/// What the answers that a search ends with are called, if they are the cheapest.
fn best_name(recording: &Recording) -> Option<&'static str> {
    let is_proved = recording.status == Status::Solved || recording.header.all;
    let are_best = recording.improves() || recording.header.has_costs && recording.header.prune;
    are_best.then_some(if is_proved { "optimum" } else { "best so far" })
}

fn node_item(recording: &Recording, index: usize) -> Item {
    let (node, symbol) = (recording.nodes.at(index), symbol(recording, index));
    let (id, notes) = match recording.header.draws_calls {
        true => (node.notes.into(), Vec::new()),
        false => (node.id.to_string(), node.notes.lines().map(String::from).collect()),
    };
    let mark = match symbol {
        Symbol::Killed | Symbol::Bounded => "B",
        Symbol::Infeasible => "×",
        Symbol::Answer => best_name(recording).unwrap_or_default(),
        _ => "",
    };
    Item {
        parent: None,
        depth: node.depth,
        children: Vec::new(),
        symbol,
        id,
        label: node.label.into(),
        mark,
        matrix: recording.nodes.matrix(index).into(),
        notes,
        reason: node.reason.map(String::from),
    }
}

fn triangle(recording: &Recording, run: &[usize], contents: Contents) -> Item {
    let [first, last] = [run[0], run[run.len() - 1]].map(|node| recording.nodes.at(node));
    let mut notes = vec![counted(contents.nodes, "node")];
    notes.extend((contents.answers > 0).then(|| counted(contents.answers, "answer")));
    notes.extend(contents.unfinished.then(|| "unfinished".into()));
    let label = if run.len() > 1 {
        format!("{}…{}", first.label, last.value)
    } else {
        first.label.into()
    };
    let (parent, children, id, mark, matrix, reason) = Default::default();
    let (depth, symbol) = (first.depth, Symbol::Folded);
    Item { parent, depth, children, symbol, id, label, mark, matrix, notes, reason }
}

fn legend(recording: &Recording, items: &[Item]) -> Vec<(Symbol, String)> {
    let entry = |(kind, name): (Symbol, &str)| {
        let count = match kind {
            Symbol::Folded => items.iter().filter(|item| item.symbol == kind).count(),
            _ => (0..recording.nodes.len()).filter(|&it| symbol(recording, it) == kind).count(),
        };
        (count > 0).then(|| (kind, format!("{name}: {}", grouped(count))))
    };
    let header = &recording.header;
    let kinds = [
        (Symbol::Expanded, if header.draws_calls { "call" } else { "expanded" }),
        (Symbol::Killed, "killed by the bounding function (B)"),
        (Symbol::Infeasible, "infeasible (×)"),
        (
            Symbol::Bounded,
            if header.memoize { "bounded, or seen before (B)" } else { "bounded (B)" },
        ),
        (Symbol::SolutionState, "solution state, no answer"),
        (Symbol::Bettered, "earlier answer"),
        (Symbol::Answer, best_name(recording).unwrap_or("answer")),
        (Symbol::Live, "live, never expanded"),
        (Symbol::Folded, "folded"),
    ];
    kinds.into_iter().filter_map(entry).collect()
}
