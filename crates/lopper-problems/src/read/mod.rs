//! What every reader of a user's file is built on: tables, lists, numbers and names.
//!
//! A reader never guesses. Headings decide what a column is. Where two readings fit and differ, it
//! fails with a message that names the flag that picks one. It says how it read the file, and warns
//! of each line that it dropped.

pub(crate) mod brackets;
pub mod dialects;
pub mod list;
pub mod margins;
pub mod matrix;
mod names;
pub mod number;
mod quotes;
pub(crate) mod squares;
pub mod table;

pub use names::{Names, refuse_lookalikes};

use lopper_model::Error;
use lopper_model::text::{counted, quoted};

/// A name or a word, if all of its bytes could be decoded. Two damaged names could look the same.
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

/// A damaged first row can pass for a title. If `title` has a number, an error says that it was skipped.
pub fn after_title(title: Option<&table::Row>, error: Error) -> Error {
    match (error, title.filter(|title| title.filled().any(number::looks_numeric))) {
        (Error::Line(line, cause), Some(title)) => {
            let (title, text) = (title.line, quoted(&title.text()));
            Error::Line(line, format!("{cause}; line {title}, {text}, was taken as a title"))
        }
        (error, _) => error,
    }
}

/// The fault of a value that was typed, and so is on no line.
pub fn without_line(error: Error) -> Error {
    if let Error::Line(_, cause) = error { Error::Input(cause) } else { error }
}

/// A name as the readers take it back within a list, whatever characters it has.
pub fn enquoted(name: &str) -> String {
    let escaped = |it: char| match it.is_control() || "\"\\".contains(it) {
        true => format!("\\u{:04x}", u32::from(it)),
        false => it.into(),
    };
    format!("\"{}\"", name.chars().map(escaped).collect::<String>())
}

/// One warning for all the lines that were left out for one reason, if there are any.
pub fn dropped(lines: &[usize], why: &str) -> Option<String> {
    let first = lines.first()?;
    Some(match lines.len() - 1 {
        0 => format!("line {first} is left out, as {why}"),
        more => format!("line {first} and {} are left out, as {why}", counted(more, "later line")),
    })
}
