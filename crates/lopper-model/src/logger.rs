//! Runs the engine, and puts each of its events into words.

use crate::log::{Bounds, Choice, LogEvent, MOST_MATRICES};
use crate::{Cursor, Watch, Watched};
use lopper::{Cost, Cut, Event, Order, Search};

/// The bytes of solutions that are written out. Later ones are only counted, unless they are better.
const ANSWERS_SHOWN: usize = 32 << 20;

/// Runs a search, and hands each event of its log to `log`. `header` must describe the search.
pub fn log_search<'m>(
    problem: &Watched<'m>,
    search: Search<'_, Watched<'m>>,
    header: &crate::log::Header,
    log: &mut dyn FnMut(LogEvent),
) {
    let mut logger = Logger {
        model: problem.model,
        is_depth_first: header.order == Order::DepthFirst,
        prune: header.prune,
        wants_all: header.all,
        nodes: vec![(0, header.fixed.len())],
        values: header.fixed.clone(),
        e_node: 0,
        answer_bytes: 0,
        last_cost: None,
        upper: None,
    };
    let search = search.observe(|cursor, event| {
        logger.translate(&**cursor, event).into_iter().for_each(&mut *log);
    });
    let report = if header.all || header.has_costs { search.last() } else { search.first() };
    log(LogEvent::End(report.status));
}

struct Logger<'m> {
    model: &'m dyn Watch,
    is_depth_first: bool,
    prune: bool,
    wants_all: bool,
    /// For each node: its parent, and where its value ends in `values`.
    nodes: Vec<(usize, usize)>,
    values: String,
    e_node: usize,
    answer_bytes: usize,
    /// The cost of the last answer that was written out.
    last_cost: Option<Cost>,
    /// The least u or cost so far: the textbook's variable `upper`.
    upper: Option<Cost>,
}

impl Logger<'_> {
    fn translate(&mut self, cursor: &dyn Cursor, event: Event<Watched>) -> Option<LogEvent> {
        let cost = match event {
            Event::Entered { bounds, .. } => bounds.and_then(|bounds| bounds.upper),
            Event::Solution { cost, .. } => cost,
            _ => None,
        };
        self.upper = self.upper.into_iter().chain(cost).min();
        Some(match event {
            Event::Tried { choice: rank, .. } => LogEvent::Try(self.tried(cursor, rank)),
            Event::Entered { bounds, ceiling, .. } => {
                if self.is_depth_first {
                    self.e_node = self.nodes.len() - 1;
                }
                let write = |cost| self.model.write_cost(cost);
                LogEvent::Enter {
                    is_leaf: cursor.candidates() == 0,
                    is_solution_state: cursor.is_solution_state(),
                    note: cursor.note(),
                    matrix: match self.prune && self.nodes.len() <= MOST_MATRICES {
                        true => cursor.matrix(),
                        false => Vec::new(),
                    },
                    bounds: bounds.map(|lopper::Bounds { lower, upper, .. }| Bounds {
                        priority: lower,
                        lower: write(lower),
                        upper: upper.map(write),
                        ceiling: ceiling.filter(|_| self.is_depth_first),
                    }),
                }
            }
            Event::Cut(cut) => LogEvent::Cut(self.reason(cut)),
            Event::Solution { cost, .. } => LogEvent::Solution {
                answer: self.answer(cursor, cost),
                value: cost.map(|cost| self.model.write_worth(cost)),
            },
            Event::Exhausted => LogEvent::Exhausted,
            Event::Skipped => LogEvent::Skip,
            Event::Undone { .. } => {
                self.e_node = self.nodes[self.e_node].0;
                LogEvent::Undo
            }
            Event::Queued => LogEvent::Queue,
            Event::Expanding { node, .. } => {
                self.e_node = node as usize - 1;
                LogEvent::Expand(node as usize)
            }
            Event::Discarded { node, cut, .. } => {
                LogEvent::Discard(node as usize, self.reason(cut))
            }
            _ => return None,
        })
    }

    fn tried(&mut self, cursor: &dyn Cursor, rank: usize) -> Choice {
        let candidate = cursor.candidate(rank, self.prune);
        self.values += &candidate.value;
        self.nodes.push((self.e_node, self.values.len()));
        Choice {
            label: candidate.label,
            value: candidate.value,
            attempt: candidate.attempt,
            coordinates: candidate.coordinates,
            working: candidate.working,
            refusal: candidate.refusal.map(|refusal| refusal.reason),
        }
    }

    fn reason(&self, cut: Cut) -> String {
        match cut {
            Cut::Bound { lower, ceiling, .. } => {
                // A search for all the best solutions has their cost as its ceiling from the start.
                let upper = self.upper.filter(|_| !self.wants_all).unwrap_or(ceiling);
                let [lower, upper] = [lower, upper].map(|cost| self.model.write_cost(cost));
                format!("its bound, {lower}, cannot improve on {upper}")
            }
            _ => "a state like it was searched before".into(),
        }
    }

    /// The solution at the newest node, if there is room for it.
    fn answer(&mut self, cursor: &dyn Cursor, cost: Option<Cost>) -> Option<String> {
        if self.answer_bytes >= ANSWERS_SHOWN && cost >= self.last_cost {
            return None;
        }
        let parent = |&node: &usize| (node > 0).then(|| self.nodes[node].0);
        let value = |node: usize| {
            &self.values[node.checked_sub(1).map_or(0, |it| self.nodes[it].1)..self.nodes[node].1]
        };
        let upwards = std::iter::successors(Some(self.nodes.len() - 1), parent);
        let mut values: Vec<&str> = upwards.map(value).filter(|it| !it.is_empty()).collect();
        values.reverse();
        let answer = cursor.answer(&values).unwrap_or_else(|| format!("({})", values.join(", ")));
        (self.answer_bytes, self.last_cost) = (self.answer_bytes + answer.len(), cost);
        Some(answer)
    }
}
