//! What the player needs of a recorded search, and of each of its steps.

use lopper::{Order, Status};
use lopper_lesson::{Illustration, Setup};
use lopper_model::Piece;
use lopper_model::input::Input;
use lopper_view::picture::Palette;
use lopper_view::replay::{Folds, Replay, Turn, VisibleTree, Waiting};
use lopper_view::{Counts, StepKind, trace};
use serde::Serialize;

/// What is the same at every step of a search.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Opened<'a> {
    title: &'a str,
    conventions: &'a [String],
    /// How its text was understood, if it has one.
    read: &'a str,
    warnings: &'a [String],
    /// The same search with no comment, unused column or student's name. A link holds only this.
    essentials: Input,
    summary: String,
    /// Whether the recording ends before the search does.
    cut: bool,
    /// The number of the last step. The first is 0.
    last: usize,
    /// The lines of the pseudocode, each with its comment.
    code: Vec<(String, &'static str)>,
    depth_first: bool,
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
            conventions: &recording.conventions,
            read: &setup.read,
            warnings: &setup.warnings,
            essentials: setup.essentials(search),
            summary: recording.summary(),
            cut: matches!(recording.status, Status::Stopped(_)),
            last: replay.last(),
            code: replay.code().into(),
            depth_first,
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
    pub fn at(replay: &'a Replay, number: usize, folds: &Folds, wants_turn: bool) -> Self {
        let (recording, number) = (&replay.recording, number.min(replay.last()));
        let step = recording.steps.at(number);
        let turn = wants_turn.then(|| replay.turn(number)).flatten();
        let drawing = replay.picture(number, turn.as_ref(), &Palette::THEMED);
        let (title, choices) = (&recording.header.title, recording.tuple(replay.shown(number)));
        let (waiting, waiting_count) = replay.waiting(number);
        Self {
            step: number,
            kind: step.kind,
            sentence: trace::sentence(recording, step),
            line: replay.line(number),
            counts: replay.counts(number),
            picture: Illustration::new(drawing, format!("{title}, with the choices {choices}")),
            waiting,
            waiting_count,
            neighbours: replay.neighbours(number),
            tree: replay.visible_tree(number, folds),
            turn,
        }
    }
}
