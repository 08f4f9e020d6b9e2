//! `lopper regex PATTERN --lines FILE`.

use super::Flags;
use crate::files::{self, Feed, Next};
use crate::interrupt;
use crate::output::{Exit, Output, note, stats_json, status_name, time};
use crate::problem::regex::Arguments;
use anyhow::{Context, ensure};
use lopper::{Stats, Status, Stop};
use lopper_problems::{Answer, Instance, Request, Solver, Want};
use lopper_view::escape;
use lopper_view::text::{counted, grouped, raw_lines};
use serde_json::{Value, json};
use std::io::Write;
use std::ops::ControlFlow;
use std::time::Instant;

/// The limits are for all the lines together. `--count` counts the lines that match, as grep does.
pub fn run(search: &Arguments, flags: &Flags, output: &mut Output) -> anyhow::Result<Exit> {
    ensure!(
        flags.output.is_empty() && !flags.unique,
        "-o and --unique are for one text, not for lines"
    );
    let regex = search.pattern().regex().map_err(|fault| search.pointing_at(fault.error))?;
    let path = search.lines.as_ref().expect("a file of lines");
    let (mut stream, name) = (Feed::open(path)?, files::name(path));
    let (began, limits) = (Instant::now(), flags.request()?);
    let watch = |_| interrupt::flow();
    let want = if flags.search.all { Want::All } else { Want::First };
    let mut request = Request { want, watch: Some(&watch), ..limits };
    // Any fault of the flags is found before there is any output.
    flags
        .solver(&Instance::Regex(regex.in_text("", true)?))?
        .solve(&request, &mut |_| ControlFlow::Continue(()))?;

    let (mut stats, mut stop) = (Stats::default(), None);
    let (mut searched, mut matched, mut matches) = (0u64, 0u64, 0);
    output.write_all(if output.json { br#"{"lines":["# } else { b"" })?;
    while stop.is_none() && !output.is_closed() {
        let text = match stream.line()? {
            Next::Line(bytes) => String::from_utf8_lossy(bytes),
            Next::Waiting => {
                output.flush()?;
                stop = interrupt::reason();
                continue;
            }
            Next::End => break,
        };
        for line in raw_lines(&text) {
            let model = regex
                .in_text(line, !search.no_memo)
                .with_context(|| format!("{name}: line {}", searched + 1))?;
            let mut solutions = Vec::new();
            let found = &mut |answer: &dyn Answer| {
                solutions.extend((!flags.count).then(|| answer.json()));
                ControlFlow::Continue(())
            };
            request.time_limit = interrupt::time_left();
            request.node_limit = limits.node_limit - stats.tried;
            let summary = match flags.takes_the_quickest() {
                true => model.quickest().solve(&request, found)?,
                false => flags.solver(&Instance::Regex(model))?.solve(&request, found)?,
            };
            stop = match summary.status {
                Status::Stopped(stop) => Some(stop),
                _ => interrupt::happened().then_some(Stop::Caller),
            };
            (stats, searched, matches) =
                (stats + summary.stats, searched + 1, matches + summary.count);
            matched += u64::from(summary.count > 0);
            if !solutions.is_empty() {
                print(searched, line, solutions, matched == 1, want, output)?;
            }
            if stop.is_some() {
                break;
            }
        }
    }

    let status =
        stop.map_or(if matched > 0 { Status::Solved } else { Status::Impossible }, Status::Stopped);
    let tally = format!("{} of {} matched", grouped(matched), counted(searched, "line"));
    if output.json {
        let (status, stats) = (status_name(status), stats_json(stats));
        writeln!(
            output,
            r#"],"status":"{status}","count":"{matches}","searched":{searched},"stats":{stats}}}"#
        )?;
    } else {
        if flags.count {
            writeln!(output, "{matched}")?;
        }
        output.flush()?;
        match stop {
            Some(stop) => {
                note(format_args!("Stopped by {stop} in line {}, with {tally}.", grouped(searched)))
            }
            None => note(format_args!("{tally} in {}.", time(began.elapsed()))),
        }
    }
    Ok(if flags.count && stop.is_none() { Exit::Answered } else { status.into() })
}

/// For people: the line or, with `--all`, each match in it.
fn print(
    number: u64,
    line: &str,
    solutions: Vec<Value>,
    is_first: bool,
    want: Want,
    output: &mut Output,
) -> std::io::Result<()> {
    if output.json {
        let object = json!({ "line": number, "text": line, "solutions": solutions });
        return write!(output, "{}{object}", if is_first { "" } else { "," });
    }
    solutions.iter().try_for_each(|groups| {
        let [start, end] = [0, 1].map(|side| groups[0][side].as_u64().unwrap_or(0) as usize);
        let shown = if want == Want::All { &line[start..end] } else { line };
        let pieces: Vec<String> = shown.split('\t').map(escape::terminal).collect();
        writeln!(output, "{number}:{}", pieces.join("\t"))
    })
}
