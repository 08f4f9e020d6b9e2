//! `lopper slurm`: the scripts of a job array, beside this file, with their blanks filled in.

mod options;

use crate::output::{Exit, Output};
use crate::{arguments, files};
use anyhow::{Context, ensure};
use lopper_count::{Backend, Journals, MAX_SHARDS, NEWEST_PLAN};
use options::Options;
use serde::Serialize;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

const SCRIPTS: [(&str, &str); 3] = [
    ("count.sbatch", include_str!("count.sbatch")),
    ("merge.sbatch", include_str!("merge.sbatch")),
    ("submit.sh", include_str!("submit.sh")),
];

const THREADS: &str = r#" --threads "${SLURM_CPUS_PER_TASK:-$SLURM_CPUS_ON_NODE}""#;

const INTRODUCTION: &str = "\
This writes scripts that split a count among the tasks of a job array. A task that runs out of time \
saves its work and requeues itself. A last job adds the parts up, and writes the total to result.txt.

Example:
  lopper slurm 27 --shards 200 --submit -- --cpus-per-task=32 --time=24:00:00";

#[derive(clap::Args)]
#[command(before_help = INTRODUCTION)]
pub struct Arguments {
    /// The size of the board, from 0 to 32
    #[arg(value_parser = arguments::board_size, allow_negative_numbers = true)]
    n: u32,
    /// Split the count into this many parts, one for each task
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| arguments::whole_number(text, 1..=MAX_SHARDS as usize))]
    shards: usize,
    /// Put the scripts, the saved work and the result in this folder. Every node must be able to see
    /// it [default: queens-N]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    /// Choose the hardware that the tasks count on, as in lopper count
    #[arg(long, default_value = "auto", value_parser = arguments::backend(), ignore_case = true)]
    backend: Backend,
    /// Choose how the work is cut up, as in lopper count [default: that of the folder's journals, or
    /// else 2]
    #[arg(long, value_name = "1|2", value_parser = arguments::plan)]
    plan: Option<u8>,
    /// Submit the jobs too. Without this, the scripts are only written, so that you can edit them
    #[arg(long)]
    submit: bool,
    /// Options for sbatch, such as --partition=long --cpus-per-task=32 --time=24:00:00. To run at
    /// most 20 tasks at once, add --array=%20
    #[arg(last = true, value_name = "SBATCH OPTIONS")]
    options: Vec<String>,
}

#[derive(Serialize)]
struct Json {
    dir: String,
    submitted: bool,
}

/// Puts each value in place of its `@NAME@`. It makes one pass, since a value may itself contain one.
fn filled(script: &str, values: &[(&str, String)]) -> String {
    let (mut rest, mut text) = (script, String::new());
    while let Some((at, (name, value))) =
        values.iter().filter_map(|pair| Some((rest.find(pair.0)?, pair))).min()
    {
        text.extend([&rest[..at], value]);
        rest = &rest[at + name.len()..];
    }
    text + rest
}

/// Shards of two plans cannot be merged, so journals that are already in the folder decide.
fn plan(arguments: &Arguments, folder: &Path) -> anyhow::Result<u8> {
    let start = format!("queens-{}-", arguments.n);
    let plan_of = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let is_one = name.starts_with(&start) && name.ends_with(".journal");
        let file = is_one.then(|| fs::File::open(entry.path()))?.ok()?;
        Some((Journals::parse(&name, file).ok()?.plan(), name))
    };
    let begun = fs::read_dir(folder).into_iter().flatten().flatten().find_map(plan_of);
    let Some((plan, name)) = begun else { return Ok(arguments.plan.unwrap_or(NEWEST_PLAN)) };
    ensure!(
        arguments.plan.is_none_or(|wanted| wanted == plan),
        "{name} is of plan {plan}; leave --plan out, or name another --dir"
    );
    Ok(plan)
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Exit> {
    files::refuse_unused_encoding()?;
    let folder = arguments.dir.clone().unwrap_or_else(|| format!("queens-{}", arguments.n).into());
    let lopper = crate::invocation::program()?;
    let options = Options::new(&arguments.options, arguments.shards)?;
    let quoted = |words: &[String]| shlex::try_join(words.iter().map(String::as_str));
    let values = [
        ("@PLAN@", plan(arguments, &folder)?.to_string()),
        ("@THROTTLE@", options.throttle.map(|most| most.to_string()).unwrap_or_default()),
        ("@DEPENDENCY@", shlex::try_quote(&options.dependency)?.into()),
        ("@N@", arguments.n.to_string()),
        ("@SHARDS@", arguments.shards.to_string()),
        ("@BACKEND@", arguments.backend.to_string()),
        ("@THREADS@", if arguments.backend == Backend::Cuda { "" } else { THREADS }.into()),
        (
            "@LOPPER@",
            shlex::try_quote(lopper.to_str().context("lopper's own path is not text")?)?.into(),
        ),
        ("@TASK_OPTIONS@", quoted(&options.tasks)?),
        ("@MERGE_OPTIONS@", quoted(&options.merge)?),
    ];
    let scripts = SCRIPTS.map(|(name, script)| (folder.join(name), filled(script, &values)));
    for (path, script) in &scripts {
        let is_same = || path.is_file() && fs::read(path).is_ok_and(|it| it == script.as_bytes());
        let is_free = path.symlink_metadata().is_err() || is_same();
        ensure!(
            is_free,
            "{} is there already, and differs: remove it, or name another --dir",
            path.display()
        );
    }
    fs::create_dir_all(&folder).with_context(|| format!("cannot write to {}", folder.display()))?;
    for (path, script) in scripts.iter().filter(|(path, _)| !path.exists()) {
        files::write_bytes(path, script.as_bytes())?;
    }

    let submit = std::path::absolute(&scripts[2].0)?;
    let words = [submit.to_string_lossy().into()].into_iter().chain(options.wanted.clone());
    let mut said = format!("Submit them with: bash {}", quoted(&Vec::from_iter(words))?);
    if arguments.submit {
        let has_sbatch = Command::new("sbatch").arg("--version").output();
        ensure!(
            !has_sbatch.is_err_and(|error| error.kind() == io::ErrorKind::NotFound),
            "the scripts are written, but sbatch is not on the PATH. {said}"
        );
        let ran = Command::new("bash")
            .arg(&submit)
            .args(&options.wanted)
            .stderr(io::stderr())
            .output()?;
        ensure!(
            ran.status.success(),
            "the scripts are written, but not all their jobs were submitted"
        );
        said = String::from_utf8_lossy(&ran.stdout).trim().into();
    }
    if output.json {
        output.print_json(&Json { dir: folder.display().to_string(), submitted: arguments.submit });
    } else {
        let (folder, result) = (folder.display(), folder.join("result.txt"));
        writeln!(
            output,
            "Wrote the scripts to {folder}. {said}\nThe total will be in {}.",
            result.display()
        )?;
    }
    Ok(Exit::Answered)
}
