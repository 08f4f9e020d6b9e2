//! Writes solutions out, for people, for programs and for files.

use crate::agenda::Agenda;
use crate::scene::Scene;
use crate::{At, Board, Describe, Draw, Error};
use lopper::{Cost, Solution};
use serde_json::Value;

/// Says how a model's solutions and costs are written. By default a solution is the list of its choices.
pub trait Present: Describe + Sized {
    /// A solution as the command line's JSON has it.
    fn json(&self, solution: &Solution<Self>) -> Value {
        solution.choices.iter().map(|choice| format!("{choice:?}")).collect()
    }

    /// For a model that searches a text: the bytes at which a solution starts and ends.
    fn span(&self, _solution: &Solution<Self>) -> Option<[usize; 2]> {
        None
    }

    /// A picture of a solution, where its JSON would not do for people.
    fn drawing(&self, _solution: &Solution<Self>) -> Option<Board> {
        None
    }

    /// A solution in words, to stand under any drawing. It may have several lines.
    fn caption(&self, solution: &Solution<Self>) -> Option<String> {
        Some(self.json(solution).to_string().replace(',', ", ").replace('"', ""))
    }

    /// A solution as a file with this extension. With `None` the file is a picture of its scene.
    fn export(
        &self,
        _solution: &Solution<Self>,
        _extension: &str,
    ) -> Option<Result<Export, Error>> {
        None
    }

    /// A solution as a trace shows it, in a form that `check` reads. `values` are those of the choices
    /// that lead to it. Their tuple is the default, which will do unless a heuristic picks the variables.
    fn answer(&self, _at: At<Self::State>, _values: &[&str]) -> Option<String> {
        None
    }

    /// A cost as it is written.
    fn cost_text(&self, cost: Cost) -> String {
        cost.to_string()
    }

    /// The value of a solution with this cost. It differs from the cost where a value is maximised.
    fn worth(&self, cost: Cost) -> String {
        self.cost_text(cost)
    }
}

/// What stands for an extension where the output is a folder of files.
pub const FOLDER: &str = "/";

/// What stands for an extension where the lesson wants the picture of a search's own scene.
pub const SCENE: &str = "scene";

/// A file that is ready to be written.
pub struct Export {
    /// What it holds.
    pub contents: Contents,
    /// What the format could not hold.
    pub warnings: Vec<String>,
}

/// What a file holds.
pub enum Contents {
    /// These bytes.
    Bytes(Vec<u8>),
    /// A picture of a scene, with its title. The caller draws it.
    Picture(Box<Scene>, String),
    /// A picture of an agenda. The caller draws it.
    Agenda(Agenda),
    /// Files of text, each with its path in the folder.
    Folder(Vec<(String, String)>),
}

impl Export {
    /// One with no warnings.
    pub fn of(contents: Contents) -> Self {
        Self { contents, warnings: Vec::new() }
    }

    /// A file of these bytes.
    pub fn bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self::of(Contents::Bytes(bytes.into()))
    }

    /// A picture.
    pub fn picture(scene: Scene, title: String) -> Self {
        Self::of(Contents::Picture(Box::new(scene), title))
    }

    /// The same file, with these warnings.
    pub fn warning(self, warnings: impl IntoIterator<Item = String>) -> Self {
        Self { warnings: warnings.into_iter().collect(), ..self }
    }
}

/// A solution of any problem.
pub trait Answer {
    /// The solution for programs.
    fn json(&self) -> Value;

    /// The solution for people.
    fn lines(&self) -> Vec<String>;

    /// The same, to stand beside a picture: without any drawing that the words make needless.
    fn words(&self) -> Vec<String> {
        self.lines()
    }

    /// The solution as a file with this extension, which is a picture's or one of the problem's own.
    ///
    /// # Errors
    /// If that format cannot hold it.
    fn export(&self, extension: &str) -> Result<Export, Error>;

    /// [`Present::span`].
    fn span(&self) -> Option<[usize; 2]> {
        None
    }

    /// A solution that is a list of millions of numbers gives them here, counted from 0, so that they
    /// can be printed a part at a time.
    fn long_list(&self) -> Option<&[u32]> {
        None
    }
}

impl<M: Present + Draw> Answer for (&M, &Solution<M>) {
    fn json(&self) -> Value {
        self.0.json(self.1)
    }

    fn span(&self) -> Option<[usize; 2]> {
        self.0.span(self.1)
    }

    fn lines(&self) -> Vec<String> {
        let mut lines = self.0.drawing(self.1).map_or(Vec::new(), |board| board.lines());
        match self.0.caption(self.1) {
            Some(caption) if caption.contains('\n') => {
                lines.extend(caption.lines().map(String::from))
            }
            line => lines.extend(line),
        }
        lines
    }

    fn words(&self) -> Vec<String> {
        let lines = |caption: String| caption.trim().lines().map(String::from).collect();
        self.0.caption(self.1).map_or_else(|| self.lines(), lines)
    }

    fn export(&self, extension: &str) -> Result<Export, Error> {
        let (model, solution @ Solution { state, choices, .. }) = *self;
        model.export(solution, extension).unwrap_or_else(|| {
            let scene = model.scene(At { state, depth: choices.len(), base: 1 }, choices);
            let scene = scene.ok_or_else(|| Error::Input("it has no picture".into()))?;
            Ok(Export::picture(Scene { tables: Vec::new(), ..scene }, model.overview().title))
        })
    }
}
