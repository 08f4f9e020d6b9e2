//! Pictures and a player for your own [`Problem`].
//!
//! ```
#![doc = include_str!("../examples/show.rs")]
//! ```
//!
//! This crate's interface is stable: programs that use it will keep working in later releases.

#[doc(hidden)]
pub mod page;

use lopper::{Event, Order, Problem, Search, Status};
use lopper_model::input::{Input, TEXT};
use lopper_view::program::{Call, Calls, Preface, Program};
use lopper_view::tree::{self, Figure, Look};
use lopper_view::{Options, picture};
use serde::Serialize;
use serde_json::Value;
use std::fmt::{self, Debug};
use std::io;
use std::path::Path;
use std::sync::Arc;

/// The nodes of a search that are kept whole.
const WHOLE: usize = 20_000;

/// The nodes that are drawn as text.
const IN_TEXT: usize = 40;

/// A search that has been run, or the calls that a program has made. It is displayed as a small tree.
///
/// It keeps the first 20,000 nodes of a search, and folds the rest, so a search may be of any length.
#[derive(Clone)]
pub struct Recording(Arc<Program>);

fn invalid(why: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, why.to_string())
}

impl Recording {
    /// Runs a search depth first, up to its first solution, and within any limits that it has.
    ///
    /// `show` says what to show of a state. A list of rows is drawn as a grid, a struct or a map as its
    /// members, and `|_| ()` shows nothing. Choices and refusals are written as `Debug` writes them.
    pub fn of_first<P, V>(search: Search<'_, P>, show: impl Fn(&P::State) -> V) -> Self
    where
        P: Problem<Choice: Debug, Refusal: Debug>,
        V: Serialize,
    {
        Self::of(search, false, &|state| serde_json::to_value(show(state)).unwrap_or_default())
    }

    /// The same for every solution or, after [`Search::minimise`], for each better one.
    pub fn of_all<P, V>(search: Search<'_, P>, show: impl Fn(&P::State) -> V) -> Self
    where
        P: Problem<Choice: Debug, Refusal: Debug>,
        V: Serialize,
    {
        Self::of(search, true, &|state| serde_json::to_value(show(state)).unwrap_or_default())
    }

    fn of<P: Problem<Choice: Debug, Refusal: Debug>>(
        search: Search<'_, P>,
        all: bool,
        show: &dyn Fn(&P::State) -> Value,
    ) -> Self {
        let (mut calls, mut path) = (Calls::new(Call::default(), WHOLE), Vec::<String>::new());
        let text = |it: &dyn Debug| format!("{it:?}").trim_matches('"').to_string();
        let search = search.order(Order::DepthFirst).observe(|state, event| match event {
            Event::Tried { choice, refusal: Some(why), .. } => {
                calls.leaf(
                    Call { text: text(&choice), refusal: Some(text(why)), ..Call::default() },
                    false,
                );
            }
            Event::Tried { choice, .. } => path.push(text(&choice)),
            Event::Entered { .. } => {
                let text = path.last().cloned().unwrap_or_default();
                calls.open(Call { text, states: [show(state), Value::Null], ..Call::default() });
            }
            Event::Cut(cut) => {
                let why = if matches!(cut, lopper::Cut::Bound { .. }) {
                    "no better"
                } else {
                    "seen before"
                };
                calls.current().into_iter().for_each(|it| it.0.result = why.into());
            }
            Event::Solution { .. } => {
                calls
                    .current()
                    .into_iter()
                    .for_each(|it| it.0.solution = Some(path.clone().into()));
                calls.solve();
            }
            Event::Undone { .. } => _ = (path.pop(), calls.close()),
            _ => {}
        });
        let status = if all { search.last() } else { search.first() }.status;
        let stopped =
            if let Status::Stopped(stop) = status { stop.to_string() } else { String::new() };
        if stopped.is_empty() && (all || status == Status::Impossible) {
            calls.close();
        }
        let preface =
            Preface { title: "A search".into(), choices: true, stopped, ..Preface::default() };
        Self(Arc::new(Program::new(preface, calls)))
    }

    /// Reads the lines of JSON that `lopper tree replay` reads.
    ///
    /// # Errors
    /// If an event cannot be read, or cannot happen where it stands.
    pub fn read(events: &str) -> io::Result<Self> {
        Ok(Self(Arc::new(Program::read(events).map_err(invalid)?.value)))
    }

    /// The same recording under another title.
    #[must_use]
    pub fn titled(mut self, title: &str) -> Self {
        Arc::make_mut(&mut self.0).preface.title = title.into();
        self
    }

    /// The number of solutions that were found.
    pub fn solutions(&self) -> u64 {
        self.0.total().solutions
    }

    fn figure(&self, look: Look) -> Figure {
        Figure::with(&self.0.record(&Options::default()), look)
    }

    fn outline(&self, most: usize) -> String {
        let outline = tree::outline(&self.figure(Look { most, width: None, ..Look::default() }));
        anstream::adapter::strip_str(&outline).to_string()
    }

    /// The contents of a file. `html` is the player, and `jsonl` has the events. The tree is drawn for `svg`,
    /// `png`, `pdf`, `txt`, `dot` (Graphviz), `tex` (forest) and `mmd` (Mermaid).
    ///
    /// # Errors
    /// If the extension is none of those, or the tree is too large for the format.
    pub fn export(&self, extension: &str) -> io::Result<Vec<u8>> {
        let drawn = || tree::write(&self.figure(Look::default()), extension).map_err(invalid);
        Ok(match extension {
            "html" => page::playing(Input::of("replay").with(TEXT, self.0.write())).into(),
            "jsonl" => self.0.write().into(),
            "txt" => self.outline(tree::DRAWN).into(),
            "png" => picture::png(&drawn()?).map_err(invalid)?,
            "pdf" => picture::pdf(&drawn()?).map_err(invalid)?,
            "svg" | "dot" | "tex" | "mmd" => drawn()?.into(),
            _ => {
                return Err(invalid(
                    "the name must end in .html, .svg, .png, .pdf, .txt, .dot, .tex, .mmd or .jsonl",
                ));
            }
        })
    }

    /// Writes the file that [`export`](Self::export) makes for the extension of `path`.
    ///
    /// # Errors
    /// Those of `export`, and any in writing.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let extension =
            path.as_ref().extension().unwrap_or_default().to_string_lossy().to_lowercase();
        std::fs::write(&path, self.export(&extension)?)
    }
}

impl fmt::Display for Recording {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.outline(IN_TEXT).trim_end())
    }
}
