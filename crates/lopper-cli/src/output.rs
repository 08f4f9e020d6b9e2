//! Standard output, exit codes, and numbers written for people.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Answered = 0,
    /// There is no solution, or what was checked is wrong.
    No = 1,
    BadInput = 2,
    Stopped = 3,
}

/// Standard output. Unlike `println!`, it reports a closed pipe as an error and does not panic.
pub struct Output {
    pub json: bool,
    stream: BufWriter<Stdout>,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self { json, stream: BufWriter::new(io::stdout()) }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

/// Writes a line to standard error. A long run goes on even if nobody is listening there.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// `14772512` as `14,772,512`.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 solution`, `1,787 solutions`.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// A time in the largest unit that it has two of.
pub fn time(duration: Duration) -> String {
    const DAY: f64 = 86_400.0;
    const UNITS: [(f64, &str); 4] =
        [(365.25 * DAY, "years"), (DAY, "days"), (3600.0, "hours"), (60.0, "minutes")];
    let seconds = duration.as_secs_f64();
    match UNITS.iter().find(|(size, _)| seconds >= 2.0 * size) {
        Some((size, name)) if seconds < 10.0 * size => format!("{:.1} {name}", seconds / size),
        Some((size, name)) => format!("{} {name}", grouped((seconds / size).round())),
        None if seconds >= 10.0 => format!("{seconds:.1} s"),
        None if seconds >= 0.1 => format!("{seconds:.2} s"),
        None => format!("{:.1} ms", 1e3 * seconds),
    }
}

/// A share from 0 to 1, rounded down so that unfinished work is never 100%.
pub fn percent(fraction: f64) -> String {
    match (1e4 * fraction).floor() / 100.0 {
        0.0 if fraction > 0.0 => "under 0.01%".into(),
        percent => format!("{percent}%"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_in_threes() {
        let numbers = [0, 999, 1000, 28_898_919_943_828_158_328u128];
        assert_eq!(numbers.map(grouped), ["0", "999", "1,000", "28,898,919,943,828,158,328"]);
    }

    #[test]
    fn times_use_a_unit_that_suits_them() {
        let times = [0.004, 1.5, 100.0, 600.0, 9000.0, 1e6, 1e11].map(Duration::from_secs_f64);
        let words =
            ["4.0 ms", "1.50 s", "100.0 s", "10 minutes", "2.5 hours", "12 days", "3,169 years"];
        assert_eq!(times.map(time), words);
    }

    #[test]
    fn shares_round_down() {
        assert_eq!(
            [0.0, 1e-9, 0.5, 0.999_999].map(percent),
            ["0%", "under 0.01%", "50%", "99.99%"]
        );
    }
}
