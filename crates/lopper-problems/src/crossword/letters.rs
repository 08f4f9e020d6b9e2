//! Normalises a word into the letters that it puts in the grid.

use lopper_model::input::expected;
use lopper_model::{Error, within};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};
use unicode_script::{Script, UnicodeScript};

/// A letter in upper case, unless that is two letters. Turkish has a capital of its own for i.
pub fn capital(letter: char, own: &[char]) -> char {
    let mut capitals = letter.to_uppercase();
    match letter {
        'i' if own.contains(&'İ') => 'İ',
        'ẞ' => 'ß',
        _ => capitals.next().filter(|_| capitals.next().is_none()).unwrap_or(letter),
    }
}

/// Reads the letters that a language keeps apart from A to Z, such as `ÅÄÖ` or `å, ä, ö`.
pub fn own_letters(text: &str) -> Result<Vec<char>, Error> {
    let letter = |it: char| match it.is_alphabetic() {
        true => Ok(capital(it, &[])),
        false => Err(expected("single letters, such as ÅÄÖ", text)),
    };
    within(text.len(), 1000, "bytes of letters")?;
    text.nfc().filter(|&it| it != ',' && !it.is_whitespace()).map(letter).collect()
}

/// Appends a text's letters and digits, in upper case. Only a language's `own` letters keep their accents.
pub fn spell(text: &str, own: &[char], letters: &mut Vec<char>) {
    if own.is_empty() {
        return spell_plainly(text, letters);
    }
    let text = String::from_iter(text.nfc());
    let is_own = |letter: char| own.contains(&capital(letter, own));
    for piece in text.split_inclusive(is_own) {
        spell_plainly(piece.strip_suffix(is_own).unwrap_or(piece), letters);
        letters
            .extend(piece.chars().next_back().filter(|&it| is_own(it)).map(|it| capital(it, own)));
    }
}

/// A mark that makes a different letter, as in ガ or Й, is no accent.
fn spell_plainly(text: &str, letters: &mut Vec<char>) {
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
pub fn folded(sign: char, own: &[char]) -> char {
    let mut letters = Vec::new();
    spell(sign.encode_utf8(&mut [0; 4]), own, &mut letters);
    if let [letter] = letters[..] { letter } else { sign }
}
