//! Finds the response to each request.

use crate::cache::Replays;
use crate::export::export;
use crate::finish::{Listener, finish};
use crate::form::Form;
use crate::player::{Frame, Opened};
use crate::protocol::{Message, Request, Response, Verdict};
use crate::work::Work;
use lopper_catalog::PROBLEMS;
use lopper_lesson::{Setup, link, practice, questions, slides};
use lopper_model::Error;
use lopper_model::input::Fault;

/// The response to the JSON of a request, or the fault that is found in it.
pub fn respond<'a>(json: &str, replays: &'a mut Replays, listener: Listener) -> Message<'a> {
    let unreadable = |why| Error::Input(format!("the page's request cannot be read: {why}")).into();
    let request = serde_json::from_str(json).map_err(unreadable);
    match request.and_then(|request| response(request, replays, listener)) {
        Ok(response) => Message::Response(Box::new(response)),
        Err(fault) => Message::Fault { field: fault.field, message: fault.to_string() },
    }
}

fn response<'a>(
    request: Request,
    replays: &'a mut Replays,
    listener: Listener,
) -> Result<Response<'a>, Fault> {
    Ok(match request {
        Request::Forms {} => Response::Forms(PROBLEMS.iter().copied().map(Form::of).collect()),
        Request::QueensWork {} => Response::QueensWork(slides::queens_work()?),
        Request::Slides {} => Response::Slides(slides::slides()?),
        Request::Exercises {} => Response::Exercises(practice::exercises()),
        Request::FixedQuestions {} => Response::FixedQuestions(questions::fixed()?),
        Request::SeededQuestion { seed } => Response::SeededQuestion(questions::seeded(seed)?),
        Request::Restore { search, version: 1 } => {
            Response::Restore(link::from_version_1(&search)?)
        }
        Request::Restore { search, .. } => Response::Restore(Setup::read(&search).map(|_| search)?),
        Request::Work { search } => Response::Work(Work::of(&Setup::read(&search)?)?),
        Request::Mark { search, task, text } => {
            let verdict = Setup::read(&search)?.mark(task, &text)?;
            Response::Mark(Verdict { right: verdict.right, reason: verdict.reason })
        }
        Request::Key { search, task } => Response::Key(Setup::read(&search)?.key(task)?),
        Request::Open { search } => {
            let (setup, replay) = replays.get(&search)?;
            Response::Open(Opened::new(setup, replay, &search))
        }
        Request::Frame { search, step, folds, turn } => {
            let (_, replay) = replays.get(&search)?;
            Response::Frame(Frame::at(replay, step, &folds.into_iter().collect(), turn))
        }
        Request::Finish { search } => {
            Response::Finish { stop: finish(&Setup::read(&search)?, listener)? }
        }
        Request::Export { search, step, what, format } => {
            let (setup, replay) = replays.get(&search)?;
            Response::Export(export(setup, replay, step, what, &format)?)
        }
    })
}
