//! Timetables against brute force.

use crate::oracle::{assert_solutions, distinct, for_seeds, tuples};
use crate::*;
use lopper::{Status, Stop};

pub const SHEET: &str =
    "student,exam\ns1,Art\ns1,Bio\ns2,Bio\ns2,Chem\ns3,Chem\ns3,Art\ns4,Drama\n";

pub fn sheet(text: &str) -> Input {
    Input::of("timetable").with(TEXT, text)
}

/// What the command `timetable` finds.
pub struct Plan {
    summary: Summary,
    /// Each exam's name with its slot, if there is a timetable.
    pub slots: Option<Value>,
}

pub fn plan(input: &Input, request: &Request, effort: f64) -> Plan {
    let (solver, mut slots) =
        (load(&input.clone().with("spread", effort)).solver(Want::First), None);
    let summary = solver.solve(request, &mut |answer| {
        slots = Some(answer.json());
        ControlFlow::Continue(())
    });
    Plan { summary: summary.unwrap(), slots }
}

impl Plan {
    fn detail(&self, key: &str) -> &Value {
        &self.summary.details.iter().find(|detail| detail.0 == key).unwrap().1
    }

    pub fn proximity(&self) -> Option<f64> {
        self.detail("proximity").as_f64()
    }

    fn lower_bound(&self) -> usize {
        self.detail("lower_bound").as_u64().unwrap() as usize
    }
}

/// Exams are numbers from 0, and slots too.
struct Term {
    exams: usize,
    students: Vec<Vec<usize>>,
    seats: Option<usize>,
    fixed: Vec<(usize, usize)>,
    barred: Vec<(usize, usize)>,
}

impl Term {
    fn random(random: &mut Rng, exams: usize, students: usize, slots: usize) -> Self {
        let mut students: Vec<Vec<usize>> =
            (0..students).map(|_| random.choose_multiple(0..exams, 2)).collect();
        students.extend((0..exams).map(|exam| vec![exam]));
        let seats = (random.u8(..3) == 0).then(|| 2 * students.len() / slots + random.usize(..3));
        let mut rules = |most| {
            (0..random.usize(..most))
                .map(|_| (random.usize(..exams), random.usize(..slots)))
                .collect()
        };
        Self { exams, students, seats, fixed: rules(3), barred: rules(4) }
    }

    fn input(&self) -> Input {
        let row = |(student, exams): (usize, &Vec<usize>)| {
            joined(exams.iter().map(|exam| format!("s{student},e{exam}\n")), "")
        };
        let rules = |rules: &[(usize, usize)]| {
            joined(rules.iter().map(|(exam, slot)| format!("e{exam}={}", slot + 1)), ";")
        };
        sheet(&format!("student,exam\n{}", joined(self.students.iter().enumerate().map(row), "")))
            .maybe("seats", self.seats)
            .with("fix", rules(&self.fixed))
            .with("bar", rules(&self.barred))
    }

    /// Whether these slots keep every rule among the exams that count.
    fn allows(&self, slots: &[usize], counts: impl Fn(usize) -> bool) -> bool {
        let own = |exams: &Vec<usize>| {
            Vec::from_iter(exams.iter().filter(|&&exam| counts(exam)).map(|&exam| slots[exam]))
        };
        let sittings: Vec<usize> = self.students.iter().flat_map(own).collect();
        let seated = |slot: &usize| sittings.iter().filter(|&it| it == slot).count();
        self.students.iter().all(|exams| distinct(&own(exams)))
            && self.seats.is_none_or(|seats| slots.iter().all(|slot| seated(slot) <= seats))
            && self.fixed.iter().all(|&(exam, slot)| !counts(exam) || slots[exam] == slot)
            && self.barred.iter().all(|&(exam, slot)| !counts(exam) || slots[exam] != slot)
    }

    fn every(&self, slots: usize) -> impl Iterator<Item = Vec<usize>> {
        tuples(self.exams, slots).filter(|slots| self.allows(slots, |_| true))
    }

    fn read(&self, found: &Value) -> Vec<usize> {
        (0..self.exams)
            .map(|exam| found[format!("e{exam}")].as_u64().unwrap() as usize - 1)
            .collect()
    }

    fn proximity(&self, slots: &[usize]) -> f64 {
        let pairs = self.students.iter().filter(|exams| exams.len() == 2);
        let cost: usize =
            pairs.map(|exams| 32 >> slots[exams[0]].abs_diff(slots[exams[1]]).min(6)).sum();
        cost as f64 / self.students.len() as f64
    }
}

#[test]
fn every_model_finds_every_timetable() {
    for_seeds(40, |random| {
        let term = Term::random(random, 5, 7, 3);
        let input = term.input().with("slots", 3);
        assert_laws(&load(&input), &["heuristics=fewest,backjump"]);
        let named = |slots: Vec<usize>| {
            slots.iter().enumerate().map(|(exam, slot)| (format!("e{exam}"), slot + 1)).collect()
        };
        assert_solutions(&input.load().unwrap(), term.every(3).map(named), None)
    });
}

#[test]
fn a_plan_has_the_fewest_slots_or_names_exams_that_cannot_fit() {
    let (mut impossible, seeds) = (0, 150);
    for seed in 0..seeds {
        let (mut random, given) = (Rng::with_seed(seed), (seed % 2 == 0).then_some(3));
        let term = Term::random(&mut random, 5, 9, 3);
        let plan = plan(&term.input().maybe("slots", given), &Request::new(Want::First), 0.01);
        // Fixed and barred slots are among the first three, and there are five exams.
        let most = given.unwrap_or(8);
        let fewest = (1..=most).find(|&slots| term.every(slots).next().is_some());
        let Some(found) = &plan.slots else {
            let counts = |exam: usize| {
                plan.detail("bound_exams").as_array().unwrap().contains(&json!(format!("e{exam}")))
            };
            assert!(!tuples(5, most).any(|slots| term.allows(&slots, counts)), "{seed}");
            assert_eq!((plan.summary.status, fewest), (Status::Impossible, None), "{seed}");
            impossible += 1;
            continue;
        };
        let slots = term.read(found);
        let used = slots.iter().max().unwrap() + 1;
        assert!(term.allows(&slots, |_| true) && plan.summary.status == Status::Solved, "{seed}");
        assert_eq!(plan.proximity(), Some(term.proximity(&slots)), "{seed}");
        match given {
            Some(given) => assert!(used <= given && Some(plan.lower_bound()) <= fewest),
            None => {
                assert_eq!([Some(used), Some(plan.lower_bound())], [fewest; 2], "{seed}")
            }
        }
    }
    assert!((10..seeds / 2).contains(&impossible), "{impossible}");
}

#[test]
fn spreading_finds_the_least_proximity_of_a_small_term() {
    for seed in 0..10 {
        let term = Term::random(&mut Rng::with_seed(seed), 5, 12, 6);
        let plan = plan(&term.input().with("slots", 6), &Request::new(Want::First), 0.2);
        let least = term.every(6).map(|slots| term.proximity(&slots)).reduce(f64::min);
        assert_eq!(plan.proximity(), least, "{seed}");
    }
}

#[test]
fn a_large_term_is_spread_within_its_rules_with_seats_to_spare_or_few() {
    let mut term = Term::random(&mut Rng::with_seed(3), 1000, 5000, 80);
    for seats in [None, Some(140)] {
        term.seats = seats;
        let input = term.input().with("slots", 80);
        let [packed, spread] = [0.0, 0.001].map(|effort| {
            term.read(&plan(&input, &Request::new(Want::First), effort).slots.unwrap())
        });
        assert!(term.allows(&spread, |_| true), "{seats:?}");
        assert!(term.proximity(&spread) < term.proximity(&packed) / 2.0, "{seats:?}");
    }
}

#[test]
fn a_plan_that_is_stopped_keeps_its_best_and_claims_no_proof() {
    let mut term = Term::random(&mut Rng::with_seed(1), 120, 4000, 20);
    (term.seats, term.fixed, term.barred) = (None, Vec::new(), Vec::new());
    let request = Request { node_limit: 20_000, ..Request::new(Want::First) };
    let [plan, twelve] =
        [term.input(), term.input().with("slots", 12)].map(|input| plan(&input, &request, 1.0));
    let slots = term.read(plan.slots.as_ref().unwrap());
    let used = slots.iter().max().unwrap() + 1;
    assert!(term.allows(&slots, |_| true) && plan.lower_bound() < used);
    assert_eq!(plan.summary.value, Some((Some(used.to_string()), false)));
    for plan in [plan.summary, twelve.summary] {
        assert_eq!((plan.status, plan.stats.tried), (Status::Stopped(Stop::Nodes), 20_000));
    }
}
