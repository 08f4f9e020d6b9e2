//! Reads a knapsack, and writes it again with nothing but what the search needs.

mod labels;
mod layouts;

use super::{Item, Knapsack};
use crate::common::read::number::{Decimal, Mark, Scaled};
use crate::common::read::table::Table;
use crate::common::read::{Names, dialects, enquoted};
use lopper_model::input::{Fault, Input, TEXT};
use lopper_model::text::{counted, joined};
use lopper_model::{Error, Reading};

/// With this many digits, sums and products of two numbers cannot overflow.
const MOST_DIGITS: i32 = 15;

/// How the numbers of a file with no headings are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    /// Whether all the values share a row, as do all the weights. Otherwise a row is an item.
    pub(super) is_by_rows: bool,
    pub(super) is_weight_first: bool,
}

/// The values of `--layout`.
pub(super) const LAYOUTS: [(&str, Layout); 4] = [
    ("value-weight", Layout { is_by_rows: false, is_weight_first: false }),
    ("weight-value", Layout { is_by_rows: false, is_weight_first: true }),
    ("values-weights", Layout { is_by_rows: true, is_weight_first: false }),
    ("weights-values", Layout { is_by_rows: true, is_weight_first: true }),
];

/// The flags that say how to read the file.
pub(super) struct Asked<'a> {
    pub layout: Option<Layout>,
    /// The headings of the values and of the weights, or nothing.
    pub columns: [&'a str; 2],
    pub capacity: Option<Decimal>,
    pub mark: Mark,
}

/// What a file holds.
#[derive(Default)]
pub(super) struct Contents {
    pub capacity: Option<Decimal>,
    pub values: Vec<Decimal>,
    pub weights: Vec<Decimal>,
    pub names: Vec<String>,
    /// Where the items were found, worded to follow "from".
    pub source: String,
    pub warnings: Vec<String>,
}

const FIELDS: [&str; 5] = ["layout", "capacity", "value-column", "weight-column", "decimal"];

impl Knapsack {
    /// Reads `n capacity` and then `value weight` for each item, a sheet with headings, labelled
    /// lists, or the layout of a published set.
    ///
    /// # Errors
    /// If the file has none of those layouts, or if it is ambiguous and no field settles it.
    pub(super) fn read(input: &Input) -> Result<Reading<Self, Fault>, Fault> {
        let (layout, asked_mark) =
            (input.one_of("layout", &LAYOUTS)?, input.one_of("decimal", &Mark::NAMED)?);
        let mut table = input.read(TEXT, |text| Table::read(&dialects::plain(text, true)?))?;
        let total = table.drop_totals();
        table.drop_row_numbers();
        let mark = input.read(TEXT, |_| table.mark(asked_mark))?;
        let capacity = input.optional("capacity", |text| {
            let own = asked_mark.map_or_else(|| Mark::of([(1, text.trim())], b' '), Ok);
            let number = own
                .and_then(|mark| mark.read(text, 1))
                .map_err(crate::common::read::without_line)?;
            Some(number)
                .filter(|it| !it.is_negative())
                .ok_or_else(|| Error::Input("the capacity is negative".into()))
        })?;
        let columns = ["value-column", "weight-column"].map(|field| input.get(field).trim());
        let asked = Asked { layout, columns, capacity, mark };
        let mut reading =
            input.read(TEXT, |_| Self::of_contents(layouts::read(&table, &asked)?))?;
        reading.warnings.extend(total);
        Ok(reading.about(TEXT))
    }

    fn of_contents(contents: Contents) -> Result<Reading<Self>, Error> {
        let Contents { capacity, values, mut weights, names, source, mut warnings } = contents;
        weights.push(
            capacity.ok_or_else(|| {
                Error::Input("it has no capacity; give one with --capacity".into())
            })?,
        );
        let [values, mut weights] =
            [Scaled::new(&values, MOST_DIGITS)?, Scaled::new(&weights, MOST_DIGITS)?];
        for (numbers, kind) in [(&values, "values"), (&weights, "weights")] {
            let places = counted(numbers.scale.places(), "decimal place");
            warnings.extend(
                numbers
                    .rounded
                    .map(|line| format!("line {line}: the {kind} are rounded to {places}")),
            );
        }
        let capacity = weights.units.pop().unwrap_or(0);
        let pairs = values.units.iter().zip(&weights.units).zip(0..);
        let items: Vec<Item> =
            pairs.map(|((&value, &weight), number)| Item { number, value, weight }).collect();
        if !items.is_empty() && items.iter().all(|item| item.weight > capacity) {
            warnings.push("every item is heavier than the capacity".into());
        }
        let how = format!(
            "{} and a capacity of {}, from {source}",
            counted(items.len(), "item"),
            weights.scale.write(capacity)
        );
        let value = Self::new(items, capacity, [values.scale, weights.scale], Names::new(names));
        Ok(Reading { value, how, warnings })
    }

    /// Writes this knapsack as fields that hold nothing else.
    pub(super) fn write_fields(&self, input: &Input) -> Input {
        let capacity = self.weight_scale.write(self.capacity);
        let numbers = |item: &Item| {
            [self.value_scale.write(item.value), self.weight_scale.write(item.weight)]
        };
        let input = input.without(&FIELDS);
        if !self.names.are_given() {
            let rows = self.items.iter().map(|item| format!("\n{}", numbers(item).join(" ")));
            let is_odd = self.items.iter().all(|item| item.weight > self.capacity);
            let text = format!("{} {capacity}{}", self.items.len(), joined(rows, ""));
            return input.with(TEXT, text).maybe("layout", is_odd.then_some("value-weight"));
        }
        let row = |item: &Item| {
            format!(
                ",\n[{}, {}]",
                enquoted(&self.names.all()[item.number]),
                numbers(item).join(", ")
            )
        };
        let rows = joined(self.items.iter().map(row), "");
        input.with(TEXT, format!("[[name, value, weight]{rows}]")).with("capacity", capacity)
    }
}
