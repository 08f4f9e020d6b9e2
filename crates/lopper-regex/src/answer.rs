//! Marks a learner's matches. Only the first path through a pattern is its match, so an answer is
//! compared with what the search finds.

use super::Matching;
use super::describe::shown;
use super::model::State;
use lopper::Status;
use lopper_model::answer::{Submission, Verdict};
use lopper_model::text::{counted, raw_lines};
use lopper_model::{At, Describe, Error, ReadAnswer, Request, Want};
use serde_json::Value;

impl ReadAnswer for Matching {
    fn coordinates(&self, at: At<State>, choice: u32) -> Vec<String> {
        vec![self.level(at).to_string(), (choice as usize + at.base).to_string()]
    }
}

/// The words that may stand with a match's bytes.
const LABELS: [&str; 14] = [
    "match", "matches", "at", "from", "to", "span", "start", "end", "bytes", "the", "is", "it",
    "null", "none",
];

/// One match, as it was written.
struct Claim<'a> {
    /// Its line, unless the answer is JSON.
    line: Option<usize>,
    whole: &'a str,
    /// Its start and end, and perhaps those of its groups.
    bytes: Option<Vec<u64>>,
    /// What stands in quotes.
    quoted: Option<&'a str>,
}

impl<'a> Claim<'a> {
    fn new(line: Option<usize>, whole: &'a str) -> Self {
        let opening = whole.find(['"', '\'']).map(|place| whole.split_at(place));
        let quoted = opening.and_then(|(_, rest)| Some(rest[1..].rsplit_once(&rest[..1])?.0));
        let before = opening.filter(|_| quoted.is_some()).map_or(whole, |(before, _)| before);
        // Python prints <re.Match object; span=(0, 3), match='abc'>.
        let before = before.strip_prefix("<re.Match object;").unwrap_or(before);
        let words = before.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
        let numbers = words.filter(|word| !LABELS.iter().any(|it| it.eq_ignore_ascii_case(word)));
        let bytes: Option<Vec<u64>> = numbers.map(|word| word.parse().ok()).collect();
        Self { line, whole, bytes: bytes.filter(|bytes| bytes.len() >= 2), quoted }
    }

    /// Whether this claim describes a match. `bytes` has the start and end of each group that took
    /// part.
    fn is(&self, text: &str, bytes: &[u64]) -> bool {
        let escaped = shown(&Vec::from_iter(text.chars()), usize::MAX);
        let is_text = |given: &str| {
            let unescaped = serde_json::from_str::<String>(&format!("\"{given}\"")).ok();
            given == text || given == escaped || unescaped.as_deref() == Some(text)
        };
        let by_parts = match (&self.bytes, self.quoted) {
            (Some(own), quoted) => {
                (own == bytes || *own == bytes[..2]) && quoted.is_none_or(is_text)
            }
            (None, quoted) => quoted.or_else(|| self.after_label()).is_some_and(is_text),
        };
        by_parts || self.whole == text || self.whole.trim() == text
    }

    /// What follows a label such as "Match:" or "The match is".
    fn after_label(&self) -> Option<&str> {
        let (label, rest) =
            self.whole.split_once(": ").or_else(|| self.whole.split_once(" is "))?;
        ["match", "answer"].iter().any(|it| label.to_lowercase().contains(it)).then(|| rest.trim())
    }

    /// Fails for a sentence that is not part of the text, as it could mean anything.
    fn require_legible(&self, text: &str) -> Result<(), Error> {
        let is_plain = !self.whole.trim().contains(' ') || text.contains(self.whole.trim());
        if is_plain || self.bytes.is_some() || self.quoted.or_else(|| self.after_label()).is_some()
        {
            return Ok(());
        }
        let why = "expected the text of a match, or its start and end in bytes".to_string();
        Err(match self.line {
            Some(line) => Error::Line(line, why),
            None => Error::Input(why),
        })
    }
}

/// The matches of a list that a program printed, unless it is the groups of one match.
fn listed(text: &str, all: bool) -> Option<Vec<String>> {
    let python =
        || text.replace('\'', "\"").replace('(', "[").replace(')', "]").replace("None", "null");
    let list: Vec<Value> =
        serde_json::from_str(text).or_else(|_| serde_json::from_str(&python())).ok()?;
    let is_one = |it: &Value| it.is_number() || it.is_null() || !all && it[0].is_number();
    (!list.iter().any(is_one)).then(|| list.iter().map(Value::to_string).collect())
}

impl Matching {
    pub(crate) fn mark_matches(&self, answer: &str, request: &Request) -> Result<Verdict, Error> {
        let verdict = self.mark_unwrapped(answer, request);
        if matches!(verdict, Ok(Verdict { right: true, .. }) | Err(Error::Stopped(_))) {
            return verdict;
        }
        // The text that is searched may itself look like a report, a list or the word "none".
        let mut as_it_is = self.compare(&lines(answer), request);
        // A list of numbers may be the matches, and not the ends of one.
        if !as_it_is.as_ref().is_ok_and(|it| it.right) && !answer.contains(char::is_alphabetic) {
            let numbers = answer.split(|it: char| it.is_whitespace() || "[](){},;".contains(it));
            let claims =
                Vec::from_iter(numbers.filter(|it| !it.is_empty()).map(|it| Claim::new(None, it)));
            if claims.len() > 1 || !claims.is_empty() && answer.contains('[') {
                as_it_is = self.compare(&claims, request);
            }
        }
        if as_it_is.as_ref().is_ok_and(|it| it.right) && !answer.trim().is_empty() {
            as_it_is
        } else {
            verdict
        }
    }

    fn mark_unwrapped(&self, answer: &str, request: &Request) -> Result<Verdict, Error> {
        let submission = Submission::open(answer)?;
        let list = submission
            .solutions
            .clone()
            .or_else(|| listed(&submission.text, request.want == Want::All));
        let mut claims = match &list {
            _ if submission.claims_none => return self.compare(&[], request),
            Some(list) => list.iter().map(|one| Claim::new(None, one)).collect(),
            None => lines(&submission.text),
        };
        claims.retain(|claim| !claim.whole.starts_with("  group "));
        if request.want == Want::All || claims.is_empty() {
            submission.require_finished()?;
        }
        if claims.is_empty() && (list.is_none() || submission.count.is_some()) {
            return Err(Error::Input(
                "there is no match in it; if there is none, say \"none\"".into(),
            ));
        }
        self.compare(&claims, request)
    }

    fn compare(&self, claims: &[Claim], request: &Request) -> Result<Verdict, Error> {
        let (quickest, text) =
            (self.clone().quickest(), self.characters(0..self.text.len(), usize::MAX));
        let mut run = request.search(&quickest).solutions();
        let wanted = if request.want == Want::All { claims.len() + 1 } else { claims.len().max(1) };
        for number in 1..=wanted {
            let claim = claims.get(number - 1);
            let Some(found) = run.next() else {
                if let Some(Status::Stopped(stop)) = run.status() {
                    return Err(Error::Stopped(stop));
                }
                let Some(claim) = claim else { break };
                claim.require_legible(&text)?;
                let only = format!("Expected only {}.", counted(number - 1, "line"));
                return Ok(Verdict::wrong(
                    number,
                    if number == 1 { "There is no match." } else { &only },
                ));
            };
            let ends = quickest.groups(&found.state).flatten().flat_map(|it| quickest.bytes(it));
            let bytes: Vec<u64> = ends.map(|end| end as u64).collect();
            let (start, end, matched) = (bytes[0], bytes[1], found.state.so_far());
            let (own, characters) =
                (quickest.characters(matched.clone(), usize::MAX), found.state.so_far());
            let characters = [characters.start as u64, characters.end as u64];
            let by_characters = claim.filter(|claim| claim.is(&own, &characters));
            // Python counts characters, and gives the text too, which leaves no doubt.
            if !claim.is_some_and(|claim| claim.is(&own, &bytes))
                && by_characters.is_none_or(|claim| claim.quoted.is_none())
            {
                let convention = by_characters
                    .map_or("", |_| " It would be right in characters, but places count bytes.");
                claim.map(|claim| claim.require_legible(&text)).transpose()?;
                let own = quickest.excerpt(matched, 40);
                return Ok(Verdict::wrong(
                    number,
                    format!("Match {number} is \"{own}\", at [{start}, {end}].{convention}"),
                ));
            }
        }
        Ok(Verdict::right(match claims.len() {
            0 => "There is no match.".into(),
            _ if request.want == Want::All => "That is every match.".into(),
            1 => "That is the match.".into(),
            count => format!("Those are the first {count} matches."),
        }))
    }
}

fn lines(text: &str) -> Vec<Claim<'_>> {
    let lines = raw_lines(text).zip(1..).filter(|(text, _)| !text.trim().is_empty());
    lines.map(|(text, line)| Claim::new(Some(line), text)).collect()
}
