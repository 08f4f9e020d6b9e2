//! Keeps the searches that were recorded last, as the page asks for one frame after another.

use lopper_lesson::Setup;
use lopper_model::input::{Fault, Input};
use lopper_view::replay::Replay;

/// Enough for all the figures and slides of the lesson. A user's own search has a worker to itself.
const KEPT: usize = 40;

/// Recorded searches. The one that was used most recently is last.
#[derive(Default)]
pub struct Replays(Vec<(Input, Setup, Replay)>);

impl Replays {
    /// Records the search, unless it is already here.
    pub fn get(&mut self, search: &Input) -> Result<(&Setup, &Replay), Fault> {
        let entry = match self.0.iter().position(|(own, ..)| own == search) {
            Some(place) => self.0.remove(place),
            None => {
                let setup = Setup::read(search)?;
                let replay = setup.replay()?;
                (search.clone(), setup, replay)
            }
        };
        self.0.drain(..self.0.len().saturating_sub(KEPT));
        self.0.push(entry);
        let (_, setup, replay) = &self.0[self.0.len() - 1];
        Ok((setup, replay))
    }
}
