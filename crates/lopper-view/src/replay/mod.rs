//! A recording that can be shown at any step: its picture, tree, stack and line of pseudocode.

mod code;
mod glance;
mod moves;
mod poster;
mod twigs;

pub use moves::{Move, Turn};
pub use poster::{POSTER, Panel, Poster};

pub use twigs::{Branches, Folds, Look, Twig};

use crate::picture::Palette;
use crate::scene::{self, Action, Drawing, Trial};
use crate::show::Shown;
use crate::{Counts, Options, Recording, StepKind};
use glance::{Candidate, Glance};
use lopper::Order;
use lopper_model::{Error, Watch};

/// The earlier candidates of a node that are crossed out, at most.
const CROSSED: usize = 200;

/// The calls of a stack that are listed, at most.
const CALLS: usize = 60;

/// A search that has been recorded, ready to be shown at any step.
pub struct Replay {
    /// All that happened.
    pub recording: Recording,
    /// The model that was searched, which draws the nodes. A log from elsewhere has none.
    model: Option<Box<dyn Watch>>,
    lives: Vec<Life>,
    /// The work up to and with each step.
    counts: Vec<Counts>,
}

/// When things happened to a node, as steps.
#[derive(Clone, Default)]
struct Life {
    born: usize,
    /// When it got the look that it keeps.
    settled: Option<(usize, Look)>,

    children: Vec<usize>,
}

/// An entry of the call stack, or of the list of live nodes.
pub struct Waiting {
    /// The step that generated its node.
    pub step: usize,
    /// The call, or the node.
    pub name: String,
    /// The choice that it has in hand, or the node's tuple.
    pub detail: String,
}

impl Replay {
    /// Records the search.
    ///
    /// # Errors
    /// If the options do not suit the problem.
    pub fn new(model: Box<dyn Watch>, options: &Options) -> Result<Self, Error> {
        let shown = Shown::new(&*model, options)?;
        let recording = shown.record(&*model, options)?;
        Ok(Self { model: shown.variant.or(Some(model)), ..Self::of(recording) })
    }

    /// The replay of a recording alone, which draws each node as its tuple.
    pub fn of(recording: Recording) -> Self {
        let life = |children| Life { children, ..Life::default() };
        let mut lives: Vec<Life> = recording.nodes.children().into_iter().map(life).collect();
        let (mut counts, mut work) = (Vec::new(), Counts::default());
        for (number, step) in recording.steps.iter().enumerate() {
            match step.kind {
                StepKind::Place | StepKind::Prune if step.node > 0 => {
                    work.tried += 1;
                    work.placed += u32::from(recording.nodes.packed[step.node].passed);
                }
                StepKind::Undo => work.removed += 1,
                StepKind::Solution => work.solutions += 1,
                _ => {}
            }
            counts.push(work);
            let life = &mut lives[step.node];
            if matches!(step.kind, StepKind::Place | StepKind::Prune) {
                life.born = number;
            }
            // A frontier search never comes back to a leaf.
            let is_left = recording.header.order != Order::DepthFirst
                && recording.nodes.at(step.node).exhausted
                && life.children.is_empty();
            let look = match step.kind {
                _ if matches!(life.settled, Some((_, Look::Answer))) => continue,
                StepKind::Prune | StepKind::Discard => Look::Pruned,
                StepKind::Solution => Look::Answer,
                StepKind::DeadEnd => Look::DeadEnd,
                StepKind::Place if is_left => Look::DeadEnd,
                StepKind::Exhausted | StepKind::Skip => Look::Finished,
                _ => continue,
            };
            life.settled = Some((number, look));
        }
        Self { recording, model: None, lives, counts }
    }

    /// The work up to and with a step.
    pub fn counts(&self, step: usize) -> Counts {
        self.counts[step]
    }

    /// The number of the last step. The first is 0.
    pub fn last(&self) -> usize {
        self.recording.steps.len() - 1
    }

    /// Whether the search could be run again with a memo.
    pub fn has_keys(&self) -> bool {
        self.model.as_ref().is_some_and(|model| model.abilities().key_bytes.is_some())
    }

    /// The steps of these kinds.
    pub fn steps_of<'a>(
        &'a self,
        kinds: &'a [StepKind],
    ) -> impl DoubleEndedIterator<Item = usize> + 'a {
        (0..=self.last()).filter(|&step| kinds.contains(&self.recording.steps.at(step).kind))
    }

    /// The steps that generated the parent, the first child, and the siblings before and after the
    /// node of a step.
    pub fn neighbours(&self, step: usize) -> [Option<usize>; 4] {
        let node = self.recording.steps.at(step).node;
        let (life, parent) = (&self.lives[node], self.recording.nodes.at(node).parent);
        let sibling = |offset: isize| {
            let rank = self.recording.nodes.rank(node).checked_add_signed(offset)?;
            self.lives[parent?].children.get(rank).copied()
        };
        [parent, life.children.first().copied(), sibling(-1), sibling(1)]
            .map(|node| Some(self.lives[node?].born))
    }

    /// A node and its ancestors, from the root down.
    fn path(&self, node: usize) -> Vec<usize> {
        let mut path: Vec<usize> = self.recording.nodes.upwards(node).collect();
        path.reverse();
        path
    }

    /// The node whose state is shown after a step.
    pub fn shown(&self, step: usize) -> usize {
        let step = self.recording.steps.at(step);
        match (step.kind, self.recording.nodes.at(step.node).parent) {
            (StepKind::Prune | StepKind::Undo, Some(parent)) => parent,
            _ => step.node,
        }
    }

    /// The state after a step, with what the step did. A turn's moves can be clicked in it.
    pub fn picture(&self, step: usize, turn: Option<&Turn>, palette: &Palette) -> Drawing {
        let (kind, node) = (self.recording.steps.at(step).kind, self.recording.steps.at(step).node);
        let (shown, rank) = (self.shown(step), self.recording.nodes.rank(node));
        let tried = match kind {
            _ if shown != node => rank + 1,
            StepKind::DeadEnd | StepKind::Exhausted | StepKind::Skip => {
                self.lives[node].children.len()
            }
            _ => 0,
        };
        let Glance { scene, mut candidates } =
            self.glance(shown, tried.saturating_sub(CROSSED)..tried);
        let trial = match (kind, self.recording.nodes.at(node).parent) {
            (StepKind::Place, Some(parent)) => {
                let chosen = self.glance(parent, rank..rank + 1).candidates.pop();
                chosen.and_then(|chosen| Some((chosen.spot?, Trial::Chosen)))
            }
            _ if shown == node => None,
            _ => candidates.pop().and_then(|Candidate { spot, refusal, .. }| {
                let refused = Trial::Refused(refusal.and_then(|(_, conflict)| conflict));
                Some((spot?, if kind == StepKind::Undo { Trial::Undone } else { refused }))
            }),
        };
        let action = Action {
            trial,
            crossed: candidates.into_iter().filter_map(|tried| Some(tried.spot?.place)).collect(),
            solved: kind == StepKind::Solution,
            targets: turn.map(Turn::targets).unwrap_or_default(),
        };
        scene::draw(&scene, &action, self.recording.header.base, palette)
    }

    /// Depth first, the call stack from its top; otherwise the live nodes, the next first. With them
    /// comes the number that there are, as a long list is cut.
    pub fn waiting(&self, step: usize) -> (Vec<Waiting>, usize) {
        let (nodes, now) = (&self.recording.nodes, self.recording.steps.at(step));
        if self.recording.header.order != Order::DepthFirst {
            let (front, size) = self.recording.live(step);
            let entry = |node: usize| {
                let born = self.lives[node].born;
                let notes = nodes.at(node).notes.lines().map(|note| format!(", {note}"));
                let detail = self.recording.tuple(node) + &notes.collect::<String>();
                Waiting { step: born, name: format!("node {}", nodes.at(node).id), detail }
            };
            return (front.into_iter().map(entry).collect(), size);
        }
        let (path, name) = (self.path(now.node), &self.recording.header.script.name);
        let calls = nodes.at(self.shown(step)).depth + 1;
        let call = |depth: usize| Waiting {
            step: self.lives[path[depth]].born,
            name: format!("{name}({})", depth + self.recording.header.first_level),
            detail: path
                .get(depth + 1)
                .map(|&next| nodes.at(next).label.into())
                .unwrap_or_default(),
        };
        ((0..calls).rev().take(CALLS).map(call).collect(), calls)
    }
}
