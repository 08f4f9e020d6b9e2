//! Decides whether a file that names no format holds a matrix, coordinates or roads.

use super::matrix::{self, Meanings};
use super::points::{self, Columns};
use super::{Layout, roads};
use crate::common::read::matrix::Matrix;
use crate::common::read::number::{Mark, is_number, whole};
use crate::common::read::table::{Row, Table, says};
use crate::tsp::Tsp;
use lopper_model::{Error, Reading};

/// A file that names no format.
pub(super) struct Plain<'a> {
    /// The last title, which may be headings.
    title: Option<Row>,
    /// Any line of counts, and the rows after it.
    counts: Option<&'a Row>,
    rows: &'a [Row],
    square: Result<Matrix<'a>, Error>,
    /// Whether its rows and columns have the same names, so that it is meant as a matrix.
    is_named: bool,
    is_typed: bool,
}

impl<'a> Plain<'a> {
    pub(super) fn of(table: &'a Table, square: Result<Matrix<'a>, Error>) -> Self {
        let is_named_road =
            |row: &Row| row.cells.len() == 3 && row.numbers() == 1 && is_number(row.get(2));
        let has_roads = table.rows.last().is_some_and(is_named_road);
        let is_title = |row: &&Row| {
            row.numbers() < row.filled().count().min(2) && !(has_roads && is_named_road(row))
        };
        let titles = &table.rows[..table.rows.iter().take_while(is_title).count()];
        // What follows the headings is no title, however damaged it is.
        let is_headings = |row: &Row| Columns::of(row).is_some() || roads::columns(row).is_some();
        let (titles, rows) = table
            .rows
            .split_at(titles.iter().rposition(is_headings).map_or(titles.len(), |at| at + 1));
        let commented = rows.first().and_then(|first| {
            table.commented_headings(first.line).filter(|it| it.cells.len() == first.cells.len())
        });
        let is_counts = |(first, rest): &(&Row, &[Row])| {
            let are_wider = rest.iter().all(|row| row.cells.len() > first.cells.len());
            !rest.is_empty()
                && are_wider
                && (first.cells.len() == 1 || first.cells.len() == 2 && roads::fit(rest).is_some())
                && first.cells.last().and_then(|it| whole(it)) == Some(rest.len())
        };
        let (counts, rows) = rows
            .split_first()
            .filter(is_counts)
            .map_or((None, rows), |(first, rest)| (Some(first), rest));
        Self {
            title: titles.last().cloned().or(commented),
            counts,
            rows,
            square,
            is_named: Matrix::named(table).is_some(),
            is_typed: table.separator == b' ',
        }
    }

    fn layout(&self) -> Result<Layout, Error> {
        let (rows, square) = (self.rows, self.square.as_ref().ok());
        let Some(first) = rows.first().filter(|_| !self.is_named) else {
            return Ok(Layout::Matrix);
        };
        let doubt = |other: &str, name: &str| {
            let advice = format!("say which with --layout points or --layout {name}");
            Err(first.fault(format!("this could be a list of coordinates or {other}; {advice}")))
        };
        let is_labelled =
            first.cells.len() > 2 && (points::are_numbered(rows) || first.numbers() == 2);
        match (&self.title, roads::fit(rows)) {
            _ if square.is_some_and(|it| {
                it.has_plain_diagonal() && it.size() > 1 || it.with_diagonal().is_some()
            }) =>
            {
                Ok(Layout::Matrix)
            }
            (Some(headings), _) if Columns::of(headings).is_some() => Ok(Layout::Points),
            (Some(headings), _) if roads::columns(headings).is_some() => Ok(Layout::Roads(false)),
            _ if square.is_some_and(|it| !(2..=3).contains(&it.size())) => Ok(Layout::Matrix),
            (Some(title), _) if first.cells.len() > 3 && title.cells.contains(&first.cells[0]) => {
                Ok(Layout::Matrix)
            }
            (_, Some(true)) => Ok(Layout::Roads(false)),
            (_, Some(false)) if self.counts.is_some_and(|it| it.cells.len() == 2) => {
                Ok(Layout::Roads(false))
            }
            (_, Some(false)) => doubt("of roads", "roads"),
            _ if !points::fit(&rows[usize::from(first.cells.len() == 1 && rows.len() > 3)..]) => {
                Ok(Layout::Matrix)
            }
            _ if square.is_some() && !is_labelled => doubt("a matrix of costs", "matrix"),
            _ => Ok(Layout::Points),
        }
    }

    pub(super) fn read(
        self,
        asked: Option<Layout>,
        meanings: Meanings,
        mark: Mark,
    ) -> Result<Reading<Tsp>, Error> {
        let (layout, title) = (asked.map_or_else(|| self.layout(), Ok)?, self.title.as_ref());
        match layout {
            Layout::Matrix => matrix::read(&self.square?, mark, meanings),
            _ if meanings.has_missing() => {
                Err(Error::Input("--zero and --negative are for a matrix of costs".into()))
            }
            Layout::Points => {
                points::refuse_doubts(self.rows, title, self.is_typed, asked.is_some())?;
                points::read(self.rows, title, mark)
            }
            Layout::Roads(is_one_way) => {
                let is_directed = |row: &&Row| {
                    asked.is_none()
                        && says(&row.text(), &["oneway", "way", "directed", "direction"])
                        && row.cells.len() > 3
                        && roads::columns(row).is_some()
                };
                if let Some(row) = title.filter(is_directed) {
                    let advice =
                        "list a two-way road in both directions, and give --layout one-way-roads";
                    return Err(
                        row.fault(format!("a column of directions cannot be read; {advice}"))
                    );
                }
                let columns = title.and_then(roads::columns).transpose()?.unwrap_or([0, 1, 2]);
                roads::read(mark, self.rows, columns, asked.map(|_| is_one_way))
            }
        }
    }
}
