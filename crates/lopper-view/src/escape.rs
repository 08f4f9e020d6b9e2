//! Keeps text as text in each format that is written.

/// Control characters are legal in none of the formats, and steer a terminal.
fn each(text: &str, escape: impl Fn(char, &mut String)) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        let illegal = character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
        escape(if illegal { char::REPLACEMENT_CHARACTER } else { character }, &mut escaped);
    }
    escaped
}

/// For a terminal.
pub fn terminal(text: &str) -> String {
    each(text, |character, out| out.push(character))
}

/// For SVG and HTML, also inside double quotes.
pub fn xml(text: &str) -> String {
    each(text, |character, out| match character {
        '&' => out.push_str("&amp;"),
        '<' => out.push_str("&lt;"),
        '>' => out.push_str("&gt;"),
        '"' => out.push_str("&quot;"),
        _ => out.push(character),
    })
}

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

/// A spreadsheet runs a cell that begins like a formula. A number is safe as it is.
pub fn spreadsheet(text: &str) -> String {
    let formula = text.starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    format!("{}{}", if formula { "'" } else { "" }, terminal(text))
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
