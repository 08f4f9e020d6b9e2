//! Compares a learner's sequence with the engine's, first as asked, then under other conventions.

use super::{counting_from, order as node_order, trace as node_trace, tries};
use crate::recording::order_name;
use crate::{MAX_NODES, Numbering, Options, Recording, record};
use lopper::{Order, Status, Stop, Ties};
use lopper_model::Error;
use lopper_model::Watch;
use lopper_model::answer::Verdict;

/// The same problem in another state space.
pub struct OtherSpace<'a> {
    /// The space, as `--space` names it.
    pub space: &'a str,
    /// Its model.
    pub model: &'a dyn Watch,
}

/// Marks a list of the nodes' numbers in the order that they are generated.
///
/// # Errors
/// If the text cannot be read, or the search is stopped before the list ends.
pub fn order(
    model: &dyn Watch,
    other_spaces: &[OtherSpace],
    text: &str,
    options: &Options,
) -> Result<Verdict, Error> {
    let given = node_order::read(text, options.order)?;
    let mark = |given: &[_]| {
        mark(model, other_spaces, given.len(), options, &|recording| {
            node_order::compare(given, recording)
        })
    };
    let verdict = mark(&given)?;
    let from_one: Vec<_> = given.iter().map(|id| id + 1u8).collect();
    if !verdict.right && mark(&from_one)?.right {
        return Ok(verdict.but_right_with("nodes numbered from 0, but the root is node 1"));
    }
    Ok(verdict)
}

/// Marks a line for each candidate tried, with its verdict.
///
/// # Errors
/// If the text cannot be read, or the search is stopped before the lines end.
pub fn trace(
    model: &dyn Watch,
    other_spaces: &[OtherSpace],
    text: &str,
    options: &Options,
) -> Result<Verdict, Error> {
    let given = tries::read(text, model.given_names())?;
    let options = Options { numbering: Numbering::Generated, ..*options };
    if let Some(first) = given.first().filter(|_| !model.given_names().is_empty()) {
        let start = record(model, &Options { node_limit: Some(1), ..options })?;
        start.nodes.iter().skip(1).try_for_each(|node| first.require_names(&node))?;
    }
    mark(model, other_spaces, given.len(), &options, &|recording| {
        node_trace::compare(&given, recording)
    })
}

type Change<'a> = &'a dyn Fn(&mut Options);
type Compare<'a> = &'a dyn Fn(&Recording) -> Verdict;

fn mark(
    model: &dyn Watch,
    other_spaces: &[OtherSpace],
    length: usize,
    options: &Options,
    compare: Compare,
) -> Result<Verdict, Error> {
    // One node past the answer's end shows whether it stops too soon.
    let enough = length as u64 + 1;
    if enough > MAX_NODES {
        return Err(Error::Input(format!(
            "it has {length} entries, and the most that can be marked is {}",
            MAX_NODES - 1
        )));
    }
    let limit = options.node_limit.map_or(enough, |asked| asked.min(enough));
    let options = Options { node_limit: Some(limit), ..*options };
    let recording = record(model, &options)?;
    match recording.status {
        Status::Stopped(stop) if stop != Stop::Nodes || limit < enough => {
            return Err(Error::Stopped(stop));
        }
        _ => {}
    }
    let verdict = compare(&recording);
    if verdict.right {
        return Ok(verdict);
    }
    let own = std::iter::once((None, model));
    let mut others: Vec<_> = own
        .chain(other_spaces.iter().map(|other| (Some(other.space), other.model)))
        .flat_map(|(space, model)| {
            conventions(options, space).into_iter().map(move |other| (model, other))
        })
        .collect();
    // The nearest convention is the likeliest. Trying them all on a long answer would be slow.
    others.sort_by_key(|(_, (changes, _))| changes.len());
    others.truncate(4 * MAX_NODES as usize / (length + 1) / 10 + 8);
    let fits = |model: &dyn Watch, options: &Options| {
        let finished = |recording: &Recording| !matches!(recording.status, Status::Stopped(_));
        record(model, options)
            .is_ok_and(|recording| finished(&recording) && compare(&recording).right)
    };
    Ok(
        match others
            .iter()
            .find(|(model, (changes, options))| !changes.is_empty() && fits(*model, options))
        {
            Some((_, (changes, _))) => verdict.but_right_with(&changes.join(" and ")),
            None => verdict,
        },
    )
}

/// Every combination of conventions, with the names of those that differ from `asked`.
fn conventions<'a>(asked: Options<'a>, space: Option<&str>) -> Vec<(Vec<String>, Options<'a>)> {
    let space = space.map(|space| format!("the other state space (--space {space})"));
    let mut all = vec![(Vec::from_iter(space), asked)];
    let mut vary = |changes: Vec<(String, Change)>| {
        for (names, options) in all.clone() {
            for (name, change) in &changes {
                let mut options = options;
                change(&mut options);
                all.push(([&names[..], std::slice::from_ref(name)].concat(), options));
            }
        }
    };
    vary(vec![(counting_from(1 - asked.base), &|options| options.base = 1 - options.base)]);
    vary(vec![match asked.numbering {
        Numbering::Full => {
            ("nodes numbered as generated (--numbering generated)".into(), &|options| {
                options.numbering = Numbering::Generated
            })
        }
        Numbering::Generated => {
            ("nodes numbered as in the full tree (--numbering full)".into(), &|options| {
                options.numbering = Numbering::Full
            })
        }
    }]);
    let orders = [
        (Order::DepthFirst, "dfs"),
        (Order::Fifo, "bfs"),
        (Order::DSearch, "d-search"),
        (Order::LeastCost(Ties::Newest), "least-cost --ties newest"),
        (Order::LeastCost(Ties::Oldest), "least-cost --ties oldest"),
    ];
    let other_orders = orders.into_iter().filter(|&(order, _)| order != asked.order);
    let setters: Vec<_> = other_orders
        .map(|(order, flag)| {
            (
                format!("the order {} (--order {flag})", order_name(order)),
                move |options: &mut Options| options.order = order,
            )
        })
        .collect();
    vary(setters.iter().map(|(name, set)| (name.clone(), set as Change)).collect());
    let extent = if asked.all {
        "a search that stops at the first solution"
    } else {
        "a search for all solutions (--all)"
    };
    vary(vec![
        (extent.into(), &|options| (options.all, options.prune) = (!options.all, true)),
        ("the full tree (--full)".into(), &|options| (options.all, options.prune) = (true, false)),
    ]);
    all
}
