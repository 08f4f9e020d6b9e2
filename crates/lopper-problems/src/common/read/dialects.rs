//! Strips the syntax that R, MATLAB, C, NetworkX and textbooks put around their numbers, line by
//! line.

use super::number::is_number;
use lopper_model::Error;
use lopper_model::text::{is_separator, raw_lines};

const TYPES: [&str; 8] = ["int", "long", "double", "float", "const", "static", "let", "var"];

/// Rewrites the lines as plain rows or as lists in brackets. Unless `weighs` is set, an edge loses
/// any weight that NetworkX has given it.
///
/// # Errors
/// If MATLAB has printed a matrix with a common factor, which is easily lost.
pub fn plain(text: &str, weighs: bool) -> Result<String, Error> {
    let mut plain = String::with_capacity(text.len());
    for (line, number) in raw_lines(text).zip(1..) {
        if line.trim().strip_suffix('*').is_some_and(is_number) {
            let cause = "this factor applies to every number below it; save the numbers in full";
            return Err(Error::Line(number, cause.into()));
        }
        let line = without_indices(line);
        match line.contains('=') || line.contains("<-") && line.contains("c(") {
            true => plain += &assignment(line),
            false => plain += &without_attributes(line, weighs),
        }
        plain.push('\n');
    }
    Ok(plain)
}

/// Removes the indices that R prints: `[,1] [,2]` over a matrix, and `[1,]` or `[1]` before a row.
pub fn without_indices(line: &str) -> &str {
    let is_index = |it: &str| it.trim_matches([',', ' ']).parse::<u32>().is_ok();
    match line.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((index, _)) if is_index(index) && index.starts_with(',') => "",
        Some((index, rest))
            if is_index(index)
                && rest.starts_with(' ')
                && !rest.contains(['[', ']'])
                && !rest.trim().is_empty() =>
        {
            rest
        }
        _ => line,
    }
}

/// NetworkX ends an edge with `{}` or `{'weight': 3}`, of which only the weight matters.
fn without_attributes(line: &str, weighs: bool) -> String {
    let has_ends = |(before, rest): &(&str, &str)| {
        !before.contains([':', '[', '#'])
            && before.matches('"').count().is_multiple_of(2)
            && before.contains(char::is_alphanumeric)
            && rest.trim_end().ends_with('}')
    };
    let Some((ends, data)) = line.split_once('{').filter(has_ends) else { return line.into() };
    let weight = data
        .split_once("weight")
        .filter(|_| weighs)
        .and_then(|(_, rest)| rest.split([':', ',', '}']).nth(1));
    weight.map_or_else(
        || ends.trim_end_matches(is_separator).into(),
        |it| format!("{ends}{}", it.trim()),
    )
}

/// `int w[3] = …`, `data["w"] = …`, `w <- c(…)` and `(w1, w2) = …` all become `w = …`.
fn assignment(line: &str) -> String {
    if line.trim_start().starts_with(['#', '"', '[', '{']) {
        return line.into();
    }
    let line = line.replace("<- c(", "= (").replace("<-c(", "= (");
    let line = line.replace("[] =", " =").replace("[]=", "=");
    let mut parts: Vec<String> = line.split('=').map(String::from).collect();
    let Some((value, names)) = parts.split_last_mut() else { return line };
    for name in names {
        let bare = name.trim_end();
        if let Some((before, tuple)) = bare.strip_suffix(')').and_then(|it| it.rsplit_once('(')) {
            let letter =
                tuple.trim_start().split(|it: char| !it.is_alphabetic()).next().unwrap_or_default();
            if tuple.contains(',') && !letter.is_empty() {
                *name = format!("{before}{letter}");
            }
        } else if let Some((before, index)) = bare
            .split_once('[')
            .filter(|(before, _)| bare.ends_with(']') && !before.contains([',', '"']))
        {
            *name = index.split(['"', '\'']).nth(1).unwrap_or(before).into();
        }
        while let Some((_, rest)) = name
            .trim_start()
            .split_once(' ')
            .filter(|(word, rest)| TYPES.contains(word) && !rest.trim().is_empty())
        {
            *name = rest.into();
        }
    }
    // In MATLAB a semicolon ends a row.
    if let Some((rows, after)) =
        value.trim_start().strip_prefix('[').and_then(|it| it.split_once(']'))
        && rows.contains(';')
    {
        *value = format!("[[{}]]{after}", rows.replace(';', "],["));
    }
    parts.join("=")
}
