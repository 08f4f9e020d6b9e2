//! Reads puzzles a line at a time, so that a file may hold any number of them.

use super::block::Block;
use super::boxes::{self, Fit};
use super::faults::{CUT_SHORT, misfit};
use super::line::{self, Content};
use super::lists::List;
use super::marks::Row;
use super::options::Options;
use super::report::Report;
use crate::common::read::table;
use crate::sudoku::grid::{EMPTY, Grid, Symbols};
use lopper_model::batch::CaseReader;
use lopper_model::text::{is_separator, quoted, raw_lines};
use lopper_model::{Error, Instance, Reading};

/// A heading with one of these words stands over a solution.
const SOLUTION: [&str; 5] = ["solution", "solutions", "solved", "answer", "answers"];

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
    report: Report,
    /// The puzzles that are whole, to be taken away.
    ready: Vec<Grid>,
}

impl Reader {
    /// A reader at the start of a file.
    pub(crate) fn new(options: Options) -> Self {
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
                self.report
                    .unread
                    .extend((self.part == Part::Unread && !text.is_empty()).then_some(number));
                return Ok(false);
            }
        };
        self.close()?;
        self.part = part;
        Ok(true)
    }

    fn accept(&mut self, content: Content, text: &str) -> Result<(), Error> {
        let follows_gap = std::mem::take(&mut self.follows_gap);
        match content {
            Content::Gap => self.follows_gap = true,
            Content::Title => {
                self.block.make_lead();
                // What was taken for a title may be a row with a faulty square.
                self.close_for(true).map_err(|fault| match fault {
                    Error::Line(line, cause) if cause.starts_with(CUT_SHORT) => {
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
                    self.report.solutions += rows.extract_if(.., |row| row.is_full()).count();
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

    /// Makes puzzles of the rows so far. `goes_on` says that a title or another puzzle comes next.
    fn close_for(&mut self, goes_on: bool) -> Result<(), Error> {
        let puzzles = self.puzzles()?;
        if let Some(lead) = std::mem::take(&mut self.block).lead {
            if puzzles.is_empty() && !goes_on {
                return Err(misfit(&lead));
            }
            self.report.pass_over(&lead);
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
            Part::Solution if is_full && self.report.has_blanks => self.report.solutions += 1,
            Part::Solution if is_full && !self.options.state => {
                self.held.push(boxes::grid(rows, &self.options)?);
                self.report.last_line = last;
            }
            Part::State if self.options.state => {
                let state = self.played(boxes::grid(rows, &self.options)?)?;
                self.give(state, last);
            }
            Part::State if self.report.count > 0 => {
                self.report.states.extend(rows.iter().map(|row| row.line))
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

    /// Deals with the grids in `held`. Solutions that have no puzzle are taken as puzzles
    /// themselves.
    fn release(&mut self) -> Result<(), Error> {
        let held = std::mem::take(&mut self.held);
        if let Some(puzzle) = held.first().filter(|_| self.options.state) {
            return Err(Error::Line(
                puzzle.line,
                "--state needs a [State] part after this puzzle".into(),
            ));
        } else if self.report.has_blanks {
            self.report.solutions += held.len();
        } else {
            held.into_iter().for_each(|grid| self.give(grid, self.report.last_line));
        }
        Ok(())
    }

    fn give(&mut self, grid: Grid, last_line: usize) {
        self.report.add(&grid, last_line);
        self.ready.push(grid);
    }
}

impl CaseReader for Reader {
    fn line(&mut self, number: usize, raw: &str) -> Result<(), Error> {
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
                None => return self.accept(line::content(number, raw)?, raw),
            },
        };
        if !list.add(raw)? {
            self.list = Some(list);
            return Ok(());
        }
        list.items()?.try_for_each(|item| {
            let Some(key) = item.key else {
                return self.accept(line::content(item.line, &item.cells)?, &item.cells);
            };
            // Under a key, anything short of a puzzle is some other fact about it.
            let is_row = table::says(&key, &["row"]) && item.cells.contains(',');
            let content = line::content(item.line, &item.cells);
            if !is_row {
                self.accept(Content::Title, &key)?;
            }
            match content {
                Ok(Content::Wholes(_)) => self.accept(content?, ""),
                _ if is_row
                    || table::says(&key, &["puzzle", "board"]) && item.cells.len() >= 16 =>
                {
                    self.accept(content?, "")
                }
                _ => Ok(()),
            }
        })
    }

    fn pause(&mut self) -> Result<(), Error> {
        let is_whole =
            self.block.may_be_complete() && self.puzzles().is_ok_and(|it| !it.is_empty());
        if is_whole { self.close() } else { Ok(()) }
    }

    fn end(&mut self) -> Result<(), Error> {
        self.list.as_ref().map_or(Ok(()), |list| Err(list.never_closed()))?;
        self.close()?;
        self.release()?;
        if self.report.count == 0 {
            Err(Error::Input("there is no puzzle in it".into()))
        } else {
            Ok(())
        }
    }

    fn waiting(&self) -> usize {
        self.ready.len()
    }

    fn take(&mut self) -> Vec<Box<dyn Instance>> {
        self.ready.drain(..).map(|grid| Box::new(grid) as _).collect()
    }

    fn how(&self) -> String {
        self.report.how()
    }

    fn warnings(&self) -> Vec<String> {
        self.report.warnings()
    }
}
