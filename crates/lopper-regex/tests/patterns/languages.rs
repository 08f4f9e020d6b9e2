//! The matcher against Python, Node and Java themselves.

use crate::*;
use std::io::Write;
use std::process::{Command, Stdio};

/// What a language finds for each case. The program is given each field in hexadecimal.
fn ask(program: &str, script: &str, cases: &[Case]) -> Vec<Value> {
    let hex = |text: &str| String::from_iter(text.bytes().map(|byte| format!("{byte:02x}")));
    let line = |it: &Case| format!("{},{},{}\n", hex(&it.pattern), hex(it.flags), hex(&it.text));
    let asked = String::from_iter(cases.iter().map(line));
    let mut command = Command::new(program);
    command.arg(format!("{}/tests/patterns/oracles/{script}", env!("CARGO_MANIFEST_DIR")));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    std::thread::spawn(move || input.write_all(asked.as_bytes()).unwrap());
    let printed = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    let answers = Vec::from_iter(printed.lines().map(|line| serde_json::from_str(line).unwrap()));
    assert_eq!(answers.len(), cases.len());
    answers
}

/// Leaves out the cases that `is_quirk` picks, which must be few. It gets the language's answer.
fn compare(cases: Vec<Case>, answers: Vec<Value>, is_quirk: fn(&Case, &Value) -> bool) {
    let (mut wrong, mut compared) = (Vec::new(), 0);
    for (case, expected) in cases.iter().zip(&answers).filter(|it| !is_quirk(it.0, it.1)) {
        let Case { pattern, flags, text, regex, found } = case;
        if !regex.as_ref().map_or(expected.is_null(), |it| {
            found == expected && all_matches(it, text) == *expected
        }) {
            wrong.push(format!("{pattern} {flags} in {text:?}: {found}, not {expected}"));
        }
        compared += 1;
    }
    println!("{compared} of {} cases were compared", cases.len());
    assert!(compared > cases.len() / 2);
    wrong.sort_by_key(String::len);
    assert!(
        wrong.is_empty(),
        "{} differ:\n{}",
        wrong.len(),
        wrong[..wrong.len().min(30)].join("\n")
    );
}

fn whole(matches: &Value) -> Vec<Value> {
    matches.as_array().into_iter().flatten().map(|groups| groups[0].clone()).collect()
}

fn splits_a_character(case: &Case, answer: &Value) -> bool {
    let digits = answer.to_string();
    digits
        .split(|it: char| !it.is_ascii_digit())
        .flat_map(str::parse)
        .any(|at| !case.text.is_char_boundary(at))
}

#[test]
#[ignore = "needs a recent Python 3.13 as python3: 3.11 loses groups in possessive repeats"]
fn python_finds_the_same_matches_and_groups() {
    let cases = Vec::from_iter(cases(Python).take(100_000));
    let answers = ask("python3", "matches.py", &cases);
    compare(cases, answers, |_, _| false);
}

#[test]
#[ignore = "needs Node 20 or later"]
fn node_finds_the_same_matches_and_groups() {
    let cases = Vec::from_iter(cases(JavaScript).take(50_000));
    let answers = ask("node", "matches.mjs", &cases);
    compare(cases, answers, |case, answer| {
        // In these, V8 departs from the standard.
        let is_unicode = case.flags.contains(['u', 'v']);
        is_unicode && splits_a_character(case, answer)
            || case.flags == "v" && case.pattern.contains("[^]")
    });
}

#[test]
#[ignore = "needs Java 17 or later"]
fn java_finds_the_same_matches_and_groups() {
    let cases = Vec::from_iter(cases(Java).take(50_000));
    let answers = ask("java", "Matches.java", &cases);
    compare(cases, answers, |case @ Case { pattern, text, .. }, answer| {
        let has = |parts: &[&str]| parts.iter().any(|it| pattern.contains(it));
        let looks_behind = has(&["(?<=", "(?<!"]);
        // Before Java 19, a boundary knew more letters than \w.
        has(&[r"\b", r"\B"]) && !text.is_ascii() && !has(&["(?U)"])
            || splits_a_character(case, answer)
            // Java miscounts the width of a lookbehind that is endless or has a surrogate pair.
            || looks_behind && (text.contains('😀') || has(&["😀", "ude00", "*", "+", ",}"]) || answer.is_null())
            // Java keeps what a group has captured on a path that failed, and drops an empty round's.
            || case.regex.is_some() && *answer != case.found && whole(answer) == whole(&case.found) && has(&[")*", ")+", ")?", "){", "(?=", "(?!", "(?<", "(?>"])
            || has(&[r"(?:\1", r"(?:\2", r"(?:\3", r"(?:\4"]) && has(&["(?=", "(?!", "(?<", "(?>", "()", ")+", ")*+"])
            // lopper refuses a count of nothing, a reference to an open group, and some lookbehinds.
            || case.found.as_str().is_some_and(|why| ["repeat", "still open", "is atomic"].iter().any(|it| why.contains(it)))
            || has(&[r"\R*", r"\R+", r"\R{", r"\R?"])
    });
}
