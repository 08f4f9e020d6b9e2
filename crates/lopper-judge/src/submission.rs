//! A learner's solution, and the commands that run it and watch it.

use crate::exercises::Exercise;
use lopper_model::Error;
use lopper_model::text::joined;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

const HARNESS: &str = include_str!("harness.py");

/// The harness exits with this when its last line says what is wrong.
pub(crate) const EXPLAINED: i32 = 97;

/// A learner's solution.
pub struct Submission(Form);

enum Form {
    Python { interpreter: PathBuf, file: PathBuf, source: String },
    Command(Vec<OsString>),
}

fn quoted(word: &str) -> String {
    shlex::try_quote(word).map_or(word.into(), Into::into)
}

/// The interpreter itself, as a shim on the `PATH` can take ten times as long to start.
fn find_python() -> Result<PathBuf, Error> {
    let ask = |name: &str| {
        let said =
            Command::new(name).args(["-c", "import sys; print(sys.executable)"]).output().ok()?;
        said.status.success().then(|| String::from_utf8_lossy(&said.stdout).trim().into())
    };
    ["python3", "python"]
        .into_iter()
        .find_map(ask)
        .ok_or_else(|| Error::Input("there is no python3 on the PATH".into()))
}

impl Submission {
    /// A Python file, which has `class Solution` or else reads standard input.
    ///
    /// # Errors
    /// If it cannot be read, or there is no interpreter.
    pub fn python(file: &Path, interpreter: Option<&Path>) -> Result<Self, Error> {
        let source = std::fs::read(file)
            .map_err(|why| Error::Input(format!("cannot read {}: {why}", file.display())))?;
        let source = String::from_utf8_lossy(&source).into();
        let interpreter = interpreter.map_or_else(find_python, |it| Ok(it.into()))?;
        Ok(Self(Form::Python { interpreter, file: file.into(), source }))
    }

    /// A program and its arguments.
    ///
    /// # Errors
    /// If there are no words.
    pub fn command(words: &[OsString]) -> Result<Self, Error> {
        (!words.is_empty())
            .then(|| Self(Form::Command(words.into())))
            .ok_or_else(|| Error::Input("name a command".into()))
    }

    pub(crate) fn is_python(&self) -> bool {
        matches!(self.0, Form::Python { .. })
    }

    /// Whether it is Python in either form, and so cannot be held to the speed of compiled code.
    pub(crate) fn is_interpreted(&self) -> bool {
        let is_python = |word: &OsString| {
            ["python", "pypy", ".py"].iter().any(|it| word.to_string_lossy().contains(it))
        };
        !matches!(&self.0, Form::Command(words) if !words.iter().any(is_python))
    }

    fn reads(&self) -> bool {
        matches!(&self.0, Form::Python { source, .. } if source.contains("input(") || source.contains("stdin"))
    }

    /// The call that LeetCode would make, if this solution is of that form.
    fn call(&self, exercise: &Exercise, input: &str) -> Option<String> {
        let (Form::Python { source, .. }, (method, arguments)) = (&self.0, exercise.method?) else {
            return None;
        };
        let is_a_script = self.reads() && !source.contains(&format!("def {method}"));
        if is_a_script || !source.contains("class Solution") {
            return None;
        }
        Some(format!("Solution().{method}({})", arguments(input)))
    }

    /// With `counts`, Python runs for a second and prints how many calls it has made.
    pub(crate) fn command_for(&self, exercise: &Exercise, input: &str, counts: bool) -> Command {
        match &self.0 {
            Form::Python { interpreter, file, .. } => {
                let mut command = Command::new(interpreter);
                command
                    .args(["-B", "-c", HARNESS])
                    .arg(file)
                    .arg(self.call(exercise, input).unwrap_or_default());
                command.args(counts.then_some("count"));
                command
            }
            Form::Command(words) => {
                let mut command = Command::new(&words[0]);
                command.args(&words[1..]);
                command
            }
        }
    }

    pub(crate) fn watch(&self, exercise: &Exercise, input: &str) -> String {
        let fed = format!("printf '%s\\n' {} |", joined(input.lines().map(quoted), " "));
        let watch = |file: &Path| {
            format!("python -m pylopper watch {} -o calls.html", quoted(&file.to_string_lossy()))
        };
        match (&self.0, self.call(exercise, input)) {
            (Form::Python { file, .. }, Some(call)) if self.reads() => {
                format!("{fed} {} --call '{call}'", watch(file))
            }
            (Form::Python { file, .. }, Some(call)) => format!("{} --call '{call}'", watch(file)),
            (Form::Python { file, .. }, None) => format!("{fed} {}", watch(file)),
            (Form::Command(words), _) => match &words[..] {
                [_, file] if Path::new(file).extension().is_some_and(|it| it == "py") => {
                    format!("{fed} {}", watch(Path::new(file)))
                }
                _ => {
                    let command = joined(words.iter().map(|it| quoted(&it.to_string_lossy())), " ");
                    format!(
                        "{fed} {command} 2> calls.jsonl; lopper tree replay calls.jsonl -o calls.html"
                    )
                }
            },
        }
    }
}
