//! The contract of the solvers, and of the commands that show a search.

use crate::{Run, assert_refused, command, lopper};
use serde_json::json;
use std::io::Write;
use std::process::Stdio;

fn with_input(line: &str, input: &[u8]) -> Run {
    let mut command = command(line);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap().into()
}

/// What a command writes to a file of this name.
fn text(line: &str, name: &str, input: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let run = with_input(
        &format!("{line} -o {}", shlex::try_quote(path.to_str().unwrap()).unwrap()),
        input.as_bytes(),
    );
    assert!(run.stdout.contains("Wrote"), "{}", run.stderr);
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn solvers_keep_the_contract() {
    let cases = [
        ("queens 4", 0, "solved", "1", json!([[2, 4, 1, 3]])),
        ("queens 4 --all", 0, "solved", "2", json!([[2, 4, 1, 3], [3, 1, 4, 2]])),
        ("queens 10 --threads 4", 0, "solved", "1", json!([[1, 3, 6, 8, 10, 5, 9, 2, 4, 7]])),
        ("queens 8 --count", 0, "solved", "92", json!([])),
        ("queens 6 --count --no-prune --order bfs", 0, "solved", "4", json!([])),
        ("queens 3", 1, "unsatisfiable", "0", json!([])),
        ("queens 3 --count", 0, "unsatisfiable", "0", json!([])),
        ("queens 3 --node-limit 2", 3, "stopped", "0", json!([])),
        ("queens 60 --time-limit 0.1", 3, "stopped", "0", json!([])),
        ("subset-sum --target -3 5 -8 2", 0, "solved", "1", json!([[1, 2]])),
        (
            "subsets 100 --count --memoize",
            0,
            "solved",
            "1267650600228229401496703205376",
            json!([]),
        ),
        ("permutations 2 --all", 0, "solved", "2", json!([[1, 2], [2, 1]])),
        ("grid-paths ??? --size 2", 0, "solved", "1", json!(["RDL"])),
        ("knight 5x5 --start 1,1 --count", 0, "solved", "304", json!([])),
        ("knight 7x7 --start 4,5", 1, "unsatisfiable", "0", json!([])),
    ];
    for (line, code, status, count, solutions) in cases {
        let run = lopper(&format!("{line} --json"));
        let json = run.json();
        assert_eq!(
            (run.code, &json["status"], &json["count"], &json["solutions"]),
            (code, &status.into(), &count.into(), &solutions),
            "{line}"
        );
    }
}

#[test]
fn an_optimiser_says_whether_its_value_is_proved() {
    let sack = b"4 15\n10 2\n10 4\n12 6\n18.25 9\n";
    let run = with_input("knapsack - --json", sack);
    assert!(run.code == 0 && run.stdout.contains(r#""value":38.25,"optimal":true"#));
    let cities = b"0 1 9 2\n9 0 1 9\n1 9 0 9\n9 2 9 0\n";
    let stopped = with_input("tsp - --json --node-limit 3", cities);
    assert!(stopped.code == 3 && stopped.json()["optimal"] == false);
}

#[test]
fn a_file_may_be_utf_16_and_an_error_names_it() {
    let wide: Vec<u8> = "\u{feff}.Q..\r\n....\r\n....\r\n....\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(
        with_input("queens --board - --json", &wide).json()["solutions"],
        json!([[2, 4, 1, 3]])
    );
    let run = with_input("queens --board -", b"..\n.!\n");
    assert!(run.code == 2 && run.stderr.contains("standard input: line 2"));
    assert_refused("sudoku no-such-file", "cannot read no-such-file");
}

#[test]
fn requests_that_make_no_sense_are_refused() {
    let cases = [
        ("queens 1001", "the limit is 1,000"),
        ("queens 4 --space fixed", "--space: expected rows or permutations"),
        ("queens 4 --memoize", "no key"),
        ("queens 4 --order bfs --threads 2", "only the order dfs"),
        ("knight 5x5 --start 6,1", "off the 5 × 5 board"),
        ("grid-paths UD", "--size"),
        ("tree queens 30 --full", "the full tree has 2.12e44 nodes"),
        ("tree queens 4 -o tree.bmp", "must end in .svg"),
        ("check queens 4", "--answer"),
    ];
    cases.into_iter().for_each(|(line, cause)| assert_refused(line, cause));
}

#[test]
fn a_search_a_million_levels_deep_ends_well() {
    assert_eq!(
        lopper("subsets 1000000 --json").json()["solutions"][0].as_array().unwrap().len(),
        1_000_000
    );
    let chain = lopper("tree subsets 30000 --draw 100000");
    assert!(chain.code == 0 && chain.stdout.contains("(depth 30000)"));
}

#[test]
fn flags_may_stand_on_either_side_of_the_problem() {
    let (before, after) = (
        lopper("trace --json --all --base 0 queens 4"),
        lopper("trace queens 4 --base 0 --all --json"),
    );
    assert_eq!(before.stdout, after.stdout);
    let json = after.json();
    assert_eq!(json["stats"], json!({ "tried": 60, "placed": 16, "removed": 16 }));
    assert!(
        json["steps"][2]["text"]
            .as_str()
            .unwrap()
            .starts_with("Try row 1, column 0: same column as the queen in row 0")
    );
}

#[test]
fn a_tree_past_its_limit_is_cut_and_says_so() {
    let run = lopper("tree queens 30 --space permutations --node-limit 50 --json");
    let nodes = &run.json()["nodes"];
    assert!(run.code == 3 && run.stderr.contains("cut after 50 tries"));
    assert!(nodes[1]["id"] == 2 && nodes[50]["id"].is_string());
    assert!(
        lopper("tree queens 20 --node-limit 5000 --draw 30")
            .stdout
            .contains("Cut short by the node limit")
    );
}

#[test]
fn a_large_tree_folds_failed_subtrees_and_accounts_for_every_node() {
    for (arguments, total) in [
        ("queens 8 --draw 60", 877),
        ("queens 8 --all", 15_721),
        ("queens 7 --all --order bfs --draw 9", 3585),
    ] {
        let outline = lopper(&format!("tree {arguments}")).stdout;
        let lines: Vec<&str> = outline.lines().filter(|line| line.contains("─ ")).collect();
        let stands_for = |line: &&str| match line.split_once(" node").filter(|_| line.contains('△'))
        {
            Some((before, _)) => {
                before.rsplit(' ').next().unwrap().replace(',', "").parse().unwrap()
            }
            None => 1,
        };
        assert_eq!(1 + lines.iter().map(stands_for).sum::<usize>(), total, "{arguments}");
        assert!(lines.len() < 400 && outline.contains("left out") && !outline.contains('\u{1b}'));
    }
    assert!(lopper("tree queens 8 --draw 60").stdout.contains("■ 877"));
}

#[test]
fn a_tree_has_its_nodes_in_every_format_of_text() {
    let line = "tree queens 4 --space permutations";
    let svg = text(line, "a.svg", "");
    assert_eq!((svg.matches(">B</text>").count(), svg.matches(">x1 = ").count()), (7, 2));
    assert_eq!(text(line, "a.dot", "").matches(" -> n").count(), 15);
    assert_eq!(text(line, "a.mmd", "").matches(" ---|").count(), 15);
    assert_eq!(text(line, "a.tex", "").matches("label={above:{x").count(), 15);
    assert_eq!(text("trace queens 4 --format boards", "a.svg", "").matches('♛').count(), 18);
    assert!(text("compare queens 6", "a.svg", "").contains(">one queen a row</text>"));
}

#[test]
fn a_users_text_stays_text() {
    let (grid, word) = ("<b>&\\{|=\n", r"'<b>&\{|='");
    let tree = |name| text(&format!("tree word-search - {word}"), name, grid);
    assert!(tree("a.svg").contains("&lt;B&gt;&amp;") && !tree("a.svg").contains("<B>"));
    assert!(tree("a.mmd").contains("#60;B#62;#38;") && !tree("a.mmd").contains("<B>"));
    assert!(tree("a.tex").contains(r"$<$B$>$\&\textbackslash{}"));
    assert!(text(&format!("trace word-search - {word}"), "a.md", grid).contains(r"for the \|"));
}

#[test]
fn check_and_estimate_keep_the_contract() {
    let wrong = with_input("check queens 4 --answer - --json", b"2, 4, 3, 1");
    assert!(wrong.code == 1 && wrong.json()["right"] == false && wrong.json()["first_wrong"] == 3);
    assert_eq!(with_input("check queens 4 --answer -", b"<2,4,1,3>").code, 0);
    let undecided = with_input("check queens 30 --answer - --node-limit 10", b"none");
    assert!(undecided.code == 3 && undecided.stdout.is_empty());
    assert_eq!(lopper("estimate subsets 10 --samples 3 --seed 7 --json").json()["nodes"], 2047.0);
}
