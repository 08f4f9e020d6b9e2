//! The tree for Mermaid, which GitHub and many wikis draw.

use super::figure::{Figure, Symbol};
use super::svg::colours;
use crate::escape;
use lopper_model::text::joined;

fn node<'a>(name: &str, symbol: Symbol, lines: impl Iterator<Item = &'a String>) -> String {
    // Mermaid sizes a round shape by its text's width alone, so the text stays on one line.
    let label =
        joined(lines.filter(|line| !line.is_empty()).map(|line| escape::mermaid(line)), " · ");
    let (open, close) = match symbol {
        Symbol::SolutionState | Symbol::Answer => ("[", "]"),
        Symbol::Folded => ("[/", "\\]"),
        _ if label.len() <= 3 => ("((", "))"),
        _ => ("([", "])"),
    };
    format!("{name}{open}\"{label}\"{close}:::{symbol:?}")
}

/// The figure as a Mermaid flowchart.
pub fn mermaid(figure: &Figure) -> String {
    let mut lines = vec!["flowchart TD".to_string()];
    for (index, item) in figure.items.iter().enumerate() {
        let own =
            node(&format!("n{index}"), item.symbol, std::iter::once(&item.id).chain(&item.notes));
        lines.push(match item.parent {
            Some(parent) => format!("n{parent} ---|\"{}\"| {own}", escape::mermaid(&item.label)),
            None => own,
        });
    }
    let about = joined(figure.sentences.iter().map(|sentence| escape::mermaid(sentence)), "<br>");
    lines.push(format!("subgraph legend [\"{}\"]", escape::mermaid(&figure.title)));
    lines.push(format!("about[\"{about}\"]"));
    for (index, (symbol, name)) in figure.legend.iter().enumerate() {
        lines.push(format!(
            "about ~~~ {}",
            node(&format!("key{index}"), *symbol, std::iter::once(name))
        ));
    }
    // The unseen link puts the legend above the root, where it covers no edge.
    lines.extend(["end", "legend ~~~ n0", "style about fill:none,stroke:none"].map(String::from));
    for &(symbol, _) in &figure.legend {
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
