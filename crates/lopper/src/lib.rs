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
//! | restart with a better order of choices | [`Restart`], [`Search::first_with_restarts`], [`FailureWeights`] |
//! | improve a solution of a problem that is too large to prove | [`Improve`], [`Search::best_with_restarts`] |
//! | limit the time, nodes or memory | [`Search::time_limit`], [`Search::node_limit`], [`Search::memory_limit`] |
//! | use several threads | [`Search::threads`] |
//! | see every try, prune and undo | [`Search::observe`] |
//! | know how long it will take | [`estimate()`], [`Estimator`], [`Search::watch`] |
//! | test your problem | [`laws`] |
//!
//! # Terms
//!
//! The documentation uses the words of Horowitz and Sahni's textbook.
//!
//! | Term | Meaning |
//! |---|---|
//! | node | The state after some choices. The root is the state before any. |
//! | candidate | A choice that can be tried at a node. It is *refused* if it fails the problem's test. |
//! | live node | A node that has been generated, but whose candidates have not all been tried. |
//! | E-node | The live node that is being expanded, by trying its candidates. |
//! | frontier search | Any order but depth first. It keeps a list of the live nodes. |
//! | cut | To leave a node unexpanded because of its bound or a memo, though it passed the test. |

mod attempts;
mod backjump;
mod clock;
mod depth_first;
mod engine;
mod estimate;
mod event;
mod frontier;
mod improve;
mod kept;
pub mod laws;
mod limits;
mod memo;
mod order;
mod parallel;
mod path;
mod problem;
mod progress;
mod report;
mod restart;
mod rules;
mod run;
mod search;
mod subproblem;
mod walker;
mod weights;

pub use backjump::{Blame, Conflicts};
pub use estimate::{Estimate, Estimator, estimate};
pub use event::{Bounds, Cut, Event, Observer, Unobserved};
pub use improve::{Best, Improve};
pub use kept::Kept;
pub use order::{Order, Ties};
pub use parallel::Parallel;
pub use problem::{Cost, Memoize, Optimise, Problem};
pub use progress::Progress;
pub use report::{Report, Solution, Stats, Status, Stop};
pub use restart::{Attempt, Restart};
pub use run::{Run, Step};
pub use search::Search;
pub use weights::{FailureWeights, Failures};
