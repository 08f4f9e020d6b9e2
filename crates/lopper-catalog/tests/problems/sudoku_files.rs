//! Sudokus as people and programs save them, and those with oblong boxes.

use crate::*;
use lopper_model::Instance as _;
use lopper_problems::sudoku::{Grid, Options, Reader};

const NINE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const SIX: &str = ".51.43...1.5....644.52...3.4...1.35.";
const SHAPES: [(usize, usize); 8] =
    [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (2, 5), (3, 4), (4, 4)];

fn input(text: &str) -> Input {
    Input::of("sudoku").with(TEXT, text)
}

/// Each puzzle of a file, as one string with `.` for a blank.
fn read(text: &str) -> Vec<String> {
    let grids = Reader::all(text, Options::default()).unwrap_or_else(|it| panic!("{text}\n{it}"));
    let plain = |grid: Grid| grid.essentials(&Input::default());
    grids.value.into_iter().map(|grid| plain(grid).get(TEXT).replace('\n', "")).collect()
}

fn fault(input: Input) -> String {
    input.load().unwrap_err().to_string()
}

fn solutions(input: &Input) -> Vec<String> {
    let all = solve(&*input.load().unwrap().solver(Want::All), Want::All).0;
    all.iter().map(|solution| solution.replace('"', "")).collect()
}

/// A row to a line.
fn rows(puzzle: &str, between: &str, blank: &str) -> String {
    let squares: Vec<String> =
        puzzle.chars().map(|it| it.to_string().replace('.', blank)).collect();
    squares.chunks(squares.len().isqrt()).map(|row| row.join(between) + "\n").collect()
}

fn each_line(text: &str, change: impl Fn(usize, &str) -> String) -> String {
    text.lines().enumerate().map(|(index, line)| change(index, line) + "\n").collect()
}

fn turned(puzzle: &str) -> String {
    let side = puzzle.len().isqrt();
    (0..puzzle.len()).map(|at| &puzzle[at % side * side + at / side..][..1]).collect()
}

/// A full grid with these boxes, and about this share of its squares left.
fn generated((height, width): (usize, usize), share: f64, random: &mut Rng) -> String {
    let side = height * width;
    let mut symbols: Vec<char> = "123456789ABCDEFG".chars().take(side).collect();
    random.shuffle(&mut symbols);
    let symbol = |at: usize| symbols[(at / side % height * width + at / side / height + at) % side];
    // The whole of one row shows which symbols there are.
    (0..side * side)
        .map(|at| if at / side == 1 || random.f64() < share { symbol(at) } else { '.' })
        .collect()
}

#[test]
fn a_generated_puzzle_reads_back_however_it_is_written() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..200 {
        let shape =
            [(2, 2), (2, 3), (2, 4), (3, 3), (3, 3), (2, 5), (3, 4), (4, 4)][random.usize(..8)];
        let puzzle = generated(shape, 0.75, random);
        let mut pick = |options: &[&'static str]| options[random.usize(..options.len())];
        let between = pick(&["", " ", ",", ";", "\t", " | "]);
        let blank = match between {
            "" => pick(&[".", "_", "-", "0", "*"]),
            " " => pick(&[".", "-", "0", "-1", "None"]),
            _ => pick(&[".", "", " ", "-", "-1", "null"]),
        };
        let blank = if puzzle.len() > 81 && blank == "0" { "." } else { blank };
        let (head, end) = (
            pick(&["", "\u{feff}", "My puzzle\n\n", "# a note\n", "1\n"]),
            pick(&["\n", "\r\n", "\r"]),
        );
        let body = each_line(&rows(&puzzle, between, blank), |_, line| match between {
            " | " => format!("| {line} |"),
            _ => line.into(),
        });
        let text = format!("{head}{body}").replace('\n', end);
        assert_eq!(read(&text), [puzzle], "{text}");
    }
}

#[test]
fn damaged_files_never_panic() {
    let samples = [
        rows(NINE, ",", ""),
        rows(SIX, " ", "-"),
        format!("2\n{NINE},{SOLVED}\n{SIX}\n"),
        format!("[Puzzle]\n{}[State]\n{}", rows(NINE, "", "."), rows(SOLVED, "", "")),
        "{\"a\": [[1, -1, 0, null], [0, 0, 2, 0],\n[0, 0, 0, 0], [0, 3, 0, 0]]}".into(),
        ",1,2,3,4\n1,1,,,\n2,,,2,\n3,,,,\n4,,3,,\n".into(),
    ];
    let signs: Vec<char> = "0149AXé.-,,;|\t \n\n[]{}\":#".chars().collect();
    let (random, mut refused) = (&mut Rng::with_seed(1), 0);
    for _ in 0..3000 {
        let mut text: Vec<char> = samples[random.usize(..samples.len())].chars().collect();
        for _ in 0..random.usize(1..5) {
            let at = random.usize(..=text.len());
            let cut = at..text.len().min(at + [0, 1, 1, 12, 200][random.usize(..5)]);
            text.splice(
                cut,
                (0..random.usize(..3))
                    .map(|_| signs[random.usize(..signs.len())])
                    .collect::<Vec<_>>(),
            );
        }
        let options = Options { state: random.u8(..9) == 0, ..Options::default() };
        let read = Reader::all(&String::from_iter(text), options);
        refused += usize::from(read.is_err());
        assert!(read.map_or(true, |read| !read.value.is_empty() && !read.how.is_empty()));
    }
    assert!((1000..2900).contains(&refused), "{refused}");
}

#[test]
fn what_stands_round_a_puzzle_is_no_part_of_it() {
    let (sheet, zeros) = (rows(NINE, ",", ""), rows(NINE, ",", "0"));
    let list =
        |puzzle| format!("[{}]", each_line(&rows(puzzle, ", ", "-1"), |_, it| format!("[{it}],")));
    let thirds = |line: &str, between: &str| [&line[..3], &line[3..6], &line[6..]].join(between);
    for text in [
        format!("Monday,,,,,,,,\n,,,,,,,,\n{sheet},,,,,,,,\n"),
        format!(",,,,,,,,,,\n{}", each_line(&sheet, |_, line| format!(",{line},"))),
        each_line(&sheet, |at, line| {
            format!("{line}{}", if at % 3 == 2 { "\n,,,,,,,," } else { "" })
        }),
        each_line(&sheet, |_, line| line.trim_end_matches(',').into()),
        format!(",0,1,2,3,4,5,6,7,8\n{}", each_line(&zeros, |at, line| format!("{at},{line}"))),
        format!("0,1,2,3,4,5,6,7,8\n{zeros}"),
        format!("A,B,C,D,E,F,G,H,I\n{sheet}"),
        format!(
            "  1 2 3 4 5 6 7 8 9\n{}",
            each_line(&rows(NINE, " ", "."), |at, line| format!(
                "{} | {line}",
                &"ABCDEFGHI"[at..=at]
            ))
        ),
        each_line(&rows(NINE, " ", "."), |at, line| format!("Row {}: {line}", at + 1)),
        each_line(&rows(NINE, "", "0"), |_, line| thirds(line, "-")),
        each_line(&rows(NINE, "", "-"), |at, line| {
            thirds(line, "|") + if at == 2 || at == 5 { "\n---|---|---" } else { "" }
        }),
        each_line(&rows(NINE, ",", "0"), |_, line| line.replace(',', ".0,") + ".0"),
        format!("9\n{zeros}"),
        format!("id,puzzle,solution,rating\n17,{NINE},{SOLVED},2.5"),
        format!("2024-01-15\n3 3\n{zeros}"),
        each_line(&sheet, |at, line| format!("R{},{line}", at + 1)),
        each_line(&zeros, |_, line| line.replace(',', ".000e+00 ") + ".000e+00"),
        NINE.replace('.', " "),
        format!("{}\nSolution:\n{}", rows(NINE, "", "."), rows(SOLVED, "", "")),
        format!("int grid[9][9] = {};", list(NINE).replace('[', "{").replace(']', "}")),
        format!(
            "{{\"id\": 1234, \"answer\": {}, \"name\": \"No #3 [x\", \"board\": {}}}",
            list(SOLVED),
            list(NINE)
        ),
        format!("[{{\"id\": 7, \"puzzle\": \"{NINE}\", \"solution\": \"{SOLVED}\"}}]"),
        format!("https://example.org/solve?grid={NINE}&level=2"),
        format!("{}\n{NINE} // Caf\u{fffd}\n{}", "-".repeat(81), "*".repeat(64)),
    ] {
        assert_eq!(read(&text), [NINE], "{text}");
        assert_eq!(input(&text).load().unwrap().warnings, [""; 0], "{text}");
    }
}

#[test]
fn an_empty_row_is_part_of_a_puzzle_only_where_it_must_be() {
    let topless = format!(".........{}", &NINE[9..]);
    let (sheet, empty) = (rows(&topless, ",", ""), ",,,,,,,,\n");
    assert_eq!(read(&rows(&topless, "", "-")), [&topless[..]]);
    assert_eq!(read(&format!("Title,,,,,,,,\n{empty}{sheet}{empty}")), [&topless[..]]);
    assert_eq!(read(&format!("{}{sheet}", rows(NINE, ",", ""))), [NINE, &topless]);
    assert_eq!(read(&format!("{sheet}{empty}{}", rows(NINE, ",", ""))), [&topless, NINE]);
    let bandless = format!("{}{}", ".".repeat(27), &NINE[27..]);
    assert_eq!(read(&(rows(&bandless, ",", "") + empty).repeat(9)), [&bandless[..]; 9]);
    assert!(fault(input(",,,\n1,,,\n,,,\n,,,2\n,,,\n")).contains("hide where it begins"));
}

#[test]
fn every_puzzle_of_a_line_is_read() {
    let other = turned(NINE);
    for text in [
        format!("<set><game data=\"{NINE}\"/><game data=\"{other}\"/></set>"),
        format!("{NINE},{other}"),
        format!("{NINE} {SOLVED} {other}"),
        format!("{NINE}{other}"),
        format!("1.\n{NINE}\n2.\n{other}"),
    ] {
        assert_eq!(read(&text), [NINE, &other], "{text}");
    }
    assert_eq!(
        read("1.....2......3..,1234432121433412\n.1....2......3.. 2......1........").len(),
        3
    );
    assert!(fault(input(&format!("{NINE} {}", &other[1..]))).contains("has 80 squares"));
}

#[test]
fn a_line_that_is_left_out_gets_a_warning() {
    for (text, warning) in [
        (format!("5\n{NINE}"), "line 1 says 5, but the file has 1 puzzle"),
        (format!("53..7\n{NINE}"), "line 1 is left out"),
        (format!("{NINE}\n[PencilMarks]\n1,2,34\n"), "line 3 is left out"),
    ] {
        assert!(input(&text).load().unwrap().warnings[0].starts_with(warning), "{text}");
    }
}

#[test]
fn a_damaged_puzzle_is_refused_with_its_line() {
    let plain = rows(NINE, "", ".");
    for (text, cause) in [
        (plain[1..].into(), "line 1: this row has 8 squares"),
        (plain.replacen("6..195...", "6..195....", 1), "line 2: this row has 10 squares"),
        (plain[..80].into(), "line 8: the puzzle ends after 8 rows"),
        (rows(NINE, ",", "").replacen("6,,,1", "6,,1", 1), "line 2: this row has 8 squares"),
        (rows(NINE, " ", ".").replacen("6 . .", "6 -2 .", 1), "line 2"),
        (rows(NINE, "", "\u{fffd}"), "--encoding"),
    ] {
        assert!(fault(input(&text)).contains(cause), "{text}\n{}", fault(input(&text)));
    }
}

#[test]
fn a_players_digits_count_only_when_asked_for() {
    let played = NINE.replacen('.', "1", 1);
    let file = input(&format!(
        "#Aauthor\n[Puzzle]\n{}[State]\n{}",
        rows(NINE, "", "."),
        rows(&played, "", ".")
    ));
    assert_eq!(solutions(&file), [SOLVED]);
    assert!(file.load().unwrap().warnings[0].contains("--state"));
    assert_eq!(solutions(&file.with("state", "yes")), [""; 0]);
    assert!(fault(input(NINE).with("state", "yes")).contains("needs a [State]"));
}

#[test]
fn zero_is_a_digit_where_the_puzzle_shows_it_or_is_said_to() {
    let lower = |text: &str| {
        String::from_iter(text.bytes().map(|it| char::from(it - u8::from(it != b'.'))))
    };
    assert_eq!(solutions(&input(&rows(&lower(NINE), ",", "-1"))), [lower(SOLVED)]);
    assert!(fault(input(&lower(NINE))).contains("--zero digit"));
    assert_eq!(solutions(&input(&lower(NINE)).with("zero", "digit")), [lower(SOLVED)]);
}

#[test]
fn every_model_keeps_to_oblong_boxes() {
    for (height, width) in SHAPES {
        let (side, puzzle) = (
            height * width,
            generated(
                (height, width),
                if height * width > 9 { 0.75 } else { 0.55 },
                &mut Rng::with_seed(5),
            ),
        );
        let file = input(&puzzle).with("boxes", format!("{height}x{width}"));
        let all = solutions(&file);
        for solution in &all {
            let places = solution.chars().enumerate().flat_map(|(at, digit)| {
                let (row, column) = (at / side, at % side);
                [
                    (0, row, 0, digit),
                    (1, column, 0, digit),
                    (2, row / height, column / width, digit),
                ]
            });
            assert_eq!(std::collections::HashSet::<_>::from_iter(places).len(), 3 * side * side);
        }
        let textbook = solve(&*plain(&file.load().unwrap()), Want::All).0;

        assert!(!all.is_empty() && textbook.iter().map(|it| it.trim_matches('"')).eq(&all));
    }
}

#[test]
fn tall_boxes_are_drawn_or_asked_for_and_never_guessed() {
    let (solved, tall) = ("251643346125123564465231532416614352", turned(SIX));
    assert_eq!(solutions(&input(SIX)), [solved]);
    assert!(fault(input(&tall)).contains("--boxes 3x2"));
    let barred =
        each_line(&rows(&tall, "", "."), |_, it| [&it[..2], &it[2..4], &it[4..]].join("|"));
    let ruled = each_line(&rows(&tall, " ", "."), |at, it| {
        format!("{it}{}", if at == 2 { "\n=====" } else { "" })
    });
    for file in [input(&tall).with("boxes", "3x2"), input(&barred), input(&ruled)] {
        assert_eq!(solutions(&file), [turned(solved)]);
        assert_eq!(solutions(&file.load().unwrap().essentials()), [turned(solved)]);
    }
    assert!(fault(input(NINE).with("boxes", "2x3")).contains("do not suit"));
}
