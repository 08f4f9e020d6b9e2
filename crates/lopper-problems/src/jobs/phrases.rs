//! Jobs that label each of their numbers, as in `Job 1: deadline 2, profit 100`.

use super::headings::{Role, are_enough, roles, unit};
use super::sheet::Sheet;
use crate::common::read::dropped;
use crate::common::read::number::{looks_numeric, whole};
use crate::common::read::table::Row;
use lopper_model::Error;
use lopper_model::text::{lines, quoted};

/// Words that may stand between a label and its number.
const FILLERS: [&str; 7] = ["of", "is", "at", "by", "in", "on", "date"];

/// One line's job.
struct Phrase {
    line: usize,
    name: String,
    /// The role, the heading and the text of each number.
    numbers: Vec<(Role, String, String)>,
    /// The first number that has no label.
    stray: Option<String>,
}

/// The words and numbers of a line. A comma between two digits is part of its number.
fn pieces(line: &str) -> Vec<&str> {
    let is_digit = |at: usize| line.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let parts = |&(at, it): &(usize, char)| match it {
        ',' | ':' => !(is_digit(at.wrapping_sub(1)) && is_digit(at + 1)),
        _ => it.is_whitespace() || "=;|()\"".contains(it),
    };
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (at, mark) in line.char_indices().filter(parts).chain([(line.len(), ' ')]) {
        pieces.push(line[start..at].trim_end_matches('.'));
        start = at + mark.len_utf8();
    }
    pieces.retain(|piece| !["", "-", "–", "•", "*"].contains(piece));
    pieces
}

impl Phrase {
    fn read(line: usize, text: &str) -> Self {
        let pieces = pieces(text.split(" # ").next().unwrap_or_default());
        let label = |number: usize| {
            let is_filler = |word: &&str| FILLERS.iter().any(|it| word.eq_ignore_ascii_case(it));
            let at = pieces[..number].iter().rposition(|word| !is_filler(word))?;
            let role = roles([pieces[at]].into_iter())[0];
            (!matches!(role, Role::Name | Role::Other)).then_some((at, role))
        };
        let places = || (0..pieces.len()).filter(|&at| looks_numeric(pieces[at]));
        let name_end = places().find_map(label).map_or(pieces.len(), |(at, _)| at);
        let number = |at: usize| {
            let (label, role) = label(at)?;
            // In "time 3 days 4", the word after the 3 is the next label, and no unit.
            let is_unit = |word: &&&str| {
                unit(word).is_some() && !pieces.get(at + 2).is_some_and(|it| looks_numeric(it))
            };
            let unit = pieces.get(at + 1).filter(is_unit).unwrap_or(&"");
            Some((role, format!("{} {unit}", pieces[label]).trim().into(), pieces[at].into()))
        };
        // A name may begin or end with a number, as "1. Report" and "Job 1" do.
        let is_in_name = |at: usize| at < name_end && (at == 0 || at + 1 == name_end);
        let stray = places().find(|&at| label(at).is_none() && !is_in_name(at));
        let mut numbers: Vec<(Role, String, String)> = places().filter_map(number).collect();
        numbers.sort_by_key(|(role, ..)| *role as u8);
        let name = match &pieces[..name_end] {
            [noun, number] if noun.eq_ignore_ascii_case("job") && whole(number).is_some() => {
                number.to_string()
            }
            words => words.join(" "),
        };
        Self { line, name, numbers, stray: stray.map(|at| pieces[at].into()) }
    }

    fn roles(&self) -> Vec<Role> {
        self.numbers.iter().map(|(role, ..)| *role).collect()
    }
}

/// The jobs of a text, if its lines are such phrases.
pub(super) fn sheet(text: &str) -> Result<Option<Sheet>, Error> {
    /// The first job is among this many lines.
    const TITLES: usize = 50;
    let phrases = || {
        let kept = lines(text).filter(|line| !line.text.starts_with("# "));
        kept.map(|line| Phrase::read(line.number, line.text))
    };
    let is_job = |phrase: &Phrase| are_enough(&phrase.roles());
    // A program's lists and records have their own reader.
    let has_lists = text.contains(['[', '{']) || text.contains("=(") || text.contains("= (");
    let Some(first) = phrases().take(TITLES).find(is_job).filter(|_| !has_lists) else {
        return Ok(None);
    };
    // The title of a table may happen to read like a job.
    let rest = || phrases().skip_while(|phrase| phrase.line <= first.line);
    let has_bare_rows = rest().any(|phrase| phrase.numbers.is_empty() && phrase.stray.is_some());
    if (has_bare_rows || first.stray.is_some()) && !rest().any(|phrase| is_job(&phrase)) {
        return Ok(None);
    }
    let (mut jobs, mut others, own_roles) = (Vec::new(), Vec::new(), first.roles());
    for phrase in phrases() {
        let fault = |cause| Err(Error::Line(phrase.line, cause));
        if phrase.numbers.is_empty() && (phrase.line < first.line || phrase.stray.is_none()) {
            others.extend((phrase.line > first.line).then_some(phrase.line));
        } else if let Some(number) = &phrase.stray {
            let number = quoted(number);
            return fault(format!("{number} has no label such as penalty, deadline or time"));
        } else if phrase.roles() != own_roles {
            return fault(format!("this job does not have the labels of line {}", first.line));
        } else {
            let cells = phrase.numbers.into_iter().map(|(.., number)| number).chain([phrase.name]);
            jobs.push(cells.map(|cell| (phrase.line, cell)).collect());
        }
    }
    let warnings = dropped(&others, "it has no penalty or deadline").into_iter().collect();
    let roles = own_roles.into_iter().chain([Role::Name]).collect();
    let headings = first.numbers.into_iter().map(|(_, heading, _)| heading).collect();
    let sheet = Sheet::new(roles, jobs, "lines that label their numbers".into());
    Sheet { warnings, ..sheet }.headed(&Row { line: first.line, cells: headings }).map(Some)
}
