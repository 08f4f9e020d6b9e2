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

/// A damaged first row can pass for a title. If `title` has a number, an error says that it was skipped.
pub(crate) fn after_title(title: Option<Line>, error: Error) -> Error {
    match (error, title.filter(|title| title.fields().any(looks_numeric))) {
        (Error::Line(line, cause), Some(title)) => Error::Line(
            line,
            format!("{cause}; line {}, {}, was taken as a title", title.number, quoted(title.text)),
        ),
        (error, _) => error,
    }
}

impl Decimal {
    pub fn read(field: &str, line: Line) -> Result<Self, Error> {
        let no_number =
            || line.fault(format!("{} is not a number such as 12, 0.5 or 2e3", quoted(field)));
        let (mantissa, exponent) = field.split_once(['e', 'E']).unwrap_or((field, "0"));
        let exponent: i16 = exponent.parse().map_err(|_| no_number())?;
        let unsigned = mantissa.strip_prefix(['+', '-']).unwrap_or(mantissa);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let all = [whole, fraction].concat();
        if all.is_empty() || !all.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(no_number());
        }
        let significant = all.trim_end_matches('0');
        let places = if significant.is_empty() {
            0
        } else {
            significant.len() as i64 - whole.len() as i64 - i64::from(exponent)
        };
        if places > MOST_PLACES.into() {
            return Err(
                line.fault(format!("{} has more than {MOST_PLACES} decimal places", quoted(field)))
            );
        }
        let (sign, zeros) =
            (&mantissa[..mantissa.len() - unsigned.len()], "0".repeat((-places).max(0) as usize));
        let digits =
            format!("{sign}0{significant}{zeros}").parse().map_err(|_| too_long(line.number))?;
        Ok(Self { digits, places: places.max(0) as u32, line: line.number })
    }

    /// One that was worked out from this line.
    pub fn whole(digits: i64, line: usize) -> Self {
        Self { digits, places: 0, line }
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
