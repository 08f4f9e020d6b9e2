//! Lists the values of a flag under it, one on each line. Clap does that only in its long layout,
//! which takes twice as many lines.

use clap::Arg;
use clap::builder::PossibleValue;

/// The flag, with the sentence of each of its values in its help.
pub fn listed(flag: Arg) -> Arg {
    if let own @ ("help" | "version") = flag.get_id().as_str() {
        let help = format!("Print the {own}");
        return flag.help(help);
    }
    let line = |value: &PossibleValue| {
        let about = value.get_help().filter(|_| !value.is_hide_set())?.to_string();
        Some(format!("\n  {}: {}", value.get_name(), about.trim_end_matches('.')))
    };
    let list: String = flag.get_possible_values().iter().filter_map(line).collect();
    if list.is_empty() {
        return flag;
    }
    let mut help = flag.get_help().map(ToString::to_string).unwrap_or_default();
    if let [default] = flag.get_default_values() {
        help += &format!(" [default: {}]", default.display());
    }
    flag.help(help + &list).hide_possible_values(true).hide_default_value(true)
}
