//! Tables, as text, Markdown, CSV and LaTeX.

use crate::escape;
use crate::text::joined;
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

/// A table, with what is said before and after it.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Its name.
    pub title: String,
    /// Sentences to stand before it.
    pub before: Vec<String>,
    /// The columns' names.
    pub headings: Vec<String>,
    /// Its cells.
    pub rows: Vec<Vec<String>>,
    /// Sentences to stand after it.
    pub after: Vec<String>,
}

/// In LaTeX a column wider than this many characters wraps.
const WIDEST: usize = 40;

impl Table {
    /// The table in a format.
    pub fn write(&self, format: TableFormat) -> String {
        match format {
            TableFormat::Text => self.text(),
            TableFormat::Markdown => self.markdown(),
            TableFormat::Csv => self.csv(),
            TableFormat::Latex => self.latex(),
        }
    }

    fn lines(&self) -> impl Iterator<Item = &Vec<String>> {
        std::iter::once(&self.headings).chain(&self.rows)
    }

    /// Each column's width, and whether it holds numbers.
    fn columns(&self) -> Vec<(usize, bool)> {
        let numeric = |cell: &str| {
            cell.chars().all(|character| character.is_ascii_digit() || ",.e".contains(character))
        };
        let column = |index: usize| {
            let width = self.lines().map(|row| row[index].width()).max().unwrap_or(0);
            (width, self.rows.iter().all(|row| numeric(&row[index])))
        };
        (0..self.headings.len()).map(column).collect()
    }

    fn text(&self) -> String {
        let columns = self.columns();
        let aligned = |row: &Vec<String>| {
            let cell = |(text, &(width, numeric)): (&String, &(usize, bool))| {
                let (text, room) = (escape::terminal(text), " ".repeat(width - text.width()));
                if numeric { room + &text } else { text + &room }
            };
            joined(row.iter().zip(&columns).map(cell), "  ").trim_end().to_string()
        };
        let sentences =
            |text: &[String]| joined(text.iter().map(|text| escape::terminal(text) + "\n"), "");
        let rule = joined(columns.iter().map(|&(width, _)| "─".repeat(width)), "  ");
        let rows = joined(self.rows.iter().map(|row| aligned(row) + "\n"), "");
        let (title, headings) = (escape::terminal(&self.title), aligned(&self.headings));
        let after = if self.after.is_empty() {
            String::new()
        } else {
            format!("\n{}", sentences(&self.after))
        };
        format!("{title}\n{}\n{headings}\n{rule}\n{rows}{after}", sentences(&self.before))
    }

    fn markdown(&self) -> String {
        let line = |row: &Vec<String>| {
            format!("| {} |\n", joined(row.iter().map(|cell| escape::markdown(cell)), " | "))
        };
        let rule = joined(
            self.columns().iter().map(|&(_, numeric)| if numeric { "--:" } else { "---" }),
            "|",
        );
        let [title, before, after] =
            [self.title.clone(), self.before.join(" "), self.after.join(" ")]
                .map(|text| escape::markdown(&text));
        let (headings, rows) = (line(&self.headings), joined(self.rows.iter().map(line), ""));
        format!("**{title}**\n\n{before}\n\n{headings}|{rule}|\n{rows}\n{after}\n")
    }

    fn csv(&self) -> String {
        let columns = self.columns();
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in self.lines() {
            let cell = |(text, &(_, numeric)): (&String, _)| match numeric
                && !std::ptr::eq(row, &self.headings)
            {
                true => text.replace(',', ""),
                false => escape::spreadsheet(text),
            };
            writer
                .write_record(row.iter().zip(&columns).map(cell))
                .expect("rows of one length, into memory");
        }
        String::from_utf8_lossy(&writer.into_inner().expect("a flush into memory")).into()
    }

    fn latex(&self) -> String {
        let columns = self.columns();
        let wide = columns.iter().filter(|&&(width, _)| width > WIDEST).count();
        let alignment = |&(width, numeric): &(usize, bool)| match (width > WIDEST, numeric) {
            (true, _) => format!("p{{{:.2}\\linewidth}}", 0.5 / wide as f64),
            (false, true) => "r".into(),
            (false, false) => "l".into(),
        };
        let line =
            |row: &Vec<String>| joined(row.iter().map(|cell| escape::tex(cell)), " & ") + " \\\\\n";
        let [title, before, after] =
            [self.title.clone(), self.before.join(" "), self.after.join(" ")]
                .map(|text| escape::tex(&text));
        format!(
            "\\documentclass{{article}}\n\\usepackage[margin=2cm]{{geometry}}\n\\usepackage{{longtable}}\n\
             \\begin{{document}}\n\\section*{{{title}}}\n{before}\n\n\\small\n\\begin{{longtable}}{{{}}}\n\
             \\hline\n{}\\hline\n\\endhead\n{}\\hline\n\\end{{longtable}}\n\n{after}\n\\end{{document}}\n",
            joined(columns.iter().map(alignment), ""),
            line(&self.headings),
            joined(self.rows.iter().map(line), ""),
        )
    }
}
