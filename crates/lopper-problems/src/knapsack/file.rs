//! The layouts that knapsack files have.

use crate::decimal::{Decimal, after_title, looks_numeric};
use crate::within;
use lopper_view::Error;
use lopper_view::text::{Line, counted, uncommented};

/// The capacity, and each item's value and weight.
pub(super) type Numbers = (Decimal, Vec<[Decimal; 2]>);

fn numbers(line: Line, skipped: usize) -> Result<Vec<Decimal>, Error> {
    let numbers = line.fields().skip(skipped).map(|field| Decimal::read(field, line));
    let numbers = numbers.collect::<Result<Vec<_>, _>>()?;
    if numbers.iter().any(|number| number.is_negative()) {
        return Err(line.fault("a number is negative"));
    }
    Ok(numbers)
}

fn exactly<const COUNT: usize>(
    line: Line,
    skipped: usize,
    expected: &str,
) -> Result<[Decimal; COUNT], Error> {
    numbers(line, skipped)?.try_into().map_err(|found: Vec<Decimal>| {
        let has_commas = found.len() > COUNT && line.text.contains(',');
        let hint = if has_commas { " (write 1234.5, with no comma)" } else { "" };
        line.fault(format!(
            "expected {expected}, but found {}{hint}",
            counted(found.len(), "number")
        ))
    })
}

fn item_count(line: Line, count: Decimal) -> Result<usize, Error> {
    let count = count.count().ok_or_else(|| line.fault("the number of items is not whole"))?;
    within(count, 100_000, "items").map_err(|error| line.fault(error))
}

pub(super) fn read(text: &str) -> Result<Numbers, Error> {
    let is_title = |line: &Line| line.has_word();
    let is_heading = |line: &Line| line.has_word() && !line.fields().any(looks_numeric);
    let lines: Vec<Line> =
        uncommented(text).skip_while(is_title).filter(|line| !is_heading(line)).collect();
    let is_named = |line: &Line, name: &str| {
        line.fields().next().is_some_and(|first| first.eq_ignore_ascii_case(name))
    };
    let read = match &lines[..] {
        [count, capacity, rest @ ..] if is_named(count, "n") && is_named(capacity, "c") => {
            pisinger(*count, *capacity, rest)
        }
        [count, capacity, rest @ ..] if count.fields().count() == 1 => {
            let ([number], [capacity]) = (
                exactly(*count, 0, "the number of items")?,
                exactly(*capacity, 0, "the capacity")?,
            );
            items(*count, item_count(*count, number)?, rest).map(|items| (capacity, items))
        }
        [first, rest @ ..] => exactly(*first, 0, "the number of items and the capacity").and_then(
            |[count, capacity]| Ok((capacity, items(*first, item_count(*first, count)?, rest)?)),
        ),
        [] => Err(Error::Input("there is no line with n and the capacity".into())),
    };
    read.map_err(|error| after_title(uncommented(text).take_while(is_title).last(), error))
}

fn items(first: Line, count: usize, lines: &[Line]) -> Result<Vec<[Decimal; 2]>, Error> {
    let has_all = |line: &Line| line.fields().count() == count;
    // CSES has a line of all the weights, then one of all the values. With two items, that cannot be told.
    if let [weights, values] = lines
        && count != 2
        && lines.iter().all(has_all)
    {
        return Ok(numbers(*values, 0)?
            .into_iter()
            .zip(numbers(*weights, 0)?)
            .map(Into::into)
            .collect());
    }
    let (own, extra) = lines.split_at(count.min(lines.len()));
    let pairs = own
        .iter()
        .map(|&line| exactly(line, 0, "a value and a weight"))
        .collect::<Result<_, _>>()?;
    // Many files end with a best choice, as a 0 or a 1 for each item.
    let is_choice =
        |line: &Line| has_all(line) && line.fields().all(|field| field == "0" || field == "1");
    match &extra[usize::from(extra.first().is_some_and(is_choice))..] {
        [extra, ..] => Err(extra.fault(format!(
            "line {} announced only {}",
            first.number,
            counted(count, "item")
        ))),
        [] if own.len() < count => Err(first.fault(format!(
            "it announces {}, but {} follow",
            counted(count, "item"),
            own.len()
        ))),
        [] => Ok(pairs),
    }
}

/// `n`, `c`, `z` and `time`, then a row of number, value, weight and choice for each item.
fn pisinger(first: Line, capacity: Line, rest: &[Line]) -> Result<Numbers, Error> {
    let ([count], [capacity]) =
        (exactly(first, 1, "the number of items")?, exactly(capacity, 1, "the capacity")?);
    let count = item_count(first, count)?;
    let is_row = |line: &&Line| line.fields().next().is_some_and(looks_numeric);
    let rows: Vec<&Line> = rest.iter().filter(is_row).collect();
    if let Some(extra) = rows.get(count) {
        return Err(extra.fault("this belongs to a second instance, and a file may hold only one"));
    } else if rows.len() < count {
        return Err(first.fault(format!(
            "it announces {}, but {} follow",
            counted(count, "item"),
            rows.len()
        )));
    }
    let item = |line: &&Line| {
        exactly(**line, 0, "a number, a value, a weight and a choice")
            .map(|[_, value, weight, _]| [value, weight])
    };
    Ok((capacity, rows.iter().map(item).collect::<Result<_, _>>()?))
}
