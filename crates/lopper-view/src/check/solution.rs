//! Marks a solution, or a list of them.

use super::counting_from;
use super::follow::{Reached, follow};
use super::pieces::{Piece, splittings};
use crate::Options;
use crate::oracle::Searched;
use lopper::Cost;
use lopper_model::answer::{Entry, Glossary, Least, Oracle, Submission, Verdict, Written, tokens};
use lopper_model::text::{counted, grouped};
use lopper_model::{Error, Watch};
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

/// Each way to split a list is judged by this many of its first pieces.
const SAMPLE: usize = 24;

/// Marks a learner's solution or, with [`Options::all`], their list of all solutions.
///
/// # Errors
/// If the text cannot be read, or a search that the verdict needs is stopped.
pub fn solution(problem: &dyn Watch, text: &str, options: &Options) -> Result<Verdict, Error> {
    let (submission, every) = (Submission::open(text)?, problem.widened());
    let plain = Searched { model: problem, options };
    let marker = Marker {
        problem: every.as_deref().unwrap_or(problem),
        oracle: options.oracle.unwrap_or(&plain),
        submission: &submission,
        wants_all: options.all,
        base: options.base,
    };
    // The last row of a crossword may be NONE.
    if submission.claims_none && !marker.mark().is_ok_and(|verdict| verdict.right) {
        return marker.mark_none();
    }
    let other = Marker { base: 1 - options.base, ..marker };
    let verdict = match marker.mark() {
        Err(Error::Line(..)) if other.mark().is_ok_and(|other| other.right) => {
            Verdict::wrong(None, "It is no solution as it stands.")
        }
        verdict => verdict?,
    };
    if verdict.right {
        return Ok(verdict);
    } else if submission.text.trim() == "[]" && marker.mark_none()?.right {
        // It may be the empty set, or the empty list of solutions.
        return marker.mark_none();
    }
    if other.mark().is_ok_and(|other| other.right) {
        return Ok(verdict.but_right_with(&counting_from(other.base)));
    }
    Ok(match (marker.other_convention(), other.other_convention()) {
        (Some(convention), _) => verdict.but_right_with(convention),
        (_, Some(convention)) => {
            verdict.but_right_with(&format!("{} and {convention}", counting_from(other.base)))
        }
        _ => verdict,
    })
}

struct Marker<'a> {
    /// The model in which every solution has a path.
    problem: &'a dyn Watch,
    oracle: &'a dyn Oracle,
    submission: &'a Submission,
    wants_all: bool,
    base: usize,
}

impl Marker<'_> {
    fn written<'a>(&self, text: &'a str, glossary: &'a Glossary) -> Written<'a> {
        Written { text, base: self.base, by_number: self.submission.by_number, glossary }
    }

    fn read(&self, piece: Piece, glossary: &Glossary) -> Result<Vec<Entry>, Error> {
        self.problem
            .entries(&self.written(piece.text, glossary))
            .map_err(|error| piece.locate(error))
    }

    /// The solution that a piece describes, if it can be read and is one.
    fn reach(&self, piece: Piece) -> Option<Reached> {
        follow(self.problem, &self.read(piece, &Glossary::default()).ok()?, self.base).ok()
    }

    fn mark_none(&self) -> Result<Verdict, Error> {
        Ok(match self.oracle.least(Some(Cost::MAX))? {
            None => Verdict::right("There is no solution."),
            Some(_) => Verdict::wrong(1, "There is a solution."),
        })
    }

    fn mark(&self) -> Result<Verdict, Error> {
        let Submission { text, solutions, count, .. } = self.submission;
        let is_empty = text.trim().is_empty() && solutions.as_ref().is_none_or(Vec::is_empty);
        if self.wants_all || is_empty {
            self.submission.require_finished()?;
        }
        if is_empty && count.is_some() {
            let why = "it gives only the number of solutions; mark that with --count";
            return Err(Error::Input(why.into()));
        } else if let Some(solutions) = solutions.as_ref().filter(|_| !is_empty) {
            let piece = |text| Piece { text, lines_before: None };
            return self.mark_list(&Vec::from_iter(solutions.iter().map(|it| piece(it.as_str()))));
        }
        let whole = [Piece { text, lines_before: Some(0) }];
        if self.wants_all {
            return self.mark_list(self.split(text).as_deref().unwrap_or(&whole));
        }
        let verdict = self.mark_list(&whole);
        if matches!(verdict, Ok(Verdict { right: true, .. }) | Err(Error::Stopped(_))) {
            return verdict;
        } else if let Some(rest) = self.without_total(text) {
            return self.mark_list(&[rest]);
        }
        match (self.mark_several(text), verdict) {
            (Some(Ok(Verdict { right: false, .. })), unread @ Err(_))
                if !text.contains(['{', '[', '(']) =>
            {
                unread
            }
            // A part of one table may happen to be a solution by itself.
            (Some(Ok(Verdict { right: false, .. })), whole)
                if self.other_convention().is_some() =>
            {
                whole
            }
            (several, verdict) => several.unwrap_or(verdict),
        }
    }

    /// Marks a text that is not a single solution as a list, if at least one of its pieces is right.
    fn mark_several(&self, text: &str) -> Option<Result<Verdict, Error>> {
        let size = |piece: &Piece| tokens(piece.text, &[]).len();
        if let [only] = tokens(text, &[])[..]
            && !text.contains(['{', '[', '('])
        {
            let least =
                self.problem.abilities().has_costs.then(|| self.oracle.least(None).ok()?)??;
            let why = "it gives only the value of a solution, and not the solution";
            return (self.problem.write_worth(least.cost) == only.text)
                .then(|| Err(Error::Input(why.into())));
        }
        // One answer may have a line for each value, and a few of those may be a solution too.
        let is_set = |piece: &Piece| piece.text.contains(['{', '[', '(']);
        let is_right = |&piece: &Piece| {
            (is_set(&piece) || size(&piece) > 1)
                && self.mark_list(&[piece]).is_ok_and(|it| it.right)
        };
        let list =
            self.split(text).filter(|it| it.len() > 1 && it.iter().take(SAMPLE).any(is_right))?;
        let are_alike = list.iter().all(is_set) || list.iter().all(|it| size(it) == size(&list[0]));
        match self.mark_list(&list) {
            Ok(Verdict { right: false, .. }) if list[0].lines_before.is_none() => None,
            Ok(Verdict { right: false, .. }) if !are_alike => {
                let why = "these values belong to none of the solutions in it; leave them out";
                let stray = list.iter().find(|piece| !is_right(piece)).unwrap_or(&list[0]);
                let line = tokens(stray.text, &[]).first().map_or(1, |word| word.line);
                Some(Err(stray.locate(Error::Line(line, why.into()))))
            }
            verdict => Some(verdict),
        }
    }

    /// The text without a total. Programs often print a solution's value or length just before or after it.
    fn without_total<'a>(&self, text: &'a str) -> Option<Piece<'a>> {
        let words = tokens(text, &[]);
        let ([first, second, ..], [.., last]) = (&words[..], &words[..]) else { return None };
        let before = second.gap.is_edge().then(|| (first, &text[first.span_in(text).end..]));
        let after = last.gap.is_edge().then(|| (last, &text[..last.span_in(text).start]));
        // The value may have a 1 or a 0 beside it, for whether it is proved the best.
        let is_flagged = !second.gap.is_edge()
            && matches!(second.number(), Some(0 | 1))
            && words.get(2).is_some_and(|third| third.gap.breaks);
        let before =
            before.or_else(|| is_flagged.then(|| (first, &text[second.span_in(text).end..])));
        [before, after].into_iter().flatten().find_map(|(total, rest)| {
            let (piece, others) = (Piece { text: rest, lines_before: None }, tokens(rest, &[]));
            let is_a_row = others.iter().skip(1).any(|word| !word.gap.breaks);
            let cost = is_a_row.then(|| self.reach(piece))??.cost;
            let is_its_value =
                cost.is_some_and(|cost| self.problem.write_worth(cost) == total.text);
            let different = HashSet::<&str>::from_iter(others.iter().map(|word| word.text)).len();
            let is_its_length = std::ptr::eq(total, first)
                && !is_flagged
                && [others.len(), different].iter().any(|length| total.text == length.to_string());
            (is_its_value || is_its_length).then_some(piece)
        })
    }

    /// Splits a text in the way that makes the most pieces solutions, if there is such a way.
    fn split<'a>(&self, text: &'a str) -> Option<Vec<Piece<'a>>> {
        let is_prose = |it: &Piece| it.is_remark() && self.read(*it, &Glossary::default()).is_err();
        let mut best: Option<(_, Vec<Piece>)> = None;
        for mut list in splittings(text) {
            while list.pop_if(|last| is_prose(last)).is_some() {}
            list.drain(..list.iter().take_while(|first| is_prose(first)).count());
            // A program may say first how many there are.
            let counts = |first: &Piece| first.text.trim().parse() == Ok(list.len() - 1);
            if list.first().is_some_and(|first| counts(first) && self.reach(*first).is_none()) {
                list.remove(0);
            }
            let (sample, glossary) = (&list[..list.len().min(SAMPLE)], Glossary::default());
            let read =
                Vec::from_iter(sample.iter().filter_map(|&it| self.read(it, &glossary).ok()));
            let reached =
                read.iter().filter_map(|entries| follow(self.problem, entries, self.base).ok());
            let solutions: HashSet<Reached> = reached.collect();
            // Any part of a knapsack's load is a load too, but a worse one.
            let least = solutions.iter().map(|it| it.cost).min().map(Reverse);
            let is_legible = read.len() == sample.len();
            // A list whose first pieces are all solutions may still have several in a later one.
            let score = (
                least,
                solutions.len(),
                is_legible,
                if solutions.len() == SAMPLE { list.len() } else { 0 },
            );
            let is_possible = !list.is_empty() && (least.is_some() || is_legible);
            if is_possible && best.as_ref().is_none_or(|(best, _)| score > *best) {
                best = Some((score, list));
            }
        }
        best.map(|(_, list)| list)
    }

    /// Why a solution of this cost is not optimal, if it is not.
    fn not_best(&self, cost: Option<Cost>) -> Result<Option<String>, Error> {
        let Some(cost) = cost else { return Ok(None) };
        let better = self.oracle.least(Some(cost))?.filter(|least| least.cost < cost);
        Ok(better.map(|Least { cost: least, is_proved }| {
            let [own, other] = [cost, least].map(|cost| self.problem.write_worth(cost));
            let words = if is_proved { "the best is" } else { "a better one has" };
            let name = self.problem.introduction().value_name;
            format!("It is allowed, but its {name} is {own}, and {words} {other}.")
        }))
    }

    /// Marks each piece as a solution. In a list, the verdict names the wrong solution by its number.
    fn mark_list(&self, list: &[Piece]) -> Result<Verdict, Error> {
        let glossary = Glossary::default();
        let is_one = list.len() == 1 && !self.wants_all;
        let (mut seen, mut cost) = (HashMap::new(), None);
        for (&piece, number) in list.iter().zip(1..) {
            let fault = match follow(self.problem, &self.read(piece, &glossary)?, self.base) {
                Err(verdict) => verdict,
                Ok(reached) => {
                    let is_checked = std::mem::replace(&mut cost, reached.cost) == reached.cost;
                    let worse = if is_checked { None } else { self.not_best(cost)? };
                    let repeats = |earlier| format!("It repeats solution {earlier}.");
                    let Some(reason) = worse.or(seen.insert(reached, number).map(repeats)) else {
                        continue;
                    };
                    Verdict::wrong(None, reason)
                }
            };
            let in_list = format!("Solution {number} is wrong. {}", fault.reason);
            return Ok(if is_one { fault } else { Verdict::wrong(number, in_list) });
        }
        let given = counted(list.len(), "solution");
        Ok(match cost {
            _ if self.wants_all && self.oracle.has_more_than(list.len())? => Verdict::wrong(
                list.len() + 1,
                format!("There are more solutions. The list has only {}.", grouped(list.len())),
            ),
            _ if self.wants_all => Verdict::right(format!("That is all of them: {given}.")),
            _ if !is_one => Verdict::right(format!("Those are {given}.")),
            Some(cost) => Verdict::right(format!(
                "Its {}, {}, is the best.",
                self.problem.introduction().value_name,
                self.problem.write_worth(cost)
            )),
            None => Verdict::right("It is a solution."),
        })
    }

    /// A convention of the problem's own under which the answer would be right.
    fn other_convention(&self) -> Option<&'static str> {
        let glossary = Glossary::default();
        let text = match self.submission.solutions.as_deref() {
            Some([only]) => only,
            _ => &self.submission.text,
        };
        let is_right = |entries: &[Entry]| {
            let reached = follow(self.problem, entries, self.base);
            reached.is_ok_and(|it| matches!(self.not_best(it.cost), Ok(None)))
        };
        let mut readings = self.problem.other_entries(&self.written(text, &glossary)).into_iter();
        readings.find(|(_, entries)| !self.wants_all && is_right(entries)).map(|(name, _)| name)
    }
}
