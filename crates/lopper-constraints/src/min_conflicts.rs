//! The local search of Minton, Johnston, Philips and Laird. Every variable has a value from the start. At each
//! step, one that is in conflict moves to the value that breaks the fewest constraints.

use crate::csp::Csp;
use crate::search::Labelling;
use crate::store::{Atom, Var};
use crate::textbook::Rules;
use fastrand::Rng;
use lopper::{Progress, Stats, Status, Stop};
use lopper_model::text::{counted, grouped, listed};
use lopper_model::{Deadline, Error, Found, Heuristics, Request, Solver, Summary, Want};
use serde_json::{Value, json};
use std::sync::Arc;

/// It cannot prove that there is no solution, so without a limit it makes only this many steps.
const USUAL_STEPS: u64 = 100_000;

/// Of a larger domain, only this many values are compared, picked at random.
const MOST_COMPARED: i64 = 2000;

/// The steps that are told in words, and in JSON.
const MOST_TOLD: [usize; 2] = [60, 10_000];

/// It starts again if it has not gained in this many steps, and as many more for each variable.
const PATIENCE: [usize; 2] = [50, 10];

pub(crate) struct MinConflicts {
    pub csp: Arc<Csp>,
    pub seed: u64,
}

struct Walk<'a> {
    csp: &'a Csp,
    rules: &'a Rules,
    random: Rng,
    values: Vec<i64>,
    is_broken: Vec<bool>,
    /// For each variable, the number of its rules that are broken.
    conflicts: Vec<usize>,
    broken: usize,
    sentences: Vec<String>,
    steps: Vec<Value>,
}

impl Walk<'_> {
    fn random_value(&mut self, var: Var) -> i64 {
        let (domains, place) = (&self.csp.domains, self.random.i64(0..self.csp.domains.size(var)));
        let listed =
            (!domains.has_no_holes(var)).then(|| domains.values(var).nth(place as usize)).flatten();
        listed.unwrap_or(domains.min(var) + place)
    }

    fn test_again(&mut self, rule: usize) {
        let is_broken = !self.rules.holds(rule, &|var| self.values[var]);
        let change = isize::from(is_broken)
            - isize::from(std::mem::replace(&mut self.is_broken[rule], is_broken));
        self.broken = self.broken.wrapping_add_signed(change);
        for &var in &self.rules.graph.scopes[rule] {
            self.conflicts[var] = self.conflicts[var].wrapping_add_signed(change);
        }
    }

    fn tell(&mut self, sentence: impl Fn(&Self) -> String, step: impl Fn(&Self) -> Value) {
        if self.sentences.len() < MOST_TOLD[0] {
            self.sentences.push(sentence(self));
        }
        if self.steps.len() < MOST_TOLD[1] {
            self.steps.push(step(self));
        }
    }

    fn start(&mut self, opening: &str) {
        self.values = self.csp.domains.variables().map(|var| self.random_value(var)).collect();
        self.rules.all().for_each(|rule| self.test_again(rule));
        let each = |walk: &Self| {
            Vec::from_iter(
                walk.csp
                    .names
                    .iter()
                    .zip(0..)
                    .map(|(name, var)| (name.clone(), walk.csp.written(var, walk.values[var]))),
            )
        };
        self.tell(
            |it| {
                format!(
                    "{opening} at random: {}. That has {}.",
                    listed(each(it).iter().map(|it| format!("{} = {}", it.0, it.1)), 30),
                    counted(it.broken, "conflict")
                )
            },
            |it| json!({"start": Value::from_iter(each(it)), "conflicts": it.broken}),
        );
    }

    fn step(&mut self, number: u64) {
        let in_conflict =
            Vec::from_iter((0..self.values.len()).filter(|&var| self.conflicts[var] > 0));
        let Some(var) = self.random.choice(in_conflict) else { return };
        let (from, before, rules) = (self.values[var], self.conflicts[var], self.rules);
        let mut candidates = match self.csp.domains.size(var) <= MOST_COMPARED {
            true => Vec::from_iter(self.csp.domains.values(var)),
            false => (0..MOST_COMPARED).map(|_| self.random_value(var)).chain([from]).collect(),
        };
        self.random.shuffle(&mut candidates);
        let mut best = (usize::MAX, from);
        for value in candidates {
            self.values[var] = value;
            let broken = rules.graph.touching[var]
                .iter()
                .filter(|&&rule| !rules.holds(rule, &|it| self.values[it]));
            best = std::cmp::min_by_key(best, (broken.take(best.0).count(), value), |it| it.0);
        }
        self.values[var] = best.1;
        rules.graph.touching[var].iter().for_each(|&rule| self.test_again(rule));
        let (name, [from, to]) =
            (&self.csp.names[var], [from, best.1].map(|it| self.csp.written(var, it)));
        let action = if from == to {
            "No value has fewer, and it stays".into()
        } else {
            format!("Move it to {to}, which has {}", best.0)
        };
        self.tell(
            |it| {
                format!(
                    "Step {number}: {name} = {from} has {}. {action}. In all: {}.",
                    counted(before, "conflict"),
                    it.broken
                )
            },
            |it| json!({"variable": name, "from": from, "to": to, "conflicts": it.broken}),
        );
    }

    fn run(&mut self, request: &Request, stats: &mut Stats) -> Result<(), Stop> {
        let is_unlimited = request.node_limit == u64::MAX && request.time_limit.is_none();
        let (deadline, most) = (
            Deadline::after(request.time_limit),
            if is_unlimited { USUAL_STEPS } else { request.node_limit },
        );
        self.start("Start");
        let (mut fewest, mut stale) = (self.broken, 0);
        while self.broken > 0 {
            let mut progress = Progress::default();
            progress.stats = *stats;
            if stats.tried == most {
                return Err(Stop::Nodes);
            } else if deadline.left().is_some_and(|it| it.is_zero()) {
                return Err(Stop::Time);
            } else if request.watch.is_some_and(|watch| watch(progress).is_break()) {
                return Err(Stop::Caller);
            } else if stale > PATIENCE[0] + PATIENCE[1] * self.values.len() {
                self.start("It is stuck, so start again");
                (fewest, stale) = (self.broken, 0);
                continue;
            }
            stats.tried += 1;
            self.step(stats.tried);
            (fewest, stale) =
                if self.broken < fewest { (self.broken, 0) } else { (fewest, stale + 1) };
        }
        Ok(())
    }
}

impl Solver for MinConflicts {
    fn solve(&self, request: &Request, found: Found) -> Result<Summary, Error> {
        let (csp, rules, mut stats) = (&*self.csp, &Rules::new(&self.csp)?, Stats::default());
        let (values, broken, sentences, steps) = Default::default();
        let (is_broken, conflicts) = (vec![false; rules.all().end], vec![0; csp.names.len()]);
        let mut walk = Walk {
            csp,
            rules,
            random: Rng::with_seed(self.seed),
            values,
            is_broken,
            conflicts,
            broken,
            sentences,
            steps,
        };
        let ended = walk.run(request, &mut stats);
        let Walk { values, sentences: mut remarks, steps, .. } = walk;
        if remarks.len() == MOST_TOLD[0] {
            remarks.push(format!(
                "It made {} steps in all. With --json, the first {} are listed.",
                grouped(stats.tried),
                grouped(MOST_TOLD[1])
            ));
        }
        let summary = match ended {
            // The engine makes the same choices, and so tests each of them.
            Ok(()) => {
                let choices = Vec::from_iter(
                    values.into_iter().enumerate().map(|(var, value)| Atom::equal(var, value)),
                );
                let tested = Labelling::new(&self.csp, Heuristics::default())?
                    .given(&choices)
                    .solve(&Request::new(Want::First), found)?;
                Summary::new("min-conflicts", tested.status, tested.count, stats)
            }
            Err(stop) => {
                remarks.push("A local search cannot prove that there is no solution. Without --min-conflicts, lopper can.".into());
                Summary::new("min-conflicts", Status::Stopped(stop), 0, stats)
            }
        };
        Ok(Summary { remarks, details: vec![("steps", steps.into())], ..summary })
    }
}
