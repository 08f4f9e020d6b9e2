//! `lopper minizinc`, which makes lopper one of MiniZinc's solvers.

use crate::files;
use crate::output::{Exit, Output};
use anyhow::Context;
use lopper_catalog::flatzinc;
use serde_json::json;
use std::io::Write;
use std::path::PathBuf;

const INTRODUCTION: &str = "\
This writes lopper.msc, which tells MiniZinc how to run this program, and a library of the constraints \
that lopper takes whole. Run it again if you move or upgrade lopper.

Example:
  lopper minizinc solvers";

const LIBRARY: &str = "lopper-library";

#[derive(clap::Args)]
#[command(before_help = INTRODUCTION)]
pub struct Arguments {
    /// The folder to write to. MiniZinc looks in ~/.minizinc/solvers by itself
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Arguments { folder }: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    let program = crate::invocation::program().context("cannot find this program's own path")?;
    let program =
        program.to_str().context("MiniZinc cannot run a program whose path is not UTF-8")?;
    let (library, path) = (folder.join(LIBRARY), folder.join("lopper.msc"));
    std::fs::create_dir_all(&library)
        .with_context(|| format!("cannot make {}", library.display()))?;
    for (name, text) in flatzinc::library() {
        files::write_bytes(&library.join(name), text.as_bytes())?;
    }
    files::write_bytes(&path, flatzinc::configuration(&[program, "flatzinc"], LIBRARY).as_bytes())?;
    if output.json {
        output.print_json(
            &json!({"configuration": path.to_string_lossy(), "library": library.to_string_lossy()}),
        );
        return Ok(Exit::Answered);
    }
    let solver = shlex::try_quote(&path.to_string_lossy())?.into_owned();
    writeln!(output, "Wrote {} and {}.", path.display(), library.display())?;
    writeln!(output, "To solve a model:    minizinc --solver {solver} model.mzn data.dzn")?;
    writeln!(output, "To draw its search:  minizinc --solver {solver} -c model.mzn data.dzn")?;
    writeln!(output, "                     lopper tree constraints model.fzn -o tree.svg")?;
    Ok(Exit::Answered)
}
