//! Reads a learner's path through the grid.

use super::WordSearch;
use lopper_model::answer::{Entry, Written};
use lopper_model::{Error, ReadAnswer};

impl ReadAnswer for WordSearch {
    /// Reads a list of squares. Above that list, lopper draws the grid with the number of each
    /// step, and either form is accepted.
    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        let mut rows = self.letters.chunks(self.grid.columns.max(1)).zip(0..).cycle().peekable();
        let (mut steps, mut rest) = (Vec::new(), String::new());
        for line in answer.text.lines() {
            let Some(&(letters, row)) = rows.peek() else { break };
            let step = |(cell, letter): (&str, &char)| match cell.strip_suffix(*letter)? {
                "" => Some(None),
                number => number.parse::<usize>().ok().map(Some),
            };
            let cells: Option<Vec<_>> = line.split_whitespace().zip(letters).map(step).collect();
            match cells.filter(|_| line.split_whitespace().count() == letters.len()) {
                Some(cells) => {
                    let squares = cells.into_iter().zip(row * letters.len()..);
                    steps.extend(squares.filter_map(|(step, square)| Some((step?, square))));
                    rows.next();
                }
                None => rest += line,
            }
            rest.push('\n');
        }
        steps.sort_unstable();
        let drawn: Vec<_> =
            steps.iter().map(|&(_, square)| self.grid.name(square, answer.base)).collect();
        let is_whole = rows.peek().is_some_and(|&(_, row)| row == 0) && !drawn.is_empty();
        match self.grid.read_path(&answer.with(if is_whole { &rest } else { answer.text })) {
            Err(_) if is_whole && rest.trim().is_empty() => Ok(Entry::each(drawn)),
            Ok(listed) if is_whole && listed.len() != drawn.len() => {
                Err(Error::Input("the grid and the list give different paths".into()))
            }
            listed => listed.map(Entry::each),
        }
    }
}
