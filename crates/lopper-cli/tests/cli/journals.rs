//! Checkpoints, shards, merges and audits.

use crate::{Folder, Run, command, signal};
use std::fs;
use std::process::Stdio;
use std::time::Duration;

/// The places of a journal's records of work, counting its header as 0.
pub fn work_records(journal: &[u8]) -> Vec<usize> {
    let records = journal.as_chunks::<32>().0;
    (1..records.len()).filter(|&place| records[place][8..12] != [0; 4]).collect()
}

impl Folder {
    pub fn json(&self, line: &str) -> serde_json::Value {
        self.run(&format!("{line} --json")).json()
    }

    /// Runs every shard, and returns the names of their journals.
    pub fn shards(&self, n: u32, of: u32) -> Vec<String> {
        self.shards_of_plan(n, of, 2)
    }

    fn shards_of_plan(&self, n: u32, of: u32, plan: u8) -> Vec<String> {
        let shard = |number| {
            let name = format!("{n}-{number}-{of}");
            let run = self.run(&format!(
                "count {n} --plan {plan} --shard {number}/{of} --checkpoint {name} --json"
            ));
            assert!(run.code == 0 && run.json()["partial"].is_string());
            assert!(run.json().get("count").is_none());
            name
        };
        (1..=of).map(shard).collect()
    }

    #[track_caller]
    pub fn assert_refused(&self, line: &str, file: &str, cause: &str) {
        let (before, run) = (self.read(file), self.run(line));
        assert!(run.code == 2 && run.stderr.contains(cause), "{line}: {}", run.stderr);
        assert_eq!((self.read(file), run.stdout), (before, String::new()));
    }

    /// Adds to the subtotal of a record, and makes its checksum good, as the manual describes it.
    pub fn tamper(&self, from: &str, to: &str, record: usize, more: u128) {
        let mut bytes = self.read(from);
        let meaning = bytes[16..20].to_vec();
        let place = work_records(&bytes)[record - 1];
        let record = &mut bytes[32 * place..][..32];
        let boards = u128::from_le_bytes(record[12..28].try_into().unwrap()) + more;
        record[12..28].copy_from_slice(&boards.to_le_bytes());
        let checksum = crc32fast::hash(&[&meaning, &record[..28]].concat());
        record[28..].copy_from_slice(&checksum.to_le_bytes());
        self.write(to, &bytes);
    }
}

#[test]
fn two_hundred_kills_end_in_exact_counts() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(6));
    let (mut kills, mut resumed) = (0, 0);
    let whole = folder.json("count 17 --checkpoint timed")["elapsed"].as_f64().unwrap();
    while kills < 200 {
        let _ = fs::remove_file(folder.path("j"));
        for attempt in 0.. {
            let backend = random.choice(["auto", "auto", "portable"]).unwrap();
            let line = format!(
                "count 17 --checkpoint j --json --backend {backend} --threads {}",
                random.u8(1..4)
            );
            let mut child =
                command(&line).current_dir(&folder).stdout(Stdio::piped()).spawn().unwrap();
            // The moments grow later, so that a slow machine gets to the end too.
            std::thread::sleep(Duration::from_secs_f64(
                whole * random.f64() * (0.4 + 0.02 * f64::from(attempt)),
            ));
            child.kill().unwrap();
            let output = child.wait_with_output().unwrap();
            if output.status.code().is_some() {
                let json = Run::from(output).json();
                assert_eq!(json["count"], "95815104");
                resumed += usize::from(json["reused"] != 0.0);
                break;
            }
            kills += 1;
        }
    }
    assert!(resumed > 0);
}

#[test]
fn a_journal_cut_at_any_byte_resumes() {
    let folder = Folder::new();
    assert_eq!(folder.json("count 9 --checkpoint j")["reused"], 0.0);
    let (whole, mut last) = (folder.read("j"), 0.0);
    for length in 0..=whole.len() {
        folder.write("cut", &whole[..length]);
        let json = folder.json("count 9 --checkpoint cut");
        let reused = json["reused"].as_f64().unwrap();
        assert_eq!(
            (&json["count"], reused > last),
            (
                &"352".into(),
                length % 32 == 0 && length > 0 && work_records(&whole).contains(&(length / 32 - 1))
            )
        );
        assert_eq!(work_records(&folder.read("cut")).len(), work_records(&whole).len());
        last = reused;
    }
    assert_eq!(last, 1.0);
    for kept in [64, 70, whole.len() - 32, whole.len() - 27, whole.len() - 3] {
        folder.write("zeros", [&whole[..kept], &[0; 100]].concat());
        assert_eq!(folder.run("merge zeros --progress").code, 3);
        assert_eq!(folder.json("count 9 --checkpoint zeros")["count"], "352");
        assert_eq!(folder.json("merge zeros")["count"], "352");
    }
}

#[test]
fn a_flipped_byte_is_detected_and_can_be_repaired() {
    let folder = Folder::new();
    assert_eq!(folder.run("count 9 --checkpoint j").code, 0);
    let whole = folder.read("j");
    for place in 0..whole.len() {
        let mut bytes = whole.clone();
        bytes[place] ^= 1 << (place % 8);
        folder.write("bad", &bytes);
        let cause = if place < 32 {
            "in its header".into()
        } else {
            format!("at byte {}", place / 32 * 32)
        };
        folder.assert_refused(["count 9 --checkpoint bad", "merge bad"][place % 2], "bad", &cause);
        if place % 9 == 0 {
            assert_eq!(folder.json("count 9 --checkpoint bad --repair")["count"], "352");
            assert_eq!(folder.json("merge bad")["count"], "352");
        }
    }
}

#[test]
fn work_that_a_journal_holds_is_not_done_again() {
    let folder = Folder::new();
    assert_eq!(folder.run("count 13 --checkpoint j").code, 0);
    folder.tamper("j", "j", 1, 8);
    let whole = folder.read("j");
    folder.write("j", &whole[..32 * work_records(&whole)[2]]);
    assert_eq!(folder.json("count 13 --checkpoint j")["count"], "73720");
}

#[test]
fn a_file_of_another_kind_or_count_is_left_as_it_was() {
    let folder = Folder::new();
    for text in ["x", "lopper is a counter\n", &"notes\n".repeat(99)] {
        folder.write("notes", text.as_bytes());
        for line in ["count 8 --checkpoint notes --repair", "merge notes", "audit notes"] {
            folder.assert_refused(line, "notes", "notes: it is not a journal");
        }
    }
    assert_eq!(folder.run("count 9 --checkpoint j").code, 0);
    folder.assert_refused(
        "count 10 --checkpoint j --repair",
        "j",
        "journal of N = 9, not of N = 10",
    );
    folder.assert_refused("count 9 --checkpoint j --shard 1/2", "j", "not of shard 1/2 of N = 9");
    folder.assert_refused("count 9 --checkpoint j --plan 1", "j", "of plan 2, not of plan 1");
    folder.assert_refused("count 9 --checkpoint .", "j", "not a regular file");
    let mut later = folder.read("j");
    later[16] = 3;
    let checksum = crc32fast::hash(&later[..28]).to_le_bytes();
    later[28..32].copy_from_slice(&checksum);
    folder.write("later", &later);
    folder.assert_refused("count 9 --checkpoint later --repair", "later", "of version 3");
    for shard in ["0/4", "5/4", "1/0", "-1/4", "4", "1/9999999"] {
        folder.assert_refused(&format!("count 9 --shard {shard}"), "j", "I from 1 to K");
    }
}

#[cfg(unix)]
#[test]
fn a_second_process_is_refused_and_sigterm_saves_a_part_of_a_block() {
    let folder = Folder::new();
    let line = "count 22 --checkpoint j --json --threads 1 --time-limit 100";
    let first = command(line).current_dir(&folder).stdout(Stdio::piped()).spawn().unwrap();
    while !fs::metadata(folder.path("j")).is_ok_and(|it| it.len() > 32) {
        std::thread::sleep(Duration::from_millis(20));
    }
    let second = folder.run(line);
    assert!(second.code == 2 && second.stderr.contains("j: another process is using it"));
    assert!(signal("TERM", first.id()));
    let stopped = Run::from(first.wait_with_output().unwrap());
    let merged = folder.run("merge j --progress --json");
    assert_eq!((stopped.code, merged.code), (3, 3));
    assert_eq!(stopped.json()["partial"], merged.json()["partial"]);
    let resumed = folder.json("count 22 --checkpoint j --time-limit 0");
    assert_eq!(stopped.json()["progress"], resumed["reused"]);
}

#[cfg(unix)]
#[test]
fn a_disk_with_no_room_gets_an_error_and_the_journal_stays_whole() {
    let folder = Folder::new();
    let within = |blocks: u32, name: &str| {
        let script = format!(r#"ulimit -f {blocks}; exec "$0" count 17 --checkpoint {name}"#);
        let mut shell = std::process::Command::new("sh");
        let run = Run::from(
            shell.args(["-c", &script, crate::LOPPER]).current_dir(&folder).output().unwrap(),
        );
        assert!(run.code == 2 && run.stderr.contains("cannot write it"), "{}", run.stderr);
    };
    within(0, "none");
    assert_eq!(folder.names().len(), 0);
    assert_eq!(folder.run("count 17 --checkpoint j").code, 0);
    let before = &folder.read("j")[..512];
    folder.write("j", before);
    within(0, "j");
    assert_eq!(folder.read("j"), before);
    within(2, "j");
    assert!(folder.read("j").starts_with(before));
    assert_eq!(folder.json("count 17 --checkpoint j")["count"], "95815104");
}

#[test]
fn shards_merge_to_the_count_with_the_same_subtotals_however_they_are_cut() {
    let folder = Folder::new();
    for (n, count, unique) in
        [(0, "1", "1"), (1, "1", "1"), (2, "0", "0"), (5, "10", "2"), (16, "14772512", "1846955")]
    {
        let [few, many] = [2, 7].map(|of| folder.shards(n, of).join(" "));
        for (files, csv) in
            [(&few, "few.csv"), (&many, "many.csv"), (&format!("{few} {many} {few}"), "all.csv")]
        {
            assert_eq!(folder.json(&format!("merge {files} --csv {csv}"))["count"], count);
            assert_eq!(folder.read(csv), folder.read("few.csv"));
        }
        assert_eq!(folder.json(&format!("merge {many} --unique"))["count"], unique);
    }
    let csv = String::from_utf8(folder.read("all.csv")).unwrap();
    let boards =
        csv.lines().skip(1).map(|row| row.rsplit(',').next().unwrap().parse::<u64>().unwrap());
    assert_eq!(boards.sum::<u64>(), 14_772_512);
}

#[test]
fn a_merge_refuses_a_gap_a_disagreement_and_another_board() {
    let folder = Folder::new();
    let all = folder.shards(15, 6).join(" ");
    folder.write("cut", &folder.read("15-6-6")[..64]);
    let some = "15-1-6 15-5-6 cut";
    folder.assert_refused(&format!("merge {some}"), "cut", "shards 2-4,6 of 6");
    let progress = folder.json(&format!("merge {some} --progress"));
    assert_eq!(progress["missing"], serde_json::json!([2, 3, 4, 6]));
    assert!(
        progress.get("count").is_none()
            && (0.2..0.6).contains(&progress["progress"].as_f64().unwrap())
    );

    folder.tamper("15-2-6", "wrong", 1, 8);
    folder.assert_refused(&format!("merge {all} wrong"), "wrong", "disagree: wrong has");
    assert_eq!(folder.run(&format!("audit {all} wrong")).code, 1);
    assert_eq!(folder.run("count 8 --checkpoint eight").code, 0);
    folder.assert_refused(&format!("merge {all} eight"), "eight", "N = 8, but 15-1-6 is of N = 15");
}

#[test]
fn an_audit_catches_any_changed_subtotal_whose_checksum_was_made_good() {
    let folder = Folder::new();
    assert_eq!(folder.run("count 12 --checkpoint j").code, 0);
    let (sound, records) =
        (folder.json("audit j --sample all"), work_records(&folder.read("j")).len());
    assert!(sound["status"] == "passed" && sound["checked"] == records && sound["share"] == 1.0);
    // OEIS A032522.
    assert_eq!(sound["congruence"], serde_json::json!({ "half_turn": "80", "holds": true }));
    assert_eq!(folder.json("audit j --sample 2")["checked"], 2);
    for record in 1..=records {
        folder.tamper("j", "wrong", record, 7 + record as u128 % 2);
        let run = folder.run("audit wrong --sample all --json");
        assert_eq!((run.code, run.json()["mismatches"].as_array().unwrap().len()), (1, 1));
        assert_eq!(run.json()["congruence"]["holds"], record % 2 == 1);
    }
    assert_eq!(folder.run("audit j --time-limit 0").code, 3);
}

/// These files must stay as they are, and open in every later release.
#[test]
fn journals_of_version_1_resume_and_merge() {
    let folder = Folder::new();
    folder.write("16", include_bytes!("../journals/v1-16-half.journal"));
    folder.write("17", include_bytes!("../journals/v1-17-shard-2-of-3.journal"));
    folder.write("27", include_bytes!("../journals/v1-27-begun.journal"));
    let resumed = folder.json("count 16 --checkpoint 16");
    assert!(resumed["count"] == "14772512" && resumed["reused"].as_f64().unwrap() > 0.3);
    assert!(resumed["plan"] == 1 && folder.read("16")[16] == 2);
    assert_eq!(folder.json("audit 16 --sample all")["status"], "passed");
    assert_eq!(folder.json("audit 17 --sample 3")["status"], "passed");
    let finished = folder.read("17");
    assert_eq!(folder.json("count 17 --shard 2/3 --checkpoint 17")["reused"], 1.0);
    assert_eq!(folder.read("17"), finished);
    folder.assert_refused("merge 17", "17", "lopper count 17 --plan 1 --shard I/3");
    let other = folder.shards(17, 2).join(" ");
    folder.assert_refused(&format!("merge 17 {other}"), "17", "of plan 2, but 17 is of plan 1");

    let mut damaged = include_bytes!("../journals/v1-16-half.journal").to_vec();
    damaged[19] = 2;
    folder.write("damaged", damaged);
    assert_eq!(folder.json("count 16 --checkpoint damaged --repair")["reused"], resumed["reused"]);

    let fresh = folder.shards_of_plan(17, 3, 1);
    assert_eq!(folder.json(&format!("merge {} 17 {}", fresh[0], fresh[2]))["count"], "95815104");
    assert_eq!(folder.json(&format!("merge 17 {}", fresh.join(" ")))["count"], "95815104");
    assert_eq!(folder.json("merge 27 --progress")["partial"], "578691548144");
}

/// These files must stay as they are, and open in every later release.
#[test]
fn journals_of_version_2_resume_and_merge() {
    let folder = Folder::new();
    folder.write("16", include_bytes!("../journals/v2-16-half.journal"));
    folder.write("17", include_bytes!("../journals/v2-17-shard-2-of-3.journal"));
    let resumed = folder.json("count 16 --checkpoint 16");
    assert!(resumed["count"] == "14772512" && resumed["reused"].as_f64().unwrap() > 0.3);
    let fresh = folder.shards(17, 3);
    let merge = format!("merge {} 17 {} --report r.md", fresh[0], fresh[2]);
    assert_eq!(folder.json(&merge)["count"], "95815104");
    assert!(folder.text("r.md").contains("| AMD EPYC |"), "{}", folder.text("r.md"));
}

#[test]
fn a_journal_with_no_work_does_not_spoil_a_merge_or_pass_an_audit() {
    let folder = Folder::with(&[("empty", "")]);
    assert_eq!(folder.run("count 14 --shard 1/2 --checkpoint none --time-limit 0").code, 3);
    let run = folder.run("merge empty none empty --progress");
    assert!(run.code == 3 && run.stdout.contains("have 0% of"), "{}", run.stdout);
    assert_eq!(run.stderr.matches("warning: empty is left out").count(), 2);
    folder.assert_refused("merge empty --progress", "empty", "none of the files holds any work");
    folder.assert_refused("audit none", "none", "nothing to audit");
    assert_eq!(folder.run("count 1 --checkpoint one").code, 0);
    folder.assert_refused("audit one", "one", "nothing to audit");
}

#[test]
fn a_failed_audit_keeps_its_exit_code_when_nobody_reads_it() {
    let folder = Folder::new();
    assert_eq!(folder.run("count 12 --checkpoint good").code, 0);
    folder.tamper("good", "bad", 1, 8);
    for line in ["audit bad --sample all", "audit bad --sample all --json", "audit good bad"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = command(line).current_dir(&folder).stdout(writer).status().unwrap();
        assert_eq!(status.code(), Some(1), "{line}");
    }
}
