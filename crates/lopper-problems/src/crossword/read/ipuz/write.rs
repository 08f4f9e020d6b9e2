//! Writes a grid's squares into an ipuz file.

use super::{inner, number, plain};
use crate::crossword::grid::{Grid, Slot, Square};
use serde_json::{Value, json};

impl Grid {
    /// Only its squares, with their numbers, circles and bars, as an ipuz file has them.
    pub fn bare_ipuz(&self) -> Value {
        let cell = |place: usize| {
            let own = match self.squares[place] {
                Square::Block => "#".into(),
                _ => self.numbers.get(&place).map_or(json!(0), |it| number(it)),
            };
            let mut style = Value::Null;
            if self.circled.binary_search(&place).is_ok() {
                style["shapebg"] = "circle".into();
            }
            let sides = [('T', true), ('L', false)]
                .into_iter()
                .filter(|it| self.bars.contains(&(place, it.1)));
            let sides = String::from_iter(sides.map(|it| it.0));
            if !sides.is_empty() {
                style["barred"] = sides.into();
            }
            if style.is_null() { own } else { json!({ "cell": own, "style": style }) }
        };
        let solved = |place: usize| match self.squares[place] {
            Square::Empty => json!(0),
            square => json!(square.sign()),
        };
        json!({
            "version": "http://ipuz.org/v2",
            "kind": ["http://ipuz.org/crossword#1"],
            "dimensions": { "width": self.columns, "height": self.height() },
            "puzzle": self.cells(cell),
            "solution": self.cells(solved),
        })
    }

    /// A JSON array of rows, with the value of `cell` for each square.
    pub fn cells(&self, cell: impl Fn(usize) -> Value) -> Value {
        Vec::from_iter((0..self.squares.len()).map(cell)).chunks(self.columns).collect()
    }

    /// Its file with the letters of `filled`, and with any required keys that it lacks. `changed`
    /// has the slots whose answers have changed.
    pub fn refilled(&self, filled: &Self, changed: &[Slot]) -> Value {
        let (mut bare, mut file) = (self.bare_ipuz(), (*self.file).clone());
        let signs = [("block", "#"), ("empty", "0")].map(|(key, usual)| (usual, file[key].clone()));
        let own_sign = |cell: &mut Value| {
            let sign = signs
                .iter()
                .find(|(usual, own)| !own.is_null() && plain(cell).as_deref() == Some(usual));
            sign.into_iter().for_each(|(_, own)| *cell = own.clone());
        };
        for (key, value) in bare.as_object_mut().into_iter().flatten() {
            let rows = value.as_array_mut().into_iter().flatten();
            rows.filter_map(Value::as_array_mut).flatten().for_each(own_sign);
            if file[key].is_null() {
                file[key] = value.take();
            }
        }
        let is_numbered = self.numbers.keys().any(|&it| {
            plain(inner(&file["puzzle"][it / self.columns][it % self.columns], "cell")).as_ref()
                == self.numbers.get(&it)
        });
        let mut is_renewed = vec![false; self.squares.len()];
        changed.iter().flat_map(|slot| &slot.squares).for_each(|&it| is_renewed[it] = true);
        for (place, (&old, &new)) in self.squares.iter().zip(&filled.squares).enumerate() {
            let (row, column) = (place / self.columns, place % self.columns);
            if let Some(own) = self.numbers.get(&place).filter(|_| !is_numbered) {
                set(&mut file["puzzle"][row][column], "cell", number(own));
            }
            let is_written = plain(inner(&file["solution"][row][column], "value"))
                .and_then(|it| Square::read(&it))
                == Some(old);
            // An answer that has not changed keeps its accents.
            let is_same = old == new || old.folded(&self.own_letters) == new && !is_renewed[place];
            if let Some(letter) = new.letter().filter(|_| !(is_same && is_written)) {
                set(&mut file["solution"][row][column], "value", json!(letter));
                let given = file["puzzle"][row][column]
                    .get_mut("value")
                    .filter(|_| !is_same && old != Square::Empty);
                given.into_iter().for_each(|given| *given = json!(letter));
            }
        }
        file
    }
}

fn set(cell: &mut Value, key: &str, value: Value) {
    *if cell.is_object() { &mut cell[key] } else { cell } = value;
}
