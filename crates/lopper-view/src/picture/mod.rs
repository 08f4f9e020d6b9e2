//! Pictures. Each is drawn once, as SVG; PNG and PDF are made from that.

mod canvas;
mod convert;
mod plot;

pub(crate) use canvas::{Canvas, INK, MARGIN, MUTED, Text, text_width};
pub use convert::{pdf, png};
pub use plot::{Plot, Series};
