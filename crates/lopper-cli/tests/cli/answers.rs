//! `lopper check` on lopper's own output, and the options and limits of the commands that show a search.

use crate::{Folder, Run, assert_refused, signal};

/// A folder with a small file for each problem.
fn samples() -> Folder {
    Folder::with(&[
        ("sack", "4 15\n18 9\n12 6\n10 4\n10 2\n"),
        ("kite.col", "p edge 4 5\ne 1 2\ne 2 3\ne 3 4\ne 4 1\ne 2 4\n"),
        ("roads", "0 2 9 4\n2 0 3 7\n9 3 0 5\n4 7 5 0\n"),
        ("puzzle", "1.....2......3..\n"),
        ("letters", "AAB\nAAA\n"),
        ("grid", "..#\n..#\n"),
        ("words", "NO\nON\nSO\nIN\nIS\nAT\nAN\nTO\n"),
        ("sheet.csv", "student,exam\na,=Art\na,\"Maths, Pure\"\nb,\"Maths, Pure\"\nb,Français\n"),
    ])
}

impl Folder {
    /// What one command prints is right as the answer to another.
    #[track_caller]
    fn assert_passes(&self, printing: &str, checked: &str) {
        let printed = self.run(printing);
        assert!(printed.code < 2, "{printing}: {}", printed.stderr);
        self.write("answer", &printed.stdout);
        let run = self.run(&format!("check {checked} --answer answer"));
        assert_eq!(
            run.code, 0,
            "{printing}\n{}{}{}{}",
            printed.stdout, printed.stderr, run.stdout, run.stderr
        );
    }
}

const PROBLEMS: [&str; 17] = [
    "queens 3",
    "queens 5",
    "subsets 2",
    "permutations 3",
    "subset-sum --target 31 11 13 24 7",
    "knapsack sack",
    "color kite.col",
    "color kite.col --colors 2",
    "hamilton kite.col",
    "tsp roads",
    "sudoku puzzle",
    "word-search letters AAB",
    "grid-paths ???????? --size 3",
    "knight 3x4 --start 1,1",
    "crossword grid --words words",
    "timetable sheet.csv",
    "regex '(a)(x)?b+' 'ab, \"abb\"'",
];

#[test]
fn whatever_a_solver_prints_is_right() {
    let folder = samples();
    for problem in PROBLEMS {
        for extent in ["", "--all", "--count"] {
            for json in ["", "--json"] {
                let asked = format!("{problem} {extent}");
                folder.assert_passes(&format!("{asked} {json}"), &asked);
            }
        }
    }
    folder.assert_passes("sudoku puzzle --unique", "sudoku puzzle");
    folder.assert_passes("count 6", "queens 6 --count");
    folder.assert_passes("count 6 --json", "queens 6 --count");
    folder.assert_passes("queens 1500 --any", "queens 1500");
}

#[test]
fn whatever_a_shown_search_prints_is_right() {
    let folder = samples();
    for problem in PROBLEMS {
        let shown = format!("{problem} --heuristics all");
        for printing in ["trace", "tree", "trace --json", "tree --json"] {
            folder.assert_passes(&format!("{printing} {shown}"), problem);
            folder.assert_passes(&format!("{printing} {shown}"), &format!("{shown} --as order"));
        }
        folder.assert_passes(&format!("trace {shown} --json"), &format!("{shown} --as trace"));
    }
}

#[test]
fn a_file_that_a_solver_writes_is_right_unless_it_is_a_picture() {
    let folder = samples();
    let (crossword, timetable) = ("crossword grid --words words", "timetable sheet.csv");
    for (problem, file, code) in [
        (crossword, "a.txt", 0),
        (crossword, "a.ipuz", 0),
        (crossword, "a.puz", 0),
        (timetable, "a.csv", 0),
        (timetable, "a.html", 2),
        ("queens 4", "a.svg", 2),
        ("queens 4", "a.png", 2),
    ] {
        assert_eq!(folder.run(&format!("{problem} -o {file}")).code, 0);
        let run = folder.run(&format!("check {problem} --answer {file}"));
        assert_eq!(run.code, code, "{file}: {}{}", run.stdout, run.stderr);
    }
}

#[test]
fn matches_and_fills_as_other_programs_print_them() {
    let folder = samples();
    let (numbers, range) = (r"regex '\d+' 'pages 12-34' --all", r"regex '\d+-\d+' 'pagés 12-34'");
    for (problem, answer, verdict) in [
        (numbers, "[12, 34]", "Right"),
        (numbers, "[12, 35]", "Wrong"),
        (range, "<re.Match object; span=(6, 11), match='12-34'>", "Right"),
        (range, "6, 11", "right in characters"),
        ("crossword grid --words words", "IN.\nSO.", "Right"),
        ("crossword grid --words words", "INN\nSO.", "Wrong"),
    ] {
        folder.write("answer", answer);
        let run = folder.run(&format!("check {problem} --answer answer"));
        assert!(run.stdout.contains(verdict), "{answer}: {}{}", run.stdout, run.stderr);
    }
}

#[test]
fn a_wrong_answer_exits_with_1_even_if_nobody_reads_the_verdict() {
    let folder = samples();
    folder.write("answer", "2 4 3 1");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut check = folder.command("check queens 4 --answer answer");
    assert_eq!(check.stdout(writer).status().unwrap().code(), Some(1));
}

#[test]
fn each_command_says_how_it_read_its_file() {
    let folder = samples();
    folder.write("answer", "1 2 1 3");
    for command in ["check --answer answer", "trace", "tree", "compare"] {
        let line = format!("{command} color kite.col");
        assert!(folder.run(&line).stdout.starts_with("Read "), "{line}");
        assert!(folder.run(&format!("{line} --json")).json()["read"].is_string(), "{line}");
    }
}

#[test]
fn an_option_that_would_have_no_effect_is_refused() {
    for (line, cause) in [
        ("tree queens 4 --ties oldest", "--order least-cost"),
        ("tree queens 4 --threads 2", "one thread"),
        ("tree queens 4 --json --draw 5", "--draw"),
        ("trace queens 4 --threads 2", "one thread"),
        ("trace queens 4 --json --to csv", "--to"),
        ("trace queens 4 --format table --numbering full", "--numbering"),
        ("trace regex a a --memoize", "own memo"),
        ("check queens 4 --as order --threads 2 --answer -", "one thread"),
        ("check queens 4 --as order --count --answer -", "--count"),
        ("compare queens 4 --json --to csv", "--to"),
        ("video lesson -o never.mp4 --order bfs", "--order"),
        ("estimate queens 4 --threads 2", "one thread"),
        ("trace queens 4 --space permutations --heuristics all --format table", "no choice"),
        ("tree queens 8 --any", "--any is only for solving"),
        ("compare queens --any 8", "--any is only for solving"),
        ("trace regex a --lines log", "--lines is only for solving"),
        ("tree word-search grid --words list", "--words is only for solving"),
    ] {
        assert_refused(line, cause);
    }
}

#[test]
fn a_mark_that_a_limit_prevents_is_no_verdict() {
    let folder = samples();
    folder.write("count", "92");
    folder.write("order", "1 2 3 4 5 6 7 8 9");
    for asked in ["--count --answer count", "--as order --answer order"] {
        let run = folder.run(&format!("check queens 8 {asked} --node-limit 3 --json"));
        assert_eq!((run.code, run.json()), (3, serde_json::json!({ "status": "stopped" })));
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_ends_a_video_and_its_ffmpeg_and_leaves_no_file() {
    use std::process::Stdio;

    // This ffmpeg gives its process's number, and then never reads a frame.
    let (programs, work) = (Folder::new(), Folder::new());
    let number = programs.path("number");
    let stall = format!("echo $$ > '{}'\nexec /bin/sleep 600", number.display());
    programs.script("ffmpeg", &format!("[ \"$4\" = -version ] && exit\n{stall}"));

    let mut video = work.command("video queens 4 -o film.mp4 --json");
    video.env("TMPDIR", work.as_ref()).env("PATH", programs.as_ref());
    let mut video = video.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let stalled = loop {
        match std::fs::read_to_string(&number) {
            Ok(number) if number.ends_with('\n') => break number,
            _ => assert!(video.try_wait().unwrap().is_none()),
        }
        std::thread::yield_now();
    };
    assert!(signal("INT", video.id()));
    let run = Run::from(video.wait_with_output().unwrap());
    assert_eq!((run.code, &run.json()["status"]), (3, &"stopped".into()), "{}", run.stderr);
    assert!(!signal("0", stalled.trim().parse().unwrap()));
    assert_eq!(work.names(), [""; 0]);
}
