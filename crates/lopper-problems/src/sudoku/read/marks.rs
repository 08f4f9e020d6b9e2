//! Squares as they are written, and the digits that they stand for.

use crate::common::read::{list, number};
use crate::sudoku::grid::{EMPTY, Symbols};
use lopper_model::Error;

pub const SIDES: [usize; 8] = [4, 6, 8, 9, 10, 12, 16, 25];

/// A square as it is written: one of the blanks below, a number from 10 to 25, or a character in
/// upper case.
pub type Mark = u8;
pub const BLANK: Mark = 0;
/// An empty cell or a dash. Inside a puzzle it is a blank, but it may also be part of a margin.
pub const VOID: Mark = 1;
/// Programs use -1 for a blank, often because their digits begin at 0.
const MINUS_ONE: Mark = 2;

/// What 0 stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zero {
    /// An empty square.
    Blank,
    /// The first digit.
    Digit,
}

impl Zero {
    /// The values of `--zero`.
    pub const NAMED: [(&str, Self); 2] = [("blank", Self::Blank), ("digit", Self::Digit)];
}

/// The squares of one line, or of one puzzle that has a line to itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    pub line: usize,
    pub marks: Vec<Mark>,
    /// Whether each square stands apart, so that it can be a number of two digits.
    pub is_spaced: bool,
    /// Whether it is a spreadsheet's, which may have empty cells on either side.
    pub is_cells: bool,
    /// The size of the equal groups that bars or spaces part it into.
    pub group: Option<usize>,
    /// Whether a rule or an empty line comes just before it.
    pub follows_gap: bool,
}

impl Row {
    pub fn is_empty(&self) -> bool {
        self.marks.iter().all(|&mark| mark == VOID)
    }

    pub fn is_full(&self) -> bool {
        let zeros = self.marks.iter().filter(|&&mark| mark == b'0').count();
        let side = self.marks.len().isqrt();
        !self.marks.iter().copied().any(is_blank) && (zeros == 0 || side > 9 && zeros == side)
    }

    /// Whether it could be a whole puzzle of 4 × 4.
    pub fn is_small(&self) -> bool {
        let fits = |&mark: &Mark| is_blank(mark) || matches!(mark, b'0'..=b'4' | b'X');
        self.marks.len() == 16 && self.marks.iter().all(fits)
    }
}

pub fn is_blank(mark: Mark) -> bool {
    mark <= MINUS_ONE
}

/// Whether so many squares are a whole puzzle, and no row.
pub fn is_whole(length: usize) -> bool {
    SIDES[1..].iter().any(|side| side * side == length)
}

pub fn of_character(character: char) -> Option<Mark> {
    match character {
        '.' | '_' | '*' | '?' | '·' | '•' | '□' => Some(BLANK),
        '-' | '–' | '—' | '−' => Some(VOID),
        '０'..='９' => Some(b'0' + (character as u32 - '０' as u32) as u8),
        _ => character.is_ascii_alphanumeric().then(|| character.to_ascii_uppercase() as u8),
    }
}

/// A field that is just one square, in a row of so many fields.
pub fn of_field(field: &str, fields: usize) -> Option<Mark> {
    let mut characters = field.chars();
    match (characters.next(), characters.next()) {
        (None, _) => return Some(VOID),
        (Some(only), None) => return of_character(only),
        _ => {}
    }
    // In a short row, "12" and ".." are two squares each.
    let has_room = fields >= 10;
    if let Some(size) = field.strip_prefix(['-', '−']).and_then(number::whole) {
        return (size == 1).then_some(MINUS_ONE);
    } else if !field.starts_with(|first: char| first.is_ascii_digit()) {
        let is_word = field == "NA" || !field.starts_with('-') && list::is_placeholder(field);
        return (is_word || has_room && matches!(field, ".." | "--" | "__")).then_some(BLANK);
    }
    let is_one = has_room && field.len() == 2
        || field.find('.').is_some_and(|at| at == 1 || has_room)
        || field.contains('+');
    match number::whole(field).filter(|_| is_one)? {
        digit @ 0..=9 => Some(b'0' + digit as u8),
        number @ 10..=25 => Some(number as u8),
        _ => None,
    }
}

/// A mark's position in the sequence 0, 1, … 9, A, B, and so on.
pub fn ordinal(mark: Mark) -> Option<usize> {
    match mark {
        10..=25 => Some(mark.into()),
        _ => char::from(mark).to_digit(36).map(|digit| digit as usize),
    }
}

/// Whether some marks count up from 0, 1 or A, as the labels of rows and columns do.
pub fn count_up(marks: impl IntoIterator<Item = Mark>) -> bool {
    number::count_up_from(&[0, 1, 10], marks.into_iter().map(ordinal))
}

/// Whether 0 is a digit. It can be only where the last digit from 1 is missing.
fn has_zero(marks: &[Mark], side: usize, line: usize) -> Result<bool, Error> {
    let has = |digit| marks.iter().any(|&mark| ordinal(mark) == Some(digit));
    let zeros: Vec<usize> = (0..marks.len()).filter(|&at| marks[at] == b'0').collect();
    let meet = |a: usize, b: usize| a < b && (a / side == b / side || a % side == b % side);
    let is_doubtful = match zeros.len() {
        count if count > side || has(side) => return Ok(false),
        0 => side > 9 && (1..side).all(has),
        _ if side > 9 || marks.contains(&MINUS_ONE) => return Ok(true),
        _ => {
            marks.iter().any(|&mark| is_blank(mark))
                && !zeros.iter().any(|&a| zeros.iter().any(|&b| meet(a, b)))
        }
    };
    if is_doubtful {
        let advice = "say which with --zero digit or --zero blank";
        return Err(Error::Line(line, format!("the digits could begin at 0 or at 1; {advice}")));
    }
    Ok(false)
}

fn symbols(rows: &[Row], marks: &[Mark], zero: Option<Zero>) -> Result<Symbols, Error> {
    let side = marks.len().isqrt();
    let has_letters = marks.iter().any(|&mark| mark >= b'A' && (mark != b'X' || side == 25));
    if side > 9 && has_letters && !marks.iter().any(|mark| (b'1'..=b'9').contains(mark)) {
        return Ok(Symbols::Run(Symbols::FROM_A));
    }
    let has_zero = match zero {
        Some(zero) => zero == Zero::Digit,
        None => has_zero(marks, side, rows[0].line)?,
    };
    Ok(if side > 9 && !has_letters && rows.iter().any(|row| row.is_spaced) {
        Symbols::Numbers { first: u8::from(!has_zero) }
    } else {
        Symbols::Run(if has_zero { Symbols::FROM_ZERO } else { Symbols::FROM_ONE })
    })
}

/// The digits of a puzzle's rows, and the symbols that it writes them in.
pub fn digits(rows: &[Row], zero: Option<Zero>) -> Result<(Vec<u8>, Symbols), Error> {
    let marks: Vec<Mark> = rows.iter().flat_map(|row| &row.marks).copied().collect();
    let (side, symbols) = (marks.len().isqrt(), symbols(rows, &marks, zero)?);
    let first = match symbols {
        Symbols::Run(run) => ordinal(run[0]).unwrap_or(0),
        Symbols::Numbers { first } => first.into(),
    };
    let digit = |(place, &mark): (usize, &Mark)| {
        let digit = ordinal(mark).and_then(|own| own.checked_sub(first)).filter(|&it| it < side);
        let blank = (is_blank(mark) || matches!(mark, b'0' | b'X')).then_some(EMPTY);
        digit.map(|digit| digit as u8 + 1).or(blank).ok_or_else(|| {
            let cause = match mark {
                b'A'.. => format!("\"{}\" is no symbol of this", char::from(mark)),
                _ => format!("{} is too large for a", ordinal(mark).unwrap_or(0)),
            };
            let line = rows[place / rows[0].marks.len()].line;
            Error::Line(line, format!("{cause} {side} × {side} puzzle"))
        })
    };
    Ok((marks.iter().enumerate().map(digit).collect::<Result<_, _>>()?, symbols))
}
