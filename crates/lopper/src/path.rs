//! The way from the root to a node, in a form that reaches the same state again.

use crate::{Cost, Problem};

/// A choice, with the ceiling that it was made within.
#[derive(Clone, Copy)]
pub(crate) struct Made<C> {
    pub choice: C,
    pub ceiling: Option<Cost>,
}

impl<C: Copy> Made<C> {
    pub fn plainly(choice: C) -> Self {
        Self { choice, ceiling: None }
    }

    #[inline(always)]
    pub fn make<P: Problem<Choice = C>>(self, problem: &P, state: &mut P::State) -> P::Undo {
        match self.ceiling {
            Some(ceiling) => problem.choose_within(state, self.choice, ceiling),
            None => problem.choose(state, self.choice),
        }
    }
}
