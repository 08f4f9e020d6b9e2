//! Observes a search and writes its [`Recording`].

mod strip;
mod words;

use crate::numbering::{self, Levels, Sizer};
use crate::recording::Packed;
use crate::{
    At, Error, Explain, Fate, Nodes, Numbering, Options, Recording, Step, StepKind, Steps,
};
use lopper::{Bounds, Cost, Cut, Event, Order, Ties};
use std::collections::BTreeSet;
use strip::Strip;

/// The bytes of solutions that are written out. Later ones are only counted, unless they are better.
const ANSWERS_SHOWN: usize = 32 << 20;

pub(crate) fn record<P: Explain>(problem: &P, options: &Options) -> Result<Recording, Error> {
    let ceiling = options.ceiling(problem)?;
    Recorder::new(options.widened(problem).as_ref().unwrap_or(problem), options).run(ceiling)
}

struct Recorder<'a, P: Explain> {
    problem: &'a P,
    options: &'a Options<'a>,
    nodes: Nodes,
    steps: Steps,
    /// Depth first: the path. Otherwise: the E-node, if there is one.
    path: Vec<usize>,
    /// The frontier, as the engine will take it.
    frontier: BTreeSet<(Cost, isize, usize)>,
    /// Of each node, in a search by least cost.
    lower_bounds: Vec<Cost>,
    has_upper_bounds: bool,
    has_child: Vec<bool>,
    solutions: usize,
    answer_bytes: usize,
    /// The last answer that was written out, with its cost.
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
            nodes: Nodes::default(),
            steps: Steps::default(),
            path: Vec::new(),
            frontier: BTreeSet::new(),
            lower_bounds: Vec::new(),
            has_upper_bounds: false,
            has_child: Vec::new(),
            solutions: 0,
            answer_bytes: 0,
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
            self.nodes.ids = numbering::as_in_full_tree(&self.nodes, &sizes, options.order);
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
            answers_from: self.last_answer.filter(|_| !options.all).map_or(0, |(node, _)| node),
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

    fn node(&mut self, index: usize) -> &mut Packed {
        &mut self.nodes.packed[index]
    }

    fn at<'s>(&self, state: &'s P::State, node: usize) -> At<'s, P::State> {
        At { state, depth: self.nodes.packed[node].depth as usize, base: self.options.base }
    }

    fn observe(&mut self, state: &P::State, event: Event<'_, P>) {
        if self.nodes.len() == 0 {
            self.add_node(None, state);
            self.step(StepKind::Start, 0);
        }
        let newest = self.nodes.len() - 1;
        match event {
            Event::Tried { choice, refusal, .. } => self.tried(state, choice, refusal),
            Event::Entered { bounds, .. } => self.entered(state, newest, bounds),
            Event::Cut(cut) => {
                self.kill(newest, cut);
                let node = self.node(newest);
                (node.accepted, node.working) = (false, node.reason);
                self.steps.prune_the_last();
            }
            Event::Solution { cost, .. } => self.solved(state, newest, cost),
            Event::Exhausted => self.exhausted(state),
            Event::Skipped => self.skipped(),
            Event::Undone { .. } => {
                let node = self.path.pop().expect("a node to leave");

                self.step(StepKind::Undo, node);
            }
            Event::Queued => {
                self.frontier.insert(self.priority(newest));
                // The steps that generated it show it among the live nodes.
                let own = self.steps.iter().rev().take_while(|step| step.node == newest).count();
                self.note_frontier(own);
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

    /// `edge` is the parent and the choice. `state` is the parent's, or the root's own.
    fn add_node(&mut self, edge: Option<(usize, P::Choice)>, state: &P::State) -> usize {
        let (problem, (parent, choice)) = (self.problem, edge.unzip());
        let words = match edge {
            Some((parent, choice)) => {
                let at = self.at(state, parent);
                let value = problem.value(at, choice);
                let label = format!("{} = {value}", problem.variable(at));
                [
                    label,
                    value,
                    problem.attempt(at, choice),
                    problem.coordinates(at, choice).join(" "),
                ]
            }
            None => ["", &problem.fixed(self.options.base).unwrap_or_default(), "", ""]
                .map(String::from),
        };
        if let Some((sizer, sizes)) = &mut self.sizes {
            let mut own = state.clone();
            choice.map(|choice| self.problem.choose(&mut own, choice));
            match sizer.levels(&mut own) {
                Some(levels) => sizes.push(levels),
                None => self.sizes = None,
            }
        }
        if matches!(self.options.order, Order::LeastCost(_)) {
            self.lower_bounds.push(0);
        }
        self.has_child.push(false);
        self.nodes.push(parent, words)
    }

    fn tried(&mut self, state: &P::State, choice: P::Choice, refusal: Option<&P::Refusal>) {
        let parent = *self.path.last().expect("an E-node");
        self.expand(parent);
        let (index, at) = (self.add_node(Some((parent, choice)), state), self.at(state, parent));
        let working = match self.options.prune {
            true => self.problem.working(at, choice, refusal),
            false => "not tested".into(),
        };
        self.node(index).working = self.nodes.texts.add(working);
        if let Some(refusal) = refusal {
            let reason = self.nodes.texts.add(self.problem.refusal(at, choice, refusal));
            let node = self.node(index);
            *node = Packed { fate: Fate::Killed, passed: false, accepted: false, reason, ..*node };
            self.strip.refused.push(choice);
            self.step(StepKind::Prune, index);
        } else {
            self.has_child[parent] = true;
            self.note_choice(state, parent);
            self.step(StepKind::Place, index);
        }
    }

    fn entered(&mut self, state: &P::State, index: usize, bounds: Option<Bounds>) {
        let (problem, node) = (self.problem, self.node(index));
        node.is_solution_state = problem.is_solution_state(state);
        if problem.candidates(state).into_iter().next().is_none() {
            (node.fate, node.exhausted) = (Fate::Expanded, true);
        }
        let mut notes = Vec::from_iter(problem.note(state));
        if let Some(Bounds { lower, upper, .. }) = bounds {
            self.lower_bounds.get_mut(index).into_iter().for_each(|own| *own = lower);
            self.has_upper_bounds |= upper.is_some();
            let upper =
                upper.map_or(String::new(), |upper| format!(", u = {}", problem.cost_text(upper)));
            notes.push(format!("ĉ = {}{upper}", problem.cost_text(lower)));
        }
        self.node(index).notes = self.nodes.texts.add(notes.join("\n"));
        if self.depth_first() {
            self.path.push(index);
        }
        if self.strip.awaits_a_board() {
            self.draw(state, index, "");
        }
    }

    fn solved(&mut self, state: &P::State, index: usize, cost: Option<Cost>) {
        self.node(index).fate = Fate::Answer;
        self.solutions += 1;
        if self.answer_bytes < ANSWERS_SHOWN
            || self.last_answer.is_some_and(|(_, last)| cost < last)
        {
            let values = self.nodes.last_values(index, usize::MAX);
            let answer = self.problem.answer(self.at(state, index), &values);
            let answer = answer.unwrap_or_else(|| format!("({})", values.join(", ")));
            self.answer_bytes += answer.len();
            self.nodes.push_answer(answer);
            self.last_answer = Some((index, cost));
        }
        self.step(StepKind::Solution, index);
        self.draw(state, index, "a solution");
    }

    fn exhausted(&mut self, state: &P::State) {
        let index = *self.path.last().expect("an E-node");
        self.expand(index);
        let node = &mut self.nodes.packed[index];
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
        if self.node(node).fate == Fate::Live {
            self.node(node).fate = Fate::Expanded;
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
        let reason = self.nodes.texts.add(reason);
        let node = self.node(index);
        node.reason = reason;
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

    /// Notes the live nodes for the last few steps. Depth first, they are the E-node's ancestors.
    fn note_frontier(&mut self, steps: usize) {
        if !self.depth_first() {
            self.steps.set_frontier(self.steps.len() - steps, self.frontier.iter().map(|it| it.2));
        }
    }

    fn step(&mut self, kind: StepKind, node: usize) {
        self.steps.push(Step { kind, node, e_node: self.path.last().copied() });
        self.note_frontier(1);
    }
}
