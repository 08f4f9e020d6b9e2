//! Parses everything that begins with a parenthesis, and references to groups.

use super::{Group, Parser, fault};
use crate::regex::syntax::{AtomicKind, Kind, Node};
use lopper_model::Error;
use lopper_model::text::{grouped, quoted};

const MOST_GROUPS: usize = 10_000;

impl Parser<'_> {
    /// Parses a group after its `(`. Returns `None` for flags that apply to the whole pattern.
    pub(super) fn group(&mut self, start: usize) -> Result<Option<Node>, Error> {
        let outer = self.flags;
        self.depth += 1;
        let kind = match () {
            _ if !self.eats("?") => self.capture(None, start)?,
            _ if self.eats("=") => self.atomic_group(AtomicKind::Lookaround, false, start)?,
            _ if self.eats("!") => {
                self.atomic_group(AtomicKind::NegativeLookaround, false, start)?
            }
            _ if self.eats("<=") => self.atomic_group(AtomicKind::Lookaround, true, start)?,
            _ if self.eats("<!") => {
                self.atomic_group(AtomicKind::NegativeLookaround, true, start)?
            }
            _ if self.eats(">") => self.atomic_group(AtomicKind::Group, false, start)?,
            _ if self.eats("(") => self.condition()?,
            _ if self.eats("P<") || self.eats("<") => {
                let name = self.name('>')?;
                self.capture(Some(name), start)?
            }
            _ if self.eats("P=") => {
                let group = self.named_group(')')?;
                self.depth -= 1;
                return self.backreference(group, start).map(Some);
            }
            _ if self.sets_flags_for_all(start)? => {
                self.depth -= 1;
                return Ok(None);
            }
            _ => Kind::Sequence(vec![self.inside()?]),
        };
        if !self.eats(")") {
            return fault(start, "this ( is never closed");
        }
        (self.flags, self.depth) = (outer, self.depth - 1);
        Ok(Some(Node::new(kind, start..self.at)))
    }

    fn inside(&mut self) -> Result<Node, Error> {
        self.has_begun = true;
        self.alternatives()
    }

    /// Reads flags up to a `)`, or up to a `:` if they are for one group.
    fn sets_flags_for_all(&mut self, start: usize) -> Result<bool, Error> {
        let (mut is_on, mut named) = (true, String::new());
        loop {
            let is_repeated = |letter| !is_on && named.contains(letter);
            match self.take() {
                Some(':') if !named.ends_with('-') => return Ok(false),
                Some(')') if !named.is_empty() && (self.has_begun || !is_on) => {
                    return fault(
                        start,
                        "flags for the whole pattern go at its start, and only switch on; \
                         for a part, use (?i:…) or (?-i:…)",
                    );
                }
                Some(')') if !named.is_empty() => return Ok(true),
                Some('-') if is_on => (is_on, named) = (false, named + "-"),
                Some(letter) if !is_repeated(letter) && self.flags.set(letter, is_on) => {
                    named.push(letter)
                }
                Some(other) => {
                    return fault(
                        self.at - 1,
                        format!("{other:?} is no flag or kind of group here"),
                    );
                }
                None => return fault(start, "this ( is never closed"),
            }
        }
    }

    fn capture(&mut self, name: Option<String>, start: usize) -> Result<Kind, Error> {
        let number = self.groups.len();
        if number > MOST_GROUPS {
            return fault(
                start,
                format!("there are too many groups: the limit is {}", grouped(MOST_GROUPS)),
            );
        } else if name.is_some() && self.groups.iter().any(|group| group.name == name) {
            return fault(start, "an earlier group has this name");
        }
        self.groups.push(Group { name, width: None });
        let body = self.inside()?;
        self.groups[number].width = Some(body.width);
        Ok(Kind::Capture(number, Box::new(body)))
    }

    fn atomic_group(
        &mut self,
        atomic: AtomicKind,
        looks_behind: bool,
        start: usize,
    ) -> Result<Kind, Error> {
        let outer = self.groups_before_lookbehind;
        self.groups_before_lookbehind = outer.or(looks_behind.then_some(self.groups.len()));
        let body = Box::new(self.inside()?);
        self.groups_before_lookbehind = outer;
        if looks_behind && body.width.0 != body.width.1 && self.peek().is_some() {
            return fault(start, "a lookbehind must match a fixed number of characters");
        }
        Ok(Kind::Atomic { body, atomic, looks_behind })
    }

    /// Parses a conditional after its `(?(`.
    fn condition(&mut self) -> Result<Kind, Error> {
        let start = self.at;
        let group = match self.take_while(9, |it| it.is_ascii_digit()).parse() {
            Ok(group @ 1..) if self.eats(")") => group,
            Ok(_) => return fault(start, "expected the number or the name of a group"),
            Err(_) => self.named_group(')')?,
        };
        self.highest_condition = self.highest_condition.max((group, start));
        self.check_outside_lookbehind(group, start)?;
        self.has_begun = true;
        let then = self.sequence()?;
        let nothing = Node::new(Kind::Sequence(Vec::new()), self.at..self.at);
        let otherwise = if self.eats("|") { self.sequence()? } else { nothing };
        match self.peek() {
            Some('|') => fault(self.at, "a condition has two branches at most"),
            _ => Ok(Kind::If(group, Box::new([then, otherwise]))),
        }
    }

    fn name(&mut self, end: char) -> Result<String, Error> {
        let (start, name) = (self.at, self.take_until(end, "name")?);
        let is_letter = |it: char| it.is_alphanumeric() || it == '_';
        match name.starts_with(|it: char| !it.is_numeric()) && name.chars().all(is_letter) {
            true => Ok(name),
            false => fault(start, "a group's name has letters, digits and _, and no digit first"),
        }
    }

    pub(super) fn named_group(&mut self, end: char) -> Result<usize, Error> {
        let (start, name) = (self.at, self.name(end)?);
        let group = self.groups.iter().position(|group| group.name.as_ref() == Some(&name));
        group.map_or_else(
            || fault(start, format!("no earlier group is called {}", quoted(&name))),
            Ok,
        )
    }

    pub(super) fn backreference(&mut self, group: usize, start: usize) -> Result<Node, Error> {
        let width = match self.groups.get(group) {
            Some(&Group { width: Some(width), .. }) => width,
            Some(_) => return fault(start, format!("group {group} is still open here")),
            None => return fault(start, format!("there is no group {group} before this")),
        };
        self.check_outside_lookbehind(group, start)?;
        Ok(Node {
            kind: Kind::Backreference(group, self.flags.case()),
            span: start..self.at,
            width,
        })
    }

    fn check_outside_lookbehind(&self, group: usize, start: usize) -> Result<(), Error> {
        match self.groups_before_lookbehind {
            Some(before) if group >= before || self.groups[group].width.is_none() => {
                fault(start, "a lookbehind can refer only to a group that ends before it")
            }
            _ => Ok(()),
        }
    }
}
