//! Queens boards, grids of letters and lists of words, as people keep them.

use crate::*;

use lopper_problems::queens::{Marks, Puzzle};
use lopper_problems::word_search::{FirstLine, WordSearch, words};

fn board(text: &str) -> Puzzle {
    Puzzle::read(text, None).unwrap_or_else(|error| panic!("{text:?}: {error}")).value
}

/// The grid as lopper writes it for a page.
fn letters(text: &str) -> String {
    case("word-search word=a", text).essentials().get(TEXT).into()
}

/// Writes rows of squares in one of the ways that people do.
fn dressed(rows: &[Vec<char>], random: &mut Rng) -> String {
    let each = |gap: &str| Vec::from_iter(rows.iter().map(|row| joined(row, gap)));
    let listed = |row: &Vec<char>| format!("['{}']", joined(row, "', '"));
    let rule = format!("{}+", "+---".repeat(rows[0].len()));
    let numbered = |(row, number): (String, usize)| format!("{number} {row}");
    let mut lines: Vec<String> = match random.u8(..7) {
        0 => each(random.choice(["", " ", ",", ";", "\t", ", ", "|"]).unwrap()),
        1 => vec![format!("{:?}", each(""))],
        2 => vec![format!("board = [{}]", joined(rows.iter().map(listed), ",\n"))],
        3 => each(" | ").iter().flat_map(|row| [format!("| {row} |"), rule.clone()]).collect(),
        4 => each(" ").into_iter().zip(1..).map(numbered).collect(),
        5 => {
            let labelled = each(" ").into_iter().zip(1..).map(numbered);
            [joined(1..=rows[0].len(), " ")].into_iter().chain(labelled).collect()
        }
        _ => [rows.len().to_string()].into_iter().chain(each("")).collect(),
    };
    let title =
        random.choice(["", "# from the book", "Puzzle of the day\n", "Exercise 2:"]).unwrap();
    lines.insert(0, title.into());
    let text = lines.join("\n").replace('\n', random.choice(["\n", "\r\n", "\r"]).unwrap());
    random.choice(["", "\u{feff}"]).unwrap().to_string() + &text
}

fn random_rows(symbols: &str, [rows, columns]: [usize; 2], random: &mut Rng) -> Vec<Vec<char>> {
    let symbols = Vec::from_iter(symbols.chars());
    let mut row = |_| Vec::from_iter((0..columns).map(|_| *random.choice(&symbols).unwrap()));
    (0..rows).map(&mut row).collect()
}

#[test]
fn any_grid_reads_back_however_it_is_written() {
    let mut random = Rng::with_seed(1);
    let plainly = |rows: &[Vec<char>]| joined(rows.iter().map(String::from_iter), "\n");
    for _ in 0..1000 {
        let size = [random.usize(3..13), random.usize(3..13)];
        let rows = random_rows("......**Q", [size[0]; 2], &mut random);
        let text =
            dressed(&rows, &mut random).replace('.', random.choice([".", "_", "·"]).unwrap());
        assert_eq!(board(&text), board(&plainly(&rows)), "{text:?}");

        let rows = random_rows("ABCXÉЖ", size, &mut random);
        let text = dressed(&rows, &mut random);
        assert_eq!(letters(&text), plainly(&rows), "{text:?}");
    }
}

#[test]
fn a_damaged_grid_is_read_or_refused_with_one_of_its_lines() {
    let (mut random, mut refused) = (Rng::with_seed(2), [0; 3]);
    let strays = Vec::from_iter("\n\r\t ,;|#=:-+[]{}'\"10xXQa.é\u{301}\u{fffd}─".chars());
    for _ in 0..4000 {
        let size = random.usize(1..5);
        let rows = random_rows(".*Q", [size; 2], &mut random);
        let mut text = Vec::from_iter(dressed(&rows, &mut random).chars());
        for _ in 0..random.usize(1..6) {
            let place = random.usize(..=text.len());
            let end = text.len().min(place + random.usize(..4));
            text.splice(place..end, random.choice(&strays).copied().filter(|_| random.bool()));
        }
        let text = String::from_iter(text);
        let faults = [
            Puzzle::read(&text, None).err(),
            WordSearch::read(&text, "q", None).err(),
            words(&text).err(),
        ];
        for (fault, refused) in faults.iter().zip(&mut refused) {
            let lines = lopper_model::text::raw_lines(&text).count();
            if let Some(lopper_model::Error::Line(line, _)) = fault {
                assert!((1..=lines).contains(line), "{text:?}: {fault:?}");
            }
            *refused += usize::from(fault.is_some());
        }
    }
    assert!(refused.iter().all(|count| (1..4000).contains(count)), "{refused:?}");
}

#[test]
fn a_board_may_use_other_symbols() {
    let clean = board(".Q..\n....\n*...\n....");
    for text in [
        "_ Q _ _\n_ _ _ _\n* _ _ _\n_ _ _ _",
        "-♛--\n----\n#---\n----",
        "# mine\n.q.. # given\n....\nX...\n....",
        "My board\n--------\n.Q..\n....\n#...\n....",
        "Board,,,\n,Q,,\n,,,\n*,,,\n,,,\n",
        "|   | Q |   |   |\n|---|---|---|---|\n|   |   |   |   |\n| * |   |   |   |\n|   |   |   |   |",
        "4 . Q . .\n3 . . . .\n2 * . . .\n1 . . . .\n  a b c d",
    ] {
        assert_eq!(board(text), clean, "{text:?}");
    }
    assert_eq!(board("[[0 1 0]\n [0 0 0]\n [0 0 0]]"), board(".Q.\n...\n..."));
    let underscored = case("queens", "______\n_____Q\n______\n______\n______\n______");
    assert_eq!(solve(&*plain(&underscored), Want::All).0, ["[3,6,2,5,1,4]"]);
}

#[test]
fn a_mark_that_could_be_a_queen_or_a_block_must_be_named() {
    for (text, line) in [("...\n.X.\n...", 2), ("1 1 0\n0 0 0\n0 0 0", 1), ("XQX\nXXX\nXXX", 1)] {
        let fault = Puzzle::read(text, None).unwrap_err().to_string();
        assert!(fault.starts_with(&format!("line {line}")) && fault.contains("--marks"), "{fault}");
    }
    let read = |marks| Puzzle::read("...\n.X.\n...", Some(marks)).unwrap();
    assert_eq!(read(Marks::Queens).value, board("...\n.Q.\n..."));
    assert_eq!(read(Marks::Blocked).value, board("...\n.*.\n..."));
    assert_eq!(
        read(Marks::Blocked).how,
        "a board of 3 × 3 with 0 given queens and 1 blocked square, from lines 1 to 3, with X as a \
         blocked square"
    );
}

#[test]
fn titles_labels_and_notes_are_no_rows_of_letters() {
    for text in [
        "Animals\n\nCAT\nDOG\nEMU",
        "Zoo\nCAT\nDOG\nEMU",
        "ANIMALS\nC A T\nD O G\nE M U",
        "sep=;\nC;A;T\nD;O;G\nE;M;U",
        "Level-12\nCAT\nDOG\nEMU",
        "0,1,2\nc,a,t\nd,o,g\ne,m,u",
        ",A,B,C\n1,C,A,T\n2,D,O,G\n3,E,M,U",
        "3x3\nCAT # first\n# then a dog\nDOG\nEMU",
        "char grid[3][3] = {{'C','A','T'},\n{'D','O','G'},{'E','M','U'}};",
        "board = [\"CAT\", \"DOG\", \"EMU\"], word = \"CAT\"",
    ] {
        assert_eq!(letters(text), "CAT\nDOG\nEMU", "{text:?}");
    }
    assert_eq!(letters("E\u{301}A\nAB"), "ÉA\nAB");
    for kept in [r##"["#A","1|"]"##, r#"["12","34"]"#] {
        assert_eq!(letters(kept), kept);
    }
    assert_eq!(letters("1 2 3\n2 3 1\n3 1 2"), r#"["123","231","312"]"#);
    let noted = WordSearch::read("CAT\nDOG\n\nWords:\ncat\ndog", "cat", None).unwrap();
    assert_eq!(noted.how, "a grid of 2 rows and 3 columns, from lines 1 to 2");
    assert!(noted.warnings[0].starts_with("line 4 and 2 later lines are left out"));
}

#[test]
fn a_grid_that_could_be_misread_is_refused() {
    for (text, cause) in [
        ("ZOO\nC A T\nD O G", "line 1: \"ZOO\" could be a title or a row"),
        ("C AT\nD O G\nE M U", "line 1"),
        ("C,,A,T\nD,O,,G", "line 2: this row's empty cells"),
        ("CAT\nD\u{fffd}G", "--encoding"),
        ("CAT\nDOG\n\nEM\nYAK", "line 4: this row has 2 letters"),
    ] {
        let fault = WordSearch::read(text, "cat", None).expect_err(text).to_string();
        assert!(fault.contains(cause), "{text:?}: {fault}");
    }
    let how = |text, first_line| WordSearch::read(text, "cat", first_line).unwrap().how;
    for text in ["ZOO\nC A T\nD O G", "ZOO\nCAT\nDOG"] {
        assert!(how(text, Some(FirstLine::Title)).ends_with("lines 2 to 3"));
        assert!(how(text, Some(FirstLine::Row)).ends_with("lines 1 to 3"));
    }
    assert!(how("MY ZOO\nTIGER\nHORSE", None).ends_with("lines 2 to 3"));
}

#[test]
fn a_list_of_words_is_the_same_however_it_is_kept() {
    for text in [
        "cat\nice cream\n",
        "Words:\n1. cat\n2. ice cream # cold",
        "Find: cat, ice cream",
        "[\"cat\", \"ice cream\"]",
        "Clue;Word\r\npurrs;cat\r\n\"cold; sweet\";ice cream",
    ] {
        assert_eq!(words(text).unwrap().value, ["cat", "ice cream"], "{text:?}");
    }
    assert!(words("cat\ncaf\u{fffd}").unwrap_err().to_string().starts_with("line 2"));
}
