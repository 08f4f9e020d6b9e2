//! The tree for LaTeX, in the package `forest`.

use super::figure::Figure;
use super::item::{Item, Symbol};
use super::layout::centres;
use crate::escape::tex;
use crate::picture::text_width;
use lopper_model::Error;
use lopper_model::text::joined;

/// TeX has no length past 16,383 points, and a fixed memory.
const LONGEST: f64 = 16_000.0;
const MOST_ITEMS: usize = 1000;
const DEEPEST: usize = 80;

/// In points: a node's least size, and a line of small text.
const SHAPE: f64 = 18.0;
const LINE: f64 = 11.0;

const PREAMBLE: &str = r"\documentclass[border=12pt]{standalone}
\usepackage{forest}
\usetikzlibrary{shapes.geometric, shapes.misc}
\tikzset{
  Expanded/.style={draw, rounded rectangle, minimum size=18pt, inner sep=2pt},
  Killed/.style={Expanded, draw=red!60!black, fill=red!15},
  Infeasible/.style={Killed},
  Bounded/.style={draw=orange!60!black, fill=orange!20, chamfered rectangle, minimum size=18pt, inner sep=0pt},
  Live/.style={Expanded, dashed, draw=blue!60!black},
  SolutionState/.style={draw, minimum size=18pt, inner sep=3pt},
  Answer/.style={SolutionState, fill=green!35!black, text=white},
  Bettered/.style={SolutionState, draw=green!35!black, fill=green!12},
  Folded/.style={draw, fill=black!10, isosceles triangle, shape border rotate=90,
    isosceles triangle apex angle=55, minimum height=16pt, inner sep=0pt},
  every label/.style={font=\footnotesize, align=center, inner sep=2pt, text=black},
}
\begin{document}
\begin{tabular}{@{}l@{}}
";

/// The figure as a whole LaTeX document.
///
/// # Errors
/// If it is too large for TeX.
pub fn forest(figure: &Figure) -> Result<String, Error> {
    let items = &figure.items;
    // Forest packs nodes without their labels, so the gaps between nodes make room for those.
    let texts =
        items.iter().flat_map(|item| item.lines('0').into_iter().chain([item.label.clone()]));
    let gap = texts.map(|text| text_width(&text, 8.0)).fold(SHAPE, f64::max) - SHAPE + 6.0;
    if !fits(items, gap) {
        return Err(Error::Input(
            "the tree is too large for TeX: draw fewer nodes, or write an SVG".into(),
        ));
    }
    let height = |item: &Item| LINE * item.rows().count() as f64;
    let notes = items.iter().map(height).fold(0.0, f64::max);
    let parents_notes =
        items.iter().filter(|item| !item.children.is_empty()).map(height).fold(0.0, f64::max);
    let (stem, drop) = (notes - parents_notes, notes + 2.0 * LINE + 6.0);

    let key = |(symbol, name): &(Symbol, String)| {
        format!(r"\mbox{{\tikz[baseline=-3pt]\node[{symbol:?}, scale=0.6]{{}}; {}}}", tex(name))
    };
    let (title, sentences) = (tex(&figure.title), tex(&figure.sentences.join(" ")));
    let legend = joined(figure.legend.iter().map(key), r" \quad ");
    let mut heading = String::new();
    if figure.has_caption {
        heading = format!(
            "\\parbox{{15cm}}{{\\raggedright\\textbf{{{title}}}\\\\\\small {sentences}\\\\[4pt]{legend}}}\\\\\\\\\n"
        );
    }
    if figure.instance.is_some() {
        let line = |line: &String| {
            format!("\\mbox{{}}{}", tex(line).replace("  ", "~~").replace("~ ", "~~"))
        };
        let lines = joined(figure.instance_lines().iter().map(line), r"\\");
        heading += &format!("\\parbox{{15cm}}{{\\raggedright\\small\\ttfamily {lines}}}\\\\\\\\\n");
    }
    let mut text = format!(
        "{PREAMBLE}{heading}\
         \\begin{{forest}}\nfor tree={{anchor=center, s sep={gap:.0}pt, l sep={drop}pt, tier/.option=level,\n  \
         edge path'={{([yshift=-{parents_notes}pt]!u.south) -- ++(0,-{stem}pt) -- ([yshift={LINE}pt].north)}}}}\n"
    );
    for (index, item) in items.iter().enumerate() {
        text += &format!("{}[{{{}}}, {:?}", "  ".repeat(item.depth), tex(&item.id), item.symbol);
        let notes = under(item);
        for (side, label) in [("above", tex(&item.label)), ("below", notes)] {
            if !label.is_empty() {
                text += &format!(", label={{{side}:{{{label}}}}}");
            }
        }
        let next_depth = items.get(index + 1).map_or(0, |next| next.depth);
        text += &"]".repeat((item.depth + 1).saturating_sub(next_depth));
        text += "\n";
    }
    Ok(text + "\\end{forest}\n\\end{tabular}\n\\end{document}\n")
}

/// The lines under a node.
fn under(item: &Item) -> String {
    let matrix = item.matrix.first().map(|first| {
        let row = |row: &Vec<String>| joined(row.iter().map(|cell| tex(cell)), "&");
        let (columns, rows) = (
            r"r@{\hspace{3pt}}".repeat(first.len()),
            joined(item.matrix.iter().map(row), r"\tabularnewline "),
        );
        format!(
            r"{{$\left[\mbox{{\begin{{tabular}}{{@{{}}{columns}}}{rows}\end{{tabular}}}}\right]$}}"
        )
    });
    let mark = (!item.mark.is_empty()).then(|| tex(item.mark));
    joined(mark.into_iter().chain(matrix).chain(item.notes.iter().map(|note| tex(note))), r"\\")
}

fn fits(items: &[Item], gap: f64) -> bool {
    let widths: Vec<f64> =
        items.iter().map(|item| SHAPE + text_width(&item.id, 8.0) + gap).collect();
    let x =
        centres(&items.iter().map(|item| item.children.as_slice()).collect::<Vec<_>>(), &widths);
    items.len() <= MOST_ITEMS
        && items.iter().all(|item| item.depth <= DEEPEST)
        && x.iter().all(|&x| x < LONGEST)
}
