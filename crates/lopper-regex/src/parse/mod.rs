//! Reads a pattern as Python, JavaScript or Java does. For Python it also reads a few of Perl's
//! spellings.

mod brackets;
mod escapes;
mod flags;
mod groups;
mod references;
mod repeats;
mod sets;

pub use flags::Flags;

use crate::Dialect::{self, JavaScript, Python};
use crate::Mode;
use crate::anchor::Anchor;
use crate::class::Class;
use crate::syntax::{ENDLESS, Kind, Node, Syntax};
use lopper_model::Error;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The deepest nesting of groups and classes, as the parser and the compiler recurse on them.
const DEEPEST: usize = 200;

struct Group {
    name: Option<String>,
    /// The least and greatest width, which are known once the group is closed.
    width: Option<(usize, usize)>,
}

struct Parser<'a> {
    pattern: &'a [char],
    dialect: Dialect,
    at: usize,
    flags: Flags,
    depth: usize,
    /// Whether anything but flags and comments has been read.
    has_begun: bool,
    classes: Vec<Class>,
    class_numbers: FxHashMap<Class, usize>,
    shorthands: FxHashMap<&'static str, Class>,
    groups: Vec<Group>,
    /// The name of every group, once the pattern has been read through.
    all_names: Option<Vec<Option<String>>>,
    /// Inside a lookbehind, the number of groups before it.
    groups_before_lookbehind: Option<usize>,
    /// A condition may name a later group. The highest so far, and its place.
    highest_condition: (usize, usize),
}

pub fn parse(
    pattern: &[char],
    dialect: Dialect,
    flags: Flags,
    mode: Mode,
) -> Result<Syntax, Error> {
    // Outside Python, what a reference means can depend on the groups that follow it.
    let is_reference = |pair: &[char]| matches!(pair, ['\\', 'k' | '1'..='9']);
    let mut parser = Parser::new(pattern, dialect, flags);
    if dialect != Python && pattern.windows(2).any(is_reference) {
        parser.all_names = Some(Parser::new(pattern, dialect, flags).whole()?.names);
    }
    let mut syntax = parser.whole()?;
    let first = match mode {
        Mode::Search => flags.has('y').then_some(Anchor::Resumption),
        _ => Some(Anchor::Start),
    };
    if let Some(first) = first {
        let (end, anchor) = (pattern.len(), |anchor, at| Node::new(Kind::Anchor(anchor), at..at));
        let mut nodes = vec![anchor(first, 0), syntax.root];
        nodes.extend((mode == Mode::FullMatch).then(|| anchor(Anchor::End, end)));
        syntax.root = Node::new(Kind::Sequence(nodes), 0..end);
    }
    Ok(syntax)
}

fn fault<T>(place: usize, cause: impl Into<String>) -> Result<T, Error> {
    Err(Error::Column(place + 1, cause.into()))
}

impl<'a> Parser<'a> {
    fn new(pattern: &'a [char], dialect: Dialect, flags: Flags) -> Self {
        Self {
            pattern,
            dialect,
            at: 0,
            flags,
            depth: 0,
            has_begun: false,
            classes: Vec::new(),
            class_numbers: FxHashMap::default(),
            shorthands: FxHashMap::default(),
            groups: vec![Group { name: None, width: None }],
            all_names: None,
            groups_before_lookbehind: None,
            highest_condition: (0, 0),
        }
    }

    fn whole(mut self) -> Result<Syntax, Error> {
        let root = self.alternatives()?;
        let (group, place) = self.highest_condition;
        if self.at < self.pattern.len() {
            return fault(self.at, "this ) closes nothing");
        } else if group >= self.groups.len() {
            return fault(place, format!("there is no group {group}"));
        }
        let names = self.groups.into_iter().map(|group| group.name).collect();
        let (dialect, has_code_units) = (self.dialect, self.flags.is_legacy());
        Ok(Syntax { root, classes: self.classes, names, dialect, has_code_units })
    }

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

    fn nested<T>(
        &mut self,
        start: usize,
        parse: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if self.depth == DEEPEST {
            return fault(start, format!("groups are nested too deeply: the limit is {DEEPEST}"));
        }
        self.depth += 1;
        parse(self).inspect(|_| self.depth -= 1)
    }

    /// The number of a class. Equal classes have the same one.
    fn intern(&mut self, class: Class) -> usize {
        *self.class_numbers.entry(class).or_insert_with_key(|class| {
            self.classes.push(class.clone());
            self.classes.len() - 1
        })
    }

    /// The one or two codes that a character is matched as.
    fn units(&self, code: u32) -> Vec<u32> {
        match char::from_u32(code).filter(|_| self.flags.is_legacy()) {
            Some(it) => it.encode_utf16(&mut [0; 2]).iter().map(|&unit| unit.into()).collect(),
            None => vec![code],
        }
    }

    fn literal(&mut self, code: u32, span: Range<usize>, nodes: &mut Vec<Node>) {
        for unit in self.units(code) {
            let mut members = Vec::new();
            self.add_range(unit, unit, &mut members);
            let class = self.intern(Class::new(members, false, self.flags.case()));
            nodes.push(Node::new(Kind::Class(class), span.clone()));
        }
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
            if self.skips_a_comment()? {
                continue;
            } else if let Some(counts) = self.counts()? {
                let repeat = self.repeat(nodes.pop(), start, counts)?;
                nodes.push(repeat);
            } else {
                self.item(next, &mut nodes)?;
                self.has_begun |= !nodes.is_empty();
            }
        }
        Ok(Node::new(Kind::Sequence(nodes), first..self.at))
    }

    fn skips_a_comment(&mut self) -> Result<bool, Error> {
        let (start, is_python) = (self.at, self.dialect == Python);
        let (end, is_needed) = match self.peek() {
            Some(' ' | '\t'..='\r') if self.flags.has('x') => return Ok(self.take().is_some()),
            Some('#') if self.flags.has('x') => ('\n', false),
            _ if is_python && self.eats("(?#") => (')', true),
            _ => return Ok(false),
        };
        loop {
            match self.take() {
                Some('\\') if is_python => drop(self.take()),
                Some(other) if other != end => {}
                None if is_needed => return fault(start, "this comment is never closed"),
                _ => return Ok(true),
            }
        }
    }

    /// Parses one item, and adds what it comes to.
    fn item(&mut self, next: char, nodes: &mut Vec<Node>) -> Result<(), Error> {
        let start = self.at;
        self.at += 1;
        let kind = match next {
            '(' => return self.nested(start, |it| it.group(start)).map(|it| nodes.extend(it)),
            '\\' => return self.escape(start, nodes),
            '[' => self.brackets(start).map(|class| Kind::Class(self.intern(class)))?,
            '^' => Kind::Anchor(self.flags.caret()),
            '$' => Kind::Anchor(self.flags.dollar()),
            '.' => Kind::Class(self.intern(self.dot())),
            ']' | '}' if self.dialect == JavaScript && !self.flags.is_legacy() => {
                return fault(start, format!("with the flag u, the character is written \\{next}"));
            }
            _ => {
                self.literal(next.into(), start..self.at, nodes);
                return Ok(());
            }
        };
        nodes.push(Node::new(kind, start..self.at));
        Ok(())
    }
}
