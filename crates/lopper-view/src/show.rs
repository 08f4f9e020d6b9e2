//! Runs the search that some options show.

use crate::oracle::Searched;
use crate::recording::Recorder;
use crate::{Numbering, Options, Recording, boards, numbering};
use lopper::{Cost, Progress, Search, Status, Step};
use lopper_model::answer::Oracle;
use lopper_model::log::Header;
use lopper_model::scene::Scene;
use lopper_model::{Error, Overview, Request, Watch, Watched, log_search};

/// The search for an optimum that is not shown may try this many candidates.
const UNSEEN_NODES: u64 = 100_000_000;

/// The tries between two reports of a search that is not recorded.
const SLICE: u64 = 2000;

/// The bytes for the live nodes or the memo of such a search. A browser's tab has to hold them.
const MOST_BYTES: usize = 64 << 20;

/// Runs a search and keeps all that happened. At a limit it is cut, and its status says so.
///
/// # Errors
/// If the options do not suit the problem.
pub fn record(model: &dyn Watch, options: &Options) -> Result<Recording, Error> {
    Shown::new(model, options)?.record(model, options)
}

/// Hears how far a search has come, can ask for a picture of its latest solution, and is told whether
/// it has ended.
pub type Listener<'a> = &'a mut dyn FnMut(Progress, &dyn Fn() -> Option<Scene>, bool);

/// Runs the same search to its end without recording it.
///
/// # Errors
/// If the options do not suit the problem.
pub fn run_unrecorded(
    model: &dyn Watch,
    options: &Options,
    listener: Listener,
) -> Result<Status, Error> {
    let shown = Shown::new(model, options)?;
    let problem = Watched::new(shown.variant.as_deref().unwrap_or(model), options.base);
    let request = Request { memory_limit: Some(MOST_BYTES), ..options.request() };
    let mut run = shown.search(&problem, &request, options)?.solutions();
    let mut latest = None;
    loop {
        let status = match run.advance(SLICE) {
            Step::Solution(solution) => {
                latest = Some(solution.state);
                (!options.all && !shown.has_costs).then_some(Status::Solved)
            }
            _ => run.status(),
        };
        listener(run.progress(), &|| latest.as_ref()?.scene(), status.is_some());
        if let Some(status) = status {
            return Ok(status);
        }
    }
}

/// What has to be settled before a search is shown.
pub(crate) struct Shown {
    /// The model that is searched, where that is not the one given.
    pub variant: Option<Box<dyn Watch>>,
    has_costs: bool,
    /// All the optimal solutions are shown by finding the least cost first, and keeping its equals.
    ceiling: Option<Cost>,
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
        Ok(Self { variant, has_costs, ceiling: least.map(|least| least.cost) })
    }

    fn search<'p, 'm>(
        &self,
        problem: &'p Watched<'m>,
        request: &Request<'p>,
        options: &Options,
    ) -> Result<Search<'p, Watched<'m>>, Error> {
        let search = request.set_up(problem)?;
        Ok(match self.ceiling {
            Some(ceiling) => search.cost_at_most(ceiling),
            None if self.has_costs && (options.prune || !options.all) => search.minimise(),
            None => search,
        })
    }

    pub fn record(&self, given: &dyn Watch, options: &Options) -> Result<Recording, Error> {
        let model = self.variant.as_deref().unwrap_or(given);
        let (problem, header) = (Watched::new(model, options.base), self.header(model, options));
        let request = Request { node_limit: options.recorded_nodes(), ..options.request() };
        let mut recorder = Recorder::new(header.clone());
        let search = self.search(&problem, &request, options)?;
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
        let Overview { title, mut remarks, script, routines, why_skipped } = model.introduction();
        if let Some(cost) = self.ceiling {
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
            has_costs: self.has_costs,
        }
    }
}
