//! Reads puzzles a line at a time, so that a file may hold any number of them.

use super::grid::{EMPTY, Grid, Symbols};
use lopper_view::Error;
use lopper_view::text::{Line, counted, is_separator, quoted, raw_lines};

const SIDES: [usize; 4] = [4, 9, 16, 25];

/// A square as it is written: `BLANK`, a number from 10 to 25, or a character in upper case.
type Mark = u8;
const BLANK: Mark = 0;

/// The most text that may stand between a bracket and its fellow.
const LONGEST_LIST: usize = 64 << 20;

/// Takes lines, and gives each puzzle when it is whole.
#[derive(Default)]
pub struct Reader {
    /// The rows of the puzzle under way, each with its line.
    rows: Vec<(usize, Vec<Mark>)>,
    /// Whether its squares have spaces or commas between them.
    is_spaced: bool,
    /// Whether it is from a spreadsheet whose blanks are empty cells. Empty rows then count.
    has_empty_cells: bool,
    /// Empty rows of cells just before it.
    empty_rows: usize,
    /// A JSON list that is still open: its first line, its text so far, and its depth.
    list: Option<(usize, String, usize)>,
    /// The puzzles that are whole, to be taken away.
    pub ready: Vec<Grid>,
}

fn is_rule(character: char) -> bool {
    "|+-=!:'[]{}".contains(character) || ('─'..='╿').contains(&character)
}

fn mark(character: char) -> Option<Mark> {
    match character {
        '.' | '_' | '*' | '?' | '·' => Some(BLANK),
        _ => character.is_ascii_alphanumeric().then(|| character.to_ascii_uppercase() as u8),
    }
}

/// A field that is just one square.
fn square(field: &str) -> Option<Mark> {
    let mut characters = field.chars();
    match (characters.next(), characters.next()) {
        (None, _) => Some(BLANK),
        (Some(only), None) => mark(only),
        _ => field.parse().ok().filter(|number| (10..=25).contains(number)),
    }
}

/// The cells of a spreadsheet's row, if some are empty.
fn cells(raw: &str) -> Option<Vec<Mark>> {
    let delimiter = [',', ';', '\t'].into_iter().find(|&delimiter| raw.contains(delimiter))?;
    let mut cells: Vec<&str> =
        raw.split(delimiter).map(|cell| cell.trim_matches(is_separator)).collect();
    // Some programs end every cell with the delimiter, the last one too.
    if SIDES.contains(&(cells.len() - 1)) && cells.last() == Some(&"") {
        cells.pop();
    }
    let fits = SIDES.contains(&cells.len()) && cells.contains(&"");
    fits.then(|| cells.into_iter().map(square).collect()).flatten()
}

fn is_whole(length: usize) -> bool {
    [81, 256, 625].contains(&length)
}

impl Reader {
    /// All the puzzles of a text.
    ///
    /// # Errors
    /// If it has anything else but titles and comments, or no puzzle.
    pub fn all(text: &str) -> Result<Vec<Grid>, Error> {
        let mut reader = Self::default();
        raw_lines(text).zip(1..).try_for_each(|(raw, number)| reader.line(number, raw))?;
        reader.end()?;
        if reader.ready.is_empty() { Err(Self::no_puzzle()) } else { Ok(reader.ready) }
    }

    /// What to say of a file that has none.
    pub fn no_puzzle() -> Error {
        Error::Input("there is no puzzle in it".into())
    }

    /// Takes the next line.
    ///
    /// # Errors
    /// If it is no part of a puzzle, nor a title or a comment.
    pub fn line(&mut self, number: usize, raw: &str) -> Result<(), Error> {
        // Large files are nearly all like this.
        let is_plain = |bytes: &[u8]| {
            bytes.iter().fold(true, |all, byte| all & matches!(byte, b'.' | b'0'..=b'9'))
        };
        if let Some((squares, [] | [b',', ..])) = raw.as_bytes().split_at_checked(81)
            && is_plain(squares)
            && (raw.len() == 81 || squares.iter().any(|&byte| byte <= b'0'))
            && self.rows.is_empty()
            && self.list.is_none()
        {
            let digits = squares.iter().map(|byte| byte.saturating_sub(b'0')).collect();
            self.ready.push(Grid {
                order: 3,
                digits,
                symbols: Symbols::Run(Symbols::FROM_ONE),
                line: number,
            });
            return Ok(());
        }
        let raw = raw.split('#').next().unwrap_or_default();
        if self.list.is_none() && !raw.contains('[') {
            return self.row(number, raw, false);
        }
        let (first, mut text, depth) = self.list.take().unwrap_or((number, String::new(), 0));
        // A name may stand before the list, as in `board = [`.
        text += if depth == 0 { &raw[raw.find('[').unwrap_or(0)..] } else { raw };
        text.push(' ');
        match (depth + raw.matches('[').count()).saturating_sub(raw.matches(']').count()) {
            0 => return self.row(first, &text, true),
            _ if text.len() > LONGEST_LIST => {
                return Err(Error::Line(first, "this list is longer than 64 MiB".into()));
            }
            depth => self.list = Some((first, text, depth)),
        }
        Ok(())
    }

    /// Hears that there are no more lines.
    ///
    /// # Errors
    /// If the last puzzle is not whole.
    pub fn end(&mut self) -> Result<(), Error> {
        match &self.list {
            Some((first, ..)) => Err(Error::Line(*first, "this [ is never closed".into())),
            None => self.close(),
        }
    }

    fn row(&mut self, number: usize, raw: &str, is_list: bool) -> Result<(), Error> {
        let line = Line { number, text: raw.trim_matches(is_separator) };
        if let Some(marks) = cells(raw) {
            if line.text.is_empty() && !self.has_empty_cells {
                self.empty_rows += 1;
                return Ok(());
            } else if self.rows.is_empty() {
                self.rows =
                    vec![(number, vec![BLANK; marks.len()]); self.empty_rows.min(marks.len() - 1)];
            }
            (self.is_spaced, self.has_empty_cells) = (true, true);
            return self.add(line, marks);
        }
        self.empty_rows = 0;
        let fields: Vec<&str> = line
            .text
            .split(|it| is_separator(it) || is_rule(it))
            .filter(|it| !it.is_empty())
            .collect();
        // A rule has no digit, though it may have stars or dots at its corners.
        let is_ruled = line.text.contains("---") && !line.text.contains(char::is_alphanumeric);
        if fields.is_empty() || is_ruled || line.text.starts_with("```") {
            return Ok(());
        }
        let written = |text: &str| text.chars().map(mark).collect::<Option<Vec<Mark>>>();
        let mut wholes: Vec<Vec<Mark>> =
            fields.iter().filter_map(|it| written(it)).filter(|it| is_whole(it.len())).collect();
        if !wholes.is_empty() {
            // Beside a puzzle, a table may have its solution, its rating and more.
            if !is_list {
                wholes.sort_by_key(|marks| marks.iter().filter(|&&mark| mark > b'0').count());
                wholes.truncate(1);
            }
            return wholes.into_iter().try_for_each(|marks| self.add(line, marks));
        }
        let is_large =
            fields.len() >= 16 && (SIDES.contains(&fields.len()) || is_whole(fields.len()));
        let apart = is_large
            .then(|| fields.iter().map(|it| square(it)).collect::<Option<Vec<Mark>>>())
            .flatten();
        self.is_spaced |= apart.is_some();
        let marks = apart.or_else(|| written(&fields.concat()));

        let plain =
            line.text.chars().filter(|&it| it.is_ascii_digit() || mark(it) == Some(BLANK)).count();
        let letters = line.text.chars().filter(|it| it.is_alphabetic()).count();
        let has_capitals_alone = fields.iter().all(|it| it.len() == 1)
            || !line.text.contains(' ')
            || line.text.contains(['.', '_', '|']);
        let is_row = marks.as_ref().is_some_and(|marks| match marks.len() {
            4 | 9 | 81 => marks.iter().all(|&mark| mark <= b'9' || mark == b'X'),
            16 | 25 | 256 | 625 => has_capitals_alone || letters <= plain,
            _ => false,
        });
        match marks {
            _ if !is_row && line.has_word() && letters >= plain.min(4) && plain < 16 => {
                self.close()
            }
            Some(marks) => self.add(line, marks),
            None => {
                let stray =
                    fields.concat().chars().find(|&it| mark(it).is_none()).unwrap_or_default();
                Err(line.fault(format!(
                    "{} is neither a digit nor a blank (. 0 _ *)",
                    quoted(&stray.to_string())
                )))
            }
        }
    }

    fn add(&mut self, line: Line, marks: Vec<Mark>) -> Result<(), Error> {
        let (length, width) = (marks.len(), self.rows.first().map(|(_, first)| first.len()));
        if width.is_some_and(|width| width != length) {
            // A title may pass for a row of letters, until the puzzle under it shows otherwise.
            if matches!(&self.rows[..], [(_, only)] if only.iter().filter(|&&mark| mark >= b'A').count() > 13)
            {
                self.rows.clear();
            } else if !is_whole(length) {
                let (own, first) = (counted(length, "square"), width.unwrap_or(0));
                return Err(line.fault(format!("this row has {own}, but the first has {first}")));
            }
            self.close()?;
        }
        if !SIDES.contains(&length) && !is_whole(length) {
            let own = counted(length, "square");
            return Err(line.fault(format!(
                "it has {own}, but a row has 4, 9, 16 or 25, and a whole puzzle 16, 81, 256 or 625"
            )));
        }
        self.rows.push((line.number, marks));
        if is_whole(length) || self.rows.len() == length { self.close() } else { Ok(()) }
    }

    /// Makes a puzzle of the rows so far.
    fn close(&mut self) -> Result<(), Error> {
        let (rows, is_spaced) =
            (std::mem::take(&mut self.rows), std::mem::take(&mut self.is_spaced));
        (self.has_empty_cells, self.empty_rows) = (false, 0);
        let Some((last, width)) = rows.last().map(|(line, marks)| (*line, marks.len())) else {
            return Ok(());
        };
        // A line of 16 is a whole puzzle of 4 × 4, if nothing shows that it is a row of a larger one.
        let highest = rows.iter().flat_map(|(_, marks)| marks).map(|&mark| match mark {
            BLANK | b'0' | b'X' => 0,
            b'1'..=b'4' => 4,
            _ => 16,
        });
        if width == 16 && (highest.max(), rows.len()) != (Some(0), 16) && rows.iter().all(is_small)
        {
            return rows
                .chunks(1)
                .try_for_each(|row| grid(row, false).map(|grid| self.ready.push(grid)));
        } else if rows.len() < width && !is_whole(width) {
            return Err(Error::Line(
                last,
                format!("the puzzle ends after {} of {width}", counted(rows.len(), "row")),
            ));
        }
        self.ready.push(grid(&rows, is_spaced)?);
        Ok(())
    }
}

fn is_small((_, marks): &(usize, Vec<Mark>)) -> bool {
    marks.iter().all(|mark| matches!(*mark, BLANK | b'0'..=b'4' | b'X'))
}

/// Which symbols a puzzle uses. 0 is a blank unless other marks are, or it has too few to be one.
fn symbols(marks: &[Mark], side: usize, is_spaced: bool) -> Symbols {
    let count = |wanted: &dyn Fn(Mark) -> bool| marks.iter().filter(|&&mark| wanted(mark)).count();
    let letters = count(&|mark| mark >= b'A' && (mark != b'X' || side == 25));
    let (zeros, highest) = (count(&|mark| mark == b'0'), Symbols::FROM_ONE[side - 1]);
    match () {
        () if side <= 9 => Symbols::Run(Symbols::FROM_ONE),
        () if letters == 0 && is_spaced => Symbols::Numbers,
        () if letters > 0 && count(&|mark| (b'1'..=b'9').contains(&mark)) == 0 => {
            Symbols::Run(Symbols::FROM_A)
        }
        () if (1..=side).contains(&zeros) && !marks.contains(&highest) => {
            Symbols::Run(Symbols::FROM_ZERO)
        }
        () => Symbols::Run(Symbols::FROM_ONE),
    }
}

fn grid(rows: &[(usize, Vec<Mark>)], is_spaced: bool) -> Result<Grid, Error> {
    let marks: Vec<Mark> = rows.iter().flat_map(|(_, marks)| marks).copied().collect();
    let side = marks.len().isqrt();
    let symbols = symbols(&marks, side, is_spaced);
    let digit = |(place, &mark): (usize, &Mark)| {
        let digit = match symbols {
            Symbols::Run(run) => {
                run[..side].iter().position(|&own| own == mark).map(|place| place as u8 + 1)
            }
            Symbols::Numbers => Some(if mark.is_ascii_digit() { mark - b'0' } else { mark })
                .filter(|&it| usize::from(it) <= side),
        };
        digit.or(matches!(mark, BLANK | b'0' | b'X').then_some(EMPTY)).ok_or_else(|| {
            let cause = match mark {
                b'A'.. => format!("\"{}\" is no symbol of this", char::from(mark)),
                b'0'.. => format!("{} is too large for a", char::from(mark)),
                _ => format!("{mark} is no symbol of this"),
            };
            Error::Line(rows[place / rows[0].1.len()].0, format!("{cause} {side} × {side} puzzle"))
        })
    };
    let digits = marks.iter().enumerate().map(digit).collect::<Result<_, _>>()?;
    Ok(Grid { order: side.isqrt(), digits, symbols, line: rows[0].0 })
}
