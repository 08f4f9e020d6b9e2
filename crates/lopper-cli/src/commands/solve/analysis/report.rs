//! An analysis, for people.

use lopper_model::analysis::Analysis;
use lopper_model::escape::terminal;
use lopper_model::text::{grouped, joined};
use std::io::{self, Write};
use unicode_width::UnicodeWidthChar;

/// A longer pattern is shown only around its marks.
const WIDEST: usize = 100;

pub fn write(analysis: &Analysis, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}.", analysis.headline)?;
    if !analysis.parts.is_empty() {
        writeln!(out, "\n{}", marked(analysis))?;
    }
    writeln!(out, "{}", terminal(&analysis.reason))?;
    analysis.remarks.iter().try_for_each(|remark| writeln!(out, "{remark}"))?;
    let Some(recipe) = &analysis.recipe else { return Ok(()) };
    writeln!(out, "\nA slow text: {recipe}")?;
    let last = &analysis.steps[analysis.steps.len().saturating_sub(3)..];
    let count = |[length, steps]: &[u32; 2]| format!("{} for {}", grouped(steps), grouped(length));
    if !last.is_empty() {
        let counts = joined(last.iter().map(count), ", ");
        writeln!(out, "Steps counted on shorter ones, with no memo: {counts} characters.")?;
    }
    if let Some(repair) = &analysis.repair {
        writeln!(out, "\nThis pattern takes linear time:\n\n  {}", shown(repair))?;
    }
    analysis.repair_note.iter().try_for_each(|note| writeln!(out, "\n{note}"))
}

/// Keeps the lines of a verbose pattern.
pub fn shown(pattern: &str) -> String {
    joined(pattern.split('\n').map(|line| joined(line.split('\t').map(terminal), "\t")), "\n")
}

/// The pattern, with a mark under each part that competes. A part that holds another has a lighter mark.
fn marked(Analysis { pattern, parts, .. }: &Analysis) -> String {
    let holds_another = |[start, end]: &[usize; 2]| {
        parts.iter().any(|it| *it != [*start, *end] && *start <= it[0] && it[1] <= *end)
    };
    let mark = |place: usize| {
        let over = parts.iter().filter(|it| (it[0]..it[1]).contains(&place));
        over.map(|it| if holds_another(it) { '-' } else { '^' }).max().unwrap_or(' ')
    };
    let cells = Vec::from_iter(pattern.chars().enumerate().map(|(place, it)| (it, mark(place))));
    let rows = cells.split(|cell| cell.0 == '\n').flat_map(|line| line.chunks(WIDEST));
    let row = |cells: &[(char, char)]| {
        let plain = |it: char| if it.is_control() { ' ' } else { it };
        let under =
            |&(it, mark): &(char, char)| mark.to_string().repeat(plain(it).width().unwrap_or(1));
        let marks = String::from_iter(cells.iter().map(under));
        format!(
            "  {}\n  {}\n",
            String::from_iter(cells.iter().map(|it| plain(it.0))),
            marks.trim_end()
        )
    };
    rows.filter(|cells| cells.iter().any(|cell| cell.1 != ' ')).map(row).collect()
}
