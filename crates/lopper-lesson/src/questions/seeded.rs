//! Questions made from a seed. The engine runs each instance, and that gives the answers.

use super::{Question, Reply, alternative, picture};
use crate::Setup;
use crate::search::search;
use fastrand::Rng;
use lopper_catalog::Marked;
use lopper_model::input::{Fault, Input, TEXT};
use lopper_model::text::joined;
use lopper_view::StepKind;
use lopper_view::replay::Replay;

/// `None` if the instance that was drawn makes a poor question.
type Attempt = Result<Option<Question>, Fault>;

const KINDS: [fn(&mut Dice) -> Attempt; 8] =
    [next_move, subset, work, colouring, next_e_node, trace, knapsack, order];

/// Draws only 32-bit numbers, so that a seed means the same in a browser as anywhere else.
struct Dice(Rng);

impl Dice {
    fn roll(&mut self, least: u32, most: u32) -> u32 {
        self.0.u32(least..=most)
    }

    fn pick<T: Copy>(&mut self, among: &[T]) -> T {
        among[self.roll(0, among.len() as u32 - 1) as usize]
    }

    /// A board with about one square in six blocked, and its description.
    fn board(&mut self, n: u32) -> (Input, String) {
        let blocked: Vec<u32> = (0..n * n).filter(|_| self.roll(1, 6) == 1).collect();
        let square = |place| if blocked.contains(&place) { '*' } else { '.' };
        let rows = (0..n).map(|row| (row * n..(row + 1) * n).map(square).collect::<String>());
        let names = blocked.iter().map(|place| format!("({},{})", place / n + 1, place % n + 1));
        let names = if blocked.is_empty() { "none".into() } else { joined(names, ", ") };
        let description = format!("A board of {n} × {n}. Blocked squares: {names}.");
        (Input::of("queens").with(TEXT, joined(rows, "\n")), description)
    }

    /// Weights, and a target that some of them sum to.
    fn sum(&mut self, items: u32) -> (Input, String) {
        let weights: Vec<u32> = (0..items).map(|_| self.roll(2, 19)).collect();
        let target =
            weights[1..].iter().filter(|_| self.roll(0, 2) > 0).sum::<u32>().max(weights[1]);
        let (weights, input) =
            (joined(weights, ", "), Input::of("subset-sum").with("target", target));
        (input.with("weights", &weights), format!("the weights {weights} and the target {target}"))
    }
}

/// The question of a seed. Successive seeds go through the kinds of question in turn.
///
/// # Errors
/// If an instance that it made is faulty, which a test rules out.
pub fn seeded(seed: u32) -> Result<Question, Fault> {
    question(seed.into(), seed as usize)
}

/// The questions of a worksheet. Each sheet draws its own instances, and begins with another kind of
/// question than the sheets beside it.
///
/// # Errors
/// If an instance that it made is faulty, which a test rules out.
pub fn worksheet(number: u32, questions: u8) -> Result<Vec<Question>, Fault> {
    let first_kind = number as usize % KINDS.len();
    let own = |place: u8| {
        question(u64::from(number) << 32 | u64::from(place), first_kind + usize::from(place))
    };
    (0..questions).map(own).collect()
}

fn question(seed: u64, kind: usize) -> Result<Question, Fault> {
    let mut dice = Dice(Rng::with_seed(seed));
    loop {
        if let Some(question) = KINDS[kind % KINDS.len()](&mut dice)? {
            return Ok(question);
        }
    }
}

fn replay(search: &Input) -> Result<Replay, Fault> {
    Ok(Setup::read(search)?.replay()?)
}

const QUEENS: &str = "Backtracking puts one queen in each row, from the top, and tries each row's squares from the left. It refuses a square that is grey, or that shares a column or a diagonal with a queen.";

const ITEMS: &str = "The numbers of the items, counted from 1, as in 1, 3, 4.";

fn written(
    (prompt, form): (String, &'static str),
    search: Input,
    task: Marked,
    description: Option<String>,
) -> Attempt {
    let setup = Setup::read(&search)?;
    let replay = setup.replay()?;
    let reply = Reply::Written { key: setup.key(task)?, search, task, form };
    Ok(Some(Question { prompt, picture: description.map(|it| picture(&replay, 0, it)), reply }))
}

fn next_move(dice: &mut Dice) -> Attempt {
    let n = dice.roll(5, 7);
    let (board, description) = dice.board(n);
    let replay = replay(&board)?;
    let is_deep = |&step: &usize| replay.recording.nodes.at(replay.shown(step)).depth > 1;
    let steps: Vec<usize> = replay.steps_of(&[StepKind::Place]).filter(is_deep).collect();
    let step = if steps.is_empty() { return Ok(None) } else { dice.pick(&steps) };
    let Some(turn) = replay.turn(step) else { return Ok(None) };
    let row = replay.recording.nodes.at(replay.shown(step)).depth;
    let moves = turn.moves.into_iter().map(|it| alternative(it.label, it.right, it.reason));
    Ok(Some(Question {
        prompt: format!(
            "{QUEENS} It has just put a queen in row {row}. Where does it put the next one, or does it backtrack?"
        ),
        picture: Some(picture(&replay, step, description)),
        reply: Reply::Picked(moves.collect()),
    }))
}

fn next_e_node(dice: &mut Dice) -> Attempt {
    let (order, name) = dice.pick(&[("bfs", "FIFO branch and bound"), ("d-search", "D-search")]);
    let n = dice.roll(5, 6);
    let replay = replay(&dice.board(n).0.with("all", "yes").with("order", order))?;
    // Many boards have the same live nodes just after the root has died.
    let is_a_choice = |&step: &usize| {
        (3..=6).contains(&replay.recording.live(step).1) && replay.counts(step).tried > 3 * n
    };
    let steps: Vec<usize> = replay.steps_of(&[StepKind::Exhausted]).filter(is_a_choice).collect();
    let step = if steps.is_empty() { return Ok(None) } else { dice.pick(&steps) };
    let Some(turn) = replay.turn(step) else { return Ok(None) };
    let moves = turn.moves.into_iter().filter(|it| it.label.starts_with("Expand"));
    let mut moves = Vec::from_iter(moves.map(|it| alternative(it.label, it.right, it.reason)));
    let (mut live, _) = replay.recording.live(step);
    // In order, the answer would always be at one end.
    live.sort_by_cached_key(|_| dice.roll(0, u32::MAX));
    moves.sort_by_cached_key(|_| dice.roll(0, u32::MAX));
    let live = joined(live.iter().map(|&node| replay.recording.nodes.id(node)), ", ");
    Ok(Some(Question {
        prompt: format!(
            "Nodes are numbered in the order in which they are generated. In {name}, an E-node has just died, and the live nodes are {live}. What comes next?"
        ),
        picture: None,
        reply: Reply::Picked(moves),
    }))
}

fn work(dice: &mut Dice) -> Attempt {
    let (board, description) = dice.board(4);
    let (usual, replay) = (replay(&search("queens n=4"))?.recording.stats, replay(&board)?);
    let stats = replay.recording.stats;
    // Blocks that change nothing would give many sheets the same answers.
    if (stats.tried, stats.placed) == (usual.tried, usual.placed) {
        return Ok(None);
    }
    let mut counts = [
        (stats.removed, "queens taken off again"),
        (stats.placed, "queens put on the board, even if taken off later"),
        (stats.tried - stats.placed, "squares pruned"),
        (stats.tried, "squares tried"),
    ];
    let asked = dice.pick(&counts).1;
    counts.sort_unstable();
    if stats.removed == stats.placed || counts.windows(2).any(|pair| pair[0].0 == pair[1].0) {
        return Ok(None);
    }
    let count =
        |(count, what)| alternative(count, what == asked, format!("That is the number of {what}."));
    Ok(Some(Question {
        prompt: format!(
            "{QUEENS} A square that is refused has been tried, and is pruned. Up to the first solution, what is the number of {asked}?"
        ),
        picture: Some(picture(&replay, 0, description)),
        reply: Reply::Picked(counts.map(count).into()),
    }))
}

fn trace(dice: &mut Dice) -> Attempt {
    let (board, description) = dice.board(4);
    if !(8..=26).contains(&replay(&board)?.recording.stats.tried) {
        return Ok(None);
    }
    let prompt = format!(
        "{QUEENS} Trace it on this board, up to its first solution or, if there is none, to its end. List every square that it tries, even a grey one. Do not list the undoing of a queen."
    );
    let form = "A line for each square: its row and its column, counted from 1, and then yes if a queen goes there or no if not, as in 2 3 no.";
    written((prompt, form), board, Marked::Trace, Some(description))
}

fn subset(dice: &mut Dice) -> Attempt {
    let (search, words) = dice.sum(6);
    let prompt = format!(
        "Sum of subsets has {words}. Choose items whose weights add up to exactly the target. Each item may be used once, and any such choice is right."
    );
    written((prompt, ITEMS), search, Marked::Solution, None)
}

fn order(dice: &mut Dice) -> Attempt {
    let (search, words) = dice.sum(3);
    let prompt = format!(
        "Sum of subsets has {words}. Each level of the tree decides the next item: the left child takes it, and the right child leaves it. The full tree has 15 nodes, numbered depth first from 1 at the root. A node is killed if its sum is past the target, or if all the later items together could not bring it up to the target. An answer is a leaf of the full tree whose sum is the target. List the nodes that backtracking generates, up to the first answer. Include the root and the killed nodes."
    );
    let form = "Their numbers in the full tree, in the order generated, as in 1, 5, 12.";
    written((prompt, form), search.with("numbering", "full"), Marked::Order, None)
}

fn colouring(dice: &mut Dice) -> Attempt {
    let vertices = dice.roll(5, 7);
    let pairs = (1..=vertices).flat_map(|to| (1..to).map(move |from| (from, to)));
    let edges: Vec<(u32, u32)> = pairs.filter(|_| dice.roll(0, 1) == 0).collect();
    if edges.len() <= vertices as usize {
        return Ok(None);
    }
    let lines = joined(edges.iter().map(|(from, to)| format!("\ne {from} {to}")), "");
    let search =
        search("color colors=3").with(TEXT, format!("p edge {vertices} {}{lines}", edges.len()));
    let edges = joined(edges.iter().map(|(from, to)| format!("{from}–{to}")), ", ");
    let prompt = "Give each vertex one of the colours 1, 2 and 3, so that no edge joins two vertices of one colour. Any such colouring is right.";
    let form = "The colour of vertex 1, then that of vertex 2, and so on, as in 1, 2, 1, 3. If it cannot be done, write none.";
    written(
        (prompt.into(), form),
        search,
        Marked::Solution,
        Some(format!("A graph of {vertices} vertices, with the edges {edges}.")),
    )
}

fn knapsack(dice: &mut Dice) -> Attempt {
    let items: Vec<(u32, u32)> = (0..5).map(|_| (dice.roll(5, 30), dice.roll(2, 9))).collect();
    let capacity = items.iter().map(|item| item.1).sum::<u32>() / 2 + 1;
    let lines = joined(items.iter().map(|(value, weight)| format!("\n{value} {weight}")), "");
    let [values, weights] =
        [0, 1].map(|part| joined(items.iter().map(|&(value, weight)| [value, weight][part]), ", "));
    let prompt = format!(
        "Five items have the values {values} and the weights {weights}. Choose the items with the greatest total value whose total weight is at most {capacity}. Each item is taken whole or not at all, and any best choice is right."
    );
    written(
        (prompt, ITEMS),
        Input::of("knapsack").with(TEXT, format!("5 {capacity}{lines}")),
        Marked::Solution,
        None,
    )
}
