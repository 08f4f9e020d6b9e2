//! What a replay asks of a problem, with its types hidden.
//!
//! A node is named by its *ranks*: the place of each choice among its candidates, from the root.

use crate::scene::{Scene, Spot};
use crate::{At, Error, Explain, Options, Script};
use lopper::{Progress, Status, Step};
use std::ops::Range;

/// The tries between two reports of a search that is not recorded.
const SLICE: u64 = 2000;

/// For its live nodes or its memo. A browser's tab has to hold them.
const MOST_BYTES: usize = 64 << 20;

/// A node, and some of its candidates.
pub struct Glance {
    /// Its picture, if the problem has one.
    pub scene: Option<Scene>,
    /// The candidates that were asked for.
    pub candidates: Vec<Candidate>,
}

/// A candidate, in words.
pub struct Candidate {
    /// To follow "Try".
    pub attempt: String,
    /// Where it would go.
    pub spot: Option<Spot>,
    /// Why it fails the test, and the place that is to blame.
    pub refusal: Option<(String, Option<usize>)>,
}

/// Hears how far a search has come, can ask for a picture of its latest solution, and is told whether
/// it has ended.
pub type Listener<'a> = &'a mut dyn FnMut(Progress, &dyn Fn() -> Option<Scene>, bool);

/// A problem as a replay sees it. Any with [`Explain`] is one.
pub trait Stage {
    /// Its words in the pseudocode.
    fn words(&self) -> Script;

    /// Whether it has costs, and whether it has keys to memoize by.
    fn has_costs_and_keys(&self) -> (bool, bool);

    /// Looks at a node of the search that these options show.
    fn glance(&self, options: &Options, ranks: &[usize], candidates: Range<usize>) -> Glance;

    /// Runs that search to its end without recording it.
    ///
    /// # Errors
    /// If the options do not suit the problem.
    fn run_unrecorded(&self, options: &Options, listener: Listener) -> Result<Status, Error>;
}

impl<P: Explain> Stage for P {
    fn words(&self) -> Script {
        self.script()
    }

    fn has_costs_and_keys(&self) -> (bool, bool) {
        (self.costing().is_some(), self.memoizing().is_some())
    }

    fn glance(&self, options: &Options, ranks: &[usize], wanted: Range<usize>) -> Glance {
        let widened = options.widened(self);
        let problem = widened.as_ref().unwrap_or(self);
        let mut state = problem.start();
        let mut choices = Vec::new();
        for &rank in ranks {
            let choice = problem.candidates(&state).into_iter().nth(rank);
            choices.push(choice.expect("the recording's own path"));
            problem.choose(&mut state, choices[choices.len() - 1]);
        }
        let at = At { state: &state, depth: ranks.len(), base: options.base };
        let candidate = |choice| Candidate {
            attempt: problem.attempt(at, choice),
            spot: problem.spot(at, choice),
            // Brute force reaches states that the test must not be shown.
            refusal: options.prune.then(|| problem.test(&state, choice).err()).flatten().map(
                |refusal| {
                    (problem.refusal(at, choice, &refusal), problem.culprit(at, choice, &refusal))
                },
            ),
        };
        let candidates = problem.candidates(&state).into_iter().take(wanted.end).skip(wanted.start);
        Glance {
            scene: problem.scene(at, &choices),
            candidates: candidates.map(candidate).collect(),
        }
    }

    fn run_unrecorded(&self, options: &Options, listener: Listener) -> Result<Status, Error> {
        let (ceiling, widened) = (options.ceiling(self)?, options.widened(self));
        let problem = widened.as_ref().unwrap_or(self);
        let mut run = options.shown(problem, ceiling)?.memory_limit(MOST_BYTES).solutions();
        let mut latest = None;
        loop {
            let status = match run.advance(SLICE) {
                Step::Solution(solution) => {
                    latest = Some(solution);
                    (!options.goes_on(problem)).then_some(Status::Solved)
                }
                _ => run.status(),
            };
            let scene = || {
                let lopper::Solution { state, choices, .. } = latest.as_ref()?;
                problem.scene(At { state, depth: choices.len(), base: options.base }, choices)
            };
            listener(run.progress(), &scene, status.is_some());
            if let Some(status) = status {
                return Ok(status);
            }
        }
    }
}
