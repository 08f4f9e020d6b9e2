//! Decides whether the rows of a list are edges or adjacency lists.

use super::{List, head};
use crate::common::graph::read::Layout;
use crate::common::graph::read::edges::Edges;
use crate::common::read::Names;
use crate::common::read::number::{is_number, whole};
use crate::common::read::table::{Row, says};
use lopper_model::Error;
use rustc_hash::FxHashSet;

impl<'a> List<'a> {
    /// A row of neighbours for each vertex in turn, as METIS and many programs have it. It is known
    /// by listing each edge from both of its ends.
    pub(super) fn unnamed_lists(&self) -> Option<Edges> {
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

    pub(super) fn layout(&self) -> Result<Layout, Error> {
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

    /// Refuses a result that suggests a file in some other format was mistaken for a list.
    pub(super) fn refuse_oddities(&self, edges: &Edges, is_bracketed: bool) -> Result<(), Error> {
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
}
