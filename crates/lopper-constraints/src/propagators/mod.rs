//! A propagator for each kind of constraint. Each file adds its methods to the network's `Builder`.

mod all_different;
mod arithmetic;
mod circuit;
mod clause;
mod count;
mod cumulative;
mod disjunctive;
mod element;
mod equal;
mod extreme;
mod grid;
mod lexicographic;
mod linear;
mod machines;
mod member;
mod regular;
mod table;
mod variety;

pub(crate) use cumulative::Task;
pub(crate) use linear::Comparison;
pub(crate) use member::Ranges;
pub(crate) use regular::Automaton;
