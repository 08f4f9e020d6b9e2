//! Reads a board that is drawn square by square, and writes one.

mod param;

use super::puzzle::{LARGEST, Puzzle};
use crate::common::read::legible;
use crate::common::read::squares::{Alphabet, Strip, is_barred, is_rule};
use lopper_model::text::{Line, counted, grouped, is_separator, quoted, raw_lines, uncommented};
use lopper_model::{Error, Reading};

const FREE: &str = "._-0·•□▢☐";
const BLOCKED: &str = "*#■";
const QUEENS: &str = "Qq♛♕";
/// Some people write these for a queen, and others for a blocked square.
const MARKS: &str = "Xx1";

/// The longest cell of a sheet in bytes, with its padding.
const LONGEST_CELL: usize = 100;

const SQUARES: Alphabet =
    Alphabet(|it| [FREE, BLOCKED, QUEENS, MARKS].iter().any(|all| all.contains(it)));

/// What `X` and `1` stand for on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marks {
    /// Given queens.
    Queens,
    /// Blocked squares.
    Blocked,
}

impl Marks {
    /// The values of `--marks`.
    pub const NAMED: [(&str, Self); 2] = [("queens", Self::Queens), ("blocked", Self::Blocked)];
}

impl Puzzle {
    /// Reads a row to a line: `.` is free, `*` blocked and `Q` a given queen. It also reads other
    /// symbols for those, sheets, lists of rows, and CSPLib's `.param` files.
    ///
    /// # Errors
    /// If a square is something else, the board is not square, or `marks` is needed and not given.
    pub fn read(text: &str, marks: Option<Marks>) -> Result<Reading<Self>, Error> {
        let Reading { value: puzzle, how, warnings } =
            if uncommented(text).take(20).any(param::is_setting) {
                Reading::new(param::read(text)?, "from CSPLib's settings")
            } else {
                drawn(text, marks)?
            };
        let (n, queens) = (grouped(puzzle.size()), counted(puzzle.givens().len(), "given queen"));
        let blocked = counted(puzzle.blocked_count(), "blocked square");
        let how = format!("a board of {n} × {n} with {queens} and {blocked}, {how}");
        Ok(Reading { value: puzzle, how, warnings })
    }

    /// The plainest text that [`read`](Self::read) takes for it, if its squares can show it.
    pub(super) fn written(&self) -> Option<String> {
        let n = self.size();
        let mut rows: Vec<Vec<char>> = (0..n)
            .map(|row| {
                (0..n).map(|at| if self.is_blocked((row, at)) { '*' } else { '.' }).collect()
            })
            .collect();
        for &(row, column) in self.givens() {
            (std::mem::replace(&mut rows[row][column], 'Q') == '.').then_some(())?;
        }
        (n > 0).then(|| rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect())
    }
}

/// A `#` begins a comment, unless the board makes sense only with it as a blocked square.
fn drawn(text: &str, marks: Option<Marks>) -> Result<Reading<Puzzle>, Error> {
    let without = |is_comment: fn(&str) -> bool| {
        let kept = |line| {
            let cut = str::match_indices(line, '#').find(|&(at, _)| is_comment(&line[at + 1..]));
            [&line[..cut.map_or(line.len(), |(at, _)| at)], "\n"]
        };
        raw_lines(text).flat_map(kept).collect::<String>()
    };
    let bare = without(|_| true);
    board(&bare, marks).or_else(|error| {
        let hashed =
            without(|rest| rest.contains(|it: char| it.is_alphanumeric() && !SQUARES.0(it)));
        if hashed == bare { Err(error) } else { board(&hashed, marks) }
    })
}

fn board(text: &str, asked: Option<Marks>) -> Result<Reading<Puzzle>, Error> {
    let Reading { value: rows, mut how, warnings } = match sheet(text) {
        Some(rows) => Reading::new(rows, "from a table whose empty cells are free"),
        None => SQUARES.read(text, None)?,
    };
    let mut puzzle = Puzzle::empty(rows.len())?;
    if rows.is_empty() {
        return Err(Error::Input("there is no board in it: expected rows of . * and Q".into()));
    }
    for row in &rows {
        if let Some(stray) = row.squares().find(|&it| !SQUARES.0(it)).map(String::from) {
            legible(&stray, row.line)?;
            return Err(row.fault(format!("{} is no square: expected . * or Q", quoted(&stray))));
        } else if row.width() != rows.len() {
            let (squares, rows) = (counted(row.width(), "square"), counted(rows.len(), "row"));
            return Err(row.fault(format!("this row has {squares}, but the board has {rows}")));
        }
    }
    let with = |symbols: &'static str| {
        let all = rows.iter().zip(0..).flat_map(|(strip, row)| {
            strip.squares().zip(0..).map(move |(symbol, column)| (symbol, (row, column)))
        });
        all.filter(move |(symbol, _)| symbols.contains(*symbol))
    };
    with(BLOCKED).for_each(|(_, square)| puzzle.block(square));
    with(QUEENS).for_each(|(_, square)| puzzle.give(square));
    let Some((mark, (row, _))) = with(MARKS).next() else {
        return Ok(Reading { value: puzzle, how, warnings });
    };

    let mut with_queens = puzzle.clone();
    with(MARKS).for_each(|(_, square)| with_queens.give(square));
    let marks = asked.or_else(|| match mark {
        // Beside queens an X is no queen, and programs print a queen as 1.
        'X' | 'x' if with(FREE).next().is_none() => None,
        'X' | 'x' => (!puzzle.givens().is_empty()).then_some(Marks::Blocked),
        _ => (puzzle.is_empty_board() && with_queens.clash().is_none()).then_some(Marks::Queens),
    });
    match marks {
        Some(Marks::Queens) => {
            (puzzle, how) = (with_queens, format!("{how}, with {mark} as a queen"))
        }
        Some(Marks::Blocked) => {
            with(MARKS).for_each(|(_, square)| puzzle.block(square));
            how += &format!(", with {mark} as a blocked square");
        }
        None => {
            let advice = "say which with --marks queens or --marks blocked";
            let cause = format!("{mark} could be a queen or a blocked square; {advice}");
            return Err(rows[row].fault(cause));
        }
    }
    Ok(Reading { value: puzzle, how, warnings })
}

/// The rows of a square table that leaves its free squares empty.
fn sheet(text: &str) -> Option<Vec<Strip>> {
    let is_barred = is_barred(text);
    let is_row = |&(text, number): &(&str, usize)| {
        let is_blank = text.trim_matches(|it| is_separator(it) && !",;\t".contains(it)).is_empty();
        !(is_blank || is_rule(text) || text.starts_with("```") || Line { number, text }.has_word())
    };
    let lines = || raw_lines(text).zip(1..).filter(is_row);
    let size = Some(lines().count()).filter(|&size| size <= LARGEST)?;
    let filled = |(text, line)| {
        // A line of nothing but separators has a cell for each.
        let text = Some(text).filter(|text: &&str| text.len() <= LONGEST_CELL * size)?;
        let mut row = Strip::new(line, text, is_barred);
        let is_sparse = row
            .cells
            .iter()
            .all(|it| it.chars().count() <= 1 && (it.is_empty() || !FREE.contains(it)));
        row.cells.iter_mut().filter(|cell| cell.is_empty()).for_each(|cell| cell.push('.'));
        (is_sparse && row.cells.len() == size).then_some(row)
    };
    let rows: Vec<Strip> = lines().map(filled).collect::<Option<_>>()?;
    rows.iter().any(|row| row.squares().any(|it| it == '.')).then_some(rows)
}
