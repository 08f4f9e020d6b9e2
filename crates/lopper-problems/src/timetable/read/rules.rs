//! The slots that an exam must have, and may not.

use super::columns::{EXAM, rank};
use super::{Roll, key, whole_number};
use crate::read::table::{Row, headed};
use crate::timetable::MOST_SLOTS;
use lopper_view::Error;
use lopper_view::text::{grouped, is_separator, quoted};

/// Slots count from 0 here.
#[derive(Clone, Debug, Default)]
pub struct Rule {
    /// It must have one of these.
    pub only: Option<Vec<usize>>,
    pub barred: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Fixed,
    Barred,
}

impl Rule {
    pub fn allows(&self, slot: usize) -> bool {
        !self.barred.contains(&slot) && self.only.as_ref().is_none_or(|only| only.contains(&slot))
    }

    pub fn named_slots(&self) -> impl Iterator<Item = usize> {
        self.only.iter().flatten().chain(&self.barred).copied()
    }

    /// `text` is like `1,3-5`.
    fn add(&mut self, kind: Kind, text: &str) -> Result<(), Error> {
        let mut slots = Vec::new();
        for run in text.split(is_separator).filter(|run| !run.is_empty()) {
            let (first, last) = run.split_once(['-', '–']).unwrap_or((run, run));
            match [first, last].map(|slot| usize::try_from(whole_number(slot)?).ok()) {
                [Some(first @ 1..), Some(last @ ..=MOST_SLOTS)] if first <= last => {
                    slots.extend(first - 1..last)
                }
                _ => {
                    let (most, found) = (grouped(MOST_SLOTS), quoted(run));
                    return Err(Error::Input(format!(
                        "expected slots from 1 to {most}, such as 2 or 3-5, but found {found}"
                    )));
                }
            }
        }
        match (kind, &mut self.only) {
            _ if slots.is_empty() => {}
            (Kind::Barred, _) => self.barred.extend(slots),
            (Kind::Fixed, Some(only)) => only.retain(|slot| slots.contains(slot)),
            (Kind::Fixed, only) => *only = Some(slots),
        }
        Ok(())
    }
}

fn rule<'a>(rules: &'a mut [Rule], roll: &Roll, name: &str) -> Result<&'a mut Rule, Error> {
    // A timetable that was written for a spreadsheet has a ' before a name like a formula.
    let exam = roll.find(name).or_else(|| roll.find(name.strip_prefix('\'')?));
    Ok(&mut rules
        [exam.ok_or_else(|| Error::Input(format!("there is no exam called {}", quoted(name))))?])
}

/// Reads `EXAM=SLOTS`, any number of times, with `;` or a line end between.
pub fn read_typed(rules: &mut [Rule], roll: &Roll, kind: Kind, text: &str) -> Result<(), Error> {
    text.split([';', '\n']).filter(|it| !it.trim().is_empty()).try_for_each(|item| {
        let parts = item.rsplit_once(['=', ':']).filter(|(_, slots)| !slots.trim().is_empty());
        let (name, slots) = parts.ok_or_else(|| {
            Error::Input(format!("expected EXAM=SLOT, but found {}", quoted(item)))
        })?;
        rule(rules, roll, name.trim())?.add(kind, slots)
    })
}

/// Reads a CSV with a column for the exam, and one headed `fixed` or `slot`, or `barred`, or both.
pub fn read_sheet(rules: &mut [Rule], roll: &Roll, text: &str) -> Result<(), Error> {
    let kind = |heading: &str| match key(heading).split([' ', '_']).next() {
        Some("fixed" | "fix" | "slot" | "slots") => Some(Kind::Fixed),
        Some("barred" | "bar" | "not") => Some(Kind::Barred),
        _ => None,
    };
    let columns = |row: &Row| {
        let cells = || row.cells.iter().enumerate();
        let (_, exam) = cells().filter_map(|(at, cell)| Some((rank(cell, EXAM)?, at))).min()?;
        let kinds: Vec<(usize, Kind)> =
            cells().filter_map(|(at, cell)| Some((at, kind(cell)?))).collect();
        (!kinds.is_empty()).then_some((exam, kinds))
    };
    let lost = || Error::Input("expected the headings exam, and slot, fixed or barred".into());
    let (headings, (exam, kinds), mut rows) = headed(text, columns).ok_or_else(lost)?;
    rows.try_for_each(|row| {
        if row.cells.len() > headings.cells.len() {
            return Err(row.fault(
                "this row has more cells than there are headings; put spaces between slots",
            ));
        }
        let rule = rule(rules, roll, row.get(exam)).map_err(|error| row.fault(error))?;
        kinds
            .iter()
            .try_for_each(|&(column, kind)| rule.add(kind, row.get(column)))
            .map_err(|error| row.fault(error))
    })
}
