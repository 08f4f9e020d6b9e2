//! Pictures. Each is drawn once, as SVG; PNG and PDF are made from that.

mod agenda;
mod canvas;
#[cfg(feature = "convert")]
mod convert;
mod palette;
mod plot;

pub use agenda::agenda;
pub(crate) use canvas::{
    Canvas, INK, LONGEST_ANSWER, MARGIN, MUTED, Point, Text, text_width, wrapped,
};
#[cfg(feature = "convert")]
pub use convert::{pdf, pixels, png};
pub use palette::Palette;
pub use plot::{Plot, Series};
