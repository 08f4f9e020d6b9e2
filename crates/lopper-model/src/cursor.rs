//! A model with its types hidden. Everything that watches a search is written against these two
//! traits, and so is compiled only once.

use crate::answer::{Entry, Written};
use crate::scene::{Scene, Spot};
use crate::{Board, Error, Key, Overview};
use lopper::Cost;
use std::any::Any;

/// A model that can be watched. Any type with [`Model`](crate::Model), [`Present`](crate::Present),
/// [`Draw`](crate::Draw) and [`ReadAnswer`](crate::ReadAnswer) is one, if its states can be compared
/// and can be sent to other threads. The engine's [laws](lopper::laws) need both.
pub trait Watch: Sync {
    /// A cursor at the root. Its words count rows, columns and items from `base`.
    fn root(&self, base: usize) -> Box<dyn Cursor<'_> + '_>;
    /// [`Draw::instance_scene`](crate::Draw::instance_scene).
    fn instance(&self, base: usize) -> Option<Scene>;
    /// [`Describe::overview`](crate::Describe::overview).
    fn introduction(&self) -> Overview;
    /// Which of the engine's techniques it can use.
    fn abilities(&self) -> Abilities;
    /// [`Model::with_every_solution`](crate::Model::with_every_solution).
    fn widened(&self) -> Option<Box<dyn Watch>>;
    /// [`Model::last_attempt`](crate::Model::last_attempt).
    fn restarted(&self) -> Option<Box<dyn Watch>>;
    /// [`Present::cost_text`](crate::Present::cost_text).
    fn write_cost(&self, cost: Cost) -> String;
    /// [`Present::worth`](crate::Present::worth).
    fn write_worth(&self, cost: Cost) -> String;
    /// [`ReadAnswer::names`](crate::ReadAnswer::names).
    fn given_names(&self) -> &[String];
    /// [`ReadAnswer::read`](crate::ReadAnswer::read).
    ///
    /// # Errors
    /// If the text cannot be read at all.
    fn entries(&self, answer: &Written) -> Result<Vec<Entry>, Error>;
    /// [`ReadAnswer::other_readings`](crate::ReadAnswer::other_readings).
    fn other_entries(&self, answer: &Written) -> Vec<(&'static str, Vec<Entry>)>;
}

/// A model's [`Techniques`](crate::Techniques), as plain data.
#[derive(Clone, Copy, Debug)]
pub struct Abilities {
    /// Whether it is minimised.
    pub has_costs: bool,
    /// The size of a key, if it can be memoized.
    pub key_bytes: Option<usize>,
    /// Whether backtracking memoizes it even when that is not asked for.
    pub is_memoized: bool,
    /// Whether it takes only a depth-first search with pruning.
    pub only_backtracks: bool,
}

/// Stands at one node of a model's tree. A candidate is named by its *rank*: its place among the node's
/// candidates, from 0.
pub trait Cursor<'m>: Send {
    /// The number of this node's candidates.
    fn candidates(&self) -> usize;
    /// Whether a candidate passes the test.
    fn passes(&self, rank: usize) -> bool;
    /// Moves down to a candidate, even one that fails the test.
    fn choose(&mut self, rank: usize);
    /// The same with [`lopper::Problem::choose_within`].
    fn choose_within(&mut self, rank: usize, ceiling: Cost);
    /// Moves down to the candidate that a learner's value names, if there is one. If that fails the
    /// test it is returned, and the cursor moves only if the refusal is a reversal.
    fn choose_named(&mut self, value: &str) -> Option<Result<(), Box<Candidate>>>;
    /// Moves back up to the parent.
    fn undo(&mut self);
    /// A cursor at the same node, which cannot move above it.
    fn fork(&self) -> Box<dyn Cursor<'m> + 'm>;
    /// The model's own state at this node.
    fn state(&self) -> &dyn Any;
    /// Whether that equals the state of another cursor.
    fn has_state(&self, other: &dyn Any) -> bool;

    /// [`lopper::Problem::is_solution`].
    fn is_solution(&self) -> bool;
    /// [`lopper::Problem::backjumps`].
    fn backjumps(&mut self) -> bool;
    /// [`lopper::Optimise::cost`], if the model has costs.
    fn cost(&self) -> Option<Cost>;
    /// [`lopper::Optimise::lower_bound`], if the model has costs.
    fn lower_bound(&self) -> Option<Cost>;
    /// [`lopper::Optimise::upper_bound`].
    fn upper_bound(&self) -> Option<Cost>;
    /// [`lopper::Memoize::key`], if the model has keys.
    fn key(&self) -> Option<Box<dyn Key>>;
    /// [`lopper::Memoize::is_worth_remembering`], if the model has keys.
    fn is_worth_remembering(&self) -> bool;
    /// [`Model::shape`](crate::Model::shape).
    fn shape(&self) -> Option<u64>;
    /// [`Model::is_solution_state`](crate::Model::is_solution_state).
    fn is_solution_state(&self) -> bool;

    /// [`Describe::fixed`](crate::Describe::fixed).
    fn fixed(&self) -> Option<String>;
    /// [`Describe::level`](crate::Describe::level).
    fn level(&self) -> usize;
    /// [`Describe::variable`](crate::Describe::variable).
    fn variable(&self) -> String;
    /// [`Describe::value`](crate::Describe::value).
    fn value(&self, rank: usize) -> String;
    /// A candidate in words. Brute force reaches states that the test must not see, so the test is run
    /// only if `is_tested`.
    fn candidate(&self, rank: usize, is_tested: bool) -> Candidate;
    /// [`Present::answer`](crate::Present::answer).
    fn answer(&self, values: &[&str]) -> Option<String>;
    /// [`Draw::note`](crate::Draw::note).
    fn note(&self) -> Option<String>;
    /// [`Draw::matrix`](crate::Draw::matrix).
    fn matrix(&self) -> Vec<Vec<String>>;
    /// [`Draw::picture`](crate::Draw::picture).
    fn picture(&self, refused: &[usize]) -> Option<Board>;
    /// [`Draw::scene`](crate::Draw::scene).
    fn scene(&self) -> Option<Scene>;
    /// [`Draw::spot`](crate::Draw::spot).
    fn spot(&self, rank: usize) -> Option<Spot>;
}

/// A candidate in words.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// The value that it gives the variable.
    pub value: String,
    /// The label of its edge in the tree.
    pub label: String,
    /// The choice, worded to follow "Try".
    pub attempt: String,
    /// How a line of a learner's trace names it, with spaces between the parts.
    pub coordinates: String,
    /// The working of its test.
    pub working: String,
    /// Why it fails the test, if it does.
    pub refusal: Option<Refusal>,
}

/// Why a candidate fails the test.
#[derive(Clone, Debug)]
pub struct Refusal {
    /// The reason in words.
    pub reason: String,
    /// The place in the scene that it conflicts with.
    pub conflict: Option<usize>,
    /// Whether it only keeps a solution from being found again backwards.
    pub is_reversal: bool,
}
