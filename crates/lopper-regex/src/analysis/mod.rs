//! Says how the steps of a matcher with no memo grow with the text, why, and how to make them linear.
//!
//! `simplify`, `alphabet` and `automaton` turn a pattern into an ordered automaton. `futures` and `tries`
//! keep only the choices that the matcher really gets to, and `ambiguity` finds how fast those can
//! multiply. `meter` counts real steps on the texts that this gives, and `verdict` weighs both.
//!
//! The use of ambiguity is from Weideman, van der Merwe, Berglund and Watson (2016), and Wüstholz, Olivo,
//! Heule and Dillig (2017). Reading the text backwards to respect the order of choices is from Sugiyama
//! and Minamide (2014).

mod alphabet;
mod ambiguity;
mod attack;
mod automaton;
mod budget;
mod explain;
mod futures;
mod graph;
mod meter;
mod numbering;
mod rate;
mod repair;
mod rules;
mod simplify;
mod surge;
mod tries;
mod verdict;
mod witness;

use crate::pasted::Pasted;
use crate::pattern::Pattern;
use crate::syntax::Syntax;
use crate::{Dialect, Mode, Regex};
use budget::Budget;
use explain::Explainer;
use lopper_model::analysis::{Analyser, Analysis, Growth};
use lopper_model::input::{Fault, Input};
use lopper_model::text::grouped;
use lopper_model::{Error, IsDue};
use meter::Meter;
use rate::{LINEAR, Point, Rate};
use std::sync::Arc;
use surge::Surge;
use verdict::{Cause, Verdict};

pub const ANALYSER: Analyser = Analyser { subject: "pattern", analyse };

/// The work for a verdict, and for the glance at another mode.
const WORK: usize = 300_000_000;
const GLANCE: usize = 1_500_000;

fn analyse(input: &Input, is_due: IsDue) -> Result<Analysis, Fault> {
    let pattern = Pattern::read(input)?;
    let (syntax, verdict, regex) = input.read("pattern", |source| {
        // As Python's, such a pattern would be called safe, whatever is between its slashes.
        if input.get("syntax").is_empty() && Pasted::is_plainly_javascript(source) {
            let why = "this looks like JavaScript's /…/; give --syntax javascript, or --syntax python \
                       if the slashes are text to match";
            return Err(Error::Input(why.into()));
        }
        if pattern.pasted.has_code_around() {
            return Err(Error::Input(pattern.dialect.what_to_paste()));
        }
        judge(&pattern, WORK, is_due)
    })?;
    let (rate, is_known) = (verdict.shown(), verdict.evidence.is_some() || verdict.is_settled());
    let mut analysis = Analysis {
        growth: match rate {
            _ if !is_known => Growth::Unknown,
            LINEAR => Growth::Linear,
            Rate::Power(_) => Growth::Polynomial,
            Rate::Exponential => Growth::Exponential,
        },
        degree: if let (Rate::Power(degree), true) = (rate, is_known) {
            Some(degree)
        } else {
            None
        },
        proved: verdict.is_settled(),
        headline: if is_known { capitalised(&in_words(rate)) } else { "Unknown".into() },
        pattern: pattern.characters().iter().collect(),
        how: format!("a {} pattern{}", pattern.dialect.name(), pattern.pasted.form()),
        warning: pattern.doubt,
        ..Analysis::default()
    };
    let Some(evidence) = &verdict.evidence else {
        analysis.reason = without_evidence(&verdict, is_due()).into();
        analysis.remarks.extend(is_known.then(|| as_a_whole(&pattern, is_due)).flatten());
        analysis.steps = witness::plain_steps(
            &verdict,
            &Meter { regex: &regex, budget: &Budget::new(GLANCE, is_due) },
        );
        return Ok(analysis);
    };
    let (parts, reason) =
        Explainer { pattern: pattern.characters(), syntax: &syntax }.explain(evidence);
    (analysis.parts, analysis.reason) =
        (parts.iter().map(|it| [it.start, it.end]).collect(), reason);
    analysis.confirmed = evidence.curve.rate == rate;
    analysis.proved &= !matches!(evidence.cause, Cause::Surge(_));
    if !verdict.is_settled() {
        analysis
            .remarks
            .push("This growth was measured. Another text might make it grow faster.".into());
    }
    if let Cause::Surge(Surge { is_sudden: true, .. }) = evidence.cause {
        analysis.remarks.push(format!(
            "Only a text of about this length is slow. The count of its steps was stopped at {}.",
            grouped(meter::MOST)
        ));
    }
    witness::add(evidence, &syntax, &mut analysis);
    if let Some(repair) = repair::find(&pattern, syntax, &regex, is_due) {
        let meter = Meter { regex: &repair.regex, budget: &Budget::new(GLANCE, is_due) };
        let again = |point: &Point| meter.point(&evidence.curve.attack, point.copies);
        analysis.repair_steps =
            witness::steps(&Vec::from_iter(evidence.curve.points.iter().map_while(again)));
        (analysis.repair, analysis.repair_note) = (Some(repair.source), Some(repair.note));
    } else if is_due() {
        analysis.repair_note =
            Some("The analysis was stopped before it had found a repair.".into());
    } else {
        analysis.repair_note = Some(
            "No linear pattern was found that matches the same texts. Change the pattern so that no two \
             parts can match the same text, or limit the length of the text."
                .into(),
        );
    }
    Ok(analysis)
}

fn judge(pattern: &Pattern, work: usize, is_due: IsDue) -> Result<(Syntax, Verdict, Regex), Error> {
    let (syntax, program) = pattern.compile(pattern.characters())?;
    let regex = Regex(Arc::new(program));
    let verdict =
        Verdict::of(&syntax, &Meter { regex: &regex, budget: &Budget::new(work, is_due) });
    Ok((syntax, verdict, regex))
}

fn in_words(rate: Rate) -> String {
    match rate {
        LINEAR => "linear time".into(),
        Rate::Power(degree) => format!("polynomial time, of degree {degree}"),
        Rate::Exponential => "exponential time".into(),
    }
}

fn capitalised(words: &str) -> String {
    words[..1].to_uppercase() + &words[1..]
}

fn without_evidence(verdict: &Verdict, is_stopped: bool) -> &'static str {
    match verdict {
        _ if verdict.is_settled() => "No text makes the steps grow faster than its length.",
        _ if is_stopped => "The analysis was stopped before it had a verdict.",
        Verdict { is_beyond: true, .. } => {
            "No text that was tried is slow, but that proves nothing. A backreference, a condition, a \
             lookbehind with no limit or a very large count keeps the pattern from being followed exactly."
        }
        _ => {
            "No text that was tried is slow, but that proves nothing. The pattern is too large to follow exactly."
        }
    }
}

/// A search may end at its first success, where a match of the whole text cannot.
fn as_a_whole(pattern: &Pattern, is_due: IsDue) -> Option<String> {
    let mut whole = pattern.clone();
    whole.mode = Some(Mode::FullMatch).filter(|&it| it != pattern.mode)?;
    let rate = judge(&whole, GLANCE, is_due).ok()?.1.evidence?.rate;
    let call = match pattern.dialect {
        Dialect::Python => "re.fullmatch",
        Dialect::JavaScript => "an HTML form's pattern",
        Dialect::Java => "matches()",
    };
    Some(format!(
        "But where it must match the whole text, as with {call}, it takes {}. For that, choose the mode fullmatch.",
        in_words(rate)
    ))
}
