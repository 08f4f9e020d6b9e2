//! Lists as JSON, Python and C write them, which may take many lines.

use crate::common::read::brackets;
use lopper_model::Error;

/// The most text that may stand between a bracket and its fellow.
const LONGEST: usize = 64 << 20;

/// The keys and the kinds of ipuz that add a rule to sudoku's.
const VARIANTS: [&str; 8] =
    ["diagonal", "diagonals", "cages", "regions", "hyper", "killer", "jigsaw", "greaterthan"];

/// A list that is still open.
pub struct List {
    first: usize,
    text: String,
    depth: usize,
}

/// A list of values, as a line of cells.
pub struct Item {
    pub line: usize,
    /// The key that it stands under.
    pub key: Option<String>,
    pub cells: String,
}

impl List {
    /// The list that this line begins, and the part of the line that belongs to it.
    pub fn begin(number: usize, raw: &str) -> Option<(Self, &str)> {
        // A name may stand before the list, as in `int grid[9][9] = {`.
        let assigned = raw
            .split_once('=')
            .filter(|(name, value)| !name.contains(['{', '"']) && value.contains(['[', '{']));
        let value = assigned.map_or(raw, |(_, value)| value);
        let value = &value[value.find(['[', '{'])?..];
        let is_closed = value.matches(['[', '{']).count() <= value.matches([']', '}']).count();
        let is_list = !is_closed || value.contains([',', '"']) || value.starts_with("[[");
        is_list.then_some((Self { first: number, text: String::new(), depth: 0 }, value))
    }

    /// Takes a line. Returns whether that closed the list.
    pub fn add(&mut self, raw: &str) -> Result<bool, Error> {
        let (mut end, mut is_quoted, mut is_escaped) = (None, false, false);
        for (at, byte) in raw.bytes().enumerate() {
            match byte {
                b'"' if !is_escaped => is_quoted = !is_quoted,
                b'[' | b'{' if !is_quoted => self.depth += 1,
                b']' | b'}' if !is_quoted && self.depth > 0 => {
                    (self.depth, end) = (self.depth - 1, Some(at + 1))
                }
                _ => {}
            }
            is_escaped = byte == b'\\' && !is_escaped;
        }
        // What follows the list, such as the rest of `np.array([…], dtype=int)`, is no part of it.
        self.text += end.filter(|_| self.depth == 0).map_or(raw, |end| &raw[..end]);
        self.text.push('\n');
        if self.text.len() > LONGEST {
            return Err(Error::Line(self.first, "this list is longer than 64 MiB".into()));
        }
        Ok(self.depth == 0)
    }

    pub fn never_closed(&self) -> Error {
        Error::Line(self.first, "a bracket is never closed".into())
    }

    /// The name of any variant rule, such as that of killer Sudoku, that the list sets.
    fn variant(&self) -> Option<&'static str> {
        let text = self.text.contains('"').then(|| self.text.replace(char::is_whitespace, ""))?;
        let is_set = |value: &str| {
            !["false", "null", "0", "[]", "{}", "\"\""].iter().any(|it| value.starts_with(it))
        };
        VARIANTS.into_iter().find(|name| {
            text.split(&format!("\"{name}\":")).skip(1).any(is_set)
                || text.contains(&format!("ipuz.org/sudoku/{name}"))
        })
    }

    pub fn items(self) -> Result<impl Iterator<Item = Item>, Error> {
        if let Some(name) = self.variant() {
            let cause =
                format!("this puzzle has the rule \"{name}\", and only plain sudoku is solved");
            return Err(Error::Line(self.first, cause));
        }
        let before = self.first - 1;
        let rows = brackets::rows(&self.text).map_err(|error| match error {
            Error::Line(line, cause) => Error::Line(before + line, cause),
            error => error,
        })?;
        Ok(rows.into_iter().map(move |mut row| {
            let key = row.get(0).ends_with(':').then(|| row.cells.remove(0));
            Item { line: before + row.line, key, cells: row.cells.join(",") }
        }))
    }
}
