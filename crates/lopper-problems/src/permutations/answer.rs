//! A learner's permutation is a plain tuple, so it is read in the default way.

use super::Permutations;
use lopper_model::ReadAnswer;

impl ReadAnswer for Permutations {}
