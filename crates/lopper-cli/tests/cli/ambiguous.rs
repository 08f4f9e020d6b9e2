//! Grids, lists, texts and journals that are easily taken for something else.

use crate::{Folder, Run, command};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

const GRID: &str = "#S..\n....\n....\n...#\n";
const WORDS: &str = "sea\npelt\nease\nare\nsear\nelse\nate\npea\n";

/// Runs a command beside the files `a` and `b`.
fn run(line: &str, a: impl AsRef<[u8]>, b: &str) -> Run {
    Folder::with(&[("a", a.as_ref()), ("b", b.as_bytes())]).run(line)
}

#[track_caller]
fn expect(run: Run, code: i32, part: &str) {
    let all = run.stdout + &run.stderr;
    assert!(run.code == code && all.contains(part), "{}: {all}", run.code);
}

#[test]
fn scores_outlast_comments() {
    let line = "crossword a --words b --min-score 20";
    for form in ["W;S # weak", "W,S # \"so, so\"", "W;S#weak", "W\tS // weak", "S;W # weak", "W::S"]
    {
        let entry = |word: &str| {
            form.replace('S', if word == "sea" { "10" } else { "60" }).replace('W', word) + "\n"
        };
        let list: String = WORDS.lines().rev().map(entry).collect();
        expect(run(line, GRID, &list), 1, "less 1 below the lowest score");
    }
    expect(run(line, GRID, WORDS), 0, "no word has a score");
}

#[test]
fn a_crossword_asks_about_doubtful_blocks_and_titles() {
    let fill =
        |flags: &str, grid: &str| run(&format!("crossword a --words b {flags}"), grid, WORDS);
    for (grid, sign) in [(GRID.replace('#', "X"), 'X'), (".SEA\nPELT\nEASE\nARE.".into(), '.')] {
        expect(fill("", &grid), 2, &format!("--block {sign}"));
        expect(fill(&format!("--block {sign}"), &grid), 0, "# S E A");
    }
    for (grid, word) in [(format!("MINI\n{GRID}"), "MINI"), (format!("{GRID}\nJane"), "Jane")] {
        expect(fill("", &grid), 2, "--keep");
        expect(fill("--keep", &grid), 1, "5 × 4");
        expect(fill("", &grid.replace(word, &format!("# {word}"))), 0, "# S E A");
    }
    expect(fill("", "<ACROSS PUZZLE>\n<TITLE>\nMini\n"), 2, "there is no grid");
}

#[test]
fn an_exponent_stays_one_in_a_puz_file() {
    let folder = tempfile::tempdir().unwrap();
    let ipuz = serde_json::json!({
        "kind": ["http://ipuz.org/crossword#1"],
        "dimensions": { "width": 3, "height": 1 },
        "puzzle": [[1, 0, 0]],
        "clues": { "Across": [[1, "10<sup>2</sup>, 2<sup>n+1</sup>, 1<sup>st</sup>"]] },
    });
    let puz = folder.path().join("out.puz");
    expect(run(&format!("crossword a --words b -o {puz:?}"), ipuz.to_string(), "sea"), 0, "SEA");
    assert!(String::from_utf8_lossy(&std::fs::read(puz).unwrap()).contains("10^2, 2^(n+1), 1st"));
}

#[test]
fn a_word_search_keeps_its_list_out_of_its_grid() {
    let joined = "CAT\nDOG\nXYZ\n\nCOW\nPIG";
    expect(run("word-search a COW", joined, ""), 2, "line 5");
    expect(run("word-search a COW --first-line row", joined, ""), 0, "5 rows");
    expect(run("word-search a COW", "C A T\nD O G\nX Y Z\n\nCOW\nPIG", ""), 1, "3 rows");
    expect(run("word-search a ICE-CREAM", "ICEC\nMAER", ""), 0, "8M");
    for list in ["Pets:\nCAT - a pet\nDOG - barks", "CAT;50\nDOG;60", "Word\nCAT\nDOG", "CAT  DOG"]
    {
        let found = run("word-search a --words b --json", "CAT\nDOG", list).json();
        let words = found["words"].as_array().unwrap().iter().map(|it| &it["word"]);
        assert_eq!(Vec::from_iter(words), ["CAT", "DOG"], "{list}");
    }
    for list in ["CAT DOG\nXYZ  GOD", "cat: purrs\ndog: barks"] {
        expect(run("word-search a --words b", "CAT\nDOG", list), 2, "line 1");
    }
}

#[test]
fn a_sudoku_is_not_made_of_other_puzzles() {
    let ipuz = r#"{"diagonal": true, "puzzle": [[1,2,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]}"#;
    expect(run("sudoku a", ipuz, ""), 2, "diagonal");
    expect(run("sudoku a", ipuz.replace("true", "false"), ""), 0, "2 givens");
    let short = "12..\n....\n....\n\n12..\n";
    expect(run("sudoku a", short, ""), 2, "line 5");
    expect(run("sudoku a --boxes 2x2", short, ""), 1, "4 givens");
    let pair = "1 . . .   . 2 . .\n. . 2 .   . . . 3\n. 3 . .   1 . . .\n. . . 4   . . 4 .\n\n";
    expect(run("sudoku a", pair.repeat(2), ""), 2, "side by side");
}

#[test]
fn text_is_told_from_other_bytes() {
    let wide: Vec<u8> = "cat\ndog\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    expect(run("regex dog --lines a", &wide, ""), 2, "--encoding utf-16le");
    expect(run("regex dog --text-file a", &wide, ""), 2, "--encoding utf-16le");
    expect(run("regex dog --lines a --encoding utf-16le", &wide, ""), 0, "2:dog");
    expect(run("regex dog --lines a --encoding utf-8", &wide, ""), 1, "0 of");
    expect(run("regex dog --lines a", "BZh is a dog\n", ""), 0, "1:BZh");
    expect(run("regex dog --lines a", "BZh91AY&SY dog", ""), 2, "bz2");
    expect(run("regex dog --lines a --json", "a\r\n\r\rdog", ""), 0, r#""line":4,"offset":5"#);
}

#[test]
fn a_line_that_ends_in_a_carriage_return_is_answered_at_once() {
    let mut command = command("regex a --lines - --time-limit 60");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (text, answer) in [("a\r", "1:a"), ("\nab\r", "2:ab")] {
        child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_empty_journal_and_joined_ones_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal");
    expect(crate::lopper(&format!("count 10 --checkpoint {path:?}")), 0, "724");
    let journal = std::fs::read(path).unwrap();
    expect(run("audit a", &journal[..32], ""), 2, "nothing to audit");
    expect(run("merge a", journal.repeat(2), ""), 2, "another journal begins");
}
