//! The command of each problem, which solves one instance or a batch of them.

mod analysis;
mod batch;
mod exports;
mod flags;
mod lines;
mod outcome;
mod printer;
mod single;
mod skipping;
mod starter;
mod streamed;

pub use flags::Flags;

use crate::files;
use crate::output::{Exit, Output};
use crate::problem::ProblemArgs;

use batch::BatchSolver;
use lopper_model::batch::Batch;
use lopper_model::{Kind, Usage};

pub fn run(named: &ProblemArgs<Flags>, output: &mut Output) -> anyhow::Result<Exit> {
    let task = named.flags.task(named.spec)?;
    let (style, request) = (task.settings.solving_style(), task.request());
    let draws = task.outputs.iter().any(|path| files::PICTURES.contains(&&*files::kind(path)));
    named.vet(&Usage { is_solving: true, style, request, draws })?;
    if let Some(analyser) = named.spec.analyser.filter(|_| !named.typed().get("analyze").is_empty())
    {
        return analysis::run(analyser, named, &task, output);
    }
    if let Some(starter) = named.spec.starter.filter(|_| named.typed().0.contains_key("starter")) {
        return starter::run(
            &named.with_files(starter)?,
            named.typed().get("starter").as_ref(),
            output,
        );
    }
    match (named.spec.batch, named.path(Kind::File), named.path(Kind::Lines)) {
        (Some(Batch::Streamed(names, open)), Some(path), _) => {
            let reader = open(&named.typed()).map_err(|it| crate::problem::locate(named, it))?;
            return streamed::run(names, reader, path, &task, output);
        }
        (Some(Batch::Lines(open)), _, Some(path)) => {
            let search = open(&named.typed()).map_err(|it| crate::problem::locate(named, it))?;
            return lines::run(&*search, path, &task, output);
        }
        _ => {}
    }
    let mut loaded = named.load()?;
    loaded.problem.instance.limit_memory(task.memory_limit);
    loaded.tell(output)?;
    let instance = &*loaded.problem.instance;
    let (Some(Batch::Listed(names)), Some(cases)) = (named.spec.batch, instance.cases()) else {
        return single::run(instance, &task, output);
    };
    let mut solver = BatchSolver::begin(names, &task, output)?;
    solver.solve(&Vec::from_iter(cases.into_iter().map(|(name, case)| (Some(name), case))))?;
    solver.end()
}
