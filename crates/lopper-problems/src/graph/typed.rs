//! Turns the ways that people and programs write an edge into plain cells.

use crate::read::number::{is_number, whole};
use crate::read::table::{Row, Table, says, words};
use lopper_view::Error;
use lopper_view::text::{is_separator, raw_lines};

const ARROWS: [&str; 4] = ["-->", "->", "=>", "→"];
const LINKS: [&str; 7] = ["<->", "↔", "---", "--", "–", "—", "-"];

/// The headings of an edge's two ends.
const ENDS: [[&[&str]; 2]; 2] = [
    [
        &["source", "from", "src", "start", "origin", "tail"],
        &["target", "to", "dst", "dest", "destination", "end", "head"],
    ],
    [NOUNS, NOUNS],
];
const NOUNS: &[&str] = &[
    "node",
    "vertex",
    "id",
    "city",
    "region",
    "state",
    "country",
    "neighbor",
    "neighbour",
    "neighbors",
    "neighbours",
    "adjacent",
    "borders",
];

/// The rows of a list, without NetworkX's `{'weight': 3}` and without comments that begin with `%`.
pub(super) fn table(text: &str) -> Result<Table, Error> {
    let mut bare = String::with_capacity(text.len());
    for line in raw_lines(text) {
        let has_ends = |(before, _): &(&str, &str)| {
            !before.contains([':', '=', '[', '#'])
                && before.matches('"').count().is_multiple_of(2)
                && before.contains(char::is_alphanumeric)
        };
        let data = line.split_once('{').filter(has_ends).filter(|(_, rest)| rest.contains('}'));
        let kept = data.map_or(line, |(before, _)| before.trim_end_matches(is_separator));
        let start = kept.trim_start_matches(is_separator);
        bare.extend([
            if start.starts_with('%') || start.starts_with("//") { "" } else { kept },
            "\n",
        ]);
    }
    Table::read(&bare)
}

/// Parts `A-B`, `A -> B` and `A: B, C` into cells, of which the head of a list ends in a colon.
/// Returns whether there was an arrow.
pub(super) fn part(table: &mut Table) -> bool {
    // Among numbers, a line that begins with c is a comment, as in DIMACS.
    let is_comment =
        |row: &Row| row.get(0).split(' ').next().is_some_and(|it| it.eq_ignore_ascii_case("c"));
    let others = || table.rows.iter().filter(|row| !is_comment(row));
    if others().any(|row| row.filled().all(is_number))
        && others().skip(1).all(|row| row.filled().all(is_number))
    {
        table.rows.retain(|row| !is_comment(row));
    }
    let is_typed = table.separator == b' ';
    let marks = || LINKS[..2].iter().chain(&ARROWS).chain(&LINKS[2..]);
    let is_joined = |row: &Row| row.cells.len() == 1 && marks().any(|it| row.get(0).contains(it));
    // A hyphen is part of a name unless nothing else parts the ends.
    let are_joined = 2 * table.rows.iter().filter(|row| is_joined(row)).count() >= table.rows.len();
    let is_headed = |row: &Row| {
        let (head, rest) = row.get(0).split_once(':').unwrap_or((row.get(0), row.get(1)));
        row.get(0).contains(':')
            && (rest.is_empty()
                || rest.starts_with(' ')
                || !head.is_empty() && !is_typed
                || row.cells.len() == 1)
            || is_typed && row.get(1) == ":"
    };
    let are_headed = 2 * table.rows.iter().filter(|row| is_headed(row)).count() > table.rows.len();
    let mut has_arrow = false;
    for row in &mut table.rows {
        let first = row.get(0).to_string();
        let within = marks().filter(|it| are_joined || ARROWS.contains(it));
        let within = within.filter_map(|&mark| Some((mark, first.split_once(mark)?))).next();
        let between = marks().find(|&&mark| is_typed && row.get(1) == mark && row.cells.len() > 2);
        if let Some(mark) = between {
            has_arrow |= ARROWS.contains(mark);
            row.cells.remove(1);
        } else if are_headed && row.get(1) == ":" {
            row.cells.splice(..2, [first + ":"]);
        } else if are_headed
            && !first.ends_with(':')
            && let Some((head, rest)) = first.split_once(':')
        {
            row.cells.splice(..1, [format!("{}:", head.trim()), rest.trim().into()]);
        } else if let Some((mark, (from, to))) =
            within.filter(|_| !first.ends_with(':') && !is_number(&first))
        {
            has_arrow |= ARROWS.contains(&mark);
            row.cells.splice(..1, [from, to].map(|end| end.trim().into()));
        }
    }
    has_arrow
}

/// The columns of an edge's ends, if this row has their headings.
pub(super) fn ends(row: &Row) -> Option<[usize; 2]> {
    let column = |known: &[&str], after: usize| {
        (after..row.cells.len()).find(|&at| says(row.get(at), known))
    };
    let named = column(ENDS[0][0], 0).zip(column(ENDS[0][1], 0)).filter(|(from, to)| from != to);
    let is_noun = |at: &usize| says(row.get(*at), NOUNS) && words(row.get(*at)) != ["id"];
    let mut nouns = (0..row.cells.len()).filter(is_noun);
    let letters = matches!(
        row.text().to_lowercase().as_str(),
        "u v" | "u v w" | "u v weight" | "v1 v2" | "i j"
    );
    let found = named.or(nouns.next().zip(nouns.next())).or(letters.then_some((0, 1)));
    found.map(Into::into)
}

/// A row such as `n = 5` or `vertices: A B C`, without its label.
pub(super) fn declaration(row: &Row) -> Option<&[String]> {
    let label = words(row.get(0));
    let is_long = label == ["vertices"] || label == ["nodes"];
    let rest = &row.cells[1..];
    let rest = rest.strip_prefix(&["=".to_string()]).unwrap_or(rest);
    let is_count = label == ["n"] && matches!(rest, [only] if whole(only).is_some());
    ((is_long || is_count && row.text().contains([':', '='])) && !rest.is_empty()).then_some(rest)
}
