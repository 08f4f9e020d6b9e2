//! `lopper check` on lopper's own output, and the options and limits of the commands that show a search.

use crate::*;
use std::fs;
use tempfile::TempDir;

/// A folder with a small file for each problem.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        for (name, text) in [
            ("sack", "4 15\n18 9\n12 6\n10 4\n10 2\n"),
            ("kite.col", "p edge 4 5\ne 1 2\ne 2 3\ne 3 4\ne 4 1\ne 2 4\n"),
            ("roads", "0 2 9 4\n2 0 3 7\n9 3 0 5\n4 7 5 0\n"),
            ("puzzle", "1.....2......3..\n"),
            ("letters", "AAB\nAAA\n"),
            ("grid", "..#\n..#\n"),
            ("words", "NO\nON\nSO\nIN\nIS\nAT\nAN\nTO\n"),
            (
                "sheet.csv",
                "student,exam\na,=Art\na,\"Maths, Pure\"\nb,\"Maths, Pure\"\nb,Français\n",
            ),
        ] {
            desk.write(name, text);
        }
        desk
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn run(&self, line: &str) -> Run {
        command(line).current_dir(self.0.path()).output().unwrap().into()
    }

    /// What one command prints is right as the answer to another.
    #[track_caller]
    fn assert_passes(&self, printing: &str, checked: &str) {
        let printed = self.run(printing);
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
    let desk = Desk::new();
    for problem in PROBLEMS {
        for extent in ["", "--all", "--count"] {
            for json in ["", "--json"] {
                let asked = format!("{problem} {extent}");
                desk.assert_passes(&format!("{asked} {json}"), &asked);
            }
        }
    }
    desk.assert_passes("sudoku puzzle --unique", "sudoku puzzle");
    desk.assert_passes("count 6", "queens 6 --count");
    desk.assert_passes("count 6 --json", "queens 6 --count");
    desk.assert_passes("queens 1500 --any", "queens 1500");
}

#[test]
fn whatever_a_shown_search_prints_is_right() {
    let desk = Desk::new();
    for problem in PROBLEMS {
        let shown = format!("{problem} --heuristics all");
        for printing in ["trace", "tree", "trace --json", "tree --json"] {
            desk.assert_passes(&format!("{printing} {shown}"), problem);
            desk.assert_passes(&format!("{printing} {shown}"), &format!("{shown} --as order"));
        }
        desk.assert_passes(&format!("trace {shown} --json"), &format!("{shown} --as trace"));
    }
}

#[test]
fn a_file_that_a_solver_writes_is_right_unless_it_is_a_picture() {
    let desk = Desk::new();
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
        assert_eq!(desk.run(&format!("{problem} -o {file}")).code, 0);
        let run = desk.run(&format!("check {problem} --answer {file}"));
        assert_eq!(run.code, code, "{file}: {}{}", run.stdout, run.stderr);
    }
}

#[test]
fn matches_and_fills_as_other_programs_print_them() {
    let desk = Desk::new();
    let (numbers, range) = (r"regex '\d+' 'pages 12-34' --all", r"regex '\d+-\d+' 'pagés 12-34'");
    for (problem, answer, verdict) in [
        (numbers, "[12, 34]", "Right"),
        (numbers, "[12, 35]", "Wrong"),
        (range, "<re.Match object; span=(6, 11), match='12-34'>", "Right"),
        (range, "6, 11", "right in characters"),
        ("crossword grid --words words", "IN.\nSO.", "Right"),
        ("crossword grid --words words", "INN\nSO.", "Wrong"),
    ] {
        desk.write("answer", answer);
        let run = desk.run(&format!("check {problem} --answer answer"));
        assert!(run.stdout.contains(verdict), "{answer}: {}{}", run.stdout, run.stderr);
    }
}

#[test]
fn a_wrong_answer_exits_with_1_even_if_nobody_reads_the_verdict() {
    let desk = Desk::new();
    desk.write("answer", "2 4 3 1");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut check = command("check queens 4 --answer answer");
    assert_eq!(check.current_dir(desk.0.path()).stdout(writer).status().unwrap().code(), Some(1));
}

#[test]
fn each_command_says_how_it_read_its_file() {
    let desk = Desk::new();
    desk.write("answer", "1 2 1 3");
    for command in ["check --answer answer", "trace", "tree", "compare"] {
        let line = format!("{command} color kite.col");
        assert!(desk.run(&line).stdout.starts_with("Read "), "{line}");
        assert!(desk.run(&format!("{line} --json")).json()["read"].is_string(), "{line}");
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
    let desk = Desk::new();
    desk.write("count", "92");
    desk.write("order", "1 2 3 4 5 6 7 8 9");
    for asked in ["--count --answer count", "--as order --answer order"] {
        let run = desk.run(&format!("check queens 8 {asked} --node-limit 3 --json"));
        assert_eq!((run.code, run.json()), (3, serde_json::json!({ "status": "stopped" })));
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_ends_a_video_and_its_ffmpeg_and_leaves_no_file() {
    use std::os::unix::fs::PermissionsExt;
    use std::process::Stdio;

    // This ffmpeg gives its process's number, and then never reads a frame.
    let (desk, folder) = (Desk::new(), tempfile::tempdir().unwrap());
    let (ffmpeg, number) = (desk.0.path().join("ffmpeg"), desk.0.path().join("number"));
    let stall = format!("echo $$ > '{}'\nexec /bin/sleep 600", number.display());
    desk.write("ffmpeg", &format!("#!/bin/sh\n[ \"$4\" = -version ] && exit\n{stall}\n"));
    fs::set_permissions(&ffmpeg, fs::Permissions::from_mode(0o755)).unwrap();

    let mut video = command("video queens 4 -o film.mp4 --json");
    video.current_dir(&folder).env("TMPDIR", folder.path()).env("PATH", desk.0.path());
    let mut video = video.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let stalled = loop {
        match fs::read_to_string(&number) {
            Ok(number) if number.ends_with('\n') => break number,
            _ => assert!(video.try_wait().unwrap().is_none()),
        }
        std::thread::yield_now();
    };
    let kill =
        |line: String| Command::new("sh").args(["-c", &line]).output().unwrap().status.success();
    assert!(kill(format!("kill -INT {}", video.id())));
    let run = Run::from(video.wait_with_output().unwrap());
    assert_eq!((run.code, &run.json()["status"]), (3, &"stopped".into()), "{}", run.stderr);
    assert!(!kill(format!("kill -0 {stalled}")));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
