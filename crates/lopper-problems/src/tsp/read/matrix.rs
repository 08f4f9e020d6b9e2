//! A plain matrix of costs, a row to a line.

use crate::common::read::matrix::{Matrix, is_gap};
use crate::common::read::number::{Decimal, Mark};
use crate::tsp::strong::Strong;
use crate::tsp::{Heuristic, Tsp};
use lopper::{Optimise, Search, Solution, Status};
use lopper_model::{Error, Model, Reading};

/// A short search tests whether the meaning of a 0 matters. These are its limits on cities and on
/// nodes.
const TRIAL: (usize, u64) = (40, 5000);

/// The flags that say what the entries of a matrix mean.
#[derive(Clone, Copy)]
pub(super) struct Meanings {
    pub zero_is_cost: Option<bool>,
    pub negative_is_cost: Option<bool>,
    /// Whether an empty triangle means missing roads. Otherwise it mirrors the other triangle.
    pub is_whole: bool,
}

impl Meanings {
    /// Whether the user has said that some numbers stand for missing roads.
    pub fn has_missing(self) -> bool {
        [self.zero_is_cost, self.negative_is_cost].contains(&Some(false))
    }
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
        // No tour can use only one triangle of the matrix, so an empty triangle mirrors the other.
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
    if zero_is_cost.is_none() && !no_optimum_uses(&reading.value, &doubtful) {
        let [a, b] = [from, to].map(|city| matrix.names.of(city, 1));
        let doubt = format!("the 0 from {a} to {b} could be a cost, or could mean no road");
        let advice = "say which with --zero cost or --zero missing";
        return Err(Error::Line(matrix.lines[from], format!("{doubt}; {advice}")));
    }
    Ok(reading)
}

/// Whether a short search proves that no optimal tour uses any of these roads. They must be sorted.
fn no_optimum_uses(tsp: &Tsp, roads: &[(usize, usize)]) -> bool {
    let (most_cities, node_limit) = TRIAL;
    if tsp.cities > most_cities {
        return false;
    }
    let model = Strong::new(tsp.clone(), Heuristic::ALL, &|| false);
    let best = Search::new(&model).node_limit(node_limit).best();
    let (Status::Solved, Some(optimum), Some(with_ties)) =
        (best.status, best.value, model.with_every_solution())
    else {
        return best.status == Status::Impossible;
    };
    let search = Search::new(&with_ties).node_limit(node_limit.saturating_sub(best.stats.tried));
    let mut optima = search.cost_at_most(model.cost(&optimum.state)).solutions();
    let uses_one = optima.any(|Solution { choices, .. }| {
        let mut legs = [0].iter().chain(&choices).zip(choices.iter().chain(&[0]));
        legs.any(|(&from, &to)| roads.binary_search(&(from, to)).is_ok())
    });
    !uses_one && !matches!(optima.status(), Some(Status::Stopped(_)))
}
