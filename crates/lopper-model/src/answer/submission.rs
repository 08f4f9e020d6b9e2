//! Takes an answer out of what a program wraps round it: lopper's own report, JSON, or a TSPLIB tour.

use super::lexer::{Kind, tokens};
use crate::Error;
use crate::text::{joined, raw_lines};
use serde_json::{Map, Value};

/// The members of a JSON object that hold a list of solutions, and those that hold one.
const LISTS: &str = "solutions answers results boards tours cycles paths subsets";
const SINGLES: &str = "solution answer result tour route path cycle order items selected taken \
                       subset board grid queens columns coloring colouring colors colours \
                       assignment timetable slots";

const NONE: [&str; 16] = [
    "no solution",
    "no solutions",
    "0 solutions",
    "no match",
    "no matches",
    "no answer",
    "no such",
    "no subset",
    "no tour",
    "no cycle",
    "no path",
    "no hamiltonian",
    "not possible",
    "not found",
    "not solvable",
    "there are none",
];
const NONE_IN_A_WORD: [&str; 7] =
    ["none", "impossible", "unsatisfiable", "unsat", "unsolvable", "infeasible", "null"];

/// What was handed in.
#[derive(Debug, Default)]
pub struct Submission {
    /// What may be solutions. Other lines are emptied, so that these keep their numbers.
    pub text: String,
    /// Each solution, if the format tells them apart.
    pub solutions: Option<Vec<String>>,
    /// Whether the format never uses names.
    pub by_number: bool,
    /// Whether it says that there is no solution.
    pub claims_none: bool,
    /// The number of solutions that it reports.
    pub count: Option<String>,
    /// Whether it is the report of a search that did not finish.
    pub was_stopped: bool,
}

impl Submission {
    /// Unwraps an answer.
    ///
    /// # Errors
    /// If it is a picture, a page or some other file that is not text.
    pub fn open(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        let head: String = text.trim_start().chars().take(9).flat_map(char::to_lowercase).collect();
        let markup =
            ["<svg", "<?xml", "<!doctype", "<html", "%pdf", "digraph", "flowchart", "\\document"];
        if markup.iter().any(|start| head.starts_with(start)) || text.contains('\0') {
            let why =
                "it is a picture, a page or a binary file; give the answer as text, CSV or JSON";
            return Err(Error::Input(why.into()));
        }
        let text = without_preamble(text);
        Ok(match serde_json::from_str(&text) {
            Ok(Value::Object(object)) => Self::of_object(&object),
            _ => Self::of_tour(&text),
        }
        .unwrap_or_else(|| Self::of_report(&text)))
    }

    /// Fails for the report of a search that was stopped, where the whole of it is needed.
    pub fn require_finished(&self) -> Result<(), Error> {
        let why = "it reports a search that was stopped, so it has no whole answer";
        if self.was_stopped { Err(Error::Input(why.into())) } else { Ok(()) }
    }

    fn of_object(object: &Map<String, Value>) -> Option<Self> {
        let member = |keys: &str| {
            let is_whole = |value: &&Value| !value.is_number() && !value.is_boolean();
            keys.split(' ').find_map(|key| object.get(key).filter(is_whole))
        };
        let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        let status = object.get("status").and_then(Value::as_str);
        let count = ["count", "solutions"].iter().find_map(|&key| {
            object.get(key).filter(|it| it.is_number() || it.is_string()).map(plain)
        });
        // A crossword's file has a solution too, with much else that its own reader knows.
        let is_puzzle = object.contains_key("dimensions");
        let (text, solutions) = match (member(LISTS), member(SINGLES)) {
            (Some(Value::Array(list)), _) => {
                (String::new(), Some(list.iter().map(plain).collect()))
            }
            (_, Some(single)) if !is_puzzle => (plain(single), None),
            _ if status.is_some() || object.len() <= 3 && count.is_some() => (String::new(), None),
            _ => return None,
        };
        let is_empty = solutions.as_ref().is_some_and(Vec::is_empty) && count.is_none();
        let was_stopped = status == Some("stopped");
        Some(Self {
            claims_none: !was_stopped
                && (status == Some("unsatisfiable") || is_empty || text == "null"),
            by_number: status.is_some() && object.contains_key("solutions"),
            text,
            solutions,
            count,
            was_stopped,
        })
    }

    /// TSPLIB ends each tour with -1.
    fn of_tour(text: &str) -> Option<Self> {
        let start = raw_lines(text).position(|line| {
            line.trim().trim_end_matches([':', ' ']).eq_ignore_ascii_case("TOUR_SECTION")
        })?;
        let body = joined(raw_lines(text).skip(start + 1), " ");
        let body = body.split_whitespace().take_while(|word| !word.eq_ignore_ascii_case("EOF"));
        let body: Vec<&str> = body.collect();
        let tours = body.split(|&word| word == "-1").filter(|tour| !tour.is_empty());
        let solutions = Some(tours.map(|tour| tour.join(" ")).collect());
        Some(Self { solutions, by_number: true, ..Self::default() })
    }

    /// Whatever follows lopper's conclusion is its comment on the answer.
    fn of_report(text: &str) -> Self {
        let mut own = Self::default();
        if let Some(outcome) = raw_lines(text).find(|line| is_summary(line)) {
            let outcome = outcome.rsplit_once(" tried, ").map_or(outcome, |(before, _)| before);
            let outcome = outcome.rsplit_once(". ").map_or(outcome, |(before, _)| before);
            let found = ["Found ", "found "].iter().find_map(|it| outcome.split_once(it));
            let found = found.map(|(_, it)| it.rsplit_once(", of value ").map_or(it, |it| it.0));
            own.count = found.and_then(|it| it.strip_suffix(" solutions")).map(String::from);
            let shown = raw_lines(text).filter_map(shown_answer).map(String::from);
            own.solutions = Some(match found.filter(|_| !text.contains("for all ")) {
                Some(found) => vec![found.into()],
                None => shown.collect(),
            });
            own.claims_none = outcome.starts_with("There is no solution");
            own.was_stopped = outcome.starts_with("Cut short");
            return own;
        }
        let end = raw_lines(text).position(is_conclusion);
        if let Some(conclusion) = end.and_then(|end| raw_lines(text).nth(end)) {
            own.was_stopped = conclusion.starts_with("Stopped by");
            own.claims_none = says_none(conclusion.split(" (").next().unwrap_or_default());
            own.count = super::tally::of_solutions(conclusion).filter(|_| !own.was_stopped);
        }
        let lines = raw_lines(text).take(end.unwrap_or(usize::MAX));
        // Contests want a YES before the solution.
        let has_digits = text.contains(|it: char| it.is_ascii_digit());
        let is_yes = |line: &str| has_digits && line.trim().eq_ignore_ascii_case("yes");
        let mut is_listing = false;
        let is_from_r = text.trim_start().starts_with("[1] ")
            && r_values(text.trim_start()).is_some_and(|it| it.trim().contains(' '));
        let kept = lines.map(|line| {
            let line = r_values(line).filter(|_| is_from_r).unwrap_or(line);
            // Under a crossword's grid, lopper lists its entries again, and sums up their scores.
            let starts = ["Across:", "Down:", "The mean score is ", "The weakest:"];
            is_listing = starts.iter().any(|it| line.starts_with(it))
                || is_listing && line.starts_with("   ");
            if is_listing || is_heading(line) || is_yes(line) { "" } else { line }
        });
        own.text = joined(kept, "\n").replace('∅', "{}");
        own.claims_none |= says_none(&own.text);
        own
    }
}

/// The text without the lines in which lopper says how it read its files.
pub fn without_preamble(text: &str) -> String {
    let is_preamble = |line: &str| {
        line.starts_with("Read ") && line.ends_with('.') || line.starts_with("warning: ")
    };
    joined(raw_lines(text).map(|line| if is_preamble(line) { "" } else { line }), "\n")
}

/// What follows the `[1]` with which R begins each line of a vector.
fn r_values(line: &str) -> Option<&str> {
    let (place, rest) = line.trim_start().strip_prefix('[')?.split_once("] ")?;
    let is_value = |first: char| first.is_ascii_digit() || "\"TF".contains(first);
    (place.parse::<u32>().is_ok() && rest.trim_start().starts_with(is_value)).then_some(rest)
}

/// Whether this is the line that ends a solver's output, with the work and the time in brackets.
fn is_conclusion(line: &str) -> bool {
    let work = line.trim_end().strip_suffix(").").and_then(|line| line.rsplit_once(" ("));
    work.is_some_and(|(_, work)| [" tried in ", " verified in "].iter().any(|it| work.contains(it)))
        || line.starts_with("Stopped by ")
}

/// Whether this is the line that sums up a trace or a tree.
pub fn is_summary(line: &str) -> bool {
    ["Found ", "There is no solution. ", "Cut short by "].iter().any(|it| line.starts_with(it))
        && line.contains(" tried, ")
}

/// The solution in a step of a trace, which has the live nodes after it, or in a row of its table.
fn shown_answer(line: &str) -> Option<&str> {
    let in_a_step = || Some(line.split_once(" is a solution: ")?.1.rsplit_once('.')?.0);
    in_a_step()
        .or_else(|| Some(line.split_once("  solution ").or(line.split_once("| solution "))?.1))
}

/// Whether a line only heads what follows, as `Solution 2:` does.
fn is_heading(line: &str) -> bool {
    line.len() < 40
        && !line.contains(['(', '[', '{', '<'])
        && match &tokens(line, &[])[..] {
            [word, number] if !number.gap.binds && number.number().is_some() => {
                word.is_one_of(&["solution", "answer", "board", "case"])
            }
            _ => false,
        }
}

/// Whether all that a text says is that there is no solution.
fn says_none(text: &str) -> bool {
    let last = raw_lines(text).filter(|line| !tokens(line, &[]).is_empty()).last();
    let words = tokens(last.unwrap_or_default(), &[]);
    let sentence = format!(" {} ", joined(words.iter().map(|word| word.text), " ")).to_lowercase();
    let has = |phrase: &&str| sentence.contains(&format!(" {phrase} "));
    // A few numbers may name the instance, as in "No solution for n = 3".
    let numbers = words.iter().filter(|word| word.kind != Kind::Word).count();
    let is_alone = tokens(text, &[]).iter().filter(|word| word.kind != Kind::Word).count() <= 4;
    let in_a_word =
        words.last().is_some_and(|word| word.is_one_of(&NONE_IN_A_WORD)) && numbers == 0;
    is_alone
        && numbers <= 2
        && (NONE.iter().any(has) || in_a_word || sentence == " no " || sentence == " false ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_solution_may_be_said_in_many_ways() {
        let claims = |text| Submission::open(text).unwrap().claims_none;
        for text in [
            "None",
            "IMPOSSIBLE\n",
            "There is no solution for n = 3.",
            "=====UNSATISFIABLE=====",
            "Read 3 vertices.\nNo solution (12 tried in 0.1 ms).\nVertices 1, 2, 3 are all joined.",
            r#"{"solutions":[],"status":"unsatisfiable","count":"0"}"#,
            r#"{"solution": null}"#,
        ] {
            assert!(claims(text), "{text}");
        }
        for text in [
            "[[0, 3], null]",
            "2 4 1 3 5 7\nno such luck with the others",
            "Stopped by the time limit, before it was known whether there is a solution (9 tried in 1 s).",
            r#"{"solutions":[],"status":"stopped","count":"0"}"#,
            r#"{"solutions":[],"status":"solved","count":"92"}"#,
        ] {
            assert!(!claims(text), "{text}");
        }
    }
}
