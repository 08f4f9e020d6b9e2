//! Backjumping and restarts, on random constraints between pairs of variables.

use lopper::{Blame, Conflicts, Event, Kept, Problem, Restart, Search, Status, Stop, laws};
use std::ops::{ControlFlow, Range};
use std::time::Duration;

#[derive(Clone)]
struct Pairs {
    variables: usize,
    /// Two variables, each with a value, that may not go together. The earlier is first.
    bans: Vec<[(usize, u8); 2]>,
    /// Blames nothing, which is wrong.
    is_rash: bool,
    /// What is added to each value before it is tried.
    turn: u8,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct State(Vec<u8>, Kept<Conflicts>);

impl Pairs {
    fn random(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let ban = |_| {
            let later = rng.usize(1..7);
            [(rng.usize(..later), rng.u8(..3)), (later, rng.u8(..3))]
        };
        Self::banning(7, (0..20 + seed % 40).map(ban).collect())
    }

    fn banning(variables: usize, bans: Vec<[(usize, u8); 2]>) -> Self {
        Self { variables, bans, is_rash: false, turn: 0 }
    }

    /// The last variable has a value only if `early` has one of these.
    fn far_apart(variables: usize, early: usize, allowed: &[u8]) -> Self {
        let banned = (0..3).filter(|value| !allowed.contains(value));
        let bans =
            banned.flat_map(|it| (0..3).map(move |last| [(early, it), (variables - 1, last)]));
        Self::banning(variables, bans.collect())
    }

    fn rival(&self, values: &[u8], choice: u8) -> Option<usize> {
        let own = (values.len(), (choice + self.turn) % 3);
        let bars = |&&[(other, value), later]: &&[_; 2]| later == own && values[other] == value;
        self.bans.iter().find(bars).map(|ban| ban[0].0)
    }
}

impl Problem for Pairs {
    type State = State;
    type Choice = u8;
    type Candidates = Range<u8>;
    type Refusal = usize;
    type Undo = ();

    fn start(&self) -> State {
        State::default()
    }

    fn candidates(&self, state: &State) -> Range<u8> {
        0..if self.is_solution(state) { 0 } else { 3 }
    }

    fn test(&self, state: &State, choice: u8) -> Result<(), usize> {
        self.rival(&state.0, choice).map_or(Ok(()), Err)
    }

    fn choose(&self, state: &mut State, choice: u8) {
        state.0.push((choice + self.turn) % 3);
    }

    fn undo(&self, state: &mut State, _: u8, (): ()) {
        state.0.pop();
    }

    fn is_solution(&self, state: &State) -> bool {
        state.0.len() == self.variables
    }

    fn backjumps(&self, State(values, conflicts): &mut State) -> bool {
        conflicts.backjumps(values.len(), || {
            let mut blame =
                if values.len() == self.variables { Blame::ALL } else { Blame::default() };
            let rivals = (0..3).filter_map(|choice| self.rival(values, choice));
            rivals.filter(|_| !self.is_rash).for_each(|rival| blame |= Blame::of(rival));
            blame
        })
    }
}

impl Restart for Pairs {
    fn revised(&self, _: &State) -> Self {
        Self { turn: (self.turn + 1) % 3, ..self.clone() }
    }
}

#[test]
fn backjumping_loses_no_solution() {
    let mut skips = 0;
    for pairs in (0..40).map(Pairs::random) {
        laws::check(&pairs);
        let count =
            |_: &State, event: Event<Pairs>| skips += u32::from(matches!(event, Event::Skipped));
        let _ = Search::new(&pairs).observe(count).count();
    }
    assert!(skips > 50, "{skips}");
}

#[test]
#[should_panic(expected = "depth first")]
fn the_laws_catch_a_jump_that_goes_too_far() {
    laws::check(&Pairs { is_rash: true, ..Pairs::far_apart(5, 0, &[2]) });
}

#[test]
fn a_problem_whose_jumps_choose_its_solutions_keeps_the_depth_first_laws() {
    let mut changed = 0;
    for pairs in (0..40).map(Pairs::random) {
        let rash = Pairs { is_rash: true, ..pairs.clone() };
        laws::check_depth_first(&rash);
        changed += u32::from(Search::new(&rash).count().value < Search::new(&pairs).count().value);
    }
    assert!(changed > 10, "{changed}");
}

#[test]
fn a_jump_goes_straight_to_the_cause_at_any_depth() {
    for (variables, early) in [(100, 0), (400, 7), (400, 254), (262, 255), (262, 258)] {
        let report =
            Search::new(&Pairs::far_apart(variables, early, &[2])).node_limit(5000).first();
        assert_eq!(report.value.unwrap().state.0[early], 2, "{variables}, {early}");
    }
}

#[test]
fn restarts_find_a_solution_or_prove_that_there_is_none() {
    let (mut restarts, mut impossible) = (0, 0);
    for pairs in (0..80).map(Pairs::random) {
        let report = Search::new(&pairs).first_with_restarts(2);
        assert_eq!(report.status, Search::new(&pairs).prune(false).first().status);
        let again = Search::new(&report.value.problem).first().value;
        assert_eq!(again.map(|it| it.state), report.value.solution.map(|it| it.state));
        restarts += report.value.restarts;
        impossible += u32::from(report.status == Status::Impossible);
    }
    assert!(restarts > 80 && (10..70).contains(&impossible), "{restarts}, {impossible}");
}

#[test]
fn limits_cover_all_the_attempts() {
    let endless = Pairs::banning(1 << 40, Vec::new());
    let report = Search::new(&endless).node_limit(125).first_with_restarts(10);
    // 10, 10, 20, 10, 10, 20 and 40, and then 5 more.
    assert_eq!(
        (report.status, report.stats.tried, report.value.restarts),
        (Status::Stopped(Stop::Nodes), 125, 7)
    );
    let timed = Search::new(&endless).time_limit(Duration::from_millis(30)).first_with_restarts(1);
    assert_eq!(timed.status, Status::Stopped(Stop::Time));
    let watched = Search::new(&endless).watch(|_| ControlFlow::Break(())).first_with_restarts(1);
    assert_eq!(watched.status, Status::Stopped(Stop::Caller));
}
