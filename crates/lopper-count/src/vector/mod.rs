//! The vector operations that the kernels are written over, and a thin file for each
//! instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;

#[cfg(target_arch = "aarch64")]
pub(crate) use neon::Neon;
pub(crate) use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub(crate) use {avx2::Avx2, avx512::Avx512};

use bytemuck::Pod;

/// The lanes of the widest vector.
pub(crate) const MAX_LANES: usize = 16;

/// An instruction set. A value of the type is proof that this machine has it.
///
/// A vector is 32-bit lanes. Methods that end in `_16` treat each half of a lane by itself.
pub(crate) trait Simd: Copy + Send + Sync {
    type Vector: Pod;
    /// Some of a vector's lanes.
    type Selection: Copy;
    /// Whether [`count_ones_16`](Self::count_ones_16) is about as quick as an addition.
    const COUNTS_BITS: bool = false;
    const BYTES: usize = size_of::<Self::Vector>();
    const LANES: usize = Self::BYTES / size_of::<u32>();

    /// Runs `work` compiled for this instruction set. That reaches only what is inlined into it,
    /// so the closure and everything hot that it calls are `#[inline(always)]`.
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R;

    /// Reads the front of a slice.
    #[inline(always)]
    fn load<T: Pod>(self, from: &[T]) -> Self::Vector {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&from[..Self::BYTES / size_of::<T>()]))
    }

    /// Writes the front of a slice.
    #[inline(always)]
    fn store<T: Pod>(self, to: &mut [T], vector: Self::Vector) {
        let front = &mut to[..Self::BYTES / size_of::<T>()];
        bytemuck::cast_slice_mut(front).copy_from_slice(bytemuck::bytes_of(&vector));
    }

    /// Asks for some memory to be brought into the cache. It may do nothing.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn prefetch(self, _words: &[u16]) {
        #[cfg(target_arch = "x86_64")]
        for line in _words.chunks(32) {
            use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
            // SAFETY: every x86-64 processor has the instruction, and it cannot fault.
            unsafe { _mm_prefetch::<_MM_HINT_T1>(line.as_ptr().cast()) };
        }
    }

    fn splat(self, lane: u32) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`.
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Whether `a & b` has any bit set.
    fn overlap(self, a: Self::Vector, b: Self::Vector) -> bool;
    fn shift_left(self, a: Self::Vector, bits: u32) -> Self::Vector;
    fn shift_right(self, a: Self::Vector, bits: u32) -> Self::Vector;

    /// Adds three bits in each position: the carries, then the sums.
    #[inline(always)]
    fn full_add(
        self,
        a: Self::Vector,
        b: Self::Vector,
        c: Self::Vector,
    ) -> (Self::Vector, Self::Vector) {
        let odd = self.xor(b, c);
        (self.or(self.and(b, c), self.and(a, odd)), self.xor(a, odd))
    }

    /// Multiplies the lanes of `a` and `b`, and adds each product to one of the 64-bit `sums`.
    fn add_products(self, sums: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn add_16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn negate_16(self, a: Self::Vector) -> Self::Vector;
    fn min_16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul_low_16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul_high_16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn count_ones_16(self, a: Self::Vector) -> Self::Vector;
    /// Within each 128 bits: `a0 b0 a1 b1 a2 b2 a3 b3`, and `a4 b4 … a7 b7`.
    fn interleave_16(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// Puts the high or the low half of each lane in both its halves.
    fn copy_half(self, a: Self::Vector, high: bool) -> Self::Vector;

    fn select_unequal(self, a: Self::Vector, b: Self::Vector) -> Self::Selection;
    fn select_no_empty_half(self, a: Self::Vector) -> Self::Selection;
    fn selected(selection: Self::Selection) -> usize;
    /// Moves the selected lanes to the front. The rest hold anything.
    fn compress(self, a: Self::Vector, selection: Self::Selection) -> Self::Vector;
}

/// Defines trait methods whose bodies are intrinsics of the instruction set `Self`.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! intrinsics {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        #[allow(unsafe_code)]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: `self` exists only where the instructions were detected, and none of the
            // bodies touches memory through a pointer.
            unsafe { $body }
        }
    )*};
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use intrinsics;

/// For a byte shuffle that counts bits: the ones in each number below 16.
#[cfg(target_arch = "x86_64")]
const NIBBLE_ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/// For a byte shuffle that is [`Simd::copy_half`]: the low half, then the high.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
const HALF_COPIES: [[u8; 16]; 2] = [
    [0, 1, 0, 1, 4, 5, 4, 5, 8, 9, 8, 9, 12, 13, 12, 13],
    [2, 3, 2, 3, 6, 7, 6, 7, 10, 11, 10, 11, 14, 15, 14, 15],
];
