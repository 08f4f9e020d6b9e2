//! What stands before a list's rows: titles, headings, and the counts of vertices and edges.

use super::{List, head};
use crate::common::graph::read::{Asked, FirstLine, typed};
use crate::common::read::number::{is_number, whole};
use crate::common::read::table::{Row, says};
use lopper_model::Error;
use lopper_model::text::quoted;
use rustc_hash::{FxHashMap, FxHashSet};

/// `WA` and `NSW` are alike, and so are `v1` and `v20`.
fn are_alike(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|it| it.trim_end_matches(|it: char| it.is_ascii_digit()));
    let is_code =
        |it: &str| (1..=3).contains(&it.chars().count()) && it.chars().all(char::is_uppercase);
    one == other || is_code(one) && is_code(other)
}

/// Whether `u` could be a vertex beside `a`, or `V1` beside `V7`.
fn is_namesake(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|it| it.trim_end_matches(|it: char| it.is_ascii_digit()));
    let [own, others] = [one, other].map(|it| it.len() == 1 && it.starts_with(char::is_lowercase));
    one == other || own && others || !own && one != "V" && are_alike(one, other)
}

impl<'a> List<'a> {
    pub(super) fn skip_titles(&mut self, asked: Asked) -> Result<(), Error> {
        const TITLES: usize = 20;
        let mut uses = FxHashMap::<&str, usize>::default();
        let names = |row: &'a Row| [head(row)].into_iter().chain(row.filled().skip(1));
        self.rows.iter().flat_map(names).for_each(|name| *uses.entry(name).or_default() += 1);
        let labels = self.rows.iter().map(|row| row.get(0)).filter(|it| it.ends_with(':'));
        let has_edges = labels.eq(["V:", "E:"])
            && (self.rows.len() > 2 || !self.rows[0].filled().any(|it| it == "E"));
        let is_alone = |row: &'a Row| {
            names(row).all(|name| uses[name] == 1 || is_number(name))
                && !row.filled().all(is_number)
        };
        let is_headings = |row: &Row| {
            typed::ends(row)
                .is_some_and(|_| row.numbers() == 0 && says(&row.text(), &["source", "from"]))
        };
        // Whatever stands apart above plain headings is a title.
        let apart = self
            .rows
            .iter()
            .take(TITLES)
            .take_while(|row| is_alone(row) && typed::declaration(row, has_edges).is_none());
        let width = self.rows.last().map_or(0, |last| last.cells.len());
        let above = apart
            .enumerate()
            .filter(|(_, row)| is_headings(row) && row.cells.len() <= width + 2)
            .last();
        self.rows = &self.rows[above.map_or(0, |(at, _)| at)..];
        for _ in 0..TITLES {
            let [row, rest @ ..] = self.rows else { break };
            let Some(last) = rest.last() else { break };
            let words = || names(row).filter(|name| !is_number(name));
            let is_apart = words().next().is_some() && words().all(|name| uses[name] == 1);
            let is_like =
                words().all(|name| name.chars().count() == 1 || are_alike(name, head(last)));
            let among_numbers = is_number(head(last))
                && words().any(|word| word.chars().count() > 1 || row.numbers() == 0)
                && !(is_number(head(row)) && row.cells.len() == last.cells.len())
                && is_number(head(&rest[rest.len() / 2]));
            if let Some(declared) = typed::declaration(row, has_edges) {
                match (declared, whole(&declared[0])) {
                    ([_], Some(size)) => self.size = Some((size, row.line)),
                    _ => {
                        self.declared = declared.iter().map(|it| (row.line, it.as_str())).collect()
                    }
                }
            } else if let Some(columns) = typed::ends(row)
                .filter(|_| is_apart && !is_namesake(head(row), head(last)) || among_numbers)
            {
                (self.headings, self.rows) = (Some((columns, row)), rest);
                break;
            } else if has_edges && row.cells == ["E:"] {
                // The edges follow.
            } else if among_numbers
                && !self.is_typed
                && asked.layout.is_none()
                && row.cells.len() > 2
                && row.cells.len() == last.cells.len()
            {
                let cause = "these headings do not say which columns are an edge's ends";
                return Err(row.fault(format!(
                    "{cause}; call them source and target, or give --layout edges for the first two"
                )));
            } else if !among_numbers
                && (!is_apart || is_number(head(last)) || is_like || asked.first_line.is_some())
            {
                break;
            } else if !among_numbers && !Self::is_title(row, last) {
                let advice = "say which with --first-line title or --first-line data";
                let doubt = "could be a title, or could name vertices that are on no other line";
                return Err(row.fault(format!("{} {doubt}; {advice}", quoted(&row.text()))));
            }
            self.rows = rest;
        }
        Ok(())
    }

    /// A first row of `VERTICES EDGES` looks just like an edge.
    pub(super) fn take_counts(&mut self, asked: Asked) -> Result<(), Error> {
        let Some((first, mut rest)) = self.rows.split_first() else { return Ok(()) };
        let numbers: Option<Vec<usize>> = first.filled().map(whole).collect();
        let (size, announced) = match (numbers.as_deref(), rest.first().map(|row| &row.cells[..])) {
            (Some(&[size]), Some([next])) if whole(next) == Some(rest.len() - 1) => {
                rest = &rest[1..];
                (size, Some(rest.len()))
            }
            (Some(&[size]), _) => (size, None),
            (Some(&[size, edges]), _) => (size, Some(edges)),
            _ if asked.first_line == Some(FirstLine::Counts) => {
                return Err(first.fault("expected the number of vertices, and perhaps of edges"));
            }
            _ => return Ok(()),
        };
        let ends = FxHashSet::from_iter(rest.iter().flat_map(|row| [head(row), row.get(1)]));
        let ends: Vec<Option<usize>> =
            ends.iter().filter(|it| !it.is_empty()).map(|it| whole(it)).collect();
        let (has, are_names) = (|end| ends.contains(&Some(end)), ends.iter().all(Option::is_none));
        let holds_all = ends.len() <= size
            && ends.iter().flatten().all(|&end| end + usize::from(has(0)) <= size);
        let entries: usize = rest.iter().map(|row| row.cells.len()).sum();
        let doubt = |cause: &str| {
            let advice = "say which with --first-line counts or --first-line data";
            Err(first.fault(format!("{} {cause}; {advice}", quoted(&first.text()))))
        };
        let is_counts = match announced {
            _ if asked.first_line == Some(FirstLine::Counts) => true,
            _ if rest.is_empty() => false,
            _ if are_names => true,
            None if size == rest.len() && !holds_all => {
                self.rows = rest;
                return Ok(());
            }
            None if !holds_all && rest[0].cells.len() == 2 => {
                return doubt("is too few for the vertices, and a file may hold only one graph");
            }
            None => holds_all,
            Some(edges) if holds_all && size == rest.len() && entries == 2 * edges => true,
            Some(edges) if holds_all && edges == rest.len() => {
                let is_again = |row: &Row| {
                    [[size, edges], [edges, size]]
                        .contains(&[0, 1].map(|at| whole(row.get(at)).unwrap_or(0)))
                };
                if has(size) && has(edges) && size != edges && !rest.iter().any(is_again) {
                    return doubt("could count the vertices and edges, or could be an edge");
                }
                true
            }
            Some(edges)
                if holds_all
                    && edges > rest.len()
                    && edges > size
                    && ends.len() > 2
                    && (edges > size + 1 || !has(size)) =>
            {
                return doubt("could be an edge, or could count more edges than follow");
            }
            Some(_) => false,
        };
        if is_counts {
            (self.size, self.announced, self.rows) = (Some((size, first.line)), announced, rest);
        }
        Ok(())
    }

    /// Whether a row is a title, given that its words appear on no other line. `last` is the last
    /// row of the list.
    fn is_title(row: &Row, last: &Row) -> bool {
        let known = [
            "graph",
            "edges",
            "edge",
            "adjacency",
            "adj",
            "neighbors",
            "neighbours",
            "map",
            "borders",
            "links",
            "g",
            "e",
        ];
        let text = row.text();
        let is_label = |row: &Row| row.get(0).ends_with(':');
        says(&text, &known[..10]) && !is_label(row)
            || row.cells.len() == 1 && is_label(row) && (says(&text, &known) || !is_label(last))
            || !is_label(row) && is_label(last)
            || text.split(' ').count() > 2
                && last.cells.len() <= 2
                && !is_label(last)
                && row.cells.len() != 2
    }
}
