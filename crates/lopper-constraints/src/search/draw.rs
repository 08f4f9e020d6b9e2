//! The search of a model in pictures: a card for each variable, with the values that it has left.

use super::{Choice, Labelling, Method, Refusal, State};
use crate::constraint::Relation;
use crate::csp::length;
use crate::store::{Store, Var};
use lopper_model::scene::{Ground, Item, Link, Scene, Spot};
use lopper_model::text::grouped;
use lopper_model::{At, Cell, Describe, Draw};

/// A card lists at most this many characters of a domain.
const MOST_ON_A_CARD: usize = 24;

/// A larger constraint graph could not be read, so its cards stand in rows.
const MOST_IN_A_GRAPH: usize = 14;
const MOST_WIDE_CONSTRAINTS: usize = 8;

/// The row of an array may have this many cards.
const LONGEST_ROW: usize = 16;

impl Labelling {
    pub(super) fn short_domain(&self, var: Var, store: &Store) -> String {
        let text = self.csp.domain(var, &store.runs(var));
        let fits = store.is_fixed(var)
            || store.has_no_holes(var) && !self.csp.has_symbols(var)
            || text.chars().count() <= MOST_ON_A_CARD;
        if fits { text } else { format!("{} values", grouped(store.size(var))) }
    }

    fn place(&self, var: Var) -> Option<usize> {
        self.csp.shown.iter().position(|&it| it == var)
    }

    /// The constraints of two variables or more, with those on the same variables as one. A small
    /// `all_different` is drawn as its pairs.
    fn links(&self, state: &State) -> Option<Vec<Link>> {
        let failed = state.inferred.err().and_then(|it| it.cause.constraint());
        let failed = failed.and_then(|it| match self.method {
            Method::Textbook(_) => Some(self.graph.scopes[it].to_vec()),
            Method::Propagation(_) => self.csp.relations.get(it).map(Relation::scope),
        });
        let failed = failed.unwrap_or_default();
        let mut scopes = Vec::new();
        for relation in
            self.csp.relations.iter().filter(|_| self.csp.shown.len() <= MOST_IN_A_GRAPH)
        {
            let scope = relation.scope();
            match relation {
                Relation::AllDifferent(terms) if terms.len() <= 5 && terms.len() == scope.len() => {
                    scopes.extend(scope.iter().flat_map(|&a| {
                        scope.iter().filter(move |&&b| a < b).map(move |&b| vec![a, b])
                    }));
                }
                _ => scopes.extend((scope.len() > 1).then_some(scope)),
            }
        }
        scopes.sort_unstable();
        scopes.dedup();
        let is_legible = !scopes.is_empty()
            && scopes.iter().filter(|it| it.len() > 2).count() <= MOST_WIDE_CONSTRAINTS;
        is_legible.then(|| {
            scopes.into_iter().map(|places| Link { has_failed: places == failed, places }).collect()
        })
    }

    /// The number of cards in each row. An array keeps its rows.
    fn rows(&self) -> Vec<usize> {
        let count = self.csp.shown.len();
        let (usual, mut rows) = (count.isqrt().max(4) + 1, Vec::new());
        let mut add = |cards: usize, across: usize| {
            rows.extend((0..cards).step_by(across).map(|it| across.min(cards - it)))
        };
        if self.csp.declarations.iter().flat_map(|it| &it.variables).ne(&self.csp.shown) {
            add(count, usual);
            return rows;
        }
        for run in
            self.csp.declarations.chunk_by(|a, b| a.indices.is_empty() && b.indices.is_empty())
        {
            let across =
                run[0].indices.last().map(length).filter(|it| (1..=LONGEST_ROW).contains(it));
            add(run.iter().map(|it| it.variables.len()).sum(), across.unwrap_or(usual));
        }
        rows
    }
}

impl Draw for Labelling {
    fn note(&self, state: &State) -> Option<String> {
        let failure = state.inferred.err()?;
        Some(
            match (
                failure.emptied.and_then(|var| self.csp.names.get(var)),
                self.source(failure.cause),
            ) {
                (Some(name), Some(_)) => format!("{name} has no value left"),
                (_, Some(source)) => format!("line {} fails", source.line),
                _ if failure.cause == crate::store::Cause::CEILING => "nothing better".into(),
                _ => "ruled out".into(),
            },
        )
    }

    fn scene(&self, At { state, .. }: At<State>, _: &[Choice]) -> Option<Scene> {
        let card = |&var: &Var| {
            let name = self.name(var);
            if state.inferred.is_err_and(|it| it.emptied == Some(var)) {
                return Item { name, text: "none".into(), fate: Some((false, "is left".into())) };
            }
            let is_chosen = state
                .path
                .iter()
                .any(|it| it.atom() == Some(crate::store::Atom::equal(var, state.store.min(var))));
            let word = if is_chosen { "assigned" } else { "forced" };
            let fate = (!self.is_open(var, &state.store)).then(|| (true, word.into()));
            Item { name, text: self.short_domain(var, &state.store), fate }
        };
        let items = self.csp.shown.iter().map(card).collect();
        let ground = match self.links(state) {
            Some(links) => Ground::Network { items, links, rows: Vec::new() },
            None => Ground::Network { items, links: Vec::new(), rows: self.rows() },
        };
        Some(Scene { caption: self.why_failed(state).unwrap_or_default(), ..Scene::of(ground) })
    }

    fn spot(&self, at: At<State>, choice: Choice) -> Option<Spot> {
        Some(Spot {
            place: self.place(choice.atom()?.var())?,
            mark: Cell::Chosen(self.value(at, choice)),
        })
    }

    fn conflict(&self, _: At<State>, choice: Choice, refusal: &Refusal) -> Option<usize> {
        let (&Refusal::Breaks(rule), var) = (refusal, choice.atom()?.var()) else { return None };
        self.graph.scopes[rule].iter().copied().find(|&other| other != var)
    }
}
