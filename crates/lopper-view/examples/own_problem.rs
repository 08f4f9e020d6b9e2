//! A new problem gets its trace, its tree and an answer checker from five empty `impl`s. Their methods
//! can then give it words and pictures of its own.

use lopper::Problem;
use lopper_model::{Describe, Draw, Model, Present, ReadAnswer};
use lopper_view::{Options, TableFormat, check, record, trace, tree};

/// Strings of bits with no two ones together.
struct NoAdjacentOnes(usize);

impl Problem for NoAdjacentOnes {
    type State = Vec<u8>;
    type Choice = u8;
    type Candidates = std::ops::Range<u8>;
    type Refusal = &'static str;
    type Undo = ();

    fn start(&self) -> Vec<u8> {
        Vec::new()
    }

    fn candidates(&self, bits: &Vec<u8>) -> Self::Candidates {
        if self.is_solution(bits) { 0..0 } else { 0..2 }
    }

    fn test(&self, bits: &Vec<u8>, bit: u8) -> Result<(), &'static str> {
        if bit == 1 && bits.last() == Some(&1) { Err("two ones together") } else { Ok(()) }
    }

    fn choose(&self, bits: &mut Vec<u8>, bit: u8) {
        bits.push(bit);
    }

    fn undo(&self, bits: &mut Vec<u8>, _: u8, (): ()) {
        bits.pop();
    }

    fn is_solution(&self, bits: &Vec<u8>) -> bool {
        bits.len() == self.0
    }
}

impl Model for NoAdjacentOnes {}
impl Describe for NoAdjacentOnes {}
impl Draw for NoAdjacentOnes {}
impl Present for NoAdjacentOnes {}
impl ReadAnswer for NoAdjacentOnes {}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let problem = NoAdjacentOnes(3);
    let recording = record(&problem, &Options { all: true, ..Options::default() })?;
    print!("{}", trace::steps(&recording).write(TableFormat::Text));
    print!("{}", tree::outline(&tree::Figure::new(&recording, tree::DRAWN)));

    let verdict = check::solution(&problem, "<0, 1, 1>", &Options::default())?;
    println!("{}", verdict.reason);
    assert_eq!(verdict.first_wrong, Some(3));
    Ok(())
}
