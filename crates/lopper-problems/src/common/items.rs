//! Items that are either taken or left, as in subsets and the knapsack. This draws their cards, and
//! reads a learner's choice of them.

use crate::common::answer::{Things, bit, bound_pairs, column, is_truth};
use crate::common::read::table::{Row, headed, says, words};
use lopper_model::answer::{Entry, Kind, Token, Written};
use lopper_model::scene::{Ground, Item, Scene, Spot};
use lopper_model::text::joined;
use lopper_model::{Cell, Error};

/// The labels of a list that has the items' amounts, and not their numbers.
pub(crate) const AMOUNTS: [&str; 3] = ["weights", "values", "profits"];

pub(crate) const ONLY_ITEMS: &str =
    "expected only the items' names or numbers, or a 1 or a 0 for each";

/// The card of one item. `taken` is `None` while the item is undecided.
pub(crate) fn card(name: String, text: impl ToString, taken: Option<bool>) -> Item {
    let fate = taken.map(|taken| (taken, if taken { "taken" } else { "left" }.into()));
    Item { name, text: text.to_string(), fate }
}

pub(crate) fn spot(item: usize, taken: bool) -> Spot {
    Spot { place: item, mark: Cell::Chosen(if taken { "take" } else { "leave" }.into()) }
}

/// The cards of a root's scene with no gauge, and with this line under them.
pub(crate) fn instance(mut root: Scene, caption: String) -> Scene {
    if let Ground::Items { gauge, .. } = &mut root.ground {
        *gauge = None;
    }
    Scene { caption, ..root }
}

/// The chosen items in ascending order, each with its position in the answer. The error is the
/// first entry that names no item.
pub(crate) type Chosen = Result<Vec<(usize, usize)>, Entry>;

/// Strips the sum or the weight that follows a set, as in `{1, 2}: 5 + 7 = 12` or `1, 2 (5 + 7)`.
/// From a table of items, it keeps only the column that names them.
pub(crate) fn set(answer: &Written) -> String {
    const TAKEN: [&str; 9] =
        ["take", "taken", "selected", "chosen", "packed", "included", "x", "quantity", "qty"];
    let columns = |row: &Row| {
        let is_known = |it: &str| {
            (says(it, &["item", "name", "value", "profit", "weight"]) || says(it, &TAKEN))
                && words(it).len() == 1
        };
        let item = column(row, &["item", "name"])?;
        (row.cells.len() > 1 && row.filled().all(is_known)).then(|| (item, column(row, &TAKEN)))
    };
    if let Some((headings, (item, taken), rows)) = headed(answer.text, columns) {
        let line = |row: Row| match taken {
            Some(taken) => format!("{}: {}", row.get(item), row.get(taken)),
            None => row.get(item).into(),
        };
        let rows = Vec::from_iter(rows);
        // "Item chosen" may only be a title.
        if taken.is_none() || rows.iter().all(|row| row.cells.len() == headings.cells.len()) {
            return "\n".repeat(headings.line) + &joined(rows.into_iter().map(line), "\n");
        }
    }
    // Beside a list of the items, one of their weights or values says nothing more.
    let is_labelled = |line: &str, known: &[&str]| {
        line.split_once([':', '=']).is_some_and(|(label, _)| says(label, known))
    };
    let is_amounts = |line: &str| is_labelled(line, &AMOUNTS);
    let has_items = answer.text.lines().any(|it| is_labelled(it, &["items"]) && !is_amounts(it));
    fn without_sum(line: &str) -> &str {
        let is_sum =
            |(set, sum): &(&str, &str)| sum.contains('+') && set.contains(char::is_numeric);
        let set = line.rsplit_once(" (").filter(is_sum).map(|(set, _)| set);
        line.rfind("}: ").map(|end| &line[..=end]).or(set).unwrap_or(line)
    }
    let lines = answer.text.lines().map(|it| if has_items && is_amounts(it) { "" } else { it });
    joined(lines.map(without_sum), "\n")
}

/// Where each name has figures beside it, the names of the items that are taken.
fn without_figures<'a>(values: Vec<Token<'a>>, base: usize) -> Result<Vec<Token<'a>>, Error> {
    let is_name = |value: &&Token| matches!(value.kind, Kind::Name(_));
    let names = values.iter().filter(is_name).count();
    let Some(place) =
        values.iter().position(|it| is_name(&it)).filter(|_| 2 * names <= values.len())
    else {
        return Ok(values);
    };
    let rows = || values.chunks(values.len() / names);
    let is_table = values.len().is_multiple_of(names)
        && rows().all(|row| row.get(place).filter(is_name).is_some());
    // One name in a list of numbers is only another item.
    if !is_table
        || names == 1
            && values.iter().skip(1).any(|it| it.gap.parts && it.gap.spaces || it.gap.breaks)
    {
        return Ok(values);
    }
    let is_numbered = |row: &[Token]| matches!(row[place].kind, Kind::Name(it) if row[0].number() == Some((it + base) as i128));
    let are_numbered = rows().all(is_numbered);
    let flag =
        |row: &[Token]| bit(row.get(1usize.checked_sub(place)?).filter(|_| row.len() == 2)?);
    if !are_numbered && rows().all(|row| flag(row).is_some()) {
        return Ok(rows().filter(|row| flag(row) == Some(true)).map(|row| row[place]).collect());
    }
    // A 0 may say that an item is left, and a number before it may say how many are taken.
    let is_unclear = |row: &&[Token]| {
        place > 0 && !are_numbered || row[1..].iter().any(|it| bit(it) == Some(false))
    };
    match rows().find(is_unclear) {
        Some(row) => Err(row[0].fault(ONLY_ITEMS)),
        None => Ok(rows().map(|row| row[place]).collect()),
    }
}

/// Reads a list of items, or a tuple of 0s and 1s, whose last 0s may be left off. A short answer
/// such as `(0, 1)` can be either, and is then a tuple if `shows_tuples` and it has a tuple's brackets.
pub(crate) fn read(answer: &Written, items: Things, shows_tuples: bool) -> Result<Chosen, Error> {
    let text = set(answer);
    let phrase = text.trim().trim_end_matches('.').to_lowercase();
    if ["nothing", "no items", "empty", "empty set"].iter().any(|it| phrase.ends_with(it))
        && phrase.len() < 20
    {
        return Ok(Ok(Vec::new()));
    }
    let values = items.listed(&answer.with(&text), is_truth)?;
    if let Some(pairs) =
        bound_pairs(&values).filter(|it| it.iter().all(|[_, value]| bit(value).is_some()))
    {
        let taken = pairs.iter().filter(|[_, value]| bit(value) == Some(true));
        return list(&Vec::from_iter(taken.map(|[item, _]| *item)), answer, items);
    }
    let values = without_figures(lopper_model::answer::in_order(values)?, answer.base)?;
    if let Some(second) = values.iter().skip(1).find(|it| it.gap.closes || it.gap.opens.is_some()) {
        return Err(second.fault("expected one set of items, but another bracket stands here"));
    }
    let bits: Option<Vec<bool>> = match &values[..] {
        [only]
            if only.text.len() == items.count
                && !matches!(only.kind, Kind::Name(_))
                && items.count > 1 =>
        {
            only.text.chars().map(|digit| digit.to_digit(2).map(|bit| bit == 1)).collect()
        }
        _ => values.iter().map(bit).collect(),
    };
    let listed = spread(&values).and_then(|values| list(&values, answer, items));
    let is_a_tuple = |bits: &Vec<bool>| {
        let has_its_brackets =
            values.first().is_some_and(|it| matches!(it.gap.opens, Some('(' | '<' | '⟨')));
        !matches!(listed, Ok(Ok(_)))
            || shows_tuples && has_its_brackets && bits.len() == items.count
    };
    let Some(bits) = bits.filter(is_a_tuple).filter(|bits| bits.len() > 1 || items.count == 1)
    else {
        // Too many values, or a table of them, are not all items.
        let mut lines = values.chunk_by(|a, b| a.line == b.line);
        let is_table = lines.clone().count() > 1 && lines.all(|line| line.len() > 1);
        return match listed {
            Ok(Err(_)) if is_table || values.len() > items.count => {
                Err(values[0].fault(ONLY_ITEMS))
            }
            listed => listed,
        };
    };
    Ok(match bits.len() > items.count {
        true => Err(Entry::fault(
            items.count + 1,
            format!("there is a 1 or a 0 for more than the {} items", items.count),
        )),
        false => {
            Ok((0..bits.len()).filter(|&item| bits[item]).map(|item| (item, item + 1)).collect())
        }
    })
}

/// The values with each range, such as `2 to 5` or the `2-5` of `2-5, 7`, written out.
fn spread<'a>(values: &[Token<'a>]) -> Result<Vec<Token<'a>>, Error> {
    /// The longest range that is expanded.
    const LONGEST: i128 = 1_000_000;
    let mut spread = Vec::new();
    for run in values.chunk_by(|_, next| (next.gap.dashes || next.gap.spans) && !next.gap.is_edge())
    {
        let [from, to] = run else {
            spread.extend(run);
            continue;
        };
        let ends = from.number().zip(to.number());
        match ends.filter(|(first, last)| (2..=LONGEST).contains(&last.saturating_sub(*first))) {
            Some(_) if values.len() == 2 && !to.gap.spans => {
                return Err(
                    to.fault("a dash could part two items or span a range; use a comma, or \"to\"")
                );
            }
            Some(_) if spread.len() as i128 > LONGEST => {
                return Err(to.fault("the ranges are too long"));
            }
            Some((first, last)) => {
                spread.push(*from);
                spread.extend((first + 1..last).map(|it| Token {
                    kind: Kind::Number(it),
                    text: "",
                    ..*from
                }));
                spread.push(*to);
            }
            None => spread.extend(run),
        }
    }
    Ok(spread)
}

fn list(values: &[Token], answer: &Written, items: Things) -> Result<Chosen, Error> {
    let mut named = vec![None; items.count];
    for (found, position) in items.find(values, answer)?.into_iter().zip(1..) {
        let fault = match found {
            Ok(item) if named[item].replace(position).is_none() => continue,
            Ok(item) => format!("{} is taken twice", items.describe(item, answer.base)),
            Err(fault) => fault,
        };
        return Ok(Err(Entry::fault(position, fault)));
    }
    Ok(Ok(named
        .into_iter()
        .enumerate()
        .filter_map(|(item, position)| Some((item, position?)))
        .collect()))
}

/// Turns a choice of items into a 1 or a 0 for each item. A 0 takes the position of the next item
/// that was chosen.
pub(crate) fn fixed_tuple(chosen: Chosen, count: usize) -> Vec<Entry> {
    let chosen = match chosen {
        Ok(chosen) => chosen,
        Err(fault) => return vec![fault],
    };
    let past_the_end = chosen.iter().map(|&(_, position)| position).max().unwrap_or(0) + 1;
    let entry = |item: usize| {
        let next = chosen.get(chosen.partition_point(|&(taken, _)| taken < item));
        let taken = next.is_some_and(|&(taken, _)| taken == item);
        Entry {
            position: next.map_or(past_the_end, |&(_, position)| position),
            value: Ok(u8::from(taken).to_string()),
        }
    };
    (0..count).map(entry).collect()
}
