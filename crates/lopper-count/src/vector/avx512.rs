//! 512-bit vectors. It needs only the F and BW subsets, which every AVX-512 processor since
//! Skylake has. Since Ice Lake and Zen 4 they can also count bits in one instruction.

use super::{Avx2, HALF_COPIES, NIBBLE_ONES, Simd, intrinsics};
use bytemuck::cast;
use std::arch::asm;
use std::arch::x86_64::*;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512<const COUNTS_BITS: bool>(());

impl<const COUNTS_BITS: bool> Avx512<COUNTS_BITS> {
    pub fn detect() -> Option<Self> {
        let present = Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && (!COUNTS_BITS || is_x86_feature_detected!("avx512bitalg"));
        present.then_some(Self(()))
    }
}

/// Truth tables for the three-input logic instruction.
const MAJORITY: i32 = 0xe8;
const PARITY: i32 = 0x96;

/// In assembly for the same reason as on AVX2.
#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
#[allow(unsafe_code)]
fn multiply_high(a: __m512i, b: __m512i) -> __m512i {
    let product;
    // SAFETY: the instruction is among this function's features, and uses only these registers.
    unsafe {
        asm!(
            "vpmulhuw {}, {}, {}",
            lateout(zmm_reg) product,
            in(zmm_reg) a,
            in(zmm_reg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    product
}

impl<const COUNTS_BITS: bool> Simd for Avx512<COUNTS_BITS> {
    const COUNTS_BITS: bool = COUNTS_BITS;
    type Vector = __m512i;
    type Selection = __mmask16;

    #[inline(always)]
    #[allow(unsafe_code)]
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        #[target_feature(enable = "avx512f,avx512bw,avx512bitalg,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn with_bit_counts<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` exists only where these features were detected.
        unsafe { if COUNTS_BITS { with_bit_counts(work) } else { with_avx512(work) } }
    }

    #[inline(always)]
    fn selected(selection: __mmask16) -> usize {
        selection.count_ones() as usize
    }

    intrinsics! {
        fn splat(lane: u32) -> __m512i { _mm512_set1_epi32(lane as i32) }
        fn and(a: __m512i, b: __m512i) -> __m512i { _mm512_and_si512(a, b) }
        fn or(a: __m512i, b: __m512i) -> __m512i { _mm512_or_si512(a, b) }
        fn xor(a: __m512i, b: __m512i) -> __m512i { _mm512_xor_si512(a, b) }
        fn without(a: __m512i, b: __m512i) -> __m512i { _mm512_andnot_si512(b, a) }
        fn overlap(a: __m512i, b: __m512i) -> bool { _mm512_test_epi32_mask(a, b) != 0 }
        fn shift_left(a: __m512i, bits: u32) -> __m512i {
            _mm512_sllv_epi32(a, _mm512_set1_epi32(bits as i32))
        }
        fn shift_right(a: __m512i, bits: u32) -> __m512i {
            _mm512_srlv_epi32(a, _mm512_set1_epi32(bits as i32))
        }
        fn full_add(a: __m512i, b: __m512i, c: __m512i) -> (__m512i, __m512i) {
            (_mm512_ternarylogic_epi32(a, b, c, MAJORITY), _mm512_ternarylogic_epi32(a, b, c, PARITY))
        }
        fn add_products(sums: __m512i, a: __m512i, b: __m512i) -> __m512i {
            let odd = _mm512_mul_epu32(_mm512_srli_epi64(a, 32), _mm512_srli_epi64(b, 32));
            _mm512_add_epi64(sums, _mm512_add_epi64(odd, _mm512_mul_epu32(a, b)))
        }
        fn add_16(a: __m512i, b: __m512i) -> __m512i { _mm512_add_epi16(a, b) }
        fn negate_16(a: __m512i) -> __m512i { _mm512_sub_epi16(_mm512_setzero_si512(), a) }
        fn min_16(a: __m512i, b: __m512i) -> __m512i { _mm512_min_epu16(a, b) }
        fn mul_low_16(a: __m512i, b: __m512i) -> __m512i { _mm512_mullo_epi16(a, b) }
        fn mul_high_16(a: __m512i, b: __m512i) -> __m512i { multiply_high(a, b) }
        fn count_ones_16(a: __m512i) -> __m512i {
            if COUNTS_BITS {
                return _mm512_popcnt_epi16(a);
            }
            let (ones, nibble) = (cast([NIBBLE_ONES; 4]), _mm512_set1_epi8(0xf));
            let low = _mm512_shuffle_epi8(ones, _mm512_and_si512(a, nibble));
            let high = _mm512_shuffle_epi8(ones, _mm512_and_si512(_mm512_srli_epi16(a, 4), nibble));
            _mm512_maddubs_epi16(_mm512_add_epi8(low, high), _mm512_set1_epi8(1))
        }
        fn interleave_16(a: __m512i, b: __m512i) -> [__m512i; 2] {
            [_mm512_unpacklo_epi16(a, b), _mm512_unpackhi_epi16(a, b)]
        }
        fn copy_half(a: __m512i, high: bool) -> __m512i {
            _mm512_shuffle_epi8(a, cast([HALF_COPIES[usize::from(high)]; 4]))
        }
        fn select_unequal(a: __m512i, b: __m512i) -> __mmask16 { _mm512_cmpneq_epi32_mask(a, b) }
        fn select_no_empty_half(a: __m512i) -> __mmask16 {
            let low = _mm512_test_epi32_mask(a, _mm512_set1_epi32(0xffff));
            _mm512_mask_test_epi32_mask(low, a, _mm512_set1_epi32(!0xffff))
        }
        // Merging into `a` spares some processors a false dependency on the destination.
        fn compress(a: __m512i, selection: __mmask16) -> __m512i {
            _mm512_mask_compress_epi32(a, selection, a)
        }
    }
}
