//! A whole problem: N-Queens, a row at a time.

use lopper::{Problem, Search};

struct Queens(usize);

impl Problem for Queens {
    /// The column of the queen in each row so far.
    type State = Vec<usize>;
    type Choice = usize;
    type Candidates = std::ops::Range<usize>;
    /// The row of the queen that attacks.
    type Refusal = usize;
    type Undo = ();

    fn start(&self) -> Vec<usize> {
        Vec::new()
    }

    fn candidates(&self, placed: &Vec<usize>) -> Self::Candidates {
        if placed.len() < self.0 { 0..self.0 } else { 0..0 }
    }

    fn test(&self, placed: &Vec<usize>, column: usize) -> Result<(), usize> {
        let attacks =
            |&row: &usize| [0, placed.len() - row].contains(&placed[row].abs_diff(column));
        (0..placed.len()).find(attacks).map_or(Ok(()), Err)
    }

    fn choose(&self, placed: &mut Vec<usize>, column: usize) {
        placed.push(column);
    }

    fn undo(&self, placed: &mut Vec<usize>, _: usize, (): ()) {
        placed.pop();
    }

    fn is_solution(&self, placed: &Vec<usize>) -> bool {
        placed.len() == self.0
    }
}

fn main() {
    let first = Search::new(&Queens(8)).first();
    println!("{:?}, after {} tries", first.value.map(|found| found.state), first.stats.tried);
    assert_eq!(first.stats.tried, 876);

    // Solutions are found as they are asked for.
    for found in Search::new(&Queens(6)).solutions().take(2) {
        println!("{:?}", found.choices);
    }

    assert_eq!(Search::new(&Queens(10)).threads(4).count().value, 724);
}
