//! The help. Clap parses with every flag of a command, and only when help is asked for is that
//! declaration cut down to what applies to one problem.
//!
//! A command's `before_help` holds its introduction and then its example. `{problem}` there stands
//! for a problem's name with the arguments of its example.

mod example;
mod groups;
mod relevant;
mod values;

use clap::builder::Resettable;
use clap::error::ErrorKind;
use clap::{Arg, Command, Id};
use example::Example;
use lopper_catalog::PROBLEMS;
use lopper_model::Spec;
use std::ffi::OsString;
use std::io::Write;

const TEMPLATE: &str =
    "{about-with-newline}\n{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}";

/// If clap's error is a request for help, this prints that help and exits.
pub fn exit_if_wanted(error: &clap::Error, declare: fn() -> Command, typed: &[OsString]) {
    use ErrorKind::{DisplayHelp, DisplayHelpOnMissingArgumentOrSubcommand as Incomplete};
    let is_wanted = matches!(error.kind(), DisplayHelp | Incomplete);
    let Some(path) = is_wanted.then(|| path(declare(), typed)).flatten() else { return };
    let help = page(&path).render_help();
    // Nothing more can be said to somebody who has closed the pipe.
    let _ = match error.use_stderr() {
        true => write!(anstream::stderr(), "{}", help.ansi()),
        false => write!(anstream::stdout(), "{}", help.ansi()),
    };
    std::process::exit(error.exit_code());
}

/// The commands from `lopper` down to the one whose help is wanted. Clap's error does not name it,
/// so the arguments are parsed again without the request.
fn path(lopper: Command, typed: &[OsString]) -> Option<Vec<Command>> {
    let mut typed = typed.to_vec();
    if let Some(place) = typed.iter().position(|it| it == "-h" || it == "--help") {
        typed.truncate(place);
    } else if let Some(place) = typed.iter().position(|it| it == "help") {
        typed.remove(place);
    }
    let mut lopper = lopper.ignore_errors(true);
    let matches = lopper.try_get_matches_from_mut(typed).ok()?;
    let (mut path, mut matches) = (vec![lopper], &matches);
    while let Some((name, inner)) = matches.subcommand() {
        path.push(path.last()?.find_subcommand(name)?.clone());
        matches = inner;
    }
    Some(path)
}

fn spec(command: &Command) -> Option<&'static Spec> {
    lopper_catalog::spec(command.get_name()).ok()
}

/// The last command of a path, ready to have its help printed.
fn page(path: &[Command]) -> Command {
    let command = path[path.len() - 1].clone();
    // In `lopper tree queens`, this is `tree`.
    let parent = path.get(1).filter(|_| path.len() > 2);
    let command = relevant::narrow(command, parent.map(Command::get_name))
        .mut_args(values::listed)
        .help_template(TEMPLATE);
    match (spec(&command), parent) {
        _ if path.len() == 1 => groups::overview(command),
        (Some(spec), None) => command.before_help(Example::of(spec).with_its_files()),
        (Some(spec), Some(parent)) => under(parent, spec, command),
        (None, _) => {
            let introduction = Example::of(PROBLEMS[0]).fill(&introduction(&command));
            command.before_help(introduction)
        }
    }
}

fn introduction(command: &Command) -> String {
    command.get_before_help().map(ToString::to_string).unwrap_or_default()
}

/// The help of a problem under a command such as `tree`. It leaves to the solver's help what is
/// only about the problem's files.
fn under(parent: &Command, spec: &Spec, command: Command) -> Command {
    let (example, introduction) = (Example::of(spec), introduction(parent));
    let mut text = example.fill(&introduction[introduction.find("Example").unwrap_or(0)..]);
    let is_about_reading = |flag: &Arg| {
        spec.fields.iter().any(|field| field.is_about_reading && flag.get_id() == field.name)
    };
    let mut elsewhere = Vec::from_iter(example.file_names().map(|name| format!("the file {name}")));
    if command.get_arguments().any(is_about_reading) {
        elsewhere.push("more flags on how input is read".into());
    }
    if !elsewhere.is_empty() && spec.name != lopper_catalog::REPLAY.name {
        text +=
            &format!("\n\nSee \"lopper {} --help\" for {}.", spec.name, elsewhere.join(" and "));
    }
    let purpose = parent.get_about().map(ToString::to_string).unwrap_or_default();
    command
        .about(format!("{purpose}.\nThe problem: {}.", spec.summary))
        .before_help(text)
        .mut_args(|flag| if is_about_reading(&flag) { flag.hide(true) } else { flag })
}

/// The whole command line, in which each problem has its own flags and values.
pub fn for_completion(mut lopper: Command) -> Command {
    lopper.build();
    let narrow = |command: Command| {
        let name = command.get_name().to_owned();
        relevant::narrow(command, None).mut_subcommands(|it| relevant::narrow(it, Some(&name)))
    };
    without_hidden_flags(&lopper.mut_subcommands(narrow))
}

/// The generator of scripts offers hidden flags too, so it gets a copy that lacks them. The copy also
/// lacks the rules between flags, which may name one that is gone.
fn without_hidden_flags(command: &Command) -> Command {
    let free = |flag: &Arg| {
        let flag = flag.clone().global(false).conflicts_with(Resettable::<Id>::Reset);
        flag.requires(Resettable::<Id>::Reset).required_unless_present(Resettable::<Id>::Reset)
    };
    Command::new(command.get_name().to_owned())
        .about(command.get_about().cloned().unwrap_or_default())
        .disable_help_flag(true)
        .disable_help_subcommand(true)
        .version(env!("CARGO_PKG_VERSION"))
        .disable_version_flag(true)
        .args(command.get_arguments().filter(|flag| !flag.is_hide_set()).map(free))
        .subcommands(command.get_subcommands().map(without_hidden_flags))
}
