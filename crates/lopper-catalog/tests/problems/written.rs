//! The answer checker, on the many ways in which people and programs write one answer.

use crate::*;
use lopper_catalog::{Marked, Marker};

/// A triangle with a tail.
const PAW: &str = "p edge 4 4\ne 1 2\ne 2 3\ne 1 3\ne 3 4\n";

/// An instance, and what its answers are to be.
struct Task(Case, Marked, bool);

impl Task {
    fn of(input: Input) -> Self {
        Self(input.load().unwrap(), Marked::Solution, false)
    }

    fn file(problem: &str, text: &str) -> Self {
        Self::of(Input::of(problem).with(TEXT, text))
    }

    fn all(self) -> Self {
        Self(self.0, self.1, true)
    }

    /// The verdict as the command line words it.
    fn mark(&self, text: &str) -> String {
        let options = Options { all: self.2, ..Options::default() };
        match Marker::new(&self.0.problem, Style::default()).mark(self.1, text, &options) {
            Ok(verdict) => {
                format!("{} {}", if verdict.right { "Right." } else { "Wrong." }, verdict.reason)
            }
            Err(error) => format!("Unread: {error}"),
        }
    }

    /// Each text comes with how its verdict begins, and something that the verdict says.
    #[track_caller]
    fn assert<'a>(&self, cases: impl IntoIterator<Item = (&'a str, &'a str, &'a str)>) {
        let miss = |(text, start, cause): (&str, &str, &str)| {
            let mark = self.mark(text);
            (!mark.starts_with(start) || !mark.contains(cause)).then(|| format!("{text:?}: {mark}"))
        };
        let misses = Vec::from_iter(cases.into_iter().filter_map(miss));
        assert!(misses.is_empty(), "{}", misses.join("\n"));
    }

    #[track_caller]
    fn check(&self, right: &[&str], wrong: &[(&str, &str)], unread: &[(&str, &str)]) {
        let right = right.iter().map(|&text| (text, "Right.", ""));
        let wrong = wrong.iter().map(|&(text, cause)| (text, "Wrong.", cause));
        self.assert(
            right.chain(wrong).chain(unread.iter().map(|&(text, cause)| (text, "Unread", cause))),
        );
    }
}

fn four_queens() -> Task {
    Task(queens(4), Marked::Solution, false)
}

#[test]
fn a_placement_of_queens() {
    four_queens().check(
        &[
            "2, 4, 1 and 3",
            "1:2, 2:4, 3:1, 4:3",
            "{1: 2, 2: 4, 3: 1, 4: 3}",
            "[(1, 2), (2, 4), (3, 1), (4, 3)]",
            "row,column\r\n1,2\r\n2,4\r\n3,1\r\n4,3\r\n",
            "The queen in row 1 is in column 2.\nRow 2: column 4\nrow 3, col 1\nColumn 3 of row 4",
            "1. (1,2)\n2. (2,4)\n3. (3,1)\n4. (4,3)",
            "Queens go in columns 2, 4, 1, 3.",
            "b4 d3 a2 c1",
            "r1c2, r2c4, r3c1, r4c3",
            "row 1 2 3 4\ncol 2 4 1 3",
            "[[2,4,1,3]]",
            "[[2,4,1,3],[3,1,4,2]]",
            "[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]",
            "0100\n0001\n1000\n0010",
            "[[False, True, False, False], [False, False, False, True],\n[True, False, False, False], [False, False, True, False]]",
            "[['.', 'Q', '.', '.'], ['.', '.', '.', 'Q'], ['Q', '.', '.', '.'], ['.', '.', 'Q', '.']]",
            "['.Q..', '...Q', 'Q...', '..Q.']",
            "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]]",
            ".Q.. ...Q Q... ..Q.",
            "- X - -\n- - - X\nX - - -\n- - X -",
            "0 Q 0 0\n0 0 0 Q\nQ 0 0 0\n0 0 Q 0",
            "#Q##\n###Q\nQ###\n##Q#",
            "{\"n\": 4, \"solution\": [2, 4, 1, 3]}",
            "q = [2, 4, 1, 3];\n----------\n",
            "4\n2 4 1 3",
            "YES\n2 4 1 3\nBacktracks: 4",
            "x[1..4] = 2 4 1 3",
            "Q1: 2, Q2: 4, Q3: 1, Q4: 3",
            ",Q,,\n,,,Q\nQ,,,\n,,Q,",
            "Found a solution for 4 queens:\n2 4 1 3\nSolved in 0.01 seconds.",
        ],
        &[
            ("1:2, 2:4, 3:3, 4:1", "same diagonal"),
            ("(1,2) (2,4) (3,1)", "row 4 has no queen"),
            ("(1,2) (1,4) (3,1) (4,3)", "row 1 has a queen already"),
            ("[(0, 1), (1, 3), (2, 0), (3, 2)]", "counting from 0"),
            ("[[2,4,1,3],[3,1,2,4]]", "Solution 2 is wrong"),
            ("[]", "missing"),
        ],
        &[
            ("", "no answer"),
            ("I do not know", "not a number"),
            ("2, 4, l, 3", "\"l\" is not"),
            (".Q..\n...Q\nQ.?.\n..Q.", "line 3"),
            (". Q . .\n. . . Q\nQ . . .\n. . Q .\n[2, 4, 3, 1]", "not the placement"),
            ("<svg xmlns='x'><text>2 4 1 3</text></svg>", "picture"),
            ("2 solutions (60 tried in 0.1 ms).", "--count"),
        ],
    );
}

#[test]
fn all_the_placements() {
    four_queens().all().check(
        &[
            "[[2,4,1,3],[3,1,4,2]]",
            "[\n  [\n    2,\n    4,\n    1,\n    3\n  ],\n  [\n    3,\n    1,\n    4,\n    2\n  ]\n]",
            "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"],[\"..Q.\",\"Q...\",\"...Q\",\".Q..\"]]",
            "[[(1,2),(2,4),(3,1),(4,3)], [(1,3),(2,1),(3,4),(4,2)]]",
            "(2,4,1,3) and (3,1,4,2)",
            "2 4 1 3; 3 1 4 2",
            "2413 or 3142",
            "2413, 3142",
            "2,4,1,3 and 3,1,4,2",
            "x1,x2,x3,x4\n2,4,1,3\n3,1,4,2",
            "1. 2 4 1 3\n2. 3 1 4 2",
            "Solution 1:\n.Q..\n...Q\nQ...\n..Q.\nSolution 2:\n..Q.\nQ...\n...Q\n.Q..\nTotal solutions: 2",
            ".Q..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q..\n",
            "There are 2 solutions:\n[2, 4, 1, 3]\n[3, 1, 4, 2]\nThat is all of them.",
            "2\n2 4 1 3\n3 1 4 2",
            "q = [2, 4, 1, 3];\n----------\nq = [3, 1, 4, 2];\n----------\n==========\n",
        ],
        &[
            ("[[2,4,1,3]]", "There are more"),
            ("[[1,3,0,2],[2,0,3,1]]", "counting from 0"),
            ("(2,4,1,3)\n(3,1,4,2)\n1 2 3 4", "Solution 3 is wrong"),
            ("[]", ""),
        ],
        &[
            ("(2,4,1,3)\n(3,1,4,2)\n(3,1,for,2)", "line 3"),
            (r#"{"solutions":[[2,4,1,3]],"status":"stopped"}"#, "stopped"),
        ],
    );
    Task(queens(3), Marked::Solution, true).check(
        &["[]", "0 solutions", "There are none."],
        &[],
        &[],
    );
}

#[test]
fn a_subset() {
    let input = Input::of("subset-sum").with("target", 30).with("weights", "5 10 12 13 15 18");
    Task::of(input.clone()).check(
        &[
            "1, 2 and 5",
            "Take items 1, 2 and 5.",
            "the first, second and fifth",
            "items 3 & 6, which sum to 30",
            "(1, 1, 0, 0, 1)",
            "(1,1,0,0,1,0)",
            "110010",
            "[True, True, False, False, True, False]",
            "x1 = 1, x2 = 1, x3 = 0, x4 = 0, x5 = 1",
            "x1 = 3, x2 = 6",
            "5 + 10 + 15 = 30",
            "weights 12 and 18",
            "1\n2\n5\n",
            "1-2, 5",
            "w1 + w2 + w5",
            "{5, 10, 15}",
            "[12, 18]",
            "1, 2, 5 (5 + 10 + 15 = 30)",
            "{1, 2, 5}\n{3, 6}",
        ],
        &[
            ("1 and 2", "short of 30"),
            ("(1, 1, 1, 0, 1)", "past 30"),
            ("1 to 4", "past 30"),
            ("5 + 5 + 20", "no item is left that weighs 5"),
            ("12, 15", "short of 30"),
            ("(1,1,0,0,1,0,0)", "more than the 6 items"),
        ],
        &[("1-5", "range"), ("all except 3, 4 and 6", "except")],
    );
    Task::of(input).all().check(
        &["(1,1,0,0,1), (1,0,1,1), (0,0,1,0,0,1)", "[[1, 2, 5], [1, 3, 4], [3, 6]]"],
        &[("[[1, 2, 5], [3, 6], [1, 1, 0, 0, 1]]", "repeats solution 1")],
        &[],
    );
    Task::of(Input::of("subsets").with("n", 2)).all().check(
        &["[[], [1], [2], [1, 2]]", "∅, {1}, {2}, {1, 2}", "{}\n{1}\n{2}\n{1, 2}"],
        &[("[[1], [2], [1, 2]]", "There are more")],
        &[],
    );
    Task::file("knapsack", KNAPSACK).check(
        &[
            "Items 1, 2 and 4 (value 38, weight 15)",
            "Maximum value: 38\nItems: 1 2 4\nTotal weight: 15",
            "38\n1 1 0 1",
            "38 1\n1 1 0 1",
            "item,value,weight\n1,10,2\n2,10,4\n4,18,9",
            "(38, [1, 2, 4])",
            "{\"value\": 38, \"items\": [1, 2, 4]}",
        ],
        &[("nothing", "the best is 38"), ("3\n2\n1\n4", "past the capacity")],
        &[
            ("Maximum value: 38", "no answer"),
            ("38", "only the value"),
            ("38 7\n1 1 0 1", "line 1"),
        ],
    );
    Task::file("knapsack", "1 1\n5 3\n").check(&["none", "{}", "0"], &[], &[]);
}

#[test]
fn a_colouring() {
    let task = Task::of(Input::of("color").with(TEXT, PAW).with("colors", 3));
    task.check(
        &[
            "1:1, 2:2, 3:3, 4:1",
            "4=1; 3=3; 2=2; 1=1",
            "1 -> 1, 2 -> 2, 3 -> 3, 4 -> 1",
            "x1 = 1, x2 = 2, x3 = 3, x4 = 1",
            "{\"1\": 1, \"2\": 2, \"3\": 3, \"4\": 1}",
            "{1: 'red', 2: 'green', 3: 'blue', 4: 'red'}",
            "[(1, 1), (2, 2), (3, 3), (4, 1)]",
            "1 1\n2 2\n3 3\n4 1",
            "colour,vertex\n1,4\n1,1\n2,2\n3,3",
            "Vertex 1 ---> Color 1\nVertex 2 ---> Color 2\nVertex 3 ---> Color 3\nVertex 4 ---> Color 1",
            "Vertex 1 is red, 2 is green, 3 is blue and 4 is red.",
            "1 and 4 are red, 2 is green, 3 is blue",
            "red: 1, 4\ngreen: 2\nblue: 3",
            "Colour 1: 1, 4\nColour 2: 2\nColour 3: 3",
            "1: 1 4\n2: 2\n3: 3",
            "{1, 4}, {2}, {3}",
            "My colouring\nred green blue red",
            "R G B R",
            "RGBR",
            "vertex,colour\n1,light blue\n2,dark blue\n3,#ff0000\n4,Light Blue",
            "1.000e+00\n2.000e+00\n3.000e+00\n1.000e+00\n",
            "A, B, C, A",
            "rouge, vert, bleu, rouge",
            "1 2 3 1 (3 colours)",
            "1 2 3 4\n1 2 3 1",
        ],
        &[
            ("1:1, 2:2, 3:3, 4:3", "its neighbour, vertex 3, has that colour"),
            ("1:1, 2:2, 3:3", "vertex 4 has no colour"),
            ("1:1, 2:2, 3:3, 3:1", "vertex 3 is given a colour twice"),
            ("1:1, 2:2, 3:3, 5:1", "there is no vertex 5"),
            ("{0: 0, 1: 1, 2: 2, 3: 0}", "counting from 0 (--base 0)"),
            ("red: 1, 2\nblue: 3, 4", "its neighbour, vertex 1"),
        ],
        &[("1: red green, 2: blue", "expected a list"), ("vertex,colour\nNaN,1\n2,2\n3,3\n4,1", "line 2")],
    );
    let edge = Task::of(Input::of("color").with(TEXT, "p edge 2 1\ne 1 2\n").with("colors", 2));
    edge.all().check(&["red, blue\nblue, red"], &[("red, blue\nRed, Blue", "repeats")], &[]);
}

#[test]
fn things_with_names() {
    let map = Input::of("color").with(TEXT, "WA NT\nNT SA\nWA SA\nSA Q\n").with("colors", 3);
    Task::of(map.clone()).check(
        &[
            "WA: 1, NT: 2, SA: 3, Q: 1",
            "wa=red nt=green sa=blue q=red",
            "WA and Q are red, NT is green and SA is blue.",
            "{'Q': 'R', 'SA': 'B', 'NT': 'G', 'WA': 'R'}",
            "{WA, Q}, {NT}, {SA}",
            "WA NT SA Q\n1 2 3 1",
            "WA 1\nNT 2\nSA 3\nQ 1",
            "[1, 2, 3, 1]",
        ],
        &[
            ("WA: 1, NT: 2, SA: 3, Q: 3", "vertex SA, has that colour"),
            ("WA: 1, NT: 2, SA: 3", "vertex Q has no"),
        ],
        &[("WA: 1, NT: 2, SA: 3, QLD: 1", "QLD")],
    );
    Task(Task::of(map).0, Marked::Trace, false).check(
        &["WA 1 yes\nNT 1 no\nNT 2 yes\nSA = 1 no, SA = 2 no, SA = 3 yes\nQ 1 yes"],
        &[("WA 1 yes\nSA 1 no", "colour 1 for vertex NT next")],
        &[("1 1 yes\n2 1 no", "the file's names")],
    );
    Task::file("hamilton", "A B\nB C\nC D\nD A\n").check(
        &["A → B → C → D → A", "b-c-d-a", "ABCDA", "[1, 2, 3, 4]"],
        &[("A C B D", "no edge")],
        &[("A B C E", "\"E\" is not one of the file's names"), ("A\nB\nC\nE", "line 4")],
    );
    // The items are called 0, 1 and 2, but lopper's JSON counts from 1.
    Task::file("knapsack", "name,value,weight\n0,1,5\n1,9,2\n2,1,5\ncapacity,3\n").check(
        &["{1}", r#"{"solutions":[[2]],"status":"solved"}"#],
        &[("{2}", "past the capacity")],
        &[],
    );
}

#[test]
fn a_timetable() {
    let sheet = "student,exam\na,Fine Art\na,C#\nb,C#\nb,MATH-101\n";
    Task::file("timetable", sheet).check(
        &[
            "Fine Art=1, C#=2, MATH-101=1",
            "fine art: slot 1\nmath-101: slot 1\nc#: slot 2",
            "Slot 1 (1,200 students): Fine Art, MATH-101\nSlot 2 (2 students): C#\nSlot 3 is free",
            "\u{feff}Exam;Slot;Students\r\nFine Art;1;1\r\nMATH-101;1;1\r\nC#;2;2\r\n",
            "{\"1\": [\"Fine Art\", \"MATH-101\"], \"2\": [\"C#\"]}",
            "[[\"Fine Art\", \"MATH-101\"], [\"C#\"]]",
            "[{\"exam\": \"C#\", \"slot\": 2}, {\"exam\": \"Fine Art\", \"slot\": 1}, {\"exam\": \"MATH-101\", \"slot\": 1}]",
        ],
        &[
            ("Fine Art=1, C#=1, MATH-101=2", "shares 1 student"),
            ("Fine Art=1, C#=2", "MATH-101 has no slot"),
            ("Fine Art=0, C#=1, MATH-101=0", "slots counted from 0"),
            ("Fine Art=1, C#=2, MATH-101=3", "the best"),
        ],
        &[("Fine Art=1\nC#=2\nMATH-102=1", "line 3"), ("Fine Art=1\nC#=2\nBiology=1", "Biology")],
    );
}

#[test]
fn colours_are_only_labels() {
    Task::file("color", "A B\nB C\nC D\nD A\nA C").check(
        &[
            "A: #ff0000\nB: #00ff00\nC: #0000ff\nD: #00ff00",
            "#f00 #000 #00f #000",
            "3 1\n0 1 2 1",
            "{'A': 0, 'C': 1, 'B': 2, 'D': 2}",
            "A=R B=G C=B D=G",
            "A: light blue\nB: dark blue\nC: red\nD: dark blue",
            "[1] 1 2 3 2",
            "[1] 1 2 3\n[4] 2",
        ],
        &[
            ("A: #ff0000\nB: #00ff00\nC: #ff0000\nD: #00ff00", "has that colour"),
            ("0 1 0 1", "has that colour"),
        ],
        &[
            ("Chromatic number: 3", "line 1: expected a colour for each"),
            ("7 7\n1 2 3 2", "line 1"),
            ("1 2 3 2 1", "there are 5 values"),
        ],
    );
    let edge = Task::of(Input::of("color").with(TEXT, "A B").with("colors", 3));
    edge.check(&["0 3"], &[], &[]);
    edge.all().check(&["[[0,1],[0,2],[1,0],[1,2],[2,0],[2,1]]"], &[], &[]);
}

#[test]
fn a_tour_with_its_working() {
    Task::file("tsp", "0 10 15 20\n10 0 35 25\n15 35 0 30\n20 25 30 0").check(
        &[
            "1 2 4 3 1\n10+25+30+15=80",
            "1 -> 2 (10)\n2 -> 4 (25)\n4 -> 3 (30)\n3 -> 1 (15)",
            "from,to,distance\n1,2,10\n2,4,25\n4,3,30\n3,1,15",
            "step,city\n1,1\n2,2\n3,4\n4,3",
            "80 0\n1 2 4 3",
        ],
        &[("1 2 3 4 1\n10+35+30+20=95", "the best is 80"), ("80 0\n0 1 3 2", "--base 0")],
        &[("1,2,10\n4,3,30\n2,4,25\n3,1,15", "line 2")],
    );
    Task::file("hamilton", "A B\nB C\nC D\nD A\n").check(
        &["step,vertex\n1,A\n2,B\n3,C\n4,D"],
        &[],
        &[],
    );
}

#[test]
fn a_load_with_its_figures() {
    Task::file("knapsack", "3 50\n60 10\n100 20\n120 30").check(
        &["item,take\n1,0\n2,1\n3,1", "Weights: 20, 30", "Values: 100, 120", "100 + 120 = 220", "20 + 30", "20, 30", "Optimal values: 0 1 1", "Item 2: weight 20, value 100\nItem 3: weight 30, value 120"],
        &[
            ("Total value = 220\nTotal weight: 50\nPacked items: [1, 2]\nPacked_weights: [20, 30]", "--base 0"),
            ("Weights: 10, 20", "the best is 220"),
        ],
        &[("item,share\n1,0\n2,1\n3,1", "line 2"), ("Weights: 20, 31", "line 1")],
    );
    let named = "item,weight,value\nmap,10,60\nwater bottle,20,100\ntent,30,120\ncapacity,50";
    Task::file("knapsack", named).check(
        &[
            "1 water bottle, 1 tent",
            "water bottle 20 100\ntent 30 120",
            "map 0\nwater bottle 1\ntent 1",
            "2, tent",
        ],
        &[("map 10 60\ntent 30 120", "the best is 220")],
        &[("2 water bottle, 1 tent", "line 1"), ("map 10 60 0\ntent 30 120 1", "line 1")],
    );
    Task::of(Input::of("subset-sum").with("target", 4).with("weights", "1.5 2.5 3")).check(
        &["1,5 + 2,5"],
        &[],
        &[],
    );
}

#[test]
fn a_timetable_by_columns_or_days() {
    Task::file("timetable", "student,exam\na,Art\na,Slot 1\nb,Slot 1\nb,Drama\n").check(
        &["Slot 1 (2 students): Art, Drama\nSlot 2 (2 students): Slot 1"],
        &[],
        &[],
    );
    Task::file("timetable", "student,exam\na,Art\na,French\nb,French\nb,Drama\n").check(
        &[
            "Slot 1,Slot 2\nArt,French\nDrama,",
            "Monday,Tuesday\nFrench,Art\n,Drama",
            "exam,day,slot\nArt,1,1\nFrench,2,1\nDrama,1,1",
            "exam,day\nArt,Mon\nFrench,Tue\nDrama,Mon",
            "Monday: Art, Drama\nTuesday: French",
        ],
        &[("Monday: Art, French\nTuesday: Drama", "shares 1 student")],
        &[("Slot 1,Slot 2\nArt,French\nDarma,", "line 3")],
    );
}

#[test]
fn a_tour() {
    Task::file("tsp", CITIES).check(
        &[
            "1 to 4 to 2 to 5 to 3 and back to 1",
            "Tour: 1 -> 4 -> 2 -> 5 -> 3 -> 1\nLength: 28",
            "28\n1 4 2 5 3",
            "([1, 4, 2, 5, 3], 28)",
            "(1,4), (4,2), (2,5), (5,3), (3,1)",
            "NAME : five.tour\nCOMMENT : Length = 28\nDIMENSION : 5\nTOUR_SECTION\n2\n5\n3\n1\n4\n-1\nEOF\n",
        ],
        &[
            ("1 4 2 4 3", "city 4 is visited twice"),
            ("1 4 2 6 3", "there is no city 6"),
            ("1 2 3 4 5", "the best is 28"),
            ("5\n0 3 1 4 2", "counting from 0"),
        ],
        &[],
    );
}

#[test]
fn a_tour_of_more_cities_than_the_textbook_takes() {
    let cities = joined((1..=210).map(|city| format!("{city} {} 0", 10 * city)), "\n");
    let header = "TYPE: TSP\nDIMENSION: 210\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION";
    let task = Task::file("tsp", &format!("{header}\n{cities}\nEOF\n"));
    task.check(&[], &[(&joined((1..=209).chain([7]), " "), "city 7 is visited twice")], &[]);
}

#[test]
fn grids_and_paths() {
    Task::file("sudoku", "1.....2......3..").check(
        &[
            "[[1,2,3,4],[3,4,2,1],[2,1,4,3],[4,3,1,2]]",
            "[['1','2','3','4'],['3','4','2','1'],['2','1','4','3'],['4','3','1','2']]",
            "[\"1234\", \"3421\", \"2143\", \"4312\"]",
            "\"1234342121434312\"",
        ],
        &[("[[1,2,3,4],[3,4,2,1],[2,1,4,3],[4,3,2,1]]", "its column has one")],
        &[],
    );
    Task::of(Input::of("grid-paths").with("size", 3).with("pattern", "R???????")).check(
        &[
            "RRDDLULD",
            "Path: right, right, down, down, left, up, left, down",
            "['R', 'R', 'D', 'D', 'L', 'U', 'L', 'D']",
            "→→↓↓←↑←↓",
            "1 2 3\n8 7 4\n9 6 5",
            "(1,1) (1,2) (1,3) (2,3) (3,3) (3,2) (2,2) (2,1) (3,1)",
        ],
        &[("RRDDLUL", "missing"), ("(1,1) (1,2) (2,3)", "not next to")],
        &[("", "no answer"), ("RRDXLULD", "U, D, L or R")],
    );
    Task::of(Input::of("word-search").with(TEXT, "CA\nXT\n").with("word", "CAT")).check(
        &[
            "C (1,1), A (1,2), T (2,2)",
            "row 1 column 1, row 1 column 2, row 2 column 2",
            "1C 2A\n X 3T",
        ],
        &[("[(0, 0), (0, 1), (1, 1)]", "counting from 0")],
        &[("CAT", ""), ("(1,1) (1,2) 2", "left over")],
    );
    Task::of(Input::of("knight").with("board", "3x4")).check(
        &["a3 c2 a1 b3 d2 b1 c3 a2 c1 d3 b2 d1", "[[0, 3, 6, 9], [7, 10, 1, 4], [2, 5, 8, 11]]"],
        &[("1 4 7 10\n8 11 2 5\n3 6 9 9", "no square has step 12")],
        &[],
    );
}

#[test]
fn matches() {
    let input = Input::of("regex").with("pattern", r"(\d)\d").with(TEXT, "a 12 and 34");
    Task::of(input.clone()).check(
        &[
            "12",
            "(2, 4)",
            "[[2,4],[2,3]]",
            "The match is \"12\".",
            "<re.Match object; span=(2, 4), match='12'>",
        ],
        &[("34", "Match 1 is \"12\""), ("Match at [2, 4]: \"34\"", "Match 1"), ("None", "Match 1")],
        &[("the first two digits", "line 1"), ("", "no match")],
    );
    Task::of(input).all().check(
        &["['12', '34']", "[(2, 4), (9, 11)]"],
        &[("['12']", "Match 2")],
        &[],
    );
}

#[test]
fn a_count() {
    Task(queens(6), Marked::Count, false).check(
        &["4", "four", "There are 4 solutions."],
        &[("5", "fewer than 5"), ("none", "more than 0")],
        &[("2 4 6 1 3 5", "one whole number")],
    );
}

#[test]
fn a_trace_with_remarks() {
    let nodes = plain(&queens(4)).record(&Options::default()).unwrap().nodes;
    let written = |form: &str, [no, yes]: [&str; 2], separator: &str| {
        let line = |(node, number): (lopper_view::Node, usize)| {
            let (row, column) = node.coordinates.split_once(' ').unwrap();
            let line =
                form.replace('N', &number.to_string()).replace('R', row).replace('C', column);
            line.replace('V', if node.accepted { yes } else { no })
        };
        joined(nodes.iter().skip(1).zip(1..).map(line), separator)
    };
    let texts = [
        written("R C V", ["no, backtrack", "yes, no conflict"], "\n"),
        written("R C V", ["no (attacked by the queen at 1, 1)", "yes - place it"], "\n"),
        written("N. row R, column C is V", ["not safe", "safe"], "\n"),
        written("Step N: try (R, C): V", ["conflict", "no conflict"], "\n"),
        written("k = R, i = C, safe = V", ["false", "true"], "\n"),
        written("R C V", ["no", "yes"], ", "),
        format!(
            "CALL,I,TEST,RESULT\n{}",
            written("\"Solve(R)\",\"C\",V,", ["attacked,FALSE", "no attack,TRUE"], "\n")
        ),
        written("R C V", ["same diagonal, false", "no earlier queen, true"], "\n"),
        written("N,R,C,V", ["FALSE", "TRUE"], "\n"),
        written("dead end? back up, then R C V", ["no", "yes"], "\n"),
        format!("[{}]", written("(R, C, V)", ["False", "True"], ", ")),
        format!("[{}]", written("{\"row\": R,\n\"col\": C,\n\"ok\": V}", ["false", "true"], ",\n")),
    ];
    Task(queens(4), Marked::Trace, false).check(
        &texts.each_ref().map(String::as_str),
        &[("1 1 yes\n2 1 yes, backtrack", "accepts row 2, column 1")],
        &[
            ("1 1 yes\n2 1 maybe", "line 2"),
            ("1 1 yes, 2 1", "line 1"),
            ("1 1 yes\n2 1 perhaps, backtrack", "line 2"),
        ],
    );
}

#[test]
fn a_permutation_reads_back_however_it_is_written() {
    let mut random = Rng::with_seed(1);
    for _ in 0..400 {
        let n = random.usize(3..12);
        let mut order = Vec::from_iter(1..=n);
        random.shuffle(&mut order);
        let is_right = random.bool();
        if !is_right {
            order[n - 1] = order[0];
        }
        let mut pick = |choices: &[&'static str]| choices[random.usize(..choices.len())];
        let brackets = pick(&["  ", "()", "[]", "{}", "<>"]).split_at(1);
        let text = [
            pick(&[
                "",
                "\u{feff}",
                "My homework\r\n\r\n",
                "Answer: ",
                "# a note\n",
                "x = ",
                "Solution 3:\n",
            ]),
            brackets.0,
            &joined(&order, pick(&[" ", ",", ", ", "; ", "\t", "\r\n", " -> ", " and ", " then "])),
            brackets.1,
            pick(&["", ".", "\n", " # sure", "\nTime: 0.1 s", "\nThat was fun!"]),
        ];
        let expected = if is_right { "Right.".into() } else { format!("Wrong. Entry {n}:") };
        Task::of(Input::of("permutations").with("n", n)).assert([(
            &*text.concat(),
            &*expected,
            "",
        )]);
    }
}
