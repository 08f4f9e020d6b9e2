//! Lists as JSON, Python, NumPy and C write them, turned into rows.
//!
//! A list of values is a row. A key or a variable's name begins its row, and ends in a colon. A list
//! of records gets a row of headings.

use super::row::Row;
use lopper_model::Error;
use std::iter::Peekable;
use std::str::Chars;

const OPENING: &str = "[({";
const CLOSING: &str = "])}";
/// The keys of a graph's parts, as against those of its vertices.
const SECTIONS: [&str; 7] = ["edges", "links", "nodes", "vertices", "graph", "adjacency", "matrix"];
const DEEPEST: usize = 16;

/// A value, with its line and any key before it.
struct Member {
    line: usize,
    key: Option<String>,
    value: Value,
}

enum Value {
    Atom(String),
    List(Vec<Member>),
}

/// Whether a line begins like `[[0, 1],` or `weights = [2, 4]`, and not like `(c) 2024` or `[Title]`.
pub(crate) fn begins_a_list(line: &str) -> bool {
    let assigned = line.split_once('=').filter(|(name, _)| !name.contains(['{', ',', '"']));
    let value = assigned.map_or(line, |(_, value)| value).trim_start();
    let call = value.trim_start_matches(|it: char| it.is_ascii_alphabetic() || it == '.');
    let value = if call.starts_with("([") { call } else { value };
    let ends_well = value.ends_with(|it: char| CLOSING.contains(it) || OPENING.contains(it));
    // Several may be assigned on one line, as in `n = 2, w = (3, 4)`.
    let opens = |value: &str| value.starts_with(['[', '(']) || value.starts_with("{(");
    let is_later = ends_well && line.split('=').skip(2).any(|it| opens(it.trim_start()));
    is_later
        || value.starts_with(|it| OPENING.contains(it))
            && (value.len() == 1
                || value.contains([',', ':'])
                    && (ends_well || !value.contains(['(', ')', ']', '}']))
                || value.starts_with("[["))
}

/// Turns the lists of a text into rows. The lines of `text` must end in line feeds.
pub(crate) fn rows(text: &str) -> Result<Vec<Row>, Error> {
    let members = Scanner { rest: text.chars().peekable(), line: 1 }.list(0)?;
    let mut rows = Vec::new();
    flatten(members, &mut rows);
    Ok(rows)
}

/// Like [`rows`], but it drops the weights and attributes that a graph's edges may have.
pub(crate) fn graph_rows(text: &str) -> Result<Vec<Row>, Error> {
    let mut members = Scanner { rest: text.chars().peekable(), line: 1 }.list(0)?;
    members.iter_mut().for_each(|member| member.drop_attributes(0));
    let mut rows = Vec::new();
    flatten(members, &mut rows);
    Ok(rows)
}

struct Scanner<'a> {
    rest: Peekable<Chars<'a>>,
    line: usize,
}

impl Scanner<'_> {
    fn list(&mut self, depth: usize) -> Result<Vec<Member>, Error> {
        let (opened, mut members, mut key) = (self.line, Vec::<Member>::new(), None);
        if depth > DEEPEST {
            return Err(Error::Line(opened, format!("lists are nested more than {DEEPEST} deep")));
        }
        while let Some(next) = self.rest.next() {
            let line = self.line;
            let value = match next {
                _ if CLOSING.contains(next) && depth > 0 => return Ok(members),
                _ if CLOSING.contains(next) => {
                    return Err(Error::Line(line, "a bracket is closed but was not opened".into()));
                }
                _ if OPENING.contains(next) => Value::List(self.list(depth + 1)?),
                ':' | '=' => {
                    let named = members.pop_if(|last| matches!(last.value, Value::Atom(_)));
                    key = named.as_ref().and_then(Member::atom).map(String::from);
                    continue;
                }
                '"' | '\'' => Value::Atom(self.quoted(next)),
                _ if next.is_whitespace() || ",;\u{feff}`".contains(next) => {
                    self.line += usize::from(next == '\n');
                    continue;
                }
                _ => match self.bare(next) {
                    // A call, such as array(…) or float('inf'), stands for what it is given.
                    _ if self.rest.peek() == Some(&'(') => continue,
                    atom => Value::Atom(atom),
                },
            };
            let value = match value {
                Value::List(mut only) if next == '(' && only.len() == 1 => only.remove(0).value,
                value => value,
            };
            members.push(Member { line, key: key.take(), value });
        }
        if depth > 0 {
            Err(Error::Line(opened, "a bracket is never closed".into()))
        } else {
            Ok(members)
        }
    }

    fn bare(&mut self, first: char) -> String {
        let goes_on = |it: &char| !it.is_whitespace() && !",;:=[](){}".contains(*it);
        [first].into_iter().chain(std::iter::from_fn(|| self.rest.next_if(goes_on))).collect()
    }

    fn quoted(&mut self, quote: char) -> String {
        let mut raw = String::new();
        while let Some(next) = self.rest.next_if(|&it| it != '\n').filter(|&it| it != quote) {
            raw.push(next);
            raw.extend(self.rest.next_if(|&it| next == '\\' && it != '\n'));
        }
        serde_json::from_str(&format!("\"{raw}\"")).unwrap_or(raw)
    }
}

impl Member {
    fn list(&self) -> Option<&[Self]> {
        if let Value::List(list) = &self.value { Some(list) } else { None }
    }

    fn is_record(&self) -> bool {
        self.list()
            .is_some_and(|list| list.iter().all(|it| it.key.is_some() && it.atom().is_some()))
    }

    /// Turns `'A': {'B': 3}` and `'A': [('B', 3)]` into `'A': ['B']`, and `('A', 'B', {})` into a pair.
    fn drop_attributes(&mut self, depth: usize) {
        let is_vertex = depth > 0
            && self
                .key
                .as_ref()
                .is_some_and(|key| !SECTIONS.contains(&key.to_lowercase().as_str()));
        let Value::List(list) = &mut self.value else { return };
        let neighbour = |own: &Self| match &own.key {
            Some(key) => (own.atom().is_some() || own.is_record()).then(|| key.clone()),
            None => own.list().filter(|pair| pair.len() == 2)?[0].atom().map(String::from),
        };
        if let Some(names) =
            list.iter().map(neighbour).collect::<Option<Vec<_>>>().filter(|_| is_vertex)
        {
            *list = names
                .into_iter()
                .map(|name| Self { line: self.line, key: None, value: Value::Atom(name) })
                .collect();
        } else if matches!(&list[..], [from, _, data] if from.key.is_none() && from.atom().is_some() && data.is_record())
        {
            list.pop();
        }
        list.iter_mut().for_each(|member| member.drop_attributes(depth + 1));
    }

    fn atom(&self) -> Option<&str> {
        if let Value::Atom(atom) = &self.value { Some(atom) } else { None }
    }
}

fn flatten(members: Vec<Member>, rows: &mut Vec<Row>) {
    let (is_alone, mut headings, mut open_line) = (members.len() == 1, Vec::new(), None);
    for Member { line, key, value } in members {
        let label = key.map(|key| format!("{key}:"));
        let list = match value {
            Value::List(list) => list,
            Value::Atom(atom) => {
                match rows.last_mut().filter(|_| label.is_none() && open_line == Some(line)) {
                    Some(row) => row.cells.push(atom),
                    None => {
                        rows.push(Row { line, cells: label.into_iter().chain([atom]).collect() })
                    }
                }
                open_line = Some(line);
                continue;
            }
        };
        open_line = None;
        let atoms: Option<Vec<String>> =
            list.iter().map(|it| it.atom().map(String::from)).collect();
        let keys: Vec<String> = list.iter().filter_map(|it| it.key.clone()).collect();
        match atoms {
            Some(atoms) if keys.is_empty() => {
                let cells: Vec<String> = label.into_iter().chain(atoms).collect();
                rows.extend((!cells.is_empty()).then_some(Row { line, cells }));
            }
            Some(atoms) if label.is_none() && keys.len() == atoms.len() && !is_alone => {
                if headings.is_empty() {
                    headings.clone_from(&keys);
                    rows.push(Row { line, cells: keys.clone() });
                }
                let cell = |heading| {
                    keys.iter().position(|key| key == heading).map(|at| atoms[at].clone())
                };
                let cells = headings.iter().map(|it| cell(it).unwrap_or_default()).collect();
                rows.push(Row { line, cells });
            }
            _ => {
                rows.extend(label.map(|label| Row { line, cells: vec![label] }));
                flatten(list, rows);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Vec<String> {
        assert!(text.lines().any(|line| begins_a_list(line.trim_end_matches(','))), "{text}");
        rows(text)
            .unwrap()
            .iter()
            .map(|row| format!("{} {}", row.line, row.cells.join("|")))
            .collect()
    }

    #[test]
    fn lists_become_rows() {
        assert_eq!(read("[[0 1]\n [2 0]]"), ["1 0|1", "2 2|0"]);
        assert_eq!(
            read("m = np.array([[0, float('inf')],\n(2, 0)])"),
            ["1 m:", "1 0|inf", "2 2|0"]
        );
        assert_eq!(
            read("{\"W\": 9,\n\"v\": [1, 2], \"\\u00e9\": []}"),
            ["1 W:|9", "2 v:|1|2", "2 é:"]
        );
        assert_eq!(
            read("[{\"a\": 1, \"b\": 2},\n{\"b\": 4, \"a\": 3}]"),
            ["1 a|b", "1 1|2", "2 3|4"]
        );
    }

    #[test]
    fn a_list_that_was_cut_short_is_refused() {
        assert_eq!(
            rows("[[1, 2],\n[3").unwrap_err().to_string(),
            "line 2: a bracket is never closed"
        );
        assert!(rows(&"[".repeat(100_000)).unwrap_err().to_string().contains("nested"));
    }
}
