//! Reads a trace: each candidate that was tried, with its verdict.

use crate::Node;
use lopper_model::Error;
use lopper_model::answer::{Kind, Token, tokens};
use lopper_model::answer::{Submission, is_summary, without_preamble};
use lopper_model::text::{joined, quoted};
use serde_json::Value;

const YES: [&str; 20] = [
    "true", "yes", "ok", "okay", "safe", "t", "y", "placed", "accept", "accepted", "valid", "fits",
    "pass", "passes", "legal", "good", "success", "✓", "✔", "✅",
];
const NO: [&str; 28] = [
    "false",
    "no",
    "x",
    "f",
    "n",
    "unsafe",
    "prune",
    "pruned",
    "attacked",
    "reject",
    "rejected",
    "refused",
    "invalid",
    "illegal",
    "fail",
    "fails",
    "failed",
    "conflict",
    "conflicts",
    "clash",
    "clashes",
    "blocked",
    "killed",
    "bad",
    "✗",
    "✘",
    "×",
    "❌",
];

/// Words that give a reason, and so imply a refusal. A verdict overrides them, as `column` may only
/// introduce a number.
const REASONS: [&str; 2] = ["column", "diagonal"];

/// A line that has one of these words and no try is about something else, and is skipped.
const ASIDES: [&str; 12] = [
    "back",
    "backtrack",
    "backtracks",
    "backtracking",
    "undo",
    "remove",
    "removed",
    "return",
    "solution",
    "dead",
    "found",
    "done",
];

/// The words that may begin a try.
const OPENINGS: [&str; 8] = ["try", "then", "row", "place", "k", "r", "queen", "next"];

pub(super) struct Try {
    /// Its line, unless the trace is JSON.
    pub line: Option<usize>,
    pub candidate: Candidate,
    pub accepted: bool,
}

/// How a try names its candidate.
pub(super) enum Candidate {
    /// By the numbers, names and single letters before the verdict.
    Coordinates(Vec<String>),
    /// As one of lopper's own steps does: all that follows "Try".
    Sentence(String),
    /// As a row of the table of calls does: k, and then all the other cells.
    Call(usize, String),
}

fn normal(token: &Token) -> String {
    token.number().map_or_else(|| token.text.to_lowercase(), |number| number.to_string())
}

/// For lopper's own text, in which a `#` may be part of a name but begins no comment.
fn words(text: &str) -> Vec<String> {
    tokens(&text.replace(['#', '/', '%'], " "), &[]).iter().map(normal).collect()
}

impl Try {
    /// Fails if it has only numbers, where the search's own try has a name.
    pub fn require_names(&self, node: &Node) -> Result<(), Error> {
        let are_numbers = |words: &[String]| words.iter().all(|word| word.parse::<i128>().is_ok());
        match &self.candidate {
            Candidate::Coordinates(given)
                if are_numbers(given) && !are_numbers(&words(node.coordinates)) =>
            {
                let example = quoted(&format!("{} yes", node.coordinates));
                Err(Error::Input(format!("use the file's names in a trace, as in {example}")))
            }
            _ => Ok(()),
        }
    }
}

impl Candidate {
    /// `entry` is its place in the trace, which may stand before it. `first_level` is the root's k.
    pub fn names(&self, node: &Node, entry: usize, first_level: usize) -> bool {
        match self {
            Self::Coordinates(given) => {
                let (given, own) = (words(&given.join(" ")), words(node.coordinates));
                let is_numbered = given.first() == Some(&entry.to_string());
                // An exam may also go by its name, as the label has it.
                let by_name = given.iter().any(|it| it.parse::<i128>().is_err())
                    && given == words(node.label);
                given.starts_with(&own) || is_numbered && given[1..] == own || by_name
            }
            Self::Sentence(text) => words(text).starts_with(&words(node.attempt)),
            Self::Call(level, cells) => {
                *level + 1 == node.depth + first_level
                    && words(cells).starts_with(&words(node.value))
            }
        }
    }

    pub fn described(&self) -> String {
        match self {
            Self::Coordinates(given) => format!("({})", given.join(", ")),
            _ => "another candidate".into(),
        }
    }
}

pub(super) fn read(text: &str, names: &[String]) -> Result<Vec<Try>, Error> {
    Submission::open(text)?.require_finished()?;
    let text = without_preamble(text.trim_start_matches('\u{feff}'));
    let (text, has_lines) = match serde_json::from_str(&text) {
        Ok(json) => (as_lines(&json), false),
        Err(_) => (text, true),
    };
    let own = |read: fn(&str) -> Option<(Candidate, bool)>| {
        let tries = text.lines().zip(1..).filter_map(|(text, line)| {
            read(text).map(|(candidate, accepted)| Try { line: Some(line), candidate, accepted })
        });
        tries.collect::<Vec<_>>()
    };
    let mut tries = match () {
        () if text.contains("Start at the root, node ") => own(step),
        () if is_a_table_of_calls(&text) => own(call),
        () if text.lines().any(is_summary) => {
            let why =
                "this picture does not list the tries; give the steps or the table of lopper trace";
            return Err(Error::Input(why.into()));
        }
        () => typed(&text, names)?,
    };
    tries.iter_mut().for_each(|it| it.line = it.line.filter(|_| has_lines));
    Ok(tries)
}

/// A line for each of the steps in lopper's JSON, or for each record in another program's.
fn as_lines(json: &Value) -> String {
    let line =
        |it: &Value| it["text"].as_str().or(it.as_str()).map_or(it.to_string(), String::from);
    let list = ["steps", "trace", "tries"].iter().find_map(|&key| json[key].as_array());
    match list.or(json.as_array()).filter(|list| !list.iter().any(Value::is_number)) {
        Some(list) => joined(list.iter().map(line), "\n"),
        None => json.to_string(),
    }
}

fn step(line: &str) -> Option<(Candidate, bool)> {
    let (_, sentence) = line.split_once("Try ")?;
    Some((Candidate::Sentence(sentence.into()), !sentence.contains(". Prune node ")))
}

fn call(line: &str) -> Option<(Candidate, bool)> {
    let (level, cells) = line.split_once('(')?.1.split_once(')')?;
    let verdict = words(cells).into_iter().rfind(|word| word == "true" || word == "false")?;
    Some((Candidate::Call(level.parse().ok()?, cells.into()), verdict == "true"))
}

/// Whether it has the columns of lopper's own table, and no row that lopper would not write.
fn is_a_table_of_calls(text: &str) -> bool {
    let is_heading = |line: &&str| words(line).starts_with(&["call", "i"].map(String::from));
    let is_aside = |word: &Token| {
        word.is_one_of(&ASIDES) || word.is_one_of(&["expand", "kill", "start", "tried"])
    };
    let is_row = |line: &str| {
        let words = tokens(line, &[]);
        call(line).is_some()
            || words.iter().all(|word| word.number().is_none())
            || words.iter().any(is_aside) && !words.iter().any(|it| it.is_one_of(&["false", "yes"]))
    };
    let mut lines = text.lines().skip_while(|line| !is_heading(line)).skip(1);
    lines.clone().any(|line| call(line).is_some()) && lines.all(is_row)
}

fn typed(text: &str, names: &[String]) -> Result<Vec<Try>, Error> {
    let (mut tries, mut first_fault) = (Vec::new(), None);
    for line in tokens(text, names).chunk_by(|a, b| a.line == b.line) {
        let before = tries.len();
        let is_plain = |token: &Token| token.kind != Kind::Word;
        let rest = tries_of(line, &mut tries);
        let aside = line.iter().position(|word| word.is_one_of(&ASIDES));
        let is_aside =
            aside.is_some_and(|place| line[..place].iter().filter(|it| is_plain(it)).count() < 2);
        // Numbers that are left over, with nothing to explain them, are a try with no verdict.
        let is_unread = match tries.len() > before {
            true => rest.len() > 1 && rest[0].gap.parts && rest.iter().all(is_plain),
            false => !is_aside,
        };
        if is_unread {
            let cause = "expected a candidate and its verdict, such as \"2 3 true\" or \"2 1 x\"";
            let has_verdict = line.last().is_some_and(|it| it.is_one_of(&YES) || it.is_one_of(&NO));
            let numbers = line.iter().filter(|it| is_plain(it)).count();
            if !tries.is_empty() || numbers + usize::from(has_verdict) > 1 {
                return Err(line[0].fault(cause));
            }
            first_fault.get_or_insert(line[0].fault(cause));
        }
    }
    if tries.is_empty() {
        return Err(first_fault.unwrap_or_else(|| Error::Input("there is no trace in it".into())));
    }
    Ok(tries)
}

/// Reads the tries of a line, and returns what follows the last verdict.
fn tries_of<'l, 'a>(line: &'l [Token<'a>], tries: &mut Vec<Try>) -> &'l [Token<'a>] {
    // A list's own numbering, as in "3. (2, 2) false" or "Step 3: (2, 2) false", is no coordinate.
    let mut rest = match line {
        [word, _, rest @ ..] if word.is_one_of(&["step"]) => rest,
        [number, rest @ ..] if number.number().is_some() && has_three_coordinates(line) => rest,
        _ => line,
    };
    let mut from = 0;
    while from < rest.len() {
        let may_begin = from == 0 && rest.len() + 2 >= line.len() || begins(&rest[from]);
        match may_begin.then(|| one_try(&rest[from..])).flatten() {
            Some((one, length)) => {
                tries.push(one);
                (rest, from) = (&rest[from + length..], 0);
            }
            None => from += 1,
        }
    }
    rest
}

fn has_three_coordinates(line: &[Token]) -> bool {
    let numbers = line.iter().take_while(|word| !word.is_one_of(&YES) && !word.is_one_of(&NO));
    line.get(1).is_some_and(|next| next.gap.binds)
        && numbers.filter(|it| is_coordinate(it)).count() > 2
}

/// Whether a try may begin here, after another or after a remark.
fn begins(word: &Token) -> bool {
    let is_apart = word.gap.parts || word.gap.is_edge();
    word.is_one_of(&["try", "then"])
        || is_apart && (word.kind != Kind::Word || word.is_one_of(&OPENINGS))
}

fn is_coordinate(word: &Token) -> bool {
    word.kind != Kind::Word || word.text.chars().count() == 1
}

/// The try that some words begin with, and how many of them it takes.
fn one_try(words: &[Token]) -> Option<(Try, usize)> {
    /// A try is short, so that a long line is not searched again from each word.
    const LONGEST: usize = 24;
    let words = &words[..words.len().min(LONGEST)];
    let is_name = |place: usize| {
        words[place].kind == Kind::Word
            && words.get(place + 1).is_some_and(|next| next.gap.binds && next.number().is_some())
    };
    // What stands before the first number, such as "(k, i) =", only says what the numbers are.
    let first = words.iter().position(|word| word.kind != Kind::Word)?;
    let coordinates = |end: usize| {
        (first..end)
            .filter(|&place| is_coordinate(&words[place]) && !is_name(place))
            .map(|place| normal(&words[place]))
    };
    // After a reason, a semicolon or a bracket begins the next try.
    let is_reason =
        |place: usize| words[place].is_one_of(&REASONS) && coordinates(place).count() >= 2;
    let reason = (first..words.len()).find(|&place| is_reason(place));
    let end = reason
        .and_then(|reason| (reason + 1..words.len()).find(|&place| words[place].gap.is_edge()));
    let is_verdict = |place: usize| {
        let word = &words[place];
        (word.is_one_of(&YES) || word.is_one_of(&NO))
            && !is_name(place)
            && coordinates(place).count() >= 2
    };
    let place = (first..end.unwrap_or(words.len())).find(|&place| is_verdict(place)).or(reason)?;
    // In "no earlier queen, true" the verdict is still to come.
    let is_working = words[place].is_one_of(&["no"])
        && words
            .get(place + 1)
            .is_some_and(|it| it.kind == Kind::Word && !it.gap.parts && !it.gap.is_edge());
    let truth = (place..words.len()).find(|&it| words[it].is_one_of(&["true", "false"]));
    let place = truth.filter(|_| is_working).unwrap_or(place);
    if words[..place].iter().any(|word| word.is_one_of(&ASIDES)) {
        return None;
    }
    let (mut accepted, mut length) = (words[place].is_one_of(&YES), place + 1);
    accepted ^= words[place - 1].is_one_of(&["not"]);
    // As in "no conflict", "safe: false" and "attacked? no".
    if let Some(next) =
        words.get(length).filter(|next| !next.gap.parts && !next.gap.is_edge() && !next.gap.dashes)
    {
        let denies_a_fault = words[place].is_one_of(&["no"])
            && !next.gap.binds
            && next.is_one_of(&["conflict", "conflicts", "clash", "clashes", "attack", "attacks"]);
        let is_question = !words[place].is_one_of(&["no", "yes", "true", "false", "x"]);
        if denies_a_fault || is_question && next.is_one_of(&["no", "false"]) {
            (accepted, length) = (!accepted, length + 1);
        }
    }
    let candidate = Candidate::Coordinates(coordinates(place).collect());
    Some((Try { line: Some(words[0].line), candidate, accepted }, length))
}
