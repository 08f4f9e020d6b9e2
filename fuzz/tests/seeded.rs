//! Each parser on its seeds, which hold the inputs that fuzzing has found, and on damaged copies.

use fastrand::Rng;
use std::panic::AssertUnwindSafe;

const ROUNDS: usize = 300;
const PIECES: [&str; 24] = [
    "0",
    "1",
    "-1",
    "9999999999999999999999",
    "1e400",
    " ",
    "\n",
    "\r",
    "\t",
    ",",
    ";",
    ":",
    "\"",
    "#",
    "[",
    "]",
    "{",
    "(",
    "\\",
    "x",
    "é",
    "ß",
    "\u{feff}",
    "\0",
];

/// A line of three tildes stands between two seeds.
fn seeds(parser: &str) -> Vec<Vec<u8>> {
    let file = std::fs::read(format!("{}/seeds/{parser}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let lines: Vec<&[u8]> = file.split_inclusive(|&byte| byte == b'\n').collect();
    lines.split(|&line| line == b"~~~\n").map(<[_]>::concat).collect()
}

fn damaged(seed: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = seed.to_vec();
    for _ in 0..random.usize(1..4) {
        let start = random.usize(..=bytes.len());
        let end = bytes.len().min(start + random.usize(..4));
        let new = match random.usize(..4) {
            0 => Vec::new(),
            1 => vec![random.u8(..)],
            2 => seed[random.usize(..seed.len())..].iter().copied().take(12).collect(),
            _ => PIECES[random.usize(..PIECES.len())].into(),
        };
        bytes.splice(start..end, new);
    }
    bytes
}

#[test]
fn no_damage_makes_a_parser_panic_or_a_link_differ() {
    let mut random = Rng::with_seed(13);
    for parser in lopper_fuzz::parsers() {
        let seeds = seeds(parser.name);
        let read = seeds.iter().filter(|seed| parser.check(seed)).count();
        assert!(2 * read > seeds.len(), "{}: only {read} seeds can be read", parser.name);
        let mut round = |at: &usize| {
            let bytes = damaged(&seeds[at % seeds.len()], &mut random);
            let checked = std::panic::catch_unwind(AssertUnwindSafe(|| parser.check(&bytes)));
            checked.unwrap_or_else(|_| {
                panic!("{}: {:?}", parser.name, String::from_utf8_lossy(&bytes))
            })
        };
        let read = (0..ROUNDS).filter(&mut round).count();
        assert!(0 < read && read < ROUNDS, "{}: {read} damaged inputs can be read", parser.name);
    }
}
