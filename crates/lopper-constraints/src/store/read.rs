//! Questions about a domain.

use super::{Atom, Domain, Literal, Side, Sign, Store, Var, ones, windows};

impl Domain {
    #[inline(always)]
    pub(super) fn cell_of(&self, value: i64) -> usize {
        self.bits.wrapping_add_signed(value >> 6) as usize
    }
}

impl Store {
    #[inline(always)]
    pub fn lower(&self, side: Side) -> i64 {
        self.domains[side.var()].lower[side.sign()]
    }

    #[inline(always)]
    pub fn upper(&self, side: Side) -> i64 {
        -self.lower(-side)
    }

    #[inline(always)]
    pub fn min(&self, var: Var) -> i64 {
        self.domains[var].lower[0]
    }

    #[inline(always)]
    pub fn max(&self, var: Var) -> i64 {
        -self.domains[var].lower[1]
    }

    #[inline(always)]
    pub fn bounds(&self, var: Var) -> (i64, i64) {
        (self.min(var), self.max(var))
    }

    /// The greatest value less the least.
    #[inline(always)]
    pub fn width(&self, var: Var) -> i64 {
        self.max(var) - self.min(var)
    }

    #[inline(always)]
    pub fn is_fixed(&self, var: Var) -> bool {
        self.width(var) == 0
    }

    /// Its value, if it has only one.
    #[inline(always)]
    pub fn value(&self, var: Var) -> Option<i64> {
        self.is_fixed(var).then(|| self.min(var))
    }

    pub fn is_assigned(&self, var: Var) -> bool {
        self.domains[var].is_assigned
    }

    /// If so, it has every value between its bounds.
    #[inline(always)]
    pub fn has_no_holes(&self, var: Var) -> bool {
        self.domains[var].bits == !0 && !self.domains[var].has_words
    }

    #[inline]
    pub fn size(&self, var: Var) -> i64 {
        let (min, max) = self.bounds(var);
        match self.has_no_holes(var) {
            true => max - min + 1,
            false => windows(min, max).map(|it| i64::from(self.window(var, it).count_ones())).sum(),
        }
    }

    /// The word that has the bit of a value within the bounds.
    #[inline(always)]
    fn word(&self, domain: &Domain, value: i64) -> u64 {
        if domain.has_words { self.cells[domain.cell_of(value)] } else { domain.bits }
    }

    #[inline(always)]
    pub fn has(&self, var: Var, value: i64) -> bool {
        let domain = &self.domains[var];
        domain.lower[0] <= value
            && value <= -domain.lower[1]
            && self.word(domain, value) >> (value & 63) & 1 == 1
    }

    /// Which of the 64 values from `first` on it has.
    #[inline(always)]
    pub fn window(&self, var: Var, first: i64) -> u64 {
        let domain = &self.domains[var];
        let (low, high) = ((domain.lower[0] - first).max(0), (-domain.lower[1] - first).min(63));
        if low > high {
            return 0;
        }
        let mut bits = domain.bits;
        if domain.has_words {
            let before = !0 << (first & 63);
            bits =
                self.word(domain, first + low) & before | self.word(domain, first + high) & !before;
        }
        bits.rotate_right((first & 63) as u32) & !0 << low & !0 >> (63 - high)
    }

    /// The same for a side.
    #[inline(always)]
    pub fn window_of(&self, side: Side, first: i64) -> u64 {
        match side.sign() {
            0 => self.window(side.var(), first),
            _ => self.window(side.var(), -first - 63).reverse_bits(),
        }
    }

    /// The least value of a side that is at least `from`, which must lie within its bounds.
    #[inline(always)]
    pub fn next_value(&self, side: Side, from: i64) -> i64 {
        let domain = &self.domains[side.var()];
        if domain.has_words {
            return self.next_in_words(side, from);
        }
        let gap = match side.sign() {
            0 => domain.bits.rotate_right((from & 63) as u32).trailing_zeros(),
            _ => domain.bits.rotate_right(((1 - from) & 63) as u32).leading_zeros(),
        };
        from + i64::from(gap)
    }

    #[inline(never)]
    fn next_in_words(&self, side: Side, mut from: i64) -> i64 {
        loop {
            let gap = match side.sign() {
                0 => self.window(side.var(), from).trailing_zeros(),
                _ => self.window(side.var(), -from - 63).leading_zeros(),
            };
            from += i64::from(gap);
            if gap < 64 {
                return from;
            }
        }
    }

    /// Whether it has a value from `low` to `high`.
    pub fn meets(&self, var: Var, low: i64, high: i64) -> bool {
        low <= self.max(var) && self.next_value(Side::of(var), low.max(self.min(var))) <= high
    }

    pub fn values(&self, var: Var) -> impl Iterator<Item = i64> {
        let own = move |first: i64| ones(self.window(var, first)).map(move |it| first + it as i64);
        windows(self.min(var), self.max(var)).flat_map(own)
    }

    /// Its values as ranges that do not touch.
    pub fn runs(&self, var: Var) -> Vec<(i64, i64)> {
        if self.has_no_holes(var) {
            return vec![self.bounds(var)];
        }
        let values = Vec::from_iter(self.values(var));
        values.chunk_by(|a, b| a + 1 == *b).map(|run| (run[0], run[run.len() - 1])).collect()
    }

    #[inline(always)]
    pub fn is_true(&self, Literal(side): Literal) -> bool {
        self.lower(side) + side.sign() as i64 > 0
    }

    #[inline(always)]
    pub fn is_false(&self, literal: Literal) -> bool {
        self.is_true(!literal)
    }

    /// Whether an atom holds for every value that is left.
    #[inline]
    pub fn entails(&self, atom: Atom) -> bool {
        match atom.sign {
            Sign::Equal => self.value(atom.var()) == Some(atom.value),
            Sign::Unequal => !self.has(atom.var(), atom.value),
            Sign::AtMost => self.max(atom.var()) <= atom.value,
            Sign::AtLeast => self.min(atom.var()) >= atom.value,
        }
    }
}
