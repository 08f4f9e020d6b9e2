//! An undirected graph, from the DIMACS format or a list of edges.

use crate::decimal::looks_numeric;
use crate::within;
use lopper_view::Error;
use lopper_view::scene::{Ground, Scene};
use lopper_view::text::{Line, counted, grouped, quoted, uncommented};

const MOST_VERTICES: usize = 100_000;

/// A graph without loops or repeated edges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    /// Ascending, for each vertex.
    neighbours: Vec<Vec<usize>>,
}

fn two_numbers<'a>(
    line: Line,
    fields: impl Iterator<Item = &'a str>,
    form: &str,
) -> Result<[usize; 2], Error> {
    let number = |field: &str| {
        field.parse().map_err(|_| {
            line.fault(format!("{} is not a whole number; expected {form:?}", quoted(field)))
        })
    };
    let numbers = fields.map(number).collect::<Result<Vec<usize>, _>>()?;
    numbers.try_into().map_err(|_| line.fault(format!("expected {form:?}")))
}

impl Graph {
    /// Reads `p edge VERTICES EDGES`, then `e U V` for each edge; or only `U V` for each edge.
    /// Returns it with any warnings.
    ///
    /// # Errors
    /// If a line is anything else but a comment, or a vertex is out of range.
    pub fn read(text: &str) -> Result<(Self, Vec<String>), Error> {
        let begins = |line: &Line, letter: &str| {
            line.fields().next().is_some_and(|it| it.eq_ignore_ascii_case(letter))
        };
        let rows = || {
            uncommented(text)
                .filter(|line| !begins(line, "c") && !line.text.starts_with('%'))
                .skip_while(|line| line.has_word() && !begins(line, "p"))
        };
        if rows().next().is_some_and(|line| line.fields().all(looks_numeric))
            && !rows().any(|line| begins(&line, "p"))
        {
            return Self::read_edge_list(rows());
        }
        const HEADER: &str = "p edge VERTICES EDGES";
        let (mut neighbours, mut header) = (Vec::new(), None);
        let (mut listed, mut loops) = (0, Vec::new());
        for line in uncommented(text) {
            let mut fields = line.fields();
            match (fields.next().unwrap_or_default().to_lowercase().as_str(), header) {
                ("c", _) | ("n", Some(_)) => {}
                ("p", None) => {
                    let [vertices, edges] = two_numbers(line, fields.skip(1), HEADER)?;
                    within(vertices, MOST_VERTICES, "vertices")
                        .map_err(|error| line.fault(error))?;
                    (neighbours, header) = (vec![Vec::new(); vertices], Some((line.number, edges)));
                }
                ("e", Some(_)) => {
                    let ends = two_numbers(line, fields, "e U V")?;
                    if let Some(end) = ends.iter().find(|end| !(1..=neighbours.len()).contains(end))
                    {
                        return Err(line.fault(format!(
                            "there is no vertex {end}: they run from 1 to {}",
                            neighbours.len()
                        )));
                    }
                    listed += 1;
                    Self::join(&mut neighbours, ends.map(|end| end - 1), line.number, &mut loops);
                }
                (_, None) if line.has_word() => {}
                (_, None) => {
                    return Err(line.fault(format!("expected {HEADER:?} before the edges")));
                }
                (_, Some(_)) => {
                    return Err(line.fault("expected an edge, \"e U V\", or a comment, \"c …\""));
                }
            }
        }
        let (line, announced) =
            header.ok_or_else(|| Error::Input(format!("there is no line {HEADER:?}")))?;
        let (graph, mut warnings) = Self::tidied(neighbours, &loops);
        if ![listed, graph.edges()].contains(&announced) {
            warnings.push(format!(
                "line {line}: it announces {}, but the file lists {}",
                counted(announced, "edge"),
                grouped(listed)
            ));
        }
        Ok((graph, warnings))
    }

    /// Its vertices run up to the highest that is named. If one is 0, they all move up by one.
    fn read_edge_list<'a>(
        lines: impl Iterator<Item = Line<'a>>,
    ) -> Result<(Self, Vec<String>), Error> {
        let edge = |line: Line<'a>| {
            let ends = two_numbers(line, line.fields(), "U V")?;
            within(ends[0].max(ends[1]), MOST_VERTICES, "vertices")
                .map_err(|error| line.fault(error))?;
            Ok((line.number, ends))
        };
        let edges = lines.map(edge).collect::<Result<Vec<_>, Error>>()?;
        let zero = edges.iter().find(|(_, ends)| ends.contains(&0));
        let (base, highest) =
            (usize::from(zero.is_none()), edges.iter().flat_map(|edge| edge.1).max());
        let (mut neighbours, mut loops) =
            (vec![Vec::new(); highest.unwrap_or(0) + 1 - base], Vec::new());
        for (line, [from, to]) in
            edges.iter().map(|(line, ends)| (*line, ends.map(|end| end - base)))
        {
            Self::join(&mut neighbours, [from, to], line, &mut loops);
        }
        let (graph, mut warnings) = Self::tidied(neighbours, &loops);
        warnings.extend(zero.map(|(line, _)| {
            format!("line {line}: the file counts vertices from 0, and the answer from 1")
        }));
        Ok((graph, warnings))
    }

    /// Adds an edge or, if it is a loop, notes its line.
    fn join(
        neighbours: &mut [Vec<usize>],
        [from, to]: [usize; 2],
        line: usize,
        loops: &mut Vec<usize>,
    ) {
        if from == to {
            loops.push(line);
        } else {
            neighbours[from].push(to);
            neighbours[to].push(from);
        }
    }

    fn tidied(mut neighbours: Vec<Vec<usize>>, loops: &[usize]) -> (Self, Vec<String>) {
        for list in &mut neighbours {
            list.sort_unstable();
            list.dedup();
        }
        let ignored = counted(loops.len(), "such edge");
        let warning =
            |first| format!("line {first}: a vertex is joined to itself; {ignored} ignored");
        (Self { neighbours }, loops.first().map(warning).into_iter().collect())
    }

    /// Its vertices.
    pub fn size(&self) -> usize {
        self.neighbours.len()
    }

    fn edges(&self) -> usize {
        self.neighbours.iter().map(Vec::len).sum::<usize>() / 2
    }

    pub(crate) fn neighbours(&self, vertex: usize) -> &[usize] {
        &self.neighbours[vertex]
    }

    pub(crate) fn joins(&self, from: usize, to: usize) -> bool {
        self.neighbours[from].binary_search(&to).is_ok()
    }

    pub(crate) fn first(&self, count: usize) -> Self {
        let kept =
            |list: &Vec<usize>| list.iter().copied().filter(|&vertex| vertex < count).collect();
        Self { neighbours: self.neighbours[..count].iter().map(kept).collect() }
    }

    /// With these colours on its vertices, where 0 is none.
    pub(crate) fn scene(&self, colours: &[usize]) -> Scene {
        let edges = self.neighbours.iter().enumerate().flat_map(|(from, list)| {
            list.iter().filter(move |&&to| from < to).map(move |&to| (from, to, String::new()))
        });
        let colours = (0..self.size())
            .map(|vertex| colours.get(vertex).copied().filter(|&it| it > 0))
            .collect();
        Scene::of(Ground::Graph { places: Vec::new(), colours, edges: edges.collect() })
    }

    pub(crate) fn description(&self) -> String {
        let vertices = if self.size() == 1 { "vertex" } else { "vertices" };
        format!("{} {vertices} and {}", grouped(self.size()), counted(self.edges(), "edge"))
    }
}
