//! What must hold of each parser, whatever bytes it is given.
//!
//! Nothing panics. What is read can be searched and drawn, and what a link would hold of it gives the
//! same search. `scripts/fuzz.sh` checks that with `cargo fuzz`, and `tests/seeded.rs` quickly.

use lopper_catalog::Marked;
use lopper_catalog::flatzinc::Session;
use lopper_catalog::{Problem, example};
use lopper_lesson::{Setup, link};
use lopper_model::input::{Input, TEXT};
use lopper_model::{Answer, Contents, Export, Request, Want};
use lopper_view::picture::Palette;
use lopper_view::{Options, Recording};
use std::ops::ControlFlow;

/// The tries of each search.
const TRIES: u64 = 60;

/// The fields that have a parser of their own: its name, the problem and the field.
const FIELDS: [(&str, &str, &str); 19] = [
    ("graph", "hamilton", TEXT),
    ("cities", "tsp", TEXT),
    ("knapsack", "knapsack", TEXT),
    ("jobs", "jobs", TEXT),
    ("tiles", "tiles", TEXT),
    ("model", "constraints", TEXT),
    ("goal", "tiles", "goal"),
    ("weights", "subset-sum", "weights"),
    ("queens", "queens", TEXT),
    ("letters", "word-search", TEXT),
    ("sudoku", "sudoku", TEXT),
    ("crossword", "crossword", TEXT),
    ("words", "crossword", "words"),
    ("enrolments", "timetable", TEXT),
    ("rules", "timetable", "rules"),
    ("toronto", "timetable", "students"),
    ("slots", "timetable", "fix"),
    ("seats", "timetable", "seats"),
    ("pattern", "regex", "pattern"),
];

/// One of lopper's parsers.
pub struct Parser {
    /// That of its file in `fuzz/seeds`.
    pub name: &'static str,
    check: Box<Check>,
}

type Check = dyn Fn(&[u8]) -> bool + Send + Sync;

impl Parser {
    /// Gives it some bytes, and returns whether it could read them.
    ///
    /// # Panics
    /// If it does, or breaks a rule.
    pub fn check(&self, bytes: &[u8]) -> bool {
        (self.check)(bytes)
    }
}

/// Every parser.
pub fn parsers() -> impl Iterator<Item = Parser> {
    let of_field = |(name, problem, field)| {
        let others = example(problem).without(if problem == "queens" || name == "toronto" {
            &["n", TEXT]
        } else {
            &[]
        });
        let check =
            move |bytes: &[u8]| search(&others.clone().with(field, String::from_utf8_lossy(bytes)));
        Parser { name, check: Box::new(check) }
    };
    let others: [(_, Box<Check>); 6] = [
        ("answer", Box::new(answer)),
        ("domains", Box::new(domains)),
        ("flatzinc", Box::new(flatzinc)),
        ("replay", Box::new(replay)),
        ("puz", Box::new(puz)),
        ("journal", Box::new(journal)),
    ];
    FIELDS.into_iter().map(of_field).chain(others.map(|(name, check)| Parser { name, check }))
}

fn record(problem: &Problem) -> Option<Recording> {
    let options = Options { node_limit: Some(TRIES), ..Options::default() };
    lopper_view::record(&*problem.model(Default::default()).ok()?, &options).ok()
}

fn search(input: &Input) -> bool {
    let Ok(setup) = Setup::read(input) else {
        return link::from_version_1(input).is_ok();
    };
    // The time would go to the search, not to the parser.
    if setup.problem.instance.size().is_some_and(|size| size > 60) {
        return true;
    }
    let bare = setup.essentials(input);
    let again = Setup::read(&bare).unwrap_or_else(|fault| panic!("{bare:?}: {fault}"));
    let outline = |instance| {
        let recording = record(instance)?;
        let tries = recording.nodes.iter().map(|node| (node.label.to_string(), node.accepted));
        // A pattern's steps are worded as it is written, and a link may write it otherwise.
        let is_pattern = input.get("problem") == "regex";
        let tries = tries
            .map(|(label, accepted)| (if is_pattern { String::new() } else { label }, accepted));
        Some((tries.collect::<Vec<_>>(), recording.status))
    };
    assert_eq!(outline(&setup.problem), outline(&again.problem), "{bare:?}");
    assert_eq!(setup.problem.instance.own_names(), again.problem.instance.own_names(), "{bare:?}");

    let request = Request { node_limit: TRIES, ..Request::new(Want::First) };
    let mut write = |answer: &dyn Answer| {
        answer.lines();
        for extension in setup.problem.spec.formats.iter().chain(&["svg"]) {
            if let Ok(Export { contents: Contents::Picture(scene, title), .. }) =
                answer.export(extension)
            {
                let _ = lopper_view::scene::file(&scene, &title);
            }
        }
        ControlFlow::Continue(())
    };
    let Problem { spec, instance } = &setup.problem;
    let solver = instance.strongest(Want::First, spec.heuristics, &|| true);
    solver.and_then(|solver| solver.solve(&request, &mut write)).is_ok()
}

/// The first line names a problem, and the rest is marked as each kind of answer to its example.
fn answer(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let (problem, text) = text.split_once('\n').unwrap_or_default();
    let Ok(spec) = lopper_catalog::spec(problem) else { return false };
    let mut is_read = false;
    for all in ["no", "yes"] {
        let input = example(spec.name).with("all", all).with("limit", 5 * TRIES);
        let setup = Setup::read(&input).expect("an example can be read");
        for (_, kind) in Marked::NAMED {
            is_read |= setup.mark(kind, text).is_ok();
        }
    }
    is_read
}

fn domains(bytes: &[u8]) -> bool {
    let setup = Setup::read(&example("constraints")).expect("an example can be read");
    let (text, request) = (String::from_utf8_lossy(bytes), Request::new(Want::First));
    setup.problem.instance.mark_domains(&text, None, &request).is_some_and(|it| it.is_ok())
}

fn flatzinc(bytes: &[u8]) -> bool {
    let session = Session::new(&String::from_utf8_lossy(bytes), Default::default());
    let request = Request { node_limit: TRIES, ..Request::new(Want::First) };
    session.is_ok_and(|it| it.solve(&request, &mut std::io::sink()).is_ok())
}

fn replay(bytes: &[u8]) -> bool {
    let input = Input::of("replay").with(TEXT, String::from_utf8_lossy(bytes));
    let Ok(setup) = Setup::read(&input) else { return false };
    let told = |setup: &Setup| {
        let replay = setup.replay().expect("what is read can be shown");
        let step = |step: usize| {
            replay.picture(step, None, &Palette::PRINT);
            lopper_view::trace::sentence(&replay.recording, replay.recording.steps.at(step))
        };
        (Vec::from_iter((0..=replay.last()).map(step)), replay.recording.summary())
    };
    let again = Setup::read(&setup.essentials(&input)).expect("what is written can be read");
    assert_eq!(told(&setup), told(&again));
    true
}

fn puz(bytes: &[u8]) -> bool {
    let to_text = lopper_catalog::spec("crossword").expect("it is in the list").to_text;
    let Some(Ok(ipuz)) = to_text(bytes, "") else { return false };
    for keep in ["no", "yes"] {
        search(&example("crossword").with(TEXT, &ipuz).with("keep", keep));
    }
    true
}

fn journal(bytes: &[u8]) -> bool {
    let journals = lopper_count::Journals::parse("journal", bytes);
    journals.map(|it| (it.outcome(), it.gap())).is_ok()
}
