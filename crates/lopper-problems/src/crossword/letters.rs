//! Normalises a word into the letters that it puts in the grid.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};
use unicode_script::{Script, UnicodeScript};

/// Appends a text's letters and digits, in upper case and without accents. A mark that makes a
/// different letter, as in ガ or Й, is kept.
pub fn spell(text: &str, letters: &mut Vec<char>) {
    if text.is_ascii() {
        let kept = text.bytes().filter(u8::is_ascii_alphanumeric);
        return letters.extend(kept.map(|byte| char::from(byte.to_ascii_uppercase())));
    }
    let mut plain = String::with_capacity(text.len());
    for letter in text.chars() {
        let is_half_width = ('\u{ff00}'..='\u{ffef}').contains(&letter);
        match letter.script() {
            Script::Latin | Script::Greek | Script::Common => {
                decompose_compatible(letter, |it| plain.push(it))
            }
            _ if is_half_width => decompose_compatible(letter, |it| plain.push(it)),
            _ => plain.push(letter),
        }
    }
    for letter in plain.nfc() {
        match letter.script() {
            Script::Latin | Script::Greek => {
                letter.nfd().flat_map(char::to_uppercase).for_each(|it| add(it, letters))
            }
            _ => letter.to_uppercase().for_each(|it| add(it, letters)),
        }
    }
}

fn add(letter: char, letters: &mut Vec<char>) {
    match letter {
        'A'..='Z' => letters.push(letter),
        // Unicode does not take these apart.
        'Æ' => letters.extend(['A', 'E']),
        'Œ' => letters.extend(['O', 'E']),
        'ẞ' => letters.extend(['S', 'S']),
        'Ø' => letters.push('O'),
        'Ł' => letters.push('L'),
        'Đ' => letters.push('D'),
        'Ё' | 'Ѐ' => letters.push('Е'),
        'Ѝ' => letters.push('И'),
        'ʼ' | 'ʻ' | 'ـ' => {}
        // Hebrew and Arabic are written without their points. An Indic or Thai sign spells the word.
        _ if is_combining_mark(letter) => {
            let is_accent =
                matches!(letter.script(), Script::Inherited | Script::Hebrew | Script::Arabic);
            letters.extend((!is_accent).then_some(letter));
        }
        _ => letters.extend(letter.is_alphanumeric().then_some(letter)),
    }
}

/// The letter that a square's sign counts as in a word. One that is no letter counts as itself.
pub fn folded(sign: char) -> char {
    let mut letters = Vec::new();
    spell(sign.encode_utf8(&mut [0; 4]), &mut letters);
    if let [letter] = letters[..] { letter } else { sign }
}
