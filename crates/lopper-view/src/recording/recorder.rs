//! Builds a [`Recording`] from a log of events, and from nothing else.

use super::nodes::{LOWER, Packed, UPPER};
use super::{Fate, MAX_NODES, Nodes, Numbering, Recording, Step, StepKind, Steps, words};
use lopper::{Cost, Order, Stats, Status, Stop, Ties};
use lopper_model::log::{Bounds, Choice, Header, LogEvent};
use lopper_model::{Error, within};
use std::collections::BTreeSet;

/// What the last event allows to follow it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The newest node has passed its test, and must now be entered.
    Generated,
    /// It has just been entered, so it may be cut, be a solution, or be queued.
    Entered,
    /// It has just been found to be a solution, and may still be queued.
    Solved,
    /// The E-node may try another candidate, if it has any.
    Expanding,
    /// The E-node is exhausted, cut or skipped, so the search must leave it.
    Leaving,
}

pub(crate) struct Recorder {
    header: Header,
    nodes: Nodes,
    steps: Steps,
    /// Depth first: the path. Otherwise: the E-node, if there is one.
    path: Vec<usize>,
    /// The live nodes, in the order that the search will take them.
    frontier: BTreeSet<(Cost, isize, usize)>,
    /// The priority of each node, in a search by least cost.
    priorities: Vec<Cost>,
    /// For each node, whether one of its children has passed the test.
    has_child: Vec<bool>,
    stage: Stage,
    has_upper_bounds: bool,
    solutions: usize,
    /// The last node whose answer was written out, with its value.
    last_answer: Option<(usize, Option<String>)>,
    stats: Stats,
    status: Option<Status>,
    /// Whether a node that ends with no child is a dead end. A call that only returns its result is none.
    pub has_dead_ends: bool,
}

impl Recording {
    /// The recording of a log from anywhere. A log that breaks off counts as a search that was
    /// interrupted.
    ///
    /// # Errors
    /// If an event cannot happen where it stands, such as an undo at the root or a claim that there
    /// is no solution while nodes are still live; or if the log has more than [`MAX_NODES`] tries.
    pub fn from_log(
        header: Header,
        log: impl IntoIterator<Item = LogEvent>,
    ) -> Result<Self, Error> {
        within(header.first_level.max(header.base), MAX_NODES as usize, "levels above the root")?;
        let mut recorder = Recorder::new(header);
        for (event, number) in log.into_iter().zip(1u64..) {
            let fault = || Error::Input(format!("event {number} of the log cannot happen there"));
            recorder.push(event).ok_or_else(fault)?;
            within(recorder.nodes.len() - 1, MAX_NODES as usize, "tries in a log")?;
        }
        Ok(recorder.finish(Numbering::Generated))
    }
}

impl Recorder {
    pub fn new(header: Header) -> Self {
        let root = Choice { value: header.fixed.clone(), ..Choice::default() };
        Self::with_root(header, root)
    }

    pub fn with_root(header: Header, root: Choice) -> Self {
        let mut recorder = Self {
            header,
            nodes: Nodes::default(),
            steps: Steps::default(),
            path: Vec::new(),
            frontier: BTreeSet::new(),
            priorities: Vec::new(),
            has_child: Vec::new(),
            stage: Stage::Generated,
            has_upper_bounds: false,
            solutions: 0,
            last_answer: None,
            stats: Stats::default(),
            status: None,
            has_dead_ends: true,
        };
        recorder.generate(None, root);
        recorder.step(StepKind::Start, 0);
        recorder
    }

    /// Takes the next event. It returns `None` if that cannot happen now.
    pub fn push(&mut self, event: LogEvent) -> Option<()> {
        let newest = self.nodes.len() - 1;
        let stage = std::mem::replace(&mut self.stage, Stage::Expanding);
        let e_node = self.path.last().copied().filter(|_| stage != Stage::Leaving);
        match event {
            _ if self.status.is_some() => return None,
            LogEvent::End(status) if self.can_end(status, stage) => self.status = Some(status),
            LogEvent::Enter { is_leaf, is_solution_state, note, matrix, bounds }
                if stage == Stage::Generated =>
            {
                self.node(newest).is_solution_state = is_solution_state;
                self.nodes.matrices.extend((!matrix.is_empty()).then_some((newest, matrix)));
                self.enter(newest, is_leaf, note, bounds);
            }
            _ if stage == Stage::Generated => return None,
            LogEvent::Try(choice) => {
                self.attempt(e_node.filter(|&node| !self.nodes.packed[node].exhausted)?, choice);
            }
            LogEvent::Cut(reason) if stage == Stage::Entered => self.cut(newest, reason),
            LogEvent::Solution { answer, value } if stage == Stage::Entered => {
                self.solve(newest, answer, value)
            }
            LogEvent::Exhausted => self.exhaust(e_node?),
            LogEvent::Skip if self.is_depth_first() => {
                self.step(StepKind::Skip, e_node?);
                self.stage = Stage::Leaving;
            }
            LogEvent::Undo if self.is_depth_first() => {
                let node = self.path.pop().filter(|&node| node > 0)?;
                self.stats.removed += 1;
                self.step(StepKind::Undo, node);
            }
            LogEvent::Queue
                if !self.is_depth_first() && matches!(stage, Stage::Entered | Stage::Solved) =>
            {
                self.frontier.insert(self.place_in_frontier(newest));
                // The steps that generated it show it among the live nodes.
                let own = self.steps.iter().rev().take_while(|step| step.node == newest).count();
                self.note_frontier(own);
            }
            LogEvent::Expand(number) => {
                let node = self.take_live(number)?;
                self.path = vec![node];
                self.expand(node);
                self.step(StepKind::Expand, node);
            }
            LogEvent::Discard(number, reason) => {
                let node = self.take_live(number)?;
                self.kill(node, reason);
                self.step(StepKind::Discard, node);
            }
            _ => return None,
        }
        Some(())
    }

    /// The number of steps so far.
    pub fn steps(&self) -> usize {
        self.steps.len()
    }

    /// `numbering` is the one that its conventions are to name.
    pub fn finish(self, numbering: Numbering) -> Recording {
        let Self { header, mut nodes, steps, last_answer, stats, .. } = self;
        if let Some((best, Some(_))) = last_answer.as_ref().filter(|_| !header.all) {
            nodes.supersede(*best);
        }
        let status = self.status.unwrap_or(Status::Stopped(Stop::Caller));
        let last =
            last_answer.as_ref().and_then(|(node, value)| Some((nodes.answer(*node)?, value)));
        Recording {
            conventions: words::conventions(&header, numbering, self.has_upper_bounds),
            outcome: words::outcome(status, self.solutions, last),
            answers_from: last_answer.filter(|_| !header.all).map_or(0, |(node, _)| node),
            header,
            nodes,
            steps,
            boards: Vec::new(),
            graphs: Vec::new(),
            boards_left_out: 0,
            program: None,
            status,
            stats,
        }
    }

    /// Whether the events so far bear a status out. Only a search with nothing left proves that there is
    /// no solution.
    fn can_end(&self, status: Status, stage: Stage) -> bool {
        let is_over = match self.is_depth_first() {
            true => self.path.len() == 1 && stage == Stage::Leaving,
            false => self.path.is_empty() && self.frontier.is_empty() && stage != Stage::Generated,
        };
        match status {
            Status::Solved => self.solutions > 0,
            Status::Impossible => self.solutions == 0 && is_over,
            Status::Stopped(_) => true,
        }
    }

    fn is_depth_first(&self) -> bool {
        self.header.order == Order::DepthFirst
    }

    fn node(&mut self, index: usize) -> &mut Packed {
        &mut self.nodes.packed[index]
    }

    fn generate(&mut self, parent: Option<usize>, choice: Choice) -> usize {
        if matches!(self.header.order, Order::LeastCost(_)) {
            self.priorities.push(0);
        }
        self.has_child.push(false);
        let Choice { label, value, attempt, coordinates, working, .. } = choice;
        let index = self.nodes.push(parent, [label, value, attempt, coordinates]);
        self.node(index).working = self.nodes.texts.add(working);
        index
    }

    fn attempt(&mut self, parent: usize, mut choice: Choice) {
        self.expand(parent);
        let refusal = choice.refusal.take();
        let index = self.generate(Some(parent), choice);
        self.stats.tried += 1;
        if let Some(reason) = refusal {
            self.kill(index, reason);
            let node = self.node(index);
            (node.passed, node.accepted) = (false, false);
            self.step(StepKind::Prune, index);
        } else {
            (self.has_child[parent], self.stage) = (true, Stage::Generated);
            self.stats.placed += 1;
            self.step(StepKind::Place, index);
        }
    }

    fn enter(&mut self, index: usize, is_leaf: bool, note: Option<String>, bounds: Option<Bounds>) {
        self.stage = Stage::Entered;
        if is_leaf {
            let node = self.node(index);
            (node.fate, node.exhausted) = (Fate::Expanded, true);
        }
        let mut notes = Vec::from_iter(note);
        if let Some(Bounds { priority, lower, upper, ceiling }) = bounds {
            if ceiling != self.nodes.ceiling(index) {
                self.nodes.ceilings.push((index, ceiling));
            }
            self.priorities.get_mut(index).into_iter().for_each(|own| *own = priority);
            self.has_upper_bounds |= upper.is_some();
            let upper = upper.map_or(String::new(), |upper| format!("{UPPER}{upper}"));
            notes.push(format!("{LOWER}{lower}{upper}"));
        }
        self.node(index).notes = self.nodes.texts.add(notes.join("\n"));
        if self.is_depth_first() {
            self.path.push(index);
        }
    }

    fn cut(&mut self, index: usize, reason: String) {
        self.kill(index, reason);
        let node = self.node(index);
        (node.accepted, node.working) = (false, node.reason);
        self.steps.prune_the_last();
        if self.is_depth_first() {
            self.stage = Stage::Leaving;
        }
    }

    fn solve(&mut self, index: usize, answer: Option<String>, value: Option<String>) {
        self.node(index).fate = Fate::Answer;
        (self.solutions, self.stage) = (self.solutions + 1, Stage::Solved);
        if let Some(answer) = answer {
            self.nodes.push_answer(answer);
            self.last_answer = Some((index, value));
        }
        self.step(StepKind::Solution, index);
    }

    fn exhaust(&mut self, index: usize) {
        self.stage = Stage::Leaving;
        self.expand(index);
        let node = &mut self.nodes.packed[index];
        let was_a_leaf = std::mem::replace(&mut node.exhausted, true);
        if self.has_dead_ends && !self.has_child[index] && node.fate != Fate::Answer {
            self.step(StepKind::DeadEnd, index);
        } else if !was_a_leaf {
            self.step(StepKind::Exhausted, index);
        }
        if !self.is_depth_first() {
            self.path.clear();
        }
    }

    fn expand(&mut self, node: usize) {
        if self.node(node).fate == Fate::Live {
            self.node(node).fate = Fate::Expanded;
        }
    }

    fn kill(&mut self, index: usize, reason: String) {
        let reason = self.nodes.texts.add(reason);
        let node = self.node(index);
        node.reason = reason;
        if node.fate != Fate::Answer {
            node.fate = Fate::Killed;
        }
    }

    fn place_in_frontier(&self, node: usize) -> (Cost, isize, usize) {
        let (cost, newest_first) = match self.header.order {
            Order::LeastCost(ties) => (self.priorities[node], ties == Ties::Newest),
            order => (0, order == Order::DSearch),
        };
        (cost, if newest_first { -(node as isize) } else { node as isize }, node)
    }

    /// Takes the node with this number out of the frontier, if it is there.
    fn take_live(&mut self, number: usize) -> Option<usize> {
        let node = number.checked_sub(1).filter(|&node| node < self.nodes.len())?;
        self.frontier.remove(&self.place_in_frontier(node)).then_some(node)
    }

    /// Notes the live nodes for the last few steps. Depth first, they are the E-node's ancestors.
    fn note_frontier(&mut self, steps: usize) {
        if !self.is_depth_first() {
            self.steps.set_frontier(self.steps.len() - steps, self.frontier.iter().map(|it| it.2));
        }
    }

    fn step(&mut self, kind: StepKind, node: usize) {
        self.steps.push(Step { kind, node, e_node: self.path.last().copied() });
        self.note_frontier(1);
    }
}
