//! Picks the numbers and words out of an answer, however it is punctuated.

use crate::Error;
use crate::text::{Line, quoted, uncommented};

/// The runs of letters and digits in a line, and its ticks and crosses. A name before `=` is left
/// out, so `x1 = 2` gives `2`. A minus sign stays only where it is not a dash between values.
pub fn tokens(line: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let at = line.len() - rest.len();
        let after = &rest[first.len_utf8()..];
        let joins = line[..at].ends_with(|before: char| before.is_alphanumeric() || before == '-');
        let signed =
            first == '-' && !joins && after.starts_with(|next: char| next.is_ascii_digit());
        let run = if signed || first.is_alphanumeric() {
            after.len() - after.trim_start_matches(char::is_alphanumeric).len()
        } else {
            0
        };
        let token;
        (token, rest) = rest.split_at(first.len_utf8() + run);
        let named = rest
            .trim_start_matches([' ', ']', '}'])
            .strip_prefix('=')
            .is_some_and(|next| !next.starts_with('>'));
        if (signed || first.is_alphanumeric() || "✓✔✗✘×".contains(first)) && !named {
            tokens.push(token);
        }
        if named && line[..at].ends_with(['[', '_', '{']) {
            tokens.pop_if(|name| !is_number(name));
        }
    }
    tokens
}

pub(super) fn is_number(token: &str) -> bool {
    let digits = token.strip_prefix('-').unwrap_or(token);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// A number as the engine writes it: without leading zeros.
pub(super) fn normal(token: &str) -> String {
    match token.trim_start_matches('0') {
        _ if !is_number(token) => token.to_lowercase(),
        "" => "0".into(),
        digits => digits.into(),
    }
}

/// The line without a label such as `Answer 2:` before it.
fn unlabelled(line: Line<'_>) -> &str {
    match line.text.split_once(':') {
        Some((label, rest)) if Line { text: label, ..line }.has_word() => rest,
        _ => line.text,
    }
}

/// The numbers of an answer, in order. Lines of words before them are taken as its title.
///
/// # Errors
/// If anything else stands among them, or there is no answer at all. `{}` is an empty answer.
pub fn numbers(text: &str) -> Result<Vec<String>, Error> {
    let mut numbers = Vec::new();
    let mut title = None;
    for line in uncommented(text) {
        let tokens = tokens(unlabelled(line));
        let stray = tokens.iter().find(|token| !is_number(token));
        match stray.map(|stray| line.fault(format!("{} is not a number", quoted(stray)))) {
            Some(fault) if numbers.is_empty() && line.has_word() => title = Some(fault),
            Some(fault) => return Err(fault),
            None => numbers.extend(tokens.into_iter().map(normal)),
        }
    }
    if numbers.is_empty() && !text.contains(['{', '(', '[', '<', '∅']) {
        return Err(title.unwrap_or_else(|| Error::Input("there is no answer in it".into())));
    }
    title.filter(|_| numbers.is_empty() && uncommented(text).count() == 1).map_or(Ok(numbers), Err)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tuple_reads_the_same_however_it_is_typed() {
        let forms = [
            "<2,4,1,3>",
            "⟨2; 4; 1; 3⟩",
            "2 -> 4 → 1 => 3.",
            "2-4-1-3",
            "x1 = 2, x2=4, x[3] = 1, x_4 = 3",
            "x = (02, 4, 1, 3)",
            "\u{feff}My 4 queens\r\n\r\nAnswer 1: 2\t4\r\n1 3 # sure\r\n",
        ];
        for text in forms {
            assert_eq!(numbers(text).unwrap(), ["2", "4", "1", "3"], "{text}");
        }
        assert_eq!(numbers("(5, -3)").unwrap(), ["5", "-3"]);
        assert!(numbers("{}").unwrap().is_empty());
    }

    #[test]
    fn what_is_no_tuple_names_its_line() {
        assert_eq!(
            numbers("2 4\n1 three").unwrap_err().to_string(),
            "line 2: \"three\" is not a number"
        );
        assert_eq!(
            numbers("(2, four, 1)").unwrap_err().to_string(),
            "line 1: \"four\" is not a number"
        );
        assert!(numbers(" \n").is_err());
    }
}
