//! What the page asks, and what comes back. A response has the name of its request.

use crate::blame::Span;
use crate::export::{Export, TreeLook};
use crate::form::Form;
use crate::player::{Frame, Opened, Understood};
use crate::solve::{Ending, Progress};
use crate::work::Work;
use lopper_lesson::Task;
use lopper_lesson::practice::Exercise;
use lopper_lesson::questions::Question;
use lopper_lesson::slides::{QueensWork, Slide};
use lopper_model::analysis::Analysis;
use lopper_model::input::Input;
use lopper_view::replay::Room;
use serde::{Deserialize, Serialize};

/// What the page asks of the engine.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Request {
    /// The form of each problem.
    Forms {},
    /// The lesson's table of what pruning saves.
    QueensWork {},
    Slides {},
    Exercises {},
    FixedQuestions {},
    SeededQuestion {
        seed: u32,
    },
    Worksheet {
        number: u32,
        questions: u8,
    },
    /// Checks the search of a share link, and migrates it if the link is of an earlier version.
    Restore {
        search: Input,
        version: u32,
    },
    /// Counts the work of a whole depth-first search.
    Work {
        search: Input,
    },
    /// Counts the nodes of a search's full tree, which can take seconds.
    FullSize {
        search: Input,
    },
    /// Marks a learner's answer to a task.
    Mark {
        search: Input,
        task: Task,
        text: String,
    },
    /// A right answer to a task.
    Key {
        search: Input,
        task: Task,
    },
    /// Reads a search, and does not run it.
    Read {
        search: Input,
    },
    /// Says how the time of a search can grow, for a problem that can tell.
    Analyse {
        search: Input,
    },
    /// Records a search for the player.
    Open {
        search: Input,
    },
    /// One step of a search. `folds` has each node that the user folded (`true`) or unfolded, and
    /// `turn` asks for the learner's moves. The tree is fitted to any `room`.
    Frame {
        search: Input,
        step: usize,
        folds: Vec<(usize, bool)>,
        turn: bool,
        room: Option<Room>,
    },
    /// Runs a search to its end without recording it, and sends its progress on the way. It is the
    /// search that the player shows, unless the `quickest` is asked for.
    Solve {
        search: Input,
        quickest: bool,
    },
    /// The text of a file. `format` is the file's extension.
    Export {
        search: Input,
        step: usize,
        what: Export,
        format: String,
        look: TreeLook,
    },
}

/// The result of the request that has the same name.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Response<'a> {
    Forms(Vec<Form>),
    QueensWork(Vec<QueensWork>),
    Slides(Vec<Slide>),
    Exercises(Vec<Exercise>),
    FixedQuestions(Vec<Question>),
    SeededQuestion(Question),
    Worksheet(Vec<Question>),
    Restore(Input),
    Work(Work),
    FullSize(Option<u64>),
    Mark(Verdict),
    Key(String),
    Read(Understood),
    Analyse(Analysis),
    Open(Opened<'a>),
    Frame(Frame<'a>),
    Solve(Ending),
    Export(String),
}

impl Request {
    /// The search that it is about, if it is about one.
    pub fn search(&self) -> Option<&Input> {
        match self {
            Self::Restore { search, .. }
            | Self::Work { search }
            | Self::FullSize { search }
            | Self::Mark { search, .. }
            | Self::Key { search, .. }
            | Self::Read { search }
            | Self::Analyse { search }
            | Self::Open { search }
            | Self::Frame { search, .. }
            | Self::Solve { search, .. }
            | Self::Export { search, .. } => Some(search),
            _ => None,
        }
    }
}

/// The mark for a learner's answer.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Verdict {
    pub right: bool,
    pub reason: String,
}

/// What the engine sends. Each request gets one response or one fault, in the order of the requests.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Message<'a> {
    Response(Box<Response<'a>>),
    /// `field` is empty if no one field of the search is at fault. `spans` are the place of the fault
    /// in that field, or in the answer that was to be marked.
    Fault {
        field: &'static str,
        message: String,
        spans: Vec<Span>,
    },
    Progress(Box<Progress>),
}

impl Message<'_> {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key of a message is a string")
    }
}
