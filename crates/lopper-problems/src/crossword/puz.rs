//! Across Lite's `.puz` format.

use super::grid::{Grid, Square};
use encoding_rs::{UTF_8, WINDOWS_1252};
use lopper_view::Error;

const MAGIC: &[u8] = b"ACROSS&DOWN\0";

/// Places in the header.
const VERSION: usize = 0x18;
const SIZES: usize = 0x2c;
const SCRAMBLED: usize = 0x32;
const HEADER: usize = 0x34;

/// The bit of a circled square in the section `GEXT`.
const CIRCLE: u8 = 0x80;

fn checksum(bytes: &[u8], start: u16) -> u16 {
    bytes.iter().fold(start, |sum, &byte| sum.rotate_right(1).wrapping_add(byte.into()))
}

fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [u8], Error> {
    bytes.split_off(..count).ok_or_else(|| Error::Input("this .puz file is cut short".into()))
}

fn two_bytes(bytes: &[u8]) -> usize {
    u16::from_le_bytes([bytes[0], bytes[1]]).into()
}

impl Grid {
    /// Reads a `.puz` file, or gives `None` if it is none. Programs get its checksums wrong, so
    /// they are not checked.
    pub fn of_puz(file: &[u8]) -> Option<Result<Self, Error>> {
        let magic = file.windows(MAGIC.len()).position(|window| window == MAGIC)?;
        Some(Self::read_puz(&file[magic.checked_sub(2)?..]))
    }

    fn read_puz(mut rest: &[u8]) -> Result<Self, Error> {
        let header = take(&mut rest, HEADER)?;
        let (columns, rows) = (usize::from(header[SIZES]), usize::from(header[SIZES + 1]));
        if two_bytes(&header[SCRAMBLED..]) & 4 != 0 {
            return Err(Error::Input(
                "this .puz file is locked, so its letters cannot be read".into(),
            ));
        }
        let square = |&byte: &u8| match byte {
            b'.' | b':' => Square::Block,
            // The flag for a file with no solution.
            _ if two_bytes(&header[SCRAMBLED..]) & 2 != 0 => Square::Empty,
            _ => Square::read(&WINDOWS_1252.decode(&[byte]).0).unwrap_or(Square::Empty),
        };
        let squares = take(&mut rest, 2 * rows * columns)?.iter().take(rows * columns).map(square);
        let mut grid = Self::new(rows, columns, squares.collect())?;

        let encoding = if header[VERSION] >= b'2' { UTF_8 } else { WINDOWS_1252 };
        let mut string = || {
            let text = rest.split(|&byte| byte == 0).next().unwrap_or_default();
            rest = rest.get(text.len() + 1..).unwrap_or_default();
            encoding.decode(text).0.into_owned()
        };
        let [title, author, copyright] = [(); 3].map(|()| string());
        let clues: Vec<String> = (0..two_bytes(&header[SIZES + 2..])).map(|_| string()).collect();
        grid.clues = grid.slots().iter().map(|slot| slot.label).zip(clues).collect();
        grid.about = [title, author, copyright, string()];

        while let Ok(heading) = take(&mut rest, 8) {
            let data = take(&mut rest, two_bytes(&heading[4..]) + 1)?.iter().take(rows * columns);
            match &heading[..4] {
                b"GEXT" => {
                    grid.circled =
                        (0..).zip(data).filter(|it| it.1 & CIRCLE != 0).map(|it| it.0).collect()
                }
                b"GRBS" if data.clone().any(|&rebus| rebus != 0) => {
                    return Err(Error::Input(
                        "this .puz file has a rebus, but a square may hold only one letter".into(),
                    ));
                }
                _ => {}
            }
        }
        Ok(grid)
    }

    /// As a `.puz` file: of version 1.3, or of 2.0 where its text needs UTF-8.
    ///
    /// # Errors
    /// If a square has a letter that the format lacks.
    pub fn puz(&self) -> Result<Vec<u8>, Error> {
        let byte = |square: &Square| match *square {
            Square::Block => Ok(b'.'),
            Square::Empty => Ok(b'-'),
            Square::Letter(letter) if letter.is_ascii() => Ok(letter as u8),
            Square::Letter(letter) => {
                Err(Error::Input(format!("a .puz file cannot hold {letter}; use .ipuz")))
            }
        };
        let solution = self.squares.iter().map(byte).collect::<Result<Vec<u8>, _>>()?;
        let blank: Vec<u8> =
            solution.iter().map(|&it| if it == b'.' { it } else { b'-' }).collect();

        let slots = self.slots();
        let clues = slots.iter().map(|slot| self.clues.get(&slot.label).map_or("", String::as_str));
        let about = self.about.iter().map(String::as_str);
        let strings: Vec<&str> = about.clone().take(3).chain(clues).chain(about.skip(3)).collect();
        let is_latin = strings
            .iter()
            .all(|text| text.chars().all(|it| it < '\u{80}' || ('\u{a0}'..='ÿ').contains(&it)));
        let (encoding, version) =
            if is_latin { (WINDOWS_1252, b"1.3\0") } else { (UTF_8, b"2.0\0") };
        // The sum leaves out empty strings, and the zero that ends a clue.
        let (mut text, mut summed) = (Vec::new(), Vec::new());
        for (index, string) in strings.iter().enumerate() {
            let bytes = [&encoding.encode(&string.replace('\0', " ")).0[..], &[0]].concat();
            let is_clue = (3..3 + slots.len()).contains(&index);
            summed.extend(&bytes[..bytes.len() - usize::from(is_clue || string.is_empty())]);
            text.extend(bytes);
        }

        let mut header = [0; HEADER];
        let [clues_low, clues_high] = (slots.len() as u16).to_le_bytes();
        let rows = self.squares.len() / self.columns;
        header[SIZES..][..5].copy_from_slice(&[
            self.columns as u8,
            rows as u8,
            clues_low,
            clues_high,
            1,
        ]);
        header[VERSION..][..4].copy_from_slice(version);
        let parts = [&header[SIZES..], &solution, &blank, &summed];
        let whole = parts.iter().fold(0, |sum, part| checksum(part, sum));
        let sums = parts.map(|part| checksum(part, 0).to_le_bytes());
        let masked: Vec<u8> = (0..8).map(|at| b"ICHEATED"[at] ^ sums[at % 4][at / 4]).collect();
        header[..VERSION]
            .copy_from_slice(&[&whole.to_le_bytes(), MAGIC, &sums[0], &masked].concat());

        let mut file = [&header[..], &solution, &blank, &text].concat();
        if !self.circled.is_empty() {
            let mut marks = vec![0; self.squares.len()];
            self.circled.iter().for_each(|&square| marks[square] = CIRCLE);
            let [length, sum] = [marks.len() as u16, checksum(&marks, 0)].map(u16::to_le_bytes);
            file.extend([&b"GEXT"[..], &length, &sum, &marks, &[0]].concat());
        }
        Ok(file)
    }
}
