//! Reads a list of values and a list of weights, each of which follows its label.

use super::{Reader, is_bare};
use crate::common::read::margins::is_total;
use crate::common::read::number::is_number;
use crate::common::read::table::Row;
use crate::common::read::{dropped, legible};
use crate::knapsack::read::labels::{Role, role, runs};
use lopper_model::Error;
use lopper_model::text::counted;

impl Reader<'_> {
    /// Reads the rows as labelled lists, and returns whether they have that layout.
    pub(super) fn lists(&mut self, rows: &[&Row]) -> Result<bool, Error> {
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
