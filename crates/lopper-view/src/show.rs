//! Runs the search that some options show.

use crate::oracle::Searched;
use crate::recording::Recorder;
use crate::{Numbering, Options, Recording, boards, numbering};
use lopper::Status;
use lopper_model::answer::Oracle;
use lopper_model::log::Header;
use lopper_model::{
    Error, Listener, Objective, Overview, Request, Unrecorded, Watch, Watched, log_search,
};

/// The search for an optimum that is not shown may try this many candidates.
const UNSEEN_NODES: u64 = 100_000_000;

/// The bytes for the live nodes or the memo of a search that is not recorded. A browser's tab has to
/// hold them.
const MOST_BYTES: usize = 64 << 20;

/// Runs a search and keeps all that happened. At a limit it is cut, and its status says so.
///
/// # Errors
/// If the options do not suit the problem.
pub fn record(model: &dyn Watch, options: &Options) -> Result<Recording, Error> {
    Shown::new(model, options)?.record(model, options)
}

/// Runs the same search to its end without recording it.
///
/// # Errors
/// If the options do not suit the problem.
pub fn run_unrecorded(
    model: &dyn Watch,
    options: &Options,
    listener: Listener,
) -> Result<Status, Error> {
    let Shown { variant, objective } = Shown::new(model, options)?;
    let request = Request { memory_limit: Some(MOST_BYTES), ..options.request() };
    let search = Unrecorded { request, objective, base: options.base };
    variant.as_deref().unwrap_or(model).run(&search, listener)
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
        log_search(&problem, search, &header, &mut |event| {
            recorder.push(event).expect("the engine's events are in order");
        });
        let mut recording = recorder.finish(options.numbering);
        // In the full tree itself, the two numberings are the same.
        if options.numbering == Numbering::Full && (options.prune || !options.all) {
            recording.nodes.ids = numbering::as_in_full_tree(&recording, model)?;
        }
        if options.boards {
            (recording.boards, recording.boards_left_out) = boards::strip(&recording, model);
        }
        Ok(recording)
    }

    fn header(&self, model: &dyn Watch, options: &Options) -> Header {
        let Overview { title, mut remarks, script, routines, why_skipped, .. } =
            model.introduction();
        if let Objective::AtMost(cost) = self.objective {
            let cost = model.write_cost(cost);
            remarks.insert(0, format!("The least cost, {cost}, was found beforehand."));
        }
        let (root, &Options { base, order, all, prune, memoize, .. }) =
            (model.root(options.base), options);
        Header {
            title,
            remarks,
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
        }
    }
}
