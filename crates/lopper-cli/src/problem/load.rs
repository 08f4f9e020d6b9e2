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

/// The fields of a problem, with the text of each file.
struct Files {
    input: Input,
    /// Where the characters of a file that is searched are in its bytes.
    offsets: Option<Vec<u32>>,
    /// The key that each text went to, and where it came from.
    origins: Vec<(&'static str, String)>,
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
        let mut files = self.read_files()?;
        let Reading { value: mut problem, how, warnings } =
            Problem::load(&files.input).map_err(|fault| self.locate_in(&files, fault))?;
        files.offsets.take().into_iter().for_each(|offsets| problem.instance.locate(offsets));
        for warning in warnings {
            note(format_args!("warning: {:#}", self.locate_in(&files, warning)));
        }
        Ok(LoadedProblem {
            input: files.input,
            problem,
            how: (!files.origins.is_empty()).then_some(how),
        })
    }

    /// Has `make` turn its fields into something, once their files are read.
    pub fn with_files<T>(&self, make: fn(&Input) -> Result<T, Fault>) -> anyhow::Result<T> {
        let files = self.read_files()?;
        make(&files.input).map_err(|fault| self.locate_in(&files, fault))
    }

    fn read_files(&self) -> anyhow::Result<Files> {
        let paths = self.each().filter(|(field, _)| is_file(field)).map(|(_, path)| path);
        ensure!(paths.filter(|&path| path == "-").count() < 2, "only one file can be -");
        let mut all =
            Files { input: Input::of(self.spec.name), offsets: None, origins: Vec::new() };
        for (field, value) in self.each() {
            let (name, mut texts) = (files::name(value), Vec::new());
            let text = match field.kind {
                Kind::File if self.spec.reads_workbooks => match files::read_packed(value)? {
                    bytes if files::is_workbook(&bytes, &files::kind(value)) => {
                        let sheets = files::sheets(&bytes).and_then(|it| self.share_out(field, it));
                        let sheets = sheets.with_context(|| name.clone())?;
                        let has_several = sheets.iter().filter(|it| it.0.key == TEXT).count() > 1;
                        for (field, sheet) in sheets {
                            let is_doubtful = has_several && field.key == TEXT;
                            let doubt = if is_doubtful {
                                " (if it is for a flag, name it after that, as in Rules)"
                            } else {
                                ""
                            };
                            texts.push((
                                field,
                                format!("{name}, sheet {}{doubt}", quoted(&sheet.name)),
                                sheet.text,
                            ));
                        }
                        None
                    }
                    bytes => Some(files::decode(&bytes)),
                },
                Kind::SearchedFile => Some(read_searched(value, &mut all.offsets)?),
                Kind::File | Kind::Board if field.key == TEXT => Some(read_text(self.spec, value)?),
                Kind::File | Kind::Board => Some(files::read(value)?),
                _ => Some(value.to_string_lossy().into()),
            };
            texts.extend(text.map(|text| (field, name, text)));
            self.warn_of_a_name(field, value);
            for (field, name, text) in texts {
                ensure!(
                    field.separator != Some(NEXT_FILE)
                        || !text.contains(NEXT_FILE) && !text.contains('\0'),
                    "{name}: this is not text; save a spreadsheet as CSV"
                );
                let is_new =
                    field.separator.is_some() || !all.input.0.contains_key(key(field, value));
                ensure!(is_new, "{name}: an earlier sheet has the {} too", field.name);
                all.origins.extend(is_file(field).then(|| (key(field, value), name)));
                append(&mut all.input, field, value, text);
            }
        }
        files::refuse_unused_encoding()?;
        Ok(all)
    }

    /// A fault, with the file or the sheet that it is in.
    fn locate_in(&self, files: &Files, Fault { field, error }: Fault) -> anyhow::Error {
        let (number, error) = match error {
            Error::File(number, error) => (number, *error),
            error => (1, error),
        };
        match files.origins.iter().filter(|it| it.0 == field).nth(number - 1) {
            Some((_, name)) => anyhow!(error).context(name.clone()),
            None => locate(self, Fault { field, error }),
        }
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
    let given = named.each().find(|&(field, value)| key(field, value) == at_fault);
    match (given, &error) {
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
    if spec.reads_workbooks {
        let bytes = files::read_packed(path)?;
        if !files::is_workbook(&bytes, &files::kind(path)) {
            return Ok(files::decode(&bytes));
        }
        let mut sheets = files::sheets(&bytes).with_context(|| files::name(path))?;
        sheets.retain(|it| !it.is_hidden && !it.name.eq_ignore_ascii_case("notes"));
        let own = sheets
            .iter()
            .position(|it| sheets.len() == 1 || it.name.eq_ignore_ascii_case(spec.name));
        let unclear =
            || format!("{}: call the sheet that is to be checked {}", files::name(path), spec.name);
        return Ok(sheets.swap_remove(own.with_context(unclear)?).text);
    }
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
