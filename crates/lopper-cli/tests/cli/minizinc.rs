//! lopper as one of MiniZinc's solvers.

use crate::{Folder, Run};
use std::process::Command;

const PAIR: &str =
    "var 1..3: x :: output_var;\nvar 1..3: y;\nconstraint int_lt(y, x);\nsolve satisfy;\n";

#[test]
fn flatzinc_is_solved_by_either_command() {
    let folder = Folder::with(&[
        ("a.fzn", PAIR),
        ("open.fzn", "var int: x :: output_var;\nsolve maximize x;"),
        ("b.fzn", &PAIR.replace("1..3: y", "0.0..1.0: y")),
        ("c.mzn", ""),
    ]);
    let run = folder.run("flatzinc -a -p 2 -r 7 -t 60000 a.fzn");
    assert_eq!((run.code, run.stdout.matches("x = ").count()), (0, 3));
    assert!(run.stdout.ends_with("----------\n==========\n"));
    assert_eq!(folder.run("constraints a.fzn --json").json()["solutions"][0]["x"], 2);
    assert_eq!(folder.run("constraints open.fzn --json").json()["optimal"], false);
    assert!(folder.run("constraints open.fzn").stdout.contains("not proved optimal"));
    for (line, cause) in [
        ("flatzinc b.fzn", "float"),
        ("constraints c.mzn", "lopper minizinc"),
        ("tree constraints a.fzn -o a.html", "player"),
    ] {
        let run = folder.run(line);
        assert!(run.code == 2 && run.stderr.contains(cause), "{line}: {}", run.stderr);
    }
}

/// MiniZinc's own decompositions, with `-G std`, are the oracle for lopper's library.
#[test]
#[ignore = "needs minizinc"]
fn minizinc_finds_the_same_solutions_with_and_without_the_library() {
    let folder = Folder::new();
    assert_eq!(folder.run("minizinc .").code, 0);
    let solutions = |flags: &[&str]| {
        let mut minizinc = Command::new("minizinc");
        minizinc.current_dir(folder.path(".")).args(["--solver", "./lopper.msc", "-a", "m.mzn"]);
        let run = Run::from(minizinc.args(flags).output().unwrap());
        assert!(
            run.stdout.ends_with("----------\n==========\n"),
            "{}\n{}",
            folder.text("m.mzn"),
            run.stderr
        );
        let mut lines =
            Vec::from_iter(run.stdout.lines().filter(|it| it.starts_with('[')).map(String::from));
        lines.sort();
        lines
    };
    for constraint in [
        "all_different(x) /\\ x[y] > y",
        "circuit(x) /\\ nvalue(y, [x[0], x[1] div 2, 1])",
        "subcircuit(x) /\\ count(x, y, 1)",
        "inverse(x, array1d(0..3, [x[1], y, x[3], x[2]]))",
        "table([y, x[0]], [| 0, 1 | 2, 3 |]) /\\ regular([it + 1 | it in x], 2, 4, [| 1, 2, 0, 1 | 2, 0, 1, 1 |], 1, {2})",
        "cumulative(x, array1d(0..3, [2, 1, y, 2]), array1d(0..3, [1, 2, 1, 1]), 2)",
        "disjunctive_strict([x[0], x[1], x[2]], [2, y, 1]) /\\ lex_less([x[3], y], [x[0], x[1]])",
        "global_cardinality(x, [0, 2], [y, 1]) /\\ (x[0] < x[1] \\/ max(x) = y + 1)",
        "[| 1, 2, 3 | 3, 0, 1 |][x[0], x[1]] = y /\\ x[2] mod 2 = abs(x[3] - y)",
    ] {
        let declared = "include \"globals.mzn\"; array[0..3] of var 0..3: x; var 0..3: y;";
        folder.write(
            "m.mzn",
            format!("{declared} constraint {constraint}; output [\"\\(x) \\(y)\\n\"];"),
        );
        assert_eq!(solutions(&[]), solutions(&["-G", "std"]), "{constraint}");
    }
}
