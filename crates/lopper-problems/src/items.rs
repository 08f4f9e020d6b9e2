//! Items that are taken or left, for subsets and the knapsack: their cards, and a learner's choice.

use lopper_view::check::numbers;
use lopper_view::scene::{Item, Spot};
use lopper_view::{Cell, Entry, Error};

/// `taken` is `None` while it is undecided.
pub(crate) fn card(name: String, text: impl ToString, taken: Option<bool>) -> Item {
    let fate = taken.map(|taken| (taken, if taken { "taken" } else { "left" }.into()));
    Item { name, text: text.to_string(), fate }
}

pub(crate) fn spot(item: usize, taken: bool) -> Spot {
    Spot { place: item, mark: Cell::Chosen(if taken { "take" } else { "leave" }.into()) }
}

/// The items named, ascending, each with its place in the answer; or the first entry that names none.
pub(crate) type Chosen = Result<Vec<(usize, usize)>, Entry>;

/// Reads a list of items, or a tuple of 0s and 1s with one for each item.
pub(crate) fn read(text: &str, count: usize, base: usize) -> Result<Chosen, Error> {
    let numbers = numbers(text)?;
    let listed = list(&numbers, count, base);
    if listed.is_err()
        && numbers.len() == count
        && numbers.iter().all(|number| number == "0" || number == "1")
    {
        return Ok(Ok((0..count)
            .filter(|&item| numbers[item] == "1")
            .map(|item| (item, item + 1))
            .collect()));
    }
    Ok(listed)
}

fn list(numbers: &[String], count: usize, base: usize) -> Chosen {
    let mut named = vec![None; count];
    for (number, position) in numbers.iter().zip(1..) {
        let fault = |reason: String| Entry { position, value: Err(reason) };
        let item = number.parse::<usize>().ok().and_then(|number| number.checked_sub(base));
        let no_such =
            || fault(format!("there is no item {number}: there are {count}, counted from {base}"));
        if item
            .and_then(|item| named.get_mut(item))
            .ok_or_else(no_such)?
            .replace(position)
            .is_some()
        {
            return Err(fault(format!("item {number} is taken twice")));
        }
    }
    Ok(named
        .into_iter()
        .enumerate()
        .filter_map(|(item, position)| Some((item, position?)))
        .collect())
}

/// A 1 or a 0 for each item. A 0 is charged to the entry after it.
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
