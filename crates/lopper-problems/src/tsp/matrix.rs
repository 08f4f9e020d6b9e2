//! A plain matrix of costs, a row to a line.

use super::Tsp;
use crate::read::matrix::{Matrix, is_gap};
use crate::read::number::{Decimal, Mark};
use crate::tsp::Heuristic;
use lopper::Status;
use lopper_model::{Error, Reading, Request, Solver, Want};
use std::ops::ControlFlow;

/// The largest search that is run to see whether the meaning of a 0 matters: its cities and its tries.
const TRIAL: (usize, u64) = (40, 5000);

/// What the user has said of a matrix.
#[derive(Clone, Copy)]
pub(super) struct Meanings {
    pub zero_is_cost: Option<bool>,
    pub negative_is_cost: Option<bool>,
    /// Whether a half with no roads is meant so, and is not left for its mirror image.
    pub is_whole: bool,
}

/// The values of `--zero` and `--negative`, each with whether such a number is a cost.
pub const ZEROS: [(&str, bool); 2] = [("cost", true), ("missing", false)];

pub(super) fn read(
    matrix: &Matrix,
    mark: Mark,
    Meanings { zero_is_cost, negative_is_cost, is_whole }: Meanings,
) -> Result<Reading<Tsp>, Error> {
    let widened = matrix.with_diagonal();
    if widened.is_some() && matrix.names.are_given() {
        let cause =
            "this triangle has names and no diagonal; give each city a row, with 0 for itself";
        return Err(Error::Line(matrix.lines[0], cause.into()));
    }
    let matrix = widened.as_ref().unwrap_or(matrix);
    let size = matrix.size();
    let is_blank = |from, to| matrix.get(from, to).is_empty();
    let half = |is_own: fn(&usize, &usize) -> bool, is: &dyn Fn(usize, usize) -> bool| {
        matrix.pairs().filter(|(from, to)| is_own(from, to)).all(|(from, to)| is(from, to))
    };
    let is_triangle = half(usize::lt, &is_blank) || half(usize::gt, &is_blank);
    let mut costs = vec![None; size * size];
    for (from, to) in matrix.pairs() {
        let (row, column) = if is_triangle && is_blank(from, to) { (to, from) } else { (from, to) };
        let (cell, line) = (matrix.get(row, column), matrix.lines[row]);
        if cell.is_empty() && !is_gap(matrix.get(column, row)) {
            let [from, to] = [from, to].map(|city| matrix.names.of(city, 1));
            let advice = "though the way back has one; give the cost, or - for no road";
            return Err(Error::Line(
                line,
                format!("there is no cost from {from} to {to}, {advice}"),
            ));
        } else if !is_gap(cell) && !["x", "X", "×"].contains(&cell) {
            let cost = mark.read(cell, line)?;
            if cost.is_negative() && negative_is_cost.is_none() {
                let advice = "say which with --negative cost or --negative missing";
                return Err(Error::Line(
                    line,
                    format!("{cell} could be a cost, or could mean no road; {advice}"),
                ));
            }
            costs[from * size + to] =
                Some(cost).filter(|it| !it.is_negative() || negative_is_cost == Some(true));
        }
    }
    let is_zero =
        |costs: &[Option<Decimal>], road: usize| costs[road].is_some_and(Decimal::is_zero);
    let are_one_place = |a: usize, b: usize| {
        let is_same =
            |city| [a, b].contains(&city) || costs[a * size + city] == costs[b * size + city];
        is_zero(&costs, b * size + a) && (0..size).all(is_same)
    };
    let mut place: Vec<usize> = (0..size).collect();
    let mut doubtful = Vec::new();
    for (from, to) in matrix.pairs().filter(|(from, to)| is_zero(&costs, from * size + to)) {
        match place[from] == place[to] || are_one_place(from, to) {
            true => place[to] = place[from],
            false => doubtful.push((from, to)),
        }
    }
    let tsp = |mut costs: Vec<Option<Decimal>>, zeros: &str| {
        // No tour could run one way only, so a half that has no road is left for its mirror image.
        let has = |from: usize, to: usize| costs[from * size + to].is_some();
        let is_full = |side| half(side, &has);
        let is_bare = |side| half(side, &|from, to| !has(from, to));
        let is_half = !is_whole
            && size > 2
            && (is_full(usize::lt) && is_bare(usize::gt)
                || is_full(usize::gt) && is_bare(usize::lt));
        for (from, to) in matrix.pairs().filter(|_| is_half) {
            costs[from * size + to] = costs[from * size + to].or(costs[to * size + from]);
        }
        let source =
            if is_triangle || is_half { "half a matrix of costs" } else { "a matrix of costs" };
        Tsp::new(size, costs, matrix.names.clone(), &format!("{source}{zeros}"))
    };
    let Some(&(from, to)) = doubtful.first() else { return tsp(costs, "") };
    if zero_is_cost == Some(false) {
        doubtful.iter().for_each(|(from, to)| costs[from * size + to] = None);
        return tsp(costs, ", with 0 as no road");
    }
    let reading = tsp(costs, ", with 0 as a cost")?;
    if zero_is_cost.is_none() && !shuns(&reading.value, &doubtful) {
        let [a, b] = [from, to].map(|city| matrix.names.of(city, 1));
        let doubt = format!("the 0 from {a} to {b} could be a cost, or could mean no road");
        let advice = "say which with --zero cost or --zero missing";
        return Err(Error::Line(matrix.lines[from], format!("{doubt}; {advice}")));
    }
    Ok(reading)
}

/// Whether a short search proves that no best tour takes one of these roads, which are in order.
fn shuns(tsp: &Tsp, roads: &[(usize, usize)]) -> bool {
    let mut check = |answer: &dyn lopper_model::Answer| {
        let tour: Vec<usize> = serde_json::from_value(answer.json()).unwrap_or_default();
        let mut legs = tour.iter().zip(tour.iter().cycle().skip(1));
        match legs.any(|(from, to)| roads.binary_search(&(from - 1, to - 1)).is_ok()) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    };
    let request = Request { node_limit: TRIAL.1, ..Request::new(Want::All) };
    tsp.cities <= TRIAL.0
        && super::Strong::new(tsp.clone(), Heuristic::ALL, &|| false)
            .solve(&request, &mut check)
            .is_ok_and(|summary| !matches!(summary.status, Status::Stopped(_)))
}
