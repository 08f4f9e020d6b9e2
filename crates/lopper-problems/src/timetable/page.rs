//! The page that is published. It works offline, and an exam is found in it by typing.

use lopper_model::agenda::{Agenda, Day, Entry};
use lopper_model::escape::xml;

/// The whole HTML file.
pub fn page(agenda: &Agenda) -> String {
    let tagged = |tag: &str, text: &str| {
        if text.is_empty() { String::new() } else { format!("<{tag}>{}</{tag}>", xml(text)) }
    };
    let row = |Entry { time, name, title, place }: &Entry| {
        format!(
            "<li>{}<span>{} {}</span>{}</li>\n",
            tagged("time", time),
            tagged("b", name),
            xml(title),
            tagged("i", place)
        )
    };
    let day = |Day { heading, entries }: &Day| {
        format!(
            "<section>{}<ul>\n{}</ul></section>\n",
            tagged("h2", heading),
            String::from_iter(entries.iter().map(row))
        )
    };
    format!(
        include_str!("page.html"),
        title = Agenda::TITLE,
        days = String::from_iter(agenda.days.iter().map(day))
    )
}
