//! The global constraints that lopper takes whole. `library.rs` tells MiniZinc of them.

use super::poster::{Posted, Poster, integer, integers, require_alike, set};
use super::syntax::Value;
use crate::propagators::{Automaton, Ranges, Task};

/// The most pairs of an index and a value in an `inverse`.
const MOST_INVERTED: usize = 25_000_000;

impl Poster {
    fn post_regular(
        &mut self,
        [items, states, symbols, transitions, start, accepting]: &[Value; 6],
    ) -> Posted {
        let (items, states, symbols, start) =
            (self.vars(items)?, integer(states)?, integer(symbols)?, integer(start)?);
        let transitions = &integers(transitions)?;
        let fits = symbols > 0
            && states.checked_mul(symbols) == Some(transitions.len() as i64)
            && (1..=states).contains(&start);
        if !fits || transitions.iter().any(|it| !(0..=states).contains(it)) {
            return Err(
                "needs a start among its states, and a next state or 0 for each state and symbol"
                    .into(),
            );
        }
        self.builder.regular(
            &items,
            &Automaton {
                symbols: symbols as usize,
                transitions,
                start,
                accepting: set(accepting)?,
            },
        );
        Ok(())
    }

    fn post_cardinality(
        &mut self,
        items: &Value,
        values: &Value,
        totals: &[Value],
        is_closed: bool,
    ) -> Posted {
        let (items, values) = (self.vars(items)?, integers(values)?);
        let totals = match totals {
            [least, most] => {
                let (least, most, truth) =
                    (integers(least)?, integers(most)?, self.builder.truth());
                require_alike(&[least.len(), most.len()])?;
                let total = |(least, most)| {
                    let total = self.builder.store.add(0, items.len() as i64);
                    self.builder.member(truth, total, &Ranges::between(least, most));
                    total
                };
                least.into_iter().zip(most).map(total).collect()
            }
            _ => self.vars(&totals[0])?,
        };
        require_alike(&[values.len(), totals.len()])?;
        self.builder.cardinality(&items, &values, &totals, is_closed);
        Ok(())
    }

    /// The counts of one list are stronger and quicker together, so they wait until all are known.
    pub fn post_counts(&mut self) {
        for (items, counts) in std::mem::take(&mut self.counts) {
            let (values, totals): (Vec<_>, Vec<_>) = counts.iter().map(|it| (it.0, it.1)).unzip();
            self.builder.store.cause = counts[0].2;
            self.builder.cardinality(&items, &values, &totals, false);
        }
    }

    /// It returns whether there is such a constraint.
    pub fn post_global(&mut self, name: &str, arguments: &[Value]) -> Posted<bool> {
        let name = name.strip_prefix("fzn_").or(name.strip_prefix("lopper_")).unwrap_or(name);
        match (name, arguments) {
            ("all_different_int", [items]) => {
                let terms = Vec::from_iter(self.vars(items)?.into_iter().map(|var| (var, 0)));
                self.builder.all_different(&terms);
            }
            ("element_int" | "element_bool", [index, first, items, result]) => {
                self.post_element(index, integer(first)?, items, result)?
            }
            ("table_int" | "table_bool", [items, cells]) => {
                let (items, cells) = (self.vars(items)?, integers(cells)?);
                if items.is_empty() || cells.len() % items.len() > 0 {
                    return Err("needs some variables, and rows that have a value for each".into());
                }
                self.builder.table(&items, &cells);
            }
            ("regular", _) if arguments.len() == 6 => {
                arguments.try_into().map_or(Ok(()), |it| self.post_regular(it))?
            }
            ("circuit" | "subcircuit", [successors, first]) => {
                let successors = self.vars(successors)?;
                self.builder.circuit(&successors, integer(first)?, name == "circuit");
            }
            ("inverse", [own, first, other, first_other]) => {
                let (own, other) = (self.vars(own)?, self.vars(other)?);
                if own.len().saturating_mul(other.len()) > MOST_INVERTED {
                    return Err(format!(
                        "may have lists of at most {} items",
                        MOST_INVERTED.isqrt()
                    ));
                }
                self.builder.inverse([(&own, integer(first)?), (&other, integer(first_other)?)]);
            }
            ("cumulative", [starts, durations, demands, capacity]) => {
                let (starts, durations, demands) =
                    (self.vars(starts)?, self.vars(durations)?, self.vars(demands)?);
                require_alike(&[starts.len(), durations.len(), demands.len()])?;
                let task = |it: usize| Task {
                    start: starts[it],
                    duration: durations[it],
                    demand: demands[it],
                };
                let capacity = self.var(capacity)?;
                self.builder.cumulative(&Vec::from_iter((0..starts.len()).map(task)), capacity);
            }
            ("disjunctive", [starts, durations]) => {
                let (starts, durations) = (self.vars(starts)?, self.vars(durations)?);
                require_alike(&[starts.len(), durations.len()])?;
                self.builder.disjunctive(&Vec::from_iter(starts.into_iter().zip(durations)));
            }
            ("count_eq", [items, value, total]) => {
                let (items, [value, total]) = (self.vars(items)?, self.each([value, total])?);
                match self.builder.store.value(value) {
                    Some(value) => self.counts.entry(items).or_default().push((
                        value,
                        total,
                        self.builder.store.cause,
                    )),
                    None => self.builder.count(&items, value, total),
                }
            }
            ("nvalue", [total, items]) => {
                let (total, items) = (self.var(total)?, self.vars(items)?);
                self.builder.variety(&items, total);
            }
            ("global_cardinality" | "global_cardinality_closed", [items, values, _])
            | (
                "global_cardinality_low_up" | "global_cardinality_low_up_closed",
                [items, values, _, _],
            ) => {
                self.post_cardinality(items, values, &arguments[2..], name.ends_with("closed"))?;
            }
            (
                "lex_less_int" | "lex_less_bool" | "lex_lesseq_int" | "lex_lesseq_bool",
                [first, second],
            ) => {
                let (first, second) = (self.vars(first)?, self.vars(second)?);
                self.builder.lexicographic(&first, &second, name.starts_with("lex_less_"));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}
