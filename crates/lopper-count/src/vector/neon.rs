//! 128-bit vectors, on 64-bit Arm processors.

use super::{HALF_COPIES, Simd, intrinsics};
use bytemuck::cast;
use std::arch::aarch64::*;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon(());

impl Neon {
    pub fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }
}

/// NEON has no compress, so here is the shuffle of bytes for each set of lanes to keep.
static KEEP: [[u8; 16]; 16] = {
    let mut table = [[0; 16]; 16];
    let mut selection = 0;
    while selection < 16 {
        let (mut byte, mut kept) = (0, 0);
        while byte < 16 {
            if selection >> (byte / 4) & 1 == 1 {
                table[selection][kept] = byte;
                kept += 1;
            }
            byte += 1;
        }
        selection += 1;
    }
    table
};

const LANE_BITS: [u32; 4] = [1, 2, 4, 8];

impl Simd for Neon {
    type Vector = uint32x4_t;
    /// A bit for each lane that is selected.
    type Selection = u32;

    /// The target has NEON already, so there is no feature to switch on.
    #[inline(never)]
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// Counting the bits of a scalar would go through a vector register, so a constant has the counts.
    #[inline(always)]
    fn selected(selection: u32) -> usize {
        (0x4332_3221_3221_2110_u64 >> (4 * selection) & 7) as usize
    }

    intrinsics! {
        fn splat(lane: u32) -> uint32x4_t { vdupq_n_u32(lane) }
        fn and(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t { vandq_u32(a, b) }
        fn or(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t { vorrq_u32(a, b) }
        fn xor(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t { veorq_u32(a, b) }
        fn without(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t { vbicq_u32(a, b) }
        fn overlap(a: uint32x4_t, b: uint32x4_t) -> bool { vmaxvq_u32(vandq_u32(a, b)) != 0 }
        fn shift_left(a: uint32x4_t, bits: u32) -> uint32x4_t { vshlq_u32(a, vdupq_n_s32(bits as i32)) }
        fn shift_right(a: uint32x4_t, bits: u32) -> uint32x4_t {
            vshlq_u32(a, vdupq_n_s32(-(bits as i32)))
        }
        fn full_add(a: uint32x4_t, b: uint32x4_t, c: uint32x4_t) -> (uint32x4_t, uint32x4_t) {
            let odd = veorq_u32(b, c);
            (vbslq_u32(odd, a, b), veorq_u32(a, odd))
        }
        fn add_products(sums: uint32x4_t, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
            cast(vmlal_high_u32(vmlal_u32(cast(sums), vget_low_u32(a), vget_low_u32(b)), a, b))
        }
        fn add_16(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t { cast(vaddq_u16(cast(a), cast(b))) }
        fn negate_16(a: uint32x4_t) -> uint32x4_t { cast(vnegq_s16(cast(a))) }
        fn min_16(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t { cast(vminq_u16(cast(a), cast(b))) }
        fn mul_low_16(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t { cast(vmulq_u16(cast(a), cast(b))) }
        fn mul_high_16(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
            let low = vmull_u16(vget_low_u16(cast(a)), vget_low_u16(cast(b)));
            cast(vuzp2q_u16(cast(low), cast(vmull_high_u16(cast(a), cast(b)))))
        }
        fn count_ones_16(a: uint32x4_t) -> uint32x4_t { cast(vpaddlq_u8(vcntq_u8(cast(a)))) }
        fn interleave_16(a: uint32x4_t, b: uint32x4_t) -> [uint32x4_t; 2] {
            [cast(vzip1q_u16(cast(a), cast(b))), cast(vzip2q_u16(cast(a), cast(b)))]
        }
        fn copy_half(a: uint32x4_t, high: bool) -> uint32x4_t {
            cast(vqtbl1q_u8(cast(a), cast(HALF_COPIES[usize::from(high)])))
        }
        fn select_unequal(a: uint32x4_t, b: uint32x4_t) -> u32 {
            vaddvq_u32(vbicq_u32(cast(LANE_BITS), vceqq_u32(a, b)))
        }
        fn select_no_empty_half(a: uint32x4_t) -> u32 {
            vaddvq_u32(vandq_u32(cast(LANE_BITS), vceqzq_u32(cast(vceqzq_u16(cast(a))))))
        }
        fn compress(a: uint32x4_t, selection: u32) -> uint32x4_t {
            cast(vqtbl1q_u8(cast(a), cast(KEEP[selection as usize % 16])))
        }
    }
}
