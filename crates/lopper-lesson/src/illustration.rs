//! A drawing as the page shows it.

use lopper_view::scene::Drawing;
use serde::Serialize;

/// SVG elements in which all text is escaped, with a description for those who cannot see them.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Illustration {
    width: f64,
    height: f64,
    /// The backdrop, and then the rest. The backdrop seldom changes, so it is seldom parsed again.
    layers: [String; 2],
    description: String,
}

impl Illustration {
    /// A drawing with its description.
    pub fn new(drawing: Drawing, description: impl Into<String>) -> Self {
        let Drawing { width, height, mut body, backdrop } = drawing;
        let rest = body.split_off(backdrop);
        Self { width, height, layers: [body, rest], description: description.into() }
    }
}
