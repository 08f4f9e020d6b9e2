//! Reads text as people save and type it, and writes numbers for them.

use crate::Error;
use std::fmt::Display;
use unicode_width::UnicodeWidthStr;

/// A line with something on it, trimmed.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Counting from 1.
    pub number: usize,
    /// Its text.
    pub text: &'a str,
}

/// Whether a character only parts the values of a line, as typed or as a spreadsheet saves them.
pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"' | '\u{feff}' | '\u{200b}')
}

/// Every line as it is, whatever ends it.
pub fn raw_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let Some(end) = memchr::memchr2(b'\n', b'\r', text.as_bytes()) else { return Some(text) };
        rest = Some(text[end..].strip_prefix("\r\n").unwrap_or(&text[end + 1..]));
        Some(&text[..end])
    })
}

/// The lines that are not empty, whatever ends them. A spreadsheet's empty row is empty too, and
/// so is the fence round a block pasted from Markdown.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let numbered = raw_lines(text)
        .zip(1..)
        .map(|(text, number)| Line { number, text: text.trim_matches(is_separator) });
    numbered.filter(|line| !line.text.is_empty() && !line.text.starts_with("```"))
}

/// Like [`lines`], without comments: those begin at a `#`.
pub fn uncommented(text: &str) -> impl Iterator<Item = Line<'_>> {
    let cut = |line: Line<'_>| line.text.find('#').unwrap_or(line.text.len());
    let lines = lines(text)
        .map(move |line| Line { text: line.text[..cut(line)].trim_matches(is_separator), ..line });
    lines.filter(|line| !line.text.is_empty())
}

impl<'a> Line<'a> {
    /// What stands between the separators.
    pub fn fields(self) -> impl Iterator<Item = &'a str> {
        self.text.split(is_separator).filter(|field| !field.is_empty())
    }

    /// An error that names this line.
    pub fn fault(self, cause: impl Display) -> Error {
        Error::Line(self.number, cause.to_string())
    }

    /// Whether it has a word, as a title or a row of headings does.
    pub fn has_word(self) -> bool {
        let is_word = |run: &str| run.chars().any(|letter| !run.starts_with(letter));
        self.text.split(|character: char| !character.is_alphabetic()).any(is_word)
    }
}

/// Users' text in a message: in quotes, cut short, and with no control character.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let shown: String = text.chars().take(SHOWN).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "…" } else { "" })
}

/// Two lines: the part of a text round a column, and a mark under that. Columns count from 1.
pub fn pointed(text: &str, column: usize) -> String {
    const AROUND: usize = 36;
    let skipped = column.saturating_sub(AROUND);
    let plain = text.chars().map(|character| if character.is_control() { ' ' } else { character });
    let mut shown = (skipped > 0).then_some('…').into_iter().chain(plain.skip(skipped));
    let before: String =
        shown.by_ref().take(column - 1 - skipped + usize::from(skipped > 0)).collect();
    let after: String = shown.by_ref().take(AROUND).collect();
    let (more, indent) = (shown.next().map_or("", |_| "…"), " ".repeat(before.width()));
    format!("  {before}{after}{more}\n  {indent}^")
}

/// `14772512` as `14,772,512`.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Like [`grouped`], but a number too long to read becomes `2.65e32`.
pub fn readable(number: impl Display) -> String {
    let digits = number.to_string();
    if digits.len() <= 18 {
        grouped(digits)
    } else {
        format!("{}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1)
    }
}

/// `1 solution`, `1,787 solutions`.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// The items with `separator` between them.
pub fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// Up to `most` of the items with commas between them, and a mark if there are more.
pub fn listed<T: Display>(items: impl IntoIterator<Item = T>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown = joined(items.by_ref().take(most), ", ");
    if items.next().is_some() { shown + ", …" } else { shown }
}

/// Refuses a size past a limit, before any memory is taken for it.
///
/// # Errors
/// If `size` is more than `limit`.
pub fn within(size: usize, limit: usize, what: &str) -> Result<usize, Error> {
    if size > limit {
        let (size, limit) = (grouped(size), grouped(limit));
        return Err(Error::Input(format!("{size} {what} is too many: the limit is {limit}")));
    }
    Ok(size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_keep_their_numbers_whatever_ends_them() {
        for text in ["\u{feff}a b\r\n;;\r\nc # d\r\n", "a b\r\rc#\r", " a b,,\n\n\"c\""] {
            let read: Vec<_> = uncommented(text).map(|line| (line.number, line.text)).collect();
            assert_eq!(read, [(1, "a b"), (3, "c")]);
        }
    }

    #[test]
    fn numbers_are_grouped_in_threes() {
        let numbers = [0, 999, 1000, 28_898_919_943_828_158_328u128];
        assert_eq!(numbers.map(grouped), ["0", "999", "1,000", "28,898,919,943,828,158,328"]);
        assert_eq!(readable(numbers[3]), "2.88e19");
    }
}
