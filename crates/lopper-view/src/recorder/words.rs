//! The sentences that stand round a recording: its conventions, and its outcome.

use super::Recorder;
use crate::recording::order_name;
use crate::text::counted;
use crate::{Explain, Numbering};
use lopper::{Cost, Order, Status};

impl<P: Explain> Recorder<'_, P> {
    pub(super) fn conventions(&self, ceiling: Option<Cost>) -> Vec<String> {
        let (options, costed) = (self.options, self.problem.costing().is_some());
        let extent = match (options.prune, options.all, costed) {
            (false, true, _) => "the full tree, with no bounding",
            (false, false, _) => "with no pruning",
            (true, false, false) => "up to the first answer",
            (true, true, false) => "for all answers",
            (true, false, true) => "for the best answer",
            (true, true, true) => "for all the best answers",
        };
        let numbers = match (options.numbering, options.order) {
            (Numbering::Full, Order::LeastCost(_)) if costed => {
                "as in the full tree, where only the rule for ties decides"
            }
            (Numbering::Full, _) => "as in the full tree",
            (Numbering::Generated, _) => "as they are generated",
        };
        let (order, base) = (order_name(options.order), options.base);
        let mut sentences = vec![format!(
            "Order: {order}, {extent}. Nodes are numbered {numbers}; rows, columns and items count from {base}."
        )];
        if costed && options.prune {
            let upper = if self.has_upper_bounds { "; u is the cost of one of them" } else { "" };
            sentences.push(format!("ĉ is the least that a node's answers can cost{upper}."));
        }
        let known = |cost| {
            format!("The least cost, {}, was found beforehand.", self.problem.cost_text(cost))
        };
        sentences.extend(ceiling.map(known));
        sentences.extend(self.problem.remarks());
        sentences
    }

    pub(super) fn outcome(&self, status: Status) -> String {
        let answer = |node| self.nodes.answer(node).unwrap_or_default();
        let found = self.last_answer.map(|(node, cost)| match (cost, self.solutions) {
            (Some(cost), _) => format!("{}, of value {}", answer(node), self.problem.worth(cost)),
            (None, 1) => answer(node).into(),
            (None, answers) => counted(answers, "solution"),
        });
        match (status, found) {
            (Status::Stopped(stop), Some(found)) => {
                format!("Cut short by {stop}, having found {found}.")
            }
            (Status::Stopped(stop), None) => format!("Cut short by {stop}, before any solution."),
            (_, Some(found)) => format!("Found {found}."),
            (_, None) => "There is no solution.".into(),
        }
    }
}
