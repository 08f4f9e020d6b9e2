//! Finds a tour before the search, by splicing cycles together.
//!
//! Warnsdorff's rule fails from some squares, and often on a narrow board. Here a bipartite
//! matching first gives every square its two leaps. The result is a cycle cover (a 2-factor) of the
//! board, with one path in it if the tour is open. Its pieces are then spliced into one.

use super::Knight;
use fastrand::Rng;

/// A search of a smaller board ends at once, whether or not it has a tour.
const FEWEST_SQUARES: usize = 25;

/// The number of squares that may be examined in all, which takes about a second.
const MOST_WORK: usize = 20_000_000;

/// After this many changes in a row that join no pieces, it starts again with another last square.
const MOST_IDLE_CHANGES: usize = 600;

struct Cover<'a> {
    knight: &'a Knight,
    /// For each square, the squares that the cover links it to.
    links: Vec<Vec<usize>>,
    /// The two ends of an open tour, which have only one link each.
    ends: Option<[usize; 2]>,
    random: &'a mut Rng,
}

/// Looks for a tour. It may fail to find one that exists.
pub(super) fn tour(knight: &Knight, stop: &dyn Fn() -> bool) -> Option<Vec<usize>> {
    let (squares, start) = (knight.grid.squares(), knight.start.unwrap_or(0));
    if squares < FEWEST_SQUARES || knight.why_no_tour().is_some() {
        return None;
    }
    let can_end = |&square: &usize| {
        square != start && knight.can_end(start, square) && !knight.is_inner(square)
    };
    let ends: Vec<usize> = (0..squares).filter(can_end).collect();
    let (mut random, mut rounds) = (Rng::with_seed(0), MOST_WORK / squares);
    while rounds > 0 && !stop() {
        let end = *ends.get(random.u32(..ends.len().max(1) as u32) as usize)?;
        let links = vec![Vec::with_capacity(2); squares];
        let mut cover = Cover {
            knight,
            links,
            ends: (!knight.closed).then_some([start, end]),
            random: &mut random,
        };
        rounds = rounds.saturating_sub(10);
        if (0..squares).all(|square| cover.fill(square, usize::MAX))
            && cover.join_all(&mut rounds, stop)
        {
            // A closed tour leaves by the lesser of its two squares.
            let mut tour = vec![start, *cover.links[start].iter().min()?];
            while let [.., before, head] = tour[..]
                && tour.len() < squares
            {
                tour.push(*cover.links[head].iter().find(|&&next| next != before)?);
            }
            return Some(tour);
        }
    }
    None
}

impl Cover<'_> {
    fn lacks(&self, square: usize) -> bool {
        self.links[square].len() + usize::from(self.ends.is_some_and(|ends| ends.contains(&square)))
            < 2
    }

    fn toggle(&mut self, one: usize, other: usize) {
        for (own, far) in [(one, other), (other, one)] {
            match self.links[own].iter().position(|&it| it == far) {
                Some(place) => drop(self.links[own].swap_remove(place)),
                None => self.links[own].push(far),
            }
        }
    }

    /// Gives a square the links that it lacks, but none to `barred`. Each comes from a shortest
    /// augmenting path to another square that lacks one.
    fn fill(&mut self, square: usize, barred: usize) -> bool {
        while self.lacks(square) {
            // This is a breadth-first search. Each square is kept with the index of its parent.
            let (mut reached, mut seen, mut turn) =
                (vec![(square, 0)], std::collections::HashSet::from([square]), 0);
            let end = loop {
                let Some(&(from, _)) = reached.get(turn) else { return false };
                let is_own_colour = self.knight.colour(from) == self.knight.colour(square);
                if !is_own_colour && self.lacks(from) {
                    break turn;
                }
                let leaps = &self.knight.leaps[from];
                let first = self.random.u32(..leaps.len().max(1) as u32) as usize;
                for &to in leaps[first..].iter().chain(&leaps[..first]) {
                    if self.links[from].contains(&to) != is_own_colour
                        && (from, to) != (square, barred)
                        && seen.insert(to)
                    {
                        reached.push((to, turn));
                    }
                }
                turn += 1;
            };
            for place in std::iter::successors(Some(end), |&place| Some(reached[place].1))
                .take_while(|&place| place > 0)
            {
                self.toggle(reached[place].0, reached[reached[place].1].0);
            }
        }
        true
    }

    /// Joins any two pieces that have parallel links, by exchanging those links. Returns the piece
    /// of each square, and the number of pieces.
    fn splice(&mut self) -> (Vec<usize>, usize) {
        fn find(parent: &mut [usize], mut square: usize) -> usize {
            while parent[square] != square {
                parent[square] = parent[parent[square]];
                square = parent[square];
            }
            square
        }
        let (squares, leaps) = (self.links.len(), &self.knight.leaps);
        let mut parent: Vec<usize> = (0..squares).collect();
        for (square, other) in (0..squares)
            .flat_map(|square| self.links[square].iter().map(move |&other| (square, other)))
        {
            let own = find(&mut parent, square);
            parent[own] = find(&mut parent, other);
        }
        for (a, c) in (0..squares).flat_map(|a| leaps[a].iter().map(move |&c| (a, c))) {
            let (own, other) = (find(&mut parent, a), find(&mut parent, c));
            let mut pairs =
                self.links[a].iter().flat_map(|&b| self.links[c].iter().map(move |&d| (b, d)));
            if own != other
                && let Some((b, d)) = pairs.find(|(b, d)| leaps[*b].contains(d))
            {
                [(a, b), (c, d), (a, c), (b, d)]
                    .into_iter()
                    .for_each(|(one, other)| self.toggle(one, other));
                parent[own] = other;
            }
        }
        let pieces: Vec<usize> = (0..squares).map(|square| find(&mut parent, square)).collect();
        let count = (0..squares).filter(|&square| pieces[square] == square).count();
        (pieces, count)
    }

    /// Splices until one piece is left, and returns whether it got there. Where two pieces touch
    /// but cannot be spliced, it removes a link and repairs the cover in another way.
    fn join_all(&mut self, rounds: &mut usize, stop: &dyn Fn() -> bool) -> bool {
        let ((mut pieces, mut count), mut idle) = (self.splice(), 0);
        let mut kept = self.links.clone();
        while count > 1 && idle < MOST_IDLE_CHANGES && *rounds > 0 && !stop() {
            (idle, *rounds) = (idle + 1, *rounds - 1);
            let meets = |&square: &usize| {
                self.knight.leaps[square].iter().any(|&other| pieces[other] != pieces[square])
            };
            let border: Vec<usize> = (0..pieces.len()).filter(meets).collect();
            let square = border[self.random.u32(..border.len() as u32) as usize];
            let other =
                self.links[square][self.random.u32(..self.links[square].len() as u32) as usize];
            self.toggle(square, other);
            match self
                .fill(square, other)
                .then(|| self.splice())
                .filter(|(_, after)| *after <= count)
            {
                Some(better) => {
                    idle = if better.1 < count { 0 } else { idle };
                    (pieces, count) = better;
                    kept.clone_from(&self.links);
                }
                None => self.links.clone_from(&kept),
            }
        }
        count == 1
    }
}
