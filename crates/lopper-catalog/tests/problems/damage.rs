//! Files and answers with random damage. None may cause a panic, or be marked right by mistake.

use crate::files::{Reader, SAMPLES, loaded};
use crate::*;
use lopper_catalog::{Marked, Marker};

const GRID: Reader = |text| loaded(crossword::input(text, crossword::LIST));
const WORDS: Reader = |text| loaded(crossword::input(crossword::GRID, text));
const EXAMS: Reader = |text| loaded(timetable::sheet(text).with("slots", 3));
const PATTERN: Reader = |text| loaded(input("regex", "ab 12").with("pattern", text));

/// What damage inserts, with a space between each two. A space or a line break may go in too.
const SCRAPS: &str = "0 1 2 3 4 5 6 7 8 9 . , ; - + * # : = | ( ) < > { } [ ] \" ' Q x e p ß É ♛ ∞ \0 \u{fffd} x1= \
    99999999999999999999 170141183460469231731687303715884105727";

fn damaged(text: &str, random: &mut Rng) -> String {
    let scraps = Vec::from_iter(
        SCRAPS.split(' ').chain(["", "", " ", "\n", "\r", " to ", "cost ", "slot ", " no "]),
    );
    let mut text: Vec<char> = text.chars().collect();
    for _ in 0..random.usize(1..5) {
        let from = random.usize(..=text.len());
        let cut = from..text.len().min(from + random.usize(..4));
        text.splice(cut, random.choice(&scraps).unwrap().chars());
    }
    String::from_iter(text)
}

#[test]
fn a_damaged_file_is_refused_or_can_be_searched_and_shared() {
    let more = [
        (GRID, crossword::GRID),
        (GRID, crossword::IPUZ),
        (WORDS, crossword::LIST),
        (EXAMS, timetable::SHEET),
        (PATTERN, r"(?i)(?P<x>[a-c]{1,2})(?<=b)\s*(?(1)\d|\1)"),
    ];
    let (random, mut read) = (&mut Rng::with_seed(1), 0);
    for (reader, clean) in SAMPLES.into_iter().chain(more) {
        let mut refused = 0;
        for round in 0..300 {
            let Ok(case) = reader(&damaged(clean, random)) else {
                refused += 1;
                continue;
            };
            let all = round % 2 == 0;
            let options =
                Options { node_limit: Some(300), boards: true, all, ..Options::default() };
            let outcome = |case: &Case| {
                let recording = plain(case).record(&options).unwrap();
                (recording.status, recording.stats)
            };
            assert_eq!(outcome(&load(&case.essentials())), outcome(&case), "{case:?}");
            read += 1;
        }
        assert!(refused > 0, "no damage to {clean:?} was noticed");
    }
    assert!(read > 300, "{read}");
}

#[test]
fn a_damaged_answer_gets_a_reason_and_is_seldom_right() {
    let (random, mut verdicts) = (&mut Rng::with_seed(2), [0; 3]);
    for case in shown::instances() {
        let recording = plain(&case).record(&Options::default()).unwrap();
        let tries =
            recording.nodes.iter().skip(1).take(9).map(|it| format!("{} yes", it.coordinates));
        let mut samples = vec![recording.summary(), joined(tries, "\n")];
        let solved = case.solver(Want::First).solve(&Request::new(Want::First), &mut |answer| {
            samples.extend([answer.lines().join("\n"), answer.json().to_string()]);
            ControlFlow::Continue(())
        });
        assert_eq!(solved.unwrap().count, 1);
        let marker = Marker::new(&case.problem, Style::default());
        for _ in 0..60 {
            let text = damaged(&samples[random.usize(..4)], random);
            let kind = Marked::NAMED[random.usize(..7).saturating_sub(3)].1;
            let options = Options { all: random.bool(), ..Options::default() };
            let (outcome, reason) = match marker.mark(kind, &text, &options) {
                Ok(verdict) => (usize::from(!verdict.right), verdict.reason),
                Err(error) => (2, error.to_string()),
            };
            assert!(reason.contains(char::is_alphabetic), "{text:?} for {case:?}");
            verdicts[outcome] += 1;
        }
    }
    let [right, wrong, unread] = verdicts;
    assert!(right > 0 && wrong > 2 * right && unread > 2 * right, "{verdicts:?}");
}

/// The damage here keeps an answer readable, so the verdict is known: it is right only if the solver
/// lists it too. The problems left out accept other spellings, such as a cycle that runs backwards.
#[test]
fn an_answer_with_one_digit_changed_is_right_only_if_it_is_another_solution() {
    let mut verdicts = [0; 2];
    for case in [
        queens(5),
        typed("permutations n=4"),
        knight(3, 4, None, false),
        case("color colors=4", GRAPH),
        case("sudoku", "1.....2......3.."),
        case("word-search word=AAB", "AAB\nAAA\n"),
        load(&timetable::sheet(timetable::SHEET).with("slots", 4)),
    ] {
        let marker = Marker::new(&case.problem, Style::default());
        let (solutions, _) = solve(&*plain(&case), Want::All);
        for (place, _) in solutions[0].match_indices(char::is_numeric) {
            for digit in ["1", "2", "3", "4"] {
                let mut text = solutions[0].clone();
                text.replace_range(place..=place, digit);
                let verdict = marker.mark(Marked::Solution, &text, &Options::default()).unwrap();
                assert_eq!(
                    verdict.right,
                    solutions.contains(&text),
                    "{text} for {case:?}: {verdict:?}"
                );
                verdicts[usize::from(verdict.right)] += 1;
            }
        }
    }
    assert!(verdicts[0] > 2 * verdicts[1] && verdicts[1] > 50, "{verdicts:?}");
}
