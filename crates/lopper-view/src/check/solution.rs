//! Marks a solution by making its choices one by one, with the problem's own test.

use super::{Verdict, counting_from};
use crate::text::{counted, lines, listed, quoted, uncommented};
use crate::{At, Entry, Error, Explain, Options};
use lopper::{Cost, Search, Status};

pub(crate) fn solution<P: Explain>(
    problem: &P,
    text: &str,
    options: &Options,
) -> Result<Verdict, Error> {
    let every = problem.with_every_solution();
    let marker = Marker { problem, walked: every.as_ref().unwrap_or(problem), options };
    if claims_none(text) {
        return Ok(match options.solve(problem)? {
            None => Verdict::right("There is no solution."),
            Some(_) => Verdict::wrong(1, "There is a solution."),
        });
    }
    let verdict = marker.mark(text, options.base)?;
    if verdict.right {
        return Ok(verdict);
    }
    let other_base = 1 - options.base;
    if marker.mark(text, other_base).is_ok_and(|other| other.right) {
        return Ok(verdict.but_right_with(&counting_from(other_base)));
    }
    for (convention, entries) in problem.other_readings(text, options.base) {
        if !options.all && marker.walk(&entries, options.base).is_ok() {
            return Ok(verdict.but_right_with(convention));
        }
    }
    Ok(verdict)
}

/// Whether an answer says that there is no solution.
pub fn claims_none(text: &str) -> bool {
    let says = |line: &str| {
        ["none", "no match", "no solution", "no solutions", "impossible", "unsatisfiable"]
            .contains(&line)
    };
    uncommented(text)
        .last()
        .is_some_and(|line| says(line.text.to_lowercase().trim_end_matches(['.', '!'])))
}

struct Marker<'a, P> {
    problem: &'a P,
    /// The model in which every solution has a path.
    walked: &'a P,
    options: &'a Options<'a>,
}

/// A path that ends in a solution.
#[derive(PartialEq)]
struct Reached {
    values: Vec<String>,
    cost: Option<Cost>,
}

impl<P: Explain> Marker<'_, P> {
    fn mark(&self, text: &str, base: usize) -> Result<Verdict, Error> {
        if self.options.all {
            return self.mark_all(text, base);
        }
        let reached = match self.walk(&self.walked.read(text, base)?, base) {
            Ok(reached) => reached,
            Err(wrong) => return Ok(wrong),
        };
        Ok(match (reached.cost, self.least_cost()?) {
            (Some(cost), Some(least)) if cost > least => {
                Verdict::wrong(None, self.not_best(cost, least))
            }
            (Some(cost), _) => {
                Verdict::right(format!("Its value, {}, is the best.", self.problem.worth(cost)))
            }
            (None, _) => Verdict::right("It is a solution."),
        })
    }

    fn least_cost(&self) -> Result<Option<Cost>, Error> {
        if self.problem.costing().is_none() {
            return Ok(None);
        }
        self.options.solve(self.problem)
    }

    fn not_best(&self, cost: Cost, least: Cost) -> String {
        let [own, best] = [cost, least].map(|cost| self.problem.worth(cost));
        format!("It is allowed, but its value is {own}, and the best is {best}.")
    }

    fn walk(&self, entries: &[Entry], base: usize) -> Result<Reached, Verdict> {
        let problem = self.walked;
        let mut state = problem.start();
        let (mut values, mut backwards) = (Vec::new(), false);
        for (depth, Entry { position, value }) in entries.iter().enumerate() {
            let wrong =
                |reason: String| Verdict::wrong(*position, format!("Entry {position}: {reason}."));
            let (at, value) = (At { state: &state, depth, base }, value.clone().map_err(wrong)?);
            let candidates = || problem.candidates(&state).into_iter();
            let named = |&choice: &P::Choice| {
                problem.value(at, choice).to_lowercase() == value.to_lowercase()
            };
            let Some(choice) = candidates().find(named) else {
                return Err(wrong(
                    match listed(candidates().map(|choice| problem.value(at, choice)), 12) {
                        none if none.is_empty() => {
                            format!("nothing is left to choose, so {} is too much", quoted(&value))
                        }
                        choices => format!(
                            "{} cannot be {value}; the choices are {choices}",
                            problem.variable(at)
                        ),
                    },
                ));
            };
            match problem.test(&state, choice) {
                Err(refusal) if problem.is_reversal(&refusal) => backwards = true,
                Err(refusal) => {
                    return Err(wrong(format!(
                        "{} fails: {}",
                        problem.attempt(at, choice),
                        problem.refusal(at, choice, &refusal)
                    )));
                }
                Ok(()) => {}
            }
            problem.choose(&mut state, choice);
            values.push(value.to_lowercase());
        }
        if !problem.is_solution(&state) {
            let next = entries.iter().map(|entry| entry.position).max().unwrap_or(0) + 1;
            return Err(Verdict::wrong(
                next,
                format!("Entry {next} is missing: what is given is not yet a solution."),
            ));
        }
        if backwards {
            values.reverse();
        }
        Ok(Reached {
            values,
            cost: problem.costing().map(|costing| (costing.cost)(problem, &state)),
        })
    }

    /// Here an entry is a whole solution.
    fn mark_all(&self, text: &str, base: usize) -> Result<Verdict, Error> {
        let least = self.least_cost()?;
        let mut seen: Vec<Reached> = Vec::new();
        for (entries, number) in self.read_list(text, base)?.iter().zip(1..) {
            let wrong = |reason: String| {
                Ok(Verdict::wrong(number, format!("Solution {number} is wrong. {reason}")))
            };
            let reached = match self.walk(entries, base) {
                Ok(reached) => reached,
                Err(verdict) => return wrong(verdict.reason),
            };
            if let Some((cost, least)) =
                reached.cost.zip(least).filter(|(cost, least)| cost > least)
            {
                return wrong(self.not_best(cost, least));
            } else if let Some(earlier) = seen.iter().position(|earlier| *earlier == reached) {
                return wrong(format!("It repeats solution {}.", earlier + 1));
            }
            seen.push(reached);
        }
        // One more solution than were given is enough to show that some are missing.
        let search: Search<P> = self.options.limited(self.walked);
        let mut run = match self.walked.costing().zip(least) {
            Some((costing, least)) => (costing.at_most)(search, least).solutions(),
            None => search.solutions(),
        };
        let given = counted(seen.len(), "solution");
        match (run.nth(seen.len()), run.status()) {
            (Some(_), _) => Ok(Verdict::wrong(
                seen.len() + 1,
                format!("There are more than the {given} given."),
            )),
            (None, Some(Status::Stopped(stop))) => Err(Error::Stopped(stop)),
            (None, _) => Ok(Verdict::right(format!("That is all of them: {given}."))),
        }
    }

    /// People part solutions by lines, by brackets or by empty lines. The reading in which most of
    /// them are solutions is the one that was meant.
    fn read_list(&self, text: &str, base: usize) -> Result<Vec<Vec<Entry>>, Error> {
        let all: Vec<_> = lines(text).collect();
        let by_lines = all.iter().map(|line| line.text.to_string()).collect();
        let unarrowed = text.replace("->", " ").replace("=>", " ");
        let by_brackets =
            unarrowed.split_inclusive(['>', ')', ']', '}', '⟩']).map(String::from).collect();
        let blocks = all.chunk_by(|above, below| above.number + 1 == below.number);
        let by_blocks = blocks
            .map(|block| block.iter().map(|line| format!("{}\n", line.text)).collect())
            .collect();

        let read = |pieces: Vec<String>| {
            let answers = pieces.iter().filter(|piece| uncommented(piece).next().is_some());
            let read = answers.map(|piece| self.walked.read(piece, base));
            // What cannot be read before the first solution is a title.
            read.skip_while(Result::is_err)
                .collect::<Result<Vec<_>, _>>()
                .ok()
                .filter(|list| !list.is_empty())
        };
        let solutions = |list: &Vec<Vec<Entry>>| {
            list.iter().filter(|entries| self.walk(entries, base).is_ok()).count()
        };
        match [by_blocks, by_brackets, by_lines].into_iter().filter_map(read).max_by_key(solutions)
        {
            Some(list) => Ok(list),
            None => Ok(vec![self.walked.read(text, base)?]),
        }
    }
}
