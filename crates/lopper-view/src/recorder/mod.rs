//! Observes a search and writes its [`Recording`].

mod strip;
mod words;

use crate::numbering::{self, Levels, Sizer};
use crate::{
    At, Counts, Error, Explain, Fate, Node, Numbering, Options, Recording, Step, StepKind,
};
use lopper::{Bounds, Cost, Cut, Event, Order, Ties};
use std::collections::BTreeSet;
use strip::Strip;

const LIVE_SHOWN: usize = 12;

pub(crate) fn record<P: Explain>(problem: &P, options: &Options) -> Result<Recording, Error> {
    let ceiling = options.ceiling(problem)?;
    Recorder::new(options.widened(problem).as_ref().unwrap_or(problem), options).run(ceiling)
}

struct Recorder<'a, P: Explain> {
    problem: &'a P,
    options: &'a Options<'a>,
    nodes: Vec<Node>,
    steps: Vec<Step>,
    /// Depth first: the path. Otherwise: the E-node, if there is one.
    path: Vec<usize>,
    /// The frontier, as the engine will take it.
    frontier: BTreeSet<(Cost, isize, usize)>,
    lower_bounds: Vec<Cost>,
    has_upper_bounds: bool,
    has_child: Vec<bool>,
    counts: Counts,
    /// The last answer so far, with its cost.
    last_answer: Option<(usize, Option<Cost>)>,
    /// For the full numbering. It becomes `None` if a subtree is too hard to size.
    sizes: Option<(Sizer<'a, P>, Vec<Levels>)>,
    strip: Strip<P::Choice>,
}

impl<'a, P: Explain> Recorder<'a, P> {
    fn new(problem: &'a P, options: &'a Options<'a>) -> Self {
        let whole = !options.prune && options.all;
        let numbered = options.numbering == Numbering::Full && !whole;
        Self {
            problem,
            options,
            nodes: Vec::new(),
            steps: Vec::new(),
            path: Vec::new(),
            frontier: BTreeSet::new(),
            lower_bounds: Vec::new(),
            has_upper_bounds: false,
            has_child: Vec::new(),
            counts: Counts::default(),
            last_answer: None,
            sizes: numbered.then(|| (Sizer::new(problem), Vec::new())),
            strip: Strip::default(),
        }
    }

    fn run(mut self, ceiling: Option<Cost>) -> Result<Recording, Error> {
        let (problem, options) = (self.problem, self.options);
        let numbered = self.sizes.is_some();
        let search = options
            .shown(problem, ceiling)?
            .node_limit(options.recorded_nodes())
            .observe(|state, event| self.observe(state, event));
        let report = if options.goes_on(problem) { search.last() } else { search.first() };

        if numbered {
            let too_hard = "the full tree is too large to number; use --numbering generated";
            let (_, sizes) = self.sizes.take().ok_or_else(|| Error::Input(too_hard.into()))?;
            numbering::number_as_in_full_tree(&mut self.nodes, &sizes, options.order);
        }
        Ok(Recording {
            title: problem.title(),
            conventions: self.conventions(ceiling),
            routines: P::ROUTINES,
            why_skipped: P::WHY_SKIPPED,
            order: options.order,
            first_level: problem.level(At {
                state: &problem.start(),
                depth: 0,
                base: options.base,
            }),
            outcome: self.outcome(report.status),
            nodes: self.nodes,
            steps: self.steps,
            boards: self.strip.boards,
            boards_left_out: self.strip.left_out,
            status: report.status,
            stats: report.stats,
        })
    }

    fn depth_first(&self) -> bool {
        self.options.order == Order::DepthFirst
    }

    fn at<'s>(&self, state: &'s P::State, node: usize) -> At<'s, P::State> {
        At { state, depth: self.nodes[node].depth, base: self.options.base }
    }

    fn observe(&mut self, state: &P::State, event: Event<'_, P>) {
        if self.nodes.is_empty() {
            self.add_node(None, state, None);
            self.nodes[0].value = self.problem.fixed(self.options.base).unwrap_or_default();
            self.step(StepKind::Start, 0);
        }
        let newest = self.nodes.len() - 1;
        match event {
            Event::Tried { choice, refusal, .. } => self.tried(state, choice, refusal),
            Event::Entered { bounds, .. } => self.entered(state, newest, bounds),
            Event::Cut(cut) => {
                self.kill(newest, cut);
                let node = &mut self.nodes[newest];
                (node.accepted, node.working) = (false, node.reason.clone().unwrap_or_default());
                self.steps.last_mut().expect("the step that entered it").kind = StepKind::Prune;
            }
            Event::Solution { cost, .. } => {
                self.nodes[newest].fate = Fate::Answer;
                self.counts.solutions += 1;
                self.last_answer = Some((newest, cost));
                self.step(StepKind::Solution, newest);
                self.draw(state, newest, "a solution");
            }
            Event::Exhausted => self.exhausted(state),
            Event::Skipped => self.skipped(),
            Event::Undone { .. } => {
                let node = self.path.pop().expect("a node to leave");
                self.counts.removed += 1;
                self.step(StepKind::Undo, node);
            }
            Event::Queued => {
                self.frontier.insert(self.priority(newest));
                // The steps that generated it show it among the live nodes.
                let (live, live_count) = self.live();
                for step in self.steps.iter_mut().rev().take_while(|step| step.node == newest) {
                    (step.live, step.live_count) = (live.clone(), live_count);
                }
            }
            Event::Expanding { node, .. } => {
                let node = node as usize - 1;
                self.frontier.remove(&self.priority(node));
                self.path = vec![node];
                self.expand(node);
                self.step(StepKind::Expand, node);
            }
            Event::Discarded { node, cut, .. } => {
                let node = node as usize - 1;
                self.frontier.remove(&self.priority(node));
                self.kill(node, cut);
                self.step(StepKind::Discard, node);
            }
            _ => {}
        }
    }

    /// `state` is the parent's, or the root's own.
    fn add_node(
        &mut self,
        parent: Option<usize>,
        state: &P::State,
        choice: Option<P::Choice>,
    ) -> usize {
        let mut node = Node {
            id: (self.nodes.len() + 1).into(),
            parent,
            depth: 0,
            fate: Fate::Live,
            is_solution_state: false,
            exhausted: false,
            label: String::new(),
            value: String::new(),
            attempt: String::new(),
            coordinates: Vec::new(),
            working: String::new(),
            accepted: true,
            reason: None,
            notes: Vec::new(),
        };
        if let (Some(parent), Some(choice)) = (parent, choice) {
            let at = self.at(state, parent);
            node.depth = at.depth + 1;
            node.value = self.problem.value(at, choice);
            node.label = format!("{} = {}", self.problem.variable(at), node.value);
            node.attempt = self.problem.attempt(at, choice);
            node.coordinates = self.problem.coordinates(at, choice);
        }
        if let Some((sizer, sizes)) = &mut self.sizes {
            let mut own = state.clone();
            choice.map(|choice| self.problem.choose(&mut own, choice));
            match sizer.levels(&mut own) {
                Some(levels) => sizes.push(levels),
                None => self.sizes = None,
            }
        }
        self.nodes.push(node);
        self.lower_bounds.push(0);
        self.has_child.push(false);
        self.nodes.len() - 1
    }

    fn tried(&mut self, state: &P::State, choice: P::Choice, refusal: Option<&P::Refusal>) {
        let parent = *self.path.last().expect("an E-node");
        self.expand(parent);
        self.counts.tried += 1;
        self.counts.placed += u32::from(refusal.is_none());
        let (index, at) =
            (self.add_node(Some(parent), state, Some(choice)), self.at(state, parent));
        let node = &mut self.nodes[index];
        node.working = if self.options.prune {
            self.problem.working(at, choice, refusal)
        } else {
            "not tested".into()
        };
        if let Some(refusal) = refusal {
            (node.fate, node.accepted) = (Fate::Killed, false);
            node.reason = Some(self.problem.refusal(at, choice, refusal));
            self.strip.refused.push(choice);
            self.step(StepKind::Prune, index);
        } else {
            self.has_child[parent] = true;
            self.note_choice(state, parent);
            self.step(StepKind::Place, index);
        }
    }

    fn entered(&mut self, state: &P::State, index: usize, bounds: Option<Bounds>) {
        let (problem, node) = (self.problem, &mut self.nodes[index]);
        node.is_solution_state = problem.is_solution_state(state);
        if problem.candidates(state).into_iter().next().is_none() {
            (node.fate, node.exhausted) = (Fate::Expanded, true);
        }
        node.notes.extend(problem.note(state));
        if let Some(Bounds { lower, upper, .. }) = bounds {
            self.lower_bounds[index] = lower;
            self.has_upper_bounds |= upper.is_some();
            let upper =
                upper.map_or(String::new(), |upper| format!(", u = {}", problem.cost_text(upper)));
            node.notes.push(format!("ĉ = {}{upper}", problem.cost_text(lower)));
        }
        if self.depth_first() {
            self.path.push(index);
        }
        if self.strip.awaits_a_board() {
            self.draw(state, index, "");
        }
    }

    fn exhausted(&mut self, state: &P::State) {
        let index = *self.path.last().expect("an E-node");
        self.expand(index);
        let node = &mut self.nodes[index];
        let was_a_leaf = std::mem::replace(&mut node.exhausted, true);
        if !self.has_child[index] && node.fate != Fate::Answer {
            self.step(StepKind::DeadEnd, index);
            self.draw(state, index, "a dead end");
        } else if !was_a_leaf {
            self.step(StepKind::Exhausted, index);
        }
        self.strip.refused.clear();
        if !self.depth_first() {
            self.path.clear();
        }
    }

    fn skipped(&mut self) {
        let index = *self.path.last().expect("an E-node");
        self.step(StepKind::Skip, index);
    }

    fn expand(&mut self, node: usize) {
        if self.nodes[node].fate == Fate::Live {
            self.nodes[node].fate = Fate::Expanded;
        }
    }

    fn kill(&mut self, index: usize, cut: Cut) {
        let reason = match cut {
            Cut::Bound { lower, .. } => {
                format!(
                    "its bound, {}, cannot improve on what is known",
                    self.problem.cost_text(lower)
                )
            }
            _ => "a state like it was searched before".into(),
        };
        let node = &mut self.nodes[index];
        node.reason = Some(reason);
        if node.fate != Fate::Answer {
            node.fate = Fate::Killed;
        }
    }

    fn priority(&self, node: usize) -> (Cost, isize, usize) {
        let (cost, newest_first) = match self.options.order {
            Order::LeastCost(ties) => (self.lower_bounds[node], ties == Ties::Newest),
            order => (0, order == Order::DSearch),
        };
        (cost, if newest_first { -(node as isize) } else { node as isize }, node)
    }

    fn live(&self) -> (Vec<u32>, usize) {
        if self.depth_first() {
            let waiting = &self.path[..self.path.len().saturating_sub(1)];
            (
                waiting.iter().rev().take(LIVE_SHOWN).map(|&node| node as u32).collect(),
                waiting.len(),
            )
        } else {
            (
                self.frontier.iter().take(LIVE_SHOWN).map(|&(.., node)| node as u32).collect(),
                self.frontier.len(),
            )
        }
    }

    fn step(&mut self, kind: StepKind, node: usize) {
        let (live, live_count) = self.live();
        let (e_node, counts) = (self.path.last().copied(), self.counts);
        self.steps.push(Step { kind, node, e_node, live, live_count, counts });
    }
}
