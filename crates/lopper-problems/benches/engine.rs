//! What the generic engine costs: N-Queens through it, beside the same search written by hand.
//!
//! `cargo bench -p lopper-problems` runs N = 14; `-- 12` gives another N.

use lopper::Search;
use lopper_problems::queens::{Masks, Puzzle};
use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 15;

fn by_hand(all: u64, columns: u64, rightwards: u64, leftwards: u64) -> u64 {
    if columns == all {
        return 1;
    }
    let (mut open, mut count) = (all & !(columns | rightwards | leftwards), 0);
    while open != 0 {
        let bit = open & open.wrapping_neg();
        open ^= bit;
        count += by_hand(all, columns | bit, (rightwards | bit) << 1, (leftwards | bit) >> 1);
    }
    count
}

fn main() {
    let n = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(14);
    let problem = Masks::new(&Puzzle::empty(n).expect("a small board")).expect("64 rows at most");
    let contestants: [(&str, &dyn Fn() -> u128); 2] = [
        ("by hand", &|| by_hand(black_box((1 << n) - 1), 0, 0, 0).into()),
        ("engine", &|| Search::new(black_box(&problem)).count().value),
    ];
    let (mut fastest, mut counts) = ([f64::INFINITY; 2], Vec::new());
    for _ in 0..ROUNDS {
        for ((_, count), fastest) in contestants.iter().zip(&mut fastest) {
            let began = Instant::now();
            counts.push(count());
            *fastest = fastest.min(began.elapsed().as_secs_f64());
        }
    }
    assert!(counts.iter().all(|&count| count == counts[0]), "the counts differ: {counts:?}");
    println!("N = {n}, {} solutions; the fastest of {ROUNDS} runs each, taken in turns", counts[0]);
    for ((name, _), seconds) in contestants.iter().zip(fastest) {
        println!("{name:8} {seconds:.4} s  {:.2}× by hand", seconds / fastest[0]);
    }
}
