//! The search of a model, in words.

use super::{Choice, Labelling, Method, Refusal, State};
use crate::csp::{Declaration, Source};
use crate::network::Precedence;
use crate::store::{Atom, Cause, Sign, Store, Var};
use lopper::{Cost, Problem, Solution};
use lopper_model::text::joined;
use lopper_model::{At, Describe, Overview, Present, Script};
use serde_json::Value;

impl Labelling {
    /// Where a rule or a propagator comes from.
    pub(super) fn source(&self, cause: Cause) -> Option<&Source> {
        Some(
            &self.csp.sources[match &self.method {
                Method::Textbook(rules) => rules.constraint(cause.constraint()?),
                Method::Propagation(_) => cause.constraint()?,
            }],
        )
    }

    pub(super) fn cited(&self, cause: Cause) -> String {
        let Some(Source { line, text, indices }) = self.source(cause) else {
            return match cause {
                Cause::CEILING => "the need for a better solution",
                Cause::NOGOOD => "what was ruled out before a restart",
                Cause::MACHINE => "the need to do some tasks one at a time",
                _ => "the choice",
            }
            .into();
        };
        let comma = if indices.is_empty() { "" } else { ", with " };
        format!("line {line} ({text}{comma}{indices})")
    }

    pub(super) fn why_failed(&self, state: &State) -> Option<String> {
        let failure = state.inferred.err()?;
        Some(match failure.emptied.and_then(|var| self.csp.names.get(var)) {
            Some(name) => format!("{} leaves {name} no value", self.cited(failure.cause)),
            None => format!("{} cannot hold", self.cited(failure.cause)),
        })
    }

    /// The order of two variables that one stands for, if the solver has added it.
    fn order(&self, var: Var) -> Option<&Precedence> {
        let Method::Propagation(own) = &self.method else { return None };
        own.precedences
            .iter()
            .filter(|_| var >= self.csp.names.len())
            .find(|it| it.literal.0.var() == var)
    }

    fn order_in_words(&self, order: &Precedence, sign: &str) -> String {
        let gap = if order.gap == 0 {
            String::new()
        } else {
            format!(" {} {}", if order.gap < 0 { '−' } else { '+' }, order.gap.abs())
        };
        format!("{}{gap} {sign} {}", self.name(order.before), self.name(order.after))
    }

    pub(super) fn name(&self, var: Var) -> String {
        let order = || {
            self.order(var)
                .map_or("a part of a constraint".into(), |it| self.order_in_words(it, "≤"))
        };
        self.csp.names.get(var).cloned().unwrap_or_else(order)
    }

    /// The variable that a node's candidates decide.
    pub(super) fn deciding(&self, state: &State) -> Option<Var> {
        Some(self.candidates(state).next()?.atom()?.var())
    }

    /// Whether an atom says that an order holds.
    fn affirms(&self, atom: Atom) -> Option<(&Precedence, bool)> {
        let order = self.order(atom.var())?;
        Some((order, (atom.value == Atom::from(order.literal).value) == (atom.sign == Sign::Equal)))
    }

    pub(super) fn statement(&self, choice: Choice) -> String {
        let Some(atom) = choice.atom() else { return "more propagation".into() };
        if let Some((order, holds)) = self.affirms(atom) {
            return self.order_in_words(order, if holds { "≤" } else { ">" });
        }
        let sign = ["=", "≠", "≤", "≥"][atom.sign as usize];
        format!("{} {sign} {}", self.name(atom.var()), self.csp.written(atom.var(), atom.value))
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
        let how = match self.schedule.is_annotated {
            true => Some("It follows the model's search annotation.".into()),
            false => self.heuristics.remark(),
        };
        let given = joined(self.given.iter().map(|&it| self.statement(Choice::Guess(it))), ", ");
        let given = (!given.is_empty()).then(|| {
            format!("It searches only below {given}, so it says nothing of other values for those.")
        });
        Overview {
            title: format!("A model of {}", self.csp.description()),
            remarks: [ties.into()].into_iter().chain(negated).chain(how).chain(given).collect(),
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
            why_skipped: "its variable is not in the conflict set, so the search jumps back past it",
            ..Overview::default()
        }
    }

    fn variable(&self, At { state, .. }: At<State>) -> String {
        let var = self.deciding(state).or(state.inferred.err().and_then(|it| it.emptied));
        var.map_or("the next variable".into(), |var| self.name(var))
    }

    fn value(&self, _: At<State>, choice: Choice) -> String {
        let Some(atom) = choice.atom() else { return "…".into() };
        let plain = || {
            ["", "≠", "≤", "≥"][atom.sign as usize].to_string()
                + &self.csp.written(atom.var(), atom.value)
        };
        self.affirms(atom).map_or_else(plain, |it| it.1.to_string())
    }

    fn label(&self, _: At<State>, choice: Choice) -> String {
        self.statement(choice)
    }

    fn refusal(&self, at: At<State>, choice: Choice, refusal: &Refusal) -> String {
        match *refusal {
            Refusal::NotInDomain => {
                format!(
                    "its values are {}",
                    joined(
                        choice.atom().map(|it| self.short_domain(it.var(), &at.state.store)),
                        ""
                    )
                )
            }
            Refusal::Breaks(rule) => format!("it breaks {}", self.cited(Cause::of(rule))),
            Refusal::Repeats => "it could only repeat the last solution".into(),
        }
    }
}

/// An item of FlatZinc's output.
fn assignment(declaration: &Declaration, solution: &Store) -> String {
    let Declaration { name, variables, indices, is_boolean } = declaration;
    let value = |&var: &Var| {
        if *is_boolean {
            (solution.min(var) == 1).to_string()
        } else {
            solution.min(var).to_string()
        }
    };
    let (values, ranges) = (
        joined(variables.iter().map(value), ", "),
        joined(indices.iter().map(|it| format!("{}..{}", it.0, it.1)), ", "),
    );
    match indices.len() {
        0 => format!("{name} = {values};"),
        dimensions => format!("{name} = array{dimensions}d({ranges}, [{values}]);"),
    }
}

impl Present for Labelling {
    fn json(&self, solution: &Solution<Self>) -> Value {
        let member = |it: &Declaration| (it.name.clone(), self.csp.json(it, &solution.state.store));
        Value::Object(self.csp.declarations.iter().map(member).collect())
    }

    /// Single variables share a line, and each array has its own. FlatZinc has a form of its own.
    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        let (declarations, store) = (&self.csp.declarations, &solution.state.store);
        if self.csp.is_flat && !lopper_model::IS_THE_PAGE {
            return Some(joined(declarations.iter().map(|it| assignment(it, store)), "\n"));
        }
        let lines = declarations.chunk_by(|a, b| a.indices.is_empty() && b.indices.is_empty());
        let line =
            |all: &[Declaration]| joined(all.iter().map(|it| self.equation(it, store, true)), ", ");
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
