//! The layouts that knapsack files have: a sheet with headings, labelled lists, or bare numbers.

mod bare;
mod lists;
mod sheet;

use super::labels::{Role, role, runs, unit};
use super::{Asked, Contents};
use crate::common::read::number::{Decimal, is_number};
use crate::common::read::table::{Row, Table, words};
use lopper_model::text::{counted, quoted};
use lopper_model::{Error, within};

const MOST_ITEMS: usize = 100_000;

/// A file as it is being read.
struct Reader<'a> {
    asked: &'a Asked<'a>,
    is_typed: bool,
    contents: Contents,
    /// The number of items, with the line that gives it.
    count: Option<(usize, usize)>,
    /// The unit that the capacity is given in.
    unit: Option<&'static str>,
    /// The rows with no number, any of which may be headings that are not known.
    worded: Vec<&'a Row>,
}

pub(super) fn read(table: &Table, asked: &Asked) -> Result<Contents, Error> {
    let mut reader = Reader {
        asked,
        is_typed: table.separator == b' ',
        contents: Contents::default(),
        count: None,
        unit: None,
        worded: table.rows.iter().filter(|row| !has_number(row)).collect(),
    };
    let rows = reader.take_scalars(&table.rows)?;
    let headed =
        rows.iter().enumerate().find_map(|(at, row)| Some((at, reader.columns(row).transpose()?)));
    match headed {
        Some((at, columns)) => reader.sheet(&rows[..at], rows[at], columns?, &rows[at + 1..])?,
        None if asked.columns != ["", ""] => {
            let wanted = asked.columns.iter().filter(|it| !it.is_empty()).map(|it| quoted(it));
            return Err(Error::Input(format!(
                "no row has the headings of the values and weights, with {}",
                lopper_model::text::joined(wanted, " and ")
            )));
        }
        None if reader.lists(&rows)? => {}
        None => reader.bare(&rows, &table.comments)?,
    }
    reader.compare_with_the_count()?;
    Ok(Contents { capacity: asked.capacity.or(reader.contents.capacity), ..reader.contents })
}

fn is_bare(row: &Row) -> bool {
    row.filled().all(is_number)
}

fn has_number(row: &Row) -> bool {
    row.filled().any(is_number)
}

impl Reader<'_> {
    fn number(&self, cell: &str, line: usize) -> Result<Decimal, Error> {
        let number = self.asked.mark.read(cell, line)?;
        if number.is_negative() {
            Err(Error::Line(line, "a number is negative".into()))
        } else {
            Ok(number)
        }
    }

    fn compare_with_the_count(&self) -> Result<(), Error> {
        let found = within(self.contents.values.len(), MOST_ITEMS, "items")?;
        self.count.filter(|&(count, _)| count != found).map_or(Ok(()), |(count, line)| {
            Err(Error::Line(
                line,
                format!("it announces {}, but {found} follow", counted(count, "item")),
            ))
        })
    }

    fn set(&mut self, role: Role, cell: &str, line: usize) -> Result<(), Error> {
        let (number, fault) =
            (self.number(cell, line)?, |cause: &str| Error::Line(line, cause.into()));
        let is_second = if role == Role::Capacity {
            self.contents.capacity.replace(number).is_some_and(|earlier| earlier != number)
        } else {
            let count = number.count().ok_or_else(|| fault("the number of items is not whole"))?;
            within(count, MOST_ITEMS, "items").map_err(|error| fault(&error.to_string()))?;
            self.count.replace((count, line)).is_some()
        };
        if is_second {
            Err(fault("this belongs to a second instance, and a file may hold only one"))
        } else {
            Ok(())
        }
    }

    /// Takes the capacity and the number of items wherever they are labelled, and returns the other rows.
    fn take_scalars<'r>(&mut self, rows: &'r [Row]) -> Result<Vec<&'r Row>, Error> {
        let scalar = |label: &str| match role(label) {
            // Programs call the capacity W, and the weights w.
            _ if label.trim_matches([' ', ':']) == "W" => Some(Role::Capacity),
            Some(Role::Items)
                if words(label).last().is_some_and(|it| {
                    ["item", "id", "object", "product", "project"].contains(&it.as_str())
                }) =>
            {
                None
            }
            own => own.filter(|own| [Role::Capacity, Role::Items].contains(own)),
        };
        let (mut rest, mut rows) = (Vec::new(), rows.iter().peekable());
        while let Some(row) = rows.next() {
            let inline = |(label, numbers): (String, Vec<&'r str>)| {
                Some((scalar(&label)?, *numbers.first().filter(|_| numbers.len() == 1)?))
            };
            let roles: Option<Vec<Role>> = row.filled().map(scalar).collect();
            let under = |next: &&Row| {
                is_bare(next) && roles.as_ref().is_some_and(|it| it.len() == next.filled().count())
            };
            if is_bare(row) {
                rest.push(row);
            } else if let Some(own) = runs(row).into_iter().map(inline).collect::<Option<Vec<_>>>()
            {
                self.unit = self.unit.or(unit(&row.text()));
                own.into_iter().try_for_each(|(role, cell)| self.set(role, cell, row.line))?;
            } else if let Some(next) = rows.next_if(under) {
                let mut own = roles.into_iter().flatten().zip(next.filled());
                own.try_for_each(|(role, cell)| self.set(role, cell, next.line))?;
            } else {
                rest.push(row);
            }
        }
        Ok(rest)
    }

    /// Reads the opening `n capacity` from one line or two. A lone number is whichever of them is
    /// not known yet.
    fn take_opening(&mut self, rows: &[&Row]) -> Result<(), Error> {
        let cells: Vec<(&str, usize)> =
            rows.iter().flat_map(|row| row.filled().map(|cell| (cell, row.line))).collect();
        match cells[..] {
            [] => Ok(()),
            [(cell, line)] => {
                let is_known = self.asked.capacity.or(self.contents.capacity).is_some();
                self.set(if is_known { Role::Items } else { Role::Capacity }, cell, line)
            }
            [(count, first), (capacity, second)] => self
                .set(Role::Items, count, first)
                .and_then(|()| self.set(Role::Capacity, capacity, second)),
            [.., (_, line)] => {
                let found = counted(cells.len(), "number");
                Err(Error::Line(
                    line,
                    format!("expected the number of items and the capacity, but found {found}"),
                ))
            }
        }
    }

    fn refuse_other_layout(&self, row: &Row, is_weight_first: bool) -> Result<(), Error> {
        match self.asked.layout {
            Some(layout) if layout.is_weight_first != is_weight_first => {
                Err(row.fault("the headings do not agree with --layout"))
            }
            _ => Ok(()),
        }
    }
}
