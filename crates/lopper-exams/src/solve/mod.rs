//! Makes one good timetable: first any with no fault, then the fewest moves if it is a repair, and then a
//! low penalty.

mod anneal;
mod construct;
mod effort;
mod fewest_moves;
mod state;

use crate::model::Placing;
use crate::session::{Session, Timetable};
use anneal::{Schedule, anneal};
use construct::Builder;
use effort::{Effort, Limits};
use lopper::{Stats, Status, Stop};
use lopper_model::{Diagnose, Obstacle, Request};
use state::{MOVED, State, Tables};
use std::sync::Arc;
use std::time::Duration;

/// The usual moves of the annealing: so many for each exam and period, but no more than half a minute's.
const MOVES: (f64, f64) = (2000.0, 1.5e8);

/// With a time limit, it makes up to this many times as many.
const WITH_A_LIMIT: f64 = 60.0;

/// The moves of the first attempt at a timetable. Each later attempt is twice as long.
const FIRST_ATTEMPT: u64 = 20_000;

#[derive(Clone)]
pub struct Planner {
    pub session: Arc<Session>,
    /// The timetable to repair.
    pub home: Option<Arc<Timetable>>,
    pub seed: u64,
    /// How many times the usual effort goes into the penalty.
    pub effort: f64,
}

pub struct Plan {
    pub status: Status,
    pub timetable: Option<Timetable>,
    /// For a repair: no timetable moves fewer exams to other periods.
    pub least_moves: usize,
    pub obstacle: Option<Obstacle>,
    pub stats: Stats,
}

type Failure = (Status, Option<Obstacle>);

impl Planner {
    /// `better` hears of timetables with lower and lower penalties. If the request has no limit, the search
    /// for a first timetable has that of `patience`.
    pub fn plan(&self, request: &Request, patience: Duration, better: &dyn Fn(&Timetable)) -> Plan {
        let limits = Limits::of(request);
        let effort = Effort { limits: &limits, watch: request.watch };
        let usual = (request.node_limit == u64::MAX).then_some(patience);
        let first = Limits::of(&Request { time_limit: request.time_limit.or(usual), ..*request });
        let found = self.any(Effort { limits: &first, ..effort });
        let _ = effort.spend(first.tried.into_inner());
        let mut plan = match found {
            Ok(first) => {
                let (first, least_moves) = self.with_fewest_moves(first, effort);
                let (timetable, stop) = self.polished(first, request.threads, effort, better);
                let faults = self.session.faults(&timetable);
                assert!(
                    faults.is_empty(),
                    "the search has made a timetable with a fault: {faults:?}"
                );
                // The annealing fits itself to the other limits.
                let status =
                    stop.filter(|&it| it == Stop::Caller).map_or(Status::Solved, Status::Stopped);
                Plan {
                    status,
                    timetable: Some(timetable),
                    least_moves,
                    obstacle: None,
                    stats: Stats::default(),
                }
            }
            Err((status, obstacle)) => {
                Plan { status, timetable: None, least_moves: 0, obstacle, stats: Stats::default() }
            }
        };
        plan.stats.tried = limits.tried.into_inner().min(request.node_limit);
        plan
    }

    /// A timetable to try first, if the local search finds one before it is told to stop.
    pub fn guide(&self, request: &Request) -> Option<Timetable> {
        let (limits, tables) =
            (Limits::of(request), Tables::new(&self.session, self.home.as_deref(), false));
        let mut builder = Builder::new(&tables, self.seed);
        let is_found =
            builder.run(10 * FIRST_ATTEMPT, Effort { limits: &limits, watch: request.watch });
        (is_found == Ok(true)).then(|| builder.state.timetable())
    }

    /// The local search takes turns with the engine, which alone can prove that there is no timetable.
    fn any(&self, effort: Effort) -> Result<Timetable, Failure> {
        let mut model = Placing::for_a_proof(self.session.clone());
        if let Some(obstacle) = model.obstacle() {
            return Err((Status::Impossible, Some(obstacle)));
        }
        let tables = Tables::new(&self.session, self.home.as_deref(), false);
        let (mut builder, mut moves) = (Builder::new(&tables, self.seed), FIRST_ATTEMPT);
        loop {
            match builder.run(moves, effort) {
                Ok(true) => return Ok(builder.state.timetable()),
                Ok(false) => {}
                Err(stop) => {
                    let hardest = Some(builder.hardest(10)).filter(|it| !it.is_empty());
                    let reason = |it: Vec<usize>| {
                        format!(
                            "These exams were the hardest to place: {}.",
                            self.session.names(&it)
                        )
                    };
                    return Err((Status::Stopped(stop), hardest.map(|it| reason(it).into())));
                }
            }
            let report = effort.search(10 * moves, |limits| {
                let report =
                    limits.search(&model).first_with_restarts(crate::model::RESTART_INTERVAL);
                let tried = report.stats.tried;
                (report, tried)
            });
            model = report.value.problem;
            if let Some(solution) = report.value.solution {
                return Ok(model.timetable(&solution.state));
            } else if report.status == Status::Impossible && model.is_sure() {
                let core = effort.search(u64::MAX, |limits| (model.unsat_core(limits), 0));
                return Err((Status::Impossible, core));
            }
            moves *= 2;
        }
    }

    fn with_fewest_moves(&self, first: Timetable, effort: Effort) -> (Timetable, usize) {
        let Some(home) = self.home.as_deref() else { return (first, 0) };
        let tables = Tables::new(&self.session, Some(home), false);
        let moves = |timetable: &Timetable| (State::of(&tables, timetable).cost / MOVED) as usize;
        let outcome = fewest_moves::search(&tables, home, moves(&first), effort);
        let found =
            outcome.better.and_then(|periods| self.seated(&tables, &periods)).unwrap_or(first);
        let schedule = Schedule {
            moves: (MOVES.0 * (found.periods.len() * tables.periods) as f64).min(MOVES.1) as u64,
            temperatures: Some((0.3 * MOVED as f64, 0.05 * MOVED as f64)),
            share_of_time: 0.7,
            least: (outcome.least as i64 + 1) * MOVED - 1,
        };
        (anneal(State::of(&tables, &found), schedule, self.seed, effort, &|_| {}).1, outcome.least)
    }

    /// Seats exams in their periods. They keep their rooms wherever a whole period allows it.
    fn seated(&self, tables: &Tables, periods: &[usize]) -> Option<Timetable> {
        let (mut state, home) = (State::empty(tables), tables.home?);
        let mut timetable =
            Timetable { periods: periods.iter().copied().map(Some).collect(), ..home.clone() };
        for (period, mut exams) in timetable.by_period(tables.periods).into_iter().enumerate() {
            exams.sort_by_key(|&exam| home.periods[exam] != Some(period));
            let seatings = match exams.iter().all(|&exam| state.seat(exam, period, None).is_some())
            {
                true => exams.iter().map(|&exam| state.seatings[exam].clone()).collect(),
                false => self.session.pack(period, &exams).ok()?,
            };
            exams
                .into_iter()
                .zip(seatings)
                .for_each(|(exam, seating)| timetable.seatings[exam] = seating);
        }
        Some(timetable)
    }

    /// Each thread anneals with a seed of its own, and the best result is taken.
    fn polished(
        &self,
        first: Timetable,
        threads: usize,
        effort: Effort,
        better: &dyn Fn(&Timetable),
    ) -> (Timetable, Option<Stop>) {
        let tables = &Tables::new(&self.session, self.home.as_deref(), true);
        let usual = (MOVES.0 * (first.periods.len() * tables.periods) as f64).min(MOVES.1);
        let factor = match (&self.home, effort.limits.time_left()) {
            // Few exams can move in a repair.
            (Some(_), _) => 0.1,
            (None, Some(_)) => WITH_A_LIMIT,
            (None, None) => 1.0,
        };
        let moves = ((usual * factor * self.effort) as u64)
            .min(effort.limits.tries_left() / threads as u64);
        let (schedule, limits) =
            (Schedule { moves, temperatures: None, share_of_time: 0.99, least: 0 }, effort.limits);
        let (first, seed) = (&first, |thread: usize| self.seed.wrapping_add(thread as u64));
        std::thread::scope(|scope| {
            let other = |thread| {
                let seed = seed(thread);
                scope.spawn(move || {
                    anneal(
                        State::of(tables, first),
                        schedule,
                        seed,
                        Effort { limits, watch: None },
                        &|_| {},
                    )
                })
            };
            let others = Vec::from_iter((1..threads).map(other));
            let own = anneal(State::of(tables, first), schedule, seed(0), effort, better);
            let stop = own.2;
            let others = others.into_iter().map(|it| it.join().expect("a thread does not panic"));
            (others.fold(own, |best, it| if it.0 < best.0 { it } else { best }).1, stop)
        })
    }
}
