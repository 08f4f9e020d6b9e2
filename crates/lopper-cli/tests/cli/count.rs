use crate::{assert_refused, lopper};
use lopper_count::Backend;

#[test]
fn people_get_a_sentence() {
    assert!(lopper("count 12").stdout.starts_with("12-Queens has 14,200 solutions ("));
    let unique = lopper("count 4 --unique").stdout;
    assert!(unique.starts_with("4-Queens has 1 solution up to rotation and reflection ("));
}

#[test]
fn programs_get_json() {
    let run = lopper("count --json 8 --backend portable --threads 3");
    let json = run.json();
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    assert!(json["n"] == 8 && json["status"] == "solved" && json["count"] == "92");
    assert_eq!(json["backend"], "portable");
    assert_ne!(lopper("count 8 --json").json()["backend"], "auto");
}

#[test]
fn each_kind_of_result_has_its_documented_keys_and_its_method() {
    let folder = tempfile::tempdir().unwrap();
    for (line, method, keys) in [
        ("count 8", "colour-split", "n status count unique method plan published backend elapsed"),
        (
            "count 12 --shard 1/2 --checkpoint j",
            "colour-split",
            "n status partial unique method plan backend elapsed shard reused read",
        ),
        (
            "merge j --progress",
            "colour-split",
            "n status partial progress unique method plan missing shards read",
        ),
        (
            "audit j",
            "plain-search",
            "n status seed checked records share mismatches congruence method plan recomputed read",
        ),
        (
            "count 3 --estimate --checkpoint none --time-limit 0.5",
            "timed-samples",
            "n status seconds standard_error samples backend threads method reused read",
        ),
    ] {
        let mut command = crate::command(&format!("{line} --json"));
        let json = crate::Run::from(command.current_dir(&folder).output().unwrap()).json();
        let found: Vec<&str> = json.as_object().unwrap().keys().map(String::as_str).collect();
        assert_eq!((found.join(" "), json["method"].as_str()), (keys.into(), Some(method)));
    }
}

#[test]
fn a_count_of_zero_is_an_answer() {
    let run = lopper("count 3 --json");
    assert!(run.code == 0 && run.json()["count"] == "0");
}

#[test]
fn bad_arguments_name_their_cause() {
    for n in ["33", "-1", "eight", "8.5", "''", "99999999999999999999999"] {
        assert_refused(&format!("count {n}"), "from 0 to 32");
    }
    assert_refused("count 8 --threads 0", "from 1 to 4096");
    assert_refused("count 8 --backend sse", "possible values");
    for limit in ["-1", "nan", "soon"] {
        assert_refused(&format!("count 8 --time-limit {limit}"), "number of seconds");
    }
    for backend in Backend::ALL.iter().filter(|backend| !backend.is_available()) {
        assert_refused(&format!("count 8 --backend {backend}"), "cannot run here");
    }
}

#[test]
fn a_stopped_count_is_not_given_as_the_count() {
    let run = lopper("count 28 --time-limit 0.3 --json");
    let json = run.json();
    assert!(run.code == 3 && json["status"] == "stopped" && json["partial"].is_string());
    assert!(json.get("count").is_none());
    let run = lopper("count 28 --time-limit 0.1 --unique");
    assert!(run.code == 3 && run.stdout.contains("28-Queens is not counted"));
}

#[cfg(unix)]
#[test]
fn a_long_count_says_so_and_a_signal_stops_it() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};
    for signal in ["-INT", "-TERM"] {
        let mut command = crate::command("count 29 --json --threads 1 --time-limit 120");
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let notice = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
        assert!(notice.contains("years") || notice.contains("days"), "{notice}");
        assert!(
            Command::new("kill")
                .args([signal, &child.id().to_string()])
                .status()
                .unwrap()
                .success()
        );
        let run = crate::Run::from(child.wait_with_output().unwrap());
        assert!(run.code == 3 && run.json()["elapsed"].as_f64().unwrap() < 120.0);
    }
}
