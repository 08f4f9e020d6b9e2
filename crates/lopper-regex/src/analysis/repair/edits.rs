//! The edits that a programmer would try on the parts that compete, with the plainest first.

use crate::Dialect;
use crate::syntax::{ENDLESS, Greed, Kind, Node, Syntax};
use std::ops::Range;

/// The most other classes that one class is narrowed by.
const MOST_OTHERS: usize = 6;

/// How plain the result of an edit is to read.
#[derive(Clone, Copy)]
enum Look {
    Simpler,
    Alike,
    Possessive,
    Lookaround,
    Tempered,
}

struct Editor<'a> {
    pattern: &'a [char],
    syntax: &'a Syntax,
    edited: [Vec<Vec<char>>; 5],
}

/// Patterns that each differ from this one by an edit.
pub fn of(pattern: &[char], syntax: &Syntax, rivals: &[[Range<usize>; 2]]) -> Vec<Vec<char>> {
    let mut editor = Editor { pattern, syntax, edited: Default::default() };
    let mut seen = Vec::new();
    for take in rivals.iter().flatten().filter(|it| !it.is_empty()) {
        let path = syntax.root.path_to(take);
        for depth in (0..path.len()).rev() {
            if !seen.contains(&std::ptr::from_ref(path[depth])) {
                seen.push(path[depth]);
                editor.edit(&path[..=depth]);
            }
        }
    }
    editor.edited.concat()
}

/// The class of a part that is nothing but one, perhaps in a group.
fn only_class(node: &Node) -> Option<&Node> {
    match (&node.kind, node.children()) {
        (Kind::Class(_), _) => Some(node),
        (Kind::Sequence(_) | Kind::Capture(..), [only]) => only_class(only),
        _ => None,
    }
}

fn has_groups(node: &Node) -> bool {
    node.all().iter().any(|it| matches!(it.kind, Kind::Capture(..)))
}

impl Editor<'_> {
    fn text(&self, span: &Range<usize>) -> String {
        self.pattern[span.clone()].iter().collect()
    }

    fn replace(&mut self, look: Look, span: &Range<usize>, text: &str) {
        let edited =
            [&self.pattern[..span.start], &Vec::from_iter(text.chars()), &self.pattern[span.end..]]
                .concat();
        if !self.edited.iter().flatten().any(|it| *it == edited) && edited != self.pattern {
            self.edited[look as usize].push(edited);
        }
    }

    fn insert(&mut self, look: Look, place: usize, text: &str) {
        self.replace(look, &(place..place), text);
    }

    /// Edits the last node of a path from the root.
    fn edit(&mut self, path: &[&Node]) {
        let (node, parent) = (path[path.len() - 1], path.len().checked_sub(2).map(|it| path[it]));
        let siblings = parent.map_or(&[][..], Node::children);
        let place = siblings.iter().position(|it| std::ptr::eq(it, node)).unwrap_or(0);
        if parent.is_some_and(|it| matches!(it.kind, Kind::Either(_))) {
            self.branch(siblings, place);
        }
        match node.kind {
            Kind::Class(class) => self.narrow(node, class),
            Kind::Repeat { ref body, min, max, greed } => {
                self.shorten(node, body, (min, max));
                self.commit(node, body, greed);
                self.guard(path, body, min);
                self.join(siblings, place);
                self.temper(path, body);
                self.try_once(path, body);
            }
            _ => {}
        }
    }

    /// `(a+)+` to `(a+)`, and `.*.*` to `.*`.
    fn shorten(&mut self, repeat: &Node, body: &Node, (min, max): (usize, usize)) {
        let counts = body.span.end..repeat.span.end;
        if min == 0 && !has_groups(body) {
            self.replace(Look::Simpler, &repeat.span, "");
        }
        match min {
            0 => ["", "?", "+"].into_iter().for_each(|it| self.replace(Look::Simpler, &counts, it)),
            1 => self.replace(Look::Simpler, &counts, ""),
            _ => self.replace(Look::Simpler, &counts, &format!("{{{min}}}")),
        }
        if max != ENDLESS && max > 1 {
            self.replace(Look::Simpler, &counts, if min == 0 { "*" } else { "+" });
        }
    }

    /// `\w+` to `\w++`, which gives nothing back. JavaScript has to say `\w+(?!\w)`.
    fn commit(&mut self, repeat: &Node, body: &Node, greed: Greed) {
        let end = repeat.span.end - usize::from(greed == Greed::Lazy);
        let (counts_end, whole) = (end..repeat.span.end, self.text(&repeat.span));
        match (only_class(body), self.syntax.dialect) {
            (_, _) if greed == Greed::Possessive => {}
            (Some(class), Dialect::JavaScript) => self.replace(
                Look::Lookaround,
                &counts_end,
                &format!("(?!{})", self.text(&class.span)),
            ),
            (None, Dialect::JavaScript) if !has_groups(body) => {
                self.replace(Look::Tempered, &counts_end, &format!("(?!{})", self.text(&body.span)))
            }
            (None, Dialect::JavaScript) => {}
            // Python 3.11 loses the groups inside a possessive repeat.
            _ if has_groups(body) => {
                self.replace(Look::Lookaround, &repeat.span, &format!("(?>{whole})"))
            }
            _ => self.replace(Look::Possessive, &counts_end, "+"),
        }
    }

    /// `\s+$` to `(?<!\s)\s+$`, which is not tried again from the middle of a run.
    fn guard(&mut self, path: &[&Node], body: &Node, min: usize) {
        let repeat = path[path.len() - 1];
        let opens = |it: &&&Node| {
            let is_group = matches!(
                it.kind,
                Kind::Sequence(_) | Kind::Capture(..) | Kind::Repeat { min: 1.., max: 1, .. }
            );
            is_group
                && it
                    .all()
                    .iter()
                    .find(|it| it.children().is_empty())
                    .is_some_and(|it| it.span.start >= repeat.span.start)
        };
        let start = path
            .iter()
            .rev()
            .skip(1)
            .take_while(opens)
            .last()
            .map_or(repeat.span.start, |it| it.span.start);
        // Flags for the whole pattern stay at its start.
        let is_item = |it: &&Node| {
            !matches!(it.kind, Kind::Sequence(_) | Kind::Either(_)) && !it.span.is_empty()
        };
        let has_flags = self.pattern.starts_with(&['(', '?'])
            && self.pattern.get(2).is_some_and(char::is_ascii_lowercase);
        let front = self
            .syntax
            .root
            .all()
            .into_iter()
            .find(is_item)
            .filter(|_| has_flags)
            .map_or(0, |it| it.span.start);
        let start = start.max(front);
        self.insert(Look::Alike, start, "^");
        let classes = body.all().into_iter().filter(|it| matches!(it.kind, Kind::Class(_)));
        for class in Vec::from_iter(classes.take(3).map(|it| self.text(&it.span))) {
            let guard = format!("(?<!{class})");
            [start, repeat.span.start, front]
                .into_iter()
                .for_each(|it| self.insert(Look::Lookaround, it, &guard));
            if min == 0 && only_class(body).is_some() {
                self.replace(
                    Look::Tempered,
                    &repeat.span,
                    &format!("(?:{guard}{}+)?", self.text(&body.span)),
                );
            }
        }
    }

    /// `\d*\.?\d*` to `\d*(?:\.\d*)?`.
    fn join(&mut self, siblings: &[Node], place: usize) {
        let optional = |node: Option<&Node>| match &node?.kind {
            Kind::Repeat { body, min: 0, max, .. } => {
                Some((node?.span.clone(), self.text(&body.span) + if *max == 1 { "" } else { "+" }))
            }
            _ => None,
        };
        let own = &siblings.get(place).map_or(0..0, |it| it.span.clone());
        let (before, after) =
            (optional(siblings.get(place.wrapping_sub(1))), optional(siblings.get(place + 1)));
        if let Some((span, once)) = before {
            self.replace(
                Look::Simpler,
                &(span.start..own.end),
                &format!("(?:{once}{})?", self.text(own)),
            );
        }
        if let Some((span, once)) = after {
            self.replace(
                Look::Alike,
                &(own.start..span.end),
                &format!("(?:{}{once})?", self.text(own)),
            );
        }
    }

    /// `.*=` to `[^=\n]*=`.
    fn narrow(&mut self, node: &Node, class: usize) {
        let (own, classes) = (self.text(&node.span), &self.syntax.classes);
        let overlaps = |other: usize| {
            let [a, b] = [class, other].map(|it| classes[it].ascii);
            other != class
                && (a[0] & b[0] != 0 || a[1] & b[1] != 0)
                && (a[0] & !b[0] != 0 || a[1] & !b[1] != 0)
        };
        let mut others = self.syntax.root.all();
        others.retain(|it| matches!(it.kind, Kind::Class(other) if overlaps(other)));
        others.sort_by_key(|it| it.span.start.abs_diff(node.span.end));
        let breaks = match self.syntax.dialect {
            _ if classes[class].has('\n') => "",
            Dialect::Python => r"\n",
            Dialect::JavaScript => r"\n\r\u2028\u2029",
            Dialect::Java => r"\n\r\x85\u2028\u2029",
        };
        let excluded = match own.strip_prefix("[^").and_then(|it| it.strip_suffix(']')) {
            _ if own == "." => Some(breaks.into()),
            _ if matches!(&*own, r"\S" | r"\D" | r"\W") => Some(own.to_lowercase()),
            _ if matches!(&*own, r"\s" | r"\d" | r"\w") => Some(own.to_uppercase()),
            inside => inside.map(String::from),
        };
        for other in
            others.into_iter().take(MOST_OTHERS).map(|it| self.text(&it.span)).collect::<Vec<_>>()
        {
            let members = match other.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
                Some(inside) => Some(inside.into())
                    .filter(|_| !inside.starts_with('^') && !inside.contains("-]")),
                None if "-]^&".contains(&other) => Some(format!("\\{other}")),
                None => Some(other.clone()).filter(|it| it != "."),
            };
            if let Some((members, excluded)) = members.zip(excluded.as_ref()) {
                self.replace(Look::Alike, &node.span, &format!("[^{excluded}{members}]"));
            } else {
                self.replace(Look::Tempered, &node.span, &format!("(?:(?!{other}){own})"));
            }
        }
    }

    /// `<!--.*-->` to `<!--(?:(?!<!--).)*-->`, which stops where a later try would begin.
    fn temper(&mut self, path: &[&Node], body: &Node) {
        let holds_more =
            |it: &[&Node]| matches!(it[0].kind, Kind::Sequence(_)) && it[0].children().len() > 1;
        let Some([sequence, own]) = path.windows(2).rfind(|it| holds_more(it)) else { return };
        let is_plain = |it: &&Node| it.width.1 != ENDLESS && !has_groups(it) && it.width.1 > 0;
        let nodes = sequence.children();
        let before = nodes
            .iter()
            .rev()
            .skip_while(|it| it.span.end > own.span.start)
            .take_while(is_plain)
            .last();
        let after =
            nodes.iter().skip_while(|it| it.span.start < own.span.end).take_while(is_plain).last();
        let before = before.map(|it| it.span.start..own.span.start);
        for span in after.map(|it| own.span.end..it.span.end).into_iter().chain(before) {
            let tempered = format!("(?:(?!{}){})", self.text(&span), self.text(&body.span));
            self.replace(Look::Tempered, &body.span, &tempered);
        }
    }

    /// `a.+b` to `(?<!.)(?:(?!a).)*a.+b`, which tries only the first `a` of each line.
    fn try_once(&mut self, path: &[&Node], body: &Node) {
        let Some(class) = only_class(body).map(|it| self.text(&it.span)) else { return };
        for pair in path.windows(2).filter(|it| matches!(it[0].kind, Kind::Sequence(_))) {
            let before = pair[0].children().iter().take_while(|it| !std::ptr::eq(*it, pair[1]));
            let start = before
                .clone()
                .find(|it| it.width.1 > 0 || !it.span.is_empty())
                .map(|it| it.span.start);
            let opening = String::from_iter(before.map(|it| self.without_groups(it)));
            if let Some(start) = start {
                self.insert(
                    Look::Tempered,
                    start,
                    &format!("(?<!{class})(?:(?!{opening}){class})*"),
                );
            }
        }
    }

    /// The text of a part, with groups that capture nothing.
    fn without_groups(&self, node: &Node) -> String {
        let (mut text, mut done) = (String::new(), node.span.start);
        for group in node.all() {
            if let Kind::Capture(_, body) = &group.kind {
                text += &(self.text(&(done..group.span.start)) + "(?:");
                done = body.span.start;
            }
        }
        text + &self.text(&(done..node.span.end))
    }

    /// `\r\n|\r|\n` to `\r|\n`, or a branch that refuses what another takes.
    fn branch(&mut self, branches: &[Node], place: usize) {
        let own = &branches[place];
        let with_its_bar = if place == 0 {
            own.span.start..own.span.end + 1
        } else {
            own.span.start - 1..own.span.end
        };
        if !has_groups(own) {
            self.replace(Look::Simpler, &with_its_bar, "");
        }
        for other in branches
            .iter()
            .take(MOST_OTHERS)
            .filter(|it| !std::ptr::eq(*it, own) && !has_groups(it))
        {
            self.insert(
                Look::Lookaround,
                own.span.start,
                &format!("(?!{})", self.text(&other.span)),
            );
        }
    }
}
