//! A model that is reached through a cursor behaves as it does by itself, faults included.

use lopper::{Problem, Search, laws};
use lopper_model::{Describe, Draw, Model, Present, ReadAnswer, Watch, Watched};

/// Increasing lists of three numbers below 6.
struct Rising {
    /// Leaves a trace in the state that no other method reads.
    has_bad_undo: bool,
}

impl Problem for Rising {
    type State = (Vec<u8>, u32);
    type Choice = u8;
    type Candidates = Vec<u8>;
    type Refusal = &'static str;
    type Undo = ();

    fn start(&self) -> Self::State {
        (Vec::new(), 0)
    }

    /// The largest is first, so that no number is its own rank.
    fn candidates(&self, state: &Self::State) -> Vec<u8> {
        (0..6).rev().filter(|_| !self.is_solution(state)).collect()
    }

    fn test(&self, (list, _): &Self::State, number: u8) -> Result<(), &'static str> {
        if list.last() < Some(&number) { Ok(()) } else { Err("it does not rise") }
    }

    fn choose(&self, (list, _): &mut Self::State, number: u8) {
        list.push(number);
    }

    fn undo(&self, (list, trace): &mut Self::State, _: u8, (): ()) {
        list.pop();
        *trace += u32::from(self.has_bad_undo);
    }

    fn is_solution(&self, (list, _): &Self::State) -> bool {
        list.len() == 3
    }
}

impl Model for Rising {}
impl Describe for Rising {}
impl Draw for Rising {}
impl Present for Rising {}
impl ReadAnswer for Rising {}

const SOUND: Rising = Rising { has_bad_undo: false };

#[test]
fn the_watched_search_makes_the_same_choices() {
    let (typed, watched) = (Search::new(&SOUND).all(), Watched::new(&SOUND, 1));
    let ranked = Search::new(&watched).all();
    let numbers =
        ranked.value.iter().map(|it| Vec::from_iter(it.choices.iter().map(|&rank| 5 - rank as u8)));
    assert_eq!((typed.value.len(), typed.stats), (20, ranked.stats));
    assert!(numbers.eq(typed.value.into_iter().map(|it| it.choices)));
    laws::check(&watched);
}

#[test]
#[should_panic(expected = "does not restore the state")]
fn the_laws_see_the_models_own_state() {
    laws::check_depth_first(&Watched::new(&Rising { has_bad_undo: true }, 1));
}

#[test]
fn ranks_may_be_asked_for_in_any_order() {
    let mut cursor = SOUND.root(1);
    assert_eq!([3, 3, 5, 0, 4].map(|rank| cursor.value(rank)), ["2", "2", "0", "5", "1"]);
    cursor.choose(2);
    assert_eq!([2, 1].map(|rank| cursor.passes(rank)), [false, true]);
    assert_eq!(cursor.candidate(2, true).refusal.unwrap().reason, "it does not rise");
    let fork = cursor.fork();
    cursor.undo();
    assert_eq!([cursor.variable(), cursor.value(1), fork.variable()], ["x1", "4", "x2"]);
}
