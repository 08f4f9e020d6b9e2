//! Reads Sudoku puzzles.
//!
//! `reader` takes a file line by line. `line` and `lists` turn each line into `marks`, which are
//! the squares as they are written. `block` and `sheet` group the rows into puzzles, and `boxes`
//! settles the shape of their boxes.

mod block;
mod boxes;
mod faults;
mod line;
mod lists;
mod marks;
mod options;
mod reader;
mod report;
mod sheet;

pub use marks::Zero;
pub use options::Options;
pub use reader::Reader;

use super::grid::Grid;
use lopper_model::input::{Fault, Input, TEXT};
use lopper_model::{Error, Loaded, Reading};

pub(super) fn only_grid(text: &str, options: Options) -> Result<Reading<Grid>, Error> {
    let grids = Reader::all(text, options)?;
    match grids.value.get(1) {
        Some(second) => Err(Error::Line(
            second.line,
            "a second puzzle begins here, and only lopper sudoku takes several".into(),
        )),
        None => Ok(grids.map(|mut grids| grids.swap_remove(0))),
    }
}

/// Reads the field `text`, with the fields of its [`Options`].
pub(super) fn load(input: &Input) -> Result<Loaded, Fault> {
    let options = Options::of(input)?;
    Ok(input.read(TEXT, |text| only_grid(text, options))?.about(TEXT).boxed())
}

/// Writes a puzzle's squares, with only the options that are needed to read them back.
pub(super) fn write_fields(grid: &Grid) -> Input {
    let (text, Options { boxes, zero, .. }) = (grid.text(), grid.options());
    let is_plain = only_grid(&text, Options::default())
        .is_ok_and(|it| (it.value.boxes, it.value.symbols) == (grid.boxes, grid.symbols));
    let boxes = boxes.filter(|_| !is_plain).map(|(rows, columns)| format!("{rows}x{columns}"));
    let zero = Zero::NAMED.into_iter().find(|it| !is_plain && Some(it.1) == zero).map(|it| it.0);
    Input::of("sudoku").with(TEXT, text).maybe("boxes", boxes).maybe("zero", zero)
}
