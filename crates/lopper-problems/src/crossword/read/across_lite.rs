//! Across Lite's text format, versions 1 and 2. A section begins with a tag, and `.` is a block.

use super::ipuz::{as_html, clues};
use super::puz::Texts;
use crate::crossword::grid::{Grid, Square};
use lopper_model::Error;
use lopper_model::text::{Line, counted, joined, lines, quoted, raw_lines};
use serde_json::Value;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

const FIRST: &str = "<ACROSS PUZZLE";
const TAGS: [&str; 9] =
    ["TITLE", "AUTHOR", "COPYRIGHT", "NOTEPAD", "SIZE", "GRID", "REBUS", "ACROSS", "DOWN"];

/// Clues go by their order, and readers skip empty lines, so a missing clue needs a line too.
const NO_CLUE: &str = "(no clue)";

pub fn is_across_lite(text: &str) -> bool {
    lines(text).any(|line| line.text.to_ascii_uppercase().starts_with(FIRST))
}

/// The tag of each section, followed by its lines.
fn sections(text: &str) -> Result<[Vec<Line<'_>>; TAGS.len()], Error> {
    let (mut sections, mut current) = (<[Vec<Line>; TAGS.len()]>::default(), None);
    // A clue may begin or end with a quote or a comma, so only spaces are trimmed.
    let all = raw_lines(text).zip(1..).map(|(text, number)| Line { number, text: text.trim() });
    for line in all.filter(|it| !it.text.is_empty()) {
        let tag = line.text.strip_prefix('<').and_then(|it| it.strip_suffix('>'));
        if let Some(place) =
            TAGS.iter().position(|it| tag.is_some_and(|tag| tag.eq_ignore_ascii_case(it)))
        {
            if !sections[place].is_empty() {
                return Err(line.fault("this section comes a second time"));
            }
            current = Some(place);
        }
        current.into_iter().for_each(|place| sections[place].push(line));
    }
    Ok(sections)
}

fn squares(rows: &[Line], size: Option<&Line>, is_marked: bool) -> Result<Grid, Error> {
    let signs = |row: &Line| Vec::from_iter(row.text.nfc().filter(|it| !it.is_whitespace()));
    let (columns, mut all) = (rows.first().map_or(0, |row| signs(row).len()), Vec::new());
    for row in rows {
        crate::common::read::legible(row.text, row.number)?;
        if signs(row).len() != columns {
            let own = counted(signs(row).len(), "square");
            return Err(row.fault(format!("this row has {own}, but the first has {columns}")));
        }
        all.extend(signs(row));
    }
    let found = format!("{columns}x{}", rows.len());
    if let Some(line) = size.filter(|it| it.text.replace(' ', "").replace(['X', '×'], "x") != found)
    {
        return Err(line.fault(format!("the grid is {found}, not {}", quoted(line.text))));
    }
    let square = |sign: &char| match sign {
        '.' | ':' => Square::Block,
        _ => Square::read(&sign.to_string()).unwrap_or(Square::Empty),
    };
    let circled = (0..all.len()).filter(|&it| is_marked && all[it].is_lowercase()).collect();
    Ok(Grid { circled, ..Grid::new(rows.len(), columns, all.iter().map(square).collect())? })
}

pub fn read(text: &str) -> Result<Grid, Error> {
    let all = sections(text)?;
    let [title, author, copyright, notes, size, rows, rebus, across, down] =
        all.each_ref().map(|it| it.get(1..).unwrap_or_default());
    if let Some(line) = rebus.iter().find(|it| !it.text.eq_ignore_ascii_case("MARK;")) {
        return Err(line.fault("this is a rebus, but a square may hold only one letter"));
    }
    let grid = squares(rows, size.first(), !rebus.is_empty())?;
    let (slots, mut file) = (grid.slots(), grid.bare_ipuz());
    for (key, own) in
        [("title", title), ("author", author), ("copyright", copyright), ("notes", notes)]
    {
        if !own.is_empty() {
            file[key] = as_html(&joined(own.iter().map(|it| it.text), "\n"));
        }
    }
    let mut texts = vec![Value::from(""); slots.len()];
    for (given, is_down) in [(across, false), (down, true)] {
        let own = Vec::from_iter((0..slots.len()).filter(|&it| slots[it].label.is_down == is_down));
        if let Some(first) = given.first().filter(|_| given.len() != own.len()) {
            let (clues, needed) = (counted(given.len(), "clue"), own.len());
            return Err(first.fault(format!("this list has {clues}, but the grid needs {needed}")));
        }
        let written = own.into_iter().zip(given).filter(|it| it.1.text != NO_CLUE);
        written.for_each(|(slot, line)| texts[slot] = as_html(line.text));
    }
    file["clues"] = clues::lists(&slots, |slot| texts[slot].clone());
    Ok(Grid { file: Arc::new(file), ..grid })
}

/// Only circles need version 2, where they are letters in lower case.
pub fn written(grid: &Grid, texts: &Texts) -> String {
    let sign = |(place, &square): (usize, &Square)| match square {
        Square::Block => '.',
        Square::Empty => '-',
        Square::Letter(it) if grid.circled.contains(&place) => {
            it.to_lowercase().next().unwrap_or(it)
        }
        Square::Letter(it) => it,
    };
    let signs = Vec::from_iter(grid.squares.iter().enumerate().map(sign));
    let clues = |is_down: bool| {
        let own =
            grid.slots().into_iter().zip(&texts.clues).filter(|it| it.0.label.is_down == is_down);
        Vec::from_iter(
            own.map(|(_, it)| if it.trim().is_empty() { NO_CLUE.into() } else { it.clone() }),
        )
    };
    let one = |text: &str| vec![text.replace('\n', " ")];
    let has_circles = !grid.circled.is_empty();
    let sections = [
        ("TITLE", one(&texts.title)),
        ("AUTHOR", one(&texts.author)),
        ("COPYRIGHT", one(&texts.copyright)),
        ("SIZE", vec![format!("{}x{}", grid.columns, grid.height())]),
        ("GRID", signs.chunks(grid.columns).map(String::from_iter).collect()),
        ("REBUS", Vec::from_iter(has_circles.then(|| "MARK;".into()))),
        ("ACROSS", clues(false)),
        ("DOWN", clues(true)),
        ("NOTEPAD", texts.notes.lines().map(String::from).collect()),
    ];
    // A clue such as <DOWN> must not be taken for a tag.
    let line = |it: &String| match it.trim().starts_with('<') && it.trim().ends_with('>') {
        true => format!("\t\"{it}\"\n"),
        false => format!("\t{it}\n"),
    };
    let sections = sections.iter().filter(|it| !it.1.is_empty());
    let body = sections
        .map(|(tag, lines)| format!("<{tag}>\n{}", String::from_iter(lines.iter().map(line))));
    format!("{FIRST}{}>\n{}", if has_circles { " V2" } else { "" }, String::from_iter(body))
}
