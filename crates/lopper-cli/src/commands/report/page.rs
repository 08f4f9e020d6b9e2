//! Writes the sections of a report as one page. The first section is its head.

use lopper_model::escape::xml;
use lopper_model::text::joined;
use lopper_view::{Table, TableFormat};

const STYLE: &str = "\
body{font:16px/1.5 system-ui,sans-serif;max-width:62rem;margin:2rem auto;padding:0 1rem;color:#1c2230}\
table{border-collapse:collapse;font-variant-numeric:tabular-nums;display:block;overflow-x:auto}\
th,td{padding:.25rem .7rem;border-bottom:1px solid #d0d5dd;text-align:left}\
.number{text-align:right}h1{overflow-wrap:anywhere}";

pub(super) fn markdown(sections: &[Table]) -> String {
    let section = |(index, table): (usize, &Table)| {
        // Only a table's cells hold any text of the user's.
        let bare = Table {
            headings: table.headings.clone(),
            rows: table.rows.clone(),
            ..Table::default()
        };
        let title = format!("{} {}", if index == 0 { "#" } else { "##" }, table.title);
        let cells = (!table.rows.is_empty()).then(|| {
            let text = bare.write(TableFormat::Markdown);
            joined(text.lines().filter(|line| line.starts_with('|')), "\n")
        });
        joined([&title].into_iter().chain(&table.before).chain(&cells).chain(&table.after), "\n\n")
    };
    joined(sections.iter().enumerate().map(section), "\n\n") + "\n"
}

pub(super) fn html(sections: &[Table]) -> String {
    let section = |(index, table): (usize, &Table)| {
        let paragraphs =
            |texts: &[String]| joined(texts.iter().map(|it| format!("<p>{}</p>\n", xml(it))), "");
        let is_number = |column: usize| {
            table.rows.iter().all(|row| row[column].starts_with(|it: char| it.is_ascii_digit()))
        };
        let classes = Vec::from_iter(
            (0..table.headings.len()).map(|it| if is_number(it) { " class=number" } else { "" }),
        );
        let row = |tag: &str, cells: &[String]| {
            let cell =
                |(text, class): (&String, &&str)| format!("<{tag}{class}>{}</{tag}>", xml(text));
            format!("<tr>{}</tr>\n", joined(cells.iter().zip(&classes).map(cell), ""))
        };
        let rows = joined(table.rows.iter().map(|cells| row("td", cells)), "");
        let cells = match table.rows.is_empty() {
            true => String::new(),
            false => format!("<table>\n{}{rows}</table>\n", row("th", &table.headings)),
        };
        let (level, title) = (index.min(1) + 1, xml(&table.title));
        format!(
            "<h{level}>{title}</h{level}>\n{}{cells}{}",
            paragraphs(&table.before),
            paragraphs(&table.after)
        )
    };
    format!(
        "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n<meta name=viewport content=\"width=device-width\">\n\
         <title>{}</title>\n<style>{STYLE}</style>\n{}</html>\n",
        xml(&sections[0].title),
        joined(sections.iter().enumerate().map(section), "")
    )
}
