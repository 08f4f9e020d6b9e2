//! The ways in which a problem can solve many cases in one run.

use crate::input::{Fault, Input};
use crate::{Error, Instance, Solver, Style};

/// How a problem solves many cases in one run. A pair of names is what one case is called, and the
/// JSON key of their list.
#[derive(Clone, Copy)]
pub enum Batch {
    /// The instance has the cases, and gives them through [`Instance::cases`].
    Listed([&'static str; 2]),
    /// The file of the field `text` may hold millions of cases, or be a pipe. They are solved as they
    /// are read.
    Streamed([&'static str; 2], Open<dyn CaseReader>),
    /// Each line of the file that a field of [`Kind::Lines`](crate::Kind::Lines) names is searched, as
    /// grep does it.
    Lines(Open<dyn LineSearch>),
}

/// Begins a batch from the problem's other fields.
pub type Open<T> = fn(&Input) -> Result<Box<T>, Fault>;

/// Takes the lines of a file, and gives each case when it is whole.
pub trait CaseReader {
    /// Takes a line with its number.
    ///
    /// # Errors
    /// If the file is at fault.
    fn line(&mut self, number: usize, text: &str) -> Result<(), Error>;
    /// Hears that a pipe is silent, so that a case which may be whole is taken to be.
    ///
    /// # Errors
    /// If the file is at fault.
    fn pause(&mut self) -> Result<(), Error>;
    /// Hears that the file has ended.
    ///
    /// # Errors
    /// If the file is at fault.
    fn end(&mut self) -> Result<(), Error>;
    /// The number of cases that are whole and have not been taken.
    fn waiting(&self) -> usize;
    /// Takes those cases.
    fn take(&mut self) -> Vec<Box<dyn Instance>>;
    /// How the file was understood, worded to follow "Read".
    fn how(&self) -> String;
    /// What was dropped or odd.
    fn warnings(&self) -> Vec<String>;
}

/// Searches one text after another. Each solution has a [`span`](crate::Answer::span).
pub trait LineSearch {
    /// The solver for one text. `offsets` are as for [`Instance::locate`], `memory` is as for
    /// [`Instance::limit_memory`], and with no `style` it is the quickest.
    ///
    /// # Errors
    /// If the text is too long.
    fn solver(
        &self,
        text: &str,
        offsets: Option<Vec<u32>>,
        memory: usize,
        style: Option<Style>,
    ) -> Result<Box<dyn Solver>, Error>;

    /// What a text must hold to have a solution, if that is known.
    fn required(&self) -> Option<Required<'_>>;

    /// What is odd about the search.
    fn warning(&self) -> Option<&str>;
}

/// Literal texts, one of which every match holds.
pub struct Required<'a> {
    /// None of them is empty.
    pub texts: &'a [String],
    /// Whether each of them is a match.
    pub are_enough: bool,
}
