//! Reads a board as it is typed, drawn in a box, saved from a sheet or pasted from a program.
//!
//! A board has each tile once, so a wrong guess at its layout seldom passes for another board.

use super::puzzle::{Puzzle, blank_first_goal, usual_goal, written};
use crate::common::grid::Grid;
use crate::common::read::number::{looks_numeric, whole};
use crate::common::read::squares::{Strip, is_barred, is_rule};
use crate::common::read::table::{Row, says};
use crate::common::read::{after_title, brackets, dialects};
use lopper_model::Error;
use lopper_model::input::{Fault, Input, TEXT, dimensions, size};
use lopper_model::text::{counted, joined, lines, quoted, raw_lines};
use lopper_model::{Reading, within};

const MOST_SQUARES: usize = 100;
const MOST_MOVES: usize = 10_000;
/// A longer text holds no board that is within the limit, however it is drawn.
const MOST_BYTES: usize = 1_000_000;

/// What may stand for the blank, besides 0, an empty cell and any run of `_`, `.`, `-` or `*`.
const BLANKS: [&str; 14] =
    ["x", "b", "e", "blank", "empty", "none", "null", "nan", "-1", "?", "·", "□", "–", "—"];

/// The words that say which board of a file is the goal.
const GOALS: [&str; 4] = ["goal", "target", "final", "end"];

/// A board with its shape.
struct Layout {
    grid: Grid,
    tiles: Vec<u8>,
    /// Whether nothing says what its shape is, but that it stands on one line.
    is_flat: bool,
}

/// Reads the board, and any goal, shape and limit that are given with it.
pub(super) fn read(input: &Input) -> Result<Reading<Puzzle, Fault>, Fault> {
    let shape = input.optional("size", |text| {
        let (rows, columns) = size(text).map(|side| (side, side)).or_else(|_| dimensions(text))?;
        within(rows.saturating_mul(columns), MOST_SQUARES, "squares")?;
        Ok(Grid { rows, columns })
    })?;
    let most_moves = input.optional("max-moves", |it| within(size(it)?, MOST_MOVES, "moves"))?;
    let boards = |text: &str| {
        let [start, goal] = sections(text)?;
        let start = start.layout(shape)?;
        let goal = (!goal.rows.is_empty()).then(|| goal.layout(Some(start.grid))).transpose()?;
        Ok((start, goal.map(|goal| goal.tiles)))
    };
    // A # begins a comment, unless the board has no other blank.
    let (start, in_file) = input.read(TEXT, |text| {
        boards(text).or_else(|error: Error| boards(&text.replace('#', "_")).map_err(|_| error))
    })?;
    let Layout { grid, tiles, is_flat } = start;
    let asked = input.optional("goal", |text| match text.trim() {
        "blank-last" => Ok(usual_goal(grid.squares())),
        "blank-first" => Ok(blank_first_goal(grid.squares())),
        _ if !text.contains(|it: char| it.is_ascii_digit() || it == '_') => Err(Error::Input(format!(
            "expected blank-first, blank-last or a board such as \"1 2 3 8 _ 4 7 6 5\", but found {}",
            quoted(text)
        ))),
        _ => Ok(sections(text)?[0].layout(Some(grid))?.tiles),
    })?;
    let goal = asked.or(in_file).unwrap_or_else(|| usual_goal(grid.squares()));
    let most_moves = most_moves.map(|most| most as u16);
    let puzzle = Puzzle { grid, start: tiles, goal, most_moves };

    let (rows, columns) = (counted(grid.rows, "row"), counted(grid.columns, "column"));
    let goal = match puzzle.goal == usual_goal(grid.squares()) {
        true => String::new(),
        false => format!(", with the goal {}", written(&puzzle.goal, grid, " / ")),
    };
    let is_in_doubt = is_flat && (2..grid.columns).any(|it| grid.columns.is_multiple_of(it));
    let doubt = "the board is on one line, so it is read as one row; for another shape give --size ROWSxCOLUMNS";
    let warnings = Fault::each(TEXT, is_in_doubt.then(|| doubt.into()));
    Ok(Reading { value: puzzle, how: format!("a board of {rows} and {columns}{goal}"), warnings })
}

/// The number on a square, which is 0 for the blank.
fn number(cell: &str) -> Option<usize> {
    let cell = cell.trim_matches(['\'', '[', ']', '(', ')']).trim();
    let is_blank = cell.chars().all(|it| "_.-".contains(it))
        || BLANKS.iter().any(|mark| cell.eq_ignore_ascii_case(mark));
    if is_blank { Some(0) } else { whole(cell) }
}

/// The lines of one board.
#[derive(Default)]
struct Section {
    /// Every cell of these has a [`number`].
    rows: Vec<Row>,
    /// The last line of words above it.
    title: Option<Row>,
}

/// The cells of each line, without frames and comments.
fn rows(text: &str) -> Result<Vec<Row>, Error> {
    within(text.len(), MOST_BYTES, "bytes in a board")?;
    // Here a star or an underscore is the blank, and never part of a number.
    let bare = |line: &str| {
        let line = line.split('#').next().unwrap_or_default().replace('*', "_");
        let is_run = line.trim().chars().all(|it| it.is_ascii_digit() || it == '_');
        if is_run && line.matches('_').count() == 1 { line.replace('_', "0") } else { line }
    };
    let text = dialects::plain(&joined(raw_lines(text).map(bare), "\n"), true)?;
    if lines(&text).any(|line| brackets::begins_a_list(line.text)) {
        return brackets::rows(&text);
    }
    let is_barred = is_barred(&text);
    let is_drawn = |line: &str| is_rule(line) || lines(line).next().is_none();
    let kept = raw_lines(&text).zip(1..).filter(|(line, _)| !is_drawn(line));
    let row = |(text, line)| Row { line, cells: Strip::new(line, text, is_barred).cells };
    Ok(kept
        .flat_map(|(text, line)| parts(text).into_iter().map(move |it| (it, line)))
        .map(row)
        .collect())
}

/// The rows of a line such as `1 2 3 / 4 5 _` or `1 2 3; 4 5 _`. Any other line is one row.
fn parts(line: &str) -> Vec<&str> {
    let width =
        |part: &str| Strip::new(0, part, false).cells.iter().filter(|it| !it.is_empty()).count();
    let by = |mark: char| {
        let parts = Vec::from_iter(line.split(mark).filter(|part| width(part) > 0));
        let are_rows = parts.len() > 1 && parts.iter().all(|part| mark == '/' || width(part) > 1);
        (are_rows && !line.contains(char::is_alphabetic)).then_some(parts)
    };
    ['/', ';', ','].into_iter().find_map(by).unwrap_or_else(|| vec![line])
}

/// The start and the goal, which has no rows unless a label announces it.
fn sections(text: &str) -> Result<[Section; 2], Error> {
    let (mut sections, mut is_goal) = (<[Section; 2]>::default(), false);
    for mut row in rows(text)? {
        if let Some(end) = row.cells.iter().rposition(|cell| number(cell).is_none()) {
            let (label, after) = row.cells.split_at(end + 1);
            let is_label = label[end].ends_with([':', '=']);
            let numbers = row.filled().filter(|cell| looks_numeric(cell)).count();
            // A line that is mostly numbers is a mistyped row, and no title.
            if !is_label && numbers > 1 && 2 * numbers > row.filled().count() {
                return Err(row.fault(format!(
                    "{} is neither a tile's number nor a blank such as _ or 0",
                    quoted(&label[end])
                )));
            }
            is_goal = says(&label.join(" "), &GOALS) || is_goal && sections[1].rows.is_empty();
            if !is_label || after.iter().filter(|cell| !cell.is_empty()).count() < 2 {
                let section = &mut sections[usize::from(is_goal)];
                section.title =
                    if section.rows.is_empty() { Some(row) } else { section.title.take() };
                continue;
            }
            row.cells.drain(..=end);
        }
        sections[usize::from(is_goal)].rows.push(row);
    }
    // A title may speak of the goal above the only board.
    if sections[0].rows.is_empty() {
        sections.swap(0, 1);
    }
    Ok(sections)
}

impl Section {
    /// The board, which must have the shape `wanted` if that is given.
    fn layout(&self, wanted: Option<Grid>) -> Result<Layout, Error> {
        let Some((first, rest)) = self.rows.split_first() else {
            return Err(Error::Input("there is no board in it".into()));
        };
        let whole_text = layout(&self.rows, wanted).or_else(|error| {
            let unindexed = without_indices(&self.rows).and_then(|rows| layout(&rows, wanted).ok());
            unindexed.ok_or_else(|| second_board(&self.rows).unwrap_or(error))
        });
        let announced = match Vec::from_iter(first.filled().map(whole))[..] {
            [Some(side)] => Some(Grid { rows: side, columns: side }),
            [Some(rows), Some(columns)] => Some(Grid { rows, columns }),
            _ => None,
        };
        // A first line that is narrower than the rest can only be their size.
        let is_narrow = rest.iter().any(|row| row.filled().count() > first.filled().count() + 1);
        match announced.filter(|_| whole_text.is_err() && !rest.is_empty()) {
            Some(grid) => layout(rest, wanted.or(Some(grid).filter(|_| rest.len() == 1)))
                .and_then(|own| {
                    match own.grid.squares() == grid.rows.saturating_mul(grid.columns)
                        || first.filled().count() == 1 && own.grid.squares() == grid.rows + 1
                    {
                        true => Ok(own),
                        false => Err(first.fault("this is not the size of the board after it")),
                    }
                })
                .or_else(|error| if is_narrow { Err(error) } else { whole_text }),
            None => whole_text,
        }
        .map_err(|error| after_title(self.title.as_ref(), error))
    }
}

/// The rows without the numbers from 0 that pandas writes over the columns and beside the rows.
fn without_indices(rows: &[Row]) -> Option<Vec<Row>> {
    let (headings, rest) = rows.split_first()?;
    let columns = headings.filled().count();
    let is_indexed = rest.iter().zip(0..).all(|(row, index)| {
        whole(row.get(0)) == Some(index) && row.filled().count() + 1 > columns.max(1)
    });
    let is_wider = rest.iter().any(|row| row.filled().count() > columns);
    let own = |row: &Row| Row {
        line: row.line,
        cells: row.cells[usize::from(is_indexed && is_wider)..].into(),
    };
    let are_indices = headings.filled().map(whole).eq((0..columns).map(Some));
    (are_indices && rest.len() > 1).then(|| rest.iter().map(own).collect())
}

/// An error that says what to do, if the rows are two whole boards.
fn second_board(rows: &[Row]) -> Option<Error> {
    let (start, goal) = rows.split_at(rows.len() / 2);
    let is_board = |rows: &[Row]| !rows.is_empty() && layout(rows, None).is_ok();
    let cause = "a second board begins here; if it is the goal, write \"Goal:\" above it";
    (is_board(start) && is_board(goal)).then(|| goal[0].fault(cause))
}

/// The boards of an answer that shows one after each move, if the text is such an answer.
pub(super) fn boards(text: &str, grid: Grid) -> Option<Vec<Vec<u8>>> {
    let mut rows = rows(text).ok()?;
    for row in &mut rows {
        let label = row.cells.iter().rposition(|cell| number(cell).is_none());
        let is_title = label.is_some_and(|end| !row.cells[end].ends_with([':', '=']));
        row.cells.drain(..if is_title { row.cells.len() } else { label.map_or(0, |end| end + 1) });
    }
    // What is left of a title, or the number of a step, is shorter than a row of the board.
    rows.retain(|row| row.cells.len() >= grid.columns || row.text().len() >= grid.columns);
    let is_flat = numbers(&rows).first()?.1.len() == grid.squares();
    let board = |rows: &[Row]| layout(rows, Some(grid)).ok().map(|layout| layout.tiles);
    rows.chunks(if is_flat { 1 } else { grid.rows }).map(board).collect()
}

/// The numbers of each row, with its line.
fn numbers(rows: &[Row]) -> Vec<(usize, Vec<usize>)> {
    // A board of up to ten squares may be written with no spaces, as in 12345678_.
    let is_run = |row: &Row| row.filled().count() == 1 && row.text().chars().count() > 1;
    let are_runs = rows.iter().all(is_run);
    let has_blank = rows.iter().flat_map(Row::filled).any(|cell| number(cell) == Some(0));
    let indent = |row: &Row| row.cells.iter().take_while(|cell| cell.is_empty()).count();
    let margin = rows.iter().map(indent).min().unwrap_or(0);
    let width = rows.iter().map(|row| row.filled().count()).max().unwrap_or(0);
    let own = |row: &Row| match () {
        () if are_runs => row.text().chars().filter_map(|it| number(&it.to_string())).collect(),
        () if has_blank => row.filled().filter_map(number).collect(),
        // With no mark, the blank is an empty cell.
        () if rows.len() == 1 => {
            row.cells.iter().take(width + 1).filter_map(|it| number(it)).collect()
        }
        () => row.cells.iter().skip(margin).take(width).filter_map(|it| number(it)).collect(),
    };
    rows.iter().map(|row| (row.line, own(row))).collect()
}

fn layout(rows: &[Row], wanted: Option<Grid>) -> Result<Layout, Error> {
    let (rows_line, rows) = (rows[0].line, numbers(rows));

    let usual = |width: &usize| rows.iter().filter(|(_, row)| row.len() == *width).count();
    let squares = within(rows.iter().map(|(_, row)| row.len()).sum(), MOST_SQUARES, "squares")?;
    let columns =
        rows.iter().map(|(_, row)| row.len()).max_by_key(|it| (usual(it), *it)).unwrap_or(0);
    if let Some((line, row)) = rows.iter().find(|(_, row)| row.len() != columns) {
        let lacks_blank = row.len() + 1 == columns && rows.iter().all(|(_, row)| !row.contains(&0));
        let advice = if lacks_blank { "; write _ or 0 for the blank" } else { "" };
        let own = counted(row.len(), "square");
        return Err(Error::Line(
            *line,
            format!("this row has {own}, but another has {columns}{advice}"),
        ));
    }
    let mut lines_of = vec![None; squares];
    let has_blank = rows.iter().any(|(_, row)| row.contains(&0));
    for (line, tile) in rows.iter().flat_map(|(line, row)| row.iter().map(move |&it| (*line, it))) {
        let cause = match lines_of.get_mut(tile).map(|seen| seen.replace(line)) {
            Some(None) => continue,
            _ if !has_blank => "the board has no blank; write _ or 0 for it".into(),
            Some(Some(first)) if tile == 0 => {
                format!("this is a second blank; the first is on line {first}")
            }
            Some(Some(first)) => format!("tile {tile} is here again; it is first on line {first}"),
            None => format!(
                "there is no tile {tile} on a board of {}, whose tiles end at {}",
                counted(squares, "square"),
                squares - 1
            ),
        };
        return Err(Error::Line(line, cause));
    }
    let (own, side) = (Grid { rows: rows.len(), columns }, squares.isqrt());
    let is_a_line = own.rows == 1 || own.columns == 1;
    let grid = match wanted {
        Some(grid) if grid == own || is_a_line && grid.squares() == squares => grid,
        Some(Grid { rows, columns }) => {
            let found =
                format!("{} of {}", counted(own.rows, "row"), counted(own.columns, "square"));
            let cause = format!("expected a board of {rows}x{columns}, but found {found}");
            return Err(Error::Line(rows_line, cause));
        }
        None if is_a_line && side > 2 && side * side == squares => {
            Grid { rows: side, columns: side }
        }
        None => own,
    };
    let tiles = rows.iter().flat_map(|(_, row)| row).map(|&tile| tile as u8).collect();
    Ok(Layout { grid, tiles, is_flat: wanted.is_none() && grid.rows == 1 })
}
