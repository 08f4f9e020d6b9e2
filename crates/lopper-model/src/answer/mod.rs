//! Reads what a learner wrote, and holds the verdict on it.
//!
//! An answer is unwrapped (`submission`), cut into tokens (`lexer`) and cleared of prose (`prose`).
//! The problem then reads what is left as choices, through [`ReadAnswer`].

mod entries;
mod lexer;
mod prose;
mod submission;
mod tally;
mod verdict;
mod vocabulary;
mod written;

pub use entries::{Entry, ReadAnswer};
pub use lexer::{Gap, Kind, Token, tokens};
pub use submission::{Submission, is_summary, without_preamble};
pub use tally::{of_solutions, ungrouped};
pub use verdict::{Least, Oracle, Verdict};
pub use vocabulary::Role;
pub use written::{Glossary, Written, in_order, node_numbers, numbers};
