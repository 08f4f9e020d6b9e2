//! JSON that is written a part at a time: it is whole however the command ends, and names its method.

use crate::{Folder, Run, signal};
use serde_json::json;
use std::io::Read;
use std::process::Stdio;

const PUZZLE: &str = "12.43.1..1434.21\n";

#[test]
fn every_result_names_its_method() {
    let folder = Folder::with(&[("two", &*PUZZLE.repeat(2)), ("letters", "CAT\nDOG\n")]);
    for (line, place) in [
        ("queens 4", "/method"),
        ("queens 3 --count", "/method"),
        ("queens 500 --any", "/method"),
        ("sudoku two", "/puzzles/1/method"),
        ("sudoku two --all", "/puzzles/1/method"),
        ("word-search letters CAT COW", "/words/1/method"),
        ("regex O --lines letters", "/method"),
    ] {
        let json = folder.run(&format!("{line} --json")).json();
        let method = json.pointer(place).and_then(|method| method.as_str());
        assert!(method.is_some_and(|method| !method.is_empty()), "{line}: {json}");
    }
}

#[cfg(unix)]
#[test]
fn a_signal_in_the_middle_of_a_list_leaves_whole_json() {
    let folder = Folder::with(&[("empty", ".".repeat(81) + "\n" + PUZZLE)]);
    for (line, first) in [
        ("permutations 20 --all", "/solutions/0/19"),
        ("sudoku empty --all", "/puzzles/0/solutions/0"),
        ("queens 300000 --any", "/solutions/0/0"),
    ] {
        let mut command = folder.command(&format!("{line} --json"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // It has begun to print, and soon waits for the pipe to be read.
        let mut opening = [0];
        child.stdout.as_mut().unwrap().read_exact(&mut opening).unwrap();
        assert!(signal("INT", child.id()));
        let mut run = Run::from(child.wait_with_output().unwrap());
        run.stdout.insert(0, opening[0].into());
        let json = run.json();
        assert_eq!((run.code, &json["status"]), (3, &json!("stopped")), "{line}");
        assert!(json.pointer(first).is_some(), "{line}");
    }
}

#[test]
fn a_fault_leaves_whole_json_or_none() {
    let folder =
        Folder::with(&[("many", PUZZLE.repeat(3000) + "123\n"), ("two", PUZZLE.repeat(2))]);
    let late = folder.run("sudoku many --json");
    assert_eq!((late.code, late.json()["puzzles"].as_array().unwrap().len()), (2, 3000));
    for line in ["sudoku two --memoize --threads 1", "queens 4 --memoize"] {
        let early = folder.run(&format!("{line} --json"));
        assert_eq!((early.code, early.stdout.as_str()), (2, ""), "{line}");
    }
}

#[test]
fn a_line_that_takes_many_tries_has_each_match_once() {
    let text = format!("b {} b", "a".repeat(17));
    let folder = Folder::with(&[("line", &text)]);
    let search =
        |place: &str| folder.run(&format!("regex '(a+)+c|b' {place} --all --no-memo --json"));
    let (alone, in_a_file) = (search(&format!("'{text}'")).json(), search("--lines line").json());
    assert!(alone["stats"]["tried"].as_u64() > Some(100_000));
    assert_eq!(in_a_file["lines"][0]["solutions"], json!([[[0, 1], null], [[20, 21], null]]));
    assert_eq!((&in_a_file["count"], &in_a_file["stats"]), (&json!("2"), &alone["stats"]));
}
