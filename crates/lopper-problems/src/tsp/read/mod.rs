//! Reads the cities from any of their file formats, and writes them in the plainest one.

pub(super) mod matrix;
mod plain;
pub(super) mod points;
mod roads;
mod tsplib;

use super::{MOST_CITIES, NO_ROAD, Source, Tsp};
use crate::common::read::matrix::Matrix;
use crate::common::read::number::Mark;
use crate::common::read::table::Table;
use crate::common::read::{dialects, enquoted};
use lopper_model::input::{Fault, Input, TEXT};
use lopper_model::text::joined;
use lopper_model::{Error, Reading};
use matrix::Meanings;
use plain::Plain;

/// What the rows of a plain file are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// The costs from one city to each.
    Matrix,
    /// A city's coordinates.
    Points,
    /// Two cities and the cost between them. The flag says whether the road is one-way.
    Roads(bool),
}

/// The values of `--layout`.
pub(super) const LAYOUTS: [(&str, Layout); 4] = [
    ("matrix", Layout::Matrix),
    ("points", Layout::Points),
    ("roads", Layout::Roads(false)),
    ("one-way-roads", Layout::Roads(true)),
];

impl Tsp {
    /// Reads a TSPLIB file, a matrix of costs, a list of coordinates or a list of roads.
    ///
    /// # Errors
    /// If the file is none of those, has more than 1,000 cities, or is ambiguous and no field
    /// settles it.
    pub(super) fn read(input: &Input) -> Result<Reading<Self, Fault>, Fault> {
        let layout = input.one_of("layout", &LAYOUTS)?;
        let meanings = Meanings {
            zero_is_cost: input.one_of("zero", &matrix::ZEROS)?,
            negative_is_cost: input.one_of("negative", &matrix::ZEROS)?,
            is_whole: layout.is_some(),
        };
        let mark = input.one_of("decimal", &Mark::NAMED)?;
        let read = |text: &str| {
            if !tsplib::is_tsplib(text) {
                let mut table = Table::read(&points::unbracketed(&dialects::plain(text, true)?))?;
                let warnings = Vec::from_iter(table.drop_totals());
                let mut square = Matrix::read(&table, MOST_CITIES);
                if !square.as_ref().is_ok_and(Matrix::has_plain_diagonal) {
                    drop(square);
                    table.drop_row_numbers();
                    square = Matrix::read(&table, MOST_CITIES);
                }
                let plain = Plain::of(&table, square);
                let reading = plain.read(layout, meanings, table.mark(mark)?)?;
                return Ok(Reading { warnings, ..reading });
            } else if layout.is_some() || meanings.has_missing() || mark == Some(Mark::Comma) {
                return Err(Error::Input(
                    "--layout, --zero, --negative and --decimal are not for a TSPLIB file".into(),
                ));
            }
            tsplib::read(text)
        };
        Ok(input.read(TEXT, read)?.about(TEXT))
    }

    /// Writes these cities as fields that hold nothing else.
    pub(super) fn write_fields(&self, input: &Input) -> Input {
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
