//! The lesson as narrated slides. The page and the video both play these.

use crate::Setup;
use crate::search::search;
use lopper_catalog::Problem;
use lopper_catalog::compare::{Row, compare};
use lopper_model::input::{Fault, Input};
use lopper_model::text::grouped;
use lopper_model::{Request, Style, Want};
use lopper_view::StepKind;
use lopper_view::StepKind::{DeadEnd, Expand, Place, Prune, Solution, Undo};
use lopper_view::replay::Replay;
use serde::Serialize;

/// A search, with what is said about it.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Slide {
    /// Its heading.
    pub title: &'static str,
    /// The search that it plays.
    pub search: Input,
    /// What stands beside the picture.
    pub beside: Beside,
    /// What is said, in order.
    pub cues: Vec<Cue>,
}

/// What stands beside the picture of a slide.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Beside {
    /// The tree.
    Tree,
    /// The pseudocode.
    Code,
    /// Headings, each with a line of text.
    Points(Vec<(String, String)>),
}

/// A sentence or two, and the steps that play while they are said.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Cue {
    /// The narration, which is also the caption.
    pub say: String,
    /// The first step.
    pub from: usize,
    /// The last step.
    pub to: usize,
}

/// A slide being written.
struct Script {
    slide: Slide,
    replay: Replay,
    step: usize,
}

impl Script {
    fn new(title: &'static str, line: &str, beside: Beside) -> Result<Self, Fault> {
        let search = search(line);
        let replay = Setup::read(&search)?.replay()?;
        Ok(Self { slide: Slide { title, search, beside, cues: Vec::new() }, replay, step: 0 })
    }

    fn until(mut self, to: usize, say: impl Into<String>) -> Self {
        self.slide.cues.push(Cue { say: say.into(), from: self.step, to });
        Self { step: to, ..self }
    }

    /// Says it over a still picture.
    fn say(self, say: impl Into<String>) -> Self {
        let step = self.step;
        self.until(step, say)
    }

    fn next(&self, kind: StepKind) -> usize {
        let step = self.replay.steps_of(&[kind]).find(|&step| step > self.step);
        step.unwrap_or(self.replay.last())
    }

    /// Says it while the search goes on to the next step of this kind.
    fn to(self, kind: StepKind, say: impl Into<String>) -> Self {
        let step = self.next(kind);
        self.until(step, say)
    }

    fn ending(self, say: impl Into<String>) -> Self {
        let step = self.replay.last();
        self.until(step, say)
    }

    fn skip_to(self, kind: StepKind) -> Self {
        Self { step: self.next(kind), ..self }
    }

    fn tried(&self) -> String {
        grouped(self.replay.recording.stats.tried)
    }

    fn nodes(&self) -> String {
        grouped(self.replay.recording.nodes.len())
    }
}

fn points<const N: usize>(points: [(&str, &str); N]) -> Beside {
    Beside::Points(points.map(|(heading, text)| (heading.into(), text.into())).into())
}

/// The work of four ways to solve N-Queens, for one N. Each number has its digits grouped.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct QueensWork {
    /// The number of rows.
    pub n: usize,
    /// The boards with any n squares, with one queen a row, and with one a column too; and then the
    /// squares that backtracking tries.
    pub work: [String; 4],
    /// The number of solutions.
    pub solutions: String,
}

/// The work for each N from 1 to 8.
///
/// # Errors
/// If one of the lesson's own searches is faulty, which a test rules out.
pub fn queens_work() -> Result<Vec<QueensWork>, Fault> {
    let problem = Problem::load(&search("queens n=8"))?.value;
    let rows = compare(&problem, Style::default(), &Request::new(Want::Count))?.rows;
    let row = |(row, n): (&Row, usize)| QueensWork {
        n,
        work: std::array::from_fn(|way| row.work[way].as_ref().map(grouped).unwrap_or_default()),
        solutions: row.solutions.map(grouped).unwrap_or_default(),
    };
    Ok(rows.iter().zip(1..).map(row).collect())
}

/// Every slide.
///
/// # Errors
/// If one of the lesson's own searches is faulty, which a test rules out.
pub fn slides() -> Result<Vec<Slide>, Fault> {
    Ok([the_idea()?, the_tree()?, beyond()?]
        .into_iter()
        .flatten()
        .map(|script| script.slide)
        .collect())
}

fn the_idea() -> Result<Vec<Script>, Fault> {
    let QueensWork { work: [any, by_rows, orders, pruned], solutions, .. } = &queens_work()?[7];
    let motto = points([
        ("Choose", "Make one small decision."),
        ("Explore", "See where it leads."),
        ("Undo", "If it leads nowhere, take it back."),
    ]);
    let ways = points([
        (any, "boards with eight queens anywhere"),
        (by_rows, "with one queen in each row"),
        (orders, "with one in each column too"),
        (pruned, "squares that backtracking tries"),
    ]);
    Ok(vec![
        Script::new("Backtracking", "queens n=8", motto)?
            .skip_to(Solution)
            .say("Here are eight queens on a chessboard. No two share a row, a column or a diagonal.")
            .say("To find such a board we will use backtracking: choose, explore, and undo."),
        Script::new("Why brute force fails", "queens n=8", ways)?
            .say("We could try every way to put eight queens on this empty board, but there are billions.")
            .to(Place, "A queen attacks its whole row, so each row needs just one. That leaves millions.")
            .say(format!("Backtracking tries only {pruned} squares, and still finds all {solutions} solutions.")),
        Script::new("A row at a time", "queens n=4", Beside::Code)?
            .say("Take four queens. The procedure fills one row, and calls itself for the next.")
            .to(Place, "The first square is safe, so we choose it. The dots are squares that it attacks.")
            .to(Prune, "In row two, the first square is in the same column. We prune it.")
            .to(Prune, "The second is on the same diagonal, so we prune that too.")
            .to(Place, "The third is safe. We choose it, and explore row three."),
        Script::new("A dead end", "queens n=4", Beside::Code)?
            .skip_to(Place)
            .skip_to(Place)
            .to(DeadEnd, "Every square of row three is attacked. This is a dead end, and the call returns.")
            .to(Undo, "Now we backtrack. We undo the last choice, and nothing else.")
            .to(Place, "The loop of row two goes on from where it was, with the fourth square.")
            .to(DeadEnd, "Row three has a safe square now. But then row four has none."),
    ])
}

fn the_tree() -> Result<Vec<Script>, Fault> {
    let pruned = Script::new("The search tree", "queens n=4", Beside::Tree)?;
    let brute = Script::new("Without pruning", "queens n=4 prune=no", Beside::Tree)?;
    let textbook =
        Script::new("The textbook's tree", "queens n=4 space=permutations", Beside::Tree)?;
    let fifo = "queens n=4 space=permutations order=bfs";
    let fifo = Script::new("Branch and bound", fifo, Beside::Tree)?;
    let (few, many, deep, broad) = (pruned.tried(), brute.tried(), textbook.nodes(), fifo.nodes());
    Ok(vec![
        pruned
            .to(DeadEnd, "Each square that we try is a node of a tree. A cross marks one that is pruned.")
            .to(DeadEnd, "Nothing grows below a cross. The search goes down when it can, and up when it must.")
            .to(Place, "Nothing works with the first queen in the corner, so we undo all the way.")
            .ending(format!("From the second square it is plain sailing. The solution took {few} tries.")),
        brute
            .to(DeadEnd, "Brute force fills the whole board before it tests anything.")
            .ending(format!("It explores below choices that were wrong from the start, and takes {many} tries, not {few}.")),
        textbook
            .to(DeadEnd, "Textbooks try only the columns not yet used, and number nodes as in the full tree.")
            .ending(format!("The gaps in the numbers are what the bounding function saved. Just {deep} nodes are generated.")),
        fifo.to(Expand, "The node whose children are being made is called the E-node.")
            .to(Expand, "In branch and bound it makes them all at once, and they wait in a queue as live nodes.")
            .ending(format!("That search is breadth first. It reaches the same answer after {broad} nodes, not {deep}.")),
    ])
}

fn beyond() -> Result<Vec<Script>, Fault> {
    let lines = points([
        ("column[c]", "the column"),
        ("diagonal[r − c + n − 1]", "the diagonal that falls to the right"),
        ("antidiagonal[r + c]", "the diagonal that rises to the right"),
    ]);
    let onwards = points([
        ("Ordering", "Make the hardest choice first."),
        ("Memoization", "Never search the same state twice."),
        ("Branch and bound", "Prune what cannot beat the best so far."),
    ]);
    let eight = Script::new("Eight queens", "queens n=8", Beside::Tree)?;
    let (tried, undone) = (eight.tried(), grouped(eight.replay.recording.stats.removed));
    Ok(vec![
        Script::new("A test in constant time", "queens n=6 test=arrays", lines)?
            .skip_to(Place)
            .to(Place, "Comparing a square with every earlier queen gets slower as the board grows.")
            .to(Place, "But row minus column is the same all along one diagonal, and row plus column along the other.")
            .to(Place, "So three arrays can say which lines are taken. The test becomes three lookups."),
        eight
            .to(DeadEnd, "Now the full board. The first five queens go down with no regrets.")
            .ending(format!("The subtrees that failed are folded away. The first solution takes {tried} tries and {undone} undos.")),
        Script::new("The same eight lines", "sudoku text=.....2.321...321", Beside::Code)?
            .to(Place, "Change the candidates and the test, and the same procedure solves a Sudoku.")
            .to(DeadEnd, "A digit that fits now can still be wrong. Here is a square where no digit fits.")
            .to(Undo, "So we undo the last digit, just as we took back a queen.")
            .ending("It also fills crosswords, draws up timetables, and matches regular expressions."),
        Script::new("Where it leads", "knapsack", onwards)?
            .ending("Good ordering, memory and bounds all make the tree smaller, but the idea stays the same.")
            .say("Choose, explore, undo. Now try a search of your own."),
    ])
}
