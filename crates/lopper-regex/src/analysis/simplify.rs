//! Rewrites a pattern with the few parts that the automaton knows: classes, choices, repeats, atomic
//! groups and lookarounds.
//!
//! What an automaton cannot express is replaced by something that matches more, and then a *doubt*:
//! a part that takes no character, and may or may not fail. The result takes at least as many steps.

use super::budget::Budget;
use super::numbering::Numbering;
use crate::Dialect;
use crate::anchor::{Anchor, Breaks};
use crate::case::Case;
use crate::class::{Class, Member};
use crate::syntax::AtomicKind::{self, Lookaround, NegativeLookaround};
use crate::syntax::Direction::{self, Ahead, Behind};
use crate::syntax::{ENDLESS, Greed, Kind, Node, Syntax};
use std::ops::Range;

/// A backreference is the one op that is left with no meaning of its own.
const DOUBT: Kind = Kind::Backreference(0, Case::Exact);

/// A group with no more texts than this is written out for each, with its references.
const FEW: usize = 8;

const DEEPEST: usize = 600;

pub struct Simplified {
    /// It begins with a lazy repeat of any character, which stands for the search. That has an empty span.
    pub syntax: Syntax,
    /// Whether the automaton's steps are never fewer than the matcher's. They are fewer if a lookbehind
    /// can run over any length.
    pub is_upper_bound: bool,
}

struct Rewriter<'a> {
    syntax: &'a Syntax,
    budget: &'a Budget<'a>,
    classes: Numbering<Class>,
    /// A count above this is taken to have no end.
    largest_count: usize,
    /// The groups that a backreference names.
    referred: Vec<usize>,
    /// The groups whose text is known here.
    known: Vec<(usize, Vec<char>)>,
    /// The groups that are being copied in place of a reference. In a copy, nothing is tested but
    /// characters.
    copying: Vec<usize>,
    is_behind: bool,
    is_upper_bound: bool,
    depth: usize,
    /// The span of the nodes that are made.
    span: Range<usize>,
}

pub fn simplify(syntax: &Syntax, largest_count: usize, budget: &Budget) -> Option<Simplified> {
    let referred =
        |it: &Node| if let Kind::Backreference(group, _) = it.kind { Some(group) } else { None };
    let mut rewriter = Rewriter {
        syntax,
        budget,
        classes: Numbering::of(syntax.classes.iter().cloned()),
        largest_count,
        referred: syntax.root.all().into_iter().filter_map(referred).collect(),
        known: Vec::new(),
        copying: Vec::new(),
        is_behind: false,
        is_upper_bound: true,
        depth: 0,
        span: 0..0,
    };
    let any = rewriter.class(Class::any());
    let search = rewriter.repeat(any, (0, ENDLESS), Greed::Lazy);
    let nodes = vec![search, rewriter.rewrite(&syntax.root)?];
    let root = Node::new(Kind::Sequence(nodes), syntax.root.span.clone());
    let syntax = Syntax { root, classes: rewriter.classes.items, names: Vec::new(), ..*syntax };
    Some(Simplified { syntax, is_upper_bound: rewriter.is_upper_bound })
}

impl Rewriter<'_> {
    fn node(&self, kind: Kind) -> Node {
        Node::new(kind, self.span.clone())
    }

    fn class(&mut self, class: Class) -> Node {
        let class = self.classes.number(class);
        self.node(Kind::Class(class))
    }

    fn one_of(&mut self, characters: &str, is_negated: bool) -> Node {
        self.class(Class::new(
            characters.chars().map(Member::only).collect(),
            is_negated,
            Case::Exact,
        ))
    }

    fn sequence(&self, nodes: impl Into<Vec<Node>>) -> Node {
        self.node(Kind::Sequence(nodes.into()))
    }

    fn repeat(&self, body: Node, (min, max): (usize, usize), greed: Greed) -> Node {
        self.node(Kind::Repeat { body: Box::new(body), min, max, greed })
    }

    fn look(&self, direction: Direction, atomic: AtomicKind, body: Node) -> Node {
        self.node(Kind::Atomic { body: Box::new(body), atomic, direction })
    }

    fn doubted(&self, node: Node) -> Node {
        self.sequence([node, self.node(DOUBT)])
    }

    fn text(&mut self, text: &[char], case: Case) -> Node {
        let class = |&it: &char| self.class(Class::new(vec![Member::only(it)], false, case));
        let nodes = Vec::from_iter(text.iter().map(class));
        self.sequence(nodes)
    }

    fn rewrite(&mut self, node: &Node) -> Option<Node> {
        self.budget.spend(20).filter(|()| self.depth < DEEPEST)?;
        let own = if self.copying.is_empty() { node.span.clone() } else { self.span.clone() };
        let outer = std::mem::replace(&mut self.span, own);
        self.depth += 1;
        let rewritten = self.rewritten(node);
        (self.span, self.depth) = (outer, self.depth - 1);
        rewritten
    }

    fn rewritten(&mut self, node: &Node) -> Option<Node> {
        let is_copy = !self.copying.is_empty();
        Some(match &node.kind {
            &Kind::Class(class) => self.node(Kind::Class(class)),
            Kind::Anchor(_) | Kind::Atomic { .. } if is_copy && node.width.1 == 0 => {
                self.sequence([])
            }
            &Kind::Anchor(anchor) => self.anchor(anchor),
            Kind::Sequence(nodes) => self.one_after_another(nodes)?,
            Kind::Either(nodes) => {
                let nodes = nodes.iter().map(|it| self.rewrite(it)).collect::<Option<_>>()?;
                self.node(Kind::Either(nodes))
            }
            Kind::If(group, nodes) => {
                let nodes = [self.rewrite(&nodes[0])?, self.rewrite(&nodes[1])?];
                self.node(Kind::If(*group, Box::new(nodes)))
            }
            Kind::Capture(_, body) => self.rewrite(body)?,
            &Kind::Backreference(group, case) => self.reference(group, case)?,
            &Kind::Repeat { ref body, min, max, greed } => {
                let is_lax = greed == Greed::Possessive
                    && (is_copy || self.is_behind || min > self.largest_count);
                let (body, greed) =
                    (self.rewrite(body)?, if is_lax { Greed::Greedy } else { greed });
                if min > self.largest_count {
                    return Some(self.doubted(self.repeat(body, (1, ENDLESS), greed)));
                }
                let repeat = if max > self.largest_count && max != ENDLESS {
                    let more = self.repeat(
                        self.sequence([self.node(DOUBT), body.clone()]),
                        (0, ENDLESS),
                        greed,
                    );
                    self.sequence([self.repeat(body, (min, min), greed), more])
                } else {
                    self.repeat(body, (min, max), greed)
                };
                if is_lax { self.doubted(repeat) } else { repeat }
            }
            Kind::Atomic { body, atomic: AtomicKind::Group, .. } if is_copy || self.is_behind => {
                self.rewrite(body).map(|body| self.doubted(body))?
            }
            &Kind::Atomic { ref body, atomic, direction } => {
                self.is_upper_bound &= direction == Ahead || body.width.1 != ENDLESS;
                let outer = std::mem::replace(&mut self.is_behind, direction != Ahead);
                let body = self.rewrite(body)?;
                self.is_behind = outer;
                // The automaton does not walk a lookbehind, so it cannot count a lookahead in one.
                self.is_upper_bound &= !outer || body.width.1 != ENDLESS;
                self.look(if direction == Ahead { Ahead } else { Behind }, atomic, body)
            }
        })
    }

    /// `(['"]).*\1` becomes `'.*'|".*"`, which the automaton can follow exactly.
    fn one_after_another(&mut self, nodes: &[Node]) -> Option<Node> {
        let mut done = Vec::new();
        for (place, node) in nodes.iter().enumerate() {
            let Some((group, texts)) = self.few_texts(node) else {
                done.push(self.rewrite(node)?);
                continue;
            };
            let mut branches = Vec::new();
            for text in texts {
                let outer = std::mem::replace(&mut self.span, node.span.clone());
                let head = self.text(&text, Case::Exact);
                self.span = outer;
                self.known.push((group, text));
                let rest = self.one_after_another(&nodes[place + 1..])?;
                self.known.pop();
                branches.push(self.sequence([head, rest]));
            }
            done.push(self.node(Kind::Either(branches)));
            break;
        }
        Some(self.sequence(done))
    }

    /// For a group that is referred to and has few texts: those, in the order in which it tries them.
    fn few_texts(&self, node: &Node) -> Option<(usize, Vec<Vec<char>>)> {
        let Kind::Capture(group, _) = node.kind else { return None };
        let may = self.copying.is_empty() && !self.is_behind && self.known.len() < 3;
        (may && self.referred.contains(&group)).then(|| self.texts(node))?.map(|it| (group, it))
    }

    fn texts(&self, node: &Node) -> Option<Vec<Vec<char>>> {
        let mut parts = node.children().iter().map(|it| self.texts(it));
        let all: Vec<Vec<char>> = match node.kind {
            Kind::Class(class) => {
                self.syntax.classes[class].few(FEW)?.iter().map(|&it| vec![it]).collect()
            }
            Kind::Either(_) => parts.collect::<Option<Vec<_>>>()?.concat(),
            Kind::Repeat { min: 0, max: 1, greed: Greed::Greedy, .. } => {
                [parts.next()??, vec![vec![]]].concat()
            }
            Kind::Sequence(_) | Kind::Capture(..) => {
                parts.try_fold(vec![vec![]], |heads, tails| {
                    let tails = tails.filter(|it| it.len() * heads.len() <= FEW)?;
                    let joined = |head: &Vec<char>| {
                        Vec::from_iter(tails.iter().map(|it| [&head[..], it].concat()))
                    };
                    Some(heads.iter().flat_map(joined).collect())
                })?
            }
            _ => return None,
        };
        (1..=FEW).contains(&all.len()).then_some(all)
    }

    /// A reference matches one of the texts that its group can match.
    fn reference(&mut self, group: usize, case: Case) -> Option<Node> {
        if let Some((_, text)) =
            self.known.iter().find(|it| it.0 == group && self.copying.is_empty())
        {
            return Some(self.text(&text.clone(), case));
        }
        let is_it = |it: &&Node| matches!(it.kind, Kind::Capture(own, _) if own == group);
        let all = self.syntax.root.all();
        self.budget.spend(all.len())?;
        let original = all.into_iter().find(is_it)?;
        let folds_alike = |it: &Node| match it.kind {
            Kind::Class(class) => case == Case::Exact || self.syntax.classes[class].case == case,
            _ => true,
        };
        let copy = if !self.copying.contains(&group) && original.all().into_iter().all(folds_alike)
        {
            self.copying.push(group);
            (self.rewrite(original)?, self.copying.pop()).0
        } else {
            let any = self.class(Class::any());
            self.repeat(any, (0, ENDLESS), Greed::Greedy)
        };
        let may_be_unset = self.syntax.dialect == Dialect::JavaScript && !self.is_set(original);
        let copy = if may_be_unset { self.repeat(copy, (0, 1), Greed::Greedy) } else { copy };
        // With a fixed width the doubt can come first, so that the state after the copy is free of it.
        let is_fixed = copy.width.0 == copy.width.1;
        Some(if is_fixed { self.sequence([self.node(DOUBT), copy]) } else { self.doubted(copy) })
    }

    /// Whether a group has surely matched by the time that this reference to it is met.
    fn is_set(&self, group: &Node) -> bool {
        let apart = |it: &&Node| it.span.end <= self.span.start;
        let path = self.syntax.root.path_to(&group.span);
        let Some(parted) = path.iter().position(apart) else { return false };
        let is_sure = |it: &&Node| matches!(it.kind, Kind::Sequence(_) | Kind::Capture(..));
        let above = path.iter().position(|&it| std::ptr::eq(it, group)).unwrap_or(path.len());
        !self.is_behind && path[parted.saturating_sub(1)..above.max(parted)].iter().all(is_sure)
    }

    /// An anchor, as lookarounds.
    fn anchor(&mut self, anchor: Anchor) -> Node {
        let [any, cr, lf] =
            [("", true), ("\r", false), ("\n", false)].map(|it| self.one_of(it.0, it.1));
        let end = self.look(Ahead, NegativeLookaround, any.clone());
        let pair =
            [self.look(Behind, Lookaround, cr.clone()), self.look(Ahead, Lookaround, lf.clone())];
        let whole_break = self.look(Ahead, NegativeLookaround, self.sequence(pair));
        let (mut nodes, breaks) = match anchor {
            Anchor::Start | Anchor::Resumption => {
                return self.look(Behind, NegativeLookaround, any);
            }
            Anchor::End => return end,
            Anchor::Boundary { is_wanted, word } => {
                let side = |direction, is_word| {
                    let kind = if is_word { Lookaround } else { NegativeLookaround };
                    self.look(direction, kind, self.node(Kind::Class(word)))
                };
                let way = |before| {
                    self.sequence([side(Behind, before), side(Ahead, before != is_wanted)])
                };
                return self.node(Kind::Either(vec![way(true), way(false)]));
            }
            Anchor::LineStart { breaks, may_be_last } => {
                let other = self.one_of(breaks.characters(), true);
                let mut nodes = vec![self.look(Behind, NegativeLookaround, other)];
                nodes.extend((!may_be_last).then(|| self.look(Ahead, Lookaround, any)));
                (nodes, breaks)
            }
            Anchor::LineEnd(breaks) => {
                let other = self.one_of(breaks.characters(), true);
                (vec![self.look(Ahead, NegativeLookaround, other)], breaks)
            }
            Anchor::LastLineEnd(breaks) => {
                let mut ways = vec![self.sequence([]), self.one_of(breaks.characters(), false)];
                ways.extend((breaks == Breaks::Java).then(|| self.sequence([cr, lf])));
                let last = self.sequence([self.node(Kind::Either(ways)), end]);
                (vec![self.look(Ahead, Lookaround, last)], breaks)
            }
        };
        nodes.extend((breaks == Breaks::Java).then_some(whole_break));
        self.sequence(nodes)
    }
}
