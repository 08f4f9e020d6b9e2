//! Runs the search that some options show.

use crate::oracle::Searched;
use crate::recording::Recorder;
use crate::{Numbering, Options, Recording, boards, numbering};
use lopper_model::answer::Oracle;
use lopper_model::log::Header;
use lopper_model::text::grouped;
use lopper_model::{Error, Objective, Overview, Request, Watch, Watched, log_search};

/// The search for an optimum that is not shown may try this many candidates.
const UNSEEN_NODES: u64 = 100_000_000;

/// Runs a search and keeps all that happened. At a limit it is cut, and its status says so.
///
/// # Errors
/// If the options do not suit the problem.
pub fn record(model: &dyn Watch, options: &Options) -> Result<Recording, Error> {
    Shown::new(model, options)?.record(model, options)
}

/// What has to be settled before a search is shown.
pub(crate) struct Shown {
    /// The model that is searched, where that is not the one given.
    pub variant: Option<Box<dyn Watch>>,
    objective: Objective,
}

impl Shown {
    pub fn new(model: &dyn Watch, options: &Options) -> Result<Self, Error> {
        let has_costs = model.abilities().has_costs;
        let unseen = Options { node_limit: Some(UNSEEN_NODES), ..*options };
        let least = match options.prune && options.all && has_costs {
            true => Searched { model, options: &unseen }.least(None)?,
            false => None,
        };
        let variant = match (options.prune, options.all) {
            (true, true) => model.widened(),
            (true, false) => model.restarted(),
            (false, _) => None,
        };
        // To show all the optimal solutions, it finds the least cost first and then keeps its equals.
        let objective = match least {
            Some(least) => Objective::AtMost(least.cost),
            None if options.prune || !options.all => Objective::Minimise,
            None => Objective::None,
        };
        Ok(Self { variant, objective })
    }

    pub fn record(&self, given: &dyn Watch, options: &Options) -> Result<Recording, Error> {
        let model = self.variant.as_deref().unwrap_or(given);
        let (problem, header) = (Watched::new(model, options.base), self.header(model, options));
        let request = Request { node_limit: options.recorded_nodes(), ..options.request() };
        let mut recorder = Recorder::new(header.clone());
        let search = request.set_up_for(&problem, self.objective)?;
        let mut is_cut = false;
        log_search(&problem, search, &header, &mut |event| {
            let is_past = |last| recorder.steps() > last && event.begins_a_step();
            is_cut = is_cut || options.last_step.is_some_and(is_past);
            if !is_cut {
                recorder.push(event).expect("the engine's events are in order");
            }
        });
        let mut recording = recorder.finish(options.numbering);
        if is_cut {
            let step = grouped(recording.steps.len());
            recording.outcome = format!("This is the search up to step {step}.");
        }
        // In the full tree itself, the two numberings are the same.
        if options.numbering == Numbering::Full && (options.prune || !options.all) {
            recording.nodes.ids = numbering::as_in_full_tree(&recording, model)?;
        }
        if options.boards {
            (recording.boards, recording.graphs, recording.boards_left_out) =
                boards::strip(&recording, model);
        }
        Ok(recording)
    }

    fn header(&self, model: &dyn Watch, options: &Options) -> Header {
        let Overview {
            title,
            remarks,
            mut findings,
            script,
            routines,
            why_skipped,
            draws_calls,
            ..
        } = model.introduction();
        if let Objective::AtMost(cost) = self.objective {
            let cost = model.write_cost(cost);
            findings.push(format!("The least cost, {cost}, was found beforehand."));
        }
        let (root, &Options { base, order, all, prune, memoize, .. }) =
            (model.root(options.base), options);
        Header {
            title,
            remarks,
            findings,
            script: script.into(),
            routines: routines.map(String::from),
            why_skipped: why_skipped.into(),
            fixed: root.fixed().unwrap_or_default(),
            first_level: root.level(),
            base,
            order,
            all,
            prune,
            memoize,
            has_costs: model.abilities().has_costs,
            draws_calls,
        }
    }
}
