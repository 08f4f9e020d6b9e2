use crate::{LOPPER, assert_refused, lopper};

fn peer(name: &str, arguments: &str) -> String {
    let command = format!("{name}={} {arguments}", shlex::try_quote(LOPPER).unwrap());
    format!("--peer {}", shlex::try_quote(&command).unwrap())
}

#[test]
fn a_peer_that_agrees_gets_a_ratio() {
    let same = peer("same", "count {n} --threads {threads}");
    let run = lopper(&format!("bench 11 12 --runs 2 --json {same}"));
    let json = run.json();
    assert!(run.code == 0 && json["boards"][1]["count"] == "14200");
    let ratio = |board: usize| json["peers"][0]["boards"][board]["ratio"].as_f64().unwrap();
    let mean = json["peers"][0]["ratio"].as_f64().unwrap();
    assert!((mean * mean / (ratio(0) * ratio(1)) - 1.0).abs() < 1e-9);
}

#[test]
fn the_placeholder_that_the_help_shows_is_filled_in() {
    assert!(lopper("bench -h").stdout.contains("'mine=./queens {N}'"));
    assert_eq!(lopper(&format!("bench 8 --runs 1 {}", peer("same", "count {N}"))).code, 0);
}

#[test]
fn a_peer_with_another_count_fails_the_run() {
    let run = lopper(&format!("bench 12 --runs 1 {}", peer("off", "count {n} --unique")));
    assert!(run.code == 1 && run.stdout.contains("wrong count"));
    assert!(run.stderr.contains("off did not print 14200"));
}

#[test]
fn a_peer_that_cannot_run_is_named() {
    assert_refused("bench 8 --peer gone=./no-such-program", "could not run gone");
    assert_refused(&format!("bench 8 {}", peer("bad", "count 99")), "bad failed on N = 8");
    assert_refused("bench 8 --peer nameless", "NAME=COMMAND");
}
