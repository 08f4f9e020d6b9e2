//! A match written out, and a learner's answer marked.

use super::Matching;
use super::machine::State;
use super::wording::shown;
use crate::Model;
use lopper::{Search, Solution, Status};
use lopper_view::check::{Verdict, claims_none};
use lopper_view::text::{counted, joined, raw_lines};
use lopper_view::{Error, Options};
use serde_json::{Value, json};
use std::ops::Range;

impl Matching {
    fn bytes(&self, characters: Range<usize>) -> [usize; 2] {
        [characters.start, characters.end]
            .map(|at| self.offsets.get(at).map_or(at, |&byte| byte as usize))
    }

    fn groups<'a>(&self, state: &'a State) -> impl Iterator<Item = Option<Range<usize>>> + use<'a> {
        (0..self.program.names.len()).map(|group| state.group(group))
    }

    /// Whether a line gives the text of a match, its bytes, or the bytes of all its groups.
    fn is_written(&self, state: &State, line: &str) -> bool {
        let text: String = self.text[state.so_far()].iter().collect();
        let is_mark = |it: char| !it.is_alphanumeric() && it != '-';
        let words =
            line.split(is_mark).filter(|word| !word.is_empty() && !["null", "None"].contains(word));
        let spans = self.groups(state).flatten().flat_map(|group| self.bytes(group));
        let spans: Vec<usize> = spans.collect();
        let numbers: Option<Vec<usize>> = words.map(|word| word.parse().ok()).collect();
        [line, line.trim(), line.trim().trim_matches(['"', '\''])].contains(&&*text)
            || numbers.is_some_and(|numbers| numbers == spans || numbers == spans[..2])
    }

    /// A match is not any path through the pattern but the first, so an answer is compared with
    /// that.
    pub(crate) fn mark(&self, answer: &str, options: &Options) -> Result<Verdict, Error> {
        let mut lines: Vec<&str> =
            raw_lines(answer).filter(|line| !line.trim().is_empty()).collect();
        let quickest = self.clone().quickest();
        let search: Search<Self> = options.limited(&quickest);
        let mut run = search.solutions();
        let most = if options.all { lines.len() + 1 } else { 1 };
        let matches: Vec<_> = run.by_ref().take(most).collect();
        if let Some(Status::Stopped(stop)) = run.status() {
            return Err(Error::Stopped(stop));
        }
        let is_right = |found: &Solution<Self>, line: &str| self.is_written(&found.state, line);
        let agreed =
            matches.iter().zip(&lines).take_while(|(found, line)| is_right(found, line)).count();
        if agreed == 0 && claims_none(answer) {
            lines.clear();
        }
        Ok(match (matches.get(agreed), lines.get(agreed)) {
            (None, None) if agreed == 0 => Verdict::right("There is no match."),
            (None, None) => Verdict::right(format!(
                "That is {}.",
                if options.all { "every match" } else { "the match" }
            )),
            (None, Some(_)) if agreed == 0 => Verdict::wrong(1, "There is no match."),
            (None, Some(_)) => {
                Verdict::wrong(agreed + 1, format!("Expected only {}.", counted(agreed, "line")))
            }
            (Some(found), _) => {
                let span = found.state.so_far();
                let (text, [start, end]) = (shown(&self.text[span.clone()], 40), self.bytes(span));
                Verdict::wrong(
                    agreed + 1,
                    format!("Match {} is \"{text}\", at [{start}, {end}].", agreed + 1),
                )
            }
        })
    }
}

impl Model for Matching {
    fn json(&self, solution: &Solution<Self>) -> Value {
        self.groups(&solution.state).map(|group| json!(group.map(|it| self.bytes(it)))).collect()
    }

    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        let line = |(number, (group, name)): (usize, (Option<Range<usize>>, &Option<String>))| {
            let name = name.as_ref().map_or(String::new(), |name| format!(" ({name})"));
            let label =
                if number == 0 { "Match".into() } else { format!("  group {number}{name}") };
            let Some(group) = group else { return format!("{label} took no part") };
            let [start, end] = self.bytes(group.clone());
            format!("{label} at [{start}, {end}]: \"{}\"", shown(&self.text[group], usize::MAX))
        };
        Some(joined(
            self.groups(&solution.state).zip(&self.program.names).enumerate().map(line),
            "\n",
        ))
    }
}
