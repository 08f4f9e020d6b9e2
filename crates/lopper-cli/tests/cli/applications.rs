//! `crossword`, `timetable` and `regex`, with their files.

use crate::Folder;
use serde_json::json;

const FILES: [(&str, &str); 6] = [
    ("grid.txt", "#S..\n....\n....\n...#\n"),
    ("ragged.txt", "...\n..\n...\n"),
    ("words.txt", "are\nate\npea\nsea\nease\nelse\npelt\nsear\n"),
    ("arts.csv", "student,exam\ns1,Art\ns2,Drama\n"),
    ("science.csv", "Module;Candidate\r\nBio;s1\r\nChem;s1\r\nBio;s2\r\n"),
    ("log.txt", "\u{feff}ok 1\r\n\r\nerror 22, 333\rend"),
];

#[test]
fn a_fill_is_written_in_each_format_and_read_back() {
    let folder = Folder::with(&FILES);
    let run =
        folder.run("crossword grid.txt --words words.txt -o a.txt -o a.ipuz -o a.puz -o a.svg");
    assert!(run.code == 0 && run.stdout.contains("Across:  1 SEA  4 PELT"), "{}", run.stderr);
    for file in ["a.txt", "a.ipuz", "a.puz", "a.puz --keep"] {
        let run = folder.run(&format!("crossword {file} --words words.txt --json"));
        assert_eq!(run.json()["solutions"], json!([["#SEA", "PELT", "EASE", "ARE#"]]), "{file}");
    }
    assert_eq!(folder.run("crossword grid.txt --words words.txt -o blank.svg --blank").code, 0);
    let (filled, blank) = (folder.text("a.svg"), folder.text("blank.svg"));
    assert!(filled.contains(">P<") && !blank.contains(">P<") && blank.contains(">6<"));
}

#[test]
fn a_fault_names_the_file_that_has_it() {
    let folder = Folder::with(&FILES);
    for (line, cause) in [
        ("crossword grid.txt --words science.csv", "science.csv: line 1"),
        ("crossword ragged.txt --words words.txt", "ragged.txt: line 2"),
        ("timetable arts.csv grid.txt science.csv", "grid.txt: line"),
        ("timetable arts.csv --rules science.csv", "science.csv: line 1: expected the headings"),
        ("timetable arts.csv -o plan.xlsx", "csv"),
        ("regex 'é(b' x", "column 2: this ( is never closed\n  é(b\n   ^"),
        ("regex a a --order bfs", "takes no other order"),
    ] {
        let run = folder.run(line);
        assert!(run.code == 2 && run.stderr.contains(cause), "{line}: {}", run.stderr);
    }
}

#[test]
fn a_timetable_joins_its_files_and_its_csv_fixes_the_next_one() {
    let folder = Folder::with(&FILES);
    let first = folder.run("timetable arts.csv science.csv --json -o plan.csv -o plan.html").json();
    assert_eq!(
        json!([first["value"], first["optimal"], first["lower_bound"]]),
        json!([3, true, 3])
    );
    assert!(folder.text("plan.html").contains("Slot 3"));
    let again = folder.run("timetable arts.csv science.csv --json --slots 9 --rules plan.csv");
    assert_eq!(again.json()["solutions"], first["solutions"]);
    let none = folder.run("timetable arts.csv science.csv --slots 2 --json -o none.csv");
    assert_eq!((none.code, &none.json()["bound_exams"]), (1, &json!(["Art", "Bio", "Chem"])));
    assert!(!folder.path("none.csv").exists());
}

#[test]
fn the_lines_of_a_file_are_searched_one_by_one() {
    let folder = Folder::with(&FILES);
    let lines = |line: &str| folder.run(&format!("regex --lines log.txt {line}"));
    assert_eq!(lines(r"'^\w+ .*\d$'").stdout, "1:ok 1\n3:error 22, 333\n");
    assert_eq!(lines(r"'\d+' --all").stdout, "1:1\n3:22\n3:333\n");
    assert_eq!(lines("E --flags i --count").stdout, "2\n");
    assert_eq!(lines("^$ --json").json()["lines"][0]["line"], 2);
    assert_eq!([lines("x").code, lines(r"'.*\s\s' --step-limit 8").code], [1, 3]);
}

#[test]
fn a_pattern_that_explodes_is_stopped_and_plotted() {
    let (folder, text) = (Folder::with(&FILES), "a".repeat(40));
    let search = |flags: &str| {
        folder.run(&format!("regex '(a+)+b' {text} --json --step-limit 9999 {flags}"))
    };
    assert_eq!((search("").code, &search("--no-memo").json()["status"]), (1, &json!("stopped")));
    assert_eq!(folder.run("compare regex '(a+)+b' aaaaaaaa -o plot.svg").code, 0);
    assert!(folder.text("plot.svg").contains("steps with no memo"));
}

#[test]
fn a_trace_shows_a_jump_and_an_answer_is_checked() {
    let folder = Folder::with(&FILES);
    let trace = folder.run("trace regex '(?>a|ab)c' abc --json").json();
    assert!(trace["steps"].as_array().unwrap().iter().any(|step| step["kind"] == "skip"));
    for (problem, right, wrong) in [
        (
            "crossword grid.txt --words words.txt",
            "#sea\npelt\nease\nare#",
            "#sea\npelt\nease\nate#",
        ),
        ("timetable arts.csv science.csv --slots 3", "Art=1\nBio=2\nChem=3\nDrama=1", "1 2 3 2"),
        ("regex 'a|ab' ab", "a", "ab"),
    ] {
        let check = |answer: &str| {
            folder.write("answer", answer);
            folder.run(&format!("check {problem} --answer answer")).code
        };
        assert_eq!([check(right), check(wrong)], [0, 1], "{problem}");
    }
}
