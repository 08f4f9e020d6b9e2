//! Normalises names, so that two ways to write one name compare as equal.

use unicode_normalization::UnicodeNormalization;

/// A name normalised for comparison. Case, spacing and Unicode form are ignored.
pub fn key(name: &str) -> String {
    let mut key = String::with_capacity(name.len());
    for word in name.split_whitespace() {
        key.extend((!key.is_empty()).then_some(' '));
        if word.is_ascii() {
            key.extend(word.chars().map(|it| it.to_ascii_lowercase()));
        } else {
            key.extend(word.nfkc().flat_map(char::to_lowercase).map(|it| match it {
                '’' | '‘' | 'ʼ' => '\'',
                '‐' | '–' => '-',
                _ => it,
            }));
        }
    }
    key
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// Strips the decimal point that a number often gains when its column has an empty cell.
pub fn without_point(text: &str) -> &str {
    text.strip_suffix(".0").filter(|whole| is_digits(whole)).unwrap_or(text)
}

/// A student's name normalised for comparison. A number matches however a spreadsheet has rewritten
/// it, and `Smith, Ada` matches `Ada Smith`.
pub fn student_key(name: &str) -> String {
    let key = key(name);
    if let Some((last, first)) = key.split_once(',').filter(|_| !has_digit(&key)) {
        return format!("{} {}", first.trim(), last.trim());
    }
    let whole = without_point(&key);
    if is_digits(whole) { whole.trim_start_matches('0').into() } else { key }
}
