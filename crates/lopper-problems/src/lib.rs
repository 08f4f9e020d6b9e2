//! The problems. Each is one folder, whose `SPEC` declares it, and one line in the list below.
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
    regex,
}

// What several problems share.
mod answer;
mod bits;
mod colouring;
mod cycle;
mod fields;
mod graph;
mod grid;
mod items;
pub mod read;
mod trail;
mod unsat_core;
