//! What a version of the format promises, and what keeps a journal small.

use super::format::{SIZE, VERSION};
use super::{Header, Journal, Journals};
use crate::blocks::Blocks;
use crate::ledger::{Entry, Ledger};
use crate::plan::Plan;
use crate::{MAX_N, Shard, plain, samples};
use fastrand::Rng;
use std::fs;
use std::path::Path;

/// If this fails, the subtotals in stored journals have changed their meaning. Make a new plan instead.
#[test]
fn the_numbering_keys_and_weights_of_each_plan_never_change() {
    assert_eq!([1, 2].map(fingerprint), [946_138_907, 2_633_391_939]);
}

fn fingerprint(plan: u8) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    let mut feed = |numbers: &[u64]| numbers.iter().for_each(|it| hasher.update(&it.to_le_bytes()));
    for plan in (0..=MAX_N).map(|n| Plan::new(n, plan)) {
        let blocks = Blocks::new(&plan);
        feed(&[plan.tile_count(), blocks.count]);
        for shape in &plan.shapes {
            shape.evens.iter().chain(&shape.odds).for_each(|lines| feed(&[lines.set.into()]));
        }
        for block in (0..blocks.count).step_by(blocks.count as usize / 500 + 1) {
            let tiles = blocks.tiles(block);
            let tile = plan.tile(tiles.end - 1);
            feed(&[tiles.start, tile.ro as u64, Shard::with_block(block, 77).number().into()]);
            for (&re, ce) in tile.re.iter().flat_map(|re| [re; 2].into_iter().zip([0, *re])) {
                let (weights, columns) = (tile.shape.weights(tile.unit(re, ce)), tile.ce_for(re));
                let limits = [tile.shape.first_tied(re), tile.shape.odd_limit(re)];
                feed(&[re, columns.start, columns.end, limits[0], limits[1]].map(|it| it as u64));
                feed(&[weights.lesser.into(), weights.tied.into()]);
                feed(Some(tile.ro_for(re) as u64).filter(|_| plan.slides()).as_slice());
            }
        }
    }
    hasher.finalize()
}

#[test]
fn the_plain_search_agrees_with_the_kernels_on_boards_too_large_to_finish() {
    let (stop, mut random) = (false.into(), Rng::with_seed(3));
    let machine = crate::Backend::Auto.open().unwrap();
    for plan in [(21, 1), (22, 1), (24, 2), (25, 2), (26, 2)].map(|(n, plan)| Plan::new(n, plan)) {
        let worker = &mut machine.workers(&plan, 1, &stop).unwrap()[0];
        for tile in samples::one_of_each_shape(&plan, 2, &mut random) {
            let units = tile.ce.clone().map(|ce| tile.unit(tile.re[0], ce));
            let expected: u128 =
                units.map(|unit| plain::boards(tile.shape, unit, &stop).unwrap()).sum();
            assert_eq!(worker.count(&[tile], &mut |_| ()).unwrap(), Some(vec![expected]));
        }
    }
}

#[test]
fn the_journals_of_any_count_stay_under_200_megabytes() {
    for (n, plan) in (0..=MAX_N).flat_map(|n| [(n, 1), (n, 2)]) {
        let records = Blocks::new(&Plan::new(n, plan)).count * 5 / 4;
        let headers_and_slack = 10_000 * 120;
        assert!((records + headers_and_slack) * (SIZE as u64) < 200_000_000, "n = {n}");
    }
}

#[test]
fn records_of_a_part_of_a_block_give_way_to_later_ones() {
    let folder = tempfile::tempdir().unwrap();
    let (path, blocks) = (folder.path().join("30"), Blocks::new(&Plan::new(30, 1)));
    for tile in 0..20 {
        let mut ledger = Ledger::new(blocks.clone());
        let header = Header::new(30, 1, Shard::WHOLE);
        let mut journal = Journal::open(&path, header, &mut ledger, false).unwrap();
        assert_eq!(ledger.boards(), 7 * u128::from(tile));
        journal.note(ledger.add(Entry { tiles: tile..tile + 1, boards: 7 }).unwrap());
        journal.close(&ledger).unwrap();
        assert_eq!(path.metadata().unwrap().len(), 2 * SIZE as u64);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

const HEADER: Header = Header { version: VERSION, n: 20, plan: 2, shard: Shard::WHOLE };

/// Runs a count that finishes one tile before `meddle` has its way, and one after.
fn meddled_with(path: &Path, meddle: impl FnOnce()) -> Result<crate::Repairs, crate::Error> {
    let mut ledger = Ledger::new(Blocks::new(&Plan::new(HEADER.n, HEADER.plan)));
    let mut journal = Journal::open(path, HEADER, &mut ledger, false).unwrap();
    journal.note(ledger.add(Entry { tiles: 0..2, boards: 5 }).unwrap());
    journal.save(&ledger).unwrap();
    meddle();
    journal.note(ledger.add(Entry { tiles: 2..4, boards: 7 }).unwrap());
    journal.save(&ledger)?;
    journal.close(&ledger)
}

fn boards_in(path: &Path) -> u128 {
    Journals::read(&[path]).unwrap().ledger.boards()
}

#[test]
fn a_journal_that_is_gone_is_written_again() {
    let ways: [fn(&Path); 4] = [
        |path| fs::remove_file(path).unwrap(),
        |path| fs::rename(path, path.with_extension("old")).unwrap(),
        |path| fs::write(path, "").unwrap(),
        |path| fs::remove_dir_all(path.parent().unwrap()).unwrap(),
    ];
    for way in ways {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("20.journal");
        assert_eq!(meddled_with(&path, || way(&path)).unwrap().restored, 1);
        assert_eq!(boards_in(&path), 12);
    }
}

#[cfg(unix)]
#[test]
fn either_end_of_a_link_may_be_what_is_gone() {
    for gone in ["link", "file"] {
        let folder = tempfile::tempdir().unwrap();
        let [link, gone] = ["link", gone].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink("file", &link).unwrap();
        assert_eq!(meddled_with(&link, || fs::remove_file(gone).unwrap()).unwrap().restored, 1);
        assert_eq!(boards_in(&link), 12);
    }
}

#[test]
fn a_file_that_takes_its_place_is_left_alone_and_the_work_is_rescued() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("20.journal");
    // The second is as long as the journal, and is written over it.
    for (number, notes, is_new) in [(1, "notes".into(), true), (2, "n".repeat(64), false)] {
        let error = meddled_with(&path, || {
            is_new.then(|| fs::remove_file(&path).unwrap());
            fs::write(&path, &notes).unwrap();
        });
        let spare = format!("20-rescued-{number}.journal");
        assert!(error.unwrap_err().to_string().contains(&spare));
        assert_eq!(fs::read(&path).unwrap(), notes.as_bytes());
        assert_eq!(boards_in(&folder.path().join(spare)), 12);
        fs::remove_file(&path).unwrap();
    }
}

#[test]
fn any_ledger_reads_back_and_damage_never_adds_work() {
    let (blocks, mut random) = (Blocks::new(&Plan::new(HEADER.n, HEADER.plan)), Rng::with_seed(4));
    for _ in 0..200 {
        let mut ledger = Ledger::new(blocks.clone());
        for block in (0..40).filter(|_| random.bool()).collect::<Vec<_>>() {
            ledger
                .add(Entry { tiles: blocks.tiles(block), boards: random.u128(..1 << 80) })
                .unwrap();
        }
        let mut bytes = HEADER.file(&ledger);
        assert!(Journals::parse("j", &bytes[..]).unwrap().ledger.entries().eq(ledger.entries()));

        let place = random.usize(..bytes.len());
        match random.u8(..3) {
            0 => bytes.truncate(place),
            1 => bytes.insert(place, random.u8(..)),
            _ => bytes[place] ^= random.u8(1..),
        }
        if let Ok(damaged) = Journals::parse("j", &bytes[..]) {
            assert!(damaged.ledger.entries().all(|entry| ledger.entries().any(|it| it == entry)));
        }
    }
}
