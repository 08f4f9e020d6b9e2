//! Graph colouring: no edge joins two vertices of one colour.

use crate::Model;
use crate::graph::Graph;
use lopper::{Cost, Optimise, Problem, Solution};
use lopper_view::check::{numbers, tokens};
use lopper_view::scene::{Scene, Spot};
use lopper_view::text::{counted, uncommented};
use lopper_view::{At, Cell, Costing, Entry, Error, Explain, Script};
use serde_json::Value;
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
enum Palette {
    Given(usize),
    /// As few as can be. A vertex takes a colour in use or the next one, as names do not matter.
    Fewest,
    /// The same optimum, under every renaming.
    FewestRenamed,
}

/// Colours the vertices in the order of their numbers.
#[derive(Clone, Debug)]
pub struct Colouring {
    graph: Graph,
    palette: Palette,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct State {
    colours: Vec<usize>,
    highest: usize,
}

impl Colouring {
    /// With this many colours or, given none, with the fewest.
    pub fn new(graph: Graph, colours: Option<usize>) -> Self {
        Self { graph, palette: colours.map_or(Palette::Fewest, Palette::Given) }
    }
}

impl Problem for Colouring {
    type State = State;
    type Choice = usize;
    type Candidates = Range<usize>;
    /// A neighbour that has the colour.
    type Refusal = usize;
    type Undo = usize;

    fn start(&self) -> State {
        State::default()
    }

    fn candidates(&self, state: &State) -> Range<usize> {
        let last = match self.palette {
            _ if self.is_solution(state) => 0,
            Palette::Given(colours) => colours,
            Palette::Fewest => state.highest + 1,
            Palette::FewestRenamed => self.graph.size(),
        };
        1..last.saturating_add(1)
    }

    fn test(&self, state: &State, colour: usize) -> Result<(), usize> {
        let mut neighbours = self.graph.neighbours(state.colours.len()).iter();
        neighbours
            .find(|&&neighbour| state.colours.get(neighbour) == Some(&colour))
            .map_or(Ok(()), |&neighbour| Err(neighbour))
    }

    fn choose(&self, state: &mut State, colour: usize) -> usize {
        state.colours.push(colour);
        let highest = state.highest.max(colour);
        std::mem::replace(&mut state.highest, highest)
    }

    fn undo(&self, state: &mut State, _: usize, highest: usize) {
        state.colours.pop();
        state.highest = highest;
    }

    fn is_solution(&self, state: &State) -> bool {
        state.colours.len() == self.graph.size()
    }
}

impl Optimise for Colouring {
    fn cost(&self, state: &State) -> Cost {
        state.highest as Cost
    }

    fn lower_bound(&self, state: &State) -> Cost {
        self.cost(state)
    }
}

impl Explain for Colouring {
    const ROUTINES: [&str; 2] = ["mColoring", "NextValue"];

    fn script(&self) -> Script {
        Script {
            name: "colour",
            level: "k",
            done: "every vertex has a colour",
            each: "colour c",
            refused: "a neighbour of k has c",
            choose: "give vertex k colour c",
            undo: "take the colour off k",
        }
    }

    fn title(&self) -> String {
        let colours = match self.palette {
            Palette::Given(colours) => counted(colours, "colour"),
            _ => "the fewest colours".into(),
        };
        format!("A graph of {}, in {colours}", self.graph.description())
    }

    fn remarks(&self) -> Vec<String> {
        let mut remarks = vec!["xk is the colour of vertex k. Colours always count from 1.".into()];
        if let Palette::Fewest = self.palette {
            remarks.push("A vertex tries the colours in use, and one more.".into());
        }
        remarks
    }

    fn attempt(&self, at: At<State>, colour: usize) -> String {
        format!("colour {colour} for vertex {}", at.depth + at.base)
    }

    fn refusal(&self, at: At<State>, _: usize, neighbour: &usize) -> String {
        format!("its neighbour, vertex {}, has that colour", neighbour + at.base)
    }

    fn scene(&self, at: At<State>, _: &[usize]) -> Option<Scene> {
        Some(self.graph.scene(&at.state.colours))
    }

    fn spot(&self, at: At<State>, colour: usize) -> Option<Spot> {
        Some(Spot { place: at.depth, mark: Cell::Chosen(colour.to_string()) })
    }

    fn culprit(&self, _: At<State>, _: usize, &neighbour: &usize) -> Option<usize> {
        Some(neighbour)
    }

    fn shape(&self, state: &State) -> Option<u64> {
        let highest = if let Palette::Fewest = self.palette { state.highest } else { 0 };
        Some((state.colours.len() as u64) << 32 | highest as u64)
    }

    fn costing(&self) -> Option<Costing<Self>> {
        (!matches!(self.palette, Palette::Given(_))).then(Costing::default)
    }

    fn with_every_solution(&self) -> Option<Self> {
        matches!(self.palette, Palette::Fewest)
            .then(|| Self { graph: self.graph.clone(), palette: Palette::FewestRenamed })
    }

    /// Colours may be numbers, or names, which are numbered as they first appear.
    fn read(&self, text: &str, _: usize) -> Result<Vec<Entry>, Error> {
        let fault = match numbers(text) {
            Ok(colours) => return Ok(Entry::each(colours)),
            Err(fault) => fault,
        };
        let names: Vec<String> =
            uncommented(text).flat_map(|line| tokens(line.text)).map(str::to_lowercase).collect();
        if names.len() != self.graph.size() {
            return Err(fault);
        }
        let mut seen = std::collections::HashMap::new();
        Ok(Entry::each(names.iter().map(|name| {
            let next = seen.len() + 1;
            *seen.entry(name).or_insert(next)
        })))
    }

    fn other_readings(&self, text: &str, _: usize) -> Vec<(&'static str, Vec<Entry>)> {
        let next = |colour: &String| colour.parse::<usize>().ok()?.checked_add(1);
        let shifted: Option<Vec<usize>> =
            numbers(text).ok().and_then(|colours| colours.iter().map(next).collect());
        Vec::from_iter(
            shifted.map(|colours| {
                ("colours counted from 0, but they count from 1", Entry::each(colours))
            }),
        )
    }
}

impl Model for Colouring {
    fn json(&self, solution: &Solution<Self>) -> Value {
        solution.choices.as_slice().into()
    }
}
