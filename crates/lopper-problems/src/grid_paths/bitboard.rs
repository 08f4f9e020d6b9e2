//! Counts the paths on a grid that is small enough for a 64-bit bitboard.
//!
//! It applies the model's three heuristics with a few bit operations. Each row is one byte, and the
//! top bit of a byte is never a square, so a shift cannot wrap into the next row.

use std::collections::HashMap;

/// The largest grid that fits. Its search takes only a moment, so it need not be stoppable.
pub(super) const MOST_ROWS: usize = 7;

struct Count<'a> {
    /// For each step, a bit for each move that the pattern allows.
    pattern: &'a [u8],
    end: u64,
    /// The memo of counts. A key is the free squares, with the path's last square in the top byte.
    known: HashMap<u64, u64>,
    tried: u64,
}

/// Returns the number of paths, and the number of moves that were tried.
pub(super) fn count(rows: usize, pattern: &[u8]) -> (u128, u64) {
    let grid: u64 = (0..rows).map(|row| ((1 << rows) - 1) << (8 * row)).sum();
    let mut count = Count { pattern, end: 1 << (8 * (rows - 1)), known: HashMap::new(), tried: 0 };
    (count.paths(1, grid ^ 1, 0).into(), count.tried)
}

/// These squares shifted up, down, left and right.
fn moved(squares: u64) -> [u64; 4] {
    [squares >> 8, squares << 8, squares >> 1, squares << 1]
}

impl Count<'_> {
    fn paths(&mut self, mut head: u64, mut free: u64, mut step: usize) -> u64 {
        loop {
            let Some(&allowed) = self.pattern.get(step) else { return 1 };
            let [up, down, left, right] = moved(head).map(|square| square & free);
            let corners = (up << 1 | up >> 1 | down << 1 | down >> 1)
                & (left << 8 | left >> 8 | right << 8 | right >> 8);
            let sides = up | down | left | right;
            if head == self.end || sides.count_ones() > (corners & free).count_ones() + 1 {
                return 0;
            }
            // A square beside the head with one other way in must be taken now.
            let [a, b, c, d] = moved(free);
            let is_passable = a & b | c & d | (a | b) & (c | d) | self.end & (a | b | c | d);
            let forced = sides & !is_passable;
            let wanted = [up, down, left, right]
                .into_iter()
                .zip(0..)
                .filter(|(_, side)| allowed >> side & 1 == 1);
            let moves = wanted.fold(0, |moves, (square, _)| moves | square)
                & if forced == 0 { sides } else { forced };
            if moves == 0 || forced & forced.wrapping_sub(1) != 0 {
                return 0;
            } else if moves & (moves - 1) != 0 {
                return self.branch(head, free, step, moves);
            }
            self.tried += 1;
            (head, free, step) = (moves, free ^ moves, step + 1);
        }
    }

    fn branch(&mut self, head: u64, free: u64, step: usize, mut moves: u64) -> u64 {
        let key = free | u64::from(head.trailing_zeros()) << 56;
        if let Some(&paths) = self.known.get(&key) {
            return paths;
        }
        let mut paths = 0;
        while moves != 0 {
            let square = moves & moves.wrapping_neg();
            (moves, self.tried) = (moves ^ square, self.tried + 1);
            paths += self.paths(square, free ^ square, step + 1);
        }
        self.known.insert(key, paths);
        paths
    }
}
