//! Many searches in one run, on all cores, with their results in order.

use super::printer::{Printer, conclusion, exit_code};
use super::{Flags, cores};
use crate::files;
use crate::interrupt;
use crate::output::{Exit, Output, note, time};
use crate::problem::Problem;
use anyhow::{Context, ensure};
use lopper::{Order, Status};
use lopper_problems::word_search::{self, WordSearch};
use lopper_problems::{Answer, Instance, Request, Summary, Want};
use lopper_view::text::{counted, grouped, quoted};
use rayon::prelude::*;
use serde_json::Value;
use std::io::Write;
use std::marker::PhantomData;
use std::path::Path;
use std::time::Instant;

/// One of many.
pub trait Case: Sync {
    /// What one is called, and the key of their list.
    const NAMES: [&str; 2];

    /// Whether one may be answered before it is known to be the only one. The JSON then has the
    /// members of a single search as well.
    const MAY_BE_ALONE: bool = false;

    fn instance(&self) -> Instance;

    /// What to call it, if its place in the list is not enough.
    fn name(&self) -> Option<&str> {
        None
    }

    /// Its result by a quicker way than any model, with its solution if that is a string.
    fn shortcut(&self, _want: Want) -> Option<(Summary, Option<String>)> {
        None
    }
}

/// What every search of a run shares.
struct Terms<'a> {
    flags: &'a Flags,
    json: bool,
    began: Instant,
}

pub struct Several<'a, C> {
    terms: Terms<'a>,
    output: &'a mut Output,
    pool: rayon::ThreadPool,
    done: usize,
    solved: usize,
    exit: Exit,
    is_cut: bool,
    /// The JSON of a first case that came alone.
    first: Vec<u8>,
    cases: PhantomData<C>,
}

impl Terms<'_> {
    /// Writes a case's JSON object, or its lines.
    fn solve<C: Case>(&self, case: &C, output: &mut impl Write) -> anyhow::Result<Summary> {
        let (flags, request) = (self.flags, self.flags.request()?);
        let mut printer = Printer::new(&mut *output, self.json, request.want);
        let label = case.name().map_or(String::new(), |name| format!("{}: ", name.escape_debug()));
        if let Some(name) = case.name() {
            printer.first_member = format!(r#""{}":{},"#, C::NAMES[0], Value::from(name));
        }
        let is_usual = flags.takes_the_quickest()
            && request.order == Order::DepthFirst
            && !request.memoize
            && flags.limits.node_limit.is_none();
        let summary = match is_usual.then(|| case.shortcut(request.want)).flatten() {
            Some((summary, solution)) => {
                match solution {
                    Some(text) if self.json => drop(printer.solution(|| text.into(), Vec::new)),
                    Some(text) => [text.as_bytes(), b"\n"]
                        .iter()
                        .try_for_each(|it| printer.output.write_all(it))?,
                    None => {}
                }
                summary
            }
            None => {
                let watch = |_| interrupt::flow();
                // Cases whose solutions are all listed go one at a time, so each gets the threads.
                let threads = if request.want == Want::All { request.threads } else { 1 };
                let request = Request { threads, watch: Some(&watch), ..request };
                flags.solver(&case.instance())?.solve(&request, &mut |answer: &dyn Answer| {
                    printer.solution(
                        || answer.json(),
                        || vec![format!("{label}{}", answer.json()).replace('"', "")],
                    )
                })?
            }
        };
        printer.close(&summary)?;
        if !self.json && (request.want != Want::First || summary.status != Status::Solved) {
            let why = summary.obstacle.as_ref().map_or(String::new(), |why| format!(" {why}"));
            writeln!(output, "{label}{}.{why}", conclusion(&summary, request.want))?;
        }
        Ok(summary)
    }
}

impl<'a, C: Case> Several<'a, C> {
    pub fn begin(flags: &'a Flags, output: &'a mut Output) -> anyhow::Result<Self> {
        ensure!(
            flags.output.is_empty(),
            "-o draws one solution, but there are several {}",
            C::NAMES[1]
        );
        ensure!(
            flags.want() != Want::All
                || flags.request()?.threads == 1
                || flags.request()?.order == Order::DepthFirst,
            "only the order dfs can use several threads"
        );
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(flags.limits.threads.unwrap_or_else(cores))
            .build()?;
        let terms = Terms { flags, json: output.json, began: Instant::now() };
        Ok(Self {
            terms,
            output,
            pool,
            done: 0,
            solved: 0,
            exit: Exit::Answered,
            is_cut: false,
            first: Vec::new(),
            cases: PhantomData,
        })
    }

    /// Returns whether there is time for more.
    pub fn solve(&mut self, cases: &[C]) -> anyhow::Result<bool> {
        let terms = &self.terms;
        let apart = |case: &C| {
            let mut text = Vec::with_capacity(if terms.json { 256 } else { 96 });
            let summary =
                interrupt::reason().is_none().then(|| terms.solve(case, &mut text)).transpose()?;
            anyhow::Ok(summary.map(|summary| (summary, text)))
        };
        let is_alone = C::MAY_BE_ALONE && self.done == 0 && cases.len() == 1;
        let has_threads = self.pool.current_num_threads() > 1;
        // Every solution of one case may be more than memory holds, so those go straight out.
        let mut results = match (has_threads || is_alone) && terms.flags.want() != Want::All {
            true => self
                .pool
                .install(|| cases.par_iter().map(apart).collect::<anyhow::Result<Vec<_>>>())?,
            false => Vec::new(),
        }
        .into_iter();
        for case in cases {
            let result = results.next().flatten();
            if let Some((_, text)) = result.as_ref().filter(|_| is_alone) {
                self.first.clone_from(text);
            }
            if self.output.is_closed() {
                return Ok(false);
            } else if result.is_none() && interrupt::reason().is_some() {
                (self.is_cut, self.exit) = (true, Exit::Stopped);
                return Ok(false);
            } else if terms.json && self.done == 0 {
                write!(self.output, r#"{{"{}":["#, C::NAMES[1])?;
            } else if terms.json {
                self.output.write_all(b",")?;
            }
            let summary = match result {
                Some((summary, text)) => self.output.write_all(&text).map(|()| summary)?,
                None => terms.solve(case, self.output)?,
            };
            (self.done, self.solved) =
                (self.done + 1, self.solved + usize::from(summary.status == Status::Solved));
            self.exit = self.exit.max(exit_code(&summary, terms.flags.want()));
            self.output.boundary("],\"status\":\"stopped\"}\n");
        }
        self.output.flush()?;
        Ok(true)
    }

    /// Hears that the command was stopped while there may have been more to come.
    pub fn cut(&mut self) {
        (self.is_cut, self.exit) = (true, Exit::Stopped);
    }

    /// Says how the cases were read, beside their answers.
    pub fn tell_read(&mut self, how: &str) {
        self.output.tell_read_aside(how);
    }

    /// The exit code is the highest of theirs.
    pub fn end(self) -> anyhow::Result<Exit> {
        if self.terms.json {
            let opening =
                if self.done == 0 { format!(r#"{{"{}":["#, C::NAMES[1]) } else { String::new() };
            let ending = match self.first.strip_prefix(b"{").filter(|_| self.done == 1) {
                _ if self.is_cut => r#","status":"stopped"}"#.into(),
                Some(members) => format!(",{}", String::from_utf8_lossy(members)),
                None => "}".to_string(),
            };
            writeln!(self.output, "{opening}]{ending}")?;
        }
        self.output.flush()?;
        if !self.terms.json {
            let (solved, done) = (grouped(self.solved), counted(self.done, C::NAMES[0]));
            let rest = if self.is_cut { " Stopped before the rest." } else { "" };
            note(format_args!(
                "Solved {solved} of {done} in {}.{rest}",
                time(self.terms.began.elapsed())
            ));
        }
        Ok(self.exit)
    }
}

impl Case for (&str, WordSearch) {
    const NAMES: [&'static str; 2] = ["word", "words"];

    fn instance(&self) -> Instance {
        Instance::WordSearch(self.1.clone())
    }

    fn name(&self) -> Option<&str> {
        Some(self.0)
    }
}

/// `lopper word-search`, for the words that were typed and those of a list.
pub fn words(
    problem: &Problem<Flags>,
    typed: &[String],
    list: Option<&Path>,
    output: &mut Output,
) -> anyhow::Result<Exit> {
    let read = |path| word_search::words(&files::read(path)?).with_context(|| files::name(path));
    let listed = list.map(read).transpose()?;
    let words = typed.iter().chain(listed.iter().flat_map(|listed| &listed.value));
    let words: Vec<&str> = words.map(String::as_str).collect();
    let mut given = problem.load_with(|input| input.maybe("word", words.first()))?;
    if let Some((grid, listed)) = given.how.as_mut().zip(listed.as_ref()) {
        *grid += &format!(", and {}", listed.how);
    }
    let Instance::WordSearch(grid) = &given.instance else { unreachable!("it is a word search") };
    let case = |&word| anyhow::Ok((word, grid.seeking(word).with_context(|| quoted(word))?));
    let cases = words.iter().map(case).collect::<anyhow::Result<Vec<_>>>()?;
    given.tell(output)?;
    let mut several = Several::begin(given.flags, output)?;
    several.solve(&cases)?;
    several.end()
}
