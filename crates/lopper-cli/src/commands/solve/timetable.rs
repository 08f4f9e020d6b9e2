//! `lopper timetable`.

use super::printer::Printer;
use super::{Flags, Formats, conclude, one};
use crate::files;
use crate::interrupt;
use crate::output::{Exit, Output};
use crate::problem::Problem;
use crate::problem::timetable::Arguments;
use crate::progress::Meter;
use anyhow::ensure;
use lopper::{Order, Progress, Status};
use lopper_problems::timetable::{Plan, Report, Timetable};
use lopper_problems::{Answer, Heuristics, Instance, Request, Want};
use lopper_view::text::counted;
use serde_json::json;
use std::cell::RefCell;
use std::io::Write;
use std::time::{Duration, Instant};

/// The least number of slots can seldom be proved, so without this most runs would not end.
const USUAL_TIME: Duration = Duration::from_secs(30);

impl Formats for Timetable {
    const OTHERS: &'static [&'static str] = &["csv", "html"];

    fn contents(&self, answer: &dyn Answer, extension: &str) -> anyhow::Result<Vec<u8>> {
        let report = self.report(&answer.json());
        contents(&report, &[report.spread()], extension)
    }
}

fn contents(report: &Report, sentences: &[String], extension: &str) -> anyhow::Result<Vec<u8>> {
    let text = match extension {
        "csv" => report.csv(),
        "html" => report.html(sentences),
        _ => report.picture()?,
    };
    files::encode(extension, text)
}

pub fn run(
    problem: &Problem<Flags>,
    exams: &Arguments,
    output: &mut Output,
) -> anyhow::Result<Exit> {
    let began = Instant::now();
    let Problem::Timetable { flags, .. } = problem else { unreachable!("it is a timetable") };
    ensure!(!flags.search.memoize, "--memoize has nothing to skip: no state of a timetable recurs");
    let request = flags.request()?;
    let is_planned = flags.takes_the_quickest()
        && request.want == Want::First
        && request.order == Order::DepthFirst;
    let given = match (is_planned, flags.takes_the_quickest()) {
        (true, _) => problem.load(),
        (_, true) => problem.load_for(Heuristics::ALL),
        _ => problem.load_for(flags.model.style().heuristics),
    }?;
    let Instance::Timetable(timetable) = &given.instance else { unreachable!("it is a timetable") };
    if !is_planned {
        given.tell(output)?;
        return one(|| flags.solver(&given.instance), flags, timetable, output);
    }
    flags.check_outputs(Timetable::OTHERS)?;
    given.tell(output)?;
    let usual = (timetable.minimises() && flags.limits.node_limit.is_none()).then_some(USUAL_TIME);
    let time_limit = interrupt::time_left().or(usual.map(|it| it.saturating_sub(began.elapsed())));

    let meter = RefCell::new(Meter::default());
    let watch = |progress: Progress| {
        meter.borrow_mut().show_tries(progress.stats.tried, began.elapsed());
        interrupt::flow()
    };
    let request = Request { watch: Some(&watch), time_limit, ..request };
    let plan = timetable.plan(&request, exams.spread.unwrap_or(1.0));
    drop(meter);
    let sentences = sentences(&plan);
    // The files go first: a closed pipe must not cost a long search its result.
    let written =
        plan.report.as_ref().map(|report| flags.write(|kind| contents(report, &sentences, kind)));

    let json = output.json;
    let mut printer = Printer::new(&mut *output, json, Want::First);
    let proximity = plan.report.as_ref().map(Report::proximity);
    printer.first_member = format!(
        r#""lower_bound":{},"bound_exams":{},"proximity":{},"#,
        plan.lower_bound,
        json!(plan.exams),
        json!(proximity)
    );
    plan.report.iter().for_each(|report| _ = printer.solution(|| report.json(), || report.lines()));
    let printed = printer.close(&plan.summary)?;
    conclude(&plan.summary, Want::First, printed, began, output)?;
    sentences.iter().filter(|_| !json).try_for_each(|sentence| writeln!(output, "{sentence}"))?;
    output.flush()?;
    written.transpose()?;
    Ok(plan.summary.status.into())
}

fn sentences(Plan { summary, report, lower_bound, reason, .. }: &Plan) -> Vec<String> {
    let Some(report) = report else { return Vec::new() };
    let (used, least) = (counted(report.slots(), "slot"), counted(lower_bound, "slot"));
    let verdict = match (&summary.value, summary.status) {
        (None, _) => format!("No timetable has fewer than {least}."),
        (_, Status::Solved) => format!("It has {used}, which is proved the fewest."),
        _ => format!(
            "It has {used}, which is not proved the fewest. No timetable has fewer than {least}."
        ),
    };
    vec![format!("{verdict} {reason}"), report.spread()]
}
