//! A list of cities with their coordinates, on a plane or on the Earth.

use crate::common::read::number::{Decimal, Mark, count_up, is_number};
use crate::common::read::table::{Row, says, words};
use crate::common::read::{Names, enquoted, legible};
use crate::tsp::{MOST_CITIES, Source, Tsp};
use lopper_model::text::{counted, joined};
use lopper_model::{Error, Reading, within};

/// The Earth's mean radius, in kilometres.
const RADIUS: f64 = 6371.0088;
const NAMES: [&str; 9] =
    ["name", "city", "stop", "place", "location", "label", "address", "town", "site"];

/// Where the cities are.
#[derive(Clone, Debug)]
pub(crate) struct Map {
    points: Vec<Vec<f64>>,
    is_on_earth: bool,
}

/// Which columns hold what.
pub(super) struct Columns {
    coordinates: Vec<usize>,
    name: Option<usize>,
    is_on_earth: bool,
}

impl Columns {
    pub fn of(headings: &Row) -> Option<Self> {
        let all = |known: &[&str]| {
            Vec::from_iter((0..headings.cells.len()).filter(|&at| says(headings.get(at), known)))
        };
        let only = |known: &[&str]| Some(all(known)).filter(|it| it.len() == 1).map(|it| it[0]);
        let pair = |a: &[&str], b: &[&str]| only(a).zip(only(b)).filter(|(a, b)| a != b);
        let earth =
            pair(&["lat", "latitude", "latitud"], &["lon", "lng", "long", "longitude", "longitud"]);
        let (first, second) =
            earth.or(pair(&["x", "xcoord", "easting"], &["y", "ycoord", "northing"]))?;
        let height = only(&["z"]).filter(|_| earth.is_none());
        let coordinates: Vec<usize> = [first, second].into_iter().chain(height).collect();
        let is_other = |at: &usize| !coordinates.contains(at);
        let named = NAMES
            .iter()
            .chain(&["id", "node", "no"])
            .find_map(|word| all(&[word]).into_iter().find(is_other));
        let name = named.or(Some(0).filter(|at| is_other(at) && words(headings.get(0)).is_empty()));
        Some(Self { coordinates, name, is_on_earth: earth.is_some() })
    }
}

/// Whether rows with no headings are coordinates, and not a small matrix with a fault in it.
pub(super) fn fit(rows: &[Row]) -> bool {
    let begins_as_a_matrix = rows.iter().take(2).zip(0..).all(|(row, at)| row.get(at) == "0");
    let are_pairs = rows.len() > 2 && rows.iter().all(|row| row.numbers() == 2);
    let sound = rows.iter().filter(|row| (2..=4).contains(&row.numbers())).count();
    (are_pairs || !begins_as_a_matrix || rows.len() > 5)
        && sound + usize::from(rows.len() > 5) >= rows.len()
}

/// Whether the first number in each row is the city's own number, and not a coordinate.
pub(super) fn are_numbered(rows: &[Row]) -> bool {
    count_up(rows.iter().map(|row| row.get(0)))
}

/// Rewrites lines such as `A(0, 0)` and `City 1: (3, 4)` as rows of a sheet.
pub(super) fn unbracketed(text: &str) -> String {
    let row = |line: &str| {
        let (name, pair) = line.trim().strip_suffix(')')?.rsplit_once('(')?;
        let (name, (x, y)) = (name.trim_end_matches([' ', ':', '=']), pair.split_once(',')?);
        let is_plain = !name.is_empty() && !name.contains(['(', '[', ',', '"', '#', '=']);
        (is_plain && is_number(x) && is_number(y)).then(|| format!("{name},{x},{y}"))
    };
    joined(text.lines().map(|line| row(line).unwrap_or_else(|| line.into())), "\n")
}

/// Fails if the rows could be something other than coordinates. `title` is the line before them,
/// and `is_asked` is whether `--layout points` was given.
pub(super) fn refuse_doubts(
    rows: &[Row],
    title: Option<&Row>,
    is_typed: bool,
    is_asked: bool,
) -> Result<(), Error> {
    let Some(first) = rows.first() else { return Ok(()) };
    let advice = "if these are x and y on a plane, give --layout points";
    let is_as_wide = |row: &Row| row.cells.len() == first.cells.len();
    let (row, cause) = match (title, title.and_then(Columns::of)) {
        (Some(headings), Some(_)) => {
            match rows.iter().find(|row| is_typed && row.cells.len() != headings.cells.len()) {
                Some(row) => (
                    row,
                    format!(
                        "this row does not have a cell for each word of line {}; part the columns with commas or tabs",
                        headings.line
                    ),
                ),
                None => return Ok(()),
            }
        }
        (Some(row), _) if is_as_wide(row) && says(&row.text(), &["x", "lat", "latitude"]) => {
            (row, "expected one column headed x and one headed y, or lat and lon".into())
        }
        (Some(row), _)
            if row.numbers() > 0
                && (!is_typed && row.cells.len() > 1
                    || is_as_wide(row) && (is_number(row.get(0)) || row.cells.len() > 2)) =>
        {
            (row, "a coordinate is missing, or is not a number".into())
        }
        _ if first.cells.len() == 1 && rows.len() > 1 => (
            first,
            format!("this count is not that of the {} after it", counted(rows.len() - 1, "row")),
        ),
        _ if is_asked || is_typed => return Ok(()),
        (Some(row), _) if is_as_wide(row) => {
            (row, format!("these headings are not x and y, or lat and lon; {advice}"))
        }
        _ if first.filled().count() > first.numbers() + 1 => (
            first,
            format!("this could be a road between two cities; {advice}, or else add headings"),
        ),
        _ => return Ok(()),
    };
    Err(row.fault(cause))
}

/// Reads the cities. `title` is the line before the rows, which may hold their headings.
pub(super) fn read(rows: &[Row], title: Option<&Row>, mark: Mark) -> Result<Reading<Tsp>, Error> {
    let mut headed = title.and_then(|row| Some((row, Columns::of(row)?)));
    if let Some((headings, Columns { name: name @ None, coordinates, .. })) = &mut headed {
        let is_text = |at: &usize| {
            !coordinates.contains(at) && rows.iter().all(|row| !is_number(row.get(*at)))
        };
        *name = (0..headings.cells.len()).find(is_text);
    }
    within(rows.len(), MOST_CITIES, "cities")?;
    let last =
        rows.get(rows.len() / 2).ok_or_else(|| Error::Input("there is no city in it".into()))?;
    let numbers = last.numbers();
    if let Some(row) = rows.iter().find(|row| headed.is_none() && row.numbers() != numbers) {
        let own = counted(row.numbers(), "number");
        return Err(row.fault(format!("this row has {own}, but line {} has {numbers}", last.line)));
    }
    let is_numbered = numbers > 2 && are_numbered(rows);
    let dimensions = numbers - usize::from(is_numbered);
    if headed.is_none() && dimensions == 3 && rows[0].numbers() == 3 {
        let doubt = "the first of these numbers could be a city's name or a coordinate";
        return Err(
            rows[0].fault(format!("{doubt}; give the columns headings, such as id, x, y and z"))
        );
    }
    let (mut names, mut points) = (Vec::new(), Vec::new());
    for (row, number) in rows.iter().zip(1..) {
        let (name, cells): (String, Vec<&str>) = match &headed {
            Some((_, Columns { coordinates, name, .. })) => (
                name.map_or("", |at| row.get(at)).into(),
                coordinates.iter().map(|&at| row.get(at)).collect(),
            ),
            None => {
                let end = row.cells.iter().rposition(|cell| is_number(cell)).map_or(0, |at| at + 1);
                let start = end.saturating_sub(dimensions);
                let is_stray = start > usize::from(is_numbered)
                    && row.cells[..start].iter().all(|it| is_number(it));
                if !(2..=3).contains(&dimensions) || is_stray {
                    return Err(
                        row.fault("expected a city's two coordinates, as on the other lines")
                    );
                }
                let label =
                    [&row.cells[usize::from(is_numbered).min(start)..start], &row.cells[end..]]
                        .concat()
                        .join(" ");
                let label = if label.is_empty() && is_numbered {
                    row.get(0)
                } else {
                    label.trim_end_matches(':')
                };
                (label.into(), row.cells[start..end].iter().map(String::as_str).collect())
            }
        };
        names.push(if name.is_empty() {
            number.to_string()
        } else {
            legible(&name, row.line)?.into()
        });
        let coordinate = |cell: &&str| Ok(mark.read(cell, row.line)?.float());
        points.push(cells.iter().map(coordinate).collect::<Result<Vec<f64>, Error>>()?);
    }
    let map = Map { points, is_on_earth: headed.as_ref().is_some_and(|it| it.1.is_on_earth) };
    let limits = if map.is_on_earth { [90.0, 360.0, 0.0] } else { [1e12; 3] };
    let is_off = |point: &Vec<f64>| point.iter().zip(limits).any(|(own, limit)| own.abs() > limit);
    if let Some(place) = map.points.iter().position(is_off) {
        return Err(rows[place].fault(match map.is_on_earth {
            true => "a latitude is at most 90 degrees, and a longitude at most 360",
            false => "a coordinate is past the limit of 10^12",
        }));
    }
    let source = headed.map_or("a list of coordinates".into(), |(headings, columns)| {
        format!(
            "the columns {}",
            joined(columns.coordinates.iter().map(|&at| headings.get(at)), " and ")
        )
    });
    map.into_tsp(Names::new(names), &source, last.line)
}

impl Map {
    fn distance(&self, from: &[f64], to: &[f64]) -> f64 {
        if !self.is_on_earth {
            return from.iter().zip(to).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt();
        }
        let haversine =
            |axis: usize| ((from[axis] - to[axis]).abs().to_radians() / 2.0).sin().powi(2);
        let share =
            haversine(0) + from[0].to_radians().cos() * to[0].to_radians().cos() * haversine(1);
        2.0 * RADIUS * share.sqrt().min(1.0).asin()
    }

    fn into_tsp(self, names: Names, source: &str, line: usize) -> Result<Reading<Tsp>, Error> {
        let pairs =
            self.points.iter().flat_map(|from| self.points.iter().map(move |to| (from, to)));
        let distances: Vec<f64> = pairs.map(|(from, to)| self.distance(from, to)).collect();
        let longest = distances.iter().copied().fold(0.0, f64::max);
        // Nine digits tell tours apart, and leave the bound room to be exact.
        let places = if self.is_on_earth {
            3
        } else {
            (8 - longest.max(1e-6).log10().floor() as i32).max(0)
        };
        let cost =
            |it: &f64| Some(Decimal::new((it * 10f64.powi(places)).round() as i128, places, line));
        let kind =
            if self.is_on_earth { "great circles in kilometres" } else { "straight distances" };
        let source = format!("{source}, with {kind} to {}", counted(places, "decimal place"));
        let tsp =
            Tsp::new(self.points.len(), distances.iter().map(cost).collect(), names, &source)?;
        // A latitude comes first, but runs up the page.
        let aspect = self.points[0][0].to_radians().cos();
        let place = |it: &Vec<f64>| {
            if self.is_on_earth { (it[1] * aspect, -it[0]) } else { (it[0], -it[1]) }
        };
        let places = self.points.iter().map(place).collect();
        Ok(tsp.map(|tsp| Tsp { places, source: Source::Map(self), ..tsp }))
    }

    /// A text that reads back as the same cities.
    pub fn text(&self, names: &Names) -> String {
        let axes = if self.is_on_earth {
            &["lat", "lon"][..]
        } else {
            &["x", "y", "z"][..self.points[0].len()]
        };
        let row = |(city, point): (usize, &Vec<f64>)| {
            let name =
                names.all().get(city).map_or_else(|| (city + 1).to_string(), |it| enquoted(it));
            format!(",\n[{name}, {}]", joined(point.iter().map(|it| format!("{it:?}")), ", "))
        };
        format!(
            "[[name, {}]{}]",
            axes.join(", "),
            joined(self.points.iter().enumerate().map(row), "")
        )
    }
}
