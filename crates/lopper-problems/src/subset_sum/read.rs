//! Reads the weights and the target as they are typed.

use crate::common::read::number::{Mark, Scaled, is_number};
use crate::common::read::{list, without_line};
use crate::subsets::Subsets;
use lopper_model::Error;
use lopper_model::input::{Fault, Input};
use lopper_model::text::quoted;

/// The digits of the largest number that is allowed, 10³⁰.
const MOST_DIGITS: i32 = 31;

/// Reads the fields `weights` and `target`. Decimals are handled exactly.
///
/// # Errors
/// If a value is not a number or is too large, or if a comma could mean two things.
pub(super) fn read(input: &Input) -> Result<Subsets, Fault> {
    let (target, weights) = (input.get("target").trim(), list::numbers(input.get("weights")));
    let cells = || weights.iter().chain([&target]).map(|&cell| (1, cell));
    let found = || match Mark::of(cells(), b' ').map_err(without_line)? {
        Mark::Comma if !target.contains(',') => {
            let cell = quoted(
                weights.iter().find(|it| it.contains(',') && is_number(it)).unwrap_or(&target),
            );
            Err(Error::Input(format!(
                "{cell} could be one weight or two; put a space after the comma, or give --decimal comma"
            )))
        }
        mark => Ok(mark),
    };
    let mark = input
        .one_of("decimal", &Mark::NAMED)?
        .map_or_else(|| input.read("weights", |_| found()), Ok)?;
    let number = |cell: &str| mark.read(cell, 1).map_err(without_line);
    let target = input.read("target", number)?;
    input.read("weights", |_| {
        let numbers = weights.iter().map(|cell| number(cell)).chain([Ok(target)]);
        let scaled = Scaled::new(&numbers.collect::<Result<Vec<_>, _>>()?, MOST_DIGITS);
        let Ok(Scaled { scale, mut units, rounded: None }) = scaled else {
            return Err(Error::Input(
                "a number is too large: the limit is 10^30, in units of the last decimal place"
                    .into(),
            ));
        };
        let target = units.pop().unwrap_or(0);
        Ok(Subsets::summing(units, target)?.in_units(scale))
    })
}
