//! Reads a learner's tour.

use super::Tsp;
use super::strong::Strong;
use super::textbook::State;
use crate::common::answer::Things;
use crate::common::cycle;
use lopper_model::answer::{Entry, Written};
use lopper_model::{At, Error, ReadAnswer};

impl ReadAnswer for Tsp {
    fn names(&self) -> &[String] {
        self.names.all()
    }

    fn choice(&self, _: At<State>, city: &str) -> Option<usize> {
        city.parse().ok()
    }

    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        cycle::read(answer, Things { noun: "city", count: self.cities, names: self.names.all() })
    }
}

impl ReadAnswer for Strong {
    fn names(&self) -> &[String] {
        self.tsp.names.all()
    }
}
