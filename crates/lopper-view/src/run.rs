//! Makes a recording of a program's calls.

use crate::program::{Program, clipped, text};
use crate::recording::Recorder;
use crate::{Numbering, Options, Recording, StepKind};
use lopper::{Order, Status, Stop};
use lopper_model::Overview;
use lopper_model::log::{Choice, Header, LogEvent};
use lopper_model::scene::Ground;
use lopper_model::text::{counted, grouped};
use serde_json::Value;
use std::sync::Arc;

const LONGEST_LABEL: usize = 32;
const MOST_BOARDS: usize = 500;

fn conventions(program: &Program) -> Vec<String> {
    let what = if program.preface.choices { "choices" } else { "calls" };
    let hidden: u64 = program.calls.iter().map(|it| it.hidden.calls).fold(0, u64::saturating_add);
    let folded = (hidden > 0).then(|| {
        format!(
            "The run is long, so {} are only counted, under the nodes that made them.",
            counted(hidden, "call")
        )
    });
    [format!("Nodes are numbered in the order of the {what}.")].into_iter().chain(folded).collect()
}

fn outcome(program: &Program, is_unfinished: bool) -> String {
    let only = program
        .calls
        .iter()
        .find_map(|it| it.details.solution.as_ref())
        .filter(|_| program.total.solutions == 1);
    let found = match (only, program.total.solutions) {
        (_, 0) => String::new(),
        (Some(only), _) => format!(", and found {}", clipped(&text(only), 120)),
        (_, count) => format!(", and found {}", counted(count, "solution")),
    };
    let stop = match &program.preface.stopped {
        cause if !cause.is_empty() => format!(" It was cut short by {}.", clipped(cause, 200)),
        _ if is_unfinished => " It breaks off before its end.".into(),
        _ => String::new(),
    };
    let work = if program.preface.choices {
        format!("visited {}", counted(program.total.calls, "node"))
    } else {
        format!("made {}", counted(program.total.calls, "call"))
    };
    format!("It {work}{found}.{stop}")
}

impl Program {
    fn header(&self) -> Header {
        let Overview { script, routines, .. } = Overview::default();
        let title = Some(&*self.preface.title).filter(|it| !it.is_empty());
        Header {
            title: clipped(title.unwrap_or("The calls of a program"), 100),
            remarks: Vec::new(),
            findings: Vec::new(),
            script: script.into(),
            routines: routines.map(String::from),
            why_skipped: String::new(),
            fixed: String::new(),
            first_level: 1,
            base: 0,
            order: Order::DepthFirst,
            all: true,
            prune: true,
            memoize: false,
            has_costs: false,
            draws_calls: false,
        }
    }

    fn choice(&self, node: usize) -> Choice {
        let call = self.call(node);
        let label =
            clipped(if call.label.is_empty() { &call.text } else { &call.label }, LONGEST_LABEL);
        // Over a node of the player there is room only for the arguments, or for the value of a variable.
        let arguments = label
            .split_once('(')
            .and_then(|it| it.1.strip_suffix(')').filter(|_| !it.0.is_empty()));
        let value =
            label.split_once(" = ").map(|it| it.1).or(arguments).filter(|it| !it.is_empty());
        let value = value.unwrap_or(&label).into();
        let (attempt, refusal) = (clipped(&call.text, 300), call.refusal.clone());
        Choice { label, value, attempt, refusal, ..Choice::default() }
    }

    fn enter(&self, node: usize, shows_results: bool) -> impl Iterator<Item = LogEvent> {
        let (call, hidden) = (self.call(node), self.calls[node].hidden.calls);
        let result = (shows_results && !call.result.is_null())
            .then(|| format!("→ {}", clipped(&text(&call.result), 16)));
        let error = (!call.error.is_empty())
            .then(|| clipped(call.error.split(':').next().unwrap_or_default(), 20));
        let more = (hidden > 0).then(|| format!("+{}", counted(hidden, "call")));
        let notes = Vec::from_iter(result.into_iter().chain(error).chain(more));
        let note = (!notes.is_empty()).then(|| notes.join("\n"));
        let enter = LogEvent::Enter {
            is_leaf: false,
            is_solution_state: false,
            note,
            matrix: Vec::new(),
            bounds: None,
        };
        let solution = call
            .solution
            .as_ref()
            .map(|it| LogEvent::Solution { answer: Some(clipped(&text(it), 2000)), value: None });
        [enter].into_iter().chain(solution)
    }

    /// Its recording. Of the options, only the last step and the strip of boards apply.
    pub fn record(self: &Arc<Self>, options: &Options) -> Recording {
        let mut recorder = Recorder::with_root(self.header(), self.choice(0));
        let searches =
            self.total.solutions > 0 || self.calls.iter().any(|it| it.details.refusal.is_some());
        let mut results = self.calls.iter().map(|it| &it.details.result).filter(|it| !it.is_null());
        let shows_results = results.any(|it| it != true);
        let (mut path, mut is_cut) = (Vec::<usize>::new(), false);
        let mut push = |event: LogEvent, can_be_dead: bool| {
            is_cut |= event.begins_a_step()
                && options.last_step.is_some_and(|last| recorder.steps() > last);
            if !is_cut {
                recorder.has_dead_ends = can_be_dead;
                recorder.push(event).expect("the calls form a tree");
            }
        };
        for (node, depth) in self.calls.iter().map(|it| it.depth).chain([0]).enumerate() {
            while let Some(done) =
                path.pop_if(|it| self.calls[*it].depth >= depth && !self.calls[*it].is_open)
            {
                let has_failed =
                    [Value::Bool(false), "False".into()].contains(&self.call(done).result);
                push(
                    LogEvent::Exhausted,
                    (searches || has_failed) && self.calls[done].total.calls <= 1,
                );
                if done > 0 {
                    push(LogEvent::Undo, false);
                }
            }
            if (1..self.calls.len()).contains(&node) {
                push(LogEvent::Try(self.choice(node)), false);
            }
            if node < self.calls.len() && self.call(node).refusal.is_none() {
                self.enter(node, shows_results).for_each(|event| push(event, false));
                path.push(node);
            }
        }
        let mut recording = recorder.finish(Numbering::Generated);
        let is_unfinished =
            !self.preface.stopped.is_empty() || self.calls[0].is_open && self.total.solutions == 0;
        recording.status =
            if is_unfinished { Status::Stopped(Stop::Caller) } else { Status::Solved };
        recording.conventions = conventions(self);
        recording.outcome = match is_cut {
            true => format!("This is the run up to step {}.", grouped(recording.steps.len())),
            false => outcome(self, is_unfinished),
        };
        recording.program = Some(self.clone());
        if options.boards {
            self.add_boards(&mut recording);
        }
        recording
    }

    fn add_boards(&self, recording: &mut Recording) {
        let calls = recording
            .steps
            .iter()
            .filter(|it| matches!(it.kind, StepKind::Start | StepKind::Place));
        let board = |node: usize| match self
            .scene(&self.call(node).states[0], &Value::Null)
            .map(|it| it.ground)
        {
            Some(Ground::Squares { board, .. }) => board,
            _ => recording.nodes.board(node, &[]),
        };
        let nodes = Vec::from_iter(calls.map(|it| it.node));
        let boards =
            nodes.iter().take(MOST_BOARDS).map(|&it| (board(it), self.choice(it).label)).collect();
        (recording.boards, recording.boards_left_out) =
            (boards, nodes.len().saturating_sub(MOST_BOARDS));
    }
}
