//! The bitboard search for 9 × 9 puzzles. Tests check that it agrees with the engine's models.
//!
//! The method is that of JCZSolve, from the Enjoy Sudoku forum, with a rule for stacks added. A *band* is three
//! rows. For each digit and band, 27 bits say where the digit may still go:
//!
//! ```text
//!  0  1  2 |  3  4  5 |  6  7  8      A digit takes one *minirow* of each row and of each box,
//!  9 10 11 | 12 13 14 | 15 16 17      so its three minirows are one of six permutations.
//! 18 19 20 | 21 22 23 | 24 25 26
//! ```

use super::tables::{BAND, BOXES, DOWN, LEFT, LONE, PEERS, PERMITTED, ROW};

#[derive(Clone, Copy)]
struct Bands {
    /// For each band and digit, the squares where the digit may still go.
    places: [[u32; 9]; 3],
    /// The value of each entry of `places` when it was last narrowed.
    narrowed: [[u32; 9]; 3],
    /// The squares whose digit has not been struck from the others' places.
    open: [u32; 3],
}

/// The result of a search.
pub(super) struct Found {
    /// The number of solutions, up to the number wanted.
    pub count: u64,
    /// The digits of the first.
    pub first: [u8; 81],
    /// Digits tried where no rule forced one.
    pub guesses: u64,
    /// The guesses that were taken back.
    pub removed: u64,
    wanted: u64,
    most_guesses: u64,
}

/// Looks for up to `wanted` solutions. `None` if that takes more than `most_guesses`.
pub(super) fn solve(digits: &[u8; 81], wanted: u64, most_guesses: u64) -> Option<Found> {
    let mut found =
        Found { count: 0, first: [0; 81], guesses: 0, removed: 0, wanted, most_guesses };
    let mut givens = [[0u32; 16]; 3];
    for (band, digits) in givens.iter_mut().zip(digits.as_chunks::<27>().0) {
        digits
            .iter()
            .zip(0..)
            .for_each(|(&digit, square)| band[usize::from(digit & 15)] |= 1 << square);
    }
    let mut bands = Bands { places: [[0; 9]; 3], narrowed: [[!0; 9]; 3], open: [BAND; 3] };
    for digit in 0..9 {
        let columns = givens.map(|band| columns_of(band[digit + 1]));
        for band in 0..3 {
            let own = givens[band][digit + 1];
            let struck = bits(own).fold(0, |struck, square| struck | PEERS[square]);
            let taken = (columns[(band + 1) % 3] | columns[(band + 2) % 3]) * DOWN;
            // Givens that clash strike each other out, which leaves their squares no digit.
            bands.places[band][digit] = (givens[band][0] | own) & !(struck | taken);
        }
    }
    search(&mut bands, &mut found);
    (found.guesses <= most_guesses).then_some(found)
}

#[inline(always)]
fn columns_of(squares: u32) -> u32 {
    (squares | squares >> 9 | squares >> 18) & ROW
}

#[inline(always)]
fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// It recurses once for each guess, so no more than 81 deep.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn search(bands: &mut Bands, found: &mut Found) {
    while let Some(pairs) = bands.propagate() {
        if bands.open == [0; 3] {
            if found.count == 0 {
                found.first = bands.digits();
            }
            found.count += 1;
            return;
        }
        let (band, square) = bands.hardest_square(pairs);
        // The digit with the fewest other places near it is the likeliest.
        let own = &bands.places[band];
        let digits =
            bits((0..9).fold(0, |digits, digit| digits | (own[digit] >> square & 1) << digit));
        let digit =
            digits.min_by_key(|&digit| (own[digit] & PEERS[square]).count_ones()).unwrap_or(0);
        let mut guess = *bands;
        guess.places[band][digit] &= !PEERS[square];
        found.guesses += 1;
        search(&mut guess, found);
        if found.count == found.wanted || found.guesses > found.most_guesses {
            return;
        }
        found.removed += 1;
        bands.places[band][digit] &= !(1 << square);
    }
}

impl Bands {
    /// Applies the rules until none changes anything. Returns the squares with two digits left, or
    /// `None` if there is no solution.
    #[inline(always)]
    fn propagate(&mut self) -> Option<[u32; 3]> {
        loop {
            while self.narrow::<0>()? | self.narrow::<1>()? | self.narrow::<2>()? {}
            let (mut pairs, mut has_changed) = ([0; 3], false);
            for (band, places) in self.places.iter_mut().enumerate() {
                let (mut once, mut twice, mut thrice) = (0, 0, 0);
                for &own in &*places {
                    (thrice, twice, once) = (thrice | twice & own, twice | once & own, once | own);
                }
                if once != BAND {
                    return None;
                }
                pairs[band] = twice & !thrice;
                for square in bits(self.open[band] & !twice) {
                    let strike =
                        |own: u32| own & !(PEERS[square] & (own >> square & 1).wrapping_neg());
                    *places = places.map(strike);
                    has_changed = true;
                }
            }
            if !has_changed && !self.narrow_stacks() {
                return Some(pairs);
            }
        }
    }

    /// Narrows each digit of a band whose places have changed. Returns whether any had.
    #[inline(always)]
    fn narrow<const OWN: usize>(&mut self) -> Option<bool> {
        let differs =
            |digit: usize| u32::from(self.places[OWN][digit] != self.narrowed[OWN][digit]);
        let changed = (0..9).fold(0, |changed, digit| changed | differs(digit) << digit);
        let (mut solved, mut keeps) = (0, [0; 9]);
        for digit in bits(changed) {
            let before = self.places[OWN][digit] & !solved;
            let row = |squares: u32, row: u32| (squares >> (9 * row) & ROW) as usize;
            let boxes = |at: u32| usize::from(BOXES[row(before, at)]) << (3 * at);
            let places = before & PERMITTED[(boxes(0) | boxes(1) | boxes(2)) & 511];
            if places == 0 {
                return None;
            }
            let left = LEFT[columns_of(places) as usize];
            self.places[(OWN + 1) % 3][digit] &= left;
            self.places[(OWN + 2) % 3][digit] &= left;
            let alone = |at: u32| u32::from(LONE[row(places, at)]) << (9 * at);
            keeps[digit] = (alone(0) | alone(1) | alone(2)) & self.open[OWN];
            solved |= keeps[digit];
            (self.places[OWN][digit], self.narrowed[OWN][digit]) = (places, places);
        }
        self.open[OWN] &= !solved;
        for (places, keep) in self.places[OWN].iter_mut().zip(keeps) {
            *places &= !solved | keep;
        }
        Some(changed != 0)
    }

    /// Applies the rule of minirows to columns: in each stack of boxes, a digit's three bands take
    /// three different columns. Returns whether that removed any candidate.
    #[inline(always)]
    fn narrow_stacks(&mut self) -> bool {
        let next = |columns: u32| columns >> 1 & 0o333 | columns << 2 & 0o444;
        let mut struck = 0;
        for digit in 0..9 {
            let once: [u32; 3] =
                std::array::from_fn(|band| next(columns_of(self.places[band][digit])));
            let twice = once.map(next);
            for band in 0..3 {
                let [one, other] = [(band + 1) % 3, (band + 2) % 3];
                let columns = once[one] & twice[other] | twice[one] & once[other];
                let permitted = columns | columns << 9 | columns << 18;
                struck |= self.places[band][digit] & !permitted;
                self.places[band][digit] &= permitted;
            }
        }
        struck != 0
    }

    /// Of the squares with the fewest digits, the one with the most open peers.
    #[inline(always)]
    fn hardest_square(&self, pairs: [u32; 3]) -> (usize, usize) {
        let among = if pairs == [0; 3] { self.fewest_of_three_or_more() } else { pairs };
        let mut best = 0;
        for (band, among) in among.into_iter().enumerate() {
            let others =
                u64::from(self.open[(band + 1) % 3]) << 27 | u64::from(self.open[(band + 2) % 3]);
            for square in bits(among) {
                let column = (u64::from(DOWN) * (1 + (1 << 27))) << (square % 9);
                let reach =
                    (self.open[band] & PEERS[square]).count_ones() + (others & column).count_ones();
                best = best.max((reach as usize) << 7 | band << 5 | square);
            }
        }
        (best >> 5 & 3, best & 31)
    }

    /// The open squares with three digits or, if there are none, all of them.
    #[inline(always)]
    fn fewest_of_three_or_more(&self) -> [u32; 3] {
        let triples: [u32; 3] = std::array::from_fn(|band| {
            let count = |[once, twice, thrice, more]: [u32; 4], &own: &u32| {
                [once | own, twice | once & own, thrice | twice & own, more | thrice & own]
            };
            self.open[band] & !self.places[band].iter().fold([0; 4], count)[3]
        });
        if triples == [0; 3] { self.open } else { triples }
    }

    fn digits(&self) -> [u8; 81] {
        let mut digits = [0; 81];
        for (band, places) in digits.chunks_mut(27).zip(&self.places) {
            for (&places, digit) in places.iter().zip(1..) {
                bits(places).for_each(|square| band[square] = digit);
            }
        }
        digits
    }
}
