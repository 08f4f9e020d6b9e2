//! What a thread of a processor and a GPU have in common.

use crate::Error;
use crate::plan::Tile;
use crate::shape::Shape;
use std::time::{Duration, Instant};

/// A thread of a processor, or a GPU.
pub(crate) trait Worker: Send {
    /// How much work to pass to one call of [`count`](Self::count), in steps of the wavefront.
    /// A call always gets at least one tile, so 0 means one tile at a time.
    fn effort_per_call(&self) -> f64 {
        0.0
    }

    /// Does the slow set-up that it would otherwise do when it meets each shape.
    fn prepare(&mut self, _shapes: &[Shape]) -> Result<(), Error> {
        Ok(())
    }

    /// Counts some tiles of one shape, and returns the boards of each, or `None` if it was stopped.
    /// As it goes, it calls `counted` with the number of units finished since the last call.
    fn count(
        &mut self,
        tiles: &[Tile],
        counted: &mut dyn FnMut(usize),
    ) -> Result<Option<Vec<u128>>, Error>;

    /// Measures how long some tiles, or a part of one, would take in the course of a count. It returns
    /// `None` if it was stopped.
    fn time(&mut self, tiles: &[Tile]) -> Result<Option<Duration>, Error> {
        let began = Instant::now();
        Ok(self.count(tiles, &mut |_| ())?.map(|_| began.elapsed()))
    }
}
