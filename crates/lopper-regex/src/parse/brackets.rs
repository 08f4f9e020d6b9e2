//! Classes in brackets.

use super::escapes::Escaped;
use super::{Parser, fault};
use crate::Dialect::{Java, JavaScript, Python};
use crate::case::Case;
use crate::class::{Class, Member};
use crate::code_units::{SHIFT, SURROGATES};
use lopper_model::Error;

impl Parser<'_> {
    /// Whether a class may hold others, and intersect them.
    fn nests(&self) -> bool {
        self.dialect == Java || self.flags.has('v')
    }

    /// Parses a class after its `[`.
    pub(super) fn brackets(&mut self, opening: usize) -> Result<Class, Error> {
        let (is_negated, case) = (self.eats("^"), self.flags.case());
        let (mut members, mut operands, mut subtracts) = (Vec::new(), Vec::new(), false);
        // Outside JavaScript, a ] that comes first stands for itself.
        let mut may_close = self.dialect == JavaScript;
        loop {
            while self.dialect == Java && self.skips_a_comment()? {}
            let is_closed = std::mem::replace(&mut may_close, true) && self.eats("]");
            let is_minus = !is_closed && self.flags.has('v') && self.eats("--");
            if is_closed && operands.is_empty() {
                return Ok(Class::new(members, is_negated, case));
            } else if is_closed || is_minus || self.nests() && self.eats("&&") {
                if !members.is_empty() {
                    operands.push(Class::new(std::mem::take(&mut members), subtracts, case));
                }
                subtracts = is_minus;
                if is_closed {
                    return Ok(Class::of(Member::Intersection(operands)).negated_if(is_negated));
                }
            } else if self.dialect == Java && self.eats("\\Q") {
                members.extend(self.quotation().into_iter().map(|(_, it)| Member::only(it)));
            } else {
                self.range(opening, &mut members)?;
            }
        }
    }

    /// Parses one member, or a range between two.
    fn range(&mut self, opening: usize, members: &mut Vec<Member>) -> Result<(), Error> {
        let (start, low) = (self.at, self.member(opening)?);
        let is_dash = match (self.pattern.get(self.at + 1), &low) {
            (Some(']'), _) => false,
            (Some('['), _) | (_, Escaped::Set(_)) if self.dialect == Java => false,
            (Some('-'), _) if self.flags.has('v') => false,
            _ => self.eats("-"),
        };
        let high = is_dash.then(|| self.member(opening)).transpose()?;
        match (low, high) {
            (low, None) => self.add(low, members),
            (Escaped::Code(low), Some(Escaped::Code(high))) if low > high => {
                return fault(start, "this range runs backwards");
            }
            (Escaped::Code(_), Some(Escaped::Code(0x1_0000..))) if self.flags.is_legacy() => {
                return fault(start, "a range of characters past U+FFFF needs the flag u");
            }
            (Escaped::Code(low), Some(Escaped::Code(high))) => self.add_range(low, high, members),
            (low, Some(high)) if self.flags.is_legacy() => {
                [low, Escaped::Code('-'.into()), high]
                    .into_iter()
                    .for_each(|it| self.add(it, members));
            }
            _ => return fault(start, "a range needs one character at each end"),
        }
        Ok(())
    }

    fn add(&self, member: Escaped, members: &mut Vec<Member>) {
        match member {
            Escaped::Set(class) => members.push(class.into()),
            Escaped::Code(code) => {
                self.units(code).into_iter().for_each(|it| self.add_range(it, it, members))
            }
        }
    }

    pub(super) fn add_range(&self, low: u32, high: u32, members: &mut Vec<Member>) {
        let (first, last) = (low.max(*SURROGATES.start()), high.min(*SURROGATES.end()));
        members.push(Member::Range(low, high));
        if self.flags.is_legacy() && first <= last {
            members.push(Member::Range(first + SHIFT, last + SHIFT));
        }
    }

    fn member(&mut self, opening: usize) -> Result<Escaped, Error> {
        let start = self.at;
        if self.dialect == Python && self.eats("[:") {
            let (is_negated, name) =
                (self.eats("^"), self.take_while(20, |it| it.is_ascii_lowercase()));
            if !name.is_empty() && self.eats(":]") {
                let Some(class) = self.posix(&name, self.flags.is_ascii()) else {
                    return fault(start, format!("there is no class [:{name}:]"));
                };
                return Ok(Escaped::Set(class.negated_if(is_negated)));
            }
            self.at = start;
        }
        match self.take() {
            Some('[') if self.nests() => {
                self.nested(start, |it| it.brackets(start)).map(Escaped::Set)
            }
            Some('\\') => self.escaped(start, true),
            Some(sign @ ('(' | ')' | '{' | '}' | '/' | '-' | '|')) if self.flags.has('v') => {
                fault(start, format!("with the flag v, the character is written \\{sign}"))
            }
            Some(character) => Ok(Escaped::Code(character.into())),
            None => fault(opening, "this [ is never closed"),
        }
    }

    /// The class of `.`.
    pub(super) fn dot(&self) -> Class {
        let breaks = if self.flags.has('s') { "" } else { self.flags.breaks().characters() };
        Class::new(breaks.chars().map(Member::only).collect(), true, Case::Exact)
    }
}
