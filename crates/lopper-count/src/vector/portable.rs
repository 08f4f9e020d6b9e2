//! 128-bit vectors in plain Rust, for any processor. The compiler turns most of them into SSE2
//! or NEON.

use super::Simd;
use bytemuck::cast;
use std::array::from_fn;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

type Vector = [u32; 4];

#[inline(always)]
fn lanes(a: Vector, b: Vector, operation: impl Fn(u32, u32) -> u32) -> Vector {
    from_fn(|lane| operation(a[lane], b[lane]))
}

#[inline(always)]
fn halves(a: Vector, b: Vector, operation: impl Fn(u16, u16) -> u16) -> Vector {
    let (a, b): ([u16; 8], [u16; 8]) = (cast(a), cast(b));
    cast::<[u16; 8], _>(from_fn(|half| operation(a[half], b[half])))
}

impl Simd for Portable {
    type Vector = Vector;
    type Selection = [bool; 4];

    #[inline(never)]
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn splat(self, lane: u32) -> Vector {
        [lane; 4]
    }

    #[inline(always)]
    fn and(self, a: Vector, b: Vector) -> Vector {
        lanes(a, b, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, a: Vector, b: Vector) -> Vector {
        lanes(a, b, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, a: Vector, b: Vector) -> Vector {
        lanes(a, b, |a, b| a ^ b)
    }

    #[inline(always)]
    fn without(self, a: Vector, b: Vector) -> Vector {
        lanes(a, b, |a, b| a & !b)
    }

    #[inline(always)]
    fn overlap(self, a: Vector, b: Vector) -> bool {
        self.and(a, b) != [0; 4]
    }

    #[inline(always)]
    fn shift_left(self, a: Vector, bits: u32) -> Vector {
        a.map(|lane| lane << bits)
    }

    #[inline(always)]
    fn shift_right(self, a: Vector, bits: u32) -> Vector {
        a.map(|lane| lane >> bits)
    }

    #[inline(always)]
    fn add_16(self, a: Vector, b: Vector) -> Vector {
        halves(a, b, u16::wrapping_add)
    }

    #[inline(always)]
    fn negate_16(self, a: Vector) -> Vector {
        halves([0; 4], a, u16::wrapping_sub)
    }

    #[inline(always)]
    fn min_16(self, a: Vector, b: Vector) -> Vector {
        halves(a, b, u16::min)
    }

    #[inline(always)]
    fn mul_low_16(self, a: Vector, b: Vector) -> Vector {
        halves(a, b, u16::wrapping_mul)
    }

    #[inline(always)]
    fn mul_high_16(self, a: Vector, b: Vector) -> Vector {
        halves(a, b, |a, b| ((u32::from(a) * u32::from(b)) >> 16) as u16)
    }

    #[inline(always)]
    fn count_ones_16(self, a: Vector) -> Vector {
        halves(a, a, |a, _| a.count_ones() as u16)
    }

    #[inline(always)]
    fn interleave_16(self, a: Vector, b: Vector) -> [Vector; 2] {
        let both: [[u16; 8]; 2] = cast([a, b]);
        cast::<[u16; 16], _>(from_fn(|half| both[half % 2][half / 2]))
    }

    #[inline(always)]
    fn copy_half(self, a: Vector, high: bool) -> Vector {
        a.map(|lane| if high { lane >> 16 } else { lane & 0xffff } * 0x1_0001)
    }

    #[inline(always)]
    fn select_unequal(self, a: Vector, b: Vector) -> [bool; 4] {
        from_fn(|lane| a[lane] != b[lane])
    }

    #[inline(always)]
    fn select_no_empty_half(self, a: Vector) -> [bool; 4] {
        a.map(|lane| (lane & 0xffff != 0) & (lane > 0xffff))
    }

    #[inline(always)]
    fn selected(selection: [bool; 4]) -> usize {
        selection.into_iter().map(usize::from).sum()
    }

    #[inline(always)]
    fn compress(self, a: Vector, selection: [bool; 4]) -> Vector {
        let (mut front, mut size) = ([0; 4], 0);
        for (lane, selected) in a.into_iter().zip(selection) {
            front[size % 4] = lane;
            size += usize::from(selected);
        }
        front
    }
}
