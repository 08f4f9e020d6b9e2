//! The kernel's masks and lookup tables, which are built at compile time.

pub(super) const BAND: u32 = (1 << 27) - 1;
pub(super) const ROW: u32 = 0o777;

/// Multiplying nine column bits by this copies them to each row of a band.
pub(super) const DOWN: u32 = 0o001_001_001;

/// Builds a table of all 512 values of nine bits.
macro_rules! table {
    (|$bits:ident| $entry:expr) => {{
        let (mut table, mut $bits) = ([0; 512], 0u32);
        while $bits < 512 {
            table[$bits as usize] = $entry;
            $bits += 1;
        }
        table
    }};
}

/// Indexed by a digit's places in one row: a bit for each box in which it has a place.
pub(super) static BOXES: [u8; 512] = table!(|row| {
    (row & 0o7 != 0) as u8 | ((row & 0o70 != 0) as u8) << 1 | ((row & 0o700 != 0) as u8) << 2
});

/// Indexed by the minirows in which a digit has a place: the squares of the minirows that are part
/// of some permutation.
pub(super) static PERMITTED: [u32; 512] = table!(|minirows| permitted(minirows));

/// Indexed by the columns in which a digit has a place in one band: the squares that it may still
/// take in the other bands. A box that has only one such column claims that column.
pub(super) static LEFT: [u32; 512] = table!(|columns| {
    let taken = lone(columns & 0o7) | lone(columns & 0o70) | lone(columns & 0o700);
    BAND & !(taken * DOWN)
});

/// Indexed by a digit's places in one row: those places if there is only one, and otherwise none.
pub(super) static LONE: [u16; 512] = table!(|row| lone(row) as u16);

const fn lone(bits: u32) -> u32 {
    if bits.count_ones() == 1 { bits } else { 0 }
}

const fn permitted(minirows: u32) -> u32 {
    const ORDERS: [[u32; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let (mut squares, mut index) = (0, 0);
    while index < ORDERS.len() {
        let [top, middle, bottom] = ORDERS[index];
        let needed = 1 << top | 1 << (3 + middle) | 1 << (6 + bottom);
        if minirows & needed == needed {
            squares |= 0o7 << (3 * top) | 0o7 << (9 + 3 * middle) | 0o7 << (18 + 3 * bottom);
        }
        index += 1;
    }
    squares
}

/// For each square of a band: the others of its row and its box.
pub(super) static PEERS: [u32; 32] = {
    let (mut peers, mut square) = ([0; 32], 0);
    while square < 27 {
        let (row, own_box) = (ROW << (square / 9 * 9), (0o7 * DOWN) << (square % 9 / 3 * 3));
        peers[square] = (row | own_box) & !(1 << square);
        square += 1;
    }
    peers
};
