//! Analyses each line of a file. A line that cannot be read does not stop the others.

use super::super::Flags;
use super::report::shown;
use crate::output::{Exit, Interruption, Output, note};
use crate::problem::{ProblemArgs, locate};
use crate::{files, interrupt};
use anyhow::{bail, ensure};
use lopper_model::analysis::{Analyser, Analysis, Growth};
use lopper_model::escape::terminal;
use lopper_model::text::{counted, grouped, joined, raw_lines};
use serde::Serialize;
use std::io::{self, Write};
use std::path::Path;

#[derive(Serialize)]
struct Entry<'a> {
    line: usize,
    #[serde(flatten)]
    analysis: Option<&'a Analysis>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

/// How many lines had each verdict.
#[derive(Default, Serialize)]
struct Tally {
    linear: usize,
    polynomial: usize,
    exponential: usize,
    unknown: usize,
    unreadable: usize,
}

pub fn run(
    analyser: Analyser,
    named: &ProblemArgs<Flags>,
    path: &Path,
    output: &mut Output,
) -> anyhow::Result<Exit> {
    let (text, name, input) = (files::read(path)?, files::name(path), named.typed());
    ensure!(
        !text.contains('\0'),
        "{name}: this is not text; if it is UTF-16, give --encoding utf-16"
    );
    if let Some(line) = raw_lines(&text).position(|it| it.contains(char::REPLACEMENT_CHARACTER)) {
        bail!("{name}: line {}: this is not UTF-8; name its encoding with --encoding", line + 1);
    }
    let lines =
        Vec::from_iter(raw_lines(&text).zip(1..).filter(|(line, _)| !line.trim().is_empty()));
    ensure!(!lines.is_empty(), "{name} has no {}", analyser.subject);
    // A fault in a flag is found once, and not for each line.
    let empty = input.clone().with(analyser.subject, "");
    (analyser.analyse)(&empty, &|| false).map_err(|it| locate(named, it))?;
    output.tell_read(&format!("{}, one on each line", counted(lines.len(), analyser.subject)))?;
    if output.json {
        output.document().open_object().key(&format!("{}s", analyser.subject)).open_list();
    }
    let mut tally = Tally::default();
    for (source, line) in lines {
        let result =
            (analyser.analyse)(&input.clone().with(analyser.subject, source), &interrupt::is_due);
        let (analysis, error) =
            (result.as_ref().ok(), result.as_ref().err().map(ToString::to_string));
        tally.add(analysis);
        error
            .iter()
            .for_each(|why| note(format_args!("error: {name}: line {line}: {}", terminal(why))));
        if let Some(warning) = analysis.and_then(|it| it.warning) {
            note(format_args!("warning: {name}: line {line}: {warning}"));
        }
        if output.json {
            output.document().value(&Entry { line, analysis, error });
            output.boundary(Interruption::STOPPED)?;
        } else if let Some(analysis) = analysis.filter(|it| it.growth != Growth::Linear) {
            write(&format!("{name}:{line}"), source, analysis, output)?;
        }
    }
    if output.json {
        output.document().close().key("counts").value(&tally);
        output.end_json();
    } else {
        writeln!(output, "{}.", tally.in_words())?;
    }
    Ok(tally.exit_code())
}

fn write(place: &str, source: &str, analysis: &Analysis, output: &mut Output) -> io::Result<()> {
    writeln!(output, "{place}: {}: {}", analysis.headline.to_lowercase(), shown(source))?;
    writeln!(output, "  {}", terminal(&analysis.reason))?;
    analysis.recipe.iter().try_for_each(|recipe| writeln!(output, "  A slow text: {recipe}"))?;
    if let Some((repair, note)) = analysis.repair.as_ref().zip(analysis.repair_note.as_ref()) {
        writeln!(output, "  In linear time: {}\n  {note}", shown(repair))?;
    }
    output.flush()
}

impl Tally {
    fn add(&mut self, analysis: Option<&Analysis>) {
        *match analysis.map(|it| it.growth) {
            Some(Growth::Linear) => &mut self.linear,
            Some(Growth::Polynomial) => &mut self.polynomial,
            Some(Growth::Exponential) => &mut self.exponential,
            Some(Growth::Unknown) => &mut self.unknown,
            None => &mut self.unreadable,
        } += 1;
    }

    fn in_words(&self) -> String {
        let counts =
            [self.linear, self.polynomial, self.exponential, self.unknown, self.unreadable];
        let named = counts.into_iter().zip([
            "linear",
            "polynomial",
            "exponential",
            "unknown",
            "unreadable",
        ]);
        joined(
            named.filter(|it| it.0 > 0).map(|(count, name)| format!("{} {name}", grouped(count))),
            ", ",
        )
    }

    /// A slow pattern comes before an unknown one, as a script may let those pass.
    fn exit_code(&self) -> Exit {
        match self {
            Self { unreadable: 1.., .. } => Exit::BadInput,
            Self { polynomial: 1.., .. } | Self { exponential: 1.., .. } => Exit::No,
            Self { unknown: 1.., .. } => Exit::Stopped,
            _ => Exit::Answered,
        }
    }
}
