//! What a problem tells the engine.

use std::hash::Hash;

/// A problem whose solutions are built one choice at a time.
///
/// The problem itself never changes, so threads can share it. Each search owns a small
/// [`State`](Self::State), which it changes with [`choose`](Self::choose) and restores with
/// [`undo`](Self::undo). [`laws::check`](crate::laws::check) tests an implementation.
pub trait Problem {
    /// The choices so far, in whatever form makes the tests quick.
    type State: Clone;
    /// One step down the tree.
    type Choice: Copy + PartialEq;
    /// A node's list of candidates. It may not borrow the state; a range or a `Vec` will do.
    type Candidates: IntoIterator<Item = Self::Choice>;
    /// Why a candidate failed the test.
    type Refusal;
    /// What [`undo`](Self::undo) needs besides the choice. Often `()`.
    type Undo;

    /// The root: nothing chosen.
    fn start(&self) -> Self::State;

    /// The explicit constraints: the distinct choices to try next, in order. A leaf has none.
    ///
    /// Offer every candidate to show each refusal with its reason, or only the viable ones for speed.
    fn candidates(&self, state: &Self::State) -> Self::Candidates;

    /// The implicit constraints, or bounding function. It sees only states whose every choice passed.
    ///
    /// # Errors
    /// The reason that no solution makes this choice here.
    fn test(&self, state: &Self::State, choice: Self::Choice) -> Result<(), Self::Refusal>;

    /// Makes a choice. It must accept any candidate, even one that failed the test, so that the
    /// whole tree can be drawn.
    fn choose(&self, state: &mut Self::State, choice: Self::Choice) -> Self::Undo;

    /// Makes a choice in a search that wants only solutions that cost at most `ceiling`. A problem that
    /// propagates constraints can then rule out all that would cost more, and so have fewer candidates
    /// below.
    ///
    /// A depth-first branch and bound calls it in place of [`choose`](Self::choose), with the best
    /// cost so far. [`undo`](Self::undo) must take all of it back.
    #[inline(always)]
    fn choose_within(
        &self,
        state: &mut Self::State,
        choice: Self::Choice,
        _ceiling: Cost,
    ) -> Self::Undo {
        self.choose(state, choice)
    }

    /// Takes the last choice back, and leaves the state as it was before.
    fn undo(&self, state: &mut Self::State, choice: Self::Choice, undo: Self::Undo);

    /// Whether a state whose every choice passed is a solution. If it has candidates, the search
    /// goes on below it.
    fn is_solution(&self, state: &Self::State) -> bool;

    /// Decides whether to backjump. It is called when everything below a node has been searched,
    /// just before the node's choice is undone. Return `true` to skip the parent's remaining
    /// candidates, which finishes the parent too. [`Conflicts`](crate::Conflicts) can decide for you.
    ///
    /// It may change only what the state holds in a [`Kept`](crate::Kept). It is called only by a
    /// depth-first search that prunes, and that uses neither costs nor a memo.
    #[inline(always)]
    fn backjumps(&self, _state: &mut Self::State) -> bool {
        false
    }
}

/// A cost is a whole number, so that comparisons are exact. Scale decimals up, and negate a value
/// to be maximised.
pub type Cost = i128;

/// A problem whose solutions have costs, for [`Search::minimise`](crate::Search::minimise).
pub trait Optimise: Problem {
    /// The cost of a solution.
    fn cost(&self, solution: &Self::State) -> Cost;

    /// No solution at or below this state costs less. This is the textbook's ĉ(x).
    fn lower_bound(&self, state: &Self::State) -> Cost;

    /// Some solution at or below this state costs no more. This is the textbook's u(x); it lets a
    /// search prune before it has found any solution.
    fn upper_bound(&self, _state: &Self::State) -> Option<Cost> {
        None
    }
}

/// A problem that reaches the same state by many paths, for
/// [`Search::memoize`](crate::Search::memoize).
pub trait Memoize: Problem {
    /// What identifies a state. One is stored for each finished state, so keep it small.
    type Key: Hash + Eq;

    /// States with equal keys must have equally many solutions below them, at the same costs.
    fn key(&self, state: &Self::State) -> Self::Key;

    /// What each key holds on the heap, in bytes, so that a memo can keep to the memory limit.
    fn key_heap_bytes(&self) -> usize {
        0
    }

    /// With `false` a state is neither looked up nor stored. That saves time and memory where the
    /// search below it is short, or has only one way to go.
    fn is_worth_remembering(&self, _state: &Self::State) -> bool {
        true
    }
}

/// The candidates of a node that are still to be tried.
pub(crate) type Untried<P> = <<P as Problem>::Candidates as IntoIterator>::IntoIter;
