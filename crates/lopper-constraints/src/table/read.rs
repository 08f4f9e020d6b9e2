//! Reads a learner's table of domains: Markdown, a spreadsheet's text, or columns that spaces line up.

use crate::csp::Csp;
use crate::store::Var;
use lopper_model::Error;
use lopper_model::text::{is_separator, quoted, raw_lines};

/// What may stand between two cells. If several would do, the first is taken.
const DIVIDERS: [&str; 7] = ["|", "\t", ";", "&", ",", "  ", " "];

const NOTHING: [&str; 7] = ["none", "empty", "∅", "ø", "-", "–", "—"];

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

/// The row of headings, as its divider and the variable of each column.
fn headings(line: &str, csp: &Csp) -> Option<(&'static str, Vec<Option<Var>>)> {
    let columns = |divider| {
        (divider, Vec::from_iter(cells(line, divider).iter().map(|it| csp.variable_named(it))))
    };
    let best =
        DIVIDERS.into_iter().rev().map(columns).max_by_key(|it| it.1.iter().flatten().count())?;
    let named = best.1.iter().flatten().count();
    (2 * named > csp.shown.len() && 2 * named + 1 >= best.1.len()).then_some(best)
}

pub(super) fn rows(text: &str, csp: &Csp) -> Result<Vec<Row>, Error> {
    let is_a_rule = |line: &str| line.chars().all(|it| is_separator(it) || "|-:+=─`".contains(it));
    let mut lines =
        raw_lines(text.trim_start_matches('\u{feff}')).zip(1..).filter(|it| !is_a_rule(it.0));
    let found = lines.by_ref().find_map(|(line, number)| Some((headings(line, csp)?, number)));
    let why = "there is no row of headings; name the variables in one row, and give a row for each assignment below it";
    let ((divider, mut columns), number) = found.ok_or_else(|| Error::Input(why.into()))?;
    if let Some(&var) =
        csp.shown.iter().find(|&&var| columns.iter().filter(|&&it| it == Some(var)).count() != 1)
    {
        return Err(Error::Line(
            number,
            format!("it needs just one column for {}", quoted(&csp.names[var])),
        ));
    }
    columns.truncate(columns.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
    let mut rows = Vec::new();
    for (line, number) in lines {
        let line = if divider == " " { line.replace(" = ", "=") } else { line.into() };
        let mut cells = cells(&line, divider);
        if cells.len() < columns.len().min(2) || divider == " " && line.trim_end().ends_with('.') {
            break;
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
        if divider == ","
            && cells[columns.len()..].iter().any(|it| !it.is_empty() && !it.ends_with('.'))
        {
            return Err(Error::Line(
                number,
                "it has too many cells; put quotes round a cell that has commas, or leave them out"
                    .into(),
            ));
        }
        let cells = columns.iter().zip(cells).filter_map(|(var, cell)| Some(((*var)?, cell)));
        rows.push(Row { label, cells: cells.collect() });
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
    let initial = |letter: char| {
        let begins = |&value: &i64| {
            csp.written(var, value).to_lowercase().starts_with(&letter.to_lowercase().to_string())
        };
        let mut values = all.iter().flat_map(|it| it.0..=it.1).filter(begins);
        values.next().filter(|_| values.next().is_none()).map(|it| (it, it))
    };
    let (cell, mut runs) = (cell.replace('…', ".."), Vec::new());
    for word in
        cell.split(|it| is_separator(it) || "{}[]()/'".contains(it)).filter(|it| !it.is_empty())
    {
        let (first, last) = word.split_once("..").unwrap_or((word, word));
        let own = match csp.value_named(var, first).zip(csp.value_named(var, last)) {
            Some(run) => Some(vec![run]),
            None if word.eq_ignore_ascii_case("all") => Some(all.to_vec()),
            None if NOTHING.contains(&&*word.to_lowercase()) => Some(Vec::new()),
            None => {
                word.chars().map(|it| csp.has_symbols(var).then(|| initial(it)).flatten()).collect()
            }
        };
        runs.extend(own.ok_or_else(|| format!("{} is not one of its values", quoted(word)))?);
    }
    runs.retain(|run| run.0 <= run.1);
    runs.sort_unstable();
    runs.dedup_by(|next, run| (next.0 <= run.1 + 1).then(|| run.1 = run.1.max(next.1)).is_some());
    Ok(runs)
}
