//! Every solution of N-Queens.

use super::{Exercise, Marked, solve, unexpected};
use lopper_model::Want;
use lopper_model::input::Input;
use lopper_model::text::counted;
use std::collections::BTreeSet;

pub const EXERCISE: Exercise = Exercise {
    name: "n-queens",
    task: "Find every way to put n queens on a board of n × n so that no two share a row, a column or a diagonal. \
        n is from 1 to 9, and the boards may come in any order.\n\n\
        A program reads n, and prints each board as n rows of Q and dots. \
        The method solveNQueens(n) returns a list of boards, each a list of such rows.",
    method: Some(("solveNQueens", |input| input.trim().into())),
    tests: |_| (1..=9).map(|n| format!("{n}\n")).collect(),
    hardest: None,
    smaller: |_| Vec::new(),
    mark,
    search: |input| (Input::of("queens").with("n", input.trim()), Want::All),
    pruning: "tests each queen as it is placed",
};

fn columns(board: &[&str]) -> Result<Vec<usize>, String> {
    let column = |(row, text): (usize, &&str)| match Vec::from_iter(text.match_indices('Q'))[..] {
        [(column, _)] => Ok(column),
        ref all => Err(format!("row {} has {}", row + 1, counted(all.len(), "queen"))),
    };
    let columns: Vec<usize> = board.iter().enumerate().map(column).collect::<Result<_, _>>()?;
    for (upper, lower) in
        (0..board.len()).flat_map(|lower| (0..lower).map(move |upper| (upper, lower)))
    {
        let line = match columns[lower] as isize - columns[upper] as isize {
            0 => "column",
            across if across == (lower - upper) as isize => "diagonal that falls to the right",
            across if -across == (lower - upper) as isize => "diagonal that rises to the right",
            _ => continue,
        };
        return Err(format!("the queens in rows {} and {} share a {line}", upper + 1, lower + 1));
    }
    Ok(columns)
}

fn mark(input: &str, output: &str) -> Marked {
    let (n, rows) = (input.trim().parse().unwrap_or(1), Vec::from_iter(output.split_whitespace()));
    if let Some(row) = rows.iter().find(|it| it.len() != n || it.contains(|it| !"Q.".contains(it)))
    {
        return Err(unexpected(
            &format!("a row of {}, each Q or a dot,", counted(n, "square")),
            row,
        ));
    } else if rows.len() % n > 0 {
        return Err(format!("It prints {}, but each board has {n}.", counted(rows.len(), "row")));
    }
    let mut given = BTreeSet::new();
    for board in rows.chunks(n) {
        let own =
            columns(board).map_err(|why| format!("On its board {}, {why}.", board.join(" / ")))?;
        if !given.insert(own) {
            return Err(format!("It gives the board {} twice.", board.join(" / ")));
        }
    }
    let all = solve((EXERCISE.search)(input)).0;
    let counted_from_0 = |it: &serde_json::Value| {
        Vec::from_iter((0..n).map(|row| it[row].as_u64().unwrap_or(1) as usize - 1))
    };
    let Some(missed) = all.iter().map(counted_from_0).find(|it| !given.contains(it)) else {
        return Ok(());
    };
    let missed = Vec::from_iter(
        missed.iter().map(|&it| format!("{}Q{}", ".".repeat(it), ".".repeat(n - it - 1))),
    );
    if output.is_empty() {
        return Err(format!(
            "It prints nothing, and so misses {}. A Python file needs class Solution, or else must print its boards.",
            missed.join(" / ")
        ));
    }
    Err(format!(
        "It gives {} of the {}, and misses {}. Is each choice undone, and does each loop reach the last column?",
        given.len(),
        counted(all.len(), "board"),
        missed.join(" / ")
    ))
}
