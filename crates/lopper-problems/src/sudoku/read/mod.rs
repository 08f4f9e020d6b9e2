//! Reads puzzles a line at a time, so that a file may hold any number of them.

mod block;
mod boxes;
mod line;
mod lists;
mod marks;
mod sheet;
mod tally;

pub use marks::Zero;

use super::grid::{EMPTY, Grid, Symbols};
use crate::read::table;
use block::Block;
use boxes::Fit;
use line::Content;
use lists::List;
use lopper_model::input::{Fault, Input, dimensions};
use lopper_model::text::{is_separator, quoted, raw_lines};
use lopper_model::{Error, Reading};
use marks::{Row, SIDES};
use tally::Tally;

/// The longest side that a box can have.
pub(super) const WIDEST_BOX: usize = 8;

/// A heading with one of these words stands over a solution.
const SOLUTION: [&str; 5] = ["solution", "solutions", "solved", "answer", "answers"];

/// What a file cannot always say for itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The rows and columns of a box.
    pub boxes: Option<(usize, usize)>,
    /// What 0 stands for.
    pub zero: Option<Zero>,
    /// Whether the player's digits in an `.sdk` file count as givens.
    pub state: bool,
}

impl Options {
    /// Reads the fields `boxes`, `zero` and `state`.
    ///
    /// # Errors
    /// If one cannot be read.
    pub fn of(input: &Input) -> Result<Self, Fault> {
        let boxes = input.optional("boxes", |text| {
            let (rows, columns) = dimensions(text)?;
            let are_sides = [rows, columns].iter().all(|side| (2..=WIDEST_BOX).contains(side));
            (are_sides && SIDES.contains(&(rows * columns))).then_some((rows, columns)).ok_or_else(
                || {
                    Error::Input(format!(
                        "no puzzle has boxes of {rows} × {columns}; 6 × 6 has 2x3 or 3x2"
                    ))
                },
            )
        })?;
        let state = input.switch("state")? == Some(true);
        Ok(Self { boxes, zero: input.one_of("zero", &Zero::NAMED)?, state })
    }
}

/// What the last heading says of the rows under it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Part {
    #[default]
    Puzzle,
    Solution,
    /// The `[State]` of an `.sdk` file: the puzzle with a player's digits.
    State,
    /// Its pencil marks or colours.
    Unread,
}

/// Takes lines, and gives each puzzle when it is whole.
#[derive(Default)]
pub struct Reader {
    options: Options,
    block: Block,
    list: Option<List>,
    part: Part,
    follows_gap: bool,
    /// A puzzle that waits for its `[State]`, or solutions that wait for their puzzle.
    held: Vec<Grid>,
    tally: Tally,
    /// The puzzles that are whole, to be taken away.
    pub ready: Vec<Grid>,
}

impl Reader {
    /// One at the start of a file.
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// All the puzzles of a text.
    ///
    /// # Errors
    /// If it has anything else but titles and comments, or no puzzle.
    pub fn all(text: &str, options: Options) -> Result<Reading<Vec<Grid>>, Error> {
        let mut reader = Self::new(options);
        raw_lines(text).zip(1..).try_for_each(|(raw, number)| reader.line(number, raw))?;
        reader.end()?;
        Ok(Reading { how: reader.how(), warnings: reader.warnings(), value: reader.ready })
    }

    /// Takes the next line.
    ///
    /// # Errors
    /// If it is no part of a puzzle, nor a title or a comment.
    pub fn line(&mut self, number: usize, raw: &str) -> Result<(), Error> {
        if let Some(squares) = line::plain_puzzle(raw.as_bytes())
            && matches!(self.options, Options { boxes: None, zero: None, state: false })
            && self.block.is_empty()
            && self.list.is_none()
            && self.part == Part::Puzzle
        {
            let digits = squares.iter().map(|byte| byte.saturating_sub(b'0')).collect();
            let symbols = Symbols::Run(Symbols::FROM_ONE);
            self.give(Grid { boxes: (3, 3), digits, symbols, line: number }, number);
            return Ok(());
        }
        let raw = line::uncommented(raw);
        let (mut list, raw) = match self.list.take() {
            Some(list) => (list, raw),
            None if self.section(number, raw)? || self.part == Part::Unread => return Ok(()),
            None => match List::begin(number, raw) {
                Some(begun) => begun,
                None => return self.take(line::content(number, raw)?, raw),
            },
        };
        if !list.add(raw)? {
            self.list = Some(list);
            return Ok(());
        }
        list.items()?.try_for_each(|item| {
            let Some(key) = item.key else {
                return self.take(line::content(item.line, &item.cells)?, &item.cells);
            };
            // Under a key, anything short of a puzzle is some other fact about it.
            let is_row = table::says(&key, &["row"]) && item.cells.contains(',');
            let content = line::content(item.line, &item.cells);
            if !is_row {
                self.take(Content::Title, &key)?;
            }
            match content {
                Ok(Content::Wholes(_)) => self.take(content?, ""),
                _ if is_row
                    || table::says(&key, &["puzzle", "board"]) && item.cells.len() >= 16 =>
                {
                    self.take(content?, "")
                }
                _ => Ok(()),
            }
        })
    }

    /// Hears that no line has come for a while, and gives any puzzle that later lines could only
    /// have changed in an unusual file.
    ///
    /// # Errors
    /// If that puzzle is faulty.
    pub fn pause(&mut self) -> Result<(), Error> {
        let is_whole =
            self.block.may_be_complete() && self.puzzles().is_ok_and(|it| !it.is_empty());
        if is_whole { self.close() } else { Ok(()) }
    }

    /// Hears that there are no more lines.
    ///
    /// # Errors
    /// If the last puzzle is not whole, or there was none.
    pub fn end(&mut self) -> Result<(), Error> {
        self.list.as_ref().map_or(Ok(()), |list| Err(list.never_closed()))?;
        self.close()?;
        self.release()?;
        if self.tally.count == 0 {
            Err(Error::Input("there is no puzzle in it".into()))
        } else {
            Ok(())
        }
    }

    /// How the lines so far were understood.
    pub fn how(&self) -> String {
        self.tally.how()
    }

    /// What was left out of them, or is odd.
    pub fn warnings(&self) -> Vec<String> {
        self.tally.warnings()
    }

    /// Whether this line begins a part of an `.sdk` file.
    fn section(&mut self, number: usize, raw: &str) -> Result<bool, Error> {
        let text = raw.trim_matches(is_separator);
        let name =
            text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or_default();
        let part = match name.to_ascii_lowercase().as_str() {
            "puzzle" => Part::Puzzle,
            "state" => Part::State,
            "pencilmarks" | "colours" | "colors" => Part::Unread,
            _ => {
                self.tally
                    .unread
                    .extend((self.part == Part::Unread && !text.is_empty()).then_some(number));
                return Ok(false);
            }
        };
        self.close()?;
        self.part = part;
        Ok(true)
    }

    fn take(&mut self, content: Content, text: &str) -> Result<(), Error> {
        let follows_gap = std::mem::take(&mut self.follows_gap);
        match content {
            Content::Gap => self.follows_gap = true,
            Content::Title => {
                self.block.make_lead();
                // What was taken for a title may be a row with a faulty square.
                self.close_for(true).map_err(|fault| match fault {
                    Error::Line(line, cause) if cause.starts_with(block::CUT_SHORT) => {
                        Error::Line(line, format!("{cause}, as {} is no row", quoted(text)))
                    }
                    fault => fault,
                })?;
                self.part =
                    if table::says(text, &SOLUTION) { Part::Solution } else { Part::Puzzle };
            }
            Content::Row(row) => {
                self.follows_gap = row.is_empty();
                self.block.push(Row { follows_gap, ..row });
                if self.block.is_complete() {
                    self.close()?;
                }
            }
            Content::Wholes(mut rows) => {
                self.block.make_lead();
                self.close_for(true)?;
                // Beside a puzzle, a table may have its solution.
                if !rows.iter().all(Row::is_full) {
                    self.tally.solutions += rows.extract_if(.., |row| row.is_full()).count();
                }
                rows.chunks(1).try_for_each(|row| self.puzzle(row))?;
            }
        }
        Ok(())
    }

    fn puzzles(&self) -> Result<Vec<Vec<Row>>, Error> {
        let is_sound = |rows: &[Row]| {
            boxes::grid(rows, &self.options).is_ok_and(|it| it.fit() > Fit::NoSolution)
        };
        self.block.puzzles(&self.options, &is_sound)
    }

    /// Makes puzzles of the rows so far.
    fn close(&mut self) -> Result<(), Error> {
        self.close_for(false)
    }

    /// The same, where `goes_on` says that a title or a puzzle comes next.
    fn close_for(&mut self, goes_on: bool) -> Result<(), Error> {
        let puzzles = self.puzzles()?;
        if let Some(lead) = std::mem::take(&mut self.block).lead {
            if puzzles.is_empty() && !goes_on {
                return Err(block::misfit(&lead));
            }
            self.tally.pass_over(&lead);
        }
        puzzles.iter().try_for_each(|rows| self.puzzle(rows))
    }

    fn puzzle(&mut self, rows: &[Row]) -> Result<(), Error> {
        let (part, last) = (std::mem::take(&mut self.part), rows[rows.len() - 1].line);
        let is_full = Row {
            marks: rows.iter().flat_map(|row| &row.marks).copied().collect(),
            ..Row::default()
        }
        .is_full();
        match part {
            Part::Solution if is_full && self.tally.has_blanks => self.tally.solutions += 1,
            Part::Solution if is_full && !self.options.state => {
                self.held.push(boxes::grid(rows, &self.options)?);
                self.tally.last_line = last;
            }
            Part::State if self.options.state => {
                let state = self.played(boxes::grid(rows, &self.options)?)?;
                self.give(state, last);
            }
            Part::State if self.tally.count > 0 => {
                self.tally.states.extend(rows.iter().map(|row| row.line))
            }
            _ if self.options.state => {
                self.release()?;
                self.held.push(boxes::grid(rows, &self.options)?);
            }
            _ => self.give(boxes::grid(rows, &self.options)?, last),
        }
        Ok(())
    }

    /// A player's digits, with the givens of the puzzle before them.
    fn played(&mut self, mut state: Grid) -> Result<Grid, Error> {
        let Some(puzzle) = self.held.pop() else { return Ok(state) };
        let pairs = || puzzle.digits.iter().zip(&state.digits);
        let agrees =
            pairs().all(|(&given, &digit)| given == EMPTY || digit == EMPTY || given == digit);
        if !agrees || puzzle.boxes != state.boxes {
            return Err(Error::Line(
                state.line,
                "this [State] is not of the puzzle before it".into(),
            ));
        }
        state.digits = pairs().map(|(&given, &digit)| given.max(digit)).collect();
        Ok(Grid { line: puzzle.line, ..state })
    }

    /// Gives up waiting. Solutions with no puzzle are themselves the puzzles.
    fn release(&mut self) -> Result<(), Error> {
        let held = std::mem::take(&mut self.held);
        if let Some(puzzle) = held.first().filter(|_| self.options.state) {
            return Err(Error::Line(
                puzzle.line,
                "--state needs a [State] part after this puzzle".into(),
            ));
        } else if self.tally.has_blanks {
            self.tally.solutions += held.len();
        } else {
            held.into_iter().for_each(|grid| self.give(grid, self.tally.last_line));
        }
        Ok(())
    }

    fn give(&mut self, grid: Grid, last_line: usize) {
        self.tally.add(&grid, last_line);
        self.ready.push(grid);
    }
}
