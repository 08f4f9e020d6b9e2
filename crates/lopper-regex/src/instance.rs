//! The search as lopper's commands meet it: in one text, or in each line of a file.

use crate::pattern::Pattern;
use crate::{Matching, Regex, character_names};
use lopper_model::answer::Verdict;
use lopper_model::batch::{LineSearch, Required};
use lopper_model::input::{Fault, Input, TEXT};

use lopper_model::text::{counted, grouped};
use lopper_model::{
    AnyModel, Baseline, Error, Found, Heuristics, Instance, IsDue, Loaded, Reading, Request,
    Solver, Style, Summary, Want,
};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// The memo has saved a search from a blow-up if it would have taken this many steps for each
/// character, and for each step that it did take.
const BLOW_UP: (u64, u64) = (100, 10);

/// A pattern that is ready for one text after another.
pub struct Lines {
    regex: Regex,
    memoizes: bool,
    doubt: Option<&'static str>,
}

impl Lines {
    pub fn read(input: &Input) -> Result<Self, Fault> {
        let pattern = Pattern::read(input)?;
        let regex = input.read("pattern", |_| Regex::of(&pattern))?;
        Ok(Self { regex, memoizes: input.switch("no-memo")? != Some(true), doubt: pattern.doubt })
    }
}

impl LineSearch for Lines {
    fn solver(
        &self,
        text: &str,
        offsets: Option<Vec<u32>>,
        memory: usize,
        style: Option<Style>,
    ) -> Result<Box<dyn Solver>, Error> {
        let mut matching = self.regex.in_text(text, self.memoizes)?;
        offsets.into_iter().for_each(|offsets| matching.locate(offsets));
        matching.limit_memory(memory);
        Ok(match style {
            Some(style) => Box::new(matching.with(style.heuristics)),
            None => Box::new(Quickest(matching.quickest())),
        })
    }

    /// A search with no memo is there to show its work, so it skips no line.
    fn required(&self) -> Option<Required<'_>> {
        let literals = &self.regex.0.literals;
        let required = Required { texts: &literals.required, are_enough: literals.are_enough };
        (self.memoizes && !required.texts.is_empty()).then_some(required)
    }

    fn warning(&self) -> Option<&str> {
        self.doubt
    }
}

pub fn load(input: &Input) -> Result<Loaded, Fault> {
    let Lines { regex, memoizes, doubt } = Lines::read(input)?;
    let matching = input.read(TEXT, |text| regex.in_text(text, memoizes))?;
    let how = format!("{}, as one text", counted(input.get(TEXT).chars().count(), "character"));
    let warnings = Vec::from_iter(doubt.map(String::from));
    Ok(Reading { value: matching, how, warnings }.about("pattern").boxed())
}

/// The quickest search, which also says when its memo has saved it.
struct Quickest(Matching);

impl Solver for Quickest {
    fn solve(&self, request: &Request, found: Found) -> Result<Summary, Error> {
        let mut summary = self.0.solve(request, found)?;
        let (work, length) = (self.0.unmemoized_work.swap(0, Relaxed), self.0.text.len() as u64);
        if work >= (BLOW_UP.0 * (length + 50)).max(BLOW_UP.1 * summary.stats.tried) {
            // The count is kept in floating point, so only its first digit is given.
            let unit = 10u64.pow(work.ilog10());
            let steps = (work - work / 1000) / unit * unit;
            let steps = if steps == 0 { unit / 10 * 9 } else { steps };
            summary.details.push(("steps_without_memo", steps.to_string().into()));
            summary.remarks.push(format!(
                "The memo saved this search from a blow-up. A matcher without one, as in Python or \
                 JavaScript, takes more than {} steps here. To see why, analyze the pattern.",
                grouped(steps)
            ));
        }
        Ok(summary)
    }
}

impl Instance for Matching {
    fn model(&self, style: Style, _: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        Ok(Box::new(self.clone().with(style.heuristics)))
    }

    fn solver(&self, _: Want, _: Heuristics, _: IsDue) -> Result<Box<dyn Solver>, Error> {
        Ok(Box::new(Quickest(Self { unmemoized_work: Arc::default(), ..self.clone().quickest() })))
    }

    fn essentials(&self, input: &Input) -> Input {
        match input.get("syntax") {
            "" | "python" => {
                input.clone().with("pattern", character_names::with_codes(input.get("pattern")))
            }
            _ => input.clone(),
        }
    }

    fn mark(&self, answer: &str, request: &Request) -> Option<Result<Verdict, Error>> {
        Some(self.mark_matches(answer, request))
    }

    fn size(&self) -> Option<usize> {
        Some(self.text.len())
    }

    /// Catastrophic backtracking needs a long run between a particular start and end. So a shorter
    /// text keeps both ends and loses its middle.
    fn smaller(&self, length: usize) -> Option<Box<dyn Instance>> {
        let (head, tail) = (length / 2, self.text.len() - length.div_ceil(2));
        let text = [&self.text[..head], &self.text[tail..]].concat();
        Some(Box::new(Regex(self.program.clone()).in_characters(text, true)))
    }

    fn baseline(&self) -> Baseline {
        Baseline::NoMemo(Box::new(Self { memoizes: false, ..self.clone() }))
    }

    fn locate(&mut self, offsets: Vec<u32>) {
        self.set_offsets(offsets);
    }

    fn limit_memory(&mut self, bytes: usize) {
        self.memo_bytes = bytes;
    }
}
