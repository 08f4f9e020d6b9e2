//! What a constructor of crosswords asks for: layered lists, the best fill, candidates, refills and formats.

use crate::support::*;
use serde_json::{Value, json};

fn fill(grid: &str, lists: &[&str], flags: &str) -> Run {
    let folder = Folder::with(&[("grid.txt", grid)]);
    let names = ["a.txt", "b.txt", "c.txt"];
    names.iter().zip(lists).for_each(|(name, list)| folder.write(name, list));
    folder.run(&format!("crossword grid.txt --words a.txt --json {flags}"))
}

fn texts(list: &Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|it| it[key].as_str().unwrap().into()).collect()
}

#[test]
fn an_earlier_list_sets_the_score_and_a_banned_word_is_never_used() {
    let lists = ["cat;10\ncow;40", "cat;90\ncot;30\ncub;20", "COW"];
    let word =
        |flags| fill("C..", &lists, &format!("--words b.txt {flags}")).json()["entries"][0].clone();
    assert_eq!(word(""), json!({ "slot": "1 across", "word": "COW", "score": 40 }));
    assert_eq!(word("--banned c.txt")["word"], "COT");
    assert_eq!(fill("C..", &lists, "--words b.txt --min-score 50").code, 1);
    let faulty = fill("C..", &["cat", "cot;60\ncub;6o\ncut;50"], "--words b.txt");
    assert!(faulty.code == 2 && faulty.stderr.contains("b.txt: line 2"), "{}", faulty.stderr);
}

#[test]
fn a_scored_fill_can_be_checked_and_an_unlisted_entry_is_no_candidate() {
    let folder = Folder::with(&[
        ("grid.txt", "...\n###\n..."),
        ("words.txt", "cat;60\ndog;50"),
        ("full.txt", "PIG\n###\nDOG"),
    ]);
    folder.write("answer.txt", folder.run("crossword grid.txt --words words.txt").stdout);
    assert_eq!(
        folder.run("check crossword grid.txt --words words.txt --answer answer.txt").code,
        0
    );
    let ranked = folder.run("crossword full.txt --words words.txt --candidates 1a --json").json();
    assert_eq!(texts(&ranked["candidates"], "word"), ["CAT"]);
}

#[test]
fn no_two_entries_are_too_alike() {
    for (short, long, flags, code) in [
        ("EAST", "EASTS", "", 1),
        ("BAKE", "BAKING", "", 1),
        ("RUN", "RUNNER", "", 1),
        ("TRY", "TRIES", "", 1),
        ("EAST", "EASTS", "--endings none", 0),
        ("BE", "BED", "", 0),
        ("ARE", "AREA", "", 0),
        ("HUND", "HUNDEN", "--endings e,en", 1),
        ("STAR", "TARGET", "--max-shared 2", 1),
        ("STAR", "TARGET", "--max-shared 3", 0),
    ] {
        for first in [short.into(), ".".repeat(short.len())] {
            let grid = format!("{first:#<7}\n#######\n{:#<7}", ".".repeat(long.len()));
            for model in ["", "--heuristics none"] {
                let run = fill(&grid, &[&format!("{short}\n{long}")], &format!("{flags} {model}"));
                assert_eq!(run.code, code, "{first} {long} {flags} {model}: {}", run.stderr);
            }
        }
    }
}

/// Every fill of a square of 3 × 3 as its rows and then its columns, with its total score.
fn every_fill(words: &[(String, u32)]) -> Vec<(Vec<String>, u32)> {
    let score = |word: &String| words.iter().find(|it| it.0 == *word).map(|it| it.1);
    let one = |code: usize| {
        let rows = [0, 1, 2].map(|row| words[code / words.len().pow(row) % words.len()].0.clone());
        let columns = [0, 1, 2].map(|at| String::from_iter(rows.iter().map(|it| &it[at..=at])));
        let all = [rows, columns].concat();
        let total = all.iter().map(score).sum::<Option<u32>>()?;
        (0..6).all(|at| !all[..at].contains(&all[at])).then_some((all, total))
    };
    (0..words.len().pow(3)).filter_map(one).collect()
}

#[test]
fn the_best_fill_and_the_candidates_agree_with_trying_everything() {
    for seed in 0..8 {
        let mut random = fastrand::Rng::with_seed(seed);
        let spelt = |code: usize| {
            String::from_iter([16, 4, 1].map(|it| ['A', 'B', 'C', 'D'][code / it % 4]))
        };
        let words = Vec::from_iter(
            (0..64).map(|it| (spelt(it), random.u32(1..250))).filter(|it| it.1 < 100),
        );
        let list = String::from_iter(words.iter().map(|(word, score)| format!("{word};{score}\n")));
        let (all, grid) = (every_fill(&words), "...\n...\n...");
        let best = fill(grid, &[&list], "--best").json();
        assert_eq!(best["optimal"], true);
        let total = (6.0 * best["mean_score"].as_f64().unwrap()).round() as u32;
        assert_eq!(Some(total), all.iter().map(|it| it.1).max(), "seed {seed}");

        let ranked = fill(grid, &[&list], "--candidates 4a --top 99").json();
        let mut usable =
            Vec::from_iter(words.iter().filter(|word| all.iter().any(|it| it.0[1] == word.0)));
        let mut offered = texts(&ranked["candidates"], "word");
        let three = texts(
            &fill(grid, &[&list], "--candidates 4-Across --top 3").json()["candidates"],
            "word",
        );
        assert_eq!(three, offered[..3]);
        usable.sort_by_key(|word| offered.iter().position(|it| *it == word.0));
        assert!(usable.is_sorted_by(|a, b| a.1 >= b.1), "seed {seed}");
        offered.retain(|it| usable.iter().all(|word| word.0 != *it));
        assert_eq!(
            (offered.len(), usable.len()),
            (0, ranked["candidates"].as_array().unwrap().len())
        );
    }
}

const PUZZLE: &str = "<ACROSS PUZZLE V2>\n<TITLE>\n\tR & <D>\n<AUTHOR>\n\tA. Setter\n<COPYRIGHT>\n\t2026\n<SIZE>\n\t4x3\n\
    <GRID>\n\tSAP.\n\tOrE.\n\tWETS\n<REBUS>\n\tMARK;\n<ACROSS>\n\t\"Juice,\"\n\tRock\n\tSoaks\n<DOWN>\n\tScatter\n\tExist\n\tCat\n\
    <NOTEPAD>\n\tTwo\n\tlines\n";

#[test]
fn a_finished_puzzle_goes_through_every_format_with_no_list() {
    let folder = Folder::with(&[("one.txt", PUZZLE.replace('\n', "\r\n"))]);
    for line in
        ["one.txt -o two.puz", "two.puz -o three.ipuz", "three.ipuz --across-lite -o four.txt"]
    {
        let run = folder.run(&format!("crossword {line}"));
        assert_eq!((run.code, &*run.stderr), (0, ""), "{line}");
    }
    assert_eq!(folder.text("four.txt"), PUZZLE);
    folder.write("short.txt", PUZZLE.replace("\tRock\n", ""));
    assert!(folder.run("crossword short.txt").stderr.contains("line 17: this list has 2 clues"));
    folder.write("empty.txt", "...\n...");
    assert!(folder.run("crossword empty.txt").stderr.contains("--words"));
}

#[test]
fn a_refill_changes_crossing_entries_only_if_it_must() {
    let folder = Folder::with(&[
        ("one.txt", PUZZLE),
        ("own.txt", "bets\nsob\nweta\nwets"),
        ("few.txt", "bets\nsob"),
    ]);
    let refill = |list| {
        folder
            .run(&format!("crossword one.txt --words {list} --refill 5a --json -o new.txt"))
            .json()
    };
    assert_eq!(refill("own.txt")["solutions"][0][2], "WETA");
    assert_eq!(
        folder.text("new.txt"),
        PUZZLE.replace("WETS", "WETA").replace("Soaks", "(no clue)")
    );
    let forced = refill("few.txt");
    assert_eq!(
        (&forced["solutions"][0][2], &forced["changed"]),
        (&json!("BETS"), &json!(["1 down", "5 across"]))
    );
    assert!(folder.run("crossword one.txt --words few.txt --refill 2a").stderr.contains("no slot"));
}

#[test]
fn bars_end_entries_and_are_written_again() {
    let drawn = "+---+---+---+\n| C   A   T |\n+   +---+   +\n| O | X | U |\n+   +---+   +\n| D   I   G |\n+---+---+---+\n";
    let grid = drawn.replace(['O', 'D', 'I', 'U'], ".");
    let folder = Folder::with(&[("grid.txt", &*grid), ("words.txt", "cod\ntug\ndig\nhen")]);
    let run = folder.run("crossword grid.txt --words words.txt -o one.ipuz -o one.svg");
    assert!(run.stdout.contains(drawn) && run.stdout.contains("1 CAT  3 DIG"), "{}", run.stdout);
    assert_eq!(folder.text("one.svg").matches("stroke-width=\"5\"").count(), 4);
    assert_eq!(folder.run("crossword one.ipuz -o two.txt").stderr, "");
    assert_eq!(folder.text("two.txt"), drawn);
    assert_eq!(folder.run("check crossword grid.txt --words words.txt --answer two.txt").code, 0);
    assert!(folder.run("crossword one.ipuz -o two.puz").stderr.contains("no bars"));
}

#[test]
fn a_language_keeps_its_own_letters() {
    let word = |grid, flags| {
        fill(grid, &["ano;90\nan\u{303}o;50\nuño;10\nöré"], flags).json()["solutions"][0][0].clone()
    };
    assert_eq!(
        [word(".Ñ.", ""), word(".ñ.", "--letters ñ"), word(".R.", "--letters ÅÄÖ")],
        ["ANO", "AÑO", "ÖRE"]
    );
    assert_eq!(word("U.O", "--letters Ñ"), "UÑO");
}
