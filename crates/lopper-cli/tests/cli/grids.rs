//! `sudoku` on a pipe, and the flags, pages and warnings of `sudoku` and `crossword`.

use crate::{Folder, Run, command};
use serde_json::json;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};

const SIX: &str = ".51.43\n...1.5\n....64\n4.52..\n.3.4..\n.1.35.\n";
const SOLVED: &str = "251643346125123564465231532416614352";

fn piped(line: &str) -> Child {
    command(line)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn a_pipes_puzzles_are_answered_while_it_is_open() {
    let mut child = piped("sudoku - --time-limit 60");
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (puzzle, answer) in [
        (SIX, SOLVED),
        (&SIX.replace('.', "-"), SOLVED),
        ("12.43.1..1434.21\n", "1234341221434321"),
    ] {
        child.stdin.as_mut().unwrap().write_all(puzzle.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    let run = Run::from(child.wait_with_output().unwrap());
    assert!(
        run.code == 0 && run.stderr.contains("Read 3 puzzles of 4 × 4 and 6 × 6"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_lone_puzzle_that_was_answered_early_still_has_its_usual_json() {
    let mut child = piped("sudoku - --json --time-limit 60");
    child.stdin.as_mut().unwrap().write_all(SIX.as_bytes()).unwrap();
    let mut early = [0; 1];
    child.stdout.as_mut().unwrap().read_exact(&mut early).unwrap();
    let mut run = Run::from(child.wait_with_output().unwrap());
    run.stdout.insert(0, early[0].into());
    assert!(run.json()["solutions"] == json!([SOLVED]) && run.json()["status"] == "solved");
}

#[test]
fn a_silent_pipe_is_left_at_the_time_limit() {
    let mut child = piped("sudoku - --json --time-limit 0.2");
    let _open = child.stdin.take();
    let run = Run::from(child.wait_with_output().unwrap());
    assert!(run.code == 3 && run.json()["status"] == "stopped");
}

#[test]
fn oblong_boxes_are_ruled_off_and_the_output_passes_check() {
    let run = Folder::with(&[("p", SIX)]).run("sudoku p");
    assert!(
        run.stdout.starts_with("Read a puzzle of 6 × 6 with 16 givens, in boxes of 2 rows and 3")
    );
    assert!(run.stdout.contains("2 5 1 | 6 4 3\n3 4 6 | 1 2 5\n------+------\n"), "{}", run.stdout);
    assert_eq!(
        Folder::with(&[("p", SIX), ("a", &run.stdout)]).run("check sudoku p --answer a").code,
        0
    );
}

#[test]
fn a_page_has_no_comment_clue_or_author() {
    let grid =
        r#"{"author": "Hushhush", "puzzle": [[1, 0]], "clues": {"Across": [[1, "Hushhush"]]}}"#;
    let files = [("p", &*format!("#AHushhush\n{SIX}")), ("g.ipuz", grid), ("w", "ox;50;Hushhush")];
    for problem in ["sudoku p", "crossword g.ipuz --words w"] {
        let folder = Folder::with(&files);
        let (run, page) = (folder.run(&format!("tree {problem} -o t.html")), folder.text("t.html"));
        assert!(run.code == 0 && !page.contains("Hushhush"), "{problem}");
    }
}

#[test]
fn a_flag_that_would_do_nothing_is_refused() {
    let files = [("p", SIX), ("g", ".."), ("w", "ox")];
    for (line, cause) in [
        ("crossword g --words w --blank -o a.txt", "--blank is for a picture"),
        ("trace crossword g --words w --blank", "--blank"),
        ("crossword g --words w --score-column 2", "no column"),
        ("sudoku p --state", "[State]"),
        ("sudoku p --boxes 3x3", "do not suit"),
    ] {
        let run = Folder::with(&files).run(line);
        assert!(run.code == 2 && run.stderr.contains(cause), "{line}: {}", run.stderr);
    }
}

#[test]
fn what_a_format_cannot_hold_is_named() {
    let grid = r#"{"puzzle": [[1, {"cell": 0, "style": {"color": "C0C0C0"}}]]}"#;
    let run =
        Folder::with(&[("g.ipuz", grid), ("w", "ox")]).run("crossword g.ipuz --words w -o a.puz");
    assert!(run.code == 0 && run.stderr.contains("warning: .puz: a .puz file cannot hold shading"));
    let run = Folder::with(&[("g", ".."), ("w", "한국")]).run("crossword g --words w -o a.png");
    assert!(run.code == 0 && run.stderr.contains("may lack these letters"));
}
