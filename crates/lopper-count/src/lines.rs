//! Sets of rows or columns of one parity, and the diagonals that cross them.

/// A set of lines of one parity: bit `i` stands for line `2i + parity`, counting from 0.
pub(crate) type Set = u16;

/// The mask of every odd line.
const ODD_LINES: u32 = 0xaaaa_aaaa;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parity {
    Even = 0,
    Odd = 1,
}

/// Some rows, or some columns, of a board of size `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lines {
    pub n: u32,
    pub parity: Parity,
    pub set: Set,
}

impl Lines {
    /// Every line of this parity.
    pub fn all(n: u32, parity: Parity) -> Self {
        let width = (n + 1 - parity as u32) / 2;
        let set = ((1u32 << width) - 1) as Set;
        Self { n, parity, set }
    }

    pub fn with(self, set: Set) -> Self {
        Self { set, ..self }
    }

    pub fn len(self) -> usize {
        self.set.count_ones() as usize
    }

    /// Whether it has the last line of its parity.
    pub fn has_last(self) -> bool {
        self.set > Self::all(self.n, self.parity).set / 2
    }

    /// The other lines of the same parity.
    pub fn complement(self) -> Self {
        self.with(self.set ^ Self::all(self.n, self.parity).set)
    }

    /// The set with its bits in reverse order, as a reflection of the board leaves it.
    pub fn reversed_set(self) -> Set {
        let width = Self::all(self.n, self.parity).len();
        (u32::from(self.set.reverse_bits()) << width >> Set::BITS) as Set
    }

    /// A bit for each line, at the line's own number.
    pub fn mask(self) -> u32 {
        self.numbers().map(|line| 1 << line).sum()
    }

    /// The lines of a [`mask`](Self::mask), which must all have one parity.
    pub fn of_mask(n: u32, mask: u32) -> Self {
        let parity = if mask & ODD_LINES == 0 { Parity::Even } else { Parity::Odd };
        Self { n, parity, set: bits(mask).map(|line| 1 << (line / 2)).sum() }
    }

    /// The lines' numbers, ascending.
    pub fn numbers(self) -> impl Iterator<Item = u32> {
        bits(self.set.into()).map(move |i| 2 * i + self.parity as u32)
    }

    /// The order in which a search fills rows: central queens attack most, so they prune most.
    pub fn central_first(self) -> Vec<u32> {
        let mut numbers: Vec<u32> = self.numbers().collect();
        numbers.sort_by_key(|&line| self.offset(line));
        numbers
    }

    /// The sum of the squares of the lines' offsets from the centre.
    pub fn spread(self) -> u32 {
        self.numbers().map(|line| self.offset(line).pow(2)).sum()
    }

    /// The greatest spread that `count` of these lines have.
    pub fn widest_spread(self, count: usize) -> u32 {
        let mut left = u32::from(self.set);
        let outermost = std::iter::from_fn(|| {
            let ends = [left.trailing_zeros(), left.checked_ilog2()?];
            let offsets = ends.map(|end| self.offset(2 * end + self.parity as u32));
            let farther = usize::from(offsets[1] > offsets[0]);
            left ^= 1 << ends[farther];
            Some(offsets[farther].pow(2))
        });
        outermost.take(count).sum()
    }

    /// Every subset of `size` lines, in numeric order. `self` holds all lines of its parity.
    pub fn subsets(self, size: usize) -> impl Iterator<Item = Self> {
        (0..=self.set).map(move |set| self.with(set)).filter(move |lines| lines.len() == size)
    }

    /// Twice the distance from the centre, so that it is whole on every board.
    fn offset(self, line: u32) -> u32 {
        (2 * line + 1).abs_diff(self.n)
    }
}

/// The least spread, rows and columns together, that leaves room for this many queens of one
/// colour. They need distinct diagonals two apart, and `(r + c)² + (r − c)² = 2r² + 2c²`.
pub(crate) fn least_spread(queens: usize) -> u32 {
    (4 * (queens.pow(3) - queens) / 3) as u32
}

/// A mask of lines after the board is turned like a ring, so that its first `by` lines come last.
pub(crate) fn turned(n: u32, mask: u32, by: u32) -> u32 {
    let twice = u64::from(mask) << n | u64::from(mask);
    (twice >> (by % n) & ((1 << n) - 1)) as u32
}

/// A mask of lines after the board is reflected.
pub(crate) fn mirrored(n: u32, mask: u32) -> u32 {
    mask.reverse_bits() >> (u32::BITS - n)
}

/// The positions of a mask's ones, ascending.
pub(crate) fn bits(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros());
        mask &= mask.wrapping_sub(1);
        position
    })
}

/// Diagonals of one colour that queens have taken, a bit for each.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Diagonals {
    /// Bit `(row + column) / 2`.
    pub sums: u32,
    /// Bit `(column − row + n − 1) / 2`.
    pub differences: u32,
}

/// Where a row's squares in the columns of one parity lie among the bits of [`Diagonals`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Crossing {
    pub sum_shift: u32,
    pub difference_shift: u32,
}

impl Crossing {
    pub fn new(n: u32, row: u32, columns: Parity) -> Self {
        Self {
            sum_shift: (columns as u32 + row) / 2,
            difference_shift: (columns as u32 + n - 1 - row) / 2,
        }
    }

    /// The columns whose square in this row is attacked.
    #[inline(always)]
    pub fn attacked(self, taken: Diagonals) -> u32 {
        taken.sums >> self.sum_shift | taken.differences >> self.difference_shift
    }

    /// Adds a queen in this row, in the column of the single bit `column`.
    #[inline(always)]
    pub fn place(self, taken: Diagonals, column: u32) -> Diagonals {
        Diagonals {
            sums: taken.sums | column << self.sum_shift,
            differences: taken.differences | column << self.difference_shift,
        }
    }
}
