//! The ways to split a text into several solutions. Each way keeps all of the text.

use lopper_model::Error;
use lopper_model::answer::{Kind, Token, tokens};

/// A drawing of one solution has no more lines than this.
const TALLEST: usize = 128;

/// A part of a text that may be one solution.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub text: &'a str,
    /// The number of lines before it in the file, if that is known.
    pub lines_before: Option<usize>,
}

impl Piece<'_> {
    /// An error in this piece, with the line that it has in the whole text.
    pub fn locate(self, error: Error) -> Error {
        match (error, self.lines_before) {
            (Error::Line(line, cause), Some(before)) => Error::Line(line + before, cause),
            (Error::Line(_, cause), None) => Error::Input(cause),
            (error, _) => error,
        }
    }

    /// Whether it is only a sentence or a row of headings, which may stand before or after the solutions.
    pub fn is_remark(self) -> bool {
        let words = tokens(self.text, &[]);
        let prose = words.iter().filter(|word| {
            word.kind == Kind::Word && word.text.chars().filter(|it| it.is_lowercase()).count() > 1
        });
        let prose = prose.count();
        let are_headings = words.len() > 1 && words.iter().all(|word| word.number().is_none());
        prose > 0 && words.len() - prose <= prose.min(2) + 1
            || are_headings && self.text.contains("x1")
    }

    /// Whether it is only punctuation or a comment.
    fn is_blank(self) -> bool {
        let bare: String = self.text.split_whitespace().take(64).collect();
        let has_sign = ["{}", "[]", "()", "<>", "♛", "♕"].iter().any(|sign| bare.contains(sign));
        // A crossword's row may begin with a block, with or without spaces, or as a string in a list.
        let is_spaced = || self.text.split_whitespace().all(|it| it.chars().count() == 1);
        let is_row = bare.starts_with('#')
            && (!self.text.trim_start().starts_with("# ") || is_spaced())
            || ["\"#", "'#"].iter().any(|it| bare.trim_start_matches(['[', ',']).starts_with(it));
        !has_sign && !is_row && tokens(self.text, &[]).is_empty()
    }
}

/// Cuts a text at these offsets, which must ascend.
fn cut(text: &str, ends: impl Iterator<Item = usize>) -> Vec<Piece<'_>> {
    let (mut start, mut lines) = (0, 0);
    let pieces = ends.chain([text.len()]).map(|end| {
        let piece = Piece { text: &text[start..end], lines_before: Some(lines) };
        (start, lines) = (end, lines + piece.text.matches('\n').count());
        piece
    });
    pieces.filter(|piece| !piece.is_blank()).collect()
}

/// The offset after each bracket that closes at this depth. The rest of the line stays with the
/// bracket, unless it has a bracket of its own.
fn after_brackets(text: &str, depth: usize) -> impl Iterator<Item = usize> {
    let (mut open, mut last) = (Vec::new(), ' ');
    text.char_indices().filter_map(move |(place, mark)| {
        let is_arrow = "-=".contains(std::mem::replace(&mut last, mark));
        match mark {
            '(' | '[' | '{' | '<' | '⟨' => open.push(mark),
            '>' if is_arrow || open.last() != Some(&'<') => {}
            ')' | ']' | '}' | '>' | '⟩' if open.pop().is_some() && open.len() == depth => {
                let end = place + mark.len_utf8();
                let next = text[end..].find(|it| "\n([{<⟨)]}>⟩".contains(it));
                return Some(
                    next.map(|next| end + next)
                        .filter(|&next| text[next..].starts_with('\n'))
                        .unwrap_or(end),
                );
            }
            _ => {}
        }
        None
    })
}

/// Splits a text into runs of equally many values, where one line has them all, as in `2413, 3142`.
fn by_length(text: &str) -> impl Iterator<Item = Vec<Piece<'_>>> {
    let mut values = if text.trim().contains('\n') { Vec::new() } else { tokens(text, &[]) };
    values.retain(|value| value.number().is_some() || !value.is_one_of(&["and"]));
    let (count, shortest) =
        (values.len(), if values.iter().all(|it| it.text.len() > 3) { 1 } else { 3 });
    let lengths =
        (shortest..=TALLEST.min(count / 2)).filter(move |&length| count.is_multiple_of(length));
    lengths.map(move |length| {
        let runs = values.chunks(length);
        let piece = |run: &[Token]| Piece {
            text: &text[run[0].span_in(text).start..run[length - 1].span_in(text).end],
            lines_before: None,
        };
        runs.map(piece).collect()
    })
}

/// The strings of a list that has nothing else.
fn strings(text: &str) -> Vec<Piece<'_>> {
    let parts = || text.split(['"', '\'']);
    let is_frame =
        |part: &str| part.chars().all(|mark| mark.is_whitespace() || "[],".contains(mark));
    let is_list = text.trim_start().starts_with('[') && parts().step_by(2).all(is_frame);
    let strings = parts().skip(1).step_by(2).filter(|_| is_list);
    strings.map(|text| Piece { text, lines_before: None }).collect()
}

/// Each line, with the place where it ends.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    text.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((*end, line))
    })
}

/// People separate solutions by empty lines, by brackets, by lines or by semicolons, and programs print
/// boards with nothing between them. The lines of `text` end in line feeds.
pub(super) fn splittings(text: &str) -> impl Iterator<Item = Vec<Piece<'_>>> {
    let is_rule = |line: &str| line.trim().chars().all(|mark| "-=*_~".contains(mark));
    let blocks = cut(text, lines(text).filter(|(_, line)| is_rule(line)).map(|(end, _)| end));
    let by_brackets = (0..2).map(|depth| cut(text, after_brackets(text, depth)));
    let by_marks = [";", " or "].into_iter().filter(|mark| text.contains(mark)).map(|mark| {
        let is_end = |&end: &usize| text[..end].ends_with(mark) || text[..end].ends_with('\n');
        let mut pieces = cut(text, text.char_indices().map(|(place, _)| place).filter(is_end));
        pieces.iter_mut().for_each(|piece| piece.text = piece.text.trim_end_matches(mark));
        pieces
    });
    let rows = cut(text, lines(text).map(|(end, _)| end));
    let rows = rows.iter().filter(|row| !row.is_remark());
    let ends: Vec<usize> =
        rows.map(|row| row.text.as_ptr().addr() - text.as_ptr().addr() + row.text.len()).collect();
    let count = ends.len();
    let heights = (2..=TALLEST.min(count / 2)).filter(move |&height| count.is_multiple_of(height));
    let by_height =
        heights.map(move |height| cut(text, ends.iter().copied().skip(height - 1).step_by(height)));
    // Each solution may begin as the first does, for example with "Slot 1".
    let opening =
        |line: &str| Vec::from_iter(tokens(line, &[]).iter().take(2).map(|it| it.text.to_string()));
    let first = lines(text).map(|(_, line)| opening(line)).find(|words| !words.is_empty());
    let openings = lines(text).filter(|(_, line)| Some(opening(line)) == first);
    let by_openings = cut(text, openings.map(|(end, line)| end - line.len()));
    let by_lines = cut(text, lines(text).map(|(end, _)| end));
    [blocks, by_lines]
        .into_iter()
        .chain(by_brackets)
        .chain(by_marks)
        .chain([by_openings, strings(text)])
        .chain(by_height)
        .chain(by_length(text))
}
