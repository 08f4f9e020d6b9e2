//! Reads the files that a problem's arguments name, and says which argument a fault is in.

use super::ProblemArgs;
use crate::files::{self, Decoded};
use crate::output::{Output, note};
use anyhow::{Context, anyhow, ensure};
use lopper_catalog::Problem;
use lopper_model::input::{Fault, Input, NEXT_FILE, TEXT};
use lopper_model::text::{pointed, quoted, raw_lines};
use lopper_model::{Error, Field, Kind, Place, Reading, Spec, Usage};
use std::fmt::Display;
use std::io;
use std::path::Path;

/// A program prints far more than people write.
const LONGEST_RUN_MIB: u64 = 1024;

/// A problem whose files have been read.
pub struct LoadedProblem {
    pub input: Input,
    pub problem: Problem,
    /// How its files were understood, if it has any.
    how: Option<String>,
}

impl LoadedProblem {
    /// Says how its files were read.
    pub fn tell(&self, output: &mut Output) -> io::Result<()> {
        self.problem.instance.own_names().inspect(|&names| output.set_names(names));
        self.how.iter().try_for_each(|how| output.tell_read(how))
    }

    /// The same where standard output is data for another program.
    pub fn tell_aside(&self, output: &mut Output) {
        self.how.iter().for_each(|how| output.tell_read_aside(how));
    }
}

fn is_file(field: &Field) -> bool {
    matches!(field.kind, Kind::File | Kind::Board | Kind::SearchedFile)
}

/// The key that a value goes to. For a file, that can depend on its extension.
fn key(field: &Field, value: &Path) -> &'static str {
    let other = field.other_keys.iter().find(|(extension, _)| *extension == files::kind(value));
    other.map_or(field.key, |&(_, key)| key)
}

fn append(input: &mut Input, field: &Field, value: &Path, text: String) {
    match input.0.get_mut(key(field, value)) {
        Some(earlier) => earlier.extend([field.separator.unwrap_or_default(), &text]),
        None => drop(input.0.insert(key(field, value).into(), text)),
    }
}

impl<F> ProblemArgs<F> {
    fn each(&self) -> impl Iterator<Item = (&'static Field, &Path)> {
        self.values
            .iter()
            .flat_map(|(field, values)| values.iter().map(|it| (*field, Path::new(it))))
    }

    /// The first value of a field of this kind.
    pub fn path(&self, kind: Kind) -> Option<&Path> {
        self.each().find(|(field, _)| field.kind == kind).map(|(_, path)| path)
    }

    /// Its fields, with the name of each file in place of its text.
    pub fn typed(&self) -> Input {
        let mut input = Input::of(self.spec.name);
        for (field, value) in self.each() {
            append(&mut input, field, value, value.to_string_lossy().into());
        }
        input
    }

    /// Refuses any argument that would have no effect on this use.
    pub fn vet(&self, usage: &Usage) -> anyhow::Result<()> {
        for warning in (self.spec.vet)(&self.typed(), usage)? {
            note(format_args!("warning: {warning}"));
        }
        Ok(())
    }

    /// Reads any file that it names, and then the instance.
    pub fn load(&self) -> anyhow::Result<LoadedProblem> {
        let paths = || self.each().filter(|(field, _)| is_file(field)).map(|(_, path)| path);
        ensure!(paths().filter(|&path| path == "-").count() < 2, "only one file can be -");
        let (mut input, mut offsets) = (Input::of(self.spec.name), None);
        for (field, value) in self.each() {
            let text = match field.kind {
                Kind::SearchedFile => read_searched(value, &mut offsets)?,
                Kind::File | Kind::Board if field.key == TEXT => read_text(self.spec, value)?,
                Kind::File | Kind::Board => files::read(value)?,
                _ => value.to_string_lossy().into(),
            };
            ensure!(
                field.separator != Some(NEXT_FILE)
                    || !text.contains(NEXT_FILE) && !text.contains('\0'),
                "{}: this is not text; save a spreadsheet as CSV",
                files::name(value)
            );
            self.warn_of_a_name(field, value);
            append(&mut input, field, value, text);
        }
        files::refuse_unused_encoding()?;
        let Reading { value: mut problem, how, warnings } =
            Problem::load(&input).map_err(|fault| locate(self, fault))?;
        offsets.into_iter().for_each(|offsets| problem.instance.locate(offsets));
        for warning in warnings {
            note(format_args!("warning: {:#}", locate(self, warning)));
        }
        Ok(LoadedProblem { input, problem, how: paths().next().map(|_| how) })
    }

    /// A text to search that is the name of a file was most likely meant as that file.
    fn warn_of_a_name(&self, field: &Field, value: &Path) {
        if field.kind == Kind::Verbatim && field.key == TEXT && value.is_file() {
            let reads = |it: &&Field| matches!(it.kind, Kind::Lines | Kind::SearchedFile);
            let flags = self.spec.fields.iter().filter(reads).map(|it| format!("--{}", it.name));
            let (name, flags) =
                (quoted(&value.to_string_lossy()), Vec::from_iter(flags).join(" or "));
            note(format_args!(
                "warning: the text that is searched is the name {name}; {flags} searches the file"
            ));
        }
    }
}

/// A fault, with the file or the flag that it is in.
pub fn locate<F>(named: &ProblemArgs<F>, Fault { field: at_fault, error }: Fault) -> anyhow::Error {
    let (number, error) = match error {
        Error::File(number, error) => (number, *error),
        error => (1, error),
    };
    let mut given = named.each().filter(|&(field, value)| key(field, value) == at_fault);
    match (given.nth(number - 1), &error) {
        (Some((field, path)), _) if is_file(field) => anyhow!(error).context(files::name(path)),
        (Some((_, text)), Error::Column(column, _)) => {
            anyhow!("{error}\n{}", pointed(&text.to_string_lossy(), *column))
        }
        (Some((field, _)), _) if field.place == Place::Flag => {
            let flag = format!("--{}", field.name);
            if error.to_string().contains(&flag) {
                error.into()
            } else {
                anyhow!(error).context(flag)
            }
        }
        (Some((field, _)), Error::Input(why)) if why.starts_with("expected") => {
            anyhow!(error).context(field.value_name)
        }
        _ => error.into(),
    }
}

/// Reads a problem's main file, or an answer to it. Either may be in a binary format of its own.
pub fn read_text(spec: &Spec, path: &Path) -> anyhow::Result<String> {
    let is_a_run = spec.name == lopper_catalog::REPLAY.name;
    let bytes =
        if is_a_run { files::read_up_to(path, LONGEST_RUN_MIB) } else { files::read_bytes(path) }?;
    let own = (spec.to_text)(&bytes, &files::kind(path)).transpose();
    Ok(own.with_context(|| files::name(path))?.unwrap_or_else(|| files::decode(&bytes)))
}

/// Reads a file that is searched, and sets where its characters are in its bytes.
fn read_searched(path: &Path, offsets: &mut Option<Vec<u32>>) -> anyhow::Result<String> {
    let bytes = files::read_bytes(path)?;
    files::refuse_unmarked_utf_16(&bytes).with_context(|| files::name(path))?;
    let (encoding, mark) = files::sniff(&bytes);
    let Decoded { text, offsets: own, is_damaged } = Decoded::new(&bytes, mark, encoding);
    if let Some(place) = text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_damaged) {
        warn_of_damage(&files::name(path), raw_lines(&text[..place]).count());
    }
    *offsets = own;
    Ok(text.into())
}

/// For the first line of a file that has bytes which cannot be decoded.
pub fn warn_of_damage(name: &str, line: impl Display) {
    note(format_args!(
        "warning: {name}: line {line} has bytes that cannot be decoded, which are searched as U+FFFD; \
         name the file's encoding with --encoding NAME, such as windows-1252"
    ));
}
