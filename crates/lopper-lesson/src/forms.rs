//! For each problem, the fields of its form in the player, with an example small enough to follow.

use lopper_problems::Space;
use lopper_problems::crossword::WORDS;
use lopper_problems::input::{Input, TEXT};
use lopper_problems::timetable::{COURSES, RULES, STUDENTS};

/// A problem's form.
pub struct Form {
    /// As the command line has it.
    pub problem: &'static str,
    /// For people.
    pub title: &'static str,
    /// Its own fields.
    pub fields: &'static [Field],
    /// Its state spaces, the default first, if it has a choice.
    pub spaces: &'static [Space],
}

/// One thing to type or tick.
pub struct Field {
    /// Its name in an [`Input`].
    pub name: &'static str,
    /// For people.
    pub label: &'static str,
    /// `number`, `line`, `text`, `board`, `switch` or `choice`.
    pub kind: &'static str,
    /// What a `choice` may hold, if it is not left empty.
    pub choices: &'static [&'static str],
    /// What it holds at first.
    pub example: &'static str,
    /// Whether it is folded away until it is used.
    pub is_rare: bool,
}

const fn field(
    name: &'static str,
    kind: &'static str,
    label: &'static str,
    example: &'static str,
) -> Field {
    Field { name, label, kind, choices: &[], example, is_rare: false }
}

/// One that says how to read a text that could be read in two ways.
const fn choice(
    name: &'static str,
    label: &'static str,
    choices: &'static [&'static str],
) -> Field {
    Field { choices, ..rare(name, "choice", label) }
}

const fn rare(name: &'static str, kind: &'static str, label: &'static str) -> Field {
    Field { is_rare: true, ..field(name, kind, label, "") }
}

const fn form(problem: &'static str, title: &'static str, fields: &'static [Field]) -> Form {
    Form { problem, title, fields, spaces: &[] }
}

const TUPLES: &[Space] = &[Space::Fixed, Space::Variable];
const GRAPH: &str = "Graph: an edge to a line, a matrix, or DIMACS";
const DECIMAL: Field = choice("decimal", "Decimal mark", &["point", "comma"]);
const GRAPH_LAYOUT: Field = choice("layout", "Layout", &["edges", "adjacency", "matrix"]);
const FIRST_LINE: Field = choice("first-line", "First line", &["title", "counts", "data"]);
const VERTICES: Field = choice("vertices", "Vertices", &["listed", "all"]);

const SUDOKU: &str = "214879...\n.731.59..\n58.4...71\n.4.59..6.\n1.6...5.3\n.5..81.9.\n46...2.39\n..79.462.\n...368417";

const ENROLMENTS: &str = "student,exams\nAda,Art,Biology,Chemistry\nBen,Art,French\nCem,Biology,Drama,English\nDee,Chemistry,English\nEli,Drama,French";

/// Every problem.
pub const FORMS: &[Form] = &[
    Form {
        spaces: &[Space::Rows, Space::Permutations],
        ..form(
            "queens",
            "N-Queens",
            &[
                field("n", "number", "N", "4"),
                field(TEXT, "board", "Board: . is free, * is blocked, Q is a given queen", ""),
                choice("marks", "What X and 1 are", &["queens", "blocked"]),
            ],
        )
    },
    Form { spaces: TUPLES, ..form("subsets", "Subsets", &[field("n", "number", "Items", "3")]) },
    form("permutations", "Permutations", &[field("n", "number", "Items", "3")]),
    Form {
        spaces: TUPLES,
        ..form(
            "subset-sum",
            "Sum of subsets",
            &[
                field("weights", "line", "Weights", "11 13 24 7"),
                field("target", "number", "Target", "31"),
                DECIMAL,
            ],
        )
    },
    form(
        "knapsack",
        "Knapsack",
        &[
            field(
                TEXT,
                "text",
                "Items and capacity, then a value and a weight to a line",
                "4 15\n10 2\n10 4\n12 6\n18 9",
            ),
            rare("capacity", "number", "Capacity"),
            choice(
                "layout",
                "Layout",
                &["value-weight", "weight-value", "values-weights", "weights-values"],
            ),
            rare("value-column", "line", "Value column"),
            rare("weight-column", "line", "Weight column"),
            DECIMAL,
        ],
    ),
    form(
        "color",
        "Graph colouring",
        &[
            field("colors", "number", "Colours (empty: fewest)", "3"),
            field(
                TEXT,
                "text",
                GRAPH,
                "p edge 6 9\ne 1 2\ne 1 5\ne 1 6\ne 2 4\ne 2 5\ne 3 4\ne 3 6\ne 4 5\ne 5 6",
            ),
            GRAPH_LAYOUT,
            FIRST_LINE,
            VERTICES,
        ],
    ),
    form(
        "hamilton",
        "Hamiltonian cycle",
        &[
            field(
                TEXT,
                "text",
                GRAPH,
                "p edge 6 9\ne 1 2\ne 1 3\ne 1 6\ne 2 3\ne 2 5\ne 3 4\ne 3 6\ne 4 5\ne 2 4",
            ),
            GRAPH_LAYOUT,
            FIRST_LINE,
            VERTICES,
            rare("undirected", "switch", "Undirected: take each edge either way"),
        ],
    ),
    form(
        "tsp",
        "Travelling salesperson",
        &[
            field(
                TEXT,
                "text",
                "A matrix of costs, or each city's coordinates",
                "0 7 12 5 9\n7 0 4 11 6\n12 4 0 8 13\n5 11 8 0 3\n9 6 13 3 0",
            ),
            choice("layout", "Layout", &["matrix", "points", "roads", "one-way-roads"]),
            choice("zero", "Zero", &["cost", "missing"]),
            choice("negative", "Negative", &["cost", "missing"]),
            DECIMAL,
        ],
    ),
    form(
        "sudoku",
        "Sudoku",
        &[
            field(TEXT, "text", "Puzzle, with . or 0 for a blank", SUDOKU),
            rare("boxes", "line", "Rows and columns of a box, such as 3x2"),
            rare("zero", "line", "What 0 is: blank or digit"),
            rare("state", "switch", "Take the digits of an .sdk file's [State] for givens"),
        ],
    ),
    form(
        "word-search",
        "Word search",
        &[
            field("word", "line", "Word", "PRUNED"),
            field(TEXT, "text", "Grid of letters", "PRUT\nRANE\nUNER\nSEDO"),
            choice("first-line", "First line", &["title", "row"]),
        ],
    ),
    form(
        "grid-paths",
        "Grid paths",
        &[
            field("size", "number", "Rows", "4"),
            field("pattern", "line", "U, D, L, R or ? for each step", "???????????????"),
        ],
    ),
    form(
        "knight",
        "Knight's tour",
        &[
            field("board", "line", "Board", "3x4"),
            field("start", "line", "Start (row,column)", "1,1"),
            field("closed", "switch", "Closed tour", ""),
        ],
    ),
    form(
        "crossword",
        "Crossword",
        &[
            field(
                TEXT,
                "text",
                "Grid: . is empty, # is a block, a letter is given",
                "#S..\n....\n....\n...#",
            ),
            field(
                WORDS,
                "text",
                "A word to a line, perhaps as WORD;SCORE",
                "ape\nare\nate\npea\nsea\ntea\narea\nease\nelse\npear\npelt\nsear",
            ),
            rare("min-score", "number", "Lowest score"),
            rare("seed", "number", "Seed"),
            rare("keep", "switch", "Keep the letters of a finished .ipuz, and any accents"),
            rare("block", "line", "Another sign for a block"),
            rare("word-column", "line", "Column of the words: a heading, a number, all or line"),
            rare("score-column", "line", "Column of the scores: a heading, a number or none"),
        ],
    ),
    form(
        "timetable",
        "Exam timetable",
        &[
            field("slots", "number", "Slots (empty: fewest)", "3"),
            field(TEXT, "text", "Enrolments, as CSV", ENROLMENTS),
            rare("seats", "line", "Seats in every slot, or in each"),
            rare("fix", "line", "Fixed slots: Art=1; Drama=2-3"),
            rare("bar", "line", "Barred slots"),
            rare(RULES, "text", "Fixed and barred slots, as CSV"),
            rare("student-column", "line", "The students' column"),
            rare("exam-column", "line", "The exams' column: Course, Subject+Paper, 3-8"),
            rare("headings", "line", "The line of the headings, or none"),
            rare("where", "line", "Only rows where: Status=E,R; Term=Spring"),
            rare("split", "line", "Split a cell at: , or space or none"),
            rare("marks", "line", "Marks that mean yes"),
            rare("blank", "line", "An empty cell is: above, or skip"),
            rare(COURSES, "text", "A Toronto .crs file"),
            rare(STUDENTS, "text", "A Toronto .stu file"),
            rare("seed", "number", "Seed"),
        ],
    ),
    form(
        "regex",
        "Regular expression",
        &[
            field("pattern", "line", "Pattern", "(a+)+b"),
            field(TEXT, "text", "Text", "aaa ab"),
            rare("flags", "line", "Flags: any of imsxa"),
        ],
    ),
];

/// A problem's form.
pub fn of(problem: &str) -> Option<&'static Form> {
    FORMS.iter().find(|form| form.problem == problem)
}

/// A problem with the examples of its fields.
pub fn example(problem: &str) -> Input {
    let fields = of(problem).into_iter().flat_map(|form| form.fields);
    let filled = fields.filter(|field| !field.example.is_empty());
    filled.fold(Input::of(problem), |input, field| input.with(field.name, field.example))
}
