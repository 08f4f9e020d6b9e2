//! Tables, as text, Markdown, CSV and LaTeX.

use crate::escape;
use lopper_model::escape::{spreadsheet, terminal};
use lopper_model::text::joined;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

/// How a table is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableFormat {
    /// Aligned columns.
    Text,
    /// GitHub's Markdown.
    Markdown,
    /// Only the headings and the rows, safe to open in a spreadsheet.
    Csv,
    /// A whole document.
    Latex,
}

impl TableFormat {
    /// That of a file whose name ends in `md`, `csv` or `tex`. Any other is text.
    pub fn of_extension(extension: &str) -> Self {
        match extension {
            "md" => Self::Markdown,
            "csv" => Self::Csv,
            "tex" => Self::Latex,
            _ => Self::Text,
        }
    }
}

/// The rows of a table. A long one makes each when it is written.
pub trait Rows {
    /// The places that may have a row.
    fn places(&self) -> usize;

    /// The cells of the row at a place, if it has one.
    fn row(&self, place: usize) -> Option<Vec<String>>;

    /// Each row in turn.
    fn each(&self) -> impl Iterator<Item = Vec<String>> {
        (0..self.places()).filter_map(|place| self.row(place))
    }
}

impl Rows for Vec<Vec<String>> {
    fn places(&self) -> usize {
        self.len()
    }

    fn row(&self, place: usize) -> Option<Vec<String>> {
        self.get(place).cloned()
    }
}

/// A table, with what is said before and after it.
#[derive(Clone, Debug, Default)]
pub struct Table<R = Vec<Vec<String>>> {
    /// Its name.
    pub title: String,
    /// Sentences to stand before it.
    pub before: Vec<String>,
    /// The columns' names.
    pub headings: Vec<String>,
    /// Its cells.
    pub rows: R,
    /// Sentences to stand after it.
    pub after: Vec<String>,
}

/// In LaTeX a column wider than this many characters wraps.
const WIDEST: usize = 40;

/// In text a cell wider than this does not widen its column.
const OVERLONG: usize = 200;

/// The columns of a long table are measured by this many rows at each end, so that it begins at once.
const MEASURED: usize = 2000;

fn is_numeric(cell: &str) -> bool {
    cell.chars().all(|character| character.is_ascii_digit() || ",.e".contains(character))
}

impl<R: Rows> Table<R> {
    /// The table in a format.
    pub fn write(&self, format: TableFormat) -> String {
        let mut bytes = Vec::new();
        self.write_to(format, &mut bytes).expect("memory takes any text");
        String::from_utf8_lossy(&bytes).into()
    }

    /// The same, a row at a time.
    ///
    /// # Errors
    /// Those of `output`.
    pub fn write_to(&self, format: TableFormat, output: &mut dyn Write) -> io::Result<()> {
        match format {
            TableFormat::Text => self.text(output),
            TableFormat::Markdown => self.markdown(output),
            TableFormat::Csv => self.csv(output),
            TableFormat::Latex => self.latex(output),
        }
    }

    /// Each column's width, and whether it holds numbers.
    fn columns(&self) -> Vec<(usize, bool)> {
        let mut columns =
            Vec::from_iter(self.headings.iter().map(|heading| (heading.width(), true)));
        let (places, head) = (self.rows.places(), self.rows.places().min(MEASURED));
        let ends = (0..head).chain(places.saturating_sub(MEASURED).max(head)..places);
        for row in ends.filter_map(|place| self.rows.row(place)) {
            for ((width, numeric), cell) in columns.iter_mut().zip(&row) {
                *width = Some(cell.width()).filter(|&own| own <= OVERLONG).unwrap_or(0).max(*width);
                *numeric &= is_numeric(cell);
            }
        }
        columns
    }

    fn sentences(&self, escape: fn(&str) -> String) -> [String; 3] {
        [&self.title, &self.before.join(" "), &self.after.join(" ")].map(|text| escape(text))
    }

    fn text(&self, output: &mut dyn Write) -> io::Result<()> {
        let columns = self.columns();
        let aligned = |row: &[String]| {
            let cell = |(text, &(width, numeric)): (&String, &(usize, bool))| {
                let room = " ".repeat(width.saturating_sub(text.width()));
                if numeric { room + &terminal(text) } else { terminal(text) + &room }
            };
            joined(row.iter().zip(&columns).map(cell), "  ").trim_end().to_string() + "\n"
        };
        let sentences = |text: &[String]| joined(text.iter().map(|text| terminal(text) + "\n"), "");
        let rule = joined(columns.iter().map(|&(width, _)| "─".repeat(width)), "  ");
        let (title, headings) = (terminal(&self.title), aligned(&self.headings));
        writeln!(output, "{title}\n{}\n{headings}{rule}", sentences(&self.before))?;
        self.rows.each().try_for_each(|row| output.write_all(aligned(&row).as_bytes()))?;
        write!(
            output,
            "{}{}",
            if self.after.is_empty() { "" } else { "\n" },
            sentences(&self.after)
        )
    }

    fn markdown(&self, output: &mut dyn Write) -> io::Result<()> {
        let line = |row: &[String]| {
            format!("| {} |\n", joined(row.iter().map(|cell| escape::markdown(cell)), " | "))
        };
        let rule = joined(
            self.columns().iter().map(|&(_, numeric)| if numeric { "--:" } else { "---" }),
            "|",
        );
        let [title, before, after] = self.sentences(escape::markdown);
        writeln!(output, "**{title}**\n\n{before}\n\n{}|{rule}|", line(&self.headings))?;
        self.rows.each().try_for_each(|row| output.write_all(line(&row).as_bytes()))?;
        writeln!(output, "\n{after}")
    }

    fn csv(&self, output: &mut dyn Write) -> io::Result<()> {
        let (columns, mut writer) = (self.columns(), csv::Writer::from_writer(output));
        let cell =
            |(text, &(_, numeric)): (&String, &(usize, bool))| match numeric && is_numeric(text) {
                true => text.replace(',', ""),
                false => spreadsheet(text),
            };
        // The writer's own conversion would hide what kind of error it was.
        let cause = |error: csv::Error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        };
        writer.write_record(self.headings.iter().map(|it| spreadsheet(it))).map_err(cause)?;
        for row in self.rows.each() {
            writer.write_record(row.iter().zip(&columns).map(cell)).map_err(cause)?;
        }
        writer.flush()
    }

    fn latex(&self, output: &mut dyn Write) -> io::Result<()> {
        let columns = self.columns();
        let wide = columns.iter().filter(|&&(width, _)| width > WIDEST).count();
        let alignment = |&(width, numeric): &(usize, bool)| match (width > WIDEST, numeric) {
            (true, _) => format!("p{{{:.2}\\linewidth}}", 0.5 / wide as f64),
            (false, true) => "r".into(),
            (false, false) => "l".into(),
        };
        let line =
            |row: &[String]| joined(row.iter().map(|cell| escape::tex(cell)), " & ") + " \\\\\n";
        let [title, before, after] = self.sentences(escape::tex);
        writeln!(
            output,
            "\\documentclass{{article}}\n\\usepackage[margin=2cm]{{geometry}}\n\\usepackage{{longtable}}\n\
             \\begin{{document}}\n\\section*{{{title}}}\n{before}\n\n\\small\n\\begin{{longtable}}{{{}}}\n\
             \\hline\n{}\\hline\n\\endhead",
            joined(columns.iter().map(alignment), ""),
            line(&self.headings),
        )?;
        self.rows.each().try_for_each(|row| output.write_all(line(&row).as_bytes()))?;
        writeln!(output, "\\hline\n\\end{{longtable}}\n\n{after}\n\\end{{document}}")
    }
}
