//! Job sequencing and the 15-puzzle, against Horowitz and Sahni's figures and against learners' answers.

use crate::{Folder, Run};
use serde_json::{Value, json};

const JOBS: &str = "5 1 1\n10 3 2\n6 2 1\n3 1 1\n";
const TILES: &str = "1 2 3 4\n5 6 _ 8\n9 10 7 11\n13 14 15 12\n";
const BOARDS: [&str; 4] = [
    "1 2 3 4 / 5 6 0 8 / 9 10 7 11 / 13 14 15 12",
    "1 2 3 4 / 5 6 7 8 / 9 10 0 11 / 13 14 15 12",
    "1 2 3 4 / 5 6 7 8 / 9 10 11 0 / 13 14 15 12",
    "1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 14 15 0",
];

/// Runs a command in a folder that has the files `in` and `answer`.
fn run(line: &str, input: &str, answer: &str) -> Run {
    Folder::with(&[("in", input), ("answer", answer)]).run(line)
}

/// Each node's parent, the first letter of its fate, and the bounds that the text gives it.
fn tree(line: &str, input: &str) -> Vec<(u64, char, String)> {
    let (json, text) =
        (run(&format!("{line} --json"), input, "").json(), run(line, input, "").stdout);
    let node = |node: &Value| {
        let is_its_own = |line: &&str| {
            let number = line.split_whitespace().find_map(|word| word.parse::<u64>().ok());
            !line.starts_with(char::is_alphanumeric) && number == node["id"].as_u64()
        };
        let bounds = text.lines().find(is_its_own).unwrap().split_once("ĉ = ");
        let bounds = bounds.map_or("", |(_, rest)| rest.split("  ").next().unwrap());
        let fate = node["fate"].as_str().unwrap().chars().next().unwrap();
        (node["parent"].as_u64().unwrap_or(0), fate, bounds.replace("u = ", ""))
    };
    json["nodes"].as_array().unwrap().iter().map(node).collect()
}

#[test]
fn fifo_on_the_jobs_gives_the_textbooks_table() {
    let expected = [
        (0, 'e', "0, 24"),
        (1, 'e', "0, 19"),
        (1, 'e', "5, 14"),
        (1, 'k', "15, 18"),
        (1, 'k', "21, 21"),
        (2, 'e', "0, 9"),
        (2, 'k', "10, 13"),
        (2, 'k', ""),
        (3, 'a', "5, 8"),
        (3, 'k', "11, 11"),
        (6, 'k', ""),
        (6, 'k', ""),
        (9, 'k', ""),
    ];
    let expected = expected.map(|(parent, fate, bounds)| (parent, fate, bounds.to_string()));
    for space in ["", "--space variable"] {
        assert_eq!(tree(&format!("tree jobs in --order bfs {space}"), JOBS), expected);
    }
    for (space, nodes) in [("variable", 16), ("fixed", 31)] {
        assert_eq!(tree(&format!("tree jobs in --full --space {space}"), JOBS).len(), nodes);
    }
}

#[test]
fn an_answer_that_was_bettered_before_its_turn_is_killed() {
    // Node 3 takes only the second job. Node 5 then takes the first two, and beats its bound.
    let nodes = tree("tree jobs in --order least-cost", "1 1 1\n9 2 1\n0 0 1\n");
    assert_eq!(String::from_iter(nodes.iter().map(|node| node.1)), "eekkak");
}

#[test]
fn least_cost_on_the_tiles_generates_the_textbooks_ten_nodes() {
    let nodes = tree("tree tiles in --order least-cost", TILES);
    assert_eq!(Vec::from_iter(nodes.iter().map(|it| it.0)), [0, 1, 1, 1, 1, 4, 4, 4, 6, 6]);
    assert_eq!(String::from_iter(nodes.iter().map(|it| it.1)), "ekkekekkka");
    assert_eq!(String::from_iter(nodes.iter().map(|it| it.2.as_str())), "3553535553");
}

#[test]
fn every_search_of_the_tiles_ends_at_the_shortest_solution() {
    for order in ["dfs", "bfs", "d-search", "least-cost"] {
        for flags in ["", "--all", "--full", "--heuristics all"] {
            let tree = run(&format!("tree tiles in --json --order {order} {flags}"), TILES, "");
            let (status, answers) = (&tree.json()["status"], &tree.json()["answers"]);
            assert_eq!(
                (status, answers),
                (&json!("solved"), &json!(["(D, R, D)"])),
                "{order} {flags}"
            );
        }
    }
    // The book numbers the full tree breadth first, and finds the goal at node 23.
    let nodes = tree("tree tiles in --full --order bfs", TILES);
    assert_eq!(nodes.iter().position(|node| node.1 == 'a'), Some(23 - 1));
}

#[test]
fn a_board_is_solved_impossible_or_stopped() {
    let solve = |flags: &str, board| {
        let run = run(&format!("tiles in --json {flags}"), board, "");
        (run.code, run.json())
    };
    for (board, moves) in [(TILES, "DRD"), ("1 2\n3 _", ""), ("_ 1 2 3 4", "RRRR"), ("_\n1", "D")] {
        let (code, json) = solve("", board);
        assert_eq!(
            (code, &json["solutions"], &json["value"]),
            (0, &json!([moves]), &json!(moves.len()))
        );
    }
    let (code, loyd) = solve("", "1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0");
    assert_eq!((code, &loyd["stats"]["tried"]), (1, &json!(0)));
    assert!(loyd["reason"].as_str().unwrap().contains("1 inversion"));
    let (code, hard) = solve("--node-limit 100", "8 6 7 2 5 4 3 0 1");
    assert_eq!((code, &hard["status"], &hard["optimal"]), (3, &json!("stopped"), &json!(false)));
    assert!(hard["bound"].as_u64() <= Some(31) && hard["value"].as_u64() >= Some(31), "{hard}");
}

#[track_caller]
fn assert_marked(problem: &str, input: &str, answer: &str, code: i32, part: &str) {
    let run = run(&format!("check {problem} --answer answer"), input, answer);
    let said = run.stdout + &run.stderr;
    assert!(run.code == code && said.contains(part), "{answer}: {said}");
}

#[test]
fn moves_are_marked_however_they_are_written() {
    for answer in [
        "DRD",
        "d r d",
        "Move the blank down, then right, then down.",
        "↓→↓",
        "D → R → D",
        "7, 11, 12",
        "tile 7 up, tile 11 left, tile 12 up",
        "1. down\n2. right\n3. down",
        "Moves: 3\n['D', 'R', 'D']",
        "DRD (3 moves)",
        "(2,3) (3,3) (3,4) (4,4)",
        &BOARDS.map(|board| format!("Next:\n{}\n", board.replace(" / ", "\n"))).join("\n"),
        &format!("Step 1: {}\nStep 2: {}\nStep 3: {}", BOARDS[1], BOARDS[2], BOARDS[3])
            .replace("/ ", ""),
    ] {
        assert_marked("tiles in", TILES, answer, 0, "Right");
    }
    for (answer, code, part) in [
        ("DUDRD", 1, "It is allowed, but its length is 5, and the best is 3."),
        ("RDLURDLURDLUDRD", 1, "its length is 15"),
        ("up, left, up", 1, "the way that each tile slides"),
        ("D3", 1, "Entry 3: the blank cannot move down"),
        ("7 12", 1, "Entry 2: no tile 12 is next to the blank"),
        ("DR", 1, "Entry 3 is missing"),
        (&[BOARDS[0], BOARDS[1], BOARDS[3]].join("\n"), 1, "Entry 2: this board is not one move"),
        ("3 moves", 2, "only the number of moves"),
        ("DRD (4 moves)", 2, "it says 4, but it lists 3 moves"),
        ("DRX", 2, "is not a move"),
        ("", 2, "no answer"),
    ] {
        assert_marked("tiles in", TILES, answer, code, part);
    }
    assert_marked("tiles in", "1 2\n3 _", "", 0, "Right");
    assert_marked("tiles in", "2 1\n3 _", "unsolvable", 0, "Right");
}

#[test]
fn jobs_are_marked_however_they_are_written() {
    for space in ["variable", "fixed"] {
        let problem = format!("jobs in --space {space}");
        for answer in [
            "{2, 3}",
            "J3 → J2",
            "jobs 2 and 3",
            "(0, 1, 1, 0)",
            "Chosen: 2, 3\nRejected: 1, 4\nPenalty: 8",
            "2, 3\nleft out 1, 4",
            "Rejected jobs: 1, 4",
            "Unscheduled: 1, 4",
            "Scheduled: 2,3\nMissed: 1,4",
            "J₂, J₃",
            "0-1: J3\n1-3: J2",
            "J2 (1-3), J3 (0-1)",
            "Slot 1: J3\nSlot 2: J2\nSlot 3: J2",
            "Schedule: (0, 1, 1, 0)",
            "slot,job\n2,2\n1,3",
            "  start  end  deadline  job\n      0    1         2  3\n      1    3         3  2",
        ] {
            assert_marked(&problem, JOBS, answer, 0, "Right");
        }
        for (answer, part) in [
            ("Missed: 2, 3", "job 4 would end at 2"),
            ("Selected: 2,3\nRejected: 1,2", "Wrong"),
            ("Selected: 1,2\nRejected: 2,3", "job 2 is both chosen and left out"),
            ("start end job\n0 1 3\n5 7 2", "job 2 would end at 7"),
            ("start end job\n0 1 3\n0 2 2", "job 2 cannot start before 1"),
            ("0-1: J3, 1-2: J2", "job 2 takes 2, so it cannot run from 1 to 2"),
        ] {
            assert_marked(&problem, JOBS, answer, 1, part);
        }
        assert_marked(&problem, "1 1 1\n2 1 1", "{1}", 1, "its penalty is 2, and the best is 1");
        for answer in [
            "J2 → J3",
            "J2 then J3",
            "Job sequence: J2, J3",
            "Slot 1: J2\nSlot 2: J3",
            "job,start\n2,0\n3,2",
        ] {
            let reason = "Entry 2: in this order, job 3 would end at 3, after its deadline of 2. \
                          It would be right with the same jobs run without a gap";
            assert_marked(&problem, JOBS, answer, 1, reason);
        }
        assert_marked(&problem, JOBS, "1, 2", 1, "its penalty is 9, and the best is 8");
        assert_marked(
            &problem,
            JOBS,
            "2, 3, 4",
            1,
            "job 2 would end at 4, after its deadline of 3",
        );
        assert_marked(&problem, JOBS, "1, 4", 1, "the jobs that are left out");
    }
}

#[test]
fn what_the_solvers_print_is_marked_right() {
    let sheet =
        "Task,Due,Hours,Penalty\nTax return,3,2,10\nJob 7,1,1,5\nleft wing,2,1,6\nfree,9,1,0\n";
    for (problem, input) in
        [("jobs in", sheet), ("jobs in", "1 1 1\n1 1 1"), ("tiles in", "_ 3\n2 1")]
    {
        for (all, part) in [("", "is the best"), ("--all", "all of them: 2 solutions")] {
            for json in ["", "--json"] {
                let printed = run(&format!("{problem} {all} {json}"), input, "").stdout;
                assert_marked(&format!("{problem} {all}"), input, &printed, 0, part);
            }
        }
    }
    let schedule = run("jobs in", sheet, "").stdout;
    assert!(
        schedule.contains("0    1         2  left wing\n      1    3         3  Tax return"),
        "{schedule}"
    );
}

#[test]
fn a_file_of_profits_is_answered_in_profits() {
    let printed = run("jobs in", "job,deadline,profit\na,1,100\nb,1,19\nc,2,27", "").stdout;
    assert!(printed.contains("left out {b}: profit 19 lost, and 127 earned"), "{printed}");
}

#[test]
fn compare_counts_the_search_for_one_best_answer() {
    let sizes = run("compare jobs in --json", JOBS, "").json()["sizes"].clone();
    let solved = run("jobs in --heuristics none --json", JOBS, "").json();
    assert_eq!(sizes[3]["pruned"], solved["stats"]["tried"].to_string());
    for size in sizes.as_array().unwrap() {
        let work = |key: &str| size[key].as_str().unwrap().parse::<u32>().unwrap();
        assert!(work("pruned") <= work("brute_force"), "{size}");
    }
}
