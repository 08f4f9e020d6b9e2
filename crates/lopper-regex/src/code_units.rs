//! Without the flag `u`, JavaScript matches UTF-16 code units. A `char` cannot hold a surrogate, so
//! each is moved up into the last plane, which such a text does not otherwise use.

use std::ops::RangeInclusive;

pub const SURROGATES: RangeInclusive<u32> = 0xd800..=0xdfff;
pub const SHIFT: u32 = 0x10_0000;

/// The one or two characters that stand for the code units of this one.
pub fn split(character: char) -> impl Iterator<Item = char> {
    let mut units = [0; 2];
    let length = character.encode_utf16(&mut units).len();
    let shift = if length == 2 { SHIFT } else { 0 };
    units.into_iter().take(length).filter_map(move |unit| char::from_u32(u32::from(unit) + shift))
}

/// The text of these code units, with U+FFFD for half a pair.
pub fn join(units: &[char]) -> String {
    String::from_utf16_lossy(&Vec::from_iter(units.iter().map(|&unit| unit as u16)))
}

pub fn is_unit(code: u32) -> bool {
    code <= 0xffff || SURROGATES.contains(&code.wrapping_sub(SHIFT))
}

pub fn is_second_half(unit: char) -> bool {
    u32::from(unit) >= SHIFT + 0xdc00
}
