//! The lesson's examples, questions, exercises and slides.

use lopper::Status;
use lopper_catalog::{Marked, PROBLEMS, example};
use lopper_lesson::questions::{Question, Reply};
use lopper_lesson::{Setup, Task, practice, questions, slides};
use lopper_model::input::{Input, TEXT};
use lopper_view::StepKind;
use lopper_view::picture::Palette;

#[test]
fn every_example_has_a_solution_and_no_warning() {
    for spec in PROBLEMS {
        let setup = Setup::read(&example(spec.name)).unwrap();
        assert_eq!(setup.replay().unwrap().recording.status, Status::Solved, "{}", spec.name);
        assert_eq!(setup.warnings, [""; 0]);
    }
}

fn assert_sound(Question { prompt, reply, .. }: Question) {
    assert!(!["xk", "x1", "--"].iter().any(|label| prompt.contains(label)), "{prompt}");
    match reply {
        Reply::Picked(alternatives) => {
            assert_eq!(alternatives.iter().filter(|it| it.right).count(), 1, "{prompt}");
            assert!(alternatives.len() >= 3, "{prompt}");
        }
        Reply::Written { search, task, key, form } => {
            assert!(form.contains("as in"), "{form}");
            let setup = Setup::read(&search).unwrap();
            assert!(setup.mark(task, &key).unwrap().right, "{prompt} {key}");
            assert!(!setup.mark(task, "9 9 yes").is_ok_and(|verdict| verdict.right));
        }
    }
}

#[test]
fn each_question_has_one_right_answer_and_its_key_is_marked_right() {
    questions::fixed().unwrap().into_iter().for_each(assert_sound);
    (0..400).chain([u32::MAX]).for_each(|seed| assert_sound(questions::seeded(seed).unwrap()));
}

#[test]
fn two_hundred_worksheets_differ_and_show_no_attacked_square() {
    let as_json = |question| serde_json::to_string(&question).unwrap();
    let sheet =
        |number| Vec::from_iter(questions::worksheet(number, 8).unwrap().into_iter().map(as_json));
    let sheets = Vec::from_iter((1..=200).map(sheet));
    for (place, sheet) in sheets.iter().enumerate() {
        assert!(sheet.iter().all(|question| !question.contains("h.01")), "{sheet:?}");
        for other in &sheets[..place] {
            assert!(sheet.iter().filter(|question| other.contains(question)).count() <= 2);
        }
    }
}

#[test]
fn the_pictures_of_the_slides_show_what_is_said() {
    let shown = |words: &str| {
        let slides = slides::slides().unwrap();
        let cues = slides.iter().flat_map(|slide| slide.cues.iter().map(move |cue| (slide, cue)));
        let (slide, cue) = cues.into_iter().find(|(_, cue)| cue.say.contains(words)).unwrap();
        let replay = Setup::read(&slide.search).unwrap().replay().unwrap();
        (replay.picture(cue.to, None, &Palette::PRINT).body, replay.recording.steps.at(cue.to).kind)
    };
    // A queen in a corner attacks seven squares each in its row, its column and one diagonal.
    assert_eq!(shown("attacks its whole row").0.matches("h.01").count(), 21);
    assert!(shown("three arrays").0.contains("antidiagonal[r + c]"));
    assert_eq!(
        [shown("no digit fits").1, shown("undo the last digit").1],
        [StepKind::DeadEnd, StepKind::Undo]
    );
}

#[test]
fn each_exercise_can_be_solved_and_counted() {
    let mut counts = Vec::new();
    for exercise in practice::exercises() {
        let (setup, task) = (Setup::read(&exercise.search).unwrap(), Marked::Solution);
        let key = setup.key(task).unwrap();
        assert!(key != "none" && setup.mark(task, &key).unwrap().right, "{}", exercise.title);
        counts.push(setup.key(Task::Count).unwrap());
    }
    // Six queens, a proper Sudoku, and the tours from a corner of 5 × 5.
    assert_eq!([&counts[0], &counts[3], &counts[5]], ["4", "1", "304"]);
    let six = Setup::read(&Input::of("queens").with("n", 6)).unwrap();
    assert_eq!(["4", "5"].map(|count| six.mark(Task::Count, count).unwrap().right), [true, false]);
}

#[test]
fn the_slides_quote_the_textbook_figures() {
    let cues = slides::slides().unwrap().into_iter().flat_map(|slide| slide.cues);
    let narration: String = cues.map(|cue| cue.say).collect();
    for figure in
        ["15,720 squares", "all 92", "took 26", "Just 16 nodes", "31 nodes", "876 tries and 105"]
    {
        assert!(narration.contains(figure), "{figure}");
    }
    let eight = &slides::queens_work().unwrap()[7];
    assert_eq!(eight.work, ["4,426,165,368", "16,777,216", "40,320", "15,720"]);
    assert_eq!((eight.n, &*eight.solutions), (8, "92"));
}

#[test]
fn a_fault_names_its_field() {
    let queens = || Input::of("queens").with("n", 4);
    for (input, field, cause) in [
        (queens().with("n", "four"), "n", "whole number"),
        (queens().with("order", "up"), "order", "dfs or bfs"),
        (queens().with("colour", "red"), "", "no setting \"colour\""),
        (queens().with(TEXT, "..\n.?"), TEXT, "line 2"),
        (example("word-search").with("word", " "), "word", "empty"),
        (Input::of("chess"), "problem", "no problem"),
    ] {
        let Err(fault) = Setup::read(&input) else { panic!("{input:?}") };
        assert!(fault.field == field && fault.to_string().contains(cause), "{fault:?}");
    }
}
