//! Each reader on files as people really save them, and on faulty ones.

use crate::*;
use lopper_model::Error;

pub type Reader = fn(&str) -> Result<Case, Error>;

const QUEENS: Reader = |text| loaded(input("queens", text));
const SACK: Reader = |text| loaded(Input::of("knapsack").with(TEXT, text));
const CSES: Reader =
    |text| loaded(Input::of("knapsack").with(TEXT, text).with("layout", "weights-values"));
const COLOR: Reader = |text| loaded(Input::of("color").with(TEXT, text).with("colors", 3));
const TSP: Reader = |text| loaded(Input::of("tsp").with(TEXT, text));
const SUDOKU: Reader = |text| loaded(input("sudoku", text));
const WORD: Reader = |text| loaded(input("word-search word=tea", text));

pub fn loaded(input: Input) -> Result<Case, Error> {
    input.load().map_err(|fault| fault.error)
}

const POINTS: &str = "NAME : four\nDIMENSION : 4\nEDGE_WEIGHT_TYPE : EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 3 4.4\n3 9 1\n4 2 -7\nEOF\n";

pub const SAMPLES: [(Reader, &str); 11] = [
    (QUEENS, "letting n = 5\nletting blocks = [[1, 2], [5, 5]]\nletting init = [[2, 4]]\n"),
    (CSES, "3 7\n2 3 4\n5 6 7\n"),
    (COLOR, "1 2\n2 3\n3 1\n"),
    (TSP, POINTS),
    (SUDOKU, "1.....2......3..\n"),
    (QUEENS, ". * . . .\n. . . . .\n. . . . Q\n. . . . .\n. . . . .\n"),
    (SACK, KNAPSACK),
    (COLOR, GRAPH),
    (TSP, CITIES),
    (SUDOKU, "1 . . .\n. . 2 .\n. . . .\n. 3 . .\n"),
    (WORD, "t e x\ne a t\n"),
];

fn answer(reader: Reader, text: &str) -> (Vec<String>, Option<String>) {
    solve(&*plain(&reader(text).unwrap_or_else(|error| panic!("{text:?}: {error}"))), Want::All)
}

#[test]
fn untidy_files_read_as_clean_ones() {
    for (reader, clean) in SAMPLES {
        let expected = answer(reader, clean);
        assert!(!expected.0.is_empty(), "{clean}");
        let quoted =
            clean.lines().map(|line| format!("\"{}\"\n", line.replace(' ', "\",\""))).collect();
        let untidy = [
            format!("\u{feff}{}", clean.replace('\n', "\r\n")),
            clean.replace('\n', "\r"),
            clean.trim_end().into(),
            format!("\n\n  {}\n", clean.replace('\n', " \t\n\n  ")),
            clean.replace(' ', "\t"),
            clean.replace(' ', "\u{a0}"),
            clean.replace(' ', ", "),
            format!("{};;;\n", clean.replace(' ', ";").replace('\n', ";\n")),
            quoted,
            clean.to_uppercase(),
            clean.to_lowercase(),
            format!("Homework 3: my example\n\n{clean}"),
            format!("```text\n{clean}```\n"),
            format!("# from the lecture\n{clean}"),
        ];
        for text in untidy {
            assert_eq!(answer(reader, &text), expected, "{text:?}");
        }
    }
}

#[test]
fn each_format_has_its_own_other_forms() {
    let labelled = ",A,B,C\nA,0,1.5,9\nB,9,0,1\nC,1,9,0\n";
    assert_eq!(answer(TSP, labelled), (vec!["[1,2,3]".into()], Some("3.5".into())));
    assert_eq!(
        answer(TSP, "0e0 1.500000e+00 9E0\n9 0.00 10e-1\n.1e1 9. 0\n"),
        answer(TSP, labelled)
    );
    assert_eq!(answer(TSP, &format!("5\n{CITIES}")), answer(TSP, CITIES));
    assert_eq!(
        answer(SACK, "n,capacity\n2,0.3\nvalue,weight\n0.1,0.1\n0.2,0.2\n").1.unwrap(),
        "0.3"
    );
    assert_eq!(
        answer(SUDOKU, "+--+--+\n|1_|00|\n|**|2.|\n+--+--+\n|..|..|\n|.3|..|\n"),
        answer(SUDOKU, "1.....2......3..")
    );
    assert_eq!(answer(COLOR, &format!("c a comment\n{GRAPH}e 2 1\n")), answer(COLOR, GRAPH));
}

#[test]
fn the_formats_of_other_programs_read_as_the_plain_ones() {
    let explicit = |format: &str, numbers: &str| {
        format!(
            "TYPE: TSP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {format}\nEDGE_WEIGHT_SECTION\n{numbers}\n"
        )
    };
    let (matrix, sack) = ("0 5 9 7\n5 0 7 11\n9 7 0 11\n7 11 11 0\n", "3 7\n5 2\n6 3\n7 4\n");
    let same: [(Reader, &str, &str); 15] = [
        (
            QUEENS,
            "language ESSENCE' 1.0\n$ n = 9\nletting n be 4\nletting blocks be [[1,2]; int(1..1)]",
            ".*..\n....\n....\n....",
        ),
        (QUEENS, "n = 4\nnumdiags = 2\ndiags = [[1, 1],\n[0, 0]]", ".*.*\n*...\n....\n...."),
        (SACK, "\n3\n7\n\n5 2\n6 3\n7 4\n", sack),
        (SACK, "3 7\n5 2\n6 3\n7 4\n0 1 1\n", sack),
        (SACK, "3 7\nw 2 3 4\nv 5 6 7\n", sack),
        (
            SACK,
            "knapPI_1_3_9_1\nn 3\nc 7\nz 13\ntime 0.00\n1,5,2,0\n2,6,3,1\n3,7,4,1\n-----\n",
            sack,
        ),
        (COLOR, "source,target\n0,1\n1,2\n2,3\n3,0\n0,2\n", GRAPH),
        (TSP, POINTS, matrix),
        (TSP, &explicit("UPPER_ROW", "5 9 7 7\n11 11"), matrix),
        (TSP, &explicit("LOWER_DIAG_ROW", "0 5 0 9 7 0 7 11 11 0"), matrix),
        (TSP, &explicit("UPPER_COL", "5 9 7 7 11 11"), matrix),
        (WORD, "[[\"t\",\"e\",\"x\"],\n [\"e\",\"a\",\"t\"]]", "tex\neat"),
        (WORD, "['tex', 'eat']", "tex\neat"),
        (SUDOKU, "1,,,\n,,2,\n,,,\n,3,,\n,,,\n", "1.....2......3.."),
        (SUDOKU, "1,,,,\n,,2,,\n,,,,\n,3,,,\n", "1.....2......3.."),
    ];
    for (reader, text, plain) in same {
        assert_eq!(answer(reader, text), answer(reader, plain), "{text}");
    }
}

#[test]
fn a_faulty_file_names_its_line_and_the_cause() {
    let faults: [(Reader, &str, &str); 31] = [
        (QUEENS, "letting n = 4\nletting init = [[0, 4]]", "line 2: [0, 4] is off the board"),
        (QUEENS, "letting n = 4\nletting blocks = [[1, 2],\n[3]]", "line 3: blocks needs pairs"),
        (QUEENS, "letting n = 99999999999", "the limit is 1,000"),
        (COLOR, "1 2\n2 3 4\n", "line 2: this could be an edge with more fields"),
        (COLOR, "99999999999\n1 2\n", "the limit is 100,000"),
        (TSP, &POINTS.replace("EUC_2D", "XRAY1"), "line 3: \"XRAY1\" is no distance"),
        (TSP, &POINTS.replace(": 4", ": 99999999"), "line 2: 99,999,999 cities is too many"),
        (TSP, &POINTS.replace("3 9 1\n", ""), "line 4: city 3 is missing"),
        (TSP, &POINTS.replace("9 1", "9 nan"), "line 7: expected a city's number"),
        (WORD, "[[\"a\"],\n[\"b\"]", "line 1: a bracket is never closed"),
        (QUEENS, "..\n.?\n", "line 2: \"?\" is no square"),
        (QUEENS, "...\n..\n...\n", "line 2: this row has 2 squares"),
        (QUEENS, "", "no board"),
        (SACK, "2 5\n1 2\n\n3\n", "line 4: expected a value and a weight"),
        (SACK, "NaN 5\n3 2\n", "line 1, \"NaN 5\", was taken as a title"),
        (SACK, "1 5\n1e12x 2\n", "line 2: \"1e12x\" is not a number"),
        (SACK, "1 5\n1,500 2\n", "--decimal comma"),
        (SACK, "3 5\n1 2\n", "line 1: it announces 3 items"),
        (SACK, "1 5\n1 2\n3 4\n", "line 3"),
        (SACK, "1 5\n1 -2\n", "line 2: a number is negative"),
        (SACK, "1 5\n99999999999999999999 2\n", "line 2: a number has more than 15 digits"),
        (SACK, "99999999999 5\n", "the limit is 100,000"),
        (COLOR, "p edge 3 1\ne 1 4\n", "line 2: there is no vertex 4"),
        (COLOR, "e 1 2\n", "line 1: expected \"p edge"),
        (COLOR, "p edge 99999999999 0\n", "the limit is 100,000"),
        (TSP, "0 1\n1 0 2\n", "line 2: this row has 3 numbers"),
        (TSP, "3\n0 1\n1 0\n", "line 1: this size"),
        (SUDOKU, "1...\n..5.\n....\n....\n", "line 2: 5 is too large"),
        (SUDOKU, "1...\n....\n", "line 2: the puzzle ends after 2 rows"),
        (WORD, "abc\nab\n", "line 2: this row has 2 letters"),
        (WORD, "a\u{1b}c\n", "line 1"),
    ];
    for (reader, text, cause) in faults {
        let message = reader(text).expect_err(text).to_string();
        assert!(message.contains(cause), "{text:?}: {message}");
    }
}
