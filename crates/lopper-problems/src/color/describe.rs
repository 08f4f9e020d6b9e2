//! The search for a colouring, in words and pictures.

use super::model::Colouring;
use crate::common::answer::assignment::Classes;
use crate::common::answer::{Things, assignment};
use crate::common::colouring::{Refusal, State};
use crate::common::read::number::whole;
use lopper::Solution;
use lopper_model::answer::{Entry, Written};
use lopper_model::scene::{Scene, Spot};
use lopper_model::text::{counted, joined, listed};
use lopper_model::{
    At, Cell, Describe, Diagnose, Draw, Error, Obstacle, Overview, Present, ReadAnswer, Script,
};
use serde_json::Value;

/// The colour of each vertex as users count them, from 1. A vertex with none has 0.
fn from_one(state: &State) -> Vec<usize> {
    (0..state.colouring().len()).map(|it| state.colour(it).map_or(0, |colour| colour + 1)).collect()
}

impl Colouring {
    /// The number of colours, unless that is to be minimised.
    fn given_colours(&self) -> Option<usize> {
        (!self.minimises).then(|| self.search.colours())
    }

    /// The name of the vertex to colour now.
    fn next_name(&self, at: At<State>) -> String {
        self.about.graph.names.of(at.state.next().unwrap_or(0), at.base)
    }

    /// Each vertex's name with its colour or, where they have no names, a list in these brackets.
    fn written(&self, state: &State, [open, close]: [&str; 2]) -> String {
        let pair = |(vertex, colour)| format!("{}: {colour}", self.about.graph.names.of(vertex, 1));
        match self.about.graph.names.are_given() {
            true => joined(from_one(state).into_iter().enumerate().map(pair), ", "),
            false => format!("{open}{}{close}", joined(from_one(state), ", ")),
        }
    }
}

impl Describe for Colouring {
    fn overview(&self) -> Overview {
        let colours = self
            .given_colours()
            .map_or("the fewest colours".into(), |colours| counted(colours, "colour"));
        let title = format!("A graph of {}, in {colours}", self.about.graph.description());
        let mut remarks = vec!["xk is the colour of vertex k. Colours always count from 1.".into()];
        if self.breaks_symmetry() {
            remarks.push("A vertex tries the colours in use, and one more.".into());
        }
        remarks.extend(self.about.heuristics.remark());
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
            value_name: "number of colours",
            ..Overview::default()
        }
    }

    fn variable(&self, at: At<State>) -> String {
        let prefix =
            if self.about.graph.names.all().iter().take(1).all(|name| whole(name).is_some()) {
                "x"
            } else {
                ""
            };
        format!("{prefix}{}", self.next_name(at))
    }

    fn value(&self, _: At<State>, colour: usize) -> String {
        (colour + 1).to_string()
    }

    fn attempt(&self, at: At<State>, colour: usize) -> String {
        format!("colour {} for vertex {}", colour + 1, self.next_name(at))
    }

    fn refusal(&self, at: At<State>, colour: usize, _: &Refusal) -> String {
        let neighbour = self.search.clashes(at.state, colour).next().unwrap_or(0);
        format!(
            "its neighbour, vertex {}, has that colour",
            self.about.graph.names.of(neighbour, at.base)
        )
    }
}

impl Draw for Colouring {
    fn instance_scene(&self, _: At<State>) -> Option<Scene> {
        let caption = self.given_colours().map(|colours| counted(colours, "colour"));
        Some(Scene { caption: caption.unwrap_or_default(), ..self.about.graph.scene(&[]) })
    }

    fn scene(&self, at: At<State>, _: &[usize]) -> Option<Scene> {
        Some(self.about.graph.scene(&from_one(at.state)))
    }

    fn spot(&self, at: At<State>, colour: usize) -> Option<Spot> {
        Some(Spot { place: at.state.next()?, mark: Cell::Chosen(self.value(at, colour)) })
    }

    fn conflict(&self, at: At<State>, colour: usize, _: &Refusal) -> Option<usize> {
        self.search.clashes(at.state, colour).next()
    }
}

impl Present for Colouring {
    /// In the order of the vertices, whatever order they were coloured in.
    fn answer(&self, at: At<State>, _: &[&str]) -> Option<String> {
        Some(self.written(at.state, ["(", ")"]))
    }

    fn json(&self, solution: &Solution<Self>) -> Value {
        from_one(&solution.state).into()
    }

    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        Some(self.written(&solution.state, ["[", "]"]))
    }
}

impl Diagnose for Colouring {
    fn obstacle(&self) -> Option<Obstacle> {
        let mut clique = self.about.clique.clone();
        clique.sort_unstable();
        let names = clique.iter().map(|&vertex| self.about.graph.names.of(vertex, 1));
        let (vertices, needed) = (listed(names, 50), counted(clique.len(), "colour"));
        (clique.len() > self.given_colours()?.max(1)).then(|| {
            let why = format!(
                "Vertices {vertices} are all joined to one another, so they need {needed}."
            );
            Obstacle::at(clique, why)
        })
    }
}

impl ReadAnswer for Colouring {
    fn names(&self) -> &[String] {
        self.about.graph.names.all()
    }

    fn coordinates(&self, at: At<State>, colour: usize) -> Vec<String> {
        vec![self.next_name(at), self.value(at, colour)]
    }

    /// Colours may be numbers, or names, which are numbered as they first appear.
    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        let vertices = Things {
            noun: "vertex",
            count: self.about.graph.size(),
            names: self.about.graph.names.all(),
        };
        let mut entries = assignment::read(
            answer,
            vertices,
            Classes { noun: "colour", are_colours: true, are_alike: true },
        )?;
        // Colours are only labels, so an answer that counts from 0 has 0 renamed to an unused colour.
        let used: Vec<usize> =
            entries.iter().filter_map(|it| it.value.as_ref().ok()?.parse().ok()).collect();
        let last =
            self.given_colours().unwrap_or(used.iter().max().map_or(1, |it| it.saturating_add(1)));
        if used.contains(&0)
            && let Some(last) = (1..=last).rev().find(|it| !used.contains(it))
        {
            let zeros = entries.iter_mut().flat_map(|it| &mut it.value).filter(|it| *it == "0");
            zeros.for_each(|zero| *zero = last.to_string());
        }
        Ok(entries)
    }
}
