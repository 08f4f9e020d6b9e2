//! A call's variables: as text, as a grid, and as what has changed in them.

use super::{Call, Kept, Program};
use lopper_model::scene::{MOST_SQUARES, Scene};
use lopper_model::text::joined;
use lopper_model::{Board, Cell};
use serde::Serialize;
use serde_json::Value;

/// A longer list is compared item by item.
const LONGEST_COMPARED_WHOLE: usize = 24;
const MOST_IN_A_CELL: usize = 8;

/// A variable at some step.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Variable {
    /// Its name.
    pub name: String,
    /// Its value.
    pub text: String,
    /// Whether the step before had another.
    pub has_changed: bool,
}

/// A value as a programmer writes it, but with no quotes.
pub(crate) fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => format!("[{}]", joined(items.iter().map(text), ", ")),
        Value::Object(members) => format!(
            "{{{}}}",
            joined(members.iter().map(|it| format!("{}: {}", it.0, text(it.1))), ", ")
        ),
        _ => value.to_string(),
    }
}

pub(crate) fn clipped(text: &str, most: usize) -> String {
    let start = text.char_indices().nth(most).map_or(text, |it| &text[..it.0]);
    start.replace('\n', " ") + if start.len() < text.len() { "…" } else { "" }
}

fn variables(state: &Value) -> Vec<(&str, &Value)> {
    match state {
        Value::Object(members) => members.iter().map(|it| (it.0.as_str(), it.1)).collect(),
        Value::Null => Vec::new(),
        _ => vec![("state", state)],
    }
}

fn named<'a>(state: &'a Value, name: &str) -> Option<&'a Value> {
    variables(state).into_iter().find(|it| it.0 == name).map(|it| it.1)
}

/// Rows of one length, each a list or a text.
fn grid(value: &Value) -> Option<Vec<Vec<String>>> {
    let row = |row: &Value| match row {
        Value::Array(cells) => cells.iter().map(|it| (!it.is_array()).then(|| text(it))).collect(),
        Value::String(text) if !text.contains(',') => {
            Some(text.chars().map(String::from).collect())
        }
        _ => None,
    };
    let rows: Vec<Vec<String>> = value.as_array()?.iter().map(row).collect::<Option<_>>()?;
    let width = rows.first()?.len();
    (width > 1 && width * rows.len() <= MOST_SQUARES && rows.iter().all(|it| it.len() == width))
        .then_some(rows)
}

/// A grid that changes, or else any grid, or else a list that changes. It must be there from the start, which
/// a list of the solutions so far is not.
pub(super) fn to_draw(calls: &[Kept<Call>]) -> Option<String> {
    let states =
        || calls.iter().take(500).flat_map(|it| &it.details.states).filter(|it| !it.is_null());
    let rank = |&(name, first): &(&str, &Value)| {
        let values = || states().filter_map(|it| named(it, name));
        let (changes, is_grid) = (values().any(|it| it != first), grid(first).is_some());
        let is_flat = |it: &Value| {
            it.as_array().is_some_and(|it| {
                it.iter().all(|it| text(it).len() <= MOST_IN_A_CELL && !it.is_array())
            })
        };
        (is_grid || changes && values().all(is_flat))
            .then_some(2 * u8::from(is_grid) + u8::from(changes))
    };
    let ranked =
        variables(states().next()?).into_iter().rev().filter_map(|it| Some((rank(&it)?, it.0)));
    ranked.max_by_key(|it| it.0).map(|it| it.1.into())
}

fn differences(name: String, before: &Value, after: &Value, found: &mut Vec<String>) {
    let [old, new] = [before, after].map(text);
    match (before, after) {
        _ if old == new => {}
        (Value::Array(a), Value::Array(b))
            if a.len() == b.len()
                && (old.len() > LONGEST_COMPARED_WHOLE
                    || a.iter().any(Value::is_array)
                    || name.ends_with(']')) =>
        {
            (a.iter().zip(b).zip(0..))
                .for_each(|((a, b), place)| differences(format!("{name}[{place}]"), a, b, found));
        }
        (Value::Array(a), Value::Array(b))
            if b.starts_with(a) && new.len() > LONGEST_COMPARED_WHOLE =>
        {
            found.push(format!(
                "{name} gains {}",
                clipped(&joined(b[a.len()..].iter().map(text), ", "), 40)
            ));
        }
        _ => found.push(format!("{name} {} → {}", clipped(&old, 40), clipped(&new, 40))),
    }
}

/// Each thing that differs between two states, as in `board[1][2] . → Q`.
pub(crate) fn changes(before: &Value, after: &Value) -> Vec<String> {
    let mut found = Vec::new();
    for (name, value) in variables(after) {
        named(before, name).inspect(|old| differences(name.into(), old, value, &mut found));
    }
    found
}

impl Program {
    /// The variables of a state, and which of them differ from an earlier one.
    pub(crate) fn variables(state: &Value, earlier: &Value) -> Vec<Variable> {
        let variable = |(name, value): (&str, &Value)| Variable {
            name: name.into(),
            text: clipped(&text(value), 400),
            has_changed: named(earlier, name).is_some_and(|it| it != value),
        };
        variables(state).into_iter().map(variable).collect()
    }

    fn rows(&self, state: &Value) -> Option<Vec<Vec<String>>> {
        let value = named(state, self.drawn.as_ref()?)?;
        let row = || Some(vec![value.as_array()?.iter().take(MOST_SQUARES).map(text).collect()]);
        grid(value).or_else(row)
    }

    /// What differs from the first call stands out, and what differs from an earlier state is ringed.
    pub(crate) fn scene(&self, state: &Value, earlier: &Value) -> Option<Scene> {
        let rows = self.rows(state)?;
        let cells_of = |state: &Value| self.rows(state).unwrap_or_default().concat();
        let (given, before) =
            (cells_of(&self.call(usize::from(self.has_made_root)).states[0]), cells_of(earlier));
        let (texts, is_grid) = (rows.concat(), rows.len() > 1);
        let cell = |(place, text): (usize, &String)| match text.as_str() {
            "." | " " | "" | "null" | "None" | "false" | "False" | "0" if is_grid => Cell::Empty,
            "Q" if is_grid => Cell::Queen,
            _ if given.get(place) == Some(text) => Cell::Given(clipped(text, MOST_IN_A_CELL)),
            _ => Cell::Chosen(clipped(text, MOST_IN_A_CELL)),
        };
        let mut cells = Vec::from_iter(texts.iter().enumerate().map(cell));
        cells.extend(cells.is_empty().then_some(Cell::Empty));
        let board = Board {
            columns: rows[0].len().max(1),
            cells,
            boxes: (rows.len() == 9 && texts.len() == 81).then_some((3, 3)),
        };
        let ringed = (0..texts.len())
            .filter(|&it| !earlier.is_null() && before.get(it) != Some(&texts[it]))
            .collect();
        Some(Scene { ringed, caption: self.drawn.clone()?, ..Scene::squares(board) })
    }
}
