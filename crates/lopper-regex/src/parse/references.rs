//! The names of groups, and references to groups.

use super::{Parser, fault};
use crate::Dialect::{Java, JavaScript, Python};
use crate::syntax::{ENDLESS, Kind, Node};
use lopper_model::Error;
use lopper_model::text::quoted;

impl Parser<'_> {
    /// Parses a backreference after its backslash, if one is next.
    pub(super) fn reference(&mut self, start: usize) -> Result<Option<Node>, Error> {
        let may_name = !self.flags.is_legacy() || self.has_named_groups();
        let group = match self.peek() {
            _ if may_name && self.eats("k<") => Some(self.named_group('>')?),
            Some('1'..='9') => self.numbered_group(start)?,
            _ => None,
        };
        group.map(|group| self.backreference(group, start)).transpose()
    }

    pub(super) fn has_named_groups(&self) -> bool {
        self.all_names.iter().flatten().any(Option::is_some)
    }

    /// Each language has its own rule for where the number ends, and for when it is octal.
    fn numbered_group(&mut self, start: usize) -> Result<Option<usize>, Error> {
        let digits = self.take_while(9, |it| it.is_ascii_digit());
        let number = |length: usize| digits[..length].parse().unwrap_or(ENDLESS);
        let is_octal = digits.get(..3).is_some_and(|it| it.chars().all(|it| it.is_digit(8)));
        let groups = self.all_names.as_ref().map_or(ENDLESS, Vec::len);
        let length = match self.dialect {
            Python if is_octal => 0,
            Python => digits.len().min(2),
            Java => (2..=digits.len()).rfind(|&it| number(it) < self.groups.len()).unwrap_or(1),
            JavaScript if self.flags.is_legacy() && number(digits.len()) >= groups => 0,
            JavaScript => digits.len(),
        };
        self.at = start + 1 + length;
        Ok((length > 0).then(|| number(length)))
    }

    pub(super) fn name(&mut self, end: char) -> Result<String, Error> {
        let (start, name) = (self.at, self.take_until(end, "name")?);
        let is_letter = |it: char| match self.dialect {
            Python => it.is_alphanumeric() || it == '_',
            JavaScript => it.is_alphanumeric() || "_$".contains(it),
            Java => it.is_ascii_alphanumeric(),
        };
        let letters =
            if self.dialect == Java { "letters and digits" } else { "letters, digits and _" };
        match name.starts_with(|it: char| !it.is_numeric()) && name.chars().all(is_letter) {
            true => Ok(name),
            false => fault(start, format!("a group's name has {letters}, and no digit first")),
        }
    }

    pub(super) fn named_group(&mut self, end: char) -> Result<usize, Error> {
        let (start, name) = (self.at, Some(self.name(end)?));
        let group = match (self.dialect, &self.all_names) {
            (JavaScript, Some(names)) => names.iter().position(|own| *own == name),
            (JavaScript, None) => Some(0),
            _ => self.groups.iter().position(|group| group.name == name),
        };
        let name = quoted(&name.unwrap_or_default());
        group.map_or_else(|| fault(start, format!("no earlier group is called {name}")), Ok)
    }

    pub(super) fn backreference(&mut self, group: usize, start: usize) -> Result<Node, Error> {
        let is_later = self.all_names.as_ref().is_none_or(|names| group < names.len());
        let width = match (self.groups.get(group).map(|it| it.width), self.dialect) {
            (Some(Some(width)), Python | Java) => width,
            // In JavaScript, a group that has not matched stands for an empty text.
            (Some(Some((_, most))), JavaScript) => (0, most),
            (Some(None), JavaScript) => (0, 0),
            (Some(None), _) => return fault(start, format!("group {group} is still open here")),
            (None, Java | JavaScript) if is_later => (0, ENDLESS),
            (None, _) => return fault(start, format!("there is no group {group} before this")),
        };
        self.check_outside_lookbehind(group, start)?;
        let kind = Kind::Backreference(group, self.flags.case());
        Ok(Node { kind, span: start..self.at, width })
    }

    pub(super) fn check_outside_lookbehind(&self, group: usize, start: usize) -> Result<(), Error> {
        match (self.groups_before_lookbehind, self.dialect) {
            (Some(_), Java) => fault(start, "in Java, a lookbehind cannot refer to a group"),
            (Some(before), Python) if group >= before || self.groups[group].width.is_none() => {
                fault(start, "a lookbehind can refer only to a group that ends before it")
            }
            _ => Ok(()),
        }
    }
}
