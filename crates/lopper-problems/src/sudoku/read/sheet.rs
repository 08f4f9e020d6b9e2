//! Finds the puzzles where blanks are empty cells or dashes. An empty row or column may then be
//! part of a puzzle, or only a margin or a rule.

use super::faults::{cut_short, misfit, uneven};
use super::marks::{BLANK, Row, SIDES, VOID, ordinal};
use lopper_model::Error;

type Puzzle = Vec<Row>;

struct Sheet<'a> {
    rows: Vec<Row>,
    side: usize,
    /// Each choice of columns that holds every square that is written.
    columns: Vec<Vec<usize>>,
    is_sound: &'a dyn Fn(&[Row]) -> bool,
}

/// Finds the puzzles among some rows, at least one of which is not empty.
pub fn puzzles(
    mut rows: Vec<Row>,
    is_sound: &dyn Fn(&[Row]) -> bool,
) -> Result<Vec<Puzzle>, Error> {
    let filled: Vec<Row> = rows.iter().filter(|row| !row.is_empty()).cloned().collect();
    let marks = || filled.iter().flat_map(|row| &row.marks).copied();
    let is_cells = filled.iter().any(|row| row.is_cells);
    // Some programs leave out the empty cells at the end of each row.
    let is_trimmed = is_cells
        && filled.iter().all(|row| row.marks.last() != Some(&VOID))
        && !marks().any(|mark| mark == BLANK || mark == b'0');
    if let Some(fault) = uneven(filled.iter()).filter(|_| !is_trimmed) {
        return Err(fault);
    }
    let width = filled.iter().map(|row| row.marks.len()).max().unwrap_or(0);
    let is_row =
        |row: &Row| !row.is_empty() || row.is_cells == is_cells && row.marks.len() == width;
    rows.retain(is_row);
    let is_used = |&column: &usize| {
        filled.iter().any(|row| row.marks.get(column).is_some_and(|&it| it != VOID))
    };
    let used: Vec<usize> = (0..width).filter(is_used).collect();
    let (left, span) = (used[0], used[used.len() - 1] + 1 - used[0]);
    let highest = marks().filter(|&mark| mark < b'A').filter_map(ordinal).max().unwrap_or(0);

    let likeliest = [if width == 9 { 9 } else { span }, span, used.len(), 9, width];
    let mut fault = None;
    for side in likeliest.into_iter().chain(SIDES).filter(|side| SIDES.contains(side)) {
        let starts =
            (left + span).saturating_sub(side)..(left + 1).min((width + 1).saturating_sub(side));
        let mut columns: Vec<Vec<usize>> =
            starts.map(|start| (start..start + side).collect()).collect();
        columns.extend((used.len() == side && span > side).then(|| used.clone()));
        if side == width || is_cells && side >= highest && !columns.is_empty() {
            match (Sheet { rows: rows.clone(), side, columns, is_sound }).puzzles() {
                Ok(puzzles) => return Ok(puzzles),
                Err(own) => fault = fault.or(Some(own)),
            }
            // A smaller puzzle would hide that this one is faulty.
            if side == 9 && highest > 6 && (width == 9 && filled.len() != 8 || span == 9) {
                break;
            }
        }
    }
    Err(fault.unwrap_or_else(|| misfit(&filled[0])))
}

impl Sheet<'_> {
    /// Splits the rows into puzzles, in the way that leaves the fewest without a solution.
    fn puzzles(&self) -> Result<Vec<Puzzle>, Error> {
        let all: Vec<&Row> = self.rows.iter().collect();
        let filled: Vec<&Row> = self.rows.iter().filter(|row| !row.is_empty()).collect();
        let in_turn = |rows: &[&Row]| {
            let is_even = rows.len().is_multiple_of(self.side);
            let puzzles =
                rows.chunks(self.side).filter(|rows| !rows.iter().all(|row| row.is_empty()));
            is_even.then(|| puzzles.map(|rows| self.place(&[rows])).collect::<Result<Vec<_>, _>>())
        };
        if let Some(only) = [&filled, &all].into_iter().find(|rows| rows.len() == self.side) {
            return Ok(vec![self.place(&[only])?]);
        }
        let spaced = self.spaced(&all);
        let is_stacked = filled.len() > self.side;
        let is_gap = |at: usize| at % (self.side + 1) == self.side;
        let has_gaps = all.iter().enumerate().all(|(at, row)| !is_gap(at) || row.is_empty());
        let parted: Vec<&Row> =
            all.iter().enumerate().filter(|it| !is_gap(it.0)).map(|it| *it.1).collect();
        let others = [(&filled, true), (&parted, is_stacked && has_gaps), (&all, is_stacked)];
        let others = others.into_iter().filter(|it| it.1).filter_map(|it| in_turn(it.0)?.ok());
        let mut ways: Vec<Vec<Puzzle>> = spaced.iter().cloned().chain(others).collect();
        ways.dedup();
        if ways.len() == 1 && spaced.is_ok() {
            return spaced;
        }
        // A way that makes nonsense of most puzzles is no better than none.
        let faults = |way: &[Puzzle]| way.iter().filter(|rows| !(self.is_sound)(rows)).count();
        let best = ways.into_iter().map(|way| (faults(&way), way)).min_by_key(|it| it.0);
        best.filter(|(faults, way)| 2 * faults < way.len()).map_or(spaced, |it| Ok(it.1))
    }

    /// Puzzles with any number of empty rows between them.
    fn spaced(&self, mut rest: &[&Row]) -> Result<Vec<Puzzle>, Error> {
        let mut puzzles = Vec::new();
        while let Some(first) = rest.iter().position(|row| !row.is_empty()) {
            let reach = &rest[first..rest.len().min(first + self.side)];
            let height = reach.iter().rposition(|row| !row.is_empty()).map_or(1, |last| last + 1);
            let starts = (first + height).saturating_sub(self.side)..=first;
            let windows: Vec<&[&Row]> =
                starts.filter_map(|at| rest.get(at..at + self.side)).collect();
            if windows.is_empty() || 2 * height <= self.side {
                return Err(cut_short(reach[height - 1], height, self.side));
            }
            let puzzle = self.place(&windows)?;
            let last = puzzle[self.side - 1].line;
            let below = rest[first + height..].iter().take(self.side - height);
            rest = &rest[first + height + below.take_while(|row| row.line <= last).count()..];
            puzzles.push(puzzle);
        }
        Ok(puzzles)
    }

    /// The one place, among these rows and the columns, where the puzzle can be.
    fn place(&self, windows: &[&[&Row]]) -> Result<Puzzle, Error> {
        let cut = |row: &Row, columns: &[usize]| {
            let marks = columns.iter().map(|&at| row.marks.get(at).copied().unwrap_or(VOID));
            Row { marks: marks.collect(), ..*row }
        };
        let mut places: Vec<Puzzle> = windows
            .iter()
            .flat_map(|rows| {
                self.columns
                    .iter()
                    .map(|columns| rows.iter().map(|row| cut(row, columns)).collect())
            })
            .collect();
        if places.len() > 1 {
            places.retain(|rows| (self.is_sound)(rows));
        }
        let first = windows[0].iter().find(|row| !row.is_empty()).map_or(0, |row| row.line);
        places.pop().filter(|_| places.is_empty()).ok_or_else(|| {
            let cause = "the empty rows or columns round this puzzle hide where it begins";
            Error::Line(first, format!("{cause}; write . in each corner that has no digit"))
        })
    }
}
