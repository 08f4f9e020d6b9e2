//! The command line, as a user meets it.

mod ambiguous;
mod answers;
mod applications;
mod bench;
mod constructors;
mod count;
mod files;
mod gpu_driver;
mod grids;
mod help;
mod jobs_and_tiles;
mod journals;
mod json;
mod lesson;
mod long_runs;
mod manual;
mod minizinc;
mod own_code;
mod patterns;
mod pictures;
mod publishing;
mod search;
mod sessions;
mod slurm;
mod solvers;
mod support;
mod timetables;

use support::{Folder, LOPPER, Run, assert_refused, command, lopper, signal};

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for line in ["count 8", "--help", "completions bash", "permutations 20 --all", "tree queens 4"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::from(command(line).stdout(writer).output().unwrap());
        assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    }
}
