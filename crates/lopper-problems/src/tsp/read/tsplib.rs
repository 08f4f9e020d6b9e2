//! Gerhard Reinelt's TSPLIB format, with its rules for rounding distances.

use crate::common::read::number::{Decimal, Mark, looks_numeric};
use crate::common::read::{Names, keyword};
use crate::tsp::{MOST_CITIES, Source, Tsp};
use lopper_model::text::{Line, counted, grouped, quoted, uncommented};
use lopper_model::{Error, Reading, within};
use std::collections::HashMap;

type Point = [f64; 3];

const SECTIONS: [&str; 3] = ["NODE_COORD_SECTION", "EDGE_WEIGHT_SECTION", "DISPLAY_DATA_SECTION"];

/// A keyword's line, the word after it, and the lines of numbers under it.
struct Part<'a> {
    line: Line<'a>,
    value: String,
    rows: Vec<Line<'a>>,
}

pub(super) fn is_tsplib(text: &str) -> bool {
    let is_key = |key: &str| key == "EDGE_WEIGHT_TYPE" || SECTIONS.contains(&key);
    uncommented(text).take(100).any(|line| is_key(&keyword(line).0))
}

fn parts(text: &str) -> Result<HashMap<String, Part<'_>>, Error> {
    let (mut parts, mut section) = (HashMap::<String, Part>::new(), String::new());
    for line in uncommented(text) {
        if line.fields().next().is_some_and(looks_numeric) && SECTIONS.contains(&section.as_str()) {
            parts.entry(section.clone()).and_modify(|part| part.rows.push(line));
            continue;
        }
        let (key, value) = keyword(line);
        if key == "EOF" {
            break;
        } else if key.ends_with("_SECTION") && !SECTIONS.contains(&key.as_str()) {
            return Err(line.fault(format!("{} cannot be read: only distances can", quoted(&key))));
        } else if SECTIONS.contains(&section.as_str()) && !key.contains('_') && key != "COMMENT" {
            return Err(
                line.fault(format!("expected numbers or EOF, but found {}", quoted(line.text)))
            );
        }
        let earlier = parts.insert(key.clone(), Part { line, value, rows: Vec::new() });
        if earlier.is_some() && (key == "DIMENSION" || SECTIONS.contains(&key.as_str())) {
            return Err(line.fault(format!("this is a second {key}, and a file may hold only one")));
        }
        section = key;
    }
    Ok(parts)
}

/// The same file without its name, its comments and anything after its end.
pub(super) fn essentials(text: &str) -> String {
    let is_needed = |key: &str| {
        key == "DIMENSION" || key.starts_with("EDGE_WEIGHT_") || SECTIONS.contains(&key)
    };
    let mut parts: Vec<_> =
        parts(text).into_iter().flatten().filter(|(key, _)| is_needed(key)).collect();
    parts.sort_by_key(|(_, part)| part.line.number);
    let lines = parts.iter().flat_map(|(_, part)| [&part.line].into_iter().chain(&part.rows));
    lines.flat_map(|line| [line.text, "\n"]).collect()
}

pub(super) fn read(text: &str) -> Result<Reading<Tsp>, Error> {
    let parts = parts(text)?;
    let part = |key: &str| parts.get(key).ok_or_else(|| Error::Input(format!("it has no {key}")));
    if let Some(Part { line, value, .. }) =
        parts.get("TYPE").filter(|it| it.value != "TSP" && it.value != "ATSP")
    {
        return Err(
            line.fault(format!("the type is {}, and only TSP and ATSP can be read", quoted(value)))
        );
    }
    let Part { line, value, .. } = part("DIMENSION")?;
    let cities = value
        .parse()
        .ok()
        .filter(|&it| it > 0)
        .ok_or_else(|| line.fault("expected the number of cities"))?;
    within(cities, MOST_CITIES, "cities").map_err(|error| line.fault(error))?;

    let kind = part("EDGE_WEIGHT_TYPE")?;
    let (costs, places) = if kind.value == "EXPLICIT" {
        let shown =
            parts.get("DISPLAY_DATA_SECTION").map(|it| points(it, cities, 2)).transpose()?;
        (
            matrix(part("EDGE_WEIGHT_FORMAT")?, part("EDGE_WEIGHT_SECTION")?, cities)?,
            shown.unwrap_or_default(),
        )
    } else {
        let distance = distance(kind)?;
        let section = part("NODE_COORD_SECTION")?;
        let points = points(section, cities, if kind.value.ends_with("3D") { 3 } else { 2 })?;
        let road = |road: usize| {
            let length = distance(points[road / cities], points[road % cities]);
            Some(Decimal::new(length as i128, 0, section.line.number))
        };
        ((0..cities * cities).map(road).collect(), points)
    };
    // A latitude comes first, but runs up the page.
    let place = |&[x, y, _]: &Point| if kind.value == "GEO" { (y, -x) } else { (x, -y) };
    let source = format!("a TSPLIB file with {} distances", kind.value);
    let (places, tsp) =
        (places.iter().map(place).collect(), Tsp::new(cities, costs, Names::default(), &source)?);
    Ok(tsp.map(|tsp| Tsp { places, source: Source::Tsplib, ..tsp }))
}

fn points(section: &Part, cities: usize, dimensions: usize) -> Result<Vec<Point>, Error> {
    let mut points = vec![None; cities];
    for line in &section.rows {
        let numbers: Option<Vec<f64>> =
            line.fields().map(|it| it.parse().ok().filter(|it: &f64| it.is_finite())).collect();
        let Some([city, own @ ..]) = numbers.as_deref().filter(|it| it.len() == dimensions + 1)
        else {
            return Err(
                line.fault(format!("expected a city's number and {dimensions} coordinates"))
            );
        };
        let place =
            points.get_mut((*city as usize).wrapping_sub(1)).filter(|_| city.fract() == 0.0);
        let place = place.ok_or_else(|| {
            line.fault(format!("there is no city {city}: they run from 1 to {cities}"))
        })?;
        if place
            .replace(std::array::from_fn(|axis| own.get(axis).copied().unwrap_or(0.0)))
            .is_some()
        {
            return Err(line.fault(format!("city {city} is listed twice")));
        }
    }
    let place = |(point, city): (Option<Point>, usize)| {
        point.ok_or_else(|| section.line.fault(format!("city {city} is missing from this section")))
    };
    points.into_iter().zip(1..).map(place).collect()
}

fn distance(kind: &Part) -> Result<fn(Point, Point) -> f64, Error> {
    fn gaps(from: Point, to: Point) -> impl Iterator<Item = f64> {
        from.into_iter().zip(to).map(|(from, to)| (from - to).abs())
    }
    fn squared(from: Point, to: Point) -> f64 {
        gaps(from, to).map(|gap| gap * gap).sum()
    }
    Ok(match kind.value.as_str() {
        "EUC_2D" | "EUC_3D" => |from, to| squared(from, to).sqrt().round(),
        "CEIL_2D" => |from, to| squared(from, to).sqrt().ceil(),
        "ATT" => |from, to| (squared(from, to) / 10.0).sqrt().ceil(),
        "MAN_2D" | "MAN_3D" => |from, to| gaps(from, to).sum::<f64>().round(),
        "MAX_2D" | "MAX_3D" => |from, to| gaps(from, to).fold(0.0, f64::max).round(),
        "GEO" => on_the_earth,
        other => {
            let known =
                "EXPLICIT, EUC_2D, EUC_3D, CEIL_2D, MAN_2D, MAN_3D, MAX_2D, MAX_3D, ATT or GEO";
            return Err(kind.line.fault(format!(
                "{} is no distance that is known: expected {known}",
                quoted(other)
            )));
        }
    })
}

/// The distance in kilometres, from degrees and minutes. The published optima depend on TSPLIB's
/// rounded value of π.
#[allow(clippy::approx_constant)]
fn on_the_earth(from: Point, to: Point) -> f64 {
    let radians =
        |point: Point| point.map(|it| 3.141592 * (it.trunc() + 5.0 * it.fract() / 3.0) / 180.0);
    let ([north, east, _], [other_north, other_east, _]) = (radians(from), radians(to));
    let across = (east - other_east).cos();
    let cosine = 0.5
        * ((1.0 + across) * (north - other_north).cos()
            - (1.0 - across) * (north + other_north).cos());
    (6378.388 * cosine.clamp(-1.0, 1.0).acos() + 1.0).floor()
}

fn matrix(format: &Part, section: &Part, cities: usize) -> Result<Vec<Option<Decimal>>, Error> {
    // A triangle by columns is the other triangle by rows.
    let is_listed: fn(&usize, &usize) -> bool = match format.value.as_str() {
        "FULL_MATRIX" => |_, _| true,
        "UPPER_ROW" | "LOWER_COL" => usize::lt,
        "UPPER_DIAG_ROW" | "LOWER_DIAG_COL" => usize::le,
        "LOWER_ROW" | "UPPER_COL" => usize::gt,
        "LOWER_DIAG_ROW" | "UPPER_DIAG_COL" => usize::ge,
        other => {
            return Err(format
                .line
                .fault(format!("{} is no layout of a matrix that is known", quoted(other))));
        }
    };
    let roads = (0..cities * cities)
        .map(|road| (road / cities, road % cities))
        .filter(|(from, to)| is_listed(from, to));
    let fields =
        || section.rows.iter().flat_map(|&line| line.fields().map(move |field| (field, line)));
    let (needed, found) = (roads.clone().count(), fields().count());
    if needed != found {
        let (found, needed) = (counted(found, "number"), grouped(needed));
        return Err(section.line.fault(format!(
            "{found} follow, but {} of {cities} cities has {needed}",
            format.value
        )));
    }
    let mut costs = vec![None; cities * cities];
    for ((from, to), (field, line)) in roads.zip(fields()) {
        let cost = Mark::Point.read(field, line.number)?;
        costs[from * cities + to] = Some(cost);
        costs[to * cities + from].get_or_insert(cost);
    }
    Ok(costs)
}
