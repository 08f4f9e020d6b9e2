//! The ipuz format, version 2. ipuz is a trademark of Puzzazz, Inc.

use super::grid::{Grid, Label, Square};
use lopper_view::Error;
use serde_json::{Value, json};

const ABOUT: [&str; 4] = ["title", "author", "copyright", "notes"];
const DIRECTIONS: [&str; 2] = ["Across", "Down"];

/// A number or a string, as text.
fn plain(value: &Value) -> Option<String> {
    value.as_str().map(String::from).or(value.as_number().map(ToString::to_string))
}

impl Grid {
    /// A file may be wrapped in `ipuz(…)`.
    pub(super) fn is_ipuz(text: &str) -> bool {
        let text = text.trim_start();
        text.starts_with('{') || text.starts_with("ipuz(")
    }

    /// The letters are those of its solution, or any that its puzzle gives.
    pub(super) fn of_ipuz(text: &str) -> Result<Self, Error> {
        let bare = text.replacen("ipuz(", "", usize::from(!text.trim_start().starts_with('{')));
        let file: Value = serde_json::from_str(bare.trim_end().trim_end_matches([')', ';']))
            .map_err(|error| {
                Error::Input(format!("this is not the JSON of an ipuz file: {error}"))
            })?;
        let is_crossword =
            |kind: &Value| kind.as_str().is_some_and(|kind| kind.contains("crossword"));
        let rows = file["puzzle"].as_array().or(file["solution"].as_array());
        let (Some(rows), true) =
            (rows, file["kind"].as_array().is_none_or(|it| it.iter().any(is_crossword)))
        else {
            return Err(Error::Input("this ipuz file has no crossword in it".into()));
        };
        let block = plain(&file["block"]).unwrap_or("#".into());
        let empty = plain(&file["empty"]).unwrap_or("0".into());
        let columns = rows.first().and_then(Value::as_array).map_or(0, Vec::len);
        let (mut squares, mut circled) = (Vec::new(), Vec::new());
        for (row, cells) in rows.iter().enumerate() {
            let cells = cells.as_array().filter(|cells| cells.len() == columns);
            let ragged = || Error::Input(format!("row {} is not as long as the first", row + 1));
            for (column, cell) in cells.ok_or_else(ragged)?.iter().enumerate() {
                let fault =
                    |what| Error::Input(format!("row {}, column {}: {what}", row + 1, column + 1));
                let solved = &file["solution"][row][column];
                let letter = plain(solved).or(plain(&solved["value"])).or(plain(&cell["value"]));
                let marks = [plain(cell).or(plain(&cell["cell"])), letter.clone()];
                let named = cell["style"].as_str().map(|name| &file["styles"][name]);
                let style = named.unwrap_or(&cell["style"]);
                if style["barred"].as_str().is_some_and(|sides| !sides.is_empty()) {
                    return Err(fault(
                        "this square has a bar, but only grids with blocks can be filled",
                    ));
                }
                circled.extend((style["shapebg"] == "circle").then_some(squares.len()));
                squares.push(match letter.filter(|letter| *letter != empty) {
                    _ if cell.is_null() || marks.contains(&Some(block.clone())) => Square::Block,
                    Some(letter) => Square::read(&letter)
                        .ok_or_else(|| fault("a square may hold only one letter"))?,
                    None => Square::Empty,
                });
            }
        }
        let about = ABOUT.map(|key| file[key].as_str().unwrap_or_default().into());
        let mut grid = Self { about, circled, ..Self::new(rows.len(), columns, squares)? };
        for (direction, clues) in file["clues"].as_object().into_iter().flatten() {
            let is_down = direction.starts_with(DIRECTIONS[1]);
            let clue = |clue: &Value| {
                let number = plain(&clue[0]).or(plain(&clue["number"]))?.parse().ok()?;
                Some((Label { number, is_down }, plain(&clue[1]).or(plain(&clue["clue"]))?))
            };
            grid.clues.extend(clues.as_array().into_iter().flatten().filter_map(clue));
        }
        Ok(grid)
    }

    /// As an `.ipuz` file.
    pub fn ipuz(&self) -> String {
        let slots = self.slots();
        let mut puzzle = vec![json!(0); self.squares.len()];
        slots.iter().for_each(|slot| puzzle[slot.squares[0]] = slot.label.number.into());
        let mut solution = Vec::new();
        for (place, (&square, cell)) in self.squares.iter().zip(&mut puzzle).enumerate() {
            if square == Square::Block {
                *cell = "#".into();
            } else if self.circled.contains(&place) {
                *cell = json!({ "cell": cell, "style": { "shapebg": "circle" } });
            }
            solution.push(if square == Square::Empty { json!(0) } else { json!(square.sign()) });
        }
        let rows = |cells: Vec<Value>| cells.chunks(self.columns).collect::<Value>();
        let mut file = json!({
            "version": "http://ipuz.org/v2",
            "kind": ["http://ipuz.org/crossword#1"],
            "dimensions": { "width": self.columns, "height": self.squares.len() / self.columns },
            "puzzle": rows(puzzle),
            "solution": rows(solution),
        });
        for (key, text) in ABOUT.iter().zip(&self.about).filter(|(_, text)| !text.is_empty()) {
            file[key] = text.as_str().into();
        }
        for (direction, is_down) in DIRECTIONS.into_iter().zip([false, true]) {
            let labels =
                slots.iter().map(|slot| slot.label).filter(|label| label.is_down == is_down);
            let clue = |label: Label| {
                json!([label.number, self.clues.get(&label).map_or("", String::as_str)])
            };
            file["clues"][direction] = labels.map(clue).collect();
        }
        format!("{file}\n")
    }
}
