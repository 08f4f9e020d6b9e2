//! Which row of a sheet has its headings, if any has, and in which dialect.

use super::asked::{Asked, keys_of};
use super::dialect::{Dialect, has_labels, spaced};
use super::grid::Grid;
use super::marks;
use crate::common::read::table::{self, Row, Table};
use crate::timetable::read::heading::Heading;
use crate::timetable::read::normalise::{has_digit, key};
use crate::timetable::read::vocabulary::Noun;
use lopper_model::Error;
use std::cmp::Reverse;

/// The headings are among this many rows.
const TITLES: usize = 50;

impl Dialect<'_> {
    /// Scores a row as headings. The students and the exams each earn 2 if it clearly names their
    /// column, and 1 if it may.
    fn score(&self, at: usize, asked: &Asked) -> usize {
        let (row, below) = (&self.sample[at], &self.sample[at + 1..]);
        let is_name = |(column, meaning): &(usize, Heading)| {
            let next = below.first().or(self.sample[..at].last()).map_or("", |it| it.get(*column));
            // `Student 7` is a student if `Student 8` is under it.
            let is_one_of_many =
                meaning.ordinal.is_some() && Heading::of(next).noun == meaning.noun;
            is_one_of_many
                || below
                    .iter()
                    .any(|it| it.get(*column) == row.get(*column) && it.cells != row.cells)
        };
        let meanings = row.cells.iter().map(|cell| Heading::of(cell)).enumerate();
        let known =
            Vec::from_iter(meanings.filter(|it| it.1.noun.is_person() || it.1.noun.is_exam()));
        let are_names = known.iter().all(is_name);
        let side = |flag: &str, is_side: fn(Noun) -> bool| {
            let is_named =
                keys_of(flag, &row.cells, row.cells.len()) != keys_of(flag, &[], row.cells.len());
            let own = known.iter().filter(|it| !are_names && is_side(it.1.noun));
            if is_named {
                2
            } else {
                own.map(|it| 2 - usize::from(it.1.is_loose)).max().unwrap_or(0)
            }
        };
        let sides = [side(asked.students, Noun::is_person), side(asked.exams, Noun::is_exam)];
        let is_first = self.sample[..at].iter().all(|title| title.cells.len() < row.cells.len());
        // A title may mention students and exams, but it does not reach over every column.
        let is_narrow = below.first().is_some_and(|next| next.cells.len() > row.cells.len());
        let may_be_title = is_narrow || row.get(0).starts_with("# ");
        match sides {
            [1, _] | [_, 1] if may_be_title => 0,
            _ if row.cells.len() < 2 || !self.parts(at) => 0,
            [1 | 2, 1 | 2] => 1 + sides[0] + sides[1],
            [2, _] | [_, 2] if is_first && !row.get(0).ends_with(':') => 1,
            _ => 0,
        }
    }

    /// The best score, and the widest row that has it.
    fn headings(&self, asked: &Asked) -> Option<(usize, usize)> {
        let is_allowed = |&at: &usize| match asked.headings {
            Some(line) => line == Some(self.sample[at].line),
            None => at < TITLES,
        };
        let scores =
            (0..self.sample.len()).filter(is_allowed).map(|at| (self.score(at, asked), at));
        let rank = |&(score, at): &(usize, usize)| Reverse((score, self.sample[at].cells.len()));
        scores.filter(|&(score, _)| score > 0).min_by_key(rank)
    }

    /// Whether a row is unlike those below it, as headings are, or like them; or `None` if that
    /// cannot be told.
    fn stands_out(&self, at: usize) -> Option<bool> {
        let (row, below) = (&self.sample[at], &self.sample[at + 1..]);
        let under = |column| below.iter().map(move |it| it.get(column)).filter(|it| !it.is_empty());
        let all =
            |column, test: fn(&str) -> bool| under(column).count() > 0 && under(column).all(test);
        let columns = || (0..row.cells.len()).map(|column| (column, row.get(column)));
        let recurs = |(column, cell)| under(column).any(|it| key(it) == key(cell));
        let differs = |(column, cell): (usize, &str)| {
            all(column, has_digit) && !has_digit(cell)
                || all(column, marks::is_mark) && !marks::is_mark(cell)
        };
        let is_alike = |(column, cell): (usize, &str)| {
            has_digit(cell) && under(column).any(|it| it.len() == cell.len() && has_digit(it))
        };
        if columns().any(recurs) {
            Some(false)
        } else if columns().any(differs) {
            Some(true)
        } else {
            columns().any(is_alike).then_some(false)
        }
    }

    /// The row of headings of a sheet that has none that are known.
    fn unknown_headings(&self, asked: &Asked) -> Result<Option<usize>, Error> {
        let first = self.sample.iter().position(|row| row.cells.len() > 1);
        let (mut at, names_columns) = (first.unwrap_or(0), asked.columns().next().is_some());
        if let Some(line) = asked.headings {
            let lost =
                |line| Error::Line(line, "--headings names this line, which has none".into());
            let find = |line| self.sample.iter().position(|it| it.line == line).ok_or(lost(line));
            return line.map(find).transpose();
        } else if asked.has_exams_above() || asked.marks.is_some() {
            return Ok(Some(at));
        } else if asked.has_no_students() && first != Some(0) {
            return Ok(None);
        }
        match self.stands_out(at) {
            Some(false) => Ok(None),
            Some(true) => {
                // A title may have a comma in it.
                at += usize::from(self.stands_out(at + 1) == Some(true));
                Ok(Some(at))
            }
            None if names_columns || asked.has_no_students() => {
                let line = self.sample[at].line;
                Err(self.sample[at].fault(format!(
                    "this could be headings or an enrolment; say which with --headings {line} or \
                     --headings none"
                )))
            }
            None => Ok(Some(at)),
        }
    }
}

/// The dialect that has the best headings, with their place, or else the most regular.
fn choose<'a>(text: &'a str, asked: &Asked) -> (Dialect<'a>, Option<usize>) {
    let mut dialects = match has_labels(text) {
        true => vec![Dialect::tabbed(text, |line| line.splitn(2, ':').collect())],
        false => Vec::from_iter(b"\t;,|".map(|separator| Dialect::new(text, separator))),
    };
    // A title has spaces too, so they part cells only where nothing else does.
    let is_parted =
        |it: &Dialect| it.headings(asked).is_some() || 2 * it.regularity().0 > it.sample.len();
    if !dialects.iter().any(is_parted) {
        dialects.push(spaced(text));
    }
    let rank = |(dialect, found): &(Dialect, Option<(usize, usize)>)| {
        let (score, width) =
            found.map_or((0, 0), |(score, at)| (score, dialect.sample[at].cells.len()));
        Reverse((score, width, dialect.regularity()))
    };
    let scored = dialects.into_iter().map(|dialect| {
        let found = dialect.headings(asked);
        (dialect, found)
    });
    let (dialect, found) = scored.min_by_key(rank).expect("a dialect");
    (dialect, found.map(|(_, at)| at))
}

pub fn read(text: &str, asked: &Asked) -> Result<Grid, Error> {
    let start = text.trim_start_matches(|it: char| it.is_whitespace() || it == '\u{feff}');
    // A program's list of records, or of pairs.
    if start.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['[', '{', '('])) {
        let dialect = Dialect { text: "".into(), separator: b',', sample: Table::read(text)?.rows };
        let found = dialect.headings(asked).map(|(_, at)| at);
        return fill(&dialect, found, dialect.sample.iter().cloned(), asked);
    }
    let (dialect, found) = choose(text, asked);
    table::check_quotes(&dialect.text, dialect.separator)?;
    fill(&dialect, found, table::rows(&dialect.text, dialect.separator), asked)
}

/// The two sides of a title such as `Course: Art`.
fn label(row: &Row) -> Option<(&str, String)> {
    let (label, rest) = row.get(0).split_once(':')?;
    Some((label, format!("{rest} {}", row.cells[1..].join(" ")).trim().into()))
}

fn fill(
    dialect: &Dialect,
    found: Option<usize>,
    rows: impl Iterator<Item = Row>,
    asked: &Asked,
) -> Result<Grid, Error> {
    let sample = &dialect.sample;
    let first = sample.first().ok_or_else(|| Error::Input("there is no enrolment in it".into()))?;
    let (mut grid, skipped) =
        match found.map_or_else(|| dialect.unknown_headings(asked), |at| Ok(Some(at)))? {
            Some(at) => {
                (Grid::new(sample[at].cells.clone(), sample[at].line, sample[..at].into())?, at + 1)
            }
            None => (Grid::new(Vec::new(), first.line, Vec::new())?, 0),
        };
    // A class list has its exam in a title, and there may be several such lists.
    let headings = grid.headings.clone();
    let is_class_list = found.is_some()
        && asked.exams.is_empty()
        && grid.headed(|it| it.noun.is_exam() || it.noun == Noun::Unknown).is_empty();
    let titles = grid.titles.iter().filter_map(label).filter(|_| is_class_list);
    let titles = Vec::from_iter(titles.map(|(label, name)| (label.to_string(), name)));
    let exams = titles.iter().filter(|it| Heading::of(&it.0).noun.is_exam());
    let mut exam = exams.min_by_key(|it| Heading::of(&it.0).noun).cloned();
    if let Some((label, _)) = &exam {
        grid = Grid::new(
            [&headings[..], std::slice::from_ref(label)].concat(),
            grid.line,
            grid.titles,
        )?;
    }
    for mut row in rows.skip(skipped) {
        if let (Some(exam), Some((label, name))) = (&mut exam, label(&row))
            && titles.iter().any(|it| it.0.eq_ignore_ascii_case(label))
        {
            if exam.0.eq_ignore_ascii_case(label) {
                exam.1 = name;
            }
            continue;
        }
        // Each page of a report, and each file of several that were joined, may have them again.
        let is_repeat = |own: &[String]| {
            own.len() == row.cells.len()
                && own.iter().zip(&row.cells).all(|(own, cell)| own.eq_ignore_ascii_case(cell))
        };
        if is_class_list
            && is_repeat(&headings)
            && let Some(title) = grid.rows.last().filter(|it| it.len() == 1 && headings.len() > 1)
            && (exam.is_none() || grid.cell(title, 0).contains(':'))
        {
            return Err(title.fault(
                "another class list seems to begin here; give each a title such as Course: Art",
            ));
        } else if is_repeat(&headings) || grid.titles.iter().any(|title| is_repeat(&title.cells)) {
            continue;
        }
        let is_heading = |cell: &String| {
            grid.headings.iter().take(TITLES).any(|own| own.eq_ignore_ascii_case(cell))
        };
        if found.is_some()
            && row.cells.len() == grid.headings.len()
            && row.cells.iter().all(is_heading)
            && row.cells[0] != row.cells[1]
        {
            return Err(row.fault(
                "the headings come again in another order; give each part as a file of its own",
            ));
        }
        if let Some((_, name)) = &exam {
            row.cells.resize(row.cells.len().max(headings.len()), String::new());
            row.cells.insert(headings.len(), name.clone());
        }
        grid.push(&row)?;
    }
    Ok(grid)
}
