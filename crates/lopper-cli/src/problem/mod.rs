//! The subcommand of each problem, built from its declaration. The same one serves to solve a problem
//! and to show its search.

mod arguments;
mod load;
mod workbook;

pub use arguments::with_pasted_negatives;
pub use load::{LoadedProblem, locate, read_text, warn_of_damage};

use clap::error::ErrorKind;
use clap::{ArgMatches, Args, Command, FromArgMatches, Subcommand};
use lopper_catalog::{PROBLEMS, REPLAY};
use lopper_model::{Field, Kind, Place, Spec};
use std::ffi::OsString;

/// The flags that a command adds to each problem's own.
pub trait ExtraFlags: Args {
    /// Whether the command solves the problem, and so also takes the fields that are only for that.
    const SOLVES: bool = false;
    /// Whether it only shows a search, and so can also show the run of a user's own program.
    const REPLAYS: bool = false;
}

/// For a command whose own flags are global, and so may stand on either side of the problem.
#[derive(Args)]
pub struct NoFlags {}

impl ExtraFlags for NoFlags {}

/// The same for a command that only shows a search.
#[derive(Args)]
pub struct Shown {}

impl ExtraFlags for Shown {
    const REPLAYS: bool = true;
}

/// A problem as the command line names it. None of its files has been read.
pub struct ProblemArgs<F> {
    pub spec: &'static Spec,
    /// The fields that were given, with their values.
    values: Vec<(&'static Field, Vec<OsString>)>,
    pub flags: F,
}

/// The fields of a problem that a command takes.
fn fields<F: ExtraFlags>(spec: &'static Spec) -> impl Iterator<Item = &'static Field> {
    spec.fields.iter().filter(|it| it.place != Place::Form && (F::SOLVES || !it.is_for_solving))
}

/// Only the problem that is named gets its arguments built, as that takes time.
fn with_arguments<F: ExtraFlags>(command: Command) -> Command {
    let Ok(spec) = lopper_catalog::spec(command.get_name()) else { return command };
    let own: Vec<&Field> = fields::<F>(spec).collect();
    // A command may have a global flag of the same name, such as a seed. It then serves both.
    let is_new = |field: &&Field| command.get_arguments().all(|it| it.get_id() != field.name);
    let taken = own.iter().copied().filter(is_new).map(|field| arguments::of(field, &own));
    let is_unused =
        |field: &&Field| command.get_arguments().all(|it| it.get_long() != Some(field.name));
    let refused = spec.fields.iter().filter(|field| field.is_for_solving && !F::SOLVES);
    let new =
        Vec::from_iter(taken.chain(refused.filter(is_unused).map(arguments::only_for_solving)));
    // A global flag that only shares a field's spelling gives way to it, and goes by its alias.
    let command = command.mut_args(|flag| {
        let is_taken =
            new.iter().any(|it| it.get_long().is_some() && it.get_long() == flag.get_long());
        let alias = flag.get_all_aliases().and_then(|all| Some(all.first()?.to_string()));
        match alias.filter(|_| is_taken) {
            Some(alias) => flag.alias(None).long(alias),
            None => flag,
        }
    });
    F::augment_args(command.args(new)).about(spec.summary).long_about(None)
}

impl<F: ExtraFlags> Subcommand for ProblemArgs<F> {
    fn augment_subcommands(command: Command) -> Command {
        command.subcommands(PROBLEMS.iter().copied().chain(F::REPLAYS.then_some(&REPLAY)).map(
            |spec| {
                Command::new(spec.name)
                    .aliases(spec.aliases)
                    .about(spec.summary)
                    .defer(with_arguments::<F>)
            },
        ))
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        lopper_catalog::spec(name).is_ok_and(|it| F::REPLAYS || it.name != REPLAY.name)
    }
}

impl<F: ExtraFlags> FromArgMatches for ProblemArgs<F> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let named = matches
            .subcommand()
            .and_then(|(name, own)| Some((lopper_catalog::spec(name).ok()?, own)));
        let (spec, matches) = named
            .ok_or_else(|| clap::Error::raw(ErrorKind::MissingSubcommand, "name a problem"))?;
        let given = |field: &'static Field| match field.kind {
            Kind::Switch => matches.get_flag(field.name).then(|| (field, vec!["yes".into()])),
            _ => Some((field, matches.get_raw(field.name)?.map(OsString::from).collect())),
        };
        let values = fields::<F>(spec).filter_map(given).collect();
        Ok(Self { spec, values, flags: F::from_arg_matches(matches)? })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|named| *self = named)
    }
}
