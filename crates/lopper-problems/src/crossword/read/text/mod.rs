//! A grid that is typed a row to a line, or saved from a spreadsheet.

mod barred;
mod margins;

use super::DELIMITERS;
use crate::common::read::{brackets, dropped, legible};
use crate::crossword::grid::{Grid, Square};
use crate::crossword::letters::capital;
use barred::Drawing;
use lopper_model::text::{Line, counted, is_separator, joined, lines, quoted, raw_lines};
use lopper_model::{Error, Reading};
use margins::{cut_margins, doubtful_row, trim};
use serde_json::json;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

/// The settings that a typed grid does not always make clear.
#[derive(Clone, Copy, Default)]
pub struct Signs<'a> {
    /// Another sign for a block.
    pub block: Option<char>,
    /// Whether accents and other signs are kept as they are, and so is a row that is like a title.
    pub is_exact: bool,
    pub keeps_accents: bool,
    pub own_letters: &'a [char],
}

type Row<'a> = (Line<'a>, Vec<String>);

fn cells(line: &str, is_marked: bool) -> Vec<String> {
    let has_letter = |cell: &&str| !cell.trim_matches(is_separator).is_empty();
    let inner =
        line.trim_matches(is_separator).strip_prefix('|').and_then(|it| it.strip_suffix('|'));
    let fields: Vec<&str> = inner.unwrap_or(line).split(DELIMITERS).collect();
    let written: Vec<&str> = fields.iter().copied().filter(has_letter).collect();
    let tidy = |cell: &str| cell.trim_matches(is_separator).to_string();
    let is_number = |cell: &str| cell.len() <= 3 && cell.parse::<u16>().is_ok();
    match written[..] {
        [row]
            if is_marked
                || fields.len() == 1
                || tidy(row).chars().count() > 1 && !is_number(&tidy(row)) =>
        {
            row.nfc()
                .filter(|&it| !is_separator(it) && it != '\u{fe0f}')
                .map(String::from)
                .collect()
        }
        _ if is_marked || fields.len() == 1 => written.into_iter().map(tidy).collect(),
        _ => fields.into_iter().map(tidy).collect(),
    }
}

/// The lines that have cells, without rules and comments. A program's list has a row in each item.
fn rows(text: &str) -> Result<Vec<Row<'_>>, Error> {
    let lines = || raw_lines(text).zip(1..).map(|(text, number)| Line { number, text });
    if lines().any(|line| {
        brackets::begins_a_list(line.text.trim_matches(is_separator)) && line.text.contains('[')
    }) {
        let items = brackets::rows(&joined(raw_lines(text), "\n"))?.into_iter();
        return Ok(items
            .flat_map(|mut row| {
                row.cells.retain(|cell| !cell.ends_with(':'));
                let line = Line { number: row.line, text: "" };
                match row.cells.iter().all(|cell| cell.chars().count() > 1) {
                    true => row.cells.iter().map(|it| (line, cells(it, true))).collect(),
                    false => vec![(line, row.cells)],
                }
            })
            .collect());
    }
    let is_rule = |line: &Line| {
        let is_ruled = line.text.contains("---")
            && line.text.contains('|')
            && line.text.chars().all(|it| "|-: ".contains(it));
        is_ruled || ["```", "+-", "//"].iter().any(|it| line.text.starts_with(it))
    };
    // Where no square is marked as empty, a spreadsheet's empty cells are.
    let is_prose = |line: &Line| line.has_word() && line.text.contains(' ');
    let is_marked =
        lines().any(|line| !is_prose(&line) && line.text.contains(['.', '_', '?', '·', '□']));
    let rows =
        lines().filter(|line| !is_rule(line)).map(|line| (line, cells(line.text, is_marked)));
    Ok(rows.filter(|(_, cells)| !cells.is_empty()).collect())
}

/// Whether some squares are marked, and the marks have the usual 180° rotational symmetry.
fn is_symmetric(marks: impl DoubleEndedIterator<Item = bool> + Clone) -> bool {
    marks.clone().any(|it| it) && marks.clone().eq(marks.rev())
}

/// A grid with numbers and no letters has its clues' numbers, or 0, in the empty squares.
fn are_numbers_empty(cells: &[&str]) -> bool {
    let givens = cells.iter().filter(|&&it| {
        it != "0" && it != "*" && Square::read(it).is_none_or(|it| it.letter().is_some())
    });
    let numbers: Vec<Option<usize>> = givens.map(|it| it.parse().ok()).collect();
    let counts_up = numbers.iter().zip(1..).all(|(&own, number)| own == Some(number));
    counts_up && (numbers.len() > 2 || numbers.is_empty() && !cells.contains(&"."))
}

/// A sign that could be meant for a block, and what else it could be.
fn doubtful_block(cells: &[&str]) -> Option<(char, &'static str)> {
    let squares = || {
        cells.iter().map(|cell| if *cell == "*" { Some(Square::Block) } else { Square::read(cell) })
    };
    let letters: Vec<char> = squares().flatten().filter_map(Square::letter).collect();
    let count = |sign: &str| cells.iter().filter(|it| it.eq_ignore_ascii_case(sign)).count();
    // No grid larger than 7 × 7 does without blocks.
    let lie_like_blocks = |sign: &str| {
        let marks = cells.iter().map(|it| it.eq_ignore_ascii_case(sign));
        count(sign) > 1 && (cells.len() > 49 || is_symmetric(marks))
    };
    if squares().any(|square| square == Some(Square::Block)) {
        None
    } else if letters.len() < cells.len()
        && (count("X") > 1 && 2 * count("X") > letters.len() || lie_like_blocks("X"))
    {
        Some(('X', "a letter"))
    } else if letters.len() == cells.len()
        && letters.iter().all(|it| "01".contains(*it))
        && letters.contains(&'1')
    {
        Some(('1', "a letter"))
    } else {
        let has_other_blank = cells.iter().any(|it| ["-", "_", "?"].contains(it));
        let is_filled = 4 * letters.len() >= 3 * cells.len() && lie_like_blocks(".");
        (cells.contains(&".") && (has_other_blank || is_filled)).then_some(('.', "an empty square"))
    }
}

impl Grid {
    pub(crate) fn of_text(text: &str, signs: Signs) -> Result<Reading<Self>, Error> {
        if let Some(drawing) = Drawing::among(lines(text)) {
            let (rows, bars) = drawing.read()?;
            let grid = Self {
                bars,
                ..Self::of_rows(&rows, Signs { block: signs.block.or(Some('#')), ..signs })?
            };
            let others = lines(text).filter(|it| !it.text.starts_with(['+', '|', '#']));
            let warnings = dropped(
                &Vec::from_iter(others.map(|it| it.number)),
                "it is no part of the barred grid",
            );
            let value = Self { numbers: Arc::new(grid.usual_numbers()), ..grid };
            return Ok(Reading {
                value,
                how: String::new(),
                warnings: warnings.into_iter().collect(),
            });
        }
        let mut rows = rows(text)?;
        // Under its grid, lopper lists the entries again.
        let listing = rows
            .iter()
            .position(|(line, _)| line.text.starts_with("Across:"))
            .unwrap_or(rows.len());
        let listing: Vec<usize> = rows.drain(listing..).map(|(line, _)| line.number).collect();
        let is_comment = |line: &Line| {
            line.text.starts_with("# ") && line.has_word() && !line.text[1..].contains(['#', '.'])
        };
        let columns =
            rows.iter().rfind(|row| !is_comment(&row.0)).map_or(0, |(_, cells)| cells.len());
        let is_title = |(line, cells): &&Row| {
            let is_prose = line.text.trim_matches(is_separator).contains(' ');
            let is_bare = !line.text.contains(['.', '#']) && cells.len() != columns;
            let is_size = line
                .text
                .split(|it| is_separator(it) || "xX×".contains(it))
                .filter(|it| !it.is_empty());
            let is_padded = line.text.contains(DELIMITERS)
                && line.fields().count() == 1
                && cells.len() != columns;
            is_bare && is_size.map(str::parse::<usize>).next_back() == Some(Ok(columns))
                || line.has_word()
                    && (is_prose
                        || is_bare
                        || is_padded
                        || cells.iter().any(|cell| cell.chars().count() > 2))
        };
        let titles: Vec<Line> = rows.iter().take_while(is_title).map(|(line, _)| *line).collect();
        let mut rows = rows.split_off(titles.len());
        rows.retain(|(line, _)| !is_comment(line));
        cut_margins(&mut rows);
        trim(&mut rows, !titles.is_empty())?;
        if let Some(line) = doubtful_row(&rows).filter(|_| !signs.is_exact) {
            let advice = "put # and a space before a title, or add --keep for a row";
            return Err(
                line.fault(format!("{} could be a title or a row; {advice}", quoted(line.text)))
            );
        }

        let mut grid = Self::of_rows(&rows, signs)?;
        if let Some(line) = titles.iter().find(|line| line.has_word()) {
            let title = line.text.trim_matches(|it| is_separator(it) || it == '#');
            grid.file = Arc::new(json!({ "title": html_escape::encode_text(title) }));
        }
        let may_be_a_row = |line: &&Line| line.has_word() && line.fields().count() == 1;
        let warning =
            |line: &Line| format!("line {}: this is taken for a title, not a row", line.number);
        let warnings = titles.iter().filter(may_be_a_row).map(warning);
        let warnings =
            warnings.chain(dropped(&listing, "a list of entries is no part of the grid"));
        Ok(Reading { value: grid, how: String::new(), warnings: warnings.collect() })
    }

    fn of_rows(rows: &[Row], signs: Signs) -> Result<Self, Error> {
        let cells: Vec<&str> =
            rows.iter().flat_map(|(_, cells)| cells).map(String::as_str).collect();
        if let (None, Some((sign, other))) = (signs.block, doubtful_block(&cells)) {
            let advice = format!("say which with --block {sign} or --block '#'");
            return Err(rows[0].0.fault(format!("{sign} could be a block or {other}; {advice}")));
        }
        let is_block = |cell: &str| {
            cell == "*" || signs.block.is_some_and(|it| cell.eq_ignore_ascii_case(&it.to_string()))
        };
        let others: Vec<&str> = cells.iter().copied().filter(|cell| !is_block(cell)).collect();
        let is_binary = signs.block == Some('0') && others.iter().all(|&it| it == "1");
        let has_no_letters = is_binary || are_numbers_empty(&others);
        let square = |cell: &str| match Square::read(&String::from_iter(
            cell.nfc().map(|it| capital(it, signs.own_letters)),
        )) {
            _ if is_block(cell) => Some(Square::Block),
            Some(Square::Letter(_)) | None if has_no_letters => Some(Square::Empty),
            square if signs.is_exact => square,
            square => square
                .map(|it| if signs.keeps_accents { it } else { it.folded(signs.own_letters) })
                .filter(|it| {
                    it.letter().is_none_or(|it| !it.is_ascii_punctuation() && it != '\u{fffd}')
                }),
        };
        let mut squares = Vec::new();
        for (line, cells) in rows {
            let (own, first) = (counted(cells.len(), "square"), rows[0].1.len());
            legible(&cells.concat(), line.number)?;
            if cells.len() != first {
                return Err(line.fault(format!("this row has {own}, but the first has {first}")));
            }
            for cell in cells {
                let fault =
                    || line.fault(format!("{} is not one letter, a . or a #", quoted(cell)));
                squares.push(square(cell).ok_or_else(fault)?);
            }
        }
        Self::new(rows.len(), rows.first().map_or(0, |row| row.1.len()), squares)
    }
}
