//! 256-bit vectors, on x86-64 processors since Haswell and Excavator.

use super::{HALF_COPIES, NIBBLE_ONES, Simd, intrinsics};
use bytemuck::cast;
use std::arch::asm;
use std::arch::x86_64::*;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

/// AVX2 has no compress, so here is the permutation for each set of lanes to drop.
#[repr(align(32))]
struct Permutations([[u32; 8]; 256]);

static KEEP_THE_REST: Permutations = {
    let mut table = [[0; 8]; 256];
    let mut dropped = 0;
    while dropped < 256 {
        let (mut lane, mut kept) = (0, 0);
        while lane < 8 {
            if dropped >> lane & 1 == 0 {
                table[dropped][kept] = lane;
                kept += 1;
            }
            lane += 1;
        }
        dropped += 1;
    }
    Permutations(table)
};

/// The intrinsic is a widening multiply, and in a loop the compiler fails to narrow it again: it
/// emits seven instructions for this one.
#[inline]
#[target_feature(enable = "avx2")]
#[allow(unsafe_code)]
fn multiply_high(a: __m256i, b: __m256i) -> __m256i {
    let product;
    // SAFETY: the instruction is among this function's features, and uses only these registers.
    unsafe {
        asm!(
            "vpmulhuw {}, {}, {}",
            lateout(ymm_reg) product,
            in(ymm_reg) a,
            in(ymm_reg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    product
}

impl Simd for Avx2 {
    type Vector = __m256i;
    /// A bit for each lane that is *not* selected.
    type Selection = u8;

    #[inline(always)]
    #[allow(unsafe_code)]
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` exists only where these features were detected.
        unsafe { with_avx2(work) }
    }

    #[inline(always)]
    fn selected(dropped: u8) -> usize {
        8 - dropped.count_ones() as usize
    }

    intrinsics! {
        fn splat(lane: u32) -> __m256i { _mm256_set1_epi32(lane as i32) }
        fn and(a: __m256i, b: __m256i) -> __m256i { _mm256_and_si256(a, b) }
        fn or(a: __m256i, b: __m256i) -> __m256i { _mm256_or_si256(a, b) }
        fn xor(a: __m256i, b: __m256i) -> __m256i { _mm256_xor_si256(a, b) }
        fn without(a: __m256i, b: __m256i) -> __m256i { _mm256_andnot_si256(b, a) }
        fn overlap(a: __m256i, b: __m256i) -> bool { _mm256_testz_si256(a, b) == 0 }
        fn shift_left(a: __m256i, bits: u32) -> __m256i {
            _mm256_sllv_epi32(a, _mm256_set1_epi32(bits as i32))
        }
        fn shift_right(a: __m256i, bits: u32) -> __m256i {
            _mm256_srlv_epi32(a, _mm256_set1_epi32(bits as i32))
        }
        fn add_products(sums: __m256i, a: __m256i, b: __m256i) -> __m256i {
            let odd = _mm256_mul_epu32(_mm256_srli_epi64(a, 32), _mm256_srli_epi64(b, 32));
            _mm256_add_epi64(sums, _mm256_add_epi64(odd, _mm256_mul_epu32(a, b)))
        }
        fn add_16(a: __m256i, b: __m256i) -> __m256i { _mm256_add_epi16(a, b) }
        fn negate_16(a: __m256i) -> __m256i { _mm256_sub_epi16(_mm256_setzero_si256(), a) }
        fn min_16(a: __m256i, b: __m256i) -> __m256i { _mm256_min_epu16(a, b) }
        fn mul_low_16(a: __m256i, b: __m256i) -> __m256i { _mm256_mullo_epi16(a, b) }
        fn mul_high_16(a: __m256i, b: __m256i) -> __m256i { multiply_high(a, b) }
        fn count_ones_16(a: __m256i) -> __m256i {
            let (ones, nibble) = (cast([NIBBLE_ONES; 2]), _mm256_set1_epi8(0xf));
            let low = _mm256_shuffle_epi8(ones, _mm256_and_si256(a, nibble));
            let high = _mm256_shuffle_epi8(ones, _mm256_and_si256(_mm256_srli_epi16(a, 4), nibble));
            _mm256_maddubs_epi16(_mm256_add_epi8(low, high), _mm256_set1_epi8(1))
        }
        fn interleave_16(a: __m256i, b: __m256i) -> [__m256i; 2] {
            [_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)]
        }
        fn copy_half(a: __m256i, high: bool) -> __m256i {
            _mm256_shuffle_epi8(a, cast([HALF_COPIES[usize::from(high)]; 2]))
        }
        fn select_unequal(a: __m256i, b: __m256i) -> u8 {
            _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(a, b))) as u8
        }
        fn select_no_empty_half(a: __m256i) -> u8 {
            let empty = _mm256_cmpeq_epi16(a, _mm256_setzero_si256());
            let either = _mm256_or_si256(empty, _mm256_slli_epi32(empty, 16));
            _mm256_movemask_ps(_mm256_castsi256_ps(either)) as u8
        }
        fn compress(a: __m256i, dropped: u8) -> __m256i {
            _mm256_permutevar8x32_epi32(a, cast(KEEP_THE_REST.0[usize::from(dropped)]))
        }
    }
}
