//! A list of roads, each with its two cities and its cost.

use crate::common::read::matrix::is_gap;
use crate::common::read::number::{Mark, is_number, whole};
use crate::common::read::table::{Row, says};
use crate::common::read::{Names, legible, refuse_lookalikes};
use crate::tsp::{MOST_CITIES, Tsp};
use lopper_model::text::quoted;
use lopper_model::{Error, Reading, within};
use rustc_hash::{FxHashMap, FxHashSet};

const HEADINGS: [&[&str]; 3] = [
    &["from", "source", "origin", "start", "src"],
    &["to", "target", "destination", "end", "dst", "dest"],
    &[
        "cost", "distance", "dist", "weight", "length", "km", "miles", "time", "minutes",
        "duration", "price",
    ],
];

/// The columns of the two cities and the cost, if this row has their headings.
pub(super) fn columns(row: &Row) -> Option<Result<[usize; 3], Error>> {
    let [from, to, costs] = HEADINGS
        .map(|known| Vec::from_iter((0..row.cells.len()).filter(|&at| says(row.get(at), known))));
    let (&from, &to) = from.first().zip(to.first()).filter(|(from, to)| from != to)?;
    match costs[..] {
        [cost] => Some(Ok([from, to, cost])),
        [] if row.cells.len() == 3 => Some(Ok([from, to, 3 - from - to])),
        [] => None,
        [one, other, ..] => {
            let [one, other] = [one, other].map(|at| quoted(row.get(at)));
            Some(Err(row
                .fault(format!("{one} and {other} could each be the cost; keep only one of them"))))
        }
    }
}

/// Whether rows with no headings could be roads, and if so whether they can be nothing else.
pub(super) fn fit(rows: &[Row]) -> Option<bool> {
    rows.iter().all(|row| row.cells.len() == 3 && is_number(row.get(2))).then_some(())?;
    let ends = || rows.iter().flat_map(|row| &row.cells[..2]);
    if !ends().any(|end| is_number(end)) {
        return Some(true);
    }
    let cities: FxHashSet<usize> = ends().map(|end| whole(end)).collect::<Option<_>>()?;
    let is_sound = cities.iter().all(|&it| it <= cities.len())
        && rows.iter().all(|row| row.get(0) != row.get(1));
    (is_sound && rows.len() >= cities.len())
        .then(|| rows.len() > 3 && 2 * rows.len() >= cities.len() * (cities.len() - 1))
}

/// Reads the roads. `are_one_way` is what `--layout` says of them, if it was given.
pub(super) fn read(
    mark: Mark,
    rows: &[Row],
    [from, to, cost]: [usize; 3],
    are_one_way: Option<bool>,
) -> Result<Reading<Tsp>, Error> {
    let (mut seen, mut names) = (FxHashSet::default(), Vec::new());
    for (row, name) in rows.iter().flat_map(|row| [from, to].map(|at| (row, row.get(at)))) {
        if name.is_empty() {
            return Err(row.fault("expected two cities and a cost"));
        } else if seen.insert(name) {
            names.push((row.line, legible(name, row.line)?));
        }
    }
    are_one_way.map_or_else(|| refuse_lookalikes(&names, "--layout roads"), |_| Ok(()))?;
    let mut names: Vec<&str> = names.into_iter().map(|(_, name)| name).collect();
    let size = within(names.len(), MOST_CITIES, "cities")?;
    if size == 0 {
        return Err(Error::Input("there is no road in it".into()));
    } else if names.iter().all(|name| whole(name).is_some()) {
        names.sort_by_key(|name| whole(name));
    }
    let place: FxHashMap<&str, usize> = names.iter().copied().zip(0..).collect();
    let ends = |row: &Row| (place[row.get(from)], place[row.get(to)]);
    let (mut costs, mut is_listed) = (vec![None; size * size], vec![false; size * size]);
    for row in rows {
        let (road, cell) = (ends(row).0 * size + ends(row).1, row.get(cost));
        let own =
            (cell.is_empty() || !is_gap(cell)).then(|| mark.read(cell, row.line)).transpose()?;
        if std::mem::replace(&mut is_listed[road], true) && costs[road] != own {
            return Err(row.fault("this road is listed before, with another cost"));
        }
        costs[road] = own;
    }
    let back = |row: &Row| ends(row).1 * size + ends(row).0;
    let differs = |row: &Row| {
        is_listed[back(row)] && costs[back(row)] != costs[ends(row).0 * size + ends(row).1]
    };
    let has_pairs = rows.iter().any(|row| is_listed[back(row)] && ends(row).0 != ends(row).1);
    if let Some(row) =
        rows.iter().find(|row| !is_listed[back(row)]).filter(|_| has_pairs && are_one_way.is_none())
    {
        let doubt = "this road is listed in one direction, and others in both";
        return Err(row.fault(format!(
            "{doubt}; say whether it has a way back with --layout roads or --layout one-way-roads"
        )));
    }
    let are_one_way = are_one_way.unwrap_or_else(|| rows.iter().any(differs));
    for row in rows.iter().filter(|row| !are_one_way && !is_listed[back(row)]) {
        costs[back(row)] = costs[ends(row).0 * size + ends(row).1];
    }
    let source = if are_one_way { "a list of one-way roads" } else { "a list of two-way roads" };
    Tsp::new(size, costs, Names::new(names.into_iter().map(String::from).collect()), source)
}
