//! The tree for Graphviz.

use super::figure::Figure;
use super::item::Symbol;
use super::svg::colours;
use crate::escape;
use lopper_model::text::joined;

/// It is as wide as a digit, so it keeps the columns of a matrix straight.
const FIGURE_SPACE: char = '\u{2007}';

fn style(symbol: Symbol) -> String {
    let [fill, stroke] = colours(symbol);
    let form = match symbol {
        Symbol::Expanded | Symbol::Killed | Symbol::Infeasible => "shape=ellipse",
        Symbol::Bounded => "shape=hexagon",
        Symbol::Live => r#"shape=ellipse, style="filled,dashed""#,
        Symbol::SolutionState | Symbol::Bettered => "shape=box",
        Symbol::Answer => "shape=box, fontcolor=white",
        Symbol::Folded => "shape=triangle, margin=0",
    };
    format!(r#"{form}, fillcolor="{fill}", color="{stroke}""#)
}

fn lines<'a>(lines: impl Iterator<Item = &'a String>, end: &str) -> String {
    joined(lines.filter(|line| !line.is_empty()).map(|line| escape::dot(line) + end), "")
}

/// The figure in the DOT language.
pub fn dot(figure: &Figure) -> String {
    let (title, instance) = (figure.has_caption.then_some(&figure.title), figure.instance_lines());
    let heading = lines(title.into_iter().chain(&figure.sentences).chain(&instance), r"\l");
    let mut text = format!(
        "digraph search {{\n  graph [label=\"{heading}\", labelloc=t, labeljust=l, ordering=out, \
         fontname=Helvetica, pad=0.3];\n  node [style=filled, fontname=Helvetica, width=0.45, height=0.45];\n  \
         edge [arrowhead=none, fontname=Helvetica, fontsize=11];\n"
    );
    for (index, item) in figure.items.iter().enumerate() {
        let label = lines(std::iter::once(&item.id).chain(&item.lines(FIGURE_SPACE)), r"\n");
        let tooltip =
            item.reason.as_ref().map(|reason| format!(", tooltip=\"{}\"", escape::dot(reason)));
        text += &format!(
            "  n{index} [label=\"{label}\", {}{}];\n",
            style(item.symbol),
            tooltip.unwrap_or_default()
        );
        if let Some(parent) = item.parent {
            text +=
                &format!("  n{parent} -> n{index} [label=\" {}\"];\n", escape::dot(&item.label));
        }
    }
    if figure.legend.is_empty() {
        return text + "}\n";
    }
    text += "  subgraph cluster_legend {\n    label=\"Legend\"; color=gray;\n";
    for (index, (symbol, name)) in figure.legend.iter().enumerate() {
        text += &format!(
            "    key{index} [label=\"{}\", fontsize=11, {}];\n",
            escape::dot(name),
            style(*symbol)
        );
        if index > 0 {
            text += &format!("    key{} -> key{index} [style=invis];\n", index - 1);
        }
    }
    text + "  }\n}\n"
}
