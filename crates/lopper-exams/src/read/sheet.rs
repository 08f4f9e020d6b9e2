//! A sheet whose every column must be understood, so that a misspelt heading cannot be passed over.

use lopper_model::Error;
use lopper_model::text::{joined, quoted};
use lopper_problems::read::legible;
use lopper_problems::read::list::is_placeholder;
use lopper_problems::read::table::{Row, check_quotes, headed, says, separator, words};
use lopper_problems::timetable::rules::NOTES;

/// The headings that mean one column, parted by commas. The first is its usual name.
pub type Column = &'static str;

pub struct Sheet {
    pub headings: Row,
    /// For each heading, the column that it means.
    columns: Vec<Option<Column>>,
    pub rows: Vec<Row>,
}

/// What a sheet does with a heading that it does not know.
#[derive(Clone, Copy, PartialEq)]
pub enum Others {
    Refused,
    Ignored,
}

fn usual(column: Column) -> &'static str {
    column.split(',').next().unwrap_or(column)
}

fn column_of(heading: &str, known: &[Column]) -> Option<Column> {
    let plain = words(heading.split('(').next().unwrap_or_default()).join(" ");
    known.iter().copied().find(|column| column.split(',').any(|it| it == plain))
}

impl Sheet {
    /// The headings must have one column from each list in `needed`.
    pub fn read(
        text: &str,
        known: &[Column],
        needed: &[&[Column]],
        others: Others,
    ) -> Result<Self, Error> {
        let columns = |row: &Row| Vec::from_iter(row.cells.iter().map(|it| column_of(it, known)));
        let lacks = |own: &[Option<Column>]| {
            needed.iter().find(|any| !any.iter().any(|it| own.contains(&Some(it))))
        };
        let whole = |row: &Row| Some(columns(row)).filter(|it| lacks(it).is_none());
        let part = |row: &Row| {
            Some(columns(row)).filter(|it| it.len() > 1 && it.iter().any(Option::is_some))
        };
        let found = (headed(text, whole).map(|(a, b, rows)| (a, b, Vec::from_iter(rows))))
            .or_else(|| headed(text, part).map(|(a, b, rows)| (a, b, Vec::from_iter(rows))));
        let either = |any: &[Column]| joined(any.iter().map(|it| usual(it)), " or ");
        let Some((headings, columns, mut rows)) = found else {
            return Err(Error::Input(format!(
                "expected the headings {}",
                joined(needed.iter().map(|it| either(it)), ", and ")
            )));
        };
        check_quotes(text, separator(text))?;
        rows.retain(|row| row.cells != headings.cells && !(row.get(0).starts_with("# ")));
        for (at, column) in columns.iter().enumerate() {
            let (heading, is_used) =
                (headings.get(at), rows.iter().any(|row| !is_placeholder(row.get(at))));
            if column.is_some() && columns[..at].contains(column) {
                return Err(headings.fault(format!(
                    "the column {} says the same as an earlier one",
                    quoted(heading)
                )));
            } else if column.is_none()
                && is_used
                && others == Others::Refused
                && !says(heading, &NOTES)
            {
                let known = joined(known.iter().map(|it| usual(it)), ", ");
                let what = if heading.is_empty() { format!("{}", at + 1) } else { quoted(heading) };
                return Err(headings.fault(format!(
                    "the column {what} is not understood; the columns are {known} and notes"
                )));
            }
        }
        if let Some(any) = lacks(&columns) {
            return Err(headings.fault(format!("expected a column headed {}", either(any))));
        } else if let Some(row) = rows.iter().find(|row| row.cells.len() > headings.cells.len()) {
            return Err(row.fault("this row has more cells than there are headings; put quotes round a value that has a separator in it"));
        }
        Ok(Self { headings, columns, rows })
    }

    fn place(&self, column: Column) -> Option<usize> {
        self.columns.iter().position(|&it| it == Some(column))
    }

    pub fn has(&self, column: Column) -> bool {
        self.place(column).is_some()
    }

    /// As it is written.
    pub fn heading(&self, column: Column) -> &str {
        self.place(column).map_or("", |at| self.headings.get(at))
    }

    /// A cell, unless it is empty or says that it is.
    pub fn cell<'a>(&self, row: &'a Row, column: Column) -> Option<&'a str> {
        self.place(column).map(|at| row.get(at)).filter(|it| !is_placeholder(it))
    }

    /// Has `read` make sense of a cell that may be empty.
    pub fn value<T>(
        &self,
        row: &Row,
        column: Column,
        read: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let cell = self.cell(row, column).map(|it| legible(it, row.line)).transpose()?;
        cell.map(read).transpose().map_err(|why| row.fault(why))
    }

    /// The same for one that must be filled in.
    pub fn needed<T>(
        &self,
        row: &Row,
        column: Column,
        read: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.value(row, column, read)?
            .ok_or_else(|| row.fault(format!("no {} is given", usual(column))))
    }
}

pub fn text(cell: &str) -> Result<String, Error> {
    Ok(cell.into())
}
