//! Finds out what kind of file the cities are in.

use super::matrix::Meanings;
use super::points::{self, Columns};
use super::{MOST_CITIES, NO_ROAD, Source, Tsp, matrix, roads, tsplib};
use crate::read::matrix::Matrix;
use crate::read::number::{Mark, is_number, whole};
use crate::read::table::{Row, Table, says};
use crate::read::{dialects, enquoted};
use lopper_model::input::{Fault, Input, TEXT};
use lopper_model::text::joined;
use lopper_model::{Error, Reading};

/// What the rows of a plain file are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// The costs from one city to each.
    Matrix,
    /// A city's coordinates.
    Points,
    /// Two cities and the cost between them, with whether that holds only from the first.
    Roads(bool),
}

/// The values of `--layout`.
pub const LAYOUTS: [(&str, Layout); 4] = [
    ("matrix", Layout::Matrix),
    ("points", Layout::Points),
    ("roads", Layout::Roads(false)),
    ("one-way-roads", Layout::Roads(true)),
];

impl Tsp {
    /// Reads a TSPLIB file, a matrix of costs, a list of coordinates or a list of roads.
    ///
    /// # Errors
    /// If it is none of those, has more than 1,000 cities, or could be read in two ways and no field
    /// says which.
    pub fn read(input: &Input) -> Result<Reading<Self, Fault>, Fault> {
        let layout = input.one_of("layout", &LAYOUTS)?;
        let meanings = Meanings {
            zero_is_cost: input.one_of("zero", &matrix::ZEROS)?,
            negative_is_cost: input.one_of("negative", &matrix::ZEROS)?,
            is_whole: layout.is_some(),
        };
        let has_missing = [meanings.zero_is_cost, meanings.negative_is_cost].contains(&Some(false));
        let mark = input.one_of("decimal", &Mark::NAMED)?;
        let read = |text: &str| {
            if !tsplib::is_tsplib(text) {
                let mut table = Table::read(&points::unbracketed(&dialects::plain(text, true)?))?;
                let warnings = Vec::from_iter(table.drop_totals());
                if !Matrix::read(&table, MOST_CITIES).is_ok_and(|it| it.has_plain_diagonal()) {
                    table.drop_row_numbers();
                }
                let plain = Plain::of(&table);
                let reading = plain.read(layout, meanings, has_missing, table.mark(mark)?)?;
                return Ok(Reading { warnings, ..reading });
            } else if layout.is_some() || has_missing || mark == Some(Mark::Comma) {
                return Err(Error::Input(
                    "--layout, --zero, --negative and --decimal are not for a TSPLIB file".into(),
                ));
            }
            tsplib::read(text)
        };
        Ok(input.read(TEXT, read)?.about(TEXT))
    }

    /// The fields that give just these cities.
    pub(crate) fn essentials(&self, input: &Input) -> Input {
        let bare = input.without(&["layout", "zero", "negative", "decimal"]);
        let cost = |(road, &cost): (usize, &i64)| match cost {
            _ if road % (self.cities + 1) == 0 => "0".into(),
            NO_ROAD => "-".into(),
            cost => self.scale.write(cost.into()),
        };
        let costs = || self.costs.iter().enumerate().map(cost).collect::<Vec<_>>();
        let text = match &self.source {
            Source::Tsplib => return bare.with(TEXT, tsplib::essentials(input.get(TEXT))),
            Source::Map(map) => return bare.with(TEXT, map.text(&self.names)),
            Source::Costs if self.names.are_given() => {
                let (names, costs): (Vec<String>, _) =
                    (self.names.all().iter().map(|it| enquoted(it)).collect(), costs());
                let rows = names
                    .iter()
                    .zip(costs.chunks(self.cities))
                    .map(|(name, row)| format!(",\n[{name}, {}]", row.join(", ")));
                format!("[[to, {}]{}]", names.join(", "), joined(rows, ""))
            }
            Source::Costs => joined(costs().chunks(self.cities).map(|row| row.join(" ")), "\n"),
        };
        let roads = self.costs.iter().filter(|&&cost| cost != NO_ROAD).count();
        let is_plain = !self.names.are_given() && roads + self.cities == self.costs.len();
        bare.with(TEXT, text)
            .maybe("zero", self.costs.contains(&0).then_some("cost"))
            .maybe("negative", self.costs.iter().any(|&cost| cost < 0).then_some("cost"))
            .maybe("layout", (!is_plain).then_some("matrix"))
    }
}

/// A file that names no format.
struct Plain<'a> {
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
    fn of(table: &'a Table) -> Self {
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
            square: Matrix::read(table, MOST_CITIES),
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

    fn read(
        self,
        asked: Option<Layout>,
        meanings: Meanings,
        has_missing: bool,
        mark: Mark,
    ) -> Result<Reading<Tsp>, Error> {
        let (layout, title) = (asked.map_or_else(|| self.layout(), Ok)?, self.title.as_ref());
        match layout {
            Layout::Matrix => matrix::read(&self.square?, mark, meanings),
            _ if has_missing => {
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
