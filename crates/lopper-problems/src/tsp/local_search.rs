//! Finds a good tour before the search, by iterated local search. It descends by 2-opt and Or-opt
//! moves, and leaves each local optimum by a double-bridge kick.

use super::Tsp;
use fastrand::Rng;

/// The cost of a missing road. It exceeds the cost of any tour, and the sum of a few still fits 64
/// bits.
const NO_ROAD: i64 = 1_000_000_000_000_000_000;

/// There are this many kicks for each city, but at most `EFFORT` divided by the number of cities.
const KICKS_A_CITY: usize = 30;
const EFFORT: usize = 400_000;

struct LocalSearch<'a> {
    tsp: &'a Tsp,
    is_symmetric: bool,
    tour: Vec<usize>,
    /// The cities at which an improving move may have become possible, as with don't-look bits.
    due: Vec<usize>,
}

/// Returns a tour from the first city, or `None` if it found no tour that uses only existing roads.
pub(super) fn tour(tsp: &Tsp, stop: &dyn Fn() -> bool) -> Option<Vec<usize>> {
    let n = tsp.cities;
    let mut search = LocalSearch {
        tsp,
        is_symmetric: tsp.is_symmetric(),
        tour: (0..n).collect(),
        due: (0..n).collect(),
    };
    for place in 1..n {
        let nearest =
            (place..n).min_by_key(|&other| search.cost(search.tour[place - 1], search.tour[other]));
        search.tour.swap(place, nearest?);
    }
    search.descend();
    let (mut best, mut random) = ((search.length(), search.tour.clone()), Rng::with_seed(0));
    let kicks = if n < 4 { 0 } else { (KICKS_A_CITY * n).min(EFFORT / n) };
    for _ in (0..kicks).take_while(|_| !stop()) {
        search.kick(&mut random);
        search.descend();
        if search.length() <= best.0 {
            best = (search.length(), search.tour.clone());
        }
        search.tour.clone_from(&best.1);
    }
    let mut tour = best.1;
    let home = tour.iter().position(|&city| city == 0)?;
    tour.rotate_left(home);
    (0..n).all(|place| tsp.road(tour[place], tour[(place + 1) % n]).is_some()).then_some(tour)
}

impl LocalSearch<'_> {
    #[inline]
    fn cost(&self, from: usize, to: usize) -> i64 {
        self.tsp.costs[from * self.tsp.cities + to].min(NO_ROAD)
    }

    fn length(&self) -> i128 {
        let next = self.tour.iter().cycle().skip(1);
        self.tour.iter().zip(next).map(|(&from, &to)| i128::from(self.cost(from, to))).sum()
    }

    /// The double bridge: swaps two neighbouring segments of the tour.
    fn kick(&mut self, random: &mut Rng) {
        let n = self.tour.len();
        self.tour.rotate_left(random.u32(..n as u32) as usize);
        let [first, second] =
            [(); 2].map(|()| random.u32(1..=((n - 2) / 2).min(50) as u32) as usize);
        self.due.extend(
            [0, 1, first, first + 1, first + second, first + second + 1]
                .map(|place| self.tour[place]),
        );
        self.tour[1..=first + second].rotate_left(first);
    }

    fn descend(&mut self) {
        while let Some(city) = self.due.pop().filter(|_| self.tour.len() >= 4) {
            let place = self.tour.iter().position(|&own| own == city).unwrap_or(0);
            // With the city first, no move wraps round the end.
            self.tour.rotate_left(place);
            if self.two_opt() || (1..=3).any(|length| self.or_opt(length)) {
                self.due.push(city);
            } else if self.is_symmetric {
                self.tour[1..].reverse();
                self.two_opt();
            }
        }
    }

    /// A 2-opt move: replaces the first road and one other by reversing the segment between them.
    fn two_opt(&mut self) -> bool {
        let (tour, n) = (&self.tour, self.tour.len());
        let ends = |place: usize| [tour[0], tour[1], tour[place], tour[(place + 1) % n]];
        let gains = |&place: &usize| {
            let [a, b, c, d] = ends(place);
            // A move that gains shortens a road at one of its ends, and is found from there.
            self.cost(a, c) < self.cost(a, b)
                && self.cost(a, c) + self.cost(b, d) < self.cost(a, b) + self.cost(c, d)
        };
        let Some(place) = self.is_symmetric.then(|| (2..n - 1).find(gains)).flatten() else {
            return false;
        };
        self.due.extend(ends(place));
        self.tour[1..=place].reverse();
        true
    }

    /// An Or-opt move: moves the first `length` cities to a place between two others.
    fn or_opt(&mut self, length: usize) -> bool {
        let (tour, n) = (&self.tour, self.tour.len());
        let (before, first, last, after) = (tour[n - 1], tour[0], tour[length - 1], tour[length]);
        let saved = self.cost(before, first) + self.cost(last, after) - self.cost(before, after);
        let reach = self.cost(before, first) + self.cost(last, after);
        let gains = |&place: &usize| {
            let (from, to) = (tour[place], tour[place + 1]);
            self.cost(last, to) < reach
                && self.cost(from, first) + self.cost(last, to) - self.cost(from, to) < saved
        };
        let Some(place) = (length..n - 1).find(gains) else { return false };
        self.due.extend([before, last, after, tour[place], tour[place + 1]]);
        self.tour[..=place].rotate_left(length);
        true
    }
}
