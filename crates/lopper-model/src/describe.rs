//! The words of a search, so that its trace reads like the textbook.

use lopper::Problem;
use serde::{Deserialize, Serialize};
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

/// A problem's words for the gaps in the pseudocode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Script<S = &'static str> {
    /// The recursive procedure.
    pub name: S,
    /// Its argument.
    pub level: S,
    /// To follow "if": when there is a solution.
    pub done: S,
    /// To follow "for each": the candidates.
    pub each: S,
    /// To follow "if": when a candidate is pruned.
    pub refused: S,
    /// What choosing does.
    pub choose: S,
    /// What undoing does.
    pub undo: S,
}

impl From<Script> for Script<String> {
    fn from(Script { name, level, done, each, refused, choose, undo }: Script) -> Self {
        let [name, level, done, each, refused, choose, undo] =
            [name, level, done, each, refused, choose, undo].map(String::from);
        Self { name, level, done, each, refused, choose, undo }
    }
}

/// What is said of a search as a whole.
#[derive(Clone, Debug)]
pub struct Overview {
    /// The name of the instance.
    pub title: String,
    /// What a reader must know of the model, a sentence each.
    pub remarks: Vec<String>,
    /// What is known of the result before the search, a sentence each. An exam paper leaves these out.
    pub findings: Vec<String>,
    /// Its words in the pseudocode.
    pub script: Script,
    /// The names of the recursive procedure and of its test, for the table of calls.
    pub routines: [&'static str; 2],
    /// Why [`Problem::backjumps`] skips a node's other candidates.
    pub why_skipped: &'static str,
    /// What a verdict calls the value of a solution.
    pub value_name: &'static str,
    /// Whether the textbook draws the calls of a recursion: each node's note is then its arguments,
    /// and the candidates that are refused are left out.
    pub draws_calls: bool,
}

impl Default for Overview {
    fn default() -> Self {
        Self {
            title: "Search".into(),
            remarks: Vec::new(),
            findings: Vec::new(),
            script: Script {
                name: "extend",
                level: "k",
                done: "this is a solution",
                each: "candidate c for xk",
                refused: "c fails the test",
                choose: "set xk to c",
                undo: "clear xk",
            },
            routines: ["Backtrack", "Test"],
            value_name: "value",
            draws_calls: false,
            why_skipped: "they would fail for the same reason",
        }
    }
}

/// Puts the choices of a search into words. By default they are called x1, x2, …, and choices and
/// refusals are printed as `Debug` prints them.
pub trait Describe: Problem<Choice: Debug, Refusal: Debug> {
    /// What is said of the search as a whole.
    fn overview(&self) -> Overview {
        Overview::default()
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

    /// The label of a choice's edge in the tree.
    fn label(&self, at: At<Self::State>, choice: Self::Choice) -> String {
        format!("{} = {}", self.variable(at), self.value(at, choice))
    }

    /// A choice in words, to follow "Try".
    fn attempt(&self, at: At<Self::State>, choice: Self::Choice) -> String {
        self.label(at, choice)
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
}
