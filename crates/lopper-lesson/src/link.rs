//! Migrates the search of a share link from version 1.
//!
//! Where a text could be read in several ways, version 1 picked one. Version 2 refuses such a text,
//! with a message that names the flags which settle it. The migration reads those messages, and sets
//! the fields that give version 1's reading. `tests/links.rs` fails if a message no longer matches.

use crate::Setup;
use lopper_model::input::{Fault, Input, TEXT};
use lopper_model::text::{is_separator, raw_lines};
use lopper_problems::read::table::{Table, says};
use lopper_problems::timetable::RULES;
use std::collections::HashSet;

/// For a problem and a field: the value that gives version 1's reading. If a message offers
/// several, the first in this list is taken.
const READINGS: &[(&str, &str, &str)] = &[
    ("tsp", "negative", "cost"),
    ("knapsack", "layout", "weights-values"),
    ("knapsack", "layout", "value-weight"),
    ("tsp", "zero", "cost"),
    ("tsp", "layout", "matrix"),
    ("color", "vertices", "all"),
    ("color", "layout", "edges"),
    ("color", "first-line", "data"),
    ("hamilton", "vertices", "all"),
    ("hamilton", "layout", "edges"),
    ("hamilton", "first-line", "data"),
    ("word-search", "first-line", "row"),
    ("sudoku", "zero", "blank"),
    ("sudoku", "boxes", "2x2"),
    ("sudoku", "boxes", "2x3"),
    ("sudoku", "boxes", "3x3"),
    ("sudoku", "boxes", "4x4"),
    ("crossword", "keep", "yes"),
    ("crossword", "word-column", "line"),
    ("crossword", "block", "#"),
    ("timetable", "split", "none"),
    ("timetable", "blank", "skip"),
    ("timetable", "headings", "none"),
    ("timetable", "student-column", "none"),
];

/// The headings that version 1 took for the exam's, and for the student's, the surest first.
const HEADINGS: [(&str, &[&str]); 2] = [
    ("exam-column", &["exam", "paper", "test", "course", "module", "subject", "unit", "class"]),
    ("student-column", &["student id", "student", "candidate", "pupil", "learner", "id", "name"]),
];

/// No text needs more changes than this.
const MOST_CHANGES: usize = 8;

/// The same search in the fields of version 2.
///
/// # Errors
/// If the link is damaged.
pub fn from_version_1(stored: &Input) -> Result<Input, Fault> {
    // Only the heuristics made use of a crossword's seed.
    let is_unseeded =
        stored.get("problem") == "crossword" && ["", "none"].contains(&stored.get("heuristics"));
    let mut input = stored.without(if is_unseeded { &["seed"] } else { &[] });
    // A crossword could have a word beside its own plural.
    input = input.maybe("endings", (stored.get("problem") == "crossword").then_some("none"));
    // These problems have more heuristics than they had then.
    let all = [("color", "fewest,clique,symmetry"), ("hamilton", "dead-ends")];
    let all = all
        .into_iter()
        .find(|it| it.0 == stored.get("problem") && stored.get("heuristics") == "all");
    input = input.maybe("heuristics", all.map(|it| it.1));
    let Err(first) = Setup::read(&input) else { return Ok(input) };
    let mut message = first.to_string();
    for _ in 0..MOST_CHANGES {
        let changes = [
            with_columns,
            with_plain_rules,
            with_reading,
            with_edges_recounted,
            with_plain_separators,
        ];
        let mut changed = changes.iter().filter_map(|change| change(&input, &message));
        let Some(next) = changed.find(|next| *next != input) else { break };
        match Setup::read(&next) {
            Ok(_) => return Ok(next),
            Err(fault) => (input, message) = (next, fault.to_string()),
        }
    }
    Err(first)
}

fn with_reading(input: &Input, message: &str) -> Option<Input> {
    let is_offered = |&&(problem, field, value): &&(&str, &str, &str)| {
        let is_named = message.contains(&format!("--{field} {value}"))
            || problem == "crossword" && message.contains(&format!("--{field}"));
        problem == input.get("problem") && input.get(field).is_empty() && is_named
    };
    READINGS.iter().find(is_offered).map(|(_, field, value)| input.clone().with(field, value))
}

/// Version 1 read every row of a timetable, and took one column each for the student and the exam.
fn with_columns(input: &Input, message: &str) -> Option<Input> {
    let offered = |flag: &str| {
        Vec::from_iter(
            message.split(&format!("--{flag} ")).skip(1).map(|it| it.trim_end_matches(" or ")),
        )
    };
    if let Some(column) = offered("where").iter().find_map(|it| it.strip_suffix("='*'")) {
        let conditions =
            [input.get("where"), &format!("{}=*", column.trim_matches('\''))].join(";");
        return Some(input.clone().with("where", conditions.trim_start_matches(';')));
    } else if let Some((_, flag)) =
        message.split_once("leave it out with --").or(message.split_once("as they are with --"))
    {
        let (field, value) = flag.split_once(' ')?;
        return Some(input.clone().with(field, value.trim_matches('\'')));
    } else if message.starts_with("line") && message.contains("expected headings") {
        // Of two columns with no headings, the students' was the one with more different values.
        let rows = Table::read(input.get(TEXT)).ok()?.rows;
        let different =
            |column| rows.iter().map(|row| row.get(column)).collect::<HashSet<_>>().len();
        let student = usize::from(different(1) > different(0));
        return Some(
            input
                .clone()
                .with("student-column", student + 1)
                .with("exam-column", 2 - student)
                .with("headings", "none"),
        );
    }
    HEADINGS.iter().filter(|(field, _)| input.get(field).is_empty()).find_map(
        |(field, headings)| {
            let columns = offered(field).into_iter().map(|it| it.trim_matches('\''));
            let columns: Vec<&str> = columns.filter(|it| !it.contains(['+', ','])).collect();
            let column = headings
                .iter()
                .find_map(|own| columns.iter().find(|it| it.to_lowercase().starts_with(own)))?;
            Some(input.clone().with(field, column))
        },
    )
}

/// Version 1 read a timetable's rules from the columns for fixed and barred slots, and from no other.
fn with_plain_rules(input: &Input, message: &str) -> Option<Input> {
    let rules = input.0.get(RULES)?;
    let heading =
        match message.split_once("the column \"").and_then(|it| it.1.split_once("\" is not")) {
            Some((heading, _)) => heading.into(),
            None if message.contains("only the command") || message.contains("rule") => {
                let cells = Table::read(rules).ok()?.rows.into_iter().flat_map(|row| row.cells);
                let words = [
                    "before",
                    "after",
                    "earlier",
                    "later",
                    "same",
                    "together",
                    "with",
                    "apart",
                    "own",
                    "rule",
                    "constraint",
                ];
                cells.into_iter().find(|it| says(it, &words))?
            }
            None => return None,
        };
    Some(input.clone().with(RULES, rules.replacen(&heading, "notes", 1)))
}

fn fields(line: &str) -> Vec<&str> {
    line.split(is_separator).filter(|field| !field.is_empty()).collect()
}

/// In version 1, a comma between digits always separated two numbers.
fn with_plain_separators(input: &Input, _: &str) -> Option<Input> {
    let (field, gap) = match input.get("problem") {
        "subset-sum" => ("weights", " "),
        "timetable" => ("seats", "; "),
        "knapsack" | "tsp" | "color" | "hamilton" => (TEXT, " "),
        _ => return None,
    };
    let plain = |line: &str| {
        if line.contains(char::is_alphabetic) { line.into() } else { fields(line).join(gap) }
    };
    let text = input.0.get(field)?;
    Some(input.clone().with(field, Vec::from_iter(raw_lines(text).map(plain)).join("\n")))
}

/// Version 1 accepted a DIMACS graph that has fewer edges than its `p` line gives.
fn with_edges_recounted(input: &Input, message: &str) -> Option<Input> {
    let is_kind =
        |line: &str, kind| fields(line).first().is_some_and(|it| it.eq_ignore_ascii_case(kind));
    let mut lines: Vec<&str> = raw_lines(input.get(TEXT)).collect();
    let header = lines
        .iter()
        .position(|line| is_kind(line, "p"))
        .filter(|_| message.contains("cut short"))?;
    let edges = lines.iter().filter(|line| is_kind(line, "e")).count();
    let recounted = format!("p edge {} {edges}", fields(lines[header]).get(2)?);
    lines[header] = &recounted;
    Some(input.clone().with(TEXT, lines.join("\n")))
}
