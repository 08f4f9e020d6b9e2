//! A short way to write the lesson's own searches.

use lopper_model::input::Input;

/// A problem's first example with some fields changed, written as `queens n=4 order=bfs`.
pub(crate) fn search(line: &str) -> Input {
    let mut words = line.split(' ');
    let input = lopper_catalog::example(words.next().unwrap_or_default());
    words
        .filter_map(|word| word.split_once('='))
        .fold(input, |input, (field, value)| input.with(field, value))
}
