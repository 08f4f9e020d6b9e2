//! What each choice of a search does to the domains, as plain data for tables and for marking.

use super::{Choice, Heuristic, Labelling, State};
use crate::csp::Csp;
use crate::store::{Cause, Store, Var};
use crate::textbook::{self, Revision};
use lopper::{Event, Problem, Status, Stop};
use lopper_model::text::{joined, listed};
use lopper_model::{Describe, Error, Model, Objective, Request, Want, within};
use std::collections::BTreeSet;
use std::sync::Arc;

const MOST_COLUMNS: usize = 200;

/// Unless the user gives a limit, a table ends after this many tries.
const USUAL_TRIES: u64 = 1000;
const MOST_TRIES: u64 = 20_000;
const MOST_REVISIONS: usize = 20_000;
const MOST_ARCS_LISTED: usize = 20;

/// The root, or a choice that was made.
#[derive(Default)]
pub(crate) struct Step {
    /// The choice in words.
    pub label: String,
    /// The values of each variable that is shown, as ranges.
    pub domains: Vec<Vec<(i64, i64)>>,
    /// Each variable that lost values, with the constraint that took them, cited.
    pub narrowed: Vec<(Var, String)>,
    /// The variables that were left with no value.
    emptied: Vec<Var>,
    /// At a dead end that depends on the order of a queue: the variables that any order could narrow, each with
    /// the values that it had before.
    pub at_stake: Vec<(Var, Vec<(i64, i64)>)>,
    pub note: String,
    /// For each revision by AC-3: the arc, its constraint, the values removed and those left, and the queue.
    pub revisions: Vec<[String; 5]>,
}

pub(crate) struct Steps {
    pub csp: Arc<Csp>,
    pub title: String,
    pub remarks: Vec<String>,
    pub steps: Vec<Step>,
    /// How it ended, in a sentence.
    pub ending: String,
    pub status: Status,
}

struct Recorder<'a> {
    model: &'a Labelling,
    room: usize,
}

impl Recorder<'_> {
    fn arc(&self, textbook::Arc { var, rule }: textbook::Arc) -> String {
        let others = self.model.graph.scopes[rule].iter().copied().filter(|&it| it != var);
        format!("({})", joined([var].into_iter().chain(others).map(|it| self.model.name(it)), ", "))
    }

    fn queue(&self, arcs: impl ExactSizeIterator<Item = textbook::Arc>) -> String {
        let more =
            arcs.len().checked_sub(MOST_ARCS_LISTED + 1).map(|it| format!("and {} more", it + 1));
        let text = joined(arcs.take(MOST_ARCS_LISTED).map(|it| self.arc(it)).chain(more), " ");
        if text.is_empty() { "empty".into() } else { text }
    }

    fn hear(
        &mut self,
        step: &mut Step,
        Revision { arc, before, is_emptied, queue, store }: Revision,
    ) {
        let (model, var) = (self.model, arc.var);
        step.emptied.extend(is_emptied.then_some(var));
        if model.has(Heuristic::Arcs) && self.room > 0 {
            self.room -= 1;
            let removed = before.iter().filter(|&&it| is_emptied || !store.has(var, it));
            let removed = listed(removed.map(|&it| model.csp.written(var, it)), 20);
            let left = if is_emptied { "none".into() } else { model.short_domain(var, store) };
            let line = joined(model.source(Cause::of(arc.rule)).map(|it| it.line), "");
            step.revisions.push([
                self.arc(arc),
                line,
                removed,
                left,
                self.queue(queue.iter().copied()),
            ]);
        }
    }

    /// Puts the queue that AC-3 begins with before its revisions.
    fn begin_queue(&self, step: &mut Step, rules: impl IntoIterator<Item = usize>, store: &Store) {
        if let (super::Method::Textbook(own), false) =
            (&self.model.method, step.revisions.is_empty())
        {
            let queue = self.queue(own.arcs(rules, store).into_iter());
            step.revisions
                .insert(0, [String::new(), String::new(), String::new(), String::new(), queue]);
        }
    }

    /// The variables that constraints join to some, other than through those that are settled.
    fn reach(&self, mut found: Vec<Var>, store: &Store) -> Vec<(Var, Vec<(i64, i64)>)> {
        let (mut seen, mut reached) = (BTreeSet::from_iter(found.clone()), Vec::new());
        while let Some(var) = found.pop() {
            reached.push((var, store.runs(var)));
            let near = self.model.graph.neighbours(var).into_iter();
            found.extend(near.filter(|&it| !store.is_assigned(it) && seen.insert(it)));
        }
        reached
    }

    /// Makes a choice again on a copy, to see what its inference does.
    fn rehearse(&mut self, parent: &State, choice: Choice) -> Step {
        let model = Labelling {
            heuristics: self.model.heuristics.but(Heuristic::Backjump),
            ..self.model.clone()
        };
        let (mut trial, mut step) =
            (parent.clone(), Step { label: model.statement(choice), ..Step::default() });
        trial.store.journal = Some(Vec::new());
        model.make(&mut trial, choice, None, Some(&mut |it| self.hear(&mut step, it)));
        let touched = choice.atom().map_or(&[][..], |it| &model.graph.touching[it.var()]);
        self.begin_queue(&mut step, touched.iter().copied(), &trial.store);
        if let Some(atom) = choice.atom().filter(|_| trial.inferred.is_err()) {
            let mut before = parent.store.clone();
            _ = before.apply(atom);
            step.at_stake = self.reach(vec![atom.var()], &before);
        }
        let mut changes = trial.store.journal.take().unwrap_or_default();
        changes.extend(trial.inferred.err().and_then(|it| Some((it.emptied?, it.cause))));
        changes.dedup();
        step.narrowed = changes
            .into_iter()
            .filter(|it| it.1 != Cause::CHOICE)
            .map(|it| (it.0, model.cited(it.1)))
            .collect();
        step
    }

    fn complete(&self, mut step: Step, state: &State) -> Step {
        step.emptied.extend(state.inferred.err().and_then(|it| it.emptied));
        let domain = |var: &Var| {
            if step.emptied.contains(var) { Vec::new() } else { state.store.runs(*var) }
        };
        step.domains = self.model.csp.shown.iter().map(domain).collect();
        step.at_stake.retain(|_| state.inferred.is_err() && self.model.has_a_queue());
        if let Some(why) = self.model.why_failed(state) {
            step.note += &format!("Dead end: {why}.");
        } else if self.model.is_solution(state) {
            step.note += "A solution.";
        }
        step
    }
}

impl Labelling {
    /// The steps of its search. If it has been given its choices, they end with the last of those.
    pub fn steps(&self, request: &Request) -> Result<Steps, Error> {
        within(self.csp.shown.len(), MOST_COLUMNS, "variables in a table")?;
        if !request.backtracks() {
            return Err(Error::Input("a table of domains needs the order dfs, and pruning".into()));
        }
        let model =
            &self.last_attempt().filter(|_| self.given.is_empty()).unwrap_or_else(|| self.clone());
        let mut recorder = Recorder { model, room: MOST_REVISIONS };
        let mut next = Step { label: "Start".into(), ..Step::default() };
        if model.root.inferred.is_err() && !model.csp.is_flat {
            let bound =
                model.csp.shown.iter().copied().filter(|&it| !model.graph.touching[it].is_empty());
            next.at_stake = recorder.reach(bound.collect(), &model.csp.domains);
        }
        if let super::Method::Textbook(rules) = &model.method {
            let _ = model.infer(
                rules,
                None,
                &mut model.csp.domains.clone(),
                Some(&mut |it| recorder.hear(&mut next, it)),
            );
            recorder.begin_queue(&mut next, rules.all(), &model.csp.domains);
        }
        let node_limit = match request.node_limit {
            _ if !model.given.is_empty() => model.given.len() as u64,
            u64::MAX => USUAL_TRIES,
            limit => limit.min(MOST_TRIES),
        };
        let (mut steps, mut undone, mut refused) = (Vec::new(), Vec::new(), None);
        let mut has_jumped = false;
        let search = Request { node_limit, ..*request }.set_up_for(model, Objective::Minimise)?;
        let search = search.observe(|state, event| match event {
            Event::Tried { choice, refusal: None, .. } => {
                next = recorder.rehearse(state, choice);
                if !undone.is_empty() {
                    let how = if std::mem::take(&mut has_jumped) {
                        "a jump back over"
                    } else {
                        "undoing"
                    };
                    next.note = format!("After {how} {}. ", listed(undone.drain(..), 4));
                }
            }
            Event::Tried { choice, refusal: Some(why), .. } => {
                let why = model.refusal(lopper_model::At { state, depth: 0, base: 1 }, choice, why);
                refused = Some(format!("{} is refused: {why}.", model.statement(choice)));
            }
            Event::Entered { .. } => {
                steps.push(recorder.complete(std::mem::take(&mut next), state))
            }
            Event::Skipped => has_jumped = true,
            Event::Undone { choice, .. } => undone.push(model.statement(choice)),
            _ => {}
        });
        let report = if request.want == Want::First && !model.optimises {
            search.first()
        } else {
            search.last()
        };
        let (status, ending) = match (report.status, model.given.get(steps.len() - 1)) {
            (Status::Stopped(stop), _) if stop != Stop::Nodes || model.given.is_empty() => {
                (report.status, format!("Stopped by {stop}."))
            }
            (_, Some(&unmade)) => {
                let too_late = || {
                    format!("The dead end comes before {}.", model.statement(Choice::Guess(unmade)))
                };
                (Status::Solved, refused.unwrap_or_else(too_late))
            }
            _ if !model.given.is_empty() => (Status::Solved, String::new()),
            (Status::Impossible, _) => (report.status, "There is no solution.".into()),
            _ => (report.status, String::new()),
        };
        let ending = if recorder.room == 0 {
            format!("{ending} Later revisions are left out.")
        } else {
            ending
        };
        let overview = model.overview();
        Ok(Steps {
            csp: model.csp.clone(),
            title: overview.title,
            remarks: overview.remarks,
            steps,
            ending,
            status,
        })
    }

    /// Whether the order of its variables or values is its own choice.
    pub fn reorders(&self) -> bool {
        [Heuristic::Fewest, Heuristic::Degree, Heuristic::LeastConstraining, Heuristic::Restarts]
            .into_iter()
            .any(|it| self.has(it))
    }

    /// Whether the domains at a dead end depend on the order of a queue.
    fn has_a_queue(&self) -> bool {
        self.has(Heuristic::Arcs) || self.has(Heuristic::Bounds)
    }
}
