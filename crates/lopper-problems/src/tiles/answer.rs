//! Reads a learner's moves: the blank's letters, words or arrows, the numbers of the tiles that slide,
//! or the board after each move.

use super::model::{Sliding, State, Step};
use super::moves::Moves;
use super::puzzle::{BLANK, Direction, slide};
use super::read::boards;
use crate::common::answer::groups;
use lopper_model::answer::{Entry, Token, Written, tokens};
use lopper_model::text::counted;
use lopper_model::{At, Error, ReadAnswer};

/// Words that only say what the values are.
const LABELS: [&str; 10] =
    ["blank", "space", "tile", "tiles", "moves", "moved", "slide", "slides", "sequence", "path"];

/// What may be said where no move is needed.
const NO_MOVES: [&str; 6] = ["", "none", "solved", "already solved", "no moves", "0 moves"];

fn direction(letter: char) -> Option<Direction> {
    Direction::ALL.into_iter().find(|it| it.letter() == letter.to_ascii_uppercase())
}

/// The moves of a run of letters. A digit repeats the letter before it, as in `R2D`.
fn run(word: &str) -> Option<Vec<Direction>> {
    let (mut moves, mut repeatable) = (Vec::new(), None);
    for letter in word.chars() {
        match letter.to_digit(10).filter(|&times| times > 1) {
            Some(times) => {
                moves.extend(std::iter::repeat_n(repeatable.take()?, times as usize - 1))
            }
            None => moves.push(*repeatable.insert(direction(letter)?)),
        }
    }
    Some(moves)
}

/// A text with a letter in place of each arrow and each word such as "up", and without the labels.
fn in_letters(text: &str) -> String {
    // Alone among letters or numbers, an arrow to the right only parts them.
    let has_arrows = text.contains(['↑', '↓', '←']) || !text.contains(char::is_alphanumeric);
    let translated = |piece: &str| {
        let word = piece.trim_end_matches(|it: char| !it.is_alphabetic());
        let (lower, rest) = (word.to_lowercase(), &piece[word.len()..]);
        let spelt = Direction::ALL.into_iter().find(|it| it.word() == lower);
        let arrow = ["↑", "→", "↓", "←"].iter().position(|it| has_arrows && *it == rest);
        let word = match spelt {
            Some(direction) => direction.letter().to_string(),
            None if LABELS.contains(&lower.as_str()) => "move".into(),
            None => word.into(),
        };
        arrow.map_or(format!("{word}{rest}"), |at| {
            format!("{word} {} ", Direction::ALL[at].letter())
        })
    };
    text.split_inclusive(|it: char| !it.is_alphabetic()).map(translated).collect()
}

/// The moves of an answer, in one of the ways to give them.
enum Given {
    Directions(Vec<Direction>),
    Tiles(Vec<i128>),
    Boards(Vec<Vec<u8>>),
}

/// The number in a phrase such as "6 moves".
fn stated_length(text: &str) -> Option<Token<'_>> {
    let is_length = |[number, noun]: &[Token; 2]| {
        number.number().is_some() && noun.is_one_of(&["moves", "steps"]) && !noun.gap.is_edge()
    };
    let words = tokens(text, &[]);
    words.windows(2).map(|pair| [pair[0], pair[1]]).find(is_length).map(|[number, _]| number)
}

impl Sliding {
    fn given(&self, answer: &Written) -> Result<Given, Error> {
        let phrase = answer.text.trim_matches(|it: char| it.is_whitespace() || "\"'.".contains(it));
        let is_unmoved = NO_MOVES.iter().any(|it| phrase.eq_ignore_ascii_case(it));
        if is_unmoved && self.puzzle.start == self.puzzle.goal {
            return Ok(Given::Directions(Vec::new()));
        }
        if let Some(boards) = boards(answer.text, self.puzzle.grid) {
            return Ok(Given::Boards(boards));
        }
        let text = in_letters(answer.text);
        let values =
            answer.with(&text).values(&[], |word| run(word).is_some()).map_err(|error| {
                let expected = "a move: expected U, D, L or R, or the number of a tile";
                match error {
                    Error::Line(line, cause) => {
                        Error::Line(line, cause.replace("a number", expected))
                    }
                    other => other,
                }
            })?;
        if let Some(boards) = self.along(&values, answer.base) {
            return Ok(Given::Boards(boards));
        }
        let numbers = Vec::from_iter(values.iter().filter_map(Token::number));
        let directions = Vec::from_iter(values.iter().filter_map(|it| run(it.text)).flatten());
        let moves = Moves { puzzle: &self.puzzle, directions };
        let length = moves.directions.len() as i128;
        let are_its_tiles =
            |moves: &Moves| moves.tiles().into_iter().map(i128::from).eq(numbers.iter().copied());
        let stated = stated_length(answer.text).filter(|it| numbers == Vec::from_iter(it.number()));
        if let Some(stated) = stated.filter(|it| it.number() != Some(length)) {
            return Err(stated.fault(match length {
                0 => "it gives only the number of moves, and not the moves".into(),
                _ => format!("it says {}, but it lists {}", stated.text, counted(length, "move")),
            }));
        } else if length == 0 {
            // A program may print the steps of a numbered list too.
            let listed = lopper_model::answer::in_order(values)?;
            return Ok(Given::Tiles(listed.iter().filter_map(Token::number).collect()));
        } else if numbers.is_empty() || are_its_tiles(&moves) {
            return Ok(Given::Directions(moves.directions));
        }
        // In "7 up, 11 left", the tiles say whose moves these are.
        if are_its_tiles(&Moves { directions: opposite(&moves.directions), ..moves }) {
            Ok(Given::Tiles(numbers))
        } else if numbers == [length] || numbers.iter().copied().eq(1..=length) {
            Ok(Given::Directions(moves.directions))
        } else if numbers.len() == moves.directions.len()
            && !self.slid(&numbers).iter().all(|it| it.value.is_ok())
        {
            Ok(Given::Tiles(numbers))
        } else {
            let first = values.iter().find(|it| it.number().is_some()).unwrap_or(&values[0]);
            Err(first.fault(
                "these numbers are not the tiles that the moves slide; give only one or the other",
            ))
        }
    }

    /// The boards that the blank makes along a path of squares such as `(2, 3) (3, 3)`, if the values
    /// are such a path.
    fn along(&self, values: &[Token], base: usize) -> Option<Vec<Vec<u8>>> {
        let (grid, mut board) = (self.puzzle.grid, self.puzzle.start.clone());
        let after = |pair: &[Token]| {
            let line = |it: &Token| usize::try_from(it.number()?).ok()?.checked_sub(base);
            let [row, column] = pair else { return None };
            let (row, column) = row.gap.opens.and(line(row).zip(line(column)))?;
            let blank = board.iter().position(|&tile| tile == BLANK)?;
            (row < grid.rows && column < grid.columns).then(|| {
                board.swap(blank, row * grid.columns + column);
                board.clone()
            })
        };
        groups(values).map(after).collect::<Option<Vec<_>>>().filter(|boards| boards.len() > 1)
    }

    /// An entry for each move of the blank, up to one that leaves the board.
    fn moved(&self, directions: Vec<Direction>) -> Vec<Entry> {
        let moves = Moves { puzzle: &self.puzzle, directions };
        let (legal, illegal) = moves.directions.split_at(moves.tiles().len());
        let fault = |direction: &Direction| {
            let why = format!("the blank cannot move {}, as it is at the edge", direction.word());
            Entry::fault(legal.len() + 1, why)
        };
        let mut entries = Entry::each(legal.iter().map(|direction| direction.letter()));
        entries.extend(illegal.first().map(fault));
        entries
    }

    /// An entry for each board after the start.
    fn shown(&self, boards: &[Vec<u8>]) -> Vec<Entry> {
        let (mut last, mut entries) = (&self.puzzle.start, Vec::new());
        for (board, position) in boards.iter().skip(usize::from(boards[0] == *last)).zip(1..) {
            let leads_there = |&direction: &Direction| {
                let mut after = last.clone();
                slide(&mut after, direction, self.puzzle.grid).is_some() && after == *board
            };
            let direction = Direction::ALL.into_iter().find(leads_there);
            let fault = || "this board is not one move from the one before it".into();
            let value = direction.map(|it| it.letter().into()).ok_or_else(fault);
            entries.push(Entry { position, value });
            last = board;
        }
        entries
    }

    /// An entry for each tile that slides, up to one that cannot.
    fn slid(&self, tiles: &[i128]) -> Vec<Entry> {
        let (mut board, mut entries) = (self.puzzle.start.clone(), Vec::new());
        for (&tile, position) in tiles.iter().zip(1..) {
            let after = |direction: Direction| {
                let mut after = board.clone();
                (i128::from(slide(&mut after, direction, self.puzzle.grid)?) == tile)
                    .then_some((direction, after))
            };
            let Some((direction, after)) = Direction::ALL.into_iter().find_map(after) else {
                entries
                    .push(Entry::fault(position, format!("no tile {tile} is next to the blank")));
                break;
            };
            board = after;
            entries.push(Entry { position, value: Ok(direction.letter().into()) });
        }
        entries
    }
}

fn opposite(directions: &[Direction]) -> Vec<Direction> {
    directions.iter().map(|direction| direction.opposite()).collect()
}

impl ReadAnswer for Sliding {
    /// Any move on the board is allowed, even one that goes straight back or below the tree's cut.
    fn choice(&self, at: At<State>, value: &str) -> Option<Step> {
        self.slide(at.state, direction(value.parse().ok()?)?)
    }

    fn read(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        Ok(match self.given(answer)? {
            Given::Directions(directions) => self.moved(directions),
            Given::Tiles(tiles) => self.slid(&tiles),
            Given::Boards(boards) => self.shown(&boards),
        })
    }

    fn other_readings(&self, answer: &Written) -> Vec<(&'static str, Vec<Entry>)> {
        let Ok(Given::Directions(directions)) = self.given(answer) else { return Vec::new() };
        let name = "the letters giving the way that each tile slides, and not the way that the blank moves";
        vec![(name, self.moved(opposite(&directions)))]
    }
}
