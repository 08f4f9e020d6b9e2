//! A crossword's fills, and the slots at fault where it has none.

use crate::oracle::{assert_solutions, distinct, for_seeds, tuples};
use crate::*;

pub const GRID: &str = "#S..\n....\n....\n...#\n";
pub const LIST: &str = "ape\nare\nate\npea\nsea\ntea\narea\nease\nelse\npear\npelt\nsear\n";
pub const FILL: [&str; 4] = ["#SEA", "PELT", "EASE", "ARE#"];

pub fn input(grid: &str, words: &str) -> Input {
    Input::of("crossword").with(TEXT, grid).with("words", words)
}

pub fn first(input: &Input) -> (Summary, Value) {
    within(&input.load().unwrap(), Want::First, 100_000)
}

/// Every run of two squares or more, across and then down.
fn entries(rows: &[String]) -> Vec<String> {
    let column = |at: usize| rows.iter().map(|row| &row[at..=at]).collect::<String>();
    let lines: Vec<String> = rows.iter().cloned().chain((0..rows[0].len()).map(column)).collect();
    lines
        .iter()
        .flat_map(|line| line.split('#'))
        .filter(|it| it.len() > 1)
        .map(String::from)
        .collect()
}

fn is_fill(rows: &[String], grid: &[String], words: &[String]) -> bool {
    let (entries, given) = (entries(rows), entries(grid));
    distinct(&entries)
        && entries.iter().zip(given).all(|(it, given)| *it == given || words.contains(it))
}

/// Every word of these lengths over the first letters, each kept by this chance.
fn random_words(random: &mut Rng, lengths: &[usize], letters: usize, chance: f64) -> Vec<String> {
    let spell = |word: Vec<usize>| word.iter().map(|&it| char::from(b'A' + it as u8)).collect();
    let all = lengths.iter().flat_map(|&length| tuples(length, letters));
    all.filter(|_| random.f64() < chance).map(spell).collect()
}

#[test]
fn every_model_finds_every_fill() {
    for_seeds(60, |random| {
        let shape =
            ["...\n...", "#..\n...\n..#", "...\n.#.\n...", "..#\n...\n#.."][random.usize(..4)];
        let sign = |it| if it == '.' && random.u8(..6) == 0 { random.char('A'..='C') } else { it };
        let grid: String = shape.chars().map(sign).collect();
        let words = random_words(random, &[2, 3], 3, 0.55);
        let scored = words.iter().map(|word| format!("{word};{}\n", random.u8(..99)));
        let input = input(&grid, &String::from_iter(scored)).with("seed", random.u8(..3));
        assert_laws(&input.load().unwrap(), &["", "heuristics=all"]);
        let rows = |text: &str| Vec::from_iter(text.lines().map(String::from));
        let write = |letters: Vec<usize>| {
            let letter = |&it: &usize| char::from(b'A' + it as u8).to_string();
            rows(&letters.iter().fold(grid.clone(), |grid, it| grid.replacen('.', &letter(it), 1)))
        };
        let fills = tuples(grid.matches('.').count(), 3).map(write);
        let fills = fills.filter(|fill| is_fill(fill, &rows(&grid), &words));
        assert_solutions(&input.load().unwrap(), fills.map(Value::from), None)
    });
}

#[test]
fn a_large_list_fills_a_grid_another_way_for_each_seed() {
    let grid = ["...#...", "...#...", ".......", "##...##", ".......", "...#...", "...#..."];
    let grid = grid.map(String::from);
    let mut random = Rng::with_seed(1);
    let words =
        [random_words(&mut random, &[2, 3], 6, 0.6), random_words(&mut random, &[7], 6, 0.02)]
            .concat();
    let fill = |seed: u64| -> Vec<String> {
        let input = input(&grid.join("\n"), &words.join("\n")).with("seed", seed);
        serde_json::from_value(first(&input).1).unwrap()
    };
    let fills = [0, 1, 2].map(fill);
    assert!(fills.iter().all(|fill| is_fill(fill, &grid, &words)));
    assert!(distinct(&fills) && fill(1) == fills[1]);
}

#[test]
fn better_words_come_first_and_a_low_score_is_left_out() {
    let fill = |words: &str, least: &str| first(&input("C..", words).with("min-score", least)).1;
    assert_eq!(fill("cab;20\ncot;60\ncat;40\ncut", ""), json!(["COT"]));
    assert_eq!(fill("cab;20\ncot;30\ncut", "50"), json!(["CUT"]));
    assert_eq!(fill("cab;20\ncot;30", "31"), Value::Null);
}

#[test]
fn a_grid_with_no_fill_names_its_slots_at_fault() {
    for (grid, words, reason) in [
        ("Q..\n###\n...", "cat\ndog", "No word of the list fits 1 across (Q..)."),
        ("CAT\n###\nCAT", "dog", "1 across and 2 across are both CAT"),
        ("...\n###\n...", "dog", "only 1 word of 3 letters for 1 across, 2 across."),
        ("...#..\n.#####\n.#####\n.##...", "cat\ndog\nemus\nox", "list: 1 across, 1 down."),
    ] {
        let (summary, _) = first(&input(grid, words));
        assert_eq!(summary.status, Status::Impossible);
        assert!(summary.obstacle.as_ref().unwrap().reason.contains(reason), "{summary:?}");
    }
}

pub const IPUZ: &str = r##"{"kind": ["http://ipuz.org/crossword#1"], "title": "Café ☕", "author": "A <b>",
    "puzzle": [["#", 1, 2, 3], [4, {"cell": 0, "style": {"shapebg": "circle"}}, 0, 0], [5, 0, 0, 0], [6, 0, 0, null]],
    "solution": [["#", "S", 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, null]],
    "clues": {"Across": [[4, "Hide"]], "Down": [{"number": 1, "clue": "Scorch"}]}}"##;
