//! Turns the ways that people and programs write an edge into plain cells.

use crate::common::read::number::{is_number, whole};
use crate::common::read::table::{Row, Table, says, words};
use crate::common::read::{brackets, dialects, dropped};
use lopper_model::Error;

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

/// The rows of a list, without comments that begin with `%` or `//`, and without a line that ends it.
pub(super) fn table(text: &str) -> Result<Table, Error> {
    let is_comment = |line: &str| ["%", "//"].iter().any(|it| line.trim_start().starts_with(it));
    let plain = dialects::plain(text, false)?;
    let bare: String =
        plain.lines().flat_map(|line| [if is_comment(line) { "" } else { line }, "\n"]).collect();
    let mut table = Table::read_with(&bare, brackets::graph_rows)?;
    if let [rows @ .., last] = &table.rows[..]
        && ["end", "eof", "0 0", "-1 -1", "-1"].contains(&last.text().to_lowercase().as_str())
        && rows.len() > 1
        && !rows.iter().any(|row| row.filled().any(|cell| cell == last.get(0)))
    {
        table.rows.pop();
    }
    Ok(table)
}

/// Drops a last line that holds one more number, such as the number of colours in an online judge's
/// input. Returns a warning if it did.
pub(super) fn drop_setting(table: &mut Table) -> Option<String> {
    let [_, _, edges @ .., last] = &table.rows[..] else { return None };
    let is_redundant = edges.iter().any(|row| row.cells.contains(&last.cells[0]));
    let is_setting = last.cells.len() == 1
        && last.numbers() == 1
        && edges.iter().all(|row| row.cells.len() == 2);
    let counts = Vec::from_iter(table.rows[..2].iter().flat_map(Row::filled).take(2).map(whole));
    let is_counted =
        counts.get(1) == Some(&Some(edges.len() + usize::from(table.rows[0].cells.len() == 2)));
    let line = table.rows.pop_if(|_| is_setting && is_redundant && is_counted)?.line;
    dropped(&[line], "it is no edge")
}

fn is_mark(cell: &str) -> bool {
    ARROWS.contains(&cell) || LINKS.contains(&cell)
}

/// Makes one cell of each name that has several words, in `New York - Ohio` and `Vertex 0: 1 2`, and
/// a row of each edge in `A-B, B-C, C-A`.
fn regroup(table: &mut Table) {
    if let [only] = &table.rows[..]
        && only.cells.len() > 2
        && only.filled().all(|it| it.contains(['-', '–', '→']))
    {
        table.rows =
            only.filled().map(|edge| Row { line: only.line, cells: vec![edge.into()] }).collect();
    }
    for row in table.rows.iter_mut().filter(|_| table.separator == b' ') {
        let sides: Vec<_> = row.cells.split(|cell| is_mark(cell)).collect();
        if says(row.get(0), &["vertex", "node"]) && row.get(1).ends_with(':') {
            row.cells.remove(0);
        } else if let [from @ [_, ..], to @ [_, ..]] = sides[..]
            && LINKS.contains(&row.get(from.len()))
            && row.numbers() == 0
        {
            row.cells = vec![from.join(" "), row.get(from.len()).into(), to.join(" ")];
        }
    }
}

/// Splits `A-B`, `A -> B` and `A: B, C` into cells. The head of an adjacency list keeps its colon.
/// Returns whether there was an arrow. If `are_lists`, a chain of arrows gives a vertex's
/// neighbours.
pub(super) fn part(table: &mut Table, are_lists: bool) -> Result<bool, Error> {
    regroup(table);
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
            if row.filled().filter(|cell| is_mark(cell)).count() > 1 && !are_lists {
                let doubt = "this could be a path, or a vertex with its neighbours";
                return Err(row.fault(format!(
                    "{doubt}; write an edge to a line, or give --layout adjacency"
                )));
            }
            row.cells.retain(|cell| !is_mark(cell));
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
    Ok(has_arrow)
}

/// The columns of an edge's ends, if this row has their headings.
pub(super) fn ends(row: &Row) -> Option<[usize; 2]> {
    let column = |known: &[&str], after: usize| {
        (after..row.cells.len()).find(|&at| says(row.get(at), known))
    };
    let named = column(ENDS[0][0], 0).zip(column(ENDS[0][1], 0)).filter(|(from, to)| from != to);
    let is_noun = |at: &usize| says(row.get(*at), NOUNS) && words(row.get(*at)) != ["id"];
    let mut nouns = (0..row.cells.len()).filter(is_noun);
    let letter = |own: &str| row.cells.iter().position(|cell| cell.eq_ignore_ascii_case(own));
    let letters = [["u", "v"], ["v1", "v2"], ["i", "j"]]
        .iter()
        .find_map(|[from, to]| letter(from).zip(letter(to)));
    named.or(nouns.next().zip(nouns.next())).or(letters).map(Into::into)
}

/// A row such as `n = 5` or `vertices: A B C`, without its label. `V` is no vertex if the file
/// `has_edges` called `E`, and no other lists.
pub(super) fn declaration(row: &Row, has_edges: bool) -> Option<&[String]> {
    let label = words(row.get(0));
    let is_long = label == ["vertices"] || label == ["nodes"] || row.get(0) == "V:" && has_edges;
    let rest = &row.cells[1..];
    let rest = rest.strip_prefix(&["=".to_string()]).unwrap_or(rest);
    let is_count = label == ["n"] && matches!(rest, [only] if whole(only).is_some());
    ((is_long || is_count && row.text().contains([':', '='])) && !rest.is_empty()).then_some(rest)
}
