//! What a problem can add so that its search reads like the textbook.

use crate::check::Written;
use crate::scene::{Scene, Spot};
use crate::{Board, Error};
use lopper::{Cost, Optimise, Problem, Search};
use std::fmt::Debug;

/// A node whose candidates are being described.
pub struct At<'a, S> {
    /// Its state.
    pub state: &'a S,
    /// The number of choices made.
    pub depth: usize,
    /// What rows, columns, items and vertices count from: 0 or 1.
    pub base: usize,
}

impl<S> Copy for At<'_, S> {}
impl<S> Clone for At<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

/// Turns an option of a search on.
pub type Guide<P> = for<'p> fn(Search<'p, P>) -> Search<'p, P>;

/// The use of [`Optimise`], for code that does not know whether a problem has it.
pub struct Costing<P: Problem> {
    /// [`Search::minimise`].
    pub minimise: Guide<P>,
    /// [`Search::cost_at_most`].
    pub at_most: for<'p> fn(Search<'p, P>, Cost) -> Search<'p, P>,
    /// [`Optimise::cost`].
    pub cost: fn(&P, &P::State) -> Cost,
    /// [`Optimise::lower_bound`].
    pub lower_bound: fn(&P, &P::State) -> Cost,
}

impl<P: Optimise> Default for Costing<P> {
    fn default() -> Self {
        Self {
            minimise: |search| search.minimise(),
            at_most: |search, cost| search.cost_at_most(cost),
            cost: P::cost,
            lower_bound: P::lower_bound,
        }
    }
}

/// One choice of a learner's solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Where it stands in what they wrote, counting from 1.
    pub position: usize,
    /// The choice, as [`Explain::value`] writes it or [`Explain::choice`] reads it, or why it cannot
    /// be one.
    pub value: Result<String, String>,
}

impl Entry {
    /// One that is at fault, for this reason.
    pub fn fault(position: usize, reason: impl Into<String>) -> Self {
        Self { position, value: Err(reason.into()) }
    }
    /// An entry for each value, in the order written.
    pub fn each<T: ToString>(values: impl IntoIterator<Item = T>) -> Vec<Self> {
        (1..)
            .zip(values)
            .map(|(position, value)| Self { position, value: Ok(value.to_string()) })
            .collect()
    }
}

/// A problem's words for the gaps in the pseudocode.
#[derive(Clone, Copy, Debug)]
pub struct Script {
    /// The recursive procedure.
    pub name: &'static str,
    /// Its argument.
    pub level: &'static str,
    /// To follow "if": when there is a solution.
    pub done: &'static str,
    /// To follow "for each": the candidates.
    pub each: &'static str,
    /// To follow "if": when a candidate is pruned.
    pub refused: &'static str,
    /// What choosing does.
    pub choose: &'static str,
    /// What undoing does.
    pub undo: &'static str,
}

/// The words and pictures of a problem. The defaults call the choices x1, x2, … and print choices
/// and refusals as `Debug` does.
pub trait Explain: Problem<Choice: Debug, Refusal: Debug> + Sized {
    /// The names of the recursive procedure and of its test, for the table of calls.
    const ROUTINES: [&str; 2] = ["Backtrack", "Test"];

    /// Whether its solutions are those that one depth-first search with pruning finds, with its
    /// jumps. Such a problem keeps any memo itself.
    const ONLY_BACKTRACKS: bool = false;

    /// Why [`Problem::backjumps`] skips a node's other candidates.
    const WHY_SKIPPED: &str = "they would fail for the same reason";

    /// Its words in the pseudocode.
    fn script(&self) -> Script {
        Script {
            name: "extend",
            level: "k",
            done: "this is a solution",
            each: "candidate c for xk",
            refused: "c fails the test",
            choose: "set xk to c",
            undo: "clear xk",
        }
    }

    /// The name of this instance.
    fn title(&self) -> String {
        "Search".into()
    }

    /// What a reader must know of the model, a sentence each.
    fn remarks(&self) -> Vec<String> {
        Vec::new()
    }

    /// The value of x1, where that is settled before the search, as the start of a tour is.
    fn fixed(&self, _base: usize) -> Option<String> {
        None
    }

    /// The textbook's k: the number of the variable that this node's candidates decide.
    fn level(&self, at: At<Self::State>) -> usize {
        at.depth + at.base + usize::from(self.fixed(at.base).is_some())
    }

    /// The name of what this node's candidates decide.
    fn variable(&self, at: At<Self::State>) -> String {
        format!("x{}", self.level(at))
    }

    /// The value that a choice gives the variable. Siblings have different values.
    fn value(&self, _at: At<Self::State>, choice: Self::Choice) -> String {
        format!("{choice:?}")
    }

    /// A choice in words, to follow "Try".
    fn attempt(&self, at: At<Self::State>, choice: Self::Choice) -> String {
        format!("{} = {}", self.variable(at), self.value(at, choice))
    }

    /// Why a choice was refused.
    fn refusal(
        &self,
        _at: At<Self::State>,
        _choice: Self::Choice,
        refusal: &Self::Refusal,
    ) -> String {
        format!("{refusal:?}").trim_matches('"').into()
    }

    /// The working of the test, for the table of calls.
    fn working(
        &self,
        at: At<Self::State>,
        choice: Self::Choice,
        refusal: Option<&Self::Refusal>,
    ) -> String {
        refusal.map_or("nothing rules it out".into(), |refusal| self.refusal(at, choice, refusal))
    }

    /// The names that its file gives, which a learner's trace may use.
    fn names(&self) -> &[String] {
        &[]
    }

    /// How a line of a learner's trace names a candidate.
    fn coordinates(&self, at: At<Self::State>, choice: Self::Choice) -> Vec<String> {
        vec![self.level(at).to_string(), self.value(at, choice)]
    }

    /// A short line to write under a node.
    fn note(&self, _state: &Self::State) -> Option<String> {
        None
    }

    /// A picture of a node, with the candidates just refused there. Without one, its tuple is drawn.
    fn picture(&self, _at: At<Self::State>, _refused: &[Self::Choice]) -> Option<Board> {
        None
    }

    /// A node as the player draws it. `choices` lead to it from the root.
    fn scene(&self, at: At<Self::State>, _choices: &[Self::Choice]) -> Option<Scene> {
        self.picture(at, &[]).map(Scene::squares)
    }

    /// Where in that scene a candidate would go.
    fn spot(&self, _at: At<Self::State>, _choice: Self::Choice) -> Option<Spot> {
        None
    }

    /// The place in that scene that is to blame for a refusal.
    fn culprit(
        &self,
        _at: At<Self::State>,
        _choice: Self::Choice,
        _refusal: &Self::Refusal,
    ) -> Option<usize> {
        None
    }

    /// Equal for states whose unpruned subtrees have the same form. With it, nodes can be numbered
    /// in a full tree far too large to walk.
    fn shape(&self, _state: &Self::State) -> Option<u64> {
        None
    }

    /// Whether the path to this node is a whole tuple of the solution space, right or wrong.
    fn is_solution_state(&self, state: &Self::State) -> bool {
        self.candidates(state).into_iter().next().is_none()
    }

    /// `Some(Costing::default())` for a problem to be minimised.
    fn costing(&self) -> Option<Costing<Self>> {
        None
    }

    /// A cost as it is written.
    fn cost_text(&self, cost: Cost) -> String {
        cost.to_string()
    }

    /// The value of a solution with this cost. It differs where a value is maximised.
    fn worth(&self, cost: Cost) -> String {
        self.cost_text(cost)
    }

    /// The same problem without what this one leaves out to find one solution, or an optimum, sooner.
    fn with_every_solution(&self) -> Option<Self> {
        None
    }

    /// For a problem that is searched with restarts: the attempt to show.
    fn last_attempt(&self) -> Option<Self> {
        None
    }

    /// `Some(|search| search.memoize())` for a problem that has keys.
    fn memoizing(&self) -> Option<Guide<Self>> {
        None
    }

    /// Whether it is memoized even when that is not asked for.
    fn is_memoized(&self) -> bool {
        false
    }

    /// A solution as it is shown, in a form that [`read`](Self::read) takes. `values` are those of the
    /// choices that lead to it, and their tuple will do unless a heuristic picks the variables.
    fn answer(&self, _at: At<Self::State>, _values: &[&str]) -> Option<String> {
        None
    }

    /// The candidate that an [`Entry`] names, where that can be found without listing them all.
    fn choice(&self, _at: At<Self::State>, _value: &str) -> Option<Self::Choice> {
        None
    }

    /// Reads a learner's solution as the choices from the root. The default reads a list of numbers.
    ///
    /// # Errors
    /// If the text cannot be read at all. A wrong answer is no error.
    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        Ok(Entry::each(answer.numbers()?))
    }

    /// What the text would say under conventions of this problem's own, each with its name.
    fn other_readings(&self, _answer: &Written) -> Vec<(&'static str, Vec<Entry>)> {
        Vec::new()
    }

    /// Whether this refusal only keeps a solution from being found again backwards.
    fn is_reversal(&self, _refusal: &Self::Refusal) -> bool {
        false
    }
}
