//! Keeps users' text as text in the formats of diagrams and documents.

use lopper_model::escape::each;

/// For a quoted string. Graphviz reads entities there too.
pub(crate) fn dot(text: &str) -> String {
    each(text, |character, out| match character {
        '"' | '\\' => out.extend(['\\', character]),
        '&' => out.push_str("&amp;"),
        _ => out.push(character),
    })
}

pub(crate) fn mermaid(text: &str) -> String {
    each(text, |character, out| match character {
        '"' | '#' | '&' | '<' | '>' | '`' | '|' | '*' | '_' | '\\' | '$' | '%' | ';' | '['
        | ']' => {
            out.push_str(&format!("#{};", u32::from(character)));
        }
        _ => out.push(character),
    })
}

pub(crate) fn markdown(text: &str) -> String {
    each(text, |character, out| match character {
        '\\' | '|' | '*' | '_' | '`' | '<' | '>' | '[' | ']' | '&' | '~' | '$' => {
            out.extend(['\\', character])
        }
        _ => out.push(character),
    })
}

/// For pdfLaTeX with no package. A character that it has no glyph for is written as its code.
pub(crate) fn tex(text: &str) -> String {
    each(text, |character, out| {
        let command = match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => return out.extend(['\\', character]),
            '[' | ']' | '`' | '-' => return out.extend(['{', character, '}']),
            '\\' => r"\textbackslash{}",
            '^' => r"\textasciicircum{}",
            '~' => r"\textasciitilde{}",
            '"' => r"\texttt{\char34}",
            '<' => "$<$",
            '>' => "$>$",
            '|' => "$|$",
            '−' => "$-$",
            '×' => r"$\times$",
            '≤' => r"$\le$",
            '≥' => r"$\ge$",
            '∞' => r"$\infty$",
            '…' => r"\dots{}",
            'ĉ' => r"$\hat c$",
            'Ð' | 'ð' | 'Þ' | 'þ' => return out.push_str(&code(character)),
            ' '..='~' | 'À'..='ÿ' => return out.push(character),
            _ => return out.push_str(&code(character)),
        };
        out.push_str(command);
    })
}

fn code(character: char) -> String {
    format!("U+{:04X}", u32::from(character))
}
