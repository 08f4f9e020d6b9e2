//! A list of values as it is typed or pasted: `5 10 12`, `{5, 10, 12}` or `5, 10 and 12`.

use lopper_model::text::is_separator;

/// What stands for nothing in a sheet's cell.
const PLACEHOLDERS: [&str; 10] = ["", "-", "--", "–", "—", "n/a", "#n/a", "none", "null", "nan"];

/// Whether a cell is empty, or says that it is.
pub fn is_placeholder(cell: &str) -> bool {
    PLACEHOLDERS.iter().any(|placeholder| cell.eq_ignore_ascii_case(placeholder))
}

/// Splits a list into its numbers, which stay as text. If spaces or semicolons separate the values,
/// a comma between two digits is part of its number.
pub fn numbers(text: &str) -> Vec<&str> {
    let text = super::dialects::without_indices(text.rsplit('=').next().unwrap_or(text)).trim();
    let text = text.strip_prefix("c(").unwrap_or(text);
    let parts = || text.split(';').map(str::trim).filter(|part| !part.is_empty());
    if text.contains(';') && parts().all(super::number::is_number) {
        return parts().collect();
    }
    let is_gap = |it: char| it != ',' && is_separator(it) || "[](){}".contains(it);
    let pieces = text.split(is_gap).map(|piece| piece.trim_matches(','));
    let pieces: Vec<&str> = pieces
        .filter(|&piece| !piece.is_empty() && !["and", "€", "$", "£"].contains(&piece))
        .collect();
    let keeps_commas = pieces.len() > 1 && pieces.iter().all(|it| super::number::is_number(it));
    let values =
        pieces.into_iter().flat_map(|piece| piece.split(move |it| it == ',' && !keeps_commas));
    values.filter(|value| !value.is_empty()).collect()
}

/// The names that one cell lists, which may have spaces in them.
pub fn names(cell: &str) -> impl Iterator<Item = &str> {
    let is_edge = |it: char| it.is_whitespace() || "[]{}\"".contains(it);
    let names = cell.split([',', ';', '|', '\n']).map(move |name| name.trim_matches(is_edge));
    names.filter(|name| !is_placeholder(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_the_same_however_it_is_typed() {
        for text in ["5 10 12", "{5, 10, 12}", "[5,10,12]", "5, 10 and 12", "(5; 10; 12)"] {
            assert_eq!(numbers(text), ["5", "10", "12"], "{text}");
        }
        assert_eq!(numbers("1,200.50, 3,5"), ["1,200.50", "3,5"]);
        assert_eq!(Vec::from_iter(names("Fine Art, N/A; Maths")), ["Fine Art", "Maths"]);
    }
}
