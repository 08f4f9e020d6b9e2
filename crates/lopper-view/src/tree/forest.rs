//! The tree for LaTeX, in the package `forest`.

use super::figure::{Figure, Item, Look};
use super::layout::centres;
use crate::Error;
use crate::escape::tex;
use crate::picture::text_width;
use crate::text::joined;

/// TeX has no length past 16,383 points, and a fixed memory.
const LONGEST: f64 = 16_000.0;
const MOST_ITEMS: usize = 1000;
const DEEPEST: usize = 80;

const PREAMBLE: &str = r"\documentclass[border=12pt]{standalone}
\usepackage{forest}
\usetikzlibrary{shapes.geometric}
\tikzset{
  Expanded/.style={draw, rounded corners=9pt, minimum size=18pt, inner sep=3pt},
  Killed/.style={Expanded, draw=red!60!black, fill=red!15},
  Live/.style={Expanded, dashed, draw=blue!60!black},
  SolutionState/.style={draw, minimum size=18pt, inner sep=3pt},
  Answer/.style={SolutionState, fill=green!35!black, text=white},
  Folded/.style={draw, fill=black!10, isosceles triangle, shape border rotate=90,
    isosceles triangle apex angle=55, minimum height=18pt, inner sep=0pt},
}
% A node is a column, so that forest keeps its label and its notes clear of its neighbours'.
\newcommand\treenode[4]{\begin{tabular}[t]{@{}c@{}}\footnotesize\strut#2\\\tikz\node[#1]{#3};#4\end{tabular}}
\newcommand\treenote[1]{\\\footnotesize#1}
\begin{document}
\begin{tabular}{@{}l@{}}
";

/// The figure as a whole LaTeX document.
///
/// # Errors
/// If it is too large for TeX.
pub fn forest(figure: &Figure) -> Result<String, Error> {
    let items = &figure.items;
    if !fits(items) {
        return Err(Error::Input(
            "the tree is too large for TeX: draw fewer nodes, or write an SVG".into(),
        ));
    }
    let key = |(look, name): &(Look, String)| {
        format!(
            r"\mbox{{\tikz[baseline=-3pt]\node[{look:?}, scale=0.6, transform shape]{{}}; {}}}",
            tex(name)
        )
    };
    let (title, sentences) = (tex(&figure.title), tex(&figure.sentences.join(" ")));
    let legend = joined(figure.legend.iter().map(key), r" \quad ");
    let mut text = format!(
        "{PREAMBLE}\\parbox{{15cm}}{{\\raggedright\\textbf{{{title}}}\\\\\\small {sentences}\\\\[4pt]{legend}}}\\\\\\\\\n\
         \\begin{{forest}}\nfor tree={{inner sep=1pt, s sep=6pt, l sep=20pt, parent anchor=south, child anchor=north}}\n"
    );
    for (index, item) in items.iter().enumerate() {
        let notes =
            joined(item.notes.iter().map(|note| format!(r"\treenote{{{}}}", tex(note))), "");
        let (indent, label) = ("  ".repeat(item.depth), tex(&item.label));
        text += &format!(
            "{indent}[{{\\treenode{{{:?}}}{{{label}}}{{{}}}{{{notes}}}}}",
            item.look, item.id
        );
        let next_depth = items.get(index + 1).map_or(0, |next| next.depth);
        text += &"]".repeat((item.depth + 1).saturating_sub(next_depth));
        text += "\n";
    }
    Ok(text + "\\end{forest}\n\\end{tabular}\n\\end{document}\n")
}

fn fits(items: &[Item]) -> bool {
    let width = |item: &Item| {
        let texts = item.notes.iter().chain([&item.label, &item.id]);
        texts.map(|text| text_width(text, 9.0)).fold(18.0, f64::max) + 8.0
    };
    let widths: Vec<f64> = items.iter().map(width).collect();
    let x =
        centres(&items.iter().map(|item| item.children.as_slice()).collect::<Vec<_>>(), &widths);
    items.len() <= MOST_ITEMS
        && items.iter().all(|item| item.depth <= DEEPEST)
        && x.iter().all(|&x| x < LONGEST)
}
