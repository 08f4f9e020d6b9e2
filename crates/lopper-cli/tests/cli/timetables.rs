//! What `timetable` does with its flags, and what its files hold.

use crate::{Folder, Run, command};
use serde_json::json;
use std::fmt::Write;

const SHEET: &str = "Student ID,Name,Email,Course,Notes\n\
                     70001,Lovelace,ada@example.org,Art,dyslexia\n\
                     70001,Lovelace,ada@example.org,Bio,\n\
                     70002,Babbage,cb@example.org,Bio,\n";

fn folder(sheet: impl AsRef<[u8]>) -> Folder {
    Folder::with(&[("Lovelace.csv", sheet)])
}

/// `{}` stands for the problem.
fn run(folder: &Folder, line: &str) -> Run {
    folder.run(&line.replace("{}", "timetable Lovelace.csv"))
}

#[test]
fn no_file_that_is_written_names_a_student() {
    let folder = folder(SHEET);
    for (verb, kinds) in [("", "csv html svg"), ("tree", "html svg dot tex mmd txt")] {
        for kind in kinds.split(' ') {
            let run = run(&folder, &format!("{verb} {{}} -o out.{kind}"));
            assert_eq!(run.code, 0, "{}", run.stderr);
            let text = folder.text(&format!("out.{kind}"));
            assert!(text.contains("Bio"), "{verb} {kind}");
            for secret in ["70001", "Lovelace", "example.org", "dyslexia"] {
                assert!(!text.contains(secret), "{verb} {kind}: {secret}");
            }
        }
    }
}

#[test]
fn it_says_how_it_read_the_sheet_and_needs_the_encoding_of_names() {
    let how = "2 students and 2 exams, from the columns Student ID and Course";
    let plain = folder(SHEET);
    assert_eq!(run(&plain, "{} --json").json()["read"], how);
    assert!(run(&plain, "{}").stdout.starts_with(&format!("Read {how}.\n")));

    let legacy = folder(b"student,exam\nM\xfcller,Fran\xe7ais\nM\xf6ller,Art\n");
    let refused = run(&legacy, "{}");
    assert!(refused.code == 2 && refused.stderr.contains("line 2"), "{}", refused.stderr);
    let read = run(&legacy, "{} --encoding windows-1252 --json").json();
    assert_eq!(read["solutions"], json!([{ "Art": 1, "Français": 1 }]));
}

#[test]
fn a_flag_that_would_do_nothing_is_refused() {
    let folder = folder(SHEET);
    for (line, flag) in [
        ("{} --memoize", "--memoize"),
        ("{} --spread 2 --all", "--spread"),
        ("{} --seed 2 --heuristics fewest", "--seed"),
        ("trace {} --spread 1", "--spread"),
        ("tree {} --seed 2", "--seed"),
        ("{} --marks 1", "--marks"),
    ] {
        let run = run(&folder, line);
        assert!(run.code == 2 && run.stderr.contains(flag), "{line}: {}", run.stderr);
    }
    assert_eq!(run(&folder, "tree {} --seed 2 --heuristics guide").code, 0);
}

#[test]
fn threads_share_the_node_limit_and_agree_on_the_fewest_slots() {
    let mut sheet = String::from("student,exams\n");
    (0..41).for_each(|exam| writeln!(sheet, "s{exam},e{exam},e{}", (exam + 1) % 41).unwrap());
    let folder = folder(sheet);
    let solved = run(&folder, "{} --threads 3 --spread 0.001 --json").json();
    assert_eq!(json!([solved["value"], solved["optimal"]]), json!([3, true]));
    let stopped = run(&folder, "{} --threads 3 --node-limit 200 --json").json();
    assert_eq!(json!([stopped["status"], stopped["stats"]["tried"]]), json!(["stopped", 200]));
}

#[test]
fn a_closed_pipe_does_not_cost_the_file() {
    let (folder, (reader, writer)) = (folder(SHEET), std::io::pipe().unwrap());
    drop(reader);
    let mut command = command("timetable Lovelace.csv -o plan.csv --fix Art=1");
    assert!(command.current_dir(&folder).stdout(writer).status().unwrap().success());
    let plan = folder.text("plan.csv");
    assert_eq!(plan, "exam,slot,students\nArt,1,1\nBio,2,2\n");
}
