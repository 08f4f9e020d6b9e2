//! Decimals, held exactly as whole numbers of their smallest place.

use lopper_view::Error;
use lopper_view::text::{Line, quoted};

const MOST_PLACES: u32 = 9;

/// Keeps sums, and products of two, within their types.
const MOST_DIGITS: u32 = 15;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Decimal {
    digits: i64,
    places: u32,
    line: usize,
}

/// The places of some decimals' common unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scale(u32);

/// Whether a field is meant as a number, even one that cannot be read.
pub(crate) fn looks_numeric(field: &str) -> bool {
    field.trim_start_matches(['+', '-', '.']).starts_with(|first: char| first.is_ascii_digit())
}

impl Decimal {
    pub fn read(field: &str, line: Line) -> Result<Self, Error> {
        let (whole, fraction) = field.split_once('.').unwrap_or((field, ""));
        let unsigned = whole.strip_prefix(['+', '-']).unwrap_or(whole);
        if !looks_numeric(field)
            || !unsigned.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit())
        {
            return Err(line.fault(format!("{} is not a number such as 12 or 0.5", quoted(field))));
        }
        let fraction = fraction.trim_end_matches('0');
        if fraction.len() > MOST_PLACES as usize {
            return Err(
                line.fault(format!("{} has more than {MOST_PLACES} decimal places", quoted(field)))
            );
        }
        let sign = &whole[..whole.len() - unsigned.len()];
        let digits =
            format!("{sign}0{unsigned}{fraction}").parse().map_err(|_| too_long(line.number))?;
        Ok(Self { digits, places: fraction.len() as u32, line: line.number })
    }

    pub fn is_negative(self) -> bool {
        self.digits < 0
    }

    /// Its value, if that is a count of something.
    pub fn count(self) -> Option<usize> {
        usize::try_from(self.digits).ok().filter(|_| self.places == 0)
    }

    pub fn in_units(self, scale: Scale) -> Result<i64, Error> {
        let units = self.digits.checked_mul(10i64.pow(scale.0 - self.places));
        units
            .filter(|units| units.unsigned_abs() < 10u64.pow(MOST_DIGITS))
            .ok_or_else(|| too_long(self.line))
    }
}

fn too_long(line: usize) -> Error {
    Error::Line(
        line,
        format!(
            "a number has more than {MOST_DIGITS} digits, with the decimal places that the file uses"
        ),
    )
}

impl Scale {
    pub fn of(decimals: impl IntoIterator<Item = Decimal>) -> Self {
        Self(decimals.into_iter().map(|decimal| decimal.places).max().unwrap_or(0))
    }

    pub fn write(self, units: i128) -> String {
        let (sign, one) = (if units < 0 { "-" } else { "" }, 10u128.pow(self.0));
        let (whole, fraction, places) =
            (units.unsigned_abs() / one, units.unsigned_abs() % one, self.0 as usize);
        match fraction {
            0 => format!("{sign}{whole}"),
            _ => format!("{sign}{whole}.{}", format!("{fraction:0places$}").trim_end_matches('0')),
        }
    }
}
