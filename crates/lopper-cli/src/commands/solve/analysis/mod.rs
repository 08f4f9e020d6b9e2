//! `--analyze`, which says how a search's time can grow, for one pattern or for a list of them.

mod list;
mod report;

use super::Flags;
use super::flags::Task;
use crate::files::{self, PICTURES};
use crate::interrupt;
use crate::output::{Exit, Output, note};
use crate::problem::{ProblemArgs, locate};
use anyhow::{Context, ensure};
use lopper_model::analysis::{Analyser, Analysis, Growth};
use lopper_model::text::quoted;
use lopper_model::{Kind, Want};
use lopper_view::picture::{Plot, Series};

pub fn run(
    analyser: Analyser,
    named: &ProblemArgs<Flags>,
    task: &Task,
    output: &mut Output,
) -> anyhow::Result<Exit> {
    let is_plain = task.settings.node_limit.is_none() && task.settings.solving_style().is_none();
    ensure!(
        task.want == Want::First && is_plain,
        "--analyze searches no text, so it takes no flag that is about a search, except --time-limit"
    );
    if let Some(path) = named.path(Kind::Lines) {
        ensure!(task.outputs.is_empty(), "-o plots the growth of one pattern, not of a list");
        return list::run(analyser, named, path, output);
    }
    let kinds = task.outputs.iter().map(|path| files::prepare(path, &PICTURES));
    let kinds = kinds.collect::<anyhow::Result<Vec<_>>>()?;
    let analysis =
        (analyser.analyse)(&named.typed(), &interrupt::is_due).map_err(|it| locate(named, it))?;
    analysis.warning.inspect(|warning| note(format_args!("warning: {warning}")));
    output.tell_read(&analysis.how)?;
    match output.json {
        true => output.print_json(&analysis),
        false => report::write(&analysis, output)?,
    }
    for (path, kind) in task.outputs.iter().zip(kinds) {
        let plot = plot(&analysis)
            .with_context(|| format!("{}: no steps were counted", path.display()))?;
        files::write(path, &kind, plot.svg())?;
    }
    Ok(exit_code(analysis.growth))
}

fn exit_code(growth: Growth) -> Exit {
    match growth {
        Growth::Linear => Exit::Answered,
        Growth::Polynomial | Growth::Exponential => Exit::No,
        Growth::Unknown => Exit::Stopped,
    }
}

fn plot(analysis: &Analysis) -> Option<Plot> {
    let series = |name: &str, steps: &[[u32; 2]]| {
        let point =
            |&[length, steps]: &[u32; 2]| (length as usize, f64::from(steps.max(1)).log10());
        (!steps.is_empty())
            .then(|| Series { name: name.into(), points: steps.iter().map(point).collect() })
    };
    let own = series("this pattern", &analysis.steps)?;
    Some(Plot {
        title: format!(
            "{}: {}",
            analysis.headline,
            quoted(&analysis.pattern).replace("\\\\", "\\")
        ),
        remarks: vec![
            "The steps of a matcher with no memo, as counted. The scale is logarithmic.".into(),
        ],
        size: "characters in the text",
        series: series("the repair", &analysis.repair_steps).into_iter().chain([own]).collect(),
    })
}
