//! The tree for a terminal, a line for each node.

use super::figure::Figure;
use super::item::{BLANK, Item, Symbol};
use anstyle::{AnsiColor, Style};
use lopper_model::escape::terminal;
use lopper_model::text::joined;

/// Deeper lines are indented no further, and give their depth.
const DEEPEST_INDENT: usize = 40;

fn glyph(symbol: Symbol) -> (&'static str, Style) {
    match symbol {
        Symbol::Expanded => ("○", Style::new()),
        Symbol::SolutionState => ("□", Style::new()),
        Symbol::Killed | Symbol::Infeasible => ("×", AnsiColor::Red.on_default()),
        Symbol::Bounded => ("◇", AnsiColor::Yellow.on_default()),
        Symbol::Bettered => ("▣", AnsiColor::Green.on_default()),
        Symbol::Answer => ("■", AnsiColor::Green.on_default().bold()),
        Symbol::Live => ("◌", AnsiColor::Blue.on_default()),
        Symbol::Folded => ("△", Style::new().dimmed()),
    }
}

/// The figure as text, with ANSI colours for a stream that knows when to strip them.
pub fn outline(figure: &Figure) -> String {
    let (title, instance) = (figure.has_caption.then_some(&figure.title), figure.instance_lines());
    let heading = title.into_iter().chain(&figure.whole_sentences).chain(&instance);
    let mut text = joined(heading.map(|line| terminal(line) + "\n"), "");
    text += if text.is_empty() { "" } else { "\n" };
    // For each depth on the way to the item: whether more siblings follow there.
    let mut more = Vec::new();
    for (index, item) in figure.items.iter().enumerate() {
        if let Some(parent) = item.parent {
            more.truncate(item.depth - 1);
            text += &indent(&more);
            let follows = figure.items[parent].children.last() != Some(&index);
            more.push(follows);
            text += if follows { "├─ " } else { "└─ " };
        }
        let (symbol, style) = glyph(item.symbol);
        text += &format!("{style}{symbol} {}{style:#}\n", terminal(&description(item)));
        let rows = item.lines(' ').into_iter().skip(usize::from(!item.mark.is_empty()));
        for row in rows.take(item.matrix.len()) {
            text += &format!("{}{}{row}\n", indent(&more), indent(&[!item.children.is_empty()]));
        }
    }
    if figure.legend.is_empty() {
        return text;
    }
    let entries = figure.legend.iter().map(|(symbol, name)| format!("{} {name}", glyph(*symbol).0));
    text + "\n" + &joined(entries, "   ") + "\n"
}

fn indent(more: &[bool]) -> String {
    more.iter().take(DEEPEST_INDENT).map(|&more| if more { "│  " } else { "   " }).collect()
}

fn description(item: &Item) -> String {
    let depth = (item.depth > DEEPEST_INDENT).then(|| format!("(depth {})", item.depth));
    let answer = match item.symbol {
        Symbol::Answer => Some(if item.mark.is_empty() { "answer" } else { item.mark }.into()),
        Symbol::Bettered => Some("earlier answer".into()),
        _ => None,
    };
    // The other marks would only repeat the glyph or the word for an answer.
    let mark = matches!(item.symbol, Symbol::Killed | Symbol::Bounded).then(|| item.mark.into());
    let notes = joined(mark.into_iter().chain(item.notes.clone()), ", ");
    let is_blank = item.id.is_empty() && item.symbol != Symbol::Folded;
    let parts = [if is_blank { BLANK.into() } else { item.id.clone() }, item.label.clone(), notes]
        .into_iter();
    let parts = parts.chain(item.reason.clone()).chain(answer).chain(depth);
    joined(parts.filter(|part| !part.is_empty()), "  ")
}
