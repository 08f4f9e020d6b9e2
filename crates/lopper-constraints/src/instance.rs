//! A model that has been read, and the searches of it.

use crate::csp::Csp;
use crate::flatzinc::{self, Flat, OpenEnded};
use crate::language;
use crate::min_conflicts::MinConflicts;
use crate::search::{Heuristic, Labelling, for_solving};
use crate::store::Atom;
use crate::table;
use lopper_model::answer::Verdict;
use lopper_model::input::{self, Fault, Input, TEXT};
use lopper_model::text::{joined, raw_lines};
use lopper_model::{
    AnyModel, Error, Heuristics, IS_THE_PAGE, Instance, IsDue, Loaded, Reading, Request, Sheets,
    Solver, Style, Usage, Want,
};
use std::sync::Arc;

/// The keys of the fields, and of the files that go by their extension.
pub(crate) const ASSIGN: &str = "assign";
pub(crate) const MIN_CONFLICTS: &str = "min-conflicts";
pub(crate) const SEED: &str = "seed";
pub(crate) const FLATZINC: &str = "flatzinc";
pub(crate) const MINIZINC: &str = "minizinc";

struct Constraints {
    csp: Arc<Csp>,
    flat: Option<Flat>,
    given: Vec<Atom>,
    /// The seed of a local search, if one was asked for.
    walks: Option<u64>,
}

fn refused<T>(field: &'static str, why: &str) -> Result<T, Fault> {
    Err(Fault { field, error: Error::Input(why.into()) })
}

/// A comma between brackets is part of a name.
fn assignments(text: &str, csp: &Csp) -> Result<Vec<Atom>, Error> {
    let mut depth = 0;
    let ends_one = |character: char| {
        depth += i32::from(character == '[') - i32::from(character == ']');
        depth == 0 && ",;".contains(character)
    };
    let mut given: Vec<Atom> = Vec::new();
    for text in text.split(ends_one).filter(|it| !it.trim().is_empty()) {
        let atom = csp.assignment(text).map_err(Error::Input)?;
        if given.iter().any(|it| it.var() == atom.var()) {
            return Err(Error::Input(format!("{} is assigned twice", csp.names[atom.var()])));
        }
        given.push(atom);
    }
    Ok(given)
}

pub(crate) fn load(input: &Input) -> Result<Loaded, Fault> {
    let has = |key: &str| input.0.contains_key(key);
    let flat_key = if has(FLATZINC) {
        Some(FLATZINC)
    } else {
        flatzinc::is_like(input.get(TEXT)).then_some(TEXT)
    };
    let (csp, flat, warnings) = match flat_key {
        _ if has(MINIZINC) => {
            return refused(
                MINIZINC,
                "MiniZinc must flatten this first; lopper minizinc DIR says how",
            );
        }
        Some(key) if IS_THE_PAGE => {
            return refused(key, "this is FlatZinc, which only the command line reads");
        }
        Some(_) if has(language::SET) => {
            return refused(language::SET, "FlatZinc has no let to replace");
        }
        Some(field) => {
            let flat = Flat::read(input.get(field)).map_err(|error| Fault { field, error })?;
            let warnings = Fault::each(field, flat.warnings.clone());
            (flat.csp.clone(), Some(flat), warnings)
        }
        None => language::read(input).map(|(csp, warnings)| (Arc::new(csp), None, warnings))?,
    };
    let walks = has(MIN_CONFLICTS).then_some(input.optional(SEED, input::seed)?.unwrap_or(1));
    if walks.is_some() && (csp.is_flat || csp.objective.is_some()) {
        return refused(
            MIN_CONFLICTS,
            "it needs a model in lopper's own language, with no objective",
        );
    }
    let given = input.optional(ASSIGN, |text| assignments(text, &csp))?.unwrap_or_default();
    let how =
        format!("{} of {}", if csp.is_flat { "FlatZinc" } else { "a model" }, csp.description());
    Ok(Reading { value: Constraints { csp, flat, given, walks }, how, warnings }.boxed())
}

pub(crate) fn vet(
    input: &Input,
    Usage { style, request, .. }: &Usage,
) -> Result<Vec<String>, Error> {
    let is_plain = style.is_none() && request.want == Want::First && request.backtracks();
    let why = "--min-conflicts looks for one solution, and has no tree; leave out --all, --count, --unique, --order, --heuristics and --no-prune";
    if input.0.contains_key(MIN_CONFLICTS) && !is_plain {
        Err(Error::Input(why.into()))
    } else {
        Ok(Vec::new())
    }
}

impl Constraints {
    /// A flattened model means little without its propagators, so it always has those. With no heuristics, it has
    /// the search that it asks for.
    fn search(&self, heuristics: Heuristics) -> Result<Labelling, Error> {
        let search = match self.flat.as_ref().filter(|_| !IS_THE_PAGE) {
            Some(flat) => flat.clone().search(Some(heuristics).filter(|it| !it.is_empty())),
            None => Labelling::new(&self.csp, heuristics)?,
        };
        Ok(search.given(&self.given))
    }

    /// With no inference there would be nothing in the table.
    fn tabulated(&self, style: Option<Style>) -> Result<Labelling, Error> {
        let usual = if self.csp.is_flat {
            Heuristics::default()
        } else {
            Heuristic::ALL.named("forward")?
        };
        self.search(style.map_or(usual, |it| it.heuristics))
    }
}

impl Instance for Constraints {
    fn model(&self, style: Style, _: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        Ok(Box::new(self.search(style.heuristics)?))
    }

    fn strongest(&self, _: Want, _: Heuristics, _: IsDue) -> Result<Box<dyn Solver>, Error> {
        Ok(match self.walks.filter(|_| !IS_THE_PAGE) {
            Some(seed) => Box::new(MinConflicts { csp: self.csp.clone(), seed }),
            None if !IS_THE_PAGE && self.flat.as_ref().is_some_and(|it| it.is_open_ended) => {
                Box::new(OpenEnded(self.search(Heuristics::default())?))
            }
            None => Box::new(self.search(if self.csp.is_flat {
                Heuristics::default()
            } else {
                for_solving()
            })?),
        })
    }

    fn model_to_mark(&self, style: Style) -> Result<Box<dyn AnyModel>, Error> {
        let why = match () {
            _ if self.csp.is_flat => {
                "a solution of FlatZinc cannot be marked; give it to MiniZinc as data, beside the model"
            }
            _ if !self.given.is_empty() => "--assign is not for marking a solution; leave it out",
            _ => return self.model(style, &|| false),
        };
        Err(Error::Input(why.into()))
    }

    fn domains(&self, style: Option<Style>, request: &Request) -> Option<Result<Sheets, Error>> {
        (!IS_THE_PAGE).then(|| self.tabulated(style)?.steps(request).map(table::sheets))
    }

    fn mark_domains(
        &self,
        answer: &str,
        style: Option<Style>,
        request: &Request,
    ) -> Option<Result<Verdict, Error>> {
        (!IS_THE_PAGE).then(|| {
            table::mark(answer, self.tabulated(style)?, &self.csp, !self.given.is_empty(), request)
        })
    }

    fn is_for_the_page(&self) -> bool {
        !self.csp.is_flat
    }

    /// A line that held only a comment stays, as reasons give the numbers of lines.
    fn essentials(&self, input: &Input) -> Input {
        let lines = raw_lines(input.get(TEXT))
            .map(|it| it.split('#').next().unwrap_or_default().trim_end());
        input.clone().with(TEXT, joined(lines, "\n").trim_end())
    }
}
