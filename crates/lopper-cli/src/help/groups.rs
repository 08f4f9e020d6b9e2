//! The commands, grouped by purpose for `lopper --help`.

use clap::Command;
use lopper_catalog::PROBLEMS;

/// Each heading, with the names of its commands.
fn groups() -> [(&'static str, Vec<&'static str>); 4] {
    [
        (
            "Learn how a search works",
            vec!["learn", "trace", "tree", "check", "judge", "compare", "estimate", "video"],
        ),
        ("Solve a problem", PROBLEMS.iter().map(|spec| spec.name).collect()),
        ("Count N-Queens on large boards", vec!["count", "merge", "audit", "slurm", "bench"]),
        ("Other commands", vec!["minizinc", "flatzinc", "completions", "help"]),
    ]
}

/// Clap has one heading for all commands, so it lays out each group as a command of its own.
pub fn overview(lopper: Command) -> Command {
    let mut template =
        String::from("{about-with-newline}\n{before-help}{usage-heading} {usage}\n\n");
    for (heading, names) in groups() {
        let commands = names.into_iter().filter_map(|name| {
            let about = match name {
                "help" => "Print the help of a command".into(),
                _ => lopper.find_subcommand(name)?.get_about()?.clone(),
            };
            Some(Command::new(name).about(about))
        });
        let mut group = Command::new("")
            .subcommands(commands)
            .subcommand_help_heading(heading)
            .disable_help_subcommand(true)
            .disable_help_flag(true)
            .help_template("{all-args}");
        template += &format!("{}\n", group.render_help().ansi());
    }
    lopper
        .mut_subcommands(|it| it.hide(true))
        .help_template(template + "{all-args}{after-help}")
        .override_usage("lopper [OPTIONS] <COMMAND>")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_in_one_group() {
        let mut lopper = crate::cli::declaration();
        lopper.build();
        let mut declared = Vec::from_iter(lopper.get_subcommands().map(Command::get_name));
        let mut grouped = groups().map(|(_, names)| names).concat();
        declared.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(declared, grouped);
    }
}
