//! The rules for exams, from a sheet or from flags.

use super::enrolments::Enrolments;
use super::heading::Heading;
use super::vocabulary::{Facet, Noun};
use crate::common::colouring::Rule;
use crate::common::read::list::is_placeholder;
use crate::common::read::number::whole;
use crate::common::read::table::{Row, check_quotes, headed, says, separator, words};
use crate::common::read::{dropped, legible};
use crate::timetable::MOST_SLOTS;
use lopper_model::text::{counted, grouped, is_separator, quoted};
use lopper_model::{Error, Reading};

/// A column with one of these words in its heading is for people, and is not read.
pub const NOTES: [&str; 8] =
    ["note", "notes", "comment", "comments", "remark", "remarks", "reason", "why"];

const FIXED: [&str; 9] =
    ["fixed", "fix", "slot", "slots", "period", "periods", "timeslot", "allowed", "only"];
const BARRED: [&str; 7] = ["barred", "bar", "not", "forbidden", "excluded", "avoid", "unavailable"];
const FILLERS: [&str; 6] = ["in", "to", "from", "time", "number", "no"];

/// The other rules, without the words of `GRAMMAR`.
const OTHERS: [(Kind, &str); 5] = [
    (Kind::Before, "before,earlier"),
    (Kind::After, "after,later"),
    (Kind::Together, "same time,same slot,same period,together,with"),
    (
        Kind::Apart,
        "not same time,not same slot,not same period,not together,not with,apart,different time",
    ),
    (Kind::OwnRoom, "own room,room own,room exclusive"),
];
const GRAMMAR: [&str; 11] =
    ["must", "be", "the", "at", "as", "a", "of", "its", "in", "than", "exam"];

const KNOWN: &str = "fixed, barred, before, after, same time, not same time and own room";

/// What a rule asks of an exam.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It is in one of some slots.
    Fixed,
    /// It is in none of them.
    Barred,
    /// It is earlier than some exams.
    Before,
    /// It is later.
    After,
    /// It is at the same time.
    Together,
    /// It is not.
    Apart,
    /// It shares no room.
    OwnRoom,
}

/// A rule as it is written.
pub struct Stated {
    /// Its line in a sheet.
    pub line: usize,
    /// The exam that it is for.
    pub exam: usize,
    /// What it asks.
    pub kind: Kind,
    /// The slots or the exams that it names.
    pub cell: String,
}

impl Stated {
    /// The same error, at this rule's line.
    pub fn fault(&self, why: Error) -> Error {
        Error::Line(self.line, why.to_string())
    }

    /// Adds it to the rules of a colouring, which can only fix and bar.
    pub(crate) fn add_to(&self, rules: &mut [Rule]) -> Result<(), Error> {
        let Rule { only, barred } = &mut rules[self.exam];
        let named = match self.kind {
            Kind::Fixed | Kind::Barred => slots(&self.cell)?,
            _ => {
                return Err(Error::Input(
                    "only the command takes rules between exams, and of rooms".into(),
                ));
            }
        };
        match (self.kind, only) {
            _ if named.is_empty() => {}
            (Kind::Barred, _) => merge(barred, named),
            (_, Some(only)) => only.retain(|slot| named.binary_search(slot).is_ok()),
            (_, only) => *only = Some(named),
        }
        Ok(())
    }
}

/// Reads a list of slots such as `1,3-5`. It returns them counted from 0, in ascending order.
///
/// # Errors
/// If it holds anything else.
pub fn slots(text: &str) -> Result<Vec<usize>, Error> {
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

/// Reads `EXAM=SLOTS`, any number of times, with `;` or a line end between. A name may have `;` too.
///
/// # Errors
/// If it holds anything else, or names an unknown exam.
pub fn typed(enrolments: &Enrolments, kind: Kind, text: &str) -> Result<Vec<Stated>, Error> {
    let (mut start, mut end, mut all) = (0, 0, Vec::new());
    for piece in text.split_inclusive([';', '\n']) {
        end += piece.len();
        let item = text[start..end].trim_matches(|it: char| it == ';' || it.is_whitespace());
        if piece.ends_with(';') && !piece.contains(['=', ':']) && end < text.len() {
            continue;
        }
        start = end;
        let parts = item.rsplit_once('=').or(item.rsplit_once(':'));
        match parts.filter(|(_, slots)| !slots.trim().is_empty()) {
            Some((name, cell)) => all.push(Stated {
                line: 0,
                exam: enrolments.exam_called(name.trim())?,
                kind,
                cell: cell.trim().into(),
            }),
            None if item.is_empty() => {}
            None => return Err(lopper_model::input::expected("EXAM=SLOT", item)),
        }
    }
    Ok(all)
}

/// The kind of rule that a heading or a cell names. `Not before` names none.
fn kind(heading: &str) -> Option<Kind> {
    let words = words(heading.split('(').next().unwrap_or_default());
    let plain = Vec::from_iter(words.iter().map(String::as_str).filter(|it| !GRAMMAR.contains(it)))
        .join(" ");
    let other = OTHERS.iter().find(|it| it.1.split(',').any(|it| it == plain)).map(|it| it.0);
    let says = |known: &[&str]| words.iter().any(|word| known.contains(&word.as_str()));
    let is_known = |word: &String| {
        [&FIXED[..], &BARRED, &FILLERS].iter().any(|known| known.contains(&word.as_str()))
            || word.parse::<u8>().is_ok()
    };
    let kind = if says(&BARRED) { Kind::Barred } else { Kind::Fixed };
    other.or((words.iter().all(is_known) && (says(&BARRED) || says(&FIXED))).then_some(kind))
}

/// What the columns of a sheet of rules hold.
struct Columns {
    /// The columns that name the exam, with the most reliable first.
    exams: Vec<usize>,
    kinds: Vec<(usize, Kind)>,
    /// Where each row names its own rule: that column, and the column of what the rule is about.
    named: Option<(usize, Option<usize>)>,
    unknown: Vec<usize>,
}

impl Columns {
    fn of(row: &Row) -> Option<Self> {
        let headings: Vec<Heading> = row.cells.iter().map(|cell| Heading::of(cell)).collect();
        let (all, is) =
            (|| 0..headings.len(), |at: usize, known: &[&str]| says(row.get(at), known));
        let is_note = |at: usize| is(at, &NOTES);
        let rule = all().find(|&at| {
            is(at, &["rule", "constraint"]) && !is_note(at) && kind(row.get(at)).is_none()
        });
        let named = rule.map(|rule| (rule, (rule + 1..headings.len()).find(|&at| !is_note(at))));
        let is_free =
            |at: usize| !is_note(at) && named.is_none_or(|it| at != it.0 && Some(at) != it.1);
        let kinds = Vec::from_iter(
            all().filter(|&at| is_free(at)).filter_map(|at| Some((at, kind(row.get(at))?))),
        );
        let others = || all().filter(|&at| is_free(at) && kind(row.get(at)).is_none());
        let names_exam =
            |it: &Heading| (it.noun.is_exam() || it.noun == Noun::Department) && !it.is_loose;
        let mut exams = Vec::from_iter(others().filter(|&at| names_exam(&headings[at])));
        exams.sort_by_key(|&at| (headings[at].noun, headings[at].facet));
        // A timetable that lopper wrote also says how many sit each exam.
        let describes =
            |at: usize| headings[at].facet == Facet::Name || words(row.get(at)) == ["students"];
        let unknown = others().filter(|&at| !exams.contains(&at) && !describes(at)).collect();
        ((!kinds.is_empty() || named.is_some()) && !exams.is_empty()).then_some(Self {
            exams,
            kinds,
            named,
            unknown,
        })
    }

    /// The exam of a row, whose name may be in two cells, as it was in the enrolments.
    fn exam(&self, enrolments: &Enrolments, row: &Row) -> Result<usize, Error> {
        let cells = || self.exams.iter().take(4).map(|&at| row.get(at)).filter(|it| !it.is_empty());
        let pairs = cells().flat_map(|first| cells().map(move |second| [first, second].join(" ")));
        let found =
            pairs.chain(cells().map(String::from)).find_map(|it| enrolments.exam_called(&it).ok());
        let name = cells().next().unwrap_or_default();
        found.map_or_else(
            || enrolments.exam_called(legible(name, row.line)?).map_err(|it| row.fault(it)),
            Ok,
        )
    }

    /// Each rule of a row, with its cell.
    fn rules<'a>(&self, row: &'a Row) -> Result<Vec<(Kind, &'a str)>, Error> {
        let mut rules = Vec::from_iter(self.kinds.iter().map(|&(at, kind)| (kind, row.get(at))));
        rules.retain(|it| !is_placeholder(it.1));
        let Some((name, cell)) =
            self.named.map(|it| (row.get(it.0), it.1.map_or("", |at| row.get(at))))
        else {
            return Ok(rules);
        };
        match (kind(name), is_placeholder(cell)) {
            (Some(Kind::OwnRoom), true) => rules.push((Kind::OwnRoom, "yes")),
            (Some(_), true) => return Err(row.fault("this rule names no slot and no other exam")),
            (Some(kind), false) => rules.push((kind, cell)),
            (None, true) if is_placeholder(name) => {}
            (None, _) => {
                return Err(
                    row.fault(format!("there is no rule {}; the rules are {KNOWN}", quoted(name)))
                );
            }
        }
        Ok(rules)
    }
}

/// The kinds of rule that a sheet has.
pub fn kinds_in(text: &str) -> Vec<Kind> {
    let Some((_, columns, rows)) = headed(text, Columns::of) else { return Vec::new() };
    rows.flat_map(|row| Vec::from_iter(columns.rules(&row).into_iter().flatten().map(|it| it.0)))
        .collect()
}

/// Reads a sheet with a column for the exam, and then either a column for each kind of rule, or one that
/// names the rule and one for what it is about.
///
/// # Errors
/// If any column, rule or exam is not understood.
pub fn in_sheet(enrolments: &Enrolments, text: &str) -> Result<Reading<Vec<Stated>>, Error> {
    let lost = || {
        let wanted = format!("expected the headings exam, and some of {KNOWN}");
        match lopper_model::text::lines(text).next() {
            Some(line) => line.fault(format!("{wanted}, but found {}", quoted(line.text))),
            None => Error::Input(wanted),
        }
    };
    let (headings, columns, rows) = headed(text, Columns::of).ok_or_else(lost)?;
    check_quotes(text, separator(text))?;
    let (mut all, mut count, mut nameless) = (Vec::new(), 0, Vec::new());
    for row in rows.filter(|row| row.cells != headings.cells) {
        let is_nameless = columns.exams.iter().all(|&at| row.get(at).is_empty());
        let exam = columns.exam(enrolments, &row);
        if exam.is_err() && row.get(0).starts_with('#') {
            continue;
        } else if row.cells.len() > headings.cells.len() {
            return Err(row.fault(
                "this row has more cells than there are headings; put spaces between slots",
            ));
        } else if let Some(&at) = columns.unknown.iter().find(|&&at| !is_placeholder(row.get(at))) {
            return Err(headings.fault(format!(
                "the column {} is not understood; the rules are {KNOWN}, and a column of notes is not read",
                quoted(headings.get(at))
            )));
        }
        let rules = columns.rules(&row)?;
        match exam {
            Err(_) if is_nameless && rules.is_empty() => nameless.push(row.line),
            Err(_) if is_nameless => return Err(row.fault("this rule names no exam")),
            exam => {
                let (exam, line) = (exam?, row.line);
                count += usize::from(!rules.is_empty());
                all.extend(rules.into_iter().map(|(kind, cell)| Stated {
                    line,
                    exam,
                    kind,
                    cell: cell.into(),
                }));
            }
        }
    }
    let warnings = Vec::from_iter(dropped(&nameless, "no exam is named there"));
    Ok(Reading { value: all, how: counted(count, "rule"), warnings })
}
