//! Names the parts of a pattern that compete, and says why that is slow.

use super::ambiguity::Rivalry;
use super::attack::spelt;
use super::rate::Rate;
use super::verdict::{Cause, Evidence};
use crate::describe::shown;
use crate::syntax::{Kind, Node, Syntax};
use std::ops::Range;

type Span = Range<usize>;

pub struct Explainer<'a> {
    pub pattern: &'a [char],
    pub syntax: &'a Syntax,
}

fn is_repeat(node: &Node) -> bool {
    matches!(node.kind, Kind::Repeat { max: 2.., .. })
}

fn hull<'a>(spans: impl Iterator<Item = &'a Span>) -> Span {
    spans.cloned().reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()
}

impl Explainer<'_> {
    /// The parts that compete, and the reason.
    pub fn explain(&self, evidence: &Evidence) -> (Vec<Span>, String) {
        match (&evidence.cause, evidence.rate) {
            (Cause::Surge(surge), _) => self.surge(&surge.takes),
            (Cause::Unknown, _) => {
                (Vec::new(), "A slow text was found by trial, so no part can be marked.".into())
            }
            (Cause::Rivalries(all), Rate::Exponential) => self.fork(&all[all.len() - 1]),
            (Cause::Rivalries(all), _) => self.chain(all),
        }
    }

    fn code(&self, span: &Span) -> String {
        format!("`{}`", shown(&self.pattern[span.clone()], 40))
    }

    fn text(&self, rivalry: &Rivalry) -> String {
        let text = spelt(&rivalry.text[..rivalry.text.len().min(40)], self.syntax.has_code_units);
        self.syntax.dialect.string_literal(&text) + if rivalry.text.len() > 40 { "…" } else { "" }
    }

    /// The repeats around some characters of the pattern, from the innermost outwards.
    fn repeats(&self, span: &Span) -> impl Iterator<Item = Span> {
        self.syntax
            .root
            .path_to(span)
            .into_iter()
            .rev()
            .filter(|it| is_repeat(it))
            .map(|it| it.span.clone())
    }

    /// The part that takes one character, as it stands beside its rival: its branch, or its repeat.
    fn competitor(&self, [own, rival]: [&Span; 2]) -> Span {
        let path = self.syntax.root.path_to(own);
        let apart =
            path.iter().position(|it| it.span.end <= rival.start || rival.end <= it.span.start);
        let innermost = path.iter().rev().take(3).find(|it| matches!(it.kind, Kind::Repeat { .. }));
        apart.map(|it| &path[it]).or(innermost).map_or(own.clone(), |it| it.span.clone())
    }

    fn fork(&self, rivalry: &Rivalry) -> (Vec<Span>, String) {
        let (text, whole) = (self.text(rivalry), hull(rivalry.takes.iter().flatten()));
        let ending = "Each further copy of that text multiplies the ways, and the matcher tries them all \
                      before it gives up.";
        let (parts, start) = match rivalry.takes.iter().find(|[one, other]| one != other) {
            Some([one, other]) => {
                let mut parts = vec![self.competitor([one, other]), self.competitor([other, one])];
                parts.sort_by_key(|it| it.start);
                let (first, second) = (self.code(&parts[0]), self.code(&parts[1]));
                (
                    parts,
                    format!(
                        "{first} and {second} compete, so the repeat around them can match {text} in two ways."
                    ),
                )
            }
            None => {
                let mut parts = Vec::from_iter(self.repeats(&rivalry.takes[0][0]).take(2));
                parts.extend(parts.is_empty().then_some(whole));
                let start = match &parts[..] {
                    [inner, outer] => format!(
                        "{text} can be matched by going on with {}, or by a new round of {}.",
                        self.code(inner),
                        self.code(outer)
                    ),
                    _ => format!("{} can match {text} in two ways.", self.code(&parts[0])),
                };
                (parts, start)
            }
        };
        (parts, format!("{start} {ending}"))
    }

    fn chain(&self, rivalries: &[Rivalry]) -> (Vec<Span>, String) {
        let (mut parts, mut sentences) = (Vec::<Span>::new(), Vec::<String>::new());
        for rivalry in rivalries {
            let [first, second] = [0, 1].map(|side| {
                let takes = hull(rivalry.takes.iter().map(|it| &it[side]));
                let is_search = takes.is_empty();
                self.repeats(&takes).next().filter(|_| !is_search).unwrap_or(takes.clone())
            });
            let (text, later) = (self.text(rivalry), self.code(&second));
            let sentence = match &first {
                _ if first.is_empty() => format!(
                    "The search starts again at every character, and each time {later} runs over the same copies of {text}."
                ),
                _ if first == second => {
                    format!("Each round of {later} can run over the same copies of {text}.")
                }
                _ => format!(
                    "{} and {later} can both match {text}, so the matcher tries every way to share its copies between them.",
                    self.code(&first)
                ),
            };
            sentences.extend(
                (sentences.len() < 3 && !sentences.contains(&sentence)).then_some(sentence),
            );
            parts.extend([first, second].into_iter().filter(|it| !it.is_empty()));
        }
        parts.sort_by_key(|it| (it.start, it.end));
        parts.dedup();
        (parts, sentences.join(" "))
    }

    fn surge(&self, takes: &[Span]) -> (Vec<Span>, String) {
        let mut parts = Vec::from_iter(takes.iter().filter_map(|it| self.repeats(it).last()));
        parts.extend(parts.is_empty().then_some(0..self.pattern.len()));
        parts.sort_by_key(|it| it.start);
        parts.dedup();
        let reason = format!(
            "There are very many ways to match the same text with {}, and the matcher tries them all. \
             The pattern's counts put an end to this growth, but only after it has blown up.",
            self.code(&hull(parts.iter()))
        );
        (parts, reason)
    }
}
