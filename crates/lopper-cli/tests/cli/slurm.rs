//! The scripts for Slurm, against stand-ins. `scripts/check-slurm.sh` uses the real thing.
#![cfg(target_os = "linux")]

use crate::{Folder, Run};

/// Logs each submission, and refuses any after the first `$ROOM`. With `$RUNS` it runs each task at once.
const SBATCH: &str = r#"
    [ "$1" = --version ] && exit
    touch ../submitted
    job=$(($(wc -l <../submitted) + 1))
    [ "$job" -gt "${ROOM:-99}" ] && exit 1
    printf '%s\n' "$*" >>../submitted
    tasks=1
    while [ "${1#-}" != "$1" ]; do
        case $1 in --array=*) range=${1#*=} && tasks=$(seq "${range%-*}" "${range#*-}" 2>/dev/null) ;; esac
        shift
    done
    [ -z "$RUNS" ] || for task in $tasks; do
        SLURM_ARRAY_JOB_ID=$job SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_ON_NODE=1 SLURMD_NODENAME=node7 \
            bash "$@" >result.txt
    done
    echo "$job;cluster""#;

fn cluster() -> Folder {
    let folder = Folder::new();
    folder.script("sbatch", SBATCH);
    folder.script("scontrol", r#"echo "$*" >>../controlled"#);
    folder
}

/// Runs a command, and returns it with the jobs that it submitted.
fn submit(folder: &Folder, line: &str, (name, value): (&str, &str)) -> (Run, Vec<String>) {
    folder.write("submitted", "");
    let path = format!("{}:{}", folder.as_ref().display(), std::env::var("PATH").unwrap());
    let run = folder.command(line).env("PATH", path).env(name, value).output().unwrap().into();
    (run, folder.text("submitted").lines().map(|it| it.replace("--parsable ", "")).collect())
}

#[test]
fn the_scripts_run_every_unfinished_shard_and_keep_options_as_text() {
    let (folder, option) = (cluster(), "--comment=$(exit) `x` @N@");
    let line = format!("slurm 14 --shards 3 --dir 'a b' --submit -- '{option}'");
    let (run, jobs) = submit(&folder, &line, ("RUNS", "yes"));
    assert_eq!(run.code, 0, "{}", run.stderr);
    assert!(folder.text("a b/result.txt").contains("14-Queens has 365,596 solutions.\n"));
    assert!(folder.text("a b/report.html").contains("365,596"));
    assert_eq!(jobs[0], format!("{option} --array=1-3 count.sbatch 0"));

    std::fs::remove_file(folder.path("a b/queens-14-2-of-3.journal")).unwrap();
    assert!(submit(&folder, &line, ("RUNS", "yes")).1[0].ends_with("--array=2 count.sbatch 0"));
    assert_eq!(submit(&folder, &line, ("RUNS", "yes")).1, [format!("{option} merge.sbatch")]);
    folder.assert_refused("slurm 14 --shards 4 --dir 'a b'", "a b/submit.sh", "there already");
}

#[test]
fn a_throttle_holds_for_all_the_tasks_and_no_option_of_theirs_reaches_the_merge() {
    let line = "slurm 26 --shards 1200 --submit -- -a 5-9,990-1200%20 --output=%a.out -e x --quiet -pshort";
    let (run, jobs) = submit(&cluster(), line, ("RUNS", ""));
    assert!(
        run.stdout.contains("shards 5-9,990-1200 as job 1,2. The merge is job 3."),
        "{}",
        run.stderr
    );
    let expected = [
        "--output=%a.out -e x -pshort --array=5-9,990-1000%20 count.sbatch 0",
        "--output=%a.out -e x -pshort --dependency=afterany:1 --array=1-200%20 count.sbatch 1000",
        "-pshort --dependency=afterany:1:2 merge.sbatch",
    ];
    assert_eq!(jobs, expected);
    crate::assert_refused("slurm 26 --shards 200 -- --array=0-199", "from 1 to 200");
}

#[test]
fn a_submission_that_is_accepted_in_part_says_which_shards_are_queued() {
    let (run, jobs) = submit(&cluster(), "slurm 26 --shards 3500 --submit", ("ROOM", "2"));
    assert!(run.code == 2 && jobs.len() == 2);
    for part in ["Submitted shards 1-2000 as job 1,2.", "submit.sh 2001-3500"] {
        assert!(run.stderr.contains(part), "{}", run.stderr);
    }
}

#[test]
fn a_second_submission_waits_for_the_tasks_that_are_queued_and_does_not_repeat_them() {
    let folder = cluster();
    let line = "slurm 26 --shards 9 --submit -- --dep=afterok:77 --arr";
    let (_, jobs) = submit(&folder, &format!("{line}=2-5%3"), ("RUNS", ""));
    assert_eq!(jobs[0], "--dependency=afterok:77 --array=2-5%3 count.sbatch 0");
    folder.script("squeue", "seq 3 5");
    let (_, jobs) = submit(&folder, &format!("{line}=%3"), ("RUNS", ""));
    let expected = [
        "--dependency=afterany:1 --array=1-2,6-9%3 count.sbatch 0",
        "--dependency=afterany:1:1 merge.sbatch",
    ];
    assert_eq!(jobs, expected);
    crate::assert_refused("slurm 26 --shards 2 -- --chdir=/", "do not work with");
}

#[test]
fn the_journals_of_a_folder_decide_the_plan_and_a_damaged_one_stops_a_submission() {
    let (folder, journal) = (cluster(), "queens-14/queens-14-2-of-3.journal");
    std::fs::create_dir(folder.path("queens-14")).unwrap();
    assert_eq!(
        folder.run(&format!("count 14 --plan 1 --shard 2/3 --checkpoint {journal}")).code,
        0
    );
    assert_eq!(folder.run("slurm 14 --shards 3 --plan 2").code, 2);
    assert_eq!(
        submit(&folder, "slurm 14 --shards 3 --submit -- --array=1-1", ("RUNS", "yes")).0.code,
        0
    );
    assert_eq!(submit(&folder, "slurm 14 --shards 3 --submit", ("RUNS", "yes")).0.code, 0);
    assert!(folder.text("queens-14/result.txt").contains("365,596 solutions"));

    let mut bytes = std::fs::read(folder.path(journal)).unwrap();
    bytes[100] ^= 1;
    folder.write(journal, bytes);
    let (run, jobs) = submit(&folder, "slurm 14 --shards 3 --submit", ("RUNS", "yes"));
    assert!(run.code == 2 && jobs.is_empty() && run.stderr.contains("--repair"), "{}", run.stderr);
}

#[test]
fn a_task_leaves_a_faulty_node_but_gives_up_on_a_faulty_journal() {
    let folder = cluster();
    let lacking = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    let line = format!("slurm 12 --shards 1 --backend {lacking} --submit");
    for _ in 0..6 {
        assert_eq!(submit(&folder, &line, ("RUNS", "yes")).0.code, 0);
    }
    assert_eq!(
        folder.text("controlled"),
        "requeue 1_1\nupdate JobId=1_1 ExcNodeList=node7\n".repeat(4)
    );

    folder.write("controlled", "");
    std::fs::create_dir(folder.path("queens-10")).unwrap();
    folder.write("queens-10/queens-10-1-of-1.journal", "notes");
    assert_eq!(submit(&folder, "slurm 10 --shards 1 --submit", ("RUNS", "yes")).0.code, 0);
    assert_eq!(folder.text("controlled"), "");
}
