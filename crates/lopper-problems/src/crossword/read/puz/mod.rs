//! Across Lite's `.puz` format. A field of an input holds text, so such a file is read as the ipuz
//! that says the same, with its own bytes under one more key.

mod bytes;
mod convert;

pub use convert::{Texts, of_ipuz, texts};

use super::ipuz::{as_html, clues};
use crate::crossword::grid::{Grid, Square};
use bytes::{BEFORE_CLUES, Puz};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use lopper_model::Error;
use lopper_model::text::counted;
use serde_json::{Value, json};

/// The ipuz key that holds the bytes of the original file. It is removed before any file is
/// written.
pub const SOURCE: &str = "lopper:puz";

/// The fields that both formats have, in the order of a `.puz` file's strings.
const ABOUT: [&str; 4] = ["title", "author", "copyright", "notes"];

/// The bit of a circled square in the section `GEXT`. The others are of a solver's mistakes.
const CIRCLE: u8 = 0x80;
const EMPTY: u8 = b'-';

fn encoding(is_utf8: bool) -> &'static Encoding {
    if is_utf8 { UTF_8 } else { WINDOWS_1252 }
}

fn square(byte: u8) -> Square {
    match byte {
        b'.' | b':' => Square::Block,
        _ => Square::read(&WINDOWS_1252.decode_without_bom_handling(&[byte]).0)
            .unwrap_or(Square::Empty),
    }
}

/// The byte that stands for a square.
fn byte(square: Square, is_utf8: bool) -> Result<u8, Error> {
    let Square::Letter(letter) = square else {
        return Ok(if square == Square::Block { b'.' } else { EMPTY });
    };
    match encoding(is_utf8).encode(&letter.to_string()).0[..] {
        [byte] if byte != b':' => Ok(byte),
        _ => {
            Err(Error::Input(format!("this .puz file cannot hold {letter} in a square; use .ipuz")))
        }
    }
}

/// A `.puz` file as the text of an ipuz file, or `None` if it is none.
pub fn puz_as_ipuz(file: &[u8]) -> Option<Result<String, Error>> {
    Some(Puz::read(file)?.and_then(|puz| {
        if puz.section("GRBS").iter().any(|&rebus| rebus != 0) {
            let cause = "this .puz file has a rebus, but a square may hold only one letter";
            return Err(Error::Input(cause.into()));
        }
        let solved = |&byte: &u8| match square(byte) {
            Square::Letter(_) if !puz.has_solution() => Square::Empty,
            square => square,
        };
        let mut grid =
            Grid::new(puz.rows(), puz.columns(), puz.solution.iter().map(solved).collect())?;
        let marks = puz.section("GEXT").iter().take(grid.squares.len());
        grid.circled = marks.enumerate().filter(|it| it.1 & CIRCLE != 0).map(|it| it.0).collect();

        let string = |at: usize| {
            as_html(&encoding(puz.is_utf8()).decode_without_bom_handling(&puz.strings[at]).0)
        };
        let (mut ipuz, notes) = (grid.bare_ipuz(), puz.strings.len() - 1);
        for (key, at) in
            ABOUT.into_iter().zip([0, 1, 2, notes]).filter(|it| !puz.strings[it.1].is_empty())
        {
            ipuz[key] = string(at);
        }
        let clue = |slot: usize| {
            if BEFORE_CLUES + slot < notes { string(BEFORE_CLUES + slot) } else { "".into() }
        };
        ipuz["clues"] = clues::lists(&grid.slots(), clue);
        if puz.progress.iter().any(|&byte| square(byte).letter().is_some()) {
            ipuz["saved"] = grid.cells(|place| match square(puz.progress[place]) {
                Square::Empty => json!(0),
                square => json!(square.sign()),
            });
        }
        ipuz[SOURCE] = String::from_iter(file.iter().copied().map(char::from)).into();
        Ok(ipuz.to_string())
    }))
}

fn source(file: &Value) -> Option<Puz> {
    let bytes: Vec<u8> = file[SOURCE].as_str()?.chars().map(|byte| byte as u8).collect();
    Puz::read(&bytes)?.ok()
}

/// What the `.puz` file that this was read from has, and ipuz has no place for.
pub fn beyond_ipuz(grid: &Grid) -> Vec<String> {
    let Some(puz) = source(&grid.file) else { return Vec::new() };
    let section = |(name, data): &(String, Vec<u8>)| match name.as_str() {
        "GEXT" => data
            .iter()
            .any(|it| it & !CIRCLE != 0)
            .then(|| "the marks of a solver's mistakes".into()),
        "GRBS" | "RTBL" => None,
        "LTIM" => Some("the timer (LTIM)".into()),
        _ => Some(format!("the section {name}")),
    };
    let spare = (puz.strings.len() - BEFORE_CLUES - 1).saturating_sub(grid.slots().len());
    let others = [
        (spare > 0).then(|| format!("{} with no slot", counted(spare, "clue"))),
        puz.is_diagramless().then(|| "the flag for a diagramless puzzle".into()),
    ];
    puz.sections.iter().filter_map(section).chain(others.into_iter().flatten()).collect()
}

/// If a grid came from a `.puz` file, returns that file with the letters of `filled`. `changed`
/// says for each slot whether its answer has changed.
pub fn refilled(grid: &Grid, filled: &Grid, changed: &[bool]) -> Option<Result<Vec<u8>, Error>> {
    let mut puz = source(&grid.file).filter(|puz| puz.solution.len() == grid.squares.len())?;
    let is_utf8 = puz.is_utf8();
    for (place, (&old, &new)) in grid.squares.iter().zip(&filled.squares).enumerate() {
        if old != new {
            match byte(new, is_utf8) {
                Ok(byte) => puz.solution[place] = byte,
                Err(fault) => return Some(Err(fault)),
            }
        }
    }
    if changed.contains(&true) {
        puz.progress
            .iter_mut()
            .filter(|it| square(**it) != Square::Block)
            .for_each(|it| *it = EMPTY);
        let marks = puz.sections.iter_mut().filter(|it| it.0 == "GEXT").flat_map(|it| &mut it.1);
        marks.for_each(|mark| *mark &= CIRCLE);
    }
    let notes = puz.strings.len() - 1;
    let clues = puz.strings[BEFORE_CLUES..notes].iter_mut().zip(changed);
    clues.filter(|it| *it.1).for_each(|(clue, _)| clue.clear());
    puz.set_solved();
    Some(Ok(puz.bytes()))
}
