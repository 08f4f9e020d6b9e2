//! The matcher against Python's `re`, against its own plainest search, and on its limits.

mod random;

use lopper::{Status, Stop};
use lopper_model::{Error, Request, Solver, Summary, Want};
use lopper_problems::regex::{Matching, Regex};
use random::Random;
use serde_json::{Value, json};
use std::io::Write;
use std::ops::ControlFlow;
use std::process::{Command, Stdio};

/// For each pattern and text: the bytes of each group of each match, or null for a fault of syntax.
const ORACLE: &str = r#"
import json, re, sys, warnings
warnings.simplefilter("ignore")
def matches(pattern, text):
    try:
        found = list(re.finditer(pattern, text))
    except re.error:
        return None
    def span(start, end):
        return None if start < 0 else [len(text[:at].encode()) for at in (start, end)]
    return [[span(*group) for group in match.regs] for match in found]
json.dump([matches(*case) for case in json.load(sys.stdin.buffer)], sys.stdout)
"#;

fn search(model: &Matching, want: Want, node_limit: u64) -> (Summary, Value) {
    let mut found = Vec::new();
    let summary = model.solve(&Request { node_limit, ..Request::new(want) }, &mut |answer| {
        found.push(answer.json());
        ControlFlow::Continue(())
    });
    (summary.unwrap(), found.into())
}

fn model(pattern: &str, text: &str, memoizes: bool) -> Matching {
    Regex::new(pattern, "").unwrap().in_text(text, memoizes).unwrap()
}

fn matches(pattern: &str, text: &str) -> Value {
    search(&model(pattern, text, true).quickest(), Want::All, u64::MAX).1
}

/// The random cases that a search with no memo can finish, as Python has none.
fn cases() -> impl Iterator<Item = (String, String, Value)> {
    (0..).map(Random::case).filter_map(|(pattern, text)| {
        let Ok(regex) = Regex::new(&pattern, "") else { return Some((pattern, text, Value::Null)) };
        let (summary, found) = search(&regex.in_text(&text, false).unwrap(), Want::All, 200_000);
        (summary.status != Status::Stopped(Stop::Nodes)).then_some((pattern, text, found))
    })
}

#[test]
#[ignore = "needs a recent Python 3.13 as python3: 3.11 loses groups in possessive repeats"]
fn python_finds_the_same_matches_and_groups() {
    let cases: Vec<_> = cases().take(100_000).collect();
    let asked: Value = cases.iter().map(|(pattern, text, _)| json!([pattern, text])).collect();
    let mut python = Command::new("python3");
    python.args(["-c", ORACLE]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut python = python.spawn().unwrap();
    python.stdin.take().unwrap().write_all(asked.to_string().as_bytes()).unwrap();
    let answers: Vec<Value> =
        serde_json::from_slice(&python.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(answers.len(), cases.len());
    let mut wrong = Vec::new();
    for ((pattern, text, plain), expected) in cases.iter().zip(&answers) {
        if plain != expected || !plain.is_null() && matches(pattern, text) != *expected {
            wrong.push(format!("{pattern} in {text:?}: {plain}, not {expected}"));
        }
    }
    wrong.sort_by_key(String::len);
    assert!(
        wrong.is_empty(),
        "{} differ:\n{}",
        wrong.len(),
        wrong[..wrong.len().min(10)].join("\n")
    );
}

#[test]
fn the_memo_and_the_strides_change_no_match() {
    for (pattern, text, expected) in cases().take(4000).filter(|case| !case.2.is_null()) {
        let [with, without] = [true, false].map(|memoizes| model(&pattern, &text, memoizes));
        let strides = with.clone().with(lopper_catalog::spec("regex").unwrap().heuristics);
        for model in [with.clone().quickest(), with, strides, without.quickest()] {
            assert_eq!(search(&model, Want::All, u64::MAX).1, expected, "{pattern} in {text:?}");
        }
    }
}

#[test]
fn matches_are_those_that_python_documents() {
    for (pattern, text, expected) in [
        ("a|ab", "ab", json!([[[0, 1]]])),
        ("<.*?>", "<a><b>", json!([[[0, 3]], [[3, 6]]])),
        ("a*+a", "aaa", json!([])),
        ("(?>a|ab)c", "abc", json!([])),
        ("(a)|(b)", "b", json!([[[0, 1], null, [0, 1]]])),
        ("(?:(a)|b)+", "ab", json!([[[0, 2], [0, 1]]])),
        ("(a*)*b", "ab", json!([[[0, 2], [1, 1]]])),
        ("x*", "axb", json!([[[0, 0]], [[1, 2]], [[2, 2]], [[3, 3]]])),
        (r"(?P<w>\w+) (?P=w)", "né né", json!([[[0, 7], [0, 3]]])),
        (r"(?<=\$)\d+(?!\d|\.)", "$1.5 $20", json!([[[6, 8]]])),
        ("(<)?a(?(1)>|$)", "<a> a\n", json!([[[0, 3], [0, 1]], [[4, 5], null]])),
        ("(?i)σ", "Σς", json!([[[0, 2]], [[2, 4]]])),
        (r"[[:upper:]]\p{Greek}", "aβAβ", json!([[[3, 6]]])),
    ] {
        assert_eq!(matches(pattern, text), expected, "{pattern}");
    }
}

#[test]
fn with_a_memo_twice_the_text_takes_twice_the_steps() {
    for pattern in [
        "(a+)+b",
        "(a|aa)*b",
        "(a*)*b",
        "(?:a*?){5}b",
        ".*.*.*=",
        "(?>a*)b",
        "a++b",
        "(?:(?=a*$)a)*b",
        "(?:(?=(a*))a)*b",
        "(?:(?!a*b)a)*b",
        "(?:(?>(?=a*)a+)|a)*b",
    ] {
        let steps = |length: usize| {
            let model = model(pattern, &"a".repeat(length), true).quickest();
            let summary = search(&model, Want::First, 1_000_000).0;
            assert_eq!(summary.status, Status::Impossible, "{pattern}");
            summary.stats.tried
        };
        assert!(steps(4000) * 10 <= steps(2000) * 22, "{pattern}");
    }
}

#[test]
fn with_no_memo_each_character_doubles_the_steps_until_the_search_is_stopped() {
    let run = |length| search(&model("(a+)+b", &"a".repeat(length), false), Want::First, 1 << 20).0;
    assert!(run(13).stats.tried * 10 > run(12).stats.tried * 19);
    assert_eq!(run(40).status, Status::Stopped(Stop::Nodes));
}

#[test]
fn a_fault_points_at_its_column() {
    let deep = "(".repeat(100_000);
    for (pattern, column, cause) in [
        ("é(b", 2, "never closed"),
        ("ab)", 3, "closes nothing"),
        ("a|*", 3, "nothing to repeat"),
        ("a**", 3, "repeats a repeat"),
        ("a[z-a]", 3, "backwards"),
        (r"a\q", 2, "no escape"),
        (r"(a)\2", 4, "no group 2"),
        ("a(?<=b+)", 2, "fixed number"),
        ("a{99999999999999999999}", 2, "too large"),
        ("((a{1000}){1000}){1000}", 3, "parts"),
        (&deep, 201, "nested too deeply"),
    ] {
        let Err(Error::Column(own, why)) = Regex::new(pattern, "") else { panic!("{pattern}") };
        assert!(own == column && why.contains(cause), "{pattern}: column {own}: {why}");
    }
}

#[test]
fn a_long_match_and_the_deepest_nesting_need_no_deep_stack() {
    assert_eq!(matches("^(?:a|b|ab)*$", &"ab".repeat(100_000)), json!([[[0, 200_000]]]));
    let nested = format!("{}a{}", "(?:".repeat(200), ")+".repeat(200));
    assert_eq!(matches(&nested, "aa"), json!([[[0, 2]]]));
}
