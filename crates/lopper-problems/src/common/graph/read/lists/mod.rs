//! Files that name no format: a list of edges, a list of each vertex's neighbours, or a matrix.

mod layout;
mod opening;
mod vertices;

use super::edges::Edges;
use super::{Asked, FirstLine, Layout, MOST_VERTICES, matrix, typed};
use crate::common::read::list::{self, is_placeholder};
use crate::common::read::matrix::Matrix;
use crate::common::read::table::{Row, Table};
use crate::common::read::{Names, legible};
use lopper_model::text::quoted;
use lopper_model::{Error, within};
use rustc_hash::FxHashSet;

/// The rows of a list, and what stood before them.
struct List<'a> {
    rows: &'a [Row],
    is_typed: bool,
    /// The columns of an edge's ends, and their headings.
    headings: Option<([usize; 2], &'a Row)>,
    /// The number of vertices, with its line.
    size: Option<(usize, usize)>,
    /// The number of edges, on that line.
    announced: Option<usize>,
    /// Vertices that were named beforehand, with their line.
    declared: Vec<(usize, &'a str)>,
}

/// A row's line, its first vertex, and those that it joins to that.
type Joins<'a> = (usize, &'a str, Vec<&'a str>);

pub(super) fn read(text: &str, asked: Asked) -> Result<Edges, Error> {
    let mut table = typed::table(text)?;
    let total = asked.fills_gaps.is_none().then(|| table.drop_totals()).flatten();
    let setting = typed::drop_setting(&mut table);
    let mut edges = from_table(table, asked)?;
    edges.warnings.extend(total.into_iter().chain(setting));
    Ok(edges)
}

fn from_table(mut table: Table, asked: Asked) -> Result<Edges, Error> {
    let title = usize::from(asked.first_line == Some(FirstLine::Title));
    table.rows.drain(..title.min(table.rows.len()));
    matrix::spread_bits(&mut table);
    if asked.layout == Some(Layout::Matrix) {
        return matrix::edges(&Matrix::read(&table, matrix::MOST_ROWS)?);
    } else if asked.layout.is_none()
        && asked.fills_gaps.is_none()
        && let Ok(square) = Matrix::read(&table, matrix::MOST_ROWS)
    {
        let doubt = "this could be an adjacency matrix or three edges with weights; \
                     say which with --layout matrix or --layout edges";
        if matrix::is_likely(&square).ok_or_else(|| Error::Line(square.lines[0], doubt.into()))? {
            return matrix::edges(&square);
        }
    }
    table.drop_row_numbers();
    if asked.layout.is_none()
        && matrix::looks_damaged(&table)
        && let Err(Error::Line(line, cause)) = Matrix::read(&table, matrix::MOST_ROWS)
    {
        return Err(Error::Line(
            line,
            format!("{cause}; if this is a list of edges, give --layout edges"),
        ));
    }
    let are_arcs =
        !table.is_bracketed && typed::part(&mut table, asked.layout == Some(Layout::Adjacency))?;
    let are_arcs = are_arcs
        || table
            .rows
            .iter()
            .any(|row| row.filled().skip(2).any(|it| it.eq_ignore_ascii_case("directed")));
    let (headings, size, announced, declared) = Default::default();
    let mut list = List {
        rows: &table.rows,
        is_typed: table.separator == b' ',
        headings,
        size,
        announced,
        declared,
    };
    if asked.first_line != Some(FirstLine::Data) {
        list.skip_titles(asked)?;
        list.take_counts(asked)?;
    }
    if list.rows.is_empty() && list.size.is_none() && list.declared.is_empty() {
        return Err(Error::Input("there is no graph in it".into()));
    } else if let Some(edges) = list.unnamed_lists().filter(|_| asked.layout != Some(Layout::Edges))
    {
        let is_sized = list.size.is_some_and(|(size, _)| size == list.rows.len());
        if is_sized || asked.layout.is_some() || list.rows.iter().any(|row| row.cells.len() > 2) {
            return Ok(edges);
        } else if table.is_bracketed && list.rows.len() > 3 {
            let doubt = "these pairs could be edges, or the neighbours of each vertex in turn";
            return Err(list.rows[0]
                .fault(format!("{doubt}; say which with --layout edges or --layout adjacency")));
        }
    }
    let layout = asked.layout.map_or_else(|| list.layout(), Ok)?;
    let edges = Edges { are_arcs, ..list.edges(layout, asked)? };
    if asked.layout.is_none() && asked.first_line.is_none() {
        list.refuse_oddities(&edges, table.is_bracketed)?;
    }
    Ok(edges)
}

fn head(row: &Row) -> &str {
    row.get(0).strip_suffix(':').unwrap_or(row.get(0))
}

impl<'a> List<'a> {
    fn joins(&self, layout: Layout) -> Vec<Joins<'a>> {
        let [from, to] = self.headings.map_or([0, 1], |(columns, _)| columns);
        let is_headed = self.headings.is_some();
        let own = |row: &'a Row| if from == 0 { head(row) } else { row.get(from) };
        let heads = FxHashSet::from_iter(self.rows.iter().map(own));
        // A cell such as "b c" or "WA and NT" lists vertices if it is not one itself.
        let parted = |cell: &'a str| {
            let words = Vec::from_iter(cell.split(' ').filter(|&it| it != "and" && !it.is_empty()));
            match () {
                () if heads.contains(cell) => vec![cell],
                () if is_placeholder(cell) => Vec::new(),
                () if words.iter().all(|word| heads.contains(word)) => words,
                () => vec![cell],
            }
        };
        let joins = |row: &'a Row| {
            let others: Vec<&str> = match layout {
                Layout::Adjacency if is_headed => row
                    .cells
                    .iter()
                    .skip(to)
                    .flat_map(|it| list::names(it))
                    .flat_map(parted)
                    .collect(),
                Layout::Adjacency => row.filled().skip(1).flat_map(parted).collect(),
                _ => Vec::from_iter(
                    Some(row.get(to))
                        .filter(|it| !(it.is_empty() || is_headed && is_placeholder(it))),
                ),
            };
            (row.line, own(row), others)
        };
        self.rows.iter().map(joins).collect()
    }

    fn edges(&self, layout: Layout, asked: Asked) -> Result<Edges, Error> {
        let joins = self.joins(layout);
        let heads = joins.iter().filter(|_| layout == Layout::Adjacency).map(|it| (it.0, it.1));
        let all = joins.iter().flat_map(|(line, from, others)| {
            [from].into_iter().chain(others).map(|&name| (*line, name))
        });
        let (mut seen, mut names) = (FxHashSet::default(), Vec::new());
        for (line, name) in self.declared.iter().copied().chain(heads).chain(all) {
            if name.is_empty() {
                return Err(Error::Line(line, "the first end of this edge is missing".into()));
            } else if seen.insert(name) {
                if !self.declared.is_empty() && names.len() >= self.declared.len() {
                    return Err(Error::Line(
                        line,
                        format!(
                            "{} is not among the vertices of line {}",
                            quoted(name),
                            self.declared[0].0
                        ),
                    ));
                }
                names.push((line, legible(name, line)?));
                within(names.len(), MOST_VERTICES, "vertices")
                    .map_err(|it| Error::Line(line, it.to_string()))?;
            }
        }
        let (names, places) = self.vertices(&names, asked)?;
        let kind = if layout == Layout::Adjacency {
            "a list of each vertex's neighbours"
        } else {
            "a list of edges"
        };
        let source = match (self.headings, self.size) {
            (Some(([from, to], row)), _) => {
                format!("the columns {} and {}", row.get(from), row.get(to))
            }
            (None, Some((_, line))) => format!("{kind}, with the count on line {line}"),
            (None, None) => kind.into(),
        };
        let mut edges = Edges::new(names.len(), source)?;
        for (line, from, others) in &joins {
            edges.listed.extend(others.iter().map(|to| (*line, [places[from], places[to]])));
        }
        if let Some(((_, line), announced)) = self.size.zip(self.announced) {
            edges.announced(line, announced)?;
        }
        Ok(Edges { names: Names::new(names), ..edges })
    }
}
