//! The geometry of a rectangle of squares, numbered row by row.

use lopper_model::answer::{Kind, Role, Token, Written};
use lopper_model::{Board, Cell, Error};
use serde_json::{Value, json};

/// Up, down, left, right.
pub(crate) const SIDES: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub rows: usize,
    pub columns: usize,
}

impl Grid {
    pub fn squares(self) -> usize {
        self.rows * self.columns
    }

    /// The square that a move leads to, if it is on the grid.
    pub fn step(self, square: usize, (down, right): (isize, isize)) -> Option<usize> {
        let row =
            (square / self.columns).checked_add_signed(down).filter(|&row| row < self.rows)?;
        let column = (square % self.columns)
            .checked_add_signed(right)
            .filter(|&column| column < self.columns)?;
        Some(row * self.columns + column)
    }

    /// `(row,column)`.
    pub fn name(self, square: usize, base: usize) -> String {
        format!("({},{})", square / self.columns + base, square % self.columns + base)
    }

    pub fn json<'a>(self, path: impl Iterator<Item = &'a usize>) -> Value {
        path.map(|square| json!([square / self.columns + 1, square % self.columns + 1])).collect()
    }

    /// The path's squares numbered, and those refused crossed where they are not on it.
    pub fn picture(
        self,
        path: &[usize],
        base: usize,
        refused: impl Iterator<Item = usize>,
    ) -> Board {
        let mut board = Board::empty(self.rows, self.columns);
        refused.for_each(|square| board.cells[square] = Cell::Refused);
        for (&square, step) in path.iter().zip(base..) {
            board.cells[square] = Cell::Chosen(step.to_string());
        }
        board
    }

    /// The square that a word such as `r2c3` names, or `c2` as chess does: by its column's letter, and
    /// its row from the bottom.
    pub fn square_called(self, word: &str, base: usize) -> Option<[i128; 2]> {
        let (letter, rest) = word.split_at_checked(1).filter(|_| word.is_ascii())?;
        let number = |digits: &str| digits.parse::<u32>().ok().map(i128::from);
        if let Some((row, column)) =
            rest.split_once(['c', 'C']).filter(|_| letter.eq_ignore_ascii_case("r"))
        {
            return Some([number(row)?, number(column)?]);
        }
        let file = i128::from(letter.chars().next()?.to_digit(36)?.checked_sub(10)?);
        let row = self.rows as i128 - number(rest)?;
        (file < self.columns as i128).then_some([row, file].map(|it| it + base as i128))
    }

    /// The row and the column of each square that some values name.
    pub fn read_squares(self, values: &[Token], base: usize) -> Result<Vec<[i128; 2]>, Error> {
        let (mut squares, mut rest) = (Vec::new(), values);
        while let [first, after @ ..] = rest {
            let square;
            (square, rest) = match (first.kind, after) {
                // The number of a step, as in "3: (1, 2)" or "3. c2".
                (Kind::Number(_), [next, ..])
                    if next.gap.binds && (next.gap.opens.is_some() || next.kind == Kind::Word) =>
                {
                    rest = after;
                    continue;
                }
                (
                    Kind::Number(own),
                    [second @ Token { kind: Kind::Number(other), .. }, after @ ..],
                ) => {
                    let is_swapped =
                        first.role == Some(Role::Column) || second.role == Some(Role::Row);
                    (Some(if is_swapped { [*other, own] } else { [own, *other] }), after)
                }
                _ => (self.square_called(first.text, base), after),
            };
            let why = "expected a row and a column for each square, but one number is left over";
            squares.push(square.ok_or_else(|| first.fault(why))?);
        }
        Ok(squares)
    }

    /// The squares of a learner's path, named as [`name`](Self::name) does. A letter before a square
    /// only says what stands there.
    pub fn read_path(self, answer: &Written) -> Result<Vec<String>, Error> {
        let is_letter = |word: &str| word.chars().count() == 1;
        let is_square = |word: &str| self.square_called(word, answer.base).is_some();
        let mut values = answer.values(&[], |word| is_square(word) || is_letter(word))?;
        values.retain(|value| value.kind != Kind::Word || !is_letter(value.text));
        if values.is_empty() && !answer.text.contains(['[', '(']) {
            return Err(Error::Input("expected a row and a column for each square".into()));
        }
        let squares = self.read_squares(&values, answer.base)?;
        Ok(squares.iter().map(|[row, column]| format!("({row},{column})")).collect())
    }

    /// The squares in the order of their steps, if these are the steps on each square, row by row.
    pub fn numbered(self, steps: &[i128]) -> Option<Vec<usize>> {
        let mut squares: Vec<usize> = (0..steps.len()).collect();
        squares.sort_by_key(|&square| steps[square]);
        let counts_up =
            squares.windows(2).all(|it| steps[it[0]].checked_add(1) == Some(steps[it[1]]));
        (steps.len() == self.squares() && counts_up).then_some(squares)
    }
}
