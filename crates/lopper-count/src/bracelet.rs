//! Bracelets: the sets of even lines that one set becomes as an even board is turned and reflected.
//!
//! Journals depend on the order of the bracelets and of their members.

use crate::lines::{Lines, Parity, bits, mirrored, turned};
use std::cmp::Reverse;
use std::ops::Range;

/// A bracelet, with its members in the order of a *walk*. Each step of the walk turns the board by
/// one line. Whenever that leaves the set on odd lines, the member is its mirror image.
#[derive(Clone, Debug)]
pub(crate) struct Bracelet {
    pub ranks: Range<usize>,
    /// The mask that the walk starts from, which may be on lines of either parity.
    pub first: u32,
}

/// Every set of some size, ranked.
#[derive(Default)]
pub(crate) struct Ranking {
    pub sets: Vec<Lines>,
    pub bracelets: Vec<Bracelet>,
    /// The ranks of each class: a bracelet, and then any other that has the complements of its members.
    pub classes: Vec<Range<usize>>,
}

/// The even lines that stand for a mask.
pub(crate) fn member(n: u32, mask: u32) -> Lines {
    let lines = Lines::of_mask(n, mask);
    if lines.parity == Parity::Even { lines } else { Lines::of_mask(n, mirrored(n, mask)) }
}

/// The first mask of a walk through a set's bracelet, and the members that it meets.
fn walk(least: Lines) -> (u32, Vec<Lines>) {
    let (n, mask) = (least.n, least.mask());
    let masks = || (0..n).map(|by| turned(n, mask, by));
    // A symmetric set meets each member twice in a whole turn, so its walk begins where it reverses.
    let reverses = |&own: &u32| mirrored(n, own) == turned(n, own, n - 1);
    // Any other begins just after one of its lines has wrapped round, which saves a search.
    let has_wrapped = |own: &u32| own >> (n - 1) == 1;
    let first = masks().find(reverses).or_else(|| masks().find(has_wrapped)).unwrap_or(mask);
    let mut members = Vec::new();
    for next in (0..n).map(|by| member(n, turned(n, first, by))) {
        if members.contains(&next) {
            break;
        }
        members.push(next);
    }
    (first, members)
}

/// The sum of the squared distances between the lines, each taken the short way round the ring.
fn ring_spread(lines: Lines) -> u32 {
    let (set, size) = (u32::from(lines.set), lines.n / 2);
    let from = |a: u32| bits(set).map(move |b| a.abs_diff(b).min(size - a.abs_diff(b)).pow(2));
    bits(set).flat_map(from).sum()
}

impl Ranking {
    /// The sets of `size` even lines, with the most evenly spread first. `n` is even.
    pub fn new(n: u32, size: usize) -> Self {
        let mut is_met = vec![false; 1 << (n / 2)];
        let mut classes = Vec::new();
        for least in Lines::all(n, Parity::Even).subsets(size) {
            let mut class = Vec::new();
            for lines in [least, least.complement()] {
                if lines.len() == size && !is_met[usize::from(lines.set)] {
                    let (first, members) = walk(lines);
                    members.iter().for_each(|member| is_met[usize::from(member.set)] = true);
                    class.push((first, members));
                }
            }
            classes.extend((!class.is_empty()).then_some((least, class)));
        }
        classes.sort_by_cached_key(|&(least, _)| Reverse(ring_spread(least)));

        let mut ranking = Self::default();
        for (_, class) in classes {
            let begin = ranking.sets.len();
            for (first, members) in class {
                let ranks = ranking.sets.len()..ranking.sets.len() + members.len();
                ranking.bracelets.push(Bracelet { ranks, first });
                ranking.sets.extend(members);
            }
            ranking.classes.push(begin..ranking.sets.len());
        }
        ranking
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_walks_meet_every_set_once_and_are_as_many_as_the_bracelets() {
        // OEIS A052307.
        for (n, size, bracelets) in [(8, 2, 2), (20, 5, 16), (22, 6, 26), (24, 6, 50), (28, 7, 133)]
        {
            let ranking = Ranking::new(n, size);
            let mut sets = ranking.sets.clone();
            sets.sort_by_key(|lines| lines.set);
            assert!(sets.into_iter().eq(Lines::all(n, Parity::Even).subsets(size)));
            assert_eq!(ranking.bracelets.len(), bracelets);
        }
    }
}
