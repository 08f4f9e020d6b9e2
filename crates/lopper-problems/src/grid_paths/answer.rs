//! Reads a learner's path: its moves as letters, words or arrows, its squares, or its numbered grid.

use super::GridPaths;
use crate::common::grid::{Grid, SIDES};
use lopper_model::answer::{Entry, Kind, Token, Written};
use lopper_model::{Error, ReadAnswer};

impl ReadAnswer for GridPaths {
    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        read(answer, self.grid)
    }
}

const MOVES: &str = "UDLR";
const WORDS: [&str; 4] = ["up", "down", "left", "right"];

/// The moves that a word stands for.
fn moves(word: &str) -> Option<String> {
    let spelt = WORDS.iter().position(|own| own.eq_ignore_ascii_case(word));
    let letters = spelt.map_or_else(|| word.to_uppercase(), |side| MOVES[side..=side].into());
    letters.chars().all(|letter| MOVES.contains(letter)).then_some(letters)
}

fn read(answer: &Written, grid: Grid) -> Result<Vec<Entry>, Error> {
    let mut text = answer.text.to_string();
    if text.contains(['↑', '↓', '←']) {
        for (arrow, letter) in ['↑', '↓', '←', '→'].into_iter().zip(MOVES.chars()) {
            text = text.replace(arrow, &format!(" {letter} "));
        }
    }
    // The one path through one square has no move.
    if grid.squares() == 1 && text.trim_matches(|it: char| !it.is_alphanumeric()).is_empty() {
        return Ok(Vec::new());
    }
    let values =
        answer.with(&text).values(&[], |word| moves(word).is_some()).map_err(
            |error| match error {
                Error::Line(line, cause) => {
                    Error::Line(line, cause.replace("a number", "a move: expected U, D, L or R"))
                }
                other => other,
            },
        )?;
    let (words, numbers): (Vec<Token>, Vec<Token>) =
        values.iter().partition(|it| it.kind == Kind::Word);
    let spelt: String = words.iter().filter_map(|word| moves(word.text)).collect();
    let is_a_list = values.windows(2).all(|it| it[0].kind == Kind::Word || it[1].gap.binds);
    if numbers.is_empty()
        || is_a_list && !words.is_empty() && values.last().is_some_and(|it| it.kind == Kind::Word)
    {
        return Ok(Entry::each(spelt.chars()));
    }
    let steps: Vec<i128> = numbers.iter().filter_map(Token::number).collect();
    let place = |square: usize| {
        [square / grid.columns, square % grid.columns].map(|it| (it + answer.base) as i128)
    };
    let squares = match grid.numbered(&steps) {
        Some(squares) => squares.into_iter().map(place).collect(),
        None if numbers.len() == grid.squares() && numbers[0].gap.opens != Some('(') => {
            return Err(numbers[0].fault("the grid does not have each step once"));
        }
        None => grid.read_squares(&numbers, answer.base)?,
    };
    if squares[0] != place(0) {
        return Ok(vec![Entry::fault(
            1,
            format!("the path must start on {}", grid.name(0, answer.base)),
        )]);
    }
    let entry = |(pair, position): (&[[i128; 2]], usize)| {
        let leads = |&(down, right): &(isize, isize)| {
            pair[1]
                == [
                    pair[0][0].saturating_add(down as i128),
                    pair[0][1].saturating_add(right as i128),
                ]
        };
        let value = SIDES.iter().position(leads).map(|side| MOVES[side..=side].to_string());
        let [row, column] = pair[1];
        Entry {
            position,
            value: value
                .ok_or_else(|| format!("({row},{column}) is not next to the square before")),
        }
    };
    let entries: Vec<Entry> = squares.windows(2).zip(1..).map(entry).collect();
    match words.first().filter(|_| entries != Entry::each(spelt.chars())) {
        Some(word) => Err(word.fault("these moves are not the path that the numbers give")),
        None => Ok(entries),
    }
}
