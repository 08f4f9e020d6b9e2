//! Decodes text, and keeps track of where each character was in the file's own bytes.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::borrow::Cow;

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// The byte at which each character begins, and then the end. `None` where those are the text's
    /// own.
    pub offsets: Option<Vec<u32>>,
    /// Whether U+FFFD stands for any bytes that could not be decoded.
    pub is_damaged: bool,
}

pub fn is_utf_16(encoding: &'static Encoding) -> bool {
    encoding == UTF_16LE || encoding == UTF_16BE
}

/// The encoding of a file that begins so, and the length of its byte-order mark.
pub fn sniff(head: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(head).unwrap_or((super::read::encoding(), 0))
}

impl<'a> Decoded<'a> {
    /// Decodes the bytes from `start` on. There are fewer than 2³² of them.
    pub fn new(bytes: &'a [u8], start: usize, encoding: &'static Encoding) -> Self {
        let body = &bytes[start..];
        let (text, is_damaged) = encoding.decode_without_bom_handling(body);
        if start == 0 && text.as_bytes() == body {
            return Self { text, offsets: None, is_damaged };
        }
        let mut offsets = vec![start as u32];
        let mut end = start;
        let mut pass = |width: usize| {
            end = bytes.len().min(end + width);
            offsets.push(end as u32);
        };
        if encoding == UTF_8 {
            for chunk in body.utf8_chunks() {
                let damaged = Some(chunk.invalid().len()).filter(|&width| width > 0);
                chunk.valid().chars().map(char::len_utf8).chain(damaged).for_each(&mut pass);
            }
        } else if is_utf_16(encoding) {
            text.chars().for_each(|character| pass(2 * character.len_utf16()));
        } else if encoding.is_single_byte() {
            text.chars().for_each(|_| pass(1));
        } else {
            widths(body, encoding, pass);
        }
        Self { text, offsets: Some(offsets), is_damaged }
    }
}

/// Feeds a decoder a byte at a time, to see how many each character takes.
fn widths(bytes: &[u8], encoding: &'static Encoding, mut pass: impl FnMut(usize)) {
    let (mut decoder, mut text) =
        (encoding.new_decoder_without_bom_handling(), String::with_capacity(32));
    let mut pending: usize = 0;
    for (place, &byte) in bytes.iter().enumerate() {
        text.clear();
        let _ = decoder.decode_to_string(&[byte], &mut text, place + 1 == bytes.len());
        pending += 1;
        // After a sequence that is broken off, each byte that is read again is a character.
        if let Some(later) = text.chars().count().checked_sub(1) {
            pass(std::mem::take(&mut pending).saturating_sub(later));
            (0..later).for_each(|_| pass(1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::{BIG5, GB18030, ISO_2022_JP, SHIFT_JIS, WINDOWS_1252};

    #[test]
    fn offsets_are_the_files_own() {
        let offsets =
            |bytes, start, encoding| Decoded::new(bytes, start, encoding).offsets.unwrap();
        assert_eq!(offsets(b"\xef\xbb\xbfa\xc3\xa9", 3, UTF_8), [3, 4, 6]);
        assert_eq!(offsets(b"\xe9a\xe2\x82b", 0, UTF_8), [0, 1, 2, 4, 5]);
        assert_eq!(offsets(b"\xe9a", 0, WINDOWS_1252), [0, 1, 2]);
        assert_eq!(offsets(b"\xff\xfea\0\x3d\xd8\0\xde", 2, UTF_16LE), [2, 4, 8]);
        assert_eq!(offsets(b"\x93\xfaa\x93 ", 0, SHIFT_JIS), [0, 2, 3, 4, 5]);
    }

    #[test]
    fn any_bytes_get_an_offset_for_each_character() {
        let mut random = fastrand::Rng::with_seed(1);
        for encoding in [UTF_8, UTF_16LE, WINDOWS_1252, SHIFT_JIS, GB18030, BIG5, ISO_2022_JP] {
            for _ in 0..2000 {
                let byte = |random: &mut fastrand::Rng| {
                    *random.choice(b"\x1b$B(0a\x62\x81\x88\x93\xc3\xa9\xd8\xe2\xff").unwrap()
                };
                let bytes: Vec<u8> = (0..random.usize(..9)).map(|_| byte(&mut random)).collect();
                let Decoded { text, offsets, .. } = Decoded::new(&bytes, 0, encoding);
                let Some(offsets) = offsets else { continue };
                assert_eq!(offsets.len(), text.chars().count() + 1, "{encoding:?} {bytes:?}");
                assert!(
                    offsets.is_sorted() && offsets.iter().all(|&it| it as usize <= bytes.len())
                );
            }
        }
    }
}
