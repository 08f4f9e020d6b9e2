//! The textbook's model: it tries each square of a row, and knows why one is refused.

use super::puzzle::{Attack, Puzzle, Square};
use lopper::Problem;
use lopper_model::{Model, Obstacle};

/// How a square is tested against the queens above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SafetyTest {
    /// Look at each of them: O(n).
    Scan,
    /// Look its column and its two diagonals up in three arrays: O(1).
    Arrays,
}

/// Queens, a row at a time.
#[derive(Clone, Debug)]
pub struct Queens {
    pub(super) puzzle: Puzzle,
    /// Whether a used column is not even a candidate, as in Horowitz and Sahni's tree.
    pub(super) permutations: bool,
    pub(super) test: SafetyTest,
    pub(super) clash: Option<Obstacle>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub(super) columns: Vec<usize>,
    /// The queens on each column, diagonal and antidiagonal. Without pruning there can be several.
    pub(super) on_line: [Vec<u16>; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Blocked,
    /// The scan met this earlier row's queen.
    Attacked(usize, Attack),
    /// The arrays know the line, but not the queen.
    Taken(Attack),
    Given(Square, Attack),
}

pub(super) const LINES: [Attack; 3] = [Attack::Column, Attack::Diagonal, Attack::Antidiagonal];

impl Queens {
    /// With `permutations`, the columns already used are left out of the tree.
    pub fn new(puzzle: Puzzle, permutations: bool, test: SafetyTest) -> Self {
        Self { clash: puzzle.clash(), puzzle, permutations, test }
    }

    /// A square's place in each of the three arrays.
    pub(super) fn lines_of(&self, (row, column): Square) -> [usize; 3] {
        [column, row + self.puzzle.size() - 1 - column, row + column]
    }
}

impl Problem for Queens {
    type State = State;
    type Choice = usize;
    type Candidates = Vec<usize>;
    type Refusal = Refusal;
    type Undo = ();

    fn start(&self) -> State {
        State { columns: Vec::new(), on_line: [(); 3].map(|()| vec![0; 2 * self.puzzle.size()]) }
    }

    fn candidates(&self, state: &State) -> Vec<usize> {
        if self.is_solution(state) || self.clash.is_some() {
            return Vec::new();
        }
        let mut columns: Vec<usize> = (0..self.puzzle.size()).collect();
        if self.permutations {
            columns.retain(|&column| state.on_line[0][column] == 0);
        }
        columns
    }

    fn test(&self, state: &State, column: usize) -> Result<(), Refusal> {
        let square = (state.columns.len(), column);
        if self.puzzle.is_blocked(square) {
            return Err(Refusal::Blocked);
        }
        let attacked = match self.test {
            SafetyTest::Scan => state.columns.iter().copied().enumerate().find_map(|queen| {
                Attack::between(square, queen).map(|line| Refusal::Attacked(queen.0, line))
            }),
            SafetyTest::Arrays => {
                let places = self.lines_of(square);
                (0..3)
                    .find(|&line| state.on_line[line][places[line]] > 0)
                    .map(|line| Refusal::Taken(LINES[line]))
            }
        };
        let given =
            || self.puzzle.given_attacker(square).map(|(given, line)| Refusal::Given(given, line));
        attacked.or_else(given).map_or(Ok(()), Err)
    }

    fn choose(&self, state: &mut State, column: usize) {
        for (queens, place) in
            state.on_line.iter_mut().zip(self.lines_of((state.columns.len(), column)))
        {
            queens[place] += 1;
        }
        state.columns.push(column);
    }

    fn undo(&self, state: &mut State, column: usize, (): ()) {
        state.columns.pop();
        for (queens, place) in
            state.on_line.iter_mut().zip(self.lines_of((state.columns.len(), column)))
        {
            queens[place] -= 1;
        }
    }

    fn is_solution(&self, state: &State) -> bool {
        state.columns.len() == self.puzzle.size()
    }
}

impl Model for Queens {
    fn shape(&self, state: &State) -> Option<u64> {
        Some(state.columns.len() as u64)
    }
}
