//! What the page asks, and what comes back. A response has the name of its request.

use crate::export::Export;
use crate::finish::Progress;
use crate::form::Form;
use crate::player::{Frame, Opened};
use crate::work::Work;
use lopper_lesson::Task;
use lopper_lesson::practice::Exercise;
use lopper_lesson::questions::Question;
use lopper_lesson::slides::{QueensWork, Slide};
use lopper_model::input::Input;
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
    /// Checks the search of a share link, and migrates it if the link is of an earlier version.
    Restore {
        search: Input,
        version: u32,
    },
    /// Counts the work of a whole depth-first search.
    Work {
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
    /// Records a search for the player.
    Open {
        search: Input,
    },
    /// One step of a search. `folds` has each node that the user folded (`true`) or unfolded, and
    /// `turn` asks for the learner's moves.
    Frame {
        search: Input,
        step: usize,
        folds: Vec<(usize, bool)>,
        turn: bool,
    },
    /// Runs a search to its end without recording it, and sends its progress on the way.
    Finish {
        search: Input,
    },
    /// The text of a file. `format` is the file's extension.
    Export {
        search: Input,
        step: usize,
        what: Export,
        format: String,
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
    Restore(Input),
    Work(Work),
    Mark(Verdict),
    Key(String),
    Open(Opened<'a>),
    Frame(Frame<'a>),
    /// `stop` names the limit that stopped the search, if one did.
    Finish {
        stop: Option<String>,
    },
    Export(String),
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
    /// `field` is empty if no one field of the search is at fault.
    Fault {
        field: &'static str,
        message: String,
    },
    Progress(Progress),
}

impl Message<'_> {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key of a message is a string")
    }
}
