//! Times and shares, written for people.

use lopper_model::text::grouped;
use std::time::Duration;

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
        0.0 => "0%".into(),
        percent => format!("{percent}%"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
