//! Runs a learner's solution to an exercise on many tests, and explains the smallest that it fails.
//!
//! The learner's code runs with no sandbox. This crate's interface is not stable: it may change in any release.

mod exercises;
mod process;
mod submission;

pub use exercises::{EXERCISES, Exercise};
pub use submission::Submission;

use lopper_model::text::counted;
use lopper_model::{Error, IsDue};
use process::Ending;
use std::time::{Duration, Instant};

/// The search for a smaller failing input takes no longer than this, and no more runs.
const SHRINKING: (Duration, usize) = (Duration::from_secs(10), 250);

/// A test that a solution fails.
pub struct Failure {
    /// As a program reads it.
    pub input: String,
    /// What is wrong, in full sentences.
    pub reason: String,
    /// The command that shows the solution's calls on this input.
    pub watch: String,
    /// Whether it only ran out of time.
    pub is_slow: bool,
}

/// Judges one solution.
pub struct Judge<'a> {
    /// What it is a solution to.
    pub exercise: &'a Exercise,
    /// The solution.
    pub submission: Submission,
    /// The time for one test.
    pub patience: Duration,
    /// Says when to give up.
    pub is_due: IsDue<'a>,
}

enum Mark {
    Right,
    Wrong(String),
    Slow,
}

impl Judge<'_> {
    fn mark(&self, input: &str, patience: Duration) -> Result<Mark, Error> {
        let command = self.submission.command_for(self.exercise, input, false);
        Ok(match process::run(command, input, patience, self.is_due)? {
            Ending::Printed(output) => {
                (self.exercise.mark)(input, &output).map_or_else(Mark::Wrong, |()| Mark::Right)
            }
            Ending::Failed(why) => Mark::Wrong(why),
            Ending::OutOfTime => Mark::Slow,
        })
    }

    /// The number of tests that it passes, and the failure that follows those.
    ///
    /// # Errors
    /// If the solution cannot be started, or the judge is stopped.
    pub fn judge(&self) -> Result<(usize, Option<Failure>), Error> {
        let mut tests = (self.exercise.tests)(&mut fastrand::Rng::with_seed(1));
        tests.extend(
            self.exercise.hardest.filter(|_| !self.submission.is_interpreted()).map(|it| it()),
        );
        for (passed, input) in tests.iter().enumerate() {
            let ((input, reason), is_slow) = match self.mark(input, self.patience)? {
                Mark::Right => continue,
                Mark::Wrong(reason) => (self.shrink(input.clone(), reason)?, false),
                Mark::Slow => ((input.clone(), self.slowness(input)?), true),
            };
            let watch = self.submission.watch(self.exercise, &input);
            return Ok((passed, Some(Failure { input, reason, watch, is_slow })));
        }
        Ok((tests.len(), None))
    }

    /// Takes each step towards a smaller input that still fails.
    fn shrink(&self, mut input: String, mut reason: String) -> Result<(String, String), Error> {
        let (began, mut smaller) = (Instant::now(), (self.exercise.smaller)(&input));
        // The steps before the last that worked have just failed, so it goes round from there.
        let (mut place, mut misses) = (0, 0);
        for _ in 0..SHRINKING.1 {
            let Some(left) =
                SHRINKING.0.checked_sub(began.elapsed()).filter(|_| misses < smaller.len())
            else {
                break;
            };
            place %= smaller.len();
            if let Mark::Wrong(why) = self.mark(&smaller[place], left.min(self.patience))? {
                (input, reason, misses) = (smaller.swap_remove(place), why, 0);
                smaller = (self.exercise.smaller)(&input);
            } else {
                (place, misses) = (place + 1, misses + 1);
            }
        }
        Ok((input, reason))
    }

    fn slowness(&self, input: &str) -> Result<String, Error> {
        let stopped = format!("It was stopped after {} s.", self.patience.as_secs_f64());
        let (needed, pruning) = (self.exercise.work(input), self.exercise.pruning);
        let pruned = format!("A search that {pruning} needs {} here.", counted(needed, "call"));
        if !self.submission.is_python() {
            return Ok(format!("{stopped} {pruned}"));
        }
        let counting = self.submission.command_for(self.exercise, input, true);
        let Ending::Printed(output) =
            process::run(counting, input, 5 * self.patience, self.is_due)?
        else {
            return Ok(format!("{stopped} {pruned}"));
        };
        let counted_calls = output
            .lines()
            .last()
            .and_then(|it| it.split_once(' '))
            .and_then(|it| Some((it.0.parse::<u64>().ok()?, it.1)));
        let own = match counted_calls {
            Some((calls, name)) if calls > 100 => format!("In one second it calls {name} {}, and is not done.", counted(calls, "time")),
            _ => "It makes almost no calls, so look for a loop that never ends or that tries every arrangement.".into(),
        };
        Ok(format!("{stopped} {own} {pruned}"))
    }
}
