//! Files that name no format: a list of edges, a list of each vertex's neighbours, or a matrix.

use super::edges::Edges;
use super::{Asked, FirstLine, Layout, MOST_VERTICES, matrix, typed};
use crate::read::list::{self, is_placeholder};
use crate::read::matrix::Matrix;
use crate::read::number::{is_number, whole};
use crate::read::table::{Row, Table, says};
use crate::read::{Names, legible, refuse_lookalikes};
use crate::within;
use lopper_view::Error;
use lopper_view::text::{counted, quoted};
use rustc_hash::{FxHashMap, FxHashSet};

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
    let mut edges = from_table(table, asked)?;
    edges.warnings.extend(total);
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
    if asked.layout.is_none() {
        list.refuse_oddities(&edges, table.is_bracketed)?;
    }
    Ok(edges)
}

fn head(row: &Row) -> &str {
    row.get(0).strip_suffix(':').unwrap_or(row.get(0))
}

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
    fn skip_titles(&mut self, asked: Asked) -> Result<(), Error> {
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

    /// For a row whose words are on no other, beside the last row of a list of names.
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

    /// A first row of `VERTICES EDGES` looks just like an edge.
    fn take_counts(&mut self, asked: Asked) -> Result<(), Error> {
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

    /// A row of neighbours for each vertex in turn, as METIS and many programs have it. It is known
    /// by listing each edge from both of its ends.
    fn unnamed_lists(&self) -> Option<Edges> {
        let mut edges = Edges::new(self.rows.len(), "a row of neighbours for each vertex").ok()?;
        let base = usize::from(!self.rows.iter().any(|row| row.filled().any(|it| it == "0")));
        for (row, vertex) in self.rows.iter().zip(1..) {
            for cell in row.filled() {
                edges.join(row.line, [vertex, whole(cell)?.checked_add(1)? - base]).ok()?;
            }
        }
        let arcs = FxHashSet::from_iter(edges.listed.iter().map(|&(_, ends)| ends));
        edges.names = Names::new((base..base + edges.size).map(|it| it.to_string()).collect());
        let is_mutual = arcs.iter().all(|&[from, to]| from != to && arcs.contains(&[to, from]));
        (is_mutual && arcs.len() == edges.listed.len()).then_some(edges)
    }

    fn layout(&self) -> Result<Layout, Error> {
        let rows = self.rows;
        if let Some(([_, to], headings)) = self.headings {
            let lists = ["neighbors", "neighbours", "adjacent", "borders"];
            let has_lists = says(headings.get(to), &lists) && headings.cells.len() == to + 1;
            return Ok(if has_lists { Layout::Adjacency } else { Layout::Edges });
        } else if rows.iter().any(|row| row.get(0).ends_with(':')) {
            return Ok(Layout::Adjacency);
        }
        let Some(wide) = rows.iter().find(|row| row.cells.len() > 2) else {
            return Ok(Layout::Edges);
        };
        let heads = FxHashSet::from_iter(rows.iter().map(head));
        let vertices: FxHashSet<&str> = rows.iter().flat_map(|row| row.filled().take(2)).collect();
        let extras = || rows.iter().flat_map(|row| row.filled().skip(2));
        let is_even = rows.iter().all(|row| [1, wide.cells.len()].contains(&row.cells.len()));
        let is_complete = heads.len() == rows.len()
            && rows.iter().flat_map(Row::filled).all(|it| heads.contains(it));
        let is_mutual = || {
            let arcs: FxHashSet<_> = rows
                .iter()
                .flat_map(|row| row.filled().skip(1).map(|to| (head(row), to)))
                .collect();
            arcs.iter().all(|&(from, to)| from != to && arcs.contains(&(to, from)))
        };
        let are_names = !is_number(head(wide));
        let are_data =
            || extras().all(|it| is_number(it) == are_names || whole(it).is_none() && !are_names);
        if is_complete
            && (!is_even || are_names || rows.iter().any(|row| row.cells.len() == 1) || is_mutual())
        {
            Ok(Layout::Adjacency)
        } else if are_data()
            || is_even
                && (!are_names
                    || heads.len() < rows.len() && !extras().any(|it| vertices.contains(it)))
        {
            Ok(Layout::Edges)
        } else {
            let doubt = "this could be an edge with more fields, or a vertex with its neighbours";
            Err(wide.fault(format!("{doubt}; say which with --layout edges or --layout adjacency")))
        }
    }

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

    /// What a file in some other format would come to, if it were taken for a list.
    fn refuse_oddities(&self, edges: &Edges, is_bracketed: bool) -> Result<(), Error> {
        let is_flag =
            |cell: &str, values: [&str; 3]| values.iter().any(|it| cell.eq_ignore_ascii_case(it));
        let denies = |at: usize| {
            let (yes, no) = (["1", "yes", "true"], ["0", "no", "false"]);
            self.rows
                .iter()
                .all(|row| is_flag(row.get(at), yes) || is_flag(row.get(at), no))
                .then_some(())?;
            self.rows.iter().find(|row| is_flag(row.get(at), no))
        };
        let denied = self.headings.and_then(|(ends, row)| {
            (0..row.cells.len()).filter(|at| !ends.contains(at)).find_map(denies)
        });
        let loops = edges.listed.iter().filter(|(_, [from, to])| from == to).count();
        let (row, cause) = match (denied, self.rows) {
            (Some(row), _) => {
                (row, "this row could say that there is no such edge; remove it if so")
            }
            (_, [first, _, ..]) if edges.listed.is_empty() => {
                (first, "no line has an edge; part an edge's two ends with a space")
            }
            (_, [first, ..]) if is_bracketed && loops > 1 && 4 * loops >= edges.listed.len() => (
                first,
                "many of these pairs join a vertex to itself; give each vertex a name with no brackets",
            ),
            _ => return Ok(()),
        };
        Err(row.fault(format!("{cause}, or give --layout edges to read the file as it is")))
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

    /// The vertices in order, and the place of each name. Numbers go by their size, and other names
    /// as they first appear.
    fn vertices(
        &self,
        named: &[(usize, &'a str)],
        asked: Asked,
    ) -> Result<(Vec<String>, FxHashMap<&'a str, usize>), Error> {
        let numbers: Option<Vec<usize>> = named.iter().map(|(_, name)| whole(name)).collect();
        let is_as_listed =
            asked.layout == Some(Layout::Adjacency) && asked.fills_gaps == Some(false);
        let Some(numbers) = numbers.filter(|_| !is_as_listed) else {
            if let Some((size, line)) = self.size.filter(|&(size, _)| size != named.len()) {
                let found = counted(named.len(), "name");
                return Err(Error::Line(
                    line,
                    format!("it announces {size} vertices, but there are {found}"),
                ));
            } else if asked.fills_gaps == Some(true) {
                return Err(Error::Input("--vertices all is for vertices that are numbers".into()));
            }
            if asked.fills_gaps.is_none() {
                Self::refuse_syntax(named)?;
                Self::refuse_stray(named)?;
                refuse_lookalikes(named, "--vertices listed")?;
            }
            let names = named.iter().map(|&(_, name)| name);
            return Ok((names.clone().map(String::from).collect(), names.zip(0..).collect()));
        };
        let spellings: std::collections::BTreeMap<usize, &str> =
            numbers.iter().copied().zip(named.iter().map(|it| it.1)).collect();
        let base = usize::from(!spellings.contains_key(&0));
        let span = spellings.last_key_value().map_or(0, |(&last, _)| last.saturating_add(1) - base);
        let size = match (self.size, asked.fills_gaps) {
            (_, Some(false)) => None,
            (Some((size, _)), _) if span <= size => Some(size),
            (Some((size, line)), _) if spellings.len() != size => {
                return Err(Error::Line(
                    line,
                    format!("it announces {size} vertices, but they run up to {}", span + base - 1),
                ));
            }
            (None, Some(true)) => Some(span),
            // Where most numbers are missing, they are names, such as those of rooms.
            (None, None) if span > spellings.len() && span <= 2 * spellings.len() => {
                let missing = (base..).find(|it| !spellings.contains_key(it)).unwrap_or(0);
                let line = numbers.iter().position(|&it| it > missing).map_or(1, |at| named[at].0);
                let advice = "say whether it is a vertex with --vertices all or --vertices listed";
                return Err(Error::Line(
                    line,
                    format!("the numbers skip {missing}, which is in no edge; {advice}"),
                ));
            }
            _ => None,
        };
        let order: Vec<usize> = match size {
            Some(size) => (base..base + within(size, MOST_VERTICES, "vertices")?).collect(),
            None => spellings.keys().copied().collect(),
        };
        // A program that saves 1 as 1.0 means no other name by it.
        let spelling = |number: &usize| spellings.get(number).filter(|it| !it.contains('.'));
        let name =
            |number: &usize| spelling(number).map_or_else(|| number.to_string(), |&it| it.into());
        let place = |(&(_, name), number): (&(usize, &'a str), usize)| {
            (name, order.partition_point(|&it| it < number))
        };
        Ok((order.iter().map(name).collect(), named.iter().zip(numbers).map(place).collect()))
    }

    /// A piece of some other format, such as `edge(3` or `A = [0`, is no name.
    fn refuse_syntax(named: &[(usize, &str)]) -> Result<(), Error> {
        let is_syntax = |(_, name): &&(usize, &str)| {
            name.matches(['(', '[']).count() != name.matches([')', ']']).count()
                || name.contains(['=', '{', '}', '<', '>', ';'])
                || name.ends_with(':')
                || !name.contains(|it: char| it.is_alphanumeric() || !it.is_ascii())
        };
        named.iter().find(is_syntax).map_or(Ok(()), |&(line, name)| {
            let advice =
                "write an edge to a line, as in A B, or give --vertices listed if it is one";
            Err(Error::Line(line, format!("{} does not look like a name; {advice}", quoted(name))))
        })
    }

    /// One word among numbers is a slip or a remark, not a vertex.
    fn refuse_stray(named: &[(usize, &str)]) -> Result<(), Error> {
        let strays: Vec<_> = named.iter().filter(|(_, name)| whole(name).is_none()).collect();
        match strays[..] {
            [&(line, name), ..] if strays.len() <= 2 && named.len() > 2 * strays.len() => {
                let (name, advice) =
                    (quoted(legible(name, line)?), "if it is a vertex, give --vertices listed");
                Err(Error::Line(
                    line,
                    format!("{name} is not a whole number, as the other vertices are; {advice}"),
                ))
            }
            _ => Ok(()),
        }
    }
}
