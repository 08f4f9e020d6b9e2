//! Rows of numbers with no headings.

use super::{Reader, has_number, is_bare};
use crate::common::read::number::{Decimal, count_up, is_number, whole};
use crate::common::read::table::{Row, says};
use crate::common::read::{after_title, dropped, legible};
use crate::knapsack::read::Contents;
use crate::knapsack::read::labels::order;
use lopper_model::Error;
use lopper_model::text::counted;

impl Reader<'_> {
    /// Reads rows that have no headings. A title or a comment may still give the order of the
    /// columns.
    pub(super) fn bare(&mut self, rows: &[&Row], comments: &[Row]) -> Result<(), Error> {
        let is_title = |row: &&&Row| {
            !is_bare(row) && (row.numbers() < 2 || rows.last().is_some_and(|last| is_bare(last)))
        };
        let (titles, rows) = rows.split_at(rows.iter().take_while(is_title).count());
        let (rows, remarks): (Vec<&Row>, Vec<&Row>) = rows.iter().partition(|row| has_number(row));
        let prose = titles.iter().copied().chain(remarks.iter().copied()).chain(comments);
        let said = prose
            .filter_map(|row| Some((row, order(&row.text())?)))
            .max_by_key(|(_, (is_weight_first, is_plain))| (*is_plain, *is_weight_first));
        let is_weight_first = match (said, self.asked.layout) {
            (_, Some(layout)) => Some(layout.is_weight_first),
            (Some((row, (true, false))), _) => {
                let advice =
                    "say which is first with --layout weight-value or --layout value-weight";
                return Err(
                    row.fault(format!("this speaks of the weight before the value; {advice}"))
                );
            }
            (said, _) => said.map(|(_, order)| order).filter(|order| order.1).map(|order| order.0),
        };
        let is_late = |row: &&&Row| {
            rows.get(1).is_some_and(|it| row.line > it.line) && !says(&row.text(), &["eof", "end"])
        };
        let late: Vec<usize> = remarks.iter().filter(is_late).map(|row| row.line).collect();
        self.contents.warnings.extend(dropped(&late, "it has no number"));
        self.numbers(&rows, is_weight_first)
            .and_then(|()| self.compare_with_the_count())
            .map_err(|error| after_title(titles.last().copied(), error))
    }

    fn numbers(&mut self, mut rows: &[&Row], is_weight_first: Option<bool>) -> Result<(), Error> {
        let width = |row: &Row| row.filled().count();
        let is_known = self.asked.capacity.or(self.contents.capacity).is_some();
        let opening = match rows {
            [] if self.count.is_some() => 0,
            [] => return Err(Error::Input("there is no line with n and the capacity".into())),
            [first, second, ..] if width(first) == 1 && width(second) == 1 => 2,
            [first, .., last] if width(first) == 1 && width(last) == 1 => {
                self.take_opening(&[first, last])?;
                rows = &rows[1..rows.len() - 1];
                0
            }
            [first, ..] if width(first) == 1 => 1,
            [first, rest @ ..]
                if is_known
                    && self.count.is_none()
                    && self.contents.capacity.is_none()
                    && width(first) == 2
                    && whole(first.get(0)) == Some(rest.len()) =>
            {
                if self.asked.capacity != Some(self.number(first.get(1), first.line)?) {
                    return Err(first.fault("this could be an item, or n and another capacity; remove it, or leave --capacity out"));
                }
                1
            }
            [first, ..] if is_known || !is_bare(first) => 0,
            _ => 1,
        };
        self.take_opening(&rows[..opening])?;
        let mut rows = &rows[opening..];
        let count = self.count.map(|(count, _)| count);
        let is_by_rows = self.asked.layout.map_or_else(
            || matches!(rows, [one, other] if width(one) == width(other) && width(one) != 2 && is_bare(one) && count.is_none_or(|it| it == width(one))),
            |layout| layout.is_by_rows,
        );
        if is_by_rows {
            return self.two_rows(rows, is_weight_first);
        }
        // Many files end with a best choice, as a 0 or a 1 for each item.
        if let [rest @ .., last] = rows
            && count == Some(rest.len())
            && width(last) == rest.len()
            && last.filled().all(|it| it == "0" || it == "1")
        {
            rows = rest;
        }
        if let Some(((count, line), extra)) =
            self.count.and_then(|own| Some((own, rows.get(own.0)?)))
        {
            return Err(
                extra.fault(format!("line {line} announced only {}", counted(count, "item")))
            );
        }
        if let (Some(first), None) = (rows.first(), is_weight_first) {
            self.refuse_unsaid_order(first)?;
        }
        self.pairs(rows, is_weight_first)
    }

    /// Refuses a file that does not say which column is which. Only the layout that begins with n
    /// is known to have the value first.
    fn refuse_unsaid_order(&self, first: &Row) -> Result<(), Error> {
        let is_above =
            |row: &&&Row| row.line + 1 == first.line && row.cells.len() == first.cells.len();
        let is_money = |cell: &str| cell.contains(['$', '€', '£']) && is_number(cell);
        let advice = "--layout value-weight or --layout weight-value";
        if let Some(headings) = self.worded.iter().find(is_above) {
            let cause = "these headings do not say which is the value and which the weight";
            Err(headings.fault(format!(
                "{cause}; name them with --value-column and --weight-column, or give {advice}"
            )))
        } else if self.count.is_none()
            || first.filled().position(is_money) == Some(first.filled().count() - 1)
        {
            Err(first.fault(format!(
                "nothing says whether the value or the weight comes first; give {advice}"
            )))
        } else {
            Ok(())
        }
    }

    fn two_rows(&mut self, rows: &[&Row], is_weight_first: Option<bool>) -> Result<(), Error> {
        let (&[first, second], true) =
            (rows, rows.iter().all(|row| row.cells.len() == rows[0].cells.len()))
        else {
            let line = rows.last().map_or(1, |row| row.line);
            return Err(Error::Line(
                line,
                "expected a row of values and a row of as many weights".into(),
            ));
        };
        let advice = "say which is first with --layout values-weights or --layout weights-values";
        let doubt =
            || first.fault(format!("this row could hold the values or the weights; {advice}"));
        let is_weight_first =
            is_weight_first.or((first.cells == second.cells).then_some(false)).ok_or_else(doubt)?;
        let list = |row: &Row| {
            row.filled().map(|cell| self.number(cell, row.line)).collect::<Result<Vec<_>, _>>()
        };
        let [values, weights] = if is_weight_first { [second, first] } else { [first, second] };
        (self.contents.values, self.contents.weights) = (list(values)?, list(weights)?);
        self.contents.source =
            format!("the values on line {} and the weights on line {}", values.line, weights.line);
        Ok(())
    }

    fn pairs(&mut self, rows: &[&Row], is_weight_first: Option<bool>) -> Result<(), Error> {
        // Published sets number their rows, and Pisinger's end each with the best choice.
        let is_numbered = rows.iter().all(|row| row.cells.len() > 2)
            && count_up(rows.iter().map(|row| row.get(0)));
        let has_choice = is_numbered
            && rows.iter().all(|row| {
                row.cells.len() == 4 && ["0", "1"].contains(&row.get(3)) && is_bare(row)
            });
        for (row, number) in rows.iter().zip(1..) {
            let cells: Vec<&str> = row
                .filled()
                .skip(usize::from(is_numbered))
                .take(if has_choice { 2 } else { usize::MAX })
                .collect();
            let end = cells.iter().rposition(|cell| is_number(cell)).map_or(0, |at| at + 1);
            let (label, pair) = cells[..end].split_at(end.saturating_sub(2));
            let (&[first, second], false) = (
                pair,
                label
                    .iter()
                    .take(if self.is_typed { 1 } else { usize::MAX })
                    .any(|it| is_number(it)),
            ) else {
                if let Some(word) = cells.last().filter(|it| pair.len() < 2 && !is_number(it)) {
                    self.number(word, row.line)?;
                }
                let found = counted(cells.iter().filter(|cell| is_number(cell)).count(), "number");
                return Err(row.fault(format!("expected a value and a weight, but found {found}")));
            };
            let [value, weight] =
                if is_weight_first == Some(true) { [second, first] } else { [first, second] };
            self.contents.values.push(self.number(value, row.line)?);
            self.contents.weights.push(self.number(weight, row.line)?);
            let name = [label, &cells[end..]].concat().join(" ");
            let name = name.trim_end_matches(':');
            let name =
                if name.is_empty() { number.to_string() } else { legible(name, row.line)?.into() };
            self.contents.names.push(name);
        }
        let Contents { values, weights, .. } = &self.contents;
        let capacity =
            self.asked.capacity.or(self.contents.capacity).map_or(f64::INFINITY, Decimal::float);
        let is_swapped = weights.iter().all(|it| it.float() > capacity)
            && values.iter().all(|it| it.float() <= capacity);
        if is_weight_first.is_none() && rows.len() > 1 && is_swapped {
            let doubt = "no item fits if the value comes first, and each does if the weight does";
            return Err(rows[0].fault(format!(
                "{doubt}; say which with --layout value-weight or --layout weight-value"
            )));
        }
        let order = if is_weight_first == Some(true) {
            "a weight and then a value"
        } else {
            "a value and then a weight"
        };
        self.contents.source = format!("rows of {order}");
        Ok(())
    }
}
