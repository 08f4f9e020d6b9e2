//! Collects consecutive rows, and groups them into puzzles.

use super::faults::{cut_short, misfit, uneven};
use super::marks::{Mark, Row, SIDES, VOID, count_up, ordinal};
use super::options::Options;
use super::sheet;
use lopper_model::Error;

/// A row that is longer than this is too like a puzzle to be passed over as a title.
const LONGEST_LEAD: usize = 30;

#[derive(Default)]
pub struct Block {
    /// A first row whose length differs from that of the next. If a whole puzzle follows, it is a
    /// count, a number or a date.
    pub lead: Option<Row>,
    rows: Vec<Row>,
    /// How many rows have something in them, and whether any of those has an empty cell too.
    filled: usize,
    is_sheet: bool,
}

fn is_headings(row: &Row) -> bool {
    let marks = || row.marks.iter().copied().filter(|&mark| mark != VOID);
    SIDES.contains(&marks().count()) && count_up(marks())
}

/// Whether the first squares of these rows number them.
fn are_labelled(rows: &[Row], side: usize) -> bool {
    let numbered = |rows: &[Row]| {
        rows.iter().all(|row| row.marks.len() == side + 1)
            && count_up(rows.iter().map(|row| row.marks[0]))
    };
    !rows.is_empty() && rows.len().is_multiple_of(side) && rows.chunks(side).all(numbered)
}

impl Block {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.lead.is_none()
    }

    fn filled(&self) -> impl Iterator<Item = &Row> + Clone {
        self.rows.iter().filter(|row| !row.is_empty())
    }

    pub fn push(&mut self, row: Row) {
        if !row.is_empty() {
            let is_lead = |first: &Row| {
                let is_typed = !first.is_cells && first.marks.len() != row.marks.len();
                is_typed && !is_headings(first) && !(row.is_cells && first.is_spaced)
            };
            if self.filled == 1 && self.lead.is_none() && self.filled().all(is_lead) {
                self.make_lead();
            }
            self.filled += 1;
            self.is_sheet |= row.marks.contains(&VOID);
        }
        self.rows.push(row);
    }

    /// Treats a single short row as the `lead` of whatever comes next.
    pub fn make_lead(&mut self) {
        let is_short = |row: &Row| row.marks.len() <= LONGEST_LEAD && !row.is_small();
        if self.filled == 1 && self.lead.is_none() && self.filled().all(is_short) {
            let at = self.rows.iter().position(|row| !row.is_empty()).unwrap_or(0);
            self.lead = self.rows.drain(..=at).next_back();
            (self.filled, self.is_sheet) = (0, false);
        }
    }

    /// Whether no later row could change how these are read.
    pub fn is_complete(&self) -> bool {
        let Some(first) = self.filled().next() else { return false };
        let (side, has) =
            (first.marks.len(), |digit| first.marks.iter().filter(|&&it| it == digit).count());
        // No row of 16 × 16 has a digit twice.
        if self.filled == 1 && first.is_small() && (b'1'..=b'4').any(|digit| has(digit) > 1) {
            return true;
        }
        let has_labels = || count_up(self.filled().take(side - 1).map(|row| row.marks[0]));
        !self.is_sheet
            && self.filled == side
            && self.filled().all(|row| row.marks.len() == side)
            && SIDES.contains(&side)
            && !is_headings(first)
            && !has_labels()
    }

    /// Whether these rows, if they make puzzles, are worth answering while a pipe is silent.
    pub fn may_be_complete(&self) -> bool {
        let begins_well = self.rows.first().is_some_and(|first| !first.is_empty());
        (begins_well || SIDES.contains(&self.filled)) && !self.filled().all(Row::is_small)
    }

    /// Groups the rows into puzzles. `is_sound` says whether some rows make a puzzle that can be
    /// solved.
    pub fn puzzles(
        &self,
        options: &Options,
        is_sound: &dyn Fn(&[Row]) -> bool,
    ) -> Result<Vec<Vec<Row>>, Error> {
        if self.filled == 0 {
            return Ok(Vec::new());
        } else if self.filled().all(Row::is_small) && self.are_small_puzzles(options)? {
            return Ok(self.filled().map(|row| vec![row.clone()]).collect());
        }
        let rows = self.unlabelled();
        let has_voids = rows.iter().any(|row| !row.is_empty() && row.marks.contains(&VOID));
        let puzzles = if has_voids { sheet::puzzles(rows, is_sound) } else { stacked(rows) };
        // A first row that only lost or gained a square is a likelier fault than a missing row.
        let lead = self.lead.as_ref().filter(|lead| {
            self.filled().next().is_some_and(|row| 2 * lead.marks.len() > row.marks.len())
        });
        puzzles.map_err(|fault| {
            lead.and_then(|it| uneven([it].into_iter().chain(self.filled()))).unwrap_or(fault)
        })
    }

    /// Sixteen lines of sixteen squares, with no digit above 4, could also be one large puzzle.
    fn are_small_puzzles(&self, options: &Options) -> Result<bool, Error> {
        let rows: Vec<&Row> = self.filled().collect();
        let clashes = |at: usize| {
            let (own, column) = (rows[at / 16].marks[at % 16], at % 16);
            (b'1'..=b'4').contains(&own)
                && rows[..at / 16].iter().any(|row| row.marks[column] == own)
        };
        let has_givens =
            || rows.iter().flat_map(|row| &row.marks).any(|it| (b'1'..=b'4').contains(it));
        match options.boxes {
            Some((height, width)) => Ok(height * width == 4),
            None if rows.len() != 16 || (0..256).any(clashes) => Ok(true),
            None if !has_givens() => Ok(false),
            None => {
                let cause = "this could be one puzzle of 16 × 16 or sixteen of 4 × 4";
                Err(Error::Line(
                    rows[0].line,
                    format!("{cause}; say which with --boxes 4x4 or --boxes 2x2"),
                ))
            }
        }
    }

    /// The rows without any row of headings, and without any column that numbers them.
    fn unlabelled(&self) -> Vec<Row> {
        let first: &[Mark] = self.filled().next().map_or(&[], |row| &row.marks);
        let headings = self.filled().next().filter(|row| is_headings(row));
        let named: Vec<Mark> = first.iter().copied().filter(|&mark| mark != VOID).collect();
        let side = if headings.is_some() { named.len() } else { first.len() - 1 };
        let is_body = |row: &&Row| headings.is_none() || row.marks != first;
        let mut body: Vec<Row> = self.filled().filter(is_body).cloned().collect();
        let could_be_squares = headings.is_none()
            && (SIDES.contains(&first.len()) && body.len().is_multiple_of(first.len())
                || body.iter().all(|row| row.marks.last() == Some(&VOID)));
        if SIDES.contains(&side) && are_labelled(&body, side) && !could_be_squares {
            body.iter_mut().for_each(|row| _ = row.marks.remove(0));
            return body;
        }
        let is_no_row =
            side <= 9 && (ordinal(named[0]) == Some(10) || self.is_sheet && named[0] == b'0');
        let is_extra =
            body.len().is_multiple_of(side.max(1)) && !self.filled.is_multiple_of(side.max(1));
        let is_kept = |row: &&Row| is_body(row) || body.is_empty() || !(is_no_row || is_extra);
        self.rows.iter().filter(is_kept).cloned().collect()
    }
}

/// Puzzles that have a sign for each square, one under another.
fn stacked(mut rows: Vec<Row>) -> Result<Vec<Vec<Row>>, Error> {
    rows.retain(|row| !row.is_empty());
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return Ok(Vec::new()) };
    let side = first.marks.len();
    match uneven(rows.iter()) {
        Some(fault) => Err(fault),
        None if !SIDES.contains(&side) => Err(misfit(first)),
        None if !rows.len().is_multiple_of(side) => Err(cut_short(last, rows.len() % side, side)),
        None => Ok(rows.chunks(side).map(Vec::from).collect()),
    }
}
