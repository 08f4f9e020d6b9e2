//! Parses everything that begins with a parenthesis.

use super::{Group, Parser, fault};
use crate::Dialect::{Java, JavaScript, Python};
use crate::syntax::{AtomicKind, Direction, Greed, Kind, Node};
use lopper_model::Error;
use lopper_model::text::grouped;

const MOST_GROUPS: usize = 10_000;

impl Parser<'_> {
    /// Parses a group after its `(`. Returns `None` for flags that apply to all that follows.
    pub(super) fn group(&mut self, start: usize) -> Result<Option<Node>, Error> {
        use AtomicKind::{Lookaround, NegativeLookaround};
        let (outer, is_python) = (self.flags, self.dialect == Python);
        let kind = match () {
            _ if !self.eats("?") => self.capture(None, start)?,
            _ if self.eats("=") => self.atomic_group(Lookaround)?,
            _ if self.eats("!") => self.atomic_group(NegativeLookaround)?,
            _ if self.eats("<=") => self.lookbehind(Lookaround, start)?,
            _ if self.eats("<!") => self.lookbehind(NegativeLookaround, start)?,
            _ if self.dialect != JavaScript && self.eats(">") => {
                self.atomic_group(AtomicKind::Group)?
            }
            _ if is_python && self.eats("(") => self.condition()?,
            _ if is_python && self.eats("P<") || self.eats("<") => {
                let name = self.name('>')?;
                self.capture(Some(name), start)?
            }
            _ if is_python && self.eats("P=") => {
                let group = self.named_group(')')?;
                return self.backreference(group, start).map(Some);
            }
            _ if self.sets_flags_for_all(start)? => return Ok(None),
            _ => Kind::Sequence(vec![self.inside()?]),
        };
        if !self.eats(")") {
            return fault(start, "this ( is never closed");
        }
        self.flags = outer;
        Ok(Some(Node::new(kind, start..self.at)))
    }

    fn inside(&mut self) -> Result<Node, Error> {
        self.has_begun = true;
        self.alternatives()
    }

    /// Reads flags up to a `)`, or up to a `:` if they are for one group.
    fn sets_flags_for_all(&mut self, start: usize) -> Result<bool, Error> {
        let (mut is_on, mut named, before) = (true, String::new(), self.flags);
        loop {
            let is_repeated = |letter| !is_on && named.contains(letter) && self.dialect != Java;
            let is_repeated = self.peek().is_some_and(is_repeated);
            let has_both = |earlier: bool| {
                let has = |it| named.contains(it) || earlier && before.has(it);
                self.dialect == Python && has('a') && has('u')
            };
            if has_both(self.peek() == Some(')')) {
                return fault(start, "the flags a and u cannot go together");
            }
            match self.take() {
                Some(':') if !named.ends_with('-') || self.dialect == Java => return Ok(false),
                Some(')') if self.dialect == Java => return Ok(true),
                Some(')') if self.dialect == JavaScript => {
                    return fault(start, "in JavaScript, flags go after the pattern, as in /…/i");
                }
                Some(')') if !named.is_empty() && (self.has_begun || !is_on) => {
                    return fault(
                        start,
                        "flags for the whole pattern go at its start, and only switch on; \
                         for a part, use (?i:…) or (?-i:…)",
                    );
                }
                Some(')') if !named.is_empty() => return Ok(true),
                Some('-') if is_on => (is_on, named) = (false, named + "-"),
                Some(letter) if !is_repeated && self.flags.set(letter, is_on) => named.push(letter),
                Some(other) => {
                    let language = self.dialect.name();
                    let why = format!("{other:?} is no flag or kind of group in {language}");
                    return fault(self.at - 1, why);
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

    fn atomic_group(&mut self, atomic: AtomicKind) -> Result<Kind, Error> {
        Ok(Kind::Atomic { body: Box::new(self.inside()?), atomic, direction: Direction::Ahead })
    }

    fn lookbehind(&mut self, atomic: AtomicKind, start: usize) -> Result<Kind, Error> {
        let outer = self.groups_before_lookbehind;
        self.groups_before_lookbehind = outer.or(Some(self.groups.len()));
        let body = Box::new(self.inside()?);
        self.groups_before_lookbehind = outer;
        // Java tries each length forwards. Matching backwards finds the same, but for these parts.
        let depends_on_order = |node: &Node| match node.kind {
            Kind::Atomic { atomic, .. } => atomic == AtomicKind::Group,
            Kind::Repeat { greed, .. } => greed == Greed::Possessive,
            _ => false,
        };
        let direction = match self.dialect {
            JavaScript => Direction::Backwards,
            _ if body.width.0 == body.width.1 || self.peek().is_none() => Direction::Behind,
            Java if !body.all().into_iter().any(depends_on_order) => Direction::Backwards,
            Java => return fault(start, "lopper needs a fixed width where a lookbehind is atomic"),
            Python => return fault(start, "a lookbehind must match a fixed number of characters"),
        };
        Ok(Kind::Atomic { body, atomic, direction })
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
}
