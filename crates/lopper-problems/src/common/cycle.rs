//! Prints a cycle, and reads one that a learner has written. A learner may start anywhere, and may
//! repeat the start at the end.

use crate::common::answer::{Things, column, groups, require_no_more};
use crate::common::read::Names;
use crate::common::read::number::count_up;
use crate::common::read::table::headed;
use lopper_model::Error;
use lopper_model::answer::{Entry, Token, Written, in_order};
use lopper_model::text::joined;
use serde_json::Value;

pub(crate) fn json(path: &[usize]) -> Value {
    path.iter().map(|stop| stop + 1).collect()
}

pub(crate) fn caption(path: &[usize], names: &Names) -> String {
    joined(path.iter().chain(path.first()).map(|&stop| names.of(stop, 1)), " → ")
}

/// Strips any line that adds up the length of the route. From a table of steps, it keeps only the
/// column of stops.
fn route(text: &str) -> String {
    let table = headed(text, |row| {
        let step = column(row, &["step", "order", "position", "index"])?;
        column(row, &["vertex", "node", "city", "stop", "name"]).filter(|&stop| stop != step)
    });
    if let Some((headings, stop, rows)) = table {
        let rows = Vec::from_iter(rows);
        let steps = rows.iter().map(|row| row.get(usize::from(stop == 0)));
        if count_up(steps) && rows.iter().all(|row| row.cells.len() > 1) {
            return "\n".repeat(headings.line)
                + &joined(rows.iter().map(|row| row.get(stop)), "\n");
        }
    }
    let is_sum = |line: &str| {
        line.contains('+') && line.chars().all(|it| it.is_ascii_digit() || "+=.,() \t".contains(it))
    };
    joined(text.lines().map(|line| if is_sum(line) { "" } else { line }), "\n")
}

/// Reads a cycle as its vertices, its cities or its edges. Each entry is the number of a stop,
/// counted from 0.
pub(crate) fn read(answer: &Written, stops: Things) -> Result<Vec<Entry>, Error> {
    // Where each stop is one digit or letter, one word may have them all, as 12341 has.
    let word = answer.text.trim();
    let is_spelt = (stops.count..stops.count + 2).contains(&word.len())
        && word.bytes().all(|it| it.is_ascii_alphanumeric())
        && stops.names.iter().all(|name| name.len() == 1);
    let text = if is_spelt { joined(word.chars(), " ") } else { route(answer.text) };
    let answer = &answer.with(&text);
    let mut values = stops.listed(answer, |_| false)?;
    // Each edge may have its length after it.
    if let (legs @ [_, _, _, ..], []) = values.as_chunks::<3>()
        && legs.len() + 1 >= stops.count
        && legs.windows(2).all(|pair| pair[0][1].kind == pair[1][0].kind)
    {
        values = legs.iter().flat_map(|&[from, to, _]| [from, to]).collect();
    }
    let mut values = in_order(values)?;
    // TSPLIB's mark for the end.
    values.pop_if(|last| last.number() == Some(-1));
    let is_chain =
        |edges: &[[Token; 2]]| edges.windows(2).all(|pair| pair[0][1].kind == pair[1][0].kind);
    if let (edges @ [_, _, ..], []) = values.as_chunks::<2>()
        && (is_chain(edges) && edges.len() + 1 >= stops.count)
    {
        values = edges.iter().map(|[from, _]| *from).chain(values.last().copied()).collect();
    } else if values.len() > stops.count + 1 && groups(&values).all(|group| group.len() == 2) {
        return Err(values[0]
            .fault("expected the stops in order, or edges that each begin where the last ends"));
    }
    require_no_more(&values, stops.count..=stops.count + 1)?;
    let (found, mut is_visited) = (stops.find(&values, answer)?, vec![false; stops.count]);
    let mut round = Vec::new();
    for (stop, position) in found.iter().zip(1..) {
        let is_home = position == found.len() && *stop == found[0];
        let fault = match stop {
            Ok(stop) if !std::mem::replace(&mut is_visited[*stop], true) || is_home => {
                round.push(stop.to_string());
                continue;
            }
            Ok(stop) => format!("{} is visited twice", stops.describe(*stop, answer.base)),
            Err(fault) => fault.clone(),
        };
        return Ok(vec![Entry::fault(position, fault)]);
    }
    Ok(after("0", round, &stops.describe(0, answer.base)))
}

/// Rotates a cycle so that it begins at `start`, and returns the stops after that.
pub(crate) fn after(start: &str, mut stops: Vec<String>, start_in_words: &str) -> Vec<Entry> {
    if stops.len() > 1 && stops.first() == stops.last() {
        stops.pop();
    }
    let Some(place) = stops.iter().position(|stop| stop == start) else {
        return vec![Entry::fault(1, format!("{start_in_words} is never visited"))];
    };
    let mut entries = Entry::each(stops);
    entries.rotate_left(place);
    entries.split_off(1)
}
