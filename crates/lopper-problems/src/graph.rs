//! An undirected graph, and the DIMACS format.

use crate::within;
use lopper_view::Error;
use lopper_view::scene::{Ground, Scene};
use lopper_view::text::{Line, counted, grouped, quoted, uncommented};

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
    /// Reads `p edge VERTICES EDGES`, then `e U V` for each edge. Returns it with any warnings.
    ///
    /// # Errors
    /// If a line is anything else but a comment, or a vertex is out of range.
    pub fn read(text: &str) -> Result<(Self, Vec<String>), Error> {
        const HEADER: &str = "p edge VERTICES EDGES";
        let (mut neighbours, mut header) = (Vec::new(), None);
        let (mut listed, mut loops) = (0, Vec::new());
        for line in uncommented(text) {
            let mut fields = line.fields();
            match (fields.next().unwrap_or_default().to_lowercase().as_str(), header) {
                ("c", _) | ("n", Some(_)) => {}
                ("p", None) => {
                    let [vertices, edges] = two_numbers(line, fields.skip(1), HEADER)?;
                    within(vertices, 100_000, "vertices").map_err(|error| line.fault(error))?;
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
                    match ends.map(|end| end - 1) {
                        [from, to] if from == to => loops.push(line.number),
                        [from, to] => [(from, to), (to, from)]
                            .into_iter()
                            .for_each(|(from, to)| neighbours[from].push(to)),
                    }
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
        for list in &mut neighbours {
            list.sort_unstable();
            list.dedup();
        }
        let graph = Self { neighbours };
        let mut warnings = Vec::new();
        if let Some(first) = loops.first() {
            warnings.push(format!(
                "line {first}: a vertex is joined to itself; {} ignored",
                counted(loops.len(), "such edge")
            ));
        }
        if ![listed, graph.edges()].contains(&announced) {
            warnings.push(format!(
                "line {line}: it announces {}, but the file lists {}",
                counted(announced, "edge"),
                grouped(listed)
            ));
        }
        Ok((graph, warnings))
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

    /// With these colours on its first vertices.
    pub(crate) fn scene(&self, colours: &[usize]) -> Scene {
        let edges = self.neighbours.iter().enumerate().flat_map(|(from, list)| {
            list.iter().filter(move |&&to| from < to).map(move |&to| (from, to, String::new()))
        });
        let colours = (0..self.size()).map(|vertex| colours.get(vertex).copied()).collect();
        Scene::of(Ground::Graph { colours, edges: edges.collect() })
    }

    pub(crate) fn description(&self) -> String {
        let vertices = if self.size() == 1 { "vertex" } else { "vertices" };
        format!("{} {vertices} and {}", grouped(self.size()), counted(self.edges(), "edge"))
    }
}
