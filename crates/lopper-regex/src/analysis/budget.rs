//! Limits an analysis by its work and not by the clock, so that a verdict is the same on any machine.

use lopper_model::IsDue;
use std::cell::Cell;

/// A unit of work takes a few nanoseconds.
pub struct Budget<'a> {
    left: Cell<usize>,
    is_due: IsDue<'a>,
    outer: Option<&'a Budget<'a>>,
}

impl<'a> Budget<'a> {
    pub fn new(work: usize, is_due: IsDue<'a>) -> Self {
        Self { left: Cell::new(work), is_due, outer: None }
    }

    /// A part of this budget.
    pub fn share(&'a self, work: usize) -> Self {
        Self { outer: Some(self), ..Self::new(work, self.is_due) }
    }

    /// Returns `None` once the budget is used up, or the user has stopped the command.
    pub fn spend(&self, work: usize) -> Option<()> {
        let before = self.left.get();
        let left = before.saturating_sub(work);
        let is_stopped = left >> 18 != before >> 18 && (self.is_due)();
        self.left.set(if is_stopped { 0 } else { left });
        self.outer.map_or(Some(()), |outer| outer.spend(work))?;
        (self.left.get() > 0).then_some(())
    }
}
