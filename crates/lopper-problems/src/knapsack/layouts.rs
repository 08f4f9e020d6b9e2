//! The layouts that knapsack files have: a sheet with headings, labelled lists, or bare numbers.

use super::file::{Asked, Contents};
use super::labels::{Role, order, role, runs, unit};
use crate::read::margins::is_total;
use crate::read::number::{Decimal, count_up, is_number, whole};
use crate::read::table::{Row, Table, says, words};
use crate::read::{after_title, dropped, legible};
use crate::within;
use lopper_view::Error;
use lopper_view::text::{counted, quoted};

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
                lopper_view::text::joined(wanted, " and ")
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

    /// The columns of the values and the weights, if this row has their headings.
    fn columns(&self, row: &Row) -> Result<Option<[usize; 2]>, Error> {
        // A title is parted into words where the cells are parted by spaces.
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

    fn sheet(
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

    /// Numbers with no headings, unless those are in a comment.
    fn bare(&mut self, rows: &[&Row], comments: &[Row]) -> Result<(), Error> {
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

    /// Only the layout that begins with n is known to have the value first.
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
                let found = counted(cells.iter().filter(|cell| is_number(cell)).count(), "number");
                return Err(row.fault(format!("expected a value and a weight, but found {found}")));
            };
            let [value, weight] =
                if is_weight_first == Some(true) { [second, first] } else { [first, second] };
            self.contents.values.push(self.number(value, row.line)?);
            self.contents.weights.push(self.number(weight, row.line)?);
            let name = [label, &cells[end..]].concat().join(" ");
            let name = if name.is_empty() {
                number.to_string()
            } else {
                legible(name.trim_end_matches(':'), row.line)?.into()
            };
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
