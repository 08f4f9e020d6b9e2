//! Files of many puzzles, lists of words, heuristics and pictures.

use crate::{Folder, Run, assert_refused, lopper};
use serde_json::json;

const UNIQUE: &str = "12.43.1..1434.21";
const CLASHING: &str = "11..............";
const OPEN: &str = "1...............";

fn on_file(line: &str, text: impl AsRef<[u8]>) -> Run {
    Folder::with(&[("f", text)]).run(line)
}

#[test]
fn several_puzzles_keep_their_order_and_the_highest_exit_code() {
    let text = format!("{UNIQUE}\n{CLASHING}\n{OPEN}\n");
    let members = |line: &str, key: &str| {
        let run = on_file(&format!("sudoku f --json {line}"), &text);
        (
            run.code,
            run.json()["puzzles"].as_array().unwrap().iter().map(|it| it[key].clone()).collect(),
        )
    };
    assert_eq!(members("", "status"), (1, json!(["solved", "unsatisfiable", "solved"])));
    assert_eq!(members("--count", "count"), (0, json!(["1", "0", "72"])));
    assert_eq!(members("--all", "count"), (1, json!(["1", "0", "72"])));
    assert_eq!(members("--unique", "unique"), (1, json!([true, false, false])));
    let people = on_file("sudoku f", &text).stdout;
    assert!(people.starts_with("1234341221434321\nNo solution. The given 1 at row 1, column 1"));
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(on_file("sudoku f", utf16).stdout, people);
}

#[test]
fn a_long_file_is_streamed_in_order_up_to_its_first_fault() {
    let shifted = |by: usize| (0..81).map(move |at| (at / 9 % 3 * 3 + at / 27 + at + by) % 9 + 1);
    let grids: Vec<String> =
        (0..20_000).map(|by| lopper_model::text::joined(shifted(by * by), "")).collect();
    let text: String = grids.iter().map(|grid| format!("...{}\n", &grid[3..])).collect();
    let run = on_file("sudoku f --threads 3", format!("{text}123\n"));
    assert!(run.stdout.lines().eq(&grids));
    assert!(run.code == 2 && run.stderr.contains("f: line 20001: it has 3 squares"));
    let stopped = on_file("sudoku f --time-limit 0 --json", text);
    assert!(stopped.code == 3 && stopped.json()["status"] == "stopped");
}

#[test]
fn a_list_of_words_gets_an_answer_for_each() {
    let run = on_file("word-search f eat tax --words f --json", "tex\neat\n");
    let found =
        |word: &serde_json::Value| format!("{} {}", word["word"], word["count"]).replace('"', "");
    let words: Vec<String> = run.json()["words"].as_array().unwrap().iter().map(found).collect();
    assert_eq!((run.code, words.join(", ")), (1, "eat 1, tax 0, tex 1, eat 1".into()));
}

#[test]
fn any_placement_is_quick_on_any_board() {
    let columns =
        |line: &str| lopper(&format!("queens {line} --any --json")).json()["solutions"][0].clone();
    assert_eq!(columns("50000").as_array().unwrap().len(), 50_000);
    assert_ne!(columns("40"), columns("40 --seed 2"));
    assert_eq!((lopper("queens 3 --any").code, columns("1")), (1, json!([1])));
    assert_refused("queens 999999999999 --any", "the limit is 100,000,000");
    assert_refused("queens 5000", "--any");
}

#[test]
fn a_trace_and_a_solver_do_the_same_work_with_the_same_heuristics() {
    let stats = |line: &str| lopper(&format!("{line} --json")).json()["stats"].clone();
    for problem in [
        "queens 8 --without guide",
        "knight 5x6 --heuristics fewest",
        "knight 3x4 --heuristics none",
    ] {
        assert_eq!(stats(problem), stats(&format!("trace {problem}")));
    }
    assert_ne!(stats("trace queens 8"), stats("trace queens 8 --heuristics all"));
    assert_refused("knight 5x5 --without clique", "it has fewest, dead-ends, memo, guide");
}
