//! The sentences that stand round a recording: its conventions, and its outcome.

use super::Numbering;
use lopper::{Order, Status, Ties};
use lopper_model::log::Header;
use lopper_model::text::counted;

pub(crate) fn order_name(order: Order) -> &'static str {
    match order {
        Order::Fifo => "breadth first (FIFO)",
        Order::DSearch => "D-search (LIFO)",
        Order::LeastCost(Ties::Oldest) => "least cost, the oldest of equals first",
        Order::LeastCost(_) => "least cost, the newest of equals first",
        _ => "depth first",
    }
}

pub(super) fn conventions(header: &Header, numbering: Numbering, has_upper: bool) -> Vec<String> {
    let extent = match (header.prune, header.all, header.has_costs) {
        (false, true, _) => "the full tree, with no bounding",
        (false, false, _) => "with no pruning",
        (true, false, false) => "up to the first answer",
        (true, true, false) => "for all answers",
        (true, false, true) => "for the best answer",
        (true, true, true) => "for all the best answers",
    };
    let numbers = match (numbering, header.order) {
        (Numbering::Full, Order::LeastCost(_)) if header.has_costs => {
            "as in the full tree, where only the rule for ties decides"
        }
        (Numbering::Full, _) => "as in the full tree",
        (Numbering::Generated, _) => "as they are generated",
    };
    let (order, base) = (order_name(header.order), header.base);
    let mut sentences = vec![format!(
        "Order: {order}, {extent}. Nodes are numbered {numbers}; rows, columns and items count from {base}."
    )];
    if header.has_costs && header.prune {
        let upper = if has_upper { "; u is the cost of one of them" } else { "" };
        sentences.push(format!("ĉ is the least that a node's answers can cost{upper}."));
    }
    sentences.extend(header.remarks.iter().chain(&header.findings).cloned());
    sentences
}

/// `last` is the last solution that was written out, with its value.
pub(super) fn outcome(
    status: Status,
    solutions: usize,
    last: Option<(&str, &Option<String>)>,
) -> String {
    let found = match (last, solutions) {
        (_, 0) => None,
        (Some((answer, Some(value))), _) => Some(format!("{answer}, of value {value}")),
        (Some((answer, None)), 1) => Some(answer.into()),
        _ => Some(counted(solutions, "solution")),
    };
    match (status, found) {
        (Status::Stopped(stop), Some(found)) => {
            format!("Cut short by {stop}, having found {found}.")
        }
        (Status::Stopped(stop), None) => format!("Cut short by {stop}, before any solution."),
        (_, Some(found)) => format!("Found {found}."),
        (_, None) => "There is no solution.".into(),
    }
}
