//! A user's own program: its calls replayed, and its answers judged. The Python package tests more of both.

use crate::{Folder, Run};
use serde_json::json;

const EVENTS: &str = r#"{"call": "place(0)", "state": {"board": ["..", ".."]}}
{"prune": "column 1", "why": "attacked"}
{"call": "place(<1>)", "state": {"board": [".Q", ".."]}}
{"solution": [2, 1]}
{"return": true}
{"return": true}
"#;

fn replayed(events: &str, line: &str) -> Run {
    Folder::with(&[("a.jsonl", events)]).run(&line.replace("FILE", "replay a.jsonl"))
}

#[test]
fn a_call_is_a_child_of_the_open_call_however_the_file_is_saved() {
    let noisy = format!("\u{feff}Solving…\r\n\r\n{}{{1, 2}}\r\n", EVENTS.replace('\n', "\r\n"));
    for events in [EVENTS, &noisy, &EVENTS[..EVENTS.len() - 8]] {
        let run = replayed(events, "tree FILE --json");
        let nodes = run.json()["nodes"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| json!([it["parent"], it["label"], it["fate"]]))
            .collect::<Vec<_>>();
        assert_eq!(
            json!(nodes),
            json!([
                [null, "place(0)", "expanded"],
                [1, "column 1", "killed"],
                [1, "place(<1>)", "answer"]
            ])
        );
        assert_eq!((run.code, &run.json()["answers"]), (0, &json!(["[2, 1]"])));
    }
    assert!(replayed(EVENTS, "trace FILE").stdout.contains("board [.., ..] → [.Q, ..]"));
    assert!(replayed(EVENTS, "trace FILE --format boards").stdout.contains(". Q"));
}

#[test]
fn a_run_that_finds_nothing_or_breaks_off_never_says_that_there_is_no_solution() {
    for (events, code) in [
        ("{\"call\": \"f\"}\n{\"return\": 3}\n{\"call\": \"g\"}\n{\"return\": 4}", 0),
        ("{\"call\": \"f\"}", 3),
    ] {
        let run = replayed(events, "tree FILE");
        assert!(run.code == code && !run.stdout.contains("no solution"), "{}", run.stdout);
    }
}

#[test]
fn a_stream_that_cannot_be_is_refused_with_its_line() {
    for (events, line, cause) in [
        ("{\"return\": 1}", "tree FILE", "line 1: it returns, but no call is open"),
        ("{\"call\": 1}\n{'call': 2}\n{\"return\": 1}", "tree FILE", "line 2: column 2"),
        ("{\"cal\": 1}", "trace FILE", "line 1: an event needs"),
        ("{\"version\": 2}", "tree FILE", "version 2"),
        ("hello", "tree FILE", "no event"),
        (EVENTS, "tree FILE --order bfs", "takes no --order"),
        (EVENTS, "estimate FILE", "replay"),
    ] {
        let run = replayed(events, line);
        assert!(run.code == 2 && run.stderr.contains(cause), "{events}: {}", run.stderr);
    }
}

fn judged(script: &str, flags: &str) -> (Run, Folder) {
    let folder = Folder::with(&[("mine.sh", script)]);
    (folder.run(&format!("judge blocked-queens --json {flags} -- sh mine.sh")), folder)
}

#[test]
fn a_wrong_count_gets_an_input_with_no_square_to_spare() {
    let verdict = judged("echo 0", "").0.json();
    assert_eq!(
        (&verdict["right"], verdict["input"].as_str().unwrap().matches('.').count()),
        (&json!(false), 8)
    );
    for (script, said) in
        [("echo none", "\"none\""), ("echo oh >&2; exit 4", "and said: oh"), ("yes", "far more")]
    {
        let run = judged(script, "").0;
        assert!(
            run.code == 1 && run.json()["reason"].as_str().unwrap().contains(said),
            "{}",
            run.stdout
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_slow_program_is_ended_with_its_children() {
    let script = "(sleep 100 & echo $! > orphan); setsid sleep 100 & echo $! > apart; wait";
    let (run, folder) = judged(script, "--time-limit 2");
    assert_eq!((run.code, &run.json()["slow"]), (1, &json!(true)));
    for name in ["orphan", "apart"] {
        let state = || std::fs::read_to_string(format!("/proc/{}/stat", folder.text(name).trim()));
        let is_gone = |_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            !state().is_ok_and(|it| it.contains(") S "))
        };
        assert!((0..500).any(is_gone), "{name}");
    }
}
