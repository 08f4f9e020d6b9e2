//! The tree of a search. A [`Figure`] says what is drawn, and each format only writes it.

mod dot;
mod figure;
mod folding;
mod forest;
mod item;
pub(crate) mod layout;
mod mermaid;
mod outline;
mod svg;

pub use dot::dot;
pub(crate) use figure::KILLED_LEFT_OUT;
pub use figure::{DRAWN, Figure, Look, PAGE_WIDTH};
pub use forest::forest;
pub use mermaid::mermaid;
pub use outline::outline;
pub use svg::svg;

/// A figure as the text of a file with this extension: DOT, LaTeX, Mermaid, or else SVG.
///
/// # Errors
/// If it is too large for LaTeX.
pub fn write(figure: &Figure, extension: &str) -> Result<String, lopper_model::Error> {
    Ok(match extension {
        "dot" => dot(figure),
        "tex" => forest(figure)?,
        "mmd" => mermaid(figure),
        _ => svg(figure),
    })
}
