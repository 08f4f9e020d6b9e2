//! Reads a learner's cycle.

use super::Hamilton;
use super::model::{Refusal, State};
use crate::common::answer::Things;
use crate::common::cycle;
use lopper_model::answer::{Entry, Written};
use lopper_model::{At, Error, ReadAnswer};

impl ReadAnswer for Hamilton {
    fn names(&self) -> &[String] {
        self.graph.names.all()
    }

    fn choice(&self, _: At<State>, vertex: &str) -> Option<usize> {
        vertex.parse().ok()
    }

    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        cycle::read(
            answer,
            Things { noun: "vertex", count: self.graph.size(), names: self.names() },
        )
    }

    fn is_reversal(&self, refusal: &Refusal) -> bool {
        *refusal == Refusal::Reversal
    }
}
