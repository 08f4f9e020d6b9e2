//! How a search for a match is worded and drawn.

use super::Matching;
use super::model::{Phase, Refusal, State};
use super::program::{Branch, BranchKind, Op};
use crate::anchor::Anchor;
use crate::code_units;
use lopper::Solution;
use lopper_model::scene::{Ground, Scene, Spot, Strip};
use lopper_model::text::{counted, joined};
use lopper_model::{At, Board, Cell, Describe, Diagnose, Draw, Overview, Present, Script};
use serde_json::{Value, json};
use std::ops::Range;

/// A trace gives only the place of a match that has more characters.
const LONGEST_QUOTED: usize = 200;

/// Shows at most `most` characters, with control characters escaped.
pub(crate) fn shown(characters: &[char], most: usize) -> String {
    let one = |&it: &char| if it.is_control() { it.escape_debug().to_string() } else { it.into() };
    characters.iter().take(most).map(one).chain(characters.get(most).map(|_| "…".into())).collect()
}

impl Matching {
    fn span(&self, state: &State) -> Range<usize> {
        match state.phase {
            Phase::Root => 0..0,
            Phase::Matched => 0..self.program.pattern.len(),
            _ => self.program.spans[state.place.op as usize].clone(),
        }
    }

    /// The part of the pattern that a node is at.
    fn part(&self, state: &State) -> String {
        match (self.span(state), self.op(state)) {
            // The mode of the search adds these anchors, so the pattern does not show them.
            (span, Op::Anchor(Anchor::End)) if span.is_empty() => "the end".into(),
            (span, Op::Anchor(_)) if span.is_empty() => "the start".into(),
            (span, _) => shown(&self.program.pattern[span], 24).replace(' ', "␣"),
        }
    }

    /// A part of the text, as [`shown`] has it.
    pub(crate) fn excerpt(&self, part: Range<usize>, most: usize) -> String {
        shown(&Vec::from_iter(self.characters(part, most.saturating_add(1)).chars()), most)
    }

    /// At most `most` characters of a part of the text.
    pub(crate) fn characters(&self, part: Range<usize>, most: usize) -> String {
        let part = &self.text[part.start..part.end.min(part.start.saturating_add(most))];
        if self.program.has_code_units { code_units::join(part) } else { part.iter().collect() }
    }

    fn branch(&self, state: &State, choice: u32) -> Option<&Branch> {
        match self.op(state) {
            Op::Fork(fork) if state.phase != Phase::Root => {
                self.program.forks[fork].get(choice as usize)
            }
            _ => None,
        }
    }

    fn position(state: &State, choice: u32) -> usize {
        (if state.phase == Phase::Root { choice } else { state.place.position }) as usize
    }

    fn place_in_words(&self, position: usize, base: usize) -> String {
        match self.text.get(position) {
            Some(character) => format!("character {}, {character:?}", position + base),
            None => "the end of the text".into(),
        }
    }

    pub(crate) fn bytes(&self, characters: Range<usize>) -> [usize; 2] {
        [characters.start, characters.end]
            .map(|at| self.offsets.get(at).map_or(at, |&byte| byte as usize))
    }

    pub(crate) fn groups<'a>(
        &self,
        state: &'a State,
    ) -> impl Iterator<Item = Option<Range<usize>>> + use<'a> {
        (0..self.program.names.len()).map(|group| state.group(group))
    }
}

impl Describe for Matching {
    fn overview(&self) -> Overview {
        let mut remarks = vec![
            "The first choice is where to start. A repeat then chooses one more round, or enough.",
        ];
        remarks.push(match self.memoizes {
            true => "A memo prunes a choice that has failed at the same place before.",
            false => "There is no memo.",
        });
        remarks.extend(self.strides.then_some("A step runs on to the next real choice."));
        let remarks = remarks.into_iter().map(String::from).collect();
        Overview {
            title: format!(
                "{} in \"{}\"",
                shown(&self.program.pattern, 40),
                self.excerpt(0..self.text.len(), 40)
            ),
            remarks,
            script: Script {
                name: "match",
                level: "k",
                done: "the pattern is used up",
                each: "way w to go on in the pattern",
                refused: if self.memoizes {
                    "w does not fit, or failed before"
                } else {
                    "w does not fit the text"
                },
                choose: "move on in pattern and text",
                undo: "move back",
            },
            routines: ["Match", "Test"],
            why_skipped: "what has matched here is never given back",
            ..Overview::default()
        }
    }

    fn variable(&self, at: At<State>) -> String {
        if at.state.phase == Phase::Root { "start".into() } else { self.part(at.state) }
    }

    fn value(&self, At { state, base, .. }: At<State>, choice: u32) -> String {
        match (self.branch(state, choice).map(|branch| branch.kind), self.op(state)) {
            _ if state.phase == Phase::Root => (choice as usize + base).to_string(),
            (Some(BranchKind::More), _) => "more".into(),
            (Some(BranchKind::Enough), _) => "enough".into(),
            (Some(BranchKind::Alternative), _) => format!("branch {}", choice + 1),
            (Some(BranchKind::Inside), _) => "look".into(),
            (Some(BranchKind::Past), _) => "go on".into(),
            (None, Op::Take(_)) => match self.text.get(state.place.position as usize) {
                Some(&character) => shown(&[Strip::visible(character)], 1),
                None => "end".into(),
            },
            (None, Op::Back(width)) => format!("back {width}"),
            (None, Op::TakeBack(_)) => "back 1".into(),
            (None, _) => "here".into(),
        }
    }

    fn attempt(&self, At { state, base, .. }: At<State>, choice: u32) -> String {
        let (part, place) =
            (self.part(state), self.place_in_words(Self::position(state, choice), base));
        let what = match (self.branch(state, choice).map(|branch| branch.kind), self.op(state)) {
            _ if state.phase == Phase::Root => "a start".into(),
            (Some(BranchKind::More), _) => format!("one more round of {part}"),
            (Some(BranchKind::Enough), _) => format!("leaving {part}"),
            (Some(BranchKind::Alternative), _) => format!("branch {} of {part}", choice + 1),
            (Some(BranchKind::Inside), _) => format!("what {part} forbids"),
            (Some(BranchKind::Past), _) => format!("going on past {part}"),
            (None, Op::Back(width)) => {
                format!("going back {} for {part}", counted(width, "character"))
            }
            (None, _) => part,
        };
        format!("{what} at {place}")
    }

    fn refusal(&self, At { state, .. }: At<State>, _: u32, refusal: &Refusal) -> String {
        let has_ended = state.place.position as usize == self.text.len();
        match (refusal, self.op(state)) {
            (Refusal::FailedBefore, _) => "the memo says that this has failed before".into(),
            (Refusal::CannotStart, _) => "what follows in the pattern cannot begin there".into(),
            (Refusal::InLastMatch, _) => "that is inside the last match".into(),
            (_, Op::Take(_)) if has_ended => "no character is left".into(),
            (_, Op::Take(_) | Op::TakeBack(_)) => "it does not match".into(),
            (_, Op::Back(_)) => "there are not so many".into(),
            (_, Op::Backreference(group, _) | Op::BackreferenceBack(group, _)) => {
                match state.group(group) {
                    Some(held) => format!("group {group} holds \"{}\"", self.excerpt(held, 24)),
                    None => format!("group {group} has not matched"),
                }
            }
            _ => "it does not hold there".into(),
        }
    }
}

impl Draw for Matching {
    fn note(&self, state: &State) -> Option<String> {
        match (state.phase, self.op(state)) {
            (Phase::Matched, _) => Some(format!("\"{}\"", self.excerpt(state.so_far(), 24))),
            (Phase::Failed, Op::Match) => Some("the same empty match".into()),
            (Phase::Failed, Op::EndRound { .. }) => Some("an empty round fails".into()),
            (Phase::Failed, _) => Some(format!("{} fails", self.part(state))),
            _ => None,
        }
    }

    /// The text near the position, and under it what has been matched.
    fn picture(&self, At { state, .. }: At<State>, refused: &[u32]) -> Option<Board> {
        const SHOWN: usize = 24;
        let first = state.so_far().end.saturating_sub(SHOWN - 4);
        let window = first..(first + SHOWN).min(self.text.len() + 1);
        let character = |at: usize| self.text.get(at).map(|&it| Strip::visible(it).to_string());
        let under = |at: usize| match character(at).filter(|_| state.so_far().contains(&at)) {
            Some(character) => Cell::Chosen(character),
            None if refused.iter().any(|&it| Self::position(state, it) == at) => Cell::Refused,
            None => Cell::Empty,
        };
        let text = window.clone().map(|at| character(at).map_or(Cell::Blocked, Cell::Given));
        let cells = text.chain(window.clone().map(under)).collect();
        Some(Board { columns: window.len(), cells, boxes: None })
    }

    fn scene(&self, At { state, .. }: At<State>, _: &[u32]) -> Option<Scene> {
        let held = |group| Some(format!("{group}: \"{}\"", self.excerpt(state.group(group)?, 16)));
        let groups: Vec<String> = (1..self.program.names.len()).filter_map(held).take(8).collect();
        let strips = vec![
            Strip {
                name: "Pattern",
                characters: self.program.pattern.clone(),
                lit: self.span(state),
            },
            Strip { name: "Text", characters: self.text.clone(), lit: state.so_far() },
        ];
        let caption =
            if groups.is_empty() { String::new() } else { format!("Group {}", groups.join(", ")) };
        Some(Scene { caption, ..Scene::of(Ground::Text(strips)) })
    }

    fn spot(&self, at: At<State>, choice: u32) -> Option<Spot> {
        Some(Spot::at(self.program.pattern.len() + 1 + Self::position(at.state, choice)))
    }
}

impl Diagnose for Matching {}

impl Present for Matching {
    fn answer(&self, At { state, .. }: At<State>, _: &[&str]) -> Option<String> {
        let [start, end] = self.bytes(state.so_far());
        Some(match state.so_far().len() <= LONGEST_QUOTED {
            true => {
                format!("\"{}\" at [{start}, {end}]", self.excerpt(state.so_far(), LONGEST_QUOTED))
            }
            false => format!("[{start}, {end}]"),
        })
    }

    fn json(&self, solution: &Solution<Self>) -> Value {
        self.groups(&solution.state).map(|group| json!(group.map(|it| self.bytes(it)))).collect()
    }

    fn span(&self, solution: &Solution<Self>) -> Option<[usize; 2]> {
        solution.state.group(0).map(|whole| self.bytes(whole))
    }

    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        let line = |(number, (group, name)): (usize, (Option<Range<usize>>, &Option<String>))| {
            let name = name.as_ref().map_or(String::new(), |name| format!(" ({name})"));
            let label =
                if number == 0 { "Match".into() } else { format!("  group {number}{name}") };
            let Some(group) = group else { return format!("{label} took no part") };
            let [start, end] = self.bytes(group.clone());
            let unit = if end == group.end { "" } else { "bytes " };
            format!("{label} at {unit}[{start}, {end}]: \"{}\"", self.excerpt(group, usize::MAX))
        };
        Some(joined(
            self.groups(&solution.state).zip(&self.program.names).enumerate().map(line),
            "\n",
        ))
    }
}
