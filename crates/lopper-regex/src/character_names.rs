//! Python's `\N{NAME}`. The table of names is a third of the page's budget, so the page goes without.

/// The character of this name.
#[cfg(feature = "character-names")]
pub(super) fn character(name: &str) -> Result<char, String> {
    // No name begins otherwise, and a hyphen there overflows an index in the library.
    let is_name = name.starts_with(|first: char| first.is_ascii_alphabetic());
    let character = is_name.then(|| unicode_names2::character(name)).flatten();
    character.ok_or_else(|| format!("no character is called {}", lopper_model::text::quoted(name)))
}

#[cfg(not(feature = "character-names"))]
pub(super) fn character(_name: &str) -> Result<char, String> {
    Err("only the command knows characters by name; write the character, or its code as in \\u00B0"
        .into())
}

/// The same pattern with a code in place of each name, so that the page can read it.
pub(crate) fn with_codes(pattern: &str) -> String {
    let (mut coded, mut rest) = (String::new(), pattern);
    while let Some((before, escape)) = rest.split_once('\\') {
        let named = escape.strip_prefix("N{").and_then(|it| it.split_once('}'));
        let (own, after) =
            match named.and_then(|(name, after)| Some((character(name).ok()?, after))) {
                Some((character, after)) => (format!("U{:08X}", u32::from(character)), after),
                None => {
                    let (own, after) = escape.split_at(escape.ceil_char_boundary(1));
                    (own.into(), after)
                }
            };
        coded.extend([before, "\\", &own]);
        rest = after;
    }
    coded + rest
}

#[cfg(all(test, feature = "character-names"))]
mod tests {
    #[test]
    fn only_a_real_escape_gets_a_code() {
        assert_eq!(
            super::with_codes(r"\d\N{DEGREE SIGN}\\N{SPACE}\é\"),
            r"\d\U000000B0\\N{SPACE}\é\"
        );
    }
}
