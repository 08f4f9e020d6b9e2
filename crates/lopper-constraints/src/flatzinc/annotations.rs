//! The search that a model asks for.

use super::poster::{Posted, Poster, integers, items};
use super::syntax::{Call, Value};
use crate::plan::{Phase, Pick, Point, Split};
use crate::store::Var;
use lopper_model::text::quoted;

#[derive(Default)]
pub(super) struct Asked {
    pub phases: Vec<Phase>,
    pub restarts: bool,
    pub hints: Vec<(Var, i64)>,
    pub warnings: Vec<String>,
}

fn pick(name: &str) -> Option<Pick> {
    Some(match name {
        "input_order" => Pick::First,
        "first_fail" => Pick::FewestValues,
        "anti_first_fail" => Pick::MostValues,
        "smallest" => Pick::LeastMin,
        "largest" => Pick::GreatestMax,
        "occurrence" => Pick::MostConstraints,
        "most_constrained" => Pick::MostConstrained,
        "max_regret" => Pick::GreatestRegret,
        "dom_w_deg" => Pick::Free,
        _ => return None,
    })
}

fn split(name: &str) -> Option<Split> {
    Some(match name {
        "indomain" => Split::Each,
        "indomain_min" => Split::Try(Point::Min),
        "indomain_max" => Split::Try(Point::Max),
        "indomain_median" => Split::Try(Point::Median),
        "indomain_middle" => Split::Try(Point::Middle),
        "indomain_random" => Split::Try(Point::Random),
        "outdomain_min" => Split::Avoid(Point::Min),
        "outdomain_max" => Split::Avoid(Point::Max),
        "outdomain_median" => Split::Avoid(Point::Median),
        "outdomain_random" => Split::Avoid(Point::Random),
        "indomain_split" => Split::LowerHalf,
        "indomain_reverse_split" => Split::UpperHalf,
        "indomain_interval" => Split::FirstRun,
        _ => return None,
    })
}

impl Asked {
    fn ignore(&mut self, name: &str) {
        let warning = format!(
            "the annotation {} is not known, so lopper makes its own choice there",
            quoted(name)
        );
        self.warnings.extend((!self.warnings.contains(&warning)).then_some(warning));
    }

    fn rule<T>(&mut self, value: &Value, known: fn(&str) -> Option<T>) -> Option<T> {
        let name = value.call().map_or("", |it| it.name);
        known(name).or_else(|| {
            self.ignore(name);
            None
        })
    }

    pub fn add(&mut self, annotation: &Value, poster: &mut Poster) -> Posted {
        let Some(Call { name, arguments }) = annotation.call() else { return Ok(()) };
        match (*name, &arguments[..]) {
            ("seq_search" | "warm_start_array", [parts]) => {
                items(parts)?.iter().try_for_each(|it| self.add(it, poster))?
            }
            ("int_search" | "bool_search", [variables, picks, splits, ..]) => {
                let (picked, split) =
                    (self.rule(picks, pick), self.rule(splits, split).unwrap_or(Split::Free));
                // Weights change the order only at a restart.
                self.restarts |= picked == Some(Pick::Free);
                self.phases.push(Phase {
                    variables: poster.vars(variables)?,
                    pick: picked.unwrap_or(Pick::Free),
                    split,
                });
            }
            ("warm_start", [variables, values]) => {
                self.hints.extend(poster.vars(variables)?.into_iter().zip(integers(values)?))
            }
            (
                "restart_constant"
                | "restart_linear"
                | "restart_geometric"
                | "restart_luby"
                | "relax_and_reconstruct",
                _,
            ) => self.restarts = true,
            ("restart_none", _) => {}
            _ => self.ignore(name),
        }
        Ok(())
    }
}
