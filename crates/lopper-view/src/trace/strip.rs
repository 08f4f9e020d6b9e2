//! The strip of small boards, lettered (a), (b), and so on.

use crate::picture::{Canvas, INK, LONGEST_ANSWER, MARGIN, MUTED, Palette, Text, text_width};
use crate::{Recording, scene};
use lopper_model::escape;
use lopper_model::text::counted;
use lopper_model::{Board, Cell};
use unicode_width::UnicodeWidthStr;

const TERMINAL_COLUMNS: usize = 96;
const PICTURE_WIDTH: f64 = 1100.0;
const GAP: f64 = 36.0;
const CAPTION: f64 = 14.0;
const GRAPH_SCALE: f64 = 0.62;

/// a to z, then aa, ab, and so on.
fn letters(index: usize) -> String {
    let last = char::from(b'a' + (index % 26) as u8);
    if index < 26 { last.into() } else { format!("{}{last}", letters(index / 26 - 1)) }
}

/// The tuple, then any remark on it. A tuple too long to stand under a board is left to the board.
fn caption_lines(index: usize, caption: &str) -> [String; 2] {
    const LONGEST: usize = 32;
    let (tuple, remark) =
        caption.rsplit_once(": a ").map_or((caption, ""), |(it, _)| (it, &caption[it.len() + 2..]));
    let tuple = if tuple.width() > LONGEST { "" } else { tuple };
    [format!("({}) {tuple}", letters(index)), remark.into()]
}

fn closing(recording: &Recording, room: usize, has_boards: bool) -> Vec<String> {
    let left_out =
        format!("{} more did not fit the strip.", counted(recording.boards_left_out, "board"));
    let left_out = (recording.boards_left_out > 0).then_some(left_out);
    let is_cross = |cell: &Cell| match cell {
        Cell::Given(text) => text.starts_with('×'),
        _ => matches!(cell, Cell::Refused),
    };
    let has_crosses =
        has_boards && recording.boards.iter().any(|(board, _)| board.cells.iter().any(is_cross));
    has_crosses
        .then(|| "× marks what was just tried and refused.".into())
        .into_iter()
        .chain([recording.summary_within(room)])
        .chain(left_out)
        .collect()
}

/// The strip for a terminal.
pub fn strip_text(recording: &Recording) -> String {
    let block = |(index, (board, caption)): (usize, &(Board, String))| {
        [board.lines(), caption_lines(index, caption).into()].concat()
    };
    let blocks: Vec<Vec<String>> = recording.boards.iter().enumerate().map(block).collect();
    let width = blocks.iter().flatten().map(|line| line.width()).max().unwrap_or(0) + 3;
    let mut lines =
        [vec![recording.header.title.clone()], recording.conventions.clone(), vec![String::new()]]
            .concat();
    for row in blocks.chunks((TERMINAL_COLUMNS / width).max(1)) {
        for line in 0..row[0].len() {
            let padded = |block: &Vec<String>| {
                block[line].clone() + &" ".repeat(width - block[line].width())
            };
            lines.push(row.iter().map(padded).collect::<String>().trim_end().into());
        }
        lines.push(String::new());
    }
    lines.extend(closing(recording, usize::MAX, true));
    lines.iter().map(|line| escape::terminal(line) + "\n").collect()
}

/// The strip as a picture.
pub fn strip_svg(recording: &Recording) -> String {
    let boards = || recording.boards.iter().map(|(board, _)| board);
    let longest = boards().flat_map(|board| &board.cells).map(Cell::width).max().unwrap_or(1);
    let side = 34f64.max(10.0 * longest as f64 + 10.0);
    let captions: Vec<[String; 2]> = recording
        .boards
        .iter()
        .enumerate()
        .map(|(index, (_, caption))| caption_lines(index, caption))
        .collect();
    let draw = |graph| scene::still(graph, recording.header.base, &Palette::PRINT);
    let graphs = Vec::from_iter(recording.graphs.iter().map(draw));
    let size = |(index, board): (usize, &Board)| match graphs.get(index) {
        Some(graph) => (GRAPH_SCALE * graph.width, GRAPH_SCALE * graph.height),
        None => (side * board.columns as f64, side * board.rows() as f64),
    };
    let sizes = Vec::from_iter(boards().enumerate().map(size));
    let widths = sizes.iter().map(|size| size.0);
    let width = widths
        .chain(captions.iter().flatten().map(|line| text_width(line, CAPTION)))
        .fold(side, f64::max)
        + GAP;
    let height = sizes.iter().map(|size| size.1).fold(0.0, f64::max) + 3.0 * CAPTION + GAP;
    let fitting = ((PICTURE_WIDTH / width) as usize).max(1);
    // Rows of equal length, where the last would otherwise be short.
    let across = captions.len().div_ceil(captions.len().div_ceil(fitting).max(1)).max(1);

    let mut canvas =
        Canvas::new(across as f64 * width - GAP + 2.0 * MARGIN, &recording.header.title);
    let top = canvas.heading(
        &[recording.conventions.clone(), closing(recording, LONGEST_ANSWER, graphs.is_empty())]
            .concat(),
    ) + 8.0;
    let left = (canvas.width - across as f64 * width) / 2.0;
    for (index, (board, caption)) in boards().zip(&captions).enumerate() {
        let (middle, y) = (
            left + ((index % across) as f64 + 0.5) * width,
            top + (index / across) as f64 * height,
        );
        let (corner, below) = ((middle - sizes[index].0 / 2.0, y), y + sizes[index].1);
        match graphs.get(index) {
            Some(graph) => graph.put(&mut canvas, corner, GRAPH_SCALE),
            None => draw_board(&mut canvas, board, corner, side),
        }
        canvas.text((middle, below + 1.2 * CAPTION), &caption[0], Text::centred(CAPTION, INK));
        canvas.text((middle, below + 2.5 * CAPTION), &caption[1], Text::centred(CAPTION, MUTED));
    }
    canvas.finish(top + captions.len().div_ceil(across) as f64 * height)
}

fn draw_board(canvas: &mut Canvas, board: &Board, (left, top): (f64, f64), side: f64) {
    for (index, cell) in board.cells.iter().enumerate() {
        let (row, column) = (index / board.columns, index % board.columns);
        let (x, y) = (left + side * column as f64, top + side * row as f64);
        let fill = match cell {
            Cell::Blocked => "#57606a",
            _ if board.boxes.is_none() && (row + column) % 2 == 1 => "#e4e8ee",
            _ => "#fff",
        };
        canvas.rectangle(
            (x, y),
            (side, side),
            0.0,
            &format!(r##"fill="{fill}" stroke="#aab2bd""##),
        );
        let centre = (x + side / 2.0, y + side / 2.0);
        match cell {
            Cell::Empty | Cell::Blocked => {}
            Cell::Refused => canvas.text(centre, "×", Text::centred(24.0, "#b3261e")),
            Cell::Queen => canvas.text(centre, "♛", Text::centred(28.0, INK)),
            Cell::Given(text) => canvas.text(centre, text, Text::centred(15.0, MUTED)),
            Cell::Chosen(text) => {
                canvas.text(centre, text, Text { bold: true, ..Text::centred(15.0, "#0b4f9e") })
            }
        }
    }
    let (rows, columns) = board.boxes.unwrap_or((board.rows(), board.columns));
    for row in (0..board.rows()).step_by(rows.max(1)) {
        for column in (0..board.columns).step_by(columns.max(1)) {
            let (corner, size) = (
                (left + side * column as f64, top + side * row as f64),
                (side * columns as f64, side * rows as f64),
            );
            canvas.rectangle(
                corner,
                size,
                0.0,
                &format!(r#"fill="none" stroke="{INK}" stroke-width="1.5""#),
            );
        }
    }
}
