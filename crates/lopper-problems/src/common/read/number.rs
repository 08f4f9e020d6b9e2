//! Decimals as people and programs write them, held exactly as whole numbers of their smallest place.

use lopper_model::Error;
use lopper_model::text::quoted;

const CURRENCIES: [char; 5] = ['$', '€', '£', '¥', '₹'];
/// The thousands separators that are allowed with either decimal mark.
const GROUPERS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\'', '’', '_'];
/// The most digits that always fit 128 bits.
const MOST_DIGITS: usize = 38;

/// The decimal mark. The other of the two characters may separate thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// `1,234.5`.
    Point,
    /// `1.234,5`.
    Comma,
}

/// A number from a file. Two are equal if their values are.
#[derive(Clone, Copy, Debug)]
pub struct Decimal {
    digits: i128,
    /// The number of decimal places. It is negative for a whole number that ends in zeros.
    places: i32,
    line: usize,
}

/// The decimal places of some numbers' common unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scale(u32);

/// Whether a cell is meant as a number, even one that cannot be read.
pub fn looks_numeric(cell: &str) -> bool {
    let is_lead = |it: char| "+-−.".contains(it) || CURRENCIES.contains(&it);
    cell.trim_start_matches(is_lead).starts_with(|first: char| first.is_ascii_digit())
}

/// Whether a cell is a number, with either mark.
pub fn is_number(cell: &str) -> bool {
    Mark::Point.parse(cell).or_else(|| Mark::Comma.parse(cell)).is_some()
}

/// A cell's value if it is a count or an ordinal. A sheet often saves one with a point after it.
pub fn whole(cell: &str) -> Option<usize> {
    cell.parse()
        .ok()
        .or_else(|| Mark::Point.read(cell, 0).ok().filter(|_| !cell.contains(','))?.count())
}

/// Whether some cells only number their rows, from 0 or from 1.
pub fn count_up<'a>(cells: impl IntoIterator<Item = &'a str>) -> bool {
    count_up_from(&[0, 1], cells.into_iter().map(whole))
}

/// Whether some numbers are consecutive and begin at one of `starts`. `None` stands for a non-number.
pub(crate) fn count_up_from(
    starts: &[usize],
    mut numbers: impl Iterator<Item = Option<usize>>,
) -> bool {
    let first = numbers.next().flatten().filter(|first| starts.contains(first));
    first.is_some_and(|first| numbers.zip(first + 1..).all(|(own, next)| own == Some(next)))
}

impl Mark {
    /// The values of `--decimal`.
    pub const NAMED: [(&str, Self); 2] = [("point", Self::Point), ("comma", Self::Comma)];

    /// Works out which mark some cells use. Each cell comes with its line, and `separator` is the
    /// character between cells.
    ///
    /// # Errors
    /// If a number such as `1,200` could have either, and no other number settles it.
    pub fn of<'a>(
        cells: impl IntoIterator<Item = (usize, &'a str)>,
        separator: u8,
    ) -> Result<Self, Error> {
        let mut doubt = None;
        for (line, cell) in cells.into_iter().filter(|(_, cell)| cell.contains([',', '.'])) {
            match (Self::Point.parse(cell), Self::Comma.parse(cell)) {
                (Some(_), None) => return Ok(Self::Point),
                (None, Some(_)) => return Ok(Self::Comma),
                // A sheet separates its cells by semicolons where the comma is the decimal mark.
                (Some(_), _) if separator == b';' || separator != b',' && cell.contains(',') => {
                    doubt = doubt.or(Some((line, cell)));
                }
                _ => {}
            }
        }
        doubt.map_or(Ok(Self::Point), |(line, cell)| {
            let advice = "say which with --decimal point or --decimal comma";
            let cause = "could have thousands or three decimal places";
            Err(Error::Line(line, format!("{} {cause}; {advice}", quoted(cell))))
        })
    }

    /// Reads a cell of this line.
    ///
    /// # Errors
    /// If it is no number.
    pub fn read(self, cell: &str, line: usize) -> Result<Decimal, Error> {
        let example = if self == Self::Point { "0.5" } else { "0,5" };
        let (digits, places) = self.parse(cell).ok_or_else(|| {
            let cause = format!("{} is not a number such as 12, {example} or 2e3", quoted(cell));
            super::legible(cell, line).err().unwrap_or(Error::Line(line, cause))
        })?;
        Ok(Decimal { digits, places, line })
    }

    fn parse(self, cell: &str) -> Option<(i128, i32)> {
        let (mark, grouper) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        let is_dress = |it: char| it.is_whitespace() || CURRENCIES.contains(&it);
        let cell = cell.trim_matches(is_dress);
        let unsigned =
            cell.strip_prefix(['+', '-', '−']).unwrap_or(cell).trim_start_matches(CURRENCIES);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once(mark).unwrap_or((mantissa, ""));

        let groups = || whole.split(|it| it == grouper || GROUPERS.contains(&it));
        let first = groups().next()?;
        let is_grouped = (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && groups().skip(1).all(|group| group.len() == 3);
        let all = || groups().flat_map(str::bytes).chain(fraction.bytes());
        let is_sound = (first == whole || is_grouped) && all().all(|byte| byte.is_ascii_digit());
        all().next().filter(|_| is_sound)?;

        let zeros = all().rev().take_while(|&byte| byte == b'0').count();
        let significant = || all().take(all().count() - zeros).skip_while(|&byte| byte == b'0');
        if significant().count() > MOST_DIGITS {
            return None;
        }
        let size = significant().fold(0, |size, byte| 10 * size + i128::from(byte - b'0'));
        let shift = i32::try_from(zeros).ok()? + i32::from(exponent.parse::<i16>().ok()?);
        let places = if size == 0 { 0 } else { i32::try_from(fraction.len()).ok()? - shift };
        Some((if cell.starts_with(['-', '−']) { -size } else { size }, places))
    }
}

impl PartialEq for Decimal {
    fn eq(&self, other: &Self) -> bool {
        (self.digits, self.places) == (other.digits, other.places)
    }
}

impl Decimal {
    /// The number `digits` × 10^−`places`, which was computed from this line of a file.
    pub fn new(digits: i128, places: i32, line: usize) -> Self {
        match digits {
            0 => Self { digits, places: 0, line },
            _ if digits % 10 == 0 => Self::new(digits / 10, places - 1, line),
            _ => Self { digits, places, line },
        }
    }

    /// Whether it is below zero.
    pub fn is_negative(self) -> bool {
        self.digits < 0
    }

    /// Whether it is zero.
    pub fn is_zero(self) -> bool {
        self.digits == 0
    }

    /// Its value, if that is a count of something.
    pub fn count(self) -> Option<usize> {
        usize::try_from(self.exactly(Scale(0))?).ok()
    }

    /// Its value in these units, if that is whole.
    pub fn exactly(self, scale: Scale) -> Option<i128> {
        self.in_units(scale).filter(|_| self.places <= scale.0 as i32)
    }

    /// The nearest float.
    pub fn float(self) -> f64 {
        format!("{}e{}", self.digits, -self.places).parse().unwrap_or(f64::NAN)
    }

    /// The digits before its decimal mark.
    fn length(self) -> i32 {
        self.digits.unsigned_abs().checked_ilog10().map_or(0, |log| log as i32 + 1 - self.places)
    }

    /// The nearest number of units, unless that is too large to hold.
    fn in_units(self, scale: Scale) -> Option<i128> {
        let shift = scale.0 as i32 - self.places;
        match 10i128.checked_pow(shift.unsigned_abs()) {
            _ if self.digits == 0 => Some(0),
            power if shift >= 0 => self.digits.checked_mul(power?),
            Some(power) => Some((self.digits + self.digits.signum() * (power / 2)) / power),
            None => Some(0),
        }
    }
}

/// Some numbers as whole multiples of one unit.
pub struct Scaled {
    /// The unit.
    pub scale: Scale,
    /// Each number, in that unit.
    pub units: Vec<i128>,
    /// The line of the first number that had more places than there is room for.
    pub rounded: Option<usize>,
}

impl Scaled {
    /// Scales numbers to the largest unit that keeps them exact. If that needs more than
    /// `most_digits` digits, they are rounded.
    ///
    /// # Errors
    /// If one has more digits than that before its decimal mark.
    pub fn new(numbers: &[Decimal], most_digits: i32) -> Result<Self, Error> {
        let too_long = |number: &Decimal| {
            Error::Line(number.line, format!("a number has more than {most_digits} digits"))
        };
        if let Some(number) = numbers.iter().find(|number| number.length() > most_digits) {
            return Err(too_long(number));
        }
        let most = |measure: fn(&Decimal) -> i32| numbers.iter().map(measure).fold(0, i32::max);
        let places = most(|it| it.places).min(most_digits - most(|it| it.length()));
        let scale = Scale(places as u32);
        let units = numbers.iter().map(|it| it.in_units(scale).ok_or_else(|| too_long(it)));
        let rounded = numbers.iter().find(|it| it.places > places).map(|it| it.line);
        Ok(Self { scale, units: units.collect::<Result<_, _>>()?, rounded })
    }
}

impl Scale {
    /// Its decimal places.
    pub fn places(self) -> u32 {
        self.0
    }

    /// A scale with this many more places.
    pub fn finer(self, places: u32) -> Self {
        Self(self.0 + places)
    }

    /// Writes a number of units as an exact decimal, with no trailing zeros.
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

#[cfg(test)]
mod tests {
    use super::*;

    fn read(cells: &[&str], separator: u8) -> Result<Vec<String>, Error> {
        let mark = Mark::of(cells.iter().map(|&cell| (1, cell)), separator)?;
        let numbers: Result<Vec<_>, _> = cells.iter().map(|cell| mark.read(cell, 1)).collect();
        let Scaled { scale, units, .. } = Scaled::new(&numbers?, 15)?;
        Ok(units.into_iter().map(|units| scale.write(units)).collect())
    }

    #[test]
    fn a_number_has_one_value_however_it_is_written() {
        for cell in ["1234.5", "$1,234.50", "1.234,5 €", "1 234,5", "1'234.5", "+1.2345e3"] {
            assert_eq!(read(&[cell], b';').unwrap(), ["1234.5"], "{cell}");
        }
        assert_eq!(read(&["−.5", "0.0", "1200", "5."], b' ').unwrap(), ["-0.5", "0", "1200", "5"]);
        for cell in ["", "-", "1,23,4", "1e", "e5", "1.2.3", "12kg", "1e99"] {
            assert!(read(&[cell], b' ').is_err(), "{cell}");
        }
    }

    #[test]
    fn three_digits_after_a_mark_need_another_number_to_settle_them() {
        assert_eq!(read(&["1,200", "0,5"], b';').unwrap(), ["1.2", "0.5"]);
        assert_eq!(read(&["1,200", "0.5"], b';').unwrap(), ["1200", "0.5"]);
        assert_eq!(read(&["1,200"], b',').unwrap(), ["1200"]);
        assert_eq!(read(&["1.200"], b' ').unwrap(), ["1.2"]);
        for (cell, separator) in [("1,200", b'\t'), ("1.200", b';')] {
            assert!(read(&[cell], separator).unwrap_err().to_string().contains("--decimal"));
        }
    }

    #[test]
    fn places_past_the_limit_are_rounded() {
        let rounded = read(&["102.41698383953847", "0.30000000000000004", "1e-300"], b',');
        assert_eq!(rounded.unwrap(), ["102.416983839538", "0.3", "0"]);
    }
}
