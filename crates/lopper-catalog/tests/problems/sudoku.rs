//! Sudoku's formats and sizes, and its tuned kernel against the engine.

use crate::*;
use lopper_problems::sudoku::{Options, Reader};

/// A full grid with some squares made 0.
fn puzzle(order: usize, share: f64, random: &mut Rng) -> Vec<usize> {
    let side = order * order;
    let mut digits: Vec<usize> = (1..=side).collect();
    random.shuffle(&mut digits);
    let digit = |square: usize| {
        digits[(square / side % order * order + square / side / order + square) % side]
    };
    (0..side * side).map(|square| if random.f64() < share { digit(square) } else { 0 }).collect()
}

fn first(text: &str) -> String {
    let instance = case("sudoku", text);
    solve(&*instance.solver(Want::First), Want::First).0[0].replace('"', "")
}

#[test]
fn the_kernel_counts_as_the_textbook_and_the_strong_model_do() {
    let (mut random, mut kinds) = (Rng::with_seed(1), [0; 3]);
    for round in 0..600 {
        let mut digits = puzzle(3, 0.36 + 0.2 * random.f64(), &mut random);
        if round % 3 == 0 {
            digits[random.usize(..81)] = random.usize(1..=9);
        }
        let instance = case("sudoku", &joined(&digits, ""));
        let grid = &instance.problem.instance;
        if grid.shortcut(Want::Count).is_none_or(|(summary, _)| summary.count > 300) {
            continue;
        }

        let (all, _) = solve(
            &*if round % 10 == 0 {
                plain(&instance) as Box<dyn Solver>
            } else {
                instance.solver(Want::All)
            },
            Want::All,
        );
        assert_eq!(grid.shortcut(Want::Count).unwrap().0.count, all.len() as u128, "{digits:?}");
        let (_, found) = grid.shortcut(Want::First).unwrap();
        assert!(found.map_or(all.is_empty(), |found| all.contains(&format!("\"{found}\""))));
        kinds[all.len().min(2)] += 1;
    }
    assert!(kinds.iter().all(|&count| count > 50), "{kinds:?}");
}

#[test]
fn every_way_to_write_a_puzzle_reads_the_same() {
    let digits = puzzle(3, 0.6, &mut Rng::with_seed(2));
    let line = joined(&digits, "");
    let rows = |row: &dyn Fn(&[usize]) -> String, between: &str| {
        joined(digits.chunks(9).map(row), between)
    };
    let quoted = |row: &[usize]| format!("[\"{}\"]", joined(row, "\",\"").replace('0', "."));
    let expected = first(&line);
    let forms = [
        line.replace('0', "_"),
        format!("{}  ED=1.2/1.2 # a comment", line.replace('0', ".")),
        format!("quizzes,solutions\n{line},{expected}\n"),
        format!("id,solution,puzzle,clues\n7,{expected},\"{line}\",30\n"),
        format!("Grid 01\n{}", rows(&|row| joined(row, ""), "\n")),
        format!("#Aauthor\n[Puzzle]\n{}", rows(&|row| joined(row, "").replace('0', "X"), "\r\n")),
        format!(
            "Puzzle of the Sunday\n{}",
            rows(&|row| joined(row.chunks(3).map(|it| joined(it, " ")), " │ "), "\n──┼──\n")
        ),
        rows(&|row| joined(row, ",").replace('0', ""), "\n"),
        rows(&|row| joined(row, "\t").replace('0', ""), "\n"),
        rows(&|row| format!("[{}],", joined(row, ", ")), "\n"),
        format!("board = [{}]", rows(&quoted, ",")),
        format!("[\n{}\n]", rows(&quoted, ",\n").replace(',', ",\n")),
    ];
    for form in &forms {
        assert_eq!(first(form), expected, "{form}");
    }
    assert_eq!(
        Reader::all(&forms.join("\n\n"), Options::default()).unwrap().value.len(),
        forms.len()
    );
}

#[test]
fn large_puzzles_are_answered_in_their_own_symbols() {
    let letters = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXY";
    for order in [4, 5] {
        let (side, digits) = (order * order, puzzle(order, 0.65, &mut Rng::with_seed(3)));
        let spaced = first(&joined(digits.chunks(side).map(|row| joined(row, " ")), "\n"));
        let solved: Vec<usize> = spaced.split(' ').map(|digit| digit.parse().unwrap()).collect();
        let houses = (0..side * side).flat_map(|at| {
            [(0, at / side), (1, at % side), (2, at / side / order * order + at % side / order)]
                .map(|house| (house, solved[at]))
        });
        assert_eq!(houses.collect::<std::collections::HashSet<_>>().len(), 3 * side * side);
        assert!(digits.iter().zip(&solved).all(|(&given, &digit)| given == 0 || given == digit));
        for (lowest, between) in [(0, "\n"), (1, "\n"), (10, "\n"), (1, "")] {
            let row = |row: &[usize]| {
                row.iter()
                    .map(
                        |&digit| if digit == 0 { "." } else { &letters[lowest + digit - 1..][..1] },
                    )
                    .collect::<String>()
            };
            assert_eq!(
                first(&joined(digits.chunks(side).map(row), between).to_lowercase()),
                row(&solved)
            );
        }
    }
}

#[test]
fn a_damaged_puzzle_among_many_is_never_skipped() {
    let line = joined(puzzle(3, 0.4, &mut Rng::with_seed(4)), "");
    for damaged in [
        line[1..].into(),
        format!("{line}1"),
        format!("ab{}", &line[2..]),
        format!("@{}", &line[1..]),
    ] {
        let message = Reader::all(&format!("{line}\n{damaged}\n{line}\n"), Options::default())
            .unwrap_err()
            .to_string();
        assert!(message.starts_with("line 2"), "{message}");
    }
    assert_eq!(
        Reader::all(&"1.....2......3..\n".repeat(20), Options::default()).unwrap().value.len(),
        20
    );
}
