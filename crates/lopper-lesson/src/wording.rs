//! Rewrites a message of the command line for the page, which has labelled fields in place of flags.

use lopper_model::{Field, Kind, Spec};

/// The flags that every problem has, with the labels of their controls.
const SETTINGS: [Field; 3] = [
    Field::flag("numbering", Kind::Line, "").label("Number nodes"),
    Field::switch("memoize").label("Memoize"),
    Field::switch("all").label("All solutions"),
];

/// After one of these words, a flag is followed by its value.
const BEFORE_A_VALUE: [&str; 6] = ["with", "give", "or", "write", "use", "as"];

/// What stands between a field's label and its value.
const SET_TO: &str = " set to";

/// No value is one of these words.
const NO_VALUES: [&str; 3] = ["and", "or", "if"];

/// The message with each flag replaced by its field's label. A clause about a flag that the page has no
/// field for is left out, and so is a flag in brackets. What stands in quotes is the user's, and stays.
pub fn without_flags(message: &str, spec: Option<&Spec>) -> String {
    let fields = || spec.iter().flat_map(|spec| spec.fields).chain(&SETTINGS);
    let field = |name: &str| fields().find(|it| it.name == name && !it.label.is_empty());
    let mut words = words(message).into_iter().peekable();
    let (mut kept, mut clause) = (Vec::<String>::new(), 0);
    while let Some(word) = words.next() {
        let Some((name, rest)) = flag(word.strip_prefix('(').unwrap_or(word)) else {
            kept.push(word.into());
            clause = if word.ends_with([';', '.']) { kept.len() } else { clause };
            continue;
        };
        let mut rest_of = |is_end: &dyn Fn(&str) -> bool| {
            [word].into_iter().chain(words.by_ref()).find(|it| is_end(it)).unwrap_or_default()
        };
        if word.starts_with('(') {
            let after = rest_of(&|it| it.contains(')')).rsplit(')').next().unwrap_or_default();
            kept.last_mut().into_iter().for_each(|last| *last += after);
        } else if let Some(field) = field(name) {
            let follows_a_verb = kept.last().is_some_and(|it| BEFORE_A_VALUE.contains(&&**it))
                || kept.iter().rev().nth(1).is_some_and(|it| it.ends_with(SET_TO));
            let is_value = |next: &&str| match field.kind {
                Kind::Switch => false,
                Kind::Choice(names) => names.contains(&next.trim_end_matches([',', ';', '.'])),
                _ => follows_a_verb && !NO_VALUES.contains(next),
            };
            let has_value = rest.is_empty() && words.peek().is_some_and(is_value);
            let verb = kept.last_mut().filter(|it| ["give", "write", "add"].contains(&it.as_str()));
            verb.into_iter().for_each(|verb| *verb = "use".into());
            let label = field.label.split([':', '(']).next().unwrap_or_default().trim();
            kept.push(format!("“{label}”{}", if has_value { SET_TO } else { rest }));
            // Only a shell needs the quotes.
            let quoted = words.next_if(|it| has_value && it.len() > 2 && it.starts_with('\''));
            kept.extend(quoted.map(|value| value.replace('\'', "")));
        } else if clause > 0 {
            let end = rest_of(&|it| it.ends_with([';', '.'])).matches([';', '.']).next_back();
            kept.truncate(clause);
            kept[clause - 1].pop();
            kept[clause - 1] += end.unwrap_or_default();
        } else {
            kept.push(word.into());
        }
    }
    kept.join(" ")
}

/// The name of the flag that a word begins with, and the rest of the word.
fn flag(word: &str) -> Option<(&str, &str)> {
    let word = word.strip_prefix("--").filter(|it| it.starts_with(char::is_alphabetic))?;
    Some(
        word.split_at(word.find(|it: char| !it.is_alphabetic() && it != '-').unwrap_or(word.len())),
    )
}

/// Splits a message at the spaces that are not in quotes.
fn words(message: &str) -> Vec<&str> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    let is_gap = |character: char| {
        is_quoted ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        character == ' ' && !is_quoted
    };
    message.split(is_gap).collect()
}

#[cfg(test)]
mod tests {
    use super::without_flags;

    #[test]
    fn flags_become_labels_and_the_users_text_stays() {
        for (problem, message, expected) in [
            (
                "knapsack",
                "say which with --layout value-weight or --layout weight-value",
                "say which with “Layout” set to value-weight or “Layout” set to weight-value",
            ),
            (
                "knapsack",
                "it has no capacity; give one with --capacity",
                "it has no capacity; give one with “Capacity”",
            ),
            (
                "timetable",
                "or give --student-column none if so",
                "or use “The students' column” set to none if so",
            ),
            (
                "crossword",
                "with --word-column 1, --word-column 2 or --block '#'",
                "with “Column of the words” set to 1, “Column of the words” set to 2 or “Another sign for a block” set to #",
            ),
            ("queens", "It is right counting from 0 (--base 0).", "It is right counting from 0."),
            (
                "queens",
                "the limit is 9. lopper queens N --any goes far beyond that",
                "the limit is 9",
            ),
            (
                "tsp",
                "line 2: \"a --zero b\" is not a number",
                "line 2: \"a --zero b\" is not a number",
            ),
        ] {
            assert_eq!(without_flags(message, lopper_catalog::spec(problem).ok()), expected);
        }
    }
}
