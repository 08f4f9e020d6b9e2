//! What the player needs of a recorded search, and of each of its steps.

use lopper::{Order, Status};
use lopper_lesson::{Illustration, Setup, without_flags};
use lopper_model::Piece;
use lopper_model::input::Input;
use lopper_view::picture::Palette;
use lopper_view::program::{Finding, Variable};
use lopper_view::replay::{Folds, Replay, Room, Turn, VisibleTree, Waiting};
use lopper_view::{Counts, StepKind, trace};
use serde::Serialize;

/// How an input was understood.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Understood {
    /// How its text was read, if it has one.
    read: String,
    warnings: Vec<String>,
    /// The same search with no comment, unused column or student's name. A link holds only this.
    essentials: Input,
}

impl Understood {
    pub fn new(setup: &Setup, search: &Input) -> Self {
        let (read, warnings) = (setup.read.clone(), setup.warnings.clone());
        Self { read, warnings, essentials: setup.essentials(search) }
    }
}

/// What is the same at every step of a search.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Opened<'a> {
    title: &'a str,
    conventions: Vec<String>,
    understood: Understood,
    summary: String,
    /// Whether the recording ends before the search does.
    cut: bool,
    /// The number of the last step. The first is 0.
    last: usize,
    /// The lines of the pseudocode, each with its comment.
    code: Vec<(String, &'static str)>,
    /// Whether it is the run of a user's own program, whose source is the code.
    is_program: bool,
    /// What is wrong with that.
    findings: Vec<Finding>,
    has_pictures: bool,
    depth_first: bool,
    has_costs: bool,
    /// The pixels that all the levels of its tree take.
    tree_height: f64,
    /// The piece that its pictures show, for the legend.
    piece: Option<Piece>,
    /// The steps that find a solution.
    solutions: Vec<usize>,
    /// The steps that undo a choice or, in branch and bound, pick the next E-node.
    backtracks: Vec<usize>,
}

impl<'a> Opened<'a> {
    pub fn new(setup: &'a Setup, replay: &'a Replay, search: &Input) -> Self {
        let recording = &replay.recording;
        let steps = |kind| replay.steps_of(&[kind]).collect();
        let depth_first = recording.header.order == Order::DepthFirst;
        Self {
            title: &recording.header.title,
            conventions: recording
                .conventions
                .iter()
                .map(|it| without_flags(it, Some(setup.problem.spec)))
                .collect(),
            understood: Understood::new(setup, search),
            summary: recording.summary(),
            cut: matches!(recording.status, Status::Stopped(_)),
            last: replay.last(),
            code: replay.code(),
            is_program: replay.program().is_some(),
            findings: replay.program().map(|it| it.preface.findings.clone()).unwrap_or_default(),
            has_pictures: replay.has_pictures(),
            depth_first,
            tree_height: replay.tree_height(),
            has_costs: recording.header.has_costs,
            piece: setup.problem.spec.piece,
            solutions: steps(StepKind::Solution),
            backtracks: steps(if depth_first { StepKind::Undo } else { StepKind::Expand }),
        }
    }
}

/// Everything that the player shows at one step.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Frame<'a> {
    step: usize,
    kind: StepKind,
    sentence: String,
    /// The line of the pseudocode that it runs, from 1.
    line: usize,
    counts: Counts,
    picture: Illustration,
    variables: Vec<Variable>,
    /// The start of the call stack, or of the list of live nodes.
    waiting: Vec<Waiting>,
    /// The full length of that list.
    waiting_count: usize,
    /// The steps of the parent, the first child, and the siblings before and after.
    neighbours: [Option<usize>; 4],
    tree: VisibleTree<'a>,
    /// The learner's moves, if they were asked for and any is left.
    turn: Option<Turn>,
}

impl<'a> Frame<'a> {
    /// A number past the last step stands for the last step.
    pub fn at(
        replay: &'a Replay,
        number: usize,
        folds: &Folds,
        wants_turn: bool,
        room: Option<Room>,
    ) -> Self {
        let (recording, number) = (&replay.recording, number.min(replay.last()));
        let step = recording.steps.at(number);
        let turn = wants_turn.then(|| replay.turn(number)).flatten();
        let drawing = replay.picture(number, turn.as_ref(), &Palette::THEMED);
        let (title, choices) = (
            &recording.header.title,
            recording.tuple(replay.shown(replay.optimum_after(number).unwrap_or(number))),
        );
        let ending = match replay.optimum_after(number) {
            Some(_) => " The search has ended, and the picture shows the best solution.",
            None if replay.program().is_some() => "",
            None if number == replay.last() && matches!(recording.status, Status::Stopped(_)) => {
                " The search is not over, but the player holds no more of it."
            }
            None => "",
        };
        let (waiting, waiting_count) = replay.waiting(number);
        Self {
            step: number,
            kind: step.kind,
            sentence: trace::sentence(recording, step) + ending,
            line: replay.line(number),
            counts: replay.counts(number),
            picture: Illustration::new(drawing, format!("{title}, with the choices {choices}")),
            variables: replay.variables(number),
            waiting,
            waiting_count,
            neighbours: replay.neighbours(number),
            tree: replay.visible_tree(number, folds, room),
            turn,
        }
    }
}
