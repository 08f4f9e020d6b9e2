//! Finds a matrix in a table, among any titles, sizes and names of rows or columns.

use super::{Matrix, is_gap};
use crate::common::read::names::Names;
use crate::common::read::number::{count_up, is_number, looks_numeric, whole};
use crate::common::read::row::Row;
use crate::common::read::table::Table;
use crate::common::read::{after_title, legible};
use lopper_model::Error;
use lopper_model::text::{counted, quoted};
use rustc_hash::FxHashMap;

/// The matrix begins within this many rows.
const TITLES: usize = 12;

/// Whether a cell is a cross or a tick, whose meaning depends on what the matrix is for.
pub fn is_mark(cell: &str) -> bool {
    ["x", "×", "✓", "true", "false", "yes", "no"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

fn is_entry(cell: &str) -> bool {
    looks_numeric(cell) && is_number(cell) || is_gap(cell) || is_mark(cell)
}

fn has_word(row: &Row) -> bool {
    !row.filled().all(is_entry)
}

impl<'a> Matrix<'a> {
    /// Finds the matrix in a table.
    ///
    /// # Errors
    /// If the rows after the titles are not square, or are more than `most`.
    pub fn read(table: &'a Table, most: usize) -> Result<Self, Error> {
        // A program may go on to set other things, such as `depot = 0`.
        let is_setting =
            |row: &&Row| table.is_bracketed && row.cells.len() == 2 && row.get(0).ends_with(':');
        let rows = &table.rows
            [..table.rows.len() - table.rows.iter().rev().take_while(is_setting).count()];
        lopper_model::within(rows.len().saturating_sub(TITLES), most, "rows")?;
        if let Some(named) = Self::named(table) {
            return named.and_then(|matrix| {
                lopper_model::within(matrix.size(), most, "rows").map(|_| matrix)
            });
        }
        let titles = rows.iter().take(TITLES).take_while(|row| has_word(row)).count();
        let is_typed = table.separator == b' ';
        // A row with a name and several numbers is no title, though the rest may be square.
        let is_row = |row: &Row| {
            let is_as_wide = rows.last().is_some_and(|last| last.cells.len() == row.cells.len());
            let costs = row.filled().skip(1).filter(|it| is_entry(it)).count();
            costs > 1 && (is_as_wide || row.filled().skip(1).all(is_entry))
        };
        let fits = (0..=titles).find_map(|skipped| {
            let sound = !rows[..skipped].iter().any(is_row);
            let matrix = sound.then(|| Self::sized(&rows[skipped..], is_typed).ok()).flatten();
            // Any last row that ends in a number could pass for a matrix of one.
            matrix.filter(|it| it.size() > 1 || !it.names.are_given())
        });
        let matrix = fits.ok_or(()).or_else(|()| {
            let mostly_words = |row: &&Row| {
                has_word(row)
                    && !is_row(row)
                    && 2 * row.filled().filter(|it| is_entry(it)).count() <= row.cells.len()
                    && rows.last().is_some_and(|last| {
                        last.cells.len() != row.cells.len() || last.numbers() != row.numbers()
                    })
            };
            let (titles, rest) = rows.split_at(rows.iter().take_while(mostly_words).count());
            Self::sized(rest, is_typed).map_err(|error| after_title(titles.last(), error))
        })?;
        lopper_model::within(matrix.size(), most, "rows")?;
        Ok(matrix)
    }

    /// Reads a sheet in which each row's name is also the heading of a column, and ignores its
    /// other columns. Returns `None` for any other table.
    pub fn named(table: &'a Table) -> Option<Result<Self, Error>> {
        let rows = Some(&table.rows).filter(|_| table.separator != b' ')?;
        let (body, label, columns) =
            (0..rows.len().saturating_sub(2).min(TITLES)).find_map(|top| {
                let (headings, body) = (&rows[top].cells, &rows[top + 1..]);
                let place: FxHashMap<&str, usize> =
                    headings.iter().map(String::as_str).zip(0..).collect();
                (0..headings.len()).filter(|&label| !is_entry(body[0].get(label))).find_map(
                    |label| {
                        let column = |row: &Row| {
                            place.get(row.get(label)).copied().filter(|&it| it != label)
                        };
                        Some((
                            body,
                            label,
                            body.iter().map(column).collect::<Option<Vec<usize>>>()?,
                        ))
                    },
                )
            })?;
        let cells: Vec<&str> =
            body.iter().flat_map(|row| columns.iter().map(|&at| row.get(at))).collect();
        let is_square = rustc_hash::FxHashSet::from_iter(&columns).len() == body.len();
        // A heading with no row of its own means that rows are missing, unless its column has no numbers.
        let is_spare = |at: usize| body.iter().all(|row| !is_number(row.get(at)));
        let width = body.iter().map(|row| row.cells.len()).max()?;
        let is_whole = (0..width).all(|at| at == label || columns.contains(&at) || is_spare(at));
        if !is_square
            || !is_whole
            || 2 * cells.iter().filter(|it| is_entry(it)).count() <= cells.len()
        {
            return None;
        }
        let lines = body.iter().map(|row| row.line).collect();
        let names = names(body.iter().map(|row| (row.line, row.get(label).into())));
        Some(names.and_then(|names| Self { names, lines, cells }.checked()))
    }

    fn checked(self) -> Result<Self, Error> {
        self.cells.iter().position(|cell| !is_entry(cell)).map_or(Ok(()), |at| {
            let (cell, line) = (self.cells[at], self.lines[at / self.size()]);
            Err(Error::Line(line, format!("{} is not a number", quoted(legible(cell, line)?))))
        })?;
        Ok(self)
    }

    fn sized(rows: &'a [Row], is_typed: bool) -> Result<Self, Error> {
        let Some((first, rest)) = rows.split_first() else {
            return Err(Error::Input("there is no matrix in it".into()));
        };
        let size = whole(first.get(0)).filter(|&size| size > 0 && !rest.is_empty());
        match (size, &first.cells[1..]) {
            (Some(size), [])
                if size != rest.len()
                    && rest.len() > 1
                    && rows.iter().zip(1..).all(|(row, width)| row.numbers() == width) =>
            {
                Self::bare(rows, None, is_typed)
            }
            (Some(size), []) => Self::headed(rest, is_typed).and_then(|matrix| {
                let rows = counted(matrix.size(), "row");
                let fault = || first.fault(format!("this size is not that of the {rows} after it"));
                if matrix.size() == size { Ok(matrix) } else { Err(fault()) }
            }),
            (Some(size), [again])
                if size > 1 && size == rest.len() && whole(again) == Some(size) =>
            {
                Self::headed(rest, is_typed)
            }
            _ => Self::headed(rows, is_typed),
        }
    }

    fn headed(rows: &'a [Row], is_typed: bool) -> Result<Self, Error> {
        let (top, body) = (&rows[0], &rows[1..]);
        let headings = top.cells.len().checked_sub(body.len()).map(|at| top.cells.split_at(at));
        let headings = headings.filter(|(corner, own)| {
            !own.is_empty() && corner.len() <= 1 && !corner.iter().any(|it| is_number(it))
        });
        let Some((corner, headings)) = headings else { return Self::bare(rows, None, is_typed) };
        let place: FxHashMap<String, usize> =
            body.iter().map(|row| row.get(0).to_lowercase()).zip(0..).collect();
        let order: Option<Vec<usize>> =
            headings.iter().map(|name| place.get(&name.to_lowercase()).copied()).collect();
        let distinct = rustc_hash::FxHashSet::from_iter(order.iter().flatten());
        let are_words = headings.iter().any(|it| !is_entry(it));
        let are_numbers = count_up(headings.iter().map(String::as_str));
        // With an empty diagonal, a symmetric matrix too begins each row as its column does.
        let is_corner = |cell: &String| are_words || are_numbers && cell.is_empty();
        let is_diagonal = corner.iter().any(|cell| is_gap(cell) && !is_corner(cell));
        match order.as_ref().filter(|_| distinct.len() == body.len() && !is_diagonal) {
            Some(order) => {
                let mut matrix = Self::bare(body, Some(true), is_typed)?;
                for row in matrix.cells.chunks_mut(body.len()) {
                    let cells = row.to_vec();
                    order.iter().zip(cells).for_each(|(&column, cell)| row[column] = cell);
                }
                Ok(matrix)
            }
            None if are_words || are_numbers && corner.is_empty() => {
                let mut matrix = Self::bare(body, None, is_typed)?;
                let is_labelled = body.iter().any(|row| !is_entry(row.get(0)));
                if is_labelled && order.is_none() && !is_typed {
                    Self::agree(top, headings, &place)?;
                } else if !(is_labelled || is_typed && reads_as_prose(headings)) {
                    matrix.names = names(headings.iter().map(|name| (top.line, name.clone())))?;
                }
                Ok(matrix)
            }
            None => Self::bare(rows, None, is_typed),
        }
    }

    /// Columns may have other names than the rows do, but not the same names in other places.
    fn agree(
        top: &Row,
        headings: &[String],
        place: &FxHashMap<String, usize>,
    ) -> Result<(), Error> {
        let is_moved = |(column, name): &(usize, &String)| {
            place.len() == headings.len()
                && place.get(&name.to_lowercase()).is_some_and(|row| row != column)
        };
        headings.iter().enumerate().find(is_moved).map_or(Ok(()), |(_, name)| {
            let cause = "and the columns do not have the same names as the rows";
            Err(top.fault(format!("{} is out of its place, {cause}", quoted(name))))
        })
    }

    fn bare(rows: &'a [Row], labelled: Option<bool>, is_typed: bool) -> Result<Self, Error> {
        let size = rows.len();
        let is_labelled = labelled.unwrap_or_else(|| {
            rows.iter().any(|row| !is_entry(row.get(0)))
                && !rows.iter().any(|row| is_number(row.get(0)))
                || rows[0].cells.len() == size + 1 && count_up(rows.iter().map(|row| row.get(0)))
        });
        // A typed name may be of several words.
        let label = |row: &Row| match is_labelled {
            true if is_typed && !is_entry(row.get(0)) => {
                row.cells.len().saturating_sub(size).max(1)
            }
            own => usize::from(own),
        };
        let width = |row: &Row| row.cells.len() - label(row);
        let is_lower = rows.iter().zip(1..).all(|(row, place)| width(row) == place);
        let is_upper = rows.iter().zip(0..).all(|(row, place)| width(row) == size - place);
        // A sheet leaves out the empty cells at the end of a row.
        let is_sheet = !is_typed
            && (labelled.is_some()
                || is_lower
                || rows.iter().any(|row| width(row) == size)
                || rows.iter().zip(0..).all(|(row, place)| width(row) == place));
        let misfit = |row: &&Row| {
            width(row) > size || width(row) < size && !(is_sheet || is_lower || is_upper)
        };
        if let Some(row) = rows.iter().find(misfit) {
            let (numbers, rows) = (counted(width(row), "number"), counted(size, "row"));
            return Err(row.fault(format!("this row has {numbers}, but the matrix has {rows}")));
        }
        let mut cells = Vec::with_capacity(size * size);
        for (place, row) in rows.iter().enumerate() {
            cells.resize(place * size + if is_upper { place } else { 0 }, "");
            cells.extend(row.cells[label(row)..].iter().map(String::as_str));
        }
        cells.resize(size * size, "");
        let labels = rows.iter().filter(|_| is_labelled);
        // A program's key ends in a colon, which a name that also heads a column keeps.
        let bare = |name: String| {
            name.strip_suffix(':').filter(|_| labelled.is_none()).map_or(name.clone(), String::from)
        };
        let labels = labels.map(|row| (row.line, bare(row.cells[..label(row)].join(" "))));
        Self { names: names(labels)?, lines: rows.iter().map(|row| row.line).collect(), cells }
            .checked()
    }
}

/// A title may happen to have a word for each column.
fn reads_as_prose(words: &[String]) -> bool {
    let is_lower = |word: &String| word.starts_with(char::is_lowercase);
    !is_lower(&words[0]) && words.iter().any(is_lower) || words.iter().any(|it| it.ends_with(':'))
}

fn names(labels: impl Iterator<Item = (usize, String)>) -> Result<Names, Error> {
    let name = |(line, label): (usize, String)| Ok(legible(&label, line)?.into());
    labels.map(name).collect::<Result<_, _>>().map(Names::new)
}
