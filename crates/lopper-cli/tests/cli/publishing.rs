//! What lets others trust a total: the published values, parts that can be repeated, and the report.

use crate::Folder;

fn counted(n: u32) -> Folder {
    let folder = Folder::new();
    assert_eq!(folder.json(&format!("count {n} --checkpoint j"))["published"], "agrees");
    folder
}

#[test]
fn a_record_that_is_wrong_by_eight_makes_every_command_fail() {
    let folder = counted(14);
    folder.tamper("j", "wrong", 3, 8);
    for line in [
        "merge wrong",
        "merge wrong --unique",
        "count 14 --checkpoint wrong",
        "audit wrong --sample 1",
    ] {
        let run = folder.run(line);
        assert!(
            run.code == 1 && run.stdout.contains("differs from OEIS A000170, which has 365,596"),
            "{line}"
        );
        assert_eq!(folder.json(line)["published"], "differs");
    }
    assert_eq!(folder.json("merge j --unique")["published"], "agrees");
}

#[test]
fn every_subtotal_can_be_repeated_and_audited_by_itself() {
    let folder = counted(14);
    assert_eq!(folder.run("merge j --csv records.csv --by record").code, 0);
    folder.tamper("j", "wrong", 3, 8);
    let mut total = 0;
    for row in folder.text("records.csv").lines().skip(1) {
        let [_, plan, record, first, last, boards] = Vec::from_iter(row.split(','))[..] else {
            panic!("{row}")
        };
        let repeated = folder.json(&format!("count 14 --plan {plan} --tiles {first}-{last}"));
        assert!(repeated["partial"] == boards && repeated.get("count").is_none());
        for choice in [format!("--record {record}"), format!("--tiles {last}")] {
            let audit = folder.json(&format!("audit wrong {choice}"));
            assert_eq!(audit["status"], if record == "3" { "mismatch" } else { "passed" });
            assert!(audit["checked"] == 1 && audit["recomputed"][0]["boards"] == boards);
        }
        total += boards.parse::<u64>().unwrap();
    }
    assert_eq!(total, 365_596);
    folder.assert_refused("audit j --record 0", "j", "there is no record 0");
    folder.assert_refused("audit j --tiles 9000-9001", "j", "none of the tiles");
    folder.assert_refused("count 14 --tiles 0-9000", "j", "tiles, which are numbered from 0");
    folder.assert_refused("count 14 --tiles 5-4", "j", "expected a tile");
    folder.assert_refused("audit j --tiles 2,3", "j", "expected a tile");
}

#[test]
fn a_report_says_what_counted_the_total_and_its_commands_give_its_subtotals() {
    let folder = Folder::new();
    for (shard, backend) in [(1, "portable --threads 3"), (2, "auto --threads 1")] {
        let line = format!("count 16 --shard {shard}/2 --checkpoint {shard} --backend {backend}");
        assert_eq!(folder.run(&line).code, 0);
    }
    assert_eq!(folder.run("merge 1 2 1 --report r.md").code, 0);
    let report = folder.text("r.md");
    for part in [
        "# 16-Queens has 14,772,512 solutions",
        "agrees with OEIS",
        "plan 2",
        "| portable |",
        "all agree",
    ] {
        assert!(report.contains(part), "{part}: {report}");
    }
    assert!(!report.contains("****"), "{report}");
    let rows = |part: &'static str| {
        let rows = report.lines().filter(move |line| line.starts_with('|') && line.contains(part));
        rows.map(|row| Vec::from_iter(row.split('|').map(|it| it.trim().replace([',', '\\'], ""))))
    };
    let mut total = 0;
    for row in rows("lopper count") {
        assert_eq!(folder.json(&row[5]["lopper ".len()..])["partial"], row[4]);
        total += row[4].parse::<u64>().unwrap();
    }
    assert_eq!(total, 14_772_512);
    let tiles: u64 =
        rows(env!("CARGO_PKG_VERSION")).map(|row| row[6].parse::<u64>().unwrap()).sum();
    assert!(rows("lopper count").next_back().unwrap()[5].ends_with(&format!("-{}", tiles - 1)));
}

#[test]
fn a_saved_audit_is_compared_with_the_journals_of_the_report() {
    let folder = counted(12);
    folder.write("<a>.json", folder.run("audit j --sample all --json").stdout);
    assert_eq!(folder.run("merge j --report r.html --audit '<a>.json'").code, 0);
    let page = folder.text("r.html");
    assert!(
        page.contains("<td>&lt;a&gt;.json</td>") && page.contains("with 100% of the boards"),
        "{page}"
    );

    folder.write("one.json", folder.run("audit j --record 2 --json").stdout);
    assert_eq!(folder.run("merge j --unique --report r.html --audit one.json").code, 0);
    for part in ["<td>tiles 2-3</td>", "is a multiple of 8", "the total is 1787."] {
        assert!(folder.text("r.html").contains(part), "{part}");
    }

    folder.tamper("j", "wrong", 2, 8);
    assert_eq!(folder.run("merge wrong --report r.html --audit '<a>.json'").code, 1);
    let page = folder.text("r.html");
    assert!(
        page.contains("fails its checks") && page.contains("these tiles differ: 2-3"),
        "{page}"
    );

    assert_eq!(folder.run("count 12 --plan 1 --checkpoint old").code, 0);
    folder.assert_refused("merge old --report r.html --audit '<a>.json'", "r.html", "in plan 2");
}
