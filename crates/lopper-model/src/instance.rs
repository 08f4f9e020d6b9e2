//! A problem with its data.

use crate::answer::{Oracle, Verdict};
use crate::input::{Fault, Input};
use crate::solver::Solvable;
use crate::{Error, Heuristics, IS_THE_PAGE, Request, Sheets, Solver, Style, Summary, Want, Watch};
use lopper::{Estimate, Estimator, Problem, Report};
use num_bigint::BigUint;
use std::any::Any;

/// Asked now and then while a model is prepared. Once it says yes, a local search for a first solution
/// ends with the best that it has.
pub type IsDue<'a> = &'a dyn Fn() -> bool;

/// A model with its types hidden. It can be solved, watched and estimated.
pub trait AnyModel: Solver + Watch {
    /// Knuth's estimate of its tree, within the limits of a request.
    fn estimate(&self, samples: u64, seed: u64, limits: &Request) -> Report<Estimate>;

    /// The nodes of that tree, as far as they can be counted within the limits.
    fn count_nodes(&self, limits: &Request) -> Report<u64>;
}

impl<M: Solvable + Watch> AnyModel for M {
    fn estimate(&self, samples: u64, seed: u64, limits: &Request) -> Report<Estimate> {
        estimator(self, limits).run(samples, seed)
    }

    fn count_nodes(&self, limits: &Request) -> Report<u64> {
        estimator(self, limits).count()
    }
}

fn estimator<'a, P: Problem>(problem: &'a P, limits: &Request<'a>) -> Estimator<'a, P> {
    if IS_THE_PAGE {
        unreachable!("the page makes no estimate, so its code is left out");
    }
    let estimator = Estimator::new(problem).node_limit(limits.node_limit);
    let estimator = limits.time_limit.into_iter().fold(estimator, Estimator::time_limit);
    limits.watch.into_iter().fold(estimator, Estimator::watch)
}

/// A problem with its data. Only [`model`](Self::model) has to be written.
pub trait Instance: Any + Send + Sync {
    /// The model that a style asks for. With no heuristics it is the textbook's, which offers every
    /// candidate and says why each is refused.
    ///
    /// # Errors
    /// If the instance has no such model, or is too large for it.
    fn model(&self, style: Style, is_due: IsDue) -> Result<Box<dyn AnyModel>, Error>;

    /// Refuses an instance that is too large for every model, and so can only be solved or marked. The
    /// page's form shows the fault at its field.
    ///
    /// # Errors
    /// If it is such an instance.
    fn can_be_shown(&self) -> Result<(), Fault> {
        Ok(())
    }

    /// The quickest way to find some solutions, or the optimal ones. `all` has all of the problem's
    /// heuristics.
    ///
    /// # Errors
    /// If the instance is too large to search.
    fn strongest(
        &self,
        _want: Want,
        all: Heuristics,
        is_due: IsDue,
    ) -> Result<Box<dyn Solver>, Error> {
        Ok(self.model(all.into(), is_due)?)
    }

    /// What the problem's command uses by default. It differs from [`strongest`](Self::strongest) where
    /// users want more than just any solution, such as the first in dictionary order.
    ///
    /// # Errors
    /// If the instance is too large to search.
    fn solver(&self, want: Want, all: Heuristics, is_due: IsDue) -> Result<Box<dyn Solver>, Error> {
        self.strongest(want, all, is_due)
    }

    /// In a batch, a tuned kernel may solve the instance without a model. It returns the summary, and
    /// the solution as one string if one is wanted.
    fn shortcut(&self, _want: Want) -> Option<(Summary, Option<String>)> {
        None
    }

    /// If it stands for several cases, such as several words to find: each of them with its name.
    fn cases(&self) -> Option<Vec<(&str, &dyn Instance)>> {
        None
    }

    /// Its fields with only what the search needs, for a page or a link that others will see. They must
    /// have no comment, no unused column and no student's name.
    fn essentials(&self, input: &Input) -> Input {
        input.clone()
    }

    /// Refuses one of its problem's formats that this instance has too little for.
    ///
    /// # Errors
    /// If it is such a format.
    fn can_export(&self, _extension: &str) -> Result<(), Error> {
        Ok(())
    }

    /// Whether the page can read its kind of file.
    fn is_for_the_page(&self) -> bool {
        true
    }

    /// The names that its file gives to its vertices, cities or items, if it gives any.
    fn own_names(&self) -> Option<&[String]> {
        None
    }

    /// The model in which a learner's solution is followed. `style` has no heuristics.
    ///
    /// # Errors
    /// If the instance has no such model.
    fn model_to_mark(&self, style: Style) -> Result<Box<dyn AnyModel>, Error> {
        self.model(style, &|| false)
    }

    /// What a mark needs to know of all the solutions, if that is known without a search.
    fn oracle(&self) -> Option<&dyn Oracle> {
        None
    }

    /// Marks a solution in the problem's own way, where not every path to a solution is a right answer.
    fn mark(&self, _answer: &str, _request: &Request) -> Option<Result<Verdict, Error>> {
        None
    }

    /// The tables of the values that its variables have left, as a search goes. `style` is `None` if the user
    /// chose none.
    fn domains(&self, _style: Option<Style>, _request: &Request) -> Option<Result<Sheets, Error>> {
        None
    }

    /// Marks a learner's own table of [`domains`](Self::domains).
    fn mark_domains(
        &self,
        _answer: &str,
        _style: Option<Style>,
        _request: &Request,
    ) -> Option<Result<Verdict, Error>> {
        None
    }

    /// Its n, if it has smaller instances for `compare` to plot.
    fn size(&self) -> Option<usize> {
        None
    }

    /// The instance of its first `n` rows, items or vertices. `n` is at most its size.
    fn smaller(&self, _n: usize) -> Option<Box<dyn Instance>> {
        None
    }

    /// What `compare` sets beside its search.
    fn baseline(&self) -> Baseline {
        Baseline::FullTree
    }

    /// For an instance that searches the text of a file: the byte at which each character begins, and
    /// then the end. Its results are then to give places in those bytes.
    fn locate(&mut self, _offsets: Vec<u32>) {}

    /// For an instance whose models keep a memo of their own: the bytes that it may take.
    fn limit_memory(&mut self, _bytes: usize) {}
}

/// What `compare` sets beside the search of an instance.
pub enum Baseline {
    /// Brute force, which generates the full tree.
    FullTree,
    /// Several kinds of brute force, and then the name for the pruned search.
    Counted(Vec<(&'static str, &'static str, Option<BigUint>)>, &'static str),
    /// The search of this instance, which is the same but has no memo.
    NoMemo(Box<dyn Instance>),
}
