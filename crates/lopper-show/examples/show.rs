//! Draws the search of a problem of your own, and writes a page that plays it.

use lopper::{Problem, Search};
use lopper_show::Recording;

/// Fills a square so that no digit stands twice in a row or a column.
struct Latin(usize);

impl Problem for Latin {
    type State = Vec<usize>;
    type Choice = usize;
    type Candidates = std::ops::Range<usize>;
    type Refusal = &'static str;
    type Undo = ();

    fn start(&self) -> Vec<usize> {
        Vec::new()
    }

    fn candidates(&self, digits: &Vec<usize>) -> Self::Candidates {
        if self.is_solution(digits) { 0..0 } else { 1..self.0 + 1 }
    }

    fn test(&self, digits: &Vec<usize>, digit: usize) -> Result<(), &'static str> {
        let column = digits.len() % self.0;
        match digits.iter().skip(column).step_by(self.0).any(|&it| it == digit) {
            true => Err("its column has one"),
            false if digits[digits.len() - column..].contains(&digit) => Err("its row has one"),
            false => Ok(()),
        }
    }

    fn choose(&self, digits: &mut Vec<usize>, digit: usize) {
        digits.push(digit);
    }

    fn undo(&self, digits: &mut Vec<usize>, _: usize, (): ()) {
        digits.pop();
    }

    fn is_solution(&self, digits: &Vec<usize>) -> bool {
        digits.len() == self.0 * self.0
    }
}

fn main() -> std::io::Result<()> {
    let grid = |digits: &Vec<usize>| {
        [0, 1, 2].map(|row| [0, 1, 2].map(|column| digits.get(3 * row + column).copied()))
    };
    let recording = Recording::of_first(Search::new(&Latin(3)), grid).titled("A Latin square");
    assert_eq!(recording.solutions(), 1);

    let folder = std::env::temp_dir();
    recording.save(folder.join("latin.svg"))?;
    recording.save(folder.join("latin.html"))?;
    println!("{recording}\nWrote latin.svg and latin.html to {}.", folder.display());
    Ok(())
}
