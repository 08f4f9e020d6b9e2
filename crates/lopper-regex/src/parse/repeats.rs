//! Parses the counts of repeats.

use super::{Parser, fault};
use crate::Dialect::{Java, JavaScript, Python};
use crate::syntax::{AtomicKind, Direction, ENDLESS, Greed, Kind, Node};
use lopper_model::Error;
use lopper_model::text::grouped;

const MOST_REPEATS: usize = 100_000;

impl Parser<'_> {
    /// The counts of a repeat, if one is next.
    pub(super) fn counts(&mut self) -> Result<Option<(usize, usize)>, Error> {
        let start = self.at;
        let counts = match self.take() {
            Some('*') => Some((0, ENDLESS)),
            Some('+') => Some((1, ENDLESS)),
            Some('?') => Some((0, 1)),
            Some('{') => self.braces(start)?,
            _ => None,
        };
        self.at = if counts.is_some() { self.at } else { start };
        Ok(counts)
    }

    fn braces(&mut self, start: usize) -> Result<Option<(usize, usize)>, Error> {
        let digits = |parser: &mut Self| parser.take_while(ENDLESS, |it| it.is_ascii_digit());
        let least = digits(self);
        let most = if self.eats(",") { digits(self) } else { least.clone() };
        if self.at == start + 1 || least.is_empty() && self.dialect != Python || !self.eats("}") {
            return match self.dialect == Python || self.flags.is_legacy() {
                true => Ok(None),
                false => {
                    fault(start, "this { begins no count; for the character itself, write \\{")
                }
            };
        }
        let count = |digits: String, unsaid: usize| match digits.parse() {
            _ if digits.is_empty() => Ok(unsaid),
            Ok(count @ ..=MOST_REPEATS) => Ok(count),
            _ => fault(
                start,
                format!("this count is too large: the limit is {}", grouped(MOST_REPEATS)),
            ),
        };
        match (count(least, 0)?, count(most, ENDLESS)?) {
            (min, max) if min > max => fault(start, "the first count is greater than the second"),
            counts => Ok(Some(counts)),
        }
    }

    fn can_be_repeated(&self, node: &Node) -> bool {
        match (&node.kind, self.dialect) {
            (Kind::Anchor(_), _) => self.dialect == Java,
            (Kind::Atomic { atomic, direction, .. }, JavaScript) => {
                *atomic == AtomicKind::Group
                    || *direction == Direction::Ahead && self.flags.is_legacy()
            }
            _ => true,
        }
    }

    pub(super) fn repeat(
        &mut self,
        body: Option<Node>,
        place: usize,
        (min, max): (usize, usize),
    ) -> Result<Node, Error> {
        let body = match body.filter(|body| self.can_be_repeated(body)) {
            None => {
                return fault(
                    place,
                    "there is nothing to repeat; for the character itself, put \\ before it",
                );
            }
            Some(Node { kind: Kind::Repeat { .. }, .. }) => {
                return fault(place, "this repeats a repeat; put the first in a group");
            }
            Some(body) => Box::new(body),
        };
        let greed = match () {
            _ if self.eats("?") => Greed::Lazy,
            _ if self.dialect != JavaScript && self.eats("+") => Greed::Possessive,
            _ => Greed::Greedy,
        };
        let span = body.span.start..self.at;
        Ok(Node::new(Kind::Repeat { body, min, max, greed }, span))
    }
}
