//! What every reader of a user's file is built on: tables, lists, numbers and names.
//!
//! A reader never guesses. Headings decide what a column is. Where two readings fit and differ, it
//! fails with a message that names the flag that picks one. It says how it read the file, and warns
//! of each line that it dropped.

pub(crate) mod brackets;
pub(crate) mod dialects;
pub mod list;
pub(crate) mod margins;
pub(crate) mod matrix;
mod names;
pub mod number;
mod quotes;
mod row;
pub(crate) mod squares;
pub mod table;

pub(crate) use names::{Names, refuse_lookalikes};

use lopper_model::Error;
use lopper_model::text::{Line, counted, quoted};

/// Returns a name unchanged, if all of its bytes could be decoded. Two damaged names could
/// otherwise look the same.
///
/// # Errors
/// If it holds the character that stands for bytes which could not be.
pub fn legible(name: &str, line: usize) -> Result<&str, Error> {
    if name.contains(char::REPLACEMENT_CHARACTER) {
        let advice = "name the file's encoding with --encoding NAME, such as windows-1252";
        return Err(Error::Line(line, format!("{} cannot be decoded; {advice}", quoted(name))));
    }
    Ok(name)
}

/// Adds to an error that `title` was skipped, if that line has a number. A damaged first row can
/// pass for a title.
pub(crate) fn after_title(title: Option<&table::Row>, error: Error) -> Error {
    match (error, title.filter(|title| title.filled().any(number::looks_numeric))) {
        (Error::Line(line, cause), Some(title)) => {
            let (title, text) = (title.line, quoted(&title.text()));
            Error::Line(line, format!("{cause}; line {title}, {text}, was taken as a title"))
        }
        (error, _) => error,
    }
}

/// Removes the line number from an error about a value that was typed, and so is on no line.
pub(crate) fn without_line(error: Error) -> Error {
    if let Error::Line(_, cause) = error { Error::Input(cause) } else { error }
}

/// Quotes a name so that it can be read back from a list in brackets, whatever characters it has.
pub(crate) fn enquoted(name: &str) -> String {
    let escaped = |it: char| match it.is_control() || "\"\\".contains(it) {
        true => format!("\\u{:04x}", u32::from(it)),
        false => it.into(),
    };
    format!("\"{}\"", name.chars().map(escaped).collect::<String>())
}

/// One warning for all the lines that were left out for one reason, if there are any.
pub(crate) fn dropped(lines: &[usize], why: &str) -> Option<String> {
    let first = lines.first()?;
    Some(match lines.len() - 1 {
        0 => format!("line {first} is left out, as {why}"),
        more => format!("line {first} and {} are left out, as {why}", counted(more, "later line")),
    })
}

/// The keyword of a line of a TSPLIB file and the value after it, both in upper case.
pub(crate) fn keyword(line: Line) -> (String, String) {
    let mut words =
        line.fields().flat_map(|field| field.split(':')).filter(|word| !word.is_empty());
    [(); 2].map(|()| words.next().unwrap_or_default().to_uppercase()).into()
}
