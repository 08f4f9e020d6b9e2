//! Work that could go on for long: its limits, and the files that it keeps.

use crate::{Run, assert_refused, command, lopper, signal};
use std::fs;
use std::process::Stdio;

#[test]
fn a_local_search_keeps_to_its_limits() {
    for limit in ["--node-limit 1", "--time-limit 0", "--memory-limit 1"] {
        let run = lopper(&format!("queens 300000 --any --json {limit}"));
        assert!(run.code == 3 && run.json()["status"] == "stopped", "{limit}");
        assert!(run.json()["stats"]["tried"].as_u64() <= Some(1));
    }
    let tried = lopper("queens 5000 --any --json").json()["stats"]["tried"].as_u64().unwrap();
    let within = |limit| lopper(&format!("queens 5000 --any --node-limit {limit}")).code;
    assert_eq!([within(tried - 1), within(tried)], [3, 0]);
}

#[test]
fn a_local_search_ignores_no_option() {
    for flag in ["--order bfs", "--memoize", "--count", "--heuristics none", "--encoding latin1"] {
        assert_refused(
            &format!("queens 5000 --any {flag}"),
            flag.split(' ').next().unwrap().trim_start_matches('-'),
        );
    }
    assert_refused("queens 5000 --any -o board.svg", "too large to draw");
    assert!(lopper("queens 5000 --any --threads 2").stderr.contains("warning: --threads"));
}

#[test]
fn an_estimate_that_is_stopped_gives_what_it_has() {
    let run = lopper("estimate permutations 5 --node-limit 60 --json");
    assert!(run.code == 3 && run.json()["samples"] == 2 && run.json()["solutions"] == 120.0);
    let run = lopper("estimate queens 8 --time-limit 0 --json");
    assert!(run.code == 3 && run.json()["status"] == "stopped" && run.json()["nodes"].is_null());
    assert_refused("estimate permutations 10000", "10^308");
}

#[test]
fn a_benchmark_can_be_stopped() {
    let run = lopper("bench 30 --time-limit 0.2 --json");
    assert!(run.code == 3 && run.json()["status"] == "stopped");
}

#[test]
fn commands_say_what_journals_they_read() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| Run::from(command(line).current_dir(&folder).output().unwrap());
    let read = |line: &str| run(&format!("{line} --json")).json()["read"].clone();
    assert_eq!(read("count 12 --checkpoint j.csv"), "none of the work from the journal j.csv");
    assert_eq!(read("count 12 --checkpoint j.csv"), "100% of the work from the journal j.csv");
    assert!(read("merge j.csv").as_str().unwrap().ends_with("on 12-Queens, from 1 journal"));
    assert_eq!(read("audit j.csv"), read("merge j.csv"));
    let forecast = run("count 12 --checkpoint j.csv --estimate --json").json();
    assert!(forecast["reused"] == 1.0 && forecast["seconds"] == 0.0);

    let journal = fs::File::open(folder.path().join("j.csv")).unwrap();
    let piped = Run::from(command("merge - --json").stdin(journal).output().unwrap());
    assert_eq!(piped.json()["count"], "14200");
    assert!(run("merge j.csv --csv ./j.csv").stderr.contains("one of this command's inputs"));
    assert_eq!(run("merge j.csv --json").json()["count"], "14200");
}

#[cfg(unix)]
#[test]
fn a_journal_that_is_deleted_during_a_count_comes_back() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut count) =
        (folder.path().join("j"), command("count 24 --threads 1 --checkpoint j"));
    count.current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = count.spawn().unwrap();
    let mut wait_for_it = || {
        while !path.metadata().is_ok_and(|it| it.len() >= 32) {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
    };
    wait_for_it();
    fs::remove_file(&path).unwrap();
    wait_for_it();
    assert!(signal("TERM", child.id()));
    let run = Run::from(child.wait_with_output().unwrap());
    assert!(run.code == 3 && run.stderr.contains("warning: j was gone"), "{}", run.stderr);
    assert_eq!(
        command("merge j --progress").current_dir(&folder).output().unwrap().status.code(),
        Some(3)
    );
}
