//! The problems. Each is one folder, whose `SPEC` declares it, and one line in the list below.
//!
//! The same file names mean the same thing in every folder:
//!
//! | File | What it holds |
//! |---|---|
//! | `mod.rs` | The declaration, and the data of an instance. |
//! | `read.rs` or `read/` | The file formats. |
//! | `model.rs` | The search. A problem with several models has a file for each, such as `textbook.rs`. |
//! | `describe.rs` or `describe/` | How a search and its solutions are worded and drawn. |
//! | `answer.rs` | How a learner's solution is read. |
//!
//! The folder `common/` is not a problem. It holds the code that several problems share.
//!
//! This crate's interface is not stable: it may change in any release.

/// Declares the module of each problem, and lists their declarations.
macro_rules! problems {
    ($($folder:ident,)*) => {
        $(pub mod $folder;)*

        /// Every problem, in the order of the help and of the page's menu.
        pub static ALL: &[&lopper_model::Spec] = &[$(&$folder::SPEC.for_this_build()),*];
    };
}

problems! {
    queens,
    subsets,
    permutations,
    subset_sum,
    knapsack,
    color,
    hamilton,
    tsp,
    jobs,
    tiles,
    sudoku,
    word_search,
    grid_paths,
    knight,
    crossword,
    timetable,
}

mod common;

pub use common::read;
