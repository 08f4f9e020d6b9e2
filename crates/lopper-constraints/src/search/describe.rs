//! The search of a model, in words and pictures.

use super::{Choice, Labelling, Refusal, State};
use crate::constraint::Source;
use crate::csp::Declaration;
use crate::store::{Store, Var};
use lopper::{Cost, Solution};
use lopper_model::scene::{Ground, Item, Scene, Spot};
use lopper_model::text::{grouped, joined};
use lopper_model::{At, Cell, Describe, Draw, Overview, Present, Script};
use serde_json::Value;

/// A card lists at most this many characters of a domain.
const MOST_ON_A_CARD: usize = 24;

impl Labelling {
    fn cited(&self, constraint: usize) -> String {
        let Source { line, text, indices } = &self.network.constraints[constraint].source;
        let comma = if indices.is_empty() { "" } else { ", with " };
        format!("line {line} ({text}{comma}{indices})")
    }

    /// A domain as its values, with each run of three numbers or more as a range.
    fn domain(&self, var: Var, store: &Store) -> String {
        let (min, max, size) = (store.min(var), store.max(var), store.size(var));
        if size == max - min + 1 && size > 2 && !self.csp.is_symbolic[var] {
            return format!("{min}..{max}");
        }
        let values = Vec::from_iter(store.values(var));
        let run = |run: &[i64]| match run {
            [first, _, .., last] if !self.csp.is_symbolic[var] => format!("{first}..{last}"),
            _ => joined(run.iter().map(|&it| self.csp.written(var, it)), ", "),
        };
        let text = joined(values.chunk_by(|a, b| a + 1 == *b).map(run), ", ");
        if size == 1 || text.chars().count() <= MOST_ON_A_CARD {
            text
        } else {
            format!("{} values", grouped(size))
        }
    }

    fn why_failed(&self, state: &State) -> Option<String> {
        let failure = state.failure?;
        Some(match failure.emptied {
            Some(var) => format!(
                "{} leaves {} no value",
                self.cited(failure.constraint),
                self.csp.names[var]
            ),
            None => format!("{} cannot hold", self.cited(failure.constraint)),
        })
    }

    /// Each row of a grid has a line of its own, if `is_tall`.
    fn equation(&self, declaration: &Declaration, solution: &Store, is_tall: bool) -> String {
        let text =
            self.csp.json(declaration, solution).to_string().replace(',', ", ").replace('"', "");
        let indent = format!("],\n{}[", " ".repeat(declaration.name.chars().count() + 4));
        format!(
            "{} = {}",
            declaration.name,
            if is_tall { text.replace("], [", &indent) } else { text }
        )
    }
}

impl Describe for Labelling {
    fn overview(&self) -> Overview {
        let ties = "Ties go to the variable or the value that was declared first.";
        let negated = self.csp.objective.as_ref().filter(|it| it.is_maximised);
        let negated = negated.map(|_| "A cost is the objective negated.".into());
        Overview {
            title: format!("A model of {}", self.csp.description()),
            remarks: [ties.into()]
                .into_iter()
                .chain(negated)
                .chain(self.heuristics.remark())
                .collect(),
            script: Script {
                name: "assign",
                level: "k",
                done: "every variable has a value",
                each: "value v of the next variable",
                refused: "v breaks a constraint",
                choose: "assign v, and make any inferences",
                undo: "take back v and its inferences",
            },
            routines: ["Backtrack", "Consistent"],
            ..Overview::default()
        }
    }

    fn variable(&self, At { state, .. }: At<State>) -> String {
        let var = self.next_variable(state).or(state.failure.and_then(|it| it.emptied));
        var.map_or("the next variable".into(), |var| self.csp.names[var].clone())
    }

    fn value(&self, _: At<State>, Choice { var, low, high }: Choice) -> String {
        if low == high { self.csp.written(var, low) } else { format!("{low}..{high}") }
    }

    fn attempt(&self, at: At<State>, choice: Choice) -> String {
        let sign = if choice.low == choice.high { "=" } else { "in" };
        format!("{} {sign} {}", self.csp.names[choice.var], self.value(at, choice))
    }

    fn refusal(&self, at: At<State>, choice: Choice, refusal: &Refusal) -> String {
        match *refusal {
            Refusal::NotInDomain => {
                format!("its values are {}", self.domain(choice.var, &at.state.store))
            }
            Refusal::Breaks(constraint, _) => format!("it breaks {}", self.cited(constraint)),
        }
    }
}

impl Draw for Labelling {
    fn note(&self, state: &State) -> Option<String> {
        let failure = state.failure?;
        let line = self.network.constraints[failure.constraint].source.line;
        Some(failure.emptied.map_or(format!("line {line} fails"), |var| {
            format!("{} has no value left", self.csp.names[var])
        }))
    }

    /// A card for each variable, with the values that it has left.
    fn scene(&self, At { state, .. }: At<State>, _: &[Choice]) -> Option<Scene> {
        let card = |var: Var| {
            let name = self.csp.names[var].clone();
            if state.failure.is_some_and(|it| it.emptied == Some(var)) {
                return Item { name, text: "none".into(), fate: Some((false, "is left".into())) };
            }
            let word = if state.store.is_assigned(var) { "assigned" } else { "forced" };
            let fate = (!self.is_open(var, &state.store)).then(|| (true, word.into()));
            Item { name, text: self.domain(var, &state.store), fate }
        };
        let ground =
            Ground::Items { items: state.store.variables().map(card).collect(), gauge: None };
        Some(Scene { caption: self.why_failed(state).unwrap_or_default(), ..Scene::of(ground) })
    }

    fn spot(&self, at: At<State>, choice: Choice) -> Option<Spot> {
        Some(Spot { place: choice.var, mark: Cell::Chosen(self.value(at, choice)) })
    }

    fn conflict(&self, _: At<State>, choice: Choice, refusal: &Refusal) -> Option<usize> {
        match *refusal {
            Refusal::Breaks(_, other) if other != choice.var => Some(other),
            _ => None,
        }
    }
}

impl Present for Labelling {
    fn json(&self, solution: &Solution<Self>) -> Value {
        let member = |it: &Declaration| (it.name.clone(), self.csp.json(it, &solution.state.store));
        Value::Object(self.csp.declarations.iter().map(member).collect())
    }

    /// Single variables share a line, and each array has its own.
    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        let lines = self.csp.declarations.chunk_by(|a, b| a.shape.is_empty() && b.shape.is_empty());
        let line = |all: &[Declaration]| {
            joined(all.iter().map(|it| self.equation(it, &solution.state.store, true)), ", ")
        };
        Some(joined(lines.map(line), "\n"))
    }

    fn answer(&self, at: At<State>, _: &[&str]) -> Option<String> {
        let equations =
            self.csp.declarations.iter().map(|it| self.equation(it, &at.state.store, false));
        Some(format!("({})", joined(equations, ", ")))
    }

    fn worth(&self, cost: Cost) -> String {
        self.csp.worth(cost)
    }
}
