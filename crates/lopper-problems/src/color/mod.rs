//! Graph colouring: no edge joins two vertices of one colour.

mod clique;
mod spec;
mod tournament;

pub use spec::{Heuristic, SPEC};

use crate::answer::assignment::Classes;
use crate::answer::{Things, assignment};
use crate::graph::Graph;
use crate::read::number::whole;
use lopper::{Cost, Optimise, Problem, Solution};
use lopper_model::answer::{Entry, Written};
use lopper_model::scene::{Scene, Spot};
use lopper_model::text::{counted, joined, listed};
use lopper_model::{
    At, Cell, Costs, Describe, Diagnose, Draw, Error, Heuristics, Model, Overview, Present,
    ReadAnswer, Script, Techniques,
};
use serde_json::Value;
use std::cmp::Reverse;
use std::ops::Range;
use tournament::Tournament;

/// A tournament pays once there are this many vertices for each edge at a vertex.
const SPARSE: usize = 50;

/// A vertex with no colour: its urgency, and its number to break ties.
type Rank = Option<((u32, u32), Reverse<u32>)>;

const NO_COLOUR: usize = 0;

/// Colours the vertices in the order of their numbers or, with `fewest`, in Brélaz's DSATUR order.
#[derive(Clone, Debug)]
pub struct Colouring {
    graph: Graph,
    /// `None` for as few as can be.
    colours: Option<usize>,
    /// Whether a vertex takes only a colour in use or the next one, as names do not matter.
    ignores_names: bool,
    heuristics: Heuristics,
    /// Coloured first.
    clique: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct State {
    colours: Vec<usize>,
    coloured: usize,
    /// The vertex to colour now, and the highest colour so far.
    next: usize,
    highest: usize,
    /// Each colour in use, the number of its vertices, and how many neighbours of each vertex have it.
    in_use: Vec<(usize, usize, Vec<u32>)>,
    /// For each vertex: the different colours among its neighbours, and its neighbours with none.
    urgency: Vec<(u32, u32)>,
    ranks: Option<Tournament<Rank>>,
}

impl State {
    fn rank(&self, vertex: usize) -> Rank {
        (self.colours[vertex] == NO_COLOUR).then(|| (self.urgency[vertex], Reverse(vertex as u32)))
    }
}

impl Colouring {
    /// With this many colours or, given none, with the fewest.
    pub fn new(graph: Graph, colours: Option<usize>) -> Self {
        Self {
            graph,
            colours,
            ignores_names: colours.is_none(),
            heuristics: Heuristics::default(),
            clique: Vec::new(),
        }
    }

    /// It can use `fewest`, `clique` and `symmetry`.
    pub fn with(self, heuristics: Heuristics) -> Self {
        let clique =
            if heuristics.has(Heuristic::Clique) { clique::large(&self.graph) } else { Vec::new() };
        Self {
            ignores_names: self.ignores_names || heuristics.has(Heuristic::Symmetry),
            heuristics,
            clique,
            ..self
        }
    }

    fn next_vertex(&self, state: &State) -> usize {
        let is_bare = |&vertex: &usize| state.colours[vertex] == NO_COLOUR;
        let next = match self.clique.get(state.coloured) {
            Some(&vertex) => Some(vertex),
            None if self.heuristics.has(Heuristic::Fewest) => match &state.ranks {
                Some(ranks) => ranks.greatest().map(|(_, Reverse(vertex))| vertex as usize),
                None => (0..state.colours.len())
                    .rev()
                    .filter(is_bare)
                    .max_by_key(|&vertex| state.urgency[vertex]),
            },
            None if self.clique.is_empty() => Some(state.coloured),
            None => (state.coloured - self.clique.len()..state.colours.len()).find(is_bare),
        };
        next.unwrap_or(0)
    }

    /// Each vertex's name with its colour or, where they have no names, a list in these brackets.
    fn written(&self, colours: &[usize], [open, close]: [&str; 2]) -> String {
        let pair = |(vertex, colour)| format!("{}: {colour}", self.graph.names.of(vertex, 1));
        match self.graph.names.are_given() {
            true => joined(colours.iter().enumerate().map(pair), ", "),
            false => format!("{open}{}{close}", joined(colours, ", ")),
        }
    }

    /// A neighbour of the next vertex that has this colour.
    fn rival(&self, state: &State, colour: usize) -> Option<usize> {
        self.graph
            .neighbours(state.next)
            .iter()
            .copied()
            .find(|&other| state.colours[other] == colour)
    }

    /// Keeps the urgencies right as the next vertex gets this colour, or loses it.
    fn tell_neighbours(&self, state: &mut State, colour: usize, gets: bool) {
        let slot = state.in_use.iter().position(|own| own.0 == colour).unwrap_or_else(|| {
            state.in_use.push((colour, 0, vec![0; self.graph.size()]));
            state.in_use.len() - 1
        });
        let (_, vertices, near) = &mut state.in_use[slot];
        for &other in self.graph.neighbours(state.next) {
            let (near, (colours, bare)) = (&mut near[other], &mut state.urgency[other]);
            (*colours, *near, *bare) = match gets {
                true => (*colours + u32::from(*near == 0), *near + 1, *bare - 1),
                false => (*colours - u32::from(*near == 1), *near - 1, *bare + 1),
            };
        }
        *vertices = if gets { *vertices + 1 } else { *vertices - 1 };
        if *vertices == 0 {
            state.in_use.pop();
        }
        if let Some(mut ranks) = state.ranks.take() {
            for &vertex in self.graph.neighbours(state.next).iter().chain([&state.next]) {
                ranks.set(vertex, state.rank(vertex));
            }
            state.ranks = Some(ranks);
        }
    }
}

impl Problem for Colouring {
    type State = State;
    type Choice = usize;
    type Candidates = Range<usize>;
    /// A neighbour that has the colour.
    type Refusal = usize;
    /// The vertex, and the highest colour before it.
    type Undo = (usize, usize);

    fn start(&self) -> State {
        let urgency = (0..self.graph.size())
            .map(|vertex| (0, self.graph.neighbours(vertex).len() as u32))
            .collect();
        let colours = vec![NO_COLOUR; self.graph.size()];
        let mut state = State {
            colours,
            coloured: 0,
            next: 0,
            highest: 0,
            in_use: Vec::new(),
            urgency,
            ranks: None,
        };
        let size = self.graph.size();
        if self.heuristics.has(Heuristic::Fewest)
            && size * size > SPARSE * (size + 2 * self.graph.edges())
        {
            state.ranks =
                Some(Tournament::new(&Vec::from_iter((0..size).map(|it| state.rank(it)))));
        }
        State { next: self.next_vertex(&state), ..state }
    }

    fn candidates(&self, state: &State) -> Range<usize> {
        let all =
            if self.is_solution(state) { 0 } else { self.colours.unwrap_or(self.graph.size()) };
        1..if self.ignores_names { all.min(state.highest + 1) } else { all }.saturating_add(1)
    }

    fn test(&self, state: &State, colour: usize) -> Result<(), usize> {
        self.rival(state, colour).map_or(Ok(()), Err)
    }

    fn choose(&self, state: &mut State, colour: usize) -> (usize, usize) {
        let before = (state.next, state.highest);
        (state.colours[state.next], state.coloured) = (colour, state.coloured + 1);
        if self.heuristics.has(Heuristic::Fewest) {
            self.tell_neighbours(state, colour, true);
        }
        (state.next, state.highest) = (self.next_vertex(state), state.highest.max(colour));
        before
    }

    fn undo(&self, state: &mut State, colour: usize, before: (usize, usize)) {
        (state.next, state.highest) = before;
        (state.colours[state.next], state.coloured) = (NO_COLOUR, state.coloured - 1);
        if self.heuristics.has(Heuristic::Fewest) {
            self.tell_neighbours(state, colour, false);
        }
    }

    fn is_solution(&self, state: &State) -> bool {
        state.coloured == self.graph.size()
    }
}

impl Optimise for Colouring {
    fn cost(&self, state: &State) -> Cost {
        state.highest as Cost
    }

    fn lower_bound(&self, state: &State) -> Cost {
        state.highest.max(self.clique.len()) as Cost
    }
}

impl Model for Colouring {
    fn techniques(&self) -> Techniques<Self> {
        Techniques { costs: self.colours.is_none().then(Costs::default), ..Techniques::default() }
    }

    fn shape(&self, state: &State) -> Option<u64> {
        let highest = if self.ignores_names { state.highest } else { 0 };
        Some((state.coloured as u64) << 32 | highest as u64)
    }

    fn with_every_solution(&self) -> Option<Self> {
        self.ignores_names.then(|| Self { ignores_names: false, ..self.clone() })
    }
}

impl Describe for Colouring {
    fn overview(&self) -> Overview {
        let colours =
            self.colours.map_or("the fewest colours".into(), |colours| counted(colours, "colour"));
        let title = format!("A graph of {}, in {colours}", self.graph.description());
        let mut remarks = vec!["xk is the colour of vertex k. Colours always count from 1.".into()];
        if self.ignores_names {
            remarks.push("A vertex tries the colours in use, and one more.".into());
        }
        remarks.extend(self.heuristics.remark());
        let remarks = remarks;
        Overview {
            title,
            remarks,
            script: Script {
                name: "colour",
                level: "k",
                done: "every vertex has a colour",
                each: "colour c",
                refused: "a neighbour of k has c",
                choose: "give vertex k colour c",
                undo: "take the colour off k",
            },
            routines: ["mColoring", "NextValue"],
            ..Overview::default()
        }
    }

    fn variable(&self, at: At<State>) -> String {
        let prefix = if self.graph.names.all().iter().take(1).all(|name| whole(name).is_some()) {
            "x"
        } else {
            ""
        };
        format!("{prefix}{}", self.graph.names.of(at.state.next, at.base))
    }

    fn attempt(&self, at: At<State>, colour: usize) -> String {
        format!("colour {colour} for vertex {}", self.graph.names.of(at.state.next, at.base))
    }

    fn refusal(&self, at: At<State>, _: usize, neighbour: &usize) -> String {
        format!(
            "its neighbour, vertex {}, has that colour",
            self.graph.names.of(*neighbour, at.base)
        )
    }
}

impl Draw for Colouring {
    fn scene(&self, at: At<State>, _: &[usize]) -> Option<Scene> {
        Some(self.graph.scene(&at.state.colours))
    }

    fn spot(&self, at: At<State>, colour: usize) -> Option<Spot> {
        Some(Spot { place: at.state.next, mark: Cell::Chosen(colour.to_string()) })
    }

    fn conflict(&self, _: At<State>, _: usize, &neighbour: &usize) -> Option<usize> {
        Some(neighbour)
    }
}

impl Present for Colouring {
    /// In the order of the vertices, whatever order they were coloured in.
    fn answer(&self, at: At<State>, _: &[&str]) -> Option<String> {
        Some(self.written(&at.state.colours, ["(", ")"]))
    }

    fn json(&self, solution: &Solution<Self>) -> Value {
        solution.state.colours.as_slice().into()
    }

    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        Some(self.written(&solution.state.colours, ["[", "]"]))
    }
}

impl Diagnose for Colouring {
    fn obstacle(&self) -> Option<String> {
        let mut clique = self.clique.clone();
        clique.sort_unstable();
        let names = clique.iter().map(|&vertex| self.graph.names.of(vertex, 1));
        let (vertices, needed) = (listed(names, 50), counted(clique.len(), "colour"));
        (clique.len() > self.colours?.max(1)).then(|| {
            format!("Vertices {vertices} are all joined to one another, so they need {needed}.")
        })
    }
}

impl ReadAnswer for Colouring {
    fn names(&self) -> &[String] {
        self.graph.names.all()
    }

    fn coordinates(&self, at: At<State>, colour: usize) -> Vec<String> {
        vec![self.graph.names.of(at.state.next, at.base), colour.to_string()]
    }

    /// Colours may be numbers, or names, which are numbered as they first appear.
    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        let vertices =
            Things { noun: "vertex", count: self.graph.size(), names: self.graph.names.all() };
        let mut entries = assignment::read(
            answer,
            vertices,
            Classes { noun: "colour", are_colours: true, are_alike: true },
        )?;
        // Colours are only labels, so where they count from 0, that one stands for the last that is free.
        let used: Vec<usize> =
            entries.iter().filter_map(|it| it.value.as_ref().ok()?.parse().ok()).collect();
        let last = self.colours.unwrap_or(used.iter().max().map_or(1, |it| it.saturating_add(1)));
        if used.contains(&0)
            && let Some(last) = (1..=last).rev().find(|it| !used.contains(it))
        {
            let zeros = entries.iter_mut().flat_map(|it| &mut it.value).filter(|it| *it == "0");
            zeros.for_each(|zero| *zero = last.to_string());
        }
        Ok(entries)
    }
}
