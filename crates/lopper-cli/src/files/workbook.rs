//! Reads the sheets of an `.xlsx` workbook as CSV text.

use anyhow::{Context, ensure};
use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};
use std::io::Cursor;

/// The most text in all the sheets. A small file can unpack to any size.
const LARGEST_MIB: usize = 64;

pub struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    /// A line for each row, so that a message about a line names the right row.
    pub text: String,
}

pub fn is_workbook(bytes: &[u8], extension: &str) -> bool {
    bytes.starts_with(b"PK\x03\x04")
        && (["xlsx", "xlsm"].contains(&extension) || infer::doc::is_xlsx(bytes))
}

/// The sheets that have something in them.
pub fn sheets(bytes: &[u8]) -> anyhow::Result<Vec<Sheet>> {
    let mut workbook =
        Xlsx::new(Cursor::new(bytes)).context("this is no workbook that can be read")?;
    let all = workbook.sheets_metadata().iter().filter(|it| it.typ == SheetType::WorkSheet);
    let names =
        Vec::from_iter(all.map(|it| (it.name.clone(), it.visible != SheetVisible::Visible)));
    let (mut sheets, mut size) = (Vec::new(), 0);
    for (name, is_hidden) in names {
        let (mut cells, mut text, mut at) =
            (workbook.worksheet_cells_reader(&name)?, String::new(), (0, 0));
        while let Some(cell) = cells.next_cell()? {
            let (own, (row, column)) = (written(cell.get_value()), cell.get_position());
            if own.trim().is_empty() {
                continue;
            }
            let (lines, commas) =
                if row > at.0 { (row - at.0, column) } else { (0, column.saturating_sub(at.1)) };
            size += own.len() + lines as usize + commas as usize;
            ensure!(
                size <= LARGEST_MIB << 20,
                "its sheets are larger than the limit of {LARGEST_MIB} MiB"
            );
            let own = own.trim().replace('\r', "").replace('\n', "; ").replace('"', "\"\"");
            let quote = if own.contains(|it: char| !it.is_alphanumeric()) { "\"" } else { "" };
            text += &format!(
                "{}{}{quote}{own}{quote}",
                "\n".repeat(lines as usize),
                ",".repeat(commas as usize)
            );
            at = (row, column);
        }
        sheets.extend((!text.is_empty()).then(|| Sheet { name, is_hidden, text: text + "\n" }));
    }
    ensure!(!sheets.is_empty(), "the workbook is empty");
    Ok(sheets)
}

fn written(value: &DataRef) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        // A spreadsheet itself shows no more than 15 digits.
        DataRef::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::SharedString(text) => text.to_string(),
        DataRef::Bool(value) => value.to_string(),
        DataRef::DateTime(moment) => date_or_time(moment),
        DataRef::Error(error) => error.to_string(),
    }
}

fn date_or_time(moment: &ExcelDateTime) -> String {
    let minutes = (moment.as_f64() * 1440.0).round() as i64;
    if moment.is_duration() || minutes < 1440 {
        return format!("{:02}:{:02}", minutes / 60, minutes % 60);
    }
    let (year, month, day, ..) = moment.to_ymd_hms_milli();
    let time = if minutes % 1440 == 0 {
        String::new()
    } else {
        format!(" {:02}:{:02}", minutes % 1440 / 60, minutes % 60)
    };
    format!("{year}-{month:02}-{day:02}{time}")
}
