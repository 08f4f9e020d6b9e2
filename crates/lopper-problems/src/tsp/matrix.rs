//! A plain matrix of costs, a row to a line, perhaps after its size.

use super::{MOST_CITIES, Tsp};
use crate::decimal::{Decimal, after_title, looks_numeric};
use crate::within;
use lopper_view::Error;
use lopper_view::text::{Line, counted, uncommented};

fn is_no_road(field: &str) -> bool {
    ["inf", "infinity", "∞", "-", "x"].contains(&field.to_lowercase().as_str())
}

/// A row's costs, without any name before them.
fn read_row(line: Line) -> Result<Vec<Option<Decimal>>, Error> {
    let costs = line.fields().skip_while(|field| !looks_numeric(field) && !is_no_road(field));
    costs
        .map(|field| (!is_no_road(field)).then(|| Decimal::read(field, line)).transpose())
        .collect()
}

pub(super) fn read(text: &str) -> Result<Tsp, Error> {
    let lines: Vec<Line> = uncommented(text).collect();
    let width = lines.last().map_or(Ok(0), |&line| read_row(line).map(|row| row.len()))?;
    let is_title = |line: &&Line| {
        line.fields().any(|field| !looks_numeric(field) && !is_no_road(field))
            && !read_row(**line).is_ok_and(|row| row.len() == width && width > 0)
    };
    let (titles, lines) = lines.split_at(lines.iter().take_while(is_title).count());
    from_lines(lines).map_err(|error| after_title(titles.last().copied(), error))
}

fn from_lines(lines: &[Line]) -> Result<Tsp, Error> {
    within(lines.len().saturating_sub(1), MOST_CITIES, "cities")?;
    let mut rows =
        lines.iter().map(|&line| Ok((line, read_row(line)?))).collect::<Result<Vec<_>, Error>>()?;
    if let [(line, first), _, ..] = &rows[..]
        && let [Some(size)] = first[..]
    {
        if size.count() != Some(rows.len() - 1) {
            return Err(line.fault(format!(
                "this size is not that of the {} after it",
                counted(rows.len() - 1, "row")
            )));
        }
        rows.remove(0);
    }
    let cities = within(rows.len(), MOST_CITIES, "cities")?;
    if let Some((line, row)) = rows.iter().find(|(_, row)| row.len() != cities) {
        let (numbers, rows) = (counted(row.len(), "cost"), counted(cities, "row"));
        return Err(line.fault(format!("this row has {numbers}, but the matrix has {rows}")));
    } else if cities == 0 {
        return Err(Error::Input("there is no matrix in it".into()));
    }
    Tsp::new(cities, rows.into_iter().flat_map(|(_, row)| row).collect())
}
