//! The layouts that knapsack files have: a sheet with headings, labelled lists, or bare numbers.

mod bare;
mod sheet;

use super::file::{Asked, Contents};
use super::labels::{Role, role, runs, unit};
use crate::read::margins::is_total;
use crate::read::number::{Decimal, is_number};
use crate::read::table::{Row, Table, words};
use crate::read::{dropped, legible};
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

    /// `n capacity`, on one line or two, or whichever of them is not known yet.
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

    /// A list of the values and one of the weights, each after its label. Returns whether it is that.
    fn lists(&mut self, rows: &[&Row]) -> Result<bool, Error> {
        let label = |row: &Row| {
            Some(row).filter(|row| !is_bare(row)).and_then(|row| role(&runs(row).swap_remove(0).0))
        };
        let all =
            |wanted| Vec::from_iter((0..rows.len()).filter(|&at| label(rows[at]) == Some(wanted)));
        let [values, weights] = [Role::Value, Role::Weight].map(|wanted| {
            Some(all(wanted)).filter(|it| !it.is_empty()).unwrap_or_else(|| all(Role::Cost))
        });
        let (Some(&value), Some(&weight)) = (values.first(), weights.first()) else {
            return Ok(false);
        };
        if value == weight {
            return Ok(false);
        } else if let Some(&quantities) = all(Role::Quantity).first() {
            return Err(rows[quantities]
                .fault("each item is taken once at most, so list each copy, with no quantities"));
        } else if let Some(&again) = values.get(1).or(weights.get(1)) {
            return Err(rows[again]
                .fault("this is a second list of its kind, and a file may hold only one"));
        }
        self.refuse_other_layout(rows[value], weight < value)?;
        let list = |at: usize| {
            let under = rows[at + 1..].iter().take_while(|row| is_bare(row));
            let own = rows[at].filled().skip_while(|cell| {
                !is_number(cell) && !cell.ends_with(|it: char| it.is_ascii_digit())
            });
            let own = own.map(|cell| {
                (
                    if is_number(cell) {
                        cell
                    } else {
                        cell.rsplit([' ', ':', '=']).next().unwrap_or(cell)
                    },
                    rows[at].line,
                )
            });
            let cells = own.chain(under.flat_map(|row| row.filled().map(|cell| (cell, row.line))));
            cells.map(|(cell, line)| self.number(cell, line)).collect::<Result<Vec<_>, _>>()
        };
        (self.contents.values, self.contents.weights) = (list(value)?, list(weight)?);
        let size = self.contents.values.len();
        if size != self.contents.weights.len() {
            let (values, weights) =
                (counted(size, "value"), counted(self.contents.weights.len(), "weight"));
            return Err(rows[value.max(weight)].fault(format!("there are {values}, but {weights}")));
        }
        let is_names = |row: &&&Row| {
            row.cells.len() == size + 1
                && (row.get(0).is_empty()
                    || matches!(role(row.get(0)), Some(Role::Name | Role::Items)))
        };
        let named = rows.iter().find(is_names);
        if let Some(row) = named {
            self.contents.names = row.cells[1..]
                .iter()
                .map(|name| Ok(legible(name, row.line)?.into()))
                .collect::<Result<_, Error>>()?;
            if self.contents.names.pop_if(|name| is_total(name)).is_some() {
                self.contents.values.pop();
                self.contents.weights.pop();
                self.contents.warnings.push(format!(
                    "line {}: the last column is left out, as it is a total",
                    row.line
                ));
            }
        }
        let is_other = |row: &&&Row| {
            named.is_none_or(|named| named.line != row.line)
                && ![rows[value].line, rows[weight].line].contains(&row.line)
        };
        let (before, after) = rows.split_at(value.min(weight));
        self.take_opening(
            &before.iter().filter(is_other).copied().filter(|row| is_bare(row)).collect::<Vec<_>>(),
        )?;
        let others: Vec<usize> =
            after.iter().filter(is_other).filter(|row| !is_bare(row)).map(|row| row.line).collect();
        self.contents.warnings.extend(dropped(&others, "it has no label that is known"));
        self.contents.source = "a list of values and a list of weights, by their labels".into();
        Ok(true)
    }
}
