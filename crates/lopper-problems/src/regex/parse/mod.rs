//! Reads a pattern as Python does, and a few of Perl's spellings that Python refuses.

mod atoms;
mod groups;

use super::class::{Case, Class, Member};
use super::syntax::{Anchor, ENDLESS, Greed, Kind, Node, Syntax};
use lopper_model::Error;
use lopper_model::text::grouped;

/// The deepest nesting of groups, as the parser and the compiler recurse on them.
const DEEPEST: usize = 200;

const MOST_REPEATS: usize = 100_000;

#[derive(Clone, Copy, Default)]
struct Flags {
    ignores_case: bool,
    is_multiline: bool,
    dots_all: bool,
    is_verbose: bool,
    is_ascii: bool,
}

impl Flags {
    /// Sets or clears a flag, and returns whether there is one with this letter.
    fn set(&mut self, letter: char, is_on: bool) -> bool {
        match letter {
            'i' => self.ignores_case = is_on,
            'm' => self.is_multiline = is_on,
            's' => self.dots_all = is_on,
            'x' => self.is_verbose = is_on,
            'a' | 'u' if is_on => self.is_ascii = letter == 'a',
            _ => return false,
        }
        true
    }

    fn case(self) -> Case {
        match (self.ignores_case, self.is_ascii) {
            (false, _) => Case::Exact,
            (true, true) => Case::AnyAscii,
            (true, false) => Case::Any,
        }
    }
}

struct Group {
    name: Option<String>,
    /// The least and greatest width, which are known once the group is closed.
    width: Option<(usize, usize)>,
}

struct Parser<'a> {
    pattern: &'a [char],
    at: usize,
    flags: Flags,
    depth: usize,
    /// Whether anything but flags and comments has been read.
    has_begun: bool,
    classes: Vec<Class>,
    groups: Vec<Group>,
    /// Inside a lookbehind, the number of groups before it.
    groups_before_lookbehind: Option<usize>,
    /// A condition may name a later group. The highest so far, and its place.
    highest_condition: (usize, usize),
}

/// Parses a pattern. `flags` may have any of the letters `imsxau`.
pub fn parse(pattern: &[char], flags: &str) -> Result<Syntax, Error> {
    let mut parser = Parser {
        pattern,
        at: 0,
        flags: Flags::default(),
        depth: 0,
        has_begun: false,
        classes: Vec::new(),
        groups: vec![Group { name: None, width: None }],
        groups_before_lookbehind: None,
        highest_condition: (0, 0),
    };
    let letters = flags.chars().filter(|letter| !" ,".contains(*letter));
    if let Some(letter) =
        letters.into_iter().find(|it| !parser.flags.set(it.to_ascii_lowercase(), true))
    {
        return Err(Error::Input(format!("there is no flag {letter:?}: expected some of imsxa")));
    }
    let root = parser.alternatives()?;
    let (group, place) = parser.highest_condition;
    if parser.at < pattern.len() {
        return fault(parser.at, "this ) closes nothing");
    } else if group >= parser.groups.len() {
        return fault(place, format!("there is no group {group}"));
    }
    let names = parser.groups.into_iter().map(|group| group.name).collect();
    Ok(Syntax { root, classes: parser.classes, names })
}

fn fault<T>(place: usize, cause: impl Into<String>) -> Result<T, Error> {
    Err(Error::Column(place + 1, cause.into()))
}

impl Parser<'_> {
    fn peek(&self) -> Option<char> {
        self.pattern.get(self.at).copied()
    }

    fn take(&mut self) -> Option<char> {
        self.peek().inspect(|_| self.at += 1)
    }

    /// Takes this text, if it is next.
    fn eats(&mut self, text: &str) -> bool {
        let is_next = self.pattern[self.at..].iter().copied().take(text.len()).eq(text.chars());
        self.at += if is_next { text.len() } else { 0 };
        is_next
    }

    fn take_while(&mut self, most: usize, wanted: impl Fn(char) -> bool) -> String {
        let run = self.pattern[self.at..].iter().take(most).take_while(|&&it| wanted(it));
        self.at += run.clone().count();
        run.collect()
    }

    /// What stands before `end`, which is taken too.
    fn take_until(&mut self, end: char, what: &str) -> Result<String, Error> {
        let (start, text) = (self.at, self.take_while(ENDLESS, |it| it != end));
        self.take().map_or_else(
            || fault(start - 1, format!("this {what} has no closing {end}")),
            |_| Ok(text),
        )
    }

    fn class(&mut self, members: Vec<Member>, is_negated: bool) -> Kind {
        self.classes.push(Class::new(members, is_negated, self.flags.case()));
        Kind::Class(self.classes.len() - 1)
    }

    fn alternatives(&mut self) -> Result<Node, Error> {
        let (start, mut nodes) = (self.at, vec![self.sequence()?]);
        while self.eats("|") {
            self.has_begun = true;
            nodes.push(self.sequence()?);
        }
        Ok(if nodes.len() == 1 {
            nodes.remove(0)
        } else {
            Node::new(Kind::Either(nodes), start..self.at)
        })
    }

    fn sequence(&mut self) -> Result<Node, Error> {
        let (first, mut nodes) = (self.at, Vec::<Node>::new());
        while let Some(next) = self.peek().filter(|next| !"|)".contains(*next)) {
            let start = self.at;
            if self.skips_a_comment(next)? {
                continue;
            } else if let Some((min, max)) = self.counts()? {
                let repeat = self.repeat(nodes.pop(), start, min, max)?;
                nodes.push(repeat);
            } else {
                nodes.extend(self.item(next)?);
                self.has_begun |= !nodes.is_empty();
            }
        }
        Ok(Node::new(Kind::Sequence(nodes), first..self.at))
    }

    fn skips_a_comment(&mut self, next: char) -> Result<bool, Error> {
        let start = self.at;
        let (end, is_needed) = match next {
            ' ' | '\t'..='\r' if self.flags.is_verbose => return Ok(self.take().is_some()),
            '#' if self.flags.is_verbose => ('\n', false),
            _ if self.eats("(?#") => (')', true),
            _ => return Ok(false),
        };
        loop {
            match self.take() {
                Some('\\') => drop(self.take()),
                Some(other) if other != end => {}
                None if is_needed => return fault(start, "this comment is never closed"),
                _ => return Ok(true),
            }
        }
    }

    /// The counts of a repeat, if one is next. Any other `{` stands for itself.
    fn counts(&mut self) -> Result<Option<(usize, usize)>, Error> {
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
        if self.at == start + 1 || !self.eats("}") {
            return Ok(None);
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

    fn repeat(
        &mut self,
        body: Option<Node>,
        place: usize,
        min: usize,
        max: usize,
    ) -> Result<Node, Error> {
        let body = match body {
            None | Some(Node { kind: Kind::Anchor(_), .. }) => {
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
            _ if self.eats("+") => Greed::Possessive,
            _ => Greed::Greedy,
        };
        let span = body.span.start..self.at;
        Ok(Node::new(Kind::Repeat { body, min, max, greed }, span))
    }

    /// Parses one item. Returns `None` for flags that apply to the whole pattern.
    fn item(&mut self, next: char) -> Result<Option<Node>, Error> {
        let (start, Flags { is_multiline, dots_all, .. }) = (self.at, self.flags);
        self.at += 1;
        let kind = match next {
            '(' if self.depth == DEEPEST => {
                return fault(
                    start,
                    format!("groups are nested too deeply: the limit is {DEEPEST}"),
                );
            }
            '(' => return self.group(start),
            '\\' => return self.escape(start).map(Some),
            '[' => self.brackets(start)?,
            '^' => Kind::Anchor(if is_multiline { Anchor::LineStart } else { Anchor::Start }),
            '$' => Kind::Anchor(if is_multiline { Anchor::LineEnd } else { Anchor::LastLineEnd }),
            '.' if dots_all => self.class(Vec::new(), true),
            '.' => self.class(vec![atoms::only('\n')], true),
            _ => self.class(vec![atoms::only(next)], false),
        };
        Ok(Some(Node::new(kind, start..self.at)))
    }
}
