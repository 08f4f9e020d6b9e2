//! Whether a cell holds one name or lists several.

use super::cell;
use super::grid::Grid;
use crate::timetable::read::normalise::{has_digit, is_digits, key};
use lopper_model::Error;
use lopper_model::text::{joined, quoted};
use rustc_hash::{FxHashMap, FxHashSet};

/// The usual separators of a list, with the outermost first, and then the unusual ones. Each comes
/// with its name in `--split`.
const USUAL: [(&str, &str); 4] = [("\n", "newline"), (";", "';'"), ("|", "'|'"), (",", ",")];
const UNUSUAL: [(&str, &str); 5] =
    [("/", "/"), ("+", "+"), ("&", "'&'"), (" and ", "and"), (" ", "space")];

/// What is known of some columns that hold one kind of name.
pub struct Side<'a> {
    pub columns: &'a [usize],
    pub are_students: bool,
    pub is_plural: bool,
    /// Whether these names need no list: the rows repeat for them, or they have several columns.
    pub has_room: bool,
    /// Whether they run on into further cells.
    pub runs_on: bool,
}

/// The parts of a text. A separator in brackets is part of a name.
fn cut<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut parts, mut start, mut scanned, mut depth) = (Vec::new(), 0, 0, 0isize);
    let is_closed = text.rfind(')') > text.rfind('(');
    for (at, _) in text.match_indices(separator) {
        let count = |bracket| text[scanned..at].matches(bracket).count() as isize;
        (depth, scanned) = (depth + count('(') - count(')'), at);
        if depth <= 0 || !is_closed {
            parts.push(&text[std::mem::replace(&mut start, at + separator.len())..at]);
        }
    }
    parts.push(&text[start..]);
    parts.into_iter().filter_map(|part| cell::name(part.trim())).collect()
}

/// The contents of a program's list, without its brackets and quotes.
fn unbracketed(text: &str) -> Option<&str> {
    text.strip_prefix(['[', '{'])?.strip_suffix([']', '}'])
}

/// The names in a cell.
pub fn names<'a>(text: &'a str, separators: &[String]) -> Vec<&'a str> {
    let inside = unbracketed(text).filter(|_| !separators.is_empty());
    let mut names = Vec::from_iter(cell::name(inside.unwrap_or(text)));
    for separator in separators {
        names = names.into_iter().flat_map(|name| cut(name, separator)).collect();
    }
    if inside.is_some() {
        names = names.into_iter().filter_map(|name| cell::name(name.trim_matches('\''))).collect();
    }
    names
}

/// What cutting a side's names at one separator would give.
struct Evidence {
    /// Some part is a whole name elsewhere, and all the parts of some name are.
    has_known_part: bool,
    has_known_parts: bool,
    /// Two names have a part in common.
    is_shared: bool,
    /// Every part is like `MATH101`; and they are all numbers, or none is.
    are_codes: bool,
    are_alike: bool,
    /// Every name is like `Lee, Ada`.
    are_surnames: bool,
    /// Every name is like `12,345`.
    are_grouped: bool,
}

impl Evidence {
    fn of(names: &FxHashSet<&str>, cuts: &[Vec<&str>]) -> Self {
        let known: FxHashSet<String> = names.iter().map(|name| key(name)).collect();
        let is_known = |part: &&str| known.contains(&key(part));
        let is_code = |part: &&str| {
            has_digit(part) && !(part.contains(' ') && part.contains(char::is_lowercase))
        };
        let parts = || cuts.iter().flatten();
        let are_codes = parts().all(is_code);
        let has_known_part = parts().any(is_known);
        Self {
            has_known_part,
            has_known_parts: cuts.iter().any(|parts| parts.iter().all(is_known)),
            is_shared: has_known_part || parts().collect::<FxHashSet<_>>().len() < parts().count(),
            are_grouped: parts().all(|it| is_digits(it))
                && cuts.iter().flat_map(|parts| parts.iter().skip(1)).all(|it| it.len() == 3),
            are_codes,
            are_alike: are_codes
                && (parts().all(|it| is_digits(it)) || !parts().any(|it| is_digits(it))),
            are_surnames: cuts.iter().all(|parts| parts.len() == 2)
                && !parts().any(|it| has_digit(it)),
        }
    }
}

/// What comes before the digits that a name ends in, and those digits.
fn numbered(name: &str) -> (&str, &str) {
    name.split_at(name.trim_end_matches(|it: char| it.is_ascii_digit()).len())
}

/// Whether a name stands for every student, or for every exam.
pub fn is_everyone(name: &str) -> bool {
    ["all", "everyone", "everybody", "all students", "all candidates", "all exams"]
        .iter()
        .any(|it| name.eq_ignore_ascii_case(it))
}

/// Whether a name is like `1001-1005` or `S01 to S20`.
fn is_range(name: &str) -> bool {
    let ends = name.split_once(" to ").or_else(|| name.split_once(['-', '–']));
    ends.is_some_and(|(first, last)| {
        let ((stem, first), (other, last)) = (numbered(first.trim()), numbered(last.trim()));
        let span = last.parse::<u64>().ok().zip(first.parse().ok());
        // `21-105` is a year and a number.
        (stem == other || other.is_empty())
            && (first.len() == last.len() || first == "1")
            && span.and_then(|(last, first)| last.checked_sub(first)).is_some_and(|it| it < 1000)
    })
}

/// Whether a list is like `MATH 101, 102`.
fn is_elided(parts: &[&str]) -> bool {
    parts.windows(2).any(|pair| {
        let (stem, number) = numbered(pair[0]);
        !stem.is_empty() && is_digits(pair[1]) && number.len() == pair[1].len()
    })
}

impl Side<'_> {
    /// Whether a name seems to stand for several that are not written out.
    fn is_shorthand(&self, name: &str) -> bool {
        is_everyone(name)
            || self.are_students && (self.is_plural || !self.has_room) && is_range(name)
    }
    /// Whether a usual separator really separates names here, if that can be told. `is_inner` is
    /// whether it stands within the items of another list.
    fn usually(&self, separator: &str, evidence: &Evidence, is_inner: bool) -> Option<bool> {
        let Evidence { has_known_part, is_shared, .. } = *evidence;
        let is_comma = separator == ",";
        if self.are_students && is_comma && evidence.are_surnames && !has_known_part {
            return match (self.is_plural, self.has_room) {
                _ if is_inner => Some(false),
                (true, false) => Some(true),
                (true, true) => None,
                (false, has_room) => (has_room || !is_shared).then_some(false),
            };
        }
        match self.is_plural {
            false if is_comma && evidence.are_grouped => {
                (self.are_students && self.has_room && !has_known_part).then_some(false)
            }
            _ if evidence.are_codes => Some(true),
            _ if is_inner => (!has_known_part).then_some(false),
            true => Some(has_known_part || !(is_comma && self.runs_on)),
            false => {
                (self.has_room && !has_known_part && (is_comma || !is_shared)).then_some(false)
            }
        }
    }

    /// The same test for an unusual separator, which is more often part of a name. `is_open` is
    /// whether the sheet has no other way to give several names.
    fn seldom(&self, separator: &str, evidence: &Evidence, is_open: bool) -> Option<bool> {
        let is_space = separator == " ";
        if is_open
            && evidence.are_alike
            && (self.is_plural || evidence.is_shared && !self.are_students)
        {
            return Some(true);
        }
        let is_likely = is_open && (self.is_plural || !is_space && !self.are_students);
        let is_doubtful = is_likely && evidence.is_shared
            || evidence.has_known_parts && (is_open || !is_space || evidence.are_alike);
        (!is_doubtful).then_some(false)
    }

    /// The separators of the lists in its cells.
    pub fn separators(&self, grid: &Grid) -> Result<Vec<String>, Error> {
        // Each name, with its first line and whether it is an item of a list.
        let mut found = FxHashMap::<&str, (usize, bool)>::default();
        let mut has_brackets = false;
        for (row, text) in self.columns.iter().flat_map(|&at| grid.column(at)) {
            let inside = unbracketed(text).filter(|_| self.is_plural);
            has_brackets |= inside.is_some();
            found.entry(inside.unwrap_or(text)).or_insert((row.line, false));
        }
        let mut chosen = Vec::from_iter(has_brackets.then(|| ",".to_string()));
        for (place, (separator, name)) in USUAL.into_iter().chain(UNUSUAL).enumerate() {
            let holders = found.iter().filter(|it| it.0.contains(separator));
            let cuts = holders
                .map(|(&text, &(line, is_item))| (line, text, is_item, cut(text, separator)));
            let mut cuts = Vec::from_iter(cuts.filter(|it| it.3 != [it.1]));
            cuts.sort_unstable();
            let Some(&(line, text, ..)) = cuts.first() else { continue };
            let parts = Vec::from_iter(cuts.iter().map(|it| it.3.clone()));
            let evidence = Evidence::of(&found.keys().copied().collect(), &parts);
            let verdict = match place < USUAL.len() {
                _ if chosen.iter().any(|it| it == separator) => Some(true),
                true => self.usually(separator, &evidence, cuts.iter().any(|it| it.2)),
                false => self.seldom(separator, &evidence, !self.has_room && chosen.is_empty()),
            };
            let doubt = || {
                let kind = if self.are_students { "student" } else { "exam" };
                let cause = format!("{} could be one {kind} or several", quoted(text));
                let (kept, more) = match chosen.is_empty() {
                    true => ("none".into(), name.into()),
                    false => {
                        let kept = chosen.join(" ").replace('\n', "newline");
                        (format!("'{kept}'"), format!("'{kept} {}'", name.trim_matches('\'')))
                    }
                };
                let more: String = more;
                Error::Line(
                    line,
                    format!("{cause}; say which with --split {kept} or --split {more}"),
                )
            };
            if verdict.ok_or_else(doubt)? {
                for (line, text, _, parts) in cuts {
                    if !self.are_students && is_elided(&parts) {
                        return Err(unwritten(line, text, &[separator.into()]));
                    }
                    found.remove(text);
                    parts
                        .into_iter()
                        .for_each(|part| found.entry(part).or_insert((line, true)).1 = true);
                }
                chosen.push(separator.into());
            }
        }
        let short =
            found.iter().filter(|it| self.is_shorthand(it.0)).map(|it| (it.1.0, *it.0)).min();
        match short {
            Some((line, text)) => Err(unwritten(line, text, &chosen)),
            None => Ok(chosen),
        }
    }
}

/// The error for a text that abbreviates several names, in lists that have these separators.
fn unwritten(line: usize, text: &str, separators: &[String]) -> Error {
    let name = |it: &String| USUAL.iter().chain(&UNUSUAL).find(|own| own.0 == it).map(|own| own.1);
    let names = joined(separators.iter().filter_map(name), " ").replace('\'', "");
    let flag = if names.is_empty() { "none".into() } else { format!("'{names}'") };
    let cause = format!("{} seems to be short for several names", quoted(text));
    let advice = "write each one in full, or take the names as they are with --split";
    Error::Line(line, format!("{cause}; {advice} {flag}"))
}
