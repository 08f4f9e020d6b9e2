//! The formats that name themselves: DIMACS, TSPLIB's HCP and Matrix Market.

use super::edges::Edges;
use crate::common::read::keyword;
use crate::common::read::number::{is_number, whole};
use lopper_model::Error;
use lopper_model::text::{Line, quoted, uncommented};

const HEADER: &str = "p edge VERTICES EDGES";

/// How other programs' files begin. They must not be taken for lists of names.
const UNREAD: [(&str, &str); 9] = [
    ("<?xml", "XML"),
    ("<graphml", "GraphML"),
    ("<gexf", "GEXF"),
    ("graph [", "GML"),
    ("*vertices", "Pajek's format"),
    ("digraph ", "DOT"),
    ("strict ", "DOT"),
    ("graph {", "DOT"),
    ("graph{", "DOT"),
];

fn begins(line: Line, word: &str) -> bool {
    line.fields().next().is_some_and(|first| first.eq_ignore_ascii_case(word))
}

/// The first numbers of some fields. Any after them are weights.
fn numbers<'a, const COUNT: usize>(
    line: Line,
    mut fields: impl Iterator<Item = &'a str>,
    form: &str,
) -> Result<[usize; COUNT], Error> {
    let mut numbers = [0; COUNT];
    for number in &mut numbers {
        let field = fields.next().ok_or_else(|| line.fault(format!("expected {form:?}")))?;
        let fault =
            || line.fault(format!("{} is not a whole number; expected {form:?}", quoted(field)));
        *number = whole(field).ok_or_else(fault)?;
    }
    match fields.take(3).try_fold(0, |extra, field| is_number(field).then_some(extra + 1)) {
        Some(0 | 1) => Ok(numbers),
        _ => Err(line.fault(format!("expected {form:?}"))),
    }
}

/// Reads a file that names its format, or returns `None` for any other.
pub(super) fn read(text: &str) -> Result<Option<Edges>, Error> {
    let lines = || uncommented(text);
    for line in lines().take(5) {
        let start = line.text.to_lowercase();
        if start.starts_with("%%matrixmarket") {
            return matrix_market(line, lines().filter(|it| it.number > line.number)).map(Some);
        }
        let is_dot = start.starts_with("graph ") && start.contains('{') && !start.contains('=');
        let other = UNREAD.iter().find(|(own, _)| start.starts_with(own)).map(|&(_, name)| name);
        if let Some(name) = other.or(is_dot.then_some("DOT")) {
            return Err(line.fault(format!("this is {name}; save the graph as a list of edges")));
        }
    }
    if text.contains("\"multigraph\"") && text.contains("\"nodes\"")
        || text.contains("\"id\":") && text.contains("\"source\":")
    {
        return Err(Error::Input(
            "this is node-link JSON; save the graph as a list of edges".into(),
        ));
    }
    let is_header = |line: Line| {
        let fields: Vec<&str> = line.fields().take(5).collect();
        let is_kind = |word: &str| word.len() > 1 && !is_number(word);
        begins(line, "p")
            && fields.len() >= 3
            && is_kind(fields[1])
            && is_number(fields[2])
            && (fields.len() == 4 || fields[1].eq_ignore_ascii_case("edge"))
    };
    let is_edge = |line: Line| {
        begins(line, "e") && line.fields().skip(1).take(2).filter(|it| is_number(it)).count() == 2
    };
    let mut uncommented = lines().filter(|&line| !begins(line, "c"));
    if lines().take(50).any(|line| keyword(line).0 == "EDGE_DATA_SECTION") {
        hcp(lines()).map(Some)
    } else if lines().any(is_header)
        || uncommented.next().is_some_and(is_edge) && uncommented.all(is_edge)
    {
        dimacs(lines()).map(Some)
    } else {
        Ok(None)
    }
}

fn dimacs<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> Result<Edges, Error> {
    let is_prose = |line: &Line| begins(*line, "c") || line.text.starts_with('%');
    let header = lines.find(|&line| begins(line, "p") || !is_prose(&line) && !line.has_word());
    let header = header.ok_or_else(|| Error::Input(format!("there is no line {HEADER:?}")))?;
    if !begins(header, "p") {
        return Err(header.fault(format!("expected {HEADER:?} before the edges")));
    }
    let [vertices, announced] = numbers(header, header.fields().skip(2), HEADER)?;
    let mut edges = Edges::new(vertices, "a DIMACS file").map_err(|error| header.fault(error))?;
    let mut fixed = Vec::new();
    for line in lines.filter(|line| !is_prose(line)) {
        let kind = line.fields().next().unwrap_or_default().to_lowercase();
        match kind.as_str() {
            // These give a vertex's weight or place, and how the graph was generated.
            "n" | "v" | "d" | "x" => {}
            "f" => fixed.push(line.number),
            "e" | "a" => {
                edges.are_arcs |= kind == "a";
                edges.join(line.number, numbers(line, line.fields().skip(1), "e U V")?)?;
            }
            _ if is_number(&kind) => {
                edges.join(line.number, numbers(line, line.fields(), "U V")?)?
            }
            _ => return Err(line.fault("expected an edge, \"e U V\", or a comment, \"c …\"")),
        }
    }
    if let Some(&line) = fixed.first() {
        return Err(Error::Line(
            line,
            "a list of the colours that a vertex may have cannot be read".into(),
        ));
    }
    edges.announced(header.number, announced)?;
    Ok(edges)
}

fn matrix_market<'a>(banner: Line, lines: impl Iterator<Item = Line<'a>>) -> Result<Edges, Error> {
    let says = |word: &str| banner.fields().any(|own| own.eq_ignore_ascii_case(word));
    if !says("coordinate") {
        return Err(banner.fault("only Matrix Market's coordinate form can be read"));
    }
    let mut lines = lines.filter(|line| !line.text.starts_with('%'));
    let sizes = lines.next().ok_or_else(|| banner.fault("no line of sizes follows"))?;
    let [rows, columns, announced] = numbers(sizes, sizes.fields(), "ROWS COLUMNS ENTRIES")?;
    if rows != columns {
        return Err(sizes.fault("a graph's matrix is square"));
    }
    let mut edges = Edges::new(rows, "a Matrix Market file").map_err(|error| sizes.fault(error))?;
    edges.is_matrix = says("general");
    let mut zeros = Vec::new();
    for line in lines {
        let mut values = line.fields().skip(2).peekable();
        if values.peek().is_some() && values.all(|value| whole(value) == Some(0)) {
            zeros.push(line.number);
        } else {
            edges.join(line.number, numbers(line, line.fields().take(3), "ROW COLUMN")?)?;
        }
    }
    let found = edges.listed.len() + zeros.len();
    if found != announced {
        return Err(sizes.fault(format!("it announces {announced} entries, but {found} follow")));
    }
    edges.leave_out(&zeros, "an entry of 0 is no edge");
    Ok(edges)
}

fn hcp<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> Result<Edges, Error> {
    let (mut size, mut are_lists, mut last) = (None, false, 1);
    for line in lines.by_ref() {
        last = line.number;
        match keyword(line) {
            (key, value) if key == "DIMENSION" => size = whole(&value),
            (key, value) if key == "EDGE_DATA_FORMAT" => are_lists = value == "ADJ_LIST",
            (key, _) if key == "EDGE_DATA_SECTION" => break,
            _ => {}
        }
    }
    let size =
        size.ok_or_else(|| Error::Line(last, "no DIMENSION comes before the edges".into()))?;
    let (mut edges, mut from, mut is_whole) = (Edges::new(size, "a TSPLIB file")?, None, false);
    for line in lines {
        last = line.number;
        let key = keyword(line).0;
        if key == "EOF" {
            is_whole = from.is_none();
            break;
        } else if is_whole {
            return Err(line.fault(format!("{} cannot be read: only edges can", quoted(&key))));
        }
        for field in line.fields() {
            match (from, field) {
                (None, "-1") => is_whole = true,
                (Some(_), "-1") if are_lists => from = None,
                (None, _) => from = Some(numbers::<1>(line, [field].into_iter(), "U V")?[0]),
                (Some(own), _) => {
                    edges.join(
                        line.number,
                        [own, numbers::<1>(line, [field].into_iter(), "U V")?[0]],
                    )?;
                    from = from.filter(|_| are_lists);
                }
            }
        }
    }
    let cause = "the edges do not end in -1 or EOF, so the file may have been cut short";
    if is_whole { Ok(edges) } else { Err(Error::Line(last, cause.into())) }
}
