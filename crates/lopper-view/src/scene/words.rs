//! A scene as lines of text, for the formats that cannot draw it.

use lopper_model::scene::{Ground, Names, Scene, Strip};
use lopper_model::text::listed;

const MOST_LISTED: usize = 200;

/// Vertices without names are numbered from `base`.
pub(crate) fn lines(scene: &Scene, base: usize) -> Vec<String> {
    let names = if let Names::Rows(names) = &scene.names { &names[..] } else { &[] };
    let name =
        |place: usize| names.get(place).cloned().unwrap_or_else(|| (place + base).to_string());
    let mut lines = match &scene.ground {
        _ if !super::is_drawable(scene) => vec!["The instance is too large to show.".into()],
        Ground::Graph { edges, colours, .. } => {
            let vertices =
                format!("Vertices: {}.", listed((0..colours.len()).map(name), MOST_LISTED));
            let edges = edges.iter().map(|&(from, to, _)| format!("{}-{}", name(from), name(to)));
            vec![vertices, format!("Edges: {}.", listed(edges, MOST_LISTED))]
        }
        Ground::Squares { board, .. } => {
            let named = |(row, line): (usize, String)| match names.get(row) {
                Some(name) => format!("{line}  {name}"),
                None => line,
            };
            board.lines().into_iter().enumerate().map(named).collect()
        }
        Ground::Items { items, .. } | Ground::Network { items, .. } => {
            items.iter().map(|item| format!("{}: {}", item.name, item.text)).collect()
        }
        Ground::Text(strips) => {
            let line = |Strip { name, characters, .. }: &Strip| {
                let shown = characters.iter().take(MOST_LISTED).map(|&it| Strip::visible(it));
                let more = characters.get(MOST_LISTED).map(|_| '…');
                format!("{name}: {}", String::from_iter(shown.chain(more)))
            };
            strips.iter().map(line).collect()
        }
    };
    lines.extend((!scene.caption.is_empty()).then(|| scene.caption.clone()));
    lines
}
