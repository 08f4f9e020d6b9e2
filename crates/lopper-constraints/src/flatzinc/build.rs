//! Turns what a FlatZinc file says into propagators, a plan of search, and names for what is shown.

use super::annotations::Asked;
use super::poster::Poster;
use super::syntax::{Constraint, Model, Value, Variable};
use crate::csp::{Csp, Declaration, Objective, Source, item_name};
use crate::expression::Expression;
use crate::network::Builder;
use crate::plan::Compiled;
use crate::store::{Cause, Side, Var};
use lopper_model::Error;
use lopper_model::text::quoted;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// What flattening begins its own names with.
const MADE_UP: &str = "X_INTRODUCED";

fn representative(parents: &mut [usize], mut place: usize) -> usize {
    while parents[place] != place {
        parents[place] = parents[parents[place]];
        place = parents[place];
    }
    place
}

/// Gives one variable to the declarations that a constraint only says are equal.
fn declare(model: &Model) -> Poster {
    let mut parents = Vec::from_iter(0..model.variables.len());
    for Constraint { call, .. } in &model.constraints {
        if let ("bool2int" | "bool_eq" | "int_eq", &[Value::Variable(a), Value::Variable(b)]) =
            (call.name, &call.arguments[..])
        {
            let (a, b) = (representative(&mut parents, a), representative(&mut parents, b));
            parents[a.max(b)] = a.min(b);
        }
    }
    let (mut builder, mut variables) = (Builder::default(), Vec::with_capacity(parents.len()));
    for (place, Variable { domain, .. }) in model.variables.iter().enumerate() {
        let bounds = domain.0.first().zip(domain.0.last()).map_or((0, 0), |it| (it.0.0, it.1.1));
        let known = variables.get(representative(&mut parents, place)).copied();
        variables.push(known.unwrap_or_else(|| builder.store.add(bounds.0, bounds.1)));
    }
    Poster { builder, variables, counts: Default::default() }
}

/// The variables of a list, each once.
fn once(variables: impl IntoIterator<Item = Var>, is_taken: &mut [bool]) -> Vec<Var> {
    variables
        .into_iter()
        .filter(|&var| is_taken.get_mut(var).is_some_and(|it| !std::mem::replace(it, true)))
        .collect()
}

/// The best name of each variable: one that is printed, or else one that the user wrote.
fn names(model: &Model, variables: &[Var], count: usize) -> Vec<String> {
    let mut names = vec![String::new(); count];
    let mut offer = |place: usize, name: &dyn Fn() -> String| {
        if names[variables[place]].is_empty() {
            names[variables[place]] = name();
        }
    };
    for is_output in [true, false] {
        for named in model
            .named
            .iter()
            .filter(|it| it.is_output == is_output && !it.name.starts_with(MADE_UP))
        {
            for (item, value) in named.items.iter().enumerate() {
                if let Value::Variable(place) = value {
                    offer(*place, &|| item_name(named.name, &named.indices, item));
                }
            }
        }
    }
    for is_made_up in [false, true] {
        let own = model
            .variables
            .iter()
            .enumerate()
            .filter(|it| it.1.name.starts_with(MADE_UP) == is_made_up);
        own.for_each(|(place, variable)| offer(place, &|| variable.name.into()));
    }
    names
}

/// Posts each constraint, and each domain that is more than two bounds.
fn post(model: &Model, poster: &mut Poster) -> Result<Vec<Source>, Error> {
    let (mut sources, mut texts) =
        (Vec::with_capacity(model.constraints.len()), FxHashMap::<&str, Arc<str>>::default());
    let mut begin = |builder: &mut Builder, line: usize, text| {
        builder.store.cause = Cause::of(sources.len());
        sources.push(Source {
            line,
            text: texts.entry(text).or_insert_with(|| text.into()).clone(),
            indices: String::new(),
        });
    };
    let truth = poster.builder.truth();
    for (Variable { domain, line, .. }, &var) in model.variables.iter().zip(&poster.variables) {
        let (min, max) = poster.builder.store.bounds(var);
        if !matches!(domain.0[..], [(low, high)] if low <= min && max <= high) {
            poster.builder.store.cause = Cause::CHOICE;
            if domain.0.is_empty() || max - min >= crate::store::WIDEST_BIT_SET {
                begin(&mut poster.builder, *line, "a domain");
            }
            poster.builder.member(truth, var, domain);
        }
    }
    for constraint @ Constraint { call, line, .. } in &model.constraints {
        begin(&mut poster.builder, *line, call.name);
        let fits = |poster: &Poster| {
            (!poster.builder.overflows)
                .then_some(())
                .ok_or("has numbers that are too large; give its variables bounds".into())
        };
        poster
            .post(constraint)
            .and_then(|()| fits(poster))
            .map_err(|why| Error::Line(*line, format!("{} {why}", quoted(call.name))))?;
    }
    poster.post_counts();
    Ok(sources)
}

/// The model, its propagators, and any warnings.
pub(super) fn build(model: &Model) -> Result<(Csp, Compiled, Vec<String>), Error> {
    let mut poster = declare(model);
    let count = poster.builder.store.variables().end;
    let sources = post(model, &mut poster)?;
    let in_solve = |why: String| Error::Line(model.last_line, format!("the solve item {why}"));
    let mut asked = Asked::default();
    model.annotations.iter().try_for_each(|it| asked.add(it, &mut poster)).map_err(in_solve)?;
    let objective = model
        .objective
        .as_ref()
        .map(|(value, is_maximised)| Ok((poster.var(value)?, *is_maximised)));
    let objective = objective.transpose().map_err(in_solve)?;

    let mut declarations = Vec::new();
    for named in model.named.iter().filter(|it| it.is_output) {
        let variables = poster.vars(&Value::Array(named.items.clone()));
        let variables =
            variables.map_err(|why| Error::Input(format!("{} {why}", quoted(named.name))))?;
        declarations.push(Declaration {
            name: named.name.into(),
            variables,
            indices: named.indices.clone(),
            is_boolean: named.is_boolean,
        });
    }
    let printed = || declarations.iter().flat_map(|it| it.variables.iter().copied());
    let searched = || asked.phases.iter().flat_map(|it| it.variables.iter().copied());
    let declared = || model.variables.iter().zip(poster.variables.iter().copied());
    let is_taken = &mut vec![false; count];
    let own = declared().filter(|it| !it.0.is_introduced).map(|it| it.1);
    let own =
        once(own.chain(printed()).chain(searched()).chain(objective.map(|it| it.0)), is_taken);
    let is_loose = declared().any(|it| !it.0.is_defined && !is_taken[it.1])
        || model.constraints.iter().any(|it| it.call.name.ends_with("_imp"));
    let hidden = once(0..count, is_taken);

    let names = names(model, &poster.variables, count);
    let shown = once(printed().chain(searched()), &mut vec![false; count]);
    let cost = objective.map(|(var, is_maximised)| Side::of(var).negated_if(is_maximised));
    let objective = objective.map(|(var, is_maximised)| Objective {
        cost: Expression::sum([(if is_maximised { -1 } else { 1 }, Expression::Variable(var))], 0),
        is_maximised,
    });
    let csp =
        Csp { declarations, names, shown, sources, objective, is_flat: true, ..Csp::default() };
    let Asked { phases, restarts: asks_for_restarts, hints, warnings } = asked;
    Ok((
        csp,
        Compiled {
            built: poster.builder.finish(),
            cost,
            phases,
            asks_for_restarts,
            hints,
            own,
            hidden,
            is_loose,
        },
        warnings,
    ))
}
