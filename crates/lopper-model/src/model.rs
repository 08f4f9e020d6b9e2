//! How a problem is searched: its costs, its memo, its restarts and the form of its tree.

use lopper::{Attempt, Cost, Memoize, Optimise, Problem, Report, Search, Solution};
use std::any::Any;
use std::hash::{Hash, Hasher};

/// The search for the attempt that is to be shown, which makes only so many tries.
pub fn unseen<P: Problem>(problem: &P) -> Search<'_, P> {
    Search::new(problem).node_limit(200_000)
}

/// A problem, with what decides how it is searched. By default that is plain backtracking.
pub trait Model: Problem + Sized {
    /// The optional parts of the engine that it can use.
    fn techniques(&self) -> Techniques<Self> {
        Techniques::default()
    }

    /// A copy with no pruning that discards equally good solutions, such as symmetry breaking.
    /// `--all` needs this. `None` says that the model has no such pruning.
    fn with_every_solution(&self) -> Option<Self> {
        None
    }

    /// For a model that is searched with restarts: its last attempt, which is the one that is shown.
    fn last_attempt(&self) -> Option<Self> {
        Some((self.techniques().restarts?)(unseen(self)).value.problem)
    }

    /// Counts the solutions with a kernel that does not walk the tree, if the model has one. It returns
    /// the name of the method, the count and the work.
    fn count_at_once(&self) -> Option<(&'static str, u128, u64)> {
        None
    }

    /// A number that is equal for states whose unpruned subtrees have the same form. With it, nodes can
    /// be numbered in a full tree that is far too large to walk.
    fn shape(&self, _state: &Self::State) -> Option<u64> {
        None
    }

    /// Whether the path to this node is a whole tuple of the solution space, right or wrong.
    fn is_solution_state(&self, state: &Self::State) -> bool {
        self.candidates(state).into_iter().next().is_none()
    }
}

/// The optional parts of the engine that a model can use.
pub struct Techniques<P: Problem> {
    /// `Some(Costs::default())` for a model that is to be minimised.
    pub costs: Option<Costs<P>>,
    /// `Some(Keys::default())` for a model that can be memoized.
    pub keys: Option<Keys<P>>,
    /// Whether backtracking memoizes it even when that is not asked for.
    pub is_memoized: bool,
    /// `Some(|search| search.first_with_restarts(…))` for a model that gains by restarts.
    pub restarts: Option<Restarts<P>>,
    /// `Some(|search, better| …)`, with [`Search::best_with_restarts`], for a model with costs that gains by that.
    pub improves: Option<Improves<P>>,
    /// Whether its first descent reaches a good solution that was found beforehand.
    pub has_guide: bool,
    /// Whether its solutions are defined by one depth-first search with pruning, as the matches of a
    /// pattern are. Such a model keeps any memo itself.
    pub only_backtracks: bool,
}

impl<P: Problem> Default for Techniques<P> {
    fn default() -> Self {
        let (costs, keys, restarts, improves, is_memoized, has_guide, only_backtracks) =
            Default::default();
        Self { costs, keys, is_memoized, restarts, improves, has_guide, only_backtracks }
    }
}

/// Runs a search with [`lopper::Restart`], for code that does not know whether a problem has that.
pub type Restarts<P> = for<'p> fn(Search<'p, P>) -> Report<Attempt<P>>;

/// The same for [`lopper::Improve`]. It reports the best solution and the bound.
pub type Improves<P> =
    for<'p> fn(Search<'p, P>, &mut dyn FnMut(&Solution<P>)) -> Report<(Option<Solution<P>>, Cost)>;

/// The methods of [`Optimise`], for code that does not know whether a problem has them.
pub struct Costs<P: Problem> {
    /// [`Search::minimise`].
    pub minimise: for<'p> fn(Search<'p, P>) -> Search<'p, P>,
    /// [`Search::cost_at_most`].
    pub at_most: for<'p> fn(Search<'p, P>, Cost) -> Search<'p, P>,
    pub(crate) cost: fn(&P, &P::State) -> Cost,
    pub(crate) lower_bound: fn(&P, &P::State) -> Cost,
    pub(crate) upper_bound: fn(&P, &P::State) -> Option<Cost>,
}

impl<P: Optimise> Default for Costs<P> {
    fn default() -> Self {
        Self {
            minimise: |search| search.minimise(),
            at_most: |search, cost| search.cost_at_most(cost),
            cost: P::cost,
            lower_bound: P::lower_bound,
            upper_bound: P::upper_bound,
        }
    }
}

/// The methods of [`Memoize`], for code that does not know whether a problem has them.
pub struct Keys<P: Problem> {
    pub(crate) memoize: for<'p> fn(Search<'p, P>) -> Search<'p, P>,
    pub(crate) key: fn(&P, &P::State) -> Box<dyn Key>,
    pub(crate) key_bytes: fn(&P) -> usize,
    pub(crate) is_worth_remembering: fn(&P, &P::State) -> bool,
}

impl<P: Memoize<Key: 'static>> Default for Keys<P> {
    fn default() -> Self {
        Self {
            memoize: |search| search.memoize(),
            key: |problem, state| Box::new(problem.key(state)),
            key_bytes: |problem| size_of::<P::Key>() + problem.key_heap_bytes(),
            is_worth_remembering: P::is_worth_remembering,
        }
    }
}

/// The key of a memo, whatever its type.
pub trait Key: Any {
    /// Whether another key has the same type and value.
    fn equals(&self, other: &dyn Key) -> bool;
    /// [`Hash::hash`].
    fn feed(&self, hasher: &mut dyn Hasher);
}

impl<K: Hash + Eq + Any> Key for K {
    fn equals(&self, other: &dyn Key) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    fn feed(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

impl Eq for dyn Key {}
impl PartialEq for dyn Key {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other)
    }
}

impl Hash for dyn Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.feed(hasher);
    }
}
