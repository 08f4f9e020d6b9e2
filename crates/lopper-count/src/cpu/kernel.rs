//! The choice between the two kernels, the join and the wavefront.

use super::join;
use crate::shape::{Colour, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kernel {
    Join,
    Wavefront,
}

/// For a colour with six rows to extend over, the wavefront is the faster kernel once the colour has
/// more than this share of the queens.
const CROWDED_PERCENT: usize = 56;

/// Picks the kernel for one colour of a shape.
pub(crate) type KernelChooser = fn(&Shape, Colour) -> Kernel;

impl Kernel {
    /// The faster kernel on a processor. The join tests every pair of a start and an extension, so it
    /// loses where few pairs fit, which is in a colour with many queens.
    pub fn fastest(shape: &Shape, colour: Colour) -> Self {
        let depth = shape.depth(colour);
        let queens = colour.lines(shape.evens[0]).len() + depth;
        let crowded = depth == join::MAX_DEPTH && 100 * queens > CROWDED_PERCENT * shape.n as usize;
        if depth > join::MAX_DEPTH || crowded { Self::Wavefront } else { Self::Join }
    }
}
