//! The ways to take values from a domain.

use super::{
    Atom, HOLE, Literal, MAX_FELL, MIN_ROSE, Narrowed, Side, Sign, Store, Var, WIDEST_BIT_SET,
    Wipeout, windows,
};

impl Store {
    #[inline(always)]
    pub fn set_lower(&mut self, side: Side, value: i64) -> Narrowed {
        if value <= self.lower(side) { Ok(()) } else { self.raise(side, value) }
    }

    #[inline(always)]
    pub fn set_upper(&mut self, side: Side, value: i64) -> Narrowed {
        self.set_lower(-side, -value)
    }

    fn raise(&mut self, side: Side, value: i64) -> Narrowed {
        if value > self.upper(side) {
            return Err(Wipeout::of(side.var()));
        }
        let value = self.next_value(side, value);
        self.changing(side.var(), MIN_ROSE << side.sign()).lower[side.sign()] = value;
        Ok(())
    }

    /// Keeps only the values from `low` to `high`.
    #[inline(always)]
    pub fn restrict(&mut self, var: Var, low: i64, high: i64) -> Narrowed {
        self.set_lower(Side::of(var), low)?;
        self.set_upper(Side::of(var), high)
    }

    #[inline]
    pub fn fix(&mut self, var: Var, value: i64) -> Narrowed {
        let (min, max) = self.bounds(var);
        if !self.has(var, value) {
            return Err(Wipeout::of(var));
        } else if min < max {
            let changes = u8::from(min < value) * MIN_ROSE + u8::from(value < max) * MAX_FELL;
            self.changing(var, changes).lower = [value, -value];
        }
        Ok(())
    }

    /// Fixes a variable as the choice of a textbook's search.
    pub fn assign(&mut self, var: Var, value: i64) -> Narrowed {
        self.saved(var).is_assigned = true;
        self.fix(var, value)
    }

    #[inline(always)]
    pub fn set_true(&mut self, Literal(side): Literal) -> Narrowed {
        self.set_lower(side, 1 - side.sign() as i64)
    }

    /// A domain that is too wide for bits keeps a value that lies between its bounds.
    #[inline(always)]
    pub fn remove(&mut self, var: Var, value: i64) -> Narrowed {
        if self.has(var, value) { self.remove_present(var, value) } else { Ok(()) }
    }

    fn remove_present(&mut self, var: Var, value: i64) -> Narrowed {
        let (min, max) = self.bounds(var);
        if value == min {
            self.raise(Side::of(var), value + 1)
        } else if value == max {
            self.raise(-Side::of(var), 1 - value)
        } else if max - min < 64 && !self.domains[var].has_words {
            self.changing(var, HOLE).bits &= !(1 << (value & 63));
            Ok(())
        } else {
            self.make_holes(var, value, 1);
            Ok(())
        }
    }

    /// Removes the values from `low` to `high`, as far as the domain can lose them.
    pub fn remove_range(&mut self, var: Var, low: i64, high: i64) -> Narrowed {
        if low <= self.min(var) {
            self.set_lower(Side::of(var), high + 1)
        } else if high >= self.max(var) {
            self.set_upper(Side::of(var), low - 1)
        } else if self.width(var) < WIDEST_BIT_SET {
            windows(low, high).try_for_each(|it| self.keep(var, it, !1 << (high - it).min(63)))
        } else {
            Ok(())
        }
    }

    /// Of the 64 values from `first` on, keeps only those in a mask.
    #[inline(always)]
    pub fn keep(&mut self, var: Var, first: i64, mask: u64) -> Narrowed {
        let window = self.window(var, first);
        if window & !mask == 0 { Ok(()) } else { self.replace(var, first, window, window & mask) }
    }

    /// The same for a side.
    #[inline(always)]
    pub fn keep_of(&mut self, side: Side, first: i64, mask: u64) -> Narrowed {
        match side.sign() {
            0 => self.keep(side.var(), first, mask),
            _ => self.keep(side.var(), -first - 63, mask.reverse_bits()),
        }
    }

    fn replace(&mut self, var: Var, first: i64, window: u64, kept: u64) -> Narrowed {
        let (min, max) = self.bounds(var);
        let low = first + i64::from(kept.trailing_zeros());
        let high = first + 63 - i64::from(kept.leading_zeros());
        if min < first || first + 63 < max {
            let (low, high) =
                (if min < first { min } else { low }, if first + 63 < max { max } else { high });
            self.restrict(var, low, high)?;
            self.make_holes(var, first, window & !kept & self.window(var, first));
        } else if kept == 0 {
            return Err(Wipeout::of(var));
        } else {
            let changes = u8::from(min < low) * MIN_ROSE + u8::from(high < max) * MAX_FELL;
            let domain = self.changing(var, changes | HOLE);
            (domain.lower, domain.has_words) = ([low, -high], false);
            domain.bits = kept.rotate_left((first & 63) as u32);
        }
        Ok(())
    }

    /// Removes some of the 64 values from `first` on, which lie between the bounds.
    #[inline(never)]
    fn make_holes(&mut self, var: Var, first: i64, holes: u64) {
        let (min, max) = self.bounds(var);
        if holes == 0 || max - min >= WIDEST_BIT_SET {
            return;
        }
        let mut domain = *self.changing(var, HOLE);
        if !domain.has_words {
            let cell = self.add_cells((min >> 6..=max >> 6).map(|_| domain.bits));
            (domain.bits, domain.has_words) =
                ((cell as u64).wrapping_add_signed(-(min >> 6)), true);
            self.domains[var] = domain;
        }
        let both = u128::from(holes) << (first & 63);
        for (value, part) in [(first, both as u64), (first + 64, (both >> 64) as u64)] {
            if part != 0 {
                self.write(domain.cell_of(value), self.cells[domain.cell_of(value)] & !part);
            }
        }
    }

    /// Removes the values that `keeps` refuses.
    pub fn retain(&mut self, var: Var, mut keeps: impl FnMut(&Self, i64) -> bool) -> Narrowed {
        for value in self.min(var)..=self.max(var) {
            if self.has(var, value) && !keeps(self, value) {
                self.remove(var, value)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn apply(&mut self, atom: Atom) -> Narrowed {
        match atom.sign {
            Sign::Equal => self.fix(atom.var(), atom.value),
            Sign::Unequal => self.remove(atom.var(), atom.value),
            Sign::AtMost => self.set_upper(Side::of(atom.var()), atom.value),
            Sign::AtLeast => self.set_lower(Side::of(atom.var()), atom.value),
        }
    }
}
