//! How a search for the shortest tour is worded and drawn, with a file for each model.

mod strong;
mod textbook;

use super::Tsp;
use lopper_model::Script;
use lopper_model::scene::{self, Ground, Scene};

/// With more cities, only the roads that are taken are drawn, and without their costs.
const MOST_WITH_ROADS: usize = 16;

/// More roads than this, counted each way, would leave no clear spot for a cost.
const MOST_ROADS: usize = 48;

const SCRIPT: Script = Script {
    name: "travel",
    level: "k",
    done: "this is the best tour yet",
    each: "city c not yet visited",
    refused: "no road leads to c",
    choose: "go on to c",
    undo: "step back from c",
};

impl Tsp {
    fn title(&self) -> String {
        format!("The shortest tour of {}", self.description())
    }

    /// One leg of a tour, worded to follow "Try".
    fn leg(&self, from: usize, to: usize, base: usize) -> String {
        format!("going from city {} to {}", self.names.of(from, base), self.names.of(to, base))
    }

    fn scene_of(&self, path: &[usize]) -> Scene {
        let path: Vec<usize> =
            path.iter().copied().chain((path.len() == self.cities).then_some(0)).collect();
        let legs =
            path.windows(2).filter_map(|leg| Some((leg[0], leg[1], self.road(leg[0], leg[1])?)));
        let caption =
            format!("cost {}", self.scale.write(legs.clone().map(|(.., cost)| cost).sum()));
        let mut edges = Vec::new();
        if self.cities <= MOST_WITH_ROADS {
            let pairs = (0..self.costs.len()).map(|road| (road / self.cities, road % self.cities));
            let roads =
                pairs.filter(|&(from, to)| self.places.is_empty() && self.road(from, to).is_some());
            if roads.clone().count() <= MOST_ROADS {
                edges.extend(roads.map(|(from, to)| (from, to, String::new())));
            }
            edges.extend(legs.map(|(from, to, cost)| (from, to, self.scale.write(cost))));
        }
        let ground =
            Ground::Graph { places: self.places.clone(), colours: vec![None; self.cities], edges };
        let names = scene::Names::Rows(self.names.all().into());
        Scene { path, ringed: vec![0], caption, names, ..Scene::of(ground) }
    }
}
