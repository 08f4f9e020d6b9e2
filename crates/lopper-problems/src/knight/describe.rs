//! How a search for a knight's tour is worded and drawn.

use super::Knight;
use super::model::{Refusal, State};
use lopper::{Problem, Solution};
use lopper_model::scene::{Ground, Scene, Spot};
use lopper_model::{At, Board, Describe, Diagnose, Draw, Obstacle, Overview, Present, Script};
use serde_json::Value;

impl Describe for Knight {
    fn overview(&self) -> Overview {
        let own = "xk is the (row,column) of step k. Leaps are tried anticlockwise, from two down and one right.";
        let remarks = [own.into()].into_iter().chain(self.heuristics.remark()).collect();
        let tours = if self.closed { "Closed knight's tours" } else { "Knight's tours" };
        Overview {
            title: format!("{tours} on {} × {}", self.grid.rows, self.grid.columns),
            remarks,
            script: Script {
                name: "leap",
                level: "k",
                done: "every square is visited",
                each: "square s a knight's move away",
                refused: "s is visited",
                choose: "move the knight to s",
                undo: "move the knight back",
            },
            routines: ["Tour", "Free"],
            ..Overview::default()
        }
    }

    fn fixed(&self, base: usize) -> Option<String> {
        self.start.map(|square| self.grid.name(square, base))
    }

    fn value(&self, at: At<State>, square: usize) -> String {
        self.grid.name(square, at.base)
    }

    fn attempt(&self, at: At<State>, square: usize) -> String {
        format!(
            "{} {}",
            if at.state.trail.path.is_empty() { "starting on" } else { "leaping to" },
            self.value(at, square)
        )
    }

    fn refusal(&self, at: At<State>, _: usize, refusal: &Refusal) -> String {
        match refusal {
            Refusal::Strands(other) => {
                return format!("it strands {}", self.grid.name(*other, at.base));
            }
            Refusal::Visited => "the knight has been there",
            Refusal::NoWayBack => "that leaves no way back to the start",
            Refusal::Reversal => "that can only give another tour backwards",
        }
        .into()
    }
}

impl Draw for Knight {
    fn picture(&self, at: At<State>, refused: &[usize]) -> Option<Board> {
        Some(self.grid.picture(&at.state.trail.path, at.base, refused.iter().copied()))
    }

    fn scene(&self, at: At<State>, _: &[usize]) -> Option<Scene> {
        let (board, mut path) = (self.picture(at, &[])?, at.state.trail.path.clone());
        path.extend(self.start.filter(|_| self.closed && self.is_solution(at.state)));
        let ground = Ground::Squares { board, chequered: true, attacked: Vec::new() };
        Some(Scene { path, ..Scene::of(ground) })
    }

    fn spot(&self, _: At<State>, square: usize) -> Option<Spot> {
        Some(Spot::at(square))
    }

    fn conflict(&self, _: At<State>, _: usize, refusal: &Refusal) -> Option<usize> {
        if let Refusal::Strands(other) = refusal { Some(*other) } else { None }
    }
}

impl Present for Knight {
    fn json(&self, solution: &Solution<Self>) -> Value {
        self.grid.json(solution.state.trail.path.iter())
    }

    fn drawing(&self, solution: &Solution<Self>) -> Option<Board> {
        Some(self.grid.picture(&solution.state.trail.path, 1, std::iter::empty()))
    }

    fn caption(&self, _: &Solution<Self>) -> Option<String> {
        None
    }
}

impl Diagnose for Knight {
    fn obstacle(&self) -> Option<Obstacle> {
        self.why_no_tour().map(Obstacle::from)
    }

    fn after_search(&self) -> Option<Obstacle> {
        let why = "The board is too narrow: every way was tried, and each leaves some square out.";
        Some(why.to_string().into())
    }
}
