//! The slots that an exam must have, and may not.

use super::enrolments::Enrolments;
use super::heading::Heading;
use super::vocabulary::Noun;
use crate::common::colouring::Rule;
use crate::common::read::list::is_placeholder;
use crate::common::read::number::whole;
use crate::common::read::table::{Row, check_quotes, headed, says, separator, words};
use crate::common::read::{dropped, legible};
use crate::timetable::MOST_SLOTS;
use lopper_model::text::{counted, grouped, is_separator, quoted};
use lopper_model::{Error, Reading};

const FIXED: [&str; 7] = ["fixed", "fix", "slot", "slots", "timeslot", "allowed", "only"];
const BARRED: [&str; 7] = ["barred", "bar", "not", "forbidden", "excluded", "avoid", "unavailable"];
const FILLERS: [&str; 6] = ["in", "to", "from", "time", "number", "no"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Fixed,
    Barred,
}

/// Reads a list of slots such as `1,3-5`. It returns them counted from 0, in ascending order.
fn slots(text: &str) -> Result<Vec<usize>, Error> {
    let text = text.replace(['–', '—'], "-").replace(" to ", "-").replace(" - ", "-");
    let runs = text.split(|it| is_separator(it) || "[]|".contains(it));
    let mut slots = Vec::new();
    for run in runs.filter(|run| !["", "or", "and"].contains(run)) {
        let (first, last) = run.split_once('-').unwrap_or((run, run));
        match [first, last].map(whole) {
            [Some(first @ 1..), Some(last @ ..=MOST_SLOTS)] if first <= last => {
                merge(&mut slots, first - 1..last)
            }
            _ => {
                let (most, found) = (grouped(MOST_SLOTS), quoted(run));
                return Err(Error::Input(format!(
                    "expected slots from 1 to {most}, such as 2 or 3-5, but found {found}"
                )));
            }
        }
    }
    Ok(slots)
}

fn merge(slots: &mut Vec<usize>, more: impl IntoIterator<Item = usize>) {
    slots.extend(more);
    slots.sort();
    slots.dedup();
}

impl Rule {
    fn add(&mut self, kind: Kind, text: &str) -> Result<(), Error> {
        let slots = slots(text)?;
        match (kind, &mut self.only) {
            _ if slots.is_empty() => {}
            (Kind::Barred, _) => merge(&mut self.barred, slots),
            (Kind::Fixed, Some(only)) => only.retain(|slot| slots.binary_search(slot).is_ok()),
            (Kind::Fixed, only) => *only = Some(slots),
        }
        Ok(())
    }
}

fn exam(enrolments: &Enrolments, name: &str) -> Result<usize, Error> {
    // A timetable that was written for a spreadsheet has a ' before a name like a formula.
    let exam = enrolments.find(name).or_else(|| enrolments.find(name.strip_prefix('\'')?));
    exam.ok_or_else(|| Error::Input(format!("there is no exam called {}", quoted(name))))
}

/// Reads `EXAM=SLOTS`, any number of times, with `;` or a line end between. A name may have `;` too.
pub fn read_typed(
    rules: &mut [Rule],
    enrolments: &Enrolments,
    kind: Kind,
    text: &str,
) -> Result<(), Error> {
    let (mut start, mut end) = (0, 0);
    for piece in text.split_inclusive([';', '\n']) {
        end += piece.len();
        let item = text[start..end].trim_matches(|it: char| it == ';' || it.is_whitespace());
        if piece.ends_with(';') && !piece.contains(['=', ':']) && end < text.len() {
            continue;
        }
        start = end;
        match item.rsplit_once(['=', ':']).filter(|(_, slots)| !slots.trim().is_empty()) {
            Some((name, slots)) => rules[exam(enrolments, name.trim())?].add(kind, slots)?,
            None if item.is_empty() => {}
            None => {
                return Err(Error::Input(format!(
                    "expected EXAM=SLOT, but found {}",
                    quoted(item)
                )));
            }
        }
    }
    Ok(())
}

/// The kind of rule that a heading names. `Not before` names neither kind.
fn kind(heading: &str) -> Option<Kind> {
    let words = words(heading.split('(').next().unwrap_or_default());
    let says = |known: &[&str]| words.iter().any(|word| known.contains(&word.as_str()));
    let is_known = |word: &String| {
        [&FIXED[..], &BARRED, &FILLERS].iter().any(|known| known.contains(&word.as_str()))
            || word.parse::<u8>().is_ok()
    };
    let kind = if says(&BARRED) { Kind::Barred } else { Kind::Fixed };
    (words.iter().all(is_known) && (says(&BARRED) || says(&FIXED))).then_some(kind)
}

/// What the columns of a sheet of rules hold.
struct Columns {
    /// The columns that name the exam, with the most reliable first.
    exams: Vec<usize>,
    kinds: Vec<(usize, Kind)>,
    /// The columns whose headings are not understood, and may be misspelt.
    unknown: Vec<usize>,
}

impl Columns {
    fn of(row: &Row) -> Option<Self> {
        let headings: Vec<Heading> = row.cells.iter().map(|cell| Heading::of(cell)).collect();
        let all = || 0..headings.len();
        let kinds = Vec::from_iter(all().filter_map(|at| Some((at, kind(row.get(at))?))));
        let others = || all().filter(|&at| kind(row.get(at)).is_none());
        let names_exam = |noun: Noun| noun.is_exam() || noun == Noun::Department;
        let mut exams = Vec::from_iter(others().filter(|&at| names_exam(headings[at].noun)));
        exams.sort_by_key(|&at| (headings[at].is_loose, headings[at].noun, headings[at].facet));
        let unknown = others().filter(|&at| headings[at].noun == Noun::Unknown).collect();
        (!kinds.is_empty() && !exams.is_empty()).then_some(Self { exams, kinds, unknown })
    }

    /// The exam of a row, whose name may be in two cells, as it was in the enrolments.
    fn exam(&self, enrolments: &Enrolments, row: &Row) -> Result<usize, Error> {
        let cells = || self.exams.iter().take(4).map(|&at| row.get(at)).filter(|it| !it.is_empty());
        let pairs = cells().flat_map(|first| cells().map(move |second| [first, second].join(" ")));
        let found =
            pairs.chain(cells().map(String::from)).find_map(|it| exam(enrolments, &it).ok());
        let name = cells().next().unwrap_or_default();
        found.map_or_else(
            || exam(enrolments, legible(name, row.line)?).map_err(|it| row.fault(it)),
            Ok,
        )
    }
}

/// Reads a CSV with a column for the exam, and one headed `fixed` or `slot`, or `barred`, or both.
pub fn read_sheet(
    rules: &mut [Rule],
    enrolments: &Enrolments,
    text: &str,
) -> Result<Reading<()>, Error> {
    let lost = || Error::Input("expected the headings exam, and slot, fixed or barred".into());
    let (headings, columns, rows) = headed(text, Columns::of).ok_or_else(lost)?;
    check_quotes(text, separator(text))?;
    let (mut count, mut nameless) = (0, Vec::new());
    let is_day = |&at: &usize| says(headings.get(at), &["day", "date", "week"]);
    let (day, mut first_day) = ((0..headings.cells.len()).find(is_day), None);
    for row in rows.filter(|row| row.cells != headings.cells) {
        let has_slots = |&at: &usize| slots(row.get(at)).is_ok_and(|slots| !slots.is_empty());
        let cells = || columns.kinds.iter().map(|&(at, kind)| (row.get(at), kind));
        let cells = || cells().filter(|(cell, _)| !is_placeholder(cell));
        let is_nameless = columns.exams.iter().all(|&at| row.get(at).is_empty());
        let exam = match columns.exam(enrolments, &row) {
            Err(_) if row.get(0).starts_with('#') => continue,
            Err(_) if is_nameless && cells().next().is_none() => {
                nameless.push(row.line);
                continue;
            }
            Err(_) if is_nameless => return Err(row.fault("this rule names no exam")),
            exam => exam?,
        };
        if row.cells.len() > headings.cells.len() {
            return Err(row.fault(
                "this row has more cells than there are headings; put spaces between slots",
            ));
        } else if let Some(at) = columns.unknown.iter().copied().find(has_slots) {
            return Err(headings.fault(format!(
                "the column {} seems to hold slots, but its heading is not understood; \
                 call it fixed or barred, or else notes",
                quoted(headings.get(at))
            )));
        }
        if let Some(at) = day.filter(|&at| !is_placeholder(row.get(at)) && cells().next().is_some())
            && first_day.get_or_insert_with(|| row.get(at).to_string()) != row.get(at)
        {
            return Err(row.fault(format!(
                "slots are numbered through all the days, so column {} of --rules cannot be used; \
         number them so, and then remove that column or call it notes",
                at + 1
            )));
        }
        for (cell, kind) in cells() {
            rules[exam].add(kind, cell).map_err(|error| row.fault(error))?;
        }
        count += usize::from(cells().next().is_some());
        if rules[exam].is_contradictory() {
            return Err(row.fault(
                "this exam is already fixed to other slots; to allow any of them, list them in one cell",
            ));
        }
    }
    let warnings = Vec::from_iter(dropped(&nameless, "no exam is named there"));
    Ok(Reading { value: (), how: counted(count, "rule"), warnings })
}
