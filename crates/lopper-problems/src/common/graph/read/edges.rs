//! The edges as a file lists them, before they are tidied into a graph.

use super::MOST_VERTICES;
use crate::common::graph::Graph;
use crate::common::read::{Names, dropped};
use lopper_model::text::counted;
use lopper_model::{Error, Reading, within};

pub(super) struct Edges {
    pub size: usize,
    pub names: Names,
    /// Each edge, as its line in the file and its two ends counted from 0.
    pub listed: Vec<(usize, [usize; 2])>,
    /// Whether the file gives each edge a direction.
    pub are_arcs: bool,
    /// Whether they are a matrix's entries, which have directions unless they fill only half of it.
    pub is_matrix: bool,
    /// The kind of file, worded to follow "from".
    pub source: String,
    pub warnings: Vec<String>,
}

impl Edges {
    pub fn new(size: usize, source: impl Into<String>) -> Result<Self, Error> {
        within(size, MOST_VERTICES, "vertices")?;
        let (names, listed, warnings) = Default::default();
        Ok(Self {
            size,
            names,
            listed,
            are_arcs: false,
            is_matrix: false,
            source: source.into(),
            warnings,
        })
    }

    /// Adds an edge whose ends are counted from 1.
    pub fn join(&mut self, line: usize, ends: [usize; 2]) -> Result<(), Error> {
        if let Some(end) = ends.iter().find(|end| !(1..=self.size).contains(end)) {
            let cause = format!("there is no vertex {end}: they run from 1 to {}", self.size);
            return Err(Error::Line(line, cause));
        }
        self.listed.push((line, ends.map(|end| end - 1)));
        Ok(())
    }

    /// Compares the edges with the number that a line announces, which may count each edge once or
    /// twice.
    pub fn announced(&mut self, line: usize, announced: usize) -> Result<(), Error> {
        let listed = self.listed.len();
        if announced == listed {
            return Ok(());
        }
        let mut distinct: Vec<_> =
            self.listed.iter().map(|&(_, [a, b])| (a.min(b), a.max(b))).collect();
        distinct.sort_unstable();
        distinct.dedup();
        let (edges, found) = (counted(announced, "edge"), counted(listed, "edge"));
        let cause = format!("it announces {edges}, but the file lists {found}");
        match announced {
            _ if announced == distinct.len() => {}
            _ if announced == 2 * listed && listed == distinct.len() => {}
            _ if announced < listed => self.warnings.push(format!("line {line}: {cause}")),
            _ => return Err(Error::Line(line, format!("{cause}; it may have been cut short"))),
        }
        Ok(())
    }

    /// An arc with no way back, unless the file only lists each edge from the same end.
    fn one_way(&self) -> Option<(usize, [usize; 2])> {
        let arcs = rustc_hash::FxHashSet::from_iter(self.listed.iter().map(|&(_, ends)| ends));
        let is_half =
            arcs.iter().all(|[from, to]| from <= to) || arcs.iter().all(|[from, to]| from >= to);
        let is_alone = |(_, [from, to]): &(usize, [usize; 2])| !arcs.contains(&[*to, *from]);
        self.listed
            .iter()
            .copied()
            .find(is_alone)
            .filter(|_| self.are_arcs || self.is_matrix && !is_half)
    }

    pub fn into_graph(mut self, minds_arcs: bool) -> Result<Reading<Graph>, Error> {
        if let Some((line, ends)) = minds_arcs.then(|| self.one_way()).flatten() {
            let [from, to] = ends.map(|end| self.names.of(end, 1));
            let advice = "--undirected lets a cycle take each edge either way, and tsp keeps to one-way roads";
            return Err(Error::Line(line, format!("{from} leads to {to}, but not back; {advice}")));
        }
        let (mut neighbours, mut loops) = (vec![Vec::new(); self.size], Vec::new());
        for (line, [from, to]) in self.listed {
            if from == to {
                loops.push(line);
            } else {
                neighbours[from].push(to);
                neighbours[to].push(from);
            }
        }
        for list in &mut neighbours {
            list.sort_unstable();
            list.dedup();
        }
        let ignored = counted(loops.len(), "such edge");
        let warning =
            |first| format!("line {first}: a vertex is joined to itself; {ignored} ignored");
        self.warnings.splice(..0, loops.first().map(warning));
        let graph = Graph { neighbours, names: self.names };
        let how = format!("{}, from {}", graph.description(), self.source);
        Ok(Reading { value: graph, how, warnings: self.warnings })
    }

    pub fn leave_out(&mut self, lines: &[usize], why: &str) {
        self.warnings.extend(dropped(lines, why));
    }
}
