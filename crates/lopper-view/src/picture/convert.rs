//! SVG to PNG and PDF, with a built-in font, so that the result is the same on every machine.

use super::canvas::FONT;
use krilla_svg::{SurfaceExt, SvgSettings};
use lopper_model::Error;
use resvg::{tiny_skia, usvg};
use std::sync::Arc;

/// Twice the size, for a projector or a dense screen.
const BEST_SCALE: f32 = 2.0;

/// Below this the text cannot be read.
const WORST_SCALE: f32 = 0.6;
const LONGEST_SIDE: f32 = 32_000.0;
const MOST_PIXELS: f32 = 1e8;

/// The longest side that PDF readers must accept, in points.
const LONGEST_PAGE: f32 = 14_400.0;

/// Setting the text of a larger picture takes minutes.
const MOST_BYTES: usize = 8 << 20;

fn too_large(format: &str) -> Error {
    Error::Input(format!("the picture is too large for a {format}: write an SVG, or draw less"))
}

fn parse(svg: &str, format: &str) -> Result<usvg::Tree, Error> {
    if svg.len() > MOST_BYTES {
        return Err(too_large(format));
    }
    let mut options = usvg::Options { font_family: FONT.into(), ..Default::default() };
    for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
        options.fontdb_mut().load_font_source(usvg::fontdb::Source::Binary(Arc::new(font)));
    }
    usvg::Tree::from_str(svg, &options)
        .map_err(|error| Error::Input(format!("the picture is faulty: {error}")))
}

/// A PNG of one of this crate's pictures.
///
/// # Errors
/// If it would be too large, or too small to read.
pub fn png(svg: &str) -> Result<Vec<u8>, Error> {
    let tree = parse(svg, "PNG")?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale =
        BEST_SCALE.min(LONGEST_SIDE / width.max(height)).min((MOST_PIXELS / width / height).sqrt());
    let pixmap = (scale >= WORST_SCALE).then(|| render(&tree, scale));
    let encoded = pixmap.flatten().ok_or_else(|| too_large("PNG"))?.encode_png();
    encoded.map_err(|error| Error::Input(format!("the PNG could not be made: {error}")))
}

/// One of this crate's pictures at its own size: red, green, blue and alpha, row by row.
///
/// # Errors
/// If it would be too large.
pub fn pixels(svg: &str) -> Result<Vec<u8>, Error> {
    Ok(render(&parse(svg, "video")?, 1.0).ok_or_else(|| too_large("video"))?.take())
}

fn render(tree: &usvg::Tree, scale: f32) -> Option<tiny_skia::Pixmap> {
    let pixels = |length: f32| (length * scale).ceil() as u32;
    let mut pixmap =
        tiny_skia::Pixmap::new(pixels(tree.size().width()), pixels(tree.size().height()))?;
    pixmap.fill(tiny_skia::Color::WHITE);
    resvg::render(tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Some(pixmap)
}

/// A PDF of one of this crate's pictures, on a page of its own size.
///
/// # Errors
/// If it would be too large.
pub fn pdf(svg: &str) -> Result<Vec<u8>, Error> {
    let tree = parse(svg, "PDF")?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = (LONGEST_PAGE / width.max(height)).min(0.75);
    let size = krilla::geom::Size::from_wh(width * scale, height * scale)
        .ok_or_else(|| too_large("PDF"))?;
    let mut document = krilla::Document::new();
    let mut page = document.start_page_with(krilla::page::PageSettings::new(size));
    let mut surface = page.surface();
    surface.draw_svg(&tree, size, SvgSettings::default());
    surface.finish();
    page.finish();
    document.finish().map_err(|error| Error::Input(format!("the PDF could not be made: {error:?}")))
}
