//! The progress bar on standard error, and the notice that a run will be long.

use crate::output::{note, percent, time};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use lopper_model::text::grouped;
use std::time::Duration;

/// Quick work ends before a bar would be of use.
const SHOW_AFTER: Duration = Duration::from_millis(500);

/// By now the pace has settled enough to tell minutes from days.
const WARN_AFTER: Duration = Duration::from_secs(3);
const LONG: Duration = Duration::from_secs(3600);

/// After this many better solutions, they are told only now and then.
const TOLD_AT_ONCE: u64 = 20;

const STEPS: u64 = 1000;

#[derive(Default)]
pub struct Meter {
    bar: Option<ProgressBar>,
    warned: bool,
    told: u64,
    next_telling: Duration,
}

impl Meter {
    fn bar(bar: &mut Option<ProgressBar>, template: &str) -> ProgressBar {
        let new = || {
            let style = ProgressStyle::with_template(template).expect("a valid template");
            ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::stderr_with_hz(5))
                .with_style(style)
        };
        bar.get_or_insert_with(new).clone()
    }

    /// For a search that may end at any moment, and so has no estimate.
    pub fn show_tries(&mut self, tried: u64, elapsed: Duration) {
        if elapsed >= SHOW_AFTER {
            let bar = Self::bar(&mut self.bar, "{spinner} {wide_msg}");
            bar.set_message(format!("{} tried in {}", grouped(tried), time(elapsed)));
            bar.tick();
        }
    }

    /// For an optimiser that has found a better solution.
    pub fn tell_better(&mut self, name: &str, value: &str, elapsed: Duration) {
        self.told += 1;
        if self.told > TOLD_AT_ONCE && elapsed < self.next_telling {
            return;
        }
        self.next_telling = elapsed + SHOW_AFTER;
        let tell = || note(format_args!("Found the {name} {value} after {}.", time(elapsed)));
        self.bar.as_ref().map_or_else(tell, |bar| bar.suspend(tell));
    }

    pub fn show(&mut self, fraction: f64, elapsed: Duration) {
        let remaining = elapsed.as_secs_f64() * (1.0 - fraction) / fraction;
        self.show_with(fraction, elapsed, Duration::try_from_secs_f64(remaining).ok());
    }

    /// For work that was not all done in the time elapsed.
    pub fn show_with(&mut self, fraction: f64, elapsed: Duration, remaining: Option<Duration>) {
        if elapsed < SHOW_AFTER {
            return;
        }
        let bar = Self::bar(&mut self.bar, "{bar:30} {wide_msg}");
        let left = remaining.map_or(String::new(), |left| format!(", about {} left", time(left)));
        bar.set_position((fraction * STEPS as f64) as u64);
        bar.set_message(format!("{} in {}{left}", percent(fraction), time(elapsed)));

        // The bar shows only on a terminal; this line also reaches a log.
        if let Some(left) = remaining.filter(|&left| left > LONG && elapsed > WARN_AFTER)
            && !std::mem::replace(&mut self.warned, true)
        {
            let notice =
                format!("At this pace it will take roughly {}. Ctrl-C stops it.", time(left));
            bar.suspend(|| note(notice));
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
