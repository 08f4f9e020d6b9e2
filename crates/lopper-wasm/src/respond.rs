//! Finds the response to each request.

use crate::blame::place_of;
use crate::cache::Replays;
use crate::export::export;
use crate::form::Form;
use crate::player::{Frame, Opened, Understood};
use crate::protocol::{Message, Request, Response, Verdict};
use crate::solve::{Listener, solve};
use crate::work::{Work, full_size};
use lopper_catalog::PROBLEMS;
use lopper_lesson::{Setup, link, practice, questions, slides, without_flags};
use lopper_model::Error;
use lopper_model::input::Fault;

/// The response to the JSON of a request, or the fault that is found in it.
pub fn respond<'a>(json: &str, replays: &'a mut Replays, listener: Listener) -> Message<'a> {
    let request: Request = match serde_json::from_str(json) {
        Ok(request) => request,
        Err(why) => {
            let message = format!("the page's request cannot be read: {why}");
            return Message::Fault { field: "", message, spans: Vec::new() };
        }
    };
    match response(&request, replays, listener) {
        Ok(response) => Message::Response(Box::new(response)),
        Err(Fault { field, error }) => {
            let search = request.search();
            let text = match &request {
                Request::Mark { text, .. } => text,
                _ => search.map_or("", |search| search.get(field)),
            };
            let spec = search.and_then(|search| lopper_catalog::spec(search.get("problem")).ok());
            let message = without_flags(&error.to_string(), spec);
            Message::Fault { field, message, spans: place_of(&error, text) }
        }
    }
}

fn response<'a>(
    request: &Request,
    replays: &'a mut Replays,
    listener: Listener,
) -> Result<Response<'a>, Fault> {
    Ok(match request {
        Request::Forms {} => Response::Forms(PROBLEMS.iter().copied().map(Form::of).collect()),
        Request::QueensWork {} => Response::QueensWork(slides::queens_work()?),
        Request::Slides {} => Response::Slides(slides::slides()?),
        Request::Exercises {} => Response::Exercises(practice::exercises()),
        Request::FixedQuestions {} => Response::FixedQuestions(questions::fixed()?),
        Request::SeededQuestion { seed } => Response::SeededQuestion(questions::seeded(*seed)?),
        Request::Worksheet { number, questions } => {
            Response::Worksheet(questions::worksheet(*number, *questions)?)
        }
        Request::Restore { search, version: 1 } => Response::Restore(link::from_version_1(search)?),
        Request::Restore { search, .. } => {
            Response::Restore(Setup::read(search).map(|_| search.clone())?)
        }
        Request::Work { search } => Response::Work(Work::of(&Setup::read(search)?)?),
        Request::FullSize { search } => Response::FullSize(full_size(&Setup::read(search)?)?),
        Request::Mark { search, task, text } => {
            let verdict = Setup::read(search)?.mark(*task, text)?;
            Response::Mark(Verdict {
                right: verdict.right,
                reason: without_flags(&verdict.reason, None),
            })
        }
        Request::Key { search, task } => Response::Key(Setup::read(search)?.key(*task)?),
        Request::Read { search } => Response::Read(Understood::new(&Setup::read(search)?, search)),
        Request::Analyse { search } => {
            let analyser = lopper_catalog::spec(search.get("problem"))?.analyser;
            let analyser =
                analyser.ok_or_else(|| Error::Input("this problem has no analysis".into()))?;
            Response::Analyse((analyser.analyse)(search, &|| false)?)
        }
        Request::Open { search } => {
            let (setup, replay) = replays.get(search)?;
            Response::Open(Opened::new(setup, replay, search))
        }
        Request::Frame { search, step, folds, turn, room } => {
            let (_, replay) = replays.get(search)?;
            Response::Frame(Frame::at(
                replay,
                *step,
                &folds.iter().copied().collect(),
                *turn,
                *room,
            ))
        }
        Request::Solve { search, quickest } => Response::Solve(solve(search, *quickest, listener)?),
        Request::Export { search, step, what, format, look } => {
            Response::Export(export(replays.get(search)?, *step, *what, format, look)?)
        }
    })
}
