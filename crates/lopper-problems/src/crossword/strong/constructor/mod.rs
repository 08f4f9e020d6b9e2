//! The solver for a constructor. It fills the grid or refills a part of it, and then may `improve` the
//! fill or rank the `candidates` for a slot. All of these are searches of the model by letters.

mod candidates;
mod improve;

use super::index::Terms;
use super::{ByLetter, RESTART_INTERVAL, State};
use crate::crossword::Puzzle;
use crate::crossword::fill::{Fill, mean};
use lopper::{Progress, Stats, Status, Stop};
use lopper_model::text::listed;
use lopper_model::{Deadline, Diagnose, Error, Found, Request, Solver, Summary, Want};
use std::time::Duration;

/// Without a limit, improving and ranking end after this long.
const USUAL_TIME: Duration = Duration::from_secs(30);

pub struct Constructor(pub ByLetter);

/// A fill, as the word of each slot by its place in the list.
type Words = Vec<usize>;

/// The searches of one request, which share its limits.
struct Effort<'a> {
    request: &'a Request<'a>,
    deadline: Deadline,
    stats: Stats,
}

/// What a search with few nodes has found out.
enum Outcome {
    Found(Words),
    None,
    Undecided,
}

impl<'a> Effort<'a> {
    fn rest(&self) -> Request<'a> {
        let node_limit = self.request.node_limit.saturating_sub(self.stats.tried);
        Request { node_limit, time_limit: self.deadline.left(), ..*self.request }
    }

    /// Searches for at most so many tries. It restarts if it has the time, and leaves its last attempt
    /// in `model`.
    fn search(&mut self, model: &mut ByLetter, tries: u64) -> Result<Outcome, Stop> {
        let rest = self.rest();
        let search = Request { node_limit: rest.node_limit.min(tries), ..rest }.search(model);
        let report = match tries > 10 * RESTART_INTERVAL {
            true => search
                .first_with_restarts(RESTART_INTERVAL)
                .map(|it| (it.solution, Some(it.problem))),
            false => search.first().map(|it| (it, None)),
        };
        let (solution, last) = report.value;
        last.into_iter().for_each(|last| *model = last);
        self.stats = self.stats + report.stats;
        match (solution, report.status) {
            (Some(solution), _) => Ok(Outcome::Found(solution.state.words())),
            (None, Status::Stopped(Stop::Nodes)) if tries < rest.node_limit => {
                Ok(Outcome::Undecided)
            }
            (None, Status::Stopped(stop)) => Err(stop),
            (None, _) => Ok(Outcome::None),
        }
    }

    /// A short search never looks at its limits, so a loop of them must. That counts as a try.
    fn check(&mut self) -> Result<(), Stop> {
        let (rest, mut progress) = (self.rest(), Progress::default());
        progress.stats = self.stats;
        match () {
            _ if rest.watch.is_some_and(|watch| watch(progress).is_break()) => {
                return Err(Stop::Caller);
            }
            _ if rest.time_limit == Some(Duration::ZERO) => return Err(Stop::Time),
            _ if rest.node_limit == 0 => return Err(Stop::Nodes),
            _ => self.stats.tried += 1,
        }
        Ok(())
    }
}

impl Puzzle {
    /// The code in each square of the search.
    fn codes(&self, words: &Words) -> Vec<Option<u8>> {
        let mut codes = self.given.clone();
        for (slot, &word) in words.iter().enumerate() {
            let laid = self.slots[slot].squares.iter().zip(self.words(slot).get(word));
            laid.for_each(|(&square, &code)| codes[square] = Some(code));
        }
        codes
    }

    fn fill_with(&self, words: &Words) -> Fill<'_> {
        let codes = self.codes(words);
        self.fill(|square| self.letter(square, |part| codes[part]))
    }

    /// The letters that stay if a refill changes no entry but those that it names.
    fn strict_refill(&self) -> Vec<Option<u8>> {
        let mut given = self.given.clone();
        let is_named = |slot: &&crate::crossword::Slot| {
            self.task.refill.iter().any(|it| it.label == slot.label)
        };
        for &square in self.slots.iter().filter(|it| !is_named(it)).flat_map(|it| &it.squares) {
            given[square] = self.before[square];
        }
        given
    }
}

impl State {
    fn words(&self) -> Words {
        (0..self.domains.slots.len()).map(|slot| self.domains.best(slot).unwrap_or(0)).collect()
    }
}

impl Constructor {
    fn puzzle(&self) -> &Puzzle {
        &self.0.index.puzzle
    }

    /// The same slots, with other letters given.
    fn given(&self, given: Vec<Option<u8>>) -> ByLetter {
        self.0.part(self.0.index.slots.clone(), Terms { given, ..Terms::of(self.puzzle()) })
    }

    /// A fill with the model that it is of, or else the summary of the failure.
    fn first(&self, effort: &mut Effort) -> Result<(Words, ByLetter), Box<Summary>> {
        let strict =
            Some(self.puzzle().strict_refill()).filter(|_| !self.puzzle().task.refill.is_empty());
        let (mut status, mut obstacle) = (Status::Impossible, None);
        for model in strict.map(|it| self.given(it)).into_iter().chain([self.0.clone()]) {
            let (mut last, is_final) =
                (model.clone(), model.index.terms.given == self.puzzle().given);
            match effort.search(&mut last, u64::MAX) {
                Ok(Outcome::Found(words)) => return Ok((words, model)),
                Err(stop) => (status, obstacle) = (Status::Stopped(stop), last.after_stop()),
                Ok(_) if is_final => obstacle = last.unsat_core(&effort.rest()),
                Ok(_) => continue,
            }
            break;
        }
        Err(Box::new(Summary { obstacle, ..Summary::new("backtracking", status, 0, effort.stats) }))
    }

    /// Says which entries a refill has changed.
    fn report_changes(&self, fill: &Fill, summary: &mut Summary) {
        let Puzzle { original, task, .. } = self.puzzle();
        let mut changed = original.slots();
        changed.retain(|it| original.is_whole(it) && original.word(it) != fill.grid.word(it));
        summary.details.push(("changed", changed.iter().map(|it| it.label.to_string()).collect()));
        let (named, others): (Vec<_>, Vec<_>) =
            changed.iter().partition(|it| task.refill.iter().any(|own| own.label == it.label));
        for (slots, start) in
            [(named, "Changed"), (others, "There was no fill unless crossing entries changed too")]
        {
            let each = slots.iter().map(|it| {
                format!("{} from {} to {}", it.label, original.entry(it), fill.grid.entry(it))
            });
            summary
                .remarks
                .extend((!slots.is_empty()).then(|| format!("{start}: {}.", listed(each, 80))));
        }
    }
}

impl Solver for Constructor {
    fn solve(&self, request: &Request, found: Found) -> Result<Summary, Error> {
        if request.want != Want::First || !request.backtracks() || self.0.obstacle().is_some() {
            return self.0.solve(request, found);
        }
        drop(request.set_up(&self.0)?);
        let (puzzle, deadline) = (self.puzzle(), Deadline::after(request.time_limit));
        let mut effort = Effort { request, deadline, stats: Stats::default() };
        let (mut words, model) = match self.first(&mut effort) {
            Ok(first) => first,
            Err(summary) => return Ok(*summary),
        };
        let mut summary = Summary::new("backtracking", Status::Solved, 1, effort.stats);
        if let Some((slot, top)) = &puzzle.task.candidates {
            let ranking = self.rank(&slot.label, *top, &words, &mut effort);
            ranking.report(puzzle, &mut summary);
            words = ranking.best().cloned().unwrap_or(words);
        } else if puzzle.task.wants_the_best {
            let value = |words: &Words| {
                mean(&puzzle.fill_with(words).entries()).map(|it| format!("{it:.2}"))
            };
            let tell = |words: &Words| {
                request
                    .better
                    .zip(value(words))
                    .inspect(|(tell, value)| tell(&puzzle.fill_with(words), value));
            };
            let stop = improve::improve(&model, &mut words, &mut effort, &tell).err();
            summary.method = "large-neighbourhood-search";
            (summary.status, summary.value) = (
                stop.map_or(Status::Solved, Status::Stopped),
                Some((value(&words), stop.is_none())),
            );
        }
        let fill = puzzle.fill_with(&words);
        let _ = found(&fill);
        summary.details.extend(fill.details());
        if !puzzle.task.refill.is_empty() {
            self.report_changes(&fill, &mut summary);
        }
        Ok(Summary { stats: effort.stats, ..summary })
    }

    fn gains_by_threads(&self) -> bool {
        self.0.gains_by_threads()
    }

    fn default_time_limit(&self, _: &Request) -> Option<Duration> {
        let task = &self.puzzle().task;
        (task.wants_the_best || task.candidates.is_some()).then_some(USUAL_TIME)
    }
}
