//! Reads a learner's table of domains: Markdown, a spreadsheet's text, or columns that spaces line up.

use crate::csp::Csp;
use crate::store::Var;
use lopper_model::Error;
use lopper_model::text::{is_separator, quoted, raw_lines};

/// What may stand between two cells. If several would do, the first is taken.
const DIVIDERS: [&str; 7] = ["|", "\t", ";", "&", ",", "  ", " "];

const NOTHING: [&str; 10] = ["none", "empty", "∅", "ø", "-", "–", "—", "✗", "×", "✘"];

/// Other ways to write a sign, in LaTeX or by hand.
const SPELLINGS: [(&str, &str); 16] = [
    ("\\\\", ""),
    ("\\hline", ""),
    ("\\emptyset", "∅"),
    ("\\varnothing", "∅"),
    ("\\{", "{"),
    ("\\}", "}"),
    ("{[}", "["),
    ("{]}", "]"),
    ("$", ""),
    (":=", "="),
    ("←", "="),
    ("<-", "="),
    ("!=", "≠"),
    ("<=", "≤"),
    (">=", "≥"),
    ("==", "="),
];

pub(super) struct Row {
    /// What stands before its domains. It may be empty.
    pub label: String,
    /// Each variable with the text of its cell, from the left.
    pub cells: Vec<(Var, String)>,
}

fn cells(line: &str, divider: &str) -> Vec<String> {
    let clean = |cell: &str| {
        cell.trim()
            .trim_matches(['*', '`', '$', '\\'])
            .replace("\\[", "[")
            .replace("\\]", "]")
            .trim()
            .to_string()
    };
    match divider {
        "|" => line.trim().trim_start_matches('|').split('|').map(clean).collect(),
        " " | "  " => line.split(divider).map(clean).filter(|it| !it.is_empty()).collect(),
        _ => {
            let mut reader = csv::ReaderBuilder::new();
            let reader =
                reader.has_headers(false).trim(csv::Trim::All).delimiter(divider.as_bytes()[0]);
            reader
                .from_reader(line.as_bytes())
                .records()
                .flatten()
                .next()
                .iter()
                .flatten()
                .map(clean)
                .collect()
        }
    }
}

/// Where each cell begins, in a line whose columns are lined up with spaces.
fn starts(line: &str) -> Vec<usize> {
    let line = Vec::from_iter("  ".chars().chain(line.chars()));
    let begins = |it: &[char]| it[..2] == [' '; 2] && it[2] != ' ';
    line.windows(3).enumerate().filter(|it| begins(it.1)).map(|it| it.0).collect()
}

/// A cell that is blank leaves no trace among spaces, so each of the others goes to the heading above it. What
/// stands before the first heading is a label.
fn under(headings: &[usize], line: &str, cells: Vec<String>) -> Vec<String> {
    let mut placed = vec![String::new(); headings.len() + 1];
    for (start, cell) in starts(line).into_iter().zip(cells) {
        let distance = |place: &usize| {
            place.checked_sub(1).map_or(start + 1, |it| headings[it].abs_diff(start))
        };
        placed[(0..=headings.len()).min_by_key(distance).unwrap_or(0)] += &format!(" {cell}");
    }
    placed.into_iter().map(|it| it.trim().into()).skip(usize::from(headings[0] == 0)).collect()
}

/// The variable that a heading names, as `WA`, `D(WA)` or, for `q[1]`, `q1`.
fn variable(heading: &str, csp: &Csp) -> Option<Var> {
    let bare =
        |name: &str| name.to_lowercase().replace(['[', ']', '(', ')', '{', '}', '_', ' '], "");
    let named =
        |name: &str| csp.shown.iter().copied().find(|&it| bare(&csp.names[it]) == bare(name));
    let domain = || ["D(", "D_", "Dom("].iter().find_map(|it| named(heading.strip_prefix(it)?));
    csp.variable_named(heading).or_else(|| named(heading)).or_else(domain)
}

/// A choice without the word before it, as in "After WA = red".
fn bare_label(label: &str) -> String {
    let is_a_verb = |word: &str| {
        ["after", "assign", "assigning", "set", "try"].contains(&&*word.to_lowercase())
    };
    let rest = label
        .split_once(' ')
        .filter(|it| is_a_verb(it.0) && !it.1.trim().starts_with(['=', '≠', '≤', '≥']));
    rest.map_or(label, |it| it.1).into()
}

/// The row of headings, as its divider and the variable of each column.
fn headings(line: &str, csp: &Csp) -> Option<(&'static str, Vec<Option<Var>>)> {
    let columns = |divider| {
        (divider, Vec::from_iter(cells(line, divider).iter().map(|it| variable(it, csp))))
    };
    let best =
        DIVIDERS.into_iter().rev().map(columns).max_by_key(|it| it.1.iter().flatten().count())?;
    let named = best.1.iter().flatten().count();
    (2 * named > csp.shown.len() && 2 * named + 1 >= best.1.len()).then_some(best)
}

pub(super) fn rows(text: &str, csp: &Csp) -> Result<Vec<Row>, Error> {
    let is_a_rule = |line: &str| {
        line.chars().all(|it| is_separator(it) || "|-:+=─`".contains(it))
            || line.starts_with('\\') && !line.contains('&')
    };
    let text =
        SPELLINGS.iter().fold(text.replace('\u{feff}', ""), |text, it| text.replace(it.0, it.1));
    let mut lines = raw_lines(&text).zip(1..).filter(|it| !is_a_rule(it.0));
    let found = lines
        .by_ref()
        .find_map(|(line, number)| Some((headings(line, csp)?, starts(line), number)));
    let why = "there is no row of headings; name the variables in one row, and give a row for each assignment below it";
    let ((divider, mut columns), above, number) = found.ok_or_else(|| Error::Input(why.into()))?;
    if let Some(&var) =
        csp.shown.iter().find(|&&var| columns.iter().filter(|&&it| it == Some(var)).count() != 1)
    {
        return Err(Error::Line(
            number,
            format!("it needs just one column for {}", quoted(&csp.names[var])),
        ));
    }
    let headed = columns.len();
    columns.truncate(columns.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
    let mut rows = Vec::new();
    for (line, number) in lines {
        let line = if divider == " " { line.replace(" = ", "=") } else { line.into() };
        let mut cells = cells(&line, divider);
        if cells.len() < columns.len().min(2) || divider == " " && line.trim_end().ends_with('.') {
            break;
        }
        let has_a_label = columns[0].is_some() && cells[0].contains('=');
        if divider == "  "
            && above.len() == headed
            && cells.len() < columns.len() + usize::from(has_a_label)
        {
            cells = under(&above, &line, cells);
        }
        // Where spaces line the columns up, a heading or a label that is blank leaves no trace.
        let label = match (columns[0].is_none(), cells.len().checked_sub(columns.len())) {
            (true, Some(_)) => cells[0].clone(),
            (false, Some(1..)) if divider.trim().is_empty() => cells.remove(0),
            (_, Some(_)) => String::new(),
            (_, None) => {
                return Err(Error::Line(
                    number,
                    "it has too few cells; write none for a variable that has no value left".into(),
                ));
            }
        };
        let elsewhere = (0..cells.len()).filter(|&it| columns.get(it).is_none_or(Option::is_none));
        let is_a_label =
            |it: &&String| csp.assignment(&bare_label(it)).is_ok() && !label.contains('=');
        let label = elsewhere.map(|it| &cells[it]).find(is_a_label).cloned().unwrap_or(label);
        if divider == "," && cells.iter().skip(headed).any(|it| !it.is_empty()) {
            return Err(Error::Line(
                number,
                "it has too many cells; put quotes round a cell that has commas, or leave them out"
                    .into(),
            ));
        }
        let cells = columns.iter().zip(cells).filter_map(|(var, cell)| Some(((*var)?, cell)));
        rows.push(Row { label: bare_label(&label), cells: cells.collect() });
    }
    Ok(rows)
}

/// The values that a cell lists, as ranges that do not touch. `all` are the variable's declared values.
pub(super) fn values(
    cell: &str,
    var: Var,
    csp: &Csp,
    all: &[(i64, i64)],
) -> Result<Vec<(i64, i64)>, String> {
    let (cell, mut runs) = (cell.trim_end_matches('.').replace('…', ".."), Vec::new());
    for word in
        cell.split(|it| is_separator(it) || "{}[]()/'".contains(it)).filter(|it| !it.is_empty())
    {
        let dash = || {
            word.char_indices()
                .skip(1)
                .find(|it| "-–".contains(it.1))
                .map(|(at, dash)| (&word[..at], &word[at + dash.len_utf8()..]))
        };
        let (first, last) = word.split_once("..").or_else(dash).unwrap_or((word, word));
        let run = csp.value_named(var, first).zip(csp.value_named(var, last));
        // Values of one letter or digit are often run together, as in RGB or 123.
        let is_short =
            csp.has_symbols(var) || word.len() > 1 && all.iter().all(|it| it.0 >= 0 && it.1 <= 9);
        let each = |it: char| csp.value_named(var, &it.to_string()).map(|it| (it, it));
        let together = || word.chars().map(each).collect::<Option<Vec<_>>>().filter(|_| is_short);
        let own = match run {
            Some(run) if csp.has_symbols(var) => Some(vec![run]),
            Some(run) => together().or(Some(vec![run])),
            None if word.eq_ignore_ascii_case("all") => Some(all.to_vec()),
            None if NOTHING.contains(&&*word.to_lowercase()) || word.eq_ignore_ascii_case("x") => {
                Some(Vec::new())
            }
            None => together(),
        };
        runs.extend(own.ok_or_else(|| format!("{} is not one of its values", quoted(word)))?);
    }
    runs.retain(|run| run.0 <= run.1);
    runs.sort_unstable();
    runs.dedup_by(|next, run| (next.0 <= run.1 + 1).then(|| run.1 = run.1.max(next.1)).is_some());
    Ok(runs)
}
