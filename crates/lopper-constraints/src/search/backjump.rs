//! Conflict sets, for Prosser's backjumping. Each variable carries the choices that have cost it values.

use super::{Labelling, Method, State};
use crate::graph::Graph;
use crate::store::{Atom, Cause, Sign, Store, Var};
use lopper::{Blame, Conflicts, Kept, Problem};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Blames {
    of: BTreeMap<Var, Blame>,
    /// Each change to those, with the depth of its choice and what was there before.
    trail: Vec<(usize, Var, Option<Blame>)>,
    conflicts: Kept<Conflicts>,
}

impl Blames {
    fn of(&self, var: Var) -> Blame {
        self.of.get(&var).copied().unwrap_or_default()
    }

    /// The choices without which a constraint would not have done what it did.
    fn behind(&self, cause: Cause, graph: &Graph) -> Blame {
        let of_scope = |it: usize| {
            graph.scopes[it].iter().fold(Blame::default(), |all, &var| all | self.of(var))
        };
        cause.constraint().map_or(Blame::ALL, of_scope)
    }

    fn set(&mut self, var: Var, blame: Blame, depth: usize) {
        self.trail.push((depth, var, self.of.insert(var, blame)));
    }

    /// Follows the changes that a choice has led to, in the store's journal.
    pub fn trace(&mut self, store: &mut Store, graph: &Graph, choice: Option<Atom>, depth: usize) {
        if let Some(atom) = choice {
            let earlier =
                if atom.sign == Sign::Equal { Blame::default() } else { self.of(atom.var()) };
            self.set(atom.var(), earlier | Blame::of(depth), depth);
        }
        for (var, cause) in
            store.journal.iter_mut().flat_map(|it| it.drain(..)).filter(|it| it.1 != Cause::CHOICE)
        {
            self.set(var, self.of(var) | self.behind(cause, graph), depth);
        }
    }

    #[inline]
    pub fn undo(&mut self, depth: usize) {
        while let Some((_, var, before)) = self.trail.pop_if(|it| it.0 >= depth) {
            match before {
                Some(blame) => self.of.insert(var, blame),
                None => self.of.remove(&var),
            };
        }
    }
}

impl Labelling {
    /// The choices that ruled out the values of a node's variable, or that made it fail.
    fn blame(&self, state: &State) -> Blame {
        let State { store, blames, inferred, path, .. } = state;
        let var = match (inferred, self.next_variable(state)) {
            (Err(failure), _) => return blames.behind(failure.cause, &self.graph),
            (Ok(true), Some((var, _)))
                if path.len() >= self.given.len() && !*state.has_just_solved =>
            {
                var
            }
            _ => return Blame::ALL,
        };
        let Method::Textbook(rules) = &self.method else { return blames.of(var) };
        let values =
            self.candidates(state).filter_map(|it| it.atom()).filter(|it| it.sign == Sign::Equal);
        let broken = values.filter_map(|it| rules.broken_by(var, it.value, store));
        broken.fold(blames.of(var), |all, rule| all | blames.behind(Cause::of(rule), &self.graph))
    }

    pub(super) fn jumps(&self, state: &mut State) -> bool {
        let mut conflicts = std::mem::take(&mut state.blames.conflicts);
        let jumps = conflicts.backjumps(state.path.len(), || self.blame(state));
        state.blames.conflicts = conflicts;
        jumps
    }
}
