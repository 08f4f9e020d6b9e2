//! The shared search, together with what one problem needs to describe it.

use super::dsatur::{Candidates, Dsatur, Refusal, State, Symmetry};
use lopper::{Cost, Optimise, Problem, Search, Solution};
use lopper_model::{Costs, Model, Techniques};

/// A model of a colouring problem. Each problem implements the describing traits for its own `A`.
#[derive(Clone, Debug)]
pub struct Described<A> {
    pub(crate) search: Dsatur,
    /// Whether the number of colours is to be minimised.
    pub(crate) minimises: bool,
    /// The problem's own data, such as the names of the vertices.
    pub(crate) about: A,
}

impl<A: Clone> Described<A> {
    pub(crate) fn breaks_symmetry(&self) -> bool {
        !matches!(self.search.symmetry, Symmetry::Unbroken)
    }

    /// Has the engine test every choice of a colouring that was found in another way.
    ///
    /// # Panics
    /// If it breaks a constraint, which would be a fault in the search that found it.
    pub(crate) fn verified(&self, colouring: &[usize]) -> Solution<Self> {
        let model = Self { search: self.search.following(colouring), ..self.clone() };
        let found = Search::new(&model).node_limit(colouring.len() as u64).first().value;
        found.expect("a colouring that was found must keep every constraint")
    }
}

impl<A> Problem for Described<A> {
    type State = State;
    type Choice = usize;
    type Candidates = Candidates;
    type Refusal = Refusal;
    type Undo = <Dsatur as Problem>::Undo;

    fn start(&self) -> State {
        self.search.start()
    }

    #[inline(always)]
    fn candidates(&self, state: &State) -> Candidates {
        self.search.candidates(state)
    }

    #[inline(always)]
    fn test(&self, state: &State, colour: usize) -> Result<(), Refusal> {
        self.search.test(state, colour)
    }

    #[inline(always)]
    fn choose(&self, state: &mut State, colour: usize) -> Self::Undo {
        self.search.choose(state, colour)
    }

    #[inline(always)]
    fn undo(&self, state: &mut State, colour: usize, undo: Self::Undo) {
        self.search.undo(state, colour, undo);
    }

    #[inline(always)]
    fn is_solution(&self, state: &State) -> bool {
        self.search.is_solution(state)
    }

    #[inline(always)]
    fn backjumps(&self, state: &mut State) -> bool {
        self.search.backjumps(state)
    }
}

impl<A> Optimise for Described<A> {
    fn cost(&self, state: &State) -> Cost {
        self.search.cost(state)
    }

    fn lower_bound(&self, state: &State) -> Cost {
        self.search.lower_bound(state)
    }
}

impl<A: Clone> Model for Described<A> {
    fn techniques(&self) -> Techniques<Self> {
        Techniques {
            costs: self.minimises.then(Costs::default),
            has_guide: self.search.has_guide(),
            ..Techniques::default()
        }
    }

    fn shape(&self, state: &State) -> Option<u64> {
        let depth = (state.depth() as u64) << 32;
        match self.search.symmetry {
            Symmetry::Unbroken => Some(depth),
            Symmetry::Precedence => Some(depth | state.span() as u64),
            Symmetry::Kinds(_) => None,
        }
    }

    fn with_every_solution(&self) -> Option<Self> {
        let mut every = self.breaks_symmetry().then(|| self.clone())?;
        every.search.symmetry = Symmetry::Unbroken;
        Some(every)
    }
}
