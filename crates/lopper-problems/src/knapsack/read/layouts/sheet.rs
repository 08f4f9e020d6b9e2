//! A sheet, whose headings say which columns hold the values and the weights.

use super::{Reader, has_number, is_bare};
use crate::common::read::number::{Decimal, is_number, whole};
use crate::common::read::table::{Row, words};
use crate::common::read::{dropped, legible};
use crate::knapsack::read::labels::{Role, order, role, unit};
use lopper_model::Error;
use lopper_model::text::quoted;

impl Reader<'_> {
    /// The columns of the values and the weights, if this row has their headings.
    pub(super) fn columns(&self, row: &Row) -> Result<Option<[usize; 2]>, Error> {
        // Where spaces separate the cells, the words of a title look like cells too.
        let is_prose = self.is_typed
            && row.cells.len() > 5
            && order(&row.text()).is_some_and(|(_, is_plain)| !is_plain);
        if has_number(row) || is_prose {
            return Ok(None);
        }
        let with = |is_own: &dyn Fn(&str) -> bool| {
            Vec::from_iter((0..row.cells.len()).filter(|&at| is_own(row.get(at))))
        };
        let asked =
            self.asked.columns.map(|name| with(&|it| !name.is_empty() && words(it) == words(name)));
        let unasked = |wanted| {
            with(&|it| role(it) == Some(wanted))
                .into_iter()
                .filter(|at| !asked.concat().contains(at))
                .collect()
        };
        let [mut values, mut weights]: [Vec<usize>; 2] =
            [(0, Role::Value), (1, Role::Weight)].map(|(side, role)| {
                if self.asked.columns[side].is_empty() {
                    unasked(role)
                } else {
                    asked[side].clone()
                }
            });
        for (own, name) in [&mut values, &mut weights].into_iter().zip(self.asked.columns) {
            if own.is_empty() && name.is_empty() {
                *own = unasked(Role::Cost);
            }
        }
        if values.is_empty() || weights.is_empty() || values == weights {
            return Ok(None);
        }
        for (own, kind) in [(&values, "value"), (&weights, "weight")] {
            if let [one, other, ..] = own[..] {
                let [one, other] = [one, other].map(|at| quoted(row.get(at)));
                return Err(row.fault(format!(
                    "{one} and {other} could each be the {kind}; say which with --{kind}-column"
                )));
            }
        }
        Ok(Some([values[0], weights[0]]))
    }

    pub(super) fn sheet(
        &mut self,
        before: &[&Row],
        headings: &Row,
        [value, weight]: [usize; 2],
        rows: &[&Row],
    ) -> Result<(), Error> {
        self.refuse_other_layout(headings, weight < value)?;
        if let Some((capacity, own)) = self
            .unit
            .zip(unit(headings.get(weight)))
            .filter(|(a, b)| a != b && self.asked.capacity.is_none())
        {
            let cause = format!("the weights are in {own}, but the capacity is in {capacity}");
            return Err(headings.fault(format!("{cause}; give it in {own} with --capacity")));
        }
        let mut opening: Vec<&Row> = before.iter().copied().filter(|row| is_bare(row)).collect();
        let column = |wanted| {
            (0..headings.cells.len()).find(|&at| {
                role(headings.get(at)) == Some(wanted) && ![value, weight].contains(&at)
            })
        };
        let is_text = |&at: &usize| {
            ![value, weight].contains(&at)
                && at < value.min(weight)
                && rows.iter().all(|row| !is_number(row.get(at)))
        };
        let named = [Role::Name, Role::Items].into_iter().flat_map(|wanted| {
            (0..headings.cells.len()).filter(move |&at| role(headings.get(at)) == Some(wanted))
        });
        let worded = named.clone().find(|&at| rows.iter().any(|row| !is_number(row.get(at))));
        let name = worded.or((0..headings.cells.len()).find(is_text)).or(named.clone().next());
        let mut rows = rows;
        // Headings may stand above the line with n and the capacity.
        if let [first, rest @ ..] = rows
            && opening.is_empty()
            && self.asked.capacity.or(self.contents.capacity).is_none()
            && column(Role::Capacity).is_none()
            && first.cells.len() == 2
            && whole(first.get(0)) == Some(rest.len())
        {
            opening.push(first);
            rows = rest;
        }
        self.take_opening(&opening)?;
        if let [others @ .., last] = rows
            && name.is_some_and(|at| last.get(at).is_empty())
            && self.is_sum(last, others, [value, weight])
        {
            self.contents.warnings.extend(dropped(&[last.line], "it is a total"));
            rows = others;
        }
        let (capacity, quantity) = (column(Role::Capacity), column(Role::Quantity));
        for (row, number) in rows.iter().zip(1..) {
            // A typed name may be of several words, which moves the columns after it.
            let extra = name
                .filter(|&at| row.cells.len() > headings.cells.len() && !is_number(row.get(at + 1)))
                .map_or(0, |_| row.cells.len() - headings.cells.len());
            let get = |at: usize| {
                row.get(if name.is_some_and(|name| at > name) { at + extra } else { at })
            };
            if row.cells.len() > headings.cells.len() + extra
                && row.cells[headings.cells.len() + extra..].iter().any(|it| is_number(it))
            {
                return Err(row.fault(format!(
                    "this row has more numbers than line {} has headings",
                    headings.line
                )));
            } else if get(value).is_empty() || get(weight).is_empty() {
                return Err(row.fault("expected a value and a weight"));
            } else if quantity.is_some_and(|at| whole(get(at)) != Some(1)) {
                return Err(row.fault("each item is taken once at most, so give a row for each copy, with no quantity"));
            } else if let Some(cell) = capacity.map(get).filter(|cell| !cell.is_empty()) {
                self.set(Role::Capacity, cell, row.line)?;
            }
            self.contents.values.push(self.number(get(value), row.line)?);
            self.contents.weights.push(self.number(get(weight), row.line)?);
            let own = name
                .and_then(|at| row.cells.get(at..=at + extra))
                .map(|cells| cells.join(" "))
                .filter(|it| !it.is_empty());
            self.contents
                .names
                .push(legible(&own.unwrap_or_else(|| number.to_string()), row.line)?.into());
        }
        self.contents.source =
            format!("the columns {} and {}", headings.get(value), headings.get(weight));

        Ok(())
    }

    fn is_sum(&self, total: &Row, rows: &[&Row], columns: [usize; 2]) -> bool {
        let size =
            |row: &Row, at| self.number(row.get(at), row.line).map_or(f64::NAN, Decimal::float);
        let is_near = |at| {
            (rows.iter().map(|row| size(row, at)).sum::<f64>() - size(total, at)).abs()
                <= 1e-9 * size(total, at)
        };
        rows.len() > 1 && columns.into_iter().all(is_near)
    }
}
