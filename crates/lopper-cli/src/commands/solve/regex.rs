//! `lopper regex`.

use super::{Flags, Pictures, lines, one};
use crate::output::{Exit, Output, note};
use crate::problem::Problem;
use crate::problem::regex::Arguments;
use anyhow::ensure;
use lopper_problems::Instance;

pub fn run(
    problem: &Problem<Flags>,
    search: &Arguments,
    flags: &Flags,
    output: &mut Output,
) -> anyhow::Result<Exit> {
    ensure!(!(flags.search.memoize && search.no_memo), "--memoize and --no-memo are opposites");
    if flags.limits.threads > Some(1) {
        note("warning: --threads has no effect, as each match depends on the search before it");
    }
    if let Some(path) = &search.lines {
        return lines::run(search, path, flags, output);
    }
    let mut given = problem.load()?;
    if let (Instance::Regex(matching), Some(bytes)) =
        (&mut given.instance, flags.request()?.memory_limit)
    {
        matching.limit_memo(bytes);
    }
    given.tell(output)?;
    one(|| flags.solver(&given.instance), flags, &Pictures, output)
}
