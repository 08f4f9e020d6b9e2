//! Hides the flags that would have no effect on a command, and gives the others a problem's own
//! values. Flags are known here by the names of their fields.

use crate::files::PICTURES;
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, Command};
use lopper_catalog::{Problem, REPLAY};
use lopper_model::input::Input;
use lopper_model::{Kind, Spec, Style};

/// `command` must have been built, so that it has the global flags of its `parent`.
pub fn narrow(command: Command, parent: Option<&str>) -> Command {
    let (name, takes_a_problem) = (command.get_name().to_owned(), command.has_subcommands());
    if let Some(spec) = lopper_catalog::spec(&name).ok().filter(|it| it.name != REPLAY.name) {
        let context = Context::new(spec, parent);
        return command.mut_args(|flag| context.fit(flag));
    }
    command.mut_args(|flag| {
        let applies = match flag.get_id().as_str() {
            "encoding" => takes_a_problem && name != "lopper",
            "json" => name != "completions",
            "time_limit" | "threads" => true,
            // The lesson and a replay, which are no problems, have their own searches.
            _ => parent.is_none() || matches!(flag.get_help_heading(), None | Some("Figure")),
        };
        if applies { flag } else { flag.hide(true) }
    })
}

/// A problem under a command.
struct Context<'a> {
    spec: &'static Spec,
    /// The command, unless the problem is solved.
    parent: Option<&'a str>,
    /// Whether any of its examples is minimised.
    has_costs: bool,
}

impl<'a> Context<'a> {
    fn new(spec: &'static Spec, parent: Option<&'a str>) -> Self {
        let has_costs = |input: Input| {
            let model = Problem::load(&input).ok()?.value.model(Style::default()).ok()?;
            Some(model.abilities().has_costs)
        };
        Self { spec, parent, has_costs: spec.inputs().any(|it| has_costs(it) == Some(true)) }
    }

    fn applies(&self, flag: &str) -> bool {
        let spec = self.spec;
        match flag {
            "space" => !spec.spaces.is_empty(),
            "test" => !spec.tests.is_empty(),
            "heuristics" | "without" => !spec.heuristics.is_empty(),
            "memoize" => spec.has_keys,
            "order" | "no_prune" | "full" => !spec.only_backtracks,
            "ties" => !spec.only_backtracks && self.has_costs,
            // A video's threads draw its frames.
            "threads" => !spec.only_backtracks || self.parent == Some("video"),
            "encoding" => {
                use Kind::{Board, File, Lines, SearchedFile};
                let is_file = |kind| matches!(kind, File | Board | SearchedFile | Lines);
                self.parent == Some("check") || spec.fields.iter().any(|it| is_file(it.kind))
            }
            _ => true,
        }
    }

    fn fit(&self, flag: Arg) -> Arg {
        let (spec, id) = (self.spec, flag.get_id().clone());
        let value = |name: &'static str, about: &'static str| PossibleValue::new(name).help(about);
        let heuristics = spec.heuristics.switches().iter().map(|it| value(it.name, it.about));
        // A solver that is given none of these flags may use a model that they cannot name.
        let default = |name: &'static str| self.parent.map(|_| name);
        match id.as_str() {
            id if !self.applies(id) => flag.hide(true),
            "space" => with_values(flag, spec.spaces.iter().map(|it| value(it.name, it.about)))
                .default_value(default(spec.spaces[0].name)),
            "test" => with_values(flag, spec.tests.iter().map(|it| value(it.name, it.about)))
                .default_value(default(spec.tests[0].name)),
            "heuristics" => with_values(flag, heuristics.chain(["all".into(), "none".into()]))
                .help(match self.parent {
                    Some(_) => {
                        "Use these heuristics, with commas between them, or all [default: none]"
                    }
                    None => {
                        "Use these heuristics, with commas between them, or say all or none. By \
                         default the solver uses whichever make it quickest"
                    }
                }),
            "without" => {
                with_values(flag, heuristics.map(|it| it.help(None))).hide_possible_values(true)
            }
            "order" if !self.has_costs => {
                let orders = flag.get_possible_values().into_iter();
                with_values(flag, orders.filter(|it| it.get_name() != "least-cost"))
            }
            "output" if self.parent.is_none() => {
                let [pictures @ .., last] = PICTURES;
                let mut others = [spec.formats, &pictures].concat();
                let has_a_folder =
                    others.extract_if(.., |it| *it == lopper_model::FOLDER).count() > 0;
                let folder = if has_a_folder {
                    ". A name that ends in / gets a folder of hand-outs"
                } else {
                    ""
                };
                flag.help(format!(
                    "Also write the solution to this .{} or .{last} file{folder}",
                    others.join(", .")
                ))
            }
            _ => flag,
        }
    }
}

fn with_values(flag: Arg, values: impl Iterator<Item = PossibleValue>) -> Arg {
    flag.value_parser(PossibleValuesParser::new(values))
}
