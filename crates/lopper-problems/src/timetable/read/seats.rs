//! The seats in every slot, or in each.

use super::normalise::is_digits;
use crate::timetable::MOST_SLOTS;
use lopper_model::input::size;
use lopper_model::text::{is_separator, joined, quoted};
use lopper_model::{Error, within};

/// Tells `1,200` from a list of two numbers. No real slot has fewer seats than this beside one with
/// hundreds, and none has this many thousands.
const FEW: u64 = 20;

/// The numbers of a list, with the thousands joined to their hundreds where `joins` says so.
fn numbers(text: &str, joins: impl Fn(u64, &str) -> bool) -> Result<Vec<u64>, Error> {
    let is_gap = |it: char| is_separator(it) || "[](){}".contains(it);
    let (mut numbers, mut is_tight) = (Vec::<u64>::new(), false);
    for piece in text.split_inclusive(is_gap) {
        let digits = piece.trim_end_matches(is_gap);
        let is_group = is_tight && digits.len() == 3 && is_digits(digits);
        if !digits.is_empty() {
            let number = size(digits)? as u64;
            match numbers.last_mut().filter(|last| is_group && joins(**last, digits)) {
                Some(last) => *last = last.saturating_mul(1000).saturating_add(number),
                None => numbers.push(number),
            }
        }
        is_tight = !digits.is_empty() && !piece.ends_with(';');
    }
    Ok(numbers)
}

/// Reads `400`, `1,200` or `400,400,250`, for this number of slots if it is given.
pub fn read(text: &str, slots: Option<usize>) -> Result<Vec<u64>, Error> {
    let listed = numbers(text, |_, group| group.starts_with('0'))?;
    let few = if listed.len() == 2 && slots != Some(2) { 100 } else { FEW };
    let grouped = numbers(text, |last, group| group.starts_with('0') || (1..few).contains(&last))?;
    let fits = |seats: &[u64]| slots.is_none_or(|slots| seats.len() <= 1 || seats.len() == slots);
    // Where something else parts the slots, a comma can only part the thousands.
    let has_both = text.contains(',') && text.trim().contains([';', ' ']);
    let seats = match (fits(&listed), fits(&grouped)) {
        (true, true) if listed != grouped && !has_both => {
            return Err(Error::Input(format!(
                "{} could have thousands, or be a list of slots; write --seats '{}' or --seats '{}'",
                quoted(text),
                joined(grouped, "; "),
                joined(listed, "; ")
            )));
        }
        (_, true) => grouped,
        (true, false) => listed,
        (false, false) => {
            let (given, slots) = (listed.len(), slots.unwrap_or_default());
            let why = format!("--seats gives the seats of {given} slots, but there are {slots}");
            return Err(Error::Input(why));
        }
    };
    within(seats.len(), MOST_SLOTS, "numbers of seats").map(|_| seats)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_parts_slots_or_thousands_where_only_one_makes_sense() {
        for (text, slots, seats) in [
            ("400,400,250", None, &[400, 400, 250][..]),
            ("400,80,120", None, &[400, 80, 120]),
            ("80,120", Some(2), &[80, 120]),
            ("1,000", None, &[1000]),
            ("1,200", Some(9), &[1200]),
            ("1,200,900", Some(2), &[1200, 900]),
            ("[1,200; 900]", None, &[1200, 900]),
            ("1, 200", None, &[1, 200]),
        ] {
            assert_eq!(read(text, slots).unwrap(), seats, "{text}");
        }
        for text in ["1,200", "1 200", "25,500"] {
            assert!(read(text, None).unwrap_err().to_string().contains("--seats"), "{text}");
        }
    }
}
