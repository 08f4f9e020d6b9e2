//! What holds of every file that is read or written.

use crate::{Folder, LOPPER, Run, assert_refused, command, lopper};
use std::fs;
use std::process::Command;

const MAP: &str = "WA NT\nWA SA\nNT SA\n";

#[test]
fn every_command_says_how_it_read_its_file() {
    let here = Folder::with(&[("map", MAP), ("answer", "WA: 1, NT: 2, SA: 3")]);
    let how = "3 vertices and 3 edges, from a list of edges";
    for verb in ["", "trace", "tree", "estimate", "compare", "check --answer answer"] {
        let line = format!("{verb} color map --colors 3");
        assert!(here.run(&line).stdout.starts_with(&format!("Read {how}.\n")), "{line}");
        let json = here.run(&format!("{line} --json")).json();
        assert!(json["read"].as_str().unwrap().starts_with(how), "{line}: {json}");
        assert_eq!(json["names"], serde_json::json!(["WA", "NT", "SA"]));
    }
    assert!(here.run("hamilton map").stdout.contains("WA → NT → SA → WA"));
}

#[test]
fn bytes_that_are_not_utf8_matter_only_in_a_name() {
    let here = Folder::with(&[
        ("comment", &b"# caf\xe9\nA B\n"[..]),
        ("name", b"A B\nM\xfcller M\xf6ller\n"),
    ]);
    assert_eq!(here.run("color comment").code, 0);
    let refused = here.run("color name");
    assert!(
        refused.code == 2
            && refused.stderr.contains("line 2")
            && refused.stderr.contains("--encoding NAME")
    );
    for name in ["windows-1252", "cp1252", "latin-1"] {
        let json = here.run(&format!("color name --json --encoding {name}")).json();
        assert_eq!(json["names"], serde_json::json!(["A", "B", "Müller", "Möller"]));
    }
    assert_refused("queens 4 --encoding latin1", "none is given");
    assert_refused("count 4 --encoding latin1", "none is given");
    assert_refused("color - --encoding klingon", "expected a name");
}

#[test]
fn a_compressed_file_is_refused_by_name() {
    let here = Folder::with(&[("a.gz", b"\x1f\x8b\x08\0\0\0\0\0\0\x03\x4b\xe4\x02\0")]);
    for line in ["color a.gz", "sudoku a.gz", "regex a --lines a.gz", "regex a --text-file a.gz"] {
        let run = here.run(line);
        assert!(
            run.code == 2 && run.stderr.contains("compressed with gzip"),
            "{line}: {}",
            run.stderr
        );
    }
}

#[cfg(unix)]
#[test]
fn an_input_is_never_replaced() {
    let here = Folder::with(&[("map.txt", MAP.as_bytes()), ("map.svg", MAP.as_bytes())]);
    std::os::unix::fs::symlink("map.txt", here.path("link.txt")).unwrap();
    for line in [
        "color map.svg -o map.svg",
        "tree color map.txt -o ./map.txt",
        "trace color map.txt -o link.txt",
    ] {
        let run = here.run(line);
        assert!(run.code == 2 && run.stderr.contains("one of this command's inputs"), "{line}");
    }
    let mut piped = command("tree color - -o map.txt");
    piped.current_dir(&here).stdin(fs::File::open(here.path("map.txt")).unwrap());
    assert_eq!(Run::from(piped.output().unwrap()).code, 2);
    assert!(
        ["map.txt", "map.svg"].iter().all(|it| fs::read(here.path(it)).unwrap() == MAP.as_bytes())
    );
}

#[test]
fn a_missing_folder_is_reported_before_the_search() {
    // This search would never end.
    assert_refused("queens 200 --heuristics none -o nowhere/at/all.svg", "there is no folder");
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_file() {
    let here = Folder::with(&[("tree.svg", b"old")]);
    let mut shell = Command::new("sh");
    shell
        .args(["-c", "ulimit -f 1; exec \"$0\" tree queens 6 -o tree.svg", LOPPER])
        .current_dir(&here);
    let run = Run::from(shell.output().unwrap());
    assert!(run.code == 2 && run.stderr.contains("cannot write tree.svg"), "{}", run.stderr);
    assert_eq!(fs::read(here.path("tree.svg")).unwrap(), b"old");
    assert_eq!(here.names(), ["tree.svg"]);
}

#[test]
fn a_closed_pipe_changes_neither_the_exit_code_nor_the_files() {
    let here = Folder::with(&[("map", MAP.as_bytes())]);
    for (line, code) in [
        ("color map -o a.svg", 0),
        ("color map --colors 2", 1),
        ("queens 30 --count --node-limit 1", 3),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(
            Run::from(command(line).current_dir(&here).stdout(writer).output().unwrap()).code,
            code
        );
    }
    assert!(fs::read_to_string(here.path("a.svg")).unwrap().contains(">NT<"));
    assert_eq!(here.run("color map --colors 2 -o b.svg").stderr, "b.svg was not written.\n");
}

#[test]
fn a_page_holds_no_comment_and_no_unused_column() {
    let here = Folder::with(&[
        ("color", &b"# Quilla\nfrom,to,note\nA,B,Quilla\n"[..]),
        ("tsp", b"name,x,y,phone\nA,0,0,Quilla\nB,1,1,Quilla\nC,5,0,\n"),
        ("knapsack", b"Quilla's bag\ncapacity,4\nitem,weight,value,owner\na,1,2,Quilla\n"),
    ]);
    for problem in ["color", "tsp", "knapsack"] {
        assert_eq!(here.run(&format!("tree {problem} {problem} -o page.html")).code, 0);
        let page = fs::read_to_string(here.path("page.html")).unwrap();
        assert!(page.contains(&format!("\"problem\":\"{problem}\"")) && !page.contains("Quilla"));
    }
}

#[test]
fn an_infinite_bound_is_left_out_of_the_json() {
    let json = Folder::with(&[("m", b"0 2\ninf 0\n")]).run("tsp m --node-limit 0 --json").json();
    assert_eq!((json["status"].as_str(), json.get("bound")), (Some("stopped"), None));
}

#[test]
fn amounts_of_money_are_summed_and_marked_exactly() {
    let sum = "subset-sum --target 10.25 {0.1, -2, 12.25, 7}";
    assert!(lopper(sum).stdout.starts_with("items {2, 3}: -2 + 12.25 = 10.25\n"));
    for (answer, code) in [("12.25 + -2 = 10.25", 0), ("2 and 3", 0), ("0.10, 7", 1)] {
        assert_eq!(
            Folder::with(&[("a", answer.as_bytes())]).run(&format!("check {sum} --answer a")).code,
            code,
            "{answer}"
        );
    }
}
