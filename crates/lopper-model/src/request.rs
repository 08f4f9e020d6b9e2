//! What is asked of a search, and the one place where a search is set up from that.

use crate::{Answer, Error, Model};
use lopper::{Cost, Order, Problem, Progress, Search};
use std::ops::ControlFlow;
use std::time::Duration;
use web_time::Instant;

/// Which solutions are wanted. Of a problem with costs, only the optimal ones count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    /// One.
    First,
    /// Each, as it is found.
    All,
    /// Up to two, which shows whether the first is the only one.
    Unique,
    /// Only their number.
    Count,
}

/// What a search does with the costs of a model that has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    /// It ignores them.
    None,
    /// Each solution that it finds is cheaper than the one before.
    Minimise,
    /// It finds every solution that costs no more than this.
    AtMost(Cost),
}

/// Takes a solution that is better than any before it, with its value.
pub type Better<'a> = &'a dyn Fn(&dyn Answer, &str);

/// What to search for, in which order, and within which limits.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// Which solutions.
    pub want: Want,
    /// The order of the search.
    pub order: Order,
    /// Without pruning it is brute force.
    pub prune: bool,
    /// Whether to skip states met before.
    pub memoize: bool,
    /// With more than one, the order is depth first.
    pub threads: usize,
    /// For the whole request.
    pub time_limit: Option<Duration>,
    /// For the whole request.
    pub node_limit: u64,
    /// In bytes, if not the engine's default.
    pub memory_limit: Option<usize>,
    /// Hears of the progress, and can stop the search.
    pub watch: Option<&'a dyn Fn(Progress) -> ControlFlow<()>>,
    /// On one thread, hears of the solutions that an optimiser finds on its way.
    pub better: Option<Better<'a>>,
}

impl<'a> Request<'a> {
    /// A depth-first search on one thread, with no limit.
    pub fn new(want: Want) -> Self {
        Self {
            want,
            order: Order::DepthFirst,
            prune: true,
            memoize: false,
            threads: 1,
            time_limit: None,
            node_limit: u64::MAX,
            memory_limit: None,
            watch: None,
            better: None,
        }
    }

    /// A search in its order and within its limits.
    pub fn search<'p, P: Problem>(&self, problem: &'p P) -> Search<'p, P>
    where
        'a: 'p,
    {
        let mut search =
            Search::new(problem).order(self.order).prune(self.prune).node_limit(self.node_limit);
        if let Some(limit) = self.time_limit {
            search = search.time_limit(limit);
        }
        if let Some(bytes) = self.memory_limit {
            search = search.memory_limit(bytes);
        }
        match self.watch {
            Some(watch) => search.watch(watch),
            None => search,
        }
    }

    /// Whether it is for plain backtracking: depth first, with pruning.
    pub fn backtracks(&self) -> bool {
        self.prune && self.order == Order::DepthFirst
    }

    /// Like [`search`](Self::search), with a memo if the request or the model asks for one.
    ///
    /// # Errors
    /// If the model cannot be searched in this way.
    pub fn set_up<'p, M: Model>(&self, model: &'p M) -> Result<Search<'p, M>, Error>
    where
        'a: 'p,
    {
        let (techniques, search) = (model.techniques(), self.search(model));
        if techniques.only_backtracks {
            let why = "this problem's answer is defined by backtracking, so it takes no other \
                       order, and no brute force";
            return self.backtracks().then_some(search).ok_or_else(|| Error::Input(why.into()));
        } else if !(self.memoize || self.backtracks() && techniques.is_memoized) {
            return Ok(search);
        }
        let no_keys = || Error::Input("this problem has no key to memoize by".into());
        Ok((techniques.keys.ok_or_else(no_keys)?.memoize)(search))
    }

    /// Like [`set_up`](Self::set_up), with an objective.
    ///
    /// # Errors
    /// If the model cannot be searched in this way.
    pub fn set_up_for<'p, M: Model>(
        &self,
        model: &'p M,
        objective: Objective,
    ) -> Result<Search<'p, M>, Error>
    where
        'a: 'p,
    {
        let search = self.set_up(model)?;
        Ok(match (model.techniques().costs, objective) {
            (Some(costs), Objective::Minimise) => (costs.minimise)(search),
            (Some(costs), Objective::AtMost(cost)) => (costs.at_most)(search, cost),
            _ => search,
        })
    }
}

/// A time limit that several searches share.
pub struct Deadline(Option<(Instant, Duration)>);

impl Deadline {
    /// One that begins now.
    pub fn after(limit: Option<Duration>) -> Self {
        Self(limit.map(|limit| (Instant::now(), limit)))
    }

    /// The time that is left, if there is a limit.
    pub fn left(&self) -> Option<Duration> {
        self.0.map(|(began, limit)| limit.saturating_sub(began.elapsed()))
    }
}
