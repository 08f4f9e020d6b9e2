//! Backtracking and branch and bound that you can watch, pause and split.
//!
//! Describe a problem by implementing [`Problem`], then run a [`Search`] on it.
//!
//! ```
#![doc = include_str!("../examples/eight_queens.rs")]
//! ```
//!
//! | To | Use |
//! |---|---|
//! | find one solution, all, or their number | [`Search::first`], [`Search::all`], [`Search::count`] |
//! | take them as they come, or pause and resume | [`Search::solutions`], [`Run::advance`] |
//! | find the cheapest | [`Optimise`], [`Search::best`], [`Search::minimise`] |
//! | search breadth first, or by least cost | [`Search::order`] |
//! | skip states met before | [`Memoize`], [`Search::memoize`] |
//! | jump back to the cause of a failure | [`Problem::backjumps`], [`Conflicts`] |
//! | begin again in a better order | [`Restart`], [`Search::first_with_restarts`] |
//! | bound the time, nodes or memory | [`Search::time_limit`] and its neighbours |
//! | use several threads | [`Search::threads`] |
//! | see every try, prune and undo | [`Search::observe`] |
//! | know how long it will take | [`estimate`], [`Estimator`], [`Search::watch`] |
//! | test your problem | [`laws`] |

mod backjump;
mod clock;
mod depth_first;
mod engine;
mod estimate;
mod event;
mod frontier;
pub mod laws;
mod memo;
mod parallel;
mod problem;
mod progress;
mod report;
mod restart;
mod run;
mod search;
mod walker;

pub use backjump::{Blame, Conflicts, Kept};
pub use estimate::{Estimate, Estimator, estimate};
pub use event::{Bounds, Cut, Event, Observer, Unobserved};
pub use parallel::Parallel;
pub use problem::{Cost, Memoize, Optimise, Problem};
pub use progress::Progress;
pub use report::{Report, Solution, Stats, Status, Stop};
pub use restart::{Attempt, Restart};
pub use run::{Run, Step};
pub use search::{Order, Search, Ties};
