//! The tree for Mermaid, which GitHub and many wikis draw.

use super::figure::Figure;
use super::item::Symbol;
use super::svg::colours;
use crate::escape;
use lopper_model::text::joined;

fn node<'a>(name: &str, symbol: Symbol, lines: impl Iterator<Item = &'a String>) -> String {
    // Mermaid sizes a round shape by its text's width alone, so the text stays on one line.
    let label =
        joined(lines.filter(|line| !line.is_empty()).map(|line| escape::mermaid(line)), " · ");
    let (open, close) = match symbol {
        Symbol::SolutionState | Symbol::Answer | Symbol::Bettered => ("[", "]"),
        Symbol::Bounded => ("{{", "}}"),
        Symbol::Folded => ("[/", "\\]"),
        _ if label.len() <= 3 => ("((", "))"),
        _ => ("([", "])"),
    };
    // Mermaid refuses an empty label.
    let label = if label.is_empty() { "#160;#160;" } else { &label };
    format!("{name}{open}\"{label}\"{close}:::{symbol:?}")
}

/// The figure as a Mermaid flowchart.
pub fn mermaid(figure: &Figure) -> String {
    let mut lines = vec!["flowchart TD".to_string()];
    for (index, item) in figure.items.iter().enumerate() {
        let own = node(
            &format!("n{index}"),
            item.symbol,
            std::iter::once(&item.id).chain(&item.lines(' ')),
        );
        lines.push(match item.parent {
            Some(parent) => format!("n{parent} ---|\"{}\"| {own}", escape::mermaid(&item.label)),
            None => own,
        });
    }
    let instance = figure.instance_lines();
    let about =
        joined(figure.sentences.iter().chain(&instance).map(|it| escape::mermaid(it)), "<br>");
    if !about.is_empty() {
        let title =
            if figure.has_caption { escape::mermaid(&figure.title) } else { "#160;".into() };
        lines.push(format!("subgraph legend [\"{title}\"]"));
        lines.push(format!("about[\"{about}\"]"));
        for (index, (symbol, name)) in figure.legend.iter().enumerate() {
            let key = node(&format!("key{index}"), *symbol, std::iter::once(name));
            lines.push(format!("about ~~~ {key}"));
        }
        // The unseen link puts the legend above the root, where it covers no edge.
        lines.extend(
            ["end", "legend ~~~ n0", "style about fill:none,stroke:none"].map(String::from),
        );
    }
    let mut symbols = Vec::from_iter(figure.legend.iter().map(|&(symbol, _)| symbol));
    for item in &figure.items {
        symbols.extend((!symbols.contains(&item.symbol)).then_some(item.symbol));
    }
    for symbol in symbols {
        let [fill, stroke] = colours(symbol);
        let more = match symbol {
            Symbol::Answer => "color:#fff",
            Symbol::Live => "color:#000,stroke-dasharray:4 3",
            _ => "color:#000",
        };
        lines.push(format!("classDef {symbol:?} fill:{fill},stroke:{stroke},{more}"));
    }
    lines.join("\n  ") + "\n"
}
