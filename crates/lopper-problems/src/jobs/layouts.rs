//! The layouts that a file of jobs can have: rows under headings, bare rows, or labelled lists.

use super::headings::{ADVICE, Role, USUAL, are_enough, roles};
use super::sheet::Sheet;
use crate::common::read::number::{count_up, is_number, looks_numeric, whole};
use crate::common::read::table::{Row, Table, says};
use crate::common::read::{after_title, dropped};
use lopper_model::Error;
use lopper_model::text::{counted, joined};

/// The jobs of a table. `asked` has the roles that the user gave to its columns.
pub(super) fn sheet(table: &Table, asked: Option<Vec<Role>>) -> Result<Sheet, Error> {
    let (mut count, mut rows) = (None, Vec::<&Row>::new());
    for row in &table.rows {
        let is_early = || table.is_bracketed || !rows.iter().any(|row| is_job(row));
        match announced(row) {
            Some(own) if count.is_none() && is_early() => count = Some((own, row)),
            _ => rows.push(row),
        }
    }
    let labelled = if asked.is_none() { by_labels(&rows)? } else { None };
    let sheet = labelled.map_or_else(|| by_rows(table, &rows, asked, count.is_some()), Ok)?;
    match count.filter(|&(count, _)| count != sheet.jobs.len()) {
        Some((count, row)) => {
            let (count, found) = (counted(count, "job"), sheet.jobs.len());
            Err(row.fault(format!("it announces {count}, but {found} follow")))
        }
        None => Ok(sheet),
    }
}

/// The number of jobs, if that is all that a row has: `4` or `n = 4`.
fn announced(row: &Row) -> Option<usize> {
    let text = row.text();
    let pieces = text.split([' ', '=', ':']).filter(|piece| !piece.is_empty());
    match Vec::from_iter(pieces)[..] {
        [count] | ["n" | "N", count] => whole(count),
        _ => None,
    }
}

/// Lists such as `deadlines = [1, 3, 2]`, or a sheet that has a column for each job.
fn by_labels(rows: &[&Row]) -> Result<Option<Sheet>, Error> {
    fn split(row: &Row) -> (&str, Vec<String>) {
        let cells = row.cells[1..].iter().filter(|cell| !["=", ":"].contains(&cell.as_str()));
        (row.get(0), cells.cloned().collect())
    }
    let all = roles(rows.iter().map(|row| row.get(0)));
    let is_list = |(row, role): &(&&Row, Role)| match role {
        Role::Other => false,
        Role::Name => true,
        _ => split(row).1.last().is_some_and(|cell| is_number(cell)),
    };
    let lists = Vec::from_iter(rows.iter().zip(all).filter(is_list));
    let has = |wanted| lists.iter().find(|(_, role)| *role == wanted).map(|(row, _)| *row);
    let (Some(penalties), Some(_)) = (has(Role::Penalty), has(Role::Deadline)) else {
        return Ok(None);
    };
    // A job may be called "Due diligence", but then some row has the headings.
    let heads_columns = |row: &&Row| is_headings(row) && row.cells.len() == penalties.cells.len();
    if rows.iter().any(heads_columns) {
        return Ok(None);
    }
    let values = |row: &Row| {
        Vec::from_iter(split(row).1.into_iter().skip_while(|cell| !looks_numeric(cell)))
    };
    let size = values(penalties).len();
    let (mut roles, mut labels, mut jobs) = (Vec::new(), Vec::new(), vec![Vec::new(); size]);
    let mut used = Vec::new();
    for (row, role) in lists {
        let cells = if role == Role::Name { split(row).1 } else { values(row) };
        if cells.len() != size && role == Role::Name {
            continue;
        } else if cells.len() != size {
            let (own, other) = (counted(cells.len(), "number"), penalties.line);
            return Err(
                row.fault(format!("this list has {own}, but that on line {other} has {size}"))
            );
        }
        jobs.iter_mut().zip(cells).for_each(|(job, cell)| job.push((row.line, cell)));
        roles.push(role);
        labels.push(row.get(0).to_string());
        used.push(row.line);
    }
    let is_other = |row: &&&Row| !used.contains(&row.line) && row.numbers() == size && size > 1;
    if let Some(other) = rows.iter().find(is_other).filter(|_| !roles.contains(&Role::Time)) {
        return Err(other.fault("this could be the times; label it \"time\", or remove it"));
    }
    let source = "lists, by their labels".into();
    Sheet::new(roles, jobs, source).headed(&Row { line: penalties.line, cells: labels }).map(Some)
}

fn roles_of(headings: &Row) -> Vec<Role> {
    roles(headings.cells.iter().map(String::as_str))
}

fn is_headings(row: &Row) -> bool {
    row.numbers() == 0 && are_enough(&roles_of(row))
}

fn is_job(row: &Row) -> bool {
    row.filled().filter(|cell| looks_numeric(cell)).count() > 1
}

/// The row with the headings. A title above it may have the same words, and so may a note at the end.
fn headings_among(rows: &[&Row]) -> Option<usize> {
    let is_plain_job = |row: &Row| is_job(row) && row.filled().skip(1).all(is_number);
    let first =
        rows.iter().take_while(|row| !is_plain_job(row)).position(|row| is_headings(row))?;
    let end = first + rows[first..].iter().take_while(|row| !is_job(row)).count();
    let is_a_note = end == rows.len() && rows.iter().any(|row| is_job(row));
    rows[..end].iter().rposition(|row| is_headings(row)).filter(|_| !is_a_note)
}

/// A row for each job, under any titles and headings.
fn by_rows(
    table: &Table,
    rows: &[&Row],
    asked: Option<Vec<Role>>,
    is_counted: bool,
) -> Result<Sheet, Error> {
    let headed = headings_among(rows);
    // A title may have numbers too, but not as many as a job has.
    let is_title = |row: &&&Row| {
        let last = rows[rows.len() - 1];
        let is_unlike = row.numbers() < last.numbers() && row.cells.len() != last.cells.len();
        !is_job(row) || is_unlike && !row.filled().all(is_number)
    };
    let top = headed.map_or_else(|| rows.iter().take_while(is_title).count(), |at| at + 1);
    let (above, below) = rows.split_at(top);
    let (body, remarks): (Vec<&Row>, Vec<&Row>) =
        below.iter().partition(|row| row.filled().any(looks_numeric));
    if body.is_empty() && !is_counted {
        return Err(match above.iter().find(|row| row.filled().any(looks_numeric)) {
            Some(row) => row.fault("expected a penalty, a deadline and a time"),
            None => Error::Input("there are no jobs in it".into()),
        });
    }
    let is_typed = table.separator == b' ';
    let renamed = with_whole_names(&body);
    let body = renamed.as_ref().map_or(body, |rows| rows.iter().collect());
    let commented = || table.commented_headings(body.first()?.line).filter(is_headings);
    let headings = headed.map(|at| rows[at].clone()).or_else(commented);
    let mut sheet =
        match (asked, headings.map(|own| if is_typed { regrouped(own, &body) } else { own })) {
            (Some(roles), _) => Sheet::of(roles, &body, "the columns that were named".into()),
            (None, Some(headings)) => {
                let roles = roles_of(&headings);
                let used = USUAL.iter().filter_map(|role| roles.iter().position(|own| own == role));
                let source =
                    format!("the columns {}", joined(used.map(|at| headings.get(at)), ", "));
                Sheet::of(roles, &body, source).and_then(|sheet| sheet.headed(&headings))
            }
            (None, None) => bare(above.last().copied(), &body),
        }
        .map_err(|error| after_title(above.last().copied().filter(|_| headed.is_none()), error))?;
    let is_doubtful = |row: &&&Row| headed.is_none() && is_job(row);
    let titles = Vec::from_iter(above.iter().filter(is_doubtful).map(|row| row.line));
    sheet.warnings.extend(dropped(&titles, "it looks like a title"));
    let is_notable = |row: &&&Row| !is_headings(row) && !says(&row.text(), &["eof", "end"]);
    let lines = Vec::from_iter(remarks.iter().filter(is_notable).map(|row| row.line));
    sheet.warnings.extend(dropped(&lines, "it has no number"));
    Ok(sheet)
}

/// The rows with their first two cells as one name, if they begin `Job 1`, `Job 2` and so on.
fn with_whole_names(body: &[&Row]) -> Option<Vec<Row>> {
    let is_noun = |row: &&Row| ["job", "task"].iter().any(|it| row.get(0).eq_ignore_ascii_case(it));
    let number = |row: &&Row| row.get(1).trim_end_matches(':').to_string();
    let numbers = Vec::from_iter(body.iter().take_while(|row| is_noun(row)).map(number));
    let are_numbered = numbers.len() == body.len() && count_up(numbers.iter().map(String::as_str));
    let renamed = |(row, number): (&&Row, &String)| {
        let name = format!("{} {number}", row.get(0));
        Row { line: row.line, cells: [&[name], &row.cells[2..]].concat() }
    };
    (are_numbered && body.len() > 1).then(|| body.iter().zip(&numbers).map(renamed).collect())
}

/// Typed headings are parted at each space, so this puts `processing time` or `Job ID` together
/// again, and drops the prose of a line such as `Each line: penalty, deadline and time`.
fn regrouped(headings: Row, body: &[&Row]) -> Row {
    if body
        .iter()
        .any(|row| row.cells.len() == headings.cells.len() && row.numbers() + 1 >= row.cells.len())
    {
        return headings;
    }
    let mut words = Vec::from_iter(roles_of(&headings).into_iter().zip(headings.cells));
    words.retain(|(role, _)| *role != Role::Other);
    words.dedup_by(|(role, word), (before, heading)| {
        let is_one = role == before
            || (*before, *role) == (Role::Deadline, Role::Time)
                && heading.eq_ignore_ascii_case("due");
        is_one.then(|| *heading += &format!(" {word}")).is_some()
    });
    let numbers = words.iter().filter(|(role, _)| *role != Role::Name).count();
    words.retain(|(role, _)| {
        *role != Role::Name || body.iter().any(|row| row.cells.len() > numbers)
    });
    Row { line: headings.line, cells: words.into_iter().map(|(_, word)| word).collect() }
}

/// Rows with no headings that are known: three numbers, after any name or number of the job.
fn bare(above: Option<&Row>, body: &[&Row]) -> Result<Sheet, Error> {
    let source = "rows of a penalty, a deadline and a time".to_string();
    let Some(first) = body.first() else { return Sheet::of(USUAL.into(), body, source) };
    let are_unknown_headings = |row: &&Row| {
        row.numbers() == 0
            && row.line + 1 == first.line
            && row.cells.len() == first.cells.len()
            && row.filled().skip(1).any(|word| USUAL.contains(&roles([word].into_iter())[0]))
    };
    if let Some(row) = above.filter(are_unknown_headings) {
        return Err(row.fault(format!(
            "these headings do not say which is the penalty and which the deadline; {ADVICE}"
        )));
    }
    let is_numbered = count_up(body.iter().map(|row| row.get(0)));
    let is_named = body.iter().all(|row| !looks_numeric(row.get(0)))
        || is_numbered && body.iter().all(|row| row.cells.len() == 4);
    if body.iter().all(|row| row.cells.len() == 2 + usize::from(is_named)) {
        let name = if is_named { "name," } else { "" };
        return Err(first.fault(format!(
            "expected a penalty, a deadline and a time, but found 2 numbers; if each job takes 1 unit of time, give --columns {name}penalty,deadline or --columns {name}deadline,penalty"
        )));
    }
    let roles = is_named.then_some(Role::Name).into_iter().chain(USUAL).collect();
    let mut sheet = Sheet::of(roles, body, source)?;
    let doubt = "the first column counts up, so it may number the jobs";
    let advice = "if it does, give --columns name,deadline,profit or the like";
    let is_hopeless = |row: &&Row| whole(row.get(2)) > whole(row.get(1));
    match (is_numbered && !is_named, body.len()) {
        (true, 3..) if body.iter().all(is_hopeless) => {
            let other = "otherwise give --columns penalty,deadline,time";
            return Err(first.fault(format!("{doubt}; {advice}, and {other}")));
        }
        (true, 4..) => {
            sheet.warnings.push(format!("{doubt}, but it is read as the penalties; {advice}"))
        }
        _ => {}
    }
    Ok(sheet)
}
