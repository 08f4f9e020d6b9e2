//! A barred grid as text. It is drawn with `+`, `-` and `|`, and has a gap wherever there is no bar.

use super::Row;
use crate::crossword::grid::{Bar, Grid};
use lopper_model::Error;
use lopper_model::text::Line;
use std::collections::BTreeSet;
use unicode_normalization::UnicodeNormalization;

/// The lines of a drawing, which have bars and squares by turns.
pub struct Drawing<'a>(Vec<(Line<'a>, Vec<char>)>);

impl<'a> Drawing<'a> {
    /// A table with a rule between all its cells has no gap, and is an ordinary grid.
    pub fn among(lines: impl Iterator<Item = Line<'a>>) -> Option<Self> {
        let drawn = lines.filter(|it| it.text.starts_with(['+', '|']));
        let drawn = Vec::from_iter(drawn.map(|it| (it, Vec::from_iter(it.text.nfc()))));
        let is_rule = |signs: &[char]| signs.iter().all(|it| "+- ".contains(*it));
        let has_gap = drawn.iter().any(|(line, signs)| is_rule(signs) && line.text.contains("+ "));
        (has_gap && drawn[0].0.text.starts_with("+-")).then_some(Self(drawn))
    }

    /// Each row with the text of its squares, and the bars.
    pub fn read(&self) -> Result<(Vec<Row<'a>>, BTreeSet<Bar>), Error> {
        let top = &self.0[0].1;
        let corners = Vec::from_iter((0..top.len()).filter(|&at| top[at] == '+'));
        let (mut rows, mut bars, columns) = (Vec::new(), BTreeSet::new(), corners.len() - 1);
        for (place, (line, signs)) in self.0.iter().enumerate() {
            let (is_rule, row) = (place % 2 == 0, place / 2);
            let allowed = if is_rule { "+" } else { "| " };
            if signs.len() != top.len() || corners.iter().any(|&at| !allowed.contains(signs[at])) {
                let what = if is_rule { "a + under each +" } else { "| or a space under each +" };
                return Err(
                    line.fault(format!("in a barred grid, this line needs {what} of the first"))
                );
            }
            let inside = corners.windows(2).map(|it| String::from_iter(&signs[it[0] + 1..it[1]]));
            let cells = Vec::from_iter(inside.map(|it| it.trim().to_string()));
            let is_barred = |&column: &usize| match is_rule {
                true => row > 0 && place + 1 < self.0.len() && !cells[column].is_empty(),
                false => column > 0 && signs[corners[column]] == '|',
            };
            bars.extend((0..columns).filter(is_barred).map(|it| (row * columns + it, is_rule)));
            rows.extend((!is_rule).then_some((*line, cells)));
        }
        Ok((rows, bars))
    }
}

impl Grid {
    pub fn drawn_with_bars(&self) -> Vec<String> {
        let is_barred = |square: usize, is_down| self.bars.contains(&(square, is_down));
        let rule = |first: usize| {
            let is_edge = first == 0 || first == self.squares.len();
            let part = |it| if is_edge || is_barred(it, true) { "+---" } else { "+   " };
            String::from_iter((first..first + self.columns).map(part)) + "+"
        };
        let row = |first: usize| {
            let part = |it: usize| {
                let side = if it == first || is_barred(it, false) { '|' } else { ' ' };
                format!("{side} {} ", self.squares[it].sign())
            };
            String::from_iter((first..first + self.columns).map(part)) + "|"
        };
        let rows = (0..self.squares.len()).step_by(self.columns).flat_map(|it| [rule(it), row(it)]);
        rows.chain([rule(self.squares.len())]).collect()
    }
}
