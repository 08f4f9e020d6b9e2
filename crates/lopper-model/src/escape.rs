//! Keeps text as text in each format that is written.

/// Has `escape` write each character. Control characters are replaced first, because no format
/// allows them and a terminal obeys them.
pub fn each(text: &str, escape: impl Fn(char, &mut String)) -> String {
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

/// A spreadsheet runs a cell that begins like a formula. A number is safe as it is.
pub fn spreadsheet(text: &str) -> String {
    let formula = text.starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    format!("{}{}", if formula { "'" } else { "" }, terminal(text))
}
