//! The solver: it searches the rounds of iterative deepening one at a time.
//!
//! They are the same nodes as in the model's one tree. Apart, threads never start on a later round
//! than is needed, and a search that is stopped knows which lengths it has ruled out.

use super::by_hand;
use super::model::Sliding;
use super::moves::Moves;
use super::puzzle::Direction;
use lopper::{Stats, Status};
use lopper_model::{Deadline, Diagnose, Error, Found, Request, Solver, Summary, Want};

const METHOD: &str = "iterative-deepening";

/// Solves a model that deepens.
pub(super) struct Deepening(pub Sliding);

impl Solver for Deepening {
    fn solve(&self, request: &Request, found: Found) -> Result<Summary, Error> {
        let Self(model) = self;
        if model.obstacle().is_some() {
            return model.solve(request, found);
        }
        if let Some(tell) = request.better
            && let Some(directions) = self.quick_solution()
        {
            let moves = directions.len().to_string();
            tell(&Moves { puzzle: &model.puzzle, directions }, &moves);
        }
        let (deadline, mut stats) = (Deadline::after(request.time_limit), Stats::default());
        let most = model.puzzle.most_moves.map_or(u32::MAX, u32::from);
        for length in (model.least_length()..=most).step_by(2) {
            let before = stats;
            let watch = |mut progress: lopper::Progress| {
                progress.stats = progress.stats + before;
                request.watch.map_or(std::ops::ControlFlow::Continue(()), |watch| watch(progress))
            };
            let rest = Request {
                node_limit: request.node_limit - stats.tried,
                time_limit: deadline.left(),
                watch: request.watch.map(|_| &watch as _),
                ..*request
            };
            let round = model.round(length).solve(&rest, found)?;
            stats = stats + round.stats;
            let summary = Summary { method: METHOD, stats, ..round };
            match summary.status {
                Status::Impossible => {}
                Status::Stopped(_) if summary.cost.is_none() => {
                    return Ok(self.stopped(summary, length, request.want, found));
                }
                _ => return Ok(summary),
            }
        }
        Ok(Summary {
            value: Some((None, false)),
            obstacle: model.after_search(),
            ..Summary::new(METHOD, Status::Impossible, 0, stats)
        })
    }

    fn gains_by_threads(&self) -> bool {
        true
    }
}

impl Deepening {
    /// A solution that is found at once, but is seldom the shortest.
    fn quick_solution(&self) -> Option<Vec<Direction>> {
        let most = self.0.puzzle.most_moves;
        by_hand::solve(&self.0.puzzle)
            .filter(|moves| most.is_none_or(|it| moves.len() <= it.into()))
    }

    /// What is known when the round for `length` is cut short: that bound, and a longer solution.
    fn stopped(&self, summary: Summary, length: u32, want: Want, found: Found) -> Summary {
        let puzzle = &*self.0.puzzle;
        let summary = Summary { bound: Some(length.to_string()), ..summary };
        let Some(directions) = self.quick_solution() else { return summary };
        let moves = directions.len();
        // The other requests are for optimal solutions only.
        let is_wanted = want == Want::First;
        if is_wanted {
            let _ = found(&Moves { puzzle, directions });
        }
        Summary {
            count: is_wanted.into(),
            value: Some((Some(moves.to_string()), false)),
            cost: Some(moves as lopper::Cost),
            ..summary
        }
    }
}
