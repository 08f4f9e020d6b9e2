//! N-Queens: place a queen in each row, so that none attacks another.
//!
//! There are three models. `textbook` tries every square and says why it is refused. `masks` is the
//! fast model for empty and small boards. `completion` is for boards with blocked squares or given
//! queens. Boards that are too large to search are in `large`, and are solved by `local_search`.

mod answer;
mod completion;
mod describe;
mod large;
mod local_search;
mod masks;
mod puzzle;
mod read;
mod textbook;

pub use completion::Completion;
pub use local_search::any;
pub use masks::Masks;
pub use puzzle::Puzzle;
pub use read::Marks;

use crate::common::fields::SEED;
use large::Large;
use lopper::Order;
use lopper_model::input::{Fault, Input, TEXT, names, seed, size};
use lopper_model::{
    AnyModel, Baseline, Error, Field, FullSize, Heuristics, IS_THE_PAGE, Instance, IsDue, Kind,
    Loaded, Piece, Reading, Solver, Space, Spec, Style, Switch, Usage, Want,
};
use num_bigint::BigUint;
use puzzle::LARGEST;
use textbook::{Queens, SafetyTest};

/// Up to this size, solutions come in dictionary order even on a board with blocked squares.
const SMALL: usize = 12;

/// Up to this size `--any` uses the engine, which can prove that a board has no solution.
const SEARCHED: usize = 100;

const PERMUTATIONS: Space = Space {
    is_numbered_in_full: true,
    table_note: Some(
        "As in the textbook, this shows Place(k, i) on every column, and so also the columns in use.",
    ),
    ..Space::new("permutations", "The children are only the columns that are not yet used.")
};

lopper_model::heuristics! {
    Fewest "fewest": "Minimum remaining values (MRV): fill the row that has the fewest safe squares.",
    Columns "columns": "Fill a column in place of a row, if it has fewer safe squares.",
    Guide "guide": "Try first the solution that a local search has found.",
}

/// The declaration of `queens`.
pub static SPEC: Spec = Spec {
    title: "N-Queens",
    summary: "Place a queen in each row, so that none attacks another",
    fields: &[
        Field::positional("n", Kind::Number, "N")
            .unless(&["board"])
            .help("The number of rows and columns")
            .label("N"),
        Field::flag(TEXT, Kind::Board, "FILE")
            .named("board")
            .help(
                "Read a board with one row on each line, where . is free, * is blocked and Q is a \
                 given queen. A CSPLib .param file works too",
            )
            .label("Board: . is free, * is blocked, Q is a given queen"),
        Field::flag("marks", Kind::Choice(&names(&Marks::NAMED)), "MEANING")
            .requires(&["board"])
            .help("Say what X and 1 stand for on the board, where that is unclear")
            .reading("What X and 1 are"),
        Field::switch("any")
            .help("Find any one solution quickly. Without a board, N may be up to 100 million")
            .for_solving(),
        SEED.help(
            "With --any, set the random seed. Another seed gives another solution [default: 0]",
        )
        .label("")
        .requires(&["any"])
        .for_solving(),
    ],
    examples: &[&[("n", "4")], &[(TEXT, "..*..\n.....\n....Q\n.....\n*....")], &[("n", "6")]],
    spaces: &[
        Space::new("rows", "The children are all the squares of the next row."),
        PERMUTATIONS,
    ],
    tests: &[
        Switch { name: "scan", about: "Compare with each earlier queen, which takes O(n) time." },
        Switch { name: "arrays", about: "Look up the column and the diagonals in O(1) time." },
    ],
    heuristics: Heuristic::ALL,
    heuristics_fix_the_model: true,
    piece: Some(Piece { name: "queen", letter: 'Q', symbol: '♛' }),
    vet,
    ..Spec::new("queens", load)
};

fn vet(input: &Input, usage: &Usage) -> Result<Vec<String>, Error> {
    let (request, refuse) = (usage.request, |why: &str| Err(Error::Input(why.into())));
    let is_local = !input.0.contains_key(TEXT) && size(input.get("n")).is_ok_and(|n| n > SEARCHED);
    if input.get("any").is_empty() {
        return Ok(Vec::new());
    } else if request.want != Want::First || usage.style.is_some() {
        return refuse(
            "--any finds one solution by a local search, so it takes no --all, --count, --unique, \
             --no-prune, or choice of model or heuristics",
        );
    } else if is_local && (request.order != Order::DepthFirst || request.memoize) {
        return refuse(&format!(
            "past {SEARCHED} rows --any is a local search, which has no tree for --order or --memoize"
        ));
    } else if is_local && usage.draws && size(input.get("n"))? > LARGEST {
        return refuse("the board is too large to draw; leave -o out");
    }
    let idle = "--threads has no effect, as the local search of --any uses one";
    Ok(Vec::from_iter((is_local && request.threads > 1).then(|| idle.into())))
}

fn load(input: &Input) -> Result<Loaded, Fault> {
    let seed = input.optional("seed", seed)?.unwrap_or(0);
    let any = input.switch("any")?.map(|_| seed);
    if !input.0.contains_key(TEXT) {
        let n = input.read("n", size)?;
        return Ok(match n > any.map_or(LARGEST, |_| SEARCHED) {
            true => Loaded::typed(Large { n, any }),
            false => Loaded::typed(Board { puzzle: Puzzle::empty(n)?, any }),
        });
    }
    let marks = input.one_of("marks", &Marks::NAMED)?;
    let board: Reading<Puzzle> = input.read(TEXT, |text| Puzzle::read(text, marks))?;
    if input.optional("n", size)?.is_some_and(|n| n != board.value.size()) {
        let why = format!("N is not that of the board, which has {} rows", board.value.size());
        return Err(Fault { field: "n", error: Error::Input(why) });
    }
    Ok(board.map(|puzzle| Board { puzzle, any }).about(TEXT).boxed())
}

/// A board that is small enough to search.
struct Board {
    puzzle: Puzzle,
    /// The seed of the local search, if the user has asked for any one solution.
    any: Option<u64>,
}

impl Board {
    /// The [`Completion`] that has just enough room for the board.
    fn completion(&self, heuristics: Heuristics, is_due: IsDue) -> Box<dyn AnyModel> {
        const WORDS: usize = LARGEST.div_ceil(64);
        let (puzzle, seed) = (self.puzzle.clone(), self.any.unwrap_or(0));
        match puzzle.size() {
            ..=64 => Box::new(Completion::<1>::new(puzzle, heuristics, seed, is_due)),
            _ => Box::new(Completion::<WORDS>::new(puzzle, heuristics, seed, is_due)),
        }
    }
}

impl Instance for Board {
    fn model(&self, style: Style, is_due: IsDue) -> Result<Box<dyn AnyModel>, Error> {
        if style.heuristics.is_empty() {
            let test =
                if style.test == Some("arrays") { SafetyTest::Arrays } else { SafetyTest::Scan };
            let permutations = style.space == Some(&PERMUTATIONS);
            return Ok(Box::new(Queens::new(self.puzzle.clone(), permutations, test)));
        } else if style.space.is_some() || style.test.is_some() {
            return Err(Error::Input(
                "with heuristics, queens has no choice of space or test".into(),
            ));
        }
        Ok(self.completion(style.heuristics, is_due))
    }

    fn solver(&self, want: Want, all: Heuristics, is_due: IsDue) -> Result<Box<dyn Solver>, Error> {
        let puzzle = &self.puzzle;
        // The page has no --any, and the first solution in dictionary order could take days.
        let takes_any = IS_THE_PAGE && want == Want::First && puzzle.size() > 2 * SMALL;
        if takes_any || self.any.is_some() || !puzzle.is_empty_board() && puzzle.size() > SMALL {
            return Ok(self.completion(all, is_due));
        }
        Ok(match Masks::new(puzzle) {
            Some(masks) => Box::new(masks),
            None => Box::new(Queens::new(puzzle.clone(), false, SafetyTest::Arrays)),
        })
    }

    fn essentials(&self, input: &Input) -> Input {
        input.clone().maybe(TEXT, self.puzzle.written().filter(|_| input.0.contains_key(TEXT)))
    }

    fn size(&self) -> Option<usize> {
        self.puzzle.is_empty_board().then_some(self.puzzle.size())
    }

    fn smaller(&self, n: usize) -> Option<Box<dyn Instance>> {
        Some(Box::new(Self { puzzle: self.puzzle.shrunk(n), any: None }))
    }

    fn baseline(&self) -> Baseline {
        let n = self.puzzle.size();
        let tuples = |permutations| {
            let model = Queens::new(self.puzzle.clone(), permutations, SafetyTest::Scan);
            FullSize::of(&model).map(|size| size.tuples)
        };
        let [rows, permutations] = match self.puzzle.is_empty_board() {
            true => [Some(BigUint::from(n).pow(n as u32)), Some((1..=n).product())],
            false => [false, true].map(tuples),
        };
        // n² choose n.
        let squares = (0..n).fold(BigUint::from(1u8), |ways, k| ways * (n * n - k) / (k + 1));
        let methods = vec![
            ("any_squares", "any n squares", Some(squares)),
            ("one_a_row", "one queen a row", rows),
            ("permutations", "permutations", permutations),
        ];
        Baseline::Counted(methods, "squares tried with pruning")
    }
}
