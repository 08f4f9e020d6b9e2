//! Turns the field of a problem into an argument of the command line.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, Command, value_parser};
use lopper_catalog::{PROBLEMS, looks_numeric};
use lopper_model::{Field, Kind, Need, Place};
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

/// `others` are all the fields that the command takes.
pub fn of(field: &Field, others: &[&Field]) -> Arg {
    let taken = |names: &'static [&'static str]| {
        Vec::from_iter(names.iter().filter(|&&name| others.iter().any(|other| other.name == name)))
    };
    let mut argument = Arg::new(field.name)
        .help(field.help)
        .help_heading(field.is_about_reading.then_some("Reading the file"))
        .default_value(field.default)
        .requires_all(taken(field.requires))
        .conflicts_with_all(taken(field.conflicts));
    if field.place == Place::Flag {
        argument = argument.long(field.name).aliases(field.aliases);
    }
    if field.separator.is_some() {
        argument = argument.action(ArgAction::Append);
    }
    argument = match field.need {
        Need::Optional => argument,
        Need::Unless(names) if taken(names).is_empty() => argument.required(true),
        Need::Unless(names) => argument.required_unless_present_any(taken(names)),
    };
    let argument = match field.kind {
        Kind::Switch => return argument.action(ArgAction::SetTrue),
        Kind::Number | Kind::Numbers => argument.allow_negative_numbers(true),
        Kind::Line => argument,
        Kind::Verbatim => argument.allow_hyphen_values(true).value_parser(no_option),
        Kind::Choice(names) => argument.value_parser(PossibleValuesParser::new(names)),
        Kind::File | Kind::Board | Kind::SearchedFile | Kind::Lines => {
            argument.value_parser(value_parser!(PathBuf))
        }
    };
    argument.value_name(field.value_name)
}

/// A hidden flag that stands in for one that only the solver takes, and says so when it is given.
pub fn only_for_solving(field: &'static Field) -> Arg {
    let argument = Arg::new(field.name).long(field.name).aliases(field.aliases).hide(true);
    argument.num_args(0..=1).default_missing_value("").value_parser(OnlyForSolving(field))
}

#[derive(Clone)]
struct OnlyForSolving(&'static Field);

impl TypedValueParser for OnlyForSolving {
    type Value = ();

    fn parse_ref(&self, command: &Command, _: Option<&Arg>, _: &OsStr) -> Result<(), clap::Error> {
        let (flag, problem) = (self.0.name, command.get_name());
        let why = format!("--{flag} is only for solving: leave it out, or run lopper {problem}\n");
        Err(clap::Error::raw(ErrorKind::ArgumentConflict, why).with_cmd(command))
    }
}

/// A pattern or a text may begin with a hyphen, as `-?\d+` does. One that looks like an option is
/// most likely a mistyped one, so it must come after `--`.
fn no_option(value: &str) -> Result<String, &'static str> {
    let is_letter = |it: char| it.is_ascii_alphabetic();
    let looks_like_one = match value.strip_prefix("--") {
        Some(long) => {
            let name = long.split('=').next().unwrap_or_default();
            name.starts_with(is_letter)
                && name.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it))
        }
        None => value
            .strip_prefix('-')
            .is_some_and(|short| (1..=2).contains(&short.len()) && short.chars().all(is_letter)),
    };
    let is_escaped = || {
        crate::invocation::get().arguments.iter().skip_while(|&it| it != "--").any(|it| it == value)
    };
    if looks_like_one && !is_escaped() {
        return Err("there is no such option. For a pattern or a text like this, put -- before it");
    }
    Ok(value.into())
}

/// In a list of numbers that was pasted, `-2,` or `-$5` would be taken for a flag, so it gets a true
/// minus sign.
pub fn with_pasted_negatives(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let takes_a_list = |name: &OsString| {
        let has_one = |fields: &[Field]| fields.iter().any(|field| field.kind == Kind::Numbers);
        PROBLEMS.iter().any(|spec| name == spec.name && has_one(spec.fields))
    };
    for argument in arguments.iter_mut().skip_while(|it| !takes_a_list(it)) {
        let size = argument.to_str().and_then(|it| it.strip_prefix('-'));
        let is_pasted =
            |it: &&str| looks_numeric(it) && !it.starts_with('-') && it.parse::<f64>().is_err();
        if let Some(size) = size.filter(is_pasted) {
            *argument = format!("−{size}").into();
        }
    }
    arguments
}
