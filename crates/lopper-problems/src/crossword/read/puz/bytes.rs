//! The parts of a `.puz` file, as its bytes have them.

use lopper_model::Error;

const MAGIC: &[u8] = b"ACROSS&DOWN\0";

/// These are byte offsets in the header.
const VERSION: usize = 0x18;
const SIZES: usize = 0x2c;
const CLUES: usize = 0x2e;
const KIND: usize = 0x30;
const STATE: usize = 0x32;
const HEADER: usize = 0x34;

/// These are bits of the byte at `STATE`.
const UNSOLVED: u8 = 2;
const LOCKED: u8 = 4;

/// The title, the author and the copyright come before the clues, and the notes after them.
pub const BEFORE_CLUES: usize = 3;

#[derive(Default)]
pub struct Puz {
    preamble: Vec<u8>,
    header: Vec<u8>,
    pub solution: Vec<u8>,
    /// What a solver has written so far.
    pub progress: Vec<u8>,
    pub strings: Vec<Vec<u8>>,
    /// Each with its name, such as `GEXT`.
    pub sections: Vec<(String, Vec<u8>)>,
    postscript: Vec<u8>,
}

fn checksum(bytes: &[u8], start: u16) -> u16 {
    bytes.iter().fold(start, |sum, &byte| sum.rotate_right(1).wrapping_add(byte.into()))
}

fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [u8], Error> {
    bytes.split_off(..count).ok_or_else(|| Error::Input("this .puz file is cut short".into()))
}

fn two_bytes(bytes: &[u8]) -> usize {
    u16::from_le_bytes([bytes[0], bytes[1]]).into()
}

impl Puz {
    /// An empty puzzle of this size, of version 2.0 for UTF-8 and otherwise of version 1.3.
    pub fn new(rows: u8, columns: u8, is_utf8: bool) -> Self {
        let mut header = vec![0; HEADER];
        header[VERSION..][..3].copy_from_slice(if is_utf8 { b"2.0" } else { b"1.3" });
        (header[SIZES], header[SIZES + 1], header[KIND]) = (columns, rows, 1);
        Self { header, ..Self::default() }
    }

    /// Parses a file, or returns `None` if it is not a `.puz` file. Many programs write wrong
    /// checksums, so those are not checked.
    pub fn read(file: &[u8]) -> Option<Result<Self, Error>> {
        let magic = file.windows(MAGIC.len()).position(|window| window == MAGIC)?;
        let (preamble, rest) = file.split_at(magic.checked_sub(2)?);
        Some(Self::parts(rest).map(|puz| Self { preamble: preamble.into(), ..puz }))
    }

    fn parts(mut rest: &[u8]) -> Result<Self, Error> {
        let mut puz = Self { header: take(&mut rest, HEADER)?.into(), ..Self::default() };
        if puz.header[STATE] & LOCKED != 0 {
            let cause = "this .puz file is locked, so its letters cannot be read";
            return Err(Error::Input(cause.into()));
        }
        let squares = puz.rows() * puz.columns();
        (puz.solution, puz.progress) =
            (take(&mut rest, squares)?.into(), take(&mut rest, squares)?.into());
        for _ in 0..BEFORE_CLUES + two_bytes(&puz.header[CLUES..]) {
            let length = rest.iter().position(|&byte| byte == 0).unwrap_or(rest.len());
            puz.strings.push(take(&mut rest, length + 1)?[..length].into());
        }
        // Old files have no notes, not even empty ones.
        let notes = rest.split(|&byte| byte == 0).next().unwrap_or_default();
        rest = rest.get(notes.len() + 1..).unwrap_or_default();
        puz.strings.push(notes.into());
        while rest.len() >= 8 && rest[..4].iter().all(u8::is_ascii_alphanumeric) {
            let heading = take(&mut rest, 8)?;
            let data = take(&mut rest, two_bytes(&heading[4..]))?;
            puz.sections.push((String::from_utf8_lossy(&heading[..4]).into(), data.into()));
            rest = rest.get(1..).unwrap_or_default();
        }
        Ok(Self { postscript: rest.into(), ..puz })
    }

    pub fn columns(&self) -> usize {
        self.header[SIZES].into()
    }

    pub fn rows(&self) -> usize {
        self.header[SIZES + 1].into()
    }

    pub fn is_utf8(&self) -> bool {
        self.header[VERSION] >= b'2'
    }

    pub fn is_diagramless(&self) -> bool {
        self.header[KIND + 1] & 4 != 0
    }

    pub fn has_solution(&self) -> bool {
        self.header[STATE] & UNSOLVED == 0
    }

    pub fn set_solved(&mut self) {
        self.header[STATE] &= !UNSOLVED;
    }

    pub fn section(&self, name: &str) -> &[u8] {
        self.sections.iter().find(|it| it.0 == name).map_or(&[], |it| &it.1)
    }

    /// The file, with its checksums. It has at least the strings that are no clues.
    pub fn bytes(&self) -> Vec<u8> {
        let (mut header, notes) = (self.header.clone(), self.strings.len() - 1);
        header[CLUES..][..2].copy_from_slice(&((notes - BEFORE_CLUES) as u16).to_le_bytes());
        // The sum leaves out empty strings, the zero that ends a clue, and the notes of old files.
        let (mut text, mut summed) = (Vec::new(), Vec::new());
        for (index, string) in self.strings.iter().enumerate() {
            text.extend(string.iter().chain([&0]));
            if index < notes || header[VERSION..][..3] >= b"1.3"[..] {
                let is_ended = !string.is_empty() && !(BEFORE_CLUES..notes).contains(&index);
                summed.extend(string.iter().chain(is_ended.then_some(&0)));
            }
        }
        let parts = [&header[SIZES..], &self.solution, &self.progress, &summed];
        let whole = parts.iter().fold(0, |sum, part| checksum(part, sum));
        let sums = parts.map(|part| checksum(part, 0).to_le_bytes());
        let masked: Vec<u8> = (0..8).map(|at| b"ICHEATED"[at] ^ sums[at % 4][at / 4]).collect();
        header[..VERSION]
            .copy_from_slice(&[&whole.to_le_bytes(), MAGIC, &sums[0], &masked].concat());

        let mut file =
            [&self.preamble[..], &header, &self.solution, &self.progress, &text].concat();
        for (name, data) in &self.sections {
            let [length, sum] = [data.len() as u16, checksum(data, 0)].map(u16::to_le_bytes);
            file.extend([name.as_bytes(), &length, &sum, data, &[0]].concat());
        }
        [&file[..], &self.postscript].concat()
    }
}
