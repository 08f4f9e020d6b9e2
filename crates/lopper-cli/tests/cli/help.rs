//! The help: its examples run, and it lists the flags that a command takes.

use crate::{Folder, Run, command, lopper};
use lopper_catalog::PROBLEMS;

/// The commands that take a problem. The empty one solves it.
const VERBS: [&str; 7] = ["", "trace", "tree", "check", "compare", "estimate", "video"];

fn help(line: &str) -> String {
    let run = Run::from(command(&format!("{line} --help")).env("COLUMNS", "100").output().unwrap());
    assert_eq!((run.code, run.stderr.as_str()), (0, ""), "{line}");
    run.stdout
}

/// The commands that a help shows before its usage, without the word `lopper`.
fn examples(help: &str) -> Vec<&str> {
    let (before, _) = help.split_once("Usage:").unwrap();
    let lines = Vec::from_iter(before.lines().filter_map(|line| line.strip_prefix("  lopper ")));
    assert!(!lines.is_empty(), "{help}");
    lines
}

/// A folder with the files that a solver's help shows.
fn files_of(help: &str) -> Folder {
    let folder = Folder::new();
    for paragraph in help.split("\n\n").filter_map(|it| it.strip_prefix("The file ")) {
        let (name, contents) = paragraph.split_once(" holds:\n  ").unwrap();
        folder.write(name, contents.replace("\n  ", "\n") + "\n");
    }
    folder
}

fn lists(help: &str, flag: &str) -> bool {
    let is_the_flag = |line: &str| line.split_whitespace().next() == Some(flag);
    let indented = |line| str::strip_prefix(line, "      ").filter(|it| it.starts_with('-'));
    help.lines().filter_map(indented).any(is_the_flag)
}

#[test]
fn every_example_runs() {
    for spec in PROBLEMS {
        let folder = files_of(&help(spec.name));
        for verb in VERBS {
            for line in examples(&help(&format!("{verb} {}", spec.name))) {
                let (line, file) = line.split_once(" > ").unwrap_or((line, "printed"));
                let run = Run::from(folder.command(line).env("PATH", "").output().unwrap());
                folder.write(file, &run.stdout);
                // A video has recorded its search by the time that it looks for ffmpeg.
                let lacks_only_ffmpeg = verb == "video" && run.stderr.contains("needs ffmpeg");
                assert!(run.code == 0 || lacks_only_ffmpeg, "{line}: {}{}", run.stdout, run.stderr);
            }
        }
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn the_examples_of_videos_run() {
    for spec in PROBLEMS {
        let (folder, help) = (files_of(&help(spec.name)), help(&format!("video {}", spec.name)));
        let run = folder.run(&format!("{} --seconds 1 --json", examples(&help)[0]));
        assert_eq!((run.code, &run.json()["file"]), (0, &"search.mp4".into()), "{}", run.stderr);
    }
}

#[test]
fn the_overview_begins_with_learning_and_each_of_its_commands_has_an_example() {
    let overview = help("");
    let (_, groups) = overview.split_once("Learn how").unwrap();
    let (groups, _) = groups.split_once("Options:").unwrap();
    let entries = groups.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names = Vec::from_iter(entries.filter(|name| !["", "help"].contains(name)));
    assert_eq!(names[0], "learn");
    assert!(PROBLEMS.iter().all(|spec| names.contains(&spec.name)));
    for name in names.into_iter().chain(["video lesson"]) {
        let is_its_own = |line: &&str| line.starts_with(name) && !line.contains("{problem}");
        assert!(examples(&help(name)).iter().any(is_its_own), "{name}");
    }
}

#[test]
fn a_flag_is_listed_just_where_it_works() {
    for spec in PROBLEMS {
        let folder = files_of(&help(spec.name));
        for verb in ["", "tree"] {
            let help = help(&format!("{verb} {}", spec.name));
            let works =
                |flags: &str| folder.run(&format!("{} {flags}", examples(&help)[0])).code != 2;
            // The value that the help lists last under a flag.
            let last_value = |flag: &str| {
                let lines = help.lines().skip_while(|line| !lists(line, flag)).skip(1);
                let lines = lines.take_while(|line| line.starts_with("        "));
                let values = lines.filter_map(|line| Some(line.trim().split_once(": ")?.0));
                values.filter(|value| !value.contains([' ', '['])).last()
            };
            for (flag, guess) in [
                ("--space", "permutations"),
                ("--test", "scan"),
                ("--heuristics", "fewest"),
                ("--order", "bfs"),
                ("--no-prune", ""),
            ] {
                let given = format!("{flag} {} --node-limit 99", last_value(flag).unwrap_or(guess));
                assert_eq!(lists(&help, flag), works(&given), "{verb} {} {given}", spec.name);
            }
            if verb == "tree" {
                assert_eq!(lists(&help, "--memoize"), works("--memoize"), "{}", spec.name);
                assert!(!lists(&help, "--threads") && !works("--threads 2"));
            } else {
                let (_, formats) = help.split_once("solution to this").unwrap_or_default();
                let formats = formats.split([' ', ',', '\n']).take_while(|it| !it.starts_with('-'));
                let formats = Vec::from_iter(formats.filter(|it| it.starts_with('.')));
                for format in [".svg", ".csv", ".puz"] {
                    let line = format!("-o out{format}");
                    assert_eq!(formats.contains(&format), works(&line), "{} {line}", spec.name);
                }
            }
        }
    }
}

#[test]
fn a_help_has_no_flag_of_another_problem_or_command() {
    for (line, present, absent) in [
        ("tree color", "--colors --encoding --ties --base", "--space --test --memoize --threads"),
        ("tree queens", "--space --test --board", "--any --seed --ties"),
        ("permutations", "--all --threads", "--encoding --heuristics --without"),
        ("check permutations", "--answer --encoding", "--heuristics"),
        ("regex", "--lines --encoding", "--order --threads --no-prune --memoize"),
        ("video regex", "--seconds --threads", "--full --lines"),
        ("video lesson", "--voice --threads --time-limit", "--all --base --node-limit --encoding"),
        ("estimate queens", "--samples --node-limit", "--threads --all --order"),
        ("count", "--json", "--encoding"),
        ("completions", "", "--json --encoding"),
    ] {
        let help = help(line);
        present.split_whitespace().for_each(|it| assert!(lists(&help, it), "{line}: {it}"));
        absent.split_whitespace().for_each(|it| assert!(!lists(&help, it), "{line}: {it}"));
    }
    let lines = help("tree color").lines().count();
    assert!(lines <= 62, "{lines}");
}

#[test]
fn every_way_to_ask_gives_the_same_help() {
    let usual = lopper("tree color --help").stdout;
    for line in ["help tree color", "tree colour -h", "tree --space permutations color map --help"]
    {
        assert_eq!(lopper(line).stdout, usual, "{line}");
    }
    for line in ["", "tree"] {
        let run = lopper(line);
        assert_eq!((run.code, run.stderr), (2, lopper(&format!("{line} --help")).stdout));
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_flags_and_a_problems_own_values() {
    let folder = Folder::with(&[("script", lopper("completions bash").stdout)]);
    for (typed, completed) in [
        ("lopper tim", "timetable"),
        ("lopper tree color --col", "--colors"),
        ("lopper tree queens --space p", "permutations"),
        ("lopper color --heuristics cl", "clique"),
        ("lopper word-search --wor", "--words"),
        ("lopper tree queens --a", "--all"),
    ] {
        let script = format!(
            "source ./script; COMP_WORDS=({typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); \
             _lopper lopper ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD - 1]}}; \
             echo ${{COMPREPLY[@]}}"
        );
        let mut bash = std::process::Command::new("bash");
        let run = Run::from(bash.args(["-c", &script]).current_dir(&folder).output().unwrap());
        assert_eq!(run.stdout.trim(), completed, "{typed}: {}", run.stderr);
    }
    for shell in ["zsh", "fish", "powershell", "elvish"] {
        assert!(lopper(&format!("completions {shell}")).stdout.contains("memory-limit"), "{shell}");
    }
}
