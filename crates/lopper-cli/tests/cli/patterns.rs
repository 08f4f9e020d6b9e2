//! `regex` on files and pipes.

use crate::{Folder, Run, assert_refused, command, lopper, signal};
use serde_json::json;

fn search(bytes: &[u8], line: &str) -> Run {
    Folder::with(&[("t", bytes)]).run(&format!("regex {line}"))
}

fn utf_16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_be_bytes).collect()
}

#[test]
fn places_are_the_files_own_bytes() {
    let files = [
        ("\u{feff}é\r\nb 12\n".into(), "", 9, 2),
        (b"\xe9\r\n\xe9 12\n".to_vec(), "", 5, 2),
        (b"\xe9\r\n\xe9 12\n".to_vec(), "--encoding latin1", 5, 2),
        (b"\x93\xfa\r\x93\xfa 12".to_vec(), "--encoding shift_jis", 6, 2),
        (utf_16("\u{feff}😀\r\nb 12\n"), "", 14, 4),
        (utf_16("a\nb 12"), "--encoding utf-16be", 8, 4),
    ];
    for (bytes, flags, start, length) in files {
        let whole = search(&bytes, &format!(r"'\d+' --text-file t --json {flags}")).json();
        assert_eq!(whole["solutions"], json!([[[start, start + length]]]), "{bytes:?}");
        let lines = search(&bytes, &format!(r"'\d+' --lines t --json {flags}")).json();
        let line = &lines["lines"][0];
        let ends = [0, 1].map(|end| line["solutions"][0][0][end].as_u64().unwrap());
        let ends = ends.map(|end| end + line["offset"].as_u64().unwrap());
        assert_eq!(ends, [start, start + length], "{bytes:?}");
        assert!(whole["read"].is_string() && lines["read"].is_string());
        assert_eq!(search(&bytes, &format!(r"'\d+' --lines t --all {flags}")).stdout, "2:12\n");
    }
}

#[test]
fn bytes_that_cannot_be_decoded_are_named() {
    for flag in ["--lines", "--text-file"] {
        let run = search(b"tea\ncaf\xe9\n", &format!("café {flag} t"));
        assert!(run.stderr.contains("warning: t: line 2") && run.stderr.contains("--encoding"));
        let run = search(b"tea\ncaf\xe9\n", &format!("café {flag} t --encoding windows-1252"));
        assert!(run.code == 0 && run.stdout.contains("café") && !run.stderr.contains("warning"));
    }
}

#[test]
fn a_character_can_be_given_by_name() {
    let run = lopper(
        r"regex '(\d+) \N{DEGREE SIGN} [\N{latin capital letter c}]' 'at 180°C' --flags x --json",
    );
    assert_eq!(run.json()["solutions"], json!([[[3, 9], [3, 6]]]));
    for name in ["{NO SUCH THING}", "{}", "{-A}", "{é}"] {
        assert_refused(&format!(r"regex '\N{name}' a"), "no character is called");
    }
    assert_refused(r"regex '\N' a", "a name in braces");
}

#[test]
fn an_unknown_option_is_neither_a_pattern_nor_a_text() {
    for line in
        ["regex a --no-such-flag", "regex a -i", "regex --ignore-case a", "trace regex a --al"]
    {
        assert_refused(line, "no such option");
    }
    for line in [r"regex '-?\d' -5", "regex -- -i --ignore-case", "regex '^-+$' ---"] {
        assert_eq!(lopper(line).code, 0, "{line}");
    }
    assert_refused("regex a a --memoize --no-memo", "opposites");
    assert!(lopper("regex a a --threads 2").stderr.contains("warning: --threads"));
}

#[cfg(unix)]
#[test]
fn a_pipe_is_answered_line_by_line_and_can_be_stopped_while_it_is_silent() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;
    for (flags, end) in [("", b'\n'), ("--json", b'}')] {
        let mut regex = command(&format!("regex b+ --lines - {flags}"));
        regex.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = regex.spawn().unwrap();
        let (mut input, mut printed) = (child.stdin.take().unwrap(), Vec::new());
        let mut answers = BufReader::new(child.stdout.take().unwrap());
        for line in ["b\n", "a\nabba\n"] {
            input.write_all(line.as_bytes()).unwrap();
            assert!(answers.read_until(end, &mut printed).unwrap() > 0);
        }
        assert!(signal("TERM", child.id()));
        answers.read_until(0, &mut printed).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(3));
        if flags.is_empty() {
            assert_eq!(printed, b"1:b\n3:abba\n");
        } else {
            let json: serde_json::Value = serde_json::from_slice(&printed).unwrap();
            assert!(json["status"] == "stopped" && json["lines"][1]["line"] == 3);
        }
    }
}

#[test]
fn skipping_by_literals_changes_no_line_and_no_offset() {
    let mut random = fastrand::Rng::with_seed(1);
    let pieces: [&[u8]; 12] = [
        b"a",
        b"b",
        b"ab",
        b"K",
        b"\n",
        b"\r",
        b"\r\n",
        b"xyz ",
        b"xyz ",
        b"xyz ",
        "\u{212a}".as_bytes(),
        &[b'.'; 900],
    ];
    let mut bytes =
        Vec::from_iter((0..2000).flat_map(|_| *random.choice(&pieces).unwrap()).copied());
    bytes.splice(90_000..90_000, [0xff]);
    let folder = Folder::with(&[("t", bytes)]);
    for pattern in
        ["abab", "(?i)kab", "abb|KK", r"\bab+K", "(?<=aa)b", r"b\na", "(ab)?K{2}", "aa(?!b)"]
    {
        for flags in ["", "--json", "--count"] {
            let [quick, plain] = ["", "--no-memo"]
                .map(|more| folder.run(&format!("regex '{pattern}' --lines t {flags} {more}")));
            let found = |run: &Run| run.stdout.split("\"stats\"").next().unwrap().to_string();
            assert!(found(&quick) == found(&plain), "{pattern} {flags}");
            assert_eq!(quick.stderr.lines().next(), plain.stderr.lines().next());
        }
    }
}

#[test]
fn a_list_of_patterns_is_analysed_past_a_line_that_cannot_be_read() {
    let run =
        search("\u{feff}^a+$\r\n\r\n(\r\n^(a+)+$\r\n".as_bytes(), "--analyze --patterns t --json");
    assert!(run.code == 2 && run.stderr.contains("t: line 3: column 1"));
    let verdict = |it: &serde_json::Value| json!([it["line"], it["growth"]]);
    let verdicts = Vec::from_iter(run.json()["patterns"].as_array().unwrap().iter().map(verdict));
    assert_eq!(json!(verdicts), json!([[1, "linear"], [3, null], [4, "exponential"]]));
    for (list, code) in [("^a", 0), ("^(a*)\\1b\n^a", 3), ("^(a*)\\1b\na+$", 1), ("\n", 2)] {
        assert_eq!(search(list.as_bytes(), "--analyze --patterns t").code, code, "{list}");
    }
}

#[test]
fn a_javascript_literal_is_never_silently_taken_as_text() {
    assert_refused("regex '/^(a+)+$/' --analyze", "--syntax javascript");
    assert!(lopper("regex /a/i A").stderr.contains("--syntax javascript"));
    assert_eq!(lopper("regex /a/i A --syntax javascript").code, 0);
    assert_eq!(lopper("regex /a/i /a/i --syntax python").stderr, "");
}

#[test]
fn an_estimate_says_when_it_cannot_be_trusted() {
    for (problem, is_reliable) in
        [(r"regex '^(\w+\s?)*$' aaaaaaaaaaaaaaaaaaaaaa!", false), ("queens 12", true)]
    {
        assert_eq!(lopper(&format!("estimate {problem} --json")).json()["reliable"], is_reliable);
    }
}
