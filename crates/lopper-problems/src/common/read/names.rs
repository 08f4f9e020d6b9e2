//! The names that a file gives to its vertices, cities or items.

use lopper_model::Error;
use lopper_model::text::quoted;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

/// A name for each thing, or none at all, in which case the things go by their numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names(Arc<Listed>);

#[derive(Debug, Default, PartialEq, Eq)]
struct Listed {
    names: Vec<String>,
    places: FxHashMap<String, usize>,
    /// For each name, whether several things have it.
    is_shared: Vec<bool>,
}

/// Refuses two names that look like one, such as `Perth` and `perth`: they could be one thing or two.
/// Each name is given once, with its first line. `flag` is what says that they are two.
///
/// # Errors
/// If there are such names.
pub fn refuse_lookalikes(names: &[(usize, &str)], flag: &str) -> Result<(), Error> {
    let mut seen = FxHashMap::default();
    for &(line, name) in names.iter().filter(|(_, name)| name.chars().count() > 1) {
        let plain = name.trim_end_matches('.').nfkc().flat_map(char::to_lowercase);
        let key = String::from_iter(plain.filter(|it| !it.is_whitespace() && !it.is_control()));
        if let Some((earlier, other)) = seen.insert(key, (line, name)) {
            let doubt = format!("{} looks like {} on line {earlier}", quoted(name), quoted(other));
            return Err(Error::Line(
                line,
                format!("{doubt}; spell them alike, or give {flag} if they differ"),
            ));
        }
    }
    Ok(())
}

impl Names {
    /// Keeps these names, unless they are only the numbers from 1 upwards.
    pub fn new(names: Vec<String>) -> Self {
        if names.iter().zip(1..).all(|(name, number)| name.parse() == Ok::<usize, _>(number)) {
            return Self::default();
        }
        let places: FxHashMap<_, _> = names.iter().cloned().zip(0..names.len()).rev().collect();
        let mut is_shared = vec![false; names.len()];
        for (index, name) in names.iter().enumerate().filter(|&(index, name)| places[name] != index)
        {
            (is_shared[index], is_shared[places[name]]) = (true, true);
        }
        Self(Arc::new(Listed { names, places, is_shared }))
    }

    /// The names, if the file gave any.
    pub fn given(&self) -> Option<&[String]> {
        self.are_given().then(|| self.all())
    }

    /// Whether the file gave any names.
    pub fn are_given(&self) -> bool {
        !self.0.names.is_empty()
    }

    /// All of them, exactly as the file has them.
    pub fn all(&self) -> &[String] {
        &self.0.names
    }

    /// The text to show for a thing: its name made safe for a terminal, or else its number counted
    /// from `base`. A shared name is followed by the number, as in `rope #2`.
    pub fn of(&self, index: usize, base: usize) -> String {
        match self.0.names.get(index).map(|name| lopper_model::escape::terminal(name)) {
            Some(name) if self.0.is_shared[index] => format!("{name} #{}", index + base),
            name => name.unwrap_or_else(|| (index + base).to_string()),
        }
    }

    /// The index of the first thing that has exactly this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.0.places.get(name).copied()
    }

    /// The names of only the first few.
    pub fn first(&self, count: usize) -> Self {
        Self::new(self.0.names.iter().take(count).cloned().collect())
    }
}
