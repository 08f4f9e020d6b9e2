//! The lesson's page. `scripts/build-page.sh` makes `lesson.html` from `web/` and the engine.

use lopper_model::input::Input;

/// The whole page.
pub const LESSON: &str = include_str!("lesson.html");

/// Where the page looks for a search to open with.
const SLOT: &str = r#"<script id="search" type="application/json">"#;

/// Whether a text is the lesson of some release, with no search of a user's in it.
pub fn is_a_lesson(text: &str) -> bool {
    text.contains("<!-- Built by scripts/build-page.sh")
        && text.contains(&format!("{SLOT}</script>"))
}

/// The page, opening in the player with this search.
pub fn playing(search: Input) -> String {
    let json = serde_json::to_string(&search.0).expect("every key is a string");
    // Inside a script element only "<" can end the text, and JSON has another way to write it.
    let json = json.replace('<', "\\u003c");
    LESSON.replacen(SLOT, &format!("{SLOT}{json}"), 1)
}
