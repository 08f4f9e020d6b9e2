//! What a version of the format promises, and what keeps a journal small.

use super::format::SIZE;
use super::{Header, Journal};
use crate::blocks::{Blocks, Shard};
use crate::ledger::{Entry, Ledger};
use crate::plan::Plan;
use crate::{MAX_N, plain, samples};
use fastrand::Rng;

/// If this fails, subtotals have changed their meaning, and journals need a new version.
#[test]
fn the_numbering_keys_and_weights_are_those_of_version_1() {
    let mut hasher = crc32fast::Hasher::new();
    let mut feed = |numbers: &[u64]| numbers.iter().for_each(|it| hasher.update(&it.to_le_bytes()));
    for plan in (0..=MAX_N).map(Plan::new) {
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
            }
        }
    }
    assert_eq!(hasher.finalize(), 946_138_907);
}

#[test]
fn the_plain_search_agrees_with_the_kernels_on_boards_too_large_to_finish() {
    let (stop, mut random) = (false.into(), Rng::with_seed(3));
    let machine = crate::Backend::Auto.open().unwrap();
    let worker = &mut machine.workers(1, &stop).unwrap()[0];
    for plan in [21, 22, 25, 26].map(Plan::new) {
        for tile in samples::one_of_each_shape(&plan, 2, &mut random) {
            let units = tile.ce.clone().map(|ce| tile.unit(tile.re[0], ce));
            let expected: u128 = units.map(|unit| plain::boards(tile.shape, unit)).sum();
            assert_eq!(worker.count(&[tile], &mut |_| ()).unwrap(), Some(vec![expected]));
        }
    }
}

#[test]
fn the_journals_of_any_count_stay_under_200_megabytes() {
    for n in 0..=MAX_N {
        let records = Blocks::new(&Plan::new(n)).count * 5 / 4;
        let headers_and_slack = 10_000 * 100;
        assert!((records + headers_and_slack) * (SIZE as u64) < 200_000_000, "n = {n}");
    }
}

#[test]
fn records_of_a_part_of_a_block_give_way_to_later_ones() {
    let folder = tempfile::tempdir().unwrap();
    let (path, blocks) = (folder.path().join("30"), Blocks::new(&Plan::new(30)));
    for tile in 0..20 {
        let mut ledger = Ledger::new(blocks.clone());
        let header = Header { n: 30, shard: Shard::WHOLE };
        let mut journal = Journal::open(&path, header, &mut ledger, false).unwrap();
        assert_eq!(ledger.boards(), 7 * u128::from(tile));
        journal.note(ledger.add(Entry { tiles: tile..tile + 1, boards: 7 }).unwrap());
        journal.close(&ledger).unwrap();
        assert_eq!(path.metadata().unwrap().len(), 2 * SIZE as u64);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
