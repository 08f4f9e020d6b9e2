//! A crossword's grid files, and what lasts through a round trip.

use crate::crossword::{FILL, GRID, IPUZ, LIST, first, input};
use crate::*;
use lopper_model::Error;

fn export(input: &Input, format: &str) -> Export {
    input.load().unwrap().export(format).unwrap()
}

fn puz_as_ipuz(bytes: &[u8]) -> Option<Result<String, Error>> {
    (lopper_catalog::spec("crossword").unwrap().to_text)(bytes, "")
}

fn ipuz(input: &Input) -> Value {
    serde_json::from_slice(&export(input, "ipuz").bytes).unwrap()
}

fn kept(grid: impl ToString) -> Input {
    input(&grid.to_string(), "ox").with("keep", "yes")
}

fn of_puz(bytes: &[u8]) -> String {
    puz_as_ipuz(bytes).unwrap().unwrap()
}

/// It has everything that lopper does not need.
fn rich() -> Value {
    json!({
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        "dimensions": {"width": 3, "height": 3},
        "title": "Q &amp; <i>A</i>",
        "author": "A. Setter",
        "intro": "One<br>Two",
        "notes": "1 < 2",
        "publisher": "The Daily",
        "example.org:mine": {"a": [1.5]},
        "empty": ":",
        "styles": {"grey": {"color": "C0C0C0"}},
        "puzzle": [[10, {"cell": 20, "style": "grey"}, null], ["B", ":", 40], ["#", 50, {"cell": ":", "style": {"shapebg": "circle"}}]],
        "solution": [["*", "&", null], [{"value": "Ñ"}, "u", "T"], ["#", "P", "O"]],
        "clues": {
            "Across:Over": [
                {"number": 10, "clue": "Signs", "enumeration": "1 1 2", "continued": [{"direction": "Down", "number": "40"}]},
                ["B", "<b>Crack</b> it"],
                {"number": 50, "clue": "River", "hints": ["Italy"]},
            ],
            "Down": [[10, "First"], ["20", "Second"]],
            "Diagonal": [[10, "Aslant"]],
        },
    })
}

#[test]
fn an_ipuz_file_that_is_kept_is_written_as_it_was() {
    assert_eq!(first(&kept(rich())).1, json!(["*&#", "ÑUT", "#PO"]));
    assert_eq!(ipuz(&kept(rich())), rich());
    assert_eq!(export(&kept(rich()), "ipuz").warnings, [""; 0]);
}

#[test]
fn a_fill_changes_only_the_empty_squares() {
    let mut open = rich();
    open["solution"][2][2] = ":".into();
    assert_eq!(ipuz(&input(&open.to_string(), "to\npo")), rich());
}

#[test]
fn a_puz_file_has_each_clue_in_its_slot_and_names_what_it_cannot_hold() {
    let Export { bytes, warnings } = export(&kept(rich()), "puz");
    let read = ipuz(&kept(of_puz(&bytes)));
    assert_eq!(read["solution"], json!([["*", "&", "#"], ["Ñ", "U", "T"], ["#", "P", "O"]]));
    let clues = json!({
        "Across": [[1, "Signs (1,1,2)"], [3, "Crack it"], [5, "River"]],
        "Down": [[1, "First"], [2, "Second"], [4, "See 1 Across"]],
    });
    assert_eq!(read["clues"], clues);
    assert_eq!(read["notes"], "One<br>Two<br>1 &lt; 2<br>10 Diagonal: Aslant");
    assert!(bytes.windows(6).any(|it| it == b"Q & A\0") && read["title"] == "Q &amp; A");
    assert_eq!(read["puzzle"][2][2]["style"]["shapebg"], "circle");
    for lost in [
        "shading",
        "omitted",
        "own numbering",
        "Diagonal",
        "intro",
        "publisher",
        "mine",
        "hints",
        "italics",
        "links",
    ] {
        assert!(warnings.concat().contains(lost), "{lost}: {warnings:?}");
    }
    assert!(export(&kept(rich()), "txt").warnings[0].contains("* as a letter"));
}

#[test]
fn a_puz_file_keeps_its_other_sections_and_a_solvers_letters() {
    for title in ["Café ☕", "Café"] {
        let mut file = export(&input(&IPUZ.replace("Café ☕", title), LIST), "puz").bytes;
        let end = file.len();
        file.extend(b"LTIM\x03\x00\x52\x40".iter().chain(b"9,1\0"));
        let Export { bytes, warnings } = export(&kept(of_puz(&file)), "puz");
        assert!(bytes[..end] == file[..end] && bytes.ends_with(b"9,1\0") && warnings.is_empty());
        let Export { bytes, warnings } = export(&kept(of_puz(&file)), "ipuz");
        let read: Value = serde_json::from_slice(&bytes).unwrap();
        assert!(
            warnings[0].contains("timer")
                && read["title"] == title
                && read.get("lopper:puz").is_none()
        );

        file[0x34 + 16 + 1] = b'Z';
        assert_eq!(ipuz(&kept(of_puz(&file)))["saved"][0], json!(["#", "Z", 0, 0]));
        assert_eq!(export(&kept(of_puz(&file)), "puz").bytes[0x34 + 16 + 1], b'Z');
        assert!(
            (0..0x34 + 32 + 12).all(|cut| puz_as_ipuz(&file[..cut]).is_none_or(|it| it.is_err()))
        );
    }
}

#[test]
fn a_finished_puzzle_is_filled_anew_and_loses_only_the_clues_of_changed_answers() {
    let finished = json!({
        "puzzle": [[1, 0], ["#", "#"], [2, 0], ["#", "#"], [3, 0]],
        "solution": [["Ö", "X"], ["#", "#"], ["Y", "O"], ["#", "#"], ["U", "P"]],
        "clues": {"Across": [[1, "Bull"], [2, "Greeting"], {"numbers": [3, 2], "clue": "Both", "answer": "UP YO"}]},
    });
    let anew = input(&finished.to_string(), "ox\nhi\nup");
    let file = ipuz(&anew);
    assert_eq!(
        file["clues"]["Across"],
        json!([[1, "Bull"], [2, ""], {"numbers": [3, 2], "clue": ""}])
    );
    assert_eq!(
        [&file["solution"][0], &file["solution"][2]],
        [&json!(["Ö", "X"]), &json!(["H", "I"])]
    );
    assert!(export(&anew, "ipuz").warnings[0].ends_with("2 across, 3 across"));

    let puz = input(&of_puz(&export(&kept(finished), "puz").bytes), "ox\nhi\nup");
    let file = ipuz(&kept(of_puz(&export(&puz, "puz").bytes)));
    assert_eq!(file["clues"]["Across"], json!([[1, "Bull"], [2, ""], [3, "Both"]]));
}

#[test]
fn a_page_holds_the_same_search_and_nothing_else() {
    let list = "# Private\nword,score,clue\nto,9,Private\npo,8,Private\nprivate,7,";
    let mut open = rich();
    (open["solution"][2][2], open["notes"]) = (":".into(), "Private".into());
    for whole in [
        input(&open.to_string(), list),
        input("Private puzzle\nP.\n#.", "# Private\npo\nox"),
        kept(rich()),
    ] {
        let bare = whole.load().unwrap().essentials();
        let text = format!("{}{}", bare.get(TEXT), bare.get("words")).to_lowercase();
        assert!(
            ["private", "setter", "signs", "daily"].iter().all(|it| !text.contains(it)),
            "{text}"
        );
        assert!(first(&bare).1 == first(&whole).1 && !first(&bare).1.is_null());
    }
}

#[test]
fn a_grid_is_the_same_however_it_marks_its_squares() {
    let fill = first(&input(GRID, LIST)).1;
    for (grid, block) in [
        ("[\"#S..\", \"....\", \"....\", \"...#\"]", ""),
        ("4 4\n#S..\n....\n# the third row\n....\n...#", ""),
        ("No. 1 puzzle,,,\n,,,\n#,S,,\n,,,\n,,,\n,,,#", ""),
        (
            "| # | S |   |   |\n|---|---|---|---|\n|   |   |   |   |\n|   |   |   |   |\n|   |   |   | # |",
            "",
        ),
        (",,,,,\n,#,S,,,\n,,,,,\n,,,,,\n,,,,#,\n,,,,,\n,,,,,", ""),
        ("xS..\n....\n....\n...x", "X"),
        (".S--\n----\n----\n---.", "."),
    ] {
        assert_eq!(first(&input(grid, LIST).with("block", block)).1, fill, "{grid}");
    }
    for (grid, block) in [
        ("#,1,2\n3,,\n4,,#", ""),
        ("#00\n000\n00#", ""),
        ("100\n000\n001", "1"),
        ("011\n111\n110", "0"),
    ] {
        let read = input(grid, LIST).with("block", block);
        assert_eq!(read.load().unwrap().essentials().get(TEXT), "#..\n...\n..#", "{grid}");
    }
    for (grid, cause) in [
        ("X..\n...\n..X", "--block X"),
        ("100\n000\n001", "--block 1"),
        (".A-\n---", "--block ."),
        ("#,,\n,,\n,A,\n,,", "line 4: this could be a row of empty squares"),
        (",A,,\n,,,\n,,,", "only a margin"),
        ("C\u{fffd}.", "--encoding"),
    ] {
        assert!(input(grid, LIST).load().unwrap_err().to_string().contains(cause), "{grid}");
    }
    assert_eq!(first(&input("ñ.", "no")).1, json!(["NO"]));
    assert_eq!(first(&input("ñ.", "no").with("keep", "yes")).1, json!(["ÑO"]));
}

#[test]
fn a_generated_grid_reads_back_from_each_format() {
    let mut random = Rng::with_seed(1);
    for _ in 0..100 {
        let (rows, columns) = (random.usize(1..6), random.usize(2..6));
        // No letter comes twice, so no entry does.
        let mut letters = ('A'..='W').chain(['Ñ', '&', '7']);
        let mut square = || if random.u8(..4) == 0 { '#' } else { letters.next().unwrap() };
        let grid: Vec<String> =
            (0..rows).map(|_| (0..columns).map(|_| square()).collect()).collect();
        let typed = kept(grid.join("\n"));
        for format in ["txt", "ipuz", "puz"] {
            let bytes = export(&typed, format).bytes;
            let text =
                if format == "puz" { of_puz(&bytes) } else { String::from_utf8(bytes).unwrap() };
            assert_eq!(first(&kept(text)).1, json!(grid), "{format}");
        }
    }
}

#[test]
fn damaged_files_never_panic() {
    let (mut random, mut readable) = (Rng::with_seed(2), 0);
    let puz = export(&kept(rich()), "puz").bytes;
    let odd = [
        json!(null),
        json!(0),
        json!("x"),
        json!([]),
        json!([[]]),
        json!({}),
        json!({"cell": []}),
        json!(true),
    ];
    let places = [
        "/puzzle",
        "/puzzle/0",
        "/puzzle/0/1",
        "/solution",
        "/solution/1",
        "/solution/1/0",
        "/clues",
        "/clues/Down",
        "/clues/Down/0",
        "/clues/Down/0/0",
        "/clues/Across:Over/0/continued",
        "/empty",
        "/styles",
        "/title",
        "/dimensions",
    ];
    for round in 0..1200 {
        let (mut bytes, mut file) = (puz.clone(), rich());
        for _ in 0..random.usize(1..3) {
            bytes[random.usize(..puz.len())] = [0, 1, 3, b'.', random.u8(..)][random.usize(..5)];
            let place = file.pointer_mut(places[random.usize(..places.len())]);
            place.into_iter().for_each(|it| *it = odd[random.usize(..odd.len())].clone());
        }
        let text = if round % 2 == 0 {
            Some(file.to_string())
        } else {
            puz_as_ipuz(&bytes).and_then(Result::ok)
        };
        // The list has a word for every slot, so that a grid that is filled anew is written too.
        let words = "abc\ndef\nghi\nadg\nbeh\ncfi\nab\nhi\nad\nfi";
        let keep = ["yes", "no"][round / 2 % 2];
        let Some(Ok(puzzle)) = text.map(|it| input(&it, words).with("keep", keep).load()) else {
            continue;
        };
        readable +=
            usize::from(match ["puz", "svg", "ipuz", "txt"].map(|format| puzzle.export(format)) {
                [Some(_), Some(_), Some(ipuz), Some(text)] => ipuz.bytes.len() > text.bytes.len(),
                _ => false,
            });
    }
    assert!(readable > 300, "{readable}");
}

#[test]
fn untidy_grids_and_lists_read_as_clean_ones() {
    let spaced = |between: &str| {
        let row = |row: &str| Vec::from_iter(row.chars().map(String::from)).join(between) + "\n";
        GRID.lines().map(row).collect::<String>()
    };
    for grid in [
        GRID.into(),
        format!("\u{feff}{}", GRID.replace('\n', "\r\n")),
        format!("My first puzzle\n\n{}", GRID.to_lowercase().replace('\n', "  \n\n")),
        spaced(" "),
        spaced(";"),
        spaced(",").replace('.', ""),
    ] {
        assert_eq!(first(&input(&grid, LIST)).1, json!(FILL), "{grid}");
    }
    for words in [
        format!("\u{feff}{}", LIST.to_uppercase().replace('\n', "\r\n\r\n")),
        format!("word;score\n{}", LIST.replace('\n', ";50\n")),
        LIST.replace('\n', ",50\n").replace("ease", "\"Éa-se\""),
        LIST.replace('\n', "\t50,5\ta remark\n").repeat(2),
    ] {
        assert_eq!(first(&input(GRID, &words)).1, json!(FILL), "{words}");
    }
}

#[test]
fn a_faulty_file_is_refused_with_its_place() {
    for (grid, words, cause) in [
        ("...\n..\n...", LIST, "line 2: this row has 2 squares"),
        ("...\n.@.", LIST, "line 2: \"@\" is not one letter"),
        (GRID, "ape;50\nare;high", "line 2: \"high\" is no score"),
        (GRID, "ape;5O\nare;50", "line 1: \"5O\" is no score"),
        (GRID, "word;score\nape;high\nare;50", "line 2: \"high\" is no score"),
        (GRID, "word,score\nape,n/a", "line 2: \"n/a\" is no score"),
        (GRID, "\n", "no word in it"),
        (&".".repeat(201), LIST, "the limit is 200"),
        (r#"{"puzzle": [[0, 0]], "solution": [["A", "HEART"]]}"#, LIST, "row 1, column 2"),
    ] {
        let fault = input(grid, words).load().unwrap_err().to_string();
        assert!(fault.contains(cause), "{fault}");
    }
}
