//! Classifies one line of a file as a gap, a title, a row or some whole puzzles.

use super::marks::{self, BLANK, Mark, Row, SIDES, VOID, is_blank, is_whole, ordinal};
use crate::common::read::legible;
use lopper_model::Error;
use lopper_model::text::{Line, counted, is_separator, quoted};

/// A title has no run of this many digits and blanks, and a damaged puzzle does.
const LONG_RUN: usize = 30;

pub enum Content {
    /// An empty line or a rule.
    Gap,
    Title,
    Row(Row),
    /// Whole puzzles, perhaps with their solutions.
    Wholes(Vec<Row>),
}

fn is_bar(character: char) -> bool {
    "|!│┃║".contains(character)
}

fn is_rule(character: char) -> bool {
    "|+=!:'/[]{}()<>".contains(character) || ('─'..='╿').contains(&character)
}

fn is_plain(character: char) -> bool {
    marks::of_character(character).is_some_and(|mark| mark <= b'9')
}

/// The fast path for large files. Returns the 81 squares of a line that has one puzzle, and nothing
/// else but its solution and a few short numbers.
pub fn plain_puzzle(raw: &[u8]) -> Option<&[u8]> {
    // With no early exit, these loops are vectorised.
    let all =
        |bytes: &[u8], test: fn(u8) -> bool| bytes.iter().fold(true, |all, &it| all & test(it));
    // With both kinds of blank, 0 may be a digit.
    let is_puzzle = |field: &[u8]| {
        field.len() == 81
            && (all(field, |it| matches!(it, b'.' | b'1'..=b'9'))
                || all(field, |it| it.is_ascii_digit()))
    };
    if raw.len() <= 81 {
        return is_puzzle(raw).then_some(raw);
    }
    let mut puzzle = None;
    for field in raw.split(|it| matches!(it, b',' | b';' | b':' | b' ' | b'\t')) {
        let is_number = field.len() < 16 && all(field, |it| it.is_ascii_hexdigit() || it == b'.');
        let is_solution = field.len() == 81 && all(field, |it| matches!(it, b'1'..=b'9'));
        if !is_number && !is_solution && (!is_puzzle(field) || puzzle.replace(field).is_some()) {
            return None;
        }
    }
    puzzle
}

/// A line without its comment, which begins at `#` or `//`.
pub fn uncommented(raw: &str) -> &str {
    let mut is_quoted = false;
    let begins = |&(at, character): &(usize, char)| {
        is_quoted ^= character == '"';
        let is_slashes = || raw[at..].starts_with("//") && !raw[..at].ends_with(':');
        !is_quoted && (character == '#' || is_slashes())
    };
    raw.char_indices().find(begins).map_or(raw, |(at, _)| &raw[..at])
}

/// The cells of a spreadsheet's row or of a ruled table's, if some are empty.
fn cells(raw: &str) -> Option<Vec<Mark>> {
    let cells: Vec<&str> = match [',', ';', '\t'].into_iter().find(|&it| raw.contains(it)) {
        Some(delimiter) => raw.split(delimiter).collect(),
        None if raw.contains(is_bar) => {
            raw.trim_matches(is_separator).split(is_bar).filter(|it| !it.is_empty()).collect()
        }
        None => return None,
    };
    let is_padding = |it: char| is_separator(it) || it == '\'';
    let mark = |cell: &&str| marks::of_field(cell.trim_matches(is_padding), cells.len());
    let mut marks: Vec<Mark> = cells.iter().map(mark).collect::<Option<_>>()?;
    let has_empty_cell = marks.contains(&VOID);
    marks.pop_if(|last| *last == VOID && is_whole(cells.len() - 1));
    has_empty_cell.then_some(marks)
}

fn written(text: &str) -> Option<Vec<Mark>> {
    text.chars().map(marks::of_character).collect()
}

/// Whether a puzzle of this side has symbols for all of these marks.
fn suits(marks: &[Mark], side: usize) -> bool {
    let last = if side > 9 { side + 9 } else { 9 };
    marks.iter().all(|&mark| mark == b'X' || ordinal(mark).is_none_or(|own| own <= last))
}

/// The puzzles among the fields of a table's row, a tag or an address.
fn wholes(line: Line) -> Result<Vec<Row>, Error> {
    let fields = line.text.split(|it| marks::of_character(it).is_none());
    let (mut wholes, mut small, mut damaged) = (Vec::new(), Vec::new(), None);
    for marks in fields.filter(|field| field.len() >= 16).filter_map(written) {
        let (length, row) =
            (marks.len(), |marks| Row { line: line.number, marks, ..Row::default() });
        let is_drawn = marks.iter().all(|&mark| is_blank(mark)) && !line.text.starts_with('.');
        if is_drawn {
            continue;
        } else if is_whole(length) && suits(&marks, length.isqrt()) {
            wholes.push(row(marks));
        } else if length.is_multiple_of(81) && suits(&marks, 9) {
            wholes.extend(marks.chunks(81).map(|puzzle| row(puzzle.into())));
        } else if length == 16 {
            small.push(row(marks));
        } else if marks.iter().filter(|&&mark| mark <= b'9').count() > 2 * LONG_RUN {
            damaged = Some(length);
        }
    }
    // Sixteen of those are the rows of one larger puzzle, and one alone may be a row.
    let are_apart = small.len() != 16 && line.text.len() > 17 && small.iter().all(Row::is_small);
    match damaged {
        Some(length) if !wholes.is_empty() => {
            Err(line.fault(format!("one of its puzzles has {}", counted(length, "square"))))
        }
        _ if wholes.is_empty() && are_apart && !small.iter().all(Row::is_full) => Ok(small),
        _ => Ok(wholes),
    }
}

/// Squares of one character each. Dashes are blanks, unless they only part the boxes.
fn compact(fields: &[&str]) -> Option<Vec<Mark>> {
    let marks = written(&fields.concat())?;
    let undashed: Vec<Mark> = marks.iter().copied().filter(|&mark| mark != VOID).collect();
    let fits = |marks: &[Mark]| SIDES.contains(&marks.len()) || is_whole(marks.len());
    let has_sign = fields.iter().any(|field| field.starts_with('-') && field.len() > 1);
    let could_part = fits(&undashed) && 4 * undashed.len() > 3 * marks.len() && !has_sign;
    Some(if could_part && (!fits(&marks) || marks.contains(&BLANK)) { undashed } else { marks })
}

/// The size of the equal groups that a row is parted into.
fn group(text: &str, length: usize) -> Option<usize> {
    let is_gap = |it: char| is_separator(it) || is_rule(it);
    let size = |piece: &str| {
        let fields = || piece.split(is_gap).filter(|field| !field.is_empty());
        let is_spaced = text.split(is_gap).filter(|field| !field.is_empty()).count() == length;
        if is_spaced { fields().count() } else { fields().map(|it| it.chars().count()).sum() }
    };
    let pieces: Vec<&str> = match () {
        () if text.contains(is_bar) => text.split(is_bar).collect(),
        () if text.contains("  ") => text.split("  ").collect(),
        () => text.split(' ').collect(),
    };
    let mut sizes = pieces.into_iter().map(size).filter(|&size| size > 0);
    let first = sizes.next()?;
    (sizes.all(|size| size == first) && 1 < first && first < length).then_some(first)
}

/// Whether a line is a whole 9 × 9 puzzle with a space for each blank, and not a padded row.
fn has_spaces_for_blanks(raw: &str) -> bool {
    raw.len() == 81
        && raw.contains(' ')
        && raw.bytes().all(|it| matches!(it, b' ' | b'1'..=b'9'))
        && raw.trim().len() > 60
        && raw.bytes().filter(u8::is_ascii_digit).count() > 16
        && raw.split_whitespace().any(|run| run.parse().map_or(true, |number: u8| number > 25))
}

/// Whether a line is a date such as `2024-01-15`, or a size such as `9 9`.
fn is_date_or_size(text: &str) -> bool {
    let numbers: Vec<&str> = text.split(['-', '/', '.', ' ']).collect();
    let is_year = |number: &&str| number.len() == 4 && number.starts_with("20");
    let is_date = text.len() == 10 && numbers.len() == 3 && numbers.iter().any(is_year);
    let is_size = text.len() == 3 && text.contains(' ');
    (is_date || is_size) && numbers.iter().all(|number| number.parse::<u16>().is_ok())
}

/// A line without a label such as `Row 3:`.
fn unlabelled(text: &str) -> &str {
    let start = text.trim_start_matches([' ', '"', '\u{feff}']);
    let rest = ["row", "Row", "ROW", "r", "R"].iter().find_map(|it| start.strip_prefix(it));
    let after = rest.map(str::trim_start).and_then(|rest| {
        rest.strip_prefix(|it: char| it.is_ascii_digit())
            .map(|rest| rest.trim_start_matches(|it: char| it.is_ascii_digit()))
    });
    after
        .and_then(|after| {
            after.trim_start_matches([' ', '"']).strip_prefix([':', '|', '=', ',', ';', '\t'])
        })
        .unwrap_or(text)
}

/// Reads a line that has no comment.
pub fn content(number: usize, raw: &str) -> Result<Content, Error> {
    let whole_or_part = |row: Row| match is_whole(row.marks.len()) && !row.is_empty() {
        true => Content::Wholes(vec![row]),
        false => Content::Row(row),
    };
    let raw = unlabelled(raw);
    if has_spaces_for_blanks(raw) {
        return content(number, &raw.replace(' ', "."));
    } else if is_date_or_size(raw.trim_matches(is_separator)) {
        return Ok(Content::Title);
    } else if let Some(marks) = cells(raw) {
        let row = Row { line: number, marks, is_spaced: true, is_cells: true, ..Row::default() };
        return Ok(whole_or_part(row));
    }
    let line = Line { number, text: raw.trim_matches(is_separator) };
    // NumPy writes 5 as 5.0e+00.
    let has_exponents = line.text.contains("e+0") || line.text.contains("E+0");
    let fields = line.text.split(|it| is_separator(it) || is_rule(it) && !has_exponents);
    let fields: Vec<&str> = fields.filter(|field| !field.is_empty()).collect();
    let fits = |length: usize| SIDES.contains(&length) || is_whole(length);
    let apart = (fits(fields.len()) || SIDES.contains(&fields.len().wrapping_sub(1)))
        .then(|| {
            fields.iter().map(|it| marks::of_field(it, fields.len())).collect::<Option<Vec<_>>>()
        })
        .flatten();
    let (is_spaced, marks) = (apart.is_some(), apart.or_else(|| compact(&fields)));

    if !line.text.contains(char::is_alphanumeric) {
        let is_dashes = !line.text.contains('+') && marks.iter().flatten().all(|&it| it == VOID);
        let is_row = marks.as_ref().is_some_and(|marks| {
            SIDES.contains(&marks.len()) || is_whole(marks.len()) && line.text.contains('.')
        });
        if !is_row && !line.text.contains(['.', '\u{fffd}'])
            || line.text.contains('-') && !(is_row && is_dashes)
        {
            return Ok(Content::Gap);
        }
    }
    let is_one = |marks: &Vec<Mark>| marks.len() == 81 && !line.text.contains([',', ';', '\t']);
    if !is_spaced && !marks.as_ref().is_some_and(|marks| is_one(marks) && suits(marks, 9)) {
        let wholes = wholes(line)?;
        if !wholes.is_empty() {
            return Ok(Content::Wholes(wholes));
        }
    }

    let plain = |text: &str| text.chars().filter(|&it| is_plain(it) && it != '-').count();
    let letters = line.text.chars().filter(|it| it.is_alphabetic()).count();
    let is_row = marks.as_ref().is_some_and(|marks| {
        let side = if is_whole(marks.len()) { marks.len().isqrt() } else { marks.len() };
        let is_prose = line.text.contains(' ') && !line.text.contains(['.', '_', '|']);
        fits(marks.len())
            && suits(marks, side)
            && (is_spaced || !is_prose || letters <= plain(line.text))
    });
    let is_title = line.has_word()
        && letters >= plain(line.text).min(4)
        && plain(line.text) < 2 * LONG_RUN
        && fields.iter().all(|field| plain(field) < LONG_RUN);
    match marks {
        _ if is_title && !is_row || line.text.starts_with("```") => Ok(Content::Title),
        Some(marks) => {
            let is_oblong = marks.len().isqrt().pow(2) != marks.len();
            let group = is_oblong.then(|| group(line.text, marks.len())).flatten();
            Ok(whole_or_part(Row { line: number, marks, is_spaced, group, ..Row::default() }))
        }
        None => {
            legible(line.text, number)?;
            let stray = fields.concat().chars().find(|&it| marks::of_character(it).is_none());
            let stray = quoted(&stray.unwrap_or_default().to_string());
            Err(line.fault(format!("{stray} is neither a digit nor a blank (. 0 _ - *)")))
        }
    }
}
