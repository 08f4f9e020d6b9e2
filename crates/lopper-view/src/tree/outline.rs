//! The tree for a terminal, a line for each node.

use super::figure::{Figure, Item, Symbol};
use anstyle::{AnsiColor, Style};
use lopper_model::escape::terminal;
use lopper_model::text::joined;

/// Deeper lines are indented no further, and give their depth.
const DEEPEST_INDENT: usize = 40;

fn glyph(symbol: Symbol) -> (&'static str, Style) {
    match symbol {
        Symbol::Expanded => ("○", Style::new()),
        Symbol::SolutionState => ("□", Style::new()),
        Symbol::Killed => ("×", AnsiColor::Red.on_default()),
        Symbol::Answer => ("■", AnsiColor::Green.on_default().bold()),
        Symbol::Live => ("◌", AnsiColor::Blue.on_default()),
        Symbol::Folded => ("△", Style::new().dimmed()),
    }
}

/// The figure as text, with ANSI colours for a stream that knows when to strip them.
pub fn outline(figure: &Figure) -> String {
    let heading = std::iter::once(&figure.title).chain(&figure.whole_sentences);
    let mut text = joined(heading.map(|line| terminal(line) + "\n"), "") + "\n";
    // For each depth on the way to the item: whether more siblings follow there.
    let mut more = Vec::new();
    for (index, item) in figure.items.iter().enumerate() {
        if let Some(parent) = item.parent {
            more.truncate(item.depth - 1);
            text.extend(
                more.iter().take(DEEPEST_INDENT).map(|&more| if more { "│  " } else { "   " }),
            );
            let follows = figure.items[parent].children.last() != Some(&index);
            more.push(follows);
            text += if follows { "├─ " } else { "└─ " };
        }
        let (symbol, style) = glyph(item.symbol);
        text += &format!("{style}{symbol} {}{style:#}\n", terminal(&description(item)));
    }
    let entries = figure.legend.iter().map(|(symbol, name)| format!("{} {name}", glyph(*symbol).0));
    text + "\n" + &joined(entries, "   ") + "\n"
}

fn description(item: &Item) -> String {
    let depth = (item.depth > DEEPEST_INDENT).then(|| format!("(depth {})", item.depth));
    let answer = (item.symbol == Symbol::Answer).then(|| "answer".into());
    let parts = [item.id.clone(), item.label.clone(), item.notes.join(", ")].into_iter();
    let parts = parts.chain(item.reason.clone()).chain(answer).chain(depth);
    joined(parts.filter(|part| !part.is_empty()), "  ")
}
