//! Proves how few exams a repair must move. It is a bounded search tree: one exam of any fault has to
//! move, so the candidates are the exams of one fault, each in every other period.

use super::effort::Effort;
use super::state::Tables;
use crate::seating::NoSeats;
use crate::session::{Session, Timetable};
use lopper::{Problem, Status};
use std::cell::Cell;

const MOST_TRIES: u64 = 3_000_000;

struct Repair<'a> {
    tables: &'a Tables<'a>,
    home: &'a Timetable,
    /// The pairs of exams that are at fault in the old timetable, and the periods that are too full.
    pairs: Vec<[usize; 2]>,
    full: Vec<usize>,
    /// The exams that are new, or may not be where they were.
    homeless: Vec<usize>,
    most_moves: usize,
    /// Whether the seats of some period could not be decided, so that a failure proves nothing.
    is_unsure: Cell<bool>,
}

#[derive(Clone)]
struct State {
    periods: Vec<Option<usize>>,
    members: Vec<Vec<usize>>,
    /// The exams that have been given a period, which they then keep.
    settled: Vec<usize>,
    is_settled: Vec<bool>,
}

/// What the search has shown.
pub struct Outcome {
    /// The periods of a repair that moves fewer exams than the one that was known.
    pub better: Option<Vec<usize>>,
    /// No repair moves fewer exams than this.
    pub least: usize,
}

/// Tries each number of moves in turn, below those of a repair that is `known`.
pub fn search(tables: &Tables, home: &Timetable, known: usize, effort: Effort) -> Outcome {
    let session = tables.session;
    let is_homeless =
        |&exam: &usize| home.periods[exam].is_none_or(|it| tables.unary(exam, it).is_none());
    let homeless = Vec::from_iter((0..session.exams.len()).filter(is_homeless));
    let least = homeless.iter().filter(|&&it| home.periods[it].is_some()).count();
    let (pairs, full, is_unsure) = Default::default();
    let mut repair = Repair { tables, home, pairs, full, homeless, most_moves: least, is_unsure };
    let start = repair.start();
    repair.pairs = (0..session.exams.len())
        .flat_map(|it| repair.faults_of(&start, it))
        .filter(|it| it[0] < it[1])
        .collect();
    repair.full = (0..tables.periods).filter(|&it| !repair.has_seats(&start, it)).collect();
    let mut tries = MOST_TRIES;
    while repair.most_moves < known {
        let report = effort.search(tries, |limits| {
            let report = limits.search(&repair).first();
            let tried = report.stats.tried;
            (report, tried)
        });
        if report.status != Status::Impossible || repair.is_unsure.get() {
            let better = report.value.map(|it| it.state.periods.into_iter().flatten().collect());
            return Outcome { better, least: repair.most_moves };
        }
        (tries, repair.most_moves) = (tries - report.stats.tried, repair.most_moves + 1);
    }
    Outcome { better: None, least: known }
}

impl Repair<'_> {
    fn session(&self) -> &Session {
        self.tables.session
    }

    /// The exams that would be at fault with this one, if it were in a period.
    fn against(&self, state: &State, exam: usize, period: usize) -> Vec<usize> {
        let mut others = Vec::from_iter(
            state.members[period].iter().copied().filter(|&it| self.tables.are_rivals(exam, it)),
        );
        for relation in &self.tables.relations[exam] {
            let periods =
                relation.exams.map(|it| if it == exam { Some(period) } else { state.periods[it] });
            if matches!(periods, [Some(first), Some(second)] if !relation.order.holds([first, second]))
            {
                others.extend(relation.exams.into_iter().filter(|&it| it != exam));
            }
        }
        others
    }

    fn faults_of(&self, state: &State, exam: usize) -> Vec<[usize; 2]> {
        let others =
            state.periods[exam].map_or(Vec::new(), |period| self.against(state, exam, period));
        others.into_iter().map(|other| [exam, other]).collect()
    }

    fn has_seats(&self, state: &State, period: usize) -> bool {
        let result = self.session().can_seat(period, &state.members[period]);
        self.is_unsure.set(self.is_unsure.get() || result == Err(NoSeats::Undecided));
        result.is_ok()
    }

    /// The exams of one fault that may still move, and how many moves the faults need at the least. It is
    /// `None` if no fault is left.
    fn next_fault(&self, state: &State) -> Option<(Vec<usize>, usize)> {
        // An exam that is at fault with a settled one has to move, as has one that may not stay.
        let mut forced = Vec::from_iter(
            state.settled.iter().flat_map(|&it| self.faults_of(state, it)).map(|it| it[1]),
        );
        forced.extend(self.homeless.iter().filter(|&&it| !state.is_settled[it]));
        let first = forced.first().map(|&it| vec![it]);
        forced.sort_unstable();
        forced.dedup();
        let mut needed = forced.iter().filter(|&&it| self.home.periods[it].is_some()).count();
        let mut open = self
            .pairs
            .iter()
            .filter(|pair| pair.iter().all(|&it| !state.is_settled[it]))
            .peekable();
        let first = first.or(open.peek().map(|pair| pair.to_vec()));
        // Faults that share no exam each need a move of their own.
        for pair in open {
            if !pair.iter().any(|it| forced.contains(it)) {
                forced.extend(pair);
                needed += 1;
            }
        }
        first.map(|exams| (exams, needed)).or_else(|| {
            let mut changed = self
                .full
                .iter()
                .copied()
                .chain(state.settled.iter().filter_map(|&it| state.periods[it]));
            let period = changed.find(|&it| !self.has_seats(state, it))?;
            Some((
                state.members[period].iter().copied().filter(|&it| !state.is_settled[it]).collect(),
                1,
            ))
        })
    }

    fn put(state: &mut State, exam: usize, period: Option<usize>) {
        state.periods[exam].inspect(|&it| state.members[it].retain(|&other| other != exam));
        period.inspect(|&it| state.members[it].push(exam));
        state.periods[exam] = period;
    }
}

impl Problem for Repair<'_> {
    type State = State;
    /// An exam, and its new period.
    type Choice = (usize, usize);
    type Candidates = Vec<(usize, usize)>;
    type Refusal = ();
    type Undo = Option<usize>;

    fn start(&self) -> State {
        let (periods, members) =
            (self.home.periods.clone(), self.home.by_period(self.tables.periods));
        let mut state =
            State { is_settled: vec![false; periods.len()], periods, members, settled: Vec::new() };
        self.homeless.iter().for_each(|&exam| Self::put(&mut state, exam, None));
        state
    }

    fn candidates(&self, state: &State) -> Vec<(usize, usize)> {
        let moved = state.settled.iter().filter(|&&it| self.home.periods[it].is_some()).count();
        let fault = self.next_fault(state).filter(|it| moved + it.1 <= self.most_moves);
        let moves =
            |exam: usize| self.tables.domains[exam].iter().map(move |&period| (exam, period));
        let mut all = Vec::from_iter(fault.into_iter().flat_map(|it| it.0).flat_map(moves));
        all.retain(|&(exam, period)| self.home.periods[exam] != Some(period));
        all.sort_by_cached_key(|&(exam, period)| self.against(state, exam, period).len());
        all
    }

    fn test(&self, state: &State, (exam, period): (usize, usize)) -> Result<(), ()> {
        if self.against(state, exam, period).into_iter().any(|it| state.is_settled[it]) {
            Err(())
        } else {
            Ok(())
        }
    }

    fn choose(&self, state: &mut State, (exam, period): (usize, usize)) -> Option<usize> {
        let before = state.periods[exam];
        Self::put(state, exam, Some(period));
        state.settled.push(exam);
        state.is_settled[exam] = true;
        before
    }

    fn undo(&self, state: &mut State, (exam, _): (usize, usize), before: Option<usize>) {
        Self::put(state, exam, before);
        state.settled.pop();
        state.is_settled[exam] = false;
    }

    fn is_solution(&self, state: &State) -> bool {
        self.next_fault(state).is_none()
    }
}
