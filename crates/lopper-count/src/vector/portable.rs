//! 128-bit vectors for any processor. The crate `wide` and the compiler turn most of them into SSE2 or
//! whatever else the target has.

use super::Simd;
use bytemuck::cast;
use std::array::from_fn;
use wide::{u16x8, u32x4};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

type Vector = u32x4;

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
        u32x4::splat(lane)
    }

    #[inline(always)]
    fn and(self, a: Vector, b: Vector) -> Vector {
        a & b
    }

    #[inline(always)]
    fn or(self, a: Vector, b: Vector) -> Vector {
        a | b
    }

    #[inline(always)]
    fn xor(self, a: Vector, b: Vector) -> Vector {
        a ^ b
    }

    #[inline(always)]
    fn without(self, a: Vector, b: Vector) -> Vector {
        a & !b
    }

    #[inline(always)]
    fn overlap(self, a: Vector, b: Vector) -> bool {
        cast::<_, u128>(a & b) != 0
    }

    #[inline(always)]
    fn shift_left(self, a: Vector, bits: u32) -> Vector {
        a << bits
    }

    #[inline(always)]
    fn shift_right(self, a: Vector, bits: u32) -> Vector {
        a >> bits
    }

    #[inline(always)]
    fn add_products(self, sums: Vector, a: Vector, b: Vector) -> Vector {
        let (sums, a, b): ([u64; 2], _, _) = (cast(sums), a.to_array(), b.to_array());
        let product = |lane: usize| u64::from(a[lane]) * u64::from(b[lane]);
        cast::<[u64; 2], _>(from_fn(|half| sums[half] + product(half) + product(half + 2)))
    }

    #[inline(always)]
    fn add_16(self, a: Vector, b: Vector) -> Vector {
        cast(cast::<_, u16x8>(a) + cast::<_, u16x8>(b))
    }

    #[inline(always)]
    fn negate_16(self, a: Vector) -> Vector {
        cast(u16x8::ZERO - cast::<_, u16x8>(a))
    }

    #[inline(always)]
    fn min_16(self, a: Vector, b: Vector) -> Vector {
        halves(a, b, u16::min)
    }

    #[inline(always)]
    fn mul_low_16(self, a: Vector, b: Vector) -> Vector {
        cast(cast::<_, u16x8>(a) * cast::<_, u16x8>(b))
    }

    #[inline(always)]
    fn mul_high_16(self, a: Vector, b: Vector) -> Vector {
        cast(u16x8::mul_keep_high(cast(a), cast(b)))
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
        let half: Vector = if high { a >> 16 } else { a & u32x4::splat(0xffff) };
        half | half << 16
    }

    #[inline(always)]
    fn select_unequal(self, a: Vector, b: Vector) -> [bool; 4] {
        (a ^ b).to_array().map(|lane| lane != 0)
    }

    #[inline(always)]
    fn select_no_empty_half(self, a: Vector) -> [bool; 4] {
        a.to_array().map(|lane| (lane & 0xffff != 0) & (lane > 0xffff))
    }

    #[inline(always)]
    fn selected(selection: [bool; 4]) -> usize {
        selection.into_iter().map(usize::from).sum()
    }

    #[inline(always)]
    fn compress(self, a: Vector, selection: [bool; 4]) -> Vector {
        let (mut front, mut size) = ([0; 4], 0);
        for (lane, selected) in a.to_array().into_iter().zip(selection) {
            front[size % 4] = lane;
            size += usize::from(selected);
        }
        front.into()
    }
}
