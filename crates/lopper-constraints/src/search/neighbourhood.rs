//! The neighbourhoods of a solution: some variables are freed, and the rest keep their values or their order.

use super::variables::Schedule;
use super::{Choice, Labelling, Method, Propagation, State};
use crate::store::{Atom, Store, Var};
use fastrand::Rng;
use lopper::{Improve, Problem, Solution};
use std::sync::Arc;

impl Labelling {
    /// For each variable, whether it is freed. Those that are have something in common, or nothing, by turns.
    fn freed(&self, best: &Store, share: f64, random: &mut Rng) -> Vec<bool> {
        let mut decisions = self.schedule.decisions.clone();
        decisions.retain(|&var| !self.root.store.is_fixed(var));
        let mut is_freed = vec![false; best.variables().end];
        let wanted = ((share * decisions.len() as f64).ceil() as usize).min(decisions.len());
        let runs = match random.u8(..4) {
            _ if wanted == 0 => return is_freed,
            0 => return self.connected(&decisions, wanted, random),
            1 => wanted,
            2 => random.usize(1..=3),
            _ => {
                decisions.sort_by_key(|&var| best.min(var));
                random.usize(1..=2)
            }
        };
        for _ in 0..runs {
            let run = decisions.iter().cycle().skip(random.usize(..decisions.len()));
            run.take(wanted.div_ceil(runs)).for_each(|&var| is_freed[var] = true);
        }
        is_freed
    }

    /// Frees variables that share constraints.
    fn connected(&self, decisions: &[Var], mut wanted: usize, random: &mut Rng) -> Vec<bool> {
        let (mut is_freed, mut is_decision) =
            (vec![false; self.graph.touching.len()], vec![false; self.graph.touching.len()]);
        decisions.iter().for_each(|&var| is_decision[var] = true);
        let mut reached = Vec::new();
        for _ in 0..50 * wanted {
            let near = random
                .choice(&reached)
                .and_then(|&var: &Var| random.choice(&self.graph.touching[var]));
            let Some(&var) = random.choice(near.map_or(decisions, |&it| &self.graph.scopes[it]))
            else {
                break;
            };
            if wanted > 0 && !std::mem::replace(&mut is_freed[var], true) {
                reached.push(var);
                wanted -= usize::from(is_decision[var]);
            }
        }
        is_freed
    }

    /// Imposes those of the atoms that can hold. Many at once are quicker, so it halves them only after a failure.
    fn keep(&self, own: &Propagation, atoms: &[Atom], state: &mut State) {
        let is_open = |it: &&Atom| !state.store.entails(**it) && !state.store.entails(!**it);
        let atoms = Vec::from_iter(atoms.iter().filter(is_open).copied());
        if atoms.is_empty() || state.inferred.is_err() {
            return;
        }
        let undo = state.open_level();
        state.path.push(Choice::Resume);
        let imposed = atoms.iter().try_for_each(|&atom| state.store.apply(atom));
        let inferred = imposed
            .map_err(|it| state.store.failure(it))
            .and_then(|()| self.propagate(own, Choice::Resume, None, state));
        self.settle(state, inferred);
        if state.inferred.is_err() {
            self.undo(state, Choice::Resume, undo);
            if atoms.len() > 1 {
                atoms.chunks(atoms.len().div_ceil(2)).for_each(|half| self.keep(own, half, state));
            }
        }
    }
}

impl Improve for Labelling {
    fn guided(&self, best: &Solution<Self>) -> Self {
        let (mut guided, store) = (self.clone(), &best.state.store);
        let cost = if let Method::Propagation(own) = &self.method {
            own.cost.map(|it| it.var())
        } else {
            None
        };
        let Schedule { order, tasks, .. } = &*self.schedule;
        let kept = order.iter().copied().filter(|&var| Some(var) != cost && !tasks.has(var));
        let values = kept.chain(tasks.orders()).map(|var| (var, store.min(var)));
        guided.learnt.hint(&Vec::from_iter(values));
        (guided.learnt.is_greedy, guided.learnt.has_solution) = (false, true);
        guided
    }

    /// A task keeps its place among the others, and not its time. Whatever would rule out every better solution is
    /// not kept.
    fn neighbourhood(&self, best: &Solution<Self>, share: f64, seed: u64) -> Option<Self> {
        let Method::Propagation(own) = &self.method else { return None };
        let (random, values) = (&mut Rng::with_seed(seed ^ self.seed << 32), &best.state.store);
        let is_freed = self.freed(values, share, random);
        let mut is_timed = vec![false; is_freed.len()];
        let mut kept = Vec::new();
        for order in own.precedences.iter().filter(|it| values.is_true(it.literal)) {
            (is_timed[order.before], is_timed[order.after]) = (true, true);
            kept.extend(
                (!is_freed[order.before] && !is_freed[order.after])
                    .then_some(Atom::from(order.literal)),
            );
        }
        let fixed = self.schedule.decisions.iter().filter(|&&var| !is_freed[var] && !is_timed[var]);
        kept.extend(fixed.map(|&var| Atom::equal(var, values.min(var))));
        random.shuffle(&mut kept);

        let (mut root, ceiling) = (self.start(), Some(best.cost? - 1));
        root.inferred.ok()?;
        self.make(&mut root, Choice::Resume, ceiling, None);
        for &atom in self.given.iter() {
            root.inferred.ok()?;
            self.make(&mut root, Choice::Guess(atom), None, None);
        }
        self.keep(own, &kept, &mut root);
        root.store.forget_levels();
        (root.path, root.blames) = Default::default();
        let schedule =
            Schedule { tasks: self.schedule.tasks.near(&root.store), ..(*self.schedule).clone() };
        Some(Self {
            root: Arc::new(root),
            given: Arc::default(),
            schedule: Arc::new(schedule),
            ..self.guided(best)
        })
    }
}
